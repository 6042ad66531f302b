// A library for another program's process. It makes no context and no stream: it works in the caller's.
#include <Orochi/Kernel.h>
#include <ParallelPrimitives/Primitives.h>

#include <cstdio>

#define PLUGIN_EXPORT extern "C" __attribute__((visibility("default")))

constexpr const char* kSource = R"(__global__ void scale(float* values, size_t count, float factor) {
    const size_t i = blockIdx.x * size_t(blockDim.x) + threadIdx.x;
    if (i < count) values[i] *= factor;
})";

// No exception may cross into the caller.
template <class Action>
static bool succeeds(Action action) try {
    oroInitializeOnFirstUse();
    action();
    return true;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return false;
}

PLUGIN_EXPORT bool sortAndScale(float* values, size_t count, float factor, oroStream_t stream) {
    return succeeds([&] {
        static const Oro::Primitives primitives;
        static const Oro::Kernel scale = Oro::Program::fromSource(kSource).kernel("scale");
        const Oro::ProfilerRange range("sortAndScale");
        const Oro::BufferView<float> view(values, count);
        primitives.sort(view, view, {}, stream);
        scale.forEach(count, stream, view, count, factor);
    });
}

PLUGIN_EXPORT void* currentContext() {
    oroCtx context = nullptr;
    return succeeds([&] { Oro::check(oroCtxGetCurrent(&context), "oroCtxGetCurrent"); }) ? oroGetRawCtx(context)
                                                                                         : nullptr;
}

/// Lends a buffer of 0, 1, 2 and so on, a second buffer and a stream to a collective, and checks that it is copied.
PLUGIN_EXPORT bool copiesThrough(int (*collective)(const float* in, float* out, size_t count, oroStream_t stream)) {
    return succeeds([&] {
        std::vector<float> values(1U << 20U);
        for (size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(i);
        const Oro::Stream stream;
        const Oro::Buffer<float> in(values), out(values.size(), stream);
        if (collective(in.data(), out.data(), in.size(), stream) != 0 || out.download() != values)
            throw std::runtime_error("the collective failed, or gave a wrong result");
    });
}
