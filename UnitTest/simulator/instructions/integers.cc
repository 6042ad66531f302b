// The vector unit's integer instructions. A line has an instruction's names in all the generations.
#include "instructions.h"
#include "vector.h"

namespace simulator {
namespace {

using std::string;

template <class T>
void defineOrder(const string& type) {
    vector("v_cmp_eq" + type, [](T a, T b) { return a == b; });
    vector("v_cmp_ne" + type, [](T a, T b) { return a != b; });
    vector("v_cmp_lt" + type, [](T a, T b) { return a < b; });
    vector("v_cmp_le" + type, [](T a, T b) { return a <= b; });
    vector("v_cmp_gt" + type, [](T a, T b) { return a > b; });
    vector("v_cmp_ge" + type, [](T a, T b) { return a >= b; });
}

template <class T>
void defineIntegerArithmetic(const string& type) {
    using std::max, std::min;
    defineOrder<T>(type);
    vector("v_add" + type + " v_add_nc" + type, [](T a, T b) { return Exact<T>{i64{a} + b}; });
    vector("v_sub" + type + " v_sub_nc" + type, [](T a, T b) { return Exact<T>{i64{a} - b}; });
    vector("v_subrev" + type + " v_subrev_nc" + type, [](T a, T b) { return Exact<T>{i64{b} - a}; });
    vector("v_min" + type, [](T a, T b) { return min(a, b); });
    vector("v_max" + type, [](T a, T b) { return max(a, b); });
    vector("v_min3" + type, [](T a, T b, T c) { return min(min(a, b), c); });
    vector("v_max3" + type, [](T a, T b, T c) { return max(max(a, b), c); });
    vector("v_med3" + type, [](T a, T b, T c) { return max(min(a, b), min(max(a, b), c)); });
    if constexpr (sizeof(T) == 4) {
        vector("v_minmax" + type, [](T a, T b, T c) { return max(min(a, b), c); });
        vector("v_maxmin" + type, [](T a, T b, T c) { return min(max(a, b), c); });
    }
}

template <class T>
void defineBits() {
    using Count = std::conditional_t<sizeof(T) == 2, u16, u32>;
    constexpr unsigned kLast = sizeof(T) * 8 - 1;
    const string n = std::to_string(kLast + 1);
    vector("v_mov_b" + n, [](T a) { return a; });
    vector("v_lshlrev_b" + n, [](Count by, T a) { return T(a << (by & kLast)); });
    vector("v_lshrrev_b" + n, [](Count by, T a) { return T(a >> (by & kLast)); });
    vector("v_ashrrev_i" + n, [](Count by, std::make_signed_t<T> a) { return decltype(a)(a >> (by & kLast)); });
    if constexpr (sizeof(T) < 8) {
        vector("v_not_b" + n, [](T a) { return T(~a); });
        vector("v_and_b" + n, [](T a, T b) { return T(a & b); });
        vector("v_or_b" + n, [](T a, T b) { return T(a | b); });
        vector("v_xor_b" + n, [](T a, T b) { return T(a ^ b); });
        const auto choose = [](T a, T b, bool takesSecond) { return takesSecond ? b : a; };
        vector("v_cndmask_b" + n, choose, Implicit::Vcc);
    }
}

u32 permutedBytes(u32 high, u32 low, u32 selectors) {
    const u64 bytes = u64{high} << 32 | low;
    u32 result = 0;
    for (unsigned i = 0; i < 32; i += 8) {
        const unsigned s = selectors >> i & 0xff;
        const bool isFull = s > 12 || (s >= 8 && s < 12 && (bytes >> (16 * (s - 8) + 15) & 1) != 0);
        result |= u32(s < 8 ? bytes >> 8 * s & 0xff : isFull ? 0xff : 0) << i;
    }
    return result;
}

u32 averagedBytes(u32 a, u32 b, u32 rounding) {
    u32 result = 0;
    for (unsigned i = 0; i < 32; i += 8) result |= ((a >> i & 0xff) + (b >> i & 0xff) + (rounding >> i & 1)) / 2 << i;
    return result;
}

void defineWords() {
    vector("v_accvgpr_read_b32 v_accvgpr_write_b32 v_accvgpr_mov_b32", [](u32 a) { return a; });
    vector("v_xnor_b32", [](u32 a, u32 b) { return ~(a ^ b); });
    vector("v_and_or_b32", [](u32 a, u32 b, u32 c) { return (a & b) | c; });
    vector("v_or3_b32", [](u32 a, u32 b, u32 c) { return a | b | c; });
    vector("v_xor3_b32", [](u32 a, u32 b, u32 c) { return a ^ b ^ c; });
    vector("v_add3_u32", [](u32 a, u32 b, u32 c) { return a + b + c; });
    vector("v_xad_u32", [](u32 a, u32 b, u32 c) { return (a ^ b) + c; });
    vector("v_lshl_or_b32", [](u32 a, u32 by, u32 c) { return a << (by & 31) | c; });
    vector("v_lshl_add_u32", [](u32 a, u32 by, u32 c) { return (a << (by & 31)) + c; });
    vector("v_lshl_add_u64", [](u64 a, u32 by, u64 c) { return (a << (by & 7)) + c; });
    vector("v_add_lshl_u32", [](u32 a, u32 b, u32 by) { return (a + b) << (by & 31); });
    vector("v_bfe_u32", [](u32 a, u32 start, u32 width) { return bitField(a, start & 31, width & 31); });
    vector("v_bfe_i32", [](i32 a, u32 start, u32 width) { return bitField(a, start & 31, width & 31); });
    vector("v_bfi_b32", [](u32 mask, u32 a, u32 b) { return (mask & a) | (~mask & b); });
    vector("v_bfm_b32", [](u32 width, u32 start) { return u32(lowBits(width & 31) << (start & 31)); });
    vector("v_bfrev_b32", [](u32 a) { return reversed(a); });
    vector("v_alignbit_b32", [](u32 a, u32 b, u32 by) { return u32((u64{a} << 32 | b) >> (by & 31)); });
    vector("v_alignbyte_b32", [](u32 a, u32 b, u32 by) { return u32((u64{a} << 32 | b) >> 8 * (by & 3)); });
    vector("v_perm_b32", [](u32 a, u32 b, u32 c) { return permutedBytes(a, b, c); });
    vector("v_lerp_u8", [](u32 a, u32 b, u32 c) { return averagedBytes(a, b, c); });
    vector("v_bcnt_u32_b32", [](u32 a, u32 b) { return u32(__builtin_popcount(a)) + b; });
    vector("v_ffbh_u32 v_clz_i32_u32", [](u32 a) { return leadingZeros(a); });
    vector("v_ffbh_i32 v_cls_i32", [](i32 a) { return leadingZeros(u32(a < 0 ? ~a : a)); });
    vector("v_ffbl_b32 v_ctz_i32_b32", [](u32 a) { return trailingZeros(a); });
}

i64 low24(u32 a) { return a & 0xffffff; }
i64 low24(i32 a) { return signExtended(u32(a), 24); }

template <class Narrow, class Wide>
WithCarry<Wide> multipliedWide(Narrow a, Narrow b, Wide c) {
    __extension__ using Huge = __int128;
    const Huge sum = Huge{a} * b + c;
    return {Wide(sum), (sum >> 64 & 1) != 0};
}

void defineProducts() {
    vector("v_mul_lo_u16", [](u16 a, u16 b) { return u16(u32{a} * b); });
    vector("v_mul_lo_u32", [](u32 a, u32 b) { return a * b; });
    vector("v_mul_hi_u32", [](u32 a, u32 b) { return u32(u64{a} * b >> 32); });
    vector("v_mul_hi_i32", [](i32 a, i32 b) { return i32(i64{a} * b >> 32); });
    vector("v_mul_u32_u24", [](u32 a, u32 b) { return Exact<u32>{low24(a) * low24(b)}; });
    vector("v_mul_i32_i24", [](i32 a, i32 b) { return Exact<i32>{low24(a) * low24(b)}; });
    vector("v_mul_hi_u32_u24", [](u32 a, u32 b) { return u32(low24(a) * low24(b) >> 32); });
    vector("v_mul_hi_i32_i24", [](i32 a, i32 b) { return i32(low24(a) * low24(b) >> 32); });
    vector("v_mad_u32_u24", [](u32 a, u32 b, u32 c) { return Exact<u32>{low24(a) * low24(b) + c}; });
    vector("v_mad_i32_i24", [](i32 a, i32 b, i32 c) { return Exact<i32>{low24(a) * low24(b) + c}; });
    vector("v_mad_u16 v_mad_legacy_u16", [](u16 a, u16 b, u16 c) { return Exact<u16>{i64{a} * b + c}; });
    vector("v_mad_i16 v_mad_legacy_i16", [](i16 a, i16 b, i16 c) { return Exact<i16>{i64{a} * b + c}; });
    vector("v_mad_u32_u16", [](u16 a, u16 b, u32 c) { return Exact<u32>{i64{a} * b + c}; });
    vector("v_mad_i32_i16", [](i16 a, i16 b, i32 c) { return Exact<i32>{i64{a} * b + c}; });
    vector("v_mad_u64_u32 v_mad_co_u64_u32", [](u32 a, u32 b, u64 c) { return multipliedWide(a, b, c); });
    vector("v_mad_i64_i32 v_mad_co_i64_i32", [](i32 a, i32 b, i64 c) { return multipliedWide(a, b, c); });
}

WithCarry<Exact<u32>> withCarry(i64 sum) { return {{sum}, (sum >> 32 & 1) != 0}; }

void defineCarries() {
    vector("v_add_co_u32", [](u32 a, u32 b) { return withCarry(i64{a} + b); });
    vector("v_sub_co_u32", [](u32 a, u32 b) { return withCarry(i64{a} - b); });
    vector("v_subrev_co_u32", [](u32 a, u32 b) { return withCarry(i64{b} - a); });
    vector("v_addc_co_u32 v_add_co_ci_u32", [](u32 a, u32 b, bool c) { return withCarry(i64{a} + b + i64{c}); });
    vector("v_subb_co_u32 v_sub_co_ci_u32", [](u32 a, u32 b, bool c) { return withCarry(i64{a} - b - i64{c}); });
    vector("v_subbrev_co_u32 v_subrev_co_ci_u32", [](u32 a, u32 b, bool c) { return withCarry(i64{b} - a - i64{c}); });
}

} // namespace

void defineIntegers() {
    defineIntegerArithmetic<u16>("_u16");
    defineIntegerArithmetic<i16>("_i16");
    defineIntegerArithmetic<u32>("_u32");
    defineIntegerArithmetic<i32>("_i32");
    defineOrder<u64>("_u64");
    defineOrder<i64>("_i64");
    defineBits<u16>();
    defineBits<u32>();
    defineBits<u64>();
    defineWords();
    defineProducts();
    defineCarries();
}

} // namespace simulator
