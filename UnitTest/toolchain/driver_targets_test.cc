// Which passes and images the options ask for.
#include "compiler_fixture.h"

namespace orochi::test {
namespace {

class DriverTargets : public DriverTest {
protected:
    static std::string passesOf(const std::string& line) {
        return join(split(compile(words("--print-targets " + line)).output, "\n"), "; ");
    }

    const std::string m_nvidia = "compute_75 -> sm_75; compute_80 -> sm_80 sm_90 sm_100 sm_120 compute_80";
    const std::string m_amd = "gfx90a -> gfx90a; gfx9-4-generic -> gfx9-4-generic; gfx10-3-generic -> gfx10-3-generic; "
                              "gfx11-generic -> gfx11-generic; gfx12-generic -> gfx12-generic";
    const std::string m_host = "host32 -> host32; host32:check+ -> host32:check+";
};

TEST_F(DriverTargets, TheDefaultHasBothVendorsAndTheHostDevice) {
    EXPECT_EQ(passesOf(""), join({m_nvidia, m_amd, m_host}, "; "));
    EXPECT_EQ(passesOf("--host-target=x86_64-w64-mingw32"), join({m_nvidia, m_amd}, "; "));
}

TEST_F(DriverTargets, AVendorsOptionReplacesOnlyItsPart) {
    EXPECT_EQ(passesOf("-arch=sm_86"), join({"compute_86 -> sm_86 compute_86", m_amd, m_host}, "; "));
    EXPECT_EQ(passesOf("--offload-arch=gfx1100 --amdgpu-target=gfx90a:xnack-"),
              join({m_nvidia, "gfx1100 -> gfx1100; gfx90a:xnack- -> gfx90a:xnack-", m_host}, "; "));
}

TEST_F(DriverTargets, NvidiasPartKeepsARouteToLaterGpus) {
    const std::pair<const char*, const char*> cases[] = {
        {"--gpu-architecture sm_80", "compute_80 -> sm_80 compute_80"},
        {"-arch compute_75", "compute_75 -> compute_75"},
        {"-arch=compute_75 -code=sm_75,sm_86", "compute_75 -> sm_75 sm_86 compute_75"},
        {"-arch=sm_90a", "compute_90a -> sm_90a; compute_90 -> compute_90"},
        {"-gencode arch=compute_80,code=\"sm_80,compute_80\"", "compute_80 -> sm_80 compute_80"},
        {"--generate-code=arch=compute_80,code=[compute_80,lto_80]", "compute_80 -> compute_80 sm_80"},
        {"-gencode=arch=compute_86,code=sm_86 -gencode code=sm_70,arch=compute_70",
         "compute_86 -> sm_86 compute_86; compute_70 -> sm_70"},
        {"-gencode arch=compute_70,code=sm_80 -arch=sm_75 -gencode arch=compute_80,code=sm_80",
         "compute_75 -> sm_75; compute_80 -> sm_80 compute_80"},
        {"-arch=all-major", "compute_50 -> sm_50; compute_60 -> sm_60; compute_70 -> sm_70; compute_80 -> sm_80; "
                            "compute_90 -> sm_90; compute_100 -> sm_100; compute_120 -> sm_120 compute_120"}};
    for (const auto& [line, passes] : cases) EXPECT_EQ(passesOf(concat("--targets=nvidia ", line)), passes) << line;
}

TEST_F(DriverTargets, OneThatPtxasLacksIsChangedWithAWarning) {
    EXPECT_EQ(passesOf("--targets=nvidia -arch=sm_35"),
              "oroc++: warning: architecture 35 is too old, so its code is built for 50; "
              "compute_50 -> sm_50 compute_50");
    const std::string later = passesOf("--targets=nvidia -gencode arch=compute_110,code=sm_110");
    EXPECT_TEXT(later, "warning: ptxas 12.9 lacks architecture 110");
    EXPECT_TEXT(later, "compute_100 -> compute_100");
}

TEST_F(DriverTargets, AListNarrowsOrWidens) {
    EXPECT_EQ(passesOf("--targets=sm_90,gfx1100,host64"), "compute_90 -> sm_90; gfx1100 -> gfx1100; host64 -> host64");
    EXPECT_EQ(passesOf("--targets host,amd"), join({m_host, m_amd}, "; "));
    EXPECT_EQ(passesOf("--targets=default,gfx906"), join({m_nvidia, m_amd, m_host, "gfx906 -> gfx906"}, "; "));
    const std::string all = passesOf("--targets=all");
    for (const char* name : {"sm_50", "sm_70", "sm_120", "gfx9-generic", "gfx908", "gfx10-1-generic", "host64"})
        EXPECT_TEXT(all, concat(' ', name));
}

TEST_F(DriverTargets, TheVariableHoldsUnlessTheOptionIsGiven) {
    setVariable("ORO_TARGETS", "nvidia,host32");
    EXPECT_EQ(passesOf("-arch=sm_80"), "compute_80 -> sm_80 compute_80; host32 -> host32");
    EXPECT_EQ(passesOf("--targets=host64"), "host64 -> host64");
}

TEST_F(DriverTargets, NativeAsksTheDrivers) {
    clearVariables();
    setVariable("ORO_SYSTEM_ROOT", m_folder.path());
    EXPECT_EQ(passesOf("--targets=native"), "host32 -> host32");
    EXPECT_EQ(passesOf("--targets=nvidia -arch=native"),
              "oroc++: warning: -arch=native finds no NVIDIA GPU, so the default architectures are built; " + m_nvidia);

    setVariable("ORO_CUDA_LIBRARY", builtLibrary("FakeCuda"));
    setVariable("FAKE_CUDA_DEVICES", "2");
    EXPECT_EQ(passesOf("--targets=native"), "compute_86 -> sm_86");
    EXPECT_EQ(passesOf("-arch=native"), join({"compute_86 -> sm_86 compute_86", m_amd, m_host}, "; "));
    setVariable("ORO_HIP_LIBRARY", builtLibrary("FakeHip"));
    EXPECT_TEXT(passesOf("--targets=native"), "compute_86 -> sm_86; gfx");
}

TEST_F(DriverTargets, OneThatCannotBeBuiltIsAnError) {
    const std::pair<const char*, const char*> cases[] = {
        {"--targets=intel", "\"intel\" in --targets or ORO_TARGETS is neither"},
        {"--targets=", "the list is empty"},
        {"-arch=sm_81", "\"sm_81\" is not an NVIDIA architecture"},
        {"-arch=gfx90a", "\"gfx90a\" is not an NVIDIA architecture"},
        {"--offload-arch=gfx9999", "\"gfx9999\" is not an AMD target"},
        {"-code=sm_80", "-code needs -arch"},
        {"-arch=compute_80 -code=sm_75", "code for sm_75 cannot come of compute_80"},
        {"-gencode sm_80", "does not have the form arch=compute_80,code=sm_80"},
        {"--targets=host --host-target=x86_64-w64-mingw32", "the host device needs Linux"}};
    for (const auto& [line, message] : cases) EXPECT_TEXT(errorOf(concat("--print-targets ", line)), message);
}

} // namespace
} // namespace orochi::test
