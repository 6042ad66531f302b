#include "comparing.h"

namespace orochi::bench {

bool startAlike(const Words& a, const Words& b, uint64_t count) {
    constexpr const char* kDifferSource = R"(
extern "C" __global__ void differ(const unsigned* a, const unsigned* b, unsigned long long count, unsigned* found) {
    const unsigned long long i = blockIdx.x * (unsigned long long)blockDim.x + threadIdx.x;
    if (i < count && a[i] != b[i]) *found = 1;
})";
    const Words found(std::vector<uint32_t>{0});
    Oro::Program::fromSource(kDifferSource).kernel("differ").forEach(count, nullptr, a, b, count, found);
    return found.download()[0] == 0;
}

} // namespace orochi::bench
