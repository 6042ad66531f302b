// A texture reference is a variable of a module. It holds a texture object, which is made anew at each change.
#include "../../Orochi/platform/immortal.h"
#include "texture.h"

#include <array>
#include <map>
#include <utility>

using namespace orochi;
using namespace orochi::host;

namespace {

// A reference has no member for its border colour. The key is its allocation's number, which is never used again.
std::array<float, 4>& borderOf(const textureReference& reference) {
    struct Borders {
        std::mutex mutex;
        std::map<uint64_t, std::array<float, 4>> colours;
    };
    const std::lock_guard<std::mutex> lock(immortal<Borders>().mutex);
    return immortal<Borders>().colours[findAllocation(&reference).value_or(Allocation()).id];
}

hipError_t bindResource(textureReference& reference, const hipResourceDesc& resource) {
    hipTextureDesc sampling{};
    std::copy_n(borderOf(reference).begin(), 4, sampling.borderColor);
    std::copy_n(reference.addressMode, 3, sampling.addressMode);
    sampling.filterMode = reference.filterMode;
    sampling.mipmapFilterMode = reference.mipmapFilterMode;
    sampling.mipmapLevelBias = reference.mipmapLevelBias;
    sampling.minMipmapLevelClamp = reference.minMipmapLevelClamp;
    sampling.maxMipmapLevelClamp = reference.maxMipmapLevelClamp;
    Format format;
    ORO_TRY(getFormat(format, reference.format, static_cast<unsigned>(reference.numChannels)));
    applyFlags(sampling, flagsOf(reference.readMode, reference.normalized, reference.sRGB), format);
    hipDestroyTextureObject(std::exchange(reference.textureObject, nullptr));
    return hipCreateTextureObject(&reference.textureObject, &resource, &sampling, nullptr);
}

template <class T>
hipError_t set(textureReference* reference, T& member, T value) {
    member = value;
    const std::shared_ptr<Texture> bound = textures().find(reference->textureObject);
    if (bound) bindResource(*reference, bound->resource); // which fails if its memory is freed, and leaves it unbound
    return hipSuccess;
}

hipError_t bindMemory(textureReference& reference, hipResourceDesc resource) {
    Format format;
    ORO_TRY(getFormat(format, reference.format, static_cast<unsigned>(reference.numChannels)));
    resource.res.linear.desc = format.channelDescription();
    return bindResource(reference, resource);
}

hipError_t takeFormat(textureReference& reference, hipArray_const_t array) {
    HIP_ARRAY_DESCRIPTOR layout{};
    ORO_TRY(hipArrayGetDescriptor(&layout, const_cast<hipArray_t>(array)));
    reference.format = layout.Format;
    reference.numChannels = static_cast<int>(layout.NumChannels);
    return hipSuccess;
}

} // namespace

hipError_t hipModuleGetTexRef(textureReference** reference, hipModule_t module, const char* name) {
    void* address = nullptr;
    size_t size = 0;
    if (hipModuleGetGlobal(&address, &size, module, name) != hipSuccess || size != sizeof(textureReference))
        return failWith(hipErrorNotFound, concat("the module has no texture reference named ", name));
    *reference = static_cast<textureReference*>(address);
    return hipSuccess;
}

hipError_t hipTexRefSetAddress(size_t* offset, textureReference* reference, hipDeviceptr_t address, size_t size) {
    const size_t skipped = offset ? (*offset = reinterpret_cast<uintptr_t>(address) % kAlignment) : 0;
    hipResourceDesc resource = {hipResourceTypeLinear, {}};
    resource.res.linear = {static_cast<char*>(address) - skipped, {}, size + skipped};
    return bindMemory(*reference, resource);
}

hipError_t hipTexRefSetAddress2D(textureReference* reference, const HIP_ARRAY_DESCRIPTOR* layout,
                                 hipDeviceptr_t address, size_t pitch) {
    hipResourceDesc resource = {hipResourceTypePitch2D, {}};
    resource.res.pitch2D = {address, {}, layout->Width, layout->Height, pitch};
    reference->format = layout->Format;
    reference->numChannels = static_cast<int>(layout->NumChannels);
    return bindMemory(*reference, resource);
}

hipError_t hipTexRefSetArray(textureReference* reference, hipArray_const_t array, unsigned /*flags*/) {
    ORO_TRY(takeFormat(*reference, array));
    return bindResource(*reference, {hipResourceTypeArray, {{const_cast<hipArray_t>(array)}}});
}

hipError_t hipTexRefSetMipmappedArray(textureReference* reference, hipMipmappedArray* mipmap, unsigned /*flags*/) {
    hipArray_t base = nullptr;
    ORO_TRY(hipMipmappedArrayGetLevel(&base, mipmap, 0));
    ORO_TRY(takeFormat(*reference, base));
    hipResourceDesc resource = {hipResourceTypeMipmappedArray, {}};
    resource.res.mipmap.mipmap = mipmap;
    return bindResource(*reference, resource);
}

hipError_t hipTexRefGetAddress(hipDeviceptr_t* address, const textureReference* reference) {
    const std::shared_ptr<Texture> bound = textures().find(reference->textureObject);
    if (!bound || !bound->arrays.empty()) return failWith(hipErrorInvalidValue, "it is not bound to linear memory");
    *address = bound->resource.res.linear.devPtr;
    return hipSuccess;
}

hipError_t hipTexRefSetFormat(textureReference* reference, hipArray_Format element, int channels) {
    Format format;
    ORO_TRY(getFormat(format, element, static_cast<unsigned>(channels)));
    reference->format = element;
    reference->numChannels = channels;
    const std::shared_ptr<Texture> bound = textures().find(reference->textureObject);
    return bound && bound->arrays.empty() ? bindMemory(*reference, bound->resource) : hipSuccess;
}

hipError_t hipTexRefGetFormat(hipArray_Format* element, int* channels, const textureReference* reference) {
    if (element) *element = reference->format;
    if (channels) *channels = reference->numChannels;
    return hipSuccess;
}

hipError_t hipTexRefSetFlags(textureReference* reference, unsigned flags) {
    reference->normalized = (flags & HIP_TRSF_NORMALIZED_COORDINATES) != 0 ? 1 : 0;
    reference->sRGB = (flags & HIP_TRSF_SRGB) != 0 ? 1 : 0;
    return set(reference, reference->readMode,
               (flags & HIP_TRSF_READ_AS_INTEGER) != 0 ? hipReadModeElementType : hipReadModeNormalizedFloat);
}

hipError_t hipTexRefGetFlags(unsigned* flags, const textureReference* reference) {
    *flags = flagsOf(reference->readMode, reference->normalized, reference->sRGB);
    return hipSuccess;
}

hipError_t hipTexRefSetAddressMode(textureReference* reference, int dimension, hipTextureAddressMode mode) {
    if (dimension < 0 || dimension > 2)
        return failWith(hipErrorInvalidValue, concat("a texture has no dimension ", dimension));
    return set(reference, reference->addressMode[dimension], mode);
}

hipError_t hipTexRefSetFilterMode(textureReference* reference, hipTextureFilterMode mode) {
    return set(reference, reference->filterMode, mode);
}

hipError_t hipTexRefGetFilterMode(hipTextureFilterMode* mode, const textureReference* reference) {
    *mode = reference->filterMode;
    return hipSuccess;
}

hipError_t hipTexRefSetBorderColor(textureReference* reference, float* colour) {
    std::copy_n(colour, 3, borderOf(*reference).begin());
    return set(reference, borderOf(*reference)[3], colour[3]);
}

hipError_t hipTexRefSetMaxAnisotropy(textureReference* reference, unsigned most) {
    return set(reference, reference->maxAnisotropy, most);
}

hipError_t hipTexRefSetMipmapFilterMode(textureReference* reference, hipTextureFilterMode mode) {
    return set(reference, reference->mipmapFilterMode, mode);
}

hipError_t hipTexRefSetMipmapLevelBias(textureReference* reference, float bias) {
    return set(reference, reference->mipmapLevelBias, bias);
}

hipError_t hipTexRefSetMipmapLevelClamp(textureReference* reference, float lowest, float highest) {
    reference->minMipmapLevelClamp = lowest;
    return set(reference, reference->maxMipmapLevelClamp, highest);
}
