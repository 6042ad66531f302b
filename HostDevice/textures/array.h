// Arrays keep their texels in plain rows.
#pragma once

#include "../core/box.h"
#include "../core/handles.h"
#include "format.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <vector>

struct hipArray {
    orochi::host::Format format;
    hipExtent extent{}; ///< 0 for a dimension that it lacks; the depth counts layers and faces too
    unsigned flags = 0;
    bool isLevel = false;
    std::atomic<bool> isFreed{false};
    std::unique_ptr<char, void (*)(void*)> texels{nullptr, std::free};

    size_t slices() const { return std::max<size_t>(extent.depth, 1); }
    orochi::host::Box box() const {
        return {texels.get(), extent.width * format.size(), std::max<size_t>(extent.height, 1)};
    }
};

namespace orochi::host {

// The least that NVIDIA's and AMD's GPUs allow.
constexpr size_t kLargestTexture = 16384, kLargestVolume = 2048, kMostLayers = 2048;
constexpr size_t kLargestLinearTexture = size_t{1} << 27U, kTexturePitchAlignment = 32;

struct Mipmap : hipMipmappedArray {
    std::vector<std::shared_ptr<hipArray>> levels;
};

Handles<hipArray>& arrays();
Handles<Mipmap>& mipmaps();

} // namespace orochi::host
