#include "include/masked_wave_checks.h"

KERNEL { checkMaskedCalls(out); }
