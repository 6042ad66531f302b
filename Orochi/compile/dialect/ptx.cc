#include "ptx.h"

#include "../../platform/text.h"
#include "../sources/scanner.h"
#include "name_index.h"

#include <algorithm>
#include <set>

namespace orochi::compile {
namespace {

using Texts = std::vector<std::string>;

constexpr std::string_view kPtx = "::__oro::ptx::";

/// Every register is 64 bits wide here, and an instruction takes the bits that its type names.
class PtxTranslator {
public:
    explicit PtxTranslator(const Target& target) : m_target(target) {}

    void addOperand(std::string_view constraint, const std::string& expression) {
        const std::string name = concat("__oro_", m_operandCount++);
        const std::string real = contains(constraint, "f") ? "float" : contains(constraint, "d") ? "double" : "";
        const bool isWritten = contains(constraint, "=") || contains(constraint, "+");
        const std::string value = isWritten ? name + "_out" : concat('(', expression, ')');
        if (isWritten) m_body += concat("auto& ", value, " = (", expression, "); ");
        m_body += concat("unsigned long long ", name, " = ",
                         contains(constraint, "=") ? "0"
                         : real.empty()            ? concat("(unsigned long long)", value)
                                                   : concat("::__oro::bitsOf(", real, '(', value, "))"),
                         "; ");
        if (!isWritten) return;
        m_end += real.empty()
                     ? concat(kPtx, "Write(", value, ", ", name, "); ")
                     : concat(value, " = ::__oro::bitCast<", real, ">(::__oro::Bits<", real, ">(", name, ")); ");
    }

    std::string run(const std::string& text) {
        for (const std::string& statement : split(text, ";")) {
            const size_t start = statement.find_first_not_of(" {}");
            if (start != std::string::npos && !translate(statement.substr(start)))
                return refusal(std::string(trim(statement.substr(start))));
        }
        if (m_hasNewCarry) m_end += concat(kPtx, "KeptCarry() = __oro_carry; ");
        return concat("do { ", m_hasCarry ? "bool __oro_carry = false; " : "", m_body, m_end, "} while (0)");
    }

private:
    // Code that is never called may hold any instruction.
    std::string refusal(const std::string& instruction) const {
        std::string name = "__oro_lacks_" + instruction;
        std::replace_if(
            name.begin(), name.end(), [](char c) { return !isIdentifier(concat('_', c)); }, '_');
        return concat("do { __device__ void ", name, "() __attribute__((error(",
                      quoteForC(concat("the PTX instruction `", instruction, "` is not available on ", m_target.name,
                                       ", or has an operand that is not")),
                      "))); ", name, "(); } while (0)");
    }

    bool has(const std::string& function) const { return findBuiltInName("ptx::" + function, m_target) != nullptr; }

    /// Empty for what is not a register or an integer.
    std::string operand(std::string text) const {
        if (startsWith(text, "!") && !startsWith(text, "!!")) {
            const std::string negated = operand(text.substr(1));
            return negated.empty() ? "" : '!' + negated;
        }
        if (startsWith(text, "[")) {
            Texts terms = split(text, "[+]");
            for (std::string& term : terms)
                if ((term = operand(term)).empty()) return "";
            return join(terms, " + ");
        }
        if (text == "WARP_SZ") return "32";
        if (text == "_") return "__oro_sink";
        if (startsWith(text, "0f") || startsWith(text, "0d")) text[1] = 'x';
        const size_t digit = startsWith(text, "-") ? 1 : 0;
        if (text.size() > digit && isDigit(text[digit]))
            return isIdentifier('_' + text.substr(digit)) ? concat("(unsigned long long)", text) : "";
        const size_t percents = (std::min)(text.find_first_not_of('%'), text.size());
        std::string name = text.substr(percents);
        if (m_registers.count(name) != 0) return "__oro_ptx_" + name;
        if (percents == 1 && !name.empty() && name.find_first_not_of("0123456789") == std::string::npos)
            return "__oro_" + name;
        std::replace(name.begin(), name.end(), '.', '_');
        return percents != 0 && has("register_" + name) ? concat(kPtx, "register_", name, "()") : "";
    }

    bool declare(const Texts& words) {
        constexpr int kMostRegisters = 1024;
        for (const std::string& word : words) {
            if (word[0] == '.') continue;
            const Texts parts = split(word, "%<>"); // r<4> declares r0 to r3
            const std::vector<int> count = parts.size() == 2 ? numbersIn(parts[1]) : std::vector<int>();
            if (parts.empty() || !isIdentifier(parts[0]) || (!count.empty() && count[0] > kMostRegisters)) return false;
            for (int i = 0; i < (count.empty() ? 1 : count[0]); ++i)
                if (const std::string name = count.empty() ? parts[0] : concat(parts[0], i);
                    m_registers.insert(name).second)
                    m_body += concat("unsigned long long __oro_ptx_", name, " = 0; ");
        }
        return true;
    }

    // mov packs registers into a wider one, or unpacks it.
    static std::string moveParts(const Texts& operands, bool unpacks, size_t bits) {
        const size_t count = operands.size() - 1, width = bits / count;
        const std::string mask = concat(" & ", kPtx, "LowBits(", width, ')');
        std::string text = unpacks ? concat("const auto __oro_whole = ", operands.back(), "; ") : operands[0] + " = 0";
        for (size_t i = 0; i < count; ++i)
            text += unpacks ? concat(operands[i], " = __oro_whole >> ", i * width, mask, "; ")
                            : concat(" | (", operands[i + 1], mask, ") << ", i * width);
        return text + ';';
    }

    /// Empty if the instruction is not known.
    std::string call(const std::string& opcode, Texts operands, const std::string& statement) {
        std::string name;
        Texts types;
        const bool isAccess = startsWith(opcode, "ld.") || startsWith(opcode, "st.");
        for (const std::string& part : split(opcode, ".")) {
            const bool isCopiedFloat =
                (name == "mov" || name == "selp" || isAccess) && (part == "f32" || part == "f64");
            if (isCopiedFloat || isAmong(part, " u8 s8 b8 u16 s16 b16 u32 s32 b32 u64 s64 b64 pred "))
                types.push_back(concat(kPtx, isCopiedFloat ? 'b' + part.substr(1) : part));
            else if (isAccess && isAmong(part, " volatile relaxed acquire release cg cv wt "))
                name = opcode.substr(0, 2) + "_ordered";
            else if (!isAccess || !isAmong(part, " global weak nc ca cs lu wb cta gpu sys "))
                name += (name.empty() ? "" : "_") + part;
        }
        if (isAmong(name, " and or xor not ")) name += '_';
        if (!has(name) || startsWith(name, "register_")) return "";
        if (const size_t brace = statement.find('{'); brace != std::string::npos)
            return name == "mov" && operands.size() > 1
                       ? moveParts(operands, brace < statement.find(','), endsWith(opcode, "64") ? 64 : 32)
                       : "";
        const bool hasResult = !types.empty() && name != "nanosleep" && !startsWith(opcode, "st."),
                   hasPredicate = contains(statement, "|");
        const size_t results = hasPredicate ? 2 : hasResult ? 1 : 0;
        if (operands.size() < results || (hasPredicate && !startsWith(name, "shfl"))) return "";
        Texts arguments(operands.begin() + static_cast<ptrdiff_t>(results), operands.end());
        const bool readsCarry = isAmong(name.substr(0, 4), " addc subc madc "), setsCarry = endsWith(name, "_cc");
        if (readsCarry && !m_hasCarry) m_body += concat("__oro_carry = ", kPtx, "KeptCarry(); ");
        if (readsCarry || setsCarry) {
            arguments.insert(arguments.begin(), "__oro_carry");
            m_hasCarry = true;
            m_hasNewCarry |= setsCarry;
        }
        const std::string value = concat(kPtx, name, '<', join(types, ", "), ">(", join(arguments, ", "), ");");
        if (hasPredicate) return concat(operands[0], " = ", value, ' ', operands[1], " = ", operands[0], " >> 32;");
        return hasResult ? concat(operands[0], " = ", value) : value;
    }

    bool translate(const std::string& statement) {
        std::string tight; // an address is one word
        bool isInAddress = false;
        for (const char c : statement) {
            isInAddress = c == '[' || (isInAddress && c != ']');
            if (c != ' ' || !isInAddress) tight += c;
        }
        Texts words = split(tight, " ,{}|");
        if (words.empty()) return true;
        if (startsWith(words[0], ".reg")) return declare(words);
        const bool isGuarded = words[0][0] == '@' && words.size() > 1;
        const std::string guard = isGuarded ? operand(words[0].substr(1)) : "true", opcode = words[isGuarded ? 1 : 0];
        words.erase(words.begin(), words.begin() + (isGuarded ? 2 : 1));
        for (std::string& word : words)
            if ((word = operand(word)).empty()) return false;
        const std::string text = guard.empty() ? "" : call(opcode, words, statement);
        m_body += concat("if (", guard, ") { ", contains(text, "__oro_sink") ? "unsigned long long __oro_sink; " : "",
                         text, " } ");
        return !text.empty();
    }

    const Target& m_target;
    std::string m_body, m_end;
    std::set<std::string> m_registers;
    size_t m_operandCount = 0;
    bool m_hasCarry = false, m_hasNewCarry = false;
};

/// The text of a template's string literal, on one line and without its comments.
void appendTemplate(std::string& text, std::string_view literal) {
    const bool isRaw = literal[0] == 'R';
    const size_t margin = isRaw ? literal.find('(') + 1 : 1;
    for (size_t i = margin; i + (isRaw ? margin - 1 : 1) < literal.size(); ++i) {
        const bool isEscape = literal[i] == '\\' && !isRaw;
        const char c = isEscape ? (literal[++i] == 'n' ? '\n' : ' ') : literal[i];
        if (c == '\n') text.resize((std::min)(text.find("//"), text.size()));
        text += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
}

// No other assembly language here has a dot in the name of an instruction.
bool isPtx(std::string_view text) {
    const Texts words = split(text, " {;");
    return !words.empty() && (words[0].find('.', 1) != std::string::npos || words[0][0] == '@' ||
                              isAmong(words[0], " .reg trap exit brkpt "));
}

} // namespace

std::string translatePtx(const Code& code, size_t open, const Target& target) {
    const size_t close = code.closerOf(open);
    size_t i = open + 1;
    std::string text;
    for (; code[i].size() > 1 && (code[i][0] == '"' || startsWith(code[i], "R\"")); ++i) appendTemplate(text, code[i]);
    text.resize((std::min)(text.find("//"), text.size()));
    for (size_t at = 0; (at = text.find("/*", at)) != std::string::npos;)
        text.erase(at, (std::min)(text.find("*/", at + 2), text.size()) + 2 - at);
    if (close == code.size() || !code.is(i, {":", ")"}) || !isPtx(text)) return "";
    PtxTranslator translator(target);
    for (; i < close; ++i) {
        if (code[i][0] == '#') return "";
        if (code[i][0] != '"' || code[i + 1] != "(") continue;
        translator.addOperand(code[i], code.spell(i + 2, code.closerOf(i + 1)));
        i = code.closerOf(i + 1);
    }
    return translator.run(text);
}

} // namespace orochi::compile
