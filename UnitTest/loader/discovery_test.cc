#include "../support/fakes.h"

namespace orochi::test {
namespace {

using platform::kWindows;

class Discovery : public FakeMachine {
protected:
    // A fake in an SDK's library folder, under the name that it has on this system.
    std::string install(const char* fake, const std::string& sdk, const char* linuxName, const char* windowsName) {
        return m_root.copy(builtLibrary(fake),
                           concat(sdk, kWindows ? "/bin/" : "/lib/", kWindows ? windowsName : linuxName));
    }

    std::string installHipIn(const std::string& sdk) {
        return install("FakeHip", sdk, "libamdhip64.so.6", "amdhip64_6.dll");
    }

    static void putOnLibraryPath(const std::vector<std::string>& files) {
        std::vector<std::string> folders;
        folders.reserve(files.size());
        for (const std::string& file : files) folders.push_back(platform::folderOf(file));
        setVariable(kWindows ? "PATH" : "LD_LIBRARY_PATH", join(folders, kWindows ? ";" : ":"));
    }

    static std::string runtimePath(oroApi api) {
        const oroBackendInfo* info = nullptr;
        return oroGetBackendInfo(api, &info) == oroSuccess ? info->path : "";
    }

    static std::string compilerPath(oroApi api) {
        const oroCompilerInfo* info = nullptr;
        return oroGetCompilerInfo(api, &info) == oroSuccess ? info->path : lastMessage();
    }
};

TEST_F(Discovery, WithNothingInstalledSaysWhatToInstall) {
    EXPECT_EQ(initialize(), ORO_ERROR_OPEN_FAILED);
    EXPECT_TEXT(lastMessage(), "For an AMD GPU, install");
    EXPECT_TEXT(lastMessage(), "install NVIDIA's driver");
    EXPECT_EQ(oroLoadedAPI(), 0);
    const oroLoadAttempt* attempt = nullptr;
    ASSERT_EQ(oroGetLoadAttemptCount(), 4U);
    ASSERT_ORO(oroGetLoadAttempt(2, &attempt));
    EXPECT_EQ(attempt->component, ORO_API_CUDADRIVER);
    EXPECT_EQ(attempt->outcome, oroLoadOutcomeNotFound);
    EXPECT_EQ(oroGetLoadAttempt(4, &attempt), oroErrorInvalidValue);
}

TEST_F(Discovery, RecognisesTheStubAndGoesOn) {
    putOnLibraryPath({install("FakeCudaStub", "stubs", "libcuda.so.1", "nvcuda.dll"),
                      install("FakeCuda", "driver", "libcuda.so.1", "nvcuda.dll")});
    ASSERT_ORO(initialize());
    EXPECT_TEXT(runtimePath(ORO_API_CUDA), "driver");
    EXPECT_TEXT(loadReport(), "this is the CUDA toolkit's stub");
}

TEST_F(Discovery, PrefersTheVersionedDriverAndTheOneOfWsl) {
    if (kWindows) GTEST_SKIP() << "these names are Linux's";
    putOnLibraryPath(
        {install("FakeCudaStub", "stubs", "libcuda.so", ""), install("FakeCuda", "distribution", "libcuda.so.1", "")});
    const std::string wsl = install("FakeCuda", "usr/lib/wsl", "libcuda.so.1", "");
    setVariable("ORO_LOG", "load");
    EXPECT_TEXT(runTool("DeviceEnum").output, "CUDA: loaded " + wsl);
    std::filesystem::remove(wsl);
    ASSERT_ORO(initialize());
    EXPECT_TEXT(runtimePath(ORO_API_CUDA), "distribution");
    EXPECT_FALSE(contains(loadReport(), "stub"));
}

TEST_F(Discovery, TakesTheNewestOfSeveralVersionedRoots) {
    const std::string parent = kWindows ? "Program Files/AMD/ROCm/" : "opt/rocm-";
    install("FakeHip", parent + "5.3.0", "libamdhip64.so.5.3.50300", "amdhip64.dll");
    install("FakeHip", kWindows ? parent + "7.2" : "opt/rocm/core-7.2", "libamdhip64.so.7.2.1", "amdhip64_7.dll");
    install("FakeHip", parent + "6.10.0", "libamdhip64.so.6.10.0", "amdhip64_6.dll");
    ASSERT_ORO(initialize());
    EXPECT_TEXT(runtimePath(ORO_API_HIP), "7.2");
}

TEST_F(Discovery, OrdersMinorVersionsOfTwoDigits) {
    setVariable("FAKE_HIP_VERSION", "71300000");
    setVariable("HIP_PATH", m_root / "sdk");
    install("FakeHip", "sdk", "libamdhip64.so.7", "amdhip64_7.dll");
    install("FakeHiprtc", "sdk", "libhiprtc.so.7.2", "hiprtc0702.dll");
    install("FakeHiprtc", "sdk", "libhiprtc.so.7.13", "hiprtc07013.dll");
    const std::string newest = install("FakeHiprtc", "sdk", "libhiprtc.so.7.14", "hiprtc0714.dll");
    EXPECT_TEXT(runTool("DeviceEnum").output, "hiprtc 7.14");
    std::filesystem::remove(platform::toPath(newest));
    EXPECT_TEXT(runTool("DeviceEnum").output, "hiprtc 7.13");
}

TEST_F(Discovery, PassesOverARuntimeThatSeesNoDevice) {
    const std::string parent = kWindows ? "Program Files/AMD/ROCm/" : "opt/rocm-";
    install("FakeHipWithoutDevice", parent + "7.2", "libamdhip64.so.7", "amdhip64_7.dll");
    install("FakeHiprtc", parent + "7.2", "libhiprtc.so.7", "hiprtc0702.dll");
    install("FakeHiprtc", parent + "6.4", "libhiprtc.so.6", "hiprtc0604.dll");
    installHipIn(parent + "6.4");
    install("FakeHip", parent + "5.7", "libamdhip64.so.5", "amdhip64.dll");
    ASSERT_ORO(initialize());
    EXPECT_EQ(servingFake(), 'H');
    EXPECT_TEXT(runtimePath(ORO_API_HIP), "6.4");
    EXPECT_TEXT(compilerPath(ORO_API_HIP), "6.4");
    EXPECT_TEXT(loadReport(), kWindows ? "_7.dll: it sees no device" : ".so.7: it sees no device");
    EXPECT_TEXT(loadReport(), "comes first and sees a device");
}

TEST_F(Discovery, ChoosesFromTheCallersListInTheSameWay) {
    const std::string files[] = {install("FakeHipWithoutDevice", "a", "libamdhip64.so.7", "amdhip64_7.dll"),
                                 installHipIn("b")};
    putOnLibraryPath({files[1]});
    const char* paths[] = {files[0].c_str(), kWindows ? "amdhip64_6.dll" : "libamdhip64.so.6", nullptr};
    ASSERT_ORO(oroInitialize(ORO_API_HIPDRIVER, 0, paths));
    EXPECT_EQ(servingFake(), 'H');
}

TEST_F(Discovery, TakesTheFirstRuntimeWhenNoneSeesADevice) {
    putOnLibraryPath({install("FakeHipWithoutDevice", "older", "libamdhip64.so.6", "amdhip64_6.dll"),
                      install("FakeHipWithoutDevice", "newer", "libamdhip64.so.7", "amdhip64_7.dll")});
    ASSERT_ORO(initialize());
    EXPECT_TEXT(runtimePath(ORO_API_HIP), "newer");
    EXPECT_EQ(oroInit(0), oroErrorNoDevice);
}

TEST_F(Discovery, PassesOverARuntimeThatAborts) {
    if (kWindows) GTEST_SKIP() << "Windows cannot try a runtime in a copy of the process";
    putOnLibraryPath({install("FakeHipThatAborts", "broken", "libamdhip64.so.7", ""), installHipIn("sound")});
    ASSERT_ORO(initialize());
    EXPECT_EQ(servingFake(), 'H');
    EXPECT_TEXT(loadReport(), "it ends the process that starts it: Option 'x' registered more than once!");
    EXPECT_FALSE(isLoaded("broken"));
}

TEST_F(Discovery, PrefersTheDriversRuntimeToAnSdks) {
    if (!kWindows) GTEST_SKIP() << "only Windows has a runtime in its driver";
    install("FakeHip", "sdk", "", "amdhip64_7.dll");
    m_root.copy(builtLibrary("FakeHip"), "Windows/System32/amdhip64_6.dll");
    setVariable("HIP_PATH", m_root / "sdk");
    ASSERT_ORO(initialize());
    EXPECT_TEXT(runtimePath(ORO_API_HIP), "System32");
}

TEST_F(Discovery, NeverUnloadsWhatARuntimeNeeds) {
    if (kWindows) GTEST_SKIP() << "Windows opens a library's neighbours by itself";
    std::string broken = *platform::readFile(builtLibrary("FakeHipNeedingMore"), 1U << 30U);
    broken.replace(broken.find("fakeDependency"), 4, "gone");
    install("FakeDependency", "sdk", "libFakeDependency.so", "");
    setVariable("ORO_HIP_LIBRARY", m_root.write("sdk/lib/libamdhip64.so.6", broken));
    EXPECT_EQ(initialize(), ORO_ERROR_OPEN_FAILED);
    EXPECT_TRUE(isLoaded("FakeDependency")) << "comgr aborts when it is loaded a second time";
}

TEST_F(Discovery, RefusesAHiprtcWithoutItsCodeGenerator) {
    install("FakeHiprtcNeedingComgr", "sdk", "libhiprtc.so.7", "hiprtc0702.dll");
    setVariable("ROCM_PATH", m_root / "sdk");
    EXPECT_EQ(oroInitialize(ORO_API_HIPRTC, 0), ORO_ERROR_OPEN_FAILED);
    EXPECT_TEXT(lastMessage(), "amd_comgr, which is not installed");
    m_root.write(kWindows ? "sdk/bin/amd_comgr0702.dll" : "sdk/lib/libamd_comgr.so.3", "damaged");
    EXPECT_EQ(oroInitialize(ORO_API_HIPRTC, 0), ORO_ERROR_OPEN_FAILED);
    EXPECT_TEXT(lastMessage(), "does not open");
    install("FakeComgr", "sdk", "libamd_comgr.so.3", "amd_comgr0702.dll");
    EXPECT_ORO(oroInitialize(ORO_API_HIPRTC, 0));
}

TEST_F(Discovery, AsksTheCodeGeneratorThatHiprtcUses) {
    std::string error;
    ASSERT_TRUE(platform::openLibrary(
        install("FakeDriversComgr", "driver", "libamd_comgr_drivers.so", "amd_comgr_drivers.dll"), error))
        << error;
    ASSERT_TRUE(
        platform::openLibrary(install("FakeDriversComgr", "driver", "libamd_comgr.so.2", "amd_comgr_2.dll"), error));
    install("FakeHiprtc", "sdk", "libhiprtc.so.7", "hiprtc0702.dll");
    install("FakeComgr", "sdk", "libamd_comgr.so.3", "amd_comgr0702.dll");
    setVariable("ROCM_PATH", m_root / "sdk");
    ASSERT_ORO(oroInitialize(ORO_API_HIPRTC, 0));
    orortcProgram program = nullptr;
    const char* options[] = {"--offload-arch=gfx900", "--offload-arch=gfx1201"};
    ASSERT_ORO(orortcCreateProgram(&program, "", "", 0, nullptr, nullptr));
    EXPECT_EQ(orortcCompileProgram(program, 1, options), ORORTC_ERROR_INVALID_OPTION);
    EXPECT_ORO(orortcCompileProgram(program, 1, options + 1));
    EXPECT_ORO(orortcDestroyProgram(&program));
}

TEST_F(Discovery, FindsNamesThatDoNotExistYet) {
    setVariable("FAKE_HIP_VERSION", "81400001");
    install("FakeHip", "sdk", "libamdhip64.so.8", "amdhip64_8.dll");
    install("FakeHiprtc", "sdk", "libhiprtc.so.8.14", "hiprtc0814.dll");
    install("FakeNvrtc", "cuda", "libnvrtc.so.15", "nvrtc64_150_0.dll");
    setVariable("HIP_PATH", " \"" + m_root / "sdk" + "\" ");
    setVariable("CUDA_PATH", m_root / "cuda");
    ASSERT_ORO(initialize());
    EXPECT_EQ(oroLoadedAPI(), ORO_API_HIP | ORO_API_CUDARTC);
    EXPECT_TEXT(loadReport(), "version 8.14\n");
}

TEST_F(Discovery, RootVariablesComeBeforeTheSystem) {
    putOnLibraryPath({install("FakeHip", "system", "libamdhip64.so.7", "amdhip64_7.dll")});
    installHipIn("chosen");
    setVariable("ROCM_PATH", m_root / "chosen");
    ASSERT_ORO(initialize());
    EXPECT_TEXT(runtimePath(ORO_API_HIP), "chosen");
}

TEST_F(Discovery, ALoadedLibraryComesFirst) {
    std::string error;
    ASSERT_TRUE(platform::openLibrary(installHipIn("applications"), error)) << error;
    installHipIn("other");
    setVariable("ROCM_PATH", m_root / "other");
    ASSERT_ORO(initialize());
    EXPECT_TEXT(runtimePath(ORO_API_HIP), "applications");
}

TEST_F(Discovery, LooksBesideTheProgram) {
    const char* suffix = kWindows ? ".exe" : "";
    const std::string tool = m_root.copy(concat(platform::folderOf(platform::executablePath()), "/DeviceEnum", suffix),
                                         concat("app/DeviceEnum", suffix));
    m_root.copy(builtLibrary("FakeHip"), kWindows ? "app/amdhip64_6.dll" : "app/libamdhip64.so.6");
    EXPECT_TEXT(platform::runProcess({tool}, 60).output, "AMD Fake 0");
}

TEST_F(Discovery, FindsNvrtcFromPipAndPreloadsItsBuiltins) {
    const std::string package =
        concat("venv/", kWindows ? "Lib" : "lib/python3.12", "/site-packages/nvidia/cuda_nvrtc");
    install("FakeNvrtc", package, "libnvrtc.so.12", "nvrtc64_120_0.dll");
    install("FakeDependency", package, "libnvrtc-builtins.so.12.4", "nvrtc-builtins64_124.dll");
    setVariable("VIRTUAL_ENV", m_root / "venv");
    ASSERT_ORO(initialize());
    EXPECT_TRUE(isLoaded("nvrtc-builtins"));
}

TEST_F(Discovery, PrefersAnNvrtcThatTheDriverSupports) {
    setVariable("ORO_CUDA_LIBRARY", builtLibrary("FakeCuda"));
    install("FakeNvrtc", "new", "libnvrtc.so.13", "nvrtc64_130_0.dll");
    install("FakeNvrtc", "fitting", "libnvrtc.so.12", "nvrtc64_120_0.dll");
    setVariable("CUDA_PATH", m_root / "new");
    setVariable("CUDA_HOME", m_root / "fitting");
    ASSERT_ORO(initialize());
    EXPECT_TEXT(compilerPath(ORO_API_CUDA), "fitting");
}

TEST_F(Discovery, TakesRuntimeCompilerAndComgrFromOneRoot) {
    for (const char* sdk : {"ours", "other"}) {
        install("FakeHiprtc", sdk, "libhiprtc.so.6", "hiprtc0603.dll");
        install("FakeDependency", sdk, "libamd_comgr.so.2", "amd_comgr_2.dll");
    }
    setVariable("ORO_HIP_LIBRARY", installHipIn("ours"));
    setVariable("ROCM_PATH", m_root / "other");
    ASSERT_ORO(initialize());
    EXPECT_TEXT(compilerPath(ORO_API_HIP), "ours");
    EXPECT_TRUE(isLoaded("amd_comgr"));
    EXPECT_FALSE(isLoaded("other"));
}

TEST_F(Discovery, TakesHiprtcFromTheRuntimeThatHasIt) {
    setVariable("ORO_HIP_LIBRARY", builtLibrary("FakeHipWithRtc"));
    ASSERT_ORO(initialize());
    EXPECT_EQ(compilerPath(ORO_API_HIP), runtimePath(ORO_API_HIP));
    EXPECT_NE(hiprtcCreateProgram, nullptr);
}

TEST_F(Discovery, NamesAMissingDependencyAndFindsOneBeside) {
    const std::string missing = concat("libFakeDependency", kWindows ? ".dll" : ".so");
    setVariable("ORO_HIP_LIBRARY", install("FakeHipNeedingMore", "sdk", "libamdhip64.so.6", "amdhip64_6.dll"));
    EXPECT_EQ(initialize(), ORO_ERROR_OPEN_FAILED);
    EXPECT_TEXT(lastMessage(), missing);
    EXPECT_TEXT(lastMessage(), "Install that library");
    install("FakeDependency", "sdk", missing.c_str(), missing.c_str());
    EXPECT_ORO(initialize());
}

TEST_F(Discovery, ExplainsBrokenForeignAndWrongLibraries) {
    std::string foreign = *platform::readFile(builtLibrary("FakeHip"), 1U << 30U);
    const size_t peHeader = static_cast<unsigned char>(foreign[60]);
    kWindows ? foreign.replace(peHeader + 4, 2, "\x4c\x01").replace(peHeader + 24, 2, "\x0b\x01")
             : foreign.replace(4, 1, "\1");
    const std::string files[] = {m_root.write("broken.dll", "not a library"), m_root.write("foreign.dll", foreign),
                                 builtLibrary("FakeDependency"), m_root / "absent.dll", m_root.path()};
    const char* paths[] = {files[0].c_str(), files[1].c_str(), files[2].c_str(),
                           files[3].c_str(), files[4].c_str(), nullptr};
    EXPECT_EQ(oroInitialize(ORO_API_HIP, 0, paths), ORO_ERROR_OPEN_FAILED);
    for (const char* part :
         {"cannot open", "32-bit", "it lacks hipRuntimeGetVersion", "no such file", "this is a folder"})
        EXPECT_TEXT(loadReport(), part);
}

TEST_F(Discovery, NeverLooksInTheCurrentFolder) {
    std::filesystem::current_path(platform::toPath(platform::folderOf(installHipIn("planted"))));
    setVariable(kWindows ? "PATH" : "LD_LIBRARY_PATH", kWindows ? ".;" : ".:");
    EXPECT_EQ(initialize(), ORO_ERROR_OPEN_FAILED);
    const char* bareName[] = {kWindows ? "amdhip64_6.dll" : "libamdhip64.so.6", nullptr};
    oroInitialize(ORO_API_HIP, 0, bareName);
    EXPECT_FALSE(isLoaded("planted"));
}

TEST_F(Discovery, AListReplacesTheSearchAndASecondCallAdds) {
    installHipIn("sdk");
    setVariable("ROCM_PATH", m_root / "sdk");
    const std::string cuda = builtLibrary("FakeCuda");
    const char* bad[] = {"/nowhere/x", nullptr};
    const char* good[] = {"/nowhere/x", cuda.c_str(), nullptr};
    EXPECT_EQ(oroInitialize(ORO_API_HIPDRIVER, 0, bad), ORO_ERROR_OPEN_FAILED);
    ASSERT_ORO(oroInitialize(ORO_API_CUDADRIVER, 0, nullptr, nullptr, good, bad));
    EXPECT_EQ(oroLoadedAPI(), ORO_API_CUDADRIVER);
    ASSERT_ORO(oroInitialize(ORO_API_HIPDRIVER, 0));
    EXPECT_EQ(oroLoadedAPI(), ORO_API_CUDADRIVER | ORO_API_HIPDRIVER);
}

TEST_F(Discovery, TheCompilerIsOptional) {
    setVariable("ORO_CUDA_LIBRARY", builtLibrary("FakeCuda"));
    ASSERT_ORO(initialize());
    orortcProgram program = nullptr;
    EXPECT_EQ(orortcCreateProgram(&program, "", "", 0, nullptr, nullptr), ORORTC_ERROR_COMPILER_NOT_FOUND);
    EXPECT_TEXT(lastMessage(), "install the CUDA toolkit");
    const std::string ptx = ".version 8.0\n.target sm_80\n.entry precompiled";
    EXPECT_TRUE(Oro::Program::load(ptx.data(), ptx.size()).kernel("precompiled").handle());
}

TEST_F(Discovery, NvrtcLoadsOnlyWhenNeeded) {
    installCuda();
    ASSERT_ORO(initialize());
    EXPECT_EQ(servingFake(), 'C');
    EXPECT_FALSE(isLoaded("FakeNvrtc"));
    EXPECT_EQ(oroLoadedAPI(), ORO_API_CUDA);
    EXPECT_TRUE(isLoaded("FakeNvrtc"));
}

TEST_F(Discovery, RefusesAnOldHipAndWarnsOfAnOldCuda) {
    installHip();
    installCuda();
    setVariable("FAKE_HIP_VERSION", "50100000");
    setVariable("FAKE_CUDA_VERSION", "11020");
    ASSERT_ORO(initialize());
    EXPECT_EQ(oroLoadedAPI() & (ORO_API_HIPDRIVER | ORO_API_CUDADRIVER), ORO_API_CUDADRIVER);
    EXPECT_TEXT(loadReport(), "version 5.1.0: HIP 5.2 or later is needed");
    EXPECT_TEXT(loadReport(), "version 11.2: drivers before CUDA 11.8");
}

TEST_F(Discovery, TheBackendVariableLoadsOneVendor) {
    installHip();
    installCuda();
    setVariable("ORO_BACKEND", " CUDA\r");
    ASSERT_ORO(initialize());
    EXPECT_EQ(oroLoadedAPI(), ORO_API_CUDA);
    EXPECT_FALSE(isLoaded("FakeHip"));
}

TEST_F(Discovery, UnknownValuesGetAMessage) {
    installCuda();
    EXPECT_ORO(oroInitialize(static_cast<oroApi>(ORO_API_CUDA | 1024), 4));
    EXPECT_TEXT(loadReport(), "ignores 4");
    EXPECT_TEXT(loadReport(), "not a mask of ORO_API_");
    setVariable("ORO_BACKEND", "metal");
    setVariable("ORO_LOG", "lod");
    const std::string output = runTool("DeviceEnum").output;
    EXPECT_TEXT(output, "ORO_BACKEND is \"metal\"; it must be hip, cuda or host");
    EXPECT_TEXT(output, "unknown category \"lod\"");
    EXPECT_TEXT(output, "No GPU was found");
}

} // namespace
} // namespace orochi::test
