// The list through which the runtime finds kernels.
#pragma once
#pragma GCC system_header

extern "C" {
__attribute__((weak)) const oro_host::Entry* oroHostEntries;
}

namespace oro_host {

template <class T>
constexpr unsigned char kKindOf = __is_class(T) || __is_union(T) || sizeof(T) > 8 ? 0 : 1;
template <>
inline constexpr unsigned char kKindOf<float> = 2;
template <>
inline constexpr unsigned char kKindOf<double> = 2;

template <class... Arguments>
struct Layout {
    unsigned char kinds[sizeof...(Arguments) + 1] = {kKindOf<Arguments>...};
    Parameter parameters[sizeof...(Arguments) + 1] = {};
    Size size = 0;

    constexpr Layout() {
        [[maybe_unused]] Parameter* next = parameters;
        ((size = (size + alignof(Arguments) - 1) / alignof(Arguments) * alignof(Arguments),
          *next++ = {size, sizeof(Arguments)}, size += sizeof(Arguments)),
         ...);
    }
};

template <class... Arguments>
constexpr Layout<Arguments...> kLayout{};

template <Size... I>
struct Indexes {};
template <Size N, Size... I>
struct MakeIndexes : MakeIndexes<N - 1, N - 1, I...> {};
template <Size... I>
struct MakeIndexes<0, I...> : Indexes<I...> {};

template <class... Rest>
constexpr long firstOf(long first, Rest... /*rest*/) {
    return first;
}

/// Leaves a kernel's launch bounds in its assembly.
template <long MaxThreads>
ORO_HOST_INLINE void declareBounds() {
    __asm__ __volatile__(".set .Loro_host_bounds, %c0" : : "n"(MaxThreads));
}

/// A GPU gives a kernel the bytes of its arguments, and runs no constructor or destructor.
template <class T>
struct Argument {
    static constexpr bool kIsCopied = __is_trivially_constructible(T, const T&);
    static constexpr bool kIsMoved = __is_trivially_constructible(T, T&&);

    template <bool IsPlain, class = void>
    struct Passing {
        using Type = T;
    };
    /// The calling convention passes such a class by its address.
    template <class Unused>
    struct Passing<false, Unused> {
        using Type = T&;
    };
    using Passed = typename Passing<kIsCopied || kIsMoved>::Type;

    alignas(T) char bytes[sizeof(T)];

    ORO_HOST_UNCHECKED ORO_HOST_INLINE Passed get() {
        if constexpr (kIsCopied)
            return T(*reinterpret_cast<const T*>(bytes));
        else if constexpr (kIsMoved)
            return T(static_cast<T&&>(*reinterpret_cast<T*>(bytes)));
        else
            return *reinterpret_cast<T*>(bytes);
    }
};

// The kernel is a template argument, so it is inlined and a thread that never waits costs one iteration.
template <auto Kernel, class... Arguments>
ORO_HOST_UNCHECKED void runThreads(Block* running, Argument<Arguments>... arguments) {
    const auto kernel = reinterpret_cast<void (*)(typename Argument<Arguments>::Passed...)>(Kernel);
    forEachThread(
        running, [&]() ORO_HOST_UNCHECKED
        __attribute__((always_inline)) { kernel(Argument<Arguments>(arguments).get()...); });
}

template <auto Kernel, class... Arguments, Size... I>
ORO_HOST_UNCHECKED void unpack(Block* running, Indexes<I...> /*indexes*/) {
    runThreads<Kernel, Arguments...>(running, *reinterpret_cast<const Argument<Arguments>*>(
                                                  running->arguments + kLayout<Arguments...>.parameters[I].offset)...);
}

template <class Function>
const char* prototypeOf() {
    return __PRETTY_FUNCTION__;
}

template <auto Kernel, class... Arguments>
Entry describe(const char* name, void (*address)(Arguments...)) {
    const auto run = [](Block* running) { unpack<Kernel, Arguments...>(running, MakeIndexes<sizeof...(Arguments)>()); };
    return {name,    reinterpret_cast<void*>(address), kLayout<Arguments...>.size,
            run,     kLayout<Arguments...>.parameters, sizeof...(Arguments),
            nullptr, kLayout<Arguments...>.kinds,      prototypeOf<void(Arguments...)>()};
}

template <auto Variable, class T, class = decltype(static_cast<const volatile void*>(static_cast<T*>(nullptr)))>
Entry describe(const char* name, T* address) {
    return {name,      const_cast<void*>(static_cast<const volatile void*>(address)),
            sizeof(T), nullptr,
            nullptr,   0,
            nullptr,   nullptr,
            nullptr};
}

template <auto Address>
struct Registration : Entry {
    explicit Registration(const char* entryName) : Entry(describe<Address>(entryName, Address)) {
        next = oroHostEntries;
        oroHostEntries = this;
    }
};

} // namespace oro_host
