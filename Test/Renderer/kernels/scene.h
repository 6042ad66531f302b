// The types that the host and the kernels share.
#pragma once

struct Vec {
    float x, y, z;
};

struct Box {
    Vec low, high;
};

struct Sphere {
    Vec centre;
    float radius;
    Vec colour;
    float shine;
};

// Of a tree over n spheres, the first n - 1 nodes are inner ones, and the rest are the leaves in Morton order.
struct Node {
    Box box;
    int left, right; // a leaf has its sphere in `left`, and -1 in `right`
};
