#include "deferred_failure.h"

#include "../platform/log.h"
#include "../platform/system.h"
#include "../platform/text.h"
#include "routing.h"

#include <memory>
#include <utility>

namespace orochi {
namespace {

struct DeferredFailure {
    oroError_t error;
    std::string message;
};

ORO_THREAD_LOCAL DeferredFailure* threadDeferred;
ORO_THREAD_LOCAL int threadUnseenWaits;

std::unique_ptr<DeferredFailure> takeDeferred() {
    return std::unique_ptr<DeferredFailure>(std::exchange(threadDeferred, nullptr));
}

struct LastWords {
    ~LastWords() {
        if (const auto failure = takeDeferred()) warn("a thread ended without learning of this: " + failure->message);
    }
};

} // namespace

void deferLastFailure() {
    if (threadDeferred) return;
    threadDeferred = new DeferredFailure{lastFailure().error, lastFailure().message};
    static thread_local const LastWords lastWords;
    threadTable = &unroutedTable; // only the slow path looks
}

bool hasDeferredFailure() { return threadDeferred != nullptr; }

oroError_t reportDeferredFailure(oroError_t result) {
    if (result != oroSuccess || !threadDeferred || threadUnseenWaits != 0) return result;
    const auto failure = takeDeferred();
    return fail(failure->error, failure->message);
}

UnseenWaits::UnseenWaits() { ++threadUnseenWaits; }
UnseenWaits::~UnseenWaits() { --threadUnseenWaits; }

void forgetDeferredFailure(oroError_t seen) {
    if (threadDeferred && threadDeferred->error == seen) takeDeferred();
}

} // namespace orochi
