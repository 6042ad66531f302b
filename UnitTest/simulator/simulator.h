// A simulated AMD GPU: a stand-in for libhsa-runtime64, under which AMD's real HIP runtime runs with no hardware.
// Memory, queues, signals and images work. Machine code does not run: kernels.cc plays a few kernels by name.
// SIMULATED_GPU_ARCH and SIMULATED_GPU_COUNT choose the devices.
#pragma once

#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>
#include <hsa/hsa_ext_image.h>

#include <cstring>
#include <functional>
#include <mutex>
#include <string>

namespace simulator {

constexpr hsa_status_t kOk = HSA_STATUS_SUCCESS;
constexpr uint64_t kCpuAgent = 1; ///< the GPUs follow it

template <class T>
hsa_status_t answer(void* place, const T& value) {
    std::memcpy(place, &value, sizeof(T)); // NOLINT(bugprone-sizeof-expression)
    return kOk;
}

template <class T>
T* objectOf(uint64_t handle) {
    return reinterpret_cast<T*>(handle);
}

inline uint64_t handleOf(const void* object) { return reinterpret_cast<uint64_t>(object); }

/// State that outlives the runtime's own teardown at exit.
template <class T>
T& forever() {
    static T* const kObject = new T;
    return *kObject;
}

std::string architecture();
uint64_t nanoseconds();

/// Sleeps until a condition on signals or memory holds.
void waitUntil(const std::function<bool()>& condition);
bool holds(hsa_signal_t signal, int condition, int64_t value, int64_t mask = -1);
void complete(hsa_signal_t signal, uint64_t startedAt);

/// Does what a copy engine does: waits for some signals on a thread of its own, works, and completes another.
hsa_status_t runAfter(uint32_t count, const hsa_signal_t* signals, hsa_signal_t done, std::function<void()> work);

struct Box {
    char* origin;
    size_t rowPitch, slicePitch;
};

void copyBox(const Box& to, const Box& from, size_t rowBytes, size_t rows, size_t slices);

/// What an image's handle points to. The runtime copies these bytes as the hardware's descriptor.
struct Image {
    Box texels;
    size_t texelBytes;
    size_t padding[8];

    Box at(size_t x, size_t y, size_t z) const {
        return {texels.origin + x * texelBytes + y * texels.rowPitch + z * texels.slicePitch, texels.rowPitch,
                texels.slicePitch};
    }
};

std::string kernelAt(uint64_t descriptor);
void runKernel(const hsa_kernel_dispatch_packet_t& packet);

} // namespace simulator
