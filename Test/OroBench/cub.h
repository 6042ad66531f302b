// The work that both we and CUB are given.
#pragma once

#include <cstddef>
#include <cstdint>

namespace orochi::bench {

enum class Task { Keys32, Keys32Overwriting, Pairs32, Keys64, Scan, Reduce, Select };

constexpr uint32_t kHalfOfAll = 0x80000000;

struct Work {
    Task task;
    uint64_t count;
    void* input;
    void* output;
    uint32_t* valuesIn;
    uint32_t* valuesOut; ///< a selection's count goes here
};

/// Runs CUB in the default stream, or with null scratch only sets its size. Returns where the result is.
const void* runCub(const Work& work, void* scratch, size_t& scratchSize);
int cubVersion();

} // namespace orochi::bench
