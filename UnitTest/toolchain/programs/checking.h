// What the programs of the libraries share. Each prints the line of a check that fails, and then "done". They are
// ordinary CUDA, so nvcc and the real libraries can confirm what they expect.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <numeric>
#include <vector>

#define CHECK(...) ((__VA_ARGS__) ? 0 : printf("line %d\n", __LINE__))

__host__ __device__ inline int scrambled(long long i) { return int((i * i + i * 7919) % 1009); }

template <class T, class Make>
std::vector<T> made(int count, Make make) {
    std::vector<T> items;
    for (int i = 0; i < count; ++i) items.push_back(T(make(i)));
    return items;
}

template <class T>
T* upload(const std::vector<T>& items) {
    T* copy = nullptr;
    cudaMalloc(&copy, items.size() * sizeof(T) + 1);
    cudaMemcpy(copy, items.data(), items.size() * sizeof(T), cudaMemcpyHostToDevice);
    return copy;
}

template <class T>
T* room(size_t count) {
    return upload(std::vector<T>(count));
}

template <class T>
std::vector<T> download(const T* items, size_t count) {
    std::vector<T> copy(count);
    cudaMemcpy(copy.data(), items, count * sizeof(T), cudaMemcpyDeviceToHost);
    return copy;
}

/// Compares the bits.
template <class T>
bool holds(const T* items, const std::vector<T>& expected) {
    return std::memcmp(download(items, expected.size()).data(), expected.data(), expected.size() * sizeof(T)) == 0;
}

inline int finish() {
    CHECK(cudaDeviceSynchronize() == cudaSuccess);
    return printf("done\n") < 0;
}
