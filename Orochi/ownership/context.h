// The context that a resource lives in.
#pragma once

#include "../Ownership.h"
#include "../core/lifetimes.h"
#include "../core/routing.h"

namespace orochi::ownership {

/// There is one for each context, so their addresses can be compared.
struct Context : std::enable_shared_from_this<Context> {
    Vendor* vendor = nullptr;
    oroCtx_t raw = nullptr;
    int ordinal = 0;
    unsigned long long id = 0;
    bool launchesFollowStream = false; ///< whichever context is current, as from CUDA 13 on
    std::shared_ptr<const Lifetime> lifetime;
    std::weak_ptr<void> owner; ///< if it is an Oro::Context's

    ORO_NOINLINE bool isCurrent() const;

    /// Such as "CUDA device 1 (NVIDIA H100)".
    std::string name() const;
};

using SharedContext = std::shared_ptr<const Context>;

oroError_t getCurrentContext(SharedContext& context);

/// Orders devices: any discrete GPU comes above an integrated one, and then the arithmetic rate decides.
std::pair<bool, long long> strengthOf(const oroDeviceProp_t& properties);

/// Gives a thread that has neither chosen nor used a device the one that was last chosen, or else the strongest.
oroError_t selectDefaultDevice();

} // namespace orochi::ownership
