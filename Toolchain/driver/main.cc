// oroc++, which takes the place of nvcc and hipcc.
#include "../../Orochi/platform/system.h"
#include "../../Orochi/platform/text.h"
#include "build.h"
#include "host_compiler.h"
#include "install.h"
#include "runner.h"
#include "system.h"
#include "targets.h"

namespace orochi::toolchain {
namespace {

constexpr const char* kUsage = R"(Usage: oroc++ [options] files

Builds a CUDA or HIP program into one binary for NVIDIA's GPUs, AMD's GPUs and the host device.
It takes the command lines of nvcc and hipcc. These options are its own:

  --targets=LIST          the targets, in place of the default; ORO_TARGETS does the same
                            names:  sm_90, compute_80, gfx1100, gfx11-generic, host32, host64, host32:check+
                            groups: nvidia, amd, host, default, all, native
  --print-targets         show the passes and their images, and build nothing
  --host-target=TRIPLE    build for another system, such as x86_64-w64-mingw32
  --install-dependencies  install clang and the vendors' pieces from conda-forge, with no root
  --dependencies=FOLDER   where those are; ORO_DEPENDENCIES does the same

The commonest of the others:

  -o FILE, -c, -E, -shared, -lib, -run         what to make
  -dc, -rdc=true, -fgpu-rdc, -dlink            relocatable device code
  -ptx, -cubin, -fatbin, --genco               device code alone
  -x cu, -x hip, -x c++, -std=c++20            the language
  -D, -U, -I, -isystem, -include, -L, -l       as for any compiler
  -M, -MM, -MD, -MMD, -MF, -MT, -MP            dependency files
  -arch, -code, -gencode                       NVIDIA's part of the targets
  --offload-arch                               AMD's part of the targets
  -O, -g, -G, -lineinfo, -use_fast_math        optimisation and debugging
  -Xcompiler, -Xlinker, -Xptxas, -ccbin        the other tools
  --default-stream per-thread                  a default stream for each thread
  @FILE, --options-file FILE                   more options, from a file
  -v, -###, -keep, -t N                        show the jobs, only show them, keep their files, limit them
)";

// CMake and other build tools know a CUDA compiler by the last two lines.
void printVersion() {
    std::printf("oroc++ of Orochi %d.%d.%d, which is not NVIDIA's compiler. It takes the place of:\n"
                "nvcc: NVIDIA (R) Cuda compiler driver\n"
                "Cuda compilation tools, release 12.9, V12.9.0\n",
                ORO_VERSION_MAJOR, ORO_VERSION_MINOR, ORO_VERSION_PATCH);
}

// CMake reads these lines. It asks with a file that does not exist, so they come before any check.
void printToolkit(const Installation& installation) {
    std::fputs(concat("#$ TOP=", installation.root(), "\n#$ PATH=", platform::variable("PATH"),
                      "\n#$ INCLUDES=", quoteForShell("-I" + installation.includeFolder()),
                      "\n#$ LIBRARIES=", runtimeLinkLine(installation), '\n')
                   .c_str(),
               stderr);
}

// Where a project names no architectures, CMake takes these, and passes each back as a -gencode.
void printArchitectures(const Options& options) {
    Arguments words;
    for (const DevicePass& pass : options.passes)
        for (const compile::Target& made : pass.made)
            if (made.api() == ORO_API_CUDA) addOnce(words, concat("-arch compute_", made.number()));
    if (words.empty()) words = {"-arch compute_75"}; // CMake insists on one, which the list of targets then overrides
    std::fprintf(stderr, "#$ ARCHITECTURES=%s\n", join(words, " ").c_str());
}

void printTargets(const Request& request) {
    for (const std::string& warning : request.warnings) std::fprintf(stderr, "oroc++: warning: %s\n", warning.c_str());
    for (const DevicePass& pass : request.options.passes) {
        Arguments names;
        for (const compile::Target& made : pass.made) names.push_back(made.name);
        std::printf("%s -> %s\n", pass.target.name.c_str(), join(names, " ").c_str());
    }
}

int run(const std::string& program, const Arguments& words) {
    Request request = parseCommandLine(program, words);
    const Installation installation(request.dependencyFolder);
    switch (request.action) {
    case Action::ShowHelp: std::fputs(kUsage, stdout); return 0;
    case Action::ShowVersion: printVersion(); return 0;
    case Action::InstallDependencies: installDependencies(installation, request.isDryRun); return 0;
    case Action::ListRealArchitectures:
    case Action::ListVirtualArchitectures:
        for (const int number : nvidiaArchitectures())
            std::printf("%s_%d\n", request.action == Action::ListRealArchitectures ? "sm" : "compute", number);
        return 0;
    default: break;
    }

    chooseTargets(request);
    if (request.action == Action::ShowTargets) {
        printTargets(request);
        return 0;
    }
    if (request.isVerbose) {
        printToolkit(installation);
        printArchitectures(request.options);
    }
    return build(std::move(request), installation);
}

} // namespace
} // namespace orochi::toolchain

int main(int argc, char** argv) {
    int status = 1;
    try {
        status = orochi::toolchain::run(argc > 0 ? argv[0] : "", orochi::platform::programArguments(argc, argv));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "oroc++: error: %s\n", error.what());
    }
    orochi::toolchain::raiseDeferredSignal();
    return status;
}
