/* Where clients of AMD's Orochi look for HIP's declarations. */
#include "../../../Orochi/abi/hip.h"
