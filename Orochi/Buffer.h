// Device memory and pinned host memory that free themselves, and views of a part.
#pragma once

#include "Device.h"
#include "KernelArguments.h"

#include <algorithm>
#include <cstdint>
#include <utility>

namespace Oro {
namespace detail {

template <class T>
size_t bytesOf(size_t count, const char* owner) {
    if (count > SIZE_MAX / sizeof(T)) refuse(owner, std::to_string(count) + " elements are too many");
    return count * sizeof(T);
}

} // namespace detail

/// An array in pinned host memory, which copies need in order to run without the host. The host can index it.
template <class T>
class PinnedBuffer : detail::StandsForArgument {
public:
    /// An empty buffer, which needs no device.
    PinnedBuffer() = default;

    /// Uninitialised elements.
    explicit PinnedBuffer(size_t count) : m_size(count) {
        void* memory = nullptr;
        if (count != 0)
            check(oroHostMalloc(&memory, detail::bytesOf<T>(count, "Oro::PinnedBuffer"), oroHostMallocDefault),
                  "oroHostMalloc");
        m_memory.reset(memory);
    }

    /// The first element.
    T* data() const { return static_cast<T*>(m_memory.get()); }

    /// The number of elements.
    size_t size() const { return m_memory ? m_size : 0; }

    /// One element, unchecked.
    T& operator[](size_t index) const { return data()[index]; }

    /// The first element.
    T* begin() const { return data(); }

    /// Past the last element.
    T* end() const { return data() + size(); }

    /// What a kernel receives for it: the pointer, through which the device reaches the host's memory.
    T* kernelArgument() const { return data(); }

private:
    detail::Owner<void*, oroHostFree> m_memory;
    size_t m_size = 0;
};

/// Elements in device memory that something else owns, and that must outlive the view's use. As a kernel's argument it
/// stands for its pointer.
template <class T>
class BufferView : detail::StandsForArgument {
    using Value = std::remove_const_t<T>;

public:
    /// No elements.
    BufferView() = default;

    /// Any device memory, such as another library's.
    BufferView(T* first, size_t count) : m_data(first), m_size(count) {}

    /// A view that cannot write, from one that can.
    template <class U, class = std::enable_if_t<std::is_same_v<const U, T>>>
    BufferView(const BufferView<U>& other) : BufferView(other.data(), other.size()) {}

    /// The device pointer.
    T* data() const { return m_data; }

    /// The number of elements.
    size_t size() const { return m_size; }

    /// `count` elements from position `first`. Like every range here, it throws if they do not fit.
    BufferView view(size_t first, size_t count) const {
        if (first > m_size || count > m_size - first)
            detail::refuse("Oro::Buffer", std::to_string(count) + " elements from position " + std::to_string(first) +
                                              " do not fit in " + std::to_string(m_size));
        return {m_data + first, count};
    }

    /// Copies `count` elements to position `first`, and waits.
    void upload(const T* values, size_t count, size_t first = 0) const {
        copy(view(first, count).data(), values, count, oroMemcpyHostToDevice);
    }

    /// Copies `count` elements from position `first`, after the work of all blocking streams.
    void download(Value* values, size_t count, size_t first = 0) const {
        copy(values, view(first, count).data(), count, oroMemcpyDeviceToHost);
    }

    /// All elements, after the work of all blocking streams.
    std::vector<Value> download() const {
        std::vector<Value> values(m_size);
        download(values.data(), m_size);
        return values;
    }

    /// Copies `count` elements to the start, in a stream. They must stay as they are until the stream has got there.
    void uploadAsync(const T* values, size_t count, oroStream_t stream) const {
        copyAsync(view(0, count).data(), values, count, oroMemcpyHostToDevice, stream);
    }

    /// The same for all of a pinned buffer.
    void uploadAsync(const PinnedBuffer<Value>& values, oroStream_t stream) const {
        uploadAsync(values.data(), values.size(), stream);
    }

    /// Copies the first `count` elements, in a stream. Read them once the stream has got there.
    void downloadAsync(Value* values, size_t count, oroStream_t stream) const {
        copyAsync(values, view(0, count).data(), count, oroMemcpyDeviceToHost, stream);
    }

    /// The same, until a pinned buffer is full.
    void downloadAsync(const PinnedBuffer<Value>& values, oroStream_t stream) const {
        downloadAsync(values.data(), values.size(), stream);
    }

    /// Copies all of another buffer to the start, in a stream. The two must not overlap.
    void copyFrom(BufferView<const T> source, oroStream_t stream = nullptr) const {
        copyAsync(view(0, source.size()).data(), source.data(), source.size(), oroMemcpyDeviceToDevice, stream);
    }

    /// Sets every byte, in a stream.
    void fillBytes(int byte, oroStream_t stream = nullptr) const {
        if (m_size != 0) check(oroMemsetAsync(m_data, byte, m_size * sizeof(T), stream), "oroMemsetAsync");
    }

    /// What a kernel receives for it.
    T* kernelArgument() const { return m_data; }

private:
    static void copy(void* to, const void* from, size_t count, oroMemcpyKind kind) {
        if (count != 0) check(oroMemcpy(to, from, count * sizeof(T), kind), "oroMemcpy");
    }

    static void copyAsync(void* to, const void* from, size_t count, oroMemcpyKind kind, oroStream_t stream) {
        if (count != 0) check(oroMemcpyAsync(to, from, count * sizeof(T), kind, stream), "oroMemcpyAsync");
    }

    T* m_data = nullptr;
    size_t m_size = 0;
};

/// An array in the current context's device memory, which it owns.
template <class T>
class Buffer : public BufferView<T> {
public:
    /// An empty buffer, which needs no device.
    Buffer() = default;

    /// Uninitialised elements. Freeing them waits for the device.
    explicit Buffer(size_t count) { allocate(count); }

    /// Uninitialised elements that are allocated and freed in a stream's order, with no wait. The stream must outlive
    /// the buffer. On a device with no memory pools, it is an ordinary buffer.
    Buffer(size_t count, oroStream_t stream) : m_memory(nullptr, {stream, true}) { allocate(count); }

    /// Unlike a vector, it takes no initial value.
    Buffer(size_t count, int value) = delete;

    /// A copy of host data.
    explicit Buffer(const std::vector<T>& values) : Buffer(values.size()) {
        this->upload(values.data(), values.size());
    }

    /// Leaves the other buffer empty.
    Buffer(Buffer&& other) noexcept { *this = std::move(other); }

    /// Leaves the other buffer empty.
    Buffer& operator=(Buffer&& other) noexcept {
        m_memory = std::move(other.m_memory);
        m_capacity = std::exchange(other.m_capacity, 0);
        elements() = std::exchange(other.elements(), {});
        return *this;
    }

    /// Keeps the first elements. Past the largest size that it has had, they move, and views of them end. If that
    /// fails, the buffer stays as it was.
    void resize(size_t count) {
        if (count <= m_capacity) {
            elements() = {this->data(), count};
            return;
        }
        const Freeing how = m_memory.get_deleter();
        Buffer larger = how.isOrdered ? Buffer(count, how.stream) : Buffer(count);
        if (!how.isOrdered && this->size() != 0) check(oroDeviceSynchronize(), "oroDeviceSynchronize");
        larger.copyFrom(elements(), how.stream);
        *this = std::move(larger);
    }

private:
    struct Freeing {
        oroStream_t stream;
        bool isOrdered;

        void operator()(void* memory) const { isOrdered ? oroFreeAsync(memory, stream) : oroFree(memory); }
    };

    BufferView<T>& elements() { return *this; }

    void allocate(size_t count) {
        if (count == 0) return;
        const size_t bytes = detail::bytesOf<T>(count, "Oro::Buffer");
        void* memory = nullptr;
        if (Freeing& how = m_memory.get_deleter(); how.isOrdered) {
            const oroError_t unread = oroPeekAtLastError(), result = oroMallocAsync(&memory, bytes, how.stream);
            if (result != oroErrorNotSupported) check(result, "oroMallocAsync");
            if (result != oroSuccess && unread == oroSuccess) oroGetLastError();
            if (result != oroSuccess) how = {};
        }
        if (!memory) check(oroMalloc(&memory, bytes), "oroMalloc");
        m_memory.reset(memory);
        elements() = {static_cast<T*>(memory), m_capacity = count};
    }

    std::unique_ptr<void, Freeing> m_memory;
    size_t m_capacity = 0;
};

} // namespace Oro
