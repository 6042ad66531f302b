// The 16-bit type at hand and its pair. Included once for half and once for bfloat16.

struct alignas(2) __ORO_RAW(_raw) {
    unsigned short x;
};

struct alignas(4) __ORO_RAW(2_raw) {
    unsigned short x, y;
};

struct alignas(2) __ORO_ONE {
    __ORO_ONE() = default;
    __ORO_CONSTEXPR __ORO_ONE(const __ORO_RAW(_raw) & raw) : __x(raw.x) {}
    __ORO_CONSTEXPR operator __ORO_RAW(_raw)() const { return {__x}; }

    // A volatile value is copied by way of the raw type.
    __ORO_ANYWHERE operator __ORO_RAW(_raw)() const volatile { return {__x}; }
    __ORO_ANYWHERE void operator=(const __ORO_RAW(_raw) & raw) volatile { __x = raw.x; }
    __ORO_ANYWHERE __ORO_ONE& operator=(const __ORO_RAW(_raw) & raw) { return *this = __ORO_ONE(raw); }

    template <class T, class = __oro::If<__oro::kNarrows<T>>>
    __ORO_CONVERSION __ORO_ANYWHERE __ORO_ONE(T x) : __x(__oro::narrow<__ORO_FRACTION>(x)) {}
    template <class Other, class = __oro::If<__is_class(Other) && sizeof(Other) == 2>>
    __ORO_ANYWHERE explicit __ORO_ONE(const Other& other, decltype(float(other))* /*isANumber*/ = nullptr)
        : __ORO_ONE(float(other)) {}
    __ORO_CONVERSION __ORO_ANYWHERE operator float() const { return __oro::widen<__ORO_FRACTION>(__x); }

    unsigned short __x;
};

struct alignas(4) __ORO_TWO {
    __ORO_ONE x, y;

    __ORO_TWO() = default;
    __ORO_CONSTEXPR __ORO_TWO(const __ORO_ONE& low, const __ORO_ONE& high) : x(low), y(high) {}
    __ORO_CONSTEXPR __ORO_TWO(const __ORO_RAW(2_raw) & raw) : x(__ORO_RAW(_raw){raw.x}), y(__ORO_RAW(_raw){raw.y}) {}
    __ORO_CONSTEXPR operator __ORO_RAW(2_raw)() const { return {x.__x, y.__x}; }
};
