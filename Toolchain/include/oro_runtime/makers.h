/* Small functions that CUDA and HIP spell alike. Each includes this, with ORO_API(name) as its spelling of a name. */

#define ORO_MAKE(type) ORO_MAKE_EXPANDED(type)
#define ORO_MAKE_EXPANDED(type) make_##type
#ifdef __OROCXX__
#define ORO_MAKER ORO_STATIC __host__ __device__
#else
#define ORO_MAKER ORO_STATIC
#endif

ORO_MAKER ORO_API(Extent) ORO_MAKE(ORO_API(Extent))(size_t width, size_t height, size_t depth) {
    const ORO_API(Extent) made = {width, height, depth};
    return made;
}

ORO_MAKER ORO_API(Pos) ORO_MAKE(ORO_API(Pos))(size_t x, size_t y, size_t z) {
    const ORO_API(Pos) made = {x, y, z};
    return made;
}

ORO_MAKER ORO_API(PitchedPtr) ORO_MAKE(ORO_API(PitchedPtr))(void* ptr, size_t pitch, size_t xsize, size_t ysize) {
    const ORO_API(PitchedPtr) made = {ptr, pitch, xsize, ysize};
    return made;
}

#undef ORO_MAKER
#undef ORO_MAKE_EXPANDED
#undef ORO_MAKE

#ifdef __cplusplus
#include "channels.h"

extern "C++" {
template <class T>
ORO_API(ChannelFormatDesc)
ORO_API(CreateChannelDesc)() {
    using Channels = oro_runtime::Channels<T>;
    return {Channels::bits(0), Channels::bits(1), Channels::bits(2), Channels::bits(3),
            static_cast<ORO_API(ChannelFormatKind)>(Channels::kKind)};
}

inline ORO_API(ChannelFormatDesc) ORO_API(CreateChannelDescHalf)() {
    return {16, 0, 0, 0, ORO_API(ChannelFormatKindFloat)};
}

inline ORO_API(ChannelFormatDesc) ORO_API(CreateChannelDescHalf1)() { return ORO_API(CreateChannelDescHalf)(); }

inline ORO_API(ChannelFormatDesc) ORO_API(CreateChannelDescHalf2)() {
    return {16, 16, 0, 0, ORO_API(ChannelFormatKindFloat)};
}

inline ORO_API(ChannelFormatDesc) ORO_API(CreateChannelDescHalf4)() {
    return {16, 16, 16, 16, ORO_API(ChannelFormatKindFloat)};
}
}
#endif
