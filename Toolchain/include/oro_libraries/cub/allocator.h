// cub::CachingDeviceAllocator.
#pragma once

#include "../algorithms/launch.h"

#include <Orochi/Orochi.h>

#include <map>
#include <mutex>

namespace __oro::cub {
inline namespace __ORO_DIALECT {

inline int CurrentDevice() {
    int device = -1;
    static_cast<void>(__ORO_RUNTIME(GetDevice)(&device));
    return device;
}

/// Keeps freed blocks in sizes that are powers of `growth`. Another stream gets one only when its last user is
/// done.
class CachingDeviceAllocator {
public:
    static constexpr unsigned INVALID_BIN = ~0U;
    static constexpr size_t INVALID_SIZE = ~size_t{0};

    CachingDeviceAllocator(unsigned growth, unsigned leastBin = 1, unsigned mostBin = INVALID_BIN,
                           size_t mostCached = INVALID_SIZE, bool skipsCleanup = false, bool /*logs*/ = false)
        : m_growth(growth < 2 ? 2 : growth), m_leastBin(leastBin), m_mostBin(mostBin), m_mostCached(mostCached),
          m_skipsCleanup(skipsCleanup) {}

    CachingDeviceAllocator(bool skipsCleanup = false, bool /*logs*/ = false)
        : CachingDeviceAllocator(8, 3, 7, (size_t{3} << 21U) - 1, skipsCleanup) {}

    virtual ~CachingDeviceAllocator() {
        if (!m_skipsCleanup) static_cast<void>(FreeAllCached());
    }

    Status SetMaxCachedBytes(size_t bytes) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        m_mostCached = bytes;
        return Status();
    }

    Status DeviceAllocate(void** memory, size_t bytes, Stream stream = nullptr) {
        Block block = {sizeFor(bytes), CurrentDevice(), contextId(), stream};
        const std::lock_guard<std::mutex> lock(m_mutex);
        for (auto cached = m_cached.begin(); cached != m_cached.end(); ++cached) {
            Block& other = cached->second;
            if (other.bytes != block.bytes || other.context != block.context) continue;
            // A handle may stand for another stream by now, and waiting costs nothing if it is the same.
            if (other.stream == stream ? __ORO_RUNTIME(StreamWaitEvent)(stream, other.lastUse, 0) != Status()
                                       : __ORO_RUNTIME(EventQuery)(other.lastUse) != Status())
                continue;
            other.stream = stream;
            *memory = cached->first;
            m_live.insert(m_cached.extract(cached));
            return Status();
        }
        Status status = __ORO_RUNTIME(Malloc)(memory, block.bytes);
        if (status != Status() && !m_cached.empty()) {
            static_cast<void>(__ORO_RUNTIME(GetLastError)());
            releaseAll();
            status = __ORO_RUNTIME(Malloc)(memory, block.bytes);
        }
        if (status != Status()) return status;
        block.context = contextId();
        m_live[*memory] = block;
        return __ORO_RUNTIME(EventCreateWithFlags)(&m_live[*memory].lastUse, __ORO_RUNTIME(EventDisableTiming));
    }

    Status DeviceAllocate(int device, void** memory, size_t bytes, Stream stream = nullptr) {
        const OnDevice on(device);
        return on.status != Status() ? on.status : DeviceAllocate(memory, bytes, stream);
    }

    Status DeviceFree(void* memory) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        auto node = m_live.extract(memory);
        if (!node) return __ORO_RUNTIME(Free)(memory);
        const Block& block = node.mapped();
        size_t cached = block.bytes;
        for (const auto& [address, other] : m_cached) cached += other.context == block.context ? other.bytes : 0;
        if (block.bytes > m_mostCached || block.bytes != sizeFor(block.bytes - 1)) return release(memory, block);
        // The block that was used last is the likeliest to be wanted again.
        if (cached > m_mostCached) static_cast<void>(releaseAll());
        const OnDevice on(block.device);
        const Status status = __ORO_RUNTIME(EventRecord)(block.lastUse, block.stream);
        m_cached.erase(memory); // of a context that has been reset
        m_cached.insert(std::move(node));
        return status;
    }

    Status DeviceFree(int /*device*/, void* memory) { return DeviceFree(memory); }

    Status FreeAllCached() {
        const std::lock_guard<std::mutex> lock(m_mutex);
        return releaseAll();
    }

private:
    struct Block {
        size_t bytes;
        int device;
        unsigned long long context; ///< which a reset of the device changes, as it frees the block
        Stream stream;
        __ORO_RUNTIME(Event_t) lastUse = nullptr;
    };

    struct OnDevice {
        int before = CurrentDevice();
        Status status;

        explicit OnDevice(int device)
            : status(device < 0 || device == before ? Status() : __ORO_RUNTIME(SetDevice)(device)) {}
        ~OnDevice() {
            if (CurrentDevice() != before) static_cast<void>(__ORO_RUNTIME(SetDevice)(before));
        }
    };

    static unsigned long long contextId() {
        unsigned long long id = 0;
        return oroCtxGetId(&id) == oroSuccess ? id : 0;
    }

    /// Past the last bin it is the size itself.
    size_t sizeFor(size_t bytes) const {
        size_t size = 1;
        for (unsigned bin = 0; bin < m_leastBin || size < bytes; ++bin, size *= m_growth)
            if (bin == m_mostBin || size > m_mostCached / m_growth) return bytes;
        return size;
    }

    static Status release(void* memory, const Block& block) {
        const OnDevice on(block.device);
        if (contextId() != block.context) return Status();
        static_cast<void>(__ORO_RUNTIME(EventDestroy)(block.lastUse));
        return __ORO_RUNTIME(Free)(memory);
    }

    Status releaseAll() {
        Status first = Status();
        for (const auto& [memory, block] : m_cached)
            if (const Status status = release(memory, block); first == Status()) first = status;
        m_cached.clear();
        return first;
    }

    const unsigned m_growth, m_leastBin, m_mostBin;
    size_t m_mostCached;
    const bool m_skipsCleanup;
    std::mutex m_mutex;
    std::map<void*, Block> m_live, m_cached;
};
} // namespace __ORO_DIALECT
} // namespace __oro::cub
