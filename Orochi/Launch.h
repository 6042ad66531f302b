// Typed launches of a kernel. Kernel.h has the programs that kernels come from.
#pragma once

#include "Buffer.h"

#include <algorithm>

namespace Oro {
namespace detail {

struct KernelRecord {
    SharedResource program;
    oroFunction_t function = nullptr;
    mutable std::atomic<uint64_t> passedTypes{0}; ///< the digest of the last that needed no conversion
    std::string name;
    unsigned mostThreads = 256; ///< in a block of forEach
    bool knowsParameters = false;
    std::vector<ValueType> parameters = {};
};

/// Fills in all but the program and the name.
ORO_EXPORT oroError_t findKernel(KernelRecord& kernel);

ORO_EXPORT oroError_t allowSharedMemory(const KernelRecord& kernel, size_t bytes);

/// Checks and converts the arguments, keeps alive what they use, and launches.
ORO_EXPORT oroError_t launchKernel(const KernelRecord& kernel, const dim3& grid, const dim3& block,
                                   unsigned sharedBytes, oroStream_t stream, const LaunchArguments& arguments,
                                   uint64_t digestOfTypes);

/// Whether an earlier launch has left nothing to check or to note for one with the same types.
ORO_EXPORT bool isLaunchRepeated(const KernelRecord& kernel, oroStream_t stream, const ValueType* types,
                                 Resource* const* resources, size_t count);

/// For a launch with an array of pointers to its arguments.
ORO_EXPORT oroError_t useInLaunch(Work& work, const KernelRecord& kernel, void* const* arguments);

struct UntypedLaunch;

/// A dim3 in which a number beyond 32 bits does not wrap round, and so gets the launch refused.
struct Dimensions : dim3 {
    template <class X, class Y = int, class Z = int, class = std::enable_if_t<std::is_arithmetic_v<X>>>
    Dimensions(X width, Y height = 1, Z depth = 1) : dim3(saturated(width), saturated(height), saturated(depth)) {}

    template <class Size, class = std::enable_if_t<!std::is_arithmetic_v<Size>>,
              class = decltype(dim3(std::declval<const Size&>()))>
    Dimensions(const Size& size) : dim3(size) {}

    template <class Number>
    static unsigned saturated(Number number) {
        const auto wide = static_cast<double>(number);
        return wide >= 0 && wide < UINT32_MAX ? static_cast<unsigned>(number) : UINT32_MAX;
    }
};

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
    explicit operator bool() const { return m_kernel != nullptr; }

    /// Launches `grid` blocks of `block` threads. The arguments are copied, and a buffer stands for its pointer.
    /// An integer is converted where its value fits. A wrong number of arguments throws, and so does one that the
    /// kernel would misread, such as an int for a float or a buffer of doubles for a `float*`.
    template <class... Arguments>
    void operator()(detail::Dimensions grid, detail::Dimensions block, oroStream_t stream,
                    const Arguments&... arguments) const {
        detail::Resource* const resources[] = {detail::resourceOf(arguments)..., nullptr};
        launch(grid, block, stream, resources, detail::kernelArgument(arguments)...);
    }

    /// Launches at least `count` threads in each dimension, in blocks of up to 256, or nothing if a count is 0.
    /// The kernel must ignore the threads past the count.
    template <class... Arguments>
    void forEach(Extent count, oroStream_t stream, const Arguments&... arguments) const {
        if (count.x == 0 || count.y == 0 || count.z == 0) return;
        const dim3 block = blockFor(count);
        (*this)({blocksFor(count.x, block.x), blocksFor(count.y, block.y), blocksFor(count.z, block.z)}, block, stream,
                arguments...);
    }

    /// A copy whose launches have this much `extern __shared__` memory, beyond CUDA's usual 48 KiB too.
    Kernel withSharedMemory(size_t bytes) const {
        require(detail::allowSharedMemory(record(), bytes));
        Kernel copy = *this;
        copy.m_sharedBytes = static_cast<unsigned>(bytes);
        return copy;
    }

    /// The C API's handle.
    oroFunction_t handle() const { return m_kernel ? m_kernel->function : nullptr; }

private:
    friend class Program;
    friend struct detail::UntypedLaunch;

    Kernel(const detail::SharedResource& program, std::string name) {
        const auto kernel = std::make_shared<detail::KernelRecord>();
        kernel->program = program;
        kernel->name = std::move(name);
        check(detail::findKernel(*kernel), "oroProgramGetFunction");
        m_kernel = kernel;
    }

    const detail::KernelRecord& record() const {
        if (!m_kernel) detail::refuse("launching an empty Oro::Kernel", "assign one from Oro::Program::kernel");
        return *m_kernel;
    }

    void require(oroError_t result) const {
        if (result != oroSuccess) throw Error(result, ("launching " + m_kernel->name).c_str());
    }

    // Neighbours in x are neighbours in memory, so x grows first. A small count still gets a whole wave.
    dim3 blockFor(const Extent& count) const {
        dim3 block;
        unsigned threads = 1;
        const auto grow = [&](unsigned& size, uint64_t most) {
            while (size < most && threads * 2 <= record().mostThreads) size *= 2, threads *= 2;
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
            detail::refuse(("launching " + record().name).c_str(),
                           std::to_string(count) + " threads are too many for one dimension");
        return static_cast<unsigned>(blocks);
    }

    template <class... Values>
    void launch(dim3 grid, dim3 block, oroStream_t stream, detail::Resource* const* resources,
                const Values&... values) const {
        static_assert((std::is_trivially_copyable_v<Values> && ...), "a kernel's arguments are copied as bytes");
        static_assert(!(std::is_array_v<Values> || ...), "pass a device pointer or a struct, not a host array");
        static constexpr detail::ValueType kTypes[] = {detail::valueTypeOf<Values>()..., {}};
        constexpr uint64_t kDigest = detail::digestOfTypes(kTypes);
        constexpr size_t kCount = sizeof...(Values);
        const detail::KernelRecord& kernel = record();
        const void* pointers[] = {std::addressof(values)..., nullptr};
        if (kernel.passedTypes.load(std::memory_order_relaxed) == kDigest &&
            detail::isLaunchRepeated(kernel, stream, kTypes, resources, kCount))
            return require(oroModuleLaunchKernel(kernel.function, grid.x, grid.y, grid.z, block.x, block.y, block.z,
                                                 m_sharedBytes, stream, pointers, nullptr));
        uint64_t converted[kCount + 1];
        require(detail::launchKernel(kernel, grid, block, m_sharedBytes, stream,
                                     {kCount, kTypes, pointers, resources, converted}, kDigest));
    }

    std::shared_ptr<const detail::KernelRecord> m_kernel;
    unsigned m_sharedBytes = 0;
};

} // namespace Oro
