#include "rtc.h"

#include "../abi/host_device.h"
#include "../core/compiler_call.h"
#include "../platform/files.h"
#include "../platform/handle_map.h"
#include "../platform/process.h"
#include "../platform/system.h"
#include "../platform/text.h"

#include <algorithm>
#include <map>
#include <shared_mutex>

namespace orochi::hip {
namespace {

using Options = std::vector<std::string>;

struct ProgramFacts {
    std::map<std::string, std::string> nameExpressions; ///< as hiprtc got them, by their text without blanks
    bool asksForCrash = false, usesWideIntegers = false, usesTextures = false, hasCast = false;
};

struct Compiles {
    std::mutex mutex;
    HandleMap<orortcProgram, ProgramFacts> programs;
    std::vector<std::string> survived; ///< lists of options, with a line for each
    std::shared_mutex running;         ///< a forked child would wait for ever on a lock that another compile holds
};

ProgramFacts& factsOf(orortcProgram program) {
    const std::lock_guard<std::mutex> lock(immortal<Compiles>().mutex);
    return immortal<Compiles>().programs[program];
}

void noteSource(ProgramFacts& facts, std::string_view text, bool isHiprtc5) {
    facts.asksForCrash |= contains(text, "clang __debug");
    if (!isHiprtc5) return;
    facts.usesWideIntegers |= contains(text, "int128");
    facts.usesTextures |=
        contains(text, "tex1D") || contains(text, "tex2D") || contains(text, "tex3D") || contains(text, "texCubemap");
}

std::string withoutBlanks(const char* text) { return join(split(text, " \t\r\n"), ""); }

// hiprtc pastes an expression after "(void*)&" in a device variable's initializer, where no cast can pick one of two
// kernels. In a function it can. The comment keeps hiprtc from taking the last parentheses for a parameter list.
std::string nativeExpression(const char* expression) {
    const std::string_view text = trim(expression);
    const bool isCast = startsWith(text, "(") || startsWith(text, "static_cast");
    if (!isCast || isHostDevice(*vendor().loadedCompiler())) return expression;
    return concat("*[]{return ", text, ";}()/**/");
}

bool hasOption(const Options& options, std::string_view prefix) {
    return std::any_of(options.begin(), options.end(), [&](const std::string& o) { return startsWith(o, prefix); });
}

// Those that reach LLVM unchecked, each with its value. It exits on one that it does not take.
Options uncheckedAmong(const Options& options) {
    constexpr std::string_view kChecked[] = {"-mcumode",
                                             "-mno-cumode",
                                             "-mwavefrontsize64",
                                             "-mprintf-kind=",
                                             "-munsafe-fp-atomics",
                                             "-mcode-object-version=5",
                                             "-mcode-object-version=4"};
    Options unchecked;
    for (size_t i = 0; i < options.size(); ++i) {
        const auto starts = [&](std::string_view prefix) { return startsWith(options[i], prefix); };
        const bool isChecked = std::any_of(std::begin(kChecked), std::end(kChecked), starts);
        if (!(starts("-m") && !isChecked) && !starts("-X") && !starts("@") && !starts("--config") &&
            !starts("-fplugin") && !starts("-fpass-plugin"))
            continue;
        unchecked.push_back(options[i]);
        if ((options[i] == "-mllvm" || starts("-X") || options[i] == "--config") && i + 1 < options.size())
            unchecked.push_back(options[++i]);
    }
    return unchecked;
}

hiprtcResult compileWith(orortcProgram program, const Options& options) {
    std::vector<const char*> pointers;
    pointers.reserve(options.size());
    for (const std::string& option : options) pointers.push_back(option.c_str());
    return hipewCompiler.fnCompileProgram(program, static_cast<int>(pointers.size()), pointers.data());
}

// Compiles in a copy of the process, which may end instead of this one. With no program, it tries only the options.
orortcResult rehearse(orortcProgram program, const Options& options) {
    constexpr int kSeconds = 600;
    if (!platform::kCanFork || !hipewCompiler.fnCompileProgram) return ORORTC_SUCCESS;
    const std::lock_guard<std::shared_mutex> alone(immortal<Compiles>().running);
    std::vector<std::string>& survived = immortal<Compiles>().survived;
    const std::string lines = join(options, "\n");
    if (!program && std::count(survived.begin(), survived.end(), lines) != 0) return ORORTC_SUCCESS;
    const auto compile = [&] {
        orortcProgram tried = program;
        if (!tried) hipewCompiler.fnCreateProgram(&tried, "__global__ void k(int* p) { *p = 1; }", "k", 0, {}, {});
        platform::callWithDeepStack([&] { compileWith(tried, options); });
        return std::string();
    };
    const platform::ForkResult result = platform::runForked(compile, kSeconds);
    if (result.hasDied)
        return fail(ORORTC_ERROR_INVALID_OPTION,
                    concat("hiprtc ", vendor().loadedCompiler()->version, " would end the process on ",
                           program ? "this source" : join(options, " "), ": ", result.text));
    if (!program) survived.push_back(lines);
    return ORORTC_SUCCESS;
}

// hiprtc takes the first option that holds this text anywhere.
orortcResult findTarget(std::optional<std::string>& target, const Options& options) {
    for (const std::string& option : options) {
        if (!contains(option, "--offload-arch=") && !startsWith(option, "--gpu-architecture=")) continue;
        const std::string value = option.substr(option.find('=') + 1);
        ORO_TRY(checkTarget(value));
        if (!target) target = value;
    }
    return ORORTC_SUCCESS;
}

// Left to itself, hiprtc asks whichever runtime it finds.
orortcResult findDeviceTarget(std::string& target) {
    if (vendor().start().status != oroSuccess)
        return fail(ORORTC_ERROR_INVALID_OPTION, "there is no HIP device to compile for: pass --offload-arch=");
    oroDeviceProp_t properties{};
    if (GetDeviceProperties(&properties, currentOrdinal()) != oroSuccess)
        return failedInCompiler(ORORTC_ERROR_INTERNAL_ERROR);
    target = properties.gcnArchName;
    return checkTarget(target);
}

// hiprtc 5.6 to 6.0 compiles for CU mode, in which a barrier on gfx10 does not wait for stores.
bool needsWorkgroupMode(const std::string& target, const Options& options) {
    const Library& compiler = *vendor().loadedCompiler();
    return startsWith(target, "gfx1") && std::pair(compiler.versionMajor, compiler.versionMinor) <= std::pair(6, 0) &&
           !hasOption(options, "-mcumode") && !hasOption(options, "-mno-cumode");
}

// hiprtc works in files, and has no words for a folder that will not take them.
orortcResult explainTemporaryFolder(orortcResult result) {
    if (result == ORORTC_SUCCESS) return result;
    const std::string problem = platform::temporaryFolderProblem();
    return problem.empty() ? result : fail(result, "the compiler needs a temporary folder, and " + problem);
}

} // namespace

orortcResult createProgram(orortcProgram* program, const char* source, const char* name, int headerCount,
                           const char** headers, const char** includeNames) {
    const std::shared_lock<std::shared_mutex> running(immortal<Compiles>().running);
    // Some versions crash on a null name.
    ORO_TRY(ORO_HIPRTC(CreateProgram)(program, source, name ? name : "default_program", headerCount, headers,
                                      includeNames));
    ProgramFacts& facts = factsOf(*program) = {};
    const bool isHiprtc5 = vendor().loadedCompiler()->versionMajor == 5;
    noteSource(facts, source, isHiprtc5);
    for (int i = 0; i < headerCount; ++i) noteSource(facts, headers[i], isHiprtc5);
    return ORORTC_SUCCESS;
}

orortcResult destroyProgram(orortcProgram* program) {
    {
        const std::lock_guard<std::mutex> lock(immortal<Compiles>().mutex);
        immortal<Compiles>().programs.erase(*program);
    }
    return ORO_HIPRTC(DestroyProgram)(program);
}

// hiprtc fails to compile a program that has one expression twice. It ignores blanks when it compares them.
orortcResult rtcAddNameExpression(orortcProgram program, const char* nameExpression) {
    ProgramFacts& facts = factsOf(program);
    if (facts.nameExpressions.count(withoutBlanks(nameExpression)) != 0) return ORORTC_SUCCESS;
    const std::string native = nativeExpression(nameExpression);
    ORO_TRY(ORO_HIPRTC(AddNameExpression)(program, native.c_str()));
    facts.nameExpressions[withoutBlanks(nameExpression)] = native;
    facts.hasCast |= native != nameExpression;
    return ORORTC_SUCCESS;
}

orortcResult rtcGetLoweredName(orortcProgram program, const char* nameExpression, const char** loweredName) {
    const std::map<std::string, std::string>& added = factsOf(program).nameExpressions;
    const auto found = added.find(withoutBlanks(nameExpression));
    return ORO_HIPRTC(GetLoweredName)(program, found == added.end() ? nameExpression : found->second.c_str(),
                                      loweredName);
}

orortcResult rtcCompileProgram(orortcProgram program, int numOptions, const char** options) {
    Options all = split(platform::rawVariable("HIPRTC_COMPILE_OPTIONS_APPEND").value_or(""), " ");
    const size_t fromVariable = all.size();
    for (int i = 0; i < numOptions; ++i) {
        if (!options[i]) return fail(ORORTC_ERROR_INVALID_INPUT, concat("option ", i, " is null"));
        all.emplace_back(options[i]);
    }
    std::optional<std::string> target;
    ORO_TRY(findTarget(target, all));
    if (!target) {
        ORO_TRY(findDeviceTarget(target.emplace()));
        all.push_back("--offload-arch=" + *target);
    }
    const bool writesOldVersion =
        hasOption(all, "-mcode-object-version=") && !hasOption(all, "-mcode-object-version=6");
    if (contains(*target, "-generic") && writesOldVersion)
        return fail(ORORTC_ERROR_INVALID_OPTION, concat("cannot compile for ", *target,
                                                        ": generic targets need code "
                                                        "object version 6, and a bundle holds version 5"));
    if (needsWorkgroupMode(*target, all)) all.emplace_back("-mno-cumode");
    const ProgramFacts& facts = factsOf(program);
    // Only from C++17 is a lambda's result a constant.
    if (facts.hasCast && !hasOption(all, "-std") && !hasOption(all, "--std")) all.emplace_back("-std=c++17");

    Options unchecked = uncheckedAmong(all);
    all.erase(all.begin(), all.begin() + static_cast<ptrdiff_t>(fromVariable));
    const bool lacksImages = startsWith(*target, "gfx90a") || startsWith(*target, "gfx94");
    if (facts.asksForCrash || facts.usesWideIntegers || (facts.usesTextures && lacksImages) ||
        isUnusualTarget(*target)) {
        ORO_TRY(rehearse(program, all));
    } else if (!unchecked.empty() && !host::isTarget(*target)) {
        unchecked.push_back("--offload-arch=" + *target);
        ORO_TRY(rehearse(nullptr, unchecked));
    }

    std::vector<const char*> pointers;
    pointers.reserve(all.size());
    for (const std::string& option : all) pointers.push_back(option.c_str());
    const std::shared_lock<std::shared_mutex> running(immortal<Compiles>().running);
    return explainTemporaryFolder(callCompiler<CompilerPolicy>(hipewCompiler.fnCompileProgram, "hiprtcCompileProgram",
                                                               program, static_cast<int>(pointers.size()),
                                                               pointers.data()));
}

orortcResult rtcLinkComplete(orortcLinkState state, void** image, size_t* size) {
    return explainTemporaryFolder(
        callCompiler<CompilerPolicy>(hipewCompiler.fnLinkComplete, "hiprtcLinkComplete", state, image, size));
}

} // namespace orochi::hip
