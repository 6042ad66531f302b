// DeviceEnum, its diagnosis and test64, on machines with something wrong.
#include "../support/fakes.h"

#ifndef _WIN32
#include <sys/prctl.h>
#include <sys/statvfs.h>
#include <unistd.h>
#endif

namespace orochi::test {
namespace {

using platform::kWindows;

class Tools : public FakeMachine {
protected:
    static std::string run(const char* tool, std::vector<std::string> arguments, int expectedStatus) {
        const platform::ProcessResult result = runTool(tool, std::move(arguments));
        EXPECT_EQ(result.end, platform::ProcessResult::End::Exited) << result.output;
        EXPECT_EQ(result.code, expectedStatus) << result.output;
        return result.output;
    }

    static bool isBuilt(const char* tool) {
        return platform::exists(
            concat(platform::folderOf(platform::executablePath()), '/', tool, kWindows ? ".exe" : ""));
    }

    static std::string diagnose(int expectedStatus) { return run("DeviceEnum", {"--diagnose"}, expectedStatus); }
};

TEST_F(Tools, WithNoGpuEachSaysWhy) {
    EXPECT_TEXT(run("DeviceEnum", {}, 0), "install NVIDIA's driver");
    EXPECT_TEXT(diagnose(1), "No GPU is usable");
    EXPECT_TEXT(run("test64", {}, 3), "install NVIDIA's driver");
}

TEST_F(Tools, BadArgumentsGetTheUsage) {
    EXPECT_TEXT(run("DeviceEnum", {"--diagnos"}, 2), "Usage");
    EXPECT_TEXT(run("DeviceEnum", {"--json=yes"}, 2), "--json takes no value");
    EXPECT_TEXT(run("DeviceEnum", {"--", "--json"}, 2), "unknown argument --json");
    EXPECT_TEXT(run("DeviceEnum", {"--json", "--help"}, 0), "Usage");
    EXPECT_TEXT(run("test64", {"--device", "-1"}, 2), "--device needs a number from 0 to 1000, not \"-1\"");
    EXPECT_TEXT(run("test64", {"--device=99999999999"}, 2), "needs a number");
    EXPECT_TEXT(run("test64", {"--device"}, 2), "--device needs a value");
    EXPECT_TEXT(run("test64", {"metal"}, 2), "unknown argument metal");
    EXPECT_TEXT(run("orocc", {"--cache", "k.cu"}, 2), "take no other argument");
    installHip();
    EXPECT_TEXT(run("test64", {"--device", "5"}, 1), "there is no device 5");
}

TEST_F(Tools, DeviceEnumListsBothVendorsAndLaunchesNothing) {
    installHip();
    installCuda();
    setVariable("FAKE_CUDA_FAULT", "crash in launch");
    const std::string list = run("DeviceEnum", {}, 0);
    for (const char* part :
         {"Device 0: AMD Fake 0", "gfx90a:sramecc+:xnack-, 16384 MiB, 20 compute units, wave size 64, PCI 0000:03:00.0",
          "HIP 6.3.42134, hiprtc", "Device 1: NVIDIA", "sm_86, 8192 MiB", "CUDA 12.4, nvrtc 12.4"})
        EXPECT_TEXT(list, part);
    EXPECT_TEXT(run("DeviceEnum", {"--json"}, 0),
                R"("name": "NVIDIA Fake \"A/B\" 0", "architecture": "sm_86", "memoryBytes": 8589934592)");
}

TEST_F(Tools, AnNvidiaCardWithAmdsSdkInstalledRunsOnCuda) {
    const std::string sdk =
        kWindows ? "Program Files/AMD/ROCm/6.2/bin/amdhip64_6.dll" : "opt/rocm/lib/libamdhip64.so.6";
    m_root.copy(builtLibrary("FakeHipWithRtc"), sdk);
    m_root.copy(builtLibrary("FakeCuda"), kWindows ? "driver/nvcuda.dll" : "driver/libcuda.so.1");
    m_root.copy(builtLibrary("FakeNvrtc"), kWindows ? "driver/nvrtc64_120_0.dll" : "driver/libnvrtc.so.12");
    setVariable(kWindows ? "PATH" : "LD_LIBRARY_PATH", m_root / "driver");
    setVariable("FAKE_HIP_DEVICES", "0");
    const std::string text = diagnose(0);
    EXPECT_TEXT(text, "no ROCm-capable device");
    EXPECT_TEXT(text, "got the right result");
    ASSERT_ORO(oroInitialize(static_cast<oroApi>(ORO_API_HIP | ORO_API_CUDA), 0));
    EXPECT_EQ(servingFake(), 'C');
}

TEST_F(Tools, AMissingDependencyIsNamed) {
    setVariable("ORO_HIP_LIBRARY", m_root.copy(builtLibrary("FakeHipNeedingMore"), "amdhip64_6.dll"));
    EXPECT_TEXT(diagnose(1), "libFakeDependency");
}

TEST_F(Tools, AnUnlistedRadeonInAVersionedFolderGetsAdvice) {
    m_root.copy(builtLibrary("FakeHipWithRtc"),
                kWindows ? "Program Files/AMD/ROCm/5.3/bin/amdhip64.dll" : "opt/rocm-5.3.0/lib/libamdhip64.so.5");
    setVariable("FAKE_HIP_VERSION", "50322061");
    setVariable("FAKE_HIP_ARCH", "gfx1032");
    setVariable("FAKE_HIP_FAULT", "no binary");
    EXPECT_TEXT(diagnose(1), "set HSA_OVERRIDE_GFX_VERSION=10.3.0 (it is not set)");
    setVariable("HSA_OVERRIDE_GFX_VERSION", "9.0.0");
    EXPECT_TEXT(diagnose(1), "(it is \"9.0.0\")");
}

TEST_F(Tools, AFailedStartGetsItsCauseAndRemedy) {
    installHip();
    installCuda();
    setVariable("FAKE_HIP_DEVICES", "0");
    setVariable("FAKE_CUDA_INIT_ERROR", "803");
    EXPECT_TEXT(diagnose(1), "its kernel module have different versions");
    setVariable("FAKE_CUDA_INIT_ERROR", "100");
    setVariable("CUDA_VISIBLE_DEVICES", "");
    EXPECT_TEXT(diagnose(1), "CUDA_VISIBLE_DEVICES is set to \"\", which hides every GPU");
}

TEST_F(Tools, LinuxsDeviceFilesAndPciBusAreExamined) {
    if (kWindows) GTEST_SKIP() << "these files are Linux's";
    installHip();
    setVariable("FAKE_HIP_DEVICES", "0");
    const std::string gpu = "sys/bus/pci/devices/0000:01:00.0/";
    m_root.write(gpu + "class", "0x030000\n");
    m_root.write(gpu + "vendor", "0x10de\n");
    m_root.write(gpu + "device", "0x2684\n");
    std::filesystem::create_symlink(m_root.write("nouveau", ""), m_root / (gpu + "driver"));
    std::string text = diagnose(1);
    EXPECT_TEXT(text, "/dev/kfd does not exist");
    EXPECT_TEXT(text, "10de:2684 at 0000:01:00.0");
    EXPECT_TEXT(text, "has the kernel driver nouveau, and CUDA needs nvidia");
    m_root.write("dev/kfd", "");
    m_root.write("sys/class/kfd/kfd/topology/nodes/1/properties", "simd_count 56\ngfx_target_version 100301\n");
    EXPECT_TEXT(diagnose(1), "ROCm does not list gfx1031");
}

TEST_F(Tools, NoAccessToKfdIsExplained) {
#ifdef _WIN32
    GTEST_SKIP() << "/dev/kfd is Linux's";
#else
    std::filesystem::permissions(m_root.write("dev/kfd", ""), std::filesystem::perms::none);
    for (const std::string& folder : {m_root.path(), m_root / "dev"})
        std::filesystem::permissions(folder, std::filesystem::perms::all);
    installHip();
    setVariable("FAKE_HIP_DEVICES", "0");
    ASSERT_ORO(initialize());
    ASSERT_TRUE(getuid() != 0 || setreuid(65534, 0) == 0) << "root may open anything, so ask as nobody";
    EXPECT_EQ(oroInit(0), oroErrorNoDevice);
    EXPECT_TEXT(lastMessage(), "usermod -aG render");
#endif
}

TEST_F(Tools, ASetuidProgramIgnoresOurVariables) {
#ifdef _WIN32
    GTEST_SKIP() << "Windows has no setuid";
#else
    const std::string tool = m_root.copy(platform::folderOf(platform::executablePath()) + "/DeviceEnum", "DeviceEnum");
    struct statvfs volume {};
    if (getuid() != 0 || statvfs(tool.c_str(), &volume) != 0 || (volume.f_flag & ST_NOSUID) != 0 ||
        prctl(PR_GET_NO_NEW_PRIVS, 0, 0, 0, 0) != 0)
        GTEST_SKIP() << "needs root, and a system that honours setuid";
    installCuda();
    EXPECT_TEXT(platform::runProcess({tool}, 60).output, "NVIDIA Fake");
    ASSERT_EQ(chown(tool.c_str(), 65534, 65534), 0);
    std::filesystem::permissions(tool, std::filesystem::perms::set_uid, std::filesystem::perm_options::add);
    const std::string output = platform::runProcess({tool}, 60).output;
    EXPECT_TRUE(contains(output, "No GPU was found") || contains(output, "Device 0")) << output;
    EXPECT_FALSE(contains(output, "Fake")) << output;
#endif
}

TEST_F(Tools, ACrashingOrHangingDriverIsReported) {
    installHip();
    installCuda();
    setVariable("FAKE_CUDA_FAULT", "crash in launch");
    std::string text = diagnose(0);
    EXPECT_TEXT(text, "while running a kernel, saying: the fake's last words");
    EXPECT_TEXT(text, "1 of 2 devices are usable");
    setVariable("FAKE_CUDA_FAULT", "hang in init");
    setVariable("ORO_BACKEND", "cuda");
    setVariable("ORO_DIAGNOSE_SECONDS", "4");
    text = diagnose(1);
    EXPECT_TEXT(text, "CUDA hung for 4 seconds while starting");
    EXPECT_TEXT(text, "CUDA: loaded");
    setVariable("FAKE_CUDA_FAULT", "");
    setVariable("ORO_DIAGNOSE_SECONDS", "2m");
    EXPECT_TEXT(diagnose(0), "ORO_DIAGNOSE_SECONDS is \"2m\"; it must be a whole number of seconds");
}

TEST_F(Tools, AWrongResultFailsTheTrialAndTest64) {
    installHip();
    setVariable("FAKE_HIP_FAULT", "wrong result");
    EXPECT_TEXT(run("DeviceEnum", {"--diagnose", "--json"}, 1),
                R"("usable": false, "trial": "failed while running a kernel: thread 0 wrote 0)");
    EXPECT_TEXT(run("test64", {}, 1), "FAILED: item 0 is 0");
    setVariable("FAKE_HIP_FAULT", "lost line");
    EXPECT_TEXT(run("test64", {}, 1), "only 31 of 32 lines");
}

TEST_F(Tools, AHostcallFailureIsReportedAsThat) {
    installHip();
    setVariable("FAKE_HIP_FAULT", "hostcall");
    const std::string text = run("test64", {"hip"}, 1);
    for (const char* part : {"the GPU runs kernels, but printf through hostcall does not work",
                             "Hostcall: invalid service request", "Buffered printf works", "thread 31 running"})
        EXPECT_TEXT(text, part);
}

TEST_F(Tools, OroBenchNamesWhatIsWrongWithItsArguments) {
    if (!isBuilt("OroBench")) GTEST_SKIP() << "OroBench needs cxxopts";
    EXPECT_TEXT(run("OroBench", {"--fast"}, 2), "does not exist");
    EXPECT_TEXT(run("OroBench", {"scan", "--counts"}, 2), "missing an argument");
    EXPECT_TEXT(run("OroBench", {"--counts=1000,0"}, 2), "--counts needs a number from 1 to");
    EXPECT_TEXT(run("OroBench", {"--counts", "2^31"}, 2), "from 0 to 30, not \"31\"");
    EXPECT_TEXT(run("OroBench", {"scan", "-h"}, 0), "Usage");
}

TEST_F(Tools, OroBenchReadsAmdSmiOrSaysThatItIsUnmonitored) {
    if (!isBuilt("OroBench")) GTEST_SKIP() << "OroBench needs cxxopts";
    installHip();
    const auto report = [&](const char* file) {
        const std::string output = run("OroBench", {"layer/ask-again", "--json", m_root / file}, 0);
        return output + platform::readFile(m_root / file, 1U << 20U).value_or("");
    };
    EXPECT_TEXT(report("without.json"), "the results are unmonitored");
    if (platform::kWindows) return; // ROCm has no AMD SMI there
    m_root.copy(builtLibrary("FakeAmdSmi"), "opt/rocm-6.4.0/lib/libamd_smi.so.25");
    EXPECT_TEXT(report("with.json"), R"("celsius": 61, "megahertz": 2100)");
}

TEST_F(Tools, ApplicationsGetTheSameText) {
    installHip();
    installCuda();
    const Oro::Context context{Oro::Device(0)};
    char* text = nullptr;
    ASSERT_ORO(oroDiagnose(&text));
    EXPECT_EQ(split(text, "\n"), split(diagnose(0), "\n"));
    oroFreeDiagnosis(text);
    EXPECT_EQ(servingFake(), 'H');
}

} // namespace
} // namespace orochi::test
