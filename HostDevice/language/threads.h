// Thread indexes, barriers and fences. A block stays on one OS thread, so its state is thread-local.
#pragma once
#pragma GCC system_header

static __thread uint3 threadIdx, blockIdx, blockDim, gridDim;
constexpr int warpSize = ORO_HOST_WAVE_SIZE;

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z

// Every `extern __shared__` array is another name for this.
extern "C" {
alignas(128) __attribute__((used)) __thread char oroHostDynamicShared[oro_host::kMaxSharedBytes];
}

namespace oro_host {

static __thread Block* block;
static __thread unsigned polls;

inline unsigned threadNumber() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }

/// Other threads of the block run during its lifetime.
struct Waiting {
    const uint3 self = threadIdx;
    ~Waiting() {
        threadIdx = self;
        polls = 0;
    }
};

inline BarrierCount barrier(Mask site, bool predicate) {
    const Waiting waiting;
    return block->barrier(block, threadNumber(), site, predicate);
}

inline void yield() {
    const Waiting waiting;
    block->yield(block, threadNumber());
}

/// Called wherever a thread may be spinning, so that the one it waits for gets to run.
inline void poll() {
    if (++polls % 256 == 0) yield();
}

[[noreturn]] inline void stop(const char* expression, const char* file, int line) {
    block->abort(block, expression, file, line);
    __builtin_unreachable();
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
inline void __builtin_amdgcn_s_sleep(int /*duration*/) { oro_host::yield(); }
[[noreturn]] inline void __trap() { oro_host::stop(nullptr, "", 0); }

inline long long clock64() { return static_cast<long long>(__builtin_ia32_rdtsc()); }
inline long long wall_clock64() { return clock64(); }
