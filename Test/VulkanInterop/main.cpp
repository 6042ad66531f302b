// Vulkan fills a buffer, a kernel adds to it, and Vulkan reads it back. Two shared semaphores order the three.
#include "vulkan_setup.h"

constexpr unsigned kCount = 256;
constexpr size_t kBytes = kCount * sizeof(unsigned);

static oroExternalSemaphore_t createSharedSemaphore(const Vulkan& vk, VkSemaphore& semaphore) {
    const VkExportSemaphoreCreateInfo exported = {VK_STRUCTURE_TYPE_EXPORT_SEMAPHORE_CREATE_INFO, nullptr,
                                                  VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD_BIT};
    const VkSemaphoreCreateInfo info = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &exported, 0};
    VK_CHECK(vkCreateSemaphore(vk.device, &info, nullptr, &semaphore));
    const VkSemaphoreGetFdInfoKHR request = {VK_STRUCTURE_TYPE_SEMAPHORE_GET_FD_INFO_KHR, nullptr, semaphore,
                                             VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD_BIT};
    oroExternalSemaphoreHandleDesc handle{};
    handle.type = oroExternalSemaphoreHandleTypeOpaqueFd;
    VK_CHECK(vk.extension<PFN_vkGetSemaphoreFdKHR>("vkGetSemaphoreFdKHR")(vk.device, &request, &handle.handle.fd));
    oroExternalSemaphore_t imported = nullptr;
    CHECK(oroImportExternalSemaphore(&imported, &handle));
    return imported;
}

static oroExternalMemory_t importMemory(const Vulkan& vk, const Vulkan::Memory& shared) {
    const VkMemoryGetFdInfoKHR request = {VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR, nullptr, shared.memory,
                                          VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT};
    oroExternalMemoryHandleDesc handle{};
    handle.type = oroExternalMemoryHandleTypeOpaqueFd;
    handle.size = shared.size;
    VK_CHECK(vk.extension<PFN_vkGetMemoryFdKHR>("vkGetMemoryFdKHR")(vk.device, &request, &handle.handle.fd));
    oroExternalMemory_t imported = nullptr;
    CHECK(oroImportExternalMemory(&imported, &handle));
    return imported;
}

template <class Record>
static void submit(const Vulkan& vk, VkSemaphore wait, VkSemaphore signal, Record record) {
    const auto begin = vkStruct<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
    VK_CHECK(vkBeginCommandBuffer(vk.commands, &begin));
    record();
    VK_CHECK(vkEndCommandBuffer(vk.commands));
    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_TRANSFER_BIT;
    const VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               nullptr,
                               wait ? 1U : 0U,
                               &wait,
                               &stage,
                               1,
                               &vk.commands,
                               signal ? 1U : 0U,
                               &signal};
    VK_CHECK(vkQueueSubmit(vk.queue, 1, &info, nullptr));
    VK_CHECK(vkQueueWaitIdle(vk.queue));
}

int main() {
    return runSample([] {
        const Vulkan vk;
        const Oro::Context context{Oro::Device::fromHandle(vk.gpu)};
        const Oro::Kernel add = Oro::Program::fromSource(
                                    R"(extern "C" __global__ void add(unsigned* v) { v[threadIdx.x] += threadIdx.x; })")
                                    .kernel("add");
        const Vulkan::Memory shared = vk.createBuffer(kBytes, true), readable = vk.createBuffer(kBytes, false);
        VkSemaphore filled = nullptr, added = nullptr;
        oroExternalSemaphore_t ourFilled = createSharedSemaphore(vk, filled),
                               ourAdded = createSharedSemaphore(vk, added);
        oroExternalMemory_t imported = importMemory(vk, shared);
        const oroExternalMemoryBufferDesc range = {0, kBytes, 0, {}};
        void* memory = nullptr;
        CHECK(oroExternalMemoryGetMappedBuffer(&memory, imported, &range));

        submit(vk, nullptr, filled, [&] { vkCmdFillBuffer(vk.commands, shared.buffer, 0, kBytes, 1000); });
        const oroExternalSemaphoreWaitParams wait{};
        const oroExternalSemaphoreSignalParams signal{};
        CHECK(oroWaitExternalSemaphoresAsync(&ourFilled, &wait, 1, nullptr));
        add(1, kCount, nullptr, memory);
        CHECK(oroSignalExternalSemaphoresAsync(&ourAdded, &signal, 1, nullptr));
        const VkBufferCopy whole = {0, 0, kBytes};
        submit(vk, added, nullptr, [&] { vkCmdCopyBuffer(vk.commands, shared.buffer, readable.buffer, 1, &whole); });

        // The same memory can be seen as an image, as a renderer would for a shared VkImage.
        const oroChannelFormatDesc texel = oroCreateChannelDesc(32, 0, 0, 0, oroChannelFormatKindUnsigned);
        const oroExternalMemoryMipmappedArrayDesc image = {0, texel, {8, 8, 0}, 0, 1};
        oroMipmappedArray_t levels = nullptr;
        oroArray_t level = nullptr;
        ORO_ARRAY_DESCRIPTOR layout{};
        CHECK(oroExternalMemoryGetMappedMipmappedArray(&levels, imported, &image));
        CHECK(oroGetMipmappedArrayLevel(&level, levels, 0));
        CHECK(oroArrayGetDescriptor(&layout, level));
        CHECK(oroFreeMipmappedArray(levels));

        CHECK(oroFree(memory));
        CHECK(oroDestroyExternalMemory(imported));
        for (oroExternalSemaphore_t semaphore : {ourFilled, ourAdded}) CHECK(oroDestroyExternalSemaphore(semaphore));
        VK_CHECK(vkMapMemory(vk.device, readable.memory, 0, kBytes, 0, &memory));
        for (unsigned i = 0; i < kCount; ++i)
            if (static_cast<const unsigned*>(memory)[i] != 1000 + i) return false;
        return layout.Width == 8 && layout.Format == ORO_AD_FORMAT_UNSIGNED_INT32;
    });
}
