// Devices, and the owners of contexts, streams and events. Failures throw Oro::Error.
#pragma once

#include "Error.h"
#include "Ownership.h"

#include <memory>
#include <type_traits>
#include <vector>

namespace Oro {
namespace detail {

/// Makes a resource beside another, or else on the current device, and gives its handle.
template <class Handle, auto Release, class Make>
Handle create(SharedResource& resource, Kind kind, const char* call, Make make, size_t bytes = 0,
              const Resource* beside = nullptr, const SharedResource& needs = nullptr) {
    releaseDeferred();
    const Creation creation(beside);
    check(creation.status(), call);
    Handle handle = {};
    check(make(&handle), call);
    // Under nvcc a texture's handle is a number, which only this kind of cast takes as it does a pointer.
    const auto release = [](void* made) { Release((Handle)made); };
    check(creation.own(resource, kind, (void*)handle, release, bytes, needs), call);
    return handle;
}

/// Makes a call in a resource's context.
template <class Call>
void callIn(const SharedResource& resource, const char* name, Call call) {
    const ContextScope scope(resource.get());
    check(scope.status(), name);
    check(call(), name);
}

} // namespace detail

/// A GPU of either vendor. Using one calls oroInitialize, unless the program has loaded a driver itself.
class Device {
public:
    /// The strongest GPU, and never an integrated one beside a discrete one. With no device, the error says why.
    Device() {
        detail::loadDrivers();
        check(detail::findStrongestDevice(m_handle), "oroDeviceGet");
    }

    /// Counts HIP's devices first, then CUDA's.
    explicit Device(int index) {
        detail::loadDrivers();
        check(oroDeviceGet(&m_handle, index), "oroDeviceGet");
    }

    /// Wraps a handle of the C API, or an index among the devices of the thread's vendor.
    static Device fromHandle(oroDevice handle) {
        return {oroGetRawDevice(handle) == handle ? oroSetRawDevice(oroGetCurAPI(), handle) : handle, nullptr};
    }

    /// Every device; possibly none.
    static std::vector<Device> all() {
        detail::loadDrivers();
        int count = 0;
        check(oroGetDeviceCount(&count), "oroGetDeviceCount");
        std::vector<Device> devices;
        devices.reserve(static_cast<size_t>(count));
        for (int index = 0; index < count; ++index) devices.emplace_back(index);
        return devices;
    }

    /// The C API's handle.
    oroDevice handle() const { return m_handle; }

    /// Makes this thread use the device, in the context that the whole process shares.
    void select() const { check(oroSelectDevice(m_handle), "oroSelectDevice"); }

    /// As oroGetDeviceProperties.
    oroDeviceProp_t properties() const {
        oroDeviceProp_t result{};
        check(oroGetDeviceProperties(&result, m_handle), "oroGetDeviceProperties");
        return result;
    }

    /// As oroDeviceGetTarget.
    std::string target() const {
        char text[64];
        check(oroDeviceGetTarget(text, sizeof text, m_handle), "oroDeviceGetTarget");
        return text;
    }

private:
    Device(oroDevice handle, std::nullptr_t) : m_handle(handle) {}

    oroDevice m_handle = 0;
};

/// A context, current in the thread that made it. It is destroyed once this and the objects in it have all gone.
class Context {
public:
    /// As oroCtxCreate.
    explicit Context(const Device& device = Device(), unsigned flags = 0) {
        check(detail::createContext(m_context, flags, device.handle()), "oroCtxCreate");
    }

    /// Leaves the other empty.
    Context(Context&&) noexcept = default;

    /// Leaves the other empty.
    Context& operator=(Context&&) noexcept = default;

    /// The C API's handle.
    oroCtx handle() const { return m_context.get(); }

    /// Makes it the calling thread's context.
    void makeCurrent() const { check(oroCtxSetCurrent(handle()), "oroCtxSetCurrent"); }

private:
    std::shared_ptr<ioroCtx_t> m_context;
};

/// A stream of the current device. It converts to the C API's handle.
class Stream {
public:
    /// As oroStreamCreateWithPriority.
    explicit Stream(unsigned flags = oroStreamDefault, int priority = 0) {
        m_handle = detail::create<oroStream_t, oroStreamDestroy>(
            m_stream, detail::Kind::Stream, "oroStreamCreateWithPriority",
            [&](oroStream_t* made) { return oroStreamCreateWithPriority(made, flags, priority); });
    }

    /// Leaves the other empty.
    Stream(Stream&&) noexcept = default;

    /// Leaves the other empty.
    Stream& operator=(Stream&&) noexcept = default;

    /// The C API's handle.
    operator oroStream_t() const {
        check(detail::requireLiving(m_stream.get()), "Oro::Stream");
        return m_stream ? m_handle : nullptr;
    }

    /// Waits for its work.
    void synchronize() const {
        detail::callIn(m_stream, "oroStreamSynchronize", [&] { return oroStreamSynchronize(*this); });
        detail::releaseDeferred();
    }

    /// Makes its later work wait for an event, which may be of another device of the same vendor.
    void wait(oroEvent_t event) const {
        detail::Work work(m_stream.get(), *this);
        check(work.status(), "oroStreamWaitEvent");
        check(work.useEvent(event, false), "oroStreamWaitEvent");
        check(oroStreamWaitEvent(*this, event), "oroStreamWaitEvent");
    }

private:
    detail::SharedResource m_stream;
    oroStream_t m_handle = nullptr;
};

/// An event of the current device. It converts to the C API's handle.
class Event {
public:
    /// As oroEventCreateWithFlags.
    explicit Event(unsigned flags = oroEventDefault) {
        m_handle = detail::create<oroEvent_t, oroEventDestroy>(
            m_event, detail::Kind::Event, "oroEventCreateWithFlags",
            [&](oroEvent_t* made) { return oroEventCreateWithFlags(made, flags); });
    }

    /// Leaves the other empty.
    Event(Event&&) noexcept = default;

    /// Leaves the other empty.
    Event& operator=(Event&&) noexcept = default;

    /// The C API's handle.
    operator oroEvent_t() const {
        check(detail::requireLiving(m_event.get()), "Oro::Event");
        return m_event ? m_handle : nullptr;
    }

    /// Marks the present end of a stream's work.
    void record(oroStream_t stream = nullptr) const {
        detail::Work work(m_event.get(), stream);
        check(work.status(), "oroEventRecord");
        check(work.use(m_event.get()), "oroEventRecord");
        check(oroEventRecord(*this, stream), "oroEventRecord");
    }

    /// Waits for the work before the mark.
    void synchronize() const {
        detail::callIn(m_event, "oroEventSynchronize", [&] { return oroEventSynchronize(*this); });
    }

    /// Waits, and gives the time from an earlier event to this one.
    float millisecondsSince(oroEvent_t start) const {
        synchronize();
        detail::Work work(m_event.get(), nullptr);
        check(work.useEvent(start, true), "oroEventElapsedTime");
        float milliseconds = 0;
        check(oroEventElapsedTime(&milliseconds, start, *this), "oroEventElapsedTime");
        return milliseconds;
    }

private:
    detail::SharedResource m_event;
    oroEvent_t m_handle = nullptr;
};

/// A named range of this thread's time, from here to the end of the scope. Nsight and rocprof show it.
class ProfilerRange {
public:
    /// As oroProfilerPushRange.
    explicit ProfilerRange(const char* name) { check(oroProfilerPushRange(name), "oroProfilerPushRange"); }
    ~ProfilerRange() { oroProfilerPopRange(); }
    ProfilerRange(const ProfilerRange&) = delete;
    ProfilerRange& operator=(const ProfilerRange&) = delete;
};

} // namespace Oro
