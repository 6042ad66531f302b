// The vector unit's float arithmetic. What the hardware only approximates is as exact here as the host's library.
#include "float_bits.h"
#include "instructions.h"
#include "vector.h"

#include <Orochi/platform/text.h>

namespace simulator {
namespace {

using std::string;

// The approximating 32-bit instructions flush subnormals in every mode.
template <class T>
T coarse(T a) {
    if constexpr (std::is_same_v<T, float>) return flushed(a);
    return a;
}

// The sine of a number of turns, exact at the quarters.
double sineOfTurns(double turns) {
    const double near = std::remainder(turns, 1.0);
    const double sine = std::sin(2 * M_PI * (std::fabs(near) > 0.25 ? std::copysign(0.5, near) - near : near));
    return sine == 0 && turns != 0 ? 0 : sine;
}

// 53 bits of 2/pi, from a place that depends on the argument's exponent.
double piecesOfTwoOverPi(double a, u32 piece) {
    constexpr u64 kBits[] = {0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
                             0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
                             0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
                             0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
                             0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};
    const int exponent = int(bitCast<u64>(a) >> 52 & 0x7ff),
              first = 53 * int(piece & 31) + std::max(exponent - 1077, 0);
    u64 bits = 0;
    for (int i = first; i < first + 53; ++i) bits = bits << 1 | (i < 1201 ? kBits[i / 64] >> (63 - i % 64) & 1 : 0);
    return std::ldexp(double(bits), -53 - first + (exponent >= 1968 ? 128 : 0));
}

// The bit of v_cmp_class: two kinds of NaN, then from minus to plus infinity.
unsigned classOf(u64 bits, unsigned width) {
    const unsigned low = fractionBits(width);
    const u64 fraction = bits & lowBits(low), exponent = (bits & lowBits(width - 1)) >> low;
    const bool isSpecial = exponent == lowBits(width - 1 - low);
    if (isSpecial && fraction != 0) return unsigned(fraction >> (low - 1));
    const unsigned size = isSpecial ? 3 : exponent != 0 ? 2 : fraction != 0 ? 1 : 0;
    return (bits >> (width - 1) & 1) != 0 ? 5 - size : 6 + size;
}

template <class T, class Bits>
void defineFloatComparisons(const string& type) {
    // Each with the outcomes that it accepts: 1 less, 2 equal, 4 greater, 8 unordered.
    const std::vector<string> names = splitOutsideBrackets("f lt eq le gt lg ge o u nge nlg ngt nle neq nlt t");
    for (unsigned accepted = 0; accepted < names.size(); ++accepted) {
        const string alias = accepted == 15 ? " v_cmp_tru" + type : "";
        vector(orochi::concat("v_cmp_", names[accepted], type, alias), [accepted](T a, T b) {
            const unsigned ordered = unsigned(a < b) | unsigned(a == b) << 1 | unsigned(a > b) << 2;
            return (accepted & (ordered | unsigned(ordered == 0) << 3)) != 0;
        });
    }
    // It looks at the bits, so no mode flushes them. Its constants are still floats.
    define("v_cmp_class" + type + " v_cmpx_class" + type, [](Instruction& i) {
        Operand& source = i.operands.at(i.operands.size() - 2);
        source = resolved(source, kType<T>);
        return bindVector(i, perLane([](Bits a, u32 set) { return (set >> classOf(a, sizeof(Bits) * 8) & 1) != 0; }));
    });
}

// The older instructions, in the IEEE mode that kernels have: only a signalling NaN wins.
template <class T>
T extremeUnlessSignalling(bool wantsLess, T a, T b) {
    return isSignalling(a) ? quieted(a) : isSignalling(b) ? quieted(b) : extremeNumber(wantsLess, a, b);
}

// IEEE 754's minimum and maximum: any NaN wins.
template <class T>
T extremeOrNan(bool wantsLess, T a, T b) {
    if (isSignalling(a) || isSignalling(b)) return extremeUnlessSignalling(wantsLess, a, b);
    return isNan(a) ? a : isNan(b) ? b : extremeNumber(wantsLess, a, b);
}

template <class T, T (*kExtreme)(bool, T, T)>
void defineExtremes(const string& min, const string& max, const string& ending) {
    for (const bool less : {true, false}) {
        const string &own = less ? min : max, &other = less ? max : min;
        vector(orochi::concat("v_", own, ending), [less](T a, T b) { return kExtreme(less, a, b); });
        if constexpr (!std::is_same_v<T, double>) {
            vector(orochi::concat("v_", own, '3', ending),
                   [less](T a, T b, T c) { return kExtreme(less, kExtreme(less, a, b), c); });
            vector(orochi::concat("v_", own, other, ending),
                   [less](T a, T b, T c) { return kExtreme(!less, kExtreme(less, a, b), c); });
        }
    }
    if (min != "min" || std::is_same_v<T, double>) return;
    vector("v_med3" + ending, [](T a, T b, T c) {
        if (isNan(a) || isNan(b) || isNan(c)) return kExtreme(true, kExtreme(true, a, b), c);
        const T most = kExtreme(false, kExtreme(false, a, b), c);
        return most == a ? kExtreme(false, b, c) : kExtreme(false, a, most == b ? c : b);
    });
}

template <class T>
void defineFloatArithmetic(const string& type) {
    using N = Native<T>;
    using Int = std::conditional_t<std::is_same_v<T, Half>, i16, i32>;
    const auto op = [&](const string& names, auto function, Implicit implicit = Implicit::None) {
        for (const string& name : splitOutsideBrackets(names))
            vector(orochi::concat("v_", name, type), function, implicit);
    };
    op("add", [](T a, T b) -> T { return a + b; });
    op("sub", [](T a, T b) -> T { return a - b; });
    op("subrev", [](T a, T b) -> T { return b - a; });
    op("mul", [](T a, T b) -> T { return a * b; });
    const auto fma = [](T a, T b, T c) -> T { return std::fma(N(a), N(b), N(c)); };
    op("fma fmaak fmamk", fma);
    op("fmac", fma, Implicit::Destination);
    if constexpr (std::is_same_v<T, Half>) op("fma_legacy", fma);
    defineExtremes<T, extremeUnlessSignalling<T>>("min", "max", type);
    defineExtremes<T, extremeNumber<T>>("min", "max", "_num" + type);
    defineExtremes<T, extremeOrNan<T>>("minimum", "maximum", type);

    op("trunc", [](T a) { return isNan(a) ? quieted(a) : T(std::trunc(N(a))); });
    op("ceil", [](T a) { return isNan(a) ? quieted(a) : T(std::ceil(N(a))); });
    op("floor", [](T a) { return isNan(a) ? quieted(a) : T(std::floor(N(a))); });
    op("rndne",
       [](T a) -> T { return std::isinf(N(a)) ? N(a) : std::copysign(N(a) - std::remainder(N(a), N(1)), N(a)); });
    op("fract", [](T a) -> T {
        constexpr N kBelowOne = 1 - N(1) / N(u64{2} << fractionBits(kType<T>.bits));
        const N part = N(a) - std::floor(N(a));
        return part > kBelowOne ? kBelowOne : part;
    });
    op("ldexp", [](T a, Int by) -> T { // a half must not leave the range of the double that holds it
        return std::ldexp(N(a), std::is_same_v<T, Half> ? std::clamp<int>(by, -99, 99) : by);
    });
    op("frexp_mant", [](T a) -> T {
        int exponent = 0;
        return std::frexp(N(a), &exponent);
    });
    op(sizeof(Int) == 2 ? "frexp_exp_i16" : "frexp_exp_i32",
       [](T a) { return Int(std::isfinite(N(a)) && a != 0 ? std::ilogb(N(a)) + 1 : 0); });

    op("rcp rcp_iflag", [](T a) { return coarse<T>(1 / coarse(a)); });
    op("sqrt", [](T a) -> T { return std::sqrt(N(coarse(a))); });
    op("rsq", [](T a) { return T(1 / std::sqrt(double(coarse(a)))); });
    if constexpr (!std::is_same_v<T, double>) {
        op("exp", [](T a) { return coarse(T(std::exp2(double(a)))); });
        op("log", [](T a) { return T(std::log2(double(coarse(a)))); });
        op("sin", [](T a) { return T(sineOfTurns(a)); });
        op("cos", [](T a) { return T(sineOfTurns(0.25 - std::fabs(std::remainder(double(a), 1.0)))); });
    }
}

// These round the product, and flush subnormals in every mode.
void defineUnfused() {
    const auto mad = [](float a, float b, float c) { return flushed(flushed(flushed(a) * flushed(b)) + flushed(c)); };
    vector("v_mad_f32 v_madak_f32 v_madmk_f32", mad);
    vector("v_mac_f32", mad, Implicit::Destination);
    const auto madOfHalves = [](Half a, Half b, Half c) {
        const auto normal = [](double x) { return halfValue(u32(flushed(halfBits(x), 16))); };
        return Half(normal(normal(normal(a) * normal(b)) + normal(c)));
    };
    vector("v_mad_f16 v_mad_legacy_f16 v_madak_f16 v_madmk_f16", madOfHalves);
    vector("v_mac_f16", madOfHalves, Implicit::Destination);
}

// Zero times anything is zero in these.
void defineLegacyProducts() {
    vector("v_mul_legacy_f32 v_mul_dx9_zero_f32", [](float a, float b) { return a == 0 || b == 0 ? 0 : a * b; });
    const auto fma = [](float a, float b, float c) { return a == 0 || b == 0 ? c : std::fma(a, b, c); };
    vector("v_fma_legacy_f32 v_fma_dx9_zero_f32", fma);
    vector("v_fmac_legacy_f32 v_fmac_dx9_zero_f32", fma, Implicit::Destination);
}

struct CubePlace {
    float face, s, t, major;
};

CubePlace placeOnCube(float x, float y, float z) {
    if (std::fabs(z) >= std::fabs(x) && std::fabs(z) >= std::fabs(y)) return {z < 0 ? 5.F : 4.F, z < 0 ? -x : x, -y, z};
    if (std::fabs(y) >= std::fabs(x)) return {y < 0 ? 3.F : 2.F, x, y < 0 ? -z : z, y};
    return {x < 0 ? 1.F : 0.F, x < 0 ? z : -z, -y, x};
}

} // namespace

void defineFloats() {
    defineFloatComparisons<Half, u16>("_f16");
    defineFloatComparisons<float, u32>("_f32");
    defineFloatComparisons<double, u64>("_f64");
    defineFloatArithmetic<Half>("_f16");
    defineFloatArithmetic<float>("_f32");
    defineFloatArithmetic<double>("_f64");
    defineUnfused();
    defineLegacyProducts();
    vector("v_trig_preop_f64", [](double a, u32 piece) { return piecesOfTwoOverPi(a, piece); });
    vector("v_cubeid_f32", [](float x, float y, float z) { return placeOnCube(x, y, z).face; });
    vector("v_cubesc_f32", [](float x, float y, float z) { return placeOnCube(x, y, z).s; });
    vector("v_cubetc_f32", [](float x, float y, float z) { return placeOnCube(x, y, z).t; });
    vector("v_cubema_f32", [](float x, float y, float z) { return 2 * placeOnCube(x, y, z).major; });
}

} // namespace simulator
