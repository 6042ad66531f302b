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
        if (!contains(" oroDrvMemcpy3D oroDrvMemcpy3DAsync oroDrvGraphAddMemcpyNode oroMemCreate "
                      "oroMemGetAllocationGranularity "
                      "oroMemGetAllocationPropertiesFromHandle oroGraphNodeGetType oroSignalExternalSemaphoresAsync "
                      "oroWaitExternalSemaphoresAsync ",
                      concat(' ', function.name, ' ')))
            continue;
        EXPECT_EQ(function.call([](size_t, void*, size_t) {}, arguments), oroErrorNotSupported) << function.name;
        EXPECT_TEXT(lastMessage(), "needs HIP 6");
        EXPECT_EQ(calls.count(function.onHip), 0U);
    }
}

TEST_F(HipVersions, Hip7GetsItsMemsetLayout) {
    START_HIP(70000000);
    static std::array<uint64_t, 5> stored;
    behaviours["hipGraphMemsetNodeSetParams"] = [](const Words& arguments) {
        std::memcpy(stored.data(), &pointeeOf<char>(arguments[1]), sizeof stored);
        return 0;
    };
    behaviours["hipGraphMemsetNodeGetParams"] = [](const Words& arguments) {
        std::memcpy(&pointeeOf<char>(arguments[1]), stored.data(), sizeof stored);
        return 0;
    };
    const oroMemsetParams params = {nullptr, 4, 5, 6, 7, 8};
    ASSERT_ORO(oroGraphMemsetNodeSetParams(someHandle<hipGraphNode>(), &params));
    EXPECT_EQ(stored, (std::array<uint64_t, 5>{0, 6, 7 | 4ULL << 32U, 8, 5}))
        << "dst, pitch, value, elementSize, width, height";
    oroMemsetParams back{};
    ASSERT_ORO(oroGraphMemsetNodeGetParams(someHandle<hipGraphNode>(), &back));
    EXPECT_EQ(std::tie(back.elementSize, back.height, back.pitch, back.value, back.width),
              std::tuple(4U, 5U, 6U, 7U, 8U));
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
