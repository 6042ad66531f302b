// A machine on which only fake drivers are installed.
#pragma once

#include "support.h"

#include <Orochi/platform/library.h>

namespace orochi::test {

class FakeMachine : public testing::Test {
protected:
    FakeMachine() {
        if (isChild()) return;
        clearVariables();
        setVariable("ORO_SYSTEM_ROOT", m_root.path());
        setVariable("ProgramW6432", m_root / "Program Files");
        setVariable("ORO_CACHE_DIR", m_root / "cache");
    }

    /// A test that runs itself again keeps its parent's machine.
    static bool isChild() {
        static const bool kIsChild = !platform::variable("ORO_SYSTEM_ROOT").empty();
        return kIsChild;
    }

    static void installHip() {
        setVariable("ORO_HIP_LIBRARY", builtLibrary("FakeHip"));
        setVariable("ORO_HIPRTC_LIBRARY", builtLibrary("FakeHiprtc"));
    }

    static void installCuda() {
        setVariable("ORO_CUDA_LIBRARY", builtLibrary("FakeCuda"));
        setVariable("ORO_NVRTC_LIBRARY", builtLibrary("FakeNvrtc"));
    }

    static int initialize() { return oroInitialize(ORO_API_AUTOMATIC, 0); }

    static oroDevice hipDevice(int ordinal) { return 1 << 30 | ordinal << 4 | 6; }
    static oroDevice cudaDevice(int ordinal) { return 1 << 30 | ordinal << 4 | 8; }

    /// Calls one of a fake's counters.
    static int countOf(const char* fake, const char* counter) {
        std::string error;
        return reinterpret_cast<int (*)()>(
            platform::findSymbol(platform::openLibrary(builtLibrary(fake), error), counter))();
    }

    /// 'H' or 'C', as the fake that serves this thread answers.
    static char servingFake() {
        size_t available = 0;
        size_t total = '?';
        oroMemGetInfo(&available, &total);
        return static_cast<char>(total);
    }

    static bool isLoaded(const std::string& part) { return contains(join(platform::loadedLibraries(), "\n"), part); }

    TemporaryFolder m_root;
};

} // namespace orochi::test
