// Older kernels leave out the barriers within a wave, and make their shared memory volatile. That works where lanes
// run in lockstep, so here the lanes meet around each such store.
#include "../../Orochi/platform/text.h"
#include "rewrite.h"

#include <set>

namespace orochi::host {
namespace {

bool isVolatile(const Tokens& t, size_t i) {
    return t[i] == "volatile" && t.sourceOf(i) == Tokens::Source::User &&
           !isOneOf(t[i - 1], {"asm", "__asm", "__asm__"});
}

/// The names that are declared with `volatile`, or with a type that was. Scopes are not told apart.
std::set<std::string_view> volatileNames(const Tokens& t) {
    std::set<std::string_view> names = {"volatile"}, types;
    for (size_t i = 0; i < t.size(); ++i) {
        if (t.sourceOf(i) != Tokens::Source::User || (!isVolatile(t, i) && types.count(t[i]) == 0)) continue;
        size_t end = i + 1;
        while (end < t.size() && !isOneOf(t[end], {"[", "=", ";", ",", ")", "(", "{"})) ++end;
        size_t start = i;
        while (start != 0 && (t.isWord(start - 1) || isOneOf(t[start - 1], {"<", "(", "*", ":"}))) --start;
        if (t.isWord(end - 1)) (t[start] == "typedef" ? types : names).insert(t[end - 1]);
        if (t[start - 1] == "=") (t[start - 3] == "using" ? types : names).insert(t[start - 2]);
    }
    return names;
}

} // namespace

bool hasVolatileSharedMemory(const Tokens& t) {
    bool hasVolatile = false, hasShared = false;
    for (size_t i = 0; i < t.size(); ++i) {
        hasVolatile |= isVolatile(t, i);
        hasShared |= isOneOf(t[i], {"__oro_shared__", "__shared__"}) && t.sourceOf(i) == Tokens::Source::User;
    }
    return hasVolatile && hasShared;
}

void keepVolatileStoresInStep(Tokens& t) {
    const std::set<std::string_view> names = volatileNames(t);
    for (size_t i = 0; i < t.size(); ++i) {
        if (t[i] == "constexpr" && t[i - 1] != "if" && t[t.find(i, {"{", ";", "="})] == "{")
            i = t.partnerOf(t.find(i, {"{"}));
        const bool isThroughPointer = t[i - 1] == "*" && isOneOf(t[i - 2], {";", "{", "}", ")", "else"});
        if ((t[i] != "]" && !isThroughPointer) || t.sourceOf(i) != Tokens::Source::User) continue;
        size_t equals = i + 1;
        while (t[equals] == ".") equals += 2;
        if (t[equals] == t[equals + 1] && isOneOf(t[equals], {"<", ">"})) equals += 2;
        if (isOneOf(t[equals], {"+", "-", "*", "/", "%", "&", "|", "^"})) ++equals;
        if (t[equals] != "=" || isOneOf(t[equals + 1], {"=", "{"}) || startsWith(t[equals + 1], "\"")) continue;
        size_t base = i;
        while (t[base] == "]") base = t.partnerOf(base) - 1;
        bool isToVolatile = false;
        for (size_t k = t[base] == ")" ? t.partnerOf(base) : base; k <= base; ++k)
            isToVolatile |= names.count(t[k]) != 0;
        const size_t end = t.find(equals + 1, {";"});
        const bool mayBeNull =
            end == equals + 2 && isOneOf(t[end - 1], {"0", "__null"}); // which a template would make an int
        if (!isToVolatile || mayBeNull || t[base - 1] == "?" || t[end] != ";" || t.find(equals + 1, {",", ";"}) != end)
            continue;
        t.append(equals, " ::oro_host::InStep().pass(");
        t.prepend(end, ")");
    }
}

} // namespace orochi::host
