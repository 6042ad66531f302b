// Devices, and the owners of contexts, streams and events. Failures throw Oro::Error.
#pragma once

#include "Error.h"

#include <memory>
#include <type_traits>
#include <vector>

namespace Oro {
namespace detail {

template <auto Release>
struct Releaser {
    template <class Handle>
    void operator()(Handle handle) const noexcept {
        Release(handle);
    }
};

template <class Handle, auto Release>
using Owner = std::unique_ptr<std::remove_pointer_t<Handle>, Releaser<Release>>;

inline void loadDrivers() {
    const oroBackendInfo* info = nullptr;
    for (const oroApi api : {ORO_API_HIP, ORO_API_CUDA})
        if (oroGetBackendInfo(api, &info) == oroSuccess && *info->path != '\0')
            return; // the program's own choice stands
    oroInitialize(ORO_API_AUTOMATIC, 0);
}

} // namespace detail

/// A GPU of either vendor. Using one calls oroInitialize, unless the program has loaded a driver itself.
class Device {
public:
    /// Counts HIP's devices first, then CUDA's. With no device, the error says why.
    explicit Device(int index = 0) {
        detail::loadDrivers();
        check(oroDeviceGet(&m_handle, index), "oroDeviceGet");
    }

    /// Wraps a handle of the C API.
    static Device fromHandle(oroDevice handle) { return {handle, nullptr}; }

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

/// A context, current in the thread that made it. Declare it before the objects that live in it.
class Context {
public:
    /// As oroCtxCreate.
    explicit Context(const Device& device = Device(), unsigned flags = 0) {
        oroCtx context = nullptr;
        check(oroCtxCreate(&context, flags, device.handle()), "oroCtxCreate");
        m_context.reset(context);
    }

    /// The C API's handle.
    oroCtx handle() const { return m_context.get(); }

    /// Makes it the calling thread's context.
    void makeCurrent() const { check(oroCtxSetCurrent(handle()), "oroCtxSetCurrent"); }

private:
    detail::Owner<oroCtx, oroCtxDestroy> m_context;
};

/// A stream of the current context. It converts to the C API's handle.
class Stream {
public:
    /// As oroStreamCreateWithPriority.
    explicit Stream(unsigned flags = oroStreamDefault, int priority = 0) {
        oroStream_t stream = nullptr;
        check(oroStreamCreateWithPriority(&stream, flags, priority), "oroStreamCreateWithPriority");
        m_stream.reset(stream);
    }

    /// The C API's handle.
    operator oroStream_t() const { return m_stream.get(); }

    /// Waits for its work.
    void synchronize() const { check(oroStreamSynchronize(*this), "oroStreamSynchronize"); }

    /// Makes its later work wait for an event.
    void wait(oroEvent_t event) const { check(oroStreamWaitEvent(*this, event), "oroStreamWaitEvent"); }

private:
    detail::Owner<oroStream_t, oroStreamDestroy> m_stream;
};

/// An event of the current context. It converts to the C API's handle.
class Event {
public:
    /// As oroEventCreateWithFlags.
    explicit Event(unsigned flags = oroEventDefault) {
        oroEvent_t event = nullptr;
        check(oroEventCreateWithFlags(&event, flags), "oroEventCreateWithFlags");
        m_event.reset(event);
    }

    /// The C API's handle.
    operator oroEvent_t() const { return m_event.get(); }

    /// Marks the present end of a stream's work.
    void record(oroStream_t stream = nullptr) const { check(oroEventRecord(*this, stream), "oroEventRecord"); }

    /// Waits for the work before the mark.
    void synchronize() const { check(oroEventSynchronize(*this), "oroEventSynchronize"); }

    /// Waits, and gives the time from an earlier event to this one.
    float millisecondsSince(oroEvent_t start) const {
        synchronize();
        float milliseconds = 0;
        check(oroEventElapsedTime(&milliseconds, start, *this), "oroEventElapsedTime");
        return milliseconds;
    }

private:
    detail::Owner<oroEvent_t, oroEventDestroy> m_event;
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
