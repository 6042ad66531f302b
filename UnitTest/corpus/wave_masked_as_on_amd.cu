// targets: host
// AMD's masked calls are made of operations on lanes, which the host device can run.
#include "../../Orochi/device/wave/masked.h"

#include "include/masked_wave_checks.h"

KERNEL { checkMaskedCalls(out); }
