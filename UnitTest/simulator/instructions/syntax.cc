// Reads the disassembler's text.
#include "instruction.h"

#include <Orochi/platform/text.h>

#include <tuple>
#include <utility>

namespace simulator {
namespace {

using orochi::contains;
using orochi::isDigit;
using orochi::startsWith;

bool removeEnds(std::string& text, std::string_view start, std::string_view end) {
    if (text.size() <= start.size() + end.size() || !startsWith(text, start) || !orochi::endsWith(text, end))
        return false;
    text = text.substr(start.size(), text.size() - start.size() - end.size());
    return true;
}

bool readNamed(const std::string& text, Operand& operand) {
    static const std::map<std::string, unsigned> kRegisters = {{"vcc", kVcc},
                                                               {"vcc_lo", kVcc},
                                                               {"vcc_hi", kVcc + 1},
                                                               {"m0", kM0},
                                                               {"exec", kExec},
                                                               {"exec_lo", kExec},
                                                               {"exec_hi", kExec + 1},
                                                               {"null", kNull},
                                                               {"src_scc", kScc},
                                                               {"flat_scratch", kFlatScratch},
                                                               {"flat_scratch_lo", kFlatScratch},
                                                               {"flat_scratch_hi", kFlatScratch + 1}};
    if (const auto found = kRegisters.find(text); found != kRegisters.end()) {
        operand.kind = Operand::Scalar;
        operand.index = found->second;
    } else if (text == "src_shared_base" || text == "src_private_base") {
        operand.kind = Operand::Integer;
        operand.integer = i64{text == "src_shared_base" ? kSharedAperture : kPrivateAperture} << 32;
    } else if (contains(text, "(") || text[0] == '[') {
        operand.kind =
            Operand::Field; // such as hwreg(...) or a list of registers, which its instruction reads from the bits
    } else {
        return text == "off";
    }
    return true;
}

bool readNumber(const std::string& text, Operand& operand) {
    constexpr u64 kTurnsPerRadian = 0x3fc45f306dc9c882; // the one constant that is printed inexactly
    if (!isDigit(text[text[0] == '-' ? 1 : 0])) return false;
    operand.kind = contains(text, ".") ? Operand::Real : startsWith(text, "0x") ? Operand::Literal : Operand::Integer;
    if (operand.kind != Operand::Real) {
        operand.integer = i64(std::stoull(text, nullptr, 0));
    } else if (startsWith(text, "0.159")) {
        operand.real = bitCast<double>(kTurnsPerRadian);
    } else { // 0.5 or a whole number, read so because the program's locale may want a comma
        const double size = contains(text, "0.5") ? 0.5 : std::abs(std::stoi(text));
        operand.real = text[0] == '-' ? -size : size;
    }
    return true;
}

bool readRegisters(const std::string& text, Operand& operand) {
    static const std::tuple<std::string_view, Operand::Kind, unsigned> kFiles[] = {
        {"ttmp", Operand::Scalar, kTrapTemporary},
        {"s", Operand::Scalar, 0},
        {"v", Operand::Vector, 0},
        {"a", Operand::Vector, kAccumulators}};
    const bool isRange = contains(text, "[");
    for (const auto& [prefix, kind, first] : kFiles) {
        const size_t digits = prefix.size() + (isRange ? 1 : 0);
        if (!startsWith(text, prefix) || digits >= text.size() || !isDigit(text[digits])) continue;
        const auto number = unsigned(std::stoul(text.substr(digits)));
        operand.kind = kind;
        operand.index = first + number;
        if (isRange) operand.count = unsigned(std::stoul(text.substr(text.find(':') + 1))) - number + 1;
        return true;
    }
    return false;
}

Operand parseOperand(std::string text) {
    Operand operand;
    if (removeEnds(text, "sext(", ")")) operand.rest = Operand::Sign;
    operand.negate = removeEnds(text, "neg(", ")") || (!isDigit(text[1]) && removeEnds(text, "-", ""));
    operand.absolute = removeEnds(text, "|", "|");
    if (const bool isHigh = removeEnds(text, "", ".h"); isHigh || removeEnds(text, "", ".l")) {
        operand.pickHalf(isHigh);
        operand.rest = Operand::Keep;
    }
    if (readNamed(text, operand) || readNumber(text, operand) || readRegisters(text, operand)) return operand;
    throw Stop{"the operand " + text + " is not known"};
}

} // namespace

std::vector<std::string> splitOutsideBrackets(const std::string& text, char separator) {
    std::vector<std::string> pieces(1);
    int depth = 0;
    for (const char c : text) {
        depth += int(c == '(' || c == '[') - int(c == ')' || c == ']');
        if (c != separator || depth > 0)
            pieces.back() += c;
        else if (!pieces.back().empty())
            pieces.emplace_back();
    }
    if (pieces.back().empty()) pieces.pop_back();
    return pieces;
}

// Commas separate the operands, and the modifiers follow the last of them after blanks.
Instruction parseInstruction(const std::string& text) {
    Instruction instruction;
    instruction.text = text;
    std::string& name = instruction.name = text.substr(0, text.find(' '));
    for (const std::string& part : splitOutsideBrackets(text.substr(name.size()), ',')) {
        bool isFirst = true;
        for (const std::string& word : splitOutsideBrackets(part)) {
            const size_t colon = std::min(word.find_first_of(":[("), word.size());
            const bool hasValue = colon < word.size() && word[colon] == ':';
            const bool isLoneFlag = startsWith(word, "sc") && !contains(text, ","); // as in buffer_inv sc0
            if (std::exchange(isFirst, false) && !hasValue && !isLoneFlag)
                instruction.operands.push_back(parseOperand(word));
            else
                instruction.modifiers.add(word.substr(0, colon), word.substr(hasValue ? colon + 1 : colon));
        }
    }
    for (const char* encoding : {"_dpp", "_sdwa", "_e32", "_e64"}) removeEnds(name, "", encoding);
    return instruction;
}

void Instruction::requireOperands(size_t count) const {
    if (operands.size() != count) throw Stop{orochi::concat("a form with ", operands.size(), " operands is not known")};
}

std::optional<std::string> Modifiers::take(const std::string& name) {
    auto node = m_values.extract(name);
    return node ? std::optional(std::move(node.mapped())) : std::nullopt;
}

i64 Modifiers::takeNumber(const std::string& name, i64 otherwise) {
    const std::optional<std::string> value = take(name);
    return value ? std::stoll(*value, nullptr, 0) : otherwise;
}

std::vector<unsigned> Modifiers::takeList(const std::string& name) {
    std::vector<unsigned> items;
    for (const char c : take(name).value_or(""))
        if (isDigit(c)) items.push_back(unsigned(c - '0'));
    return items;
}

void Modifiers::requireNone() const {
    if (!m_values.empty()) throw Stop{"the modifier " + m_values.begin()->first + " is not known"};
}

} // namespace simulator
