// What compiling costs: cold, with the built-in headers, and from the cache. Also the speed of those headers' code.
#include "bench.h"

#include <Orochi/compile/toolkit.h>
#include <Orochi/platform/files.h>
#include <Orochi/platform/system.h>

#include <algorithm>
#include <cstdio>
#include <random>

namespace orochi::bench {
namespace {

using Options = std::vector<std::string>;

constexpr const char* kUsualKernel = R"(
namespace cg = cooperative_groups;
extern "C" __global__ void k(__half2* values, STD::uint32_t count) {
    static_assert(STD::is_unsigned<decltype(count)>::value, "");
    const auto tile = cg::tiled_partition<32>(cg::this_thread_block());
    __half2 value = values[threadIdx.x];
    value = __hfma2(value, tile.shfl_down(value, 1), __float2half2_rn(STD::sqrt(float(count + SERIAL))));
    values[threadIdx.x] = value;
})";

constexpr const char* kHalfKernel = R"(#include <cuda_fp16.h>
extern "C" __global__ void k(__half2* values) {
    __half2& place = values[blockIdx.x * blockDim.x + threadIdx.x];
    __half2 a = place, b = __hneg2(a);
    __half c = a.x, d = a.y;
    for (int i = 0; i < 2048; ++i) {
        a = __hfma2(a, b, __half2half2(c));
        b = __hmax2(b * a + b, __habs2(a - b));
        c = c < d ? c * d + __low2half(b) : __float2half(__half2float(d) * 0.3F);
        d = __hsub(d, c);
    }
    place = a + b + __halves2half2(c, d);
})";

constexpr const char* kTileKernel = R"(#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
namespace cg = cooperative_groups;
extern "C" __global__ void k(float* values) {
    const auto wide = cg::tiled_partition<32>(cg::this_thread_block());
    const auto narrow = cg::tiled_partition<8>(wide);
    float& place = values[blockIdx.x * blockDim.x + threadIdx.x];
    float x = place;
    for (int i = 0; i < 256; ++i) {
        x += wide.shfl_down(x, 1) + wide.shfl(x, i) + narrow.shfl_xor(x, 2) + narrow.shfl_up(x, 3);
        x = cg::reduce(wide, x, cg::plus<float>()) * 0.001F + threadIdx.x;
    }
    place = x;
})";

// A new source each time, as neither we nor the vendor's compiler may have seen it.
std::string withSerial(const std::string& source) {
    static std::mt19937 random(std::random_device{}());
    return concat("#define SERIAL ", random() / 2, '\n', source);
}

// Our side also stores the code and loads it.
void compareColdCompiles(Bench& bench, const std::string& name, const std::string& source, const Options& options,
                         const std::string& peerName, const std::string& peerSource, Options peerOptions) {
    peerOptions.push_back((oroGetCurAPI() == ORO_API_HIP ? "--offload-arch=" : "-arch=") + bench.device->target());
    peerOptions.emplace_back("-std=c++17");
    std::vector<const char*> given;
    given.reserve(peerOptions.size());
    for (const std::string& option : peerOptions) given.push_back(option.c_str());
    const auto alone = [&] {
        orortcProgram program = nullptr;
        if (orortcCreateProgram(&program, withSerial(peerSource).c_str(), "k.cu", 0, nullptr, nullptr) != 0 ||
            orortcCompileProgram(program, static_cast<int>(given.size()), given.data()) != 0)
            throw std::runtime_error(oroGetLastErrorInfo()->message);
        orortcDestroyProgram(&program);
    };
    Oro::CompileOptions ours;
    ours.options = options;
    std::vector<Oro::Program> kept;
    const auto through = [&] { kept.push_back(Oro::Program::fromSource(withSerial(source), ours)); };
    bench.compare(
        name, [&] { return hostMicroseconds(through); }, peerName, [&] { return hostMicroseconds(alone); });
}

/// Returns the lines that include them.
std::string writeHeaders(const std::string& folder, int count, bool areEqual) {
    platform::makePrivateFolder(folder);
    std::string includes;
    for (int i = 0; i < count; ++i) {
        const int number = areEqual ? 0 : i;
        platform::writeFile(concat(folder, "/h", i, ".h"),
                            concat("#ifndef H", number, "\n#define H", number, "\n__device__ inline int f", number,
                                   "(int x) { return x * ", number, " + 1; }\n#endif\n"));
        includes += concat("#include \"h", i, ".h\"\n");
    }
    return includes;
}

void benchColdCompile(Bench& bench, int headerCount) {
    const std::string name = concat("compile/cold-", headerCount, "-headers"), folder = workFolder() + "/cold";
    if (!bench.wants(name)) return;
    const std::string source =
        writeHeaders(folder, headerCount, false) + "extern \"C\" __global__ void k(int* p) { *p = SERIAL; }";
    compareColdCompiles(bench, name, source, {"-I" + folder}, "compiler alone", source, {"-I" + folder});
}

// Both vendors' compilers have all that this uses, so Orochi's headers are pure cost.
void benchIntrinsics(Bench& bench) {
    const std::string source =
        R"(extern "C" __global__ void k(const float4* points, float* sum, unsigned* count, int n) {
        const int i = min(int(blockIdx.x * blockDim.x + threadIdx.x), n - 1);
        const float3 p = make_float3(points[i].x, points[i].y, points[i].z + SERIAL);
        const float size = fmaxf(sqrtf(p.x * p.x + p.y * p.y), expf(p.z));
        atomicAdd(sum + __popc(i) % warpSize, size);
        atomicMax(count, __float2uint_rn(size));
    })";
    if (bench.wants("compile/cold-intrinsics"))
        compareColdCompiles(bench, "compile/cold-intrinsics", source, {}, "compiler alone", source, {});
}

// nvrtc has no standard headers, so it gets libcu++'s.
void benchUsualHeaders(Bench& bench, const Options& toolkit) {
    const auto sourceWith = [](const char* folder, const char* space) {
        return concat("#include <", folder, "cstdint>\n#include <", folder, "cmath>\n#include <", folder,
                      "type_traits>\n", "#include <cuda_fp16.h>\n#include <cooperative_groups.h>\n#define STD ", space,
                      kUsualKernel);
    };
    compareColdCompiles(bench, "compile/cold-usual-headers", sourceWith("", "std"), {}, "nvrtc with the toolkit",
                        sourceWith("cuda/std/", "cuda::std"), toolkit);
}

/// Times the build in a new process, once another has filled the cache.
Timed hitInChild(const std::string& file, const std::string& source) {
    platform::writeFile(file, source);
    timeInChild({"build-file", file});
    return [file] { return timeInChild({"build-file", file}); };
}

void benchManyHeaders(Bench& bench, bool areEqual) {
    const std::string name = concat("compile/hit-4000-", areEqual ? "equal" : "different");
    if (!bench.wants(name)) return;
    const auto hitWith = [&](int count) {
        const std::string folder = concat(workFolder(), '/', count, areEqual ? "-equal" : "-different");
        const std::string includes = writeHeaders(folder, count, areEqual);
        return hitInChild(folder + "/k.cu", includes + "extern \"C\" __global__ void k() {}");
    };
    bench.compare(name, hitWith(4000), "400 headers", hitWith(400));
}

// With the toolkit's folders named, its headers take the place of the built-in ones.
void compareCode(Bench& bench, const std::string& name, const char* source, const Options& toolkit) {
    if (!bench.wants(name)) return;
    constexpr unsigned kBlocks = 4096, kThreads = 256;
    const Oro::Buffer<unsigned> values(std::vector<unsigned>(size_t{kBlocks} * kThreads, 0x38003400));
    const auto timed = [&](const Options& options) -> Timed {
        Oro::CompileOptions given;
        given.options = options;
        return [&values, kernel = Oro::Program::fromSource(source, given).kernel("k")] {
            return hostMicroseconds([&] {
                kernel(kBlocks, kThreads, nullptr, values);
                Oro::check(oroDeviceSynchronize(), "oroDeviceSynchronize");
            });
        };
    };
    bench.compare(name, timed({}), "the toolkit's headers", timed(toolkit));
}

Options optionsForToolkit() {
    if (oroGetCurAPI() == ORO_API_HIP) return {};
    Oro::Program::fromSource(withSerial("")); // loads nvrtc, beside which the headers are
    compile::Prober prober("");
    Options options = compile::findToolkitHeaders(prober, {});
    for (std::string& folder : options) folder.insert(0, "-I");
    return options;
}

} // namespace

void benchCompiling(Bench& bench) {
    if (!bench.device) return;
    benchIntrinsics(bench);
    for (const int headerCount : {0, 500}) benchColdCompile(bench, headerCount);
    for (const bool areEqual : {true, false}) benchManyHeaders(bench, areEqual);
    const char* const withToolkit[] = {"compile/cold-usual-headers", "compile/hit-cub", "headers/half",
                                       "headers/tiles"};
    if (std::none_of(std::begin(withToolkit), std::end(withToolkit),
                     [&](const char* name) { return bench.wants(name); }))
        return;
    const Options toolkit = optionsForToolkit();
    if (toolkit.empty())
        return void(std::puts(
            "the comparisons with the CUDA toolkit's headers are skipped: they need those, and an NVIDIA GPU"));
    benchUsualHeaders(bench, toolkit);
    if (bench.wants("compile/hit-cub"))
        bench.compare("compile/hit-cub", hitInChild(workFolder() + "/cub.cu", R"(#include <cub/block/block_reduce.cuh>
            extern "C" __global__ void k(int* p) { *p = cub::BlockReduce<int, 64>().Sum(p[threadIdx.x]); })"));
    compareCode(bench, "headers/half", kHalfKernel, toolkit);
    compareCode(bench, "headers/tiles", kTileKernel, toolkit);
}

} // namespace orochi::bench
