/* Where clients of AMD's Orochi look for CUDA's declarations. */
#include "../../../Orochi/cuda_sdk/pointers.h"
