#include "workers.h"

#include "../../Orochi/platform/immortal.h"
#include "../../Orochi/platform/log.h"
#include "../core/guarded.h"
#include "../settings.h"
#include "block.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdio>
#include <numeric>
#include <system_error>
#include <thread>
#include <utility>

namespace orochi::host {
namespace {

// The order in which blocks start. A stride that is coprime to the count visits each once and needs no memory.
struct BlockOrder {
    uint64_t count, stride = 1, first = 0, seed = 0;

    BlockOrder(uint64_t blockCount, uint64_t launchNumber) : count(blockCount) {
        if (!settings().hostileSeed) return;
        Random random{*settings().hostileSeed + launchNumber * 0x632be59bd9b4e019};
        seed = random();
        first = random() % count;
        stride = random() % count;
        while (std::gcd(stride, count) != 1) ++stride;
    }

    uint64_t operator[](uint64_t turn) const {
        return stride == 1 && first == 0
                   ? turn
                   : static_cast<uint64_t>((static_cast<__uint128_t>(turn) * stride + first) % count);
    }
};

void runBlocks(BlockRunner& runner, Grid& grid, const BlockOrder& order, unsigned workerCount) {
    runner.startLaunch(grid);
    // Neighbouring blocks touch neighbouring memory, so a worker takes several. It still takes them in order, and
    // one at a time where they may all be meant to run together.
    constexpr uint64_t kLongestRun = 64;
    const uint64_t run = std::clamp<uint64_t>(order.count / workerCount / kLongestRun, 1, kLongestRun);
    for (uint64_t turn = 0; !grid.hasFailed && (turn = grid.blocksStarted.fetch_add(run)) < order.count;) {
        for (const uint64_t end = std::min(turn + run, order.count); turn < end && !grid.hasFailed; ++turn)
            runner.run(order[turn], order.seed + order[turn]);
        if (grid.launch.isCooperative) ++grid.blocksFinished;
    }
    runner.endLaunch();
}

class Workers {
public:
    void run(Grid& grid) {
        std::unique_lock<std::mutex> lock(m_mutex);
        // Once the cores are well taken, a launch gets few workers. Each has its own stacks.
        const size_t cores = settings().workerCount, busy = m_all.size() - m_idle.size();
        const size_t share = grid.launch.isCooperative || busy < 4 * cores ? cores : std::min<size_t>(cores, 2);
        const auto wanted = static_cast<unsigned>(std::min<uint64_t>(share, grid.launch.blockCount()));
        while (m_idle.size() < wanted) {
            auto worker = std::make_unique<Worker>();
            std::thread(&Workers::work, this, worker.get()).detach();
            m_idle.push_back(m_all.emplace_back(std::move(worker)).get());
        }
        Job job = {grid, BlockOrder(grid.launch.blockCount(), ++m_launchNumber), wanted, wanted, {}};
        for (unsigned i = 0; i < wanted; ++i, m_idle.pop_back()) {
            m_idle.back()->job = &job;
            m_idle.back()->wake.notify_one();
        }
        job.done.wait(lock, [&] { return job.unfinished == 0; });
    }

private:
    struct Job {
        Grid& grid;
        BlockOrder order;
        unsigned workerCount, unfinished;
        std::condition_variable done;
    };

    struct Worker {
        Job* job = nullptr;
        std::condition_variable wake;
    };

    [[noreturn]] void work(Worker* self) {
        const auto runner = std::make_unique<BlockRunner>();
        std::unique_lock<std::mutex> lock(m_mutex);
        while (true) {
            self->wake.wait(lock, [&] { return self->job != nullptr; });
            Job& job = *std::exchange(self->job, nullptr);
            lock.unlock();
            runBlocks(*runner, job.grid, job.order, job.workerCount);
            lock.lock();
            m_idle.push_back(self);
            if (--job.unfinished == 0) job.done.notify_one();
        }
    }

    std::mutex m_mutex;
    std::vector<std::unique_ptr<Worker>> m_all;
    std::vector<Worker*> m_idle;
    uint64_t m_launchNumber = 0;
};

/// glibc flushes at exit without the stream's lock, so a flush of ours at that moment would repeat the program's
/// output.
class Output {
public:
    Output() = default;
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    ~Output() {
        m_isExiting = true;
        std::fflush(stdout);
    }

    void flush() const {
        if (!m_isExiting) std::fflush(stdout);
    }

private:
    std::atomic<bool> m_isExiting = false;
} g_output;

} // namespace

Failure run(const Launch& launch) {
    Grid grid(launch);
    // A checked kernel opens what it touches.
    if (!launch.kernel->module->isChecked) openAllDeviceMemory();
    try {
        immortal<Workers>().run(grid);
    } catch (const std::system_error& error) {
        return {hipErrorLaunchOutOfResources,
                concat("cannot start a worker thread (", error.what(), "): lower ORO_HOST_THREADS")};
    }
    if (launch.kernel->module->isChecked) Checker::forgetWholeSpans(*launch.kernel->module);
    g_output.flush();
    if (grid.hasFailed) warn(grid.failure.reason);
    return grid.failure;
}

} // namespace orochi::host
