// What a command line asks for.
#pragma once

#include "../../Orochi/compile/target.h"

#include <optional>
#include <string>
#include <vector>

namespace orochi::toolchain {

using Arguments = std::vector<std::string>;

enum class Language { Cuda, Hip, Plain };

/// What an attempt at a source allows of the things that nvcc allows. The next follows if it does not compile.
enum class Lenience { None, Rewritten, DelayedTemplates };

struct Source {
    std::string path;
    Language language = Language::Cuda;
    Lenience lenience = Lenience::None;
};

/// One pass over a source, and the images that come of it.
struct DevicePass {
    compile::Target target;            ///< compute_80, gfx11-generic, host32 or host32:check+
    std::vector<compile::Target> made; ///< for NVIDIA such as sm_90 and compute_80; for the others, the target itself
};

struct Options {
    std::vector<DevicePass> passes;
    std::string hostTriple; ///< such as x86_64-linux-gnu, x86_64-w64-mingw32 or x86_64-pc-windows-msvc

    Arguments language;   ///< for every pass, in clang's spelling: -std, -D, -U, -I, -isystem, -include, -W and -w
    Arguments host;       ///< for the host's pass alone: -O, -g, -fPIC and the rest of -Xcompiler
    Arguments ptxas;      ///< from -Xptxas and -maxrregcount
    Arguments amdBackend; ///< such as -munsafe-fp-atomics, and -mllvm with its value

    bool isRelocatable = false;
    bool hasPerThreadStream = false;
    bool hasDeviceDebugInfo = false, hasLineInfo = false;
    bool hasFastIntrinsics = false; ///< sinf means __sinf, and so on
    bool flushesSubnormals = false, hasPreciseDivision = true, hasPreciseRoot = true, fusesMultiplyAdd = true;
};

} // namespace orochi::toolchain
