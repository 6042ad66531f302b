#include "vendor.h"

#include "../platform/library.h"
#include "../platform/system.h"
#include "../platform/text.h"
#include "common.gen.h"
#include "errors.h"
#include "routing.h"

namespace orochi {
namespace {

struct Vendors {
    std::array<Vendor, 2> all{{{ORO_API_HIP, ORO_API_HIPDRIVER, ORO_API_HIPRTC, "HIP", "hiprtc"},
                               {ORO_API_CUDADRIVER, ORO_API_CUDADRIVER, ORO_API_CUDARTC, "CUDA", "nvrtc"}}};
};

std::atomic<bool> initializesOnFirstUse{false};
ORO_THREAD_LOCAL bool isInitializing;

ORO_COLD void initializeNow() {
    const KeepLastFailure keep;
    oroInitialize(ORO_API_AUTOMATIC, 0);
}

oroError_t rejectMask(const char* function, oroApi api) {
    return fail(oroErrorInvalidValue, concat(function, ": api is ", api, "; pass ORO_API_HIP or ORO_API_CUDA"));
}

} // namespace

// Callers keep pointers to these, so they are only ever added to.
struct Vendor::Description {
    std::string message;
    oroBackendInfo info;
    Description* next;
};

Initializing::Initializing() : m_vendors(immortal<Vendors>().all) { isInitializing = true; }

Initializing::~Initializing() {
    initializedVendors = &m_vendors;
    isInitializing = false;
}

std::atomic<std::array<Vendor, 2>*> initializedVendors{nullptr};

std::array<Vendor, 2>& vendorsBeforeInitializing() {
    if (initializesOnFirstUse && !isInitializing) initializeNow();
    return immortal<Vendors>().all;
}

bool startsOnFirstUse() { return initializesOnFirstUse; }

Vendor* vendorOf(oroApi api) {
    for (Vendor& vendor : vendors())
        if (api != 0 && (api & ~(vendor.runtimeApi | vendor.compilerApi)) == 0) return &vendor;
    return nullptr;
}

void Vendor::attach(const Backend& backend, Loader& loader) {
    m_backend.store(&backend, std::memory_order_release);
    m_loader.store(&loader, std::memory_order_release);
}

void Vendor::publishRuntime(const Library& library) { m_runtime.store(&library, std::memory_order_release); }

void Vendor::publishCompiler(const Library& library) { m_compiler.store(&library, std::memory_order_release); }

void Vendor::markDriverInUse() {
    if (m_driverInUse.exchange(true)) return;
    platform::callInForkedChild([] {
        for (Vendor& vendor : vendors()) {
            if (!vendor.m_driverInUse) continue;
            vendor.m_forked = true;
            vendor.m_started = nullptr;
        }
        threadTable = &unroutedTable;
    });
}

const Library* Vendor::compiler() {
    if (Loader* loader = m_loader.load(std::memory_order_acquire); loader && !loadedCompiler())
        loader->loadDeferredCompiler();
    return loadedCompiler();
}

std::string Vendor::explainAbsence(oroApi component) const {
    const Loader* loader = m_loader.load(std::memory_order_acquire);
    return loader ? loader->explainAbsence(component) : "oroInitialize has not been called";
}

const oroBackendInfo* Vendor::describe(oroError_t status, int deviceCount, const std::string& message) {
    for (const Description* known = m_descriptions; known; known = known->next)
        if (known->info.status == status && known->message == message) return &known->info;
    auto* added = new Description{message, {name, "", "", 0, 0, deviceCount, status, ""}, m_descriptions};
    added->info.message = added->message.c_str();
    if (const Library* library = runtime()) {
        added->info.path = library->path.c_str();
        added->info.version = library->version.c_str();
        added->info.versionMajor = library->versionMajor;
        added->info.versionMinor = library->versionMinor;
    }
    m_descriptions = added;
    return &added->info;
}

const oroBackendInfo& Vendor::start() {
    if (const oroBackendInfo* started = m_started.load(std::memory_order_acquire)) return *started;
    const std::lock_guard<std::mutex> lock(m_starting);
    if (const oroBackendInfo* started = m_started.load(std::memory_order_acquire)) return *started;
    if (!runtime()) return *describe(oroErrorNotInitialized, 0, explainAbsence(runtimeApi));

    const KeepLastFailure keep;
    int deviceCount = 0;
    oroError_t status = oroSuccess;
    if (m_forked) {
        status = fail(oroErrorNotInitialized, "this process was forked after the driver was initialised, and GPU "
                                              "drivers do not survive fork. Fork before oroInitialize, or exec");
    } else {
        markDriverInUse();
        status = backend().start(deviceCount);
        if (status == oroSuccess && deviceCount <= 0) status = fail(oroErrorNoDevice, "the driver lists no device");
    }
    if (status != oroSuccess) deviceCount = 0;
    const std::string message = m_loader.load()->reportStart(lastFailure(), deviceCount);
    m_started.store(describe(status, deviceCount, message), std::memory_order_release);
    return *m_started.load();
}

oroError_t Vendor::requireStarted() {
    const oroBackendInfo& info = start();
    return info.status == oroSuccess ? oroSuccess : fail(info.status, concat(name, ": ", info.message));
}

oroError_t failWithoutDevice() {
    oroError_t error = oroErrorNotInitialized;
    std::string message = "no GPU is usable.";
    for (Vendor& vendor : vendors()) {
        const oroBackendInfo& info = vendor.start();
        if (vendor.runtime() && (error == oroErrorNotInitialized || error == oroErrorNoDevice)) error = info.status;
        message += concat('\n', vendor.name, ": ", info.message);
    }
    return fail(error, message);
}

namespace common {

oroError_t Init(unsigned int flags) {
    if (flags != 0) return fail(oroErrorInvalidValue, concat("oroInit: flags must be 0, not ", flags));
    bool anyStarted = false;
    for (Vendor& vendor : vendors()) anyStarted |= vendor.start().status == oroSuccess;
    return anyStarted ? oroSuccess : failWithoutDevice();
}

oroError_t InitializeOnFirstUse() {
    initializesOnFirstUse = true;
    return oroSuccess;
}

oroApi LoadedAPI() {
    int mask = 0;
    for (Vendor& vendor : vendors())
        mask |= (vendor.runtime() ? vendor.runtimeApi : 0) | (vendor.compiler() ? vendor.compilerApi : 0);
    return static_cast<oroApi>(mask);
}

oroError_t GetBackendInfo(oroApi api, const oroBackendInfo** info) {
    Vendor* vendor = vendorOf(api);
    if (!vendor) return rejectMask("oroGetBackendInfo", api);
    *info = &vendor->start();
    return oroSuccess;
}

oroError_t GetCompilerInfo(oroApi api, const oroCompilerInfo** info) {
    struct Records {
        std::once_flag filled[2];
        oroCompilerInfo infos[2];
    };
    Vendor* vendor = vendorOf(api);
    if (!vendor) return rejectMask("oroGetCompilerInfo", api);
    const Library* library = vendor->compiler();
    if (!library) return fail(oroErrorNotFound, vendor->explainAbsence(vendor->compilerApi));
    Records& records = immortal<Records>();
    const auto index = vendor - vendors().data();
    std::call_once(records.filled[index], [&] {
        records.infos[index] = {vendor->compilerName, library->path.c_str(), library->version.c_str(),
                                library->versionMajor, library->versionMinor};
    });
    *info = &records.infos[index];
    return oroSuccess;
}

oroError_t GetNativeProcAddress(const char* symbol, void** address) {
    *address = nullptr;
    Vendor* vendor = currentVendor();
    if (!vendor) return failWithoutDevice();
    *address = platform::findSymbol(vendor->runtime()->handle, symbol);
    if (!*address && startsWith(symbol, vendor->compilerName) && vendor->compiler())
        *address = platform::findSymbol(vendor->compiler()->handle, symbol);
    return *address ? oroSuccess : fail(oroErrorNotFound, concat(vendor->name, " does not export ", symbol));
}

} // namespace common
} // namespace orochi
