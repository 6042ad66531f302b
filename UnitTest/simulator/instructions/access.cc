#include "access.h"

#include <Orochi/platform/text.h>

#include <set>

namespace simulator {
namespace {

using std::string;

// Returns false for a word that it does not know.
bool readWord(const string& word, Access& access) {
    // The older generations' words, in gfx11's.
    static const std::map<string, string> kSynonyms = {{"ubyte", "u8"},
                                                       {"sbyte", "i8"},
                                                       {"byte", "b8"},
                                                       {"ushort", "u16"},
                                                       {"sshort", "i16"},
                                                       {"short", "b16"},
                                                       {"dword", "b32"},
                                                       {"dwordx2", "b64"},
                                                       {"dwordx3", "b96"},
                                                       {"dwordx4", "b128"},
                                                       {"dwordx8", "b256"},
                                                       {"dwordx16", "b512"},
                                                       {"read", "load"},
                                                       {"write", "store"},
                                                       {"read2", "load 2addr"},
                                                       {"write2", "store 2addr"},
                                                       {"read2st64", "load 2addr stride64"},
                                                       {"write2st64", "store 2addr stride64"},
                                                       {"smin", "min i32"},
                                                       {"smax", "max i32"},
                                                       {"umin", "min"},
                                                       {"umax", "max"},
                                                       {"fmin", "min f32"},
                                                       {"fmax", "max f32"},
                                                       {"wrxchg", "swap"},
                                                       {"storexchg", "swap"},
                                                       {"cmpstore", "cmpswap"}};
    static const std::set<string> kAtomics = {"swap", "cmpswap", "add", "sub", "rsub", "csub", "and",
                                              "or",   "xor",     "min", "max", "inc",  "dec"};
    if (const auto synonym = kSynonyms.find(word); synonym != kSynonyms.end()) {
        for (const string& part : splitOutsideBrackets(synonym->second)) readWord(part, access);
    } else if (word == "load" || word == "store") {
        (word == "load" ? access.isLoad : access.isStore) = true;
    } else if (word == "d16" || word == "hi") {
        (word == "d16" ? access.usesHalfRegister : access.usesHighHalf) = true;
    } else if (word == "2addr" || word == "stride64") {
        access.pairStride = word == "2addr" ? 1 : 64;
    } else if (word == "clamp" && access.atomic == "sub") {
        access.atomic = "csub";
    } else if (word == "x2") {
        access.bytes = 8;
    } else if (word == "f16" || word == "bf16") {
        access.kind = word == "f16" ? 'h' : 'g';
    } else if (kAtomics.count(word) != 0 || word == "cmpst") {
        access.comparesFirst = word == "cmpst";
        access.atomic = access.comparesFirst ? "cmpswap" : word;
    } else if (std::strchr("buif", word[0]) != nullptr && orochi::isDigit(word[1])) {
        access.kind = word[0] == 'b' ? 'u' : word[0];
        access.bytes = unsigned(std::stoul(word.substr(1))) / 8;
    } else {
        return word == "atomic" || word == "rtn" || word == "num" || word == "pk";
    }
    return true;
}

} // namespace

std::optional<Access> readAccess(const string& name) {
    static const std::map<string, Space> kSpaces = {{"s", Space::Scalar},      {"global", Space::Global},
                                                    {"flat", Space::Flat},     {"scratch", Space::Scratch},
                                                    {"buffer", Space::Buffer}, {"ds", Space::Shared}};
    const std::vector<string> words = splitOutsideBrackets(name, '_');
    const auto space = kSpaces.find(words.at(0));
    if (space == kSpaces.end()) return std::nullopt;
    Access access{space->second};
    for (size_t n = 1; n < words.size(); ++n)
        if (!readWord(words[n], access)) return std::nullopt;
    const bool isWhole = access.isLoad || access.isStore || !access.atomic.empty();
    return isWhole && (access.space != Space::Scalar || access.isLoad) ? std::optional(access) : std::nullopt;
}

bool takeCachePolicy(Modifiers& modifiers) {
    for (const char* name : {"slc", "nt", "th"}) modifiers.take(name);
    bool isCoherent = false;
    for (const char* name : {"glc", "dlc", "scc", "sc0", "sc1", "scope"}) isCoherent |= modifiers.takeFlag(name);
    return isCoherent;
}

Addressing::Addressing(const Instruction& instruction, const Access& access, size_t own)
    : m_space(access.space), m_bytes(access.bytes), m_access(access.isLoad ? Range::Read : Range::ReadWrite) {
    const std::vector<Operand>& operands = instruction.operands;
    if (operands.at(own).kind != Operand::Off) m_own = plainRegister(operands[own]), m_ownWords = operands[own].count;
    if (m_space == Space::Global || m_space == Space::Scratch || m_space == Space::Buffer)
        m_base = scalarSource(operands.back(), m_space == Space::Global ? kType<u64> : kType<u32>);
    if (m_space == Space::Buffer) m_descriptor = plainRegister(operands.at(2), Operand::Scalar);
}

u64 Addressing::commonPart(const Wave& wave) const {
    const u64 base = readScalar(wave, m_base, m_space == Space::Global);
    if (m_space != Space::Buffer) return base;
    // gfx90a and gfx10 reach private memory through a buffer, in which scalar offsets count for a whole wave.
    if (bitField(wave.s[m_descriptor + 3], 23, 1) == 0) throw Stop{"a buffer other than private memory is not known"};
    return u32(wave.s[m_descriptor] + base) / wave.lanes;
}

u8* Addressing::elsewhereAt(Wave& wave, unsigned lane, u64 address) const {
    if (m_space == Space::Flat && address >> 32 == kSharedAperture) return sharedAt(wave, lane, u32(address));
    if (m_space == Space::Flat && address >> 32 != kPrivateAperture)
        return globalAt(wave, lane, address, m_bytes, m_access);
    const auto offset = u32(address);
    if (u64{offset} + m_bytes > wave.scratchPerLane)
        stopOutside(lane, offset, "the thread's stack (oroLimitStackSize enlarges it)", wave.scratchPerLane);
    return &wave.scratch[size_t{lane} * wave.scratchPerLane + offset];
}

void Addressing::stopOutside(unsigned lane, u32 offset, const char* memory, size_t size) const {
    throw LaneStop{orochi::concat(m_access == Range::Read ? "a read" : "a write", " of ", m_bytes, " bytes at offset ",
                                  i32(offset), " is outside ", memory, ", which has ", size, " bytes"),
                   lane};
}

} // namespace simulator
