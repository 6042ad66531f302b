#include <Orochi/Kernel.h>
#include <cstdio>

const char* source = R"(extern "C" __global__ void add(float* a, const float* b, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) a[i] += b[i];
})";

int main() try {
    Oro::Context context; // the strongest GPU, AMD's or NVIDIA's
    Oro::Kernel add = Oro::Program::fromSource(source).kernel("add");
    Oro::Buffer<float> a(std::vector(1000, 1.0F)), b(std::vector(1000, 2.0F));
    add.forEach(1000, nullptr, a, b, 1000);         // threads, stream, arguments
    std::printf("1 + 2 = %g\n", a.download()[999]); // prints 1 + 2 = 3
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
