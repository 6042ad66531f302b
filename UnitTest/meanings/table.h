// Reads functions.txt, and makes a kernel and its inputs for each group.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace orochi::test::meanings {

constexpr size_t kInputs = 8192, kMostArguments = 3;

struct Function {
    std::vector<std::string> types;
    std::string expression;

    /// Its line in the table, with the braces expanded.
    std::string name() const;
};

struct Group {
    std::string name;
    std::vector<std::string> headers;
    bool hasFastMaths = false;
    std::vector<Function> functions;

    /// The kernel `k(results, types, inputs)` has a thread for each input, and a row of blocks for each function.
    std::string source() const;
};

std::vector<Group> readTable(const std::string& text);

/// The name of a type that the kernel reported.
std::string resultType(uint32_t code);

/// A row of kInputs words for each of kMostArguments. Edge values meet one another first, and the rest is seeded.
std::vector<uint64_t> inputsFor(const std::vector<std::string>& types);

} // namespace orochi::test::meanings
