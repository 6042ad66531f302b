// The vendors' real libraries, on a machine that need not have a GPU.
#pragma once

#include "../support/support.h"

#include <Orochi/compile/compilers/compilation.h>
#include <Orochi/compile/store/cache.h>

namespace orochi::test {

constexpr const char* kAmdTargets[] = {"gfx900", "gfx90a", "gfx942", "gfx1030", "gfx1100", "gfx1201"};

/// A package that .ci/install put under ORO_DEPS. Empty if it is not there.
inline std::string dependency(const char* name) {
    const std::string folder = concat(platform::variable("ORO_DEPS"), '/', name);
    return !platform::kWindows && platform::exists(folder + "/conda-meta") ? folder : "";
}

/// Makes nvrtc 12.0 this process's compiler. Returns whether it is there.
inline bool useNvrtc12() {
    if (dependency("nvrtc12").empty()) return false;
    clearVariables();
    setVariable("CONDA_PREFIX", dependency("nvrtc12"));
    EXPECT_ORO(oroInitialize(ORO_API_CUDARTC, 0));
    return true;
}

constexpr const char* kNeedsNvrtc12 = "needs nvrtc 12.0, which .ci/install puts under ORO_DEPS";

/// The code for a description, through the cache, or else the error.
inline std::string codeOrError(const char* targetName, const oroProgramDesc& desc) {
    compile::Target target;
    compile::Job job;
    compile::SharedImage image;
    const bool failed = compile::parseTarget(target, targetName) || compile::prepareJob(job, desc, target) ||
                        compile::obtainImage(image, job);
    return failed ? "failed: " + lastMessage() : image->code;
}

inline std::string codeOrError(const char* targetName, const std::string& source,
                               const std::vector<const char*>& options = {}, unsigned flags = 0) {
    oroProgramDesc desc = ORO_PROGRAM_DESC_INIT;
    desc.source = source.c_str();
    desc.flags = flags | oroCompileNoDiskCache;
    desc.options = options.data();
    desc.optionCount = options.size();
    return codeOrError(targetName, desc);
}

/// The code, and a failure of the test if there is none.
inline std::string compileFor(const char* targetName, const std::string& source, unsigned flags = 0,
                              const std::vector<const char*>& options = {}) {
    std::string code = codeOrError(targetName, source, options, flags);
    EXPECT_FALSE(startsWith(code, "failed: ")) << code;
    return code;
}

/// conda's HIP needs its own libstdc++, which only a new process can load. So each test runs itself again.
class RealHip : public testing::Test {
protected:
    static bool isReady() {
        const std::string libraries = dependency("hip") + "/lib";
        if (platform::variable("LD_LIBRARY_PATH") == libraries)
            return oroInitialize(ORO_API_HIP, 0) == ORO_SUCCESS || (ADD_FAILURE() << lastMessage(), false);
        setVariable("LD_LIBRARY_PATH", libraries);
        setVariable("ROCM_PATH", dependency("hip"));
        const platform::ProcessResult child = runThisTestAgain(800);
        EXPECT_TRUE(child.succeeded()) << child.output;
        return false;
    }

    void SetUp() override {
        if (dependency("hip").empty()) GTEST_SKIP() << "needs HIP 6.3.3, which .ci/install puts under ORO_DEPS";
    }
};

} // namespace orochi::test
