// What every primitive does around its launch: checking, finding its kernels and its scratch.
#pragma once

#include "../Orochi/platform/status.h"
#include "../Orochi/platform/text.h"
#include "variant.h"

#include <initializer_list>

namespace orochi::primitives {

/// More than any device holds, and few enough that no size overflows.
constexpr uint64_t kMostItems = uint64_t{1} << 38U;
constexpr size_t kScratchAlignment = 256;

constexpr size_t padded(size_t bytes) {
    return (bytes + kScratchAlignment - 1) / kScratchAlignment * kScratchAlignment;
}
constexpr uint64_t tilesFor(uint64_t count, const Shape& shape) { return (count + shape.tile() - 1) / shape.tile(); }

template <class... Parts>
oroError_t reject(const Parts&... parts) {
    return oroSetLastError(oroErrorInvalidValue, concat(parts...).c_str());
}

/// A buffer of a call. Only a buffer and its twin may overlap, and only exactly.
struct Range {
    const char* name;
    const void* start;
    size_t size, alignment;
    bool isWritten;
    int twin = -1;
};

/// A variant, loaded.
struct Kernels {
    oroProgram program = nullptr;
    oroFunction_t main = nullptr;
    oroFunction_t helper = nullptr;
    Shape shape{};
    unsigned sharedBytes = 0;
};

/// The memory for a look-back: a counter that is zero, then statuses that are no later than the stamp.
struct Statuses {
    void* memory = nullptr;
    uint32_t stamp = 0;
};

class Call {
public:
    Call(oroPrimitives owner, oroScratch* scratch, oroStream_t stream)
        : m_owner(owner), m_scratch(scratch), m_stream(stream) {}

    template <class Desc>
    oroError_t begin(const Desc* desc, oroDataType Desc::*type) {
        if (!m_owner || !desc) return reject(m_owner ? "desc" : "primitives", " is null");
        if (desc->structSize != sizeof *desc) return reject("structSize is ", desc->structSize, ", not ", sizeof *desc);
        if (desc->*type < oroDataTypeUint32 || desc->*type > oroDataTypeFloat64)
            return reject(desc->*type, " is not an oroDataType");
        if (desc->count > kMostItems) return reject(desc->count, " items are more than the limit of 2^38");
        return findDevice();
    }

    const Tuning& tuning() const { return *m_tuning; }

    /// Enough blocks to fill the device.
    unsigned gridFor(uint64_t tiles, const Shape& shape) const;

    /// Answers a question for the size of the scratch, if that is what the call is.
    bool answerQuery(size_t scratchBytes) const;

    /// Checks the buffers and the caller's scratch, loads the kernels and finds scratch. Writes to no buffer.
    oroError_t prepare(std::initializer_list<Range> ranges, const Variant& variant, size_t scratchBytes);

    char* scratch() const { return m_memory; }
    const Kernels& kernels() const { return m_kernels; }

    /// Up to 17 KiB that are zero now, and that the kernel must leave zero. With the caller's scratch they are
    /// its start.
    oroError_t findZeroed(void*& memory, size_t bytes) const;

    /// At the start of the scratch, by a fill.
    oroError_t clearStatuses(Statuses& statuses, size_t bytes) const;

    /// Without a fill where that is possible. The kernel must leave the counter zero.
    oroError_t findStatuses(Statuses& statuses, size_t bytes) const;

    template <class... Arguments>
    oroError_t launch(oroFunction_t function, uint64_t blocks, const Arguments&... arguments) const {
        const void* const pointers[] = {&arguments...};
        return oroModuleLaunchKernel(function, static_cast<unsigned>(blocks), 1, 1, m_kernels.shape.threads, 1, 1,
                                     function == m_kernels.main ? m_kernels.sharedBytes : 0, m_stream, pointers,
                                     nullptr);
    }

private:
    oroError_t findDevice();
    oroError_t findOwnScratch(size_t bytes);

    oroPrimitives m_owner;
    oroScratch* m_scratch;
    oroStream_t m_stream;
    unsigned long long m_context = 0;
    const Tuning* m_tuning = nullptr;
    unsigned m_computeUnits = 1;
    Kernels m_kernels;
    char* m_memory = nullptr;
};

/// From the bundle, else through the cache. Kernels stay loaded as long as their context.
oroError_t loadKernels(Kernels& kernels, const Variant& variant, unsigned long long context);

/// While it lives, the thread may allocate and load even though a stream is being captured.
class OutsideCapture {
public:
    OutsideCapture() { exchange(); }
    ~OutsideCapture() { exchange(); }
    OutsideCapture(const OutsideCapture&) = delete;
    OutsideCapture& operator=(const OutsideCapture&) = delete;

private:
    void exchange() { oroThreadExchangeStreamCaptureMode(&m_mode); }

    oroStreamCaptureMode m_mode = oroStreamCaptureModeRelaxed;
};

} // namespace orochi::primitives
