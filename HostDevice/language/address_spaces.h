// Tells shared and local memory from the rest.
#pragma once
#pragma GCC system_header

namespace oro_host {

/// The starts of the C library's dl_phdr_info, and of ELF's program header.
struct Segment {
    unsigned type, flags;
    Size offset, address, physicalAddress, fileSize, size, alignment;
};
struct LoadedModule {
    Size base;
    const char* name;
    const Segment* segments;
    unsigned short segmentCount;
    Size loads, unloads, storageNumber, storage;
};

int eachLoadedModule(int (*visit)(LoadedModule*, Size, void*), void*) __asm__("dl_iterate_phdr");

/// Shared memory is this module's thread-local storage.
template <class = void>
ORO_HOST_UNCHECKED bool isShared(const void* address) {
    const auto visit = [](LoadedModule* module, Size, void* wanted) ORO_HOST_UNCHECKED -> int {
        constexpr unsigned kThreadLocal = 7;
        for (const Segment* segment = module->segments; segment != module->segments + module->segmentCount; ++segment)
            if (segment->type == kThreadLocal && Size(wanted) - module->storage < segment->size) return 1;
        return 0;
    };
    return eachLoadedModule(visit, const_cast<void*>(address)) != 0;
}

/// Between the caller's frame and the top of its fiber's stack.
template <class = void>
ORO_HOST_UNCHECKED __attribute__((noinline)) bool isOnStack(const void* address) {
    const auto here = Size(__builtin_frame_address(0));
    return Size(address) >= here && Size(address) - here < kStackBytes;
}

} // namespace oro_host
