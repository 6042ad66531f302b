// hiprtc's code generator, or with FAKE_DRIVERS the display driver's, which knows another processor.
#include "fake.h"

FAKE_EXPORT int amd_comgr_get_isa_count(size_t* count) { return give(count, 1); }

FAKE_EXPORT int amd_comgr_get_isa_name(size_t /*index*/, const char** name) {
#ifdef FAKE_DRIVERS
    return give(name, "amdgcn-amd-amdhsa--gfx900");
#else
    return give(name, "amdgcn-amd-amdhsa--gfx1201");
#endif
}
