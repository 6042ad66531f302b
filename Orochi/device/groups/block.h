// The group of any kind, the block and the grid.
#pragma once

#include "barriers.h"

namespace cooperative_groups {

class thread_group {
public:
    enum class Kind { Lanes, Waves, Block, Grid };

    __ORO_DEVICE explicit thread_group(Kind kind, __oro::LaneMask lanes = 0, unsigned size = 0,
                                       unsigned* arrivals = nullptr)
        : m_kind(kind), m_lanes(lanes), m_size(size), m_arrivals(arrivals) {}

    __ORO_DEVICE void sync() const {
        if (m_kind == Kind::Lanes) __oro::syncLanes(m_lanes);
        if (m_kind == Kind::Waves) __oro::syncWaves(m_arrivals, m_size / __oro::kLanes);
        if (m_kind == Kind::Block) __syncthreads();
        if (m_kind == Kind::Grid) __oro::syncGrid();
    }

    __ORO_DEVICE unsigned long long thread_rank() const {
        if (m_kind == Kind::Lanes) return __oro::countLanes(m_lanes & __oro::lanesBelow());
        if (m_kind == Kind::Waves) return __oro::rankInBlock() % m_size;
        return __oro::rankInBlock() + (m_kind == Kind::Grid ? __oro::blockRank() * __oro::blockSize() : 0);
    }

    __ORO_DEVICE unsigned long long size() const {
        if (m_kind == Kind::Lanes) return __oro::countLanes(m_lanes);
        if (m_kind == Kind::Waves) return m_size;
        return __oro::blockSize() * (m_kind == Kind::Grid ? __oro::blockCount() : 1);
    }

    __ORO_DEVICE unsigned long long num_threads() const { return size(); }
    __ORO_DEVICE bool is_valid() const { return m_kind != Kind::Grid || __oro::canSyncGrid(); }

    /// Those of this wave that are in the group.
    __ORO_DEVICE __oro::LaneMask __lanes() const { return m_kind == Kind::Lanes ? m_lanes : __oro::kAllLanes; }

protected:
    Kind m_kind;
    __oro::LaneMask m_lanes;
    unsigned m_size;
    unsigned* m_arrivals;
};

class thread_block : public thread_group {
public:
    struct arrival_token {};

    __ORO_DEVICE thread_block() : thread_group(Kind::Block) {}
    static __ORO_DEVICE void sync() { __syncthreads(); }
    static __ORO_DEVICE arrival_token barrier_arrive() { return {}; }
    static __ORO_DEVICE void barrier_wait(arrival_token&& /*token*/) { sync(); }
    static __ORO_DEVICE unsigned thread_rank() { return __oro::rankInBlock(); }
    static __ORO_DEVICE unsigned size() { return __oro::blockSize(); }
    static __ORO_DEVICE unsigned num_threads() { return size(); }
    static __ORO_DEVICE dim3 group_index() { return {blockIdx.x, blockIdx.y, blockIdx.z}; }
    static __ORO_DEVICE dim3 thread_index() { return {threadIdx.x, threadIdx.y, threadIdx.z}; }
    static __ORO_DEVICE dim3 dim_threads() { return {blockDim.x, blockDim.y, blockDim.z}; }
    static __ORO_DEVICE dim3 group_dim() { return dim_threads(); }
};

class grid_group : public thread_group {
public:
    struct arrival_token {};

    __ORO_DEVICE grid_group() : thread_group(Kind::Grid) {}
    static __ORO_DEVICE void sync() { __oro::syncGrid(); }
    static __ORO_DEVICE arrival_token barrier_arrive() { return {}; }
    static __ORO_DEVICE void barrier_wait(arrival_token&& /*token*/) { sync(); }
    static __ORO_DEVICE unsigned long long block_rank() { return __oro::blockRank(); }
    static __ORO_DEVICE unsigned long long num_blocks() { return __oro::blockCount(); }
    static __ORO_DEVICE unsigned long long thread_rank() {
        return block_rank() * __oro::blockSize() + __oro::rankInBlock();
    }
    static __ORO_DEVICE unsigned long long size() { return num_blocks() * __oro::blockSize(); }
    static __ORO_DEVICE unsigned long long num_threads() { return size(); }
    static __ORO_DEVICE dim3 block_index() { return thread_block::group_index(); }
    static __ORO_DEVICE dim3 dim_blocks() { return {gridDim.x, gridDim.y, gridDim.z}; }
    static __ORO_DEVICE dim3 group_dim() { return dim_blocks(); }
    static __ORO_DEVICE dim3 dim_threads() {
        return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
    }
    static __ORO_DEVICE dim3 thread_index() {
        return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z};
    }
};

/// CUDA asks for this before sm_80. Wide tiles here have shared memory of their own.
template <unsigned MaxBlockSize = 1024>
struct block_tile_memory {};

__ORO_DEVICE thread_block this_thread_block() { return {}; }
template <unsigned MaxBlockSize>
__ORO_DEVICE thread_block this_thread_block(block_tile_memory<MaxBlockSize>& /*memory*/) {
    return {};
}
__ORO_DEVICE grid_group this_grid() { return {}; }

template <class Group>
__ORO_DEVICE void sync(const Group& group) {
    group.sync();
}
template <class Group>
__ORO_DEVICE void synchronize(const Group& group) {
    group.sync();
}
template <class Group>
__ORO_DEVICE auto thread_rank(const Group& group) {
    return group.thread_rank();
}
template <class Group>
__ORO_DEVICE auto group_size(const Group& group) {
    return group.size();
}

template <class Group, class Function, class... Arguments>
__ORO_DEVICE void invoke_one(const Group& group, Function&& function, Arguments&&... arguments) {
    if (group.thread_rank() == 0) function(static_cast<Arguments&&>(arguments)...);
}

template <class Group, class Function, class... Arguments>
__ORO_DEVICE auto invoke_one_broadcast(const Group& group, Function&& function, Arguments&&... arguments) {
    decltype(function(static_cast<Arguments&&>(arguments)...)) result{};
    if (group.thread_rank() == 0) result = function(static_cast<Arguments&&>(arguments)...);
    return group.shfl(result, 0);
}

} // namespace cooperative_groups
