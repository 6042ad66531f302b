// The collectives in which an item meets its neighbour: BlockDiscontinuity, BlockAdjacentDifference and BlockShuffle.
#pragma once

#include "teams.h"

namespace __oro {

/// Each thread's first and last item.
template <class T, class Team>
struct Edges {
    Slots<T, Team::kThreads> firsts, lasts;

    template <int Items>
    __ORO_DEVICE void share(const T (&items)[Items]) {
        firsts[Team::thread()] = items[0];
        lasts[Team::thread()] = items[Items - 1];
        Team::sync();
    }

    /// Calls `visit(i, neighbour)` for each item, with null where there is none. It may overwrite that item.
    template <int Items, class Visit>
    __ORO_DEVICE void withLeft(const T (&items)[Items], const T* beforeTile, Visit visit) {
#pragma unroll
        for (int i = Items - 1; i > 0; --i) visit(i, &items[i - 1]);
        if (Team::thread() == 0)
            visit(0, beforeTile);
        else
            visit(0, &lasts[Team::thread() - 1]);
    }

    template <int Items, class Visit>
    __ORO_DEVICE void withRight(const T (&items)[Items], const T* afterTile, Visit visit) {
#pragma unroll
        for (int i = 0; i + 1 < Items; ++i) visit(i, &items[i + 1]);
        if (Team::thread() == Team::kThreads - 1)
            visit(Items - 1, afterTile);
        else
            visit(Items - 1, &firsts[Team::thread() + 1]);
    }
};

namespace cub {

template <class T, int DimX, int DimY = 1, int DimZ = 1, int = 0>
class BlockDiscontinuity {
    using Team = BlockTeam<DimX, DimY, DimZ>;

public:
    struct TempStorage : Edges<T, Team> {};
    __ORO_CUB_COLLECTIVE(BlockDiscontinuity)

    template <int Items, class Flag, class Differ>
    __ORO_DEVICE void FlagHeads(Flag (&heads)[Items], const T (&in)[Items], Differ differ) {
        flag<Flag>(heads, nullptr, nullptr, nullptr, in, differ);
    }
    template <int Items, class Flag, class Differ>
    __ORO_DEVICE void FlagHeads(Flag (&heads)[Items], const T (&in)[Items], Differ differ, T before) {
        flag<Flag>(heads, &before, nullptr, nullptr, in, differ);
    }
    template <int Items, class Flag, class Differ>
    __ORO_DEVICE void FlagTails(Flag (&tails)[Items], const T (&in)[Items], Differ differ) {
        flag<Flag>(nullptr, nullptr, tails, nullptr, in, differ);
    }
    template <int Items, class Flag, class Differ>
    __ORO_DEVICE void FlagTails(Flag (&tails)[Items], const T (&in)[Items], Differ differ, T after) {
        flag<Flag>(nullptr, nullptr, tails, &after, in, differ);
    }

    template <int Items, class Flag, class Differ>
    __ORO_DEVICE void FlagHeadsAndTails(Flag (&heads)[Items], Flag (&tails)[Items], const T (&in)[Items],
                                        Differ differ) {
        flag<Flag>(heads, nullptr, tails, nullptr, in, differ);
    }
    template <int Items, class Flag, class Differ>
    __ORO_DEVICE void FlagHeadsAndTails(Flag (&heads)[Items], Flag (&tails)[Items], T after, const T (&in)[Items],
                                        Differ differ) {
        flag<Flag>(heads, nullptr, tails, &after, in, differ);
    }
    template <int Items, class Flag, class Differ>
    __ORO_DEVICE void FlagHeadsAndTails(Flag (&heads)[Items], T before, Flag (&tails)[Items], const T (&in)[Items],
                                        Differ differ) {
        flag<Flag>(heads, &before, tails, nullptr, in, differ);
    }
    template <int Items, class Flag, class Differ>
    __ORO_DEVICE void FlagHeadsAndTails(Flag (&heads)[Items], T before, Flag (&tails)[Items], T after,
                                        const T (&in)[Items], Differ differ) {
        flag<Flag>(heads, &before, tails, &after, in, differ);
    }

private:
    // A functor may also take the second item's place in the tile.
    template <class Differ>
    static __ORO_DEVICE auto apply(Differ& differ, const T& a, const T& b, int place) -> decltype(differ(a, b, place)) {
        return differ(a, b, place);
    }
    template <class Differ>
    static __ORO_DEVICE bool apply(Differ& differ, const T& a, const T& b, long long /*place*/) {
        return differ(a, b);
    }

    template <class Flag, int Items, class Differ>
    __ORO_DEVICE void flag(Flag* heads, const T* before, Flag* tails, const T* after, const T (&in)[Items],
                           Differ& differ) {
        const int first = Team::thread() * Items;
        m_shared.share(in);
        if (heads)
            m_shared.withLeft(
                in, before, [&](int i, const T* left) { heads[i] = !left || apply(differ, *left, in[i], first + i); });
        if (tails)
            m_shared.withRight(in, after, [&](int i, const T* right) {
                tails[i] = !right || apply(differ, in[i], *right, first + i + 1);
            });
    }
};

/// An item with no neighbour, or past the valid ones, is copied.
template <class T, int DimX, int DimY = 1, int DimZ = 1, int = 0>
class BlockAdjacentDifference {
    using Team = BlockTeam<DimX, DimY, DimZ>;

public:
    struct TempStorage : Edges<T, Team> {};
    __ORO_CUB_COLLECTIVE(BlockAdjacentDifference)

    template <int Items, class Out, class Subtract, class... Before>
    __ORO_DEVICE void SubtractLeft(const T (&in)[Items], Out (&out)[Items], Subtract subtract, Before... before) {
        SubtractLeftPartialTile(in, out, subtract, Team::kThreads * Items, before...);
    }
    template <int Items, class Out, class Subtract>
    __ORO_DEVICE void SubtractLeftPartialTile(const T (&in)[Items], Out (&out)[Items], Subtract subtract, int valid) {
        m_shared.withLeft(in, nullptr, differences(in, out, subtract, valid));
    }
    template <int Items, class Out, class Subtract>
    __ORO_DEVICE void SubtractLeftPartialTile(const T (&in)[Items], Out (&out)[Items], Subtract subtract, int valid,
                                              T before) {
        m_shared.withLeft(in, &before, differences(in, out, subtract, valid));
    }

    template <int Items, class Out, class Subtract>
    __ORO_DEVICE void SubtractRight(const T (&in)[Items], Out (&out)[Items], Subtract subtract) {
        SubtractRightPartialTile(in, out, subtract, Team::kThreads * Items);
    }
    template <int Items, class Out, class Subtract>
    __ORO_DEVICE void SubtractRight(const T (&in)[Items], Out (&out)[Items], Subtract subtract, T after) {
        m_shared.withRight(in, &after, differences(in, out, subtract, Team::kThreads * Items));
    }
    template <int Items, class Out, class Subtract>
    __ORO_DEVICE void SubtractRightPartialTile(const T (&in)[Items], Out (&out)[Items], Subtract subtract, int valid) {
        m_shared.withRight(in, nullptr, differences(in, out, subtract, valid - 1));
    }

private:
    template <int Items, class Out, class Subtract>
    __ORO_DEVICE auto differences(const T (&in)[Items], Out (&out)[Items], Subtract& subtract, int end) {
        m_shared.share(in);
        return [&, end](int i, const T* neighbour) {
            if (neighbour && int(Team::thread()) * Items + i < end)
                out[i] = subtract(in[i], *neighbour);
            else
                out[i] = in[i];
        };
    }
};

template <class T, int DimX, int DimY = 1, int DimZ = 1, int = 0>
class BlockShuffle {
    using Team = BlockTeam<DimX, DimY, DimZ>;

public:
    struct TempStorage {
        Slots<T, Team::kThreads> items;
    };
    __ORO_CUB_COLLECTIVE(BlockShuffle)

    __ORO_DEVICE void Offset(T input, T& output, int distance = 1) {
        m_shared.items[Team::thread()] = input;
        Team::sync();
        if (const unsigned source = Team::thread() + distance; source < Team::kThreads) output = m_shared.items[source];
    }

    __ORO_DEVICE void Rotate(T input, T& output, unsigned distance = 1) {
        Offset(input, output, int((Team::thread() + distance) % Team::kThreads - Team::thread()));
    }

    template <int Items, class... Last>
    __ORO_DEVICE void Up(const T (&in)[Items], T (&out)[Items], Last&... lastOfTile) {
        const T last = in[Items - 1];
#pragma unroll
        for (int i = Items - 1; i > 0; --i) out[i] = in[i - 1];
        Offset(last, out[0], -1);
        ((lastOfTile = m_shared.items[Team::kThreads - 1]), ...);
    }

    template <int Items, class... First>
    __ORO_DEVICE void Down(const T (&in)[Items], T (&out)[Items], First&... startOfTile) {
        const T first = in[0];
#pragma unroll
        for (int i = 0; i + 1 < Items; ++i) out[i] = in[i + 1];
        Offset(first, out[Items - 1], 1);
        ((startOfTile = m_shared.items[0]), ...);
    }
};

} // namespace cub
} // namespace __oro
