// Every copy that is not linear becomes the driver's 3D descriptor.
#pragma once

#include "../core/copies.h"
#include "backend.h"

namespace orochi::cuda {

oroMemoryType fromCudaMemoryType(int type);

oroError_t describeCopy(Memcpy3DDesc& native, const oroMemcpy3DParms& params);
oroError_t describeCopy(Memcpy3DDesc& native, const ORO_MEMCPY3D& copy);
oroError_t describeCopy(Memcpy3DDesc& native, void* dst, const void* src, size_t size, oroMemcpyKind kind);
oroError_t readCopy(oroMemcpy3DParms& params, const Memcpy3DDesc& native);

/// One end of a copy, with its position in bytes and rows.
struct CopyEnd {
    const void* pointer;
    oroArray_const_t array;
    size_t pitch;
    size_t x = 0;
    size_t y = 0;
    size_t z = 0;
    size_t rowsPerSlice = 0;
};

/// `size.width` is in bytes.
oroError_t describeCopy(Memcpy3DDesc& native, const CopyEnd& dst, const CopyEnd& src, oroExtent size,
                        oroMemcpyKind kind);

} // namespace orochi::cuda
