// What code is compiled for: "sm_90", "compute_80" (PTX), "gfx90a:xnack-" or "host32".
#pragma once

#include "../Orochi.h"

#include <string>
#include <vector>

namespace orochi::compile {

struct Target {
    enum class Kind { Cubin, Ptx, Amd, Host };
    Kind kind = Kind::Cubin;
    std::string name;

    oroApi api() const { return kind == Kind::Cubin || kind == Kind::Ptx ? ORO_API_CUDA : ORO_API_HIP; }
    std::string processor() const { return name.substr(0, name.find(':')); }

    /// 90 for sm_90a.
    int number() const;
    unsigned waveSize() const;

    /// How well code for this target suits a device: higher is better, and 0 means that it cannot run there.
    int fitFor(const Target& device) const;
};

oroError_t parseTarget(Target& target, const std::string& name);

/// `device` is a handle, or an ordinal of this thread's backend.
oroError_t getDeviceTarget(Target& target, oroDevice device);
oroError_t getCurrentTarget(Target& target);

} // namespace orochi::compile
