// Links relocatable code, in hiprtc or in the CUDA driver, for the current device.
#pragma once

#include "../store/cache.h"

namespace orochi::compile {

/// Makes a job give code that linkThroughCache takes.
oroError_t preparePart(Job& job, Description description, const Target& target);

/// `description` says where to cache.
oroError_t linkThroughCache(SharedImage& linked, const std::vector<SharedImage>& parts, const Description& description,
                            const Target& target);

/// As oroModuleLoadData, after linking a relocatable cubin.
oroError_t loadModule(oroModule_t& module, const Image& image);

} // namespace orochi::compile
