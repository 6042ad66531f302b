// The Vulkan objects of the sample. They live until the process ends.
#pragma once

#include "../sample.h"

#include <vulkan/vulkan.h>

#define VK_CHECK(call) ((call) == VK_SUCCESS ? void() : throw std::runtime_error(#call " failed"))

template <class T>
T vkStruct(VkStructureType type, const void* next = nullptr) {
    T value{};
    value.sType = type;
    value.pNext = const_cast<void*>(next);
    return value;
}

struct Vulkan {
    oroDevice gpu = 0;
    VkPhysicalDevice physical = nullptr;
    VkDevice device = nullptr;
    VkQueue queue = nullptr;
    VkCommandBuffer commands = nullptr;

    struct Memory {
        VkBuffer buffer;
        VkDeviceMemory memory;
        VkDeviceSize size;
    };

    Vulkan() {
        findGpu();
        const float priority = 1;
        const char* extensions[] = {VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME,
                                    VK_KHR_EXTERNAL_SEMAPHORE_FD_EXTENSION_NAME};
        const VkDeviceQueueCreateInfo queueInfo = {
            VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, &priority};
        const VkDeviceCreateInfo deviceInfo = {
            VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, nullptr, 0, 1, &queueInfo, 0, nullptr, 2, extensions, nullptr};
        VK_CHECK(vkCreateDevice(physical, &deviceInfo, nullptr, &device));
        vkGetDeviceQueue(device, 0, 0, &queue);
        const VkCommandPoolCreateInfo poolInfo = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                                                  VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, 0};
        VkCommandBufferAllocateInfo commandInfo = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, nullptr,
                                                   VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
        VK_CHECK(vkCreateCommandPool(device, &poolInfo, nullptr, &commandInfo.commandPool));
        VK_CHECK(vkAllocateCommandBuffers(device, &commandInfo, &commands));
    }

    /// Exportable device memory, or memory that the host can read.
    Memory createBuffer(VkDeviceSize size, bool isShared) const {
        const VkExternalMemoryBufferCreateInfo external = {VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO,
                                                           nullptr, VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT};
        const VkExportMemoryAllocateInfo exported = {VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO, nullptr,
                                                     VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT};
        auto info = vkStruct<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, isShared ? &external : nullptr);
        info.size = size;
        info.usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
        Memory made{};
        VK_CHECK(vkCreateBuffer(device, &info, nullptr, &made.buffer));
        VkMemoryRequirements needs;
        VkPhysicalDeviceMemoryProperties types;
        vkGetBufferMemoryRequirements(device, made.buffer, &needs);
        vkGetPhysicalDeviceMemoryProperties(physical, &types);
        const unsigned wanted = isShared ? VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT : VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
        VkMemoryAllocateInfo allocation = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, isShared ? &exported : nullptr,
                                           made.size = needs.size, 0};
        for (unsigned& i = allocation.memoryTypeIndex;
             (needs.memoryTypeBits >> i & 1U) == 0 || (types.memoryTypes[i].propertyFlags & wanted) == 0;)
            if (++i == types.memoryTypeCount) throw CannotRun("Vulkan has no suitable memory");
        VK_CHECK(vkAllocateMemory(device, &allocation, nullptr, &made.memory));
        VK_CHECK(vkBindBufferMemory(device, made.buffer, made.memory, 0));
        return made;
    }

    template <class Function>
    Function extension(const char* name) const {
        return reinterpret_cast<Function>(vkGetDeviceProcAddr(device, name));
    }

private:
    void findGpu() {
        const VkApplicationInfo application = {
            VK_STRUCTURE_TYPE_APPLICATION_INFO, nullptr, "VulkanInterop", 1, nullptr, 0, VK_API_VERSION_1_1};
        const VkInstanceCreateInfo info = {
            VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, nullptr, 0, &application, 0, nullptr, 0, nullptr};
        VkInstance instance = nullptr;
        if (vkCreateInstance(&info, nullptr, &instance) != VK_SUCCESS) throw CannotRun("there is no Vulkan driver");
        VkPhysicalDevice all[16];
        uint32_t count = 16;
        vkEnumeratePhysicalDevices(instance, &count, all);
        for (uint32_t i = 0; i < count; ++i) {
            auto identity = vkStruct<VkPhysicalDeviceIDProperties>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES);
            auto properties =
                vkStruct<VkPhysicalDeviceProperties2>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &identity);
            vkGetPhysicalDeviceProperties2(physical = all[i], &properties);
            if (oroDeviceGetByUuid(&gpu, identity.deviceUUID) == oroSuccess) return;
        }
        throw CannotRun("Vulkan has no device that is one of the GPUs");
    }
};
