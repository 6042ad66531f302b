// The checking mode, with each compiler: planted bugs are reported, and correct kernels that resemble them are not.
#include "host.h"

namespace orochi::test {
namespace {

struct Case {
    const char* body;
    std::vector<const char*> report; ///< empty for a correct kernel
};

class Checking : public Host, public testing::WithParamInterface<const char*> {
protected:
    void SetUp() override {
        Host::SetUp();
        if (IsSkipped()) return;
        if (!platform::runProcess({GetParam(), "--version"}, 60).succeeded())
            GTEST_SKIP() << GetParam() << " is not installed";
        if (platform::variable("ORO_TEST_EMULATOR").empty()) setVariable("ORO_HOST_CXX", GetParam());
        setVariable("ORO_HOST_CHECK", "1");
        Oro::Device().select();
    }

    /// Each body is a kernel of 64 threads, with 256 bytes of dynamic shared memory. Its first line is line 1 of
    /// case.cu.
    static void expect(const std::vector<Case>& cases, const void* other = nullptr, const std::string& prelude = "") {
        std::string source = prelude;
        for (size_t i = 0; i < cases.size(); ++i)
            source += concat("\n__global__ void k", i,
                             "(int* out, int* other) { const int t = threadIdx.x; extern __shared__ int d[];\n",
                             "#line 1 \"case.cu\"\n", cases[i].body, "\n}");
        const Oro::Program program = Oro::Program::fromSource(source);
        for (size_t i = 0; i < cases.size(); ++i) {
            SCOPED_TRACE(cases[i].body);
            const Oro::Buffer<int> out(Ints(64, 0));
            program.kernel(concat('k', i)).withSharedMemory(256)(1, 64, nullptr, out, other);
            const std::string report = oroDeviceSynchronize() == oroSuccess ? "" : lastMessage();
            EXPECT_TRUE(cases[i].report.empty() ? report.empty() : contains(report, concat("kernel k", i, ',')))
                << report;
            for (const char* part : cases[i].report) EXPECT_TEXT(report, part);
        }
    }
};

TEST_P(Checking, AccessesOutsideMemory) {
    expect(
        {{"out[t] = 1;", {}},
         {"out[t] = 1;\nout[t + 1] = 2;",
          {"thread (63, 0, 0) wrote 4 bytes", "0 bytes past the end", "of 256 bytes", "at case.cu:2"}},
         {"\nout[t] = out[t - 1];", {"thread (0, 0, 0) read", "4 bytes before the start", "at case.cu:2"}},
         {"\n\natomicAdd(out + t + 1, 1);", {"thread (63, 0, 0)", "past the end", "at case.cu:3"}},
         {"if (t == 0) memset(out + 1, 0, 256 + *out);", {"4 bytes past the end", "at case.cu:1"}},
         {"out[t] = table[t];", {"thread (8, 0, 0)", "offset 32 of table, which has 32 bytes"}},
         {"static int own[2];\nout[t] = ++own[t];", {"thread (2, 0, 0)", "offset 8 of own", "at case.cu:2"}},
         {"out[t] = table[t % 8] + constants[t % 3] + \"text\"[t % 4];", {}},
         {"__shared__ int a[63], b[64];\nb[t] = 1; a[t] = 2; __syncthreads(); out[t] = a[t / 2] + b[t];",
          {"thread (63, 0, 0) wrote", "outside shared memory", "offset 252 of a", "at case.cu:2"}},
         {"__shared__ int a[64];\na[t - 1] = 2;", {"thread (0, 0, 0)", "offset -4 of a"}},
         {"d[t + 1] = 2;", {"thread (63, 0, 0)", "offset 256 of the dynamic shared memory, which has 256 bytes"}},
         {"int local[16]; for (int i = 0; i < 16; ++i) local[i] = i; __syncthreads(); out[t] = *pass(local + t % 16);",
          {}},
         {"int* p = pass((int*)malloc(8)); p[1] = t; out[t] = *pass(p + 1); free(p);", {}},
         {"int* p = pass((int*)malloc(8));\np[2] = t;", {"thread (0, 0, 0) wrote", "at case.cu:2"}},
         {"int* p = pass((int*)malloc(8)); *p = 1; free(pass(p));\nout[t] = *pass(p);",
          {"read 4 bytes", "at case.cu:2"}},
         {"\n*(float4*)(out + 1) = make_float4(t, 0, 0, 0);", {"misaligned", "at case.cu:2"}},
         {"int* p = pass(new int[2]); p[1] = t; out[t] = *pass(p + 1); delete[] p;", {}},
         {"int* p = pass(new int[2]);\np[2] = t;", {"thread (0, 0, 0) wrote", "at case.cu:2"}},
         {"char c[24]; __builtin_memcpy(c, out + t % 8, 24); if (c[t % 24] == 1) __trap();", {}},
         {"out[t] = *(int*)((char*)out + 2);", {"misaligned", "multiple of 4", "at case.cu:1"}},
         {"atomicAdd((unsigned long long*)(out + 1), 1);", {"misaligned", "at case.cu:1"}},
         {"if (t < 16) ((float4*)out)[t] = make_float4(t, 0, 0, 0);", {}}},
        nullptr,
        "__device__ int table[8]; __constant__ int constants[3] = {1, 2, 3};\n"
        "__device__ __noinline__ int* pass(int* p) { asm(\"\" : \"+r\"(p) : : \"memory\"); return p; }");
}

TEST_P(Checking, AMisalignedCopyOfAVector) {
    if (contains(GetParam(), "clang")) GTEST_SKIP() << "clang's sanitizer does not check the source of a struct's copy";
    expect({{"const float4 v = *(float4*)(out + 3 + t % 2 * 4);\nout[t] = v.x + v.y + v.z + v.w;",
             {"misaligned", "at case.cu:1"}}});
}

TEST_P(Checking, MemoryThatAKernelMayNotUse) {
    const char* const body = "\nout[t] = other[t];";
    const Ints pageable(64);
    expect({{body, {"thread (0, 0, 0) read 4 bytes", "pageable host memory", "at case.cu:2"}}}, pageable.data());
    void* const freed = fetch(oroMalloc, size_t{256});
    ASSERT_ORO(oroFree(freed));
    expect({{body, {"0 bytes into a freed allocation of 256 bytes", "at case.cu:2"}}}, freed);
    void* const pooled = fetch(oroMallocAsync, size_t{256}, nullptr);
    ASSERT_ORO(oroFreeAsync(pooled, nullptr));
    expect({{body, {"freed allocation"}}}, pooled);
    expect({{body, {}}}, fetch(oroHostMalloc, size_t{256}, 0U));
    expect({{body, {}}}, fetch(oroMallocManaged, size_t{256}, unsigned{oroMemAttachGlobal}));
}

// The workers share what they have learnt of a large array, so that most accesses to it are quick.
TEST_P(Checking, LargeArraysThatWereInUse) {
    constexpr int kCount = 100000;
    const Oro::Program program = Oro::Program::fromSource(R"(
        __device__ __noinline__ int* pass(int* p) { asm("" : "+r"(p) : : "memory"); return p; }
        __global__ void fill(int* p, int first, int end) { for (int i = first; i < end; ++i) *pass(p + i) = i; }
        __global__ void own(int count) {
            int* p = pass((int*)malloc(count * sizeof(int)));
            for (int i = 0; i < count; ++i) *pass(p + i) = i;
            free(pass(p));
            *pass(p + count / 2) = 1;
        })");
    const auto report = [] { return oroDeviceSynchronize() == oroSuccess ? "" : lastMessage(); };
    void* const array = fetch(oroMalloc, kCount * sizeof(int));
    const auto fill = [&](int first, int end) {
        return program.kernel("fill")(4, 1, nullptr, array, first, end), report();
    };
    EXPECT_EQ(fill(0, kCount), "");
    EXPECT_EQ(fill(0, kCount), "");
    EXPECT_TEXT(fill(0, kCount + 1), "0 bytes past the end");
    ASSERT_ORO(oroFree(array));
    EXPECT_TEXT(fill(kCount / 2, kCount / 2 + 1), "wrote 4 bytes outside any live allocation");
    program.kernel("own")(1, 1, nullptr, kCount);
    EXPECT_TEXT(report(), "wrote 4 bytes");
}

TEST_P(Checking, RacesOnSharedMemory) {
    expect(
        {{"d[t] = t;\nout[t] = d[63 - t];", {"a race on shared memory", "read, at case.cu:2", "wrote, at case.cu:1"}},
         {"d[t] = t; __syncthreads(); out[t] = d[63 - t];", {}},
         {"d[t] = t; __syncthreads();\nout[t] = d[(t + 1) % 64];\nd[t] = 100;", {"a race", "case.cu:2", "case.cu:3"}},
         {"d[t / 2] = t;", {"a race", "thread (1, 0, 0) wrote", "thread (0, 0, 0) wrote"}},
         {"d[0] = 7; __syncthreads(); out[t] = d[0];", {}},
         {"((char*)d)[t] = t; out[t] = ((char*)d)[t]; __syncthreads(); out[t] = d[t / 4];", {}},
         {"d[t] = 0; __syncthreads(); ((char*)d)[t] = 1; out[t] = d[t / 4];", {"a race"}},
         {"d[t] = t; __syncwarp(); out[t] = d[t ^ 1];", {}},
         {"d[t] = t; __syncwarp(); out[t] = d[t ^ 32];", {"a race"}},
         {"d[t] = t; __syncwarp(t & 16 ? 0xffff0000 : 0xffff); out[t] = d[t ^ 8];", {}},
         {"d[t] = t; __syncwarp(t & 16 ? 0xffff0000 : 0xffff); out[t] = d[t ^ 16];", {"a race"}},
         {"d[t] = 0;\natomicAdd(d + 63 - t, 1);", {"a race", "case.cu:1", "case.cu:2"}},
         {"d[t] = 0; __syncthreads(); atomicAdd(d + t % 4, 1); out[t] = d[t];", {"a race"}},
         {"d[t] = 0; __syncthreads(); atomicAdd(d + t % 4, 1); __syncthreads(); out[t] = d[t];", {}},
         {"d[t] = 0; __syncthreads(); for (int old = *d, seen; (seen = atomicCAS(d, old, old + 1)) != old;) old = "
          "seen;",
          {}},
         {"d[t] = 0; __syncthreads(); while (atomicCAS(d, 0, 1)) {} ++d[1]; __threadfence_block(); atomicExch(d, 0);",
          {"a lane spins until another of its wave goes on"}},
         {"d[t] = 0; __syncthreads(); if (t % 32 == 0) { while (atomicCAS(d, 0, 1)) {} ++d[1]; __threadfence_block(); "
          "atomicExch(d, 0); }",
          {}},
         {"if (t % 2 == 0) atomicAdd(out, __shfl_xor_sync(~0U, t, 1));\nelse out[t] = __shfl_xor_sync(~0U, t, 1);",
          {"lanes meet in two different calls", "case.cu:1", "case.cu:2"}},
         {"volatile int* v = d; v[t] = 0; __syncthreads(); while (*v != 63 - t) {} *v = 64 - t;", {"a lane spins"}},
         {"volatile int* v = d; v[t] = t; __syncthreads();\nif (t < 2) { v[t] += v[t + 2]; v[t] += v[t + 1]; }", {}},
         {"d[t] = t; __syncthreads(); int sum = 0; for (int i = 0; i < 64; ++i) sum += d[i];\nif (t == 63) d[5] = -1; "
          "out[t] = sum;",
          {"a race", "thread (63, 0, 0) wrote, at case.cu:2"}}});
}

TEST_P(Checking, SharedMemoryThatWasNeverWritten) {
    expect({{"__shared__ int s[64];\nout[t] = s[t];",
             {"never written", "offset 0 of s", "thread (0, 0, 0) read, at case.cu:2"}},
            {"if (t != 40) d[t] = 1; __syncthreads();\nout[t] = d[t];",
             {"never written", "thread (40, 0, 0)", "at case.cu:2"}},
            {"__shared__ int sum;\natomicAdd(&sum, t);", {"never written", "of sum", "at case.cu:2"}},
            {"atomicExch(d + t, 1); __syncthreads(); out[t] = d[63 - t];", {}},
            {"if (t == 0) memset(d, 0xa5, 256); __syncthreads(); out[t] = d[t];", {}},
            {"struct P { char c; int i; }; __shared__ P p[64]; p[t].c = 1; p[t].i = 2; __syncthreads(); if (t < 32) "
             "((P*)out)[t] = p[63 - t];",
             {}}});
}

TEST_P(Checking, BarriersAndMasksThatNotAllReach) {
    expect({{"if (t < 32)\n__syncthreads();",
             {"not every thread reaches a barrier", "at case.cu:2", "thread (32, 0, 0) passed it by"}},
            {"for (int i = t; i < 100; i += 64)\n__syncthreads();", {"not every thread", "thread (36, 0, 0)"}},
            {"if (t % 2) __syncthreads();\nelse __syncthreads();", {"can never complete", "case.cu:1", "case.cu:2"}},
            {"if (t < 32) out[t] = wait(1); else out[t] = -wait(2);", {"can never complete"}},
            {"if (t >= 40) return; __syncthreads(); out[t] = __ballot_sync(~0u, 1);", {}},
            {"if (t % 32 < 16)\nout[t] = __shfl_sync(~0u, t, 0);",
             {"not every lane of its mask", "0xffffffff", "at case.cu:2", "thread (16, 0, 0)"}},
            {"if (t % 32 < 16)\n__syncwarp();\n__syncthreads();", {"can never complete", "at case.cu:2"}},
            {"if (t % 32 < 16) out[t] = __shfl_sync(0xffff, t, 0);", {}},
            {"\nout[t] = __shfl_sync(0xffff, t, 0);", {"thread (16, 0, 0)", "names the calling lane", "at case.cu:2"}}},
           nullptr, "__device__ __noinline__ int wait(int v) { __syncthreads(); return v; }");
}

TEST_P(Checking, TheHostReadsDeviceMemory) {
    const Oro::Buffer<int> buffer(Ints(64, 0));
    kernelOf("out[t] = t;")(1, 64, nullptr, buffer);
    EXPECT_EQ(buffer.download(), counting(64));
    if (!platform::variable("ORO_TEST_CHILD").empty()) std::exit(*static_cast<volatile int*>(buffer.data() + 3) - 3);
    setVariable("ORO_TEST_CHILD", "1");
    const platform::ProcessResult child = runThisTestAgain();
    EXPECT_FALSE(child.succeeded());
    EXPECT_TEXT(child.output, "the host accessed 12 bytes into a device allocation of 256 bytes");
}

INSTANTIATE_TEST_SUITE_P(With, Checking, testing::Values("g++", "clang++"));

} // namespace
} // namespace orochi::test
