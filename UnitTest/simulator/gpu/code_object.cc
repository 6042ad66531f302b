#include "code_object.h"

#include "address_space.h"

#include <Orochi/platform/elf.h>
#include <Orochi/platform/text.h>

#include <cstdlib>
#include <stdexcept>

#include <cxxabi.h>
#include <sys/mman.h>

namespace simulator {
namespace {

constexpr unsigned kAbsolute64 = 3, kRelative64 = 13; // the relocations that a linked code object has

namespace elf = orochi::elf;

void relocate(char* base, u64 size, const elf::File& file, const elf::Section& section) {
    const elf::Section table = file.section(section.link);
    for (u64 i = 0; i < file.rowCount<elf::Relocation>(section); ++i) {
        const auto relocation = file.row<elf::Relocation>(section, i);
        const auto symbol = file.row<elf::Symbol>(table, relocation.symbol);
        if ((relocation.type != kAbsolute64 && relocation.type != kRelative64) ||
            relocation.offset > size - sizeof(u64))
            throw std::runtime_error(orochi::concat("a relocation of type ", relocation.type, " is not known"));
        if (relocation.type == kAbsolute64 && symbol.section == 0)
            throw std::runtime_error("it does not define " + file.nameOf(symbol, table));
        const u64 value = addressOf(base) + symbol.value + u64(relocation.addend);
        std::memcpy(base + relocation.offset, &value, sizeof value);
    }
}

// Variables and kernels are those that it exports. Functions only serve messages, so the local ones count too.
void listSymbols(std::vector<Symbol>& list, const char* base, const elf::File& file, const elf::Section& section) {
    const bool isExports = section.type == elf::Section::kDynamicSymbols;
    for (u64 i = 0; i < file.rowCount<elf::Symbol>(section); ++i) {
        const auto symbol = file.row<elf::Symbol>(section, i);
        if (symbol.type() != (isExports ? elf::Symbol::kObject : elf::Symbol::kFunction)) continue;
        const std::string name = file.nameOf(symbol, section);
        const Symbol::Kind ofObject = orochi::endsWith(name, ".kd") ? Symbol::Kernel : Symbol::Variable;
        list.push_back(
            {name, addressOf(base) + symbol.value, u32(symbol.size), isExports ? ofObject : Symbol::Function});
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
    const elf::File tables{orochi::Bytes({file, size})};
    if (tables.declaredSize() > size) throw std::runtime_error("it is cut short");
    std::vector<elf::Segment> segments;
    for (u64 i = 0; i < tables.header.segmentCount; ++i)
        if (tables.segment(i).type == elf::Segment::kLoad) segments.push_back(tables.segment(i));
    u64 bytes = sizeof(u64);
    for (const elf::Segment& s : segments) bytes = std::max(bytes, s.address + std::max(s.memorySize, s.fileSize));
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) throw std::runtime_error("there is no memory for it");
    m_memory = {static_cast<char*>(memory), {bytes}};
    char* const base = m_memory.get();

    for (const elf::Segment& s : segments) std::memcpy(base + s.address, file + s.offset, s.fileSize);
    for (u64 i = 0; i < tables.header.sectionCount; ++i) {
        const elf::Section section = tables.section(i);
        if (section.type == elf::Section::kRelocations && (section.flags & elf::Section::kAllocated) != 0)
            relocate(base, bytes, tables, section);
        if (section.type == elf::Section::kDynamicSymbols || section.type == elf::Section::kSymbols)
            listSymbols(m_symbols, base, tables, section);
    }
    for (const elf::Segment& s : segments) {
        const u64 first = m_segments.emplace_back(start() + s.address);
        addRange({first, s.memorySize, Range::Code,
                  (s.flags & elf::Segment::kWritable) != 0 ? Range::ReadWrite : Range::Read});
        if ((s.flags & elf::Segment::kExecutable) != 0) m_textStart = first, m_textSize = s.memorySize;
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
