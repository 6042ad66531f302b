// A small ray tracer. Each frame moves the scene, builds its BVH on the GPU and traces it, all as one graph.
#include "frame.h"

#include <Orochi/Graph.h>

#include <png.h>

#include <chrono>
#include <cstdio>
#include <thread>

#ifndef RENDERER_KERNELS
#include "kernels.h"
#endif

constexpr const char* kUsage = R"(Usage: Renderer [PICTURE [FRAMES [EDITS [KERNELS]]]]

Renders FRAMES frames, by default 2, and writes the last to PICTURE, by default renderer.png. Then it waits for EDITS
edits of its kernels, and writes the next frame after each. KERNELS is another renderer.cu to use.
)";

static void writePicture(const char* path, const Frame& frame) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = Frame::kWidth;
    image.height = Frame::kHeight;
    image.format = PNG_FORMAT_RGB;
    if (png_image_write_to_file(&image, path, 0, frame.picture(), 0, nullptr) == 0)
        throw std::runtime_error(std::string("cannot write ") + path + ": " + image.message);
    std::printf("Wrote %s\n", path);
    std::fflush(stdout);
}

static Oro::Program loadKernels([[maybe_unused]] const char* path) {
#ifdef RENDERER_KERNELS
    return Oro::Program::fromFile(path ? path : RENDERER_KERNELS);
#else
    Oro::check(oroPrimitivesUseBundle(kernels, sizeof kernels), "oroPrimitivesUseBundle");
    return Oro::Program::load(kernels, sizeof kernels, "renderer");
#endif
}

static int numberIn(const std::string& text, int least) {
    if (text.empty() || text.size() > 9 || text.find_first_not_of("0123456789") != std::string::npos ||
        std::stoi(text) < least)
        throw std::runtime_error('"' + text + "\" is not a number from " + std::to_string(least) + " up\n" + kUsage);
    return std::stoi(text);
}

int main(int argc, char** argv) try {
    const char* const path = argc > 1 ? argv[1] : "renderer.png";
    if (path[0] == '-' || argc > 5) throw std::runtime_error(kUsage);
    const int frames = argc > 2 ? numberIn(argv[2], 1) : 2, edits = argc > 3 ? numberIn(argv[3], 0) : 0;

    Oro::Device().select();
    const Oro::Stream stream;
    const Frame frame;
    Oro::Program program = loadKernels(argc > 4 ? argv[4] : nullptr);
    Oro::Graph graph = Oro::Graph::capture(stream, [&] { frame.enqueue(program, stream); });

    const Oro::Event start, end;
    start.record(stream);
    for (int i = 0; i < frames; ++i) {
        const Oro::ProfilerRange range("frame");
        graph.launch(stream);
    }
    end.record(stream);
    std::printf("%.2f ms a frame\n", end.millisecondsSince(start) / static_cast<float>(frames));
    writePicture(path, frame);

    for (int done = 0; done < edits; std::this_thread::sleep_for(std::chrono::milliseconds(50))) try {
            if (!program.hasChanged()) continue;
            Oro::Program edited = program;
            edited.rebuild();
            graph.update(stream, [&] { frame.enqueue(edited, stream); });
            program = edited;
            graph.launch(stream);
            stream.synchronize();
            writePicture(path, frame);
            ++done;
        } catch (const Oro::Error& error) {
            std::printf("%s\n", error.what()); // the graph still has the old kernels
            std::fflush(stdout);
        }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
