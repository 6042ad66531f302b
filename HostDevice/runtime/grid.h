// One launch, shared by the workers that run its blocks.
#pragma once

#include "module.h"

#include <atomic>
#include <mutex>

namespace orochi::host {

struct Grid {
    struct alignas(256) ArgumentChunk {
        char bytes[256];
    };

    hipFunction_t kernel = nullptr;
    oro_host::Index size{}, blockSize{};
    size_t dynamicSharedBytes = 0;
    bool isCooperative = false;
    std::vector<ArgumentChunk> arguments;

    std::atomic<bool> hasFailed{false};
    Failure failure; ///< written by whoever sets hasFailed

    alignas(64) std::atomic<uint64_t> blocksStarted{0};
    std::atomic<uint64_t> gridBarrierArrivals{0};
    std::atomic<uint64_t> blocksFinished{0}; ///< counted only in a cooperative launch

    uint64_t blockCount() const { return uint64_t{size.x} * size.y * size.z; }
};

/// Runs every block, across the workers. Launches from different streams take turns.
Failure runGrid(Grid& grid);

} // namespace orochi::host
