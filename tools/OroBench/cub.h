// The work that both we and CUB are given.
#pragma once

#include <cstddef>
#include <cstdint>

namespace orochi::bench {

enum class Task { Keys, KeysOverwriting, Pairs, Scan, Reduce, Select };

enum class KeyType { Uint32, Float32, Uint64 };

/// Calls `visit` with a key of that type.
template <class Visit>
auto withKeyOf(KeyType type, Visit visit) {
    if (type == KeyType::Uint64) return visit(uint64_t());
    if (type == KeyType::Float32) return visit(float());
    return visit(uint32_t());
}

constexpr uint32_t kHalfOfAll = 0x80000000;

struct Work {
    Task task;
    KeyType keyType; ///< of a sort; the other tasks take uint32_t
    unsigned endBit;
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
