#include "kernel_names.h"

#include "../../abi/host_device.h"
#include "../../platform/elf.h"
#include "../../platform/text.h"

#include <algorithm>
#include <cstdint>
#include <set>

namespace orochi::compile {
namespace {

std::vector<Symbol> listElfSymbols(std::string_view code) {
    constexpr unsigned kCudaObject = 13, kCudaEntry = 0x10;
    const elf::File file{Bytes(code)};
    std::vector<Symbol> symbols;
    std::set<std::string> seen;
    for (uint64_t i = 0; i < file.header.sectionCount; ++i) {
        const elf::Section table = file.section(i);
        if (table.type != elf::Section::kSymbols && table.type != elf::Section::kDynamicSymbols) continue;
        for (uint64_t row = 0; row < file.rowCount<elf::Symbol>(table); ++row) {
            const auto symbol = file.row<elf::Symbol>(table, row);
            if (symbol.section == 0) continue;
            const std::string name = file.nameOf(symbol, table);
            if (name.empty() || !seen.insert(name).second) continue;
            if (file.header.machine == elf::kAmdGpu && endsWith(name, ".kd"))
                symbols.push_back(decodeSymbol(name.substr(0, name.size() - 3), true));
            else if (file.header.machine == elf::kCuda && symbol.type() == elf::Symbol::kFunction &&
                     (symbol.other & kCudaEntry) != 0)
                symbols.push_back(decodeSymbol(name, true));
            else if (symbol.type() == elf::Symbol::kObject || symbol.type() == kCudaObject)
                symbols.push_back(decodeSymbol(name, false));
        }
    }
    return symbols;
}

std::vector<Symbol> listHostSymbols(std::string_view code) {
    std::vector<Symbol> symbols = listElfSymbols(code.substr((std::min)(sizeof(host::ImageHeader), code.size())));
    for (size_t at = 0; (at = code.find(host::kKernelMarker, at)) != std::string_view::npos; ++at) {
        const std::string_view lowered = code.substr(at, code.find('\0', at) - at);
        symbols.push_back({std::string(lowered), std::string(lowered.substr(lowered.rfind(' ') + 1)), true, false});
    }
    return symbols;
}

std::vector<Symbol> listPtxSymbols(std::string_view ptx) {
    std::vector<Symbol> symbols;
    for (const std::string& line : split(ptx, "\n")) {
        const std::vector<std::string> words =
            line[0] == '.' ? split(line.substr(0, line.find_first_of("([=;")), " \t") : std::vector<std::string>();
        const auto has = [&](const char* word) { return std::count(words.begin(), words.end(), word) != 0; };
        if (!has(".extern") && (has(".entry") || has(".global") || has(".const")))
            symbols.push_back(decodeSymbol(words.back(), has(".entry")));
    }
    return symbols;
}

} // namespace

// Reads as much of an Itanium name as precedes its types.
Symbol decodeSymbol(std::string_view lowered, bool isKernel) {
    Symbol symbol = {std::string(lowered), std::string(lowered), isKernel, false};
    std::string_view rest = lowered.substr((std::min)(lowered.find("_Z"), lowered.size()));
    // nvrtc puts a prefix before a static name in relocatable code.
    if (rest.empty() || (rest.size() != lowered.size() && !startsWith(lowered, "__nv_static_"))) return symbol;
    const bool isNested = startsWith(rest, "_ZN");
    rest.remove_prefix(isNested ? 3 : 2);
    std::vector<std::string> parts;
    do {
        if (startsWith(rest, "L")) rest.remove_prefix(1);
        size_t length = 0;
        for (; !rest.empty() && isDigit(rest[0]) && length < lowered.size(); rest.remove_prefix(1))
            length = length * 10 + static_cast<size_t>(rest[0] - '0');
        if (length == 0 || length > rest.size()) break;
        if (!startsWith(rest, "_GLOBAL__N") && !startsWith(rest, "_INTERNAL_"))
            parts.emplace_back(rest.substr(0, length));
        rest.remove_prefix(length);
    } while (isNested);
    if (!parts.empty()) symbol.name = join(parts, "::");
    symbol.isTemplate = startsWith(rest, "I");
    return symbol;
}

std::optional<std::vector<Symbol>> listSymbols(std::string_view code) {
    if (startsWith(code, elf::kMagic)) return listElfSymbols(code);
    if (startsWith(code, host::kImageMagic)) return listHostSymbols(code);
    if (contains(code.substr(0, code.find('\0')), ".target")) return listPtxSymbols(code);
    return std::nullopt;
}

std::string targetOfCode(std::string_view code) {
    const auto wordAfter = [&](std::string_view marker) {
        const std::string_view rest =
            code.substr((std::min)(code.find(marker), code.size() - marker.size()) + marker.size());
        return std::string(rest.substr(0, rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-")));
    };
    if (!startsWith(code, elf::kMagic))
        return contains(code, "\n.target sm_") ? "compute_" + wordAfter("\n.target sm_") : "";
    const elf::Header header = elf::File(Bytes(code)).header;
    if (header.machine != elf::kCuda) return "";
    // The number moved with version 8 of NVIDIA's ABI.
    return concat("sm_", header.flags >> (header.abiVersion >= 8 ? 8U : 0U) & 0xFFU);
}

bool isRelocatableCubin(std::string_view code) {
    const elf::Header header = elf::File(Bytes(code)).header;
    return startsWith(code, elf::kMagic) && header.type == elf::Header::kRelocatable && header.machine == elf::kCuda;
}

} // namespace orochi::compile
