#include "options.h"

#include "../../Orochi/platform/text.h"
#include "../settings.h"
#include "tokens.h"

#include <algorithm>

namespace orochi::host {
namespace {

struct ValueOption {
    std::string_view spelling;
    std::string_view meaning; // empty if it only tunes a GPU's code
};

// The value follows at once, after '=', or as the next option. Longer spellings come first.
constexpr ValueOption kValueOptions[] = {{"--include-path", "-I"},
                                         {"--define-macro", "-D"},
                                         {"--undefine-macro", "-U"},
                                         {"--pre-include", "-include"},
                                         {"-include", "-include"},
                                         {"-isystem", "-isystem"},
                                         {"-iquote", "-iquote"},
                                         {"-idirafter", "-idirafter"},
                                         {"-imacros", "-imacros"},
                                         {"-x", ""},
                                         {"-Xlinker", ""},
                                         {"-Xoffload-linker", ""},
                                         {"-I", "-I"},
                                         {"-MF", "-MF"},
                                         {"-D", "-D"},
                                         {"-U", "-U"},
                                         {"--std", "std"},
                                         {"-std", "std"},
                                         {"--offload-arch", "arch"},
                                         {"--gpu-architecture", "arch"},
                                         {"-arch", "arch"},
                                         {"-mllvm", ""},
                                         {"-Xclang", ""},
                                         {"-Xptxas", ""},
                                         {"--ptxas-options", ""},
                                         {"--maxrregcount", ""},
                                         {"-maxrregcount", ""}};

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
        const auto* known = std::find_if(std::begin(kValueOptions), std::end(kValueOptions),
                                         [&](const ValueOption& o) { return startsWith(option, o.spelling); });
        if (known == std::end(kValueOptions)) {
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
        std::string value(trim(option.substr(known->spelling.size())));
        if (startsWith(value, "=")) value.erase(0, 1);
        if (value.empty() && i + 1 < given.size()) value = given[++i];
        if (value.empty()) {
            problem = concat("the option ", option, " needs a value");
        } else if (known->meaning == "std") {
            if (contains(value, "++2")) standard = "c++20"; // the prelude needs C++17, which takes older code too
        } else if (known->meaning == "arch") {
            if (!startsWith(value, "host")) continue;
            waveSize = startsWith(value, "host64") ? 64 : 32;
            checks = contains(value, ":check+");
        } else if (known->meaning == "-D" || known->meaning == "-U") {
            value = value.substr(0, value.find('\n')); // as compilers do
            const size_t equals = value.find('=');
            if (known->meaning == "-D")
                equals == std::string::npos ? value.append(" 1") : value.replace(equals, 1, " ");
            macros += concat(known->meaning == "-D" ? "#define " : "#undef ", value, "\n\n");
        } else if (!known->meaning.empty()) {
            if (known->meaning == "-MF") preprocessor.emplace_back("-MD");
            // The compiler would read "@name" as a file of options.
            preprocessor.insert(preprocessor.end(),
                                {std::string(known->meaning), (value[0] == '@' ? "./" : "") + value});
        }
    }
}

} // namespace orochi::host
