// The checking mode's judge, for the blocks that one worker runs.
#pragma once

#include "place.h"
#include "race_checker.h"

#include <functional>

namespace orochi::host {

class Checker : public oro_host::Checks {
public:
    /// `fail` ends the launch from inside one of its threads, and never returns.
    using Fail = std::function<void(const Failure&)>;

    Checker(unsigned waveShift, Fail fail);

    void startLaunch(const Launch& launch, const char* storage);
    /// For the end of a launch, after which its memory may be freed or closed.
    static void forgetWholeSpans(const ihipModule_t& module);
    void startBlock();
    void suspendThread(const Frame& frame);
    void resumeThread(unsigned number);

    // Each gives the bug that it shows, or success.
    Failure passBarrier(unsigned number);
    Failure passMeeting(unsigned wave, oro_host::Mask lanes, oro_host::Mask named);
    Failure settle();

    /// Where a thread is waiting.
    std::string describeLineOf(unsigned number) const;

private:
    struct Thread {
        oro_host::Range stack;
        Frame frame;
    };

    static void onAccess(Checks* checks, size_t address, size_t size, oro_host::Access access);
    static void onMisaligned(Checks* checks, size_t address, size_t alignment);
    static void onRelease(Checks* checks, void* address);

    void settleThread();
    std::string judgeShared(size_t offset, size_t size);
    std::string judgeGlobal(size_t address, size_t size);
    void shareWholeSpan(size_t address, oro_host::Range allocation) const;
    std::string describeShared(size_t offset) const;
    Failure describe(const RaceChecker::Finding& finding) const;
    void fail(const std::string& what, const Frame& frame) const;

    const unsigned m_waveShift;
    const Fail m_fail;
    RaceChecker m_races;
    const Launch* m_launch = nullptr;
    const ihipModule_t* m_module = nullptr;
    std::vector<ihipModule_t::Variable> m_shared;
    oro_host::Range m_lastShared{};
    Thread m_threads[oro_host::kMaxBlockSize]{};
};

} // namespace orochi::host
