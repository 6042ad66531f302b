// nvcc takes `__shared__ alignas(16)`, where clang refuses and gcc ignores it. That alignas is replaced with this.
#pragma once

namespace __oro {
template <decltype(sizeof 0) Bytes>
constexpr auto alignmentOf() {
    return Bytes;
}
template <class T>
constexpr auto alignmentOf() {
    return alignof(T);
}
} // namespace __oro

#define __ORO_ALIGNAS(...) __attribute__((aligned(__oro::alignmentOf<__VA_ARGS__>())))
