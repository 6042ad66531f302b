// The steps around the Newton iteration of a division, which keep its terms clear of overflow and subnormals.
#include "float_bits.h"
#include "instructions.h"
#include "vector.h"

namespace simulator {
namespace {

template <class T>
struct Limits;
template <>
struct Limits<float> {
    static constexpr int kScale = 64, kWidestGap = 96, kTinyNumerator = 24, kUnderflow = -150, kBias = 127;
    using Wider = double;
};
template <>
struct Limits<double> {
    static constexpr int kScale = 128, kWidestGap = 768, kTinyNumerator = 53, kUnderflow = -1075, kBias = 1023;
    using Wider = long double;
};

template <class T>
int exponentField(T a) {
    return int((bitCast<NativeBits<T>>(a) & lowBits(sizeof(T) * 8 - 1)) >> fractionBits(sizeof(T) * 8));
}

// `own` is the numerator or the denominator. The carry says that only one of them is scaled, which v_div_fmas undoes.
// The hardware decides by the exponents alone, though the documents speak of subnormal quotients.
template <class T>
WithCarry<T> scaledForDivision(T own, T denominator, T numerator) {
    using L = Limits<T>;
    const int above = exponentField(numerator), below = exponentField(denominator);
    const bool isHuge = above - below >= L::kWidestGap, isTiny = below - above >= L::kWidestGap;
    if (numerator == 0 || denominator == 0) return {-std::numeric_limits<T>::quiet_NaN(), isHuge || isTiny};
    const bool hasTinyReciprocal = below >= 2 * L::kBias - 1;
    int direction = hasTinyReciprocal ? -1 : 1;
    if (isHuge || isTiny) {
        const bool scalesDenominator = isHuge || hasTinyReciprocal;
        if (scalesDenominator != (own == denominator)) direction = 0;
    } else if (!hasTinyReciprocal && below != 0 && above > L::kTinyNumerator) {
        direction = 0;
    }
    return {direction == 0 ? own : std::ldexp(own, direction * L::kScale), isHuge || isTiny};
}

// The sum is scaled before its one rounding. Rounding it to odd in a wider type first does not disturb that.
template <class T>
T fmaAndScale(T a, T b, T c) {
    using Wider = typename Limits<T>::Wider;
    const auto sum = [&](Rounding::Mode mode) {
        const Rounding rounding(mode);
        const volatile Wider first = a, result = std::fma(first, Wider{b}, Wider{c}); // volatile keeps it in the scope
        return result;
    };
    const Wider down = sum(Rounding::Downward), up = sum(Rounding::Upward);
    const Wider odd = (bitCast<u64>(down) & 1) != 0 ? down : up;
    return T(std::ldexp(odd, exponentField(c) > Limits<T>::kBias ? Limits<T>::kScale : -Limits<T>::kScale));
}

template <class T>
T fixedQuotient(T estimate, T denominator, T numerator) {
    using N = Native<T>;
    if (isNan(numerator) || isNan(denominator)) return quieted(isNan(numerator) ? numerator : denominator);
    const N quotient = N(numerator) / N(denominator);
    const auto isOrdinary = [](N value) { return std::isfinite(value) && value != 0; };
    if (!isOrdinary(numerator) || !isOrdinary(denominator)) return quotient;
    if constexpr (!std::is_same_v<T, Half>) {
        const bool underflows = exponentField(numerator) - exponentField(denominator) < Limits<T>::kUnderflow;
        if (underflows || !std::isfinite(estimate)) return std::copysign(underflows ? 0 : N(INFINITY), quotient);
    }
    return std::copysign(N(estimate), quotient);
}

LaneFunction keepingSubnormals(LaneFunction function, unsigned sources) {
    function.unflushedSources = sources;
    return function;
}

template <class T>
void defineDivisionOf(const std::string& type) {
    // No mode flushes what is scaled, so the result is given as bits.
    vector("v_div_scale" + type, [](T own, T denominator, T numerator) {
        const WithCarry<T> result = scaledForDivision(own, denominator, numerator);
        return WithCarry<NativeBits<T>>{bitCast<NativeBits<T>>(result.value), result.carry};
    });
    const auto fmas = [](T a, T b, T c, bool scales) { return scales ? fmaAndScale(a, b, c) : std::fma(a, b, c); };
    defineVector("v_div_fmas" + type, keepingSubnormals(perLane(fmas), 3), Implicit::Vcc);
    const auto fixup = [](T a, T b, T c) { return fixedQuotient(a, b, c); };
    defineVector("v_div_fixup" + type, keepingSubnormals(perLane(fixup), 1), Implicit::None);
}

} // namespace

void defineDivision() {
    defineDivisionOf<float>("_f32");
    defineDivisionOf<double>("_f64");
    vector("v_div_fixup_f16 v_div_fixup_legacy_f16", [](Half a, Half b, Half c) { return fixedQuotient(a, b, c); });
}

} // namespace simulator
