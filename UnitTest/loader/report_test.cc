// GpuReport, beside scripts that stand in for the programs that it runs.
#include "../support/fakes.h"

namespace orochi::test {
namespace {

using GpuReport = FakeMachine;

TEST_F(GpuReport, SurvivesCrashesAndHangsAndHidesTheUser) {
    if (platform::kWindows) GTEST_SKIP() << "the stand-ins are shell scripts";
    const std::string tool = m_root.copy(platform::folderOf(platform::executablePath()) + "/GpuReport", "GpuReport");
    const auto script = [&](const char* name, const std::string& text) {
        std::filesystem::permissions(m_root.write(name, "#!/bin/sh\n" + text), std::filesystem::perms::owner_all);
    };
    script("DeviceEnum", R"(echo "loaded $HOME/rocm, /media/Kim/x and C:\\Users\\kim\\y, skimming")");
    script("OroBench", "echo \"timed $2\"");
    script("Conformance", R"(case "$*" in
        *list_tests*) printf 'Device/A.\n  Passes/0  # GetParam() = 0\n  Skips/0\n  Fails/0\n  Crashes/1\n  Hangs/1\n  Lies/1\n';;
        *Passes*) echo '[  PASSED  ] 1 test.';;
        *Skips*) printf 'a.cc:1: Skipped\nno arrays\n[  SKIPPED ] 1 test\n';;
        *Fails*) echo "wrong in $HOME/a.cc"; exit 1;;
        *Crashes*) kill -SEGV $$;;
        *Hangs*) exec sleep 100;;
        esac)");
    setVariable("HOME", "/home/kim/");
    setVariable("USER", "kim");
    const platform::ProcessResult result =
        platform::runProcess({tool, "--output", m_root / "r.txt", "--seconds", "2"}, 60);
    EXPECT_EQ(result.code, 1);
    EXPECT_TEXT(result.output, "[6/6]");
    const std::string report = platform::readFile(m_root / "r.txt", 1U << 20U).value_or("");
    for (const char* part :
         {"(complete)\n4 passed, 5 failed, 1 skipped", "loaded ~//rocm, /media/<user>/x", "skimming",
          "test64: did not start", "Skips/0: no arrays", "wrong in ~/", "crashed (11) Device/A.Crashes/1",
          "hung Device/A.Hangs/1", "failed Device/A.Lies/1", "timed 1"})
        EXPECT_TEXT(report, part);
    EXPECT_FALSE(contains(report, "\\kim"));
    EXPECT_TEXT(platform::runProcess({tool, "--output", m_root / "absent/r.txt"}, 60).output, "cannot write");
}

} // namespace
} // namespace orochi::test
