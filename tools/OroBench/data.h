// The keys that the primitives are timed on, made on the device.
#pragma once

#include "cub.h"

#include <Orochi/Kernel.h>

namespace orochi::bench {

constexpr unsigned bitsOf(KeyType type) { return type == KeyType::Uint64 ? 64 : 32; }

struct Data {
    const char* name;
    const char* function; ///< in the generator's source
    KeyType type;
    unsigned endBit = bitsOf(type); ///< both sorts are told this
};

/// What applications sort, then simple patterns, and then keys that mislead a sample.
const std::vector<Data>& allData();

const Data& dataNamed(std::string_view name, KeyType type);

/// The same data and count always give the same keys on one device.
class Generator {
public:
    explicit Generator(const Data& data);

    void operator()(void* keys, uint64_t count) const;

private:
    Oro::Kernel m_kernel;
};

} // namespace orochi::bench
