#include "host_options.h"

#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/text.h"
#include "../jobs/plan.h"

#include <algorithm>

namespace orochi::toolchain {
namespace {

// In these lists, a name that ends in * stands for all that begin so.

/// The passes must agree on these, or they would see different programs and layouts.
constexpr std::string_view kForEveryPass =
    "-D* -U* -I* -w -pthread -isystem -iquote -idirafter -include -imacros -isysroot --sysroot* -stdlib=* -nostdinc* "
    "--gcc-toolchain=* --gcc-install-dir=* -fsigned-char -funsigned-char -fno-signed-char -fshort-enums -fshort-wchar "
    "-fpack-struct* -fwrapv -fno-strict-aliasing -fstrict-aliasing -fno-strict-overflow -fchar8_t -fno-char8_t -frtti "
    "-fno-rtti -fexceptions -fno-exceptions -fms-* -fno-ms-* -fgnuc-version=* -fdeclspec -fdelayed-template-parsing "
    "-fno-operator-names "
    "-faligned-new* -fsized-deallocation -fno-sized-deallocation -ftemplate-* -fconstexpr-* -fbracket-depth=* "
    "-fdiagnostics-* -fno-diagnostics-* -fcolor-diagnostics -fno-color-diagnostics -ferror-limit=* -fmessage-length=* "
    "-ffile-prefix-map=* -fmacro-prefix-map=* -fdebug-prefix-map=* -Wno-* -Wfatal-errors -Wp,*";

constexpr std::string_view kForLinkAlone =
    "-Wl,* -Xlinker -L* -static* -rdynamic -pie -no-pie -s -fuse-ld=* --ld-path=* -nostdlib* -nodefaultlibs -z -u "
    "--rtlib=* -rtlib=* --unwindlib=* -unwindlib=* -mwindows -mconsole -municode";

constexpr std::string_view kWithValue =
    "-D -U -I -L -l -isystem -iquote -idirafter -include -imacros -isysroot --sysroot -Xlinker -Xclang -Xassembler "
    "-Xpreprocessor -mllvm --param -z -u";

constexpr std::string_view kOnlyOfGcc =
    "-fno-gnu-unique -fopt-info* -ftree-vectorizer-verbose=* -ftree-loop-* -fno-tree-* -fipa-* -fno-ipa-* "
    "-fvect-cost-model=* -floop-* -fgraphite* -fconcepts* -fext-numeric-literals -fno-lifetime-dse -flifetime-dse* "
    "-fno-aggressive-loop-optimizations -fno-var-tracking* -fvar-tracking* -fstrict-volatile-bitfields -fabi-version=* "
    "-fno-fat-lto-objects -fuse-linker-plugin -fno-use-linker-plugin -fmax-errors=* -ftrack-macro-expansion* "
    "-fcompare-debug* "
    "-mno-avx256-split-* -mavx256-split-* -maccumulate-outgoing-args";

bool matches(std::string_view option, std::string_view list) {
    const Arguments names = split(list, " ");
    return std::any_of(names.begin(), names.end(), [&](std::string_view name) {
        return name.back() == '*' ? startsWith(option, name.substr(0, name.size() - 1)) : option == name;
    });
}

void addHostOption(Request& request, const Arguments& words) {
    const std::string& option = words.front();
    const auto valueAfter = [&](size_t size) { return words.size() > 1 ? words[1] : option.substr(size); };
    if (startsWith(option, "-std=")) {
        request.standard = valueAfter(5);
    } else if (startsWith(option, "-I")) {
        addIncludeFolder(request, "-I", valueAfter(2));
    } else if (startsWith(option, "-L")) {
        request.libraryFolders.push_back(valueAfter(2));
    } else if (startsWith(option, "-l")) {
        request.inputs.push_back({Input::Kind::Library, valueAfter(2)});
    } else if (option == "-shared") {
        request.isShared = true;
    } else if (matches(option, kForLinkAlone)) {
        request.isStatic = request.isStatic || option == "-static";
        for (const std::string& word : words) request.inputs.push_back({Input::Kind::LinkerOption, word});
    } else if (matches(option, "-fopenmp -fopenmp=* -qopenmp -openmp")) {
        request.hasOpenMp = true;
    } else if (option == "-fno-openmp") {
        request.hasOpenMp = false;
    } else {
        const bool isForEveryPass = matches(option, kForEveryPass);
        if (isForEveryPass) append(request.options.language, words);
        // The host's options come last, where a -Wall would undo an earlier -Wno-.
        if (!isForEveryPass || startsWith(option, "-Wno-")) append(request.options.host, words);
        append(request.plain, words);
        if (!matches(option, "-D* -U* -i* -W* -Xclang -Xpreprocessor -mllvm")) append(request.link, words);
        request.hasOptimization = request.hasOptimization || startsWith(option, "-O");
    }
}

} // namespace

void addHostOptions(Request& request, const Arguments& options) {
    for (size_t i = 0; i < options.size(); ++i) {
        Arguments words = {options[i]};
        if (matches(options[i], kWithValue)) {
            if (++i == options.size()) throw Failure(concat("the host compiler's option ", words[0], " needs a value"));
            words.push_back(options[i]);
        }
        if (!words.front().empty()) addHostOption(request, words);
    }
}

void addLanguageOption(Request& request, const Arguments& words) {
    append(request.options.language, words);
    append(request.plain, words);
}

// Makefiles name the vendor's own folder, whose headers would take the place of ours.
void addIncludeFolder(Request& request, const std::string& option, const std::string& folder) {
    if (platform::exists(folder + "/Orochi/prelude")) return; // ours, which every source gets
    const bool isVendors =
        platform::exists(folder + "/cuda_runtime_api.h") || platform::exists(folder + "/hip/hip_runtime_api.h");
    if (isVendors)
        addLanguageOption(request, {"-idirafter", folder});
    else
        addLanguageOption(request, option == "-I" ? Arguments{option + folder} : Arguments{option, folder});
}

Arguments forClang(Arguments options) {
    const auto isGccs = [](const std::string& option) { return matches(option, kOnlyOfGcc); };
    options.erase(std::remove_if(options.begin(), options.end(), isGccs), options.end());
    return options;
}

} // namespace orochi::toolchain
