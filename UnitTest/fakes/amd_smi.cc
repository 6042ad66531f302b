// AMD SMI, with one GPU at any address.
#include "fake.h"

#include <cstdint>

FAKE_EXPORT int amdsmi_init(uint64_t flags) { return flags == 2 ? 0 : 1; }
FAKE_EXPORT int amdsmi_get_processor_handle_from_bdf(uint64_t /*address*/, void** gpu) { return giveFakeHandle(gpu); }
FAKE_EXPORT int amdsmi_get_temp_metric(void* /*gpu*/, int /*sensor*/, int /*metric*/, int64_t* celsius) {
    return give(celsius, 61);
}
FAKE_EXPORT int amdsmi_get_clock_info(void* /*gpu*/, int /*clock*/, uint32_t* info) { return give(info, 2100); }
