// Prints the answers of two bundles from orochi_add_bundle: an embedded one, and a file beside the program.
#include "embedded.h"

#include <Orochi/Kernel.h>

#include <cstdio>

int main(int /*argc*/, char** argv) {
    const Oro::Context context;
    const Oro::Buffer<int> out(1);
    const std::filesystem::path file = std::filesystem::path(argv[0]).replace_filename("beside.orob");
    for (const Oro::Program& program : {Oro::Program::load(embedded, sizeof embedded), Oro::Program::loadFile(file)}) {
        program.kernel("answer<int, 1>").forEach(1, nullptr, out);
        std::printf("%d;", out.download()[0]);
    }
}
