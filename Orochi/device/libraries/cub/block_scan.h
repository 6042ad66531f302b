// cub::BlockScan.
#pragma once

#include "teams.h"

namespace __oro::cub {

enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };

/// `Items` is T or an array of it. The last argument may be a T, which gets the inputs' total, or a functor that the
/// first warp calls with that total, and whose result in the first thread starts the scan.
template <class T, int DimX, BlockScanAlgorithm = BLOCK_SCAN_RAKING, int DimY = 1, int DimZ = 1, int = 0>
class BlockScan {
    using Team = BlockTeam<DimX, DimY, DimZ>;

public:
    struct TempStorage {
        Slots<T, Team::kMostWarps> totals;
        Slots<T, 1> start;
    };
    __ORO_CUB_COLLECTIVE(BlockScan)

    template <class Items, class Operator, class... Last, class = IfOperator<Operator, T>>
    __ORO_DEVICE void InclusiveScan(const Same<Items>& in, Items& out, Operator combine, Last&... last) {
        scan<true>(in, out, combine, nullptr, last...);
    }
    template <class Items, class Operator, class... Total, class = IfOperator<Operator, T>>
    __ORO_DEVICE void InclusiveScan(const Same<Items>& in, Items& out, T initial, Operator combine, Total&... total) {
        scan<true>(in, out, combine, &initial, total...);
    }
    template <class Items, class... Last>
    __ORO_DEVICE void InclusiveSum(const Same<Items>& in, Items& out, Last&... last) {
        scan<true>(in, out, Sum(), nullptr, last...);
    }

    template <class Items, class Operator, class... Last, class = IfOperator<Operator, T>>
    __ORO_DEVICE void ExclusiveScan(const Same<Items>& in, Items& out, Operator combine, Last&... last) {
        scan<false>(in, out, combine, nullptr, last...);
    }
    template <class Items, class Operator, class... Total, class = IfOperator<Operator, T>>
    __ORO_DEVICE void ExclusiveScan(const Same<Items>& in, Items& out, T initial, Operator combine, Total&... total) {
        scan<false>(in, out, combine, &initial, total...);
    }
    template <class Items, class... Last>
    __ORO_DEVICE void ExclusiveSum(const Same<Items>& in, Items& out, Last&... last) {
        const T zero{};
        scan<false>(in, out, Sum(), &zero, last...);
    }

private:
    /// Gives the totals of the warps before this one combined, and sets that of all.
    template <class Operator>
    __ORO_DEVICE T scanTotals(Operator combine, T& total) {
        constexpr int kMostInTurn = 8;
        if constexpr (Team::kWarps > kMostInTurn && !Team::kHasShortWarp) {
            const auto lanes = Team::lanes();
            const T scanned = lanes.inclusiveScan(m_shared.totals[Min()(lanes.lane, Team::kWarps - 1U)], combine);
            total = lanes.from(scanned, Team::kWarps - 1);
            return lanes.from(scanned, Max()(Team::warp(), 1U) - 1);
        } else {
            T before = total = m_shared.totals[0];
#pragma unroll
            for (unsigned warp = 1; warp < Team::kWarps; ++warp) {
                if (warp == Team::warp()) before = total;
                total = combine(total, m_shared.totals[warp]);
            }
            return before;
        }
    }

    // The second barrier lets the next scan use the storage at once, as CUB's default algorithm does.
    template <bool IsInclusive, class Items, class Operator, class... Last>
    __ORO_DEVICE void scan(const Items& inputs, Items& outputs, Operator combine, const T* start, Last&... last) {
        static_assert(sizeof...(Last) <= 1, "cub::BlockScan has no such overload");
        constexpr bool kCallsBack = (!kIsSame<Last, T> || ...);
        const T* const in = startOf(inputs);
        T total = in[0];
#pragma unroll
        for (int i = 1; i < kCountOf<Items>; ++i) total = combine(total, in[i]);
        const auto lanes = Team::lanes();
        total = lanes.inclusiveScan(total, combine);
        T running = lanes.fromBelow(total, 1);
        if (lanes.lane == lanes.count - 1) m_shared.totals[Team::warp()] = total;
        Team::sync();
        const T ofWarps = scanTotals(combine, total);
        if constexpr (kCallsBack) {
            if (Team::warp() == 0) {
                const T given = (last(total), ...);
                if (lanes.lane == 0) m_shared.start[0] = given;
            }
            start = &m_shared.start[0];
        }
        Team::sync();

        const bool isFirst = Team::thread() == 0;
        if (Team::warp() != 0) running = lanes.lane == 0 ? ofWarps : T(combine(ofWarps, running));
        if (start) running = isFirst ? *start : T(combine(*start, running));
#pragma unroll
        for (int i = 0; i < kCountOf<Items>; ++i) {
            const T next = i == 0 && isFirst && !start ? in[0] : T(combine(running, in[i]));
            startOf(outputs)[i] = IsInclusive ? next : running;
            running = next;
        }
        if constexpr (!kCallsBack) ((last = total), ...);
    }
};

} // namespace __oro::cub
