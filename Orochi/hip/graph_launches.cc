// HIP 6.2 and the first builds of 6.3 remember the stream of each instance's last launch, and read it in every later
// wait for an event or the device, even after it has ended. Each wait for the stream itself makes HIP forget one
// instance.
#include "../platform/handle_map.h"
#include "backend.h"

namespace orochi::hip {
namespace {

using Instances = HandleMap<oroGraphExec_t, bool>;

struct GraphLaunches {
    std::mutex mutex;
    HandleMap<oroStream_t, Instances> byStream;
};

} // namespace

void noteGraphLaunch(oroGraphExec_t graphExec, oroStream_t stream) {
    if (isBefore(6, 2) || !isBefore(6, 4) || !RuntimePolicy::toNative(stream) || stream == oroStreamPerThread) return;
    const std::lock_guard<std::mutex> lock(immortal<GraphLaunches>().mutex);
    immortal<GraphLaunches>().byStream[stream][graphExec] = true;
}

void finishGraphLaunchesOf(oroStream_t stream) {
    std::unique_lock<std::mutex> lock(immortal<GraphLaunches>().mutex);
    Instances launched;
    immortal<GraphLaunches>().byStream.take(stream, launched);
    lock.unlock();
    if (launched.empty() || isCapturing(stream)) return;
    const KeepLastFailure keep;
    const RelaxedCapture relaxed;
    for (size_t left = launched.size(); left > 0; --left) ORO_HIP(StreamSynchronize)(stream);
}

} // namespace orochi::hip
