// Every call that takes or gives a device, as ported code makes it on a machine with 16 devices of each vendor.
#include "recorded.h"

#include <Orochi/OrochiOrdinals.h>

namespace orochi::test {
namespace {

constexpr int kDevicesOfVendor = 16;

class Ordinals : public Recorded {
protected:
    void SetUp() override {
        if (!start(60400000, kDevicesOfVendor) || !start(0, kDevicesOfVendor))
            GTEST_SKIP() << "the build has no recording fakes";
    }

    /// The call must reach one of two functions, as the device's vendor is, with that vendor's own index.
    template <class Call>
    void expectTaken(const char* onHip, const char* onCuda, size_t parameter, Call call) {
        const char* const symbol = m_device < kDevicesOfVendor ? onHip : onCuda;
        if (!symbol) return;
        for (const int given : {m_device, Oro::Device(m_device).handle()}) {
            calls.clear();
            EXPECT_ORO(call(given)) << symbol;
            ASSERT_EQ(calls.count(symbol), 1U) << symbol;
            EXPECT_EQ(static_cast<int>(calls[symbol].at(parameter)), native()) << symbol;
        }
    }

    /// Makes functions write the vendor's index, or check that they are given it, at an offset in what a parameter
    /// points to.
    void answer(const char* symbols, size_t parameter, size_t offset = 0) {
        for (const std::string& symbol : split(symbols, " "))
            behaviours[symbol] = [=](const Words& arguments) {
                return pointeeOf<int>(arguments[parameter] + offset) = native(), 0;
            };
    }

    template <class Call>
    void expectInStructure(const std::string& name, size_t parameter, size_t offset, Call call) {
        int seen = -1;
        for (const char* prefix : {"hip", "cu"})
            behaviours[prefix + name] = [&, parameter, offset](const Words& arguments) {
                return seen = pointeeOf<int>(arguments[parameter] + offset), 0;
            };
        EXPECT_ORO(call()) << name;
        EXPECT_EQ(seen, native()) << name;
    }

    int native() const { return m_device % kDevicesOfVendor; }

    int m_device = 0;
};

#define TAKES(onHip, onCuda, parameter, call) expectTaken(onHip, onCuda, parameter, [&](int device) { return call; })
#define TAKES_ALIKE(name, parameter, call) TAKES("hip" name, "cu" name, parameter, call)

TEST_F(Ordinals, ReachTheirOwnDeviceWhicheverIsCurrent) {
    int a = 0, b = 0;
    unsigned flags = 0;
    size_t size = 0;
    char text[64];
    oroUUID uuid{};
    oroDeviceProp_t properties{};
    oroMemPool_t pool = nullptr;
    oroCtx_t context = nullptr;
    for (m_device = 0; m_device < 2 * kDevicesOfVendor; ++m_device) {
        SCOPED_TRACE(m_device);
        ASSERT_ORO(oroSetDevice(2 * kDevicesOfVendor - 1 - m_device));
        TAKES("hipDeviceComputeCapability", "cuDeviceGetAttribute", 2, oroDeviceComputeCapability(&a, &b, device));
        TAKES_ALIKE("DeviceGetAttribute", 2, oroDeviceGetAttribute(&a, oroDeviceAttributeWarpSize, device));
        TAKES_ALIKE("DeviceGetName", 2, oroDeviceGetName(text, sizeof text, device));
        TAKES_ALIKE("DeviceGetPCIBusId", 2, oroDeviceGetPCIBusId(text, sizeof text, device));
        TAKES("hipDeviceGetUuid", "cuDeviceGetUuid_v2", 1, oroDeviceGetUuid(&uuid, device));
        TAKES("hipDeviceTotalMem", "cuDeviceTotalMem_v2", 1, oroDeviceTotalMem(&size, device));
        TAKES("hipGetDevicePropertiesR0600", nullptr, 1, oroGetDeviceProperties(&properties, device));
        TAKES("hipGetDevicePropertiesR0600", nullptr, 1, oroGetDevicePropertiesR0600(&properties, device));
        TAKES("hipGetDevicePropertiesR0600", "cuDeviceGetAttribute", m_device < kDevicesOfVendor ? 1 : 2,
              oroDeviceGetTarget(text, sizeof text, device));
        TAKES_ALIKE("DeviceGetDefaultMemPool", 1, oroDeviceGetDefaultMemPool(&pool, device));
        TAKES_ALIKE("DeviceCanAccessPeer", 2, oroDeviceCanAccessPeer(&a, m_device ^ 1, device));
        TAKES_ALIKE("DeviceGetP2PAttribute", 3,
                    oroDeviceGetP2PAttribute(&a, oroDevP2PAttrAccessSupported, m_device ^ 1, device));
        TAKES_ALIKE("DevicePrimaryCtxGetState", 0, oroDevicePrimaryCtxGetState(device, &flags, &a));
        TAKES_ALIKE("DevicePrimaryCtxRetain", 1, oroDevicePrimaryCtxRetain(&context, device));
        TAKES("hipDevicePrimaryCtxRelease", "cuDevicePrimaryCtxRelease_v2", 0, oroDevicePrimaryCtxRelease(device));
        TAKES(nullptr, "cuDevicePrimaryCtxSetFlags_v2", 0, oroDevicePrimaryCtxSetFlags(device, 0));
        TAKES(nullptr, "cuDevicePrimaryCtxReset_v2", 0, oroDevicePrimaryCtxReset(device));
        TAKES("hipCtxCreate", "cuCtxCreate_v2", 2, oroCtxCreate(&context, 0, device));
        TAKES("hipSetDevice", nullptr, 0, oroSelectDevice(device));
        EXPECT_EQ(oroGetRawDevice(m_device), native());
        EXPECT_EQ(oroGetDeviceAPI(m_device), Oro::Device(m_device).handle() & 15);
        EXPECT_TRUE(oroDeviceGet(&a, m_device) == oroSuccess && oroDeviceGetIndex(&b, a) == oroSuccess &&
                    a == m_device && b == a);
        EXPECT_TRUE(oroDeviceCanAccessPeer(&(a = 1), m_device, m_device ^ kDevicesOfVendor) == oroSuccess && a == 0);
    }
    EXPECT_EQ(oroSetDevice(2 * kDevicesOfVendor), oroErrorInvalidDevice);
}

TEST_F(Ordinals, AreTakenAndGivenByTheCallsOfTheCurrentVendor) {
    char memory[64];
    size_t size = 0;
    auto* const pool = reinterpret_cast<oroMemPool_t>(memory);
    auto* const graph = reinterpret_cast<oroGraph_t>(memory);
    auto* const node = reinterpret_cast<oroGraphNode_t>(memory);
    auto* const allocation = reinterpret_cast<oroMemGenericAllocationHandle_t>(memory);
    for (m_device = 0; m_device < 2 * kDevicesOfVendor; ++m_device) {
        SCOPED_TRACE(m_device);
        ASSERT_ORO(oroSetDevice(m_device));
        oroMemPool_t newPool = nullptr;
        TAKES_ALIKE("DeviceGetMemPool", 1, oroDeviceGetMemPool(&newPool, device));
        TAKES_ALIKE("DeviceSetMemPool", 0, oroDeviceSetMemPool(device, pool));
        TAKES_ALIKE("MemAdvise", 3, oroMemAdvise(memory, 1, oroMemAdviseSetAccessedBy, device));
        TAKES_ALIKE("MemPrefetchAsync", 2, oroMemPrefetchAsync(memory, 1, device));
        TAKES_ALIKE("DeviceGraphMemTrim", 0, oroDeviceGraphMemTrim(device));
        TAKES_ALIKE("DeviceGetGraphMemAttribute", 0,
                    oroDeviceGetGraphMemAttribute(device, oroGraphMemAttrUsedMemHigh, &size));
        TAKES_ALIKE("DeviceSetGraphMemAttribute", 0,
                    oroDeviceSetGraphMemAttribute(device, oroGraphMemAttrUsedMemHigh, &size));
        // No device is its own peer.
        const auto usual = std::exchange(behaviours["hipGetDevice"], [&](const Words& arguments) {
            return pointeeOf<int>(arguments[0]) = (native() + 1) % kDevicesOfVendor, 0;
        });
        TAKES("hipDeviceEnablePeerAccess", "cuDevicePrimaryCtxGetState", 0, oroDeviceEnablePeerAccess(device, 0));
        usual ? void(behaviours["hipGetDevice"] = usual) : void(behaviours.erase("hipGetDevice"));
        TAKES("hipDeviceDisablePeerAccess", "cuDevicePrimaryCtxGetState", 0, oroDeviceDisablePeerAccess(device));
        TAKES("hipMemcpyPeer", "cuDevicePrimaryCtxRetain", 1, oroMemcpyPeer(memory, device, memory, device, 1));
        TAKES("hipMemcpyPeerAsync", "cuDevicePrimaryCtxRetain", 1,
              oroMemcpyPeerAsync(memory, device, memory, device, 1));
        EXPECT_EQ(oroMemPrefetchAsync(memory, 1, m_device ^ kDevicesOfVendor), oroErrorInvalidDevice);

        constexpr size_t kId = offsetof(oroMemLocation, id), kInProp = offsetof(oroMemAllocationProp, location) + kId,
                         kInPool = offsetof(oroMemPoolProps, location) + kId;
        oroMemLocation location = {oroMemLocationTypeDevice, m_device};
        const oroMemAccessDesc access = {location, oroMemAccessFlagsProtReadWrite};
        oroMemAllocationProp prop{};
        oroMemAllocNodeParams params{};
        prop.location = params.poolProps.location = location;
        oroMemAccessFlags flags{};
        unsigned long long wideFlags = 0;
        oroMemGenericAllocationHandle_t newAllocation = nullptr;
        oroGraphNode_t newNode = nullptr;
        expectInStructure("MemPoolCreate", 1, kInPool, [&] { return oroMemPoolCreate(&newPool, &params.poolProps); });
        expectInStructure("MemPoolGetAccess", 2, kId, [&] { return oroMemPoolGetAccess(&flags, pool, &location); });
        expectInStructure("MemPoolSetAccess", 1, kId, [&] { return oroMemPoolSetAccess(pool, &access, 1); });
        expectInStructure("MemCreate", 2, kInProp, [&] { return oroMemCreate(&newAllocation, 1, &prop, 0); });
        expectInStructure("MemGetAccess", 1, kId, [&] { return oroMemGetAccess(&wideFlags, &location, memory); });
        expectInStructure("MemSetAccess", 2, kId, [&] { return oroMemSetAccess(memory, 1, &access, 1); });
        expectInStructure("MemGetAllocationGranularity", 1, kInProp,
                          [&] { return oroMemGetAllocationGranularity(&size, &prop, {}); });
        expectInStructure("GraphAddMemAllocNode", 4, kInPool,
                          [&] { return oroGraphAddMemAllocNode(&newNode, graph, nullptr, 0, &params); });

        answer("hipGetDevice hipCtxGetDevice cuCtxGetDevice hipDeviceGetByPCIBusId cuDeviceGetByPCIBusId "
               "hipPointerGetAttribute "
               "cuPointerGetAttribute hipMemRangeGetAttribute cuMemRangeGetAttribute",
               0);
        answer("hipStreamGetDevice", 1);
        answer("hipPointerGetAttributes", 0, offsetof(oroPointerAttribute_t, device));
        answer("hipGraphMemAllocNodeGetParams cuGraphMemAllocNodeGetParams", 1, kInPool);
        behaviours["cuMemGetAllocationPropertiesFromHandle"] =
            behaviours["hipMemGetAllocationPropertiesFromHandle"] = [&](const Words& arguments) {
                return pointeeOf<oroMemLocation>(arguments[0] + kInProp - kId) = {oroMemLocationTypeDevice, native()},
                                                                          0;
            };
        behaviours["cuPointerGetAttributes"] = [&](const Words& arguments) {
            for (size_t i = 0; i < arguments[0]; ++i)
                *(&pointeeOf<int*>(arguments[2]))[i] = i == 0 && arguments[0] > 1 ? 2 : i < 2 ? native() : 0;
            return 0;
        };
        behaviours["hipMemRangeGetAttributes"] = [&](const Words& arguments) {
            return *pointeeOf<int*>(arguments[0]) = native(), 0;
        };
        behaviours["hipGLGetDevices"] = behaviours["cuGLGetDevices_v2"] = [&](const Words& arguments) {
            return pointeeOf<unsigned>(arguments[0]) = 1, pointeeOf<int>(arguments[1]) = native(), 0;
        };
        int given = -1;
        void* place = &given;
        unsigned count = 0;
        size_t intSize = sizeof given;
        oroPointerAttribute_t attributes{};
        oroPointer_attribute ordinal = ORO_POINTER_ATTRIBUTE_DEVICE_ORDINAL;
        oroMemRangeAttribute preferred = oroMemRangeAttributePreferredLocation;
#define GIVES(call, result)                                                                                            \
    EXPECT_TRUE((given = -1, (call) == oroSuccess) && (result) == m_device) << #call << " gave " << (result)
        GIVES(oroGetDevice(&given), given);
        GIVES(oroCtxGetDevice(&given), given);
        GIVES(oroStreamGetDevice(nullptr, &given), given);
        GIVES(oroDeviceGetByPCIBusId(&given, "0"), given);
        GIVES(oroGLGetDevices(&count, &given, 1, oroGLDeviceListAll), given);
        GIVES(oroPointerGetAttributes(&attributes, memory), attributes.device);
        GIVES(oroPointerGetAttribute(&given, ordinal, memory), given);
        GIVES(oroDrvPointerGetAttributes(1, &ordinal, &place, memory), given);
        GIVES(oroMemRangeGetAttribute(&given, intSize, preferred, memory, 1), given);
        GIVES(oroMemRangeGetAttributes(&place, &intSize, &preferred, 1, memory, 1), given);
        GIVES(oroMemGetAllocationPropertiesFromHandle(&prop, allocation), prop.location.id);
        GIVES(oroGraphMemAllocNodeGetParams(node, &params), params.poolProps.location.id);
#undef GIVES
        for (const char* symbol : {"hipGetDevice", "cuCtxGetDevice"}) behaviours.erase(symbol);
    }
}

TEST_F(Ordinals, AreFoundByTheirProperties) {
    behaviours["cuDeviceGetUuid_v2"] = [](const Words& arguments) {
        return pointeeOf<int>(arguments[0]) = 100 + static_cast<int>(arguments[1]), 0;
    };
    behaviours["cuDeviceTotalMem_v2"] = [](const Words& arguments) {
        return pointeeOf<size_t>(arguments[0]) = arguments[1], 0;
    };
    behaviours["hipGetDevicePropertiesR0600"] = [](const Words& arguments) {
        return pointeeOf<oroDeviceProp_t>(arguments[0]).luid[0] = static_cast<char>(arguments[1]), 0;
    };
    const int uuid[4] = {108}, luid[2] = {6};
    int device = 0;
    EXPECT_TRUE(oroDeviceGetByUuid(&device, uuid) == oroSuccess && device == kDevicesOfVendor + 8) << device;
    EXPECT_TRUE(oroDeviceGetByLuid(&device, luid) == oroSuccess && device == 6) << device;
    oroDeviceProp_t wanted{};
    wanted.totalGlobalMem = 15;
    ASSERT_ORO(oroSetDevice(kDevicesOfVendor));
    EXPECT_TRUE(oroChooseDeviceR0600(&device, &wanted) == oroSuccess && device == kDevicesOfVendor + 15) << device;
}

TEST(OrdinalTests, CoverEveryCallWithADevice) {
    const std::string own = *platform::readFile(sourceFile("UnitTest/dispatch/ordinals_test.cc"), 1U << 20U);
    for (const std::string& line :
         split(*platform::readFile(sourceFile("Orochi/OrochiOrdinals.gen.h"), 1U << 20U), "\n"))
        EXPECT_TRUE(!startsWith(line, "#define") || contains(own, split(line, " ").at(1) + '(')) << line;
}

#undef TAKES_ALIKE
#undef TAKES

} // namespace
} // namespace orochi::test
