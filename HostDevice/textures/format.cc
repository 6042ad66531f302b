#include "format.h"

namespace orochi::host {
namespace {

struct Element {
    hipArray_Format name;
    hipChannelFormatKind kind;
    unsigned bytes;
};

// In the order of hipResourceViewFormat, which has each with 1, 2 and 4 channels.
constexpr Element kElements[] = {{HIP_AD_FORMAT_UNSIGNED_INT8, hipChannelFormatKindUnsigned, 1},
                                 {HIP_AD_FORMAT_SIGNED_INT8, hipChannelFormatKindSigned, 1},
                                 {HIP_AD_FORMAT_UNSIGNED_INT16, hipChannelFormatKindUnsigned, 2},
                                 {HIP_AD_FORMAT_SIGNED_INT16, hipChannelFormatKindSigned, 2},
                                 {HIP_AD_FORMAT_UNSIGNED_INT32, hipChannelFormatKindUnsigned, 4},
                                 {HIP_AD_FORMAT_SIGNED_INT32, hipChannelFormatKindSigned, 4},
                                 {HIP_AD_FORMAT_HALF, hipChannelFormatKindFloat, 2},
                                 {HIP_AD_FORMAT_FLOAT, hipChannelFormatKindFloat, 4}};

hipError_t refuseFormat() {
    return failWith(hipErrorInvalidValue,
                    "a texel has 1, 2 or 4 equal channels: integers of 8, 16 or 32 bits, or floats of 16 or 32");
}

} // namespace

hipChannelFormatDesc Format::channelDescription() const {
    const auto bits = [this](unsigned channel) { return channel < channels ? static_cast<int>(channelBytes * 8) : 0; };
    return {bits(0), bits(1), bits(2), bits(3), kind};
}

hipArray_Format Format::arrayFormat() const {
    for (const Element& element : kElements)
        if (element.kind == kind && element.bytes == channelBytes) return element.name;
    return {};
}

hipError_t getFormat(Format& format, hipArray_Format element, unsigned channels) {
    for (const Element& known : kElements)
        if (known.name == element && (channels == 1 || channels == 2 || channels == 4))
            return format = {known.kind, known.bytes, channels}, hipSuccess;
    return refuseFormat();
}

hipError_t getFormat(Format& format, const hipChannelFormatDesc& description) {
    const auto [x, y, z, w, kind] = description;
    const unsigned channels = y == 0 ? 1 : z == 0 ? 2 : 4;
    ORO_TRY(getFormat(format, Format{kind, static_cast<unsigned>(x) / 8, channels}.arrayFormat(), channels));
    const hipChannelFormatDesc whole = format.channelDescription();
    return whole.x == x && whole.y == y && whole.z == z && whole.w == w ? hipSuccess : refuseFormat();
}

hipError_t getFormat(Format& format, hipResourceViewFormat view) {
    if (view > hipResViewFormatFloat4)
        return failWith(hipErrorNotSupported, "the host device does not decode block-compressed textures");
    if (view <= hipResViewFormatNone) return view == hipResViewFormatNone ? hipSuccess : refuseFormat();
    return getFormat(format, kElements[(view - 1) / 3].name, 1U << static_cast<unsigned>(view - 1) % 3);
}

} // namespace orochi::host
