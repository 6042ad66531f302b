// Random kernels whose lanes diverge, each with a model that runs one wave in lockstep.
#pragma once

#include <Orochi/platform/text.h>

#include <array>
#include <functional>
#include <random>
#include <utility>

namespace orochi::test {

class LockstepKernel {
public:
    using Mask = uint64_t;

    /// A lane's value depends on every wave call that it made, and on the lanes that were there.
    struct Lane {
        uint32_t value;
        std::vector<Mask> masks;
    };

    /// The source needs the macros MASK, BALLOT(predicate) and SHUFFLE(value, lane).
    static constexpr const char* kPrologue = R"(
struct Lane { unsigned value, index; const unsigned long long* masks; };
#define MIX(bits) (l.value = l.value * 1664525u + unsigned(bits) + 7 * unsigned((unsigned long long)(bits) >> 32))
#define VOTE(bit) { const auto m = MASK; const auto bits = BALLOT(l.value >> bit & 1); MIX(bits); }
#define PASS { const auto m = MASK; const unsigned first = SHUFFLE(l.value, __ffsll((long long)m) - 1); MIX(first ^ m); }
)";

    LockstepKernel(uint32_t seed, std::string name) : m_random(seed), m_name(std::move(name)) {
        for (int i = 0; i < 3; ++i) {
            const Code body = block(2, {false, false, true});
            const char* const kinds[] = {"__noinline__", "__forceinline__", ""};
            m_source += concat("__device__ ", kinds[pick(3)], " bool ", m_name, '_', i, "(Lane& l) { ", body.text,
                               " return l.value & 256; }\n");
            m_helpers.push_back(body);
        }
        m_body = block(4, {false, false, false});
        m_source += concat(
            "extern \"C\" __global__ void ", m_name, "(unsigned* out, const unsigned long long* masks, int stride) {\n",
            "struct Result { Lane l; unsigned* out; __device__ ~Result() { *out = l.value; } } ",
            "result = {{threadIdx.x * 2654435761u, threadIdx.x, masks + threadIdx.x * stride}, out + threadIdx.x};\n",
            "Lane& l = result.l;\n", m_body.text, "}\n");
    }

    LockstepKernel(const LockstepKernel&) = delete;
    LockstepKernel& operator=(const LockstepKernel&) = delete;

    const std::string& source() const { return m_source; }

    std::vector<Lane> run(unsigned threads, unsigned waveSize) {
        std::vector<Lane> all;
        for (m_first = 0; m_first < threads; m_first += waveSize) {
            const unsigned count = std::min(waveSize, threads - m_first);
            for (unsigned lane = 0; lane < count; ++lane) m_lanes[lane] = {(m_first + lane) * 2654435761U, {}};
            m_body.run(~Mask{0} >> (64 - count));
            all.insert(all.end(), m_lanes.begin(), m_lanes.begin() + count);
        }
        return all;
    }

private:
    /// A statement gives the lanes that go on after it, and a condition those for which it holds.
    struct Code {
        std::string text;
        std::function<Mask(Mask)> run;
    };

    struct Context {
        bool canBreak, canContinue, isHelper;
    };

    unsigned pick(unsigned count) { return static_cast<unsigned>(m_random() % count); }

    template <class Predicate>
    Mask where(Mask lanes, Predicate predicate) {
        Mask result = 0;
        for (unsigned lane = 0; lane < 64; ++lane)
            if ((lanes >> lane & 1U) != 0 && predicate(m_lanes[lane], m_first + lane)) result |= Mask{1} << lane;
        return result;
    }

    Mask mix(Mask lanes, Mask bits) {
        return where(lanes, [&](Lane& l, unsigned) {
            l.value = l.value * 1664525U + static_cast<uint32_t>(bits) + 7 * static_cast<uint32_t>(bits >> 32U);
            l.masks.push_back(lanes);
            return true;
        });
    }

    Mask hasBit(Mask lanes, unsigned bit) {
        return where(lanes, [=](const Lane& l, unsigned) { return (l.value >> bit & 1U) != 0; });
    }

    // Few variants, so that an optimiser finds equal code to merge and equal conditions to thread.
    Code waveCall() {
        if (const unsigned bit = 9 + pick(2); pick(3) != 0)
            return {concat("VOTE(", bit, ')'), [=](Mask lanes) { return mix(lanes, hasBit(lanes, bit)); }};
        return {"PASS", [=](Mask lanes) {
                    unsigned first = 0;
                    while (first < 63 && (lanes >> first & 1U) == 0) ++first;
                    return mix(lanes, m_lanes[first].value ^ lanes);
                }};
    }

    Code condition(int depth) {
        const unsigned kind = pick(depth == 0 ? 3 : 7), bit = pick(3);
        if (kind == 2 && !m_helpers.empty()) {
            const unsigned helper = pick(static_cast<unsigned>(m_helpers.size()));
            return {concat(m_name, '_', helper, "(l)"),
                    [=](Mask lanes) { return m_helpers[helper].run(lanes), hasBit(lanes, 8); }};
        }
        if (kind == 0)
            return {concat("(l.index >> ", bit, " & 1)"), [=](Mask lanes) {
                        return where(lanes, [=](const Lane&, unsigned index) { return (index >> bit & 1U) != 0; });
                    }};
        if (kind <= 3)
            return {concat("(l.value >> ", 20 + bit, " & 1)"), [=](Mask lanes) { return hasBit(lanes, 20 + bit); }};
        const Code a = condition(depth - 1), b = condition(depth - 1);
        if (kind == 4)
            return {concat('(', a.text, " && ", b.text, ')'), [=](Mask lanes) { return b.run(a.run(lanes)); }};
        const Code c = kind == 5 ? Code{"", [](Mask lanes) { return lanes; }} : condition(depth - 1);
        return {kind == 5 ? concat('(', a.text, " || ", b.text, ')')
                          : concat('(', a.text, " ? ", c.text, " : ", b.text, ')'),
                [=](Mask lanes) {
                    const Mask taken = a.run(lanes), first = c.run(taken);
                    return first | b.run(lanes & ~taken);
                }};
    }

    Code block(int depth, Context context) {
        std::vector<Code> statements(1 + pick(3) + (depth == 4 ? 2 : 0));
        std::string text;
        for (Code& code : statements) text += (code = statement(depth, context)).text + '\n';
        return {concat("{ ", text, '}'), [=](Mask lanes) {
                    for (const Code& code : statements) lanes = lanes == 0 ? 0 : code.run(lanes);
                    return lanes;
                }};
    }

    Code statement(int depth, Context context) {
        switch (pick(depth == 0 ? 4 : 11)) {
        case 0:
        case 1: return waveCall();
        case 2: {
            const Code code = condition(2);
            return {concat("(void)", code.text, ';'), [=](Mask lanes) { return code.run(lanes), lanes; }};
        }
        case 3:
        case 4: return jump(context);
        case 5:
        case 6: return branch(depth, context);
        case 7: return choice(depth, context);
        default: return loop(depth, context);
        }
    }

    Code jump(Context context) {
        const Code test = condition(1), last = pick(2) == 0 ? waveCall() : Code{"", [](Mask lanes) { return lanes; }};
        const unsigned kind = pick(5);
        const bool breaks = context.canBreak && kind < 2, continues = !breaks && context.canContinue && kind < 4;
        const char* const text = breaks             ? "break"
                                 : continues        ? "continue"
                                 : context.isHelper ? "return l.value & 256"
                                                    : "return";
        // Few lanes leave the kernel, or little would be left to test.
        const bool isRare = !breaks && !continues && !context.isHelper;
        return {concat("if (", isRare ? "l.index % 5 == 1 && " : "", test.text, ") { ", last.text, ' ', text, "; }"),
                [=](Mask lanes) {
                    const Mask asked =
                        where(lanes, [=](const Lane&, unsigned index) { return !isRare || index % 5 == 1; });
                    const Mask leaving = last.run(test.run(asked));
                    m_broken |= breaks ? leaving : 0;
                    m_continued |= continues ? leaving : 0;
                    return lanes & ~leaving;
                }};
    }

    Code branch(int depth, Context context) {
        const Code test = condition(2), first = block(depth - 1, context);
        const Code second = pick(2) == 0 ? block(depth - 1, context) : Code{"", [](Mask lanes) { return lanes; }};
        return {concat("if (", test.text, ") ", first.text, second.text.empty() ? "" : " else ", second.text),
                [=](Mask lanes) {
                    const Mask taken = test.run(lanes), after = first.run(taken);
                    return after | second.run(lanes & ~taken);
                }};
    }

    // A switch, whose cases may fall through.
    Code choice(int depth, Context context) {
        context.canBreak = true;
        std::vector<std::pair<Code, bool>> cases;
        std::string text = "switch (l.value >> 24 & 7) { ";
        for (int i = 0; i < 5; ++i) {
            const auto& [code, fallsThrough] =
                cases.emplace_back(i < 2 ? block(depth - 1, context) : waveCall(), i % 2 == 0);
            text += concat("case ", i, ": ", code.text, fallsThrough ? " " : " break; ");
        }
        return {text + '}', [=](Mask lanes) {
                    std::array<Mask, 5> entering{};
                    Mask after = lanes, running = 0;
                    for (unsigned i = 0; i < 5; ++i)
                        after &= ~(entering[i] = where(
                                       lanes, [=](const Lane& l, unsigned) { return (l.value >> 24U & 7U) == i; }));
                    const Mask outer = std::exchange(m_broken, 0);
                    for (unsigned i = 0; i < 5; ++i) {
                        running = cases[i].first.run(running | entering[i]);
                        if (!cases[i].second) after |= std::exchange(running, 0);
                    }
                    return after | running | std::exchange(m_broken, outer);
                }};
    }

    Code loop(int depth, Context context) {
        enum { For, While, Do, Range, Endless };
        const unsigned kind = pick(5), spread = 1 + pick(3);
        const Code body = block(depth - 1, {true, true, context.isHelper}), a = condition(1), b = condition(1);
        const bool hasTest = kind != Range && pick(2) == 0;
        const std::string i = concat('i', ++m_loops), bound = concat(" < 2 + l.index % ", spread);
        const std::string test = hasTest ? concat(" && (", a.text, " || ", b.text, ')') : "";
        const std::string texts[] = {concat("for (; ", i, bound, test, "; ++", i, ") ", body.text),
                                     concat("while (", i, "++", bound, test, ") ", body.text),
                                     concat("do ", body.text, " while (++", i, bound, test, ");"),
                                     concat("const int items[3] = {}; for (int item : items) ", body.text),
                                     concat("for (;;) { if (!(", i, "++", bound, test, ")) break; ", body.text, '}')};
        return {concat("{ unsigned ", i, " = 0; ", texts[kind], '}'), [=](Mask lanes) {
                    const Mask outerBroken = std::exchange(m_broken, 0), outerContinued = std::exchange(m_continued, 0);
                    for (unsigned count = 0; lanes != 0; ++count) {
                        Mask staying = where(lanes, [=](const Lane&, unsigned index) {
                            return count < (kind == Range ? 3 : 2 + index % spread);
                        });
                        if (hasTest && (kind != Do || count != 0)) {
                            const Mask first = a.run(staying);
                            staying = first | b.run(staying & ~first);
                        }
                        m_broken |= lanes & ~staying;
                        lanes = body.run(staying);
                        lanes |= std::exchange(m_continued, 0);
                    }
                    m_continued = outerContinued;
                    return std::exchange(m_broken, outerBroken);
                }};
    }

    std::mt19937 m_random;
    const std::string m_name;
    std::string m_source;
    std::vector<Code> m_helpers;
    Code m_body;
    int m_loops = 0;

    std::array<Lane, 64> m_lanes{};
    unsigned m_first = 0;
    Mask m_broken = 0, m_continued = 0;
};

} // namespace orochi::test
