// Finds what a ray meets.
#pragma once

#include "geometry.h"

#include <algorithm>

struct Ray {
    Vec origin, direction;
};

struct Hit {
    float distance;
    int sphere; // -1 for none
};

__device__ inline bool meetsBox(const Box& box, Vec origin, Vec inverse, float limit) {
    const Vec a = (box.low - origin) * inverse, b = (box.high - origin) * inverse;
    const Vec enter = lowest(a, b), leave = highest(a, b);
    return std::max(std::max(enter.x, enter.y), std::max(enter.z, 0.0F)) <=
           std::min(std::min(leave.x, leave.y), std::min(leave.z, limit));
}

__device__ inline Hit nearestHit(const Ray& ray, const Node* nodes, const Sphere* spheres, float limit) {
    const Vec inverse = {1 / ray.direction.x, 1 / ray.direction.y, 1 / ray.direction.z};
    Hit hit = {limit, -1};
    int stack[64]; // a level for each bit of a code and of a position
    stack[0] = 0;
    for (int size = 1; size != 0;) {
        const Node& node = nodes[stack[--size]];
        if (!meetsBox(node.box, ray.origin, inverse, hit.distance)) continue;
        if (node.right >= 0) {
            stack[size++] = node.left;
            stack[size++] = node.right;
            continue;
        }
        const Sphere& sphere = spheres[node.left];
        const Vec toCentre = sphere.centre - ray.origin;
        const float along = dot(toCentre, ray.direction);
        const Vec across = toCentre - ray.direction * along;
        const float squared = sphere.radius * sphere.radius - dot(across, across);
        const float distance = squared > 0 ? along - std::sqrt(squared) : -1;
        if (distance > 0 && distance < hit.distance) hit = {distance, node.left};
    }
    return hit;
}
