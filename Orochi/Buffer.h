// Device memory that frees itself.
#pragma once

#include "Device.h"

#include <cstdint>
#include <utility>

namespace Oro {

/// An array in the current context's device memory. As a kernel's argument it stands for its pointer.
template <class T>
class Buffer {
public:
    /// An empty buffer, which needs no device.
    Buffer() = default;

    /// Uninitialised elements.
    explicit Buffer(size_t count) : m_size(count) {
        if (count > SIZE_MAX / sizeof(T))
            detail::refuse("Oro::Buffer", std::to_string(count) + " elements are too many");
        void* memory = nullptr;
        if (count != 0) check(oroMalloc(&memory, count * sizeof(T)), "oroMalloc");
        m_memory.reset(memory);
    }

    /// A copy of host data.
    explicit Buffer(const std::vector<T>& values) : Buffer(values.size()) { upload(values.data(), values.size()); }

    /// Leaves the other buffer empty.
    Buffer(Buffer&& other) noexcept : m_memory(std::move(other.m_memory)), m_size(std::exchange(other.m_size, 0)) {}

    /// Leaves the other buffer empty.
    Buffer& operator=(Buffer&& other) noexcept {
        m_memory = std::move(other.m_memory);
        m_size = std::exchange(other.m_size, 0);
        return *this;
    }

    /// The device pointer.
    T* data() const { return static_cast<T*>(m_memory.get()); }

    /// The number of elements.
    size_t size() const { return m_size; }

    /// Copies `count` elements to position `first`, and waits.
    void upload(const T* values, size_t count, size_t first = 0) {
        checkRange(first, count);
        if (count != 0) check(oroMemcpy(data() + first, values, count * sizeof(T), oroMemcpyHostToDevice), "oroMemcpy");
    }

    /// Copies `count` elements from position `first`, after the work of all blocking streams.
    void download(T* values, size_t count, size_t first = 0) const {
        checkRange(first, count);
        if (count != 0) check(oroMemcpy(values, data() + first, count * sizeof(T), oroMemcpyDeviceToHost), "oroMemcpy");
    }

    /// All elements, after the work of all blocking streams.
    std::vector<T> download() const {
        std::vector<T> values(m_size);
        download(values.data(), m_size);
        return values;
    }

    /// Sets every byte, in a stream.
    void fillBytes(int byte, oroStream_t stream = nullptr) {
        if (m_size != 0) check(oroMemsetAsync(data(), byte, m_size * sizeof(T), stream), "oroMemsetAsync");
    }

private:
    void checkRange(size_t first, size_t count) const {
        if (first > m_size || count > m_size - first)
            detail::refuse("Oro::Buffer", std::to_string(count) + " elements from position " + std::to_string(first) +
                                              " do not fit in " + std::to_string(m_size));
    }

    detail::Owner<void*, oroFree> m_memory;
    size_t m_size = 0;
};

} // namespace Oro
