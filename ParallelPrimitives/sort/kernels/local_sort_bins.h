// Gives each key of a slice a bin, so that bins are about as many as keys and rise with them.
#pragma once

#include "local_sort_state.h"

namespace oro::primitives {

/// Whole buckets that a block sorts at once. The block loads as many items as it can hold, and the slice is those of
/// them that are no greater than `greatest`.
template <class P>
struct Window {
    u64 start;
    bool isLast; ///< of the block's share, or nearly
    RankOf<P> least, greatest;
    int left; ///< how many items there are from this thread's first on
    RankOf<P> ranks[P::kItems];

    ORO_DEVICE bool has(u32 i, RankOf<P> maskedRank) const {
        return static_cast<int>(i * kWave) < left && maskedRank <= greatest;
    }
};

/// Spreads the bins evenly over the slice's range of keys, which costs least.
template <class P>
class EvenBins {
public:
    ORO_DEVICE explicit EvenBins(const Window<P>& window)
        : m_least(window.least), m_shift(kKeyBits<P> - 1 - highestBit(RankOf<P>(window.greatest - window.least))) {
        constexpr float kScale = (kSliceBins<P> - 1) * 4294967296.0F;
        m_factor = static_cast<u32>(__fdividef(kScale, static_cast<float>(distanceOf(window.greatest))));
    }

    ORO_DEVICE u32 of(RankOf<P> maskedRank) const { return __umulhi(distanceOf(maskedRank), m_factor); }

private:
    ORO_DEVICE u32 distanceOf(RankOf<P> rank) const {
        return static_cast<u32>((rank - m_least) << m_shift >> (kKeyBits<P> - 32));
    }

    RankOf<P> m_least;
    u32 m_shift, m_factor;
};

/// Gives each bucket as many bins as it has items. A head is a bucket's first item.
/// Each lane keeps what concerns one of its wave's rows.
template <class P>
class BucketBins {
public:
    /// Returns false if all loaded items are in order already. It has a barrier.
    ORO_DEVICE bool findHeads(const LocalSortState<P>& f, const Window<P>& window) {
        const u64 waveStart = window.start + m_firstRow;
        RankOf<P> last = f.maskedRankNear(waveStart - (waveIndex() != 0 ? 1 : 0));
        const u32 own = recomputed(lane());
        bool isOutOfOrder = false;
#pragma unroll
        for (u32 i = 0; i < P::kItems; ++i) {
            const RankOf<P> rank = window.ranks[i];
            const RankOf<P> before = shuffle(lane() == kWave - 1 ? last : rank, (lane() + kWave - 1) % kWave);
            const WaveMask heads = ballot(((rank ^ before) & f.bucketBits) != 0);
            if (own == i) m_heads = heads;
            isOutOfOrder |= f.masked(rank) < f.masked(before);
            last = rank;
        }
        LocalSortStorage<P>& storage = f.storage;
        const u32 row = m_firstRow + lane() * kWave;
        const u32 firstHead = m_heads != 0 ? row + lowestBit(m_heads) : P::kTile;
        const u32 lastHead = m_heads != 0 ? row + highestBit(m_heads) : 0;
        const WaveMask rows = ballot(m_heads != 0), earlier = rows & lanesBelow(), later = rows & ~lanesBelow() << 1U;
        if (lane() == (rows != 0 ? lowestBit(rows) : 0)) storage.firstHeads[waveIndex()] = static_cast<u16>(firstHead);
        if (lane() == (rows != 0 ? highestBit(rows) : 0)) storage.lastHeads[waveIndex()] = static_cast<u16>(lastHead);
        if (!anyThread(isOutOfOrder)) return false;

        const u32 waveBefore = waveReduce(lane() < waveIndex() ? storage.lastHeads[lane()] : 0U, Max());
        const u32 waveAfter =
            waveReduce(lane() > waveIndex() && lane() < P::kWaves ? storage.firstHeads[lane()] : P::kTile, Min());
        const u32 before = shuffle(lastHead, earlier != 0 ? highestBit(earlier) : 0);
        const u32 after = shuffle(firstHead, later != 0 ? lowestBit(later) : 0);
        m_around = (later != 0 ? after : waveAfter) << 16U | (earlier != 0 ? before : waveBefore);
        return true;
    }

    /// For the item in this row. All lanes must call it.
    ORO_DEVICE u32 of(const LocalSortState<P>& f, u32 i, RankOf<P> maskedRank) const {
        const Bucket bucket = bucketOf(i);
        return bucket.begin + bucket.offsetOf(f, maskedRank);
    }

    /// The same where one key is likely to fill most of its bucket, and so to stand in the middle. That key's items
    /// share half of the bins, in their order.
    ORO_DEVICE u32 amongDuplicates(const LocalSortState<P>& f, u64 start, u32 i, RankOf<P> maskedRank) const {
        const Bucket bucket = bucketOf(i);
        const RankOf<P> middle = f.maskedRankNear(start + bucket.begin + bucket.size / 2);
        const u32 place = m_firstRow + i * kWave + lane() - bucket.begin;
        const u32 afterMiddle = maskedRank < middle ? 0 : maskedRank == middle ? place : bucket.size;
        return bucket.begin + (bucket.offsetOf(f, maskedRank) + afterMiddle) / 2;
    }

private:
    struct Bucket {
        u32 begin, size;

        ORO_DEVICE u32 offsetOf(const LocalSortState<P>& f, RankOf<P> maskedRank) const {
            return __umulhi(static_cast<u32>(maskedRank << (kKeyBits<P> - 1 - f.nextBit) >> (kKeyBits<P> - 32)), size);
        }
    };

    ORO_DEVICE Bucket bucketOf(u32 i) const {
        const WaveMask heads = shuffle(m_heads, i), laterLanes = ~lanesBelow() << 1U;
        const WaveMask earlier = heads & ~laterLanes, later = heads & laterLanes;
        const u32 around = shuffle(m_around, i), row = m_firstRow + i * kWave;
        const u32 begin = earlier != 0 ? row + highestBit(earlier) : around & 0xffffU;
        return {begin, (later != 0 ? row + lowestBit(later) : around >> 16U) - begin};
    }

    u32 m_firstRow = recomputed(threadIdx.x) / kWave * P::kItems * kWave;
    WaveMask m_heads = 0;
    u32 m_around = 0; ///< the first head after the row, above the last one before it
};

} // namespace oro::primitives
