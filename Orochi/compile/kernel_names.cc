#include "kernel_names.h"

#include "../platform/text.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <set>

namespace orochi::compile {
namespace {

constexpr uint16_t kCudaMachine = 190, kAmdMachine = 224;

// Zero past the end.
template <class T>
T fieldAt(std::string_view bytes, uint64_t offset) {
    T value{};
    if (offset <= bytes.size() && sizeof value <= bytes.size() - offset)
        std::memcpy(&value, &bytes[offset], sizeof value);
    return value;
}

std::vector<Symbol> listElfSymbols(std::string_view elf) {
    constexpr uint32_t kSymbolTable = 2, kDynamicSymbols = 11;
    constexpr uint64_t kSectionSize = 64, kSymbolSize = 24;
    constexpr unsigned kObject = 1, kFunction = 2, kCudaObject = 13, kCudaEntry = 0x10;
    const auto machine = fieldAt<uint16_t>(elf, 18);
    const auto section = [&](uint64_t i) { return fieldAt<uint64_t>(elf, 40) + i * kSectionSize; };
    std::vector<Symbol> symbols;
    std::set<std::string_view> seen;
    for (uint64_t i = 0; i < fieldAt<uint16_t>(elf, 60); ++i) {
        if (const auto type = fieldAt<uint32_t>(elf, section(i) + 4); type != kSymbolTable && type != kDynamicSymbols)
            continue;
        const auto start = fieldAt<uint64_t>(elf, section(i) + 24);
        const auto size = (std::min<uint64_t>)(fieldAt<uint64_t>(elf, section(i) + 32), elf.size());
        const auto names = fieldAt<uint64_t>(elf, section(fieldAt<uint32_t>(elf, section(i) + 40)) + 24);
        for (uint64_t at = 0; at < size; at += kSymbolSize) {
            const uint64_t offset = names + fieldAt<uint32_t>(elf, start + at);
            const unsigned type = fieldAt<uint8_t>(elf, start + at + 4) & 0xFU;
            if (offset >= elf.size() || fieldAt<uint16_t>(elf, start + at + 6) == 0) continue;
            const std::string_view name = elf.substr(offset, elf.find('\0', offset) - offset);
            if (!seen.insert(name).second) continue;
            if (machine == kAmdMachine && endsWith(name, ".kd"))
                symbols.push_back(decodeSymbol(name.substr(0, name.size() - 3), true));
            else if (machine == kCudaMachine && type == kFunction &&
                     (fieldAt<uint8_t>(elf, start + at + 5) & kCudaEntry) != 0)
                symbols.push_back(decodeSymbol(name, true));
            else if (type == kObject || type == kCudaObject)
                symbols.push_back(decodeSymbol(name, false));
        }
    }
    return symbols;
}

// The host device knows each kernel by a marker, a serial number and its name.
std::vector<Symbol> listHostSymbols(std::string_view code) {
    constexpr std::string_view kMarker = "oroHostKernel#";
    constexpr size_t kHeaderSize = 24;
    std::vector<Symbol> symbols = listElfSymbols(code.substr((std::min)(kHeaderSize, code.size())));
    for (size_t at = 0; (at = code.find(kMarker, at)) != std::string_view::npos; ++at) {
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
    if (startsWith(code, "\177ELF")) return listElfSymbols(code);
    if (startsWith(code, "OROHOST")) return listHostSymbols(code);
    if (contains(code.substr(0, code.find('\0')), ".target")) return listPtxSymbols(code);
    return std::nullopt;
}

std::string targetOfCode(std::string_view code) {
    const auto wordAfter = [&](std::string_view marker) {
        const std::string_view rest =
            code.substr((std::min)(code.find(marker), code.size() - marker.size()) + marker.size());
        return std::string(rest.substr(0, rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-")));
    };
    if (!startsWith(code, "\177ELF"))
        return contains(code, "\n.target sm_") ? "compute_" + wordAfter("\n.target sm_") : "";
    if (fieldAt<uint16_t>(code, 18) != kCudaMachine) return "";
    // The number moved with version 8 of NVIDIA's ABI.
    return concat("sm_", unsigned{fieldAt<uint8_t>(code, fieldAt<uint8_t>(code, 8) >= 8 ? 49 : 48)});
}

bool isRelocatableCubin(std::string_view code) {
    constexpr uint16_t kRelocatable = 1;
    return startsWith(code, "\177ELF") && fieldAt<uint16_t>(code, 16) == kRelocatable &&
           fieldAt<uint16_t>(code, 18) == kCudaMachine;
}

} // namespace orochi::compile
