// Groups of any lanes of one wave.
#pragma once

#include "block.h"

namespace cooperative_groups {

class coalesced_group : public thread_group {
public:
    __ORO_DEVICE explicit coalesced_group(__oro::LaneMask lanes, unsigned groupRank = 0, unsigned groupCount = 1)
        : thread_group(Kind::Lanes, lanes), m_groupRank(groupRank), m_groupCount(groupCount) {}

    __ORO_DEVICE void sync() const { __oro::syncLanes(m_lanes); }
    __ORO_DEVICE unsigned thread_rank() const { return __oro::countLanes(m_lanes & __oro::lanesBelow()); }
    __ORO_DEVICE unsigned size() const { return __oro::countLanes(m_lanes); }
    __ORO_DEVICE unsigned num_threads() const { return size(); }
    __ORO_DEVICE unsigned meta_group_rank() const { return m_groupRank; }
    __ORO_DEVICE unsigned meta_group_size() const { return m_groupCount; }

    /// A rank outside the group gives the caller's own value.
    template <class T>
    __ORO_DEVICE T shfl(T value, unsigned rank) const {
        return __oro::shuffle<__oro::From::Lane>(m_lanes, value, rank < size() ? laneOf(rank) : __oro::ownLane());
    }
    template <class T>
    __ORO_DEVICE T shfl_up(T value, unsigned distance) const {
        return shfl(value, thread_rank() - distance);
    }
    template <class T>
    __ORO_DEVICE T shfl_down(T value, unsigned distance) const {
        return shfl(value, thread_rank() + distance);
    }

    __ORO_DEVICE int any(int predicate) const { return __oro::ballot(m_lanes, predicate != 0) != 0; }
    __ORO_DEVICE int all(int predicate) const { return __oro::ballot(m_lanes, predicate == 0) == 0; }
    __ORO_DEVICE __oro::LaneMask ballot(int predicate) const { return byRank(__oro::ballot(m_lanes, predicate != 0)); }
    template <class T>
    __ORO_DEVICE __oro::LaneMask match_any(T value) const {
        return byRank(__oro::matchAny(m_lanes, value));
    }

    template <class T>
    __ORO_DEVICE __oro::LaneMask match_all(T value, int& areEqual) const {
        areEqual = __oro::matchAny(m_lanes, value) == m_lanes;
        return areEqual != 0 ? byRank(m_lanes) : 0;
    }

private:
    __ORO_DEVICE unsigned laneOf(unsigned rank) const {
        if (rank == 0) return __oro::firstLane(m_lanes);
        if (m_lanes == __oro::kAllLanes) return rank;
        unsigned lane = 0;
        for (unsigned step = __oro::kLanes / 2; step != 0; step /= 2)
            if (__oro::countLanes(m_lanes & ((__oro::LaneMask(1) << (lane + step)) - 1)) <= rank) lane += step;
        return lane;
    }

    __ORO_DEVICE __oro::LaneMask byRank(__oro::LaneMask chosen) const {
        if (m_lanes == __oro::kAllLanes) return chosen;
        __oro::LaneMask ranks = 0;
        for (; chosen != 0; chosen &= chosen - 1)
            ranks |= __oro::LaneMask(1) << __oro::countLanes(m_lanes & ~chosen & (chosen - 1));
        return ranks;
    }

    unsigned m_groupRank, m_groupCount;
};

__ORO_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__oro::activeLanes()); }

template <class Group>
__ORO_DEVICE coalesced_group binary_partition(const Group& parent, bool predicate) {
    const __oro::LaneMask all = __oro::ballot(parent.__lanes(), true), chosen = __oro::ballot(all, predicate);
    const bool isSplit = chosen != 0 && chosen != all;
    return coalesced_group(predicate ? chosen : all & ~chosen, isSplit && predicate, isSplit ? 2 : 1);
}

template <class Group, class Label>
__ORO_DEVICE coalesced_group labeled_partition(const Group& parent, Label label) {
    const __oro::LaneMask equal = __oro::matchAny(parent.__lanes(), label);
    const __oro::LaneMask leaders = __oro::ballot(parent.__lanes(), (equal & __oro::lanesBelow()) == 0);
    return coalesced_group(equal, __oro::countLanes(leaders & ~equal & (equal - 1)), __oro::countLanes(leaders));
}

/// Tiles of a size that is given at run time: a power of two, up to a wave.
__ORO_FALLBACK coalesced_group tiled_partition(const thread_group& parent, unsigned size) {
    if (size == 0 || size > __oro::kLanes || (size & (size - 1)) != 0)
        __oro::stop("a tile whose size is given at run time is a power of two, and no wider than a wave");
    const auto rank = unsigned(parent.thread_rank());
    __oro::LaneMask rest = parent.__lanes(), tile = 0;
    if (rest == __oro::kAllLanes) {
        tile = rest >> (__oro::kLanes - size) << (__oro::ownLane() & ~(size - 1));
    } else {
        for (unsigned i = 0; rest != 0; rest &= rest - 1, ++i)
            if (i / size == rank / size) tile |= rest & (0 - rest);
    }
    return coalesced_group(tile, rank / size, (unsigned(parent.size()) + size - 1) / size);
}

} // namespace cooperative_groups
