// What the samples share: each checks its own result, and says why if the machine cannot run it.
#pragma once

#include <Orochi/Kernel.h>

#include <cstdio>

#define CHECK(call) Oro::check(call, #call)

struct CannotRun : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The sample returns whether its result is right. Status 77 tells CTest that it was skipped.
inline int runSample(bool (*sample)()) {
    try {
        if (Oro::Device::all().empty()) throw CannotRun("there is no GPU");
        const bool isRight = sample();
        std::puts(isRight ? "The result is right." : "The result is WRONG.");
        return isRight ? 0 : 1;
    } catch (const CannotRun& reason) {
        std::printf("Skipped: %s\n", reason.what());
        return 77;
    } catch (const std::exception& error) {
        std::printf("%s\n", error.what());
        return 1;
    }
}
