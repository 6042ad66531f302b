// The loads and stores of a block's or a warp's tile.
#pragma once

#include "exchange.h"

namespace __oro {
namespace cub {

enum BlockLoadAlgorithm {
    BLOCK_LOAD_DIRECT,
    BLOCK_LOAD_STRIPED,
    BLOCK_LOAD_VECTORIZE,
    BLOCK_LOAD_TRANSPOSE,
    BLOCK_LOAD_WARP_TRANSPOSE,
    BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED
};
enum BlockStoreAlgorithm {
    BLOCK_STORE_DIRECT,
    BLOCK_STORE_STRIPED,
    BLOCK_STORE_VECTORIZE,
    BLOCK_STORE_TRANSPOSE,
    BLOCK_STORE_WARP_TRANSPOSE,
    BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED
};
enum WarpLoadAlgorithm { WARP_LOAD_DIRECT, WARP_LOAD_STRIPED, WARP_LOAD_VECTORIZE, WARP_LOAD_TRANSPOSE };
enum WarpStoreAlgorithm { WARP_STORE_DIRECT, WARP_STORE_STRIPED, WARP_STORE_VECTORIZE, WARP_STORE_TRANSPOSE };

} // namespace cub

/// A thread's items lie at `first`, and then at each `step`.
struct Stretch {
    int first, step;

    template <class In, class T, int Items>
    __ORO_DEVICE void load(In in, T (&items)[Items]) const {
#pragma unroll
        for (int i = 0; i < Items; ++i) items[i] = in[first + i * step];
    }
    template <class In, class T, int Items>
    __ORO_DEVICE void load(In in, T (&items)[Items], int valid) const {
#pragma unroll
        for (int i = 0; i < Items; ++i)
            if (first + i * step < valid) items[i] = in[first + i * step];
    }
    template <class In, class T, int Items, class Default>
    __ORO_DEVICE void load(In in, T (&items)[Items], int valid, Default otherwise) const {
#pragma unroll
        for (int i = 0; i < Items; ++i) items[i] = otherwise;
        load(in, items, valid);
    }

    template <class Out, class T, int Items>
    __ORO_DEVICE void store(Out out, const T (&items)[Items]) const {
#pragma unroll
        for (int i = 0; i < Items; ++i) out[first + i * step] = items[i];
    }
    template <class Out, class T, int Items>
    __ORO_DEVICE void store(Out out, const T (&items)[Items], int valid) const {
#pragma unroll
        for (int i = 0; i < Items; ++i)
            if (first + i * step < valid) out[first + i * step] = items[i];
    }
};

__ORO_FALLBACK Stretch warpStripedStretch(int thread, int items) {
    return {thread / int(kLanes) * int(kLanes) * items + thread % int(kLanes), kLanes};
}

/// A thread's blocked items, aligned as far as their size allows.
template <class T, int Items, size_t Bytes = sizeof(T) * Items>
struct alignas(Bytes % 16 == 0 && alignof(T) <= 16 ? 16
               : Bytes % 8 == 0 && alignof(T) <= 8 ? 8
                                                   : alignof(T)) AlignedItems {
    Slots<T, Items> items;

    static __ORO_DEVICE bool fits(const T* address) {
        return reinterpret_cast<size_t>(address) % alignof(AlignedItems) == 0;
    }
};

namespace cub {

#define __ORO_CUB_DIRECT(Name, stretch, ...)                                                                           \
    template <__VA_ARGS__ In, class T, int Items, class... Bounds>                                                     \
    __ORO_DEVICE void LoadDirect##Name(int thread, In in, T(&items)[Items], Bounds... bounds) {                        \
        (stretch).load(in, items, bounds...);                                                                          \
    }                                                                                                                  \
    template <__VA_ARGS__ Out, class T, int Items, class... Valid>                                                     \
    __ORO_DEVICE void StoreDirect##Name(int thread, Out out, const T(&items)[Items], Valid... valid) {                 \
        (stretch).store(out, items, valid...);                                                                         \
    }
__ORO_CUB_DIRECT(Blocked, (Stretch{thread * Items, 1}), class)
__ORO_CUB_DIRECT(Striped, (Stretch{thread, Threads}), int Threads, class)
__ORO_CUB_DIRECT(WarpStriped, warpStripedStretch(thread, Items), class)
#undef __ORO_CUB_DIRECT

template <class T, int Items>
__ORO_DEVICE void LoadDirectBlockedVectorized(int thread, const T* in, T (&items)[Items]) {
    if (!AlignedItems<T, Items>::fits(in)) return LoadDirectBlocked(thread, in, items);
    AlignedItems<T, Items> packed = reinterpret_cast<const AlignedItems<T, Items>*>(in)[thread];
#pragma unroll
    for (int i = 0; i < Items; ++i) items[i] = packed.items[i];
}

template <class T, int Items>
__ORO_DEVICE void StoreDirectBlockedVectorized(int thread, T* out, const T (&items)[Items]) {
    if (!AlignedItems<T, Items>::fits(out)) return StoreDirectBlocked(thread, out, items);
    AlignedItems<T, Items> packed;
#pragma unroll
    for (int i = 0; i < Items; ++i) packed.items[i] = items[i];
    reinterpret_cast<AlignedItems<T, Items>*>(out)[thread] = packed;
}

} // namespace cub

/// The four enumerations of algorithms agree in their numbers.
template <class T, class Team, int Items, int Algorithm>
class Transfer {
    static constexpr bool kTransposes = Algorithm >= cub::BLOCK_LOAD_TRANSPOSE;
    static constexpr Arrangement kInMemory = Algorithm > cub::BLOCK_LOAD_TRANSPOSE ? Arrangement::WarpStriped
                                             : kTransposes || Algorithm == cub::BLOCK_LOAD_STRIPED
                                                 ? Arrangement::Striped
                                                 : Arrangement::Blocked;
    using Transposer = Exchange<T, Team, Items, Algorithm == cub::BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED>;

    template <class Iterator, class... Bounds>
    static constexpr bool kIsPacked = Algorithm == cub::BLOCK_LOAD_VECTORIZE&& kIsOneOf<Iterator, T*, const T*> &&
                                      sizeof...(Bounds) == 0;

public:
    struct TempStorage {
        Choose<kTransposes, typename Transposer::TempStorage, cub::NullType> transposer;
    };
    __ORO_CUB_COLLECTIVE(Transfer)

    template <class In, class... Bounds>
    __ORO_DEVICE void Load(In in, T (&items)[Items], Bounds... bounds) {
        if constexpr (kIsPacked<In, Bounds...>)
            cub::LoadDirectBlockedVectorized(Team::thread(), in, items);
        else
            stretch().load(in, items, bounds...);
        if constexpr (kTransposes)
            Transposer(m_shared.transposer).template rearrange<kInMemory, Arrangement::Blocked>(items, items);
    }

    template <class Out, class... Valid>
    __ORO_DEVICE void Store(Out out, T (&items)[Items], Valid... valid) {
        if constexpr (kTransposes)
            Transposer(m_shared.transposer).template rearrange<Arrangement::Blocked, kInMemory>(items, items);
        if constexpr (kIsPacked<Out, Valid...>)
            cub::StoreDirectBlockedVectorized(Team::thread(), out, items);
        else
            stretch().store(out, items, valid...);
    }

private:
    static __ORO_DEVICE Stretch stretch() {
        const int first = placeOf<kInMemory, Team, Items>(0);
        return {first, placeOf<kInMemory, Team, Items>(1) - first};
    }
};

namespace cub {

template <class T, int DimX, int Items, BlockLoadAlgorithm How = BLOCK_LOAD_DIRECT, int DimY = 1, int DimZ = 1, int = 0>
using BlockLoad = Transfer<T, BlockTeam<DimX, DimY, DimZ>, Items, How>;

template <class T, int DimX, int Items, BlockStoreAlgorithm How = BLOCK_STORE_DIRECT, int DimY = 1, int DimZ = 1,
          int = 0>
using BlockStore = Transfer<T, BlockTeam<DimX, DimY, DimZ>, Items, How>;

template <class T, int Items, WarpLoadAlgorithm How = WARP_LOAD_DIRECT, int Threads = kLanes, int = 0>
using WarpLoad = Transfer<T, WarpTeam<Threads>, Items, How>;

template <class T, int Items, WarpStoreAlgorithm How = WARP_STORE_DIRECT, int Threads = kLanes, int = 0>
using WarpStore = Transfer<T, WarpTeam<Threads>, Items, How>;

} // namespace cub
} // namespace __oro
