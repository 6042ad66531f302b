// Each header of the real CUB starts with this one. Those that we have are found before them.
#ifndef __ORO_IN_THRUST
#include "oroc++ lacks the header of CUB that includes this one"
#endif
