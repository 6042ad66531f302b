// A variant is one compiled program: an algorithm, for certain types, with a certain tile.
#pragma once

#include "OrochiPrimitives.h"
#include "kernels/tuning.h"

#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace orochi::primitives {

enum class Algorithm { SortSmall, Sort, Scan, Reduce, Select };

/// Stands for what host and kernel agree on: parameters, scratch, shared memory and grid. Users keep their bundles, so
/// a release that changes any of those, or a shape, must still launch the earlier variants where a bundle has only
/// them.
constexpr unsigned kRevision = 2;

/// From here on a sort's offsets need 64 bits.
constexpr uint64_t kWideCount = uint64_t{1} << 30U;

struct Variant {
    Algorithm algorithm;
    oroDataType type;
    Shape shape;
    std::string_view expression; ///< empty for a sort, and for a selection by flags
    unsigned valueSize = 0;
    bool tracksOrigin = false;
    bool isWide = false;

    auto key() const {
        return std::tie(algorithm, type, shape.threads, shape.items, shape.blocksPerUnit, shape.lookBack,
                        shape.prefetch, expression, valueSize, tracksOrigin, isWide);
    }

    unsigned sharedBytes() const;

    /// Its name in a bundle, such as "scan-f32-sum-256x28.4.0.240-r2".
    std::string name() const;
};

inline size_t sizeOf(oroDataType type) { return type < oroDataTypeUint64 ? 4 : 8; }

const Tuning& tuningFor(std::string_view target);

Variant sortVariant(const Tuning& tuning, uint64_t count, oroDataType keyType, size_t valueSize, bool usesAllBits);
Variant streamVariant(const Tuning& tuning, Algorithm algorithm, oroDataType type, std::string_view expression);

/// Every variant with a built-in operator or flags that a target's code may be asked for.
std::vector<Variant> builtInVariants(std::string_view target);

/// A variant's source, as oroProgramBuild takes it.
class VariantSource {
public:
    explicit VariantSource(const Variant& variant);
    VariantSource(const VariantSource&) = delete;
    VariantSource& operator=(const VariantSource&) = delete;

    const oroProgramDesc& desc() const { return m_desc; }

private:
    std::string m_name, m_source, m_expression;
    std::vector<const char*> m_headerNames, m_headers;
    oroProgramDesc m_desc = ORO_PROGRAM_DESC_INIT;
};

} // namespace orochi::primitives
