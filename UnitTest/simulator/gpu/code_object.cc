#include "code_object.h"

#include "address_space.h"

#include <Orochi/platform/text.h>

#include <cstdlib>
#include <stdexcept>

#include <cxxabi.h>
#include <elf.h>
#include <sys/mman.h>

namespace simulator {
namespace {

constexpr unsigned kAbsolute64 = 3, kRelative64 = 13; // the relocations that a linked code object has

class ElfFile {
public:
    explicit ElfFile(std::string_view bytes) : m_bytes(bytes), m_header(table<Elf64_Ehdr>(0, 1)[0]) {}

    std::string_view part(u64 offset, u64 size) const {
        if (offset > m_bytes.size() || size > m_bytes.size() - offset) throw std::runtime_error("it is cut short");
        return m_bytes.substr(offset, size);
    }

    template <class T>
    std::vector<T> table(u64 offset, u64 count) const {
        const std::string_view bytes = part(offset, count * sizeof(T));
        std::vector<T> items(count);
        bytes.copy(reinterpret_cast<char*>(items.data()), bytes.size());
        return items;
    }

    template <class T>
    std::vector<T> entries(const Elf64_Shdr& section) const {
        return table<T>(section.sh_offset, section.sh_size / sizeof(T));
    }

    std::vector<Elf64_Phdr> segments() const { return table<Elf64_Phdr>(m_header.e_phoff, m_header.e_phnum); }
    std::vector<Elf64_Shdr> sections() const { return table<Elf64_Shdr>(m_header.e_shoff, m_header.e_shnum); }

    std::string nameOf(const Elf64_Sym& symbol, const Elf64_Shdr& symbols) const {
        const Elf64_Shdr names = sections().at(symbols.sh_link);
        const std::string_view rest = part(names.sh_offset, names.sh_size).substr(symbol.st_name);
        return std::string(rest.substr(0, rest.find('\0')));
    }

private:
    std::string_view m_bytes;
    Elf64_Ehdr m_header;
};

void relocate(char* base, u64 size, const ElfFile& elf, const Elf64_Shdr& section) {
    const Elf64_Shdr table = elf.sections().at(section.sh_link);
    const std::vector<Elf64_Sym> symbols = elf.entries<Elf64_Sym>(table);
    for (const Elf64_Rela& relocation : elf.entries<Elf64_Rela>(section)) {
        const auto type = unsigned(ELF64_R_TYPE(relocation.r_info));
        const Elf64_Sym& symbol = symbols.at(ELF64_R_SYM(relocation.r_info));
        if ((type != kAbsolute64 && type != kRelative64) || relocation.r_offset > size - sizeof(u64))
            throw std::runtime_error(orochi::concat("a relocation of type ", type, " is not known"));
        if (type == kAbsolute64 && symbol.st_shndx == SHN_UNDEF)
            throw std::runtime_error("it does not define " + elf.nameOf(symbol, table));
        const u64 value = addressOf(base) + symbol.st_value + u64(relocation.r_addend);
        std::memcpy(base + relocation.r_offset, &value, sizeof value);
    }
}

// Variables and kernels are those that it exports. Functions only serve messages, so the local ones count too.
void listSymbols(std::vector<Symbol>& list, const char* base, const ElfFile& elf, const Elf64_Shdr& section) {
    const unsigned wanted = section.sh_type == SHT_DYNSYM ? STT_OBJECT : STT_FUNC;
    for (const Elf64_Sym& symbol : elf.entries<Elf64_Sym>(section)) {
        if (unsigned(ELF64_ST_TYPE(symbol.st_info)) != wanted) continue;
        const std::string name = elf.nameOf(symbol, section);
        const Symbol::Kind ofObject = orochi::endsWith(name, ".kd") ? Symbol::Kernel : Symbol::Variable;
        list.push_back({name, addressOf(base) + symbol.st_value, u32(symbol.st_size),
                        wanted == STT_FUNC ? Symbol::Function : ofObject});
    }
}

std::string demangled(const std::string& name) {
    if (!orochi::startsWith(name, "_Z")) return name;
    const std::unique_ptr<char, void (*)(void*)> plain(abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr),
                                                       std::free);
    return plain ? plain.get() : name;
}

} // namespace

void CodeObject::Unmap::operator()(char* memory) const { munmap(memory, bytes); }

CodeObject::CodeObject(const char* file, size_t size) : m_memory(nullptr, {0}) {
    const ElfFile elf({file, size});
    std::vector<Elf64_Phdr> segments = elf.segments();
    segments.erase(std::remove_if(segments.begin(), segments.end(), [](const auto& s) { return s.p_type != PT_LOAD; }),
                   segments.end());
    u64 bytes = sizeof(u64);
    for (const Elf64_Phdr& s : segments) bytes = std::max(bytes, s.p_vaddr + std::max(s.p_memsz, s.p_filesz));
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) throw std::runtime_error("there is no memory for it");
    m_memory = {static_cast<char*>(memory), {bytes}};
    char* const base = m_memory.get();

    for (const Elf64_Phdr& s : segments) elf.part(s.p_offset, s.p_filesz).copy(base + s.p_vaddr, s.p_filesz);
    for (const Elf64_Shdr& section : elf.sections()) {
        if (section.sh_type == SHT_RELA && (section.sh_flags & SHF_ALLOC) != 0) relocate(base, bytes, elf, section);
        if (section.sh_type == SHT_DYNSYM || section.sh_type == SHT_SYMTAB) listSymbols(m_symbols, base, elf, section);
    }
    for (const Elf64_Phdr& s : segments) {
        const u64 first = m_segments.emplace_back(start() + s.p_vaddr);
        addRange({first, s.p_memsz, Range::Code, (s.p_flags & PF_W) != 0 ? Range::ReadWrite : Range::Read});
        if ((s.p_flags & PF_X) != 0) m_textStart = first, m_textSize = s.p_memsz;
    }
}

CodeObject::~CodeObject() {
    for (const u64 first : m_segments) removeRange(first, {Range::Code});
}

std::string CodeObject::describe(u64 address) const {
    for (const Symbol& symbol : m_symbols) {
        const u64 offset = address - symbol.address;
        if (offset >= symbol.size) continue;
        const std::string name =
            demangled(symbol.name.substr(0, symbol.name.size() - (symbol.kind == Symbol::Kernel ? 3 : 0)));
        return offset == 0 ? name : orochi::concat(name, " + ", offset);
    }
    return orochi::concat("byte ", address - start(), " of its code object");
}

} // namespace simulator
