// A sort beside a long kernel that holds shared memory on every compute unit.
#include "trial.h"

#include <thread>

namespace orochi::bench {

void benchSharing(Bench& bench) {
    constexpr const char* kLingerSource = R"(
extern "C" __global__ void linger(long long cycles) {
    for (const long long start = clock64(); clock64() - start < cycles;) {}
})";
    constexpr size_t kMostHeldBytes = size_t{100} * 1024, kBudgetsKib[] = {0, 99, 64, 48};
    constexpr long long kCycles = 40'000'000;
    if (!bench.wants("sharing/") || host::isTarget(bench.device->target())) return;
    const oroDeviceProp& device = bench.device->properties();
    const auto held = static_cast<unsigned>(std::min(kMostHeldBytes, device.sharedMemPerMultiprocessor * 9 / 20));
    const Oro::Kernel linger = Oro::Program::fromSource(kLingerSource).kernel("linger");
    Oro::check(oroFuncSetAttribute(linger.handle(), oroFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(held)),
               "oroFuncSetAttribute");
    const Oro::Stream stream(oroStreamNonBlocking);
    const auto occupy = [&] {
        const void* const arguments[] = {&kCycles};
        Oro::check(oroModuleLaunchKernel(linger.handle(), static_cast<unsigned>(device.multiProcessorCount), 1, 1, 256,
                                         1, 1, held, stream, arguments, nullptr),
                   "oroModuleLaunchKernel");
        std::this_thread::sleep_for(std::chrono::milliseconds(1)); // for it to start
    };
    for (const size_t kib : kBudgetsKib)
        for (const bool isAlone : {true, false}) {
            Trial trial(Task::Keys, dataNamed("uniform", KeyType::Uint32),
                        std::min<uint64_t>(1U << 26U, bench.mostItems()));
            trial.primitives().setSharedMemoryBudget(kib * 1024);
            if (!isAlone) trial.beforeEachTiming = occupy;
            bench.add(trial.run(
                concat("sharing/", isAlone ? "alone/" : "beside/", kib != 0 ? concat(kib, "-KiB") : "no-budget"), 4.5));
        }
}

} // namespace orochi::bench
