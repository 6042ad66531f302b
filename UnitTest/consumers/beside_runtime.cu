// The whole host API in a file that nvcc or hipcc compiles, beside the vendor's own runtime.
#ifdef __HIPCC__
#include <hip/hip_runtime.h>
#define VENDOR(name) hip##name
#else
#define VENDOR(name) cuda##name
#endif

#include <Orochi/GpuMemory.h>
#include <Orochi/Graph.h>
#include <Orochi/OrochiRuntime.h>
#include <Orochi/Texture.h>
#include <ParallelPrimitives/RadixSort.h>

__global__ void fill(float* out, oroTextureObject_t texture) {
    out[threadIdx.x] = tex1D<float>(texture, threadIdx.x + 0.5F);
}

int main() {
    int vendors = 0;
    const bool hasVendorsGpu = VENDOR(GetDeviceCount)(&vendors) == VENDOR(Success) && vendors != 0;
    const Oro::Stream stream;
    const std::vector<float> values = {3, 1, 2};
    const Oro::Buffer<float> keys(values);
    const Oro::TextureArray<float> array(3);
    array.upload({6, 4, 5});
    const Oro::Texture texture(array);
    if (hasVendorsGpu)
        fill<<<1, 3, 0, reinterpret_cast<VENDOR(Stream_t)>(oroStream_t(stream))>>>(keys.data(), texture.handle());
    Oro::Primitives().sort(keys, keys, {}, stream);
    return keys.download() == (hasVendorsGpu ? std::vector<float>{4, 5, 6} : std::vector<float>{1, 2, 3}) ? 0 : 1;
}
