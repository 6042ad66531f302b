// GpuReport, beside scripts that stand in for the programs that it runs.
#include "../support/fakes.h"

namespace orochi::test {
namespace {

using GpuReport = FakeMachine;

TEST_F(GpuReport, SurvivesCrashesAndHangsAndHidesTheUser) {
    if (platform::kWindows) GTEST_SKIP() << "the stand-ins are shell scripts";
    const std::string built = platform::folderOf(platform::executablePath()) + "/GpuReport";
    if (!platform::exists(built)) GTEST_SKIP() << "GpuReport needs cxxopts and nlohmann_json";
    const std::string tool = m_root.copy(built, "GpuReport");
    const auto script = [&](const char* name, const std::string& text) {
        std::filesystem::permissions(m_root.write(name, "#!/bin/sh\n" + text), std::filesystem::perms::owner_all);
    };
    script("DeviceEnum", R"(echo "loaded $HOME/rocm, /media/Kim/x and C:\\Users\\kim\\y, skimming")");
    script("OroBench", "echo \"timed $2\"");
    script("Conformance", R"(file=${1#*json:}
        report() { echo '{"testsuites": [{"name": "Device\/A", "testsuite": ['"$1"']}]}' >"$file"; }
        case "$*" in
        *list_tests*) report '{"name": "Passes/0"}, {"name": "Skips/0"}, {"name": "Fails/0"}, {"name": "Crashes/1"},
            {"name": "Hangs/1"}, {"name": "Lies/1"}, {"name": "Hides/1"}';;
        *Passes*) report '{"name": "Passes/0", "result": "COMPLETED"}'; echo '[  SKIPPED ]';;
        *Skips*) report '{"name": "Skips/0", "result": "SKIPPED", "skip_reason": "no arrays"}';;
        *Lies*) echo '[  PASSED  ] 1 test.'; echo '{"testsuites": [' >"$file";;
        *Hides*) report '{"name": "Hides/1", "result": "COMPLETED", "failures": [{}]}';;
        *Fails*) echo "wrong in $HOME/a.cc"; exit 1;;
        *Crashes*) kill -SEGV $$;;
        *Hangs*) exec sleep 100;;
        esac)");
    setVariable("HOME", "/home/kim/");
    setVariable("USER", "kim");
    const platform::ProcessResult result =
        platform::runProcess({tool, "--output", m_root / "r.txt", "--seconds", "2"}, 60);
    EXPECT_EQ(result.code, 1);
    EXPECT_TEXT(result.output, "[7/7]");
    const std::string report = platform::readFile(m_root / "r.txt", 1U << 20U).value_or("");
    for (const char* part :
         {"(complete)\n4 passed, 6 failed, 1 skipped", "loaded ~//rocm, /media/<user>/x", "skimming",
          "test64: did not start", "Skips/0: no arrays", "wrong in ~/", "crashed (11) Device/A.Crashes/1",
          "hung Device/A.Hangs/1", "failed Device/A.Lies/1", "failed Device/A.Hides/1", "timed 1"})
        EXPECT_TEXT(report, part);
    EXPECT_FALSE(contains(report, "\\kim"));
    EXPECT_TEXT(platform::runProcess({tool, "--output", m_root / "absent/r.txt"}, 60).output, "cannot write");
    EXPECT_TEXT(platform::runProcess({tool, "--seconds", "0"}, 60).output, "--seconds needs a number");
}

} // namespace
} // namespace orochi::test
