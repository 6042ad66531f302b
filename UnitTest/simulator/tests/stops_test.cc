// What stops a launch, and how it is named. Each stop ends its process.
#include "simulated.h"

#include <thread>

namespace orochi::test {
namespace {

class Stops : public Simulated {
protected:
    Stops() { setVariable("SIMULATED_GPU_WAIT_SECONDS", "2"); }

    static void runOn(const std::string& body, void* memory) {
        const Oro::Program program = build(kernelWith(body));
        program.kernel("k")(1, 4, nullptr, memory);
        Oro::check(oroDeviceSynchronize(), "oroDeviceSynchronize");
    }
};

TEST_F(Stops, AnUnknownInstructionIsNamed) {
    EXPECT_DEATH(run(kernelWith("asm volatile(\"s_ttracedata\");"), 1),
                 "kernel k stopped: the instruction s_ttracedata is not known; in block \\(0, 0, 0\\), .* at k");
}

TEST_F(Stops, BitsThatAreNoInstructionAreNamed) {
    EXPECT_DEATH(run(kernelWith("asm volatile(\".long 0xffffffff, 0xffffffff\");"), 1), "0xffffffff is not known");
}

TEST_F(Stops, AnUnknownModifierIsNamed) {
    const std::string text = concat("v_mad_u64_u32 v[2:3], ", isCdna() ? "vcc" : "vcc_lo", ", v0, v0, 0 clamp");
    EXPECT_DEATH(run(kernelWith("asm volatile(\"" + text + "\");"), 1), "the modifier clamp is not known");
}

TEST_F(Stops, AnOverrunOfOneItemNamesTheThread) {
    EXPECT_DEATH(run(kernelWith("out[blockIdx.x * 100 + t + 1] = 1;"), 100, 3),
                 "a write of 4 bytes at 0x[0-9a-f]+ is outside any allocation: it starts at byte 1200 of an allocation "
                 "of 1200; in block \\(2, 0, 0\\), thread \\(99, 0, 0\\)");
}

TEST_F(Stops, AReadBeforeAnAllocationIsSeenFromTheScalarUnitToo) {
    EXPECT_DEATH(run(kernelWith("out[t] = out[-2];"), 1), "a read of . bytes .* 8 bytes before an allocation of 4;");
}

TEST_F(Stops, FreedMemoryIsOutside) {
    const auto useAfterFree = [] {
        const Oro::Program program = build(kernelWith("*out = 1;"));
        const Oro::Kernel kernel = program.kernel("k");
        kernel(1, 1, nullptr, Oro::Buffer<uint32_t>(1)); // the first launch allocates
        void* const freed = Oro::Buffer<uint32_t>(1 << 20).data();
        kernel(1, 1, nullptr, freed);
        oroDeviceSynchronize();
    };
    EXPECT_DEATH(useAfterFree(), "a write of 4 bytes at .* is outside any allocation");
}

TEST_F(Stops, HostMemoryIsOutsideUnlessItIsRegistered) {
    Words memory(4096);
    EXPECT_DEATH(runOn("out[t] = 1;", memory.data()), "outside any allocation");
    ASSERT_ORO(oroHostRegister(memory.data(), memory.size() * 4, 0));
    runOn("out[t] = t;", memory.data());
    EXPECT_EQ(memory[3], 3U);
    EXPECT_ORO(oroHostUnregister(memory.data()));
}

TEST_F(Stops, ConstantsCannotBeWritten) {
    EXPECT_DEATH(run(kernelWith("const char* volatile text = \"text\"; ((char*)text)[t] = 1;"), 1),
                 "in read-only memory");
}

TEST_F(Stops, SharedMemoryHasItsExactSize) {
    EXPECT_DEATH(
        run(kernelWith("__shared__ volatile int s[10]; s[t + *out] = 1;"), 11),
        "a write of 4 bytes at offset 40 is outside the block's shared memory, which has 40 bytes.*thread \\(10,");
}

TEST_F(Stops, AStackOverflowIsNamed) {
    const std::string deep =
        "__device__ __noinline__ int f(int n) { volatile int a = n; return n ? f(n - 1) + a : 0; }\n";
    EXPECT_EQ(run(deep + kernelWith("out[t] = f(10 + t);"), 1), Words{55});
    EXPECT_DEATH(run(deep + kernelWith("out[t] = f(100000 + t);"), 1),
                 "outside the thread's stack .oroLimitStackSize.* at f\\(int\\) \\+");
}

TEST_F(Stops, AMisalignedAtomicIsNamed) {
    EXPECT_DEATH(run(kernelWith("atomicAdd((unsigned*)((char*)out + 1 + t), 1);"), 2),
                 "an atomic's address is not aligned");
}

TEST_F(Stops, ACallThroughABadPointerIsNamed) {
    EXPECT_DEATH(run(kernelWith("((void (*)())out)();"), 1), "it jumped to an address that has no code");
}

TEST_F(Stops, AFailedAssertPrintsItsPlace) {
    const auto fail = [] {
        Oro::Program::fromSource("#include <cassert>\n__global__ void k(int n) { assert(threadIdx.x != n); }")
            .kernel("k")(1, 64, nullptr, 40);
        oroDeviceSynchronize();
    };
    EXPECT_DEATH(fail(), ":2: .*threadIdx.x != n.*kernel k\\(int\\) stopped: it trapped");
}

TEST_F(Stops, ASpinLockWithinAWaveCanNeverEnd) {
    EXPECT_DEATH(run(kernelWith(R"(__shared__ int lock;
        if (t == 0) lock = 0;
        __syncthreads();
        while (atomicCAS(&lock, 0, 1) != 0) {}
        atomicAdd(out, 1);
        atomicExch(&lock, 0);
        __syncthreads();)"),
                     256),
                 "a wait can never end: every wave waits for another");
}

TEST_F(Stops, AWaitOnGlobalMemoryEndsAtItsLimitEvenIfItCounts) {
    EXPECT_DEATH(run(kernelWith("unsigned n = 0; while (*(volatile unsigned*)out == 0) ++n; out[1] = n;"), 64, 2),
                 "a wait can never end: every wave has waited for 2 s");
}

TEST_F(Stops, AWaitForABlockThatHasNoRoomToStartCanNeverEnd) {
    EXPECT_DEATH(run(kernelWith("if (t == 0) atomicAdd(out, 1); while (atomicAdd(out, 0) < gridDim.x) {}"), 1024, 100),
                 "a wait can never end");
}

TEST_F(Stops, ALongComputationIsNoWaitEvenIfItReadsAFlag) {
    for (const auto& [rounds, condition] : {std::pair{3000000U, "true"}, {600000U, "*(volatile unsigned*)out == 0"}}) {
        const Words results = run(kernelWith(concat("unsigned x = t; for (int i = 0; i < ", rounds, " && ", condition,
                                                    "; ++i) x = x * x + i; out[t] = x;")),
                                  1);
        uint32_t x = 0;
        for (uint32_t i = 0; i < rounds; ++i) x = x * x + i;
        EXPECT_EQ(results, Words{x});
    }
}

TEST_F(Stops, TheHostCanReleaseAWait) {
    void* memory = nullptr;
    ASSERT_ORO(oroHostMalloc(&memory, 8, 0));
    auto* const words = static_cast<volatile uint32_t*>(memory);
    words[0] = words[1] = 0;
    const Oro::Program program =
        build(kernelWith("volatile unsigned* v = out; v[1] = 1; while (v[0] == 0) {} v[1] = 2;"));
    program.kernel("k")(1, 1, nullptr, memory);
    const Oro::Event flush;
    flush.record(nullptr);
    while (words[1] == 0) std::this_thread::yield();
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    words[0] = 1;
    EXPECT_ORO(oroDeviceSynchronize());
    EXPECT_EQ(uint32_t{words[1]}, 2U);
    EXPECT_ORO(oroHostFree(memory));
}

} // namespace
} // namespace orochi::test
