// Reads and edits LLVM's IR in the text form that clang writes. That keeps the driver free of LLVM's libraries.
#pragma once

#include "../../Orochi/platform/function_ref.h"

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace orochi::toolchain::ir {

using Text = std::string_view;

std::vector<Text> linesOf(Text module);

/// The symbol that starts at `at`, such as @f or @"?f@@YAXXZ".
Text symbolAt(Text line, size_t at);

/// The first symbol of a line, which is the one that it defines or declares.
Text firstSymbol(Text line);

/// Without its @, its quotes and its escapes.
std::string nameOf(Text symbol);

/// What is between the commas of the list whose parenthesis is at `open`.
std::vector<Text> listAt(Text line, size_t open);

/// These two leave strings alone. `rename` gives an empty text for a symbol that stays.
std::string withSymbols(Text text, FunctionRef<std::string(Text)> rename);
std::string replaced(Text text, Text from, Text to);

/// `[N x i8] c"..."`
std::string bytesConstant(Text bytes);

bool definesKernel(Text line);

/// Where a variable's line has the word `global` or `constant`, or npos for any other line.
size_t kindOfVariable(Text line);

struct Layout {
    size_t size = 0, alignment = 1;
    bool hasLongDouble = false;
};

struct Parameter {
    Text type;
    bool isInMemory = false; ///< it is passed by its address, and `type` is that of the value
    size_t offset = 0;
    Layout layout;
};

/// The sizes of a module's types.
class Types {
public:
    explicit Types(const std::vector<Text>& lines);

    /// Takes a type from the start of `text`.
    Layout read(Text& text) const;

    /// Those of a kernel's definition, packed as a launch passes them.
    std::vector<Parameter> parametersOf(Text line) const;

private:
    std::map<Text, Text> m_named;
    mutable std::map<Text, Layout> m_known;
};

} // namespace orochi::toolchain::ir
