// Calls with bad or empty arguments. This is included once for each API, whose names the macro API makes.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define CALL(name, ...)                                                                                                \
    {                                                                                                                  \
#name "(" #__VA_ARGS__ ")", [&] { return static_cast<int>(API(name)(__VA_ARGS__)); }                           \
    }

/// What the calls work on. Those named "new" only receive a result.
class Calls {
public:
    static constexpr size_t kBytes = 1U << 21U;

    explicit Calls(bool hasArrays) {
        const int failures = API(Malloc)(&pointer, kBytes) + API(StreamCreate)(&stream) + API(EventCreate)(&event) +
                             API(EventCreate)(&unrecorded) + API(EventCreateWithFlags)(&untimed, 2) +
                             API(EventRecord)(event, stream) + API(EventRecord)(untimed, stream) +
                             API(DeviceGetDefaultMemPool)(&pool, 0) + API(GraphCreate)(&graph, 0) +
                             API(GraphAddEmptyNode)(&empty, graph, nullptr, 0) + API(MallocHost)(&pinned, kBytes) +
                             API(MallocManaged)(&managed, kBytes, 1) + API(DeviceSynchronize)();
        EXPECT_EQ(failures + (hasArrays ? API(MallocArray)(&array, &oneChannel, 16, 16, 0) : 0), 0);
        device = static_cast<char*>(pointer);
        volume.srcPtr = {host, 64, 64, 4};
        volume.dstPtr = {device, 64, 64, 4};
        volume.extent = {16, 4, 2};
        volume.kind = kToDevice;
        badKindVolume = endlessVolume = narrowVolume = emptyVolume = volume;
        badKindVolume.kind = kBad;
        endlessVolume.dstPtr.ptr = nullptr;
        narrowVolume.dstPtr.pitch = 8;
        emptyVolume.extent.depth = 0;
    }

    // clang-format off
    std::vector<NamedCall> all() { return {
        CALL(Memcpy, device, host, 16, kBad),
        CALL(Memcpy, host, nullptr, 16, kToHost),
        CALL(Memcpy, nullptr, host, 16, kToDevice),
        CALL(Memcpy, nullptr, nullptr, 0, kToDevice),
        CALL(Memcpy, nullptr, nullptr, 0, kBad),
        CALL(Memcpy, device, host, 2 * kBytes, kToDevice),
        CALL(Memcpy, host, device, 2 * kBytes, kToHost),
        CALL(Memcpy, host, device, 16, kToDevice),
        CALL(Memcpy, device, host, 16, kToHost),
        CALL(Memcpy, device, host, 16, kOnDevice),
        CALL(Memcpy, host, device, 16, kOnDevice),
        CALL(Memcpy, pinned, host, 16, kToDevice),
        CALL(Memcpy, device, device + 64, 16, kToDevice),
        CALL(Memcpy, device, managed, 16, kOnDevice),
        CALL(MemcpyAsync, device, host, 16, kBad, stream),
        CALL(MemcpyAsync, nullptr, nullptr, 0, kBad, stream),
        CALL(MemcpyAsync, host, device, 16, kToDevice, stream),
        CALL(MemcpyAsync, device, host, 2 * kBytes, kToDevice, stream),
        CALL(Memcpy2D, device, 64, host, 8, 16, 4, kToDevice),
        CALL(Memcpy2D, device, 8, host, 64, 16, 4, kToDevice),
        CALL(Memcpy2D, device, 8, host, 8, 16, 1, kToDevice),
        CALL(Memcpy2D, device, 64, host, 64, 16, 4, kBad),
        CALL(Memcpy2D, nullptr, 64, nullptr, 64, 16, 0, kToDevice),
        CALL(Memcpy2D, nullptr, 64, nullptr, 64, 0, 4, kToDevice),
        CALL(Memcpy2D, nullptr, 64, host, 64, 16, 4, kToDevice),
        CALL(Memcpy2D, device, 1024, host, 1024, 1024, 4096, kToDevice),
        CALL(Memcpy2DAsync, host, 8, device, 64, 16, 4, kToHost, stream),
        CALL(Memcpy2DAsync, device, 64, host, 64, 16, 4, kBad, stream),
        CALL(Memcpy2DAsync, nullptr, 64, nullptr, 64, 16, 0, kToDevice, stream),
        CALL(Memcpy2DToArray, nullptr, 0, 0, host, 64, 16, 4, kToDevice),
        CALL(Memcpy2DToArray, array, 0, 0, host, 8, 16, 4, kToDevice),
        CALL(Memcpy2DToArray, array, 0, 0, host, 64, 16, 4, kToHost),
        CALL(Memcpy2DToArray, array, 0, 0, host, 64, 16, 4, kBad),
        CALL(Memcpy2DToArray, array, 0, 0, host, 64, 64, 17, kToDevice),
        CALL(Memcpy2DToArray, array, 0, 0, nullptr, 64, 16, 4, kToDevice),
        CALL(Memcpy2DToArray, array, 0, 0, nullptr, 64, 16, 0, kToDevice),
        CALL(Memcpy2DFromArray, host, 64, nullptr, 0, 0, 16, 4, kToHost),
        CALL(Memcpy2DFromArray, host, 8, array, 0, 0, 16, 4, kToHost),
        CALL(Memcpy2DFromArray, host, 64, array, 0, 0, 16, 4, kToDevice),
        CALL(Memcpy2DFromArray, host, 64, array, 64, 0, 16, 4, kToHost),
        CALL(Memcpy3D, nullptr),
        CALL(Memcpy3D, &badKindVolume),
        CALL(Memcpy3D, &endlessVolume),
        CALL(Memcpy3D, &narrowVolume),
        CALL(Memcpy3D, &emptyVolume),
        CALL(Memcpy3DAsync, &badKindVolume, stream),
        CALL(MemcpyPeer, device, 99, device + 64, 0, 16),
        CALL(MemcpyPeer, nullptr, 0, nullptr, 0, 0),
        CALL(MemcpyPeerAsync, device, -5, device + 64, 0, 16, stream),
        CALL(Memset, nullptr, 0, 16),
        CALL(Memset, nullptr, 0, 0),
        CALL(Memset, host, 0, 16),
        CALL(Memset, pinned, 0, 16),
        CALL(Memset, device, 0, 2 * kBytes),
        CALL(MemsetAsync, device, 0, 2 * kBytes, stream),
        CALL(MemsetAsync, nullptr, 0, 0, stream),
        CALL(Memset2D, device, 8, 0, 16, 4),
        CALL(Memset2D, nullptr, 64, 0, 16, 0),
        CALL(Memset2D, device, 1024, 0, 1024, 4096),
        CALL(Memset2DAsync, nullptr, 64, 0, 16, 0, stream),
        CALL(Malloc, kNowhere, 16),
        CALL(Malloc, &newPointer, 0),
        CALL(Malloc, &newPointer, SIZE_MAX),
        CALL(Malloc, &newPointer, size_t{1} << 50U),
        CALL(MallocHost, kNowhere, 16),
        CALL(MallocHost, &newPointer, 0),
        CALL(HostAlloc, &newPointer, 16, 0x70),
        CALL(MallocManaged, &newPointer, 16, 77),
        CALL(MallocManaged, &newPointer, 16, 0),
        CALL(MallocManaged, &newPointer, 0, 1),
        CALL(MallocPitch, &newPointer, &size, 0, 0),
        CALL(MallocPitch, &newPointer, nullptr, 16, 16),
        CALL(MemGetInfo, nullptr, &size),
        CALL(MemGetInfo, nullptr, nullptr),
        CALL(Free, nullptr),
        CALL(Free, host),
        CALL(Free, device + 16),
        CALL(FreeHost, nullptr),
        CALL(FreeHost, host),
        CALL(FreeHost, device),
        CALL(FreeArray, nullptr),
        CALL(HostRegister, nullptr, 16, 0),
        CALL(HostRegister, host, 0, 0),
        CALL(HostRegister, host, 4096, 0x70),
        CALL(HostUnregister, host),
        CALL(HostUnregister, nullptr),
        CALL(HostGetDevicePointer, &newPointer, host, 0),
        CALL(HostGetDevicePointer, &newPointer, pinned, 1),
        CALL(HostGetFlags, &flags, host),
        CALL(PointerGetAttributes, nullptr, device),
        CALL(MallocArray, &newArray, &threeChannels, 16, 16, 0),
        CALL(MallocArray, &newArray, &wideChannel, 16, 16, 0),
        CALL(MallocArray, &newArray, &mixedChannels, 16, 16, 0),
        CALL(MallocArray, &newArray, &noChannel, 16, 16, 0),
        CALL(MallocArray, &newArray, &oneChannel, 0, 0, 0),
        CALL(MallocArray, &newArray, &oneChannel, 16, 16, 0x7700),
        CALL(MallocArray, &newArray, &oneChannel, size_t{1} << 24U, 2, 0),
        CALL(MallocArray, &newArray, nullptr, 16, 16, 0),
        CALL(Malloc3DArray, &newArray, &threeChannels, volume.extent, 0),
        CALL(DestroyTextureObject, {}),
        CALL(StreamCreate, nullptr),
        CALL(StreamCreateWithFlags, &newStream, 77),
        CALL(StreamCreateWithPriority, &newStream, 0, -1000),
        CALL(StreamCreateWithPriority, &newStream, 77, 0),
        CALL(StreamDestroy, nullptr),
        CALL(StreamDestroy, API(StreamPerThread)),
        CALL(StreamGetFlags, stream, nullptr),
        CALL(StreamGetFlags, nullptr, &flags),
        CALL(StreamGetPriority, stream, nullptr),
        CALL(StreamGetPriority, nullptr, &number),
        CALL(StreamWaitEvent, stream, nullptr, 0),
        CALL(StreamWaitEvent, stream, event, 77),
        CALL(StreamWaitEvent, stream, unrecorded, 0),
        CALL(LaunchHostFunc, stream, nullptr, nullptr),
        CALL(StreamAddCallback, stream, nullptr, nullptr, 0),
        CALL(StreamAttachMemAsync, stream, device, 0, 4),
        CALL(StreamAttachMemAsync, stream, managed, 0, 77),
        CALL(EventCreate, nullptr),
        CALL(EventCreateWithFlags, &newEvent, 0x77),
        CALL(EventCreateWithFlags, &newEvent, 4),
        CALL(EventRecord, nullptr, stream),
        CALL(EventQuery, nullptr),
        CALL(EventQuery, unrecorded),
        CALL(EventSynchronize, nullptr),
        CALL(EventSynchronize, unrecorded),
        CALL(EventDestroy, nullptr),
        CALL(EventElapsedTime, &milliseconds, nullptr, event),
        CALL(EventElapsedTime, nullptr, event, event),
        CALL(EventElapsedTime, &milliseconds, event, unrecorded),
        CALL(EventElapsedTime, &milliseconds, event, untimed),
        CALL(MallocAsync, kNowhere, 16, stream),
        CALL(MallocAsync, &newPointer, 0, stream),
        CALL(MallocAsync, &newPointer, size_t{1} << 50U, stream),
        CALL(MallocFromPoolAsync, &newPointer, 16, nullptr, stream),
        CALL(FreeAsync, nullptr, stream),
        CALL(FreeAsync, host, stream),
        CALL(DeviceGetDefaultMemPool, &newPool, 99),
        CALL(DeviceGetDefaultMemPool, nullptr, 0),
        CALL(DeviceGetMemPool, &newPool, 99),
        CALL(DeviceSetMemPool, 99, pool),
        CALL(DeviceSetMemPool, 0, nullptr),
        CALL(MemPoolCreate, &newPool, nullptr),
        CALL(MemPoolDestroy, nullptr),
        CALL(MemPoolDestroy, pool),
        CALL(MemPoolTrimTo, nullptr, 0),
        CALL(MemPoolGetAttribute, pool, kBad, &size),
        CALL(MemPoolGetAttribute, pool, Number{4}, nullptr),
        CALL(MemPoolSetAttribute, pool, kBad, &size),
        CALL(GraphCreate, nullptr, 0),
        CALL(GraphCreate, &newGraph, 1),
        CALL(GraphDestroy, nullptr),
        CALL(GraphClone, &newGraph, nullptr),
        CALL(GraphAddEmptyNode, &newNode, graph, nullptr, 1),
        CALL(GraphAddEmptyNode, &newNode, nullptr, nullptr, 0),
        CALL(GraphAddEventRecordNode, &newNode, graph, nullptr, 0, nullptr),
        CALL(GraphAddEventWaitNode, &newNode, graph, nullptr, 0, nullptr),
        CALL(GraphAddChildGraphNode, &newNode, graph, nullptr, 0, nullptr),
        CALL(GraphAddMemsetNode, &newNode, graph, nullptr, 0, nullptr),
        CALL(GraphAddHostNode, &newNode, graph, nullptr, 0, nullptr),
        CALL(GraphAddMemcpyNode1D, &newNode, graph, nullptr, 0, device, host, 0, kToDevice),
        CALL(GraphAddMemcpyNode1D, &newNode, graph, nullptr, 0, device, host, 16, kBad),
        CALL(GraphAddMemcpyNode1D, &newNode, graph, nullptr, 0, nullptr, host, 16, kToDevice),
        CALL(GraphAddMemFreeNode, &newNode, graph, nullptr, 0, device),
        CALL(GraphGetNodes, graph, nullptr, nullptr),
        CALL(GraphNodeGetType, empty, nullptr),
        CALL(GraphEventRecordNodeGetEvent, empty, &newEvent),
        CALL(GraphChildGraphNodeGetGraph, empty, &newGraph),
        CALL(GraphDestroyNode, nullptr),
        CALL(GraphInstantiateWithFlags, &newInstance, nullptr, 0),
        CALL(GraphInstantiateWithFlags, &newInstance, graph, 0x7700),
        CALL(GraphExecDestroy, nullptr),
        CALL(GraphLaunch, nullptr, stream),
        CALL(GraphUpload, nullptr, stream),
        CALL(StreamBeginCapture, nullptr, Number{0}),
        CALL(StreamBeginCapture, stream, kBad),
        CALL(StreamEndCapture, stream, &newGraph),
        CALL(StreamIsCapturing, stream, nullptr),
        CALL(SetDevice, -1),
        CALL(SetDevice, 99),
        CALL(GetDevice, nullptr),
        CALL(GetDeviceCount, nullptr),
        CALL(GetDeviceFlags, nullptr),
        CALL(GetDeviceProperties, nullptr, 0),
        CALL(DeviceGetAttribute, &number, Number{77777}, 0),
        CALL(DeviceGetAttribute, &number, Number{1}, 99),
        CALL(DeviceGetPCIBusId, host, 64, 99),
        CALL(DeviceGetByPCIBusId, &number, "ffff:ff:1f.0"),
        CALL(DeviceCanAccessPeer, &number, 0, 99),
        CALL(DeviceCanAccessPeer, &number, 0, 0),
        CALL(DeviceEnablePeerAccess, 0, 0),
        CALL(DeviceEnablePeerAccess, 99, 0),
        CALL(DeviceDisablePeerAccess, 99),
        CALL(DeviceSetLimit, kBad, 16),
        CALL(DeviceGetLimit, &size, kBad),
        CALL(DeviceSetCacheConfig, kBad),
        CALL(DeviceGetStreamPriorityRange, nullptr, nullptr),
        CALL(SetDeviceFlags, 0x7700),
        CALL(SetDeviceFlags, 3),
        CALL(DriverGetVersion, nullptr),
    }; }
    // clang-format on

private:
    static constexpr Number kToDevice{1}, kToHost{2}, kOnDevice{3}, kBad{77}, kFloat{2}, kNone{3};
    static constexpr void** kNowhere = nullptr;

    // NOLINTBEGIN(readability-identifier-naming): the names are part of the table's text
    std::vector<char> pageable = std::vector<char>(2 * kBytes);
    char *host = pageable.data(), *device = nullptr;
    void *pointer = nullptr, *pinned = nullptr, *managed = nullptr, *newPointer = nullptr;
    API(Stream_t) stream = nullptr, newStream = nullptr;
    API(Event_t) event = nullptr, unrecorded = nullptr, untimed = nullptr, newEvent = nullptr;
    API(Array_t) array = nullptr, newArray = nullptr;
    API(MemPool_t) pool = nullptr, newPool = nullptr;
    API(Graph_t) graph = nullptr, newGraph = nullptr;
    API(GraphNode_t) empty = nullptr, newNode = nullptr;
    API(GraphExec_t) newInstance = nullptr;
    API(Memcpy3DParms) volume = {}, badKindVolume = {}, endlessVolume = {}, narrowVolume = {}, emptyVolume = {};
    API(ChannelFormatDesc)
    oneChannel = {32, 0, 0, 0, kFloat}, threeChannels = {32, 32, 32, 0, kFloat}, wideChannel = {64, 0, 0, 0, kFloat},
    mixedChannels = {32, 16, 0, 0, kFloat}, noChannel = {0, 0, 0, 0, kNone};
    size_t size = 0;
    float milliseconds = 0;
    int number = 0;
    unsigned flags = 0;
    // NOLINTEND(readability-identifier-naming)
};

#undef CALL
// NOLINTEND(bugprone-macro-parentheses)
