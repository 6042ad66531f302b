// Device code with one spelling on nvrtc, hiprtc and the host device. It is built in: a kernel compiled through
// Orochi's programs, OrochiUtils or orocc writes #include <OrochiDevice.h> and needs no include path.
#ifndef OROCHI_DEVICE_H
#define OROCHI_DEVICE_H

#if defined(__ORO_HOST_DEVICE__)
#define ORO_TARGET_HOST 1
#elif defined(__AMDGCN__)
#define ORO_TARGET_AMD 1
#else
#define ORO_TARGET_NVIDIA 1
#endif

#ifndef ORO_WAVE_SIZE
#error "Orochi defines ORO_WAVE_SIZE for the target; with another compiler, pass -DORO_WAVE_SIZE=32 or 64"
#endif

/// Declares a device function that is always inlined.
#ifdef ORO_TARGET_NVIDIA
#define ORO_DEVICE __device__ __forceinline__
#else
#define ORO_DEVICE __device__ inline __attribute__((always_inline))
#endif

namespace oro {

/// Integers of a fixed width. They are in a namespace because compilers differ on which of the global names exist.
using int8_t = signed char;
using uint8_t = unsigned char;
using int16_t = short;
using uint16_t = unsigned short;
using int32_t = int;
using uint32_t = unsigned;
using int64_t = long long;
using uint64_t = unsigned long long;

/// Lanes in the hardware's wave: 32 or 64. In CUDA's dialect a wave of 64 is two warps.
constexpr unsigned kWaveSize = ORO_WAVE_SIZE;

/// One bit for each lane.
#if ORO_WAVE_SIZE == 64
using WaveMask = uint64_t;
#else
using WaveMask = uint32_t;
#endif

/// The number of set bits.
ORO_DEVICE unsigned popCount(uint32_t bits) { return static_cast<unsigned>(__popc(bits)); }
ORO_DEVICE unsigned popCount(uint64_t bits) { return static_cast<unsigned>(__popcll(bits)); }

/// The index of the lowest set bit, of which there must be one.
ORO_DEVICE unsigned lowestBit(uint32_t bits) { return static_cast<unsigned>(__ffs(static_cast<int>(bits))) - 1; }
ORO_DEVICE unsigned lowestBit(uint64_t bits) {
    return static_cast<unsigned>(__ffsll(static_cast<long long>(bits))) - 1;
}

/// This thread's place in its wave.
ORO_DEVICE unsigned laneIndex() {
#ifdef ORO_TARGET_NVIDIA
    unsigned lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
#elif defined(ORO_TARGET_AMD)
    const unsigned low = __builtin_amdgcn_mbcnt_lo(~0U, 0);
    return kWaveSize == 32 ? low : __builtin_amdgcn_mbcnt_hi(~0U, low);
#else
    return oro_host::laneInWave();
#endif
}

/// The lanes before this one.
ORO_DEVICE WaveMask lanesBelow() { return (WaveMask(1) << laneIndex()) - 1; }

// Every lane of the wave that has not returned must call the wave operations below together.

/// The lanes for which the predicate holds.
ORO_DEVICE WaveMask ballot(bool predicate) {
#if defined(ORO_TARGET_NVIDIA)
    return __ballot_sync(~0U, predicate);
#elif defined(ORO_TARGET_HOST)
    return static_cast<WaveMask>(nonzeroOf(oro_host::meet(~WaveMask(0), predicate)));
#elif !__has_builtin(__builtin_amdgcn_ballot_w32)
    constexpr int kUnequal = 33;
    return static_cast<WaveMask>(__builtin_amdgcn_uicmp(predicate, 0, kUnequal));
#elif ORO_WAVE_SIZE == 64
    return __builtin_amdgcn_ballot_w64(predicate);
#else
    return __builtin_amdgcn_ballot_w32(predicate);
#endif
}

/// Whether it holds for any lane.
ORO_DEVICE bool anyLane(bool predicate) { return ballot(predicate) != 0; }

/// Whether it holds for all lanes.
ORO_DEVICE bool allLanes(bool predicate) { return ballot(!predicate) == 0; }

/// Orders the wave's accesses to shared memory.
ORO_DEVICE void syncWave() {
#ifdef ORO_TARGET_AMD
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
#elif defined(ORO_TARGET_HOST)
    oro_host::meet(~WaveMask(0), 0);
#else
    __syncwarp(~WaveMask(0));
#endif
}

/// The same bits as another type of the same size.
template <class To, class From>
ORO_DEVICE To bitCast(const From& from) {
    static_assert(sizeof(To) == sizeof(From), "the sizes differ");
    To to;
#ifdef ORO_TARGET_NVIDIA
    memcpy(&to, &from, sizeof to);
#else
    __builtin_memcpy(&to, &from, sizeof to);
#endif
    return to;
}

namespace detail {

template <class T>
struct Words {
    int word[(sizeof(T) + 3) / 4];
};

template <class T>
struct alignas(alignof(T) < 4 ? 4 : alignof(T)) Padded {
    T value;
};

template <unsigned Size>
struct Unsigned;
template <>
struct Unsigned<4> {
    using Type = uint32_t;
};
template <>
struct Unsigned<8> {
    using Type = uint64_t;
};

template <class T, class Move>
ORO_DEVICE T moveWords(T value, Move move) {
    Words<T> words = bitCast<Words<T>>(Padded<T>{value});
#pragma unroll
    for (int& word : words.word) word = move(word);
    return bitCast<Padded<T>>(words).value;
}

} // namespace detail

// Away from NVIDIA a shuffle names its lane outright, since __shfl may see a wave as two warps.
#if defined(ORO_TARGET_NVIDIA)
#define ORO_SHUFFLE(name, operand, lane) name(~0U, word, operand)
#elif defined(ORO_TARGET_AMD)
#define ORO_SHUFFLE(name, operand, lane) __builtin_amdgcn_ds_bpermute(static_cast<int>(lane) * 4, word)
#else
#define ORO_SHUFFLE(name, operand, lane) static_cast<int>(valueOf(oro_host::meet(~WaveMask(0), word), lane))
#endif

/// The value that another lane passes. T is any plain type.
template <class T>
ORO_DEVICE T shuffle(T value, unsigned lane) {
    return detail::moveWords(
        value, [=](int word) { return ORO_SHUFFLE(__shfl_sync, static_cast<int>(lane), lane % kWaveSize); });
}

/// The value of the lane `distance` before, or this lane's own where there is none.
template <class T>
ORO_DEVICE T shuffleUp(T value, unsigned distance) {
    return detail::moveWords(value, [=](int word) {
        return ORO_SHUFFLE(__shfl_up_sync, distance, laneIndex() - (distance <= laneIndex() ? distance : 0));
    });
}

/// The value of the lane `distance` after, or this lane's own where there is none.
template <class T>
ORO_DEVICE T shuffleDown(T value, unsigned distance) {
    return detail::moveWords(value, [=](int word) {
        return ORO_SHUFFLE(__shfl_down_sync, distance,
                           laneIndex() + (distance < kWaveSize - laneIndex() ? distance : 0));
    });
}

/// The value of the lane whose index is this one's xor `bits`.
template <class T>
ORO_DEVICE T shuffleXor(T value, unsigned bits) {
    return detail::moveWords(value, [=](int word) {
        return ORO_SHUFFLE(__shfl_xor_sync, static_cast<int>(bits), (laneIndex() ^ bits) % kWaveSize);
    });
}

namespace detail {

template <int Order, class Word>
ORO_DEVICE Word load(const Word* address) {
#if defined(ORO_TARGET_AMD)
    return __hip_atomic_load(address, Order != 0 ? __ATOMIC_ACQUIRE : __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
#elif defined(ORO_TARGET_HOST)
    oro_host::poll();
    return __atomic_load_n(address, __ATOMIC_ACQUIRE);
#elif __CUDA_ARCH__ >= 700 || __ORO_SM >= 70
    uint32_t narrow = 0;
    uint64_t wide = 0;
    if (sizeof(Word) == 4 && Order == 0)
        asm volatile("ld.relaxed.gpu.b32 %0, [%1];" : "=r"(narrow) : "l"(address) : "memory");
    if (sizeof(Word) == 4 && Order != 0)
        asm volatile("ld.acquire.gpu.b32 %0, [%1];" : "=r"(narrow) : "l"(address) : "memory");
    if (sizeof(Word) == 8 && Order == 0)
        asm volatile("ld.relaxed.gpu.b64 %0, [%1];" : "=l"(wide) : "l"(address) : "memory");
    if (sizeof(Word) == 8 && Order != 0)
        asm volatile("ld.acquire.gpu.b64 %0, [%1];" : "=l"(wide) : "l"(address) : "memory");
    return sizeof(Word) == 4 ? narrow : static_cast<Word>(wide);
#else
    const Word word = *static_cast<const volatile Word*>(address);
    if (Order != 0) __threadfence();
    return word;
#endif
}

template <int Order, class Word>
ORO_DEVICE void store(Word* address, Word word) {
#if defined(ORO_TARGET_AMD)
    __hip_atomic_store(address, word, Order != 0 ? __ATOMIC_RELEASE : __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
#elif defined(ORO_TARGET_HOST)
    __atomic_store_n(address, word, __ATOMIC_RELEASE);
#elif __CUDA_ARCH__ >= 700 || __ORO_SM >= 70
    const uint32_t narrow = static_cast<uint32_t>(word);
    const uint64_t wide = word;
    if (sizeof(Word) == 4 && Order == 0)
        asm volatile("st.relaxed.gpu.b32 [%0], %1;" ::"l"(address), "r"(narrow) : "memory");
    if (sizeof(Word) == 4 && Order != 0)
        asm volatile("st.release.gpu.b32 [%0], %1;" ::"l"(address), "r"(narrow) : "memory");
    if (sizeof(Word) == 8 && Order == 0)
        asm volatile("st.relaxed.gpu.b64 [%0], %1;" ::"l"(address), "l"(wide) : "memory");
    if (sizeof(Word) == 8 && Order != 0)
        asm volatile("st.release.gpu.b64 [%0], %1;" ::"l"(address), "l"(wide) : "memory");
#else
    if (Order != 0) __threadfence();
    *static_cast<volatile Word*>(address) = word;
#endif
}

template <class T>
using WordOf = typename Unsigned<sizeof(T)>::Type;

} // namespace detail

// Atomic accesses of 4 or 8 bytes, seen by the whole device.

/// Reads what another block may be writing, and orders nothing else.
template <class T>
ORO_DEVICE T loadRelaxed(const T* address) {
    return bitCast<T>(detail::load<0>(reinterpret_cast<const detail::WordOf<T>*>(address)));
}

/// Also makes visible all that the writer wrote before its storeRelease.
template <class T>
ORO_DEVICE T loadAcquire(const T* address) {
    return bitCast<T>(detail::load<1>(reinterpret_cast<const detail::WordOf<T>*>(address)));
}

/// Writes what another block may be reading, and orders nothing else.
template <class T>
ORO_DEVICE void storeRelaxed(T* address, T value) {
    detail::store<0>(reinterpret_cast<detail::WordOf<T>*>(address), bitCast<detail::WordOf<T>>(value));
}

/// Also publishes this thread's earlier writes.
template <class T>
ORO_DEVICE void storeRelease(T* address, T value) {
    detail::store<1>(reinterpret_cast<detail::WordOf<T>*>(address), bitCast<detail::WordOf<T>>(value));
}

} // namespace oro

#endif
