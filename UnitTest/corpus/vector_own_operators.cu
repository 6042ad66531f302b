// As NVIDIA's samples and most renderers define them, with results that tell whose operator ran.
#include "check.h"

inline __host__ __device__ float3 operator+(const float3& a, const float3& b) {
    return make_float3(a.x + b.x, a.y + b.y, 1);
}
inline __host__ __device__ float3 operator*(float3 a, float3 b) { return make_float3(a.x * b.x, a.y * b.y, 2); }
inline __host__ __device__ float3 operator*(float s, const float3& a) { return make_float3(s * a.x, s * a.y, 3); }
inline __host__ __device__ float3 operator-(float3& a) { return make_float3(-a.x, -a.y, 4); }
inline __host__ __device__ void operator+=(float3& a, float3 b) { a = make_float3(a.x + b.x, a.y + b.y, 5); }
inline __host__ __device__ float3& operator*=(float3& a, const float s) { return a = make_float3(a.x * s, a.y * s, 6); }
inline __host__ __device__ bool operator==(const int2& a, const int2& b) { return a.x == b.x; }
inline __host__ __device__ float3 make_float3(float s) { return make_float3(s, s, s); }
inline __host__ __device__ float3 fminf(float3 a, float3 b) { return make_float3(fminf(a.x, b.x)); }
inline __host__ __device__ int2 min(int2 a, int2 b) { return make_int2(min(a.x, b.x), min(a.y, b.y)); }
inline __host__ __device__ float dot(float3 a, float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

KERNEL {
    float3 a = make_float3(2.0F + ZERO);
    CHECK((a + a).z == 1 && (a * a).z == 2 && (2.0F * a).z == 3 && (-a).z == 4 && dot(a, fminf(a, a)) == 12);
    a += a;
    CHECK(a.x == 4 && a.z == 5);
    a *= 2.0F;
    CHECK(a.x == 8 && a.z == 6 && min(make_int2(1, 2), make_int2(3, 4)) == make_int2(1, 9));
}
