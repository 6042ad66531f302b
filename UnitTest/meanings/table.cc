#include "table.h"

#include <Orochi/platform/text.h>

#include <map>

namespace orochi::test::meanings {
namespace {

using Texts = std::vector<std::string>;

const Texts kResultTypes = {"bool",     "signed char", "unsigned char", "short",     "unsigned short",     "int",
                            "unsigned", "long",        "unsigned long", "long long", "unsigned long long", "float",
                            "double"};
const Texts kSmallFloats = {"__half", "__half2", "__nv_bfloat16", "__nv_bfloat162"};

// No name here is a built-in's, so the kernel mentions only what its functions do.
constexpr const char* kPrelude = R"(
typedef unsigned long long Word;
template <class T> struct Code { static constexpr unsigned kValue = 99, kFraction = 0; };
#define TYPE(T, code, fraction) template <> struct Code<T> { static constexpr unsigned kValue = code, kFraction = fraction; };
template <class T> __device__ T load(const Word* from) {
    T value;
    memcpy(&value, from, sizeof value);
    return value;
}
__device__ inline Word withOneNan(Word bits, unsigned width, unsigned fraction) {
    const Word size = bits & ~0ULL >> (65 - width), infinity = ~0ULL >> (65 - width) >> fraction << fraction;
    return size > infinity ? infinity + 1 : bits & ~0ULL >> (64 - width);
}
template <class T> __device__ void keep(Word* result, unsigned* type, T value) {
    constexpr unsigned kFraction = Code<T>::kFraction;
    Word bits = 0;
    memcpy(&bits, &value, sizeof value);
    if (kFraction > 10) bits = withOneNan(bits, sizeof value * 8, kFraction);
    if (kFraction != 0 && kFraction <= 10) bits = withOneNan(bits, 16, kFraction) | withOneNan(bits >> 16, 16, kFraction) << 16;
    *result = bits;
    if (blockIdx.x == 0 && threadIdx.x == 0) *type = Code<T>::kValue;
}
)";

std::string spelled(const std::string& type) {
    static const std::map<std::string, std::string> kNames = {
        {"ushort", "unsigned short"},     {"ulong", "unsigned long"},   {"llong", "long long"},
        {"ullong", "unsigned long long"}, {"half", "__half"},           {"half2", "__half2"},
        {"bfloat", "__nv_bfloat16"},      {"bfloat2", "__nv_bfloat162"}};
    return kNames.count(type) != 0 ? kNames.at(type) : type;
}

void expandBraces(Texts& lines, const std::string& line) {
    const size_t open = line.find('{'), close = line.find('}');
    if (open == std::string::npos) return lines.push_back(line);
    for (size_t start = open + 1, end = 0; start <= close; start = end + 1) {
        end = line.find_first_of(",}", start);
        expandBraces(lines, line.substr(0, open) + line.substr(start, end - start) + line.substr(close + 1));
    }
}

// "ptx r add.u32" is that instruction on the arguments, with a result for the constraint r. More words are operands.
std::string spelled(const Function& function) {
    if (!startsWith(function.expression, "ptx ")) return function.expression;
    const Texts words = split(function.expression, " ");
    Texts operands = {"%0"}, inputs;
    for (const std::string& type : function.types) {
        operands.push_back(concat('%', operands.size()));
        inputs.push_back(concat(contains(type, "long") ? "\"l\"(" : "\"r\"(", "abc"[inputs.size()], ')'));
    }
    operands.insert(operands.end(), words.begin() + 3, words.end());
    return concat("[&] { ", words[1] == "l" ? "Word" : "unsigned", " r; asm(\"", words[2], ' ', join(operands, ", "),
                  ";\" : \"=", words[1], "\"(r) : ", join(inputs, ", "), "); return r; }()");
}

} // namespace

std::string Function::name() const { return concat(join(types, " "), ": ", expression); }

std::string resultType(uint32_t code) {
    if (code < kResultTypes.size()) return kResultTypes[code];
    return code - kResultTypes.size() < kSmallFloats.size() ? kSmallFloats[code - kResultTypes.size()] : "another type";
}

std::string Group::source() const {
    std::string text;
    for (const std::string& header : headers) text += concat("#include ", header, '\n');
    text += kPrelude;
    for (uint32_t code = 0; code < kResultTypes.size() + kSmallFloats.size(); ++code) {
        const std::string type = resultType(code);
        const bool isHalf = contains(type, "half"), isBfloat = contains(type, "bfloat");
        if ((isHalf && !contains(text, "fp16.h")) || (isBfloat && !contains(text, "bf16.h"))) continue;
        const int fraction = isHalf ? 10 : isBfloat ? 7 : type == "float" ? 23 : type == "double" ? 52 : 0;
        text += concat("TYPE(", type, ", ", code, ", ", fraction, ")\n");
    }
    text += concat("extern \"C\" __global__ void k(Word* results, unsigned* types, const Word* inputs) {\n",
                   "const Word row = blockIdx.y, i = blockIdx.x * blockDim.x + threadIdx.x;\n", "inputs += row * ",
                   kMostArguments * kInputs, " + i;\n",
                   // An atomic works on the thread's own result: after(atomicOr(cell(a), b)) is the new value.
                   "Word* const own = results + row * ", kInputs, " + i;\n",
                   "const auto cell = [=](auto v) { return &(*(decltype(v)*)own = v); };\n",
                   "const auto after = [=](auto old) { return decltype(old)(*(volatile decltype(old)*)own); };\n",
                   "switch (row) {\n");
    for (size_t row = 0; row < functions.size(); ++row) {
        text += concat("case ", row, ": {");
        for (size_t n = 0; n < functions[row].types.size(); ++n)
            text += concat(" auto ", "abc"[n], " = load<", spelled(functions[row].types[n]), ">(inputs + ", n * kInputs,
                           ");");
        text += concat(" keep(own, types + row, (", spelled(functions[row]), ")); } break;\n");
    }
    return text + "}\n}\n";
}

std::vector<Group> readTable(const std::string& text) {
    std::vector<Group> groups;
    for (const std::string& line : split(text, "\n")) {
        if (line[0] == '[') {
            const Texts words = split(line, "[] ");
            Group& group = groups.emplace_back();
            group.name = words[0];
            for (const std::string& word : words)
                if (word[0] == '<') group.headers.push_back(word);
            group.hasFastMaths = contains(line, "fast-math");
        } else if (line[0] != '#') {
            Texts lines;
            expandBraces(lines, line);
            for (const std::string& one : lines)
                groups.back().functions.push_back(
                    {split(one.substr(0, one.find(':')), " "), one.substr(one.find(':') + 2)});
        }
    }
    return groups;
}

} // namespace orochi::test::meanings
