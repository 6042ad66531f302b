// What a module's ELF file tells of its code and variables.
#include "../../Orochi/platform/elf.h"
#include "../image.h"
#include "module.h"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>

using namespace orochi;
using namespace orochi::host;

namespace {

// ABI 1 does not mark them. They are the static variables of functions, but a reference to the dynamic array, which
// has a guard.
bool isSharedInFirstAbi(std::string_view name, std::string_view bytes) {
    return startsWith(name, "_ZZ") && !contains(bytes, concat("_ZGV", name.substr(2)));
}

void noteSymbol(ihipModule_t& module, std::string_view name, const elf::Symbol& symbol, std::string_view bytes) {
    const bool isMarked = startsWith(name, kSharedPrefix);
    const ihipModule_t::Variable variable = {std::string(name.substr(isMarked ? kSharedPrefix.size() : 0)),
                                             symbol.value, symbol.size};
    module.isChecked |= name == kCheckedMark;
    if (symbol.type() == elf::Symbol::kObject) module.globals.push_back(variable);
    if (symbol.type() != elf::Symbol::kThreadLocal || symbol.size == 0) return;
    const bool isShared =
        isMarked || name == kDynamicShared || (module.abiVersion == 1 && isSharedInFirstAbi(name, bytes));
    (isShared ? module.sharedVariables : module.privateVariables).push_back(variable);
    module.threadLocalSize = std::max(module.threadLocalSize, variable.offset + variable.size);
}

} // namespace

void ihipModule_t::readTables(std::string_view bytes) {
    link_map* map = nullptr;
    dlinfo(library, RTLD_DI_LINKMAP, &map);
    base = map->l_addr;
    const elf::File tables{Bytes(bytes)};
    for (uint64_t i = 0; i < tables.header.sectionCount; ++i) {
        const elf::Section section = tables.section(i);
        const std::string name = tables.nameOf(section);
        if ((section.flags & (elf::Section::kAllocated | elf::Section::kThreadLocal)) == elf::Section::kAllocated)
            size = std::max(size, section.address + section.size);
        if (name == ".data" || name == ".bss") dataSections.push_back({"", section.address, section.size});
        hasLines |= name == ".debug_line";
        for (uint64_t r = 0; name == kCallsSection && r < tables.rowCount<CallRow>(section); ++r) {
            const auto row = tables.row<CallRow>(section, r);
            callRanks.emplace_back(section.address + r * sizeof row + row.distance, row.rank);
        }
        for (uint64_t r = 0; name == kKernelsSection && r < tables.rowCount<KernelRow>(section); ++r) {
            const auto row = tables.row<KernelRow>(section, r);
            needs[section.address + r * sizeof row + row.distance] = {row.sharedBytes, row.maxThreads};
        }
        for (uint64_t r = 0; section.type == elf::Section::kSymbols && r < tables.rowCount<elf::Symbol>(section); ++r) {
            const auto symbol = tables.row<elf::Symbol>(section, r);
            noteSymbol(*this, tables.nameOf(symbol, section), symbol, bytes);
        }
    }
    if (isChecked) wholeSpans = static_cast<std::atomic<size_t>*>(dlsym(library, kWholeSpans.data()));
    std::sort(callRanks.begin(), callRanks.end());
    const auto isBefore = [](const Variable& a, const Variable& b) { return a.offset < b.offset; };
    for (std::vector<Variable>* list : {&sharedVariables, &globals}) std::sort(list->begin(), list->end(), isBefore);
    const auto isShared = [&](const Variable& v) {
        return std::binary_search(sharedVariables.begin(), sharedVariables.end(), v, isBefore);
    };
    privateVariables.erase(std::remove_if(privateVariables.begin(), privateVariables.end(), isShared),
                           privateVariables.end());
}

char* ihipModule_t::threadLocalStorage() const {
    if (!dlsym(library, kDynamicShared.data())) return nullptr; // asking for it allocates the storage
    char* storage = nullptr;
    dlinfo(library, RTLD_DI_TLS_DATA, &storage);
    return storage;
}
