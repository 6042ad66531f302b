// HIP 6.2 and 6.3.0 remember the stream of each instance's last launch, and read it in every later wait for an event
// or the device, even after it has ended. Each wait for the stream itself makes HIP forget one instance.
#include "backend.h"

#include <map>
#include <set>

namespace orochi::hip {
namespace {

struct GraphLaunches {
    std::mutex mutex;
    std::map<oroStream_t, std::set<oroGraphExec_t>> byStream;
};

} // namespace

void noteGraphLaunch(oroGraphExec_t graphExec, oroStream_t stream) {
    if (isBefore(6, 2) || !isBefore(6, 4) || !RuntimePolicy::toNative(stream) || stream == oroStreamPerThread) return;
    const std::lock_guard<std::mutex> lock(immortal<GraphLaunches>().mutex);
    immortal<GraphLaunches>().byStream[stream].insert(graphExec);
}

void finishGraphLaunchesOf(oroStream_t stream) {
    std::unique_lock<std::mutex> lock(immortal<GraphLaunches>().mutex);
    const auto entry = immortal<GraphLaunches>().byStream.extract(stream);
    lock.unlock();
    if (!entry || isCapturing(stream)) return;
    const KeepLastFailure keep;
    const RelaxedCapture relaxed;
    for (size_t left = entry.mapped().size(); left > 0; --left) ORO_HIP(StreamSynchronize)(stream);
}

} // namespace orochi::hip
