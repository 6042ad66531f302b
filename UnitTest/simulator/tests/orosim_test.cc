// The launcher, as a user runs it.
#include "../../support/support.h"

namespace orochi::test {
namespace {

std::string builtProgram(const char* name) { return platform::folderOf(platform::executablePath()) + '/' + name; }

TEST(Orosim, GivesAProgramTheGpusThatWereAskedFor) {
    const platform::ProcessResult run = runTool("orosim", {"--arch=gfx90a", "--gpus", "2", builtProgram("DeviceEnum")});
    EXPECT_TRUE(run.succeeded()) << run.output;
    EXPECT_TEXT(run.output, "Device 1: Simulated GPU\n  gfx90a");
}

TEST(Orosim, PassesOnArgumentsAndTheExitStatus) {
    const platform::ProcessResult run = runTool("orosim", {"--", "sh", "-c", "echo \"$0\"; exit 7", "--seed $HOME"});
    EXPECT_EQ(run.code, 7);
    EXPECT_EQ(run.output, "--seed $HOME\n");
}

TEST(Orosim, LeavesAProgramTheSystemsOtherLibraries) {
    const platform::ProcessResult plain =
        platform::runProcess({"sh", "-c", "ldd /bin/bash | grep -o '/.*tinfo[^ ]*'"}, 60);
    EXPECT_TEXT(plain.output, "libtinfo");
    EXPECT_TEXT(runTool("orosim", {"ldd", "/bin/bash"}).output, std::string(trim(plain.output)));
}

TEST(Orosim, WorksFromAFolderWithABlank) {
    const TemporaryFolder folder;
    folder.copy(builtLibrary("SimulatedGpu"), "lib/libSimulatedGpu.so");
    const platform::ProcessResult run =
        platform::runProcess({folder.copy(builtProgram("orosim"), "bin/orosim"), builtProgram("DeviceEnum")}, 60);
    EXPECT_TEXT(run.output, "Device 0: Simulated GPU");
}

TEST(Orosim, NamesWhatIsWrongWithItsArguments) {
    const std::pair<std::vector<std::string>, const char*> cases[] = {
        {{"--arch", "gfx803", "true"}, "\"gfx803\", and must be one of gfx90a, gfx942, gfx1030, gfx1100, gfx1201"},
        {{"--seed", "x", "true"}, "\"x\", and must be a whole number"},
        {{"--gpus", "0", "true"}, "from 1 to 8"},
        {{"--arch"}, "--arch needs a value"},
        {{"--fast", "true"}, "unknown option --fast"},
        {{}, "name a program"},
        {{"--hip", "/nowhere", "true"}, "there is no lib/libamdhip64.so in /nowhere"},
        {{"/nowhere/program"}, "cannot run /nowhere/program: No such file"}};
    for (const auto& [arguments, message] : cases) {
        const platform::ProcessResult run = runTool("orosim", arguments);
        EXPECT_FALSE(run.succeeded());
        EXPECT_TEXT(run.output, message);
    }
}

} // namespace
} // namespace orochi::test
