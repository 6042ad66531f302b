// Each kernel of the corpus runs in one block of 64 threads. out[0] is the line of a check that failed, and out[1]
// counts the checks.
#pragma once

#define KERNEL extern "C" __global__ void k(int* out)
#define CHECK(...) (atomicAdd(out + 1, 1), (__VA_ARGS__) ? 0 : atomicMax(out, __LINE__))
#define CHECK_NEAR(a, b, tolerance) CHECK(fabs(double(a) - double(b)) <= (tolerance))

// Zero, which the compiler cannot know.
#define ZERO (out[2])
