#include "random_kernel.h"

#include <Orochi/platform/text.h>

#include <array>

namespace orochi::test {
namespace {

using std::string;
using Patterns = std::vector<const char*>;

// The AMD side uses the compiler's builtins, which become single instructions, and the host spells each out.
constexpr const char* kPrelude = R"(
typedef signed char i8; typedef unsigned char u8; typedef short i16; typedef unsigned short u16;
typedef int i32; typedef unsigned u32; typedef long long i64; typedef unsigned long long u64;
typedef _Float16 f16; typedef float f32; typedef double f64;
#ifdef __HIPCC_RTC__
#define FN __device__ inline
#define EITHER(amd, host) (amd)
__device__ u64 zero;
#else
#define FN inline
#define EITHER(amd, host) (host)
#endif
template <class To, class From> FN To cast(From a) { To to = 0; __builtin_memcpy(&to, &a, sizeof(To) < sizeof a ? sizeof(To) : sizeof a); return to; }
// hiprtc 6.3.3 miscompiles some complements and unsigned quotients of operands that it knows to be narrow.
template <class T> FN T hide(T a) { return EITHER(T(a + zero), a); }
template <class T> FN T tame(T a) { return a != a ? T(1.5f) : a; }
template <class T> FN u64 bits(T a) { return a != a ? 0x7ff8 : cast<u64>(a); }
template <class T> FN T lo(T a, T b) { return a < b ? a : b; }
template <class T> FN T hi(T a, T b) { return a > b ? a : b; }
template <class T> FN T quotient(T a, T b) { return b == 0 || b == T(-1) ? a : T(-1) < 0 ? a / b : hide(a) / hide(b); }
template <class T> FN T rest(T a, T b) { return b == 0 || b == T(-1) ? a : T(-1) < 0 ? a % b : hide(a) % hide(b); }
template <class T> FN T turned(T a, u32 n) { const u32 w = sizeof a * 8; return T(cast<u64>(a) << n % w | cast<u64>(a) >> (w - n % w) % w); }
template <class T, class F> FN T whole(F a) { const f64 end = f64(1ULL << (sizeof(T) * 8 - 1)); return f64(a) > (T(-1) < 0 ? -end : -1) && f64(a) < (T(-1) < 0 ? end : 2 * end) ? T(a) : T(3); }
template <class T> FN T limited(__int128 a) { const int w = sizeof(T) * 8 - (T(-1) < 0); return T(hi<__int128>(lo<__int128>(a, (__int128(1) << w) - 1), T(-1) < 0 ? -(__int128(1) << w) : 0)); }
template <class T> FN T addSat(T a, T b) { return limited<T>(__int128(a) + b); }
template <class T> FN T subSat(T a, T b) { return limited<T>(__int128(a) - b); }
FN u64 mirroredByLoop(u64 a) { u64 r = 0; for (int i = 0; i < 64; ++i) r = r << 1 | (a >> i & 1); return r; }
FN u32 mirrored(u32 a) { return EITHER(__builtin_bitreverse32(a), u32(mirroredByLoop(a) >> 32)); }
FN u64 mirrored(u64 a) { return EITHER(__builtin_bitreverse64(a), mirroredByLoop(a)); }
FN u32 leading(u32 a) { return a ? __builtin_clz(a) : 32; }
FN u32 leading(u64 a) { return a ? __builtin_clzll(a) : 64; }
FN i32 dotByLoop(u32 a, u32 b, i32 c) { for (int i = 0; i < 32; i += 8) c += u8(a >> i) * u8(b >> i); return c; }
FN u32 sadByLoop(u32 a, u32 b, u32 c) { for (int i = 0; i < 32; i += 8) c += __builtin_abs(u8(a >> i) - u8(b >> i)); return c; }
FN u32 dot(u32 a, u32 b, u32 c) { return EITHER(__builtin_amdgcn_udot4(a, b, c, false), dotByLoop(a, b, c)); }
FN u32 sad(u32 a, u32 b, u32 c) { return EITHER(__builtin_amdgcn_sad_u8(a, b, c), sadByLoop(a, b, c)); }
#define FLOAT1(name) FN f64 name##_(f64 a) { return __builtin_##name(a); } FN f32 name##_(f32 a) { return __builtin_##name##f(a); } \
    FN f16 name##_(f16 a) { return EITHER(__builtin_##name##f16(a), f16(__builtin_##name(a))); }
#define FLOAT2(name, B) FN f64 name##_(f64 a, B(f64) b) { return __builtin_##name(a, b); } FN f32 name##_(f32 a, B(f32) b) { return __builtin_##name##f(a, b); } \
    FN f16 name##_(f16 a, B(f16) b) { return EITHER(__builtin_##name##f16(a, b), f16(__builtin_##name(a, b))); }
#define SAME(T) T
#define INT(T) int
FLOAT1(fabs) FLOAT1(floor) FLOAT1(ceil) FLOAT1(trunc) FLOAT1(rint) FLOAT1(round) FLOAT1(sqrt)
FLOAT2(fmin, SAME) FLOAT2(fmax, SAME) FLOAT2(copysign, SAME) FLOAT2(ldexp, INT)
FN f64 fma_(f64 a, f64 b, f64 c) { return __builtin_fma(a, b, c); }
FN f32 fma_(f32 a, f32 b, f32 c) { return __builtin_fmaf(a, b, c); }
FN f16 fma_(f16 a, f16 b, f16 c) { return EITHER(__builtin_fmaf16(a, b, c), f16(__builtin_fma(a, b, c))); }
template <class T> FN T add(T a, T b) { return a + b; }
template <class T> FN T mul(T a, T b) { return a * b; }
template <class T> FN T plain(T zero) { return add(zero, T(0)); } // C leaves open which zero is the lesser
template <class T> struct Pair { typedef T Type __attribute__((vector_size(2 * sizeof(T)))); };
template <class T> FN typename Pair<T>::Type pair(T a, T b) { return typename Pair<T>::Type{a, b}; }
template <class P> FN u64 both(P p) { return bits(p[0]) << 32 ^ bits(p[1]); }
template <class T> FN T peek(const u8* p, u32 at) { T a; __builtin_memcpy(&a, __builtin_assume_aligned(p + at % (64 / sizeof a) * sizeof a, sizeof a), sizeof a); return tame(a); }
template <class T> FN T poke(u8* p, u32 at, T a) { a = tame(a); __builtin_memcpy(__builtin_assume_aligned(p + at % (64 / sizeof a) * sizeof a, sizeof a), &a, sizeof a); return a; }
template <class T> FN T swapIf(T* p, T old, T a) { __atomic_compare_exchange_n(p, &old, a, false, 0, 0); return old; }
template <class T> FN T atomicLeast(T* p, T a) { return EITHER(__atomic_fetch_min(p, a, 0), __atomic_exchange_n(p, lo(*p, a), 0)); }
template <class T> FN T atomicMost(T* p, T a) { return EITHER(__atomic_fetch_max(p, a, 0), __atomic_exchange_n(p, hi(*p, a), 0)); }
__attribute__((noinline)) FN u32 recurse(u32 depth, u32 a) { return depth == 0 ? a : recurse(depth - 1, a * 5 + 1) * 3 ^ recurse(depth / 3, a + depth); }
#define NOTE(row, value) (out[(row) * THREADS + t] = out[(row) * THREADS + t] * 1000003 + bits(value))
#define IN(T, at) input<T>(in[(at) % INPUTS])
template <class T> FN T input(u64 word) { const T a = cast<T>(word); return a != a ? T(__builtin_nanf("")) : a; }
#define PARAMETERS u64* __restrict__ out, const u64* __restrict__ in, u8* global, u8* shared, u8* own, u32 t
#define ARGUMENTS out, in, global, shared, own, t
)";

constexpr const char* kEntry = R"(
#ifdef __HIPCC_RTC__
extern "C" __global__ void __launch_bounds__(128) k(u64* __restrict__ out, const u64* __restrict__ in, u8* memory) {
    __shared__ u64 all[THREADS * 8];
    u64 own[8] = {};
    for (int i = 0; i < 8; ++i) all[threadIdx.x * 8 + i] = 0;
    thread(out, in, memory + threadIdx.x * 64, (u8*)(all + threadIdx.x * 8), (u8*)own, threadIdx.x);
}
#else
extern "C" void k(u64* out, const u64* in, u8* memory) {
    for (u32 t = 0; t < THREADS; ++t) { u64 shared[8] = {}, own[8] = {}; thread(out, in, memory + t * 64, (u8*)shared, (u8*)own, t); }
}
#endif
)";

constexpr std::array kTypes = {"i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64", "f16", "f32", "f64"};
enum : unsigned { kI16 = 2, kI32 = 4, kU32 = 5, kU64 = 7, kF16 = 8, kF32 = 9, kF64 = 10 };
constexpr unsigned kVariables = 2; // of each type, and one more that is uniform

// In a pattern, $ is an expression of the type, and @ is the type's name. ` followed by a letter is an expression of
// another: i any integer, f any float, u a u32, s an i32, w a u64, h a half, g a float, c a condition.
const Patterns kOfIntegers = {"$ + $",
                              "$ - $",
                              "$ * $",
                              "$ & $",
                              "$ | $",
                              "$ ^ $",
                              "~hide($)",
                              "-$",
                              "$ * $ + $",
                              "$ + $ + $",
                              "($ & $) | $",
                              "$ ^ $ ^ $",
                              "~(hide($) ^ $)",
                              "$ & ~hide($)",
                              "$ | ~hide($)",
                              "u64($) << `u % (sizeof(@) * 8)",
                              "$ >> `u % (sizeof(@) * 8)",
                              "u64($) << 3 | $",
                              "($ >> 3) & 15",
                              "(u64($) << 2) + $",
                              "lo($, $)",
                              "hi($, $)",
                              "lo(lo($, $), $)",
                              "hi(lo($, $), $)",
                              "hi(lo($, @(100)), @(7))",
                              "quotient($, $)",
                              "rest($, $)",
                              "hide($) / 7",
                              "hide($) % 10",
                              "turned($, `u)",
                              "addSat($, $)",
                              "subSat($, $)",
                              "`i",
                              "`i",
                              "whole<@>(`f)",
                              "`c ? $ : $",
                              "$ + `c",
                              "$ - `c",
                              "cast<@>(tame(`f))"};
const Patterns kOfWords = {"__builtin_popcount(`u) + $",
                           "__builtin_popcountll(`w)",
                           "leading(`u)",
                           "leading(`w)",
                           "__builtin_ffs(`s)",
                           "__builtin_ffsll(`w)",
                           "__builtin_clrsb(`s)",
                           "mirrored(`u)",
                           "mirrored(`w)",
                           "__builtin_bswap32(`u)",
                           "__builtin_bswap64(`w)",
                           "u64(`u) * `u >> 32",
                           "i64(`s) * `s >> 32",
                           "u64(`u) * `u + `w",
                           "i64(`s) * `s + `w",
                           "(unsigned __int128)`w * `w >> 64",
                           "(`u & 0xffffff) * (`u & 0xffffff) + `u",
                           "(i32(`u << 8) >> 8) * (i32(`u << 8) >> 8)",
                           "(u64(`u) << 32 | `u) >> `u % 32",
                           "`u >> `u % 32 & ((1u << `u % 32) - 1)",
                           "i32(`u << 5) >> 21",
                           "(`u & 0xff00ff) | (`u & 0xff00ff00)",
                           "(`u >> 16) | (`u << 16)",
                           "u8(`u >> 8) + i16(`u >> 16)",
                           "dot(`u, `u, `u)",
                           "sad(`u, `u, `u)",
                           "hi(`s, 0) - lo(`s, 0)"};
const Patterns kOfFloats = {"add($, $)",
                            "add($, @(-$))",
                            "mul($, $)",
                            "fma_($, $, $)",
                            "fma_(@(-$), fabs_($), $)",
                            "add(mul($, $), $)",
                            "-$",
                            "fabs_($)",
                            "floor_($)",
                            "ceil_($)",
                            "trunc_($)",
                            "rint_($)",
                            "round_($)",
                            "sqrt_($)",
                            "plain(fmin_($, $))",
                            "plain(fmax_($, $))",
                            "plain(fmax_(fmax_($, $), $))",
                            "plain(fmin_(fmax_($, @(0)), @(1)))",
                            "plain(fmin_(fmax_($, @(-2)), @(4)))",
                            "plain(fmax_(fmin_($, $), $))",
                            "copysign_($, tame($))",
                            "ldexp_($, `s % 70)",
                            "`c ? $ : $",
                            "`f",
                            "`f",
                            "`s",
                            "i16(`i)",
                            "u8(`i)",
                            "tame(cast<@>(`w))"};
const Patterns kOfWideFloats = {"$ / $",           "$ / $", "1 / $", "`i", "`i", "fma_(f32(`h), f32(`h), `g)",
                                "mul(f32(`h), `g)"};
const Patterns kOfConditions = {"$ < $",  "$ <= $",   "$ > $",     "$ >= $",   "$ == $",
                                "$ != $", "!($ < $)", "!($ >= $)", "$ < @(1)", "$ != @(0)"};
const Patterns kOfFloatConditions = {"__builtin_isnan(f64($))", "__builtin_isinf(f64($))", "__builtin_isnormal(f32($))",
                                     "__builtin_isfinite(f32($))", "__builtin_islessgreater(f64($), f64($))"};
const Patterns kOfPairs = {"both(pair($, $) + pair($, $))", "both(pair($, $) * pair($, $))",
                           "both(pair($, $) - pair($, $))"};
const Patterns kOfAtomics = {
    "__atomic_fetch_add(#, $, 0)", "__atomic_fetch_sub(#, $, 0)", "__atomic_fetch_and(#, $, 0)",
    "__atomic_fetch_or(#, $, 0)",  "__atomic_fetch_xor(#, $, 0)", "__atomic_exchange_n(#, $, 0)",
    "swapIf(#, @(0), $)",          "atomicLeast(#, $)",           "atomicMost(#, $)"};
const Patterns kMemories = {"global", "shared", "(`c ? global : shared)", "own", "(`c ? own : `c ? global : shared)"};
const Patterns kIntegerConstants = {"0",          "1",          "-1",         "2",        "64",
                                    "-16",        "65",         "255",        "0x7fff",   "0x3c00",
                                    "0x80000000", "0xffffffff", "0x3f800000", "-1234567", "0x123456789abcdef"};
const Patterns kFloatConstants = {"0.0", "0.5", "-1.0", "2.0", "-4.0", "0.15915494309189532", "3.25", "1000.0", "0.1"};

string replaced(string text, char mark, const string& by) {
    for (size_t at = 0; (at = text.find(mark, at)) != string::npos; at += by.size()) text.replace(at, 1, by);
    return text;
}

} // namespace

string RandomKernel::expand(string pattern, unsigned type, Scope scope) {
    pattern = replaced(pattern, '@', kTypes.at(type));
    const Scope inner = {scope.isUniform || pick(12) == 0, scope.depth - 1};
    string text;
    for (size_t at = 0; at < pattern.size(); ++at) {
        if (pattern[at] != '`') {
            text += pattern[at] == '$' ? expression(type, inner) : string(1, pattern[at]);
            continue;
        }
        const std::array<unsigned, 7> types = {pick(kF16), kF16 + pick(3), kU32, kI32, kU64, kF16, kF32};
        const size_t letter = std::string_view("ifuswhg").find(pattern[++at]);
        text += letter < types.size() ? expression(types[letter], inner) : condition(inner);
    }
    return text;
}

string RandomKernel::leaf(unsigned type, Scope scope) {
    const char* name = kTypes[type];
    const unsigned choice = pick(8), at = 16 * pick(kInputs / 16) + type;
    const Patterns& constants = type < kF16 ? kIntegerConstants : kFloatConstants;
    if (choice == 0) return concat(name, '(', constants[pick(constants.size())], ')');
    if (scope.isUniform || choice == 1)
        return choice < 3 ? concat(name, "_uniform") : concat("IN(", name, ", ", at, ')');
    return choice < 5 ? concat(name, '_', pick(kVariables)) : concat("IN(", name, ", t * 16 + ", at, ')');
}

string RandomKernel::expression(unsigned type, Scope scope) {
    if (scope.depth <= 0 || pick(5) == 0) return leaf(type, scope);
    const bool isSpecial = pick(3) == 0;
    const Patterns& patterns = type < kF16 ? (isSpecial && type >= kI32 ? kOfWords : kOfIntegers)
                                           : (isSpecial && type != kF16 ? kOfWideFloats : kOfFloats);
    return concat('(', kTypes[type], ")(", expand(patterns[pick(patterns.size())], type, scope), ')');
}

string RandomKernel::condition(Scope scope) {
    const unsigned type = pick(kTypes.size());
    const Patterns& patterns = type >= kF16 && pick(3) == 0 ? kOfFloatConditions : kOfConditions;
    if (scope.depth > 0 && pick(5) == 0) return expand(pick(2) == 0 ? "(`c && `c)" : "(`c != `c)", type, scope);
    return "(bool)(" + expand(patterns[pick(patterns.size())], type, scope) + ')';
}

// What has an effect stands alone, since C++ leaves the order of operands open.
string RandomKernel::assignment() {
    const unsigned kind = pick(20);
    const Scope scope = {kind < 4, 2};
    unsigned type = pick(kTypes.size());
    string pattern = "$";
    if (kind == 4 || kind == 5) pattern = concat("poke(", kMemories[pick(kMemories.size())], ", `u, $)");
    if (kind == 6) pattern = concat("peek<@>(", kMemories[pick(kMemories.size())], ", `u)");
    if (kind == 7) {
        type = kI32 + pick(4);
        const string place = concat("(@*)", kMemories[pick(3)], " + `u % 8");
        pattern = replaced(kOfAtomics[pick(kOfAtomics.size())], '#', place);
    }
    if (kind == 8) type = kU32, pattern = pick(2) == 0 ? "(last = $, table[`u % 8] += last)" : "table[`u % 8]";
    if (kind == 9) type = kU32, pattern = m_hasCallee && pick(2) == 0 ? "callee(ARGUMENTS)" : "recurse(`u % 6, $)";
    string statement;
    if (kind == 10) {
        type = std::array<unsigned, 4>{kI16, kI16 + 1, kF16, kF32}[pick(4)];
        statement = "u64_0 = " + expand(kOfPairs[pick(kOfPairs.size())], type, scope);
    } else {
        statement = concat(kTypes[type], '_', scope.isUniform ? "uniform" : concat(pick(kVariables)), " = ");
        statement += expand(pattern, type, {scope.isUniform, 3});
    }
    m_statements.push_back(statement);
    return concat("{ const auto value = ", statement, "; NOTE(", m_statements.size() - 1, ", value); }\n");
}

string RandomKernel::block(unsigned statements, int nesting, bool isInLoop) {
    string text = "{\n";
    for (unsigned n = 0; n < statements; ++n) {
        const unsigned kind = pick(nesting < 2 ? 16 : 60);
        const Scope scope = {pick(4) == 0, 1};
        if (kind == 0 && nesting < 3) {
            text += "if (" + condition(scope) + ") ";
            text += block(2, nesting + 1, isInLoop);
            text += "else " + block(1, nesting + 1, isInLoop);
        } else if (kind == 1 && nesting < 3) {
            text += "for (u32 left = " + expression(kU32, scope) + " % 5; left-- != 0;) ";
            text += block(3, nesting + 1, true);
        } else if (kind < 5 && isInLoop) {
            text += "if (" + condition(scope) + (kind == 2 ? ") continue;\n" : ") break;\n");
        } else {
            text += assignment();
        }
    }
    return text + "}\n";
}

string RandomKernel::function(const string& head, unsigned statements) {
    string text = head + "(PARAMETERS) {\nu32 last, table[8] = {t, 1, 2, 3, 4, 5, 6, 7};\n";
    for (unsigned type = 0; type < kTypes.size(); ++type) {
        const char* name = kTypes[type];
        text += concat(name, ' ', name, "_uniform = IN(", name, ", ", type, ");\n");
        for (unsigned n = 0; n < kVariables; ++n)
            text += concat(name, ' ', name, '_', n, " = IN(", name, ", (t + ", 100 * n, ") * 16 + ", type, ");\n");
    }
    return text + block(statements, 0, false) + "return u32_0 ^ u16_1;\n}\n";
}

RandomKernel::RandomKernel(uint32_t seed) : m_random(seed) {
    m_source = concat("#define THREADS ", kThreads, "\n#define INPUTS ", kInputs, kPrelude);
    m_source += function("__attribute__((noinline)) FN u32 callee", 10);
    m_hasCallee = true;
    m_source += function("FN u32 thread", 70) + kEntry;
}

std::vector<uint64_t> RandomKernel::inputs() {
    std::vector<uint64_t> words(kInputs);
    for (size_t at = 0; at < words.size(); ++at) {
        const unsigned type = at % 16, width = type < kF16 ? 8U << type / 2 : 16U << std::min(type - kF16, 2U);
        const uint64_t any = m_random(), sign = uint64_t{pick(2)} << (width - 1);
        if (type < kF16) {
            const uint64_t nearZero = pick(5) - uint64_t{2};
            words[at] =
                std::array{any, any >> pick(64), nearZero, sign + nearZero, uint64_t{1} << pick(width)}[pick(5)];
            continue;
        }
        const unsigned fraction = width == 16 ? 10 : width == 32 ? 23 : 52, most = (1U << (width - 1 - fraction)) - 1;
        const unsigned usual = most / 2 - 6 + pick(16);
        const uint64_t exponent = std::array{usual, usual, usual, usual, pick(most), pick(3), most - pick(3)}[pick(7)];
        const uint64_t digits = any >> (64 - fraction), cut = pick(fraction + 1);
        words[at] = sign | exponent << fraction | (pick(3) == 0 ? digits >> cut << cut : digits);
    }
    return words;
}

} // namespace orochi::test
