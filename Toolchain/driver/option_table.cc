#include "option_table.h"

#include "../../Orochi/platform/text.h"
#include "../jobs/plan.h"
#include "host_options.h"
#include "words.h"

#include <algorithm>

namespace orochi::toolchain {
namespace {

using Form = Option::Form;
using Text = const std::string&;

// The parser puts the option's name before a Failure's message.

Text oneOf(Text value, std::string_view choices) {
    if (!value.empty() && !contains(value, " ") && isAmong(value, choices)) return value;
    throw Failure(concat('"', value, "\" is not one of ", join(split(choices, " "), ", ")));
}

bool truth(Text value) { return oneOf(value, " true false ") == "true"; }

Text number(Text value) {
    if (!value.empty() && value.size() < 9 && std::all_of(value.begin(), value.end(), isDigit)) return value;
    throw Failure(concat('"', value, "\" is not a number"));
}

template <Action Wanted>
void act(Request& request, Text) {
    request.action = std::max(request.action, Wanted);
}

template <bool Request::*Member, bool Value = true>
void set(Request& request, Text) {
    request.*Member = Value;
}

template <bool Options::*Member, bool Value = true>
void setOption(Request& request, Text) {
    request.options.*Member = Value;
}

template <bool Options::*Member>
void setTruth(Request& request, Text value) {
    request.options.*Member = truth(value);
}

template <std::string Request::*Member>
void store(Request& request, Text value) {
    request.*Member = value;
}

template <bool IsAlone, bool HasSystemHeaders>
void listDependencies(Request& request, Text value) {
    request.dependencies.isWanted = true;
    request.dependencies.hasSystemHeaders = HasSystemHeaders;
    if (IsAlone) act<Action::ListDependencies>(request, value);
}

void ignore(Request&, Text) {}

void refuse(Request&, Text) { throw Failure("oroc++ does not support this option"); }

void toHost(Request& request, Text option) { addHostOptions(request, {option}); }

void toEveryPass(Request& request, Text option) { addLanguageOption(request, {option}); }

void toAmd(Request& request, Text option) { request.options.amdBackend.push_back(option); }

void useFastMaths(Request& request, Text) {
    Options& options = request.options;
    options.hasFastIntrinsics = options.flushesSubnormals = options.fusesMultiplyAdd = true;
    options.hasPreciseDivision = options.hasPreciseRoot = false;
}

void useFastMathsEverywhere(Request& request, Text option) {
    useFastMaths(request, option);
    toHost(request, option);
}

void useExactMaths(Request& request, Text) {
    Options& options = request.options;
    options.hasFastIntrinsics = options.flushesSubnormals = false;
    options.hasPreciseDivision = options.hasPreciseRoot = true;
    toHost(request, "-fno-fast-math");
}

template <bool IsPrecise>
void setPrecision(Request& request, Text) {
    request.options.hasPreciseDivision = request.options.hasPreciseRoot = IsPrecise;
}

void define(Request& request, Text value) {
    for (Text macro : request.hasHipOptions ? Arguments{value} : splitMacros(value)) toEveryPass(request, "-D" + macro);
}

void setLanguage(Request& request, Text value) {
    oneOf(value, " cu cuda hip c++ c assembler assembler-with-cpp none ");
    request.language = value == "cuda" ? "cu" : value == "none" ? "" : value;
}

// arch=compute_80,code=[sm_80,compute_80], in either order
void generateCode(Request& request, Text value) {
    Arguments architectures;
    Arguments code;
    Arguments* list = nullptr;
    for (Text word : split(value, "=,\"'\\[] ")) {
        if (word == "arch" || word == "code")
            list = word == "arch" ? &architectures : &code;
        else if (list)
            list->push_back(word);
        else
            break;
    }
    if (architectures.size() != 1 || code.empty())
        throw Failure(concat('"', value, "\" does not have the form arch=compute_80,code=sm_80"));
    request.targets.generated.emplace_back(architectures.front(), code);
}

void makeErrors(Request& request, Text value) {
    for (Text kind : splitList(value)) {
        if (kind == "all-warnings")
            toEveryPass(request, "-Werror");
        else if (!isAmong(kind, " cross-execution-space-call default-stream-launch missing-launch-bounds "
                                "ext-lambda-captures-this "))
            toEveryPass(request, "-Werror=" + kind);
    }
}

Arguments nonEmpty(Arguments list) {
    if (list.empty()) throw Failure("the list is empty");
    return list;
}

} // namespace

const std::vector<Option>& optionTable() {
    // clang-format off
    static const std::vector<Option> table = {
        // What to make
        {"-c --compile", Form::Flag, act<Action::Compile>},
        {"-dc --device-c", Form::Flag, [](Request& r, Text v) { act<Action::Compile>(r, v); r.options.isRelocatable = true; }},
        {"-dw --device-w", Form::Flag, [](Request& r, Text v) { act<Action::Compile>(r, v); r.options.isRelocatable = false; }},
        {"-dlink --device-link", Form::Flag, act<Action::DeviceLink>},
        {"-link --link", Form::Flag, act<Action::Link>},
        {"-lib --lib --emit-static-lib", Form::Flag, act<Action::Archive>},
        {"-run --run", Form::Flag, act<Action::Run>},
        {"-E --preprocess", Form::Flag, act<Action::Preprocess>},
        {"-ptx --ptx", Form::Flag, act<Action::Ptx>},
        {"-cubin --cubin", Form::Flag, act<Action::Cubin>},
        {"-fatbin --fatbin --genco --cuda-device-only --offload-device-only", Form::Flag, act<Action::DeviceCode>},
        {"-shared --shared", Form::Flag, set<&Request::isShared>},
        {"-o --output-file --output", Form::Joined, store<&Request::output>},
        {"-odir --output-directory", Form::Value, store<&Request::outputFolder>},
        {"-run-args --run-args", Form::Value, [](Request& r, Text v) { append(r.runArguments, splitOptions(v)); }},
        {"-h --help", Form::Flag, act<Action::ShowHelp>},
        {"-V --version", Form::Flag, act<Action::ShowVersion>},
        {"-code-ls --list-gpu-code", Form::Flag, act<Action::ListRealArchitectures>},
        {"-arch-ls --list-gpu-arch", Form::Flag, act<Action::ListVirtualArchitectures>},
        {"--print-targets", Form::Flag, act<Action::ShowTargets>},
        {"--install-dependencies", Form::Flag, act<Action::InstallDependencies>},
        {"--dependencies", Form::Value, store<&Request::dependencyFolder>},

        // Dependency files
        {"-M --generate-dependencies", Form::Flag, listDependencies<true, true>},
        {"-MM --generate-nonsystem-dependencies", Form::Flag, listDependencies<true, false>},
        {"-MD --generate-dependencies-with-compile", Form::Flag, listDependencies<false, true>},
        {"-MMD --generate-nonsystem-dependencies-with-compile", Form::Flag, listDependencies<false, false>},
        {"-MF --dependency-output", Form::Joined, [](Request& r, Text v) { r.dependencies.file = v; }},
        {"-MT -MQ --dependency-target-name", Form::Joined, [](Request& r, Text v) { r.dependencies.targets.push_back(v); }},
        {"-MP --generate-dependency-targets", Form::Flag, [](Request& r, Text) { r.dependencies.hasPhonyRules = true; }},

        // The language
        {"-x --x", Form::Joined, setLanguage},
        {"-std --std", Form::Value, store<&Request::standard>},
        {"-D --define-macro", Form::Joined, define},
        {"-U --undefine-macro", Form::Joined, [](Request& r, Text v) { for (Text m : splitList(v)) toEveryPass(r, "-U" + m); }},
        {"-I --include-path", Form::Joined, [](Request& r, Text v) { for (Text p : splitPaths(v)) addIncludeFolder(r, "-I", p); }},
        {"-isystem --system-include", Form::Joined, [](Request& r, Text v) { for (Text p : splitPaths(v)) addIncludeFolder(r, "-isystem", p); }},
        {"-include --pre-include", Form::Value, [](Request& r, Text v) { for (Text p : splitPaths(v)) addLanguageOption(r, {"-include", p}); }},
        {"-iquote", Form::Joined, [](Request& r, Text v) { addLanguageOption(r, {"-iquote", v}); }},
        {"-idirafter", Form::Joined, [](Request& r, Text v) { addLanguageOption(r, {"-idirafter", v}); }},
        {"-ftemplate-depth --ftemplate-depth", Form::Value, [](Request& r, Text v) { toEveryPass(r, "-ftemplate-depth=" + number(v)); }},
        {"-ftemplate-backtrace-limit --ftemplate-backtrace-limit", Form::Value, [](Request& r, Text v) { toEveryPass(r, "-ftemplate-backtrace-limit=" + number(v)); }},
        {"-noeh --no-exceptions", Form::Flag, [](Request& r, Text) { toEveryPass(r, "-fno-exceptions"); }},
        {"-default-stream --default-stream -fgpu-default-stream", Form::Value, [](Request& r, Text v) { r.options.hasPerThreadStream = oneOf(v, " legacy null per-thread ") == "per-thread"; }},

        // Warnings
        {"-w --disable-warnings", Form::Flag, [](Request& r, Text) { toEveryPass(r, "-w"); r.isQuiet = true; }},
        {"-Wno-deprecated-gpu-targets --Wno-deprecated-gpu-targets", Form::Flag, set<&Request::warnsOfOldTargets, false>},
        {"-Werror --Werror", Form::Value, makeErrors},
        {"--Wreorder", Form::Flag, [](Request& r, Text) { toEveryPass(r, "-Wreorder"); }},
        {"--Wno-deprecated-declarations", Form::Flag, [](Request& r, Text) { toEveryPass(r, "-Wno-deprecated-declarations"); }},
        {"-W -pedantic -Rpass", Form::Family, toEveryPass},

        // Targets
        {"--targets", Form::Value, [](Request& r, Text v) { append(r.targets.list, nonEmpty(splitList(v))); }},
        {"-arch --gpu-architecture", Form::Value, [](Request& r, Text v) { r.targets.architecture = withoutQuotes(v); }},
        {"-code --gpu-code", Form::Value, [](Request& r, Text v) { append(r.targets.code, nonEmpty(splitList(v))); }},
        {"-gencode --generate-code", Form::Value, generateCode},
        {"--offload-arch --amdgpu-target --cuda-gpu-arch", Form::Value, [](Request& r, Text v) { append(r.targets.offload, nonEmpty(splitList(v))); }},
        {"--host-target --target -target", Form::Value, [](Request& r, Text v) { r.options.hostTriple = v; }},
        {"-m --machine", Form::Value, [](Request&, Text v) { oneOf(v, " 64 "); }},

        // Device code
        {"-rdc --relocatable-device-code", Form::Value, setTruth<&Options::isRelocatable>},
        {"-fgpu-rdc -fcuda-rdc", Form::Flag, setOption<&Options::isRelocatable>},
        {"-fno-gpu-rdc -fno-cuda-rdc", Form::Flag, setOption<&Options::isRelocatable, false>},
        {"-use_fast_math --use_fast_math -use-fast-math --use-fast-math", Form::Flag, useFastMaths},
        {"-ffast-math -Ofast", Form::Family, useFastMathsEverywhere},
        {"-fno-fast-math", Form::Flag, useExactMaths},
        {"-ftz --ftz", Form::Value, setTruth<&Options::flushesSubnormals>},
        {"-prec-div --prec-div", Form::Value, setTruth<&Options::hasPreciseDivision>},
        {"-prec-sqrt --prec-sqrt", Form::Value, setTruth<&Options::hasPreciseRoot>},
        {"-fmad --fmad", Form::Value, setTruth<&Options::fusesMultiplyAdd>},
        {"-ffp-contract", Form::Value, [](Request& r, Text v) { r.options.fusesMultiplyAdd = v != "off"; toHost(r, "-ffp-contract=" + v); }},
        {"-fgpu-flush-denormals-to-zero -fcuda-flush-denormals-to-zero", Form::Flag, setOption<&Options::flushesSubnormals>},
        {"-fno-gpu-flush-denormals-to-zero -fno-cuda-flush-denormals-to-zero", Form::Flag, setOption<&Options::flushesSubnormals, false>},
        {"-fgpu-approx-transcendentals -fcuda-approx-transcendentals", Form::Flag, setOption<&Options::hasFastIntrinsics>},
        {"-fhip-fp32-correctly-rounded-divide-sqrt", Form::Flag, setPrecision<true>},
        {"-fno-hip-fp32-correctly-rounded-divide-sqrt", Form::Flag, setPrecision<false>},
        {"-G --device-debug", Form::Flag, setOption<&Options::hasDeviceDebugInfo>},
        {"-lineinfo --generate-line-info", Form::Flag, setOption<&Options::hasLineInfo>},
        {"-Xptxas --ptxas-options -Xcuda-ptxas", Form::Value, [](Request& r, Text v) { append(r.options.ptxas, splitOptions(v)); }},
        {"-maxrregcount --maxrregcount", Form::Value, [](Request& r, Text v) { if (number(v) != "0") r.options.ptxas.push_back("--maxrregcount=" + v); }},
        {"-res-usage --resource-usage", Form::Flag, [](Request& r, Text) { r.options.ptxas.emplace_back("-v"); }},
        {"-mllvm", Form::Value, [](Request& r, Text v) { append(r.options.amdBackend, {"-mllvm", v}); }},
        {"-munsafe-fp-atomics -mno-unsafe-fp-atomics -mcumode -mno-cumode -mtgsplit -mno-tgsplit -mamdgpu- -mno-amdgpu- "
         "-fatomic- -fno-atomic- --gpu-max-threads-per-block=", Form::Family, toAmd},

        // The host's compiler
        {"-Xcompiler --compiler-options -Xarch_host", Form::Value, [](Request& r, Text v) { addHostOptions(r, splitOptions(v)); }},
        {"-ccbin --compiler-bindir", Form::Value, [](Request& r, Text v) { r.hostCompiler = withoutQuotes(v); }},
        {"-forward-unknown-to-host-compiler --forward-unknown-to-host-compiler -forward-unknown-to-host-linker "
         "--forward-unknown-to-host-linker -forward-unknown-opts --forward-unknown-opts", Form::Flag, set<&Request::forwardsUnknown>},
        {"-O --optimize", Form::Joined, [](Request& r, Text v) { toHost(r, "-O" + (isAmong(v, " s z g ") ? v : number(v).size() == 1 && v < "3" ? v : "3")); }},
        {"--debug", Form::Flag, [](Request& r, Text) { toHost(r, "-g"); }},
        {"--profile", Form::Flag, [](Request& r, Text) { toHost(r, "-pg"); }},
        {"-Xclang", Form::Value, [](Request& r, Text v) { addHostOptions(r, {"-Xclang", v}); }},
        {"--sysroot", Form::Value, [](Request& r, Text v) { toHost(r, "--sysroot=" + v); }},
        {"-f -m -g -pg -pthread -pipe -Wl, -Wa, -Wp, -static -rdynamic -pie -no-pie -stdlib= --gcc-toolchain= "
         "--gcc-install-dir= --ld-path= --rtlib= -rtlib= --unwindlib= -unwindlib= --coverage -nostd -qopenmp", Form::Family, toHost},
        {"-s", Form::Flag, [](Request& r, Text) { toHost(r, "-s"); }},

        // Linking
        {"-l --library", Form::Joined, [](Request& r, Text v) { for (Text name : split(v, ",")) r.inputs.push_back({Input::Kind::Library, name}); }},
        {"-L --library-path", Form::Joined, [](Request& r, Text v) { append(r.libraryFolders, splitPaths(v)); }},
        {"-Xlinker --linker-options", Form::Value, [](Request& r, Text v) { for (Text word : splitOptions(v)) addHostOptions(r, {"-Xlinker", word}); }},
        {"-cudart --cudart", Form::Value, [](Request& r, Text v) { r.linksRuntime = oneOf(v, " none shared static hybrid ") != "none"; }},
        {"-no-hip-rt", Form::Flag, set<&Request::linksRuntime, false>},
        {"-nodlink --no-device-link", Form::Flag, set<&Request::linksDeviceCode, false>},
        {"-arbin --archiver-binary", Form::Value, store<&Request::archiver>},
        {"-Xarchive --archive-options", Form::Value, [](Request& r, Text v) { append(r.archiverOptions, splitOptions(v)); }},

        // The driver
        {"-v --verbose", Form::Flag, set<&Request::isVerbose>},
        {"-### -dryrun --dryrun", Form::Flag, set<&Request::isDryRun>},
        {"-keep --keep -save-temps --save-temps", Form::Flag, set<&Request::keepsFiles>},
        {"-keep-dir --keep-dir", Form::Value, store<&Request::keptFolder>},
        {"-t --threads -parallel-jobs --offload-jobs", Form::Joined, [](Request& r, Text v) { r.threads = static_cast<unsigned>(std::stoi(number(v))); }},

        // These only tune nvcc or hipcc, or allow what is always allowed here.
        {"-expt-relaxed-constexpr --expt-relaxed-constexpr -extended-lambda --extended-lambda -expt-extended-lambda "
         "--expt-extended-lambda -m64 --m64 -allow-unsupported-compiler --allow-unsupported-compiler -objtemp "
         "--objdir-as-tempdir -use-local-env --use-local-env -force-cl-env-setup --force-cl-env-setup -dlto "
         "--dlink-time-opt -lto --lto -gen-opt-lto --gen-opt-lto -nohdinitlist --no-host-device-initializer-list "
         "-nohdmoveforward --no-host-device-move-forward -noprof --dont-use-profile --no-align-double "
         "-extra-device-vectorization --extra-device-vectorization -keep-device-functions --keep-device-functions "
         "-src-in-ptx --source-in-ptx -restrict --restrict -Wdefault-stream-launch --Wdefault-stream-launch "
         "-Wmissing-launch-bounds --Wmissing-launch-bounds -Wext-lambda-captures-this --Wext-lambda-captures-this -ewp "
         "--extensible-whole-program -no-compress --no-compress -err-no --display-error-number -no-err-no "
         "--no-display-error-number -reloc-ptx --relocatable-ptx -jobserver --jobserver --hip-link --offload-compress "
         "--no-offload-compress --offload-new-driver --no-offload-new-driver -fhip-new-launch-api -fgpu-defer-diag "
         "-fno-gpu-sanitize -foffload-lto -mno-wavefrontsize64 -Qunused-arguments", Form::Flag, ignore},
        {"-Xcudafe -Xnvlink --nvlink-options -Xfatbin --fatbin-options -Xcicc -Xnvvm -cudadevrt --cudadevrt -ldir "
         "--libdevice-directory -target-dir --target-directory -opt-info --optimization-info -Ofc --Ofast-compile -dopt "
         "--dopt -static-global-template-stub --static-global-template-stub -device-entity-has-hidden-visibility "
         "--device-entity-has-hidden-visibility -split-compile --split-compile -split-compile-extended "
         "--split-compile-extended -fdevice-time-trace --fdevice-time-trace -time --time -idp --input-drive-prefix -ddp "
         "--dependency-drive-prefix -dp --drive-prefix -diag-error --diag-error -diag-suppress --diag-suppress "
         "-diag-warn --diag-warn -brief-diag --brief-diagnostics -jtd --jump-table-density -device-stack-protector "
         "--device-stack-protector -compress-mode --compress-mode -frandom-seed --frandom-seed -e --entries --rocm-path "
         "--hip-path --cuda-path --rocm-device-lib-path --hip-device-lib-path --hip-version -mcode-object-version "
         "-Xoffload-linker", Form::Value, ignore},

        // These ask for a product or a meaning that we cannot give.
        {"-cuda --cuda -optix-ir --optix-ir -ltoir --ltoir -S -emit-llvm -fsyntax-only -fdevice-syntax-only "
         "--fdevice-syntax-only -r --relocatable-link -clean --clean-targets -m32 --m32 -mwavefrontsize64 "
         "--cuda-host-only --offload-host-only -fgpu-sanitize --hipstdpar", Form::Flag, refuse},
        {"-sanitize --sanitize -hls --host-linker-script -fopenmp-targets -Xarch_device", Form::Value, refuse},
    };
    // clang-format on
    return table;
}

} // namespace orochi::toolchain
