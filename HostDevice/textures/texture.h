// Texture and surface objects. Both are views of texels, so they share a type.
#pragma once

#include "../language/abi.h"
#include "array.h"

#include <optional>

namespace orochi::host {

struct Texture {
    struct Level {
        Box box;
        int size[3]; ///< the third is the depth, or the count of layers and faces
    };

    hipResourceDesc resource{};
    hipTextureDesc sampling{};
    std::optional<hipResourceViewDesc> view;
    bool isSurface = false;

    Format format;
    oro_host::TextureShape shape{};
    std::vector<Level> levels;
    std::vector<std::shared_ptr<hipArray>> arrays; ///< none for linear memory
    uint64_t allocationId = 0;
};

Handles<Texture>& textures();

/// The driver API keeps three settings as flags.
void applyFlags(hipTextureDesc& sampling, unsigned flags, Format format);
inline unsigned flagsOf(hipTextureReadMode mode, int isNormalized, int isSrgb) {
    return (mode == hipReadModeElementType ? HIP_TRSF_READ_AS_INTEGER : 0) |
           (isNormalized != 0 ? HIP_TRSF_NORMALIZED_COORDINATES : 0) | (isSrgb != 0 ? HIP_TRSF_SRGB : 0);
}

/// Finds a texture for a kernel that is running, or says why it cannot be used.
std::shared_ptr<const Texture> textureForKernel(const void* handle, std::string& problem);

// Each gives the reason why a GPU would have faulted or returned nonsense, or null.
const char* fetchTexel(oro_host::Texel& texel, const Texture& texture, const oro_host::TextureFetch& fetch);
const char* accessSurface(const Texture& surface, const oro_host::SurfaceAccess& access);

} // namespace orochi::host
