#include "real.h"

#include <Test/WMMA/kernel.h>
#include <Test/test64/kernels.h>

namespace orochi::test {
namespace {

constexpr const char* kPortableSource = R"(#include <OrochiDevice.h>
extern "C" __global__ void k(oro::uint64_t* v, float* f) {
    const oro::WaveMask mask = oro::ballot(oro::loadAcquire(v) != 0) & oro::lanesBelow();
    oro::syncWave();
    oro::storeRelease(v, oro::shuffle(*v, 1) + oro::shuffleUp(oro::popCount(mask), 1) + oro::shuffleDown(oro::lowestBit(mask), 1));
    oro::storeRelaxed(f, oro::shuffleXor(oro::loadRelaxed(f), 1));
})";

TEST_F(RealHip, LoadsAndExportsWhatWeDeclare) {
    if (!isReady()) return;
    const oroBackendInfo* info = nullptr;
    ASSERT_ORO(oroGetBackendInfo(ORO_API_HIP, &info));
    EXPECT_TRUE(startsWith(info->version, "6.3."));
    EXPECT_TRUE(info->deviceCount != 0 || contains(info->message, "hipErrorNoDevice")) << info->message;
    std::string missing;
#define NOTE_RUNTIME(result, name, parameters) missing += hipewRuntime.fn##name ? "" : #name " ";
#define NOTE_COMPILER(result, name, parameters) missing += hipewCompiler.fn##name ? "" : #name " ";
    HIPEW_RUNTIME_FUNCTIONS(NOTE_RUNTIME)
    HIPEW_COMPILER_FUNCTIONS(NOTE_COMPILER)
    // AMD's 6.4 headers declare these, and 6.3 does not export them.
    for (const std::string& name : split(missing, " "))
        EXPECT_TRUE(contains(" DeviceGetTexture1DLinearMaxWidth EventRecordWithFlags GraphExecGetFlags "
                             "ExternalMemoryGetMappedMipmappedArray ",
                             ' ' + name + ' ') ||
                    (startsWith(name, "Graph") && contains(name, "ExternalSemaphores")))
            << name;
}

TEST_F(RealHip, CompilesOurKernelsForSixArchitectures) {
    if (!isReady()) return;
    for (const char* target : kAmdTargets)
        for (const char* source : {kSquaresSource, kPrintSource, kPortableSource})
            EXPECT_TEXT(compileFor(target, source), target);
    EXPECT_TEXT(compileFor("gfx1100", kMatrixSource), "multiply");
    EXPECT_TRUE(contains(compileFor("gfx900", kPrintSource), "hidden_hostcall_buffer"));
    EXPECT_FALSE(
        contains(compileFor("gfx900", kPrintSource, oroCompileBufferedPrintf | oroCompileFastMath | oroCompileLineInfo),
                 "hidden_hostcall_buffer"));
}

TEST_F(RealHip, AnUnknownOrMissingArchitectureIsAnErrorAndNoCrash) {
    if (!isReady()) return;
    orortcProgram program = nullptr;
    const char* option = "--offload-arch=gfx9999";
    ASSERT_ORO(orortcCreateProgramFor(ORO_API_HIP, &program, kSquaresSource, nullptr, 0, nullptr, nullptr));
    EXPECT_EQ(orortcCompileProgram(program, 1, &option), ORORTC_ERROR_INVALID_OPTION);
    EXPECT_TEXT(lastMessage(), "gfx1030");
    EXPECT_TRUE(oroInit(0) == oroSuccess ||
                (orortcCompileProgram(program, 0, nullptr) != 0 && contains(lastMessage(), "pass --offload-arch=")));
    EXPECT_ORO(orortcDestroyProgram(&program));
}

TEST_F(RealHip, ATooOldLibstdcxxIsExplained) {
    platform::setVariable("LD_LIBRARY_PATH", nullptr);
    setVariable("ORO_HIP_LIBRARY", dependency("hip") + "/lib/libamdhip64.so");
    if (oroInitialize(ORO_API_HIPDRIVER, 0) == ORO_SUCCESS) GTEST_SKIP() << "this system's libstdc++ is new enough";
    EXPECT_TEXT(lastMessage(), "CXXABI_");
    EXPECT_TEXT(lastMessage(), "put that folder on LD_LIBRARY_PATH");
}

void checkNvrtc() {
    EXPECT_TRUE(startsWith(compileFor("sm_80", kSquaresSource), "\177ELF"));
    EXPECT_TEXT(compileFor("compute_75", kPortableSource, oroCompileFastMath | oroCompileLineInfo), "ld.acquire.gpu");
    EXPECT_TEXT(compileFor("sm_990", kPrintSource), ".target sm_") << "a GPU newer than nvrtc gets PTX";
    EXPECT_TEXT(compileFor("sm_80", kMatrixSource), "multiply");
}

TEST(RealCuda, TheInstalledNvrtcCompiles) {
    if (oroInitialize(ORO_API_CUDARTC, 0) != ORO_SUCCESS) GTEST_SKIP() << "nvrtc is not installed";
    checkNvrtc();
}

TEST(RealCuda, Nvrtc12FromCondaCompiles) {
    if (!useNvrtc12()) GTEST_SKIP() << kNeedsNvrtc12;
    EXPECT_TEXT(loadReport(), "version 12.0");
    checkNvrtc();
    EXPECT_TEXT(compileFor("compute_61", kPortableSource), "ld.volatile");
}

TEST(RealCuda, TheToolkitsStubIsRecognised) {
#ifdef ORO_TEST_CUDA_STUB
    setVariable("ORO_CUDA_LIBRARY", ORO_TEST_CUDA_STUB);
    EXPECT_EQ(oroInitialize(ORO_API_CUDADRIVER, 0), ORO_ERROR_OPEN_FAILED);
    EXPECT_TEXT(lastMessage(), "the CUDA toolkit's stub");
#else
    GTEST_SKIP() << "needs Linux and the CUDA 13 toolkit";
#endif
}

} // namespace
} // namespace orochi::test
