// cub::BlockExchange and cub::WarpExchange.
#pragma once

#include "teams.h"

namespace __oro {

enum class Arrangement { Blocked, Striped, WarpStriped };

/// The place in the team's tile of this thread's item.
template <Arrangement Kind, class Team, int Items>
__ORO_DEVICE int placeOf(int item) {
    if (Kind == Arrangement::Blocked) return Team::thread() * Items + item;
    if (Kind == Arrangement::Striped) return item * Team::kThreads + Team::thread();
    return Team::warp() * kLanes * Items + item * Team::lanes().count + Team::lanes().lane;
}

/// With `IsSliced`, the tile passes through the room of one warp.
template <class T, class Team, int Items, bool IsSliced = false>
class Exchange {
    static constexpr int kTile = Team::kThreads * Items;
    static constexpr int kSlice = IsSliced && Team::kThreads > kLeastLanes ? kLeastLanes* Items : kTile;

    // Such blocked items would meet in few banks.
    static constexpr bool kIsPadded = Items > 4 && cub::PowerOfTwo<Items>::VALUE;

public:
    struct alignas(alignof(T) > 16 ? alignof(T) : 16) TempStorage {
        Slots<T, kSlice + (kIsPadded ? kSlice / 32 : 0)> items;
    };
    __ORO_CUB_COLLECTIVE(Exchange)

    template <Arrangement Source, Arrangement To, class Out>
    __ORO_DEVICE void rearrange(const T (&in)[Items], Out (&out)[Items]) {
        constexpr bool kStaysInWarp = Source != Arrangement::Striped && To != Arrangement::Striped;
        if constexpr (Source == To) {
#pragma unroll
            for (int i = 0; i < Items; ++i) out[i] = in[i];
        } else {
            move<To, kStaysInWarp>(
                in, out, [](int i) { return placeOf<Source, Team, Items>(i); }, EveryItem());
        }
    }

#define __ORO_CUB_REARRANGE(Name, Source, Target)                                                                      \
    template <class Out>                                                                                               \
    __ORO_DEVICE void Name(const T(&in)[Items], Out(&out)[Items]) {                                                    \
        rearrange<Arrangement::Source, Arrangement::Target>(in, out);                                                  \
    }                                                                                                                  \
    __ORO_DEVICE void Name(T(&items)[Items]) { Name(items, items); }
    __ORO_CUB_REARRANGE(StripedToBlocked, Striped, Blocked)
    __ORO_CUB_REARRANGE(BlockedToStriped, Blocked, Striped)
    __ORO_CUB_REARRANGE(WarpStripedToBlocked, WarpStriped, Blocked)
    __ORO_CUB_REARRANGE(BlockedToWarpStriped, Blocked, WarpStriped)
#undef __ORO_CUB_REARRANGE

#define __ORO_CUB_SCATTER(Name, Target, moves)                                                                         \
    template <class Out, class Rank>                                                                                   \
    __ORO_DEVICE void Name(const T(&in)[Items], Out(&out)[Items], const Rank(&ranks)[Items]) {                         \
        move<Arrangement::Target>(                                                                                     \
            in, out, [&](int i) { return int(ranks[i]); }, [&]([[maybe_unused]] int i) { return moves; });             \
    }                                                                                                                  \
    template <class Rank>                                                                                              \
    __ORO_DEVICE void Name(T(&items)[Items], const Rank(&ranks)[Items]) {                                              \
        Name(items, items, ranks);                                                                                     \
    }
    __ORO_CUB_SCATTER(ScatterToBlocked, Blocked, true)
    __ORO_CUB_SCATTER(ScatterToStriped, Striped, true)
    __ORO_CUB_SCATTER(ScatterToWarpStriped, WarpStriped, true)
    __ORO_CUB_SCATTER(ScatterToStripedGuarded, Striped, ranks[i] >= 0)
#undef __ORO_CUB_SCATTER

    template <class Out, class Rank, class Flag>
    __ORO_DEVICE void ScatterToStripedFlagged(const T (&in)[Items], Out (&out)[Items], const Rank (&ranks)[Items],
                                              const Flag (&isValid)[Items]) {
        move<Arrangement::Striped>(
            in, out, [&](int i) { return int(ranks[i]); }, [&](int i) { return bool(isValid[i]); });
    }
    template <class Rank, class Flag>
    __ORO_DEVICE void ScatterToStripedFlagged(T (&items)[Items], const Rank (&ranks)[Items],
                                              const Flag (&isValid)[Items]) {
        ScatterToStripedFlagged(items, items, ranks, isValid);
    }

private:
    struct EveryItem {
        __ORO_DEVICE bool operator()(int /*item*/) const { return true; }
    };

    __ORO_DEVICE T& slot(unsigned place) { return m_shared.items[kIsPadded ? place + place / 32 : place]; }

    template <Arrangement To, bool StaysInWarp = false, class Out, class Place, class Moves>
    __ORO_DEVICE void move(const T (&in)[Items], Out (&out)[Items], Place placeFor, Moves moves) {
        const auto isInSlice = [](int place) { return kSlice == kTile || unsigned(place) < kSlice; };
        Slots<T, Items> kept; // `out` may be `in`
#pragma unroll
        for (int i = 0; i < Items; ++i) kept[i] = in[i];
        for (int first = 0; first < kTile; first += kSlice) {
            if (first != 0) Team::sync();
#pragma unroll
            for (int i = 0; i < Items; ++i)
                if (moves(i) && isInSlice(placeFor(i) - first)) slot(placeFor(i) - first) = kept[i];
            if (StaysInWarp && kSlice == kTile)
                syncLanes(Team::lanes().mask);
            else
                Team::sync();
#pragma unroll
            for (int i = 0; i < Items; ++i)
                if (const int place = placeOf<To, Team, Items>(i) - first; isInSlice(place)) out[i] = slot(place);
        }
    }
};

namespace cub {

enum WarpExchangeAlgorithm { WARP_EXCHANGE_SMEM, WARP_EXCHANGE_SHUFFLE };

template <class T, int DimX, int Items, bool IsSliced = false, int DimY = 1, int DimZ = 1, int = 0>
using BlockExchange = Exchange<T, BlockTeam<DimX, DimY, DimZ>, Items, IsSliced>;

template <class T, int Items, int Threads = kLanes, int = 0, int = 0>
using WarpExchange = Exchange<T, WarpTeam<Threads>, Items>;

} // namespace cub
} // namespace __oro
