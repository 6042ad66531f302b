#ifdef __OROCXX__
#include "../Orochi/device/include/cooperative_groups/scan.h"
#endif
