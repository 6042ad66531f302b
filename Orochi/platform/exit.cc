#include "exit.h"

#include "immortal.h"
#include "system.h"

#include <atomic>
#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <thread>

namespace orochi::platform {
namespace {

struct ExitState {
    std::mutex mutex;
    std::condition_variable changed;
    std::atomic<unsigned> delays{0};
    std::atomic<bool> hasBegun{false};

    ExitState() {
        callInForkedChild([] { immortal<ExitState>().delays = 0; });
    }
};

ORO_THREAD_LOCAL unsigned threadDelays;
ORO_THREAD_LOCAL bool threadIsExiting;

void finishDelays() {
    ExitState& state = immortal<ExitState>();
    threadIsExiting = true;
    state.hasBegun = true;
    if (state.delays <= threadDelays) return;
    std::unique_lock<std::mutex> lock(state.mutex);
    state.changed.wait(lock, [&] { return state.delays <= threadDelays; });
}

std::atomic<int> registeredFunctions{0};

// A function of atexit cannot be taken back.
bool canRegister() {
    constexpr int kMostFunctions = 8192;
    return !kWindows && !isExiting() && registeredFunctions < kMostFunctions;
}

class Watcher {
public:
    Watcher() = default;
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;

    ~Watcher() {
        {
            const std::lock_guard<std::mutex> lock(m_mutex);
            m_isDone = true;
        }
        m_changed.notify_one();
        m_thread.join();
    }

private:
    void run() {
        std::unique_lock<std::mutex> lock(m_mutex);
        do watchExitOfAnyThread();
        while (canRegister() && !m_changed.wait_for(lock, std::chrono::microseconds(500), [&] { return m_isDone; }));
    }

    std::mutex m_mutex;
    std::condition_variable m_changed;
    bool m_isDone = false;
    std::thread m_thread{[this] { run(); }};
};

struct MainThreadWatch {
    ~MainThreadWatch() { finishDelays(); }
};

} // namespace

// exit destroys its thread's objects first. A function of atexit would come after the globals that were made later.
void watchExit() {
    if (threadIsExiting || !isMainThread()) return;
    static thread_local const MainThreadWatch watch;
}

void watchExitOfAnyThread() {
    if (canRegister() && std::atexit(finishDelays) == 0) ++registeredFunctions;
}

void watchExitDuring(FunctionRef<void()> call) {
    if (!canRegister()) return call();
    Watcher watcher;
    call();
    watchExitOfAnyThread();
}

bool isExiting() { return immortal<ExitState>().hasBegun; }

ExitDelay::ExitDelay() {
    watchExit();
    ++threadDelays;
    ++immortal<ExitState>().delays;
    m_isTooLate = isExiting() && !threadIsExiting;
}

ExitDelay::~ExitDelay() {
    ExitState& state = immortal<ExitState>();
    --threadDelays;
    const std::lock_guard<std::mutex> lock(state.mutex);
    --state.delays;
    state.changed.notify_all();
}

void awaitExit() {
    // A global's destructor may be waiting for this thread, so the wait is short and happens once.
    static const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
    if (threadDelays == 0) std::this_thread::sleep_until(deadline);
}

} // namespace orochi::platform
