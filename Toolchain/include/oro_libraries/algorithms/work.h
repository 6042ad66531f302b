// One call of a device-wide algorithm. It runs twice: first with no memory, only to learn how much it needs.
#pragma once

#include "launch.h"

#ifndef __cpp_exceptions
#error "The device-wide algorithms use exceptions within, so they cannot be compiled with -fno-exceptions."
#endif

#include <ParallelPrimitives/CompiledPrimitives.h>

/// These make a failure of the C API the thread's last error, and print its reason once.
extern "C" int oro_cudaLibraryFailure(int error);
extern "C" int oro_hipLibraryFailure(int error);

namespace __oro {
inline namespace __ORO_DIALECT {

template <class Iterator>
using ItemOf = std::remove_cv_t<oro::primitives::ItemOf<Iterator>>;

/// Only for its type, which host code could not ask of a device function.
template <class Function, class... Arguments>
__host__ __device__ auto applied(Function& function, Arguments... arguments) {
    return function(arguments...);
}

template <class Function, class... Arguments>
using ResultOf = decltype(applied(valueOfType<Function&>(), valueOfType<Arguments>()...));

/// A functor whose parameters may be references that are not const.
template <class Function>
struct OnCopies {
    Function function;

    template <class... Arguments>
    __ORO_DEVICE auto operator()(Arguments... arguments) {
        return function(arguments...);
    }
};

/// An input whose items a functor computes from their indices.
template <class T, class Function>
struct Computed {
    using value_type = T;
    mutable Function function;

    __ORO_DEVICE T operator[](Index index) const { return function(index); }
};

template <class T, class Function>
Computed<T, Function> computed(Function function) {
    return {function};
}

/// An output that calls a functor with each index and item.
template <class T, class Function>
struct Sink {
    using value_type = T;
    Function function;

    struct Slot {
        Function& function;
        Index index;

        __ORO_DEVICE void operator=(const T& item) const { function(index, item); }
    };
    __ORO_DEVICE Slot operator[](Index index) { return {function, index}; }
};

template <class T, class Function>
Sink<T, Function> sink(Function function) {
    return {function};
}

/// An output that may have room only for what is written, so its address must not be checked against the count.
template <class T, class Out>
auto compacted(Out out) {
    return sink<T>([out] __device__(Index i, const T& item) mutable { out[i] = item; });
}

/// An output that takes a T, whatever it converts that to.
template <class T, class Out>
auto taking(Out out) {
    if constexpr (std::is_same_v<Out, T*>)
        return out;
    else
        return compacted<T>(out);
}

class Work {
public:
    Work(void* memory, size_t size, Stream stream)
        : m_memory(static_cast<char*>(memory)), m_size(size), m_stream(stream) {}

    /// Runs `algorithm(*this)`.
    template <class Algorithm>
    Status run(Algorithm algorithm) try {
        algorithm(*this);
        return Status();
    } catch (const Failure& failure) {
        return failure.status;
    } catch (const Oro::Error& error) {
#ifdef __ORO_HIP
        return Status(oro_hipLibraryFailure(error.code()));
#else
        return Status(oro_cudaLibraryFailure(error.code()));
#endif
    }

    bool isQuery() const { return !m_memory; }
    size_t needed() const { return m_needed; }

    /// Memory until the call ends. In a query it is only an address.
    template <class T>
    T* take(size_t count) {
        constexpr size_t kAlignment = 256;
        const uintptr_t base = isQuery() ? 1 : reinterpret_cast<uintptr_t>(m_memory);
        const uintptr_t start = (base + m_used + kAlignment - 1) / kAlignment * kAlignment;
        m_used = start - base + count * sizeof(T);
        need(m_used);
        return reinterpret_cast<T*>(start);
    }

    /// Calls `call(primitives, execution)`, which gets the rest of the memory.
    template <class Call>
    void primitive(Call call) {
        oroScratch scratch = {};
        if (!isQuery()) scratch.memory = m_memory + m_used, scratch.size = m_size - m_used;
        call(primitives(), Oro::Execution(oroStream(), &scratch));
        if (isQuery()) need(m_used + scratch.size);
    }

    template <class Visit>
    void forEach(Index count, Visit visit) {
        if (!isQuery()) check(__oro::forEach(m_stream, count, visit));
    }

    template <class In, class Out>
    void copy(In in, Out out, Index count) {
        const auto read = [in] __device__(Index i) mutable -> ItemOf<In> { return in[i]; };
        const auto write = [out] __device__(Index i, const ItemOf<In>& item) mutable { out[i] = item; };
        if (!isQuery()) check(map(m_stream, count, read, write));
    }

    template <class In>
    ItemOf<In>* copyOf(In in, Index count) {
        ItemOf<In>* const items = take<ItemOf<In>>(count);
        copy(in, items, count);
        return items;
    }

    /// The kernel loops over the jobs, since the blocks may be fewer.
    template <class... Arguments>
    void launch(void (*kernel)(Arguments...), Index jobs, Same<Arguments>... arguments) {
        constexpr Index kMostBlocks = 1 << 23;
        if (isQuery() || jobs <= 0) return;
        kernel<<<unsigned(min(jobs, kMostBlocks)), kBlockThreads, 0, m_stream>>>(arguments...);
        check(__ORO_RUNTIME(PeekAtLastError)());
    }

private:
    struct Failure {
        Status status;
    };

    static void check(Status status) {
        if (status != Status()) throw Failure{status};
    }

    // Each library of a program has its own copy of the runtime.
    __attribute__((visibility("hidden"))) static const Oro::CompiledPrimitives& primitives() {
        static const auto* const shared = new Oro::CompiledPrimitives();
        return *shared;
    }

    oroStream_t oroStream() const {
#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) || defined(HIP_API_PER_THREAD_DEFAULT_STREAM)
        if (!m_stream) return oroStreamPerThread;
#endif
        return reinterpret_cast<oroStream_t>(m_stream);
    }

    void need(size_t bytes) {
        m_needed = max(m_needed, bytes);
        if (!isQuery() && bytes > m_size) Oro::detail::refuse("", "the temporary storage is too small");
    }

    char* m_memory;
    size_t m_size, m_used = 0, m_needed = 1;
    Stream m_stream;
};
} // namespace __ORO_DIALECT
} // namespace __oro
