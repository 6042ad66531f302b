// cuRAND's generators.
#include "../kernels.h"

#include <utility>

// The device's headers are read as plain code.
#define __ORO_HOST_DEVICE__ 1
#define __ORO_PLAIN 1
namespace oro_host {
[[noreturn]] void stop(const char* expression, const char* file, int line);
}
#include "../../include/vector_types.h"

#include "../../../Orochi/device/libraries/random/distributions.h"
#include "../../include/oro_libraries/kernels/random.h"

extern "C" const orochi::libraries::KernelSource oro_random_kernels;

namespace {

enum Status {
    kSuccess = 0,
    kNotInitialized = 101,
    kAllocationFailed = 102,
    kTypeError = 103,
    kOutOfRange = 104,
    kLengthNotMultiple = 105,
    kLaunchFailure = 201
};

using __oro::random::Kind;
using __oro::random::kPhiloxStreams;
using __oro::random::kXorwowStreams;
using __oro::random::Request;
using __oro::random::Xorwow;

} // namespace

struct curandGenerator_st {
    bool isPhilox, isOnHost;
    oroStream_t stream = nullptr;
    unsigned long long seed = 0, position = 0;
    unsigned long long positionForNewSeed = 0; ///< where cuRAND goes on after one
    bool isStarted = false;
    std::shared_ptr<void> states = {};
    orochi::libraries::Kernels kernels{oro_random_kernels};

    unsigned streams() const { return isPhilox ? kPhiloxStreams : kXorwowStreams; }
    size_t stateBytes() const { return streams() * (isPhilox ? sizeof position : sizeof(Xorwow)); }

    void fillOnHost(Request r) {
        if (!states) states.reset(operator new(stateBytes()), [](void* memory) { operator delete(memory); });
        r.states = states.get();
        for (unsigned i = 0; i < streams(); ++i) isPhilox ? fillFromPhilox(r, i) : fillFromXorwow(r, i);
    }

    void fillOnDevice(Request r) {
        constexpr unsigned kThreads = 64;
        if (!states) states = orochi::libraries::allocate(stateBytes());
        r.states = states.get();
        kernels.launch(isPhilox ? "oro_philox" : "oro_xorwow", streams() / kThreads, 1, kThreads, stream, &r);
    }
};

namespace {

using Generator = curandGenerator_st*;

int create(Generator* generator, int type, bool isOnHost) {
    const bool isPhilox = type == 161 || type == 405;
    if (!isPhilox && type != 100 && type != 101 && type != 400 && type != 401) return kTypeError;
    if (!generator) return kNotInitialized;
    *generator = new (std::nothrow) curandGenerator_st{isPhilox, isOnHost};
    return *generator ? kSuccess : kAllocationFailed;
}

template <class T>
int fill(Generator g, T* out, size_t count, Kind kind, double mean = 0, double deviation = 1) {
    if (!g) return kNotInitialized;
    if (!out && count != 0) return kOutOfRange;
    const Request r = {out, count, g->seed, g->position, kind, sizeof(T) == 8, mean, deviation, nullptr, !g->isStarted};
    const bool drawsPairs = r.isInPairs() && !g->isPhilox;
    if (drawsPairs && count % 2 != 0) return kLengthNotMultiple;
    if (g->isOnHost)
        g->fillOnHost(r);
    else if (const oroError_t error = orochi::libraries::attempt([&] { g->fillOnDevice(r); }); error != oroSuccess)
        return error == oroErrorOutOfMemory ? kAllocationFailed : kLaunchFailure;
    g->position += drawsPairs ? count / 2 : count;
    g->positionForNewSeed += g->isPhilox ? (r.position % 4 + count) / 4 : drawsPairs ? count / 2 : count;
    g->isStarted = true;
    return kSuccess;
}

int restart(Generator g, unsigned long long position) {
    g->position = g->positionForNewSeed = position;
    g->isStarted = false;
    return kSuccess;
}

} // namespace

extern "C" {

int oro_curandCreateGenerator(Generator* g, int type) { return create(g, type, false); }
int oro_curandCreateGeneratorHost(Generator* g, int type) { return create(g, type, true); }

int oro_curandDestroyGenerator(Generator g) {
    const Status status = g ? kSuccess : kNotInitialized;
    delete g;
    return status;
}

int oro_curandGetVersion(int* version) { return version ? (*version = 10310, kSuccess) : kOutOfRange; }
int oro_curandSetStream(Generator g, void* stream) {
    return g ? (g->stream = static_cast<oroStream_t>(stream), kSuccess) : kNotInitialized;
}

int oro_curandSetPseudoRandomGeneratorSeed(Generator g, unsigned long long seed) {
    if (!g) return kNotInitialized;
    return std::exchange(g->seed, seed) == seed ? kSuccess : restart(g, g->positionForNewSeed);
}

int oro_curandSetGeneratorOffset(Generator g, unsigned long long offset) {
    return g ? restart(g, offset) : kNotInitialized;
}

int oro_curandSetGeneratorOrdering(Generator g, int ordering) {
    return !g ? kNotInitialized : ordering == 100 || ordering == 101 || ordering == 103 ? kSuccess : kOutOfRange;
}

int oro_curandGenerateSeeds(Generator g) { return fill<unsigned>(g, nullptr, 0, Kind::Bits); }
int oro_curandGenerate(Generator g, unsigned* out, size_t n) { return fill(g, out, n, Kind::Bits); }
int oro_curandGenerateUniform(Generator g, float* out, size_t n) { return fill(g, out, n, Kind::Uniform); }
int oro_curandGenerateUniformDouble(Generator g, double* out, size_t n) { return fill(g, out, n, Kind::Uniform); }
int oro_curandGenerateNormal(Generator g, float* out, size_t n, float mean, float deviation) {
    return fill(g, out, n, Kind::Normal, mean, deviation);
}
int oro_curandGenerateNormalDouble(Generator g, double* out, size_t n, double mean, double deviation) {
    return fill(g, out, n, Kind::Normal, mean, deviation);
}
int oro_curandGenerateLogNormal(Generator g, float* out, size_t n, float mean, float deviation) {
    return fill(g, out, n, Kind::LogNormal, mean, deviation);
}
int oro_curandGenerateLogNormalDouble(Generator g, double* out, size_t n, double mean, double deviation) {
    return fill(g, out, n, Kind::LogNormal, mean, deviation);
}
}
