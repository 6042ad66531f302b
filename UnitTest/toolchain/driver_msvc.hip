// Only compiled, for MSVC's ABI. oroc++ fails if the passes disagree on the kernel's name or its parameters.
#include <hip/hip_runtime.h>

struct First {};
struct Second {};
struct TwoBases : First, Second {
    int number;
};
struct Bits {
    char small : 1;
    int large : 1;
};
static_assert(sizeof(long) == 4 && sizeof(TwoBases) == 8 && sizeof(Bits) == 8, "every pass has MSVC's layouts");

__device__ long total;

template <class Function>
__global__ void apply(Function function, TwoBases bases, Bits bits, long value) {
    total = function(bases.number + bits.large + value);
}

void launch() {
    const auto next = [] __device__(long value) { return value + 1; };
    apply<<<1, 1>>>(next, TwoBases(), Bits(), 1L);
}
