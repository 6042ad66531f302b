// <cuComplex.h>
#pragma once

#include "../complex_functions.h"

__ORO_COMPLEX(cu)
