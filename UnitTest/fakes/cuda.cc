#include "fake.h"

namespace {

struct Context {
    int device = 0;
    bool isActive = false;
};

Context primaries[16];
std::atomic<int> contextsMade{0}, failedDeviceQueries{0};
std::atomic<bool> isStarted{false};
thread_local Context* stack[8];
thread_local size_t depth = 0;

Context* current() { return depth != 0 ? stack[depth - 1] : nullptr; }

int checkContext() {
    if (!current()) return 201;
    return current()->isActive ? 0 : 709;
}

} // namespace

FAKE_EXPORT int fakeContextsMade() { return contextsMade; }
FAKE_EXPORT int fakeFailedDeviceQueries() { return failedDeviceQueries; }
FAKE_EXPORT int fakeModules() { return fakeModuleCount; }

FAKE_EXPORT int cuDriverGetVersion(int* version) {
#ifdef FAKE_STUB
    *version = 0;
    return 34;
#else
    return give(version, fakeNumber("FAKE_CUDA_VERSION", 12040));
#endif
}

FAKE_EXPORT int cuInit(unsigned /*flags*/) {
    misbehave("FAKE_CUDA_FAULT", "init");
    isStarted = true;
    return fakeNumber("FAKE_CUDA_INIT_ERROR", fakeNumber("FAKE_CUDA_DEVICES", 1) == 0 ? 100 : 0);
}

FAKE_EXPORT int cuGetErrorName(int error, const char** name) {
    return give(name, error == 716 ? "CUDA_ERROR_MISALIGNED_ADDRESS" : "CUDA_ERROR_FAKE");
}
FAKE_EXPORT int cuGetErrorString(int /*error*/, const char** text) { return give(text, "the fake says no"); }
FAKE_EXPORT int cuDeviceGetCount(int* count) { return give(count, fakeNumber("FAKE_CUDA_DEVICES", 1)); }
FAKE_EXPORT int cuDeviceTotalMem_v2(size_t* bytes, int /*device*/) { return give(bytes, 8ULL << 30U); }

FAKE_EXPORT int cuDeviceGetName(char* name, int size, int device) {
    return std::snprintf(name, static_cast<size_t>(size), "NVIDIA Fake \"A/B\" %d", device) < 0 ? 1 : 0;
}

FAKE_EXPORT int cuDeviceGetUuid_v2(char* uuid, int device) { return give(uuid, 'U' + device); }
FAKE_EXPORT int cuDeviceGetLuid(char* luid, unsigned* /*nodes*/, int device) { return give(luid, 'L' + device); }

FAKE_EXPORT int cuDeviceGetAttribute(int* value, int attribute, int device) {
    constexpr int kWarpSize = 10, kMultiprocessors = 16, kMajor = 75, kMinor = 76;
    const int capability = fakeNumber("FAKE_CUDA_CAPABILITY", 86);
    switch (attribute) {
    case kWarpSize: return give(value, 32);
    case kMultiprocessors: return give(value, 40 + device);
    case kMajor: return give(value, capability / 10);
    case kMinor: return give(value, capability % 10);
    default: return give(value, 0);
    }
}

FAKE_EXPORT int cuCtxPushCurrent_v2(Context* context) { return give(&stack[depth++], context); }
FAKE_EXPORT int cuCtxPopCurrent_v2(Context** context) { return depth != 0 ? give(context, stack[--depth]) : 201; }
FAKE_EXPORT int cuCtxGetCurrent(Context** context) { return isStarted ? give(context, current()) : 3; }
FAKE_EXPORT int cuCtxGetDevice(int* device) {
    if (checkContext() != 0) ++failedDeviceQueries;
    return checkContext() != 0 ? checkContext() : give(device, current()->device);
}
FAKE_EXPORT int cuCtxSynchronize() { return fakeNumber("FAKE_CUDA_SYNC_ERROR", checkContext()); }

FAKE_EXPORT int cuCtxSetCurrent(Context* context) {
    if (depth != 0) --depth;
    return context ? cuCtxPushCurrent_v2(context) : 0;
}

FAKE_EXPORT int cuCtxCreate_v2(Context** context, unsigned /*flags*/, int device) {
    // As a real driver does, this one hands out the address of a destroyed context again.
    static Context created[64];
    *context = created;
    while ((*context)->isActive) ++*context;
    **context = {device, true};
    ++contextsMade;
    return cuCtxPushCurrent_v2(*context);
}

FAKE_EXPORT int cuCtxDestroy_v2(Context* context) {
    if (current() == context) --depth;
    return give(&context->isActive, false);
}

FAKE_EXPORT int cuDevicePrimaryCtxRetain(Context** context, int device) {
    if (!primaries[device].isActive) {
        ++contextsMade;
        primaries[device] = {device, true};
    }
    return give(context, &primaries[device]);
}

FAKE_EXPORT int cuDevicePrimaryCtxGetState(int device, unsigned* /*flags*/, int* isActive) {
    return give(isActive, primaries[device].isActive);
}
FAKE_EXPORT int cuDevicePrimaryCtxReset_v2(int device) { return give(&primaries[device].isActive, false); }

FAKE_EXPORT int cuMemAlloc_v2(void** memory, size_t size) {
    return checkContext() != 0 ? checkContext() : give(memory, std::malloc(size));
}
FAKE_EXPORT int cuMemFree_v2(void* memory) { return freeFake(memory); }
FAKE_EXPORT int cuMemGetInfo_v2(size_t* available, size_t* total) { return give(available, 1) + give(total, 'C'); }
FAKE_EXPORT int cuMemcpyHtoD_v2(void* to, const void* from, size_t size) { return copyFake(to, from, size); }
FAKE_EXPORT int cuMemcpyDtoH_v2(void* to, const void* from, size_t size) { return copyFake(to, from, size); }
FAKE_EXPORT int cuStreamQuery(void* /*stream*/) { return 0; }
FAKE_EXPORT int cuMemcpyHtoDAsync_v2(void* to, const void* from, size_t size, void* /*stream*/) {
    return copyFake(to, from, size);
}
FAKE_EXPORT int cuMemcpyDtoHAsync_v2(void* to, const void* from, size_t size, void* /*stream*/) {
    return copyFake(to, from, size);
}
FAKE_EXPORT int cuStreamSynchronize(void* /*stream*/) { return 0; }
FAKE_EXPORT int cuEventQuery(void* /*event*/) { return 600; }

FAKE_EXPORT int cuModuleLoadData(FakeModule** module, const char* image) { return loadFakeModule(module, image); }
FAKE_EXPORT int cuModuleUnload(FakeModule* module) { return unloadFakeModule(module); }
FAKE_EXPORT int cuModuleGetFunction(FakeModule** function, FakeModule* module, const char* name) {
    return getFakeFunction(function, module, name);
}

FAKE_EXPORT int cuLaunchKernel(FakeModule* function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                               unsigned, void*, void** arguments, void**) {
    misbehave("FAKE_CUDA_FAULT", "launch");
    return playKernel(function->kernel, function->code.c_str(), arguments, fakeText("FAKE_CUDA_FAULT"));
}
