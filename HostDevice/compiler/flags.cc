#include "flags.h"

#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/text.h"

namespace orochi::host {
namespace {

struct Flags {
    const char *both, *gcc, *clang;
};

// Kernels pun types and let integers wrap. Probes make a large frame hit its fiber's guard page. g++ would share a
// template's statics between modules and never unload them, and would split functions and merge variables.
constexpr Flags kAlways = {
    "-fPIC -fno-strict-aliasing -fwrapv -fno-math-errno -ffp-contract=off -fno-semantic-interposition "
    "-fno-stack-protector -Wno-narrowing",
    "-fstack-clash-protection -fno-gnu-unique -fno-reorder-blocks-and-partition -fno-section-anchors",
#ifdef __x86_64__
    "-fstack-clash-protection"
#else
    ""
#endif
};

// A lane's place is its chain of frames. So no call may be copied or merged, and each loop has a counter of its own.
constexpr Flags kTracking = {
    "-fno-omit-frame-pointer -fno-optimize-sibling-calls -fno-jump-tables",
    "-fno-thread-jumps --param=max-jump-thread-duplication-stmts=0 -fno-tree-tail-merge -fno-crossjumping "
    "-fno-shrink-wrap -freorder-blocks-algorithm=simple -fno-ipa-icf -fstack-reuse=none",
    "-Xclang -fconvergent-functions -Xclang -disable-lifetime-markers -mllvm -simplifycfg-hoist-common=false "
    "-mllvm -simplifycfg-sink-common=false -mllvm -enable-tail-merge=false -mllvm -tail-dup-size=0 "
    "-mllvm -tail-dup-placement=false"};

// The sanitizers' calls go to language/checks.h. g++ must not load ahead what the source may never read, nor
// move a load out of a function that is not checked.
constexpr Flags kChecking = {
    "-fsanitize=thread,alignment -fsanitize-recover=alignment -fno-builtin-memcpy -fno-builtin-memset -fno-plt",
    "--param=tsan-distinguish-volatile=1 --param=tsan-instrument-func-entry-exit=0 -Wno-tsan -fno-tree-loop-im "
    "-fno-hoist-adjacent-loads -fno-tree-pre -fno-ipa-sra",
    "-mllvm -tsan-distinguish-volatile=1 -mllvm -tsan-instrument-read-before-write=1 "
    "-fno-sanitize-thread-func-entry-exit"};

} // namespace

std::vector<std::string> codeFlags(const Part& part, bool isForDebugger, bool isClang) {
    std::vector<std::string> arguments = {isForDebugger ? "-O0" : "-O2"};
    const auto add = [&](const Flags& flags) {
        for (std::string& flag : split(concat(flags.both, ' ', isClang ? flags.clang : flags.gcc), " "))
            arguments.push_back(std::move(flag));
    };
    add(kAlways);
#ifdef __aarch64__
    arguments.emplace_back("-mbranch-protection=none");
#else
    // These processors reorder instructions themselves, and the pass takes a twentieth of a compile.
    if (!isClang) arguments.emplace_back("-fno-schedule-insns2");
#endif
    if (part.tracksLanes) add(kTracking);
    if (part.checks) add(kChecking);
    if (isForDebugger) {
        arguments.emplace_back("-g");
    } else if (part.checks) {
        // Reports then name a file as the user did.
        arguments.insert(arguments.end(), {"-gdwarf-4", "-g1", "-fdebug-prefix-map=" + platform::realPath(".") + "=."});
    }
    return arguments;
}

std::vector<std::string> linkFlags(bool checks) {
    std::vector<std::string> arguments = {"-shared", "-Wl,-Bsymbolic,--no-undefined,--as-needed"};
    if (checks)
        for (const char* function : {"memcpy", "memmove", "memset", "malloc", "free", "_Znwm", "_Znam", "_ZdlPv",
                                     "_ZdaPv", "_ZdlPvm", "_ZdaPvm"})
            arguments.push_back(concat("-Wl,--wrap=", function));
    return arguments;
}

} // namespace orochi::host
