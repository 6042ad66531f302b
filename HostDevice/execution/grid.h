// One launch, shared by the workers that run its blocks.
#pragma once

#include "../core/module.h"

#include <atomic>

namespace orochi::host {

struct Launch {
    struct alignas(256) ArgumentChunk {
        char bytes[256];
    };

    hipFunction_t kernel = nullptr;
    oro_host::Index size{}, blockSize{};
    size_t dynamicSharedBytes = 0;
    bool isCooperative = false;
    std::vector<ArgumentChunk> arguments;

    uint64_t blockCount() const { return uint64_t{size.x} * size.y * size.z; }
};

struct Grid {
    explicit Grid(const Launch& what) : launch(what) {}

    const Launch& launch;
    std::atomic<bool> hasFailed{false};
    Failure failure; ///< written by whoever sets hasFailed
    std::atomic<bool> partsSpinningLanes{false};

    alignas(64) std::atomic<uint64_t> blocksStarted{0};
    std::atomic<uint64_t> gridBarrierArrivals{0};
    std::atomic<uint64_t> blocksFinished{0}; ///< counted only in a cooperative launch
};

inline oro_host::Index indexOf(uint64_t number, oro_host::Index size) {
    if (number < size.x) return {static_cast<unsigned>(number), 0, 0};
    return {static_cast<unsigned>(number % size.x), static_cast<unsigned>(number / size.x % size.y),
            static_cast<unsigned>(number / size.x / size.y)};
}

inline std::string describeIndex(oro_host::Index index) {
    return concat('(', index.x, ", ", index.y, ", ", index.z, ')');
}

inline std::string describeThread(unsigned thread, const Launch& launch) {
    return "thread " + describeIndex(indexOf(thread, launch.blockSize));
}

} // namespace orochi::host
