// Owners of texture arrays, textures and surfaces. Failures throw Oro::Error.
#pragma once

#include "Buffer.h"

namespace Oro {

/// Texels in the layout that the texture unit reads. Each has `Channels` numbers of the type `Channel`. Copies share
/// the texels, which last as long as any copy, texture or surface of them.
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
        oroArray_t array = nullptr;
        check(oroMalloc3DArray(&array, &format, {width, height, depth}, oroArraySurfaceLoadStore), "oroMalloc3DArray");
        m_array.reset(array, oroFreeArray);
    }

    /// The number of channels in the whole array.
    size_t size() const { return m_array ? m_extent.width * m_extent.height * m_extent.depth * Channels : 0; }

    /// Copies all texels, row after row, and waits. It throws unless there are `size()` values.
    void upload(const std::vector<Channel>& values) const {
        const oroMemcpy3DParms copy = copyOf(values.data(), values.size(), oroMemcpyHostToDevice);
        check(oroMemcpy3D(&copy), "oroMemcpy3D");
    }

    /// The same from device memory, in a stream.
    void copyFrom(BufferView<const Channel> values, oroStream_t stream = nullptr) const {
        const oroMemcpy3DParms copy = copyOf(values.data(), values.size(), oroMemcpyDeviceToDevice);
        check(oroMemcpy3DAsync(&copy, stream), "oroMemcpy3DAsync");
    }

    /// All texels, after the work of all blocking streams.
    std::vector<Channel> download() const {
        std::vector<Channel> values(size());
        oroMemcpy3DParms copy = copyOf(values.data(), values.size(), oroMemcpyDeviceToHost);
        std::swap(copy.srcArray, copy.dstArray);
        std::swap(copy.srcPtr, copy.dstPtr);
        check(oroMemcpy3D(&copy), "oroMemcpy3D");
        return values;
    }

    /// The C API's handle.
    oroArray_t handle() const { return m_array.get(); }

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

    oroResourceDesc resource() const {
        oroResourceDesc description{};
        description.resType = oroResourceTypeArray;
        description.res.array.array = handle();
        return description;
    }

    std::shared_ptr<std::remove_pointer_t<oroArray_t>> m_array;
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
    Handle handle() const { return m_object ? m_object->handle : Handle(); }

    /// What a kernel receives for it.
    Handle kernelArgument() const { return handle(); }

protected:
    Handle* own(const std::shared_ptr<void>& resource) {
        m_object = std::make_shared<Object>();
        m_object->resource = resource;
        return &m_object->handle;
    }

private:
    struct Object {
        Handle handle = {};
        std::shared_ptr<void> resource;

        ~Object() {
            if (handle) Destroy(handle);
        }
    };

    std::shared_ptr<Object> m_object;
};

} // namespace detail

/// A texture object, which copies share. As a kernel's argument it stands for its handle. One copy must live until the
/// kernels that read it have ended.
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
        const oroResourceDesc resource = array.resource();
        check(oroCreateTextureObject(own(array.m_array), &resource, &description, nullptr), "oroCreateTextureObject");
    }

    /// Any other texture, such as one of mipmaps or of linear memory. The resource must outlive it.
    Texture(const oroResourceDesc& resource, const oroTextureDesc& description) {
        check(oroCreateTextureObject(own(nullptr), &resource, &description, nullptr), "oroCreateTextureObject");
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
        const oroResourceDesc resource = array.resource();
        check(oroCreateSurfaceObject(own(array.m_array), &resource), "oroCreateSurfaceObject");
    }
};

} // namespace Oro
