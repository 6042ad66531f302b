// Lists the GPUs, or tells why they are not found.
#include <Orochi/Orochi.h>
#include <Orochi/platform/system.h>

#include <cstdio>

constexpr const char* kUsage = R"(Usage: DeviceEnum [--diagnose] [--json]

Lists every HIP and CUDA device, or says why there is none. Launches nothing.

  --diagnose  show the hardware, libraries and variables, and try a kernel on each device;
              the exit status is 1 if no GPU is usable
  --json      write JSON
)";

int main(int argc, char** argv) {
    if (oroDiagnoseHelper(argc, argv) != 0) return 0;
    bool isDiagnosis = false;
    unsigned flags = 0;
    for (const std::string& argument : orochi::platform::programArguments(argc, argv)) {
        if (argument == "--diagnose") {
            isDiagnosis = true;
        } else if (argument == "--json") {
            flags |= oroDiagnoseJson;
        } else if (argument == "--help" || argument == "-h") {
            std::fputs(kUsage, stdout);
            return 0;
        } else {
            std::fprintf(stderr, "DeviceEnum: unknown argument %s\n%s", argument.c_str(), kUsage);
            return 2;
        }
    }

    char* text = nullptr;
    const oroError_t result = isDiagnosis ? oroDiagnose(&text, flags, orochi::platform::executablePath().c_str())
                                          : oroDiagnose(&text, flags | oroDiagnoseListOnly);
    if (!text) {
        std::fprintf(stderr, "DeviceEnum: %s\n", oroGetLastErrorInfo()->message);
        return 1;
    }
    std::fputs(text, stdout);
    oroFreeDiagnosis(text);
    return isDiagnosis && result != oroSuccess ? 1 : 0;
}
