// Work in stages within one launch. Blocks take tickets for the jobs in order, so none waits for one that is not
// running.
#pragma once

#include "params.h"

namespace oro::primitives {

/// How a launch's blocks share its jobs.
struct Progress {
    alignas(128) u32 tickets;
    u32 departed;
    alignas(128) u32 finished;
};

} // namespace oro::primitives

#ifdef ORO_PRIMITIVES_ON_DEVICE
#include "common.h"

namespace oro::primitives {

ORO_DEVICE void awaitTickets(const Progress& progress, u32 tickets) {
#ifdef ORO_TARGET_AMD
    // There each acquire invalidates caches that the working blocks use, so only the last look is one.
    while (threadIdx.x == 0 && loadRelaxed(&progress.finished) < tickets) {
    }
#endif
    while (threadIdx.x == 0 && loadAcquire(&progress.finished) < tickets) {
    }
}

// The barrier that came with the block's last ticket has ordered its writes before this thread's fence.
ORO_DEVICE void reportTickets(Progress& progress, u32 tickets) {
    if (threadIdx.x != 0 || tickets == 0) return;
    __threadfence();
    atomicAdd(&progress.finished, tickets);
}

struct Stages {
    u32& sharedTicket;
    Progress& progress;
    u32 ticket, end = 0;

    ORO_DEVICE Stages(u32& shared, Progress& all)
        : sharedTicket(shared), progress(all), ticket(takeTicket(&all.tickets, shared)) {}

    /// Calls `run(job)` for some of the jobs, and waits until all are done, unless no stage follows. `run` must have a
    /// barrier.
    template <class Run>
    ORO_DEVICE void runNext(u32 jobs, Run run, bool isLast = false) {
        const u32 first = end;
        end += jobs;
        u32 done = 0;
        for (; ticket < end; ++done, ticket = takeTicket(&progress.tickets, sharedTicket)) run(ticket - first);
        if (isLast) return;
        reportTickets(progress, done);
        awaitTickets(progress, end);
        __syncthreads();
    }
};

/// Whether all other blocks have left, so that this one may clear the counters. It has a barrier.
ORO_DEVICE bool isLastToLeave(Progress& progress) {
    return __syncthreads_or(threadIdx.x == 0 && atomicAdd(&progress.departed, 1U) == gridDim.x - 1) != 0;
}

} // namespace oro::primitives
#endif
