// What a compile must survive: the end of the process, and a thread with little stack.
#include "device.h"

#include <thread>

#ifdef __linux__
#include <pthread.h>
#endif

namespace orochi::test {
namespace {

using Processes = OnDevice;

TEST_P(Processes, EndWhileCompilesArePending) {
    if (const std::string pause = platform::variable("ORO_TEST_PAUSE"); !pause.empty()) {
        static std::vector<Oro::PendingProgram> pending;
        static const Oro::Buffer<int> buffer(1);
        pending.reserve(3);
        for (int variant = 0; variant < 3; ++variant)
            pending.push_back(Oro::PendingProgram::fromSource(
                concat("__global__ void k(float* x) { *x = powf(sinf(*x), ", variant, "); }")));
        std::this_thread::sleep_for(std::chrono::milliseconds(std::stoi(pause)));
        if (endsWith(pause, "in a thread")) std::thread([] { std::exit(0); }).join(); // NOLINT(concurrency-mt-unsafe)
        return;
    }
    setVariable("ORO_CACHE", "off");
    for (const char* pause : {"0", "15", "80", "0 in a thread"}) {
        setVariable("ORO_TEST_PAUSE", pause);
        const platform::ProcessResult child = runThisTestAgain();
        EXPECT_TRUE(child.succeeded()) << pause << " ms: " << child.output;
    }
    platform::setVariable("ORO_TEST_PAUSE", nullptr);
    platform::setVariable("ORO_CACHE", nullptr);
}

#ifdef __linux__
TEST_P(Processes, CompileOnAThreadWithASmallStack) {
    std::function<void()> work = [&] {
        Oro::Device::fromHandle(m_device).select();
        std::string sum = "__TIME__[2]"; // which keeps it out of the cache
        for (int term = 0; term < 3000; ++term) sum += " + out[0]";
        const Oro::Buffer<int> out(Ints{1});
        compile("__global__ void k(int* out) { *out = " + sum + "; }", "k")(1, 1, nullptr, out);
        EXPECT_EQ(out.download()[0], ':' + 3000);
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, size_t{1} << 20U);
    const auto run = [](void* function) -> void* {
        EXPECT_EQ(thrownBy(*static_cast<std::function<void()>*>(function)), "nothing");
        return nullptr;
    };
    pthread_t thread{};
    ASSERT_EQ(pthread_create(&thread, &attributes, run, &work), 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
}
#endif

DEVICE_SUITE(Processes);

} // namespace
} // namespace orochi::test
