#include "symbols.h"

#include "../platform/handle_map.h"
#include "../platform/text.h"
#include "common.gen.h"
#include "routing.h"

namespace orochi {
namespace {

struct Globals {
    struct Global {
        oroModule_t module;
        size_t size;
    };
    std::mutex mutex;
    HandleMap<const void*, Global> byAddress;
};

enum class SymbolIs { Source, Destination };

// The bytes of a global that a copy touches.
oroError_t locate(void*& address, SymbolIs role, const void* symbol, size_t count, size_t offset, oroMemcpyKind kind) {
    size_t size = 0;
    ORO_TRY(common::GetSymbolSize(&size, symbol));
    if (offset > size || count > size - offset)
        return fail(oroErrorInvalidValue,
                    concat(count, " bytes at offset ", offset, " do not fit in a global of ", size, " bytes"));
    const oroMemcpyKind withHost = role == SymbolIs::Source ? oroMemcpyDeviceToHost : oroMemcpyHostToDevice;
    if (kind != withHost && kind != oroMemcpyDeviceToDevice && kind != oroMemcpyDefault)
        return fail(oroErrorInvalidMemcpyDirection, concat("a global is on the device, so kind cannot be ", kind));
    address = static_cast<char*>(const_cast<void*>(symbol)) + offset;
    return oroSuccess;
}

} // namespace

void publishGlobal(oroModule_t module, void* address, size_t size, oroDeviceptr_t* addressOut, size_t* sizeOut) {
    if (addressOut) *addressOut = address;
    if (sizeOut) *sizeOut = size;
    Globals& globals = immortal<Globals>();
    const std::lock_guard<std::mutex> lock(globals.mutex);
    globals.byAddress[address] = {module, size};
}

void forgetGlobals(oroModule_t module) {
    Globals& globals = immortal<Globals>();
    const std::lock_guard<std::mutex> lock(globals.mutex);
    globals.byAddress.forEach([&](const void* address, const Globals::Global& global) {
        if (global.module == module) globals.byAddress.erase(address);
    });
}

namespace common {

oroError_t GetSymbolSize(size_t* size, const void* symbol) {
    Globals& globals = immortal<Globals>();
    const std::lock_guard<std::mutex> lock(globals.mutex);
    const Globals::Global* const found = globals.byAddress.find(symbol);
    if (!found) return fail(oroErrorInvalidSymbol, "a symbol must be an address that oroModuleGetGlobal gave");
    *size = found->size;
    return oroSuccess;
}

oroError_t GetSymbolAddress(void** ptr, const void* symbol) {
    return locate(*ptr, SymbolIs::Source, symbol, 0, 0, oroMemcpyDefault);
}

oroError_t MemcpyFromSymbol(void* dst, const void* symbol, size_t size, size_t offset, oroMemcpyKind kind) {
    void* src = nullptr;
    ORO_TRY(locate(src, SymbolIs::Source, symbol, size, offset, kind));
    return oroMemcpy(dst, src, size, kind);
}

oroError_t MemcpyFromSymbolAsync(void* dst, const void* symbol, size_t size, size_t offset, oroMemcpyKind kind,
                                 oroStream_t stream) {
    void* src = nullptr;
    ORO_TRY(locate(src, SymbolIs::Source, symbol, size, offset, kind));
    return oroMemcpyAsync(dst, src, size, kind, stream);
}

oroError_t MemcpyToSymbol(const void* symbol, const void* src, size_t size, size_t offset, oroMemcpyKind kind) {
    void* dst = nullptr;
    ORO_TRY(locate(dst, SymbolIs::Destination, symbol, size, offset, kind));
    return oroMemcpy(dst, src, size, kind);
}

oroError_t MemcpyToSymbolAsync(const void* symbol, const void* src, size_t size, size_t offset, oroMemcpyKind kind,
                               oroStream_t stream) {
    void* dst = nullptr;
    ORO_TRY(locate(dst, SymbolIs::Destination, symbol, size, offset, kind));
    return oroMemcpyAsync(dst, src, size, kind, stream);
}

oroError_t GraphAddMemcpyNodeFromSymbol(oroGraphNode_t* node, oroGraph_t graph, const oroGraphNode_t* dependencies,
                                        size_t numDependencies, void* dst, const void* symbol, size_t count,
                                        size_t offset, oroMemcpyKind kind) {
    void* src = nullptr;
    ORO_TRY(locate(src, SymbolIs::Source, symbol, count, offset, kind));
    return oroGraphAddMemcpyNode1D(node, graph, dependencies, numDependencies, dst, src, count, kind);
}

oroError_t GraphAddMemcpyNodeToSymbol(oroGraphNode_t* node, oroGraph_t graph, const oroGraphNode_t* dependencies,
                                      size_t numDependencies, const void* symbol, const void* src, size_t count,
                                      size_t offset, oroMemcpyKind kind) {
    void* dst = nullptr;
    ORO_TRY(locate(dst, SymbolIs::Destination, symbol, count, offset, kind));
    return oroGraphAddMemcpyNode1D(node, graph, dependencies, numDependencies, dst, src, count, kind);
}

oroError_t GraphMemcpyNodeSetParamsFromSymbol(oroGraphNode_t node, void* dst, const void* symbol, size_t count,
                                              size_t offset, oroMemcpyKind kind) {
    void* src = nullptr;
    ORO_TRY(locate(src, SymbolIs::Source, symbol, count, offset, kind));
    return oroGraphMemcpyNodeSetParams1D(node, dst, src, count, kind);
}

oroError_t GraphMemcpyNodeSetParamsToSymbol(oroGraphNode_t node, const void* symbol, const void* src, size_t count,
                                            size_t offset, oroMemcpyKind kind) {
    void* dst = nullptr;
    ORO_TRY(locate(dst, SymbolIs::Destination, symbol, count, offset, kind));
    return oroGraphMemcpyNodeSetParams1D(node, dst, src, count, kind);
}

oroError_t GraphExecMemcpyNodeSetParamsFromSymbol(oroGraphExec_t graphExec, oroGraphNode_t node, void* dst,
                                                  const void* symbol, size_t count, size_t offset, oroMemcpyKind kind) {
    void* src = nullptr;
    ORO_TRY(locate(src, SymbolIs::Source, symbol, count, offset, kind));
    return oroGraphExecMemcpyNodeSetParams1D(graphExec, node, dst, src, count, kind);
}

oroError_t GraphExecMemcpyNodeSetParamsToSymbol(oroGraphExec_t graphExec, oroGraphNode_t node, const void* symbol,
                                                const void* src, size_t count, size_t offset, oroMemcpyKind kind) {
    void* dst = nullptr;
    ORO_TRY(locate(dst, SymbolIs::Destination, symbol, count, offset, kind));
    return oroGraphExecMemcpyNodeSetParams1D(graphExec, node, dst, src, count, kind);
}

} // namespace common
} // namespace orochi
