// Small fake drivers, as real libraries. Variables steer them, so that child processes behave alike:
// FAKE_<vendor>_VERSION, _DEVICES, _INIT_ERROR, and _FAULT, which names a misbehaviour.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <thread>

#ifdef _WIN32
#define FAKE_EXPORT extern "C" __declspec(dllexport)
#else
#define FAKE_EXPORT extern "C" __attribute__((visibility("default")))
#endif

inline int fakeNumber(const char* variable, int otherwise) {
    const char* value = std::getenv(variable);
    return value ? static_cast<int>(std::strtol(value, nullptr, 10)) : otherwise;
}

inline std::string fakeText(const char* variable, const char* otherwise = "") {
    const char* value = std::getenv(variable);
    return value ? value : otherwise;
}

template <class T, class Value>
int give(T* place, Value value) {
    *place = static_cast<T>(value); // NOLINT(bugprone-signed-char-misuse): the letters are ASCII
    return 0;
}

/// Crashes or hangs if the variable says "crash in <step>" or "hang in <step>".
inline void misbehave(const char* variable, const std::string& step) {
    if (fakeText(variable) == "crash in " + step) {
        std::puts("the fake's last words");
        std::fflush(stdout);
        std::abort();
    }
    if (fakeText(variable) == "hang in " + step) std::this_thread::sleep_for(std::chrono::hours(1));
}

/// Plays the kernels of test64 and of the diagnosis, by name. The fake compilers' "code" is their options and source.
inline int playKernel(const std::string& kernel, const char* code, void** arguments, const std::string& fault) {
    if (kernel == "trial")
        for (unsigned i = 0; i < 64; ++i)
            (*static_cast<unsigned**>(arguments[0]))[i] = fault == "wrong result" ? 0 : i * 3 + 1;
    if (kernel == "squares") {
        const unsigned long long base = *static_cast<unsigned long long*>(arguments[1]);
        for (unsigned i = 0; i < *static_cast<unsigned*>(arguments[2]); ++i)
            (*static_cast<unsigned long long**>(arguments[0]))[i] =
                fault == "wrong result" ? 0 : (base + i) * (base + i);
    }
    if (kernel == "greet" && fault == "hostcall" && !std::strstr(code, "-mprintf-kind=buffered")) {
        std::fputs("Hostcall: invalid service request\n", stderr);
        std::fflush(stderr);
        std::_Exit(1);
    }
    for (int i = 0; kernel == "greet" && i < (fault == "lost line" ? 31 : 32); ++i)
        std::printf("thread %d running\n", i);
    return 0;
}

struct FakeModule {
    std::string code, kernel;
    FakeModule* older;
};

// Modules, memory, streams and events, which the two vendors spell almost alike.
inline std::atomic<int> fakeModuleCount{0};

inline int loadFakeModule(FakeModule** module, const char* image) {
    // Kept in a list, as a driver keeps the modules of a context until that ends.
    static std::atomic<FakeModule*> newest{nullptr};
    ++fakeModuleCount;
    *module = new FakeModule{image, "", nullptr};
    return give(&(*module)->older, newest.exchange(*module));
}

inline int unloadFakeModule(FakeModule* module) {
    --fakeModuleCount;
    module->code.clear();
    return 0;
}

inline int getFakeFunction(FakeModule** function, FakeModule* module, const char* name) {
    if (module->code.find(name) == std::string::npos) return 500;
    module->kernel = name;
    return give(function, module);
}

inline int copyFake(void* to, const void* from, size_t size) {
    std::memcpy(to, from, size);
    return 0;
}

inline int freeFake(void* memory) {
    std::free(memory);
    return 0;
}

inline int giveFakeHandle(void** handle) { return give(handle, &fakeModuleCount); }
