// What all the vector unit's instructions share: reading sources, the modifiers, and writing under the mask.
#include "vector.h"

#include "../gpu/settings.h"
#include "dpp.h"

#include <Orochi/platform/text.h>

namespace simulator {
namespace {

using orochi::contains;
using orochi::startsWith;

struct Source {
    Operand operand;
    Type type;
    bool isModified, mayFlush;
};

struct Operation {
    LaneLoop loop;
    std::vector<Source> sources;
    Operand destination;
    Type result;
    std::optional<unsigned> carry;
    std::shared_ptr<const Dpp> dpp;
    bool clampsFloat = false, writesExec = false;
    bool isScalar = false; ///< it computes once, whatever the mask
    int scale = 0;         ///< the output modifier, as a power of two
};

u64 laneBits(const Register* words, unsigned lane, unsigned bits) {
    return bits == 64 ? words[0][lane] | u64{words[1][lane]} << 32 : words[0][lane] & lowBits(bits);
}

template <class Change>
void changeLanes(Register* words, u64 active, unsigned bits, Change change) {
    forLanes(active, [&](unsigned l) {
        const u64 value = change(laneBits(words, l, bits));
        words[0][l] = u32(value), words[1][l] = u32(value >> 32);
    });
}

// The compiler uses a[i] before it tests i. Out of range, the first register is read, and a result is dropped.
unsigned indexedRegister(const Wave& wave, const Operand& operand, bool isWritten) {
    const u64 index = u64{operand.index} + (target().isCdna() ? wave.s[kM0] & 0xff : wave.s[kM0]);
    return index < wave.vectorCount ? unsigned(index) : isWritten ? kSpare : 0;
}

unsigned registerOf(const Wave& wave, const Operand& operand, unsigned place) {
    return (wave.indexedOperands >> place & 1) == 0 ? operand.index : indexedRegister(wave, operand, place == 3);
}

void modify(Register* words, const Source& source, unsigned lanes) {
    const Operand& operand = source.operand;
    Register& low = words[0];
    if (operand.width != 0) {
        const bool isSigned = operand.rest == Operand::Sign;
        for (unsigned l = 0; l < lanes; ++l)
            low[l] = isSigned ? u32(bitField(i32(low[l]), operand.shift, operand.width))
                              : bitField(low[l], operand.shift, operand.width);
    }
    if (operand.widensHalf)
        for (unsigned l = 0; l < lanes; ++l) low[l] = bitCast<u32>(float(halfValue(low[l])));
    const u32 sign = 1U << (source.type.bits - 1) % 32;
    const u32 kept = operand.absolute ? ~sign : ~0U, flipped = operand.negate ? sign : 0;
    for (u32& word : words[source.type.bits == 64 ? 1 : 0]) word = (word & kept) ^ flipped;
}

void fillLanes(Register& words, unsigned lanes, u32 value) {
    std::fill_n(words.begin(), 32, value);
    if (lanes == 64) std::fill_n(words.begin() + 32, 32, value);
}

void spread(const Wave& wave, const Source& source, Register* buffer) {
    const unsigned bits = source.type.bits;
    const u64 value = readScalar(wave, source.operand, bits == 64 || (bits == 1 && wave.lanes == 64));
    if (bits == 1) {
        for (u32 l = 0; l < 32; ++l) buffer[0][l] = u32(value) >> l & 1;
        for (u32 l = 0; l < 32 && wave.lanes == 64; ++l) buffer[0][32 + size_t{l}] = u32(value >> 32) >> l & 1;
        return;
    }
    fillLanes(buffer[0], wave.lanes, u32(value));
    if (bits == 64) fillLanes(buffer[1], wave.lanes, u32(value >> 32));
}

const Register* fetch(const Wave& wave, const Operation& operation, unsigned place, u64 active, Register* buffer) {
    const Source& source = operation.sources[place];
    const Type type = source.type;
    const bool isWide = type.bits == 64, isShuffled = place == 0 && operation.dpp;
    const bool flushes = source.mayFlush && flushesSources(wave, type.bits);
    if (source.operand.kind == Operand::Vector) {
        const Register* words = &wave.v[registerOf(wave, source.operand, place)];
        if (!source.isModified && !flushes && !isShuffled) return words;
        for (unsigned n = 0; n < (isWide ? 2U : 1U); ++n)
            buffer[n] = isShuffled ? operation.dpp->apply(words[n], wave.exec()) : words[n];
    } else {
        spread(wave, source, buffer);
    }
    if (source.isModified) modify(buffer, source, wave.lanes);
    if (flushes) changeLanes(buffer, active, type.bits, [&](u64 bits) { return flushed(bits, type.bits); });
    return buffer;
}

u64 scaled(u64 bits, unsigned width, int scale) {
    const double factor = scale < 0 ? 0.5 : 1 << scale;
    if ((flushed(bits, width) & lowBits(width - 1)) == 0) return 0;
    const u64 result = width == 16   ? halfBits(halfValue(u32(bits)) * factor)
                       : width == 32 ? bitCast<u32>(bitCast<float>(bits) * float(factor))
                                     : bitCast<u64>(bitCast<double>(bits) * factor);
    return flushed(result, width);
}

// As unsigned bits, everything above infinity is a NaN or negative, and becomes 0.
u64 clamped(u64 bits, unsigned width) {
    const u64 infinity = lowBits(width - 1) & ~lowBits(fractionBits(width)), one = infinity >> 1 & infinity;
    return bits > infinity ? 0 : std::min(bits, one);
}

void finishFloats(const Wave& wave, const Operation& operation, u64 active, Register* words) {
    const unsigned bits = operation.result.bits;
    const bool flushes = flushesResults(wave, bits);
    if (operation.scale != 0)
        changeLanes(words, active, bits, [&](u64 value) { return scaled(value, bits, operation.scale); });
    if (operation.clampsFloat) changeLanes(words, active, bits, [&](u64 value) { return clamped(value, bits); });
    if (flushes) changeLanes(words, active, bits, [&](u64 value) { return flushed(value, bits); });
}

void placeInPart(Register& words, const Register& old, const Operand& to, u64 active) {
    const auto field = u32(lowBits(to.width) << to.shift);
    forLanes(active, [&](unsigned l) {
        const u32 part =
            to.rest == Operand::Sign ? u32(signExtended(words[l], to.width)) << to.shift : words[l] << to.shift & field;
        words[l] = part | (to.rest == Operand::Keep ? old[l] & ~field : 0);
    });
}

u64 maskOf(const Register& flags, u64 active) {
    const auto ofHalf = [](const u32* half) {
        u32 mask = 0;
        for (u32 l = 0; l < 32; ++l) mask |= (half[l] & 1) << l;
        return u64{mask};
    };
    return (ofHalf(&flags[0]) | (active >> 32 != 0 ? ofHalf(&flags[32]) << 32 : 0)) & active;
}

void store(Wave& wave, const Operation& operation, u64 active, LaneResults& results) {
    const Operand& to = operation.destination;
    const unsigned bits = operation.result.bits;
    if (bits == 1) {
        const u64 mask = maskOf(results.flags, active);
        wave.setScalar(to.index, mask, wave.lanes == 64 && !operation.isScalar);
        if (operation.writesExec) wave.setMask(kExec, mask);
    } else if (operation.isScalar) {
        wave.setScalar(to.index, laneBits(results.words, 0, bits), bits == 64);
    } else {
        Register* words = &wave.v[registerOf(wave, to, 3)];
        if (to.width != 0) placeInPart(results.words[0], words[0], to, active);
        storeUnderMask(words[0], results.words[0], active);
        if (bits == 64) storeUnderMask(words[1], results.words[1], active);
    }
    if (operation.carry) wave.setMask(*operation.carry, maskOf(results.flags, active));
}

void run(Wave& wave, const Operation& operation) {
    const u64 active = operation.isScalar ? 1 : operation.dpp ? operation.dpp->lanesThatRun(wave.exec()) : wave.exec();
    Register buffers[kMostSources][2];
    const Register* sources[kMostSources + 1] = {};
    for (unsigned n = 0; n < operation.sources.size(); ++n) sources[n] = fetch(wave, operation, n, active, buffers[n]);
    std::optional<Rounding> rounding;
    if (const unsigned mode = roundingMode(wave, operation.result.bits); mode != 0 && operation.result.isFloat)
        rounding.emplace(mode);
    LaneResults results;
    operation.loop(sources, active, results);
    if (operation.result.isFloat) finishFloats(wave, operation, active, results.words);
    store(wave, operation, active, results);
}

// Most instructions have no modifier and run in the usual mode, and they skip all that.
void runPlain(Wave& wave, const Operation& operation) {
    constexpr u32 kUsualMode = 0xf0;
    if ((wave.mode & 0xff) != kUsualMode || wave.indexedOperands != 0) return run(wave, operation);
    Register buffers[kMostSources][2];
    const Register* sources[kMostSources + 1];
    size_t n = 0;
    for (const Source& source : operation.sources) {
        const bool isVector = source.operand.kind == Operand::Vector;
        if (!isVector) spread(wave, source, buffers[n]);
        sources[n] = isVector ? &wave.v[source.operand.index] : buffers[n];
        ++n;
    }
    sources[n] = nullptr;
    LaneResults results;
    const u64 active = wave.exec();
    operation.loop(sources, active, results);
    store(wave, operation, active, results);
}

void takeSdwaSelector(Modifiers& modifiers, const char* name, Operand& operand) {
    const std::optional<std::string> part = modifiers.take(name);
    if (!part || *part == "DWORD") return;
    operand.width = startsWith(*part, "BYTE") ? 8 : 16;
    operand.shift = unsigned(part->back() - '0') * operand.width;
}

// From gfx10 on a 16-bit result leaves the other half alone. On gfx9 only the newer instructions do.
bool keepsOtherHalf(const std::string& name, size_t sourceCount) {
    if (!target().isCdna()) return true;
    if (contains(name, "legacy")) return false;
    return sourceCount == 3 || name == "v_add_i16" || name == "v_sub_i16";
}

// LLVM prints op_sel only for some instructions of the 64-bit encoding, though from gfx11 on all of them obey it.
void addUnprintedHalves(Instruction& instruction, size_t sourceCount) {
    const u32 word = instruction.words[0], bits = bitField(word, 11, 4);
    const bool hasField = target().isCdna() ? word >> 26 == 0x34 && word >> 23 != 0x1a7 : word >> 26 == 0x35;
    if (!hasField || bits == 0 || contains(instruction.text, "_sel:")) return;
    if (target().generation < 11) throw Stop{"the modifier op_sel is not known for this instruction"};
    std::string list;
    for (size_t n = 0; n <= sourceCount; ++n) list += (bits >> (n < sourceCount ? n : 3) & 1) != 0 ? '1' : '0';
    instruction.modifiers.add("op_sel", list);
}

void takeParts(Instruction& instruction, Operation& operation) {
    Modifiers& modifiers = instruction.modifiers;
    std::vector<Source>& sources = operation.sources;
    Operand& to = operation.destination;
    takeSdwaSelector(modifiers, "src0_sel", sources[0].operand);
    if (sources.size() > 1) takeSdwaSelector(modifiers, "src1_sel", sources[1].operand);
    takeSdwaSelector(modifiers, "dst_sel", to);
    const std::optional<std::string> unused = modifiers.take("dst_unused");
    if (unused && to.width != 0)
        to.rest = unused == "UNUSED_PRESERVE" ? Operand::Keep : unused == "UNUSED_SEXT" ? Operand::Sign : Operand::Zero;

    const std::vector<unsigned> highHalves = modifiers.takeList("op_sel"); // of the sources, then the destination
    for (size_t n = 0; n < highHalves.size(); ++n) {
        if (highHalves[n] == 0) continue;
        const bool isSource = n + 1 < highHalves.size();
        if ((isSource ? sources.at(n).type : operation.result).bits != 16)
            throw Stop{"the modifier op_sel is not known for an operand that does not have 16 bits"};
        (isSource ? sources[n].operand : to).pickHalf(true);
        if (!isSource) to.rest = Operand::Keep;
    }
    if (operation.result.bits == 16 && to.width == 0) {
        to.pickHalf(false);
        to.rest = !unused && keepsOtherHalf(instruction.name, sources.size()) ? Operand::Keep : Operand::Zero;
    }
}

void takeOutputModifiers(Modifiers& modifiers, const LaneFunction& function, Operation& operation) {
    operation.loop = function.saturatingLoop && modifiers.takeFlag("clamp") ? function.saturatingLoop : function.loop;
    if (!function.result.isFloat) return;
    operation.clampsFloat = modifiers.takeFlag("clamp");
    operation.scale = modifiers.takeFlag("div") ? -1 : int(modifiers.takeNumber("mul") / 2);
    if (target().generation < 12) operation.scale = 0; // these ignore it in the IEEE mode, which kernels have
}

} // namespace

Handler bindVector(Instruction& instruction, const LaneFunction& function, Implicit implicit) {
    std::vector<Operand>& operands = instruction.operands;
    std::vector<Type> types = function.sources;
    if (types.back().bits == 0) types.pop_back();
    const size_t firstSource = function.hasCarry ? 2 : 1, count = firstSource + types.size();
    Operation operation;
    operation.writesExec = startsWith(instruction.name, "v_cmpx");
    if (operands.size() + 1 == count) {
        if (operation.writesExec) operands.insert(operands.begin(), {Operand::Scalar, kExec});
        if (implicit == Implicit::Destination) operands.push_back(operands[0]);
        if (implicit == Implicit::Vcc) operands.push_back({Operand::Scalar, kVcc});
    }
    instruction.requireOperands(count);
    operation.result = function.result;
    operation.destination = operands[0];
    operation.isScalar =
        operands[0].kind == Operand::Scalar && (function.result.bits != 1 || operands[0].index == kScc);
    if (function.hasCarry) operation.carry = plainRegister(operands[1], Operand::Scalar);
    for (size_t n = 0; n < types.size(); ++n)
        operation.sources.push_back({resolved(operands[firstSource + n], types[n]), types[n], false,
                                     types[n].isFloat && n >= function.unflushedSources});
    if (const std::optional<Dpp> dpp = Dpp::take(instruction.modifiers)) operation.dpp = std::make_shared<Dpp>(*dpp);
    if (!function.hasCarry) addUnprintedHalves(instruction, types.size()); // a carry's register has the same bits
    takeParts(instruction, operation);
    if (implicit == Implicit::Destination && operation.result.bits == 16 && operation.destination.shift == 16)
        operation.sources.back().operand.pickHalf(true);
    takeOutputModifiers(instruction.modifiers, function, operation);
    bool isPlain = !operation.dpp && !operation.clampsFloat && operation.scale == 0 && !operation.isScalar;
    for (Source& source : operation.sources) {
        source.isModified = source.operand.width != 0 || source.operand.negate || source.operand.absolute;
        isPlain &= !source.isModified;
    }
    if (isPlain) return [operation = std::move(operation)](Wave& wave) { runPlain(wave, operation); };
    return [operation = std::move(operation)](Wave& wave) { run(wave, operation); };
}

void defineVector(const std::string& names, const LaneFunction& function, Implicit implicit) {
    const Binder binder = [=](Instruction& instruction) { return bindVector(instruction, function, implicit); };
    define(names, binder);
    for (const std::string& name : splitOutsideBrackets(names))
        if (startsWith(name, "v_cmp_")) define("v_cmpx" + name.substr(5), binder);
}

} // namespace simulator
