// oroPendingProgram: compiling needs no context, so it can go on in another thread. Loading stays with the caller.
#include "../../core/common.gen.h"
#include "../../core/errors.h"
#include "../../platform/exit.h"
#include "../../support/parallel.h"
#include "program.h"

#include <atomic>
#include <condition_variable>
#include <thread>

struct ioroPendingProgram_t {
    orochi::compile::Job job;
    std::thread thread;
    std::mutex joining;
    std::atomic<bool> isReady{false};
    bool isWanted = false, isCancelled = false; // under the lock of CompileSlots

    orochi::compile::Built built;
    oroError_t error = oroSuccess;
    std::string message, log;
};

namespace orochi {
namespace {

/// One compile for each core, and at once for a program that somebody waits for.
class CompileSlots {
public:
    bool acquire(const ioroPendingProgram_t& pending) {
        std::unique_lock<std::mutex> lock(m_mutex);
        const unsigned cores = coreCount();
        m_changed.wait(lock, [&] { return m_running < cores || pending.isWanted || pending.isCancelled; });
        m_running += pending.isCancelled ? 0 : 1;
        return !pending.isCancelled;
    }

    void release() {
        const std::lock_guard<std::mutex> lock(m_mutex);
        --m_running;
        m_changed.notify_all();
    }

    void raise(bool& flag) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        flag = true;
        m_changed.notify_all();
    }

private:
    std::mutex m_mutex;
    std::condition_variable m_changed;
    unsigned m_running = 0;
};

oroError_t obtainPending(ioroPendingProgram_t& pending) ORO_BOUNDARY {
    const oroError_t error = compile::obtainImage(pending.built.image, pending.job, &pending.built.probes);
    pending.log = oroGetCompileLog();
    if (error != oroSuccess) pending.message = lastFailure().message;
    return error;
}
ORO_BOUNDARY_END(failWith)

void compileInBackground(ioroPendingProgram_t* pending) {
    if (immortal<CompileSlots>().acquire(*pending)) {
        // A program that is left unbuilt is built by whoever still asks for it.
        if (const platform::ExitDelay delay; !delay.isTooLate()) pending->error = obtainPending(*pending);
        if (platform::isExiting()) pending->error = oroSuccess;
        immortal<CompileSlots>().release();
    }
    pending->isReady = true;
}

void raiseAndJoin(ioroPendingProgram_t& pending, bool& flag) {
    immortal<CompileSlots>().raise(flag);
    const std::lock_guard<std::mutex> lock(pending.joining);
    if (pending.thread.joinable()) pending.thread.join();
}

} // namespace

namespace common {

oroError_t PendingProgramCreate(oroPendingProgram* pending, const oroProgramDesc* desc) {
    *pending = nullptr;
    auto made = std::make_unique<ioroPendingProgram_t>();
    compile::Target target;
    ORO_TRY(compile::getCurrentTarget(target));
    ORO_TRY(compile::prepareJob(made->job, *desc, target));
    platform::watchExit();
    platform::watchExitOfAnyThread();
    made->thread = std::thread(compileInBackground, made.get());
    *pending = made.release();
    return oroSuccess;
}

oroError_t PendingProgramIsReady(int* isReady, oroPendingProgram pending) {
    *isReady = pending->isReady ? 1 : 0;
    return oroSuccess;
}

oroError_t PendingProgramGet(oroProgram* program, oroPendingProgram pending) {
    *program = nullptr;
    raiseAndJoin(*pending, pending->isWanted);
    compile::setCompileLog(pending->log);
    if (pending->error != oroSuccess)
        return fail(pending->error,
                    pending->message.empty() ? "the process is out of host memory or threads" : pending->message);
    compile::Target target;
    ORO_TRY(compile::getCurrentTarget(target));
    // Code for another kind of device is of no use here. Code from files that have changed since is: they are watched.
    compile::Built built = target.name == pending->job.target.name ? pending->built : compile::Built();
    return compile::buildProgram(*program, {{pending->job.description}, false}, built);
}

oroError_t PendingProgramRelease(oroPendingProgram pending) {
    if (pending) raiseAndJoin(*pending, pending->isCancelled);
    delete pending;
    return oroSuccess;
}

} // namespace common
} // namespace orochi
