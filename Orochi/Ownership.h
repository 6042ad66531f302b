// What the C++ classes stand on: resources that know their context, and work that keeps them alive.
// Programs use the classes. Nothing here is part of the interface.
#pragma once

#include "Orochi.h"

#include <atomic>
#include <memory>
#include <optional>

namespace orochi::ownership {
struct Context;
struct Recording;
struct User;
class Resource;
} // namespace orochi::ownership

namespace Oro::detail {

using orochi::ownership::Resource;
using SharedResource = std::shared_ptr<Resource>;

/// It decides what a release waits for, and which devices can use the resource.
enum class Kind {
    Memory,
    PooledMemory, ///< freed in the order of the stream that it needs
    PinnedMemory,
    Array,
    Sampler, ///< a texture or a surface
    Stream,
    Event,
    Program,
    Graph,
    Scratch, ///< the primitives' own, which does not keep its context alive
    Lease    ///< a graph's claim on scratch
};

/// Makes a context current for its scope, and then leaves the thread as it was.
class ORO_EXPORT ContextScope {
public:
    /// That of the stream if it is an Oro::Stream, or else of the resource. With neither, it does nothing.
    explicit ContextScope(const Resource* resource, oroStream_t stream = nullptr);
    explicit ContextScope(const orochi::ownership::Context& context) { enter(context); }
    ~ContextScope() {
        if (m_hasPushed) leave();
    }
    ContextScope(const ContextScope&) = delete;
    ContextScope& operator=(const ContextScope&) = delete;

    oroError_t status() const { return m_status; }

protected:
    oroError_t m_status = oroSuccess;
    const orochi::ownership::Context* m_context = nullptr; ///< null if it did nothing
    Resource* m_ownedStream = nullptr;

    ContextScope() = default;
    void enter(const orochi::ownership::Context& context);
    void leave();

private:
    bool m_hasPushed = false, m_hadDevice = false;
    void* m_vendorBefore = nullptr;
};

/// Lets its scope allocate, free, load and query while a stream is being captured.
class ORO_EXPORT RelaxedCapture {
public:
    RelaxedCapture() { exchange(); }
    ~RelaxedCapture() { exchange(); }
    RelaxedCapture(const RelaxedCapture&) = delete;
    RelaxedCapture& operator=(const RelaxedCapture&) = delete;

private:
    void exchange();

    oroStreamCaptureMode m_mode = oroStreamCaptureModeRelaxed;
};

/// The scope in which a resource is made. A capture does not notice it, and a thread with no device gets the default.
class ORO_EXPORT Creation : public ContextScope {
public:
    explicit Creation(const Resource* beside = nullptr, oroStream_t stream = nullptr);

    /// Takes over what has just been made. Memory has a size. `needs` lives at least as long.
    oroError_t own(SharedResource& resource, Kind kind, void* handle, void (*release)(void*), size_t bytes = 0,
                   const SharedResource& needs = nullptr) const;

    /// Memory in a stream's order, or ordinary memory where that cannot be had.
    oroError_t allocate(SharedResource& resource, void*& memory, size_t bytes, oroStream_t stream) const;

private:
    std::optional<RelaxedCapture> m_relaxed; ///< begins once the thread has a device
};

/// The scope in which a stream gets work.
class ORO_EXPORT Work : public ContextScope {
public:
    Work(const Resource* resource, oroStream_t stream);

    /// For the launch of a program's kernel or of a graph.
    Work(oroStream_t stream, const Resource& launched);

    /// For a copy or a fill, which a stream of the C API can make in another device's memory.
    void moveToDeviceOfStream();

    /// Checks that the work can reach a resource, and keeps that alive for it. Null is nothing.
    oroError_t use(Resource* resource);

    /// The same for whatever owns an address or an event.
    oroError_t useMemoryAt(const void* address);
    oroError_t useEvent(oroEvent_t event, bool isRecorded);

    /// In a capture, keeps whatever has its address or handle among these bytes.
    void keepWhatIsNamedIn(const void* bytes, size_t size);

    /// Notes the use of whatever owns an address, where waiting for the default stream would not cover it.
    void keepWhatIsAt(const void* address);

    /// Waits for the work of other streams that has used a resource. The default stream waits for blocking ones itself.
    oroError_t awaitEarlierUses(Resource* resource);

    /// Waits for the default stream's work, which has the earlier work of all blocking streams before it.
    oroError_t finish() const;

    bool isCaptured() const { return m_recording != nullptr; }

    /// A number that all recordings of one Oro::Graph share, whose launches never overlap. Otherwise 0.
    unsigned long long graphNumber() const;

    /// Notes a use that has been checked before.
    void keep(Resource& resource);

    /// The stream, once a resource has been used.
    orochi::ownership::User user();

private:
    oroError_t findContext(const Resource& likely);
    oroError_t useForCopy(Resource* pinned);
    bool isBlocking();

    oroStream_t m_stream;
    int m_isBlocking = -1;
    std::shared_ptr<const orochi::ownership::Context> m_current;
    std::shared_ptr<orochi::ownership::Recording> m_recording;
};

/// What owns the memory at an address, if any of the classes does.
ORO_EXPORT SharedResource ownerOf(const void* address);

/// The same by a handle.
ORO_EXPORT SharedResource ownerOf(oroStream_t stream);
ORO_EXPORT SharedResource ownerOf(oroArray_t array);

/// Fails if the resource's context has been destroyed or reset. Null is nothing.
ORO_EXPORT oroError_t requireLiving(const Resource* resource);

/// Whether oroStreamDestroy has ended the stream that has this handle now.
ORO_EXPORT std::shared_ptr<const std::atomic<bool>> endOf(oroStream_t stream);

/// Makes a context that lasts while this or any resource in it does. If some remain, it stops being current here.
ORO_EXPORT oroError_t createContext(std::shared_ptr<ioroCtx_t>& context, unsigned flags, oroDevice device);

/// The GPU with the most arithmetic, and never an integrated one beside a discrete one.
ORO_EXPORT oroError_t findStrongestDevice(oroDevice& device);

/// Loads both vendors, unless the program has loaded a driver itself.
ORO_EXPORT void loadDrivers();

/// Releases what had to wait for the end of a capture.
ORO_EXPORT void releaseDeferred();

/// Whether a stream of the process is being captured through Orochi.
ORO_EXPORT bool isAnyStreamCaptured();

/// Makes this thread's last failure the result of its next wait too, unless oroGetLastError takes it first.
ORO_EXPORT void deferLastFailure();

} // namespace Oro::detail
