// The overloads that CUDA and HIP spell alike. Each includes this, with ORO_API(name) as its spelling of a name.

#define ORO_RESULT static inline ORO_API(Error_t)

// ---- Pointers of any type ----

template <class T>
ORO_RESULT ORO_API(Malloc)(T** ptr, size_t size) {
    return ::ORO_API(Malloc)((void**)ptr, size);
}

template <class T>
ORO_RESULT ORO_API(MallocPitch)(T** ptr, size_t* pitch, size_t width, size_t height) {
    return ::ORO_API(MallocPitch)((void**)ptr, pitch, width, height);
}

template <class T>
ORO_RESULT ORO_API(MallocManaged)(T** ptr, size_t size, unsigned flags = ORO_API(MemAttachGlobal)) {
    return ::ORO_API(MallocManaged)((void**)ptr, size, flags);
}

template <class T>
ORO_RESULT ORO_API(HostAlloc)(T** ptr, size_t size, unsigned flags = 0) {
    return ::ORO_API(HostAlloc)((void**)ptr, size, flags);
}

template <class T>
ORO_RESULT ORO_API(MallocHost)(T** ptr, size_t size, unsigned flags = 0) {
    return ::ORO_API(HostAlloc)((void**)ptr, size, flags);
}

template <class T>
ORO_RESULT ORO_API(HostGetDevicePointer)(T** ptr, void* hostPtr, unsigned flags) {
    return ::ORO_API(HostGetDevicePointer)((void**)ptr, hostPtr, flags);
}

template <class T>
ORO_RESULT ORO_API(MallocAsync)(T** ptr, size_t size, ORO_API(Stream_t) stream) {
    return ::ORO_API(MallocAsync)((void**)ptr, size, stream);
}

template <class T>
ORO_RESULT ORO_API(MallocAsync)(T** ptr, size_t size, ORO_API(MemPool_t) pool, ORO_API(Stream_t) stream) {
    return ::ORO_API(MallocFromPoolAsync)((void**)ptr, size, pool, stream);
}

template <class T>
ORO_RESULT ORO_API(MallocFromPoolAsync)(T** ptr, size_t size, ORO_API(MemPool_t) pool, ORO_API(Stream_t) stream) {
    return ::ORO_API(MallocFromPoolAsync)((void**)ptr, size, pool, stream);
}

template <class T>
ORO_RESULT ORO_API(StreamAttachMemAsync)(ORO_API(Stream_t) stream, T* ptr, size_t length = 0,
                                         unsigned flags = ORO_API(MemAttachSingle)) {
    return ::ORO_API(StreamAttachMemAsync)(stream, (void*)ptr, length, flags);
}

// ---- Variables by their names ----

template <class T>
ORO_RESULT ORO_API(MemcpyToSymbol)(const T& symbol, const void* src, size_t size, size_t offset = 0,
                                   ORO_API(MemcpyKind) kind = ORO_API(MemcpyHostToDevice)) {
    return ::ORO_API(MemcpyToSymbol)((const void*)&symbol, src, size, offset, kind);
}

template <class T>
ORO_RESULT ORO_API(MemcpyToSymbolAsync)(const T& symbol, const void* src, size_t size, size_t offset = 0,
                                        ORO_API(MemcpyKind) kind = ORO_API(MemcpyHostToDevice),
                                        ORO_API(Stream_t) stream = 0) {
    return ::ORO_API(MemcpyToSymbolAsync)((const void*)&symbol, src, size, offset, kind, stream);
}

template <class T>
ORO_RESULT ORO_API(MemcpyFromSymbol)(void* dst, const T& symbol, size_t size, size_t offset = 0,
                                     ORO_API(MemcpyKind) kind = ORO_API(MemcpyDeviceToHost)) {
    return ::ORO_API(MemcpyFromSymbol)(dst, (const void*)&symbol, size, offset, kind);
}

template <class T>
ORO_RESULT ORO_API(MemcpyFromSymbolAsync)(void* dst, const T& symbol, size_t size, size_t offset = 0,
                                          ORO_API(MemcpyKind) kind = ORO_API(MemcpyDeviceToHost),
                                          ORO_API(Stream_t) stream = 0) {
    return ::ORO_API(MemcpyFromSymbolAsync)(dst, (const void*)&symbol, size, offset, kind, stream);
}

template <class T>
ORO_RESULT ORO_API(GetSymbolAddress)(void** ptr, const T& symbol) {
    return ::ORO_API(GetSymbolAddress)(ptr, (const void*)&symbol);
}

template <class T>
ORO_RESULT ORO_API(GetSymbolSize)(size_t* size, const T& symbol) {
    return ::ORO_API(GetSymbolSize)(size, (const void*)&symbol);
}

template <class T>
ORO_RESULT ORO_API(GraphAddMemcpyNodeToSymbol)(ORO_API(GraphNode_t) * node, ORO_API(Graph_t) graph,
                                               const ORO_API(GraphNode_t) * dependencies, size_t numDependencies,
                                               const T& symbol, const void* src, size_t count, size_t offset,
                                               ORO_API(MemcpyKind) kind) {
    return ::ORO_API(GraphAddMemcpyNodeToSymbol)(node, graph, dependencies, numDependencies, (const void*)&symbol, src,
                                                 count, offset, kind);
}

template <class T>
ORO_RESULT ORO_API(GraphAddMemcpyNodeFromSymbol)(ORO_API(GraphNode_t) * node, ORO_API(Graph_t) graph,
                                                 const ORO_API(GraphNode_t) * dependencies, size_t numDependencies,
                                                 void* dst, const T& symbol, size_t count, size_t offset,
                                                 ORO_API(MemcpyKind) kind) {
    return ::ORO_API(GraphAddMemcpyNodeFromSymbol)(node, graph, dependencies, numDependencies, dst,
                                                   (const void*)&symbol, count, offset, kind);
}

template <class T>
ORO_RESULT ORO_API(GraphMemcpyNodeSetParamsToSymbol)(ORO_API(GraphNode_t) node, const T& symbol, const void* src,
                                                     size_t count, size_t offset, ORO_API(MemcpyKind) kind) {
    return ::ORO_API(GraphMemcpyNodeSetParamsToSymbol)(node, (const void*)&symbol, src, count, offset, kind);
}

template <class T>
ORO_RESULT ORO_API(GraphMemcpyNodeSetParamsFromSymbol)(ORO_API(GraphNode_t) node, void* dst, const T& symbol,
                                                       size_t count, size_t offset, ORO_API(MemcpyKind) kind) {
    return ::ORO_API(GraphMemcpyNodeSetParamsFromSymbol)(node, dst, (const void*)&symbol, count, offset, kind);
}

template <class T>
ORO_RESULT ORO_API(GraphExecMemcpyNodeSetParamsToSymbol)(ORO_API(GraphExec_t) graphExec, ORO_API(GraphNode_t) node,
                                                         const T& symbol, const void* src, size_t count, size_t offset,
                                                         ORO_API(MemcpyKind) kind) {
    return ::ORO_API(GraphExecMemcpyNodeSetParamsToSymbol)(graphExec, node, (const void*)&symbol, src, count, offset,
                                                           kind);
}

template <class T>
ORO_RESULT ORO_API(GraphExecMemcpyNodeSetParamsFromSymbol)(ORO_API(GraphExec_t) graphExec, ORO_API(GraphNode_t) node,
                                                           void* dst, const T& symbol, size_t count, size_t offset,
                                                           ORO_API(MemcpyKind) kind) {
    return ::ORO_API(GraphExecMemcpyNodeSetParamsFromSymbol)(graphExec, node, dst, (const void*)&symbol, count, offset,
                                                             kind);
}

// ---- Kernels by their names ----

template <class T>
ORO_RESULT ORO_API(LaunchKernel)(T* kernel, dim3 gridDim, dim3 blockDim, void** args, size_t sharedMem = 0,
                                 ORO_API(Stream_t) stream = 0) {
    return ::ORO_API(LaunchKernel)((const void*)kernel, gridDim, blockDim, args, sharedMem, stream);
}

template <class T>
ORO_RESULT ORO_API(LaunchCooperativeKernel)(T* kernel, dim3 gridDim, dim3 blockDim, void** args, size_t sharedMem = 0,
                                            ORO_API(Stream_t) stream = 0) {
    return ::ORO_API(LaunchCooperativeKernel)((const void*)kernel, gridDim, blockDim, args, sharedMem, stream);
}

template <class T>
ORO_RESULT ORO_API(FuncGetAttributes)(ORO_API(FuncAttributes) * attributes, T* kernel) {
    return ::ORO_API(FuncGetAttributes)(attributes, (const void*)kernel);
}

template <class T>
ORO_RESULT ORO_API(FuncSetAttribute)(T* kernel, ORO_API(FuncAttribute) attribute, int value) {
    return ::ORO_API(FuncSetAttribute)((const void*)kernel, attribute, value);
}

template <class T, class Config>
ORO_RESULT ORO_API(FuncSetCacheConfig)(T* kernel, Config config) {
    return ::ORO_API(FuncSetCacheConfig)((const void*)kernel,
                                         static_cast<decltype(ORO_API(FuncCachePreferL1))>(config));
}

template <class T>
ORO_RESULT ORO_API(FuncSetSharedMemConfig)(T* kernel, ORO_API(SharedMemConfig) config) {
    return ::ORO_API(FuncSetSharedMemConfig)((const void*)kernel, config);
}

template <class T>
ORO_RESULT ORO_API(GetFuncBySymbol)(ORO_API(Function_t) * function, T* kernel) {
    return ::ORO_API(GetFuncBySymbol)(function, (const void*)kernel);
}

template <class T>
ORO_RESULT ORO_API(OccupancyMaxActiveBlocksPerMultiprocessor)(int* numBlocks, T kernel, int blockSize,
                                                              size_t sharedMem) {
    return ::ORO_API(OccupancyMaxActiveBlocksPerMultiprocessor)(numBlocks, (const void*)kernel, blockSize, sharedMem);
}

template <class T>
ORO_RESULT ORO_API(OccupancyMaxActiveBlocksPerMultiprocessorWithFlags)(int* numBlocks, T kernel, int blockSize,
                                                                       size_t sharedMem, unsigned flags) {
    return ::ORO_API(OccupancyMaxActiveBlocksPerMultiprocessorWithFlags)(numBlocks, (const void*)kernel, blockSize,
                                                                         sharedMem, flags);
}

template <class T>
ORO_RESULT ORO_API(OccupancyMaxPotentialBlockSizeWithFlags)(int* gridSize, int* blockSize, T kernel,
                                                            size_t sharedMem = 0, int blockSizeLimit = 0,
                                                            unsigned flags = 0) {
    return ORO_API(OccupancySuggestBlockSize)(gridSize, blockSize, (const void*)kernel, 0, 0, sharedMem, blockSizeLimit,
                                              flags);
}

template <class T>
ORO_RESULT ORO_API(OccupancyMaxPotentialBlockSize)(int* gridSize, int* blockSize, T kernel, size_t sharedMem = 0,
                                                   int blockSizeLimit = 0) {
    return ORO_API(OccupancySuggestBlockSize)(gridSize, blockSize, (const void*)kernel, 0, 0, sharedMem, blockSizeLimit,
                                              0);
}

template <class SharedMemOf, class T>
ORO_RESULT ORO_API(OccupancyMaxPotentialBlockSizeVariableSMemWithFlags)(int* gridSize, int* blockSize, T kernel,
                                                                        SharedMemOf sharedMemOf, int blockSizeLimit = 0,
                                                                        unsigned flags = 0) {
    const auto ask = [](void* callable, int size) -> size_t { return (*static_cast<SharedMemOf*>(callable))(size); };
    return ORO_API(OccupancySuggestBlockSize)(gridSize, blockSize, (const void*)kernel, ask, &sharedMemOf, 0,
                                              blockSizeLimit, flags);
}

template <class SharedMemOf, class T>
ORO_RESULT ORO_API(OccupancyMaxPotentialBlockSizeVariableSMem)(int* gridSize, int* blockSize, T kernel,
                                                               SharedMemOf sharedMemOf, int blockSizeLimit = 0) {
    return ORO_API(OccupancyMaxPotentialBlockSizeVariableSMemWithFlags)(gridSize, blockSize, kernel, sharedMemOf,
                                                                        blockSizeLimit, 0);
}

#undef ORO_RESULT
