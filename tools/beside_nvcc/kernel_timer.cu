// A library that NVIDIA's driver loads through CUDA_INJECTION64_PATH. At exit it writes how many kernels ran, and for
// how many nanoseconds, to the file that KERNEL_TIMER_OUTPUT names.
#include <cupti.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>

namespace {

std::atomic<unsigned long long> count, nanoseconds;

void giveBuffer(uint8_t** buffer, size_t* size, size_t* mostRecords) {
    *size = size_t{8} << 20U;
    *buffer = static_cast<uint8_t*>(std::malloc(*size));
    *mostRecords = 0;
}

void takeBuffer(CUcontext /*context*/, uint32_t /*stream*/, uint8_t* buffer, size_t /*size*/, size_t used) {
    for (CUpti_Activity* record = nullptr; cuptiActivityGetNextRecord(buffer, used, &record) == CUPTI_SUCCESS;) {
        if (record->kind != CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) continue;
        const auto* const kernel = reinterpret_cast<CUpti_ActivityKernel9*>(record);
        ++count;
        nanoseconds += kernel->end - kernel->start;
    }
    std::free(buffer);
}

void report() {
    cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
    if (std::FILE* const file = std::fopen(std::getenv("KERNEL_TIMER_OUTPUT"), "a")) {
        std::fprintf(file, "%llu %llu\n", count.load(), nanoseconds.load());
        std::fclose(file);
    }
}

} // namespace

extern "C" int InitializeInjection() { // NOLINT(readability-identifier-naming): the driver's name
    return cuptiActivityRegisterCallbacks(giveBuffer, takeBuffer) == CUPTI_SUCCESS &&
           cuptiActivityEnable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) == CUPTI_SUCCESS && std::atexit(report) == 0;
}
