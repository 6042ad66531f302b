// Thread indexes, barriers and fences. A block stays on one OS thread, so its state is thread-local.
#pragma once
#pragma GCC system_header

#define ORO_HOST_INLINE inline __attribute__((always_inline))

#ifdef ORO_HOST_CHECKS
#define ORO_HOST_UNCHECKED __attribute__((no_sanitize("thread", "alignment")))
#else
#define ORO_HOST_UNCHECKED
#endif

namespace oro_host {

constexpr unsigned kWaveSize = ORO_HOST_WAVE_SIZE;

/// The dialect's vector types are declared later.
template <class V>
constexpr bool kIsUint3 = false;

struct Index3 {
    using IsIndex = void;
    unsigned x, y, z;

    template <class V, class = char[kIsUint3<V> ? 1 : -1]>
    operator V() const {
        return {x, y, z};
    }
};

} // namespace oro_host

#if defined(ORO_HOST_CHECKS) && !defined(ORO_HOST_FOR_DEBUGGER) && !defined(ORO_HOST_RELOCATABLE) &&                   \
    !defined(__OROCXX__)
// A sanitizer does not check the reads of a constant, so kernels get each index under a second name that is one.
#define ORO_HOST_INDEX(name)                                                                                           \
    namespace oro_host {                                                                                               \
    __attribute__((used)) static __thread oro_host::Index3 name __asm__("oro_host_" #name);                            \
    }                                                                                                                  \
    __attribute__((visibility("hidden"), tls_model("local-dynamic"))) extern const __thread oro_host::Index3 name;     \
    __asm__(".set " #name ", oro_host_" #name)
ORO_HOST_INDEX(threadIdx);
ORO_HOST_INDEX(blockIdx);
ORO_HOST_INDEX(blockDim);
ORO_HOST_INDEX(gridDim);
#else
ORO_HOST_THREAD_LOCAL oro_host::Index3 threadIdx, blockIdx, blockDim, gridDim;
#endif

namespace oro_host {

ORO_HOST_THREAD_LOCAL Block* block;
ORO_HOST_THREAD_LOCAL Checks* activeChecks; ///< null while the module's constructors run
ORO_HOST_THREAD_LOCAL unsigned polls;
/// Stands in for Block::next, which any store of a kernel might change for all that the compiler knows.
ORO_HOST_THREAD_LOCAL unsigned nextThread;
ORO_HOST_THREAD_LOCAL const Loop* innermostLoop;

ORO_HOST_UNCHECKED inline unsigned threadNumber() {
    return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

ORO_HOST_UNCHECKED inline unsigned laneInWave() { return threadNumber() % kWaveSize; }

/// Other threads of the block run during its lifetime.
struct Waiting {
    const Index3 self;
    const Loop* const loop;

    ORO_HOST_UNCHECKED Waiting() : self(threadIdx), loop(innermostLoop) { block->next = nextThread; }
    ORO_HOST_UNCHECKED ~Waiting() {
        threadIdx = self;
        innermostLoop = loop;
        polls = 0;
    }
};

ORO_HOST_UNCHECKED inline BarrierCount barrier(Mask site, bool predicate) {
    const Waiting waiting;
    // The runtime returns both counts in one register, which code that was compiled as if for a GPU must be told.
    const auto call = reinterpret_cast<Mask (*)(Block*, unsigned, Mask, bool)>(block->barrier);
    return __builtin_bit_cast(BarrierCount, call(block, threadNumber(), site, predicate));
}

ORO_HOST_UNCHECKED inline void gridBarrier() {
    const Waiting waiting;
    block->gridBarrier(block, threadNumber());
}

ORO_HOST_UNCHECKED inline void yield() {
    if (!block) return; // a constructor of the module is running
    const Waiting waiting;
    block->yieldHere(block, threadNumber(), innermostLoop);
}

ORO_HOST_UNCHECKED inline Texel fetch(const void* texture, const TextureFetch& what) {
    Texel texel;
    block->fetch(block, texture, &what, &texel);
    return texel;
}

ORO_HOST_UNCHECKED inline void accessSurface(const void* surface, const SurfaceAccess& what) {
    block->accessSurface(block, surface, &what);
}

/// Called wherever a thread may be spinning, so that the one it waits for gets to run.
ORO_HOST_UNCHECKED inline void poll() {
    if (++polls % 256 == 0) yield();
}

/// Runs the threads of a block that no other fiber has taken.
template <class Function>
ORO_HOST_UNCHECKED ORO_HOST_INLINE void forEachThread(Block* running, Function runThread) {
    block = running;
    running->currentThread = threadNumber;
    innermostLoop = nullptr;
    blockIdx = __builtin_bit_cast(Index3, running->blockIndex);
    blockDim = __builtin_bit_cast(Index3, running->blockSize);
    gridDim = __builtin_bit_cast(Index3, running->gridSize);
    const Index* const order = running->order;
    const unsigned count = running->count;
    Index3* index = &threadIdx;
    unsigned* next = &nextThread;
#ifdef ORO_HOST_CHECKS
    Checks& checks = *(activeChecks = running->checks);
    const Index size = running->blockSize;
    __asm__("" : "+r"(index), "+r"(next)); // or the compiler would ask for the addresses again after each call
#endif
    for (unsigned i = running->next; i < count;) {
        const Index place = order[i];
        *index = {place.x, place.y, place.z};
        *next = ++i;
#ifdef ORO_HOST_CHECKS
        const unsigned thread = checks.thread = place.x + size.x * (place.y + size.y * place.z);
        checks.waveStamp = checks.waveStamps[thread / kWaveSize];
        checks.hasReturnedEarly = false;
#endif
        runThread();
#ifdef ORO_HOST_CHECKS
        checks.ranToTheEnd[thread] = !checks.hasReturnedEarly;
        if (checks.hasDoubts) checks.endThread(&checks);
#endif
        if (*next != i) break; // it waited, and other fibers took all the remaining threads
    }
    running->next = count;
}

[[noreturn]] ORO_HOST_UNCHECKED inline void stop(const char* expression, const char* file, int line) {
    block->abort(block, expression, file, line);
    __builtin_trap();
}

} // namespace oro_host

// The rewriting step supplies Site.
template <oro_host::Mask Site = 0>
void __syncthreads() {
    oro_host::barrier(Site, false);
}
template <oro_host::Mask Site = 0>
int __syncthreads_count(int p) {
    return int(oro_host::barrier(Site, p != 0).nonzero);
}
template <oro_host::Mask Site = 0>
int __syncthreads_or(int p) {
    return oro_host::barrier(Site, p != 0).nonzero != 0;
}
template <oro_host::Mask Site = 0>
int __syncthreads_and(int p) {
    return oro_host::barrier(Site, p == 0).nonzero == 0;
}

inline void __threadfence_block() {
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    oro_host::poll();
}

inline void __threadfence() {
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    oro_host::poll();
}

inline void __threadfence_system() { __threadfence(); }
inline void __nanosleep(unsigned /*duration*/) { oro_host::yield(); }
#ifndef __OROCXX__
inline void __builtin_amdgcn_s_sleep(int /*duration*/) { oro_host::yield(); }
#endif
[[noreturn]] inline void __trap() { oro_host::stop(nullptr, "", 0); }

inline long long clock64() {
#if defined(__x86_64__) && defined(__clang__)
    return static_cast<long long>(__builtin_readcyclecounter());
#elif defined(__x86_64__)
    return static_cast<long long>(__builtin_ia32_rdtsc());
#else
    long long ticks;
    __asm__ __volatile__("mrs %0, cntvct_el0" : "=r"(ticks));
    return ticks;
#endif
}

inline long long wall_clock64() { return clock64(); }
