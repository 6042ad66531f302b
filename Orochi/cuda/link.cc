// orortcLink* on the driver's linker.
#include "backend.h"

#include <vector>

namespace orochi::cuda {
namespace {

// The driver writes results into the caller's array of values, so only the keys are copied. One that only HIP
// knows becomes the default that takes no value.
std::vector<orortcJIT_option> toCuda(unsigned count, const orortcJIT_option* options) {
    std::vector<orortcJIT_option> keys(options, options + count);
    for (orortcJIT_option& key : keys)
        if (key >= ORORTC_JIT_IR_TO_ISA_OPT_EXT) key = ORORTC_JIT_TARGET_FROM_HIPCONTEXT;
    return keys;
}

// What orortcGetBitcode gives is a cubin here.
orortcJITInputType toCuda(orortcJITInputType type) {
    switch (type) {
    case ORORTC_JIT_INPUT_LLVM_BITCODE: return ORORTC_JIT_INPUT_CUBIN;
    case ORORTC_JIT_INPUT_LLVM_BUNDLED_BITCODE: return ORORTC_JIT_INPUT_FATBINARY;
    case ORORTC_JIT_INPUT_LLVM_ARCHIVES_OF_BUNDLED_BITCODE: return ORORTC_JIT_INPUT_LIBRARY;
    default: return type;
    }
}

orortcResult asLinkResult(oroError_t error) {
    switch (error) {
    case oroSuccess: return ORORTC_SUCCESS;
    case oroErrorOutOfMemory: return failedInCompiler(ORORTC_ERROR_OUT_OF_MEMORY);
    case oroErrorInvalidValue: return failedInCompiler(ORORTC_ERROR_INVALID_INPUT);
    default: return failedInCompiler(ORORTC_ERROR_LINKING);
    }
}

} // namespace

orortcResult createLink(unsigned optionCount, orortcJIT_option* options, void** values, orortcLinkState* link) {
    ORO_TRY(asLinkResult(bindContext()));
    return asLinkResult(ORO_CU(LinkCreate_v2)(optionCount, toCuda(optionCount, options).data(), values, link));
}

orortcResult destroyLink(orortcLinkState link) { return asLinkResult(ORO_CU(LinkDestroy)(link)); }

orortcResult rtcLinkAddData(orortcLinkState state, orortcJITInputType inputType, void* image, size_t imageSize,
                            const char* name, unsigned int numOptions, orortcJIT_option* options, void** optionValues) {
    return asLinkResult(ORO_CU(LinkAddData_v2)(state, toCuda(inputType), image, imageSize, name, numOptions,
                                               toCuda(numOptions, options).data(), optionValues));
}

orortcResult rtcLinkAddFile(orortcLinkState state, orortcJITInputType inputType, const char* filePath,
                            unsigned int numOptions, orortcJIT_option* options, void** optionValues) {
    return asLinkResult(ORO_CU(LinkAddFile_v2)(state, toCuda(inputType), filePath, numOptions,
                                               toCuda(numOptions, options).data(), optionValues));
}

orortcResult rtcLinkComplete(orortcLinkState state, void** image, size_t* size) {
    return asLinkResult(ORO_CU(LinkComplete)(state, image, size));
}

} // namespace orochi::cuda
