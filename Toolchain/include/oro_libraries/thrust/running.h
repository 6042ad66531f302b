// Runs an algorithm for Thrust, with memory from the policy.
#pragma once

#include "../algorithms/work.h"
#include "../cub/allocator.h"
#include "elementwise.h"

#include <thrust/detail/temporary_buffer.h>
#include <thrust/system/detail/bad_alloc.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub::backend {

using __oro::ItemOf;
using __oro::Work;

/// Allocating and freeing would take longer than most algorithms, so up to 288 MiB are kept for each device.
__attribute__((visibility("hidden"))) inline __oro::cub::CachingDeviceAllocator& temporaries() {
    static auto* const kept = new __oro::cub::CachingDeviceAllocator(2, 12, ~0U, size_t{288} << 20U);
    return *kept;
}

template <class Derived>
class Temporary {
    // Any other policy may have an allocator of the program's.
    static constexpr bool kIsKept = __oro::kIsOneOf<Derived, tag, par_t, execute_on_stream>;

public:
    Temporary(execution_policy<Derived>& policy, size_t bytes) : m_policy(policy), m_bytes(bytes) {
        if constexpr (kIsKept) {
            if (const auto status = temporaries().DeviceAllocate(&memory, bytes, streamOf(policy));
                status != __oro::Status()) {
                cudaGetLastError();
                throw system::detail::bad_alloc(cudaGetErrorString(static_cast<cudaError_t>(status)));
            }
        } else {
            memory = thrust::get_temporary_buffer<char>(derived_cast(policy), bytes).first.get();
        }
    }
    Temporary(const Temporary&) = delete;

    ~Temporary() {
        if constexpr (kIsKept)
            static_cast<void>(temporaries().DeviceFree(memory));
        else
            thrust::return_temporary_buffer(derived_cast(m_policy),
                                            thrust::pointer<char, Derived>(static_cast<char*>(memory)), m_bytes);
    }

    void* memory = nullptr;

private:
    execution_policy<Derived>& m_policy;
    size_t m_bytes;
};

/// If the algorithm gives an address on the device, this gives what lies there.
template <class Derived, class Algorithm>
auto run(execution_policy<Derived>& policy, const char* name, Algorithm algorithm) {
    Work query(nullptr, 0, streamOf(policy));
    throw_on_error(static_cast<cudaError_t>(query.run(algorithm)), name);
    const Temporary<Derived> temporary(policy, query.needed());
    Work work(temporary.memory, query.needed(), streamOf(policy));
    using Address = decltype(algorithm(work));
    if constexpr (std::is_void_v<Address>) {
        finish(policy, work.run(algorithm), name);
    } else {
        Address address = nullptr;
        throw_on_error(static_cast<cudaError_t>(work.run([&](Work&) { address = algorithm(work); })), name);
        alignas(ItemOf<Address>) char bytes[sizeof *address];
        throw_on_error(cudaMemcpyAsync(bytes, address, sizeof bytes, cudaMemcpyDeviceToHost, cuda_cub::stream(policy)),
                       name);
        throw_on_error(synchronize(policy), name);
        return ItemOf<Address>(*reinterpret_cast<Address>(bytes));
    }
}

} // namespace cuda_cub::backend
THRUST_NAMESPACE_END
