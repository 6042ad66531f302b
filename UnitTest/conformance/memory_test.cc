#include "device.h"

namespace orochi::test {
namespace {

using Memory = OnDevice;

TEST_P(Memory, EmptyRequestsSucceed) {
    EXPECT_EQ(fetch(oroMalloc, size_t{0}), nullptr);
    EXPECT_EQ(fetch(oroHostMalloc, size_t{0}, 0U), nullptr);
    EXPECT_ORO(oroFree(nullptr));
    EXPECT_ORO(oroHostFree(nullptr));
    EXPECT_ORO(oroMemcpy(nullptr, nullptr, 0, oroMemcpyDefault));
    EXPECT_ORO(oroMemset(nullptr, 0, 0));
    EXPECT_EQ(fetch(oroMallocManaged, size_t{0}, unsigned{oroMemAttachGlobal}), nullptr);
    EXPECT_EQ(fetch(oroMallocAsync, size_t{0}, nullptr), nullptr);
    EXPECT_ORO(oroFreeAsync(nullptr, nullptr));
    EXPECT_ORO(oroFreeHost(nullptr));
    EXPECT_ORO(oroFreeArray(nullptr));
    EXPECT_ORO(oroFreeMipmappedArray(nullptr));
    EXPECT_ORO(oroMemcpyAsync(nullptr, nullptr, 0, oroMemcpyDeviceToDevice));
    EXPECT_ORO(oroMemcpyHtoD(nullptr, nullptr, 0));
    EXPECT_ORO(oroMemcpyDtoHAsync(nullptr, nullptr, 0, nullptr));
    EXPECT_ORO(oroMemcpyPeer(nullptr, m_ordinal, nullptr, m_ordinal, 0));
    EXPECT_ORO(oroMemcpy2D(nullptr, 0, nullptr, 0, 0, 5, oroMemcpyDefault));
    EXPECT_ORO(oroMemcpy2DAsync(nullptr, 0, nullptr, 0, 0, 5, oroMemcpyDefault));
    EXPECT_ORO(oroMemsetD32Async(nullptr, 0, 0));
    EXPECT_ORO(oroMemset2D(nullptr, 0, 0, 0, 0));
    EXPECT_ORO(oroMemset3D({}, 0, {}));
    size_t pitch = 7;
    EXPECT_EQ(fetch(oroMallocPitch, &pitch, size_t{0}, size_t{3}), nullptr);
    EXPECT_EQ(pitch, 0U);
    size_t total = 0;
    EXPECT_LE(fetch(oroMemGetInfo, &total), m_properties.totalGlobalMem);
    EXPECT_GT(total, 0U);
}

TEST_P(Memory, OptionalOutputsMayBeNull) {
    const Oro::Buffer<int> buffer(64);
    size_t size = 0;
    EXPECT_EQ(fetch(oroMemGetAddressRange, nullptr, buffer.data() + 3), buffer.data());
    EXPECT_ORO(oroMemGetAddressRange(nullptr, &size, buffer.data()));
    EXPECT_EQ(size, 256U);
    EXPECT_ORO(oroDeviceGetStreamPriorityRange(nullptr, nullptr));
    EXPECT_EQ(fetch(oroPointerGetAttributes, nullptr).type, oroMemoryTypeUnregistered);
    EXPECT_EQ(fetch(oroPointerGetAttributes, &size).type, oroMemoryTypeUnregistered);
    EXPECT_EQ(fetch(oroPointerGetAttributes, &size).device, oroInvalidDeviceId);
}

TEST_P(Memory, OneRowNeedsNoPitch) {
    const Oro::Buffer<int> buffer(4);
    Ints out(4);
    ASSERT_ORO(oroMemcpy2D(buffer.data(), 0, counting(4).data(), 0, 16, 1, oroMemcpyHostToDevice));
    ASSERT_ORO(oroMemset2D(buffer.data(), 0, 0, 8, 1));
    ASSERT_ORO(oroMemcpy2DAsync(out.data(), 0, buffer.data(), 0, 16, 1, oroMemcpyDeviceToHost));
    ASSERT_ORO(oroDeviceSynchronize());
    EXPECT_EQ(out, (Ints{0, 0, 2, 3}));
}

TEST_P(Memory, AVolumeIsFilledAsRows) {
    const oroPitchedPtr volume = fetch(oroMalloc3D, oroExtent{4, 2, 2});
    Ints out(4);
    ASSERT_ORO(oroMemset2D(volume.ptr, volume.pitch, 1, 4, 4));
    ASSERT_ORO(oroMemcpy2D(out.data(), 4, volume.ptr, volume.pitch, 4, 4, oroMemcpyDeviceToHost));
    EXPECT_EQ(out, Ints(4, 0x1010101));
    EXPECT_ORO(oroFree(volume.ptr));
}

TEST_P(Memory, LinearCopiesFormAChain) {
    const Oro::Stream stream;
    const Oro::Buffer<int> buffer(512);
    int* const d = buffer.data();
    Ints in = counting(16, 100), middle(16), out(16);
    ASSERT_ORO(oroMemcpyHtoD(d, in.data(), 64));
    ASSERT_ORO(oroMemcpyDtoD(d + 16, d, 64));
    ASSERT_ORO(oroMemcpyDtoH(middle.data(), d + 16, 64));
    ASSERT_ORO(oroMemcpyHtoDAsync(d + 32, middle.data(), 64, stream));
    ASSERT_ORO(oroMemcpyDtoDAsync(d + 48, d + 32, 64, stream));
    ASSERT_ORO(oroMemcpyAsync(d + 64, d + 48, 64, oroMemcpyDefault, stream));
    ASSERT_ORO(oroMemcpyPeerAsync(d + 80, m_ordinal, d + 64, m_ordinal, 64, stream));
    ASSERT_ORO(oroMemcpyWithStream(d + 96, d + 80, 64, oroMemcpyDeviceToDevice, stream));
    ASSERT_ORO(oroMemcpyPeer(d + 112, m_ordinal, d + 96, m_ordinal, 64));
    ASSERT_ORO(oroMemcpyDtoHAsync(out.data(), d + 112, 64, stream));
    stream.synchronize();
    EXPECT_EQ(out, in);
    size_t size = 0;
    EXPECT_EQ(fetch(oroMemGetAddressRange, &size, d + 5), d);
    EXPECT_EQ(size, 2048U);
    EXPECT_EQ(oroMemcpy(d, d + 1, 4, static_cast<oroMemcpyKind>(9)), oroErrorInvalidMemcpyDirection);
}

TEST_P(Memory, FillsHaveTheirWidths) {
    const Oro::Buffer<int> buffer(Ints(9, 0));
    int* const d = buffer.data();
    ASSERT_ORO(oroMemset(d, 0x101, 4));
    ASSERT_ORO(oroMemsetAsync(d + 1, 2, 3));
    ASSERT_ORO(oroMemsetD8(d + 2, 3, 2));
    ASSERT_ORO(oroMemsetD8Async(d + 3, 4, 1));
    ASSERT_ORO(oroMemsetD16(d + 4, 0x506, 2));
    ASSERT_ORO(oroMemsetD16Async(d + 5, 0x708, 1));
    ASSERT_ORO(oroMemsetD32(d + 6, -9, 1));
    ASSERT_ORO(oroMemsetD32Async(d + 7, 10, 1));
    EXPECT_EQ(readInts(d, 9), (Ints{0x1010101, 0x20202, 0x303, 4, 0x5060506, 0x708, -9, 10, 0}));
}

TEST_P(Memory, PitchedCopiesAndFills) {
    size_t pitch = 0, otherPitch = 0;
    void* const plane = fetch(oroMallocPitch, &pitch, size_t{12}, size_t{3});
    void* const other = fetch(oroMemAllocPitch, &otherPitch, size_t{12}, size_t{3}, 4U);
    Ints out(9);
    ASSERT_ORO(oroMemcpy2D(plane, pitch, counting(9).data(), 12, 12, 3, oroMemcpyHostToDevice));
    ASSERT_ORO(oroMemset2D(plane, pitch, 0, 8, 2));
    ASSERT_ORO(oroMemset2DAsync(plane, pitch, 0xff, 4, 3));
    ASSERT_ORO(oroMemcpy2DAsync(other, otherPitch, plane, pitch, 12, 3, oroMemcpyDeviceToDevice));
    ASSERT_ORO(oroMemcpy2D(out.data(), 12, other, otherPitch, 12, 3, oroMemcpyDeviceToHost));
    EXPECT_EQ(out, (Ints{-1, 0, 2, -1, 0, 5, -1, 7, 8}));
    EXPECT_EQ(oroMemcpy2D(out.data(), 8, other, otherPitch, 12, 3, oroMemcpyDeviceToHost), oroErrorInvalidPitchValue);

    const oroPitchedPtr volume = fetch(oroMalloc3D, oroExtent{8, 2, 2});
    Ints in = counting(8, 1);
    oroMemcpy3DParms copy = {nullptr, {}, {in.data(), 8, 8, 2}, nullptr, {}, volume, {8, 2, 2}, oroMemcpyHostToDevice};
    ASSERT_ORO(oroMemcpy3DAsync(&copy));
    ASSERT_ORO(oroMemset3D(volume, 0, {8, 1, 2}));
    ASSERT_ORO(oroMemset3DAsync(volume, 0xff, {4, 2, 1}));
    std::swap(copy.srcPtr, copy.dstPtr);
    copy.kind = oroMemcpyDeviceToHost;
    ASSERT_ORO(oroMemcpy3D(&copy));
    EXPECT_EQ(in, (Ints{-1, 0, -1, 4, 0, 0, 7, 8}));
    for (void* memory : {plane, other, volume.ptr}) EXPECT_ORO(oroFree(memory));
}

TEST_P(Memory, KernelsReachHostAndManagedMemory) {
    REQUIRE_ATTRIBUTE(CanMapHostMemory);
    const Oro::Kernel add = compile(kAddSource, "add");
    const size_t size = 4096;
    alignas(4096) static int registered[1024];
    ASSERT_ORO(oroHostRegister(registered, size, oroHostRegisterMapped));
    void* const pinned[] = {fetch(oroHostMalloc, size, unsigned{oroHostMallocMapped | oroHostMallocCoherent}),
                            fetch(oroHostAlloc, size, unsigned{oroHostMallocCoherent}), fetch(oroMallocHost, size),
                            fetch(oroMemAllocHost, size)};
    void* const managed = fetch(oroMallocManaged, size, unsigned{oroMemAttachGlobal});
    for (void* memory : {pinned[0], pinned[1], pinned[2], pinned[3], static_cast<void*>(registered), managed}) {
        *static_cast<int*>(memory) = 40;
        add(1, 1, nullptr, memory == managed ? memory : fetch(oroHostGetDevicePointer, memory, 0U), 2);
        ASSERT_ORO(oroDeviceSynchronize());
        EXPECT_EQ(*static_cast<int*>(memory), 42);
        EXPECT_EQ(fetch(oroPointerGetAttributes, memory).type,
                  memory == managed ? oroMemoryTypeManaged : oroMemoryTypeHost);
    }
    EXPECT_NE(fetch(oroHostGetFlags, pinned[0]) & oroHostMallocMapped, 0U);
    EXPECT_ORO(oroHostUnregister(registered));
    EXPECT_EQ(fetch(oroPointerGetAttributes, registered).type, oroMemoryTypeUnregistered);
    for (void* memory : pinned) EXPECT_ORO(memory == pinned[0] ? oroFreeHost(memory) : oroHostFree(memory));
    EXPECT_ORO(oroFree(managed));
}

TEST_P(Memory, ManagedHintsAreReadBack) {
    REQUIRE_ATTRIBUTE(ConcurrentManagedAccess);
    const size_t size = 65536;
    const Oro::Stream stream;
    void* const managed = fetch(oroMallocManaged, size, unsigned{oroMemAttachGlobal});
    ASSERT_ORO(oroMemAdvise(managed, size, oroMemAdviseSetReadMostly, m_ordinal));
    ASSERT_ORO(oroMemPrefetchAsync(managed, size, m_ordinal, stream));
    ASSERT_ORO(oroStreamAttachMemAsync(stream, managed));
    stream.synchronize();
    int answers[2] = {-5, -5};
    void* places[] = {answers, answers + 1};
    size_t sizes[] = {4, 4};
    oroMemRangeAttribute questions[] = {oroMemRangeAttributeLastPrefetchLocation, oroMemRangeAttributeReadMostly};
    ASSERT_ORO(oroMemRangeGetAttributes(places, sizes, questions, 2, managed, size));
    EXPECT_EQ(Ints(answers, answers + 2), (Ints{m_ordinal, 1}));
    ASSERT_ORO(oroMemRangeGetAttribute(answers, 4, oroMemRangeAttributePreferredLocation, managed, size));
    EXPECT_EQ(answers[0], oroInvalidDeviceId);
    EXPECT_ORO(oroFree(managed));
}

TEST_P(Memory, PointerAttributesFillTheirWholeType) {
    constexpr uint64_t kUnset = UINT64_MAX, kIntIsUnset = kUnset << 32U;
    const auto ask = [](oroPointer_attribute attribute, void* pointer) {
        uint64_t single = kUnset, listed = kUnset;
        void* place = &listed;
        EXPECT_ORO(oroPointerGetAttribute(&single, attribute, pointer));
        EXPECT_ORO(oroDrvPointerGetAttributes(1, &attribute, &place, pointer));
        EXPECT_EQ(listed, single) << attribute;
        return single;
    };
    const Oro::Buffer<int> buffer(64);
    void* const managed = fetch(oroMallocManaged, size_t{4096}, unsigned{oroMemAttachGlobal});
    const int on = 1;
    ASSERT_ORO(oroPointerSetAttribute(&on, ORO_POINTER_ATTRIBUTE_SYNC_MEMOPS, buffer.data()));
    EXPECT_EQ(ask(ORO_POINTER_ATTRIBUTE_SYNC_MEMOPS, buffer.data()), kIntIsUnset + 1);
    EXPECT_EQ(ask(ORO_POINTER_ATTRIBUTE_IS_MANAGED, buffer.data()), kIntIsUnset);
    EXPECT_EQ(ask(ORO_POINTER_ATTRIBUTE_IS_MANAGED, managed), kIntIsUnset + 1);
    EXPECT_EQ(ask(ORO_POINTER_ATTRIBUTE_MAPPED, buffer.data()), kIntIsUnset + 1);
    EXPECT_EQ(ask(ORO_POINTER_ATTRIBUTE_MEMORY_TYPE, buffer.data()), kIntIsUnset + oroMemoryTypeDevice);
    EXPECT_EQ(ask(ORO_POINTER_ATTRIBUTE_MEMORY_TYPE, managed), kIntIsUnset + oroMemoryTypeDevice);
    EXPECT_EQ(ask(ORO_POINTER_ATTRIBUTE_DEVICE_ORDINAL, buffer.data()), kIntIsUnset + static_cast<unsigned>(m_ordinal));
    EXPECT_EQ(ask(ORO_POINTER_ATTRIBUTE_RANGE_SIZE, buffer.data() + 1), 256U);
    EXPECT_LT(ask(ORO_POINTER_ATTRIBUTE_BUFFER_ID, buffer.data()), kIntIsUnset);
    EXPECT_ORO(oroFree(managed));

    oroPointer_attribute questions[] = {ORO_POINTER_ATTRIBUTE_MEMORY_TYPE, ORO_POINTER_ATTRIBUTE_IS_MANAGED};
    Ints answers = {-5, -5};
    void* places[] = {answers.data(), &answers[1]};
    ASSERT_ORO(oroDrvPointerGetAttributes(2, questions, places, places));
    EXPECT_EQ(answers, (Ints{oroMemoryTypeUnregistered, 0}));
}

TEST_P(Memory, PoolsAllocateInStreamOrder) {
    REQUIRE_ATTRIBUTE(MemoryPoolsSupported);
    const Oro::Stream stream;
    oroMemLocation location = {oroMemLocationTypeDevice, m_ordinal};
    const oroMemPoolProps properties = {oroMemAllocationTypePinned, oroMemHandleTypeNone, location, nullptr, 0, {}};
    oroMemPool_t pool = fetch(oroMemPoolCreate, &properties);
    uint64_t value = UINT64_MAX;
    ASSERT_ORO(oroMemPoolSetAttribute(pool, oroMemPoolAttrReleaseThreshold, &value));
    const oroMemAccessDesc access = {location, oroMemAccessFlagsProtReadWrite};
    ASSERT_ORO(oroMemPoolSetAccess(pool, &access, 1));
    EXPECT_EQ(fetch(oroMemPoolGetAccess, pool, &location), oroMemAccessFlagsProtReadWrite);
    ASSERT_ORO(oroDeviceSetMemPool(m_ordinal, pool));
    EXPECT_EQ(fetch(oroDeviceGetMemPool, m_ordinal), pool);
    void* const blocks[] = {fetch(oroMallocAsync, size_t{1024}, oroStream_t(stream)),
                            fetch(oroMallocFromPoolAsync, size_t{1024}, pool, oroStream_t(stream))};
    ASSERT_ORO(oroMemPoolGetAttribute(pool, oroMemPoolAttrUsedMemCurrent, &value));
    EXPECT_EQ(value, 2048U);
    for (void* block : blocks) EXPECT_ORO(oroFreeAsync(block, stream));
    stream.synchronize();
    ASSERT_ORO(oroMemPoolTrimTo(pool, 0));
    ASSERT_ORO(oroMemPoolGetAttribute(pool, oroMemPoolAttrReservedMemCurrent, &value));
    EXPECT_EQ(value, 0U);
    EXPECT_ORO(oroDeviceSetMemPool(m_ordinal, fetch(oroDeviceGetDefaultMemPool, m_ordinal)));
    EXPECT_ORO(oroMemPoolDestroy(pool));
}

TEST_P(Memory, ARangeOfTwoAllocationsIsOpenedAndUnmappedAtOnce) {
    REQUIRE_ATTRIBUTE(VirtualMemoryManagementSupported);
    const oroMemLocation location = {oroMemLocationTypeDevice, m_ordinal};
    const oroMemAllocationProp properties = {oroMemAllocationTypePinned, oroMemHandleTypeNone, location, nullptr, {}};
    const oroMemAccessDesc access = {location, oroMemAccessFlagsProtReadWrite};
    const size_t size = fetch(oroMemGetAllocationGranularity, &properties, oroMemAllocationGranularityMinimum);
    char* const range = static_cast<char*>(fetch(oroMemAddressReserve, 2 * size, size_t{0}, nullptr, 0ULL));
    for (int round = 1; round <= 2; ++round) {
        for (char* half : {range, range + size}) {
            oroMemGenericAllocationHandle_t handle = fetch(oroMemCreate, size, &properties, 0ULL);
            ASSERT_ORO(oroMemMap(half, size, 0, handle, 0));
            EXPECT_ORO(oroMemRelease(handle));
        }
        ASSERT_ORO(oroMemSetAccess(range, 2 * size, &access, 1));
        ASSERT_ORO(oroMemsetD32(range + size, round, 2));
        EXPECT_EQ(readInts(range + size, 2), Ints(2, round));
        ASSERT_ORO(oroMemUnmap(range, 2 * size));
        oroMemGenericAllocationHandle_t gone = nullptr;
        EXPECT_NE(oroMemRetainAllocationHandle(&gone, range + size), oroSuccess);
    }
    EXPECT_ORO(oroMemAddressFree(range, 2 * size));
}

TEST_P(Memory, OneAllocationIsMappedTwice) {
    REQUIRE_ATTRIBUTE(VirtualMemoryManagementSupported);
    if (platform::kWindows) GTEST_SKIP() << "this shares through a file descriptor";
    const oroMemLocation location = {oroMemLocationTypeDevice, m_ordinal};
    const oroMemAllocationProp properties = {
        oroMemAllocationTypePinned, oroMemHandleTypePosixFileDescriptor, location, nullptr, {}};
    const size_t size = fetch(oroMemGetAllocationGranularity, &properties, oroMemAllocationGranularityMinimum);
    oroMemGenericAllocationHandle_t handle = nullptr;
    REQUIRE_ORO(oroMemCreate(&handle, size, &properties, 0));
    EXPECT_EQ(fetch(oroMemGetAllocationPropertiesFromHandle, handle).requestedHandleType,
              oroMemHandleTypePosixFileDescriptor);
    intptr_t file = 0;
    REQUIRE_ORO(oroMemExportToShareableHandle(&file, handle, oroMemHandleTypePosixFileDescriptor, 0));
    oroMemGenericAllocationHandle_t imported =
        fetch(oroMemImportFromShareableHandle, reinterpret_cast<void*>(file), oroMemHandleTypePosixFileDescriptor);
    char* const range = static_cast<char*>(fetch(oroMemAddressReserve, 2 * size, size_t{0}, nullptr, 0ULL));
    ASSERT_ORO(oroMemMap(range, size, 0, handle, 0));
    ASSERT_ORO(oroMemMap(range + size, size, 0, imported, 0));
    const oroMemAccessDesc access = {location, oroMemAccessFlagsProtReadWrite};
    ASSERT_ORO(oroMemSetAccess(range, 2 * size, &access, 1));
    EXPECT_EQ(fetch(oroMemGetAccess, &location, range), 3U);
    ASSERT_ORO(oroMemsetD32(range, 77, 2));
    EXPECT_EQ(readInts(range + size, 2), (Ints{77, 77}));
    EXPECT_EQ(fetch(oroMemRetainAllocationHandle, range), handle);
    EXPECT_ORO(oroMemUnmap(range, 2 * size));
    for (oroMemGenericAllocationHandle_t held : {handle, handle, imported}) EXPECT_ORO(oroMemRelease(held));
    EXPECT_ORO(oroMemAddressFree(range, 2 * size));
}

TEST_P(Memory, ASparseArrayGetsItsMemoryLater) {
    if (m_properties.sparseHipArraySupported == 0) GTEST_SKIP() << "the device has no sparse arrays";
    constexpr unsigned kSparse = 0x40; // CUDA's flag and usage; HIP has no name for them
    const oroMemAllocationProp properties = {
        oroMemAllocationTypePinned, oroMemHandleTypeNone, {oroMemLocationTypeDevice, m_ordinal}, nullptr, {0, 0, 1}};
    oroMemGenericAllocationHandle_t tiles =
        fetch(oroMemCreate, fetch(oroMemGetAllocationGranularity, &properties, oroMemAllocationGranularityMinimum),
              &properties, 0ULL);
    const ORO_ARRAY3D_DESCRIPTOR layout = {256, 256, 0, ORO_AD_FORMAT_SIGNED_INT32, 1, kSparse};
    oroArrayMapInfo map{};
    map.resource.array = fetch(oroArray3DCreate, &layout);
    map.subresource.sparseLevel = {0, 0, 0, 0, 0, 256, 256, 1};
    map.memOperationType = oroMemOperationTypeMap;
    map.memHandle.memHandle = tiles;
    map.deviceBitMask = 1U << static_cast<unsigned>(m_ordinal);
    ASSERT_ORO(oroMemMapArrayAsync(&map, 1, nullptr));
    Ints out(4);
    ASSERT_ORO(oroMemcpy2DToArray(map.resource.array, 0, 0, counting(4).data(), 16, 16, 1, oroMemcpyHostToDevice));
    ASSERT_ORO(oroMemcpy2DFromArray(out.data(), 16, map.resource.array, 0, 0, 16, 1, oroMemcpyDeviceToHost));
    EXPECT_EQ(out, counting(4));
    EXPECT_ORO(oroArrayDestroy(map.resource.array));
    EXPECT_ORO(oroMemRelease(tiles));
}

struct SharedHandles {
    oroIpcMemHandle_t memory;
    oroIpcEventHandle_t event;
    oroMemPoolPtrExportData poolPointer;
    intptr_t poolFile;
};

// The test runs itself again as the other process.
TEST_P(Memory, AnotherProcessWritesOurMemory) {
    if (platform::kWindows) GTEST_SKIP() << "this shares through a file descriptor";
    if (isSimulated()) GTEST_SKIP() << "the simulated GPU has no memory that processes share";
    if (m_properties.memoryPoolSupportedHandleTypes == 0) GTEST_SKIP() << "the device's pools cannot be shared";
    SharedHandles shared{};
    if (const std::string file = platform::variable("ORO_TEST_HANDLES"); !file.empty()) {
        platform::readFile(file, 4096)->copy(reinterpret_cast<char*>(&shared), sizeof shared);
        ASSERT_ORO(oroEventSynchronize(fetch(oroIpcOpenEventHandle, shared.event)));
        void* const memory = fetch(oroIpcOpenMemHandle, shared.memory, unsigned{oroIpcMemLazyEnablePeerAccess});
        oroMemPool_t pool = fetch(oroMemPoolImportFromShareableHandle, reinterpret_cast<void*>(shared.poolFile),
                                  oroMemHandleTypePosixFileDescriptor, 0U);
        ASSERT_ORO(
            oroMemcpy(memory, fetch(oroMemPoolImportPointer, pool, &shared.poolPointer), 8, oroMemcpyDeviceToDevice));
        ASSERT_ORO(oroDeviceSynchronize());
        EXPECT_ORO(oroIpcCloseMemHandle(memory));
        return;
    }
    const Oro::Buffer<int> buffer(Ints{0, 0});
    const Oro::Event event(oroEventInterprocess | oroEventDisableTiming);
    const oroMemPoolProps properties = {oroMemAllocationTypePinned,
                                        oroMemHandleTypePosixFileDescriptor,
                                        {oroMemLocationTypeDevice, m_ordinal},
                                        nullptr,
                                        0,
                                        {}};
    oroMemPool_t pool = fetch(oroMemPoolCreate, &properties);
    void* const pooled = fetch(oroMallocFromPoolAsync, size_t{8}, pool, nullptr);
    ASSERT_ORO(oroMemsetD32Async(pooled, 5, 2));
    event.record();
    ASSERT_ORO(oroMemPoolExportToShareableHandle(&shared.poolFile, pool, oroMemHandleTypePosixFileDescriptor, 0));
    shared = {fetch(oroIpcGetMemHandle, buffer.data()), fetch(oroIpcGetEventHandle, oroEvent_t(event)),
              fetch(oroMemPoolExportPointer, pooled), inheritable(shared.poolFile)};
    const TemporaryFolder folder;
    setVariable("ORO_TEST_HANDLES", folder.write("handles", {reinterpret_cast<char*>(&shared), sizeof shared}));
    const platform::ProcessResult child = runThisTestAgain();
    std::fputs(child.output.c_str(), stdout);
    EXPECT_TRUE(child.succeeded());
    EXPECT_EQ(buffer.download(), (Ints{5, 5}));
    EXPECT_ORO(oroFreeAsync(pooled, nullptr));
    EXPECT_ORO(oroMemPoolDestroy(pool));
}

DEVICE_SUITE(Memory);

} // namespace
} // namespace orochi::test
