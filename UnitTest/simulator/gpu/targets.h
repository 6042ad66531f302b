// The GPUs that can be simulated.
#pragma once

#include <string>
#include <string_view>

namespace simulator {

struct Target {
    std::string_view name;
    unsigned generation, waveSize;
    bool packsThreadIds; ///< all three are in the first register
    bool hasImages;

    constexpr bool isCdna() const { return generation == 9; }
};

constexpr Target kTargets[] = {{"gfx90a", 9, 64, true, true},
                               {"gfx942", 9, 64, true, false},
                               {"gfx1030", 10, 32, false, true},
                               {"gfx1100", 11, 32, true, true},
                               {"gfx1201", 12, 32, true, true}};

constexpr unsigned kComputeUnits = 32, kWavesPerUnit = 32, kSharedMemoryBytes = 65536;

inline std::string targetNames() {
    std::string names;
    for (const Target& target : kTargets) names.append(names.empty() ? "" : ", ").append(target.name);
    return names;
}

} // namespace simulator
