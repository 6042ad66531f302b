// What a launch must respect, and what may run at once.
#include "device.h"

#include <thread>

namespace orochi::test {
namespace {

using Launches = OnDevice;

TEST_P(Launches, BoundsAreEnforced) {
    Oro::CompileOptions options;
    options.nameExpressions = {"generic<3>"};
    const Oro::Program program = Oro::Program::fromSource(R"(
        template <int Waves> __global__ void __launch_bounds__(Waves * 32, 1) generic() {}
        __launch_bounds__(128) __global__ void before() {}
        __global__ void unbounded() {})",
                                                          options);
    for (const auto& [name, most] : {std::pair("generic<3>", 96), {"before", 128}, {"unbounded", 1024}}) {
        oroFunction_t kernel = program.kernel(name).handle();
        EXPECT_EQ(fetch(oroFuncGetAttribute, ORO_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, kernel), most);
        EXPECT_ORO(oroLaunchKernel(kernel, 1, most, nullptr));
        EXPECT_NE(oroLaunchKernel(kernel, 1, most + 1, nullptr), oroSuccess);
    }
}

TEST_P(Launches, SharedMemoryCountsWhatAKernelCalls) {
    const Oro::Program program = Oro::Program::fromSource(R"(
        __shared__ int everyones[1000];
        template <int N> __device__ __noinline__ int exchange(int v) {
            __shared__ int items[N];
            items[threadIdx.x] = v;
            __syncthreads();
            return items[v];
        }
        __global__ void small(int* out) { *out = exchange<100>(*out); }
        __global__ void large(int* out) {
            everyones[threadIdx.x] = 1;
            *out = exchange<8000>(*out) + exchange<100>(*out);
            *out += everyones[*out];
        })");
    oroFunction_t large = program.kernel("large").handle();
    EXPECT_EQ(fetch(oroFuncGetAttribute, ORO_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, program.kernel("small").handle()), 400);
    EXPECT_EQ(fetch(oroFuncGetAttribute, ORO_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, large), 36400);
    const Oro::Buffer<int> out(Ints{0});
    int* pointer = out.data();
    void* arguments[] = {&pointer};
    EXPECT_ORO(oroLaunchKernel(large, 1, 1, arguments, 1000));
    EXPECT_NE(oroLaunchKernel(large, 1, 1, arguments, m_properties.sharedMemPerBlock - 30000), oroSuccess);
    EXPECT_ORO(oroDeviceSynchronize());
}

TEST_P(Launches, AnArgumentIsPassedAsItsBytes) {
    const Oro::Kernel kernel = compile(R"(
        struct Unique { int* out; Unique(const Unique&) = delete; };
        struct Moved { long long value; Moved(Moved&&) = default; };
        struct Counted { int value; __device__ Counted(const Counted& other) : value(other.value + 100) {} };
        __global__ void k(Unique unique, Moved moved, Counted counted) {
            unique.out[threadIdx.x] = ++moved.value + ++counted.value;
        })",
                                       "k");
    const Oro::Buffer<int> out(2);
    kernel(1, 2, nullptr, out, 10LL, 20);
    EXPECT_EQ(out.download(), Ints(2, 32));
}

TEST_P(Launches, KernelsInTwoStreamsWaitForEachOther) {
    REQUIRE_ATTRIBUTE(ConcurrentKernels);
    const Oro::Kernel kernel = compile(R"(__global__ void k(volatile int* turn, int own) {
            for (int step = own; step < 6; step += 2) { while (*turn != step) {} *turn = step + 1; }
        })",
                                       "k");
    const Oro::Buffer<int> turn(Ints{0});
    const Oro::Stream stream(oroStreamNonBlocking);
    ASSERT_ORO(oroDeviceSynchronize());
    kernel(1, 1, stream, turn, 1);
    std::thread([&] {
        EXPECT_ORO(oroSelectDevice(m_device));
        kernel(1, 1, oroStreamPerThread, turn, 0);
        EXPECT_ORO(oroStreamSynchronize(oroStreamPerThread));
    }).join();
    EXPECT_EQ(readInts(turn.data(), 1), Ints{6});
}

DEVICE_SUITE(Launches);

} // namespace
} // namespace orochi::test
