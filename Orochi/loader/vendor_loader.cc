#include "vendor_loader.h"

#include "../platform/files.h"
#include "../platform/text.h"
#include "advice.h"
#include "report.h"

#include <algorithm>
#include <utility>

namespace orochi::loader {

VendorLoader::VendorLoader(Vendor& vendor, const Backend& backend, Component::Description runtime,
                           Component::Description compiler)
    : m_vendor(vendor), m_runtime(std::move(runtime), [this](Library& library) { return judgeRuntime(library); }),
      m_compiler(std::move(compiler), [this](Library& library) { return judgeCompiler(library); }), m_backend(backend) {
}

bool VendorLoader::load(const Request& request) {
    const std::lock_guard<std::mutex> lock(m_loading);
    m_vendor.attach(m_backend, *this);
    if (request.wantsRuntime && !m_vendor.runtime()) {
        const PathList exact = m_runtime.exactPaths(request.runtimePaths);
        if (!chooseRuntime(exact)) exact ? m_runtime.tryPaths(*exact) : m_runtime.trySearch();
        if (const Library* library = m_runtime.conclude(!exact)) {
            bindRuntime(*library);
            m_vendor.publishRuntime(*library);
        }
    }
    const bool hasRuntime = request.wantsRuntime && m_vendor.runtime();
    if (request.wantsCompiler && !m_vendor.loadedCompiler()) {
        // Without a runtime, the result of oroInitialize depends on the compiler.
        if (!hasRuntime || !canDeferCompiler()) {
            loadCompiler(request.compilerPaths);
        } else if (std::find(m_deferred.begin(), m_deferred.end(), request.compilerPaths) == m_deferred.end()) {
            m_deferred.push_back(request.compilerPaths);
            recordAttempt(m_vendor.compilerApi, oroLoadOutcomeDeferred, "", "it loads when it is first needed");
        }
    }
    return hasRuntime || (request.wantsCompiler && m_vendor.loadedCompiler());
}

void VendorLoader::skip(const Request& request, const std::string& reason) {
    m_vendor.attach(m_backend, *this);
    if (request.wantsRuntime) m_runtime.skip(reason);
    if (request.wantsCompiler) m_compiler.skip(reason);
}

void VendorLoader::loadCompiler(const PathList& callerPaths) {
    const PathList exact = m_compiler.exactPaths(callerPaths);
    if (!tryPinnedCompiler()) exact ? void(m_compiler.tryPaths(*exact)) : searchCompiler();
    if (const Library* library = m_compiler.conclude(!exact)) {
        bindCompiler(*library);
        m_vendor.publishCompiler(*library);
    }
}

void VendorLoader::loadDeferredCompiler() {
    const std::lock_guard<std::mutex> lock(m_loading);
    for (const PathList& paths : m_deferred)
        if (!m_vendor.loadedCompiler()) loadCompiler(paths);
    m_deferred.clear();
}

std::string VendorLoader::compilerFile() {
    if (!m_vendor.loadedCompiler()) {
        const std::lock_guard<std::mutex> lock(m_loading);
        const auto expect = [this](const std::string& path) {
            if (platform::isAbsolute(path) && platform::isFile(path)) m_expectedCompiler = path;
            return !m_expectedCompiler.empty();
        };
        if (!m_deferred.empty() && m_expectedCompiler.empty()) {
            if (const PathList exact = m_compiler.exactPaths(m_deferred.front()); exact && !exact->empty())
                expect(exact->front());
            else if (!exact)
                searchLibrary(m_compiler.name(),
                              [&](const std::string& path) { return isPreferredCompiler(path) && expect(path); });
        }
        if (!m_deferred.empty() && !m_expectedCompiler.empty()) return m_expectedCompiler;
    }
    const Library* library = m_vendor.compiler();
    return library ? library->path : "";
}

std::string VendorLoader::explainAbsence(oroApi component) const {
    return (component == m_vendor.runtimeApi ? m_runtime : m_compiler).absence();
}

std::string VendorLoader::reportStart(const oroErrorInfo& failure, int deviceCount) {
    if (deviceCount > 0) {
        recordAttempt(m_vendor.runtimeApi, oroLoadOutcomeStarted, "",
                      concat(deviceCount, deviceCount == 1 ? " device" : " devices"));
        return "";
    }
    // A refusal of our own, such as after a fork, already names its cause.
    const bool isFromDriver = *failure.nativeCall != '\0' || failure.error == oroErrorNoDevice;
    std::string message = withAdvice(failure.message, isFromDriver ? adviseOnStart(failure.nativeCode) : "");
    recordAttempt(m_vendor.runtimeApi, oroLoadOutcomeStartFailed, "", message);
    return message;
}

} // namespace orochi::loader
