#include "back_end.h"

#include "../../HostDevice/compiler/flags.h"
#include "../../HostDevice/image.h"
#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/text.h"
#include "modules.h"

namespace orochi::toolchain {
namespace {

using compile::Target;

class BackEnd {
public:
    BackEnd(Plan& plan, const Options& options, const Installation& installation, const DevicePass& pass,
            const std::string& name)
        : m_plan(plan), m_options(options), m_installation(installation), m_pass(pass), m_name(name) {}

    Output finish(const Output& module) {
        const std::string path = temporary(".whole.ll");
        const auto work = [from = module.path, path, target = m_pass.target] {
            const std::string text = finishedDeviceModule(readWholeFile(from), target);
            writeWholeFile(path, target.kind == Target::Kind::Host ? movedToHostDevice(text, isChecked(target)) : text);
        };
        return {m_plan.step("finish " + path, work, {module.job}), path};
    }

    std::vector<Image> forNvidia(const Output& module) {
        // A CUDA toolkit that clang found by itself would choose the version of PTX.
        Arguments arguments = {"--target=nvptx64-nvidia-cuda", "-march=" + processorFor(m_pass.target), "-nogpulib",
                               "--cuda-path=" + m_installation.includeFolder(), "-S"};
        append(arguments, codeOptions(m_options, m_pass.target));
        link(arguments, m_installation.libdevice());
        const int division = m_options.hasPreciseDivision ? 2 : m_options.hasFastIntrinsics ? 0 : 1;
        for (const std::string& option :
             {concat("-nvptx-prec-divf32=", division), concat("-nvptx-prec-sqrtf32=", int(m_options.hasPreciseRoot)),
              concat("-nvvm-reflect-add=__CUDA_PREC_DIV=", int(m_options.hasPreciseDivision)),
              concat("-nvvm-reflect-add=__CUDA_PREC_SQRT=", int(m_options.hasPreciseRoot))})
            append(arguments, {"-mllvm", option});
        // As nvcc does, inline enough for pointers to keep their address space, and leave counters at 32 bits.
        for (const char* option : {"-inline-threshold=3000", "-unroll-partial-threshold=300", "-unroll-max-count=4",
                                   "-indvars-widen-indvars=false"})
            append(arguments, {"-mllvm", option});
        // A long loop is worth unrolling if that lets a local array live in registers. Otherwise it fills the cache.
        const std::string unrolling = temporary(".options");
        const auto choose = [from = module.path, unrolling] {
            writeWholeFile(unrolling,
                           contains(readWholeFile(from), " = alloca [") ? "-mllvm -unroll-threshold=3000" : "");
        };
        arguments.push_back('@' + unrolling);
        const Output ready = {m_plan.step("write " + unrolling, choose, {module.job}), module.path};
        if (m_options.flushesSubnormals)
            append(arguments, {"-Xclang", "-fdenormal-fp-math-f32=preserve-sign,preserve-sign"});
        arguments.emplace_back(m_options.fusesMultiplyAdd ? "-ffp-contract=on" : "-ffp-contract=off");
        const Output ptx = translate(arguments, ready, ".ptx");
        std::vector<Image> images;
        for (const Target& target : m_pass.made)
            images.push_back({target.kind == Target::Kind::Ptx ? ptx : assemble(ptx, target), target});
        return images;
    }

    Image forAmd(const Output& module) {
        const Target& target = m_pass.target;
        Arguments arguments = {"--target=amdgcn-amd-amdhsa", "-mcpu=" + target.name, "-nogpulib", "-c"};
        append(arguments, codeOptions(m_options, target));
        const auto choice = [](const char* name, bool isOn) { return concat("oclc_", name, isOn ? "_on" : "_off"); };
        const std::string folder = m_installation.amdLibraryFolder() + '/';
        const std::string ofProcessor = concat(folder, "oclc_isa_version_", target.processor().substr(3), ".bc");
        if (!platform::isFile(ofProcessor))
            throw Failure(
                concat("AMD's device libraries do not know ", target.processor(), ": there is no ", ofProcessor));
        // Later releases have fewer of the switches.
        for (const std::string& name :
             {std::string("ocml"), std::string("ockl"), choice("daz_opt", m_options.flushesSubnormals),
              choice("unsafe_math", false), choice("finite_only", false),
              choice("correctly_rounded_sqrt", m_options.hasPreciseRoot),
              choice("wavefrontsize64", target.waveSize() == 64),
              concat("oclc_abi_version_", contains(target.name, "generic") ? 600 : 500)})
            if (platform::isFile(folder + name + ".bc")) link(arguments, folder + name + ".bc");
        link(arguments, ofProcessor);
        // Inline PTX that looks like AMD's assembly fails only here.
        const Output object = translate(arguments, module, ".o", true);
        const std::string path = temporary(".hsaco");
        return {{m_plan.run(
                     {m_installation.lld(), "-shared", "--no-undefined", "-m", "elf64_amdgpu", object.path, "-o", path},
                     {object.job}),
                 path},
                target};
    }

    Image forHostDevice(const Output& module, const std::shared_ptr<bool>& tracksLanes) {
        const host::Part kind = {m_pass.target.waveSize(), true, isChecked(m_pass.target), ""};
        Arguments arguments = host::codeFlags(kind, m_options.hasDeviceDebugInfo, true);
        arguments.emplace_back("-S");
        const Output assembly = translate(arguments, module, ".s");
        const auto annotate = [path = assembly.path, kind, tracksLanes] {
            host::Part part = kind;
            part.tracksLanes = *tracksLanes;
            part.assembly = readWholeFile(path);
            writeWholeFile(path, host::annotateAssembly({part})[0]);
        };
        const std::string library = temporary(".so");
        arguments = m_installation.clang(m_options.hostTriple);
        append(arguments, host::linkFlags(kind.checks));
        append(arguments, {"--ld-path=" + m_installation.lld(), assembly.path, "-nodefaultlibs", "-lm", "-lgcc", "-lc",
                           "-o", library});
        const Plan::Id linked =
            m_plan.run(arguments, {m_plan.step("annotate " + assembly.path, annotate, {assembly.job})});
        const auto wrap = [library, kind] {
            writeWholeFile(library, host::toImage(readWholeFile(library), kind.waveSize));
        };
        return {{m_plan.step("add the header to " + library, wrap, {linked}), library}, m_pass.target};
    }

private:
    static void link(Arguments& arguments, const std::string& library) {
        append(arguments, {"-Xclang", "-mlink-builtin-bitcode", "-Xclang", library});
    }

    std::string temporary(const char* extension) {
        return m_plan.temporary(fileNameFor(m_name, m_pass.target.name, extension));
    }

    Output translate(const Arguments& options, const Output& module, const char* extension, bool parses = false) {
        const std::string path = temporary(extension);
        Arguments arguments = m_installation.clang(m_options.hostTriple);
        append(arguments, options);
        // This drops the functions that nothing calls. The front end has marked the rest as not to be optimised.
        if (m_options.hasDeviceDebugInfo) arguments.emplace_back("-O1");
        append(arguments, {"-Qunused-arguments", "-w", "-x", "ir", module.path, "-o", path});
        return {m_plan.run(arguments, {module.job}, parses, m_pass.target.name), path};
    }

    Output assemble(const Output& ptx, const Target& target) {
        const std::string path = m_plan.temporary(fileNameFor(m_name, target.name, ".cubin"));
        Arguments arguments = {m_installation.ptxas(), "-m64", "-arch=" + target.name};
        if (m_options.hasDeviceDebugInfo)
            append(arguments, {"-g", "--dont-merge-basicblocks", "--return-at-end"});
        else if (m_options.hasLineInfo)
            arguments.emplace_back("-lineinfo");
        if (!m_options.fusesMultiplyAdd) arguments.emplace_back("--fmad=false");
        append(arguments, m_options.ptxas);
        append(arguments, {ptx.path, "-o", path});
        return {m_plan.run(arguments, {ptx.job}), path};
    }

    Plan& m_plan;
    const Options& m_options;
    const Installation& m_installation;
    const DevicePass& m_pass;
    const std::string& m_name;
};

} // namespace

std::vector<Image> planImages(Plan& plan, const Options& options, const Installation& installation,
                              const DevicePass& pass, const Output& module, const std::string& name,
                              const std::shared_ptr<bool>& tracksLanes) {
    BackEnd backEnd(plan, options, installation, pass, name);
    const Output whole = backEnd.finish(module);
    if (pass.target.api() == ORO_API_CUDA) return backEnd.forNvidia(whole);
    return {pass.target.kind == Target::Kind::Amd ? backEnd.forAmd(whole) : backEnd.forHostDevice(whole, tracksLanes)};
}

} // namespace orochi::toolchain
