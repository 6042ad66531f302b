// Owners of texture arrays, textures and surfaces. Failures throw Oro::Error.
#pragma once

#include "Buffer.h"

namespace Oro {

/// Texels in the layout that the texture unit reads. Each has `Channels` numbers of the type `Channel`. Copies share
/// the texels, which last as long as any copy, texture or surface of them. A call that takes no stream comes after all
/// work that was given any of those, and has finished when it returns.
template <class Channel, unsigned Channels = 1>
class TextureArray {
    static_assert(std::is_arithmetic_v<Channel> && sizeof(Channel) <= 4,
                  "a channel is a float, or an integer of up to 32 bits");
    static_assert(Channels == 1 || Channels == 2 || Channels == 4, "a texel has 1, 2 or 4 channels");

public:
    /// An empty array, which needs no device.
    TextureArray() = default;

    /// Uninitialised texels in one to three dimensions.
    explicit TextureArray(size_t width, size_t height = 0, size_t depth = 0)
        : m_extent{width, (std::max<size_t>)(height, 1), (std::max<size_t>)(depth, 1)} {
        constexpr int kBits = sizeof(Channel) * 8;
        const oroChannelFormatDesc format = {kBits, Channels > 1 ? kBits : 0, Channels > 2 ? kBits : 0,
                                             Channels > 2 ? kBits : 0,
                                             std::is_floating_point_v<Channel> ? oroChannelFormatKindFloat
                                             : std::is_signed_v<Channel>       ? oroChannelFormatKindSigned
                                                                               : oroChannelFormatKindUnsigned};
        m_handle = detail::create<oroArray_t, oroFreeArray>(
            m_array, detail::Kind::Array, "oroMalloc3DArray", [&](oroArray_t* made) {
                return oroMalloc3DArray(made, &format, {width, height, depth}, oroArraySurfaceLoadStore);
            });
    }

    /// The number of channels in the whole array.
    size_t size() const { return m_array ? m_extent.width * m_extent.height * m_extent.depth * Channels : 0; }

    /// Copies all texels, row after row. It throws unless there are `size()` values.
    void upload(const std::vector<Channel>& values) const {
        run(copyOf(values.data(), values.size(), oroMemcpyHostToDevice), {}, std::nullopt);
    }

    /// The same from device memory.
    void copyFrom(const BufferView<const Channel>& values) const {
        run(copyOf(values.data(), values.size(), oroMemcpyDeviceToDevice), {values.data(), values.resource().get()},
            std::nullopt);
    }

    /// The same in a stream.
    void copyFrom(const BufferView<const Channel>& values, oroStream_t stream) const {
        run(copyOf(values.data(), values.size(), oroMemcpyDeviceToDevice), {values.data(), values.resource().get()},
            stream);
    }

    /// All texels.
    std::vector<Channel> download() const {
        std::vector<Channel> values(size());
        oroMemcpy3DParms copy = copyOf(values.data(), values.size(), oroMemcpyDeviceToHost);
        std::swap(copy.srcArray, copy.dstArray);
        std::swap(copy.srcPtr, copy.dstPtr);
        run(copy, {}, std::nullopt);
        return values;
    }

    /// The C API's handle.
    oroArray_t handle() const { return m_array ? m_handle : nullptr; }

private:
    friend class Texture;
    friend class Surface;

    oroMemcpy3DParms copyOf(const Channel* values, size_t count, oroMemcpyKind kind) const {
        if (count != size())
            detail::refuse("Oro::TextureArray",
                           "it holds " + std::to_string(size()) + " values, not " + std::to_string(count));
        oroMemcpy3DParms copy{};
        copy.srcPtr = {const_cast<Channel*>(values), m_extent.width * Channels * sizeof(Channel), m_extent.width,
                       m_extent.height};
        copy.dstArray = handle();
        copy.extent = m_extent;
        copy.kind = kind;
        return copy;
    }

    void run(const oroMemcpy3DParms& copy, detail::Operand source, std::optional<oroStream_t> queue) const {
        detail::transfer("oroMemcpy3DAsync", queue, {nullptr, m_array.get()}, source,
                         [&](oroStream_t stream) { return oroMemcpy3DAsync(&copy, stream); });
    }

    oroResourceDesc description() const {
        oroResourceDesc desc{};
        desc.resType = oroResourceTypeArray;
        desc.res.array.array = handle();
        return desc;
    }

    detail::SharedResource m_array;
    oroArray_t m_handle = nullptr;
    oroExtent m_extent{};
};

/// How a texture is read. Set the members by name: later releases may add some.
struct Sampling {
    oroTextureFilterMode filter = oroFilterModePoint;    ///< linear filtering needs floats
    oroTextureAddressMode address = oroAddressModeClamp; ///< in all dimensions
    oroTextureReadMode read = oroReadModeElementType;    ///< whether small integers are read as floats up to 1
    bool normalizedCoordinates = false;                  ///< whether coordinates run from 0 to 1
};

namespace detail {

/// A kernel's handle, with what it refers to. Under nvcc the handle is a number.
template <class Handle, auto Destroy>
class ResourceObject : StandsForArgument {
public:
    /// The C API's handle.
    Handle handle() const { return m_object ? m_handle : Handle(); }

    /// What a kernel receives for it.
    Handle kernelArgument() const { return handle(); }

    /// What work that uses it keeps alive.
    const SharedResource& resource() const { return m_object; }

protected:
    /// It is made on the device of what it refers to, if one of the classes owns that.
    template <class Make>
    void make(const oroResourceDesc& desc, const char* call, Make makeObject) {
        const SharedResource target = desc.resType == oroResourceTypeArray     ? ownerOf(desc.res.array.array)
                                      : desc.resType == oroResourceTypeLinear  ? ownerOf(desc.res.linear.devPtr)
                                      : desc.resType == oroResourceTypePitch2D ? ownerOf(desc.res.pitch2D.devPtr)
                                                                               : nullptr;
        m_handle = create<Handle, Destroy>(m_object, Kind::Sampler, call, makeObject, 0, target.get(), target);
    }

private:
    SharedResource m_object;
    Handle m_handle = {};
};

} // namespace detail

/// A texture object, which copies share. As a kernel's argument it stands for its handle. The end of the last
/// copy waits for the device.
class Texture : public detail::ResourceObject<oroTextureObject_t, oroDestroyTextureObject> {
public:
    /// An empty texture, which needs no device.
    Texture() = default;

    /// Reads an array, and keeps it alive.
    template <class Channel, unsigned Channels>
    explicit Texture(const TextureArray<Channel, Channels>& array, const Sampling& sampling = {}) {
        oroTextureDesc description{};
        std::fill_n(description.addressMode, 3, sampling.address);
        description.filterMode = sampling.filter;
        description.readMode = sampling.read;
        description.normalizedCoords = sampling.normalizedCoordinates ? 1 : 0;
        *this = Texture(array.description(), description);
    }

    /// Any other texture, such as one of mipmaps or of linear memory. It keeps a buffer or an array of these classes
    /// alive.
    Texture(const oroResourceDesc& texels, const oroTextureDesc& description) {
        make(texels, "oroCreateTextureObject",
             [&](oroTextureObject_t* made) { return oroCreateTextureObject(made, &texels, &description, nullptr); });
    }
};

/// A surface object, through which kernels write to an array. It is shared and passed as a texture is.
class Surface : public detail::ResourceObject<oroSurfaceObject_t, oroDestroySurfaceObject> {
public:
    /// An empty surface, which needs no device.
    Surface() = default;

    /// Writes to an array, and keeps it alive.
    template <class Channel, unsigned Channels>
    explicit Surface(const TextureArray<Channel, Channels>& array) {
        const oroResourceDesc texels = array.description();
        make(texels, "oroCreateSurfaceObject",
             [&](oroSurfaceObject_t* made) { return oroCreateSurfaceObject(made, &texels); });
    }
};

} // namespace Oro
