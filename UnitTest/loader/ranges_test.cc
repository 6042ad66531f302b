// Named ranges reach a profiler that is there.
#include "../support/fakes.h"

#include <Orochi/platform/library.h>

namespace orochi::test {
namespace {

using Ranges = FakeMachine;

std::string rangesSeenBy(const std::string& library) {
    {
        const Oro::ProfilerRange outer("frame");
        const Oro::ProfilerRange inner("sort");
    }
    std::string error;
    return reinterpret_cast<const char* (*)()>(
        platform::findSymbol(platform::openLibrary(library, error), "fakeRanges"))();
}

TEST_F(Ranges, ReachNsightsInjectionLibrary) {
    setVariable("NVTX_INJECTION64_PATH", builtLibrary("FakeProfiler"));
    EXPECT_EQ(rangesSeenBy(builtLibrary("FakeProfiler")), "frame(sort())");
}

#ifndef _WIN32
TEST_F(Ranges, ReachRoctxOnlyUnderRocprof) {
    const std::string roctx = m_root.copy(builtLibrary("FakeProfiler"), "lib/librocprofiler-sdk-roctx.so");
    std::string error;
    const bool hasProfiler = !platform::variable("ORO_TEST_CHILD").empty();
    // HIP itself loads the second of these.
    const char* const name = hasProfiler ? "lib/librocprofiler-sdk.so.1" : "lib/librocprofiler-register.so.0";
    ASSERT_TRUE(platform::openLibrary(m_root.copy(builtLibrary("FakeDependency"), name), error)) << error;
    EXPECT_EQ(rangesSeenBy(roctx), hasProfiler ? "frame(sort())" : "");
    if (hasProfiler) return;
    setVariable("ORO_TEST_CHILD", "1");
    const platform::ProcessResult child = runThisTestAgain();
    EXPECT_TRUE(child.succeeded()) << child.output;
}
#endif

} // namespace
} // namespace orochi::test
