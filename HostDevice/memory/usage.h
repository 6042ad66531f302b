// Counts the bytes of a pool, or of a device's graphs. Nothing is cached, so what is reserved is what is used.
#pragma once

#include "../core/status.h"

#include <algorithm>
#include <mutex>

namespace orochi::host {

class Usage {
public:
    enum Figure { Used, UsedHigh, Reserved, ReservedHigh };

    /// Fails, and adds nothing, past the limit.
    bool add(uint64_t bytes, uint64_t limit = UINT64_MAX) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        if (bytes > limit - m_figures[Used]) return false;
        const uint64_t now = m_figures[Reserved] = m_figures[Used] += bytes;
        for (const Figure high : {UsedHigh, ReservedHigh}) m_figures[high] = std::max(m_figures[high], now);
        return true;
    }

    void subtract(uint64_t bytes) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        m_figures[Reserved] = m_figures[Used] -= bytes;
    }

    hipError_t get(Figure figure, void* value) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        *static_cast<uint64_t*>(value) = m_figures[figure];
        return hipSuccess;
    }

    hipError_t set(Figure figure, const void* value) {
        if ((figure != UsedHigh && figure != ReservedHigh) || *static_cast<const uint64_t*>(value) != 0)
            return failWith(hipErrorInvalidValue, "only a high-water mark can be set, and only to 0");
        const std::lock_guard<std::mutex> lock(m_mutex);
        m_figures[figure] = m_figures[Used];
        return hipSuccess;
    }

private:
    std::mutex m_mutex;
    uint64_t m_figures[4] = {};
};

} // namespace orochi::host
