// Builds a bounding volume hierarchy from sorted Morton codes, by the method of Karras (High Performance Graphics
// 2012).
#pragma once

#include "geometry.h"

#include <algorithm>
#include <cstdint>

__device__ inline std::uint32_t cellOf(float place, float low, float high) {
    const auto cell = static_cast<std::uint32_t>(std::clamp((place - low) / (high - low) * 1024, 0.0F, 1023.0F));
    std::uint32_t spread = 0;
    for (int bit = 0; bit < 10; ++bit) spread |= (cell >> bit & 1) << 3 * bit;
    return spread;
}

__global__ void mortonCodes(std::uint32_t* codes, const Sphere* spheres, const Box* scene, int count) {
    const int i = threadNumber();
    if (i >= count) return;
    const Vec p = spheres[i].centre, low = scene->low, high = scene->high;
    codes[i] = cellOf(p.x, low.x, high.x) << 2 | cellOf(p.y, low.y, high.y) << 1 | cellOf(p.z, low.z, high.z);
}

// Each inner node finds the leaves under it, and the place where their codes first differ.
__global__ void linkNodes(Node* nodes, int* parents, const std::uint32_t* codes, int count) {
    const int i = threadNumber();
    if (i >= count - 1) return;
    // Equal codes are told apart by their positions.
    const auto sharedBits = [=](int j) {
        return j < 0 || j >= count ? -1 : codes[i] != codes[j] ? __clz(codes[i] ^ codes[j]) : 32 + __clz(i ^ j);
    };
    const int way = sharedBits(i + 1) > sharedBits(i - 1) ? 1 : -1;
    const auto lastSharingMoreThan = [=](int bits) {
        int distance = 0;
        for (int step = 1 << (31 - __clz(count)); step != 0; step /= 2)
            if (sharedBits(i + (distance + step) * way) > bits) distance += step;
        return i + distance * way;
    };
    const int end = lastSharingMoreThan(sharedBits(i - way));
    const int split = lastSharingMoreThan(sharedBits(end)) + std::min(way, 0), firstLeaf = count - 1;
    nodes[i].left = split + (split == std::min(i, end) ? firstLeaf : 0);
    nodes[i].right = split + 1 + (split + 1 == std::max(i, end) ? firstLeaf : 0);
    parents[nodes[i].left] = parents[nodes[i].right] = i;
}

// Each thread climbs from its leaf. At a node, the second thread to arrive has both children's boxes, and goes on.
__global__ void fitBoxes(Node* nodes, int* arrivals, const int* parents, const Box* boxes, const int* order,
                         int count) {
    const int i = threadNumber();
    if (i >= count) return;
    int node = count - 1 + i;
    nodes[node] = {boxes[order[i]], order[i], -1};
    while (node != 0) {
        node = parents[node];
        __threadfence();
        if (atomicAdd(&arrivals[node], 1) == 0) return;
        __threadfence();
        nodes[node].box = merge(nodes[nodes[node].left].box, nodes[nodes[node].right].box);
    }
}
