// Contexts, their stack and their settings, on one device and across two.
#include "device.h"

#include <Orochi/Graph.h>
#include <ParallelPrimitives/Primitives.h>

#include <thread>

namespace orochi::test {
namespace {

using Contexts = OnDevice;

std::pair<unsigned, int> primaryStateOf(oroDevice device) {
    std::pair<unsigned, int> flagsAndActivity;
    EXPECT_ORO(oroDevicePrimaryCtxGetState(device, &flagsAndActivity.first, &flagsAndActivity.second));
    return flagsAndActivity;
}

TEST_P(Contexts, AreCreatedWrappedAndStacked) {
    oroCtx context = fetch(oroCtxCreate, 0U, m_device);
    EXPECT_EQ(fetch(oroCtxGetCurrent), context);
    EXPECT_EQ(fetch(oroCtxGetDevice), m_ordinal);
    EXPECT_GT(fetchFrom(oroCtxGetApiVersion, context), 0);
    EXPECT_EQ(fetch(oroCtxGetFlags) & oroDeviceScheduleMask, 0U);
    ASSERT_ORO(oroSetDevice(m_ordinal));
    EXPECT_EQ(fetch(oroCtxGetCurrent), context);
    oroCtx_t primary = fetch(oroDevicePrimaryCtxRetain, m_device);
    ASSERT_ORO(oroCtxPushCurrent(primary));
    EXPECT_EQ(oroGetRawCtx(fetch(oroCtxGetCurrent)), primary);
    EXPECT_EQ(fetch(oroCtxPopCurrent), primary);
    EXPECT_EQ(primaryStateOf(m_device).second, 1);
    EXPECT_ORO(oroDevicePrimaryCtxRelease(m_device));
    oroCtx wrapper = fetch(oroCtxCreateFromRaw, oroGetCurAPI(), oroGetRawCtx(context));
    std::thread([&] {
        EXPECT_ORO(oroCtxSetCurrent(wrapper));
        EXPECT_EQ(Oro::Buffer<int>(counting(9)).download(), counting(9));
    }).join();
    EXPECT_ORO(oroCtxCreateFromRawDestroy(wrapper));
    EXPECT_ORO(oroCtxSynchronize());
    EXPECT_ORO(oroCtxDestroy(context));
}

TEST_P(Contexts, TheImplicitOneIsPoppedOnce) {
    void* const implicit = oroGetRawCtx(fetch(oroCtxGetCurrent));
    oroCtx_t popped = fetch(oroCtxPopCurrent);
    EXPECT_EQ(popped, implicit);
    EXPECT_EQ(oroCtxPopCurrent(nullptr), oroErrorInvalidContext);
    EXPECT_ORO(oroCtxPushCurrent(popped));
}

TEST_P(Contexts, HaveTheFlagsThatTheyWereCreatedWith) {
    oroCtx context = fetch(oroCtxCreate, unsigned{oroDeviceScheduleBlockingSync}, m_device);
    EXPECT_EQ(fetch(oroCtxGetFlags) & oroDeviceScheduleMask, unsigned{oroDeviceScheduleBlockingSync});
    EXPECT_EQ(fetch(oroGetDeviceFlags), unsigned{oroDeviceScheduleBlockingSync | oroDeviceMapHost});
    EXPECT_ORO(oroCtxDestroy(context));
}

TEST_P(Contexts, AResetDeviceWorksAgainUnderANewNumber) {
    const unsigned long long before = fetch(oroCtxGetId);
    ASSERT_ORO(oroDeviceReset());
    ASSERT_ORO(oroSetDeviceFlags(oroDeviceScheduleYield));
    EXPECT_EQ(Oro::Buffer<int>(counting(9)).download(), counting(9));
    EXPECT_EQ(fetch(oroGetDeviceFlags) & oroDeviceScheduleMask, unsigned{oroDeviceScheduleYield});
    EXPECT_NE(fetch(oroCtxGetId), before);
}

TEST_P(Contexts, ThePrimaryOneIsResetAndGivenFlags) {
    void* const memory = fetch(oroMalloc, size_t{64});
    ASSERT_ORO(oroDevicePrimaryCtxReset(m_device));
    EXPECT_EQ(primaryStateOf(m_device).second, 0);
    ASSERT_ORO(oroDevicePrimaryCtxSetFlags(m_device, oroDeviceScheduleBlockingSync | oroDeviceMapHost));
    EXPECT_EQ(primaryStateOf(m_device).first & oroDeviceScheduleMask, unsigned{oroDeviceScheduleBlockingSync});
    EXPECT_EQ(fetch(oroCtxGetFlags) & oroDeviceScheduleMask, unsigned{oroDeviceScheduleBlockingSync});
    EXPECT_EQ(fetch(oroPointerGetAttributes, memory).type, oroMemoryTypeUnregistered);
    EXPECT_EQ(primaryStateOf(m_device).second, 1);
}

TEST_P(Contexts, SettingsAreReadBack) {
    ASSERT_ORO(oroDeviceSetLimit(oroLimitStackSize, 2048));
    EXPECT_EQ(fetch(oroDeviceGetLimit, oroLimitStackSize), 2048U);
    ASSERT_ORO(oroDeviceSetLimit(oroLimitPrintfFifoSize, 4U << 20U));
    EXPECT_GE(fetch(oroDeviceGetLimit, oroLimitPrintfFifoSize), 4U << 20U);
    size_t value = 0;
    EXPECT_EQ(oroDeviceGetLimit(&value, oroLimitRange), oroErrorUnsupportedLimit);
    ASSERT_ORO(oroDeviceSetCacheConfig(oroFuncCachePreferShared));
    EXPECT_EQ(fetch(oroCtxGetCacheConfig), oroFuncCachePreferShared);
    ASSERT_ORO(oroCtxSetCacheConfig(oroFuncCachePreferL1));
    EXPECT_EQ(fetch(oroDeviceGetCacheConfig), oroFuncCachePreferL1);
    ASSERT_ORO(oroDeviceSetSharedMemConfig(oroSharedMemBankSizeFourByte));
    ASSERT_ORO(oroCtxSetSharedMemConfig(oroSharedMemBankSizeFourByte));
    EXPECT_EQ(fetch(oroCtxGetSharedMemConfig), oroSharedMemBankSizeFourByte);
    EXPECT_EQ(fetch(oroDeviceGetSharedMemConfig), oroSharedMemBankSizeFourByte);
}

TEST_P(Contexts, TheProfilerStartsAndStops) {
    REQUIRE_ORO(oroProfilerStart());
    EXPECT_ORO(oroProfilerStop());
}

class TwoDevices : public OnDevice {
protected:
    void SetUp() override {
        OnDevice::SetUp();
        if (IsSkipped()) return;
        const int count = fetch(oroGetDeviceCount, oroGetCurAPI());
        if (count < 2) GTEST_SKIP() << "this vendor has one device";
        m_otherOrdinal = (m_ordinal + 1) % count;
        m_other = oroSetRawDevice(oroGetCurAPI(), m_otherOrdinal);
    }

    static int deviceOfNewMemory() { return fetch(oroPointerGetAttributes, Oro::Buffer<int>(1).data()).device; }

    int m_otherOrdinal = 0;
    oroDevice m_other = 0;
};

TEST_P(TwoDevices, PoppingReturnsToTheDeviceBefore) {
    oroCtx_t other = fetch(oroDevicePrimaryCtxRetain, m_other);
    EXPECT_EQ(primaryStateOf(m_other).second, 1);
    ASSERT_ORO(oroCtxPushCurrent(other));
    EXPECT_EQ(deviceOfNewMemory(), m_otherOrdinal);
    ASSERT_ORO(oroCtxPushCurrent(fetch(oroDevicePrimaryCtxRetain, m_device)));
    ASSERT_ORO(oroSetDevice(m_otherOrdinal));
    EXPECT_EQ(fetch(oroCtxPopCurrent), other);
    EXPECT_EQ(fetch(oroGetDevice), m_otherOrdinal);
    EXPECT_EQ(fetch(oroCtxPopCurrent), other);
    EXPECT_EQ(deviceOfNewMemory(), m_ordinal);
}

TEST_P(TwoDevices, DestroyingAContextReturnsToTheDeviceBefore) {
    oroCtx first = fetch(oroCtxCreate, 0U, m_other);
    EXPECT_EQ(deviceOfNewMemory(), m_otherOrdinal);
    ASSERT_ORO(oroCtxDestroy(first));
    EXPECT_EQ(deviceOfNewMemory(), m_ordinal);

    oroCtx popped = fetch(oroCtxCreate, 0U, m_other);
    ASSERT_ORO(oroCtxPopCurrent(nullptr));
    EXPECT_EQ(deviceOfNewMemory(), m_ordinal);
    oroCtx current = fetch(oroCtxCreate, 0U, m_other);
    ASSERT_ORO(oroCtxDestroy(popped));
    EXPECT_EQ(deviceOfNewMemory(), m_otherOrdinal);
    EXPECT_ORO(oroCtxDestroy(current));
}

TEST_P(TwoDevices, ThePrimaryContextOfTheOtherIsManagedFromHere) {
    ASSERT_ORO(oroDevicePrimaryCtxSetFlags(m_other, oroDeviceScheduleYield));
    EXPECT_EQ(primaryStateOf(m_other), std::pair(unsigned{oroDeviceScheduleYield}, 0));
    fetch(oroDevicePrimaryCtxRetain, m_other);
    ASSERT_ORO(oroDevicePrimaryCtxRelease(m_other));
    EXPECT_EQ(primaryStateOf(m_other).second, 0);
    const Oro::Buffer<int> kept(counting(4));
    ASSERT_ORO(oroDevicePrimaryCtxReset(m_other));
    EXPECT_EQ(fetch(oroGetDevice), m_ordinal);
    EXPECT_EQ(kept.download(), counting(4));
}

TEST_P(TwoDevices, PeerAccessByContextIsThatOfTheDevice) {
    if (fetch(oroDeviceCanAccessPeer, m_ordinal, m_otherOrdinal) == 0) GTEST_SKIP() << "the devices are not peers";
    oroCtx_t other = fetch(oroDevicePrimaryCtxRetain, m_other);
    ASSERT_ORO(oroCtxEnablePeerAccess(other, 0));
    EXPECT_EQ(oroDeviceEnablePeerAccess(m_otherOrdinal, 0), oroErrorPeerAccessAlreadyEnabled);
    ASSERT_ORO(oroCtxDisablePeerAccess(other));
    EXPECT_EQ(oroDeviceDisablePeerAccess(m_otherOrdinal), oroErrorPeerAccessNotEnabled);
}

DEVICE_SUITE(Contexts);
TEST_P(TwoDevices, ObjectsAreMixedOnlyWithPeerAccess) {
    const Oro::Kernel add = compile(kAddSource, "add");
    const Oro::Stream stream;
    const Oro::Event event;
    const Oro::Buffer<int> own(Ints{1});
    ASSERT_ORO(oroSetDevice(m_otherOrdinal));
    Oro::Buffer<int> far(Ints{2});
    const Oro::Stream farStream;
    const auto expectBothNamed = [&](auto action) {
        const std::string message = thrownBy(action);
        EXPECT_TEXT(message, concat("device ", m_ordinal, " ("));
        EXPECT_TEXT(message, concat("device ", m_otherOrdinal, " ("));
    };
    expectBothNamed([&] { add(1, 1, nullptr, far, 1); });
    expectBothNamed([&] { add(1, 1, farStream, own, 1); });
    expectBothNamed([&] { own.copyFrom(far); });
    expectBothNamed([&] { event.record(farStream); });
    expectBothNamed([&] { Oro::Primitives().reduce(own, far); });
    expectBothNamed([&] { Oro::Graph::capture(stream, [&] { own.fillBytes(0, stream); }).launch(farStream); });
    oroStream_t plainFarStream = fetch(oroStreamCreate);
    expectBothNamed([&] { own.fillBytes(0, plainFarStream); });
    EXPECT_ORO(oroStreamDestroy(plainFarStream));
    add(1, 1, stream, own, 1);
    event.record(stream);
    farStream.wait(event);
    EXPECT_EQ(own.download(), Ints{2});
    EXPECT_EQ(fetch(oroGetDevice), m_otherOrdinal);

    ASSERT_ORO(oroSetDevice(m_ordinal));
    if (fetch(oroDeviceCanAccessPeer, m_device, m_other) == 0) return;
    ASSERT_ORO(oroDeviceEnablePeerAccess(m_other, 0));
    add(1, 1, stream, far, 5);
    EXPECT_EQ(far.download(), Ints{7});
    const void* const address = far.data();
    far = {};
    EXPECT_EQ(fetch(oroPointerGetAttributes, address).type, oroMemoryTypeUnregistered);
    EXPECT_EQ(fetch(oroGetDevice), m_ordinal);
}

DEVICE_SUITE(TwoDevices);

} // namespace
} // namespace orochi::test
