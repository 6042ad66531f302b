#include "runtime.h"

#include <hsa/amd_hsa_signal.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdlib>
#include <list>
#include <thread>
#include <vector>

using namespace simulator;

namespace {

struct Changes {
    std::mutex mutex;
    std::condition_variable happened;
};

amd_signal_t& stateOf(hsa_signal_t signal) { return *objectAt<amd_signal_t>(signal.handle); }

// As in the real driver, one thread runs every handler.
class Handlers {
public:
    struct Handler {
        hsa_signal_t signal;
        int condition;
        int64_t value;
        hsa_amd_signal_handler function;
        void* argument;
    };

    Handlers() {
        std::thread([this] {
            isOnHandlerThread = true;
            for (Handler due{};;) {
                waitUntil([&] { return takeDue(due); });
                if (due.function(hsa_signal_load_relaxed(due.signal), due.argument)) add(due);
                m_isRunningOne = false;
                wakeWaiters();
            }
        }).detach();
        // A GPU's interrupt is served at once. This thread can lag, and would then run HIP's code as HIP is torn down.
        std::atexit([] { waitUntil([] { return forever<Handlers>().isIdle(); }); });
    }

    void add(const Handler& handler) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        m_waiting.push_back(handler);
    }

private:
    static bool isDue(const Handler& handler) { return holds(handler.signal, handler.condition, handler.value); }

    bool takeDue(Handler& due) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        const auto found = std::find_if(m_waiting.begin(), m_waiting.end(), isDue);
        if (found == m_waiting.end()) return false;
        due = *found;
        m_waiting.erase(found);
        m_isRunningOne = true;
        return true;
    }

    bool isIdle() {
        const std::lock_guard<std::mutex> lock(m_mutex);
        return isOnHandlerThread || (!m_isRunningOne && std::none_of(m_waiting.begin(), m_waiting.end(), isDue));
    }

    static inline thread_local bool isOnHandlerThread = false; // a callback may call exit
    std::atomic<bool> m_isRunningOne{false};
    std::mutex m_mutex;
    std::list<Handler> m_waiting;
};

} // namespace

void simulator::wakeWaiters() {
    const std::lock_guard<std::mutex> lock(forever<Changes>().mutex);
    forever<Changes>().happened.notify_all();
}

void simulator::waitUntil(const std::function<bool()>& condition) {
    std::unique_lock<std::mutex> lock(forever<Changes>().mutex);
    // Plain stores to memory wake nobody.
    while (!condition()) forever<Changes>().happened.wait_for(lock, std::chrono::milliseconds(2));
}

bool simulator::holds(hsa_signal_t signal, int condition, int64_t value, int64_t mask) {
    if (signal.handle == 0) return true;
    const int64_t now = hsa_signal_load_relaxed(signal) & mask;
    const bool outcomes[] = {now == value, now != value, now < value, now >= value};
    return outcomes[condition];
}

void simulator::complete(hsa_signal_t signal, uint64_t startedAt) {
    if (signal.handle == 0) return;
    stateOf(signal).start_ts = startedAt;
    stateOf(signal).end_ts = nanoseconds();
    hsa_signal_subtract_relaxed(signal, 1);
}

hsa_status_t simulator::runAfter(uint32_t count, const hsa_signal_t* signals, hsa_signal_t done,
                                 std::function<void()> work) {
    std::thread([before = std::vector(signals, signals + count), done, work = std::move(work)] {
        for (const hsa_signal_t signal : before) waitUntil([&] { return holds(signal, HSA_SIGNAL_CONDITION_EQ, 0); });
        const uint64_t startedAt = nanoseconds();
        work();
        complete(done, startedAt);
    }).detach();
    return kOk;
}

extern "C" {

hsa_status_t hsa_signal_create(hsa_signal_value_t value, uint32_t, const hsa_agent_t*, hsa_signal_t* signal) {
    *signal = {addressOf(new amd_signal_t{})};
    amd_signal_t& state = stateOf(*signal);
    state.kind = AMD_SIGNAL_KIND_USER;
    state.value = value;
    state.event_mailbox_ptr = addressOf(&state.reserved2); // with one, a kernel interrupts the host when it signals
    addRange({signal->handle, sizeof state, Range::Host});
    return kOk;
}

hsa_status_t hsa_amd_signal_create(hsa_signal_value_t value, uint32_t, const hsa_agent_t*, uint64_t,
                                   hsa_signal_t* signal) {
    return hsa_signal_create(value, 0, nullptr, signal);
}

// Never freed, since a handler may still be looking at it.
hsa_status_t hsa_signal_destroy(hsa_signal_t signal) {
    return removeRange(signal.handle, {Range::Host}) ? kOk : HSA_STATUS_ERROR_INVALID_SIGNAL;
}

hsa_signal_value_t hsa_signal_load_relaxed(hsa_signal_t signal) {
    return __atomic_load_n(&stateOf(signal).value, __ATOMIC_SEQ_CST);
}

void hsa_signal_store_screlease(hsa_signal_t signal, hsa_signal_value_t value) {
    amd_signal_t& state = stateOf(signal);
    // Threads that share a queue may ring out of order, and the earlier packet must not hide the later one.
    for (int64_t old = hsa_signal_load_relaxed(signal); state.kind != AMD_SIGNAL_KIND_DOORBELL || old < value;)
        if (__atomic_compare_exchange_n(&state.value, &old, value, true, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)) break;
    wakeWaiters();
}

void hsa_signal_add_relaxed(hsa_signal_t signal, hsa_signal_value_t value) {
    __atomic_fetch_add(&stateOf(signal).value, value, __ATOMIC_SEQ_CST);
    wakeWaiters();
}

void hsa_signal_store_relaxed(hsa_signal_t s, hsa_signal_value_t value) { hsa_signal_store_screlease(s, value); }
void hsa_signal_silent_store_relaxed(hsa_signal_t s, hsa_signal_value_t value) { hsa_signal_store_screlease(s, value); }
void hsa_signal_subtract_relaxed(hsa_signal_t s, hsa_signal_value_t value) { hsa_signal_add_relaxed(s, -value); }

hsa_signal_value_t hsa_signal_wait_scacquire(hsa_signal_t signal, hsa_signal_condition_t condition,
                                             hsa_signal_value_t value, uint64_t timeout, hsa_wait_state_t) {
    const uint64_t start = nanoseconds();
    waitUntil([&] { return holds(signal, condition, value) || nanoseconds() - start >= timeout; });
    return hsa_signal_load_relaxed(signal);
}

hsa_status_t hsa_amd_signal_value_pointer(hsa_signal_t signal, volatile hsa_signal_value_t** pointer) {
    return answer(pointer, &stateOf(signal).value);
}

hsa_status_t hsa_amd_signal_async_handler(hsa_signal_t signal, hsa_signal_condition_t condition,
                                          hsa_signal_value_t value, hsa_amd_signal_handler handler, void* argument) {
    forever<Handlers>().add({signal, condition, value, handler, argument});
    wakeWaiters();
    return kOk;
}

hsa_status_t hsa_amd_profiling_get_dispatch_time(hsa_agent_t, hsa_signal_t s, hsa_amd_profiling_dispatch_time_t* time) {
    return answer(time, hsa_amd_profiling_dispatch_time_t{stateOf(s).start_ts, stateOf(s).end_ts});
}

hsa_status_t hsa_amd_profiling_get_async_copy_time(hsa_signal_t s, hsa_amd_profiling_async_copy_time_t* time) {
    return answer(time, hsa_amd_profiling_async_copy_time_t{stateOf(s).start_ts, stateOf(s).end_ts});
}

} // extern "C"
