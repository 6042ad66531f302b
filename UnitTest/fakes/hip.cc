// HIP, with the quirks of the version in FAKE_HIP_VERSION.
#include "hip.h"

#ifndef FAKE_DEVICES
#define FAKE_DEVICES fakeNumber("FAKE_HIP_DEVICES", 1)
#endif

namespace {

char contexts[16];
thread_local int currentDevice = 0;
thread_local char* contextStack[64];
thread_local size_t stackSize = 0;

template <class Properties>
int describe(Properties* p, int device) {
    *p = {};
    std::snprintf(p->name, sizeof p->name, "AMD Fake %d", device);
    std::snprintf(p->gcnArchName, sizeof p->gcnArchName, "%s",
                  fakeText("FAKE_HIP_ARCH", "gfx90a:sramecc+:xnack-").c_str());
    p->totalGlobalMem = 16ULL << 30U;
    p->integrated = device == 0 && fakeNumber("FAKE_HIP_INTEGRATED", 0) != 0 ? 1 : 0;
    p->multiProcessorCount = p->integrated != 0 ? 1000 : 20;
    p->warpSize = 64;
    p->pciBusID = 3 + device;
    p->pageableMemoryAccessUsesHostPageTables = 77; // the last member in HIP 5
    return 0;
}

} // namespace

#ifdef FAKE_NEEDS_DEPENDENCY
extern "C" int fakeDependency();
FAKE_EXPORT int fakeUseDependency() { return fakeDependency(); }
#endif

FAKE_EXPORT int hipRuntimeGetVersion(int* version) { return give(version, fakeHipVersion()); }
FAKE_EXPORT int hipInit(unsigned /*flags*/) {
#ifdef FAKE_ABORTS
    std::fputs("Option 'x' registered more than once!", stderr);
    std::abort();
#endif
    return fakeNumber("FAKE_HIP_INIT_ERROR", FAKE_DEVICES == 0 ? 100 : 0);
}
FAKE_EXPORT const char* hipGetErrorString(int /*error*/) { return "no ROCm-capable device is detected"; }
FAKE_EXPORT int hipGetDeviceCount(int* count) { return give(count, FAKE_DEVICES); }
FAKE_EXPORT int hipGetDeviceProperties(hipew5DeviceProp* p, int device) { return describe(p, device); }
FAKE_EXPORT int hipGetDevicePropertiesR0600(hipDeviceProp_t* p, int device) {
    return fakeHipVersion() < 60000000 ? 1 : describe(p, device);
}
FAKE_EXPORT int hipSetDevice(int device) { return give(&currentDevice, device); }
FAKE_EXPORT int hipGetDevice(int* device) { return give(device, currentDevice); }
FAKE_EXPORT int hipDeviceSynchronize() { return invalidateCapture(); }

FAKE_EXPORT int hipCtxCreate(char** context, unsigned /*flags*/, int device) {
    return give(context, contextStack[stackSize++ % 64] = &contexts[device]);
}
FAKE_EXPORT int hipCtxPushCurrent(char* context) {
    return give(&currentDevice, (contextStack[stackSize++ % 64] = context) - contexts);
}
FAKE_EXPORT int hipCtxPopCurrent(char** context) {
    return stackSize == 0 ? hipErrorInvalidContext : give(context, contextStack[--stackSize % 64]);
}
FAKE_EXPORT int hipCtxDestroy(const char* context) {
    stackSize -= stackSize != 0 && contextStack[(stackSize - 1) % 64] == context ? 1 : 0;
    return 0;
}
FAKE_EXPORT int hipCtxSetCurrent(char* context) {
    stackSize -= stackSize != 0 ? 1 : 0;
    return context ? hipCtxPushCurrent(context) : 0;
}
FAKE_EXPORT int hipCtxGetCurrent(char** context) { return give(context, &contexts[currentDevice]); }

FAKE_EXPORT int hipMalloc(void** memory, size_t size) { return give(memory, std::malloc(size)); }
FAKE_EXPORT int hipFree(void* memory) { return freeFake(memory); }
FAKE_EXPORT int hipMemGetInfo(size_t* available, size_t* total) { return give(available, 1) + give(total, 'H'); }
FAKE_EXPORT int hipMemcpy(void* to, const void* from, size_t size, int /*kind*/) { return copyFake(to, from, size); }
FAKE_EXPORT int hipStreamQuery(void* /*stream*/) { return invalidateCapture(); }
FAKE_EXPORT int hipMemcpyAsync(void* to, const void* from, size_t size, int /*kind*/, void* /*stream*/) {
    return copyFake(to, from, size);
}
FAKE_EXPORT int hipStreamSynchronize(void* /*stream*/) { return 0; }
FAKE_EXPORT int hipStreamCreateWithPriority(void** stream, unsigned /*flags*/, int /*priority*/) {
    return giveFakeHandle(stream);
}
FAKE_EXPORT int hipStreamDestroy(void* /*stream*/) { return 0; }
FAKE_EXPORT int hipEventCreateWithFlags(void** event, unsigned /*flags*/) { return giveFakeHandle(event); }
FAKE_EXPORT int hipEventDestroy(void* /*event*/) { return 0; }
FAKE_EXPORT int hipEventRecord(void* /*event*/, void* /*stream*/) { return 0; }
FAKE_EXPORT int hipEventSynchronize(void* /*event*/) { return 0; }
FAKE_EXPORT int hipEventElapsedTime(float* time, void* /*start*/, void* /*stop*/) { return give(time, 1); }

FAKE_EXPORT int hipModuleLoadData(FakeModule** module, const char* image) {
    const bool isTooNew = fakeHipVersion() < 60300000 && std::strstr(image, "code object 6");
    return fakeText("FAKE_HIP_FAULT") == "no binary" || isTooNew ? 209 : loadFakeModule(module, image);
}

FAKE_EXPORT int hipModuleUnload(FakeModule* module) {
    invalidateCapture();
    return unloadFakeModule(module);
}
FAKE_EXPORT int fakeModules() { return fakeModuleCount; }

// The last device is the one that OpenGL uses.
FAKE_EXPORT int hipGLGetDevices(unsigned* count, int* devices, unsigned capacity, int /*list*/) {
    if (!devices || capacity == 0) return hipErrorInvalidValue;
    const int last = FAKE_DEVICES - 1;
    return static_cast<int>(capacity) > last ? give(count, 1) + give(devices, last) : hipErrorNoDevice;
}

FAKE_EXPORT int hipFuncGetAttribute(int* value, int /*attribute*/, FakeModule* /*function*/) {
    return give(value, 256);
}
FAKE_EXPORT int hipModuleOccupancyMaxPotentialBlockSize(int* grid, int* block, void*, size_t, int limit) {
    return give(grid, 40) + give(block, limit <= 0 ? 1024 : (limit + 63) / 64 * 64);
}

FAKE_EXPORT int hipModuleGetFunction(FakeModule** function, FakeModule* module, const char* name) {
    return getFakeFunction(function, module, name);
}

FAKE_EXPORT int hipModuleLaunchKernel(FakeModule* function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                                      unsigned, void*, void** arguments, void**) {
    return playKernel(function->kernel, function->code.c_str(), arguments, fakeText("FAKE_HIP_FAULT"));
}
