// Captures ten launches once, and replays them as one graph.
#include "../sample.h"

int main() {
    return runSample([] {
        const Oro::Context context;
        const Oro::Stream stream;
        const Oro::Kernel add =
            Oro::Program::fromSource(R"(extern "C" __global__ void add(int* v, int n) { v[threadIdx.x] += n; })")
                .kernel("add");
        const Oro::Buffer<int> values(std::vector<int>(64, 0));

        oroGraph_t graph = nullptr;
        oroGraphExec_t instance = nullptr;
        CHECK(oroStreamBeginCapture(stream, oroStreamCaptureModeGlobal));
        for (int n = 1; n <= 10; ++n) add(1, 64, stream, values, n);
        CHECK(oroStreamEndCapture(stream, &graph));
        CHECK(oroGraphInstantiate(&instance, graph, nullptr, nullptr, 0));
        for (int replay = 0; replay < 100; ++replay) CHECK(oroGraphLaunch(instance, stream));
        stream.synchronize();
        CHECK(oroGraphExecDestroy(instance));
        CHECK(oroGraphDestroy(graph));
        return values.download() == std::vector<int>(64, 5500);
    });
}
