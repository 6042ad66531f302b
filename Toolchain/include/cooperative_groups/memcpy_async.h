#ifdef __OROCXX__
#include "../Orochi/device/include/cooperative_groups/memcpy_async.h"
#endif
