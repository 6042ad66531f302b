// An ELF code object, loaded and relocated.
#pragma once

#include "bits.h"

#include <memory>
#include <string>
#include <vector>

namespace simulator {

/// What a kernel's symbol leads to. LLVM's AMDGPUUsage describes the fields.
struct KernelDescriptor {
    u32 sharedBytes, privateBytes, argumentBytes, unused;
    i64 entry;
    u32 reserved[5], resources3, resources1, resources2;
    u16 properties, preloadedArguments;

    unsigned waveSize() const { return (properties >> 10 & 1) != 0 ? 32 : 64; }
    bool hasDynamicStack() const { return (properties >> 11 & 1) != 0; }
};

struct Symbol {
    enum Kind { Variable, Kernel, Function };

    std::string name;
    u64 address;
    u32 size;
    Kind kind;
};

class CodeObject {
public:
    /// Kernels can use its memory until it is destroyed. Throws std::runtime_error for what it cannot load.
    CodeObject(const char* file, size_t size);
    ~CodeObject();
    CodeObject(const CodeObject&) = delete;
    CodeObject& operator=(const CodeObject&) = delete;

    const std::vector<Symbol>& symbols() const { return m_symbols; }

    u64 start() const { return addressOf(m_memory.get()); }
    u64 size() const { return m_memory.get_deleter().bytes; }

    /// The addresses of its instructions.
    u64 textStart() const { return m_textStart; }
    u64 textSize() const { return m_textSize; }

    /// The demangled name of the symbol that an address is in, followed by the offset if that is not 0.
    std::string describe(u64 address) const;

private:
    struct Unmap {
        size_t bytes;
        void operator()(char* memory) const;
    };

    std::unique_ptr<char, Unmap> m_memory;
    std::vector<u64> m_segments;
    std::vector<Symbol> m_symbols;
    u64 m_textStart = 0, m_textSize = 0;
};

} // namespace simulator
