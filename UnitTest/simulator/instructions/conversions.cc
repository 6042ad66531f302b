// Conversions between the vector unit's types.
#include "float_bits.h"
#include "instructions.h"
#include "vector.h"

namespace simulator {
namespace {

template <class I>
I saturated(double a) {
    using Bounds = std::numeric_limits<I>;
    return std::isnan(a) ? 0 : I(std::clamp<double>(a, Bounds::min(), Bounds::max()));
}

/// 1 becomes the type's greatest value.
template <class I>
I normalized(double a) {
    return saturated<I>(std::nearbyint(std::clamp(a, -1.0, 1.0) * std::numeric_limits<I>::max()));
}

template <class I>
u32 packed(I low, I high) {
    return u16(low) | u32{u16(high)} << 16;
}

void defineToFloats() {
    vector("v_cvt_f32_i32", [](i32 a) { return float(a); });
    vector("v_cvt_f32_u32", [](u32 a) { return float(a); });
    vector("v_cvt_f64_i32", [](i32 a) { return double(a); });
    vector("v_cvt_f64_u32", [](u32 a) { return std::fabs(double(a)); }); // the host may give -0 when rounding down
    vector("v_cvt_f16_i16", [](i16 a) { return Half(a); });
    vector("v_cvt_f16_u16", [](u16 a) { return Half(a); });
    vector("v_cvt_f32_f64", [](double a) { return float(a); });
    vector("v_cvt_f64_f32", [](float a) { return double(a); });
    vector("v_cvt_f16_f32", [](float a) { return Half(a); });
    vector("v_cvt_f32_f16", [](Half a) { return float(a); });
    vector("v_cvt_off_f32_i4", [](u32 a) { return float(signExtended(a, 4)) / 16; });
    for (unsigned byte = 0; byte < 4; ++byte)
        vector("v_cvt_f32_ubyte" + std::to_string(byte), [byte](u32 a) { return float(i32(a >> 8 * byte & 0xff)); });
}

void defineToIntegers() {
    vector("v_cvt_i32_f32", [](float a) { return saturated<i32>(a); });
    vector("v_cvt_u32_f32", [](float a) { return saturated<u32>(a); });
    vector("v_cvt_i32_f64", [](double a) { return saturated<i32>(a); });
    vector("v_cvt_u32_f64", [](double a) { return saturated<u32>(a); });
    vector("v_cvt_i16_f16", [](Half a) { return saturated<i16>(a); });
    vector("v_cvt_u16_f16", [](Half a) { return saturated<u16>(a); });
    vector("v_cvt_flr_i32_f32 v_cvt_floor_i32_f32", [](float a) { return saturated<i32>(std::floor(a)); });
    vector("v_cvt_rpi_i32_f32 v_cvt_nearest_i32_f32", [](float a) { return saturated<i32>(std::floor(a + 0.5)); });
    vector("v_cvt_norm_i16_f16", [](Half a) { return normalized<i16>(a); });
    vector("v_cvt_norm_u16_f16", [](Half a) { return normalized<u16>(a); });
    vector("v_cvt_u32_u16", [](u16 a) { return u32{a}; });
    vector("v_cvt_i32_i16", [](i16 a) { return i32{a}; });
}

// Unlike the other conversions to integers, it rounds in the wave's mode.
Handler bindByteInsertion(Instruction& i) {
    const auto insert = [](float a, u32 byte, u32 old) {
        const unsigned at = 8 * (byte & 3);
        return (old & ~(0xffU << at)) | u32{saturated<u8>(std::nearbyint(a))} << at;
    };
    return [run = bindVector(i, perLane(insert))](Wave& wave) {
        const Rounding rounding(roundingMode(wave, 32));
        run(wave);
    };
}

void definePacking() {
    vector("v_pack_b32_f16", [](Half a, Half b) {
        const auto bitsOf = [](Half x) { return halfBits(isNan(x) ? quieted(x) : x); };
        return packed(bitsOf(a), bitsOf(b));
    });
    vector("v_cvt_pkrtz_f16_f32 v_cvt_pk_rtz_f16_f32", [](float a, float b) {
        const Rounding rounding(Rounding::TowardZero);
        return packed(halfBits(a), halfBits(b));
    });
    vector("v_cvt_pk_u16_u32", [](u32 a, u32 b) { return packed(saturated<u16>(a), saturated<u16>(b)); });
    vector("v_cvt_pk_i16_i32", [](i32 a, i32 b) { return packed(saturated<i16>(a), saturated<i16>(b)); });
    vector("v_cvt_pk_u16_f32", [](float a, float b) { return packed(saturated<u16>(a), saturated<u16>(b)); });
    vector("v_cvt_pk_i16_f32", [](float a, float b) { return packed(saturated<i16>(a), saturated<i16>(b)); });
    vector("v_cvt_pknorm_i16_f32 v_cvt_pk_norm_i16_f32",
           [](float a, float b) { return packed(normalized<i16>(a), normalized<i16>(b)); });
    vector("v_cvt_pknorm_u16_f32 v_cvt_pk_norm_u16_f32",
           [](float a, float b) { return packed(normalized<u16>(a), normalized<u16>(b)); });
    vector("v_cvt_pknorm_i16_f16 v_cvt_pk_norm_i16_f16",
           [](Half a, Half b) { return packed(normalized<i16>(a), normalized<i16>(b)); });
    vector("v_cvt_pknorm_u16_f16 v_cvt_pk_norm_u16_f16",
           [](Half a, Half b) { return packed(normalized<u16>(a), normalized<u16>(b)); });
    define("v_cvt_pk_u8_f32", bindByteInsertion);
    vector("v_sat_pk_u8_i16", [](u32 a) { return u16(saturated<u8>(i16(a)) | saturated<u8>(i16(a >> 16)) << 8); });
}

} // namespace

void defineConversions() {
    defineToFloats();
    defineToIntegers();
    definePacking();
}

} // namespace simulator
