// Texture and surface calls on NVIDIA, for a compiler that has none.
#pragma once

namespace __oro {

/// CUDA's handles are integers, and HIP's are pointers.
struct Image {
    unsigned long long bits;

    template <class Handle>
    __ORO_DEVICE Image(Handle handle) : bits((unsigned long long)handle) {}
};

template <class T, bool = kIsNumber<T>>
struct ChannelOf {
    using Type = T;
};
template <class T>
struct ChannelOf<T, false> {
    using Type = decltype(T::x);
};

} // namespace __oro

// In an instruction, %0 to %3 are the channels, %4 is the texture, and the operands follow.
#define __ORO_SAMPLE_AS(instruction, type, text, ...)                                                                  \
    asm volatile(instruction ".v4." type text ";"                                                                      \
                 : "=r"(__c[0]), "=r"(__c[1]), "=r"(__c[2]), "=r"(__c[3])                                              \
                 : "l"(__i.bits), __VA_ARGS__)
#define __ORO_SAMPLE(instruction, placeType, text, ...)                                                                \
    if constexpr (__oro::kIsSame<typename __oro::ChannelOf<T>::Type, float>)                                           \
        __ORO_SAMPLE_AS(instruction, "f32." placeType, " {%0, %1, %2, %3}, " text, __VA_ARGS__);                       \
    else if constexpr (typename __oro::ChannelOf<T>::Type(-1) < 0)                                                     \
        __ORO_SAMPLE_AS(instruction, "s32." placeType, " {%0, %1, %2, %3}, " text, __VA_ARGS__);                       \
    else                                                                                                               \
        __ORO_SAMPLE_AS(instruction, "u32." placeType, " {%0, %1, %2, %3}, " text, __VA_ARGS__)
#define __ORO_FETCH(name, parameters, ...)                                                                             \
    template <class T>                                                                                                 \
    __ORO_DEVICE T name(__oro::Image __i, __ORO_LIST parameters) {                                                     \
        unsigned __c[4];                                                                                               \
        __VA_ARGS__;                                                                                                   \
        return __oro::channelsAs<T>(__c);                                                                              \
    }                                                                                                                  \
    template <class T, class... Place>                                                                                 \
    __ORO_DEVICE __oro::If<sizeof(T) != 0> name(T* __value, __oro::Image __i, float __x, Place... __rest) {            \
        *__value = name<T>(__i, __x, __rest...);                                                                       \
    }

// Every shape is given four operands for its place and three for each gradient, and takes what it needs.
#define __ORO_GRADIENT_float(g) "f"(g), "f"(0.0F), "f"(0.0F)
#define __ORO_GRADIENT_float2(g) "f"(g.x), "f"(g.y), "f"(0.0F)
#define __ORO_GRADIENT_float4(g) "f"(g.x), "f"(g.y), "f"(g.z)
#define __ORO_GRADIENTS_float "{%9}, {%12}"
#define __ORO_GRADIENTS_float2 "{%9, %10}, {%12, %13}"
#define __ORO_GRADIENTS_float4 "{%9, %10, %11, %11}, {%12, %13, %14, %14}"
#define __ORO_FETCHES(name, shape, Gradient, parameters, place, ...)                                                   \
    __ORO_FETCH(name, parameters, __ORO_SAMPLE("tex." shape, "f32", "[%4, " place "]", __VA_ARGS__))                   \
    __ORO_FETCH(name##Lod, (__ORO_LIST parameters, float level),                                                       \
                __ORO_SAMPLE("tex.level." shape, "f32", "[%4, " place "], %9", __VA_ARGS__, "f"(level)))               \
    __ORO_FETCH(name##Grad, (__ORO_LIST parameters, Gradient dx, Gradient dy),                                         \
                __ORO_SAMPLE("tex.grad." shape, "f32", "[%4, " place "], " __ORO_GRADIENTS_##Gradient, __VA_ARGS__,    \
                             __ORO_GRADIENT_##Gradient(dx), __ORO_GRADIENT_##Gradient(dy)))
#define __ORO_PLACE(layer, x, y, z) "r"(layer), "f"(x), "f"(y), "f"(z)

__ORO_FETCHES(tex1D, "1d", float, (float x), "{%6}", __ORO_PLACE(0, x, x, x))
__ORO_FETCHES(tex2D, "2d", float2, (float x, float y), "{%6, %7}", __ORO_PLACE(0, x, y, y))
__ORO_FETCHES(tex3D, "3d", float4, (float x, float y, float z), "{%6, %7, %8, %8}", __ORO_PLACE(0, x, y, z))
__ORO_FETCHES(tex1DLayered, "a1d", float, (float x, int layer), "{%5, %6}", __ORO_PLACE(layer, x, x, x))
__ORO_FETCHES(tex2DLayered, "a2d", float2, (float x, float y, int layer), "{%5, %6, %7, %7}",
              __ORO_PLACE(layer, x, y, y))
__ORO_FETCHES(texCubemap, "cube", float4, (float x, float y, float z), "{%6, %7, %8, %8}", __ORO_PLACE(0, x, y, z))
__ORO_FETCHES(texCubemapLayered, "acube", float4, (float x, float y, float z, int layer), "{%5, %6, %7, %8}",
              __ORO_PLACE(layer, x, y, z))

#define __ORO_GATHER(index, channelName)                                                                               \
    if (channel == index) {                                                                                            \
        __ORO_SAMPLE("tld4." channelName ".2d", "f32", "[%4, {%5, %6}]", "f"(x), "f"(y));                              \
    }
__ORO_FETCH(tex2Dgather, (float x, float y, int channel = 0),
            __ORO_GATHER(0, "r") __ORO_GATHER(1, "g") __ORO_GATHER(2, "b") __ORO_GATHER(3, "a"))

// An index can be too large for a float.
template <class T>
__ORO_DEVICE T tex1Dfetch(__oro::Image __i, int x) {
    unsigned __c[4];
    __ORO_SAMPLE("tex.1d", "s32", "[%4, {%5}]", "r"(x));
    return __oro::channelsAs<T>(__c);
}
template <class T>
__ORO_DEVICE __oro::If<sizeof(T) != 0> tex1Dfetch(T* value, __oro::Image texture, int x) {
    *value = tex1Dfetch<T>(texture, x);
}

// A surface moves bytes. %0 to %3 are words, %4 is the surface, and %5 to %8 are the layer, x, y and z.
#define __ORO_ACCESS_AS(instruction, operands)                                                                         \
    asm volatile(instruction operands ";"                                                                              \
                 : "+r"(__w[0]), "+r"(__w[1]), "+r"(__w[2]), "+r"(__w[3])                                              \
                 : "l"(surface.bits), "r"(__at[0]), "r"(__at[1]), "r"(__at[2]), "r"(__at[3])                           \
                 : "memory")
#define __ORO_LOAD_FROM(place, words) " " words ", [%4, " place "]"
#define __ORO_STORE_TO(place, words) " [%4, " place "], " words
#define __ORO_ACCESS_OF(bytes, instruction, operands)                                                                  \
    if constexpr (sizeof(T) == bytes) {                                                                                \
        if (mode == hipBoundaryModeZero) __ORO_ACCESS_AS(instruction ".zero", operands);                               \
        if (mode == hipBoundaryModeTrap) __ORO_ACCESS_AS(instruction ".trap", operands);                               \
        if (mode == hipBoundaryModeClamp) __ORO_ACCESS_AS(instruction ".clamp", operands);                             \
    }
#define __ORO_ACCESS(instruction, Operands, place, ...)                                                                \
    static_assert(sizeof(T) <= 16 && (sizeof(T) & (sizeof(T) - 1)) == 0, "a texel has 1, 2, 4, 8 or 16 bytes");        \
    const int __at[4] = {__VA_ARGS__};                                                                                 \
    __ORO_ACCESS_OF(1, instruction ".b8", Operands(place, "{%0}"))                                                     \
    __ORO_ACCESS_OF(2, instruction ".b16", Operands(place, "{%0}"))                                                    \
    __ORO_ACCESS_OF(4, instruction ".b32", Operands(place, "{%0}"))                                                    \
    __ORO_ACCESS_OF(8, instruction ".v2.b32", Operands(place, "{%0, %1}"))                                             \
    __ORO_ACCESS_OF(16, instruction ".v4.b32", Operands(place, "{%0, %1, %2, %3}"))
#define __ORO_SURFACE(name, shape, parameters, place, ...)                                                             \
    template <class T>                                                                                                 \
    __ORO_DEVICE void name##read(T* value, __oro::Image surface, __ORO_LIST parameters,                                \
                                 hipSurfaceBoundaryMode mode = hipBoundaryModeTrap) {                                  \
        unsigned __w[4] = {};                                                                                          \
        __ORO_ACCESS("suld.b." shape, __ORO_LOAD_FROM, place, __VA_ARGS__)                                             \
        __builtin_memcpy(value, __w, sizeof(T));                                                                       \
    }                                                                                                                  \
    template <class T>                                                                                                 \
    __ORO_DEVICE T name##read(__oro::Image surface, __ORO_LIST parameters,                                             \
                              hipSurfaceBoundaryMode mode = hipBoundaryModeTrap) {                                     \
        unsigned __w[4] = {};                                                                                          \
        __ORO_ACCESS("suld.b." shape, __ORO_LOAD_FROM, place, __VA_ARGS__)                                             \
        T value;                                                                                                       \
        __builtin_memcpy(&value, __w, sizeof(T));                                                                      \
        return value;                                                                                                  \
    }                                                                                                                  \
    template <class T>                                                                                                 \
    __ORO_DEVICE void name##write(T value, __oro::Image surface, __ORO_LIST parameters,                                \
                                  hipSurfaceBoundaryMode mode = hipBoundaryModeTrap) {                                 \
        unsigned __w[4] = {};                                                                                          \
        __builtin_memcpy(__w, &value, sizeof(T));                                                                      \
        __ORO_ACCESS("sust.b." shape, __ORO_STORE_TO, place, __VA_ARGS__)                                              \
    }

// A cube's faces are the layers of an array.
__ORO_SURFACE(surf1D, "1d", (int x), "{%6}", 0, x)
__ORO_SURFACE(surf2D, "2d", (int x, int y), "{%6, %7}", 0, x, y)
__ORO_SURFACE(surf3D, "3d", (int x, int y, int z), "{%6, %7, %8, %8}", 0, x, y, z)
__ORO_SURFACE(surf1DLayered, "a1d", (int x, int layer), "{%5, %6}", layer, x)
__ORO_SURFACE(surf2DLayered, "a2d", (int x, int y, int layer), "{%5, %6, %7, %7}", layer, x, y)
__ORO_SURFACE(surfCubemap, "a2d", (int x, int y, int face), "{%5, %6, %7, %7}", face, x, y)
__ORO_SURFACE(surfCubemapLayered, "a2d", (int x, int y, int layerAndFace), "{%5, %6, %7, %7}", layerAndFace, x, y)
