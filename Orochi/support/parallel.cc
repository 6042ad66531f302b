#include "parallel.h"

#include <atomic>
#include <exception>
#include <thread>

namespace orochi {
namespace {

// Runs one function on a new thread while this thread runs the other.
void runBeside(FunctionRef<void()> other, FunctionRef<void()> own) {
    struct Joined {
        std::thread thread;
        ~Joined() { thread.join(); }
    };
    std::exception_ptr failure;
    {
        const Joined joined = {std::thread([&] {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
            try {
                other();
            } catch (...) {
                failure = std::current_exception();
            }
#else
            other();
#endif
        })};
        own();
    }
    if (failure) std::rethrow_exception(failure);
}

void runOnThreads(size_t threads, FunctionRef<void()> work) {
    if (threads <= 1) return work();
    runBeside([&] { runOnThreads(threads - 1, work); }, work);
}

} // namespace

unsigned coreCount() {
    const unsigned cores = std::thread::hardware_concurrency();
    return cores != 0 ? cores : 1;
}

void runInParallel(size_t count, FunctionRef<void(size_t)> run, size_t mostThreads) {
    std::atomic<size_t> next{0};
    struct Stopping {
        std::atomic<size_t>& next;
        size_t count;
        ~Stopping() { next = count; }
    };
    runOnThreads(count < mostThreads ? count : mostThreads, [&] {
        const Stopping stopping = {next, count};
        for (size_t i = next++; i < count; i = next++) run(i);
    });
}

void runOnNewThread(FunctionRef<void()> run) {
    runBeside(run, [] {});
}

} // namespace orochi
