// One run of hiprtc or nvrtc.
#pragma once

#include "../dialect/flatten.h"
#include "../image.h"

#include <memory>

namespace orochi::compile {

struct ProgramDestroyer {
    void operator()(orortcProgram program) const { orortcDestroyProgram(&program); }
};
using CompiledProgram = std::unique_ptr<std::remove_pointer_t<orortcProgram>, ProgramDestroyer>;

struct CompilerRun {
    CompiledProgram program; ///< null if the source was refused
    std::string log;
};

/// `options` are added to the job's. The log is set whether or not it compiles.
oroError_t runCompiler(CompilerRun& run, const Job& job, const FlatSources& sources, std::vector<std::string> options);

/// Empty if the compiler made none.
std::string fetchCode(orortcProgram program, const Job& job);

/// Empty unless nvrtc made some.
std::string fetchPtx(orortcProgram program);

oroError_t readImage(Image& image, orortcProgram program, const Job& job);

} // namespace orochi::compile
