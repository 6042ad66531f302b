#include "fake.h"

#define HIPEW_NO_FUNCTION_MACROS
#include <contrib/hipew/include/hipew_versions.h>

namespace {

char contexts[8];
thread_local int currentDevice = 0;

template <class Properties>
int describe(Properties* p, int device) {
    *p = {};
    std::snprintf(p->name, sizeof p->name, "AMD Fake %d", device);
    std::snprintf(p->gcnArchName, sizeof p->gcnArchName, "%s",
                  fakeText("FAKE_HIP_ARCH", "gfx90a:sramecc+:xnack-").c_str());
    p->totalGlobalMem = 16ULL << 30U;
    p->multiProcessorCount = 20;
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

FAKE_EXPORT int hipRuntimeGetVersion(int* version) { return give(version, fakeNumber("FAKE_HIP_VERSION", 60342134)); }
FAKE_EXPORT int hipInit(unsigned /*flags*/) {
    return fakeNumber("FAKE_HIP_INIT_ERROR", fakeNumber("FAKE_HIP_DEVICES", 1) == 0 ? 100 : 0);
}
FAKE_EXPORT const char* hipGetErrorString(int /*error*/) { return "no ROCm-capable device is detected"; }
FAKE_EXPORT int hipGetDeviceCount(int* count) { return give(count, fakeNumber("FAKE_HIP_DEVICES", 1)); }
FAKE_EXPORT int hipGetDeviceProperties(hipew5DeviceProp* p, int device) { return describe(p, device); }
FAKE_EXPORT int hipGetDevicePropertiesR0600(hipDeviceProp_t* p, int device) {
    return fakeNumber("FAKE_HIP_VERSION", 60000000) < 60000000 ? 1 : describe(p, device);
}
FAKE_EXPORT int hipSetDevice(int device) { return give(&currentDevice, device); }
FAKE_EXPORT int hipGetDevice(int* device) { return give(device, currentDevice); }
FAKE_EXPORT int hipDeviceSynchronize() { return 0; }

FAKE_EXPORT int hipCtxCreate(char** context, unsigned /*flags*/, int device) {
    return give(context, &contexts[device]);
}
FAKE_EXPORT int hipCtxDestroy(char* /*context*/) { return 0; }
FAKE_EXPORT int hipCtxSetCurrent(const char* context) { return context ? give(&currentDevice, context - contexts) : 0; }
FAKE_EXPORT int hipCtxGetCurrent(char** context) { return give(context, &contexts[currentDevice]); }

FAKE_EXPORT int hipMalloc(void** memory, size_t size) { return give(memory, std::malloc(size)); }
FAKE_EXPORT int hipFree(void* memory) { return freeFake(memory); }
FAKE_EXPORT int hipMemGetInfo(size_t* available, size_t* total) { return give(available, 1) + give(total, 'H'); }
FAKE_EXPORT int hipMemcpy(void* to, const void* from, size_t size, int /*kind*/) { return copyFake(to, from, size); }
FAKE_EXPORT int hipStreamQuery(void* /*stream*/) { return 0; }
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
    return fakeText("FAKE_HIP_FAULT") == "no binary" ? 209 : loadFakeModule(module, image);
}

FAKE_EXPORT int hipModuleUnload(FakeModule* module) { return unloadFakeModule(module); }
FAKE_EXPORT int hipModuleGetFunction(FakeModule** function, FakeModule* module, const char* name) {
    return getFakeFunction(function, module, name);
}

FAKE_EXPORT int hipModuleLaunchKernel(FakeModule* function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                                      unsigned, void*, void** arguments, void**) {
    return playKernel(function->kernel, function->code.c_str(), arguments, fakeText("FAKE_HIP_FAULT"));
}
