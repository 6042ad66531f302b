#include "link.h"

#include "../../Orochi/platform/text.h"
#include "../image.h"
#include "flags.h"

namespace orochi::host {

static std::string headerOf(const Part& part) {
    return concat("OROPART ", oro_host::kAbiVersion, " host", part.waveSize, part.checks ? kCheckFeature : "", '\n');
}

std::string toBitcode(const Part& part) { return headerOf(part) + part.assembly; }

std::optional<Part> fromBitcode(std::string_view bitcode) {
    for (const unsigned waveSize : {32U, 64U})
        for (const bool checks : {false, true})
            if (const std::string header = headerOf({waveSize, true, checks, ""}); startsWith(bitcode, header))
                return Part{waveSize, true, checks, std::string(bitcode.substr(header.size()))};
    return std::nullopt;
}

bool link(std::string& image, const std::vector<Part>& parts, Toolchain& toolchain) {
    for (const Part& part : parts)
        if (headerOf(part) != headerOf(parts[0]))
            return toolchain.complain("the parts were compiled for different targets");
    const std::string output = toolchain.folder() + "/kernel.so";
    Arguments arguments = linkFlags(parts[0].checks);
    arguments.insert(arguments.end(), {"-o", output});
    for (const std::string& assembly : annotateAssembly(parts)) {
        arguments.push_back(concat(toolchain.folder(), "/part", arguments.size(), ".s"));
        if (!toolchain.write(arguments.back(), assembly)) return false;
    }
    // Reading the C++ library is a third of a link's time, and few kernels need it.
    Arguments withoutCppLibrary = arguments;
    withoutCppLibrary.insert(withoutCppLibrary.end(), {"-nodefaultlibs", "-lm", "-lgcc", "-lc"});
    if (!toolchain.attempt(withoutCppLibrary) && !toolchain.invoke(arguments)) return false;
    std::string library;
    if (!toolchain.read(output, library)) return false;
    image = toImage(library, parts[0].waveSize);
    return true;
}

} // namespace orochi::host
