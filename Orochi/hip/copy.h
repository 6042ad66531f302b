// Copies in the one form that every version of HIP captures rightly and keeps in a node: that of hipMemcpy3D.
#pragma once

#include "backend.h"

namespace orochi::hip {

oroMemoryType toRuntime(oroMemoryType type);

oroError_t describeCopy(oroMemcpy3DParms& params, const ORO_MEMCPY3D& copy);
oroMemcpy3DParms describeCopy(void* dst, const void* src, size_t size, oroMemcpyKind kind);

/// Fills in what CUDA lets a caller leave out, and clears what only HIP would check.
oroMemcpy3DParms completed(oroMemcpy3DParms params);

/// Remembers the node that a capture has just made for a copy. `linear` is null for a 2D or 3D one.
void noteCapturedCopy(oroStream_t stream, const oroMemcpy3DParms* linear);

/// An update would cast each copy to the class of the one that it replaces, so an instance's classes are remembered.
/// A null graph forgets the instance.
void noteCopiesOfInstance(oroGraphExec_t graphExec, oroGraph_t graph);
bool hasCopiesLikeInstance(oroGraph_t graph, oroGraphExec_t graphExec);

} // namespace orochi::hip
