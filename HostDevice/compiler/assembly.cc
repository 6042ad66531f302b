#include "assembly.h"

#include "../../Orochi/platform/text.h"
#include "../image.h"
#include "control_flow.h"
#include "tokens.h"

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace orochi::host {
namespace {

using Text = std::string_view;

constexpr Text kGap = "\t.zero 1024\n"; // which keeps any usual alignment

bool isNameCharacter(char c) {
    return isDigit(c) || c == '_' || c == '.' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
           static_cast<unsigned char>(c) > 127;
}

bool isThreadLocal(Text section) { return startsWith(section, ".tbss") || startsWith(section, ".tdata"); }

struct Line {
    Text text;
    Text word;     ///< the label, directive or mnemonic
    Text operands; ///< without a comment
    bool isLabel = false;
    std::string before, after;

    explicit Line(Text whole) : text(whole) {
        const Text rest = trim(whole.substr(0, std::min({whole.find("# "), whole.find("//"), whole.size()})));
        word = rest.substr(0, rest.find_first_of(" \t:"));
        isLabel = rest.substr(word.size(), 1) == ":";
        operands = trim(rest.substr(word.size()));
    }

    std::vector<Text> names() const {
        std::vector<Text> found;
        for (auto at = operands.begin(); (at = std::find_if(at, operands.end(), isNameCharacter)) != operands.end();) {
            const auto end = std::find_if_not(at, operands.end(), isNameCharacter);
            found.emplace_back(&*at, end - at);
            at = end;
        }
        return found;
    }

    Text firstName() const { return operands.empty() || names().empty() ? "" : names().front(); }
    Text lastOperand() const { return trim(operands.substr(operands.find_last_of(",=") + 1)); }
    size_t lastNumber() const { return std::strtoull(std::string(lastOperand()).c_str(), nullptr, 0); }
    bool isInstruction() const { return !isLabel && !word.empty() && word[0] != '.' && word[0] != '#'; }
    bool isData() const {
        return isOneOf(word, {".zero", ".space", ".byte", ".value", ".short", ".hword", ".long", ".word", ".quad",
                              ".xword", ".ascii", ".asciz", ".string"});
    }
    bool isCall() const { return !isLabel && isOneOf(word, {"call", "callq", "bl", "blr"}); }
    bool isReturn() const {
        return !isLabel && (startsWith(word, "ret") || (word == "rep" && startsWith(operands, "ret")));
    }
    bool isJump() const {
        return isInstruction() && startsWith(lastOperand(), ".L") && !isCall() &&
               (word[0] == 'j' || word[0] == 'b' || isOneOf(word, {"cbz", "cbnz", "tbz", "tbnz"}));
    }
    bool endsPath() const { return isReturn() || (!isLabel && isOneOf(word, {"jmp", "b", "ud2", "brk"})); }
};

struct Symbol {
    size_t firstLine = 0, endLine = 0, size = 0;
    Text section;
    bool isFunction = false, returns = false, isShared = false;
    size_t maxThreads = 0;
    std::vector<Text> mentions;
    std::vector<Symbol*> users;
};

struct Listing {
    std::vector<Line> lines;
    std::unordered_map<Text, Symbol> symbols;

    explicit Listing(Text text) {
        for (size_t at = 0, end = 0; at < text.size(); at = end + 1)
            lines.emplace_back(text.substr(at, (end = std::min(text.find('\n', at), text.size())) - at));
        Text section;
        Symbol* current = nullptr;
        for (size_t i = 0; i < lines.size(); ++i) {
            const Line& line = lines[i];
            if (isOneOf(line.word, {".text", ".data", ".bss", ".section"}))
                section = line.word == ".section" ? line.firstName() : line.word;
            if (startsWith(section, ".debug") || isOneOf(line.word, {".loc", ".file", ".string", ".ascii", ".asciz"}))
                continue;
            if (line.isLabel && !(current && current->isFunction)) {
                current = &symbols[line.word];
                current->firstLine = i;
                current->section = section;
            }
            if (!line.isLabel) read(line, i, current);
        }
        for (auto& [name, symbol] : symbols) symbol.isShared = isShared(name, symbol);
    }

    void read(const Line& line, size_t number, Symbol*& current) {
        if (line.word == ".type") {
            symbols[line.firstName()].isFunction = endsWith(line.operands, "function");
        } else if (line.word == ".size") {
            Symbol& symbol = symbols[line.firstName()];
            symbol.size = line.lastNumber();
            symbol.endLine = number;
            if (symbol.isFunction) current = nullptr;
        } else if (current && contains(line.text, ".Loro_host_bounds")) {
            current->maxThreads = line.lastNumber();
        } else if (line.word == ".set") {
            symbols[line.firstName()].mentions.push_back(line.lastOperand());
        } else if (current && (line.isInstruction() || isOneOf(line.word, {".quad", ".xword"}))) {
            current->returns |= line.isReturn();
            for (const Text name : line.names())
                if (!isDigit(name[0])) current->mentions.push_back(name);
        }
    }

    // Every thread-local variable is shared memory, but the prelude's, guards, and references to the dynamic array.
    bool isShared(Text name, const Symbol& symbol) const {
        if (!isThreadLocal(symbol.section)) return false;
        const bool isReference =
            symbol.size == 8 && startsWith(name, "_ZZ") && symbols.count(concat("_ZGV", name.substr(2))) != 0;
        const Text plain = startsWith(name, "_ZL") ? name.substr(4) : name;
        return !isReference && !contains(name, "oro_host") && !startsWith(name, "_ZGV") &&
               !isOneOf(plain, {"threadIdx", "blockIdx", "blockDim", "gridDim", "__tls_guard", kDynamicShared});
    }
};

// A function's tables go into its own section group, so that the linker drops them with it.
std::string tableRow(Text section, size_t label, const std::string& values) {
    return concat(".Loro_host", label, ":\n\t.pushsection ", section,
                  ",\"a?\",%progbits\n\t.balign 4\n\t.long .Loro_host", label, " - ., ", values, "\n\t.popsection\n");
}

void rankCalls(Listing& listing, const Symbol& function, size_t& rank) {
    ControlFlow flow(1);
    std::vector<std::vector<size_t>> calls(1);
    std::unordered_map<Text, size_t> blocksByLabel;
    std::vector<std::pair<size_t, Text>> jumps;
    const auto startBlock = [&](bool fallsThrough) {
        if (fallsThrough) flow.back().push_back(flow.size());
        flow.emplace_back();
        calls.emplace_back();
    };
    for (size_t i = function.firstLine; i < function.endLine; ++i) {
        const Line& line = listing.lines[i];
        if (line.isLabel) {
            startBlock(true);
            blocksByLabel[line.word] = flow.size() - 1;
        } else if (line.isCall()) {
            if (!contains(line.operands, "__tls_get_addr") && !startsWith(line.operands, "__tsan_"))
                calls.back().push_back(i);
            const auto callee = listing.symbols.find(line.firstName());
            const bool isDefined =
                callee != listing.symbols.end() && callee->second.isFunction && callee->second.endLine != 0;
            if (isDefined ? !callee->second.returns : isOneOf(line.firstName(), {"abort", "exit"})) startBlock(false);
        } else if (line.isJump() || line.endsPath()) {
            if (line.isJump()) jumps.emplace_back(flow.size() - 1, line.lastOperand());
            startBlock(!line.endsPath());
        }
    }
    for (const auto& [block, label] : jumps)
        if (const auto target = blocksByLabel.find(label); target != blocksByLabel.end())
            flow[block].push_back(target->second);
    for (const size_t block : orderBlocks(flow))
        for (const size_t call : calls[block])
            listing.lines[call].after = tableRow(kCallsSection, call, concat(++rank));
}

template <class Visit>
void forEachUser(Symbol& start, Visit visit) {
    std::unordered_set<Symbol*> seen = {&start};
    for (std::vector<Symbol*> open = {&start}; !open.empty();) {
        Symbol* const symbol = open.back();
        open.pop_back();
        visit(*symbol);
        for (Symbol* user : symbol->users)
            if (seen.insert(user).second) open.push_back(user);
    }
}

void connectSymbols(std::deque<Listing>& listings) {
    std::unordered_map<Text, Symbol*> defined;
    for (Listing& listing : listings)
        for (auto& [name, symbol] : listing.symbols)
            if (symbol.firstLine != 0 || !symbol.mentions.empty()) defined.try_emplace(name, &symbol);
    for (Listing& listing : listings)
        for (auto& [name, symbol] : listing.symbols)
            for (const Text mention : std::unordered_set<Text>(symbol.mentions.begin(), symbol.mentions.end())) {
                const auto first = defined.find(mention);
                if (first == defined.end()) continue;
                // What is private to a part, such as a static variable, may have a namesake in another.
                const auto own = listing.symbols.find(mention);
                (own != listing.symbols.end() && own->second.firstLine != 0 ? own->second : *first->second)
                    .users.push_back(&symbol);
            }
}

// A function needs what everything that it can reach needs.
void describeKernels(std::deque<Listing>& listings) {
    struct Needs {
        std::set<Text> variables;
        size_t sharedBytes = 0, maxThreads = 0;
    };
    std::unordered_map<const Symbol*, Needs> needs;
    connectSymbols(listings);
    for (Listing& listing : listings)
        for (auto& entry : listing.symbols) {
            const Symbol& symbol = entry.second;
            if (!symbol.isShared && symbol.maxThreads == 0) continue;
            forEachUser(entry.second, [&](const Symbol& user) {
                Needs& need = needs[&user];
                if (symbol.isShared && need.variables.insert(entry.first).second) need.sharedBytes += symbol.size;
                if (!symbol.isShared) need.maxThreads = user.maxThreads != 0 ? user.maxThreads : symbol.maxThreads;
            });
        }
    for (Listing& listing : listings)
        for (const auto& [name, symbol] : listing.symbols)
            if (const auto need = needs.find(&symbol);
                need != needs.end() && symbol.isFunction && symbol.firstLine != 0)
                listing.lines[symbol.firstLine].after = tableRow(
                    kKernelsSection, symbol.firstLine,
                    concat(std::min<size_t>(need->second.sharedBytes, INT32_MAX), ", ", need->second.maxThreads));
}

void markVariable(std::vector<Line>& lines, const Symbol& symbol, bool checks) {
    Line& label = lines[symbol.firstLine];
    const bool isWritable = isThreadLocal(symbol.section) || startsWith(symbol.section, ".bss") ||
                            (startsWith(symbol.section, ".data") && !startsWith(symbol.section, ".data.rel.ro"));
    if (checks && isWritable) {
        size_t last = symbol.firstLine;
        while (last + 1 < lines.size() && lines[last + 1].isData()) ++last;
        label.before = lines[last].after = kGap;
    }
    if (!symbol.isShared) return;
    const std::string mark = concat(kSharedPrefix, label.word);
    label.before += concat("\t.type ", mark, ", %object\n\t.size ", mark, ", ", symbol.size, '\n', mark, ":\n");
}

// A static variable of zeros is written `.comm name, size, alignment`, which leaves its place to the assembler.
void defineWithGaps(Line& line) {
    const std::vector<Text> parts = line.names();
    if (parts.size() != 3) return;
    line.text = "";
    line.after =
        concat("\t.pushsection .bss\n", kGap, "\t.balign ", parts[2], "\n\t.type ", parts[0], ", %object\n\t.size ",
               parts[0], ", ", parts[1], '\n', parts[0], ":\n\t.zero ", parts[1], '\n', kGap, "\t.popsection\n");
}

} // namespace

std::vector<std::string> annotateAssembly(const std::vector<Part>& parts) {
    std::deque<Listing> listings;
    for (const Part& part : parts) listings.emplace_back(part.assembly);
    describeKernels(listings);
    std::vector<std::string> texts;
    size_t rank = 0;
    for (const Part& part : parts) {
        Listing& listing = listings[texts.size()];
        for (Line& line : listing.lines) {
            if (part.checks && line.word == ".comm") defineWithGaps(line);
            const auto symbol = line.isLabel ? listing.symbols.find(line.word) : listing.symbols.end();
            if (symbol == listing.symbols.end()) continue;
            if (!symbol->second.isFunction) markVariable(listing.lines, symbol->second, part.checks);
            if (symbol->second.isFunction && part.tracksLanes) rankCalls(listing, symbol->second, rank);
        }
        std::string& text = texts.emplace_back();
        for (const Line& line : listing.lines)
            text.append(line.before).append(line.text).append("\n").append(line.after);
    }
    return texts;
}

} // namespace orochi::host
