#pragma once

#include "../platform/library.h"
#include "component.h"

namespace orochi::loader {

/// What one oroInitialize call asks of a vendor.
struct Request {
    bool wantsRuntime;
    bool wantsCompiler;
    PathList runtimePaths;
    PathList compilerPaths;
};

/// What loading HIP and loading CUDA share.
class VendorLoader : public Loader {
public:
    /// Adds what is asked for and not loaded yet. Returns whether any of it is loaded now.
    bool load(const Request& request);
    void skip(const Request& request, const std::string& reason);

    /// The compiler's file, or the one that will be tried first while its loading is put off. Empty if there is none.
    std::string compilerFile();

    void loadDeferredCompiler() final;
    std::string explainAbsence(oroApi component) const final;
    std::string reportStart(const oroErrorInfo& failure, int deviceCount) final;

protected:
    VendorLoader(Vendor& vendor, const Backend& backend, Component::Description runtime,
                 Component::Description compiler);
    ~VendorLoader() = default;

    Vendor& m_vendor;
    Component m_runtime;
    Component m_compiler;

private:
    virtual Verdict judgeRuntime(Library& library) = 0;
    virtual Verdict judgeCompiler(Library& library) = 0;
    virtual void bindRuntime(const Library& library) = 0;
    virtual void bindCompiler(const Library& library) = 0;
    virtual void searchCompiler() = 0;
    virtual bool canDeferCompiler() const = 0;
    virtual bool isPreferredCompiler(const std::string& path) const = 0;
    virtual std::string adviseOnStart(int nativeCode) const = 0;

    /// Loads the best of several runtimes. False leaves the first usable one to be taken.
    virtual bool chooseRuntime(const PathList& /*exactPaths*/) { return false; }

    /// Takes the compiler from the runtime's own library where that must win over the caller's list.
    virtual bool tryPinnedCompiler() { return false; }

    void loadCompiler(const PathList& callerPaths);

    const Backend& m_backend;
    std::mutex m_loading;
    std::vector<PathList> m_deferred;
    std::string m_expectedCompiler;
};

VendorLoader& hipLoader();
VendorLoader& cudaLoader();

/// The variables that steer hiprtc, as they were when this was first called.
const std::string& hiprtcEnvironmentAtStart();

/// An export, typed as the table member of the same function.
template <class Pointer>
Pointer findAs(Pointer /*prototype*/, const Library& library, const char* symbol) {
    return reinterpret_cast<Pointer>(platform::findSymbol(library.handle, symbol));
}

} // namespace orochi::loader
