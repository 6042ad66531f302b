// The scalar unit's arithmetic, and the instructions that change the EXEC mask.
#include "instructions.h"
#include "operands.h"

#include <Orochi/platform/text.h>

#include <utility>

namespace simulator {
namespace {

using std::string;
using Scc = u32&;

// The sources are the last operands, so the destination is one too if the function has a parameter for it.
template <class R, class... A, class F, size_t... I>
Handler bindScalar(const Instruction& instruction, F function, std::index_sequence<I...>) {
    constexpr bool kCompares = std::is_same_v<R, bool>;
    if (instruction.operands.size() != sizeof...(A)) instruction.requireOperands(sizeof...(A) + 1);
    const size_t first = instruction.operands.size() - sizeof...(A);
    const unsigned to = kCompares ? kScc : plainRegister(instruction.operands[0], Operand::Scalar);
    const std::array<Operand, sizeof...(A)> from = {scalarSource(instruction.operands[first + I], kType<A>)...};
    return [=](Wave& wave) {
        const R value = function(wave.s[kScc], A(readScalar(wave, from[I], sizeof(A) == 8))...);
        wave.setScalar(to, u64(value), sizeof(R) == 8);
    };
}

template <class F, class R, class... A>
Binder scalarBinder(F function, R (F::*)(Scc, A...) const) {
    return [function](Instruction& i) { return bindScalar<R, A...>(i, function, std::index_sequence_for<A...>()); };
}

/// Defines an instruction by a function of SCC and its sources. A result of bool goes to SCC.
template <class F>
void scalar(const string& names, F function) {
    define(names, scalarBinder(function, &F::operator()));
}

template <class T>
T tested(Scc scc, T value) {
    scc = value != 0;
    return value;
}

template <class T>
T chosen(Scc scc, bool takesFirst, T a, T b) {
    scc = takesFirst;
    return takesFirst ? a : b;
}

u32 carried(Scc scc, u64 sum) {
    scc = sum >> 32 != 0;
    return u32(sum);
}

i32 overflowed(Scc scc, i64 sum) {
    scc = sum != i32(sum);
    return i32(sum);
}

template <class T>
Binder execBinder(T (*function)(T, T), bool savesOld) {
    return [=](Instruction& i) -> Handler {
        i.requireOperands(2);
        return [=, to = plainRegister(i.operands[0], Operand::Scalar),
                from = scalarSource(i.operands[1], kType<T>)](Wave& wave) {
            constexpr bool kIsWide = sizeof(T) == 8;
            const T old = T(wave.pair(kExec));
            const T now = tested(wave.s[kScc], function(T(readScalar(wave, from, kIsWide)), old));
            wave.setScalar(kExec, now, kIsWide);
            wave.setScalar(to, savesOld ? old : now, kIsWide);
        };
    };
}

template <class T>
void defineLogic(const string& names, T (*function)(T, T)) {
    const string size = orochi::concat("_b", sizeof(T) * 8);
    for (const string& name : splitOutsideBrackets(names)) {
        scalar(orochi::concat("s_", name, size), [=](Scc scc, T a, T b) { return tested(scc, function(a, b)); });
        define(orochi::concat("s_", name, "_saveexec", size), execBinder(function, true));
        define(orochi::concat("s_", name, "_wrexec", size), execBinder(function, false));
    }
}

template <class T>
T wholeQuads(T bits) {
    T result = 0;
    for (unsigned at = 0; at < sizeof(T) * 8; at += 4) result |= T((bits >> at & 15) != 0 ? 15 : 0) << at;
    return result;
}

// M0 is added to the number of the source, or of the destination. Out of range, it does as the vector unit does.
Binder relativeMoveBinder(bool isWide, bool indexesSource) {
    return [=](Instruction& i) -> Handler {
        i.requireOperands(2);
        return [=, to = plainRegister(i.operands[0], Operand::Scalar),
                from = scalarSource(i.operands[1], isWide ? kType<u64> : kType<u32>)](Wave& wave) {
            u64 index = u64{indexesSource ? from.index : to} + wave.s[kM0];
            if (index >= kVcc) index = indexesSource ? 0 : kNull;
            wave.setScalar(indexesSource ? to : unsigned(index),
                           indexesSource ? wave.pair(unsigned(index)) : readScalar(wave, from, isWide), isWide);
        };
    };
}

template <class T>
void defineScalarBits() {
    using Signed = std::make_signed_t<T>;
    constexpr unsigned kLast = sizeof(T) * 8 - 1;
    const string n = std::to_string(kLast + 1);
    defineLogic<T>("and", [](T a, T b) { return a & b; });
    defineLogic<T>("or", [](T a, T b) { return a | b; });
    defineLogic<T>("xor", [](T a, T b) { return a ^ b; });
    defineLogic<T>("nand", [](T a, T b) { return ~(a & b); });
    defineLogic<T>("nor", [](T a, T b) { return ~(a | b); });
    defineLogic<T>("xnor", [](T a, T b) { return ~(a ^ b); });
    defineLogic<T>("andn1 and_not0", [](T a, T b) { return ~a & b; });
    defineLogic<T>("andn2 and_not1", [](T a, T b) { return a & ~b; });
    defineLogic<T>("orn1 or_not0", [](T a, T b) { return ~a | b; });
    defineLogic<T>("orn2 or_not1", [](T a, T b) { return a | ~b; });
    scalar("s_mov_b" + n, [](Scc, T a) { return a; });
    scalar("s_cmov_b" + n, [](Scc scc, T old, T a) { return scc != 0 ? a : old; });
    scalar("s_cselect_b" + n, [](Scc scc, T a, T b) { return scc != 0 ? a : b; });
    scalar("s_not_b" + n, [](Scc scc, T a) { return tested(scc, ~a); });
    scalar("s_wqm_b" + n, [](Scc scc, T a) { return tested(scc, wholeQuads(a)); });
    scalar("s_brev_b" + n, [](Scc, T a) { return reversed(a); });
    scalar("s_bcnt0_i32_b" + n, [](Scc scc, T a) { return tested(scc, __builtin_popcountll(T(~a))); });
    scalar("s_bcnt1_i32_b" + n, [](Scc scc, T a) { return tested(scc, __builtin_popcountll(a)); });
    scalar("s_ff0_i32_b" + n, [](Scc, T a) { return trailingZeros(T(~a)); });
    scalar("s_ff1_i32_b" + n + " s_ctz_i32_b" + n, [](Scc, T a) { return trailingZeros(a); });
    scalar("s_flbit_i32_b" + n + " s_clz_i32_u" + n, [](Scc, T a) { return leadingZeros(a); });
    scalar(sizeof(T) == 4 ? "s_flbit_i32 s_cls_i32" : "s_flbit_i32_i64 s_cls_i32_i64",
           [](Scc, Signed a) { return leadingZeros(T(a < 0 ? ~a : a)); });
    scalar("s_bitset0_b" + n, [](Scc, T old, u32 bit) { return old & ~(T{1} << (bit & kLast)); });
    scalar("s_bitset1_b" + n, [](Scc, T old, u32 bit) { return old | T{1} << (bit & kLast); });
    scalar("s_bitcmp0_b" + n, [](Scc, T a, u32 bit) { return (a >> (bit & kLast) & 1) == 0; });
    scalar("s_bitcmp1_b" + n, [](Scc, T a, u32 bit) { return (a >> (bit & kLast) & 1) == 1; });
    scalar("s_lshl_b" + n, [](Scc scc, T a, u32 by) { return tested(scc, a << (by & kLast)); });
    scalar("s_lshr_b" + n, [](Scc scc, T a, u32 by) { return tested(scc, a >> (by & kLast)); });
    scalar("s_ashr_i" + n, [](Scc scc, Signed a, u32 by) { return tested(scc, a >> (by & kLast)); });
    scalar("s_bfm_b" + n, [](Scc, u32 width, u32 at) { return T(lowBits(width & kLast) << (at & kLast)); });
    scalar("s_bfe_u" + n, [](Scc scc, T a, u32 b) { return tested(scc, bitField(a, b & kLast, b >> 16 & 127)); });
    scalar("s_bfe_i" + n, [](Scc scc, Signed a, u32 b) { return tested(scc, bitField(a, b & kLast, b >> 16 & 127)); });
    define("s_movrels_b" + n, relativeMoveBinder(sizeof(T) == 8, true));
    define("s_movreld_b" + n, relativeMoveBinder(sizeof(T) == 8, false));
}

template <class A, class B>
void defineScalarComparisons(const string& start, const string& type) {
    scalar(start + "eq" + type, [](Scc, A a, B b) { return a == b; });
    scalar(start + "lg" + type, [](Scc, A a, B b) { return a != b; });
    scalar(start + "lt" + type, [](Scc, A a, B b) { return a < b; });
    scalar(start + "le" + type, [](Scc, A a, B b) { return a <= b; });
    scalar(start + "gt" + type, [](Scc, A a, B b) { return a > b; });
    scalar(start + "ge" + type, [](Scc, A a, B b) { return a >= b; });
}

void defineScalarSums() {
    scalar("s_movk_i32", [](Scc, i16 k) { return i32{k}; });
    scalar("s_cmovk_i32", [](Scc scc, i32 old, i16 k) { return scc != 0 ? i32{k} : old; });
    scalar("s_addk_i32 s_addk_co_i32", [](Scc scc, i32 a, i16 k) { return overflowed(scc, i64{a} + k); });
    scalar("s_mulk_i32", [](Scc, i32 a, i16 k) { return i32(i64{a} * k); });
    scalar("s_add_u32 s_add_co_u32", [](Scc scc, u32 a, u32 b) { return carried(scc, u64{a} + b); });
    scalar("s_sub_u32 s_sub_co_u32", [](Scc scc, u32 a, u32 b) { return carried(scc, u64{a} - b); });
    scalar("s_addc_u32 s_add_co_ci_u32", [](Scc scc, u32 a, u32 b) { return carried(scc, u64{a} + b + scc); });
    scalar("s_subb_u32 s_sub_co_ci_u32", [](Scc scc, u32 a, u32 b) { return carried(scc, u64{a} - b - scc); });
    scalar("s_add_i32 s_add_co_i32", [](Scc scc, i32 a, i32 b) { return overflowed(scc, i64{a} + b); });
    scalar("s_sub_i32 s_sub_co_i32", [](Scc scc, i32 a, i32 b) { return overflowed(scc, i64{a} - b); });
    scalar("s_add_nc_u64", [](Scc, u64 a, u64 b) { return a + b; });
    scalar("s_sub_nc_u64", [](Scc, u64 a, u64 b) { return a - b; });
    scalar("s_mul_u64", [](Scc, u64 a, u64 b) { return a * b; });
    scalar("s_mul_i32", [](Scc, u32 a, u32 b) { return a * b; });
    scalar("s_mul_hi_u32", [](Scc, u32 a, u32 b) { return u32(u64{a} * b >> 32); });
    scalar("s_mul_hi_i32", [](Scc, i32 a, i32 b) { return i32(i64{a} * b >> 32); });
    scalar("s_min_i32", [](Scc scc, i32 a, i32 b) { return chosen(scc, a < b, a, b); });
    scalar("s_min_u32", [](Scc scc, u32 a, u32 b) { return chosen(scc, a < b, a, b); });
    scalar("s_max_i32", [](Scc scc, i32 a, i32 b) { return chosen(scc, a >= b, a, b); });
    scalar("s_max_u32", [](Scc scc, u32 a, u32 b) { return chosen(scc, a >= b, a, b); });
    scalar("s_abs_i32", [](Scc scc, i32 a) { return tested(scc, u32(std::abs(i64{a}))); });
    scalar("s_absdiff_i32", [](Scc scc, u32 a, u32 b) { return tested(scc, u32(std::abs(i64{i32(a - b)}))); });
    for (unsigned by = 1; by <= 4; ++by)
        scalar(orochi::concat("s_lshl", by, "_add_u32"),
               [by](Scc scc, u32 a, u32 b) { return carried(scc, (u64{a} << by) + b); });
}

void defineScalarParts() {
    scalar("s_sext_i32_i8", [](Scc, u32 a) { return bitField(i32(a), 0, 8); });
    scalar("s_sext_i32_i16", [](Scc, u32 a) { return bitField(i32(a), 0, 16); });
    scalar("s_pack_ll_b32_b16", [](Scc, u32 a, u32 b) { return (a & 0xffff) | b << 16; });
    scalar("s_pack_lh_b32_b16", [](Scc, u32 a, u32 b) { return (a & 0xffff) | (b & 0xffff0000); });
    scalar("s_pack_hl_b32_b16", [](Scc, u32 a, u32 b) { return a >> 16 | b << 16; });
    scalar("s_pack_hh_b32_b16", [](Scc, u32 a, u32 b) { return a >> 16 | (b & 0xffff0000); });
}

} // namespace

void defineScalarArithmetic() {
    defineScalarBits<u32>();
    defineScalarBits<u64>();
    defineScalarComparisons<i32, i32>("s_cmp_", "_i32");
    defineScalarComparisons<u32, u32>("s_cmp_", "_u32");
    defineScalarComparisons<u64, u64>("s_cmp_", "_u64");
    defineScalarComparisons<i32, i16>("s_cmpk_", "_i32");
    defineScalarComparisons<u32, u16>("s_cmpk_", "_u32");
    defineScalarSums();
    defineScalarParts();
}

// The float instructions of gfx12's scalar unit do what one lane of the vector ones does.
Handler bindScalarFloat(Instruction& instruction) {
    using orochi::contains, orochi::startsWith;
    const string& name = instruction.name;
    const bool isFloat = startsWith(name, "s_") && (contains(name, "_f32") || contains(name, "_f16"));
    if (!isFloat && !startsWith(name, "v_s_")) return {};
    Instruction ofOneLane = instruction;
    ofOneLane.name = "v_" + name.substr(isFloat ? 2 : 4);
    if (name == "s_cvt_hi_f32_f16") ofOneLane.name = "v_cvt_f32_f16", ofOneLane.operands.at(1).pickHalf(true);
    if (startsWith(name, "s_cmp_")) ofOneLane.operands.insert(ofOneLane.operands.begin(), {Operand::Scalar, kScc});
    if (!isDefined(ofOneLane.name)) return {};
    instruction.modifiers = {};
    return bind(ofOneLane);
}

} // namespace simulator
