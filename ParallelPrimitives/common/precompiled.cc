#include "precompiled.h"

#include "../../Orochi/Ownership.h"
#include "../../Orochi/platform/text.h"
#include "../sort/kernels/precompiled_sorts.h"
#include "../sort/kernels/sort_layout.h"
#include "algorithms.h"

// These builds compile all of Orochi's sources into one library or program.
#if defined(ORO_PRECOMPILED) && !defined(ORO_SHARED)
#if defined(ORO_PP_LOAD_FROM_STRING) && __has_include("../cache/oro_compiled_kernels.h")
#define ORO_SORT_IS_EMBEDDED
#include "../../Orochi/OrochiUtils.h"
#include "../cache/oro_compiled_kernels.h"
#else
#define ORO_SORT_IS_A_FILE
#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/library.h"
#endif
#endif

namespace orochi::primitives {
namespace {

struct PrecompiledRow {
    const char* symbol;
    std::string_view algorithm;
    unsigned items;
    bool tracksSourceIndex, hasValues;
};

#define ORO_PRECOMPILED_ROW(symbol, algorithm, ...) {#symbol, #algorithm, __VA_ARGS__},
constexpr PrecompiledRow kPrecompiledRows[] = {ORO_PRECOMPILED_SORTS(ORO_PRECOMPILED_ROW)};
static_assert(kRevision == 5, "the symbols must name the revision");

// Gives null in a build that has none.
oroError_t loadPrecompiled([[maybe_unused]] oroProgram& program) {
#if defined(ORO_SORT_IS_EMBEDDED)
    std::vector<unsigned char> code;
    try {
        OrochiUtils::HandlePrecompiled(code, oro_compiled_kernels_h, oro_compiled_kernels_h_size,
                                       oro_compiled_kernels_h_isCompressed
                                           ? std::optional<size_t>(oro_compiled_kernels_h_size_uncompressed)
                                           : std::nullopt);
    } catch (const std::runtime_error& error) {
        return oroSetLastError(oroErrorInvalidImage, error.what());
    }
    const Oro::detail::RelaxedCapture relaxed;
    return oroProgramLoad(&program, code.data(), code.size());
#elif defined(ORO_SORT_IS_A_FILE)
    const std::string path = concat(platform::folderOf(platform::fileContaining(kPrecompiledRows)),
                                    "/oro_compiled_kernels.", oroGetCurAPI() == ORO_API_HIP ? "hipfb" : "fatbin");
    const Oro::detail::RelaxedCapture relaxed;
    return oroProgramLoadFile(&program, path.c_str());
#else
    return oroSuccess;
#endif
}

} // namespace

std::optional<Prebuilt> PrecompiledSort::find(const Variant& wanted, std::string& problem) {
    const bool hasValues = wanted.value.kind != Type::None;
    if (wanted.key != kNumbers[oroDataTypeUint32] || (hasValues && wanted.value.size != sizeof(u32)) ||
        wanted.has(kOptionIsWide))
        return std::nullopt;
    for (const PrecompiledRow& row : kPrecompiledRows) {
        if (row.algorithm != wanted.algorithm->kernels[0] ||
            row.tracksSourceIndex != wanted.has(kOptionTracksSourceIndex) || row.hasValues != hasValues)
            continue;
        // Without the code, a machine that has a compiler can still sort.
        const oroError_t unread = oroPeekAtLastError();
        if (!m_program && m_problem.empty() && loadPrecompiled(m_program) != oroSuccess) {
            m_problem = concat("the precompiled sort did not load (", oroGetLastErrorInfo()->message, ')');
            if (unread == oroSuccess) oroGetLastError();
        }
        if (!m_problem.empty()) problem = m_problem;
        if (!m_program) break;
        const auto sharedBytes = wanted.algorithm == &kSmallSort ? smallSortSharedBytes : sortSharedBytes;
        const Shape shape = Shape{kPrecompiledThreads, row.items}
                                .withBlocksPerUnit(kPrecompiledBlocksPerUnit)
                                .withLookBack(kPrecompiledLookBack);
        const Policy policy = {shape, sharedBytes(shape.threads, shape.items, sizeof(u32), row.tracksSourceIndex),
                               wanted.options};
        return Prebuilt{policy, {row.symbol}, nullptr, m_program};
    }
    return std::nullopt;
}

} // namespace orochi::primitives
