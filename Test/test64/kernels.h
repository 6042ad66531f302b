#pragma once

// Apart, because on some AMD systems a module that merely contains printf does not load.

constexpr const char* kSquaresSource = R"(
extern "C" __global__ void squares(unsigned long long* out, unsigned long long base, unsigned count) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) out[i] = (base + i) * (base + i);
})";

constexpr const char* kPrintSource = R"(
extern "C" __global__ void greet() { printf("thread %d running\n", (int)threadIdx.x); })";
