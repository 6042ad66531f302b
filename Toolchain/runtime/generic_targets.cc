#include "generic_targets.h"

#include "../../Orochi/platform/elf.h"
#include "../../Orochi/platform/text.h"

#include <cstring>

namespace orochi::runtime {
namespace {

struct Family {
    std::string_view target;
    std::string_view stem; ///< of its members' names
};

constexpr Family kFamilies[] = {{"gfx9-generic", "gfx90"},     {"gfx9-4-generic", "gfx94"},
                                {"gfx9-4-generic", "gfx95"},   {"gfx10-1-generic", "gfx101"},
                                {"gfx10-3-generic", "gfx103"}, {"gfx11-generic", "gfx11"},
                                {"gfx12-generic", "gfx120"}};

// These have a family's stem, and need code of their own.
constexpr std::string_view kOutsiders = " gfx908 gfx90a gfx940 gfx941 ";

struct Processor {
    std::string_view name;
    uint8_t number; ///< the low byte of an ELF header's flags
};

constexpr Processor kProcessors[] = {
    {"gfx900", 0x2c},  {"gfx902", 0x2d},  {"gfx904", 0x2e},  {"gfx906", 0x2f},  {"gfx909", 0x31},  {"gfx90c", 0x32},
    {"gfx942", 0x4c},  {"gfx950", 0x4f},  {"gfx1010", 0x33}, {"gfx1011", 0x34}, {"gfx1012", 0x35}, {"gfx1013", 0x42},
    {"gfx1030", 0x36}, {"gfx1031", 0x37}, {"gfx1032", 0x38}, {"gfx1033", 0x39}, {"gfx1034", 0x3e}, {"gfx1035", 0x3d},
    {"gfx1036", 0x45}, {"gfx1100", 0x41}, {"gfx1101", 0x46}, {"gfx1102", 0x47}, {"gfx1103", 0x44}, {"gfx1150", 0x43},
    {"gfx1151", 0x4a}, {"gfx1152", 0x55}, {"gfx1153", 0x58}, {"gfx1200", 0x48}, {"gfx1201", 0x4e}};

} // namespace

bool isInFamily(std::string_view processor, std::string_view genericTarget) {
    for (const Family& family : kFamilies)
        if (family.target == genericTarget && startsWith(processor, family.stem))
            return !isAmong(processor, kOutsiders);
    return false;
}

std::string specialize(std::string_view image, std::string_view processor) {
    // Version 6 of the format differs from 5 only in the generic targets, whose revision is the flags' top byte.
    constexpr uint8_t kAbiOfVersion5 = 3;
    constexpr uint32_t kFeatureFlags = 0x00ffff00;
    elf::Header header{};
    if (image.size() < sizeof header || !startsWith(image, elf::kMagic)) return "";
    for (const Processor& known : kProcessors) {
        if (known.name != processor) continue;
        std::memcpy(&header, image.data(), sizeof header);
        header.abiVersion = kAbiOfVersion5;
        header.flags = (header.flags & kFeatureFlags) | known.number;
        std::string copy(image);
        std::memcpy(copy.data(), &header, sizeof header);
        return copy;
    }
    return "";
}

} // namespace orochi::runtime
