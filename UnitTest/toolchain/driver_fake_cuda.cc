// The fake of NVIDIA's driver, but it prints the code and the launch that driver_windows.hip gives it.
#define cuModuleLoadData plainLoadData
#define cuModuleGetFunction plainGetFunction
#define cuLaunchKernel plainLaunchKernel
#include "../fakes/cuda.cc" // NOLINT(bugprone-suspicious-include)
#undef cuModuleLoadData
#undef cuModuleGetFunction
#undef cuLaunchKernel

#include <Orochi/platform/elf.h>

#include <cstdint>
#include <sstream>

FAKE_EXPORT int cuModuleLoadData(FakeModule** module, const char* image) {
    if (std::string_view(image, 4) == orochi::elf::kMagic) {
        orochi::elf::Header header{};
        std::memcpy(&header, image, sizeof header);
        const unsigned architecture = header.flags >> (header.abiVersion >= 8 ? 8U : 0U) & 0xFFU;
        std::printf("%s for sm_%u, ", header.machine == orochi::elf::kCuda ? "cubin" : "other code", architecture);
        return loadFakeModule(module, image);
    }
    // The target, and then the size of each parameter in bits or as an array of bytes
    std::istringstream text(image);
    bool isInEntry = false;
    for (std::string word; text >> word && !(isInEntry && word == ")");) {
        isInEntry = isInEntry || word == ".entry";
        if (word == ".target" && text >> word) std::printf("PTX for %s with sizes", word.c_str());
        if (isInEntry && (word == ".u32" || word == ".b32" || word == ".u64" || word == ".b64"))
            std::printf(" %s", word.c_str() + 2);
        if (isInEntry && word.back() == ']') std::printf(" %d", 8 * std::stoi(word.substr(word.find('[') + 1)));
    }
    std::printf(", ");
    return loadFakeModule(module, image);
}

FAKE_EXPORT int cuModuleGetFunction(FakeModule** function, FakeModule* module, const char* name) {
    std::printf("kernel %s, ", name);
    const bool isCubin = module->code.front() == orochi::elf::kMagic.front();
    return isCubin ? give(function, module) : getFakeFunction(function, module, name);
}

FAKE_EXPORT int cuLaunchKernel(FakeModule*, unsigned blocks, unsigned, unsigned, unsigned threads, unsigned, unsigned,
                               unsigned, void*, void** arguments, void**) {
    struct Pair {
        char tag;
        int32_t number;
    };
    const int32_t value = *static_cast<int32_t*>(arguments[1]);
    const Pair pair = *static_cast<Pair*>(arguments[3]);
    std::printf("%u blocks of %u, arguments %d %llu %c %d, ", blocks, threads, value,
                *static_cast<unsigned long long*>(arguments[2]), pair.tag, pair.number);
    std::fflush(stdout);
    return give(*static_cast<int32_t**>(arguments[0]), value + pair.number);
}
