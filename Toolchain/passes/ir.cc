#include "ir.h"

#include "../../Orochi/platform/text.h"
#include "../jobs/plan.h"

#include <algorithm>
#include <cctype>

namespace orochi::toolchain::ir {
namespace {

constexpr size_t kNone = Text::npos;

bool isInName(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || contains("$._-", Text(&c, 1)); }

size_t roundUp(size_t size, size_t alignment) { return (size + alignment - 1) / alignment * alignment; }

size_t powerOfTwoFrom(size_t size) {
    size_t power = 1;
    while (power < size) power *= 2;
    return power;
}

bool take(Text& text, Text start) {
    text = trim(text);
    if (!startsWith(text, start)) return false;
    text.remove_prefix(start.size());
    return true;
}

size_t takeNumber(Text& text) {
    size_t number = 0;
    for (text = trim(text); !text.empty() && isDigit(text[0]); text.remove_prefix(1))
        number = number * 10 + static_cast<size_t>(text[0] - '0');
    return number;
}

// A quote within a string is always escaped as \22.
size_t endOfString(Text text, size_t quote) { return std::min(text.find('"', quote + 1), text.size() - 1) + 1; }

} // namespace

std::vector<Text> linesOf(Text module) {
    std::vector<Text> lines;
    for (size_t at = 0, end = 0; at < module.size(); at = end + 1) {
        end = std::min(module.find('\n', at), module.size());
        lines.push_back(module.substr(at, end - at - (end > at && module[end - 1] == '\r' ? 1 : 0)));
    }
    return lines;
}

Text symbolAt(Text line, size_t at) {
    if (at >= line.size()) return {};
    size_t end = at + 1;
    if (line.substr(end, 1) == "\"") return line.substr(at, endOfString(line, end) - at);
    while (end < line.size() && isInName(line[end])) ++end;
    return line.substr(at, end - at);
}

Text firstSymbol(Text line) {
    size_t at = 0;
    while ((at = line.find_first_of("@\"", at)) != kNone && line[at] == '"') at = endOfString(line, at);
    return symbolAt(line, at);
}

std::string nameOf(Text symbol) {
    std::string name;
    for (size_t i = 1; i < symbol.size(); ++i) {
        if (symbol[i] == '"') continue;
        if (symbol[i] != '\\' || symbol[++i] == '\\')
            name += symbol[i];
        else
            name += static_cast<char>(std::stoi(std::string(symbol.substr(i++, 2)), nullptr, 16));
    }
    return name;
}

std::vector<Text> listAt(Text line, size_t open) {
    std::vector<Text> items;
    int depth = 0;
    for (size_t i = open + 1, start = i; i < line.size() && depth >= 0; ++i) {
        if (line[i] == '"') i = endOfString(line, i) - 1;
        depth += int(contains("([{<", line.substr(i, 1))) - int(contains(")]}>", line.substr(i, 1)));
        if (depth > 0 || (depth == 0 && line[i] != ',')) continue;
        if (i != start) items.push_back(trim(line.substr(start, i - start)));
        start = i + 1;
    }
    return items;
}

std::string withSymbols(Text text, FunctionRef<std::string(Text)> rename) {
    std::string result;
    size_t copied = 0;
    for (size_t at = 0; (at = text.find_first_of("@\"", at)) != kNone;) {
        const Text symbol = text[at] == '@' ? symbolAt(text, at) : "";
        if (const std::string name = symbol.empty() ? "" : rename(symbol); !name.empty()) {
            result.append(text, copied, at - copied).append(name);
            copied = at + symbol.size();
        }
        at = symbol.empty() ? endOfString(text, at) : at + symbol.size();
    }
    return result.append(text, copied);
}

std::string replaced(Text text, Text from, Text to) {
    std::string result;
    size_t copied = 0, quote = text.find('"');
    for (size_t at = 0; (at = text.find(from, at)) != kNone;) {
        size_t outside = 0;
        for (; quote < at; quote = text.find('"', outside)) outside = endOfString(text, quote);
        if (outside > at) {
            at = outside;
            continue;
        }
        result.append(text, copied, at - copied).append(to);
        copied = at += from.size();
    }
    return result.append(text, copied);
}

std::string bytesConstant(Text bytes) {
    constexpr Text kDigits = "0123456789ABCDEF";
    std::string text = concat('[', bytes.size(), " x i8] c\"");
    for (const unsigned char byte : bytes) {
        if (byte >= ' ' && byte < 127 && byte != '"' && byte != '\\')
            text += static_cast<char>(byte);
        else
            text += {'\\', kDigits[byte / 16], kDigits[byte % 16]};
    }
    return text += '"';
}

bool definesKernel(Text line) {
    const Text head = startsWith(line, "define ") ? line.substr(0, line.find('@')) : "";
    return contains(head, " ptx_kernel ") || contains(head, " amdgpu_kernel ");
}

size_t kindOfVariable(Text line) {
    if (!startsWith(line, "@")) return kNone;
    const size_t start = firstSymbol(line).size();
    const size_t kind = std::min(line.find(" global ", start), line.find(" constant ", start));
    return kind < line.find('"', start) ? kind + 1 : kNone;
}

Types::Types(const std::vector<Text>& lines) {
    constexpr Text kDefinition = " = type ";
    for (const Text line : lines)
        if (const Text name = startsWith(line, "%") ? symbolAt(line, 0) : ""; !name.empty())
            m_named.emplace(name, line.substr(std::min(name.size() + kDefinition.size(), line.size())));
}

Layout Types::read(Text& text) const {
    if (const bool isPacked = take(text, "<{"); isPacked || take(text, "{")) {
        Layout whole;
        while (!take(text, isPacked ? "}>" : "}")) {
            const Layout member = read(text);
            whole.alignment = std::max(whole.alignment, isPacked ? 1 : member.alignment);
            whole.size = roundUp(whole.size, isPacked ? 1 : member.alignment) + member.size;
            whole.hasLongDouble |= member.hasLongDouble;
            take(text, ",");
        }
        return {roundUp(whole.size, whole.alignment), whole.alignment, whole.hasLongDouble};
    }
    if (const bool isVector = take(text, "<"); isVector || take(text, "[")) {
        const size_t count = takeNumber(text);
        take(text, "x");
        const Layout element = read(text);
        take(text, isVector ? ">" : "]");
        const size_t size = count * element.size;
        return isVector ? Layout{powerOfTwoFrom(size), powerOfTwoFrom(size)}
                        : Layout{size, element.alignment, element.hasLongDouble};
    }
    if (startsWith(text, "%")) {
        const Text name = symbolAt(text, 0);
        text.remove_prefix(name.size());
        if (Text definition = m_named.at(name); m_known.count(name) == 0) m_known.emplace(name, read(definition));
        return m_known[name];
    }
    if (take(text, "x86_fp80") || take(text, "fp128")) return {16, 16, true};
    size_t size = 0;
    if (take(text, "i")) size = powerOfTwoFrom((takeNumber(text) + 7) / 8);
    constexpr std::pair<Text, size_t> kScalars[] = {
        {"ptr", 8}, {"double", 8}, {"float", 4}, {"half", 2}, {"bfloat", 2}};
    for (const auto& [name, bytes] : kScalars)
        if (size == 0 && take(text, name)) size = bytes;
    if (size == 0) throw Failure(concat("clang wrote a type that oroc++ does not know: ", text.substr(0, 40)));
    if (take(text, "addrspace(")) text.remove_prefix(text.find(')') + 1);
    return {size, size};
}

std::vector<Parameter> Types::parametersOf(Text line) const {
    const Text symbol = firstSymbol(line);
    std::vector<Parameter> parameters;
    size_t end = 0;
    for (const Text declaration : listAt(line, static_cast<size_t>(symbol.data() - line.data()) + symbol.size())) {
        Parameter& parameter = parameters.emplace_back();
        const size_t passing = std::min(declaration.find(" byval("), declaration.find(" byref("));
        parameter.isInMemory = passing != kNone;
        const Text start = declaration.substr(parameter.isInMemory ? declaration.find('(', passing) + 1 : 0);
        Text rest = start;
        parameter.layout = read(rest);
        parameter.type = trim(start.substr(0, static_cast<size_t>(rest.data() - start.data())));
        if (parameter.isInMemory && take(rest, ") align ")) parameter.layout.alignment = takeNumber(rest);
        parameter.offset = roundUp(end, parameter.layout.alignment);
        end = parameter.offset + parameter.layout.size;
    }
    return parameters;
}

} // namespace orochi::toolchain::ir
