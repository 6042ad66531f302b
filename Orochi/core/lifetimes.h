// Drivers give the address of a context or a stream out again, so whoever keeps one must learn when it ends.
#pragma once

#include <atomic>
#include <memory>

namespace orochi {

struct Lifetime {
    unsigned long long serial = 0; ///< no other has it
    std::atomic<bool> hasEnded{false};
};

/// Of what has this handle now.
std::shared_ptr<const Lifetime> lifetimeOf(const void* handle);

void endLifetime(const void* handle);

} // namespace orochi
