// orortcLink* on the driver's linker.
#include "../platform/handle_map.h"
#include "../platform/text.h"
#include "backend.h"

#include <algorithm>
#include <memory>
#include <vector>

namespace orochi::cuda {
namespace {

// A key that only HIP knows becomes the default that takes no value.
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

/// The caller's options and a buffer for errors. The driver writes to both for as long as a link lives.
class LinkOptions {
public:
    LinkOptions(unsigned count, const orortcJIT_option* options, void** callerValues)
        : keys(toCuda(count, options)), values(callerValues, callerValues + count), m_given(values),
          m_callerValues(callerValues) {
        const auto buffer = std::find(keys.begin(), keys.end(), ORORTC_JIT_ERROR_LOG_BUFFER);
        const auto size = std::find(keys.begin(), keys.end(), ORORTC_JIT_ERROR_LOG_BUFFER_SIZE_BYTES);
        if (buffer != keys.end() && size != keys.end()) {
            m_log = static_cast<const char*>(values[static_cast<size_t>(buffer - keys.begin())]);
            m_logSize =
                static_cast<unsigned>(reinterpret_cast<uintptr_t>(values[static_cast<size_t>(size - keys.begin())]));
        } else if (buffer == keys.end() && size == keys.end()) {
            keys.insert(keys.end(), {ORORTC_JIT_ERROR_LOG_BUFFER, ORORTC_JIT_ERROR_LOG_BUFFER_SIZE_BYTES});
            values.insert(values.end(), {m_ownLog, reinterpret_cast<void*>(m_logSize)});
        }
    }

    /// Hands the driver's results on to the caller, and adds its log to a failure.
    orortcResult conclude(oroError_t error) {
        for (size_t i = 0; i < m_given.size(); ++i)
            if (values[i] != m_given[i]) m_callerValues[i] = m_given[i] = values[i];
        if (error != oroSuccess && m_log && m_logSize != 0 && *m_log != '\0')
            amendFailure(error, concat('\n', trim(std::string(m_log, std::find(m_log, m_log + m_logSize, '\0')))));
        return asLinkResult(error);
    }

    std::vector<orortcJIT_option> keys;
    std::vector<void*> values;

private:
    std::vector<void*> m_given;
    void** m_callerValues;
    char m_ownLog[kDriverLogSize] = {};
    const char* m_log = m_ownLog;
    size_t m_logSize = kDriverLogSize;
};

struct OpenLinks {
    std::mutex mutex;
    HandleMap<orortcLinkState, std::unique_ptr<LinkOptions>> options;
};

orortcResult concludeLinkCall(orortcLinkState link, oroError_t error) {
    OpenLinks& links = immortal<OpenLinks>();
    const std::lock_guard<std::mutex> lock(links.mutex);
    const std::unique_ptr<LinkOptions>* const found = links.options.find(link);
    return found ? (*found)->conclude(error) : asLinkResult(error);
}

} // namespace

orortcResult createLink(unsigned optionCount, orortcJIT_option* options, void** values, orortcLinkState* link) {
    ORO_TRY(asLinkResult(bindContext()));
    auto all = std::make_unique<LinkOptions>(optionCount, options, values);
    ORO_TRY(all->conclude(
        ORO_CU(LinkCreate_v2)(static_cast<unsigned>(all->keys.size()), all->keys.data(), all->values.data(), link)));
    OpenLinks& links = immortal<OpenLinks>();
    const std::lock_guard<std::mutex> lock(links.mutex);
    links.options[*link] = std::move(all);
    return ORORTC_SUCCESS;
}

orortcResult destroyLink(orortcLinkState link) {
    OpenLinks& links = immortal<OpenLinks>();
    std::unique_lock<std::mutex> lock(links.mutex);
    std::unique_ptr<LinkOptions> options;
    links.options.take(link, options);
    lock.unlock();
    return asLinkResult(ORO_CU(LinkDestroy)(link));
}

orortcResult rtcLinkAddData(orortcLinkState state, orortcJITInputType inputType, void* image, size_t imageSize,
                            const char* name, unsigned int numOptions, orortcJIT_option* options, void** optionValues) {
    return concludeLinkCall(state, ORO_CU(LinkAddData_v2)(state, toCuda(inputType), image, imageSize, name, numOptions,
                                                          toCuda(numOptions, options).data(), optionValues));
}

orortcResult rtcLinkAddFile(orortcLinkState state, orortcJITInputType inputType, const char* filePath,
                            unsigned int numOptions, orortcJIT_option* options, void** optionValues) {
    return concludeLinkCall(state, ORO_CU(LinkAddFile_v2)(state, toCuda(inputType), filePath, numOptions,
                                                          toCuda(numOptions, options).data(), optionValues));
}

orortcResult rtcLinkComplete(orortcLinkState state, void** image, size_t* size) {
    return concludeLinkCall(state, ORO_CU(LinkComplete)(state, image, size));
}

} // namespace orochi::cuda
