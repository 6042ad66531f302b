#include "value.h"

template <class T, int Offset>
__global__ void answer(T* out) {
    *out = VALUE * FACTOR + Offset;
}
