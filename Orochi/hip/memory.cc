// Calls that carry a memory type, which HIP 6 renumbered.
#include "../../contrib/hipew/include/hipew_versions.h"
#include "backend.h"

#include <utility>

namespace orochi::hip {
namespace {

constexpr std::pair<oroMemoryType, int> kHip5MemoryTypes[] = {{oroMemoryTypeHost, hipew5MemoryTypeHost},
                                                              {oroMemoryTypeDevice, hipew5MemoryTypeDevice},
                                                              {oroMemoryTypeArray, hipew5MemoryTypeArray},
                                                              {oroMemoryTypeUnified, hipew5MemoryTypeUnified},
                                                              {oroMemoryTypeManaged, hipew5MemoryTypeManaged}};

oroMemoryType toRuntime(oroMemoryType type) {
    if (!isHip5()) return type;
    for (const auto& [now, old] : kHip5MemoryTypes)
        if (now == type) return static_cast<oroMemoryType>(old);
    return static_cast<oroMemoryType>(-1);
}

void fromRuntime(void* answer) {
    oroMemoryType& type = *static_cast<oroMemoryType*>(answer);
    if (!isHip5()) return;
    const int given = std::exchange(type, oroMemoryTypeUnregistered);
    for (const auto& [now, old] : kHip5MemoryTypes)
        if (old == given) type = now;
}

oro_Memcpy2D toRuntime(oro_Memcpy2D copy) {
    copy.srcMemoryType = toRuntime(copy.srcMemoryType);
    copy.dstMemoryType = toRuntime(copy.dstMemoryType);
    return copy;
}

} // namespace

oroError_t PointerGetAttribute(void* data, oroPointer_attribute attribute, oroDeviceptr_t ptr) {
    ORO_TRY(ORO_HIP(PointerGetAttribute)(data, attribute, ptr));
    if (attribute == ORO_POINTER_ATTRIBUTE_MEMORY_TYPE) fromRuntime(data);
    return oroSuccess;
}

oroError_t DrvPointerGetAttributes(unsigned int numAttributes, oroPointer_attribute* attributes, void** data,
                                   oroDeviceptr_t ptr) {
    ORO_TRY(ORO_HIP(DrvPointerGetAttributes)(numAttributes, attributes, data, ptr));
    for (unsigned i = 0; i < numAttributes; ++i)
        if (attributes[i] == ORO_POINTER_ATTRIBUTE_MEMORY_TYPE && data[i]) fromRuntime(data[i]);
    return oroSuccess;
}

oroError_t PointerGetAttributes(oroPointerAttribute_t* attributes, const void* ptr) {
    ORO_TRY(ORO_HIP(PointerGetAttributes)(attributes, ptr));
    fromRuntime(&attributes->type);
    return oroSuccess;
}

oroError_t DrvMemcpy2DUnaligned(const oro_Memcpy2D* copy) {
    const oro_Memcpy2D native = toRuntime(*copy);
    return ORO_HIP(DrvMemcpy2DUnaligned)(&native);
}

oroError_t MemcpyParam2D(const oro_Memcpy2D* copy) {
    const oro_Memcpy2D native = toRuntime(*copy);
    return ORO_HIP(MemcpyParam2D)(&native);
}

oroError_t MemcpyParam2DAsync(const oro_Memcpy2D* copy, oroStream_t stream) {
    const oro_Memcpy2D native = toRuntime(*copy);
    return ORO_HIP(MemcpyParam2DAsync)(&native, stream);
}

} // namespace orochi::hip
