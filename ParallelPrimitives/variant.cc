#include "variant.h"

#include "../Orochi/platform/immortal.h"
#include "../Orochi/platform/text.h"
#include "kernels.gen.h"

#include <algorithm>
#include <map>

namespace orochi::primitives {
namespace {

constexpr const char* kAlgorithmNames[] = {"sort_small", "sort", "scan", "reduce", "select"};
constexpr const char* kTypeNames[] = {"unsigned", "int", "float", "oro::uint64_t", "oro::int64_t", "double"};

struct KernelFiles {
    std::map<std::string, std::string> byName;

    KernelFiles() {
        for (const auto& piece : kOroKernelFiles) byName[piece[0]] += piece[1];
    }
};

const char* nameOfExpression(std::string_view expression) {
    if (expression.empty()) return "";
    if (expression == ORO_OPERATOR_SUM) return "-sum";
    if (expression == ORO_OPERATOR_MIN) return "-min";
    return expression == ORO_OPERATOR_MAX ? "-max" : "-custom"; // no bundle has that one
}

bool isFloating(oroDataType type) { return type == oroDataTypeFloat32 || type == oroDataTypeFloat64; }
oroDataType unsignedOf(oroDataType type) { return sizeOf(type) == 4 ? oroDataTypeUint32 : oroDataTypeUint64; }

std::string mainSource(const Variant& v) {
    std::string text;
    const auto define = [&](const char* name, const auto& value) {
        text += concat("#define ", name, ' ', value, '\n');
    };
    define("THREADS", v.shape.threads);
    define("ITEMS", v.shape.items);
    define("BLOCKS_PER_UNIT", v.shape.blocksPerUnit);
    define("LOOK_BACK", v.shape.lookBack);
    define("PREFETCH", v.shape.prefetch);
    define("SHARED_BYTES", v.sharedBytes());
    define("TYPE", kTypeNames[v.type]);
    define("KEY", kTypeNames[unsignedOf(v.type)]);
    define("VALUE", v.valueSize == 8 ? "u64" : "u32");
    define("OFFSET", v.isWide ? "u64" : "u32");
    define("HAS_VALUES", v.valueSize != 0);
    define("IS_FLOAT", isFloating(v.type));
    define("TRACKS_ORIGIN", v.tracksOrigin);
    define("IS_PREDICATE", v.algorithm == Algorithm::Select);
    define("USES_FLAGS", v.expression.empty());
    return concat(text, "#include \"", kAlgorithmNames[static_cast<size_t>(v.algorithm)], ".h\"\n");
}

void addVariants(std::vector<Variant>& all, const Tuning& tuning) {
    const auto add = [&](const Variant& variant) {
        if (std::none_of(all.begin(), all.end(), [&](const Variant& known) { return known.key() == variant.key(); }))
            all.push_back(variant);
    };
    for (int number = oroDataTypeUint32; number <= oroDataTypeFloat64; ++number) {
        const auto type = static_cast<oroDataType>(number);
        for (uint64_t count = 1; count <= kWideCount; count *= 2)
            for (const size_t valueSize : {0U, 4U, 8U})
                for (const bool usesAllBits : {true, false})
                    add(sortVariant(tuning, count, type, valueSize, usesAllBits));
        for (const Algorithm algorithm : {Algorithm::Scan, Algorithm::Reduce})
            for (const char* operation : {ORO_OPERATOR_SUM, ORO_OPERATOR_MIN, ORO_OPERATOR_MAX})
                add(streamVariant(tuning, algorithm, type, operation));
        add(streamVariant(tuning, Algorithm::Select, type, ""));
    }
}

} // namespace

unsigned Variant::sharedBytes() const {
    // The kernels assert that these are enough.
    constexpr unsigned kCellBytesPerThread = 32, kSmallSortRest = 2048, kSortRest = 11520;
    const auto itemBytes = static_cast<unsigned>(sizeOf(type));
    const unsigned rankingBytes = shape.threads * kCellBytesPerThread + (tracksOrigin ? 2 * shape.tile() : 0);
    switch (algorithm) {
    case Algorithm::SortSmall: return shape.tile() * itemBytes + rankingBytes + kSmallSortRest;
    case Algorithm::Sort: return shape.tile() * (std::max)(itemBytes, valueSize) + rankingBytes + kSortRest;
    case Algorithm::Select: return shape.tile() * itemBytes;
    default: return 0;
    }
}

std::string Variant::name() const {
    const char* kind = isFloating(type) ? "-f" : type == unsignedOf(type) ? "-u" : "-i";
    return concat(kAlgorithmNames[static_cast<size_t>(algorithm)], kind, sizeOf(type) * 8,
                  valueSize != 0 ? concat("-v", valueSize * 8) : "", tracksOrigin ? "-origins" : "",
                  isWide ? "-wide" : "", nameOfExpression(expression), '-', shape.threads, 'x', shape.items, '.',
                  shape.blocksPerUnit, '.', shape.lookBack, '.', shape.prefetch, "-r", kRevision);
}

const Tuning& tuningFor(std::string_view target) {
    return startsWith(target, "sm_90") || startsWith(target, "sm_10") ? kHopper : kConservative;
}

Variant sortVariant(const Tuning& tuning, uint64_t count, oroDataType keyType, size_t valueSize, bool usesAllBits) {
    // A signed key differs from an unsigned one only in a mask that the kernel is passed.
    Variant variant = {Algorithm::SortSmall, isFloating(keyType) ? keyType : unsignedOf(keyType), tuning.oneBlockSort,
                       "", static_cast<unsigned>(valueSize)};
    variant.tracksOrigin = valueSize != 0 || !usesAllBits;
    if (count <= tuning.shortSort.tile()) variant.shape = tuning.shortSort;
    if (count <= variant.shape.tile()) return variant;
    const SortTier* tier = tuning.sort;
    while (count > tier->mostItems) ++tier;
    variant.algorithm = Algorithm::Sort;
    variant.isWide = count >= kWideCount;
    variant.shape =
        tier->shapes[((std::max)(sizeOf(keyType), valueSize) == 8 ? 2 : 0) + (variant.tracksOrigin ? 1 : 0)];
    return variant;
}

Variant streamVariant(const Tuning& tuning, Algorithm algorithm, oroDataType type, std::string_view expression) {
    Shape shape = algorithm == Algorithm::Scan     ? tuning.scan
                  : algorithm == Algorithm::Reduce ? tuning.reduce
                                                   : tuning.select;
    shape.items /= static_cast<unsigned>(sizeOf(type) / 4);
    return {algorithm, expression.empty() ? unsignedOf(type) : type, shape, expression};
}

std::vector<Variant> builtInVariants(std::string_view target) {
    std::vector<Variant> all;
    addVariants(all, tuningFor(target));
    if (startsWith(target, "compute_")) addVariants(all, kHopper); // PTX runs on later GPUs too
    return all;
}

VariantSource::VariantSource(const Variant& variant)
    : m_name(variant.name()), m_source(mainSource(variant)),
      m_expression(variant.expression.empty() ? "false" : variant.expression),
      m_headerNames{"expression.h"}, m_headers{m_expression.c_str()} {
    for (const auto& [name, text] : immortal<KernelFiles>().byName) {
        m_headerNames.push_back(name.c_str());
        m_headers.push_back(text.c_str());
    }
    m_desc.source = m_source.c_str();
    m_desc.path = m_name.c_str();
    m_desc.headerNames = m_headerNames.data();
    m_desc.headers = m_headers.data();
    m_desc.headerCount = m_headers.size();
}

} // namespace orochi::primitives
