#include "front_end.h"

#include "../../HostDevice/image.h"
#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/text.h"
#include "rewrite.h"

#include <algorithm>

namespace orochi::toolchain {
namespace {

using compile::Target;

Arguments words(std::string_view text) { return split(text, " "); }

// nvcc takes these, some with a warning.
constexpr std::string_view kLenientWarnings =
    "-Wno-c++11-narrowing -Wno-duplicate-decl-specifier -Wno-register -Wno-reserved-user-defined-literal "
    "-Wno-error=invalid-constexpr -Wno-error=missing-template-arg-list-after-template-kw -Wno-vla-cxx-extension "
    "-Wno-error=non-pod-varargs -Wno-unknown-warning-option -Wno-pass-failed -Wno-cuda-compat";

/// Those that still matter once a source is preprocessed.
Arguments withoutPreprocessorOptions(const Arguments& options) {
    Arguments kept;
    for (size_t i = 0; i < options.size(); ++i) {
        if (isAmong(options[i], " -D -U -I -isystem -iquote -idirafter -include -imacros -isysroot --sysroot "))
            ++i;
        else if (startsWith(options[i], "-f") || startsWith(options[i], "-std="))
            kept.push_back(options[i]);
    }
    return kept;
}

} // namespace

bool isChecked(const Target& target) { return contains(target.name, host::kCheckFeature); }

std::string processorFor(const Target& target) {
    return target.kind == Target::Kind::Ptx ? "sm" + target.name.substr(target.name.find('_')) : target.name;
}

Arguments codeOptions(const Options& options, const Target& target) {
    Arguments arguments = {options.hasDeviceDebugInfo ? "-O0" : "-O3"};
    const bool isNvidia = target.api() == ORO_API_CUDA;
    if (options.hasDeviceDebugInfo)
        arguments.emplace_back("-g");
    else if (options.hasLineInfo)
        arguments.emplace_back(isNvidia ? "-gline-directives-only" : "-gline-tables-only");
    if (isNvidia) arguments.emplace_back("--cuda-feature=+ptx88");
    if (target.kind == Target::Kind::Amd) {
        arguments.emplace_back(contains(target.name, "generic") ? "-mcode-object-version=6"
                                                                : "-mcode-object-version=5");
        // AMD's released compilers do not name a register's halves, and their tools cannot read such code.
        if (target.waveSize() == 32) append(arguments, words("-Xclang -target-feature -Xclang -real-true16"));
        // LLVM 22 deletes an `s_and` before a branch, even where this pass has left a select to depend on its flag.
        append(arguments, words("-mllvm -disable-machine-cse"));
        append(arguments, options.amdBackend);
    }
    return arguments;
}

std::string fileNameFor(const std::string& source, const std::string& target, const char* extension) {
    std::string name = concat(platform::fileNameOf(source), '.', target, extension);
    std::replace(name.begin(), name.end(), ':', '-');
    return name;
}

std::string FrontEnd::temporary(const std::optional<Target>& target, const char* extension) {
    return m_plan.temporary(fileNameFor(m_source.path, target ? target->name : "host", extension));
}

// In relocatable code for AMD, inline PTX might fail only in the device link, when there is no second attempt.
bool FrontEnd::isRewritten(const std::optional<Target>& target) const {
    if (m_source.lenience != Lenience::None) return true;
    if (!target) return false;
    return target->kind == Target::Kind::Host || (target->kind == Target::Kind::Amd && m_options.isRelocatable);
}

Arguments FrontEnd::deviceOptions(const Target& target) const {
    // Kernels pun types, spin in empty loops and shuffle values that some lanes never set. With errno, the standard
    // library's templates call our maths by name.
    Arguments arguments =
        words("--offload-device-only --no-gpu-bundle-output -fno-strict-aliasing -fno-finite-loops -fmath-errno "
              "-Xclang -no-enable-noundef-analysis");
    // A header may choose a layout by the macros of the host's processor, or of OpenMP.
    for (const std::string& option : m_options.host) {
        if (startsWith(option, "-m") && option != "-mllvm") append(arguments, {"-Xarch_host", option});
        if (option == "-fopenmp")
            arguments.emplace_back("-D_OPENMP=201511"); // for a later one, omp.h needs the pragmas
    }
    if (target.kind == Target::Kind::Host) {
        append(arguments,
               words("--offload-targets=nvptx64-nvidia-cuda --offload-arch=sm_80 -fwrapv -ffp-contract=off -w "
                     "-fno-strict-float-cast-overflow -Xclang -disable-lifetime-markers"));
        arguments.emplace_back(m_options.hasDeviceDebugInfo ? "-O0" : "-O2");
        if (isChecked(target))
            append(arguments, words("-Xclang -fsanitize=thread,alignment -Xclang -fsanitize-recover=alignment"));
        if (!isChecked(target) && !m_options.hasDeviceDebugInfo) return arguments;
        // A report names the user's line, and passes over ours.
        const std::string ours = m_installation.includeFolder() + "/Orochi/";
        append(arguments,
               {"-Xclang", "-dwarf-version=4", "-Xclang",
                m_options.hasDeviceDebugInfo ? "-debug-info-kind=constructor" : "-debug-info-kind=line-tables-only",
                concat("-fdebug-prefix-map=", ours, '=', host::kBuiltInFolder),
                concat("-fdebug-prefix-map=", ours, "prelude/../host_language/=", host::kPreludeFolder)});
        return arguments;
    }
    append(arguments, codeOptions(m_options, target));
    arguments.push_back("--offload-arch=" + processorFor(target));
    if (target.api() == ORO_API_CUDA) arguments.emplace_back("--offload-targets=nvptx64-nvidia-cuda");
    if (!m_options.fusesMultiplyAdd) arguments.emplace_back("-ffp-contract=off");
    if (m_options.flushesSubnormals)
        append(arguments, {"-Xclang", "-fdenormal-fp-math-f32=preserve-sign,preserve-sign"});
    if (target.kind != Target::Kind::Amd) return arguments;
    if (!m_options.hasPreciseDivision && !m_options.hasPreciseRoot)
        arguments.emplace_back("-fno-hip-fp32-correctly-rounded-divide-sqrt");
    // Otherwise an atomic on a float in managed or pinned memory may do nothing.
    if (std::count(m_options.amdBackend.begin(), m_options.amdBackend.end(), "-munsafe-fp-atomics") == 0)
        arguments.emplace_back("-fatomic-fine-grained-memory");
    return arguments;
}

// Both dialects are compiled as HIP, which has managed variables and one way of naming things. Its older form of
// launch tells the size of each argument.
Arguments FrontEnd::command(const std::optional<Target>& target) const {
    Arguments arguments = m_installation.clang(m_options.hostTriple);
    append(arguments, words("-nogpuinc -nogpulib -fno-hip-new-launch-api -fno-strict-return -Qunused-arguments"));
    append(arguments, words(kLenientWarnings));
    arguments.push_back("-cuid=" + m_id);
    if (m_options.isRelocatable) append(arguments, {"-Xclang", "-fgpu-rdc"});
    // Host code that checks a kernel often overflows as the kernel does, and gets away with it under g++.
    if (!target) append(arguments, {"--offload-host-only", "-fwrapv"});
    append(arguments, target ? deviceOptions(*target) : m_options.host);
    return arguments;
}

Arguments FrontEnd::sourceOptions(const std::optional<Target>& target, const std::string& dependencyFile) const {
    const bool isHip = m_source.language == Language::Hip;
    Arguments arguments = {"-D__OROCXX__", isHip ? "-D__ORO_HIP" : "-D__ORO_CUDA",
                           concat("-DORO_WAVE_SIZE=", target ? target->waveSize() : 32)};
    // It comes before any header that the command line includes.
    append(arguments, {"-include", m_installation.includeFolder() + "/Orochi/prelude/prelude.h"});
    append(arguments, m_options.language);
    if (isRewritten(target)) arguments.emplace_back("-D__ORO_REWRITTEN");
    if (m_options.hasFastIntrinsics) arguments.emplace_back("-D__ORO_FAST_INTRINSICS");
    if (m_options.hasPerThreadStream)
        append(arguments, {"-DCUDA_API_PER_THREAD_DEFAULT_STREAM", "-DHIP_API_PER_THREAD_DEFAULT_STREAM"});
    if (target && target->api() == ORO_API_CUDA) arguments.push_back(concat("-D__ORO_ARCH=", target->number(), '0'));
    if (target && target->kind == Target::Kind::Host) arguments.emplace_back("-D__ORO_HOST_DEVICE__");
    if (target && isChecked(*target)) arguments.emplace_back("-DORO_HOST_CHECKS");
    // clang's driver would not pass -MD on to a device's pass.
    for (const char* option : {"-sys-header-deps", "-MT", "code", "-dependency-file", dependencyFile.c_str()})
        append(arguments, {"-Xclang", option});
    append(arguments, {"-isystem", m_installation.includeFolder()});
    append(arguments, m_installation.libraryIncludeOptions());
    append(arguments, {"-x", "hip", m_source.path});
    return arguments;
}

Parsed FrontEnd::preprocess(const std::optional<Target>& target, const std::string& output) {
    Parsed parsed;
    parsed.path = output.empty() ? temporary(target, ".ii") : output;
    parsed.dependencyFile = temporary(target, ".d");
    Arguments arguments = command(target);
    append(arguments, sourceOptions(target, parsed.dependencyFile));
    // Without this, a macro in `#pragma unroll` would stay, and its definition would not.
    if (output.empty()) arguments.emplace_back("-fms-extensions");
    append(arguments, {"-E", "-o", parsed.path});
    parsed.job = m_plan.run(arguments, {}, false, target ? target->name : "the host");
    return parsed;
}

Parsed FrontEnd::parse(const std::optional<Target>& target, const Plan::Ids& after) {
    Parsed parsed;
    Arguments arguments = command(target);
    Plan::Ids needed = after;
    const auto tracksLanes = std::make_shared<bool>(m_options.isRelocatable); // another file may have the shuffles
    if (isRewritten(target)) {
        parsed = preprocess(target);
        const auto rewrite = [path = parsed.path, target, isLenient = m_source.lenience != Lenience::None, tracksLanes,
                              cccl = m_installation.ccclFolder()] {
            Rewriting rewriting = {target, isLenient, *tracksLanes, cccl};
            writeWholeFile(path, rewriteSource(readWholeFile(path), rewriting));
            *tracksLanes = rewriting.tracksLanes;
        };
        needed.push_back(m_plan.step("rewrite " + parsed.path, rewrite, {parsed.job}));
        // The rewriting, and macros that are expanded, would give warnings that the source does not deserve.
        append(arguments, withoutPreprocessorOptions(m_options.language));
        append(arguments, {"-w", "-undef", "-x", "hip", parsed.path});
    } else {
        parsed.dependencyFile = temporary(target, ".d");
        append(arguments, sourceOptions(target, parsed.dependencyFile));
    }
    // nvcc checks a template's body only when it is instantiated.
    if (m_source.lenience == Lenience::DelayedTemplates) arguments.emplace_back("-fdelayed-template-parsing");
    parsed.tracksLanes = tracksLanes;
    parsed.path = temporary(target, ".ll");
    append(arguments, {"-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-o", parsed.path});
    parsed.job = m_plan.run(arguments, needed, true, target ? target->name : "the host");
    return parsed;
}

} // namespace orochi::toolchain
