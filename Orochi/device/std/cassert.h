// <cassert>. Like the standard's, it looks at NDEBUG each time that it is included.
#include "../target/base.h"

#undef assert
#ifdef NDEBUG
#define assert(...) static_cast<void>(0)
#else
#define assert(...) ((__VA_ARGS__) ? static_cast<void>(0) : __oro::stop(#__VA_ARGS__, __FILE__, __LINE__, __func__))
#endif
