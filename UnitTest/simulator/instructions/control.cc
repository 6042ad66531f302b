// Branches, barriers, messages and the hardware's registers.
#include "instructions.h"
#include "operands.h"

#include "../gpu/clock.h"

#include <Orochi/platform/text.h>

#include <utility>

namespace simulator {
namespace {

using std::string;

bool mentions(const Instruction& i, const char* word) { return orochi::contains(i.text, word); }
unsigned scalarDestination(const Instruction& i) { return plainRegister(i.operands.at(0), Operand::Scalar); }

void definePlain(const string& names, const Handler& handler) {
    define(names, [handler](Instruction&) { return handler; });
}

// Every access is complete and visible at once, so waits, hints and the upkeep of caches have nothing to do.
void defineHints() {
    define("s_nop v_nop s_delay_alu s_clause s_setprio s_inst_prefetch s_set_inst_prefetch_distance s_waitcnt "
           "s_waitcnt_vscnt s_waitcnt_vmcnt s_waitcnt_lgkmcnt s_waitcnt_expcnt s_waitcnt_depctr s_wait_alu s_wait_idle "
           "s_wait_loadcnt s_wait_storecnt s_wait_samplecnt s_wait_bvhcnt s_wait_expcnt s_wait_dscnt s_wait_kmcnt "
           "s_wait_loadcnt_dscnt s_wait_storecnt_dscnt s_dcache_inv s_dcache_inv_vol s_dcache_wb s_dcache_wb_vol "
           "s_icache_inv s_gl1_inv buffer_wbl2 buffer_inv buffer_invl2 buffer_wbinvl1 buffer_wbinvl1_vol "
           "buffer_gl0_inv buffer_gl1_inv global_wb global_inv global_wbinv",
           [](Instruction& i) -> Handler {
               i.modifiers = {};
               return [](Wave&) {};
           });
}

template <class Condition>
void defineBranch(const string& name, Condition isTaken) {
    define(name, [=](Instruction& i) -> Handler {
        return [=, distance = u64(4 * i64{i16(i.words[0])})](Wave& wave) { wave.pc += isTaken(wave) ? distance : 0; };
    });
}

void defineJumps() {
    defineBranch("s_branch", [](const Wave&) { return true; });
    defineBranch("s_cbranch_scc0", [](const Wave& wave) { return wave.s[kScc] == 0; });
    defineBranch("s_cbranch_scc1", [](const Wave& wave) { return wave.s[kScc] != 0; });
    defineBranch("s_cbranch_vccz", [](const Wave& wave) { return wave.mask(kVcc) == 0; });
    defineBranch("s_cbranch_vccnz", [](const Wave& wave) { return wave.mask(kVcc) != 0; });
    defineBranch("s_cbranch_execz", [](const Wave& wave) { return wave.exec() == 0; });
    defineBranch("s_cbranch_execnz", [](const Wave& wave) { return wave.exec() != 0; });
    define("s_getpc_b64", [](Instruction& i) -> Handler {
        return [to = scalarDestination(i)](Wave& wave) { wave.setScalar(to, wave.pc, true); };
    });
    define("s_setpc_b64 s_swappc_b64", [](Instruction& i) -> Handler {
        return [to = i.operands.size() == 2 ? scalarDestination(i) : kNull,
                from = scalarSource(i.operands.back(), kType<u64>)](Wave& wave) {
            wave.setScalar(to, std::exchange(wave.pc, readScalar(wave, from, true) & ~u64{3}), true);
        };
    });
    definePlain("s_endpgm", [](Wave& wave) {
        wave.state = Wave::Ended;
        ++wave.grid->changes;
        // One that has signalled the barrier and then ends must not count twice.
        wave.block->barrierArrivals -= wave.awaitedBarrier > wave.block->barriersPassed ? 1 : 0;
        --wave.block->liveWaves;
        wave.block->openBarrierIfFull();
    });
    definePlain("s_trap s_sethalt", [](Wave& wave) {
        throw LaneStop{"it trapped, as after a failed assert", unsigned(std::max(trailingZeros(wave.exec()), 0))};
    });
}

void signalBarrier(Wave& wave) {
    wave.awaitedBarrier = wave.block->barriersPassed + 1;
    ++wave.block->barrierArrivals;
    wave.block->openBarrierIfFull();
}

// Its turn ends even if the barrier is open, so that the last wave to come does not always lead.
void awaitBarrier(Wave& wave) {
    wave.state = wave.block->barriersPassed < wave.awaitedBarrier ? Wave::AtBarrier : Wave::Yielding;
}

// The operand is the number of waves that take part, less one. A wave repeats the instruction until all have come.
Handler bindGridBarrier(Instruction& i) {
    i.modifiers.take("gds");
    return [count = plainRegister(i.operands.at(0)), size = i.size](Wave& wave) {
        if (wave.exec() == 0) return;
        Grid& grid = *wave.grid;
        const u64 waves = wave.v[count][size_t(trailingZeros(wave.exec()))] + u64{1};
        if (wave.awaitedArrivals == 0)
            wave.awaitedArrivals = (grid.barrierArrivals++ / waves + 1) * waves, ++grid.changes;
        if (grid.barrierArrivals >= wave.awaitedArrivals)
            wave.awaitedArrivals = 0;
        else
            wave.pc -= size, wave.state = Wave::Yielding;
    };
}

void defineWaits() {
    definePlain("s_barrier", [](Wave& wave) { signalBarrier(wave), awaitBarrier(wave); });
    define("s_barrier_signal s_barrier_wait", [](Instruction& i) -> Handler {
        if (i16(i.operands.at(0).integer) != -1) throw Stop{"a barrier other than the block's is not known"};
        return i.name == "s_barrier_signal" ? signalBarrier : awaitBarrier;
    });
    define("ds_gws_barrier", bindGridBarrier);
    // HIP sets the count in a launch of its own, and each wave then states it again at the barrier.
    define("ds_gws_init", [](Instruction& i) -> Handler {
        i.modifiers.take("gds");
        return [](Wave& wave) { wave.grid->barrierArrivals = 0; };
    });
    define("s_sleep", [](Instruction& i) -> Handler {
        return
            [cycles = u64{64} * (i.words[0] & 127)](Wave& wave) { wave.cycles += cycles, wave.state = Wave::Yielding; };
    });
}

Handler bindClock(const Instruction& i, bool isWallClock) {
    return [isWallClock, to = scalarDestination(i)](Wave& wave) {
        wave.setScalar(to, isWallClock ? nanoseconds() : wave.cycles, true);
    };
}

void defineMessages() {
    define("s_memtime s_memrealtime", [](Instruction& i) { return bindClock(i, i.name == "s_memrealtime"); });
    define("s_sendmsg s_sendmsg_rtn_b64", [](Instruction& i) -> Handler {
        if (mentions(i, "(MSG_RTN_GET_REALTIME)")) return bindClock(i, true);
        if (mentions(i, "(MSG_INTERRUPT)")) return [](Wave& wave) { wave.grid->interruptHost(); };
        if (mentions(i, "(MSG_DEALLOC_VGPRS)")) return [](Wave&) {}; // the wave is about to end
        throw Stop{"this message is not known"};
    });
}

struct HardwareField {
    unsigned start, width;

    explicit HardwareField(u32 word) : start(bitField(word, 6, 5)), width(bitField(word, 11, 5) + 1) {}
};

void setModeField(Wave& wave, unsigned start, unsigned width, u64 value) {
    const auto field = u32(lowBits(width) << start);
    setMode(wave, (wave.mode & ~field) | (u32(value << start) & field));
}

using HardwareRegister = u32 (*)(const Wave&);

HardwareRegister hardwareRegisterOf(const Instruction& i) {
    if (mentions(i, "HW_REG_MODE")) return [](const Wave& wave) { return wave.mode; };
    if (mentions(i, "SHADER_CYCLES_HI")) return [](const Wave& wave) { return u32(wave.cycles >> 32); };
    if (mentions(i, "SHADER_CYCLES")) return [](const Wave& wave) { return u32(wave.cycles); };
    if (mentions(i, "SH_MEM_BASES")) return [](const Wave&) { return kSharedAperture | kPrivateAperture >> 16; };
    // Every wave says that it is on the first compute unit.
    if (mentions(i, "HW_ID") || mentions(i, "XCC_ID")) return [](const Wave&) { return 0U; };
    // HIP 6.3's __smid reads this on gfx12, where it has the number that HW_ID had. Only SCC is ever set in it.
    if (mentions(i, "STATE_PRIV")) return [](const Wave& wave) { return wave.s[kScc] << 9; };
    throw Stop{"this hardware register is not known"};
}

void defineHardwareRegisters() {
    define("s_getreg_b32", [](Instruction& i) -> Handler {
        return [to = scalarDestination(i), read = hardwareRegisterOf(i), field = HardwareField(i.words[0])](
                   Wave& wave) { wave.setScalar(to, bitField(read(wave), field.start, field.width), false); };
    });
    define("s_setreg_b32 s_setreg_imm32_b32", [](Instruction& i) -> Handler {
        const Operand from = scalarSource(i.operands.at(1), kType<u32>);
        if (mentions(i, "HW_REG_MODE"))
            return [from, field = HardwareField(i.words[0])](Wave& wave) {
                setModeField(wave, field.start, field.width, readScalar(wave, from));
            };
        if (!mentions(i, "FLAT_SCR")) throw Stop{"this hardware register is not known"};
        return [from](Wave& wave) {
            // A kernel with no private memory is given no offset, and still adds that register in.
            if (readScalar(wave, from) != 0 && wave.scratchPerLane != 0)
                throw Stop{"moving a wave's private memory is not known"};
        };
    });
    define("s_round_mode s_denorm_mode", [](Instruction& i) -> Handler {
        return [start = i.name == "s_round_mode" ? 0U : 4U, value = i.words[0]](Wave& wave) {
            setModeField(wave, start, 4, value);
        };
    });
    define("s_set_gpr_idx_on", [](Instruction& i) -> Handler {
        return [from = scalarSource(i.operands.at(0), kType<u32>), which = bitField(i.words[0], 8, 4)](Wave& wave) {
            wave.s[kM0] = (wave.s[kM0] & ~0xf0ffU) | u32(readScalar(wave, from) & 0xff) | which << 12;
            wave.indexedOperands = which;
        };
    });
    definePlain("s_set_gpr_idx_off", [](Wave& wave) { wave.indexedOperands = 0; });
}

} // namespace

void defineControl() {
    defineHints();
    defineJumps();
    defineWaits();
    defineMessages();
    defineHardwareRegisters();
}

} // namespace simulator
