#include "check.h"

struct Material {
    cudaTextureObject_t albedo;
    hipTextureObject_t normals;
    oroSurfaceObject_t target;
    unsigned long long plain;
};
static_assert(sizeof(Material) == 32 && sizeof(CUtexObject) == 8 && sizeof(cudaSurfaceObject_t) == 8, "");

#if !__HIP_NO_IMAGE_SUPPORT
__global__ void shade(Material m, int x, int y) {
    float4 colour = tex2D<float4>(m.albedo, 0.5F, 0.5F);
    colour.x += tex2DLod<float>(m.normals, 0, 0, 1) + tex3D<float>(m.plain, 0, 0, 0) + tex1Dfetch<int>(m.albedo, x);
    colour.y += surf2Dread<float>(m.target, x, y, cudaBoundaryModeClamp) + surf3Dread<float>(m.target, x, y, 0);
    surf2Dwrite(colour, m.target, x * 16, y);
    surf2Dwrite(colour, m.target, x * 16, y, hipBoundaryModeZero);
    surf3Dwrite(colour, m.target, x * 16, y, x, cudaBoundaryModeClamp);
    surf2DLayeredwrite(colour.x, m.target, x * 4, y, 0, cudaBoundaryModeClamp);
}
#endif

KERNEL {
    const Material none = {};
    CHECK(none.albedo == 0);
}
