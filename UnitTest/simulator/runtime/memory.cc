// Pools, copies, managed ranges and virtual memory, all in the host's memory.
#include "runtime.h"

#include <map>

#include <sys/mman.h>
#include <unistd.h>

using namespace simulator;

namespace {

// A pool's handle is its agent's, followed by one of these.
enum PoolKind : uint64_t { kCoarse, kFine, kArguments, kShared, kPoolKinds };
constexpr size_t kPoolBytes = size_t{8} << 30U;

constexpr size_t kGuardBytes = 65536; // on both sides, so that an overrun does not land in a neighbour
constexpr size_t kLargePageBytes = size_t{2} << 20U;
constexpr size_t kMostJunkBytes = size_t{64} << 20U;

struct ManagedRanges {
    std::mutex mutex;
    std::map<std::pair<void*, uint64_t>, uint64_t> attributes;
};

bool isOnGpu(hsa_amd_memory_pool_t pool) { return pool.handle / kPoolKinds != kCpuAgent; }

uint32_t flagsOf(hsa_amd_memory_pool_t pool) {
    constexpr uint32_t kFlags[] = {
        HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED,
        HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED | HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT, 0};
    return kFlags[pool.handle % kPoolKinds];
}

hsa_status_t mapAt(void** place, size_t size, int protection, int flags, int file = -1) {
    *place = mmap(*place, size, protection, flags, file, 0);
    return *place == MAP_FAILED ? HSA_STATUS_ERROR_OUT_OF_RESOURCES : kOk;
}

constexpr int kAnonymous = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

u64 roundedUp(u64 value, u64 unit) { return (value + unit - 1) / unit * unit; }

// The driver aligns large allocations to large pages, and malloc in a kernel counts on that.
void* mapBetweenGuards(size_t size) {
    const u64 alignment = size >= kLargePageBytes ? kLargePageBytes : kGuardBytes;
    const u64 kept = roundedUp(size, kGuardBytes) + 2 * kGuardBytes;
    void* mapped = nullptr;
    if (mapAt(&mapped, kept + alignment, PROT_READ | PROT_WRITE, kAnonymous) != kOk) return nullptr;
    const u64 start = roundedUp(addressOf(mapped) + kGuardBytes, alignment);
    const u64 skipped = start - kGuardBytes - addressOf(mapped);
    if (skipped != 0) munmap(mapped, skipped);
    munmap(static_cast<char*>(mapped) + skipped + kept, alignment - skipped);
    return objectAt<void>(start);
}

// The runtime files a handle among its addresses, so handles must lie far apart.
uint64_t handleOfFile(int file) { return static_cast<uint64_t>(file) << 32U; }
int fileOf(hsa_amd_vmem_alloc_handle_t handle) { return static_cast<int>(handle.handle >> 32U); }

} // namespace

void simulator::copyBox(const Box& to, const Box& from, size_t rowBytes, size_t rows, size_t slices) {
    for (size_t z = 0; z < slices; ++z)
        for (size_t y = 0; y < rows; ++y)
            std::memmove(to.origin + z * to.slicePitch + y * to.rowPitch,
                         from.origin + z * from.slicePitch + y * from.rowPitch, rowBytes);
}

extern "C" {

hsa_status_t hsa_amd_agent_iterate_memory_pools(hsa_agent_t agent, hsa_status_t (*visit)(hsa_amd_memory_pool_t, void*),
                                                void* data) {
    for (const uint64_t kind : {kFine, kCoarse, agent.handle == kCpuAgent ? kArguments : kShared})
        if (const hsa_status_t status = visit({agent.handle * kPoolKinds + kind}, data); status != kOk) return status;
    return kOk;
}

hsa_status_t hsa_amd_memory_pool_get_info(hsa_amd_memory_pool_t pool, hsa_amd_memory_pool_info_t what, void* value) {
    const bool isShared = pool.handle % kPoolKinds == kShared;
    switch (what) {
    case HSA_AMD_MEMORY_POOL_INFO_SEGMENT:
        return answer(value, isShared ? HSA_AMD_SEGMENT_GROUP : HSA_AMD_SEGMENT_GLOBAL);
    case HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS: return answer(value, flagsOf(pool));
    case HSA_AMD_MEMORY_POOL_INFO_SIZE: return answer(value, isShared ? size_t{kSharedMemoryBytes} : kPoolBytes);
    default: return answer(value, size_t{4096}); // the granules
    }
}

hsa_status_t hsa_amd_agent_memory_pool_get_info(hsa_agent_t agent, hsa_amd_memory_pool_t pool,
                                                hsa_amd_agent_memory_pool_info_t what, void* value) {
    if (what == HSA_AMD_AGENT_MEMORY_POOL_INFO_NUM_LINK_HOPS) return answer(value, 1U);
    if (what == HSA_AMD_AGENT_MEMORY_POOL_INFO_LINK_INFO) {
        hsa_amd_memory_pool_link_info_t link{};
        link.atomic_support_32bit = link.atomic_support_64bit = true;
        link.link_type = HSA_AMD_LINK_INFO_TYPE_PCIE;
        link.numa_distance = 20;
        return answer(value, link);
    }
    return answer(value, agent.handle == kCpuAgent && isOnGpu(pool) ? HSA_AMD_MEMORY_POOL_ACCESS_NEVER_ALLOWED
                                                                    : HSA_AMD_MEMORY_POOL_ACCESS_DISALLOWED_BY_DEFAULT);
}

hsa_status_t hsa_amd_memory_pool_allocate(hsa_amd_memory_pool_t pool, size_t size, uint32_t, void** memory) {
    *memory = size <= kPoolBytes ? mapBetweenGuards(size) : nullptr;
    if (!*memory) return HSA_STATUS_ERROR_OUT_OF_RESOURCES;
    if (settings().seed && isOnGpu(pool)) std::memset(*memory, 0xa5, std::min(size, kMostJunkBytes));
    addRange({addressOf(*memory), size, isOnGpu(pool) ? Range::Device : Range::Host, Range::ReadWrite, pool.handle});
    return kOk;
}

hsa_status_t hsa_amd_memory_pool_free(void* memory) {
    const std::optional<Range> freed = removeRange(addressOf(memory), {Range::Device, Range::Host});
    if (!freed) return HSA_STATUS_ERROR_INVALID_ARGUMENT;
    munmap(static_cast<char*>(memory) - kGuardBytes, roundedUp(freed->size, kGuardBytes) + 2 * kGuardBytes);
    return kOk;
}

hsa_status_t hsa_amd_pointer_info(const void* pointer, hsa_amd_pointer_info_t* info, void* (*)(size_t), uint32_t*,
                                  hsa_agent_t**) {
    const std::optional<Range> range = findRange(addressOf(pointer));
    info->type = HSA_EXT_POINTER_TYPE_UNKNOWN;
    if (!range || range->pool == 0) return kOk;
    void* base = objectAt<void>(range->start);
    *info = {info->size,
             HSA_EXT_POINTER_TYPE_HSA,
             base,
             base,
             range->size,
             nullptr,
             {range->pool / kPoolKinds},
             flagsOf({range->pool})};
    return kOk;
}

hsa_status_t hsa_amd_memory_lock_to_pool(void* host, size_t size, hsa_agent_t*, int, hsa_amd_memory_pool_t, uint32_t,
                                         void** device) {
    addRange({addressOf(host), size, Range::Pinned});
    return answer(device, host);
}

hsa_status_t hsa_amd_memory_unlock(void* host) {
    return removeRange(addressOf(host), {Range::Pinned}) ? kOk : HSA_STATUS_ERROR_INVALID_ARGUMENT;
}

hsa_status_t hsa_memory_copy(void* to, const void* from, size_t size) {
    std::memmove(to, from, size);
    return kOk;
}

hsa_status_t hsa_amd_memory_async_copy(void* to, hsa_agent_t, const void* from, hsa_agent_t, size_t size,
                                       uint32_t count, const hsa_signal_t* before, hsa_signal_t done) {
    return runAfter(count, before, done, [=] { std::memmove(to, from, size); });
}

hsa_status_t hsa_amd_memory_async_copy_on_engine(void* to, hsa_agent_t, const void* from, hsa_agent_t, size_t size,
                                                 uint32_t count, const hsa_signal_t* before, hsa_signal_t done,
                                                 hsa_amd_sdma_engine_id_t, bool) {
    return hsa_amd_memory_async_copy(to, {}, from, {}, size, count, before, done);
}

hsa_status_t hsa_amd_memory_async_copy_rect(const hsa_pitched_ptr_t* to, const hsa_dim3_t* toOffset,
                                            const hsa_pitched_ptr_t* from, const hsa_dim3_t* fromOffset,
                                            const hsa_dim3_t* range, hsa_agent_t, hsa_amd_copy_direction_t,
                                            uint32_t count, const hsa_signal_t* before, hsa_signal_t done) {
    const auto box = [](const hsa_pitched_ptr_t& p, const hsa_dim3_t& at) {
        return Box{static_cast<char*>(p.base) + at.x + at.y * p.pitch + at.z * p.slice, p.pitch, p.slice};
    };
    return runAfter(count, before, done, [a = box(*to, *toOffset), b = box(*from, *fromOffset), size = *range] {
        copyBox(a, b, size.x, size.y, size.z);
    });
}

hsa_status_t hsa_amd_memory_copy_engine_status(hsa_agent_t, hsa_agent_t, uint32_t* free) { return answer(free, 3U); }
hsa_status_t hsa_amd_memory_get_preferred_copy_engine(hsa_agent_t, hsa_agent_t, uint32_t* engines) {
    return answer(engines, 3U);
}

hsa_status_t hsa_amd_svm_attributes_set(void* range, size_t size, hsa_amd_svm_attribute_pair_t* list, size_t count) {
    const std::optional<Range> known = findRange(addressOf(range));
    const std::lock_guard<std::mutex> lock(forever<ManagedRanges>().mutex);
    auto& attributes = forever<ManagedRanges>().attributes;
    if (!known || !known->holds(addressOf(range), size)) {
        addRange({addressOf(range), size, Range::Managed});
        attributes.erase(attributes.lower_bound({range, 0}),
                         attributes.lower_bound({static_cast<char*>(range) + size, 0}));
    }
    for (size_t i = 0; i < count; ++i) attributes[{range, list[i].attribute}] = list[i].value;
    return kOk;
}

hsa_status_t hsa_amd_svm_attributes_get(void* range, size_t, hsa_amd_svm_attribute_pair_t* list, size_t count) {
    const std::lock_guard<std::mutex> lock(forever<ManagedRanges>().mutex);
    for (size_t i = 0; i < count; ++i) list[i].value = forever<ManagedRanges>().attributes[{range, list[i].attribute}];
    return kOk;
}

hsa_status_t hsa_amd_svm_prefetch_async(void* range, size_t size, hsa_agent_t agent, uint32_t count,
                                        const hsa_signal_t* before, hsa_signal_t done) {
    hsa_amd_svm_attribute_pair_t location = {HSA_AMD_SVM_ATTRIB_PREFETCH_LOCATION, agent.handle};
    hsa_amd_svm_attributes_set(range, size, &location, 1);
    return runAfter(count, before, done, [] {});
}

hsa_status_t hsa_amd_vmem_address_reserve(void** range, size_t size, uint64_t wanted, uint64_t) {
    *range = objectAt<void>(wanted);
    return mapAt(range, size, PROT_READ | PROT_WRITE, kAnonymous); // HIP 7 keeps managed memory in such a range
}

hsa_status_t hsa_amd_vmem_address_reserve_align(void** range, size_t size, uint64_t wanted, uint64_t, uint64_t flags) {
    return hsa_amd_vmem_address_reserve(range, size, wanted, flags);
}

hsa_status_t hsa_amd_vmem_address_free(void* range, size_t size) {
    return munmap(range, size) == 0 ? kOk : HSA_STATUS_ERROR_INVALID_ARGUMENT;
}

hsa_status_t hsa_amd_vmem_handle_create(hsa_amd_memory_pool_t, size_t size, hsa_amd_memory_type_t, uint64_t,
                                        hsa_amd_vmem_alloc_handle_t* handle) {
    handle->handle = handleOfFile(memfd_create("simulated", MFD_CLOEXEC));
    return ftruncate(fileOf(*handle), static_cast<off_t>(size)) == 0 ? kOk : HSA_STATUS_ERROR_OUT_OF_RESOURCES;
}

hsa_status_t hsa_amd_vmem_handle_release(hsa_amd_vmem_alloc_handle_t handle) {
    return close(fileOf(handle)) == 0 ? kOk : HSA_STATUS_ERROR_INVALID_ALLOCATION;
}

hsa_status_t hsa_amd_vmem_export_shareable_handle(int* file, hsa_amd_vmem_alloc_handle_t handle, uint64_t) {
    return answer(file, dup(fileOf(handle)));
}

hsa_status_t hsa_amd_vmem_import_shareable_handle(int file, hsa_amd_vmem_alloc_handle_t* handle) {
    const int copy = dup(file);
    return copy < 0 ? HSA_STATUS_ERROR_INVALID_ARGUMENT : answer(handle, handleOfFile(copy));
}

hsa_status_t hsa_amd_vmem_map(void* range, size_t size, size_t, hsa_amd_vmem_alloc_handle_t handle, uint64_t) {
    const hsa_status_t status = mapAt(&range, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, fileOf(handle));
    if (status == kOk) addRange({addressOf(range), size, Range::Mapped, Range::None});
    return status;
}

hsa_status_t hsa_amd_vmem_unmap(void* range, size_t size) {
    unmapRanges(addressOf(range), size);
    return mapAt(&range, size, PROT_NONE, kAnonymous | MAP_FIXED);
}

// All the GPUs share one address space, so they all get what any of them is given.
hsa_status_t hsa_amd_vmem_set_access(void* range, size_t size, const hsa_amd_memory_access_desc_t* list, size_t count) {
    Range::Access access = Range::None;
    for (size_t i = 0; i < count; ++i)
        if (list[i].permissions != HSA_ACCESS_PERMISSION_NONE)
            access = std::max(access, list[i].permissions == HSA_ACCESS_PERMISSION_RO ? Range::Read : Range::ReadWrite);
    setAccess(addressOf(range), size, access);
    return kOk;
}

hsa_status_t hsa_amd_vmem_get_access(void* address, hsa_access_permission_t* access, hsa_agent_t) {
    constexpr hsa_access_permission_t kPermissions[] = {HSA_ACCESS_PERMISSION_NONE, HSA_ACCESS_PERMISSION_RO,
                                                        HSA_ACCESS_PERMISSION_RW};
    const std::optional<Range> range = findRange(addressOf(address));
    return range ? answer(access, kPermissions[range->access]) : HSA_STATUS_ERROR_INVALID_ALLOCATION;
}

} // extern "C"
