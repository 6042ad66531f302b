// Compiling many kernels on all cores.
#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace orochi::primitives {

/// Calls `run(i)` for each i below the count. After an exception it starts no more, and passes that one on.
template <class Run>
void runInParallel(size_t count, Run run) {
    std::atomic<size_t> next{0};
    const auto work = [&] {
        try {
            for (size_t i = next++; i < count; i = next++) run(i);
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> helpers;
    while (helpers.size() + 1 < (std::min<size_t>)(count, std::thread::hardware_concurrency()))
        helpers.push_back(std::async(std::launch::async, work));
    work();
    for (std::future<void>& helper : helpers) helper.get();
}

} // namespace orochi::primitives
