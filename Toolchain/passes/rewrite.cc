#include "rewrite.h"

#include "../../HostDevice/compiler/rewrite.h"
#include "../../Orochi/compile/dialect/respell.h"
#include "../../Orochi/platform/text.h"
#include "front_end.h"
#include "ir.h"
#include "lenience.h"

#include <set>

namespace orochi::toolchain {
namespace {

using host::Tokens;
using Text = std::string_view;

Text fileOf(Text marker) { return marker.substr(0, marker.rfind('"')).substr(marker.find('"') + 1); }

/// The system's headers are left alone, unless they have device code, as a library of the user's may.
std::set<Text> filesToRewrite(Text text) {
    std::set<Text> files;
    Text file;
    for (const Text line : ir::linesOf(text)) {
        const bool isMarker = startsWith(line, "# ");
        if (isMarker) file = fileOf(line);
        if (isMarker ? !contains(line.substr(line.rfind('"')), "3")
                     : contains(line, "__device__") || contains(line, "__global__"))
            files.insert(file);
    }
    return files;
}

void translateAssembly(Tokens& t, const compile::Target& target) {
    for (size_t i = 0; i < t.size(); ++i) {
        if (t.sourceOf(i) != Tokens::Source::User || !host::isOneOf(t[i], {"asm", "__asm", "__asm__"})) continue;
        compile::Code statement;
        for (size_t k = i, end = t.partnerOf(t.find(i, {"(", ";"})); k <= end && k < t.size(); ++k)
            statement.add(t[k], t[k - 1].end() != t[k].begin());
        std::map<size_t, compile::Respelling> edits;
        compile::respellAssembly(edits, statement, 0, target);
        for (const auto& [token, edit] : edits)
            t.replace(i + token,
                      ir::replaced(edit.text.value_or(""), "__device__ void", "__attribute__((device)) void"));
    }
}

Tokens::Source sourceOf(Text file, const std::set<Text>& files) {
    if (contains(file, "/host_language/") || files.count(file) == 0) return Tokens::Source::Prelude;
    const bool isOurs = contains(file, "/Orochi/prelude/") || contains(file, "/Orochi/device/");
    return isOurs ? Tokens::Source::BuiltIn : Tokens::Source::User;
}

// The libraries are written for clang already, and their templates are more than these guesses can read.
std::string mended(const std::string& text, const Rewriting& rewriting) {
    const std::set<Text> files = filesToRewrite(text);
    Tokens tokens(text, [&](Text marker) {
        const Text file = fileOf(marker);
        const bool isLibrary = contains(file, "/oro_libraries/") || contains(file, "/Orochi/device/libraries/") ||
                               (!rewriting.ccclFolder.empty() && startsWith(file, rewriting.ccclFolder));
        return isLibrary ? Tokens::Source::Prelude : sourceOf(file, files);
    });
    acceptWhatNvccDoes(tokens, !rewriting.target);
    return tokens.edited();
}

} // namespace

std::string rewriteSource(const std::string& source, Rewriting& rewriting) {
    std::string text = rewriting.isLenient ? mended(source, rewriting) : source;
    if (!rewriting.target || rewriting.target->api() == ORO_API_CUDA) return text;
    const std::set<Text> files = filesToRewrite(text);
    Tokens tokens(text, [&](Text marker) { return sourceOf(fileOf(marker), files); });
    translateAssembly(tokens, *rewriting.target);
    if (rewriting.target->kind == compile::Target::Kind::Host) {
        const bool checks = isChecked(*rewriting.target);
        rewriting.tracksLanes |= checks || host::hasUnmaskedWaveCalls(tokens) || host::hasVolatileSharedMemory(tokens);
        host::rewriteStatements(tokens, rewriting.tracksLanes, checks);
    }
    return tokens.edited();
}

} // namespace orochi::toolchain
