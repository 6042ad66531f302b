// The queues, called as HIP calls them.
#include "simulated.h"

#include <dlfcn.h>
#include <hsa/hsa.h>

#define HSA(name) reinterpret_cast<decltype(&hsa_##name)>(dlsym(RTLD_DEFAULT, "hsa_" #name))

namespace orochi::test {
namespace {

using Queues = Simulated;

TEST_F(Queues, APacketRunsThoughAnEarlierOneIsRungAfterIt) {
    hsa_queue_t* queue = nullptr;
    hsa_signal_t done{};
    ASSERT_EQ(HSA(queue_create)({}, 64, HSA_QUEUE_TYPE_MULTI, nullptr, nullptr, 0, 0, &queue), HSA_STATUS_SUCCESS);
    ASSERT_EQ(HSA(signal_create)(2, 0, nullptr, &done), HSA_STATUS_SUCCESS);
    auto* const packets = static_cast<hsa_barrier_and_packet_t*>(queue->base_address);
    for (const int index : {1, 0}) {
        packets[index].completion_signal = done;
        HSA(signal_store_screlease)(queue->doorbell_signal, index);
    }
    for (const int index : {1, 0})
        __atomic_store_n(&packets[index].header, HSA_PACKET_TYPE_BARRIER_AND, __ATOMIC_RELEASE);
    constexpr uint64_t kNanoseconds = 30'000'000'000;
    EXPECT_EQ(HSA(signal_wait_scacquire)(done, HSA_SIGNAL_CONDITION_EQ, 0, kNanoseconds, HSA_WAIT_STATE_BLOCKED), 0);
    HSA(queue_destroy)(queue);
}

} // namespace
} // namespace orochi::test
