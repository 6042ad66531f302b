// What the HIP backend translates for HIP 5 and HIP 7.
#include "recorded.h"

namespace orochi::test {
namespace {

using HipVersions = Recorded;

template <class T>
T* someHandle() {
    return static_cast<T*>(memoryFor(0));
}

TEST_F(HipVersions, Hip5GetsItsMemoryTypes) {
    START_HIP(50700000);
    oro_Memcpy2D copy{};
    copy.srcMemoryType = oroMemoryTypeHost;
    copy.dstMemoryType = oroMemoryTypeArray;
    behaviours["hipMemcpyParam2D"] = [](const Words& arguments) {
        const auto& seen = pointeeOf<oro_Memcpy2D>(arguments[0]);
        return seen.srcMemoryType == 0 && seen.dstMemoryType == 2 ? 0 : 1;
    };
    EXPECT_ORO(oroMemcpyParam2D(&copy));
    behaviours["hipPointerGetAttributes"] = [](const Words& arguments) {
        pointeeOf<int>(arguments[0]) = 1;
        return 0;
    };
    oroPointerAttribute_t attributes{};
    ASSERT_ORO(oroPointerGetAttributes(&attributes, this));
    EXPECT_EQ(attributes.type, oroMemoryTypeDevice);
}

TEST_F(HipVersions, Hip5IsNeverPassedAStructThatItLaysOutDifferently) {
    START_HIP(50221153);
    Words arguments;
    for (const AnyFunction& function : allFunctions()) {
        if (!contains(" oroMemCreate "
                      "oroMemGetAllocationGranularity "
                      "oroMemGetAllocationPropertiesFromHandle oroGraphNodeGetType oroSignalExternalSemaphoresAsync "
                      "oroWaitExternalSemaphoresAsync ",
                      concat(' ', function.name, ' ')))
            continue;
        EXPECT_EQ(function.call([](size_t, void*, size_t) {}, arguments), oroErrorNotSupported) << function.name;
        EXPECT_TEXT(lastMessage(), "lays its arguments out differently");
        EXPECT_EQ(calls.count(function.onHip), 0U);
    }
}

TEST_F(HipVersions, AFileDescriptorIsPassedAsEachVersionWants) {
    START_HIP(70000000);
    behaviours["hipMemImportFromShareableHandle"] = [](const Words& arguments) {
        return arguments[1] > 4096 && pointeeOf<int>(arguments[1]) == 42 ? 0 : 1;
    };
    oroMemGenericAllocationHandle_t handle = nullptr;
    int descriptor = 42;
    for (void* given : {reinterpret_cast<void*>(42), static_cast<void*>(&descriptor)})
        EXPECT_ORO(oroMemImportFromShareableHandle(&handle, given, oroMemHandleTypePosixFileDescriptor));
}

class HipReleases : public Recorded, public testing::WithParamInterface<int> {};

TEST_P(HipReleases, ARetainedHandleIsFreedByItsLastRelease) {
    START_HIP(GetParam());
    int references = 1;
    behaviours["hipMemRetainAllocationHandle"] = [&](const Words& arguments) {
        references += GetParam() >= 71200000 ? 1 : 0;
        pointeeOf<void*>(arguments[0]) = this;
        return 0;
    };
    behaviours["hipMemRelease"] = [&](const Words& /*arguments*/) { return --references < 0 ? 1 : 0; };
    oroMemGenericAllocationHandle_t handle = nullptr;
    ASSERT_ORO(oroMemRetainAllocationHandle(&handle, this));
    ASSERT_ORO(oroMemRelease(handle));
    EXPECT_EQ(references, 1);
    ASSERT_ORO(oroMemRelease(handle));
    EXPECT_EQ(references, 0);
}

TEST_P(HipReleases, CacheHintsReachTheVersionsThatTakeAModulesKernel) {
    START_HIP(GetParam());
    ASSERT_ORO(oroFuncSetAttribute(this, oroFuncAttributePreferredSharedMemoryCarveout, 25));
    ASSERT_ORO(oroFuncSetCacheConfig(this, oroFuncCachePreferL1));
    const bool takesThem = GetParam() >= 70200000;
    EXPECT_EQ(calls["hipFuncSetAttribute"], (takesThem ? Words{toWord(this), 9, 25} : Words()));
    EXPECT_EQ(calls["hipFuncSetCacheConfig"], (takesThem ? Words{toWord(this), 2} : Words()));
}

TEST_P(HipReleases, AStreamsValuesAreCapturedOrRefused) {
    START_HIP(GetParam());
    behaviours["hipStreamIsCapturing"] = [](const Words& arguments) {
        pointeeOf<int>(arguments[1]) = hipStreamCaptureStatusActive;
        return 0;
    };
    const oroError_t expected = GetParam() >= 71500000 ? oroSuccess : oroErrorNotSupported;
    auto* const stream = someHandle<ihipStream_t>();
    EXPECT_EQ(oroStreamWriteValue32(stream, this, 1, 0), expected);
    EXPECT_EQ(oroStreamWriteValue64(stream, this, 1, 0), expected);
    EXPECT_EQ(oroStreamWaitValue32(stream, this, 1, 0), expected);
    EXPECT_EQ(oroStreamWaitValue64(stream, this, 1, 0), expected);
}

INSTANTIATE_TEST_SUITE_P(Version, HipReleases,
                         testing::Values(60400000, 70200000, 71100000, 71200000, 71400000, 71500000, 71800000));

TEST_F(HipVersions, AKernelsSharedMemoryIsAskedForOnceAndOnItsOwnDevice) {
    START_HIP(71800000);
    int current = 0;
    std::vector<int> askedOn;
    behaviours["hipGetDevice"] = [&](const Words& arguments) { return pointeeOf<int>(arguments[0]) = current, 0; };
    behaviours["hipSetDevice"] = [&](const Words& arguments) { return current = static_cast<int>(arguments[0]), 0; };
    behaviours["hipFuncGetAttribute"] = [&](const Words& arguments) {
        askedOn.push_back(current);
        pointeeOf<int>(arguments[0]) = 1000;
        return 0;
    };
    auto* module = someHandle<ihipModule_t>();
    auto* function = someHandle<ihipModuleSymbol_t>();
    ASSERT_ORO(oroSetDevice(2));
    ASSERT_ORO(oroModuleLoad(&module, "k.hsaco"));
    ASSERT_ORO(oroModuleGetFunction(&function, module, "k"));
    ASSERT_ORO(oroSetDevice(1));
    EXPECT_EQ(oroLaunchKernel(function, 1, 1, nullptr, 64537), oroErrorInvalidValue);
    EXPECT_TEXT(lastMessage(), "room for 64536");
    EXPECT_EQ(calls.count("hipModuleLaunchKernel"), 0U);
    EXPECT_ORO(oroLaunchKernel(function, 1, 1, nullptr, 64536));
    EXPECT_EQ(askedOn, std::vector{2});
    EXPECT_EQ(current, 1);
    // Another kernel gets the same handle.
    ASSERT_ORO(oroModuleUnload(module));
    ASSERT_ORO(oroModuleLoad(&module, "other.hsaco"));
    ASSERT_ORO(oroModuleGetFunction(&function, module, "k"));
    EXPECT_ORO(oroLaunchKernel(function, 1, 1, nullptr, 4));
    EXPECT_EQ(askedOn, (std::vector{2, 1}));
}

TEST_F(HipVersions, WhatNeedsTextureHardwareSaysSoWhereThereIsNone) {
    START_HIP(60400000);
    behaviours["hipDeviceGetAttribute"] = [](const Words& arguments) { return pointeeOf<int>(arguments[0]) = 0; };
    std::vector<std::string> refused;
    Words arguments;
    for (const AnyFunction& function : allFunctions()) {
        if (!contains(function.name, "Array") && !contains(function.name, "Tex") &&
            !contains(function.name, "Surface") && !contains(function.name, "Image"))
            continue;
        if (function.call([](size_t, void*, size_t) {}, arguments) == oroErrorNotSupported &&
            contains(lastMessage(), "has no texture hardware"))
            refused.push_back(function.name.substr(3));
    }
    EXPECT_EQ(join(refused, " "),
              "Array3DCreate ArrayCreate Malloc3DArray MallocArray MallocMipmappedArray MipmappedArrayCreate "
              "CreateSurfaceObject CreateTextureObject TexObjectCreate ModuleGetTexRef "
              "ExternalMemoryGetMappedMipmappedArray GraphicsGLRegisterImage");
}

TEST_F(HipVersions, Hip7sNewErrorsBecomeOnesThatHaveNames) {
    START_HIP(71800000);
    for (const auto& [native, ours] : {std::pair(911, oroErrorInvalidChannelDescriptor),
                                       {912, oroErrorInvalidValue},
                                       {914, oroErrorInvalidValue},
                                       {915, oroErrorInvalidValue},
                                       {916, oroErrorContextIsDestroyed},
                                       {1054, oroErrorInvalidConfiguration},
                                       {950, oroErrorUnknown}}) {
        behaviours["hipDeviceSynchronize"] = [code = native](const Words& /*arguments*/) { return code; };
        EXPECT_EQ(oroDeviceSynchronize(), ours);
        EXPECT_EQ(oroGetLastErrorInfo()->nativeCode, native);
    }
}

TEST_F(HipVersions, OpenGlIsAttachedBeforeRegistering) {
    START_HIP(60400000);
    behaviours["hipGraphicsGLRegisterBuffer"] = [](const Words& /*arguments*/) {
        return calls.count("hipGLGetDevices") == 1 ? 0 : 1;
    };
    oroGraphicsResource_t resource = nullptr;
    EXPECT_ORO(oroGraphicsGLRegisterBuffer(&resource, 1, 0));
}

TEST_F(HipVersions, ExtraIsEndedAsHipWants) {
    START_HIP(60400000);
    size_t size = 4;
    void* extra[] = {ORO_LAUNCH_PARAM_BUFFER_SIZE, &size, ORO_LAUNCH_PARAM_BUFFER_POINTER, this, nullptr};
    behaviours["hipModuleLaunchKernel"] = [this](const Words& arguments) {
        const auto& seen = pointeeOf<std::array<uint64_t, 5>>(arguments[10]);
        return seen[0] == 1 && seen[1] == toWord(this) && seen[2] == 2 && seen[4] == 3 ? 0 : 1;
    };
    EXPECT_ORO(oroModuleLaunchKernel(someHandle<ihipModuleSymbol_t>(), 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, extra));
    extra[2] = nullptr;
    EXPECT_EQ(oroModuleLaunchKernel(someHandle<ihipModuleSymbol_t>(), 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, extra),
              oroErrorInvalidValue);
}

} // namespace
} // namespace orochi::test
