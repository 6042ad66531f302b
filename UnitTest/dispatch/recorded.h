// A vendor whose every call is recorded.
#pragma once

#include "any_call.h"

#include <map>

namespace orochi::test {

using Words = std::vector<uint64_t>;

template <class T>
T& pointeeOf(uint64_t word) {
    return *reinterpret_cast<T*>(word);
}

class Recorded : public FakeMachine {
protected:
    /// Loads the recording HIP of that version, or CUDA for version 0. False if it is not built.
    bool start(int hipVersion, int deviceCount = 32);

    /// The latest arguments of each native function.
    static inline std::map<std::string, Words> calls;

    /// What a native function does. One without an entry succeeds.
    static inline std::map<std::string, std::function<int(const Words&)>> behaviours;
};

#define START_CUDA()                                                                                                   \
    if (!start(0)) GTEST_SKIP() << "the recording CUDA driver needs Linux and the CUDA 13 toolkit's headers"
#define START_HIP(version)                                                                                             \
    if (!start(version)) GTEST_SKIP() << "the recording HIP runtime needs Linux"

} // namespace orochi::test
