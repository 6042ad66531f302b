// Runs a program on the simulated AMD GPU.
#include "gpu/settings.h"

#include <Orochi/platform/text.h>
#include <tools/run_tool.h>

#include <cerrno>
#include <filesystem>

#include <unistd.h>

namespace {

namespace fs = std::filesystem;
using namespace orochi;

constexpr const char* kUsage = R"(Usage: orosim [option...] program [argument...]
Runs a program, and all that it starts, with AMD's HIP on a simulated GPU.
  --arch NAME    gfx90a, gfx942, gfx1030, gfx1100 (the default) or gfx1201
  --seed N       shuffle the order of waves and blocks, and fill new memory with junk
  --gpus N       how many GPUs there are, up to 8
  --wait N       the seconds after which a kernel that only waits is stopped
  --trace        print each instruction as it runs
  --hip FOLDER   the HIP to use, in place of the one that this was built with
)";

constexpr const char* kLibrary = "libSimulatedGpu.so";

// The system's loader splits its lists at these characters, and has no way to quote them.
void prepend(const char* name, const std::string& item, const char* separators) {
    if (item.find_first_of(separators) != std::string::npos)
        throw std::runtime_error(concat(name, " cannot take ", item, ", as it has one of \"", separators, "\" in it"));
    const std::string rest = platform::rawVariable(name).value_or("");
    platform::setVariable(name, (rest.empty() ? item : concat(item, ':', rest)).c_str());
}

void useSimulator(const fs::path& hip) {
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") || !__builtin_cpu_supports("bmi2"))
        throw std::runtime_error("the simulated GPU needs a processor with AVX2, FMA and BMI2");
    if (!fs::exists(hip / "lib/libamdhip64.so"))
        throw std::runtime_error(concat("there is no lib/libamdhip64.so in ", hip.string(), ". Install HIP with ",
                                        "`micromamba create -p FOLDER -c conda-forge hip-runtime-amd=6.3.3`, and give ",
                                        "that folder with --hip"));
    const fs::path programs = fs::path(platform::executablePath()).parent_path();
    fs::path libraries = programs / "../lib";
    if (!fs::exists(libraries / kLibrary)) libraries = programs / ORO_SIMULATOR_INSTALLED_FOLDER;
    if (!fs::exists(libraries / kLibrary))
        throw std::runtime_error(concat(kLibrary, " is not in ", libraries.string()));
    prepend("LD_LIBRARY_PATH", libraries.lexically_normal(), ":;");
    prepend("LD_PRELOAD", kLibrary, ": "); // by its name alone, so that its path may have blanks

    // conda's HIP needs its own C++ library. The rest of its folder must not replace the system's libraries.
    if (fs::exists(hip / "lib/libstdc++.so.6")) prepend("LD_PRELOAD", hip / "lib/libstdc++.so.6", ": ");
    platform::setVariable("ROCM_PATH", hip.c_str());
    platform::setVariable("ORO_BACKEND", "hip");
    platform::setVariable("ORO_HIP_LIBRARY", (hip / "lib/libamdhip64.so").c_str());
    platform::setVariable("ORO_HIPRTC_LIBRARY", (hip / "lib/libhiprtc.so").c_str());
}

int run(const std::vector<std::string>& words) {
    const std::vector<Argument> arguments =
        parseArguments(words, {"--trace"}, {"--arch", "--seed", "--gpus", "--wait", "--hip"}, Operands::EndTheOptions);
    fs::path hip = ORO_SIMULATOR_HIP;
    std::vector<std::string> command;
    for (const auto& [option, value] : arguments) {
        if (option.empty()) command.push_back(value);
        if (option == "--arch") platform::setVariable("SIMULATED_GPU_ARCH", value.c_str());
        if (option == "--seed") platform::setVariable("SIMULATED_GPU_SEED", value.c_str());
        if (option == "--gpus") platform::setVariable("SIMULATED_GPU_COUNT", value.c_str());
        if (option == "--wait") platform::setVariable("SIMULATED_GPU_WAIT_SECONDS", value.c_str());
        if (option == "--trace") platform::setVariable("SIMULATED_GPU_TRACE", "1");
        if (option == "--hip") hip = value;
    }
    try {
        simulator::readSettings();
    } catch (const std::invalid_argument& error) {
        throw UsageError(error.what());
    }
    if (command.empty()) throw UsageError("name a program to run");
    useSimulator(fs::absolute(hip));

    std::vector<char*> pointers(command.size() + 1);
    std::transform(command.begin(), command.end(), pointers.begin(), [](std::string& text) { return text.data(); });
    execvp(pointers[0], pointers.data());
    throw std::system_error(errno, std::generic_category(), "cannot run " + command[0]);
}

} // namespace

int main(int argc, char** argv) { return runTool("orosim", kUsage, argc, argv, run); }
