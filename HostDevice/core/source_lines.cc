#include "source_lines.h"

#include "../../Orochi/platform/process.h"
#include "../../Orochi/platform/text.h"
#include "../image.h"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

namespace orochi::host {

std::string describeLine(const std::string& path, const std::vector<uintptr_t>& returnOffsets) {
    constexpr int kSeconds = 60;
    if (returnOffsets.empty()) return "";
    std::vector<std::string> arguments = {"addr2line", "--inlines", "--exe=" + path};
    for (const uintptr_t offset : returnOffsets) arguments.push_back(hexadecimal(offset - 1));
    const platform::ProcessResult result = platform::runProcess(arguments, kSeconds);
    if (!result.succeeded()) return ", at a line that addr2line would tell if binutils were installed";
    std::string builtIn;
    for (const std::string& line : split(result.output, "\n")) {
        std::string place = line.substr(0, line.find(" (discriminator"));
        while (startsWith(place, "./")) place.erase(0, 2);
        if (startsWith(place, "addr2line") || !isDigit(place.back()) || endsWith(place, ":0")) continue;
        if (contains(place, kPreludeFolder) || startsWith(place, "/usr/include/")) continue;
        if (!contains(place, kBuiltInFolder)) return ", at " + place;
        builtIn = ", at " + place;
    }
    return builtIn;
}

std::string demangled(const std::string& symbol) {
    const std::unique_ptr<char, void (*)(void*)> full(
        startsWith(symbol, "_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr) : nullptr, std::free);
    return full ? full.get() : symbol;
}

std::string plainName(const std::string& symbol) {
    const std::string name = demangled(symbol);
    return name.substr(name.rfind(':') + 1);
}

} // namespace orochi::host
