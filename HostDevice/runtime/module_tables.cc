// What a module's ELF file tells of its code and variables.
#include "../image.h"
#include "module.h"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <cstring>

using namespace orochi;
using namespace orochi::host;

namespace {

// Zeros past the end.
class Elf {
public:
    explicit Elf(std::string_view bytes) : m_bytes(bytes), m_header(at<Elf64_Ehdr>(0)) {}

    template <class Visit>
    void forEachSection(Visit visit) const {
        for (size_t i = 0; i < m_header.e_shnum; ++i)
            visit(textAt(m_header.e_shstrndx, section(i).sh_name), section(i));
    }

    template <class Row, class Visit>
    void forEachRow(const Elf64_Shdr& table, Visit visit) const {
        for (size_t offset = 0; offset + sizeof(Row) <= std::min(table.sh_size, m_bytes.size()); offset += sizeof(Row))
            visit(at<Row>(table.sh_offset + offset), table.sh_addr + offset);
    }

    std::string_view textAt(size_t strings, size_t offset) const {
        const std::string_view rest = m_bytes.substr(std::min(section(strings).sh_offset + offset, m_bytes.size()));
        return rest.substr(0, rest.find('\0'));
    }

private:
    template <class T>
    T at(size_t offset) const {
        T value{};
        if (offset <= m_bytes.size() && sizeof value <= m_bytes.size() - offset)
            std::memcpy(&value, &m_bytes[offset], sizeof value);
        return value;
    }

    Elf64_Shdr section(size_t i) const { return at<Elf64_Shdr>(m_header.e_shoff + i * sizeof(Elf64_Shdr)); }

    std::string_view m_bytes;
    Elf64_Ehdr m_header;
};

// ABI 1 does not mark them. They are the static variables of functions, but a reference to the dynamic array, which
// has a guard.
bool isSharedInFirstAbi(std::string_view name, std::string_view elf) {
    return startsWith(name, "_ZZ") && !contains(elf, concat("_ZGV", name.substr(2)));
}

void noteSymbol(ihipModule_t& module, std::string_view name, const Elf64_Sym& symbol, std::string_view elf) {
    const bool isMarked = startsWith(name, kSharedPrefix);
    const ihipModule_t::Variable variable = {std::string(name.substr(isMarked ? kSharedPrefix.size() : 0)),
                                             symbol.st_value, symbol.st_size};
    module.isChecked |= name == kCheckedMark;
    if (ELF64_ST_TYPE(symbol.st_info) == STT_OBJECT) module.globals.push_back(variable);
    if (ELF64_ST_TYPE(symbol.st_info) != STT_TLS || symbol.st_size == 0) return;
    const bool isShared =
        isMarked || name == kDynamicShared || (module.abiVersion == 1 && isSharedInFirstAbi(name, elf));
    (isShared ? module.sharedVariables : module.privateVariables).push_back(variable);
    module.threadLocalSize = std::max(module.threadLocalSize, variable.offset + variable.size);
}

} // namespace

void ihipModule_t::readTables(std::string_view bytes) {
    link_map* map = nullptr;
    dlinfo(library, RTLD_DI_LINKMAP, &map);
    base = map->l_addr;
    const Elf elf(bytes);
    elf.forEachSection([&](std::string_view name, const Elf64_Shdr& section) {
        if ((section.sh_flags & (SHF_ALLOC | SHF_TLS)) == SHF_ALLOC)
            size = std::max(size, section.sh_addr + section.sh_size);
        if (name == ".data" || name == ".bss") dataSections.push_back({"", section.sh_addr, section.sh_size});
        hasLines |= name == ".debug_line";
        if (name == kCallsSection)
            elf.forEachRow<CallRow>(
                section, [&](CallRow row, uintptr_t at) { callRanks.emplace_back(at + row.distance, row.rank); });
        if (name == kKernelsSection)
            elf.forEachRow<KernelRow>(section, [&](KernelRow row, uintptr_t at) {
                needs[at + row.distance] = {row.sharedBytes, row.maxThreads};
            });
        if (section.sh_type == SHT_SYMTAB)
            elf.forEachRow<Elf64_Sym>(section, [&](const Elf64_Sym& symbol, uintptr_t /*at*/) {
                noteSymbol(*this, elf.textAt(section.sh_link, symbol.st_name), symbol, bytes);
            });
    });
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
