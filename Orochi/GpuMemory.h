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
            detail::releaseDeferred();
            const detail::Creation creation(m_memory.get());
            if (!detail::report(creation.status(), "GpuMemory")) return;
            OrochiUtils::malloc(larger.m_data, size);
            const auto release = [](void* memory) { oroFree(memory); };
            if (!larger.m_data || !detail::report(creation.own(larger.m_memory, detail::Kind::Memory, larger.m_data,
                                                               release, size * sizeof(T)),
                                                  "GpuMemory"))
                return;
            larger.m_capacity = size;
            if (copy && m_size != 0) {
                onOwnDevice(
                    [&] {
                        OrochiUtils::copyDtoDAsync(larger.m_data, m_data, m_size, stream);
                        OrochiUtils::waitForCompletion(stream);
                    },
                    stream);
            }
            swap(larger);
        }
        m_size = size;
    }

    /// Sets every byte to zero.
    void reset() {
        onOwnDevice([&] { OrochiUtils::memset(m_data, 0, m_size * sizeof(T)); });
    }

    /// As reset, in a stream.
    void resetAsync(oroStream stream = nullptr) {
        onOwnDevice([&] { OrochiUtils::memsetAsync(m_data, 0, m_size * sizeof(T), stream); }, stream);
    }

    /// Resizes to `size` elements and copies them.
    void copyFromHost(const T* values, size_t size) {
        resize(size);
        if (m_size == size) onOwnDevice([&] { OrochiUtils::copyHtoD(m_data, values, size); });
    }

    /// The first element. For an empty array it prints a failure, and gives `T{}`.
    T getSingle() const {
        T value{};
        if (m_size == 0) OrochiUtils::copyDtoH<T>(&value, nullptr, 1);
        onOwnDevice([&] { OrochiUtils::copyDtoH(&value, m_data, 1); });
        return value;
    }

    /// All elements.
    std::vector<T> getData() const {
        std::vector<T> values(m_size);
        onOwnDevice([&] { OrochiUtils::copyDtoH(values.data(), m_data, m_size); });
        return values;
    }

private:
    template <class Call>
    void onOwnDevice(Call call, oroStream stream = nullptr) const {
        if (m_size == 0) return;
        detail::Work work(m_memory.get(), stream);
        work.moveToDeviceOfStream();
        oroError_t error = work.status();
        if (error == oroSuccess) error = work.use(m_memory.get());
        if (error == oroSuccess && !stream) error = work.awaitEarlierUses(m_memory.get());
        if (detail::report(error, "GpuMemory")) call();
    }

    void swap(GpuMemory& other) noexcept {
        std::swap(m_memory, other.m_memory);
        std::swap(m_data, other.m_data);
        std::swap(m_size, other.m_size);
        std::swap(m_capacity, other.m_capacity);
    }

    detail::SharedResource m_memory;
    T* m_data = nullptr;
    size_t m_size = 0;
    size_t m_capacity = 0;
};

} // namespace Oro
