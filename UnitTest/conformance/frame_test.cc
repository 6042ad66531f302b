// What a frame loop is written with: forEach, buffers, textures and graphs.
#include "device.h"

#include <Orochi/Graph.h>
#include <Orochi/Texture.h>
#include <ParallelPrimitives/Primitives.h>

namespace orochi::test {
namespace {

using Frame = OnDevice;

constexpr const char* kVisitSource = R"(
template <int> __device__ void visit(int* out, int w, int h, int d) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, z = blockIdx.z * blockDim.z + threadIdx.z;
    if (x < w && y < h && z < d) atomicAdd(out + (z * h + y) * w + x, 1);
}
__global__ void any(int* out, int w, int h, int d) { visit<0>(out, w, h, d); }
__global__ __launch_bounds__(48) void bounded(int* out, int w, int h, int d) { visit<1>(out, w, h, d); })";

TEST_P(Frame, ForEachReachesEveryItemOnce) {
    const int sizes[][3] = {{1, 1, 1}, {1000, 1, 1}, {33, 47, 1}, {1, 100000, 1}, {5, 3, 70}, {1, 1, 999}, {300, 2, 2}};
    for (const char* name : {"any", "bounded"}) {
        const Oro::Kernel kernel = compile(kVisitSource, name);
        for (const auto& [w, h, d] : sizes) {
            const Oro::Buffer<int> out(Ints(static_cast<size_t>(w) * h * d, 0));
            kernel.forEach({w, h, d}, nullptr, out, w, h, d);
            kernel.forEach(0, nullptr, out, w, h, d);
            kernel.forEach({w, size_t{0}}, nullptr, out, w, h, d);
            EXPECT_EQ(out.download(), Ints(out.size(), 1)) << name << ' ' << w << ' ' << h << ' ' << d;
        }
        EXPECT_TEXT(thrownBy([&] { kernel.forEach(-1, nullptr, nullptr, 0, 0, 0); }), "-1 is negative");
        EXPECT_TEXT(thrownBy([&] { kernel.forEach(SIZE_MAX, nullptr, nullptr, 0, 0, 0); }), "too many");
    }
}

TEST_P(Frame, KernelsAndProgramsCanBeEmpty) {
    Oro::Program program;
    Oro::Kernel kernel;
    EXPECT_FALSE(program || kernel);
    EXPECT_TEXT(thrownBy([&] { program.kernel("add"); }), "the program is empty");
    EXPECT_TEXT(thrownBy([&] { kernel.forEach(1, nullptr); }), "an empty Oro::Kernel");
    program = Oro::Program::fromSource(kAddSource);
    kernel = program.kernel("add");
    EXPECT_TRUE(program && kernel);
}

TEST_P(Frame, BuffersAreCopiedResizedAndFreedInAStream) {
    const Oro::Stream stream(oroStreamNonBlocking);
    const Oro::PinnedBuffer<int> host(64);
    std::iota(host.begin(), host.end(), 0);
    for (const bool isOrdered : {true, false}) {
        Oro::Buffer<int> buffer = isOrdered ? Oro::Buffer<int>(64, stream) : Oro::Buffer<int>(64);
        buffer.uploadAsync(host, stream);
        buffer.resize(32);
        buffer.resize(1U << 20U);
        buffer.view(32, 32).copyFrom(buffer.view(0, 32), stream);
        compile(kAddSource, "add")(1, 32, stream, buffer.view(32, 32), 32);
        const Oro::PinnedBuffer<int> result(64);
        buffer.downloadAsync(result, stream);
        EXPECT_TEXT(thrownBy([&] { buffer.view(1U << 20U, 1); }), "do not fit");
        EXPECT_TEXT(thrownBy([&] { buffer.view(0, 63).uploadAsync(host, stream); }),
                    "64 elements from position 0 do not fit in 63");
        EXPECT_NE(thrownBy([&] { buffer.resize(size_t{1} << 50U); }), "nothing");
        EXPECT_EQ(buffer.size(), 1U << 20U);
        const Oro::Buffer<int> moved = std::move(buffer);
        stream.synchronize();
        EXPECT_EQ(Ints(result.begin(), result.end()), counting(64));
    }
}

TEST_P(Frame, ASurfaceWritesWhatATextureReads) {
    REQUIRE_ATTRIBUTE(ImageSupport);
    const Oro::Program program = Oro::Program::fromSource(R"(
        __global__ void write(cudaSurfaceObject_t s) { surf2Dwrite(40.0f, s, 4, 1); }
        __global__ void read(float* out, cudaTextureObject_t t) { *out = tex2D<float>(t, 1.0f, 1.0f); })");
    Oro::Texture texture;
    {
        const Oro::TextureArray<float> array(2, 2);
        EXPECT_TEXT(thrownBy([&] { array.upload({1, 2, 3}); }), "holds 4 values, not 3");
        const Oro::Buffer<float> values(std::vector<float>{10, 20, 30, 0});
        array.copyFrom(values);
        const Oro::Surface surface(array);
        program.kernel("write")(1, 1, nullptr, surface);
        EXPECT_EQ(array.download(), (std::vector<float>{10, 20, 30, 40}));
        Oro::Sampling sampling;
        sampling.filter = oroFilterModeLinear;
        texture = Oro::Texture(array, sampling);
    }
    const Oro::Buffer<float> out(1);
    program.kernel("read")(1, 1, nullptr, out, texture);
    EXPECT_EQ(out.download()[0], 25);
}

TEST_P(Frame, AGraphIsUpdatedAndSurvivesAnException) {
    const Oro::Stream stream;
    const Oro::Kernel add = compile(kAddSource, "add");
    const Oro::Buffer<int> value(Ints{0});
    Oro::Graph graph = Oro::Graph::capture(stream, [&] { add(1, 1, stream, value, 1); });
    graph.launch(stream);
    oroGraphExec_t first = graph.handle();
    graph.update(stream, [&](oroStream_t same) { add(1, 1, same, value, 10); });
    EXPECT_EQ(graph.handle(), first);
    graph.launch(stream);
    graph.update(stream, [&] {
        const Oro::Buffer<int> copy(1, stream);
        copy.copyFrom(value, stream);
        add(1, 1, stream, copy, 100);
        value.copyFrom(copy, stream);
    });
    graph.launch(stream);
    EXPECT_TEXT(thrownBy([&] { graph.update(stream, [&] { add(1, 1, stream, value, 1), add(1, 1, stream); }); }),
                "2 arguments");
    EXPECT_NE(thrownBy([&] { graph.update(stream, [&] { stream.synchronize(); }); }), "nothing");
    EXPECT_EQ(fetchFrom(oroStreamIsCapturing, static_cast<oroStream_t>(stream)), oroStreamCaptureStatusNone);
    graph.launch(stream);
    EXPECT_EQ(value.download(), Ints{211});
    EXPECT_TEXT(thrownBy([&] { Oro::Graph::capture(nullptr, [] {}); }), "null stream");
    EXPECT_TEXT(thrownBy([&] { Oro::Graph().launch(stream); }), "empty");
}

TEST_P(Frame, PrimitivesTakeBuffersAndCheckTheirSizes) {
    const Oro::Primitives primitives;
    const Oro::Stream stream;
    const Oro::Buffer<int> keys(Ints{5, 3, 9, 1}), out(Ints(4, 0)), offsets(Ints{0, 1, 4});
    const Oro::Buffer<uint32_t> two(std::vector<uint32_t>{2});
    primitives.sort(Oro::Counted(keys, two.data()), out, {}, stream);
    EXPECT_EQ(out.download(), (Ints{3, 5, 0, 0}));
    primitives.sort(Oro::BufferView<const int>(keys), out);
    EXPECT_EQ(out.download(), (Ints{1, 3, 5, 9}));
    primitives.segmentedReduce(keys, out.view(2, 2), offsets);
    EXPECT_EQ(out.download(), (Ints{1, 3, 5, 13}));
    EXPECT_TEXT(thrownBy([&] { primitives.sort(keys, out.view(0, 3)); }), "out has 3 elements, and needs 4");
    EXPECT_TEXT(thrownBy([&] { primitives.sortPairs(keys, out, offsets, out); }), "valuesIn has 3 elements");
    EXPECT_TEXT(thrownBy([&] { primitives.segmentedSort(keys, out, Oro::Buffer<int>()); }), "offsets has 0 elements");
    EXPECT_EQ(out.download(), (Ints{1, 3, 5, 13}));
}

DEVICE_SUITE(Frame);

} // namespace
} // namespace orochi::test
