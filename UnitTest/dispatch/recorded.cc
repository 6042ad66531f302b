#include "recorded.h"

namespace orochi::test {

bool Recorded::start(int hipVersion, int deviceCount) {
    const std::string path = builtLibrary(hipVersion != 0 ? "RecordingHip" : "RecordingCuda");
    std::string error;
    void* const library = platform::openLibrary(path, error);
    if (!library) return false;
    *static_cast<CallHandler*>(platform::findSymbol(library, "fakeCallHandler")) =
        [](const char* symbol, const uint64_t* words, size_t count) {
            const Words& arguments = calls[symbol] = {words, words + count};
            const auto behaviour = behaviours.find(symbol);
            return behaviour == behaviours.end() ? 0 : behaviour->second(arguments);
        };
    const auto answer = [](const char* symbols, size_t parameter, auto value) {
        for (const std::string& symbol : split(symbols, " "))
            behaviours[symbol] = [=](const Words& arguments) {
                pointeeOf<decltype(value)>(arguments[parameter]) = value;
                return 0;
            };
    };
    answer("hipRuntimeGetVersion cuDriverGetVersion", 0, hipVersion != 0 ? hipVersion : 13000);
    answer("hipGetDeviceCount cuDeviceGetCount", 0, deviceCount);
    answer("hipCtxCreate hipCtxGetCurrent cuCtxCreate_v2 cuCtxGetCurrent cuDevicePrimaryCtxRetain hiprtcCreateProgram "
           "nvrtcCreateProgram",
           0, this);
    answer("hiprtcLinkCreate cuLinkCreate_v2", 3, this);
    behaviours["cuStreamAddCallback"] = [](const Words& arguments) {
        reinterpret_cast<void (*)(void*, int, void*)> (&pointeeOf<char>(arguments[1]))(nullptr, 0,
                                                                                       &pointeeOf<char>(arguments[2]));
        return 0;
    };
    answer("hipDeviceGetAttribute", 0, 65536);
    answer("hipDevicePrimaryCtxRetain", 0, this);
    behaviours["hipArrayGetInfo"] = [](const Words& arguments) {
        if (arguments[0] != 0)
            pointeeOf<oroChannelFormatDesc>(arguments[0]) = {32, 32, 0, 0, oroChannelFormatKindFloat};
        pointeeOf<oroExtent>(arguments[1]) = {64, 64, 0};
        return 0;
    };
    behaviours["hipGetDevicePropertiesR0600"] = [](const Words& arguments) {
        std::strcpy(pointeeOf<oroDeviceProp_t>(arguments[0]).gcnArchName, "gfx90a"); // NOLINT: it fits
        return 0;
    };
    answer("cuArray3DGetDescriptor_v2", 0, ORO_ARRAY3D_DESCRIPTOR{64, 64, 0, ORO_AD_FORMAT_FLOAT, 2, 0});
    for (const char* variable : hipVersion != 0 ? std::array{"ORO_HIP_LIBRARY", "ORO_HIPRTC_LIBRARY"}
                                                : std::array{"ORO_CUDA_LIBRARY", "ORO_NVRTC_LIBRARY"})
        setVariable(variable, path);
    EXPECT_ORO(initialize());
    EXPECT_ORO(orortcCreateProgram(&liveHandles.program, "", "", 0, nullptr, nullptr));
    EXPECT_ORO(orortcLinkCreate(0, nullptr, nullptr, &liveHandles.link));
    return true;
}

} // namespace orochi::test
