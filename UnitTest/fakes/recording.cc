// With FAKE_NVRTC it is CUDA's driver and nvrtc, with the prototypes of the real headers. Otherwise it is HIP.
#include "recorder.h"

#ifdef FAKE_NVRTC
#include "../abi/real_cuda.h"
#include <Orochi/abi/cuda_functions.gen.h>
#else
#define HIPEW_NO_FUNCTION_MACROS
#include <Orochi/abi/hip.h>
#endif

extern "C" {
__attribute__((visibility("default"))) orochi::test::CallHandler fakeCallHandler;
}

template <const char* Symbol, class Function>
struct Recorded;

template <const char* Symbol, class Result, class... Parameters>
struct Recorded<Symbol, Result(Parameters...)> {
    static Result call(Parameters... arguments) {
        const uint64_t words[] = {orochi::test::toWord(arguments)..., 0};
        const int status = fakeCallHandler(Symbol, words, sizeof...(Parameters));
        if constexpr (std::is_enum_v<Result>)
            return static_cast<Result>(status);
        else
            return {};
    }
};

// An indirect function gives a template's instance a C name.
#define RECORD(symbol, ...)                                                                                            \
    static constexpr char kName_##symbol[] = #symbol;                                                                  \
    using Type_##symbol = __VA_ARGS__;                                                                                 \
    extern "C" Type_##symbol* resolve_##symbol() { return Recorded<kName_##symbol, Type_##symbol>::call; }             \
    extern "C" __attribute__((visibility("default"), ifunc("resolve_" #symbol)))                                       \
    Type_##symbol fake_##symbol __asm__(#symbol);

#ifdef FAKE_NVRTC
#define RECORD_DRIVER(result, name, parameters) RECORD(cu##name, decltype(cu##name))
#define RECORD_COMPILER(result, name, parameters) RECORD(nvrtc##name, decltype(nvrtc##name))
CUEW_DRIVER_FUNCTIONS(RECORD_DRIVER)
CUEW_COMPILER_FUNCTIONS(RECORD_COMPILER)
#else
#define RECORD_RUNTIME(result, name, parameters) RECORD(hip##name, result parameters)
#define RECORD_COMPILER(result, name, parameters) RECORD(hiprtc##name, result parameters)
HIPEW_RUNTIME_FUNCTIONS(RECORD_RUNTIME)
HIPEW_COMPILER_FUNCTIONS(RECORD_COMPILER)
#endif
