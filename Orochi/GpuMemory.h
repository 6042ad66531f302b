// The resizable device array of AMD's Orochi. New code has Buffer.h.
#pragma once

#include "OrochiUtils.h"

namespace Oro {

/// A pointer's address, as an entry of a launch's arguments.
template <class T>
void* arg_cast(T* const* address) {
    return const_cast<T**>(address);
}

/// An array on the device. A failed allocation is printed, and leaves the array as it was.
template <class T>
class GpuMemory {
public:
    /// An empty array.
    GpuMemory() = default;

    /// Uninitialised elements.
    explicit GpuMemory(size_t size) { resize(size); }

    /// Leaves the other array empty.
    GpuMemory(GpuMemory&& other) noexcept { swap(other); }

    /// Leaves the other array empty.
    GpuMemory& operator=(GpuMemory&& other) noexcept {
        GpuMemory(std::move(other)).swap(*this);
        return *this;
    }

    /// Frees the memory.
    ~GpuMemory() {
        if (m_data) oroFree(m_data);
    }

    /// The number of elements.
    size_t size() const noexcept { return m_size; }

    /// The device pointer.
    T* ptr() const noexcept { return m_data; }

    /// The address of the device pointer, for a launch's arguments.
    T* const* address() const noexcept { return &m_data; }

    /// Changes the size, keeping the elements if `copy` is set. Shrinking keeps the allocation.
    void resize(size_t size, bool copy = false) { resizeAsync(size, copy, nullptr); }

    /// As resize, copying in a stream. Growing with `copy` waits for that stream before freeing the old memory.
    void resizeAsync(size_t size, bool copy = false, oroStream stream = nullptr) {
        if (size > m_capacity) {
            GpuMemory larger;
            OrochiUtils::malloc(larger.m_data, size);
            if (!larger.m_data) return;
            larger.m_capacity = size;
            if (copy && m_size != 0) {
                OrochiUtils::copyDtoDAsync(larger.m_data, m_data, m_size, stream);
                OrochiUtils::waitForCompletion(stream);
            }
            swap(larger);
        }
        m_size = size;
    }

    /// Sets every byte to zero.
    void reset() {
        if (m_size != 0) OrochiUtils::memset(m_data, 0, m_size * sizeof(T));
    }

    /// As reset, in a stream.
    void resetAsync(oroStream stream = nullptr) {
        if (m_size != 0) OrochiUtils::memsetAsync(m_data, 0, m_size * sizeof(T), stream);
    }

    /// Resizes to `size` elements and copies them.
    void copyFromHost(const T* values, size_t size) {
        resize(size);
        if (m_size == size && size != 0) OrochiUtils::copyHtoD(m_data, values, size);
    }

    /// The first element.
    T getSingle() const {
        T value{};
        OrochiUtils::copyDtoH(&value, m_data, 1);
        return value;
    }

    /// All elements.
    std::vector<T> getData() const {
        std::vector<T> values(m_size);
        if (m_size != 0) OrochiUtils::copyDtoH(values.data(), m_data, m_size);
        return values;
    }

private:
    void swap(GpuMemory& other) noexcept {
        std::swap(m_data, other.m_data);
        std::swap(m_size, other.m_size);
        std::swap(m_capacity, other.m_capacity);
    }

    T* m_data = nullptr;
    size_t m_size = 0;
    size_t m_capacity = 0;
};

} // namespace Oro
