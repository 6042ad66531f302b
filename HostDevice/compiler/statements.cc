#include "../../Orochi/platform/text.h"
#include "rewrite.h"

#include <set>

namespace orochi::host {
namespace {

// A wait that goes through our atomics and fences gives way by itself.
bool maySpin(const Tokens& t) {
    for (size_t i = 0; i < t.size(); ++i) {
        const bool isVolatile = t[i] == "volatile" && !isOneOf(t[i - 1], {"asm", "__asm", "__asm__"});
        const bool isAtomic =
            startsWith(t[i], "__atomic_") || startsWith(t[i], "__sync_") || isOneOf(t[i], {"__ldcv", "__ldcg"});
        if ((isVolatile || isAtomic) && t.sourceOf(i) == Tokens::Source::User) return true;
    }
    return false;
}

class Statements {
public:
    Statements(Tokens& tokens, bool tracksLanes, bool checks)
        : t(tokens), m_tracksLanes(tracksLanes), m_checks(checks), m_polls(maySpin(tokens)) {}

    void run() {
        for (size_t i = 0; i < t.size(); ++i)
            if (t[i] == "goto") m_jumps.emplace(t[i + 1], i);
        for (size_t i = 0; i < t.size(); ++i) {
            if (t.sourceOf(i) == Tokens::Source::Prelude) continue;
            if (isBarrier(i)) t.append(i, concat('<', i, "ULL>"));
            if ((m_tracksLanes || m_polls) && isOneOf(t[i], {"for", "while", "do"}) && m_tails.count(i) == 0)
                rewriteLoop(i);
            if (m_polls && t[i] == "goto") precede(i, "::oro_host::poll();");
            if (m_checks && t[i] == "return" && t[i + 1] == ";" && !endsFunction(i))
                precede(i, "::oro_host::noteEarlyReturn();");
        }
    }

private:
    static constexpr int kDeepest = 1000;

    bool isBarrier(size_t i) const {
        return startsWith(t[i], "__syncthreads") && t[i + 1] == "(" &&
               isOneOf(t[i].substr(13), {"", "_count", "_and", "_or"}) &&
               (!t.isWord(i - 1) || isOneOf(t[i - 1], {"return", "else", "do"}));
    }

    bool endsFunction(size_t keyword) const {
        if (t[keyword + 2] != "}" || !isOneOf(t[keyword - 1], {";", "}"})) return false;
        const size_t before = t.partnerOf(keyword + 2) - 1;
        return t[before] == ")" && !isOneOf(t[t.partnerOf(before) - 1], {"if", "constexpr", "for", "while", "switch"});
    }

    void precede(size_t statement, const char* text) {
        const size_t end = t.find(statement, {";"});
        if (t[end] != ";") return;
        t.prepend(statement, concat("{ ", text, ' '));
        t.append(end, " }");
    }

    // The last token of a statement, or size() if it is malformed.
    size_t endOf(size_t i, int depth = 0) const {
        while (i < t.size() && depth < kDeepest) {
            if (t[i] == "{") return t.partnerOf(i);
            if (t[i] == "do") return t.find(endOf(i + 1, depth + 1) + 1, {";"});
            if (t[i] == "if") {
                const size_t end = endOf(t.partnerOf(t.find(i, {"("})) + 1, depth + 1);
                if (t[end + 1] != "else") return end;
                i = end + 2;
            } else if (isOneOf(t[i], {"for", "while", "switch"})) {
                i = t.partnerOf(i + 1) + 1;
            } else if (t[i] == "[" && t[i + 1] == "[") {
                i = t.partnerOf(i) + 1;
            } else if (t[i] == "case" || isLabel(i)) {
                for (i = t.find(i, {":"}); t[i + 1] == ":";) i = t.find(i + 2, {":"});
                ++i;
            } else {
                const size_t end = t.find(i, {";"});
                return t[end] == ";" ? end : t.size();
            }
        }
        return t.size();
    }

    bool isLabel(size_t i) const { return t[i + 1] == ":" && t[i + 2] != ":" && t.isWord(i); }

    // C++ does not let a jump pass the loop's counter.
    bool isJumpedInto(size_t first, size_t last) const {
        for (size_t i = first, innerSwitch = 0; i < last; ++i) {
            if (t[i] == "switch") innerSwitch = std::max(innerSwitch, endOf(i));
            if (i > innerSwitch && (t[i] == "case" || (t[i] == "default" && isLabel(i)))) return true;
            if (!isLabel(i)) continue;
            // Other functions may have a label of this name, but a jump to theirs is nearer to theirs.
            for (auto [jump, end] = m_jumps.equal_range(t[i]); jump != end; ++jump)
                if ((jump->second < first || jump->second > last) && !hasOwnLabel(jump->second, i)) return true;
        }
        return false;
    }

    bool hasOwnLabel(size_t jump, size_t label) const {
        for (size_t open = jump; open-- != 0;) {
            if (t[open] != "{" || t.partnerOf(open) < jump) continue;
            if (open < label && label < t.partnerOf(open)) return false;
            for (size_t i = open; i < t.partnerOf(open); ++i)
                if (t[i] == t[label] && isLabel(i)) return true;
        }
        return true;
    }

    bool takesLock(size_t first, size_t last) const {
        for (size_t i = first; i < last && t.sourceOf(first) == Tokens::Source::User; ++i)
            if (startsWith(t[i], "atomicCAS") || startsWith(t[i], "atomicExch")) return true;
        return false;
    }

    // The count grows where the loop jumps back, so that within one count the code runs forward.
    void rewriteLoop(size_t keyword) {
        const bool isDo = t[keyword] == "do";
        const size_t close = isDo ? keyword : t.partnerOf(keyword + 1), bodyEnd = endOf(close + 1),
                     last = endOf(keyword);
        if (isDo) m_tails.insert(bodyEnd + 1);
        if (last >= t.size() || (!isDo && t[close] != ")") || isJumpedInto(keyword, last)) return;
        const std::string loop = concat("oroHostLoop", keyword);
        const std::string next = concat("::oro_host::nextIteration<", m_polls ? "true" : "false", ">(", loop, ')');
        t.erasePragmasBefore(keyword);
        // AMD's lanes leave a loop together, so the holder of a lock waits for those that spin for it.
        if (m_checks && takesLock(keyword, last)) {
            t.prepend(keyword, "{ ");
            t.append(last, " ::oro_host::fallIntoStep(); }");
        }
        t.prepend(keyword, m_tracksLanes ? concat("{ ::oro_host::Loop ", loop,
                                                  " __attribute__((cleanup(oroHostLeaveLoop))) = {}; ",
                                                  "::oro_host::enterLoop(", loop, "); ")
                                         : concat("{ ::oro_host::Loop ", loop, " = {}; "));
        t.append(last, " }");
        if (t[keyword] == "while") {
            t.replace(keyword, "for");
            t.append(keyword + 1, "; ");
            t.prepend(close, "; " + next);
        } else if (!isDo && t.find(t.find(keyword + 2, {";"}) + 1, {";"}) < close) {
            t.prepend(close, (t[close - 1] == ";" ? " " : ", ") + next);
        } else {
            t.append(close, concat(" { ", next, ';'));
            t.append(bodyEnd, " }");
        }
    }

    Tokens& t;
    const bool m_tracksLanes, m_checks, m_polls;
    std::set<size_t> m_tails; ///< the `while` of each `do`
    std::multimap<std::string_view, size_t> m_jumps;
};

} // namespace

bool hasUnmaskedWaveCalls(const Tokens& t) {
    for (size_t i = 0; i < t.size(); ++i)
        if (t.sourceOf(i) == Tokens::Source::User &&
            isOneOf(t[i],
                    {"__shfl", "__shfl_up", "__shfl_down", "__shfl_xor", "__ballot", "__any", "__all", "__activemask",
                     "__match_any", "__match_all", "__builtin_amdgcn_wave_barrier", "coalesced_threads", "activemask"}))
            return true;
    return false;
}

void rewriteStatements(Tokens& tokens, bool tracksLanes, bool checks) {
    if (hasVolatileSharedMemory(tokens)) keepVolatileStoresInStep(tokens);
    Statements(tokens, tracksLanes, checks).run();
}

} // namespace orochi::host
