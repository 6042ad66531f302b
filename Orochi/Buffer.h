// Device memory and pinned host memory that free themselves, and views of a part.
#pragma once

#include "Device.h"
#include "KernelArguments.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

namespace Oro {
namespace detail {

template <class T>
size_t bytesOf(size_t count, const char* owner) {
    if (count > SIZE_MAX / sizeof(T)) refuse(owner, std::to_string(count) + " elements are too many");
    return count * sizeof(T);
}

/// One end of a copy or a fill. Its owner is looked for by its address unless it is known.
struct Operand {
    const void* address = nullptr;
    Resource* owner = nullptr;
};

/// Gives `call` the stream. With none, it runs after all earlier work on its operands, and has finished on return.
/// The call is asynchronous either way, because HIP's synchronous ones end the captures of all threads.
template <class Call>
void transfer(const char* name, std::optional<oroStream_t> stream, Operand onDevice, Operand other, Call call) {
    const SharedResource found = onDevice.owner || !onDevice.address ? nullptr : ownerOf(onDevice.address);
    if (found) onDevice.owner = found.get();
    Work work(onDevice.owner ? onDevice.owner : other.owner, stream.value_or(nullptr));
    work.moveToDeviceOfStream();
    check(work.status(), name);
    for (const Operand& operand : {onDevice, other}) {
        check(operand.owner ? work.use(operand.owner) : work.useMemoryAt(operand.address), name);
        if (!stream) check(work.awaitEarlierUses(operand.owner ? operand.owner : ownerOf(operand.address).get()), name);
    }
    check(call(stream.value_or(nullptr)), name);
    if (!stream) check(work.finish(), name);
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
        if (count == 0) return;
        const size_t bytes = detail::bytesOf<T>(count, "Oro::PinnedBuffer");
        m_data = static_cast<T*>(detail::create<void*, oroHostFree>(
            m_memory, detail::Kind::PinnedMemory, "oroHostMalloc",
            [&](void** memory) { return oroHostMalloc(memory, bytes, oroHostMallocPortable); }, bytes));
    }

    /// Leaves the other buffer empty.
    PinnedBuffer(PinnedBuffer&&) noexcept = default;

    /// Leaves the other buffer empty.
    PinnedBuffer& operator=(PinnedBuffer&&) noexcept = default;

    /// The first element.
    T* data() const { return m_memory ? m_data : nullptr; }

    /// The number of elements.
    size_t size() const { return m_memory ? m_size : 0; }

    /// One element, unchecked.
    T& operator[](size_t index) const { return m_data[index]; }

    /// The first element.
    T* begin() const { return data(); }

    /// Past the last element.
    T* end() const { return data() + size(); }

    /// What a kernel receives for it: the pointer, through which the device reaches the host's memory.
    T* kernelArgument() const { return data(); }

    /// What work that uses it keeps alive.
    const detail::SharedResource& resource() const { return m_memory; }

private:
    detail::SharedResource m_memory;
    T* m_data = nullptr;
    size_t m_size = 0;
};

/// Elements in device memory. A view of a buffer keeps that memory alive. As a kernel's argument it stands for its
/// pointer. A call that takes no stream comes after all work that was given the buffer, and has finished when it
/// returns.
template <class T>
class BufferView : detail::StandsForArgument {
    using Value = std::remove_const_t<T>;

public:
    /// No elements.
    BufferView() = default;

    /// Any device memory, such as another library's, whose owner decides how long it lives.
    BufferView(T* first, size_t count) : m_data(first), m_size(count) {}

    /// A view that cannot write, from one that can.
    template <class U, class = std::enable_if_t<std::is_same_v<const U, T>>>
    BufferView(const BufferView<U>& other) : BufferView(other.data(), other.size(), other.resource()) {}

    /// The device pointer.
    T* data() const { return m_data; }

    /// The number of elements.
    size_t size() const { return m_size; }

    /// `count` elements from position `first`. Like every range here, it throws if they do not fit.
    BufferView view(size_t first, size_t count) const { return {at(first, count), count, m_memory}; }

    /// Copies `count` elements to position `first`.
    void upload(const T* values, size_t count, size_t first = 0) const {
        copy(at(first, count), values, count, oroMemcpyHostToDevice, std::nullopt);
    }

    /// Copies `count` elements from position `first`.
    void download(Value* values, size_t count, size_t first = 0) const {
        copy(values, at(first, count), count, oroMemcpyDeviceToHost, std::nullopt);
    }

    /// All elements.
    std::vector<Value> download() const {
        std::vector<Value> values(m_size);
        download(values.data(), m_size);
        return values;
    }

    /// Copies `count` elements to the start, in a stream. Pinned ones are read when the stream gets there.
    void uploadAsync(const T* values, size_t count, oroStream_t stream) const {
        copy(at(0, count), values, count, oroMemcpyHostToDevice, stream);
    }

    /// The same for all of a pinned buffer.
    void uploadAsync(const PinnedBuffer<Value>& values, oroStream_t stream) const {
        check(detail::requireLiving(values.resource().get()), "Oro::PinnedBuffer");
        uploadAsync(values.data(), values.size(), stream);
    }

    /// Copies the first `count` elements, in a stream. They are written when the stream gets there.
    void downloadAsync(Value* values, size_t count, oroStream_t stream) const {
        copy(values, at(0, count), count, oroMemcpyDeviceToHost, stream);
    }

    /// The same, until a pinned buffer is full.
    void downloadAsync(const PinnedBuffer<Value>& values, oroStream_t stream) const {
        check(detail::requireLiving(values.resource().get()), "Oro::PinnedBuffer");
        downloadAsync(values.data(), values.size(), stream);
    }

    /// Copies all of another buffer to the start. It throws if the two overlap.
    void copyFrom(const BufferView<const T>& source) const { copyOnDevice(source, std::nullopt); }

    /// The same in a stream.
    void copyFrom(const BufferView<const T>& source, oroStream_t stream) const { copyOnDevice(source, stream); }

    /// Sets every byte.
    void fillBytes(int byte) const { fill(byte, std::nullopt); }

    /// The same in a stream.
    void fillBytes(int byte, oroStream_t stream) const { fill(byte, stream); }

    /// What a kernel receives for it.
    T* kernelArgument() const { return m_data; }

    /// What work that uses it keeps alive.
    const detail::SharedResource& resource() const { return m_memory; }

private:
    template <class>
    friend class Buffer;

    using Queue = std::optional<oroStream_t>;

    BufferView(T* first, size_t count, detail::SharedResource memory)
        : m_data(first), m_size(count), m_memory(std::move(memory)) {}

    T* at(size_t first, size_t count) const {
        if (first > m_size || count > m_size - first)
            detail::refuse("Oro::Buffer", std::to_string(count) + " elements from position " + std::to_string(first) +
                                              " do not fit in " + std::to_string(m_size));
        return m_data + first;
    }

    void copy(void* to, const void* from, size_t count, oroMemcpyKind kind, Queue queue,
              detail::Resource* source = nullptr) const {
        if (count == 0) return;
        const auto call = [&](oroStream_t stream) { return oroMemcpyAsync(to, from, count * sizeof(T), kind, stream); };
        detail::transfer("oroMemcpyAsync", queue, {m_data, m_memory.get()},
                         {kind == oroMemcpyDeviceToHost ? to : from, source}, call);
    }

    void copyOnDevice(const BufferView<const T>& source, Queue queue) const {
        const size_t count = source.size();
        const auto to = reinterpret_cast<uintptr_t>(at(0, count)), from = reinterpret_cast<uintptr_t>(source.data());
        if (to == from) return;
        if ((to < from ? from - to : to - from) < count * sizeof(T))
            detail::refuse("Oro::Buffer::copyFrom", "the source overlaps the target");
        copy(m_data, source.data(), count, oroMemcpyDeviceToDevice, queue, source.resource().get());
    }

    void fill(int byte, Queue queue) const {
        if (m_size == 0) return;
        detail::transfer("oroMemsetAsync", queue, {m_data, m_memory.get()}, {},
                         [&](oroStream_t stream) { return oroMemsetAsync(m_data, byte, m_size * sizeof(T), stream); });
    }

    T* m_data = nullptr;
    size_t m_size = 0;
    detail::SharedResource m_memory;
};

/// An array in device memory. That is freed once the buffer, its views and the graphs that use it have all gone.
template <class T>
class Buffer : public BufferView<T> {
public:
    /// An empty buffer, which needs no device.
    Buffer() = default;

    /// Uninitialised elements on the current device. Freeing them waits for the device.
    explicit Buffer(size_t count) { allocate(count, nullptr); }

    /// Uninitialised elements that are allocated and freed in a stream's order. Freeing waits only for other streams
    /// that have used them. In a capture, and on a device with no memory pools, it is an ordinary buffer.
    Buffer(size_t count, oroStream_t stream) : m_order{stream, detail::ownerOf(stream)} {
        if (stream && !m_order.owner) m_order.hasEnded = detail::endOf(stream);
        allocate(count, nullptr);
    }

    /// Unlike a vector, it takes no initial value.
    Buffer(size_t count, int value) = delete;

    /// A copy of host data.
    explicit Buffer(const std::vector<T>& values) : Buffer(values.size()) {
        if (!detail::isAnyStreamCaptured()) {
            this->upload(values.data(), values.size());
        } else if (!values.empty()) {
            // The default stream would fail the capture.
            const Stream aside(oroStreamNonBlocking);
            const detail::Creation relaxed;
            check(oroMemcpyAsync(this->data(), values.data(), values.size() * sizeof(T), oroMemcpyHostToDevice, aside),
                  "oroMemcpyAsync");
            check(oroStreamSynchronize(aside), "oroStreamSynchronize");
        }
    }

    /// Leaves the other buffer empty.
    Buffer(Buffer&& other) noexcept { *this = std::move(other); }

    /// Leaves the other buffer empty.
    Buffer& operator=(Buffer&& other) noexcept {
        m_capacity = std::exchange(other.m_capacity, 0);
        m_order = std::exchange(other.m_order, {});
        elements() = std::exchange(other.elements(), {});
        return *this;
    }

    /// Keeps the first elements. Past the largest size that it has had, they move, while earlier views and graphs keep
    /// the old memory. If that fails, the buffer stays as it was.
    void resize(size_t count) {
        if (count <= m_capacity) {
            this->m_size = count;
            return;
        }
        Buffer larger;
        if (m_order.hasEnded && *m_order.hasEnded) m_order = {};
        larger.m_order = m_order;
        larger.allocate(count, this->m_memory.get());
        if (this->size() != 0) {
            detail::Work work(this->m_memory.get(), m_order.stream.value_or(nullptr));
            check(work.awaitEarlierUses(this->m_memory.get()), "Oro::Buffer::resize");
            // This also covers the work that was given only the pointer.
            if (!m_order.stream && !detail::isAnyStreamCaptured())
                check(oroDeviceSynchronize(), "oroDeviceSynchronize");
            larger.copyOnDevice(elements(), m_order.stream);
        }
        *this = std::move(larger);
    }

private:
    struct Order {
        std::optional<oroStream_t> stream;
        detail::SharedResource owner;
        std::shared_ptr<const std::atomic<bool>> hasEnded = nullptr; ///< for a stream of the C API
    };

    BufferView<T>& elements() { return *this; }

    void allocate(size_t count, const detail::Resource* beside) {
        if (count == 0) return;
        const size_t bytes = detail::bytesOf<T>(count, "Oro::Buffer");
        void* memory = nullptr;
        if (m_order.stream) {
            detail::releaseDeferred();
            const detail::Creation creation(beside, *m_order.stream);
            check(creation.status(), "oroMallocAsync");
            check(creation.allocate(this->m_memory, memory, bytes, *m_order.stream), "oroMallocAsync");
        } else {
            memory = detail::create<void*, oroFree>(
                this->m_memory, detail::Kind::Memory, "oroMalloc", [&](void** made) { return oroMalloc(made, bytes); },
                bytes, beside);
        }
        this->m_data = static_cast<T*>(memory);
        this->m_size = m_capacity = count;
    }

    Order m_order;
    size_t m_capacity = 0;
};

} // namespace Oro
