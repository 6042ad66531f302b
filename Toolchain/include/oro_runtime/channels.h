// The channels of a texel's type.
#ifndef ORO_RUNTIME_CHANNELS_H
#define ORO_RUNTIME_CHANNELS_H

extern "C++" {
#include <type_traits>

namespace oro_runtime {

template <class T>
typename std::decay<decltype(T::x)>::type elementOf(int);

template <class T>
T elementOf(...);

template <class T>
struct Channels {
    using Element = decltype(elementOf<T>(0));
    static constexpr unsigned kCount = sizeof(T) / sizeof(Element); // NOLINT(bugprone-sizeof-expression)
    static constexpr bool kIsTexel = std::is_arithmetic<Element>::value && sizeof(Element) <= 4 && kCount != 3;

    /// Both vendors number the kinds so: signed, unsigned, float and none.
    static constexpr int kKind = !kIsTexel                                ? 3
                                 : std::is_floating_point<Element>::value ? 2
                                                                          : std::is_unsigned<Element>::value;

    static constexpr int bits(unsigned channel) { return kIsTexel && channel < kCount ? 8 * int{sizeof(Element)} : 0; }
};

} // namespace oro_runtime
}

#endif
