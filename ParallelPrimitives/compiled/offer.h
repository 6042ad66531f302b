// Instantiates the kernels that a call needs, and offers them to the host code.
#pragma once

#include "policies.h"

#include <vector>

namespace oro::primitives {

template <class P, class Params, class Closure>
__global__ void ORO_BOUNDS(P::kThreads, P::kFields.shape.blocksPerUnit)
    kernel(const Params params, const Closure closure) {
    closure(params);
}

/// Closures must last until the call returns, unless they are empty. Null stands for a kernel that the call does not
/// use.
template <class P, class Params, class... Closures>
CompiledKernels kernelsOf(AlgorithmId algorithm, const Closures&... closures) {
    static constexpr char kEmpty = 0;
    const auto symbolOf = [](const auto& closure) -> const void* {
        using Closure = std::decay_t<decltype(closure)>;
        if constexpr (std::is_null_pointer_v<Closure>)
            return nullptr;
        else
            return reinterpret_cast<const void*>(&kernel<P, Params, Closure>);
    };
    return {algorithm,
            P::kFields,
            P::kHasValues ? unsigned{sizeof(ValueOf<P>)} : 0,
            {symbolOf(closures)...},
            {(std::is_empty_v<Closures> ? static_cast<const void*>(&kEmpty) : &closures)...}};
}

/// While it lives, this thread's calls use these kernels.
class Offer {
public:
    explicit Offer(std::vector<CompiledKernels> kernels)
        : m_kernels(std::move(kernels)), m_call{m_kernels.data(), m_kernels.size(), findFunction} {
        // As any call of the runtime does, this gives a new thread its device.
        oroCtx context = nullptr;
        if (oroFunction_t unused = nullptr; oroCtxGetCurrent(&context) != oroSuccess || !context)
            findFunction(&unused, anySymbol());
        useCompiled(&m_call);
    }
    Offer(const Offer&) = delete;
    Offer& operator=(const Offer&) = delete;
    ~Offer() { useCompiled(nullptr); }

private:
    const void* anySymbol() const {
        const auto& symbols = m_kernels[0].symbols;
        return symbols[0] ? symbols[0] : symbols[1];
    }

    static oroError_t findFunction(oroFunction_t* function, const void* symbol) {
#ifdef __ORO_HIP
        const int error = hipGetFuncBySymbol(reinterpret_cast<hipFunction_t*>(function), symbol);
#else
        const int error = cudaGetFuncBySymbol(reinterpret_cast<cudaFunction_t*>(function), symbol);
#endif
        return error == 0 ? oroSuccess : oroErrorInvalidDeviceFunction;
    }

    std::vector<CompiledKernels> m_kernels;
    CompiledCall m_call;
};

} // namespace oro::primitives
