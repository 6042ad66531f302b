// Each queue has a thread that works through its packets in order.
#include "runtime.h"

#include "../interpreter/dispatch.h"

#include <Orochi/platform/text.h>

#include <hsa/amd_hsa_queue.h>
#include <hsa/amd_hsa_signal.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <thread>
#include <vector>

using namespace simulator;

namespace {

union Packet {
    uint16_t header;
    hsa_kernel_dispatch_packet_t dispatch;
    hsa_barrier_and_packet_t barrier;
    hsa_amd_barrier_value_packet_t valueBarrier;
};

struct Queue {
    amd_queue_t shared{}; // first, since the runtime reads it through the handle
    Packet current{};     // kernels read these two
    std::atomic<uint64_t> read{0}, written{0};
    std::atomic<bool> isDestroyed{false};
    std::vector<Packet> packets;
};

Queue& queueOf(const hsa_queue_t* queue) { return *objectAt<Queue>(addressOf(queue)); }
unsigned typeOf(const Packet& packet) { return __atomic_load_n(&packet.header, __ATOMIC_ACQUIRE) & 0xffU; }

// HIP ends the process when a queue reports a fault, so a stopped kernel does so here.
void execute(const Queue& queue) try {
    const Packet& packet = queue.current;
    const hsa_amd_barrier_value_packet_t& barrier = packet.valueBarrier;
    const uint64_t startedAt = nanoseconds();
    if (typeOf(packet) == HSA_PACKET_TYPE_KERNEL_DISPATCH) {
        runDispatch({packet.dispatch, addressOf(&queue.shared), queue.read - 1, wakeWaiters});
    } else if (typeOf(packet) == HSA_PACKET_TYPE_BARRIER_AND) {
        for (const hsa_signal_t signal : packet.barrier.dep_signal)
            waitUntil([&] { return holds(signal, HSA_SIGNAL_CONDITION_EQ, 0); });
    } else if (typeOf(packet) == HSA_PACKET_TYPE_VENDOR_SPECIFIC &&
               barrier.header.AmdFormat == HSA_AMD_PACKET_TYPE_BARRIER_VALUE) {
        waitUntil([&] { return holds(barrier.signal, static_cast<int>(barrier.cond), barrier.value, barrier.mask); });
    } else {
        throw std::runtime_error(orochi::concat("a packet of type ", typeOf(packet), " is not known"));
    }
    complete(packet.barrier.completion_signal, startedAt);
} catch (const std::exception& error) {
    std::fflush(stdout);
    std::fprintf(stderr, "simulated GPU: %s\n", error.what());
    std::abort();
}

void serve(std::unique_ptr<Queue> queue) {
    const hsa_queue_t& ring = queue->shared.hsa_queue;
    for (;;) {
        Packet& slot = static_cast<Packet*>(ring.base_address)[queue->read % ring.size];
        waitUntil([&] {
            return queue->isDestroyed || (typeOf(slot) != HSA_PACKET_TYPE_INVALID &&
                                          hsa_signal_load_relaxed(ring.doorbell_signal) >= int64_t(queue->read));
        });
        if (queue->isDestroyed) break;
        queue->current = slot;
        slot.header = HSA_PACKET_TYPE_INVALID;
        ++queue->read;
        execute(*queue);
    }
    hsa_signal_destroy(ring.doorbell_signal);
    removeRange(addressOf(queue.get()), {Range::Host});
}

} // namespace

extern "C" {

hsa_status_t hsa_queue_create(hsa_agent_t, uint32_t size, hsa_queue_type32_t type,
                              void (*)(hsa_status_t, hsa_queue_t*, void*), void*, uint32_t, uint32_t,
                              hsa_queue_t** created) {
    auto* queue = new Queue;
    queue->packets.assign(size, Packet{HSA_PACKET_TYPE_INVALID});
    hsa_queue_t& ring = queue->shared.hsa_queue;
    ring = {type, HSA_QUEUE_FEATURE_KERNEL_DISPATCH, queue->packets.data(), {}, size, 0, addressOf(queue)};
    hsa_signal_create(-1, 0, nullptr, &ring.doorbell_signal);
    objectAt<amd_signal_t>(ring.doorbell_signal.handle)->kind = AMD_SIGNAL_KIND_DOORBELL;
    queue->shared.group_segment_aperture_base_hi = kSharedAperture;
    queue->shared.private_segment_aperture_base_hi = kPrivateAperture;
    addRange({addressOf(queue), offsetof(Queue, read), Range::Host, Range::Read});
    std::thread(serve, std::unique_ptr<Queue>(queue)).detach();
    return answer(created, &ring);
}

hsa_status_t hsa_queue_destroy(hsa_queue_t* queue) {
    queueOf(queue).isDestroyed = true;
    return kOk;
}

uint64_t hsa_queue_add_write_index_screlease(const hsa_queue_t* queue, uint64_t count) {
    return queueOf(queue).written.fetch_add(count);
}

uint64_t hsa_queue_load_write_index_relaxed(const hsa_queue_t* queue) { return queueOf(queue).written; }
uint64_t hsa_queue_load_read_index_relaxed(const hsa_queue_t* queue) { return queueOf(queue).read; }
uint64_t hsa_queue_load_read_index_scacquire(const hsa_queue_t* queue) { return queueOf(queue).read; }

} // extern "C"
