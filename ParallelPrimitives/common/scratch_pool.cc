#include "scratch_pool.h"

#include "../../Orochi/Ownership.h"
#include "../../Orochi/platform/status.h"

namespace orochi::primitives {
namespace {

using Block = ScratchPool::Block;
using Place = ScratchPool::Place;
using Oro::detail::Kind;
using Oro::detail::SharedResource;
using EndFlag = std::shared_ptr<std::atomic<bool>>;

constexpr size_t kKeptBytes = ScratchPool::kZeroedBytes + ScratchPool::kStampedBytes;
constexpr uint32_t kStatesInStamp = 2, kLastStamp = 1U << 31U;

/// The default stream lasts as long as its context, so its calls need no event between them.
bool isDefaultStream(const Place& place) { return !place.stream && place.capture == 0; }

bool isSamePlace(const Place& a, const Place& b) {
    return a.stream == b.stream && a.thread == b.thread && a.capture == b.capture;
}

/// A power of two or one and a half, so that growing needs leave few blocks behind.
size_t roundedUp(size_t bytes) {
    size_t size = size_t{64} << 10U;
    while (size + size / 2 < bytes) size *= 2;
    return bytes <= size ? size : size + size / 2;
}

bool isIdle(const Block& block) {
    if (block.isLent || block.isLost) return false;
    if (block.place.capture != 0) return block.graphHasEnded && *block.graphHasEnded;
    const Oro::detail::RelaxedCapture relaxed;
    return !isDefaultStream(block.place) && oroEventQuery(block.lastUse) == oroSuccess;
}

/// The lease keeps the block's memory for the graph, and ends after the graph's launches.
oroError_t leaseToGraph(SharedResource& lease, Block& block) {
    const Oro::detail::Creation creation;
    const auto end = [](void* flag) { **std::unique_ptr<EndFlag>(static_cast<EndFlag*>(flag)) = true; };
    block.graphHasEnded = std::make_shared<std::atomic<bool>>(false);
    ORO_TRY(creation.own(lease, Kind::Lease, new EndFlag(block.graphHasEnded), end, 0, block.ownedMemory));
    block.lease = lease;
    return oroSuccess;
}

oroError_t findPlace(Place& place, const Oro::detail::Work& work) {
    if (place.stream == oroStreamPerThread) place.thread = std::this_thread::get_id();
    if (!work.isCaptured()) return oroSuccess;
    oroStreamCaptureStatus status = oroStreamCaptureStatusNone;
    ORO_TRY(oroStreamGetCaptureInfo_v2(place.stream, &status, &place.capture));
    ++place.capture;
    place.graph = work.graphNumber();
    return oroSuccess;
}

} // namespace

oroError_t ScratchPool::freeIdle(unsigned long long context) {
    for (auto block = m_blocks.begin(); block != m_blocks.end();) {
        const bool mayBeFree = block->place.context == context && !block->isLent;
        // HIP's query of a stream can queue a marker of its own, and then calls an idle stream busy.
        if (mayBeFree && isDefaultStream(block->place)) ORO_TRY(oroStreamSynchronize(nullptr));
        block =
            mayBeFree && (isDefaultStream(block->place) || isIdle(*block)) ? m_blocks.erase(block) : std::next(block);
    }
    return oroSuccess;
}

oroError_t ScratchPool::allocate(Block*& block, const Place& place, size_t bytes) {
    const Oro::detail::Creation creation;
    std::list<Block> made(1, Block{place});
    Block& fresh = made.front();
    const auto attempt = [&](size_t size) {
        fresh.plainBytes = size;
        return oroMalloc(reinterpret_cast<void**>(&fresh.memory), kKeptBytes + size);
    };
    oroError_t error = attempt(roundedUp(bytes));
    if (error == oroErrorOutOfMemory) {
        oroGetLastError();
        error = attempt(bytes);
    }
    if (error == oroErrorOutOfMemory && place.capture == 0) {
        // Here waiting is better than failing.
        oroGetLastError();
        for (const Block& other : m_blocks)
            if (other.place.context == place.context && other.place.capture == 0 && !other.isLent && !other.isLost &&
                !isDefaultStream(other.place))
                ORO_TRY(oroEventSynchronize(other.lastUse));
        ORO_TRY(freeIdle(place.context));
        error = attempt(bytes);
    }
    ORO_TRY(error);
    ORO_TRY(creation.own(fresh.ownedMemory, Kind::Scratch, fresh.memory, [](void* memory) { oroFree(memory); }));
    ORO_TRY(oroEventCreateWithFlags(&fresh.lastUse, oroEventDisableTiming));
    ORO_TRY(creation.own(fresh.ownedEvent, Kind::Scratch, fresh.lastUse,
                         [](void* event) { oroEventDestroy(static_cast<oroEvent_t>(event)); }));
    block = &fresh;
    m_blocks.splice(m_blocks.end(), made);
    return oroSuccess;
}

oroError_t ScratchPool::choose(Block*& chosen, const Place& place, size_t bytes, SharedResource& lease) {
    const auto smallest = [&](auto isCandidate) {
        Block* best = nullptr;
        for (Block& block : m_blocks)
            if (block.place.context == place.context && !block.isLent && !block.isLost && block.plainBytes >= bytes &&
                (!best || block.plainBytes < best->plainBytes) && isCandidate(block))
                best = &block;
        return best;
    };
    const auto queueBehind = [&](Block& block) {
        if (isDefaultStream(place) && isDefaultStream(block.place)) return oroSuccess;
        return oroStreamWaitEvent(place.stream, block.lastUse, 0);
    };
    if ((chosen = smallest([&](const Block& block) { return isSamePlace(block.place, place); })))
        return queueBehind(*chosen);

    // The launches of an Oro::Graph never overlap, so a new recording takes the blocks of the one that it replaces.
    chosen = smallest([&](const Block& block) {
        return place.graph != 0 && block.place.graph == place.graph && block.place.capture != place.capture &&
               !block.lease.expired();
    });
    if (chosen && (lease = chosen->lease.lock())) return chosen->filledBytes = 0, oroSuccess;

    // A graph keeps its block, so it takes none that is much too large.
    chosen = smallest([&](const Block& block) {
        return (place.capture == 0 || block.plainBytes <= roundedUp(bytes)) && isIdle(block);
    });
    if (!chosen && place.capture == 0) {
        size_t busyBlocks = 0, busyBytes = 0;
        smallest([&](Block& block) {
            if (block.place.capture != 0 || isDefaultStream(block.place)) return false;
            ++busyBlocks, busyBytes += block.plainBytes;
            if (!chosen || block.turn < chosen->turn) chosen = &block;
            return false;
        });
        if (busyBlocks >= kMostBlocks || (busyBlocks >= 2 && busyBytes >= kMostBytes)) return queueBehind(*chosen);
        chosen = nullptr;
    }
    if (!chosen) ORO_TRY(allocate(chosen, place, bytes));
    // Each replay of a graph starts with its own fill, and ends in a state that the host did not count.
    if (place.capture != 0 || chosen->place.capture != 0) chosen->filledBytes = 0;
    return place.capture != 0 ? leaseToGraph(lease, *chosen) : oroSuccess;
}

oroError_t ScratchPool::lend(Block*& lent, Scratch& scratch, const ScratchNeeds& needs, unsigned long long context,
                             oroStream_t stream, Oro::detail::Work& work, bool trustsContent) {
    Place place = {context, stream == oroStreamLegacy ? nullptr : stream};
    ORO_TRY(findPlace(place, work));
    SharedResource lease;
    const bool keepsStatuses = needs.stamped <= kStampedBytes;
    const size_t plainStart = keepsStatuses ? 0 : padded(needs.stamped);
    {
        const std::lock_guard<std::mutex> lock(m_mutex);
        Block* chosen = nullptr;
        ORO_TRY(choose(chosen, place, plainStart + needs.plain, lease));
        lent = chosen;
        lent->place = place;
        lent->isLent = true;
        lent->turn = ++m_turns;
    }
    ORO_TRY(work.use(lease.get()));
    Block& block = *lent;
    if (!trustsContent || block.stamp == kLastStamp) block.filledBytes = 0;
    if (block.filledBytes == 0) block.stamp = 0;
    const size_t used = keepsStatuses && needs.stamped != 0 ? kZeroedBytes + needs.stamped : needs.zeroed;
    if (used > block.filledBytes) {
        const size_t filled = trustsContent && place.capture == 0 ? kKeptBytes : padded(used);
        ORO_TRY(oroMemsetAsync(block.memory + block.filledBytes, 0, filled - block.filledBytes, stream));
        block.filledBytes = filled;
    }
    char* const rest = block.memory + kKeptBytes;
    scratch = {block.memory, keepsStatuses ? block.memory + kZeroedBytes : rest, rest + plainStart, block.stamp};
    block.stamp += kStatesInStamp;
    return keepsStatuses ? oroSuccess : oroMemsetAsync(rest, 0, needs.stamped, stream);
}

void ScratchPool::giveBack(Block& block, bool isIntact) {
    const bool isOrdered =
        isDefaultStream(block.place) || oroEventRecord(block.lastUse, block.place.stream) == oroSuccess;
    const std::lock_guard<std::mutex> lock(m_mutex);
    if (!isIntact) block.filledBytes = 0;
    block.isLost = !isOrdered && block.place.capture == 0; // a broken capture runs nothing
    block.isLent = false;
}

oroError_t ScratchPool::trim(unsigned long long context) {
    const Oro::detail::RelaxedCapture relaxed;
    const std::lock_guard<std::mutex> lock(m_mutex);
    return freeIdle(context);
}

size_t ScratchPool::size(unsigned long long context) {
    const std::lock_guard<std::mutex> lock(m_mutex);
    size_t bytes = 0;
    for (const Block& block : m_blocks) bytes += block.place.context == context ? kKeptBytes + block.plainBytes : 0;
    return bytes;
}

} // namespace orochi::primitives
