// Something of a driver's that the C++ classes own, and the streams that have used it.
#pragma once

#include "context.h"

#include <mutex>
#include <vector>

namespace orochi::ownership {

using Oro::detail::Kind;
using Oro::detail::RelaxedCapture;
using Oro::detail::SharedResource;

/// A stream that may still have work on a resource.
struct User {
    SharedContext context;
    SharedResource stream; ///< null for any but an Oro::Stream, since those can be destroyed unseen
    bool isBlocking;       ///< so that waiting for the default stream waits for it too

    bool operator==(const User& other) const {
        return context == other.context && stream == other.stream && isBlocking == other.isBlocking;
    }

    /// Fails where only the end of a capture would tell.
    oroError_t wait() const;
};

class Resource : public std::enable_shared_from_this<Resource> {
public:
    Resource() { m_users.reserve(1); } // so that a first launch allocates nothing

    Kind kind = Kind::Memory;
    SharedContext context;
    std::atomic<const void*> latestUser{nullptr}; ///< a key that is the same for equal users
    std::shared_ptr<void> contextOwner;
    void* handle = nullptr;
    size_t bytes = 0;
    void (*release)(void*) = nullptr;
    SharedResource needs;

    /// For pooled memory, the stream in whose order it is freed.
    oroStream_t home = nullptr;
    std::shared_ptr<const Lifetime> homeLifetime;

    /// For a stream. While the gate is held, no Oro::Graph begins to capture it.
    bool isBlocking = true;
    unsigned long long serial = 0; ///< which no other stream ever has
    std::atomic<bool> isAbandoned{false};
    std::mutex captureGate;

    bool tracksUsers() const {
        return kind == Kind::Memory || kind == Kind::PooledMemory || kind == Kind::PinnedMemory ||
               kind == Kind::Array || kind == Kind::Lease;
    }

    /// Asking for the latest user again takes no lock.
    bool isLatestUser(const void* key) const { return latestUser.load(std::memory_order_relaxed) == key; }
    void addUser(const void* key, User user);
    std::vector<User> users();

private:
    std::mutex m_mutex;
    std::vector<User> m_users;
};

/// Its last owner's end releases it, at once or else when no capture is under way.
SharedResource share(std::unique_ptr<Resource> resource);

/// While one lives, this thread's releases are put off. That is for callbacks, which may not call the driver.
class DeferredReleases {
public:
    DeferredReleases();
    ~DeferredReleases();
    DeferredReleases(const DeferredReleases&) = delete;
    DeferredReleases& operator=(const DeferredReleases&) = delete;
};

bool isCapturing(oroStream_t stream);

/// How many captures of Oro::Graph this thread is in.
extern ORO_THREAD_LOCAL int threadCaptures;

} // namespace orochi::ownership
