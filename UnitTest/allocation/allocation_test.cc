// What allocates, and what happens when that fails. It replaces operator new, so it is a program of its own.
#include "../support/fakes.h"

#include <ParallelPrimitives/Primitives.h>

#include <atomic>
#include <cstdlib>

namespace {

constexpr long kPlenty = 1L << 30U;
std::atomic<long> allocationsLeft{kPlenty};

} // namespace

void* operator new(size_t size) {
    void* const memory = --allocationsLeft < 0 ? nullptr : std::malloc(size != 0 ? size : 1);
    if (!memory) throw std::bad_alloc();
    return memory;
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t /*size*/) noexcept { std::free(memory); }

namespace orochi::test {
namespace {

class Allocation : public FakeMachine {
protected:
    Allocation() {
        installHip();
        installCuda();
    }

    /// Lets a call allocate more and more, until it has enough. It must fail with a reason before that.
    template <class Call>
    static void starve(const char* name, Call call) {
        long refusals = 0;
        for (long allowed = 0;; ++allowed) {
            oroSetLastError(oroSuccess, "");
            allocationsLeft = allowed;
            const int result = call();
            const bool hadEnough = allocationsLeft.exchange(kPlenty) >= 0;
            if (hadEnough) {
                EXPECT_ORO(result) << name;
                break;
            }
            if (result == 0) continue;
            ++refusals;
            ASSERT_TRUE(hasText(lastMessage(), "out of host memory")) << name << " with " << allowed;
        }
        EXPECT_GT(refusals, 0) << name;
    }

    template <class Action>
    static long allocationsOf(Action action) {
        const long before = allocationsLeft;
        action();
        return before - allocationsLeft;
    }
};

TEST_F(Allocation, RunningOutIsAnErrorAfterWhichTheCallWorks) {
    starve("oroInitialize", initialize);
    for (const int index : {0, 1}) {
        oroDevice device = 0;
        oroCtx context = nullptr;
        starve("oroCtxCreate", [&] { return oroDeviceGet(&device, index) || oroCtxCreate(&context, 0, device); });

        const std::string path = m_root.write("main.cu", "#include \"other.h\"\n");
        m_root.write("other.h", "__global__ void k() {}");
        oroProgramDesc desc = ORO_PROGRAM_DESC_INIT;
        desc.path = path.c_str();
        oroProgram program = nullptr;
        oroFunction_t function = nullptr;
        starve("oroProgramBuild", [&] { return oroProgramBuild(&program, &desc); });
        EXPECT_ORO(oroProgramGetFunction(&function, program, "k"));

        orortcProgram raw = nullptr;
        starve("orortcCreateProgram",
               [&] { return orortcCreateProgram(&raw, path.c_str(), "k.cu", 0, nullptr, nullptr); });
    }
    oroPrimitives primitives = nullptr;
    starve("oroPrimitivesCreate", [&] { return oroPrimitivesCreate(&primitives); });
    EXPECT_ORO(oroPrimitivesDestroy(primitives));
    char* text = nullptr;
    starve("oroDiagnose", [&] { return oroDiagnose(&text, oroDiagnoseListOnly); });
    EXPECT_TEXT(text, "Device 1");
}

TEST_F(Allocation, ATypedLaunchNeedsNone) {
    const Oro::Context context{Oro::Device(1)};
    const Oro::Kernel kernel = Oro::Program::fromSource("__global__ void k(int* p, int n) {}").kernel("k");
    const Oro::Buffer<int> buffer(1);
    EXPECT_EQ(allocationsOf([&] { kernel(1, 32, nullptr, buffer, 1); }), 0);
}

} // namespace
} // namespace orochi::test
