// Sums of hashed results, for checking very many of them against what NVIDIA's hardware and headers give.
#pragma once

#include "../check.h"

__device__ inline unsigned long long scramble(unsigned long long x) {
    x = (x ^ x >> 31) * 0x9e3779b97f4a7c15;
    x = (x ^ x >> 29) * 0xbf58476d1ce4e5b9;
    return x ^ x >> 32;
}

/// Each result of a case goes to a sum of its own, from out[8] on, so that a difference can be traced.
struct Digests {
    int* sum;
    unsigned long long seed;

    __device__ Digests(int* out, unsigned long long index) : sum(out + 8), seed(scramble(index + 1)) {}
    __device__ void add(unsigned long long bits) { atomicAdd(sum++, int(scramble(seed + bits))); }
    __device__ void addNumber(double x) { add(x != x ? 1 : __double_as_longlong(x)); }
};

__device__ inline unsigned digestOfAll(const int* out) {
    __syncthreads();
    unsigned long long all = 0;
    for (int i = 8; i < 1000; ++i) all = scramble(all + unsigned(out[i]));
    return unsigned(all);
}
