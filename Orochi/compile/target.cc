#include "target.h"

#include "../abi/host_device.h"
#include "../core/common.gen.h"
#include "../core/errors.h"
#include "../platform/text.h"

#include <algorithm>
#include <utility>

namespace orochi {
namespace compile {

int Target::number() const {
    const std::vector<int> numbers = numbersIn(name);
    return numbers.empty() ? 0 : numbers.front();
}

unsigned Target::waveSize() const {
    if (kind == Kind::Host) return number() == 64 ? 64 : 32;
    return kind == Kind::Amd && !startsWith(name, "gfx1") ? 64 : 32;
}

int Target::fitFor(const Target& device) const {
    if (kind == Kind::Host) {
        const bool isCheckedAlike = contains(name, host::kCheckFeature) == contains(device.name, host::kCheckFeature);
        return processor() != device.processor() ? 0 : isCheckedAlike ? 2 : 1;
    }
    if (kind == Kind::Amd) {
        // Code that leaves a feature open runs either way.
        const std::vector<std::string> wanted = split(name, ":");
        const std::vector<std::string> present = split(device.name, ":");
        const auto isPresent = [&](const std::string& part) {
            return std::count(present.begin(), present.end(), part) != 0;
        };
        return std::all_of(wanted.begin(), wanted.end(), isPresent) ? static_cast<int>(wanted.size()) : 0;
    }
    if (device.kind != Kind::Cubin || number() > device.number()) return 0;
    const bool isSameFamily = number() / 10 == device.number() / 10;
    if ((name.back() == 'a' && number() != device.number()) || (name.back() == 'f' && !isSameFamily)) return 0;
    constexpr int kCubinBonus = 100000; // PTX must still be compiled by the driver
    const int fit = 2 * number() + (isDigit(name.back()) ? 0 : 1);
    if (kind == Kind::Ptx) return fit;
    return isSameFamily ? kCubinBonus + fit : 0;
}

oroError_t parseTarget(Target& target, const std::string& name) {
    using Kind = Target::Kind;
    constexpr std::pair<std::string_view, Kind> kPrefixes[] = {
        {"sm_", Kind::Cubin}, {"compute_", Kind::Ptx}, {"gfx", Kind::Amd}, {host::kTargetPrefix, Kind::Host}};
    const bool isPlain =
        name.size() < 64 && name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_:+-") == std::string::npos;
    for (const auto& [prefix, kind] : kPrefixes) {
        if (!isPlain || !startsWith(name, prefix) || !isDigit(name[prefix.size()])) continue;
        target = {kind, name};
        if (kind != Kind::Host || target.number() == 32 || target.number() == 64) return oroSuccess;
    }
    return fail(oroErrorInvalidValue,
                concat('"', name, "\" is not a target such as sm_90, compute_80, gfx1100 or host32"));
}

oroError_t getDeviceTarget(Target& target, oroDevice device) {
    if (oroGetDeviceAPI(device) == ORO_API_HIP) {
        oroDeviceProp_t properties{};
        ORO_TRY(oroGetDeviceProperties(&properties, device));
        return parseTarget(target, properties.gcnArchName);
    }
    int major = 0;
    int minor = 0;
    ORO_TRY(oroDeviceComputeCapability(&major, &minor, device));
    return parseTarget(target, concat("sm_", major, minor));
}

oroError_t getCurrentTarget(Target& target) {
    int ordinal = 0;
    ORO_TRY(oroGetDevice(&ordinal));
    return getDeviceTarget(target, oroSetRawDevice(oroGetCurAPI(0), ordinal));
}

} // namespace compile

oroError_t common::DeviceGetTarget(char* target, size_t capacity, oroDevice device) {
    compile::Target found;
    ORO_TRY(compile::getDeviceTarget(found, device));
    const size_t needed = copyText(found.name, target, capacity);
    return needed <= capacity ? oroSuccess : fail(oroErrorInvalidValue, concat("the target needs ", needed, " bytes"));
}

} // namespace orochi
