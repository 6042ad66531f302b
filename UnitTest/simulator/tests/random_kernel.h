// A seeded random kernel, in C++ that both hiprtc and the host's compiler take. Its threads share nothing, and all
// that it computes is defined exactly, so both must give the same bits.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

namespace orochi::test {

class RandomKernel {
public:
    static constexpr unsigned kThreads = 100, kInputs = 4096;
    static constexpr unsigned kOwnBytes = 64; ///< of global, of shared and of private memory, for each thread

    explicit RandomKernel(uint32_t seed);

    /// For a GPU, it has the kernel `k(out, in, memory)`. For the host, that is a function which runs all the threads.
    const std::string& source() const { return m_source; }

    /// Row n of the output has a word for each thread, which is the digest of what this statement gave.
    const std::vector<std::string>& statements() const { return m_statements; }

    /// Many are at the edges of their types. Word i is for the type whose number is i modulo 16.
    std::vector<uint64_t> inputs();

private:
    struct Scope {
        bool isUniform; ///< its values are the same in all threads, so the scalar unit computes them
        int depth;
    };

    unsigned pick(size_t count) { return static_cast<unsigned>(m_random() % count); }
    std::string expand(std::string pattern, unsigned type, Scope scope);
    std::string leaf(unsigned type, Scope scope);
    std::string expression(unsigned type, Scope scope);
    std::string condition(Scope scope);
    std::string assignment();
    std::string block(unsigned statements, int nesting, bool isInLoop);
    std::string function(const std::string& head, unsigned statements);

    std::mt19937_64 m_random;
    std::vector<std::string> m_statements;
    bool m_hasCallee = false;
    std::string m_source;
};

} // namespace orochi::test
