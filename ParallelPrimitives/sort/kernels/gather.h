// Moves values of any size to where a sort has put their indices.
#pragma once

#include "../../common/kernels/params.h"

namespace oro::primitives {

struct GatherParams {
    const void* input;
    void* output;
    Indices sourceIndices; ///< null to copy
    Segments segments;     ///< if there are offsets, only the items within them move
    Count count;
    u32 itemBytes;
};

constexpr Shape kGatherShape = Shape{256, 4}.withBlocksPerUnit(4);

} // namespace oro::primitives

#ifdef ORO_PRIMITIVES_ON_DEVICE
#include "../../common/kernels/segments.h"

namespace oro::primitives {

template <class P>
ORO_DEVICE void gather(const GatherParams& params) {
    constexpr u32 kBatch = 4;
    const u64 count = load(params.count);
    u64 begin = 0, end = count;
    if (params.segments.offsets.start) {
        const Offsets offsets(params.segments, count);
        begin = offsets[0], end = offsets[offsets.segments];
    }
    const u64 addresses = reinterpret_cast<u64>(params.input) | reinterpret_cast<u64>(params.output);
    withWidestWord(addresses | params.itemBytes, [&](auto word) {
        using Word = decltype(word);
        const u32 itemWords = params.itemBytes / sizeof word;
        for (u64 start = begin + u64(blockIdx.x) * P::kTile; start < end; start += u64(gridDim.x) * P::kTile) {
            const u32 words = static_cast<u32>(minOf<u64>(P::kTile, end - start)) * itemWords;
            Word* const to = static_cast<Word*>(params.output) + start * itemWords;
            const auto wordFor = [&](u32 i) {
                const u64 at = start + i / itemWords;
                const u64 sourceIndex =
                    params.sourceIndices.start ? minOf(load(params.sourceIndices, at), count - 1) : at;
                return static_cast<const Word*>(params.input)[sourceIndex * itemWords + i % itemWords];
            };
            u32 next = threadIdx.x;
#pragma unroll 1
            for (; next + (kBatch - 1) * P::kThreads < words; next += kBatch * P::kThreads) {
                Word batch[kBatch];
#pragma unroll
                for (u32 i = 0; i < kBatch; ++i) batch[i] = wordFor(next + i * P::kThreads);
#pragma unroll
                for (u32 i = 0; i < kBatch; ++i) to[next + i * P::kThreads] = batch[i];
            }
#pragma unroll 1
            for (; next < words; next += P::kThreads) to[next] = wordFor(next);
        }
    });
}

} // namespace oro::primitives
#endif
