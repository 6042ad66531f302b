#include "options.h"

#include "../../Orochi/abi/host_device.h"
#include "../../Orochi/platform/text.h"
#include "../../Orochi/support/compiler_options.h"
#include "../settings.h"
#include "tokens.h"

#include <algorithm>

namespace orochi::host {
namespace {

// How the system's compiler spells an option that it is given. Null for any other.
const char* passedOnAs(OptionKind kind) {
    switch (kind) {
    case OptionKind::Include: return "-include";
    case OptionKind::IncludeMacros: return "-imacros";
    case OptionKind::Folder: return "-I";
    case OptionKind::SystemFolder: return "-isystem";
    case OptionKind::QuoteFolder: return "-iquote";
    case OptionKind::LateFolder: return "-idirafter";
    case OptionKind::DependencyFile: return "-MF";
    default: return nullptr;
    }
}

// Accepted and never passed on: one such as -fplugin= would run code.
constexpr std::string_view kTuningPrefixes[] = {"-f",
                                                "-m",
                                                "-W",
                                                "-w",
                                                "-O",
                                                "-g",
                                                "--gpu-",
                                                "--fmad",
                                                "--ftz",
                                                "--prec-",
                                                "-prec-",
                                                "--use_fast_math",
                                                "-use_fast_math",
                                                "--generate-line-info",
                                                "-lineinfo",
                                                "--extra-device-vectorization",
                                                "-extra-device-vectorization",
                                                "--restrict",
                                                "-restrict",
                                                "--device-as-default-execution-space",
                                                "-default-device",
                                                "--disable-warnings",
                                                "--diag-",
                                                "-diag-",
                                                "--dopt",
                                                "-dopt",
                                                "--device-int128",
                                                "--minimal",
                                                "-nogpu",
                                                "-nostd",
                                                "-R",
                                                "--save-temps",
                                                "-save-temps",
                                                "--hip-",
                                                "--rocm-",
                                                "-hip-pch",
                                                "-v",
                                                "-pedantic",
                                                "--no-source-include",
                                                "--Ofast-compile"};

} // namespace

Options::Options(const std::vector<std::string>& given)
    : waveSize(settings().waveSize), debug(settings().debug), checks(settings().checks) {
    for (size_t i = 0; i < given.size() && problem.empty(); ++i) {
        const std::string_view option = trim(given[i]);
        const OptionKind kind = kindOfOption(option);
        if (kind == OptionKind::Other) {
            const auto isPrefix = [&](std::string_view prefix) { return startsWith(option, prefix); };
            if (option == "-nogpuinc")
                hasBuiltIns = false;
            else if (option == "-g" || option == "-G" || option == "--device-debug")
                debug = true;
            else if (isOneOf(option, {"-fgpu-rdc", "-rdc=true", "--relocatable-device-code=true", "-dc", "--device-c"}))
                isRelocatable = true;
            else if (!option.empty() && std::none_of(std::begin(kTuningPrefixes), std::end(kTuningPrefixes), isPrefix))
                problem = concat("the host device does not know the option ", option);
            continue;
        }
        std::string value(takeOptionValue(given, i));
        if (value.empty()) {
            problem = concat("the option ", option, " needs a value");
        } else if (kind == OptionKind::Standard) {
            if (contains(value, "++2")) standard = "c++20"; // the prelude needs C++17, which takes older code too
        } else if (kind == OptionKind::Architecture) {
            if (!isTarget(value)) continue;
            waveSize = startsWith(value, "host64") ? 64 : 32;
            checks = contains(value, kCheckFeature);
        } else if (kind == OptionKind::Define || kind == OptionKind::Undefine) {
            value = value.substr(0, value.find('\n')); // as compilers do
            const size_t equals = value.find('=');
            if (kind == OptionKind::Define)
                equals == std::string::npos ? value.append(" 1") : value.replace(equals, 1, " ");
            macros += concat(kind == OptionKind::Define ? "#define " : "#undef ", value, "\n\n");
        } else if (const char* const spelling = passedOnAs(kind)) {
            if (kind == OptionKind::DependencyFile) preprocessor.emplace_back("-MD");
            // The compiler would read "@name" as a file of options.
            preprocessor.insert(preprocessor.end(), {spelling, (value[0] == '@' ? "./" : "") + value});
        } else if (kind != OptionKind::Tuning) {
            problem = concat("the host device does not know the option ", option);
        }
    }
}

} // namespace orochi::host
