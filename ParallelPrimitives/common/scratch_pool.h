// The scratch of calls that bring none. A block goes to another call only in stream order behind its last one.
#pragma once

#include "../../Orochi/Ownership.h"
#include "../OrochiPrimitives.h"

#include <atomic>
#include <list>
#include <memory>
#include <mutex>
#include <thread>

namespace orochi::primitives {

/// A fill costs as much as a small call, so two kinds of scratch keep their content from call to call.
struct ScratchNeeds {
    size_t zeroed = 0;  ///< up to kZeroedBytes that are zero, and that the kernels leave zero
    size_t stamped = 0; ///< for look-back statuses, which a later stamp outdates
    size_t plain = 0;   ///< with any content
};

struct Scratch {
    char* zeroed = nullptr;
    char* stamped = nullptr;
    char* plain = nullptr;
    uint32_t stamp = 0;
};

constexpr size_t kScratchAlignment = 256;

constexpr size_t padded(size_t bytes) {
    return (bytes + kScratchAlignment - 1) / kScratchAlignment * kScratchAlignment;
}

class ScratchPool {
public:
    static constexpr size_t kZeroedBytes = size_t{17} << 10U, kStampedBytes = size_t{495} << 10U;

    /// With this many busy blocks that would fit, or two that have this many bytes, a call queues up behind one.
    static constexpr size_t kMostBlocks = 8, kMostBytes = size_t{256} << 20U;

    /// Where a call runs. A handle may be given out again, so it is a hint and never a proof of order.
    struct Place {
        unsigned long long context = 0;
        oroStream_t stream = nullptr;
        std::thread::id thread = {};    ///< for oroStreamPerThread
        unsigned long long capture = 0; ///< one more than the capture's id
        unsigned long long graph = 0;   ///< as Work::graphNumber
    };

    struct Block {
        Place place;
        char* memory = nullptr;
        size_t plainBytes = 0;
        oroEvent_t lastUse = nullptr;
        bool isLent = false;
        bool isLost = false; ///< its event could not be recorded, so nobody knows when it is free
        size_t filledBytes = 0;
        uint32_t stamp = 0;
        uint64_t turn = 0;
        std::shared_ptr<std::atomic<bool>> graphHasEnded = nullptr;
        std::weak_ptr<Oro::detail::Resource> lease = {}; ///< which a graph holds
        Oro::detail::SharedResource ownedMemory = nullptr, ownedEvent = nullptr;
    };

    ScratchPool() = default;
    ScratchPool(const ScratchPool&) = delete;
    ScratchPool& operator=(const ScratchPool&) = delete;

    /// Once `block` is set, it must be given back, also after a failure.
    oroError_t lend(Block*& block, Scratch& scratch, const ScratchNeeds& needs, unsigned long long context,
                    oroStream_t stream, Oro::detail::Work& work, bool trustsContent);
    void giveBack(Block& block, bool isIntact);

    oroError_t trim(unsigned long long context);
    size_t size(unsigned long long context);

private:
    oroError_t choose(Block*& chosen, const Place& place, size_t bytes, Oro::detail::SharedResource& lease);
    oroError_t allocate(Block*& block, const Place& place, size_t bytes);
    oroError_t freeIdle(unsigned long long context);

    std::mutex m_mutex;
    std::list<Block> m_blocks;
    uint64_t m_turns = 0;
};

} // namespace orochi::primitives
