// Tiles of a size that is known when compiling.
#pragma once

#include "block.h"

namespace __oro {

// A tile that is wider than a wave meets in shared memory, which only the kernels that make one pay for.
struct WideTiles {
    unsigned arrivals[32]; ///< a tile's is at 1024 / its size + its rank
    int words[1024];
};

template <class = void>
__device__ WideTiles& wideTiles() {
    __shared__ WideTiles memory;
    return memory;
}

} // namespace __oro

namespace cooperative_groups {

template <unsigned Size, class Parent = void>
class thread_block_tile;

template <unsigned Size>
class thread_block_tile<Size, void> : public thread_group {
    static_assert(Size != 0 && Size <= 1024 && (Size & (Size - 1)) == 0, "a tile's size is a power of two, up to 1024");
    static constexpr bool kIsWide = Size > __oro::kLanes;
    using Mask = __oro::Choose<(Size > 32), unsigned long long, unsigned>;
    using From = __oro::From;

public:
    __ORO_DEVICE thread_block_tile(unsigned rankInParent, unsigned parentSize)
        : thread_group(kIsWide ? Kind::Waves : Kind::Lanes, __lanes(), Size, arrivals()),
          m_tileRank(rankInParent / Size), m_tileCount((parentSize + Size - 1) / Size) {}

    static __ORO_CONSTEXPR unsigned size() { return Size; }
    static __ORO_CONSTEXPR unsigned num_threads() { return Size; }
    static __ORO_DEVICE unsigned thread_rank() { return __oro::rankInBlock() % Size; }
    __ORO_DEVICE unsigned meta_group_rank() const { return m_tileRank; }
    __ORO_DEVICE unsigned meta_group_size() const { return m_tileCount; }

    static __ORO_DEVICE void sync() {
        if constexpr (kIsWide)
            __oro::syncWaves(arrivals(), Size / __oro::kLanes);
        else
            __oro::syncLanes(__lanes());
    }

    template <class T>
    static __ORO_DEVICE T shfl(T value, int rank) {
        return move<From::Lane>(value, rank, rank % Size);
    }
    template <class T>
    static __ORO_DEVICE T shfl_up(T value, unsigned distance) {
        return move<From::Below>(value, distance, thread_rank() - distance);
    }
    template <class T>
    static __ORO_DEVICE T shfl_down(T value, unsigned distance) {
        return move<From::Above>(value, distance, thread_rank() + distance);
    }
    template <class T>
    static __ORO_DEVICE T shfl_xor(T value, unsigned bits) {
        return move<From::Xor>(value, bits, thread_rank() ^ bits);
    }

    static __ORO_DEVICE int any(int predicate) {
        int holds = __oro::ballot(__lanes(), predicate != 0) != 0;
        if constexpr (kIsWide)
            for (unsigned bit = __oro::kLanes; bit < Size; bit *= 2) holds |= shfl_xor(holds, bit);
        return holds;
    }
    static __ORO_DEVICE int all(int predicate) { return !any(!predicate); }

    static __ORO_DEVICE Mask ballot(int predicate) {
        static_assert(Size <= 64, "a ballot has at most 64 bits");
        const auto own = Mask(__oro::ballot(__lanes(), predicate != 0) >> firstLane());
        if constexpr (kIsWide)
            return shfl(own, 0) | shfl(own, 32) << 32U;
        else
            return own;
    }

    template <class T>
    static __ORO_DEVICE Mask match_any(T value) {
        static_assert(Size <= 64, "a match has at most 64 bits");
        if constexpr (kIsWide) {
            Mask equal = 0;
            for (unsigned rank = 0; rank < Size; ++rank)
                equal |= Mask(shfl(__oro::bitsOf(value), rank) == __oro::bitsOf(value)) << rank;
            return equal;
        } else {
            return Mask(__oro::matchAny(__lanes(), value) >> firstLane());
        }
    }

    template <class T>
    static __ORO_DEVICE Mask match_all(T value, int& areEqual) {
        const Mask equal = match_any(value);
        areEqual = equal == ballot(1);
        return areEqual != 0 ? equal : 0;
    }

    static __ORO_DEVICE __oro::LaneMask __lanes() {
        if constexpr (Size >= __oro::kLanes)
            return __oro::kAllLanes;
        else
            return ((__oro::LaneMask(1) << Size) - 1) << firstLane();
    }

private:
    static __ORO_DEVICE unsigned firstLane() { return Size >= __oro::kLanes ? 0 : __oro::ownLane() & ~(Size - 1); }

    static __ORO_DEVICE unsigned* arrivals() {
        if constexpr (kIsWide)
            return __oro::wideTiles<__oro::If<kIsWide>>().arrivals + (1024 + __oro::rankInBlock()) / Size;
        else
            return nullptr;
    }

    template <From Source, class T>
    static __ORO_DEVICE T move(const T& value, [[maybe_unused]] unsigned operand, [[maybe_unused]] unsigned rank) {
        if constexpr (kIsWide) {
            int* const words = __oro::wideTiles<__oro::If<kIsWide>>().words + (__oro::rankInBlock() - thread_rank());
            return __oro::mapWords(value, [=](int word) {
                words[thread_rank()] = word;
                sync();
                if (rank < Size) word = words[rank];
                sync();
                return word;
            });
        } else {
            return __oro::shuffle<Source>(__lanes(), value, operand, Size);
        }
    }

    unsigned m_tileRank, m_tileCount;
};

template <unsigned Size, class Parent>
class thread_block_tile : public thread_block_tile<Size, void> {
public:
    __ORO_DEVICE thread_block_tile(unsigned rankInParent, unsigned parentSize)
        : thread_block_tile<Size, void>(rankInParent, parentSize) {}
};

template <unsigned Size, class Parent>
__ORO_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
    if constexpr (Size > __oro::kLanes && __oro::kIsSame<Parent, thread_block>) {
        parent.sync();
        if (parent.thread_rank() < 32) __oro::wideTiles<__oro::If<Size != 0>>().arrivals[parent.thread_rank()] = 0;
        parent.sync();
    }
    return {unsigned(parent.thread_rank()), unsigned(parent.size())};
}

__ORO_DEVICE thread_block_tile<1> this_thread() { return {0, 1}; }

} // namespace cooperative_groups
