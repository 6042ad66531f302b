// Lists the GPUs, or tells why they are not found.
#include <Orochi/Orochi.h>
#include <Orochi/platform/system.h>
#include <tools/run_tool.h>

#include <cstdio>

constexpr const char* kUsage = R"(Usage: DeviceEnum [--diagnose] [--json]

Lists every HIP and CUDA device, or says why there is none. Launches nothing.

  --diagnose  show the hardware, libraries and variables, and try a kernel on each device;
              the exit status is 1 if no GPU is usable
  --json      write JSON
)";

static int run(const std::vector<std::string>& words) {
    bool isDiagnosis = false;
    unsigned flags = 0;
    for (const auto& [option, value] : orochi::parseArguments(words, {"--diagnose", "--json"})) {
        if (option.empty()) throw orochi::UsageError("unknown argument " + value);
        if (option == "--diagnose") isDiagnosis = true;
        if (option == "--json") flags |= oroDiagnoseJson;
    }

    char* text = nullptr;
    const oroError_t result = isDiagnosis ? oroDiagnose(&text, flags, orochi::platform::executablePath().c_str())
                                          : oroDiagnose(&text, flags | oroDiagnoseListOnly);
    if (!text) throw std::runtime_error(oroGetLastErrorInfo()->message);
    std::fputs(text, stdout);
    oroFreeDiagnosis(text);
    return isDiagnosis && result != oroSuccess ? 1 : 0;
}

int main(int argc, char** argv) {
    return oroDiagnoseHelper(argc, argv) != 0 ? 0 : orochi::runTool("DeviceEnum", kUsage, argc, argv, run);
}
