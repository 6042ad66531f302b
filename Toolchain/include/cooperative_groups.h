#ifdef __OROCXX__
#include "Orochi/device/include/cooperative_groups.h"
#endif
