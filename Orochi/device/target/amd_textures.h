// Texture and surface calls on AMD, made of the image functions of its device library.
#pragma once

#define __ORO_IMAGE unsigned __attribute__((address_space(4)))*
#define __ORO_EXTENT(axis, shape) extern "C" __device__ int __ockl_image_##axis##_##shape(__ORO_IMAGE);
#define __ORO_EXTENTS(shape) __ORO_EXTENT(width, shape) __ORO_EXTENT(height, shape)
__ORO_EXTENT(width, 1D)
__ORO_EXTENT(width, 1Da)
__ORO_EXTENT(width, 1Db)
__ORO_EXTENTS(2D)
__ORO_EXTENTS(2Da)
__ORO_EXTENTS(3D)
__ORO_EXTENT(depth, 3D)

namespace __oro {

/// CUDA's handles are integers, and HIP's are pointers.
struct Image {
    __ORO_IMAGE image;

    template <class Handle>
    __ORO_DEVICE Image(Handle handle) : image((__ORO_IMAGE)(unsigned long long)handle) {}
    __ORO_DEVICE __ORO_IMAGE sampler() const { return image + 12; }

    // HSA's numbers for the channels' order and type.
    __ORO_DEVICE unsigned channels() const {
        const int order = __ockl_image_channel_order_2D(image);
        return order == 1 ? 1 : order == 3 ? 2 : 4;
    }
    __ORO_DEVICE int type() const { return __ockl_image_channel_data_type_2D(image); }
    __ORO_DEVICE unsigned channelBytes() const { return type() >= 14 ? type() * 2 - 26 : 1U << (type() - 8) % 3; }
};

template <class T, int Count>
using Packed = T __attribute__((ext_vector_type(Count)));
using Texel = Packed<float, 4>;
using Words4 = Packed<unsigned, 4>;

#ifdef __OROCXX__
// The program must still build for the GPUs that have them.
__ORO_DEVICE void hasNoTextures() { stop("this GPU has texture hardware"); }
__ORO_DEVICE void hasNoLevels() { stop("this GPU can gather, and sample with a level or a gradient"); }
#else
// A call that survives to machine code is an error with these words.
__device__ void hasNoTextures()
    __attribute__((error("this GPU has no texture hardware, so a kernel cannot use a texture or a surface on it. Read "
                         "plain memory instead, under #if __HIP_NO_IMAGE_SUPPORT")));
__device__ void hasNoLevels() __attribute__((error("this GPU cannot gather, or sample with a level or a gradient")));
#endif

#if __HIP_NO_IMAGE_SUPPORT
#define __ORO_IMAGE_CALL(name, ...) (__oro::hasNoTextures(), __oro::Texel())
#define __ORO_LEVEL_CALL __ORO_IMAGE_CALL
#else
#define __ORO_IMAGE_CALL(name, ...) __ockl_image_##name(__VA_ARGS__)
#ifdef __gfx90a__
#define __ORO_LEVEL_CALL(name, ...) (__oro::hasNoLevels(), __oro::Texel())
#else
#define __ORO_LEVEL_CALL __ORO_IMAGE_CALL
#endif
#endif

/// The hardware gives 1 for a fourth channel that a texture lacks, and NVIDIA's gives 0.
template <class T>
__ORO_DEVICE T texelAs(Texel texel, bool hasFourth) {
    const Words4 words = bitCast<Words4>(texel);
    const unsigned bits[] = {words.x, words.y, words.z, hasFourth ? words.w : 0};
    return channelsAs<T>(bits);
}

__ORO_FALLBACK Packed<float, 2> packed(float x, float y) { return {x, y}; }
__ORO_FALLBACK Packed<float, 2> packed(float2 v) { return {v.x, v.y}; }
__ORO_FALLBACK Texel packed(float x, float y, float z, float w = 0) { return {x, y, z, w}; }
__ORO_FALLBACK Texel packed(float4 v) { return {v.x, v.y, v.z, 0}; }

__ORO_FALLBACK Texel gather(Image i, Packed<float, 2> at, int channel) {
    return channel == 0        ? __ORO_LEVEL_CALL(gather4r_2D, i.image, i.sampler(), at)
           : channel == 1      ? __ORO_LEVEL_CALL(gather4g_2D, i.image, i.sampler(), at)
           : channel == 2      ? __ORO_LEVEL_CALL(gather4b_2D, i.image, i.sampler(), at)
           : i.channels() == 4 ? __ORO_LEVEL_CALL(gather4a_2D, i.image, i.sampler(), at)
                               : Texel();
}

/// The device library has no gradients for a cube, so they are turned into a level here.
__ORO_FALLBACK float levelOnCube(Image cube, Texel direction, float4 dx, float4 dy) {
    const auto onCube = [](Texel d) { return d / fmaxf(fabsf(d.x), fmaxf(fabsf(d.y), fabsf(d.z))); };
    const auto stepOf = [&](float4 gradient) {
        const Texel step = onCube(direction + packed(gradient)) - onCube(direction);
        return norm3df(step.x, step.y, step.z);
    };
    return log2f(fmaxf(stepOf(dx), stepOf(dy)) * __ockl_image_width_2D(cube.image) / 2);
}

/// A surface moves a texel's bytes, and the hardware moves its channels.
template <class T>
__ORO_DEVICE T bytesOf(Texel texel, Image surface) {
    Words4 words = bitCast<Words4>(texel);
    const unsigned bits = surface.channelBytes() * 8;
    if (surface.type() == 14)
        for (int i = 0; i < 4; ++i) words[i] = bitsOf(_Float16(texel[i]));
    if (bits < 32) {
        unsigned long long joined = 0;
        for (int i = 0; i < 4; ++i) joined |= (words[i] & ((1ULL << bits) - 1)) << i * bits;
        words = {unsigned(joined), unsigned(joined >> 32U), 0, 0};
    }
    T value;
    __builtin_memcpy(&value, &words, sizeof value);
    return value;
}

template <class T>
__ORO_DEVICE Texel texelOf(T value, Image surface) {
    Words4 words = {};
    __builtin_memcpy(&words, &value, sizeof value);
    const unsigned bits = surface.channelBytes() * 8;
    const unsigned long long joined = words.x | static_cast<unsigned long long>(words.y) << 32U;
    for (int i = 0; i < 4 && bits < 32; ++i) {
        const unsigned high = unsigned(joined >> i * bits) << (32 - bits);
        words[i] = surface.type() == 14   ? bitsOf(float(bitCast<_Float16>(static_cast<unsigned short>(high >> 16U))))
                   : surface.type() <= 10 ? int(high) >> (32 - bits)
                                          : high >> (32 - bits);
    }
    return bitCast<Texel>(words);
}

} // namespace __oro

#define __ORO_FETCH(name, parameters, hasFourth, ...)                                                                  \
    template <class T>                                                                                                 \
    __ORO_DEVICE T name(__oro::Image __i, __ORO_LIST parameters) {                                                     \
        return __oro::texelAs<T>(__VA_ARGS__, hasFourth);                                                              \
    }                                                                                                                  \
    template <class T>                                                                                                 \
    __ORO_DEVICE __oro::If<sizeof(T) != 0> name(T* __value, __oro::Image __i, __ORO_LIST parameters) {                 \
        *__value = __oro::texelAs<T>(__VA_ARGS__, hasFourth);                                                          \
    }
#define __ORO_SAMPLE(name, parameters, CALL, function, ...)                                                            \
    __ORO_FETCH(name, parameters, __i.channels() == 4, CALL(function, __i.image, __i.sampler(), __VA_ARGS__))
#define __ORO_FETCHES(name, shape, parameters, place)                                                                  \
    __ORO_SAMPLE(name, parameters, __ORO_IMAGE_CALL, sample_##shape, place)                                            \
    __ORO_SAMPLE(name##Lod, (__ORO_LIST parameters, float level), __ORO_LEVEL_CALL, sample_lod_##shape, place, level)
#define __ORO_WITH_GRADIENTS(name, shape, Gradient, pack, parameters, place)                                           \
    __ORO_FETCHES(name, shape, parameters, place)                                                                      \
    __ORO_SAMPLE(name##Grad, (__ORO_LIST parameters, Gradient dx, Gradient dy), __ORO_LEVEL_CALL, sample_grad_##shape, \
                 place, pack(dx), pack(dy))

// The driver gives a buffer's size in bytes, and the hardware compares that with the texel's index.
__ORO_FETCH(tex1Dfetch, (int x), __i.channels() == 4,
            unsigned(x) < unsigned(__ockl_image_width_1Db(__i.image)) ? __ORO_IMAGE_CALL(load_1Db, __i.image, x)
                                                                      : __oro::Texel())
__ORO_FETCH(tex2Dgather, (float x, float y, int channel = 0), true, __oro::gather(__i, __oro::packed(x, y), channel))
__ORO_WITH_GRADIENTS(tex1D, 1D, float, , (float x), x)
__ORO_WITH_GRADIENTS(tex2D, 2D, float2, __oro::packed, (float x, float y), __oro::packed(x, y))
__ORO_WITH_GRADIENTS(tex3D, 3D, float4, __oro::packed, (float x, float y, float z), __oro::packed(x, y, z))
__ORO_WITH_GRADIENTS(tex1DLayered, 1Da, float, , (float x, int layer), __oro::packed(x, layer))
__ORO_WITH_GRADIENTS(tex2DLayered, 2Da, float2, __oro::packed, (float x, float y, int layer),
                     __oro::packed(x, y, layer))
__ORO_FETCHES(texCubemap, CM, (float x, float y, float z), __oro::packed(x, y, z))
__ORO_FETCHES(texCubemapLayered, CMa, (float x, float y, float z, int layer), __oro::packed(x, y, z, layer))
__ORO_SAMPLE(texCubemapGrad, (float x, float y, float z, float4 dx, float4 dy), __ORO_LEVEL_CALL, sample_lod_CM,
             __oro::packed(x, y, z), __oro::levelOnCube(__i, __oro::packed(x, y, z), dx, dy))
__ORO_SAMPLE(texCubemapLayeredGrad, (float x, float y, float z, int layer, float4 dx, float4 dy), __ORO_LEVEL_CALL,
             sample_lod_CMa, __oro::packed(x, y, z, layer), __oro::levelOnCube(__i, __oro::packed(x, y, z), dx, dy))

// The hardware has one boundary mode: a read outside gives zero, and a write outside is dropped. It serves for the
// trapping mode too, and clamping is done here. x counts bytes, and an access must cover a whole texel.
#define __ORO_CLAMP(place, axis, shape)                                                                                \
    if (mode == hipBoundaryModeClamp) {                                                                                \
        const int last = __ockl_image_##axis##_##shape(surface.image) - 1;                                             \
        place = place < 0 ? 0 : place > last ? last : place;                                                           \
    }
#define __ORO_LOCATE_1(shape)                                                                                          \
    if (sizeof(T) != surface.channels() * surface.channelBytes()) __builtin_trap();                                    \
    x >>= __builtin_ctz(sizeof(T));                                                                                    \
    __ORO_CLAMP(x, width, shape)
#define __ORO_LOCATE_2(shape) __ORO_LOCATE_1(shape) __ORO_CLAMP(y, height, shape)
#define __ORO_LOCATE_3(shape) __ORO_LOCATE_2(shape) __ORO_CLAMP(z, depth, shape)

#define __ORO_SURFACE(name, axes, shape, parameters, ...)                                                              \
    template <class T>                                                                                                 \
    __ORO_DEVICE T name##read(__oro::Image surface, __ORO_LIST parameters,                                             \
                              hipSurfaceBoundaryMode mode = hipBoundaryModeTrap) {                                     \
        __ORO_LOCATE_##axes(shape) return __oro::bytesOf<T>(                                                           \
            __ORO_IMAGE_CALL(load_##shape, surface.image, __VA_ARGS__), surface);                                      \
    }                                                                                                                  \
    template <class T>                                                                                                 \
    __ORO_DEVICE void name##read(T* value, __oro::Image surface, __ORO_LIST parameters,                                \
                                 hipSurfaceBoundaryMode mode = hipBoundaryModeTrap) {                                  \
        __ORO_LOCATE_##axes(shape)* value =                                                                            \
            __oro::bytesOf<T>(__ORO_IMAGE_CALL(load_##shape, surface.image, __VA_ARGS__), surface);                    \
    }                                                                                                                  \
    template <class T>                                                                                                 \
    __ORO_DEVICE void name##write(T value, __oro::Image surface, __ORO_LIST parameters,                                \
                                  hipSurfaceBoundaryMode mode = hipBoundaryModeTrap) {                                 \
        __ORO_LOCATE_##axes(shape) static_cast<void>(                                                                  \
            __ORO_IMAGE_CALL(store_##shape, surface.image, __VA_ARGS__, __oro::texelOf(value, surface)));              \
    }

// A cube's faces are the layers of an array.
__ORO_SURFACE(surf1D, 1, 1D, (int x), x)
__ORO_SURFACE(surf2D, 2, 2D, (int x, int y), __oro::Packed<int, 2>{x, y})
__ORO_SURFACE(surf3D, 3, 3D, (int x, int y, int z), __oro::Packed<int, 4>{x, y, z, 0})
__ORO_SURFACE(surf1DLayered, 1, 1Da, (int x, int layer), __oro::Packed<int, 2>{x, layer})
__ORO_SURFACE(surf2DLayered, 2, 2Da, (int x, int y, int layer), __oro::Packed<int, 4>{x, y, layer, 0})
__ORO_SURFACE(surfCubemap, 2, 2Da, (int x, int y, int face), __oro::Packed<int, 4>{x, y, face, 0})
__ORO_SURFACE(surfCubemapLayered, 2, 2Da, (int x, int y, int layerAndFace),
              __oro::Packed<int, 4>{x, y, layerAndFace, 0})
