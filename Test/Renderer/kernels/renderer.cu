// Ordinary CUDA, which Orochi compiles for NVIDIA's GPUs, for AMD's and for the host device.
#include "bvh.h"
#include "trace.h"

constexpr float kExposure = 1.0F;

// The time is on the device, so that one graph serves for every frame.
__global__ void advance(float* time, float step) {
    if (threadNumber() == 0) *time += step;
}

// The spheres lie on a spiral, over which waves run.
__global__ void animate(Sphere* spheres, Box* boxes, const float* time, int count) {
    const int i = threadNumber();
    if (i >= count) return;
    const float share = (i + 0.5F) / count, ring = 6 * std::sqrt(share);
    const float angle = static_cast<float>(i * 2654435769U >> 8) * (6.2831853F / (1 << 24)) + 0.2F * *time;
    const float radius = i == 0 ? 0.9F : 0.09F + 0.03F * std::cos(1.7F * ring), swell = std::cos(1.7F * ring - *time);
    const Vec centre =
        i == 0 ? Vec{0, 2.6F, 0}
               : Vec{ring * std::cos(angle), 0.2F + (1 + swell) * (0.75F - 0.08F * ring), ring * std::sin(angle)};
    const Vec tint = {0.5F + 0.48F * std::cos(0.7F * ring), 0.45F + 0.4F * std::cos(0.7F * ring - 1.9F),
                      0.5F + 0.48F * std::cos(0.7F * ring - 3.8F)};
    spheres[i] = {centre, radius, i == 0 ? Vec{0.9F, 0.9F, 0.9F} : tint, i == 0 ? 0.85F : 0.08F};
    boxes[i] = {centre - Vec{radius, radius, radius}, centre + Vec{radius, radius, radius}};
}

__device__ Vec radiance(Ray ray, const Node* nodes, const Sphere* spheres) {
    constexpr float kFar = 1000;
    const Vec sun = normalize({-0.5F, 0.8F, 0.35F}), horizon = {0.85F, 0.88F, 0.92F};
    Vec sum = {0, 0, 0};
    float weight = 1;
    for (int bounce = 0; bounce < 2; ++bounce) {
        const Hit hit = nearestHit(ray, nodes, spheres,
                                   ray.direction.y < 0 ? std::min(-ray.origin.y / ray.direction.y, kFar) : kFar);
        if (hit.distance == kFar)
            return sum + (horizon - Vec{0.6F, 0.4F, 0.05F} * std::max(ray.direction.y, 0.0F)) * weight;
        const Vec place = ray.origin + ray.direction * hit.distance;
        const Sphere surface =
            hit.sphere >= 0 ? spheres[hit.sphere] : Sphere{place - Vec{0, 1, 0}, 1, {0.75F, 0.75F, 0.78F}, 0.12F};
        const Vec normal = normalize(place - surface.centre), above = place + normal * 0.002F;
        ray = {above, ray.direction - normal * (2 * dot(ray.direction, normal))};
        const bool isLit = dot(normal, sun) > 0 && nearestHit({above, sun}, nodes, spheres, kFar).sphere < 0;
        const float light = 0.22F + 0.12F * normal.y + (isLit ? 0.85F * dot(normal, sun) : 0);
        const float glint = isLit && hit.sphere >= 0 ? std::pow(std::max(dot(ray.direction, sun), 0.0F), 40.0F) : 0;
        sum = sum + (surface.colour * (light * (1 - surface.shine)) + Vec{glint, glint, glint}) * weight;
        weight *= surface.shine;
    }
    return sum + horizon * (weight / 2);
}

__global__ void render(std::uint8_t* rgb, int width, int height, const Node* nodes, const Sphere* spheres) {
    const int x = threadNumber(), y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    const Vec eye = {0, 5.2F, 10.5F}, forward = normalize(Vec{0, 0.5F, 0.3F} - eye);
    const Vec right = normalize(cross(forward, {0, 1, 0})), up = cross(right, forward);
    Vec sum = {0, 0, 0};
    for (int sample = 0; sample < 4; ++sample) {
        const float u = (x + 0.25F + 0.5F * (sample & 1) - width / 2.0F) / height,
                    v = 0.5F - (y + 0.25F + 0.5F * (sample >> 1)) / height;
        sum = sum + radiance({eye, normalize(forward * 1.4F + right * u + up * v)}, nodes, spheres);
    }
    std::uint8_t* pixel = rgb + 3 * (y * width + x);
    for (const float channel : {sum.x, sum.y, sum.z})
        *pixel++ = static_cast<std::uint8_t>(255 * std::sqrt(std::min(channel / 4 * kExposure, 1.0F)) + 0.5F);
}
