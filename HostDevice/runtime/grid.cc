#include "grid.h"

#include "../../Orochi/platform/immortal.h"
#include "../../Orochi/platform/log.h"
#include "../settings.h"
#include "block.h"

#include <algorithm>
#include <condition_variable>
#include <cstdio>
#include <numeric>
#include <system_error>
#include <thread>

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

class Workers {
public:
    void run(Grid& grid) {
        const std::lock_guard<std::mutex> turn(m_turn);
        std::unique_lock<std::mutex> lock(m_mutex);
        const auto wanted = static_cast<unsigned>(std::min<uint64_t>(settings().workerCount, grid.blockCount()));
        for (; m_started < wanted; ++m_started) std::thread(&Workers::work, this, m_started).detach();
        m_grid = &grid;
        ++m_launchNumber;
        m_wanted = m_busy = wanted;
        m_wake.notify_all();
        m_done.wait(lock, [this] { return m_busy == 0; });
    }

private:
    [[noreturn]] void work(unsigned number) {
        const auto runner = std::make_unique<BlockRunner>();
        std::unique_lock<std::mutex> lock(m_mutex);
        for (uint64_t served = 0;;) {
            m_wake.wait(lock, [&] { return m_launchNumber != served && number < m_wanted; });
            served = m_launchNumber;
            Grid& grid = *m_grid;
            lock.unlock();
            runBlocks(*runner, grid, BlockOrder(grid.blockCount(), served));
            lock.lock();
            if (--m_busy == 0) m_done.notify_one();
        }
    }

    static void runBlocks(BlockRunner& runner, Grid& grid, const BlockOrder& order) {
        runner.prepare(grid);
        // Neighbouring blocks touch neighbouring memory, so a worker takes several. It still takes them in order, and
        // one at a time where they may all be meant to run together.
        constexpr uint64_t kLongestRun = 64;
        const uint64_t run = std::clamp<uint64_t>(order.count / settings().workerCount / kLongestRun, 1, kLongestRun);
        for (uint64_t turn = 0; !grid.hasFailed && (turn = grid.blocksStarted.fetch_add(run)) < order.count;) {
            for (const uint64_t end = std::min(turn + run, order.count); turn < end && !grid.hasFailed; ++turn)
                runner.run(order[turn], order.seed + order[turn]);
            if (grid.isCooperative) ++grid.blocksFinished;
        }
    }

    std::mutex m_turn, m_mutex;
    std::condition_variable m_wake, m_done;
    Grid* m_grid = nullptr;
    uint64_t m_launchNumber = 0;
    unsigned m_started = 0, m_wanted = 0, m_busy = 0;
};

} // namespace

Failure runGrid(Grid& grid) {
    try {
        immortal<Workers>().run(grid);
    } catch (const std::system_error& error) {
        return {hipErrorLaunchOutOfResources,
                concat("cannot start a worker thread (", error.what(), "): lower ORO_HOST_THREADS")};
    }
    std::fflush(stdout);
    if (grid.hasFailed) warn(grid.failure.reason);
    return grid.failure;
}

} // namespace orochi::host
