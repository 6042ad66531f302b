#include "instances.h"

#include "process_memory.h"

#include <atomic>
#include <new>
#include <thread>

namespace orochi::runtime {
namespace {

using ResetListener = void (*)(oroDevice);

// Copies may come from other releases and compilers, so this is plain data. A change needs another name.
constexpr const char* kSharedName = "orochi-runtime-1";

struct Shared {
    std::atomic<unsigned> threadKey; ///< one more than the system's key
    std::atomic<ResetListener> listeners[1024];
    std::atomic<bool> areLeftoversLocked;
    size_t leftoverCount;
    Leftover leftovers[4096];
};

Shared& shared() {
    static auto* const found = static_cast<Shared*>(mapProcessMemory(kSharedName, sizeof(Shared)));
    return *found;
}

unsigned threadKey() {
    std::atomic<unsigned>& key = shared().threadKey;
    if (unsigned none = 0; key == 0) key.compare_exchange_strong(none, makeThreadKey() + 1);
    return key - 1;
}

struct LeftoverLock {
    LeftoverLock() {
        while (shared().areLeftoversLocked.exchange(true)) std::this_thread::yield();
    }
    ~LeftoverLock() { shared().areLeftoversLocked = false; }
    LeftoverLock(const LeftoverLock&) = delete;
    LeftoverLock& operator=(const LeftoverLock&) = delete;
};

template <class Matches>
std::vector<Leftover> takeMatching(Matches matches) {
    Shared& all = shared();
    const LeftoverLock lock;
    std::vector<Leftover> taken;
    for (size_t i = all.leftoverCount; i-- > 0;) {
        if (!matches(all.leftovers[i])) continue;
        taken.push_back(all.leftovers[i]);
        all.leftovers[i] = all.leftovers[--all.leftoverCount];
    }
    return taken;
}

std::atomic<ResetListener> ownListener{nullptr};

// Other copies must not call into a library that has been closed.
class Listening {
public:
    explicit Listening(ResetListener listener) {
        for (std::atomic<ResetListener>& slot : shared().listeners) {
            if (ResetListener none = nullptr; !slot.compare_exchange_strong(none, listener)) continue;
            m_slot = &slot;
            return;
        }
        throw std::bad_alloc();
    }
    ~Listening() { *m_slot = nullptr; }
    Listening(const Listening&) = delete;
    Listening& operator=(const Listening&) = delete;

private:
    std::atomic<ResetListener>* m_slot = nullptr;
};

} // namespace

void joinOtherCopies() { shared(); }

int threadVendorOfProcess() { return static_cast<int>(reinterpret_cast<intptr_t>(threadValue(threadKey()))); }

void setThreadVendorOfProcess(int api) { setThreadValue(threadKey(), reinterpret_cast<void*>(intptr_t{api})); }

// What does not fit stays until its device is reset.
void leaveBehind(const Leftover& leftover) {
    Shared& all = shared();
    const LeftoverLock lock;
    if (all.leftoverCount < std::size(all.leftovers)) all.leftovers[all.leftoverCount++] = leftover;
}

std::vector<Leftover> takeLeftovers(oroDevice device, unsigned long long context) {
    return takeMatching(
        [&](const Leftover& each) { return each.device == device && (each.context == 0 || each.context == context); });
}

void listenForResets(void (*listener)(oroDevice device)) {
    if (ownListener.exchange(listener)) return;
    static const Listening listening(listener);
}

void announceReset(oroDevice device) {
    takeMatching([&](const Leftover& each) { return each.device == device; });
    // This copy's slot is empty in the destructors of the globals that are older than it.
    const ResetListener own = ownListener;
    if (own) own(device);
    for (const std::atomic<ResetListener>& slot : shared().listeners)
        if (const ResetListener listener = slot; listener && listener != own) listener(device);
}

} // namespace orochi::runtime
