#pragma once

#include "table.h"

#include <vector>

namespace orochi {

/// What core needs from a vendor beyond the functions in the spec. Each function records its own failure.
class Backend {
public:
    virtual const Targets& targets() const = 0;

    /// For the runtime's functions that a table calls directly, as in native_call.h.
    virtual oroError_t missing(const char* symbol) const = 0;
    virtual oroError_t failed(const char* symbol, int status) const = 0;
    virtual bool recover(int status) const = 0;

    /// Starts the driver and counts its devices.
    virtual oroError_t start(int& deviceCount) const = 0;

    /// Gives the calling thread a context if it has none and the vendor needs one.
    virtual oroError_t bindContext() const = 0;

    /// Whether other code has made one of this vendor's contexts current. Starts nothing and records nothing.
    virtual bool ownsThread() const = 0;

    virtual oroError_t createContext(oroCtx_t* context, unsigned flags, int ordinal) const = 0;
    /// `isCurrent` is false if the thread has another oroCtx, which on HIP may have the same handle.
    virtual oroError_t destroyContext(oroCtx_t context, bool isCurrent) const = 0;
    virtual oroError_t retainPrimaryContext(oroCtx_t* context, int ordinal) const = 0;
    virtual oroError_t getCurrentContext(oroCtx_t* context) const = 0;
    virtual oroError_t setCurrentContext(oroCtx_t context) const = 0;
    virtual oroError_t pushContext(oroCtx_t context) const = 0;
    virtual oroError_t popContext(oroCtx_t* context) const = 0;
    virtual oroError_t getContextApiVersion(oroCtx_t context, int* version) const = 0;

    /// Whether kernels of the current context can reach memory of another context, on the device with this ordinal.
    virtual bool canReach(const void* memory, int ordinal, bool isFromPool) const = 0;

    virtual orortcResult getCompilerVersion(int* major, int* minor) const = 0;
    /// The compute capabilities that a loaded nvrtc knows, ascending. Empty if it does not tell, and for hiprtc.
    virtual std::vector<int> compilerArchitectures() const { return {}; }

    virtual orortcResult createProgram(orortcProgram* program, const char* source, const char* name, int headerCount,
                                       const char** headers, const char** includeNames) const = 0;
    virtual orortcResult destroyProgram(orortcProgram* program) const = 0;
    virtual orortcResult createLink(unsigned optionCount, orortcJIT_option* options, void** values,
                                    orortcLinkState* link) const = 0;
    virtual orortcResult destroyLink(orortcLinkState link) const = 0;

protected:
    ~Backend() = default;
};

} // namespace orochi
