#ifdef __OROCXX__
#include "Orochi/device/include/cuda_pipeline.h"
#endif
