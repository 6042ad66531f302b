// A library with kernels, and so with a copy of the runtime.
#include "../fakes/fake.h"
#include "runtime_unit.h"

#include <optional>

namespace {
std::optional<orochi::test::Unit> unit;
const char kKernel = 0;
} // namespace

FAKE_EXPORT void pluginRegister(const char* code, size_t size, const char* kernel) {
    unit.emplace(std::string(code, size)).addKernel(&kKernel, kernel);
}

FAKE_EXPORT int pluginLaunch(void* data, int value) { return orochi::test::launch(&kKernel, 1, nullptr, data, value); }

FAKE_EXPORT int pluginDevice() {
    int device = -1;
    cudaGetDevice(&device);
    return device;
}

FAKE_EXPORT int pluginSetDevice(int device) { return cudaSetDevice(device); }
