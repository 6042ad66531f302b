// The lanes of a wave run in lockstep, and waves take turns on the queue's thread. So a seed repeats exactly.
#include "dispatch.h"

#include "../gpu/settings.h"
#include "block_start.h"
#include "module.h"
#include "watchdog.h"

#include <Orochi/platform/text.h>

#include <cinttypes>
#include <cstdio>
#include <numeric>
#include <random>
#include <stdexcept>
#include <thread>

namespace simulator {
namespace {

using orochi::concat;

constexpr unsigned kLongestTurnLog2 = 12, kCyclesPerInstruction = 16;

std::string textOf(const Dim3& id) { return concat('(', id[0], ", ", id[1], ", ", id[2], ')'); }

/// Hands out the blocks. The hardware starts them in order, and kernels count on that when one waits for an earlier
/// one. So a seed shuffles only as many as can run at once.
class BlockOrder {
public:
    BlockOrder(const hsa_kernel_dispatch_packet_t& packet, u64 window) : m_window(window) {
        const auto blocks = [](u64 threads, u64 size) { return (threads + size - 1) / size; };
        m_counts = {blocks(packet.grid_size_x, packet.workgroup_size_x),
                    blocks(packet.grid_size_y, packet.workgroup_size_y),
                    blocks(packet.grid_size_z, packet.workgroup_size_z)};
    }

    bool hasMore() const { return !m_pending.empty() || m_next < total(); }

    Dim3 take(std::optional<std::mt19937_64>& random) {
        if (m_pending.empty()) {
            m_pending.resize(std::min(m_window, total() - m_next));
            std::iota(m_pending.rbegin(), m_pending.rend(), m_next);
            m_next += m_pending.size();
            if (random) std::shuffle(m_pending.begin(), m_pending.end(), *random);
        }
        const u64 n = m_pending.back();
        m_pending.pop_back();
        return {u32(n % m_counts[0]), u32(n / m_counts[0] % m_counts[1]), u32(n / m_counts[0] / m_counts[1])};
    }

private:
    u64 total() const { return m_counts[0] * m_counts[1] * m_counts[2]; }

    std::array<u64, 3> m_counts;
    const u64 m_window;
    u64 m_next = 0;
    std::vector<u64> m_pending;
};

class Launch {
public:
    explicit Launch(const Dispatch& dispatch)
        : m_dispatch(dispatch), m_kernelsModule(Module::at(dispatch.packet.kernel_object)), m_module(m_kernelsModule) {
        if (!m_module) throw std::runtime_error("a kernel was launched after its module was unloaded");
        if (settings().seed) m_random.emplace(*settings().seed);
        m_grid.interruptHost = dispatch.interruptHost;
    }

    // One more block starts in each round, so blocks overlap, and one that waits for another is not left alone.
    void run() {
        const hsa_kernel_dispatch_packet_t& packet = m_dispatch.packet;
        if (packet.group_segment_size > kSharedMemoryBytes)
            throw Stop{concat("it has ", packet.group_segment_size, " bytes of shared memory, and the GPU has only ",
                              kSharedMemoryBytes)};
        const u64 threads = u64{packet.workgroup_size_x} * packet.workgroup_size_y * packet.workgroup_size_z;
        const u64 lanes = objectAt<KernelDescriptor>(packet.kernel_object)->waveSize();
        const u64 capacity = u64{kComputeUnits} * kWavesPerUnit / ((threads + lanes - 1) / lanes);
        BlockOrder order(packet, capacity);
        Watchdog watchdog(m_grid);
        while (order.hasMore() || !m_running.empty()) {
            if (order.hasMore() && m_running.size() < capacity) start(order.take(m_random));
            const u64 instructions = runRound();
            const Watchdog::Verdict verdict = watchdog.check(m_running, instructions);
            if (verdict == Watchdog::Waiting) std::this_thread::sleep_for(std::chrono::microseconds(200));
            if (verdict == Watchdog::Stuck) stopWaiting(watchdog.reason());
        }
    }

    std::string report(const std::string& reason, const std::optional<unsigned>& lane) const {
        std::string text =
            concat("kernel ", m_kernelsModule->code().describe(m_dispatch.packet.kernel_object), " stopped: ", reason);
        if (!m_wave) return text;
        const Dim3& size = m_wave->block->size;
        // A function saves its registers in all lanes, even in those that have no thread.
        const unsigned first = m_wave->number * m_wave->lanes;
        const bool isThread = lane && first + *lane < size[0] * size[1] * size[2];
        const unsigned thread = first + (isThread ? *lane : 0);
        text += concat("; in block ", textOf(m_wave->block->id), isThread ? ", thread " : ", the wave of thread ",
                       textOf({thread % size[0], thread / size[0] % size[1], thread / size[0] / size[1]}));
        if (const std::shared_ptr<Module> module = Module::at(m_pc))
            text += concat(", at ", module->code().describe(m_pc), ": ", module->textAt(m_pc));
        return text;
    }

private:
    void start(const Dim3& id) {
        if (m_ended.empty()) m_ended.emplace_back();
        m_running.splice(m_running.end(), m_ended, m_ended.begin());
        m_wave = nullptr;
        startBlock(m_running.back(), id, m_dispatch, m_grid);
        ++m_grid.changes;
    }

    u64 runRound() {
        m_turns.clear();
        for (Block& block : m_running)
            for (Wave& wave : block.waves)
                if (wave.state != Wave::Ended) m_turns.push_back(&wave);
        if (m_random) std::shuffle(m_turns.begin(), m_turns.end(), *m_random);
        u64 instructions = 0;
        for (Wave* wave : m_turns) instructions += takeTurn(*wave, turnLength());
        for (auto block = m_running.begin(); block != m_running.end();)
            if (const auto current = block++; current->liveWaves == 0)
                m_ended.splice(m_ended.begin(), m_running, current);
        return instructions;
    }

    // Short turns split what is wrongly taken to be atomic, and long ones let a wave run far ahead.
    unsigned turnLength() {
        if (!m_random) return 1U << kLongestTurnLog2;
        const u64 number = (*m_random)();
        return 1 + unsigned(number >> 32 & lowBits(number % (kLongestTurnLog2 + 1)));
    }

    unsigned takeTurn(Wave& wave, unsigned length) {
        if (wave.state == Wave::Yielding) wave.state = Wave::Running;
        m_grid.memory.refresh();
        m_wave = &wave;
        unsigned count = 0;
        for (; count < length && wave.state == Wave::Running; ++count) {
            if (!m_module->hasInstructionAt(wave.pc)) enterModuleAt(wave.pc);
            const Step& step = m_module->stepAt(m_pc = wave.pc);
            if (m_traces) trace(wave);
            wave.pc += step.size;
            wave.cycles += kCyclesPerInstruction;
            step.run(wave);
            if (wave.pc == wave.watch.pc) Watchdog::compare(wave);
        }
        wave.watch.hasRun |= count != 0;
        return count;
    }

    void enterModuleAt(u64 address) {
        m_module = Module::at(address);
        if (!m_module || !m_module->hasInstructionAt(address)) throw Stop{"it jumped to an address that has no code"};
    }

    void trace(const Wave& wave) const {
        std::fprintf(stderr, "%s %2u %016" PRIx64 " %s\n", textOf(wave.block->id).c_str(), wave.number, wave.exec(),
                     m_module->textAt(m_pc).c_str());
    }

    // A wave that spins tells more than one that waits for it at a barrier.
    [[noreturn]] void stopWaiting(const std::string& reason) {
        for (const Wave* wave : m_turns)
            if (wave->state != Wave::AtBarrier) m_wave = wave;
        m_pc = m_wave->pc;
        throw Stop{"a wait can never end: " + reason};
    }

    const Dispatch& m_dispatch;
    const std::shared_ptr<Module> m_kernelsModule;
    std::shared_ptr<Module> m_module; ///< a pointer to a function may lead into another
    const bool m_traces = settings().traces;
    std::optional<std::mt19937_64> m_random;
    Grid m_grid;
    std::list<Block> m_running, m_ended;
    std::vector<Wave*> m_turns;
    const Wave* m_wave = nullptr;
    u64 m_pc = 0;
};

} // namespace

void runDispatch(const Dispatch& dispatch) {
    Launch launch(dispatch);
    try {
        launch.run();
    } catch (const Stop& stop) {
        throw std::runtime_error(launch.report(stop.reason, std::nullopt));
    } catch (const LaneStop& stop) {
        throw std::runtime_error(launch.report(stop.reason, stop.lane));
    }
}

} // namespace simulator
