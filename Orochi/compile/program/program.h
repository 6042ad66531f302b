// oroProgram: a module that equal requests share, and that ends with its context.
#pragma once

#include "../store/cache.h"

#include <mutex>

namespace orochi::compile {

/// What a program is built from: one source, or several that are linked.
struct Recipe {
    std::vector<Description> parts;
    bool isLinked = false;
};

/// Code that has been obtained for a recipe, and what it rests on.
struct Built {
    SharedImage image;
    Probes probes;
};

/// Builds for the current context, or shares the equal program that is loaded there. `built` may come filled in; it
/// has the probes afterwards, for a failure too.
oroError_t buildProgram(oroProgram& program, const Recipe& recipe, Built& built);

} // namespace orochi::compile

struct ioroProgram_t {
    unsigned long long context = 0;
    oroModule_t module = nullptr;
    orochi::compile::SharedImage image;
    std::string log;
    orochi::compile::Recipe recipe; ///< empty if it was loaded precompiled
    orochi::compile::Probes probes; ///< it answers a request again only while these hold
    orochi::Digest request{};
    size_t users = 1;

    std::vector<std::string> files;
    std::vector<const char*> filePointers;

    std::mutex watching;
    orochi::compile::Probes watched; ///< of its own build, or of its latest rebuild if that failed
};
