// A program as it was written against release 0.2. Every later release must build and run it, so it never changes.
// Its argument is this folder.
#include <Orochi/Kernel.h>
#include <ParallelPrimitives/Primitives.h>

#include <cstddef>
#include <cstdio>

// NOLINTBEGIN(bugprone-macro-parentheses)
#define SIZE(type, size) static_assert(sizeof(type) == size);
#define OFFSET(type, member, offset) static_assert(offsetof(type, member) == offset);
#define VALUE(name, value) static_assert(static_cast<long long>(name) == value);
// NOLINTEND(bugprone-macro-parentheses)
#include "facts.gen.h"

static bool runsKernels(const Oro::Program& program) {
    const Oro::Buffer<float> values(std::vector<float>(1000, 3));
    const Oro::Buffer<uint32_t> starts(128);
    program.kernel("halve").forEach(1000, nullptr, values, 1000);
    program.kernel("allocate")(1, 128, nullptr, starts);
    return values.download()[999] == 1.5F && starts.download()[127] == 381;
}

static bool runsPrimitives() {
    const Oro::Primitives primitives;
    const Oro::Buffer<uint32_t> keys(std::vector<uint32_t>{3, 1, 2, 0}), count(std::vector<uint32_t>{3}), sorted(4);
    primitives.setSharedMemoryBudget(49152);
    primitives.sort(keys.data(), keys.data(), Oro::Count{count.data(), 4});
    primitives.sort(keys, sorted);
    return keys.download() == std::vector<uint32_t>{1, 2, 3, 0} && sorted.download()[3] == 3;
}

int main(int /*argc*/, char** argv) try {
    const Oro::Context context;
    const std::filesystem::path folder = argv[1];
    const bool results[] = {runsKernels(Oro::Program::fromFile(folder / "kernels.cu")),
                            runsKernels(Oro::Program::loadFile(folder / "kernels.orob")), runsPrimitives()};
    for (const bool result : results) std::puts(result ? "right" : "WRONG");
    return std::count(std::begin(results), std::end(results), false) == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
