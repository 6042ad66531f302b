// A header as an application shares it between its host code and its kernels.
#pragma once

#include <cmath>
#include <iostream>
#include <string>
#include <vector>

#include "nested/constants.h"

struct Sphere {
    float radius;
    float area() const { return 4 * kPi * square(radius); }
    static constexpr int kFaces = 1;
};

template <class T>
T lerpOf(T a, T b, float t) {
    return a + (b - a) * t;
}
inline float rootOf(float x) { return std::sqrt(x); }
static float negated(float x) { return -x; }

void loadSpheres(const std::string& path, std::vector<Sphere>& spheres, cudaStream_t stream);
std::ostream& operator<<(std::ostream& stream, const Sphere& sphere);
