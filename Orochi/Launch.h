// Typed launches of a kernel. Kernel.h has the programs that kernels come from.
#pragma once

#include "Buffer.h"

#include <algorithm>

namespace Oro {
namespace detail {

using SharedProgram = std::shared_ptr<ioroProgram_t>;

} // namespace detail

/// A number of threads in one to three dimensions. A number converts to it, and so does `{width, height}`.
struct Extent {
    /// Throws if a count is negative.
    template <class X, class Y = int, class Z = int, class = std::enable_if_t<std::is_integral_v<X>>>
    Extent(X width, Y height = 1, Z depth = 1) : x(countOf(width)), y(countOf(height)), z(countOf(depth)) {}

    /// The same three counts.
    Extent(dim3 size) : x(size.x), y(size.y), z(size.z) {}

    uint64_t x; ///< the width
    uint64_t y; ///< the height
    uint64_t z; ///< the depth

private:
    template <class Number>
    static uint64_t countOf(Number count) {
        static_assert(std::is_integral_v<Number>, "a count is an integer");
        if constexpr (std::is_signed_v<Number>)
            if (count < 0) detail::refuse("Oro::Extent", "the count " + std::to_string(count) + " is negative");
        return static_cast<uint64_t>(count);
    }
};

/// A kernel, which keeps its program loaded. Several threads may launch one at once.
class Kernel {
public:
    /// An empty kernel, to be assigned later. It needs no device, and launching it throws.
    Kernel() = default;

    /// Whether it holds a kernel.
    explicit operator bool() const { return m_program != nullptr; }

    /// Launches `grid` blocks of `block` threads. The arguments are copied, and a buffer stands for its pointer.
    /// A wrong number of arguments throws, and so does one that the kernel would misread, such as an int for a float.
    template <class... Arguments>
    void operator()(dim3 grid, dim3 block, oroStream_t stream, const Arguments&... arguments) const {
        launch(grid, block, stream, detail::kernelArgument(arguments)...);
    }

    /// Launches at least `count` threads in each dimension, in blocks of up to 256, or nothing if a count is 0.
    /// The kernel must ignore the threads past the count.
    template <class... Arguments>
    void forEach(Extent count, oroStream_t stream, const Arguments&... arguments) const {
        if (count.x == 0 || count.y == 0 || count.z == 0) return;
        const dim3 block = blockFor(count);
        launch({blocksFor(count.x, block.x), blocksFor(count.y, block.y), blocksFor(count.z, block.z)}, block, stream,
               detail::kernelArgument(arguments)...);
    }

    /// A copy whose launches have this much `extern __shared__` memory, beyond CUDA's usual 48 KiB too.
    Kernel withSharedMemory(unsigned bytes) const {
        int allowed = 0;
        check(oroFuncGetAttribute(&allowed, ORO_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, m_function),
              "oroFuncGetAttribute");
        if (bytes > static_cast<unsigned>(allowed))
            check(oroFuncSetAttribute(m_function, oroFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(bytes)),
                  "oroFuncSetAttribute");
        Kernel copy = *this;
        copy.m_sharedBytes = bytes;
        return copy;
    }

    /// The C API's handle.
    oroFunction_t handle() const { return m_function; }

private:
    friend class Program;

    Kernel(detail::SharedProgram program, std::string name) : m_program(std::move(program)), m_name(std::move(name)) {
        check(oroProgramGetFunction(&m_function, m_program.get(), m_name.c_str()), "oroProgramGetFunction");
        m_signature = {m_program.get(), m_name.c_str(), m_function};
        const detail::ExpectedFailures expected;
        if (int most = 0;
            oroFuncGetAttribute(&most, ORO_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, m_function) == oroSuccess && most > 0)
            m_mostThreads = (std::min)(static_cast<unsigned>(most), m_mostThreads);
    }

    // Neighbours in x are neighbours in memory, so x grows first. A small count still gets a whole wave.
    dim3 blockFor(const Extent& count) const {
        dim3 block;
        unsigned threads = 1;
        const auto grow = [&](unsigned& size, uint64_t most) {
            while (size < most && threads * 2 <= m_mostThreads) size *= 2, threads *= 2;
        };
        grow(block.x, (std::min<uint64_t>)(count.x, 16));
        grow(block.y, (std::min<uint64_t>)(count.y, 4));
        grow(block.z, (std::min<uint64_t>)(count.z, 4));
        grow(block.y, count.y);
        grow(block.x, count.x);
        grow(block.z, (std::min<uint64_t>)(count.z, 64));
        grow(block.x, 64 * block.x / threads);
        return block;
    }

    unsigned blocksFor(uint64_t count, unsigned blockSize) const {
        const uint64_t blocks = (count - 1) / blockSize + 1;
        if (blocks > INT32_MAX)
            detail::refuse(("launching " + m_name).c_str(),
                           std::to_string(count) + " threads are too many for one dimension");
        return static_cast<unsigned>(blocks);
    }

    template <class... Values>
    void launch(dim3 grid, dim3 block, oroStream_t stream, const Values&... values) const {
        static_assert((std::is_trivially_copyable_v<Values> && ...), "a kernel's arguments are copied as bytes");
        static_assert(!(std::is_array_v<Values> || ...), "pass a device pointer or a struct, not a host array");
        m_signature.require(m_name, values...);
        const void* const pointers[] = {std::addressof(values)..., nullptr};
        const oroError_t result = oroModuleLaunchKernel(m_function, grid.x, grid.y, grid.z, block.x, block.y, block.z,
                                                        m_sharedBytes, stream, pointers, nullptr);
        if (result != oroSuccess)
            throw Error(result, ("launching " + (m_program ? m_name : "an empty Oro::Kernel")).c_str());
    }

    detail::SharedProgram m_program;
    std::string m_name;
    oroFunction_t m_function = nullptr;
    unsigned m_sharedBytes = 0, m_mostThreads = 256;
    detail::Signature m_signature;
};

} // namespace Oro
