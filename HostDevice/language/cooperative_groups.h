// The block and grid groups.
#pragma once
#pragma GCC system_header

namespace cooperative_groups {

struct thread_block {
    static void sync() { __syncthreads(); }
    static unsigned thread_rank() { return oro_host::threadNumber(); }
    static unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
    static unsigned num_threads() { return size(); }
    static dim3 group_index() { return blockIdx; }
    static dim3 thread_index() { return threadIdx; }
};

struct grid_group {
    static void sync() {
        __syncthreads();
        if (oro_host::threadNumber() == 0) oro_host::gridBarrier();
        __syncthreads();
    }
    static size_t block_rank() { return blockIdx.x + gridDim.x * (blockIdx.y + size_t(gridDim.y) * blockIdx.z); }
    static size_t num_blocks() { return size_t(gridDim.x) * gridDim.y * gridDim.z; }
    static size_t thread_rank() { return block_rank() * thread_block::size() + thread_block::thread_rank(); }
    static size_t size() { return num_blocks() * thread_block::size(); }
    static size_t num_threads() { return size(); }
};

inline thread_block this_thread_block() { return {}; }
inline grid_group this_grid() { return {}; }
template <class Group>
void sync(const Group& group) {
    group.sync();
}

} // namespace cooperative_groups
