// A stand-in for libhsa-runtime64, under which AMD's real HIP runtime runs with no hardware.
#pragma once

#include "../gpu/address_space.h"
#include "../gpu/clock.h"
#include "../gpu/settings.h"

#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>
#include <hsa/hsa_ext_image.h>

#include <functional>
#include <mutex>

namespace simulator {

constexpr hsa_status_t kOk = HSA_STATUS_SUCCESS;
constexpr uint64_t kCpuAgent = 1; ///< the GPUs follow it

template <class T>
hsa_status_t answer(void* place, const T& value) {
    std::memcpy(place, &value, sizeof(T)); // NOLINT(bugprone-sizeof-expression)
    return kOk;
}

/// Sleeps until a condition on signals or memory holds.
void waitUntil(const std::function<bool()>& condition);
void wakeWaiters();
bool holds(hsa_signal_t signal, int condition, int64_t value, int64_t mask = -1);
void complete(hsa_signal_t signal, uint64_t startedAt);

/// Does what a copy engine does: waits for some signals on a thread of its own, works, and completes another.
hsa_status_t runAfter(uint32_t count, const hsa_signal_t* signals, hsa_signal_t done, std::function<void()> work);

struct Box {
    char* origin;
    size_t rowPitch, slicePitch;
};

void copyBox(const Box& to, const Box& from, size_t rowBytes, size_t rows, size_t slices);

} // namespace simulator
