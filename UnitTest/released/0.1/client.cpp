// A program as it was written against release 0.1. Every later release must build and run it, so it never changes.
// Its argument is this folder.
#include <Orochi/GpuMemory.h>
#include <Orochi/Kernel.h>
#include <ParallelPrimitives/RadixSort.h>
#include <contrib/cuew/include/cuew.h>

#include <cstddef>
#include <cstdio>

// NOLINTBEGIN(bugprone-macro-parentheses)
#define SIZE(type, size) static_assert(sizeof(type) == size);
#define OFFSET(type, member, offset) static_assert(offsetof(type, member) == offset);
#define VALUE(name, value) static_assert(static_cast<long long>(name) == value);
// NOLINTEND(bugprone-macro-parentheses)
#include "facts.gen.h"

// Clients have types of their own with CUDA's names.
struct float3 { // NOLINT(readability-identifier-naming)
    float x, y, z;
};

static bool runsKernels(const Oro::Program& program) {
    Oro::Buffer<float> values(std::vector<float>{1, 2});
    const Oro::Buffer<int> out(64);
    const Oro::Stream stream;
    const unsigned offset = 100;
    Oro::check(oroMemcpyToSymbol(program.global<int>("offset"), &offset, sizeof offset), "oroMemcpyToSymbol");
    program.kernel("scale<float>")(1, 2, stream, reinterpret_cast<uint64_t>(values.data()), 3.0F);
    program.kernel("reverse").withSharedMemory(16)(1, 64, stream, out);
    values.fillBytes(0, stream);
    values.upload(std::vector<float>{4}.data(), 1, 1);
    program.kernel("scale<float>")(1, 2, nullptr, values, 2.0F);
    return values.download() == std::vector<float>{0, 8} && out.download()[0] == 162;
}

static bool runsPrimitives(const Oro::Device& device) {
    const Oro::Primitives primitives;
    const Oro::Buffer<uint32_t> keys(std::vector<uint32_t>{3, 1, 2}), sorted(3);
    const Oro::Buffer<uint64_t> count(1);
    OrochiUtils utils;
    Oro::RadixSort(device.handle(), utils).sort(keys.data(), sorted.data(), 3, 0, 32);
    primitives.exclusiveScan(sorted.data(), keys.data(), 3, 10);
    primitives.selectIf(keys.data(), sorted.data(), 3, count.data(), "x > argument", 10);
    return count.download()[0] == 2 && sorted.download()[1] == 13;
}

int main(int /*argc*/, char** argv) try {
    const auto allocate = &oroMalloc;
    const auto describe = &oroGetErrorString;
    const Oro::Device device;
    const Oro::Context context(device);
    void* memory = nullptr;
    const char* text = nullptr;
    Oro::CompileOptions options;
    options.nameExpressions = {"scale<float>"};
    const std::filesystem::path folder = argv[1];
    const bool results[] = {allocate(&memory, sizeof(float3)) == oroSuccess &&
                                describe(oroFree(memory), &text) == oroSuccess,
                            runsKernels(Oro::Program::fromFile(folder / "kernels.cu", options)),
                            runsKernels(Oro::Program::loadFile(folder / "kernels.orob")), runsPrimitives(device)};
    for (const bool result : results) std::puts(result ? "right" : "WRONG");
    return std::count(std::begin(results), std::end(results), false) == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
