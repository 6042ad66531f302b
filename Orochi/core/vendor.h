// What the process has loaded and started. The loader fills it in.
#pragma once

#include "backend.h"

#include <array>
#include <atomic>
#include <mutex>
#include <string>

namespace orochi {

/// A loaded library. It does not change once published, and is never unloaded.
struct Library {
    void* handle = nullptr;
    std::string path;
    std::string version;
    int versionMajor = 0;
    int versionMinor = 0;
};

/// What core needs from the loader.
class Loader {
public:
    /// Loads a compiler whose loading was put off.
    virtual void loadDeferredCompiler() = 0;

    /// Why a component is not loaded, and what to do about it.
    virtual std::string explainAbsence(oroApi component) const = 0;

    /// Records how starting went. For a failure, returns the message with its cause and remedy.
    virtual std::string reportStart(const oroErrorInfo& failure, int deviceCount) = 0;

protected:
    ~Loader() = default;
};

class Vendor {
public:
    Vendor(oroApi deviceTag, oroApi runtimeBit, oroApi compilerBit, const char* runtimeName, const char* rtcName)
        : tag(deviceTag), runtimeApi(runtimeBit), compilerApi(compilerBit), name(runtimeName), compilerName(rtcName) {
        m_table.vendor = this;
    }

    const oroApi tag; ///< the low bits of its device handles, and oroGetCurAPI's answer
    const oroApi runtimeApi;
    const oroApi compilerApi;
    const char* const name;
    const char* const compilerName;

    void attach(const Backend& backend, Loader& loader);
    void publishRuntime(const Library& library);
    void publishCompiler(const Library& library);

    /// From here on, the driver cannot be used in a forked child.
    void markDriverInUse();

    Table& table() { return m_table; }

    /// Valid once a runtime or compiler is loaded.
    const Backend& backend() const { return *m_backend.load(std::memory_order_acquire); }
    const Library* runtime() const { return m_runtime.load(std::memory_order_acquire); }
    const Library* loadedCompiler() const { return m_compiler.load(std::memory_order_acquire); }

    /// Loads the compiler if that was put off. Null if there is none.
    const Library* compiler();

    /// Starts the driver once, and tells how that went. Records no failure.
    ORO_NOINLINE const oroBackendInfo& start();

    bool hasStarted() const {
        const oroBackendInfo* info = m_started.load(std::memory_order_acquire);
        return info && info->status == oroSuccess;
    }

    /// 0 until it has started.
    int startedDeviceCount() const {
        const oroBackendInfo* info = m_started.load(std::memory_order_acquire);
        return info ? info->deviceCount : 0;
    }

    int deviceCount() {
        const oroBackendInfo* info = m_started.load(std::memory_order_acquire);
        return info ? info->deviceCount : startIfLoaded();
    }

    /// As start, recording the failure.
    oroError_t requireStarted();

    std::string explainAbsence(oroApi component) const;

private:
    int startIfLoaded() { return runtime() ? start().deviceCount : 0; }
    const oroBackendInfo* describe(oroError_t status, int deviceCount, const std::string& message);

    std::atomic<const Backend*> m_backend{nullptr};
    std::atomic<Loader*> m_loader{nullptr};
    std::atomic<const Library*> m_runtime{nullptr};
    std::atomic<const Library*> m_compiler{nullptr};
    std::atomic<const oroBackendInfo*> m_started{nullptr};
    std::atomic<bool> m_driverInUse{false};
    std::atomic<bool> m_forked{false};
    std::mutex m_starting;
    Table m_table{};

    struct Description;
    std::atomic<Description*> m_descriptions{nullptr};
};

/// Marks oroInitialize's own work, and afterwards that a first use need not call it.
struct Initializing {
    Initializing();
    ~Initializing();
    Initializing(const Initializing&) = delete;
    Initializing& operator=(const Initializing&) = delete;

private:
    std::array<Vendor, 2>& m_vendors;
};

extern std::atomic<std::array<Vendor, 2>*> initializedVendors;
ORO_NOINLINE std::array<Vendor, 2>& vendorsBeforeInitializing();

/// HIP, then CUDA: the order in which devices are listed.
inline std::array<Vendor, 2>& vendors() {
    std::array<Vendor, 2>* const all = initializedVendors.load(std::memory_order_acquire);
    return ORO_LIKELY(all != nullptr) ? *all : vendorsBeforeInitializing();
}

/// Whether the program has asked to start as HIP's and CUDA's runtimes do.
bool startsOnFirstUse();

/// The vendor that a mask names, or null if it names both or neither.
Vendor* vendorOf(oroApi api);

/// Records why no vendor has a usable device.
oroError_t failWithoutDevice();

} // namespace orochi
