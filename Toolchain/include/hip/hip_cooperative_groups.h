#ifdef __OROCXX__
#include "../Orochi/device/include/hip/hip_cooperative_groups.h"
#endif
