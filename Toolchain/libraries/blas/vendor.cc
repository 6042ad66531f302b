#include "vendor.h"

#include "../../../Orochi/loader/report.h"
#include "../../../Orochi/loader/search.h"
#include "../../../Orochi/platform/files.h"
#include "../../../Orochi/platform/library.h"
#include "../../../Orochi/platform/system.h"
#include "../../../Orochi/platform/text.h"
#include "../../runtime/complaints.h"
#include "handle.h"

namespace orochi::blas {
namespace {

enum class Kind { Nvidia, Amd, Host };

Kind kindOfCurrentDevice() {
    if ((oroGetCurAPI() & ORO_API_CUDA) != 0) return Kind::Nvidia;
    oroDevice device = 0;
    oroDeviceProp properties = {};
    Oro::check(oroCtxGetDevice(&device), "oroCtxGetDevice");
    Oro::check(oroGetDeviceProperties(&properties, device), "oroGetDeviceProperties");
    return startsWith(properties.gcnArchName, "host") ? Kind::Host : Kind::Amd;
}

void report(oroLoadOutcome outcome, const std::string& path, const std::string& message) {
    loader::recordAttempt(ORO_API_AUTOMATIC, outcome, path, message);
}

loader::LibraryName nameOf(const std::string& library, bool isAmd) {
    const loader::Sdk sdk = isAmd ? loader::Sdk::Rocm : loader::Sdk::Cuda;
    if (platform::kWindows && isAmd) return {library, {library + ".dll"}, sdk};
    const std::string stem = platform::kWindows ? library + "64_" : "lib" + library;
    loader::LibraryName name = {stem, {}, sdk};
    for (const int version : isAmd ? std::vector{3, 2} : std::vector{13, 12, 11})
        name.usualNames.push_back(platform::kWindows ? concat(stem, version, ".dll") : concat(stem, ".so.", version));
    return name;
}

/// Why a library cannot serve, or nothing.
std::string faultOf(const Vendor& vendor, const char* create) {
    Function function = {create};
    if (!function.addressIn(vendor)) return concat("it has no function ", create);
    // Before ROCm 6, GemmEx had other types, and trmm other parameters.
    if (vendor.isAmd && !platform::findSymbol(vendor.library, "hipblasSetMathMode")) return "it is older than ROCm 6.1";
    if (vendor.isAmd) return "";
    // A newer library than the driver loads, and then fails to start.
    void* handle = nullptr;
    if (const int status = callVendor(vendor, function, &handle); status != 0)
        return concat("cublas", create, " fails with the status ", status);
    Function destroy = {startsWith(create, "Lt") ? "LtDestroy" : "Destroy"};
    callVendor(vendor, destroy, handle);
    return "";
}

const Vendor* open(const char* library, const char* variable, const char* create, bool isAmd) {
    const Vendor* found = nullptr;
    const auto accept = [&](const std::string& path) {
        std::string fault;
        const Vendor vendor = {platform::openLibrary(path, fault), isAmd};
        if (vendor.library) fault = faultOf(vendor, create);
        if (vendor.library && fault.empty()) found = new Vendor(vendor);
        if (found) report(oroLoadOutcomeLoaded, path, concat("the calls of ", library, " run on this library"));
        if (!found && platform::isAbsolute(path))
            report(vendor.library ? oroLoadOutcomeRejected : oroLoadOutcomeOpenFailed, path, fault);
        return found != nullptr;
    };
    const std::string named = platform::variable(variable);
    if (named.empty())
        loader::searchLibrary(nameOf(library, isAmd), accept);
    else if (named != "none" && !accept(platform::absolutePath(named)))
        runtime::sayOnce(concat(variable, " names ", named, ", which cannot be used. ORO_LOG=load shows why"));
    if (!found)
        report(named == "none" ? oroLoadOutcomeSkipped : oroLoadOutcomeNotFound, library,
               "Orochi's own kernels run the BLAS calls");
    return found;
}

const Vendor* ownKernels(const char* library) {
    report(oroLoadOutcomeSkipped, library, "Orochi's own kernels run the BLAS calls on this device");
    return nullptr;
}

} // namespace

const Vendor* vendorOfCurrentDevice() {
    const Kind kind = kindOfCurrentDevice();
    if (kind == Kind::Host) return ownKernels("cublas and hipblas");
    if (kind == Kind::Amd) {
        static const Vendor* const hipblas = open("hipblas", "ORO_HIPBLAS_LIBRARY", "Create", true);
        return hipblas;
    }
    static const Vendor* const cublas = open("cublas", "ORO_CUBLAS_LIBRARY", "Create", false);
    return cublas;
}

const Vendor* ltVendorOfCurrentDevice() {
    if (kindOfCurrentDevice() != Kind::Nvidia) return ownKernels("cublasLt");
    static const Vendor* const library = open("cublasLt", "ORO_CUBLASLT_LIBRARY", "LtCreate", false);
    return library;
}

const char* adviceOnInstalling() {
    switch (kindOfCurrentDevice()) {
    case Kind::Nvidia: return "cuBLAS. Install the CUDA toolkit or conda's libcublas, or set ORO_CUBLAS_LIBRARY";
    case Kind::Amd: return "hipBLAS. Install that of ROCm 6.1 or later, or set ORO_HIPBLAS_LIBRARY";
    default: return "a GPU with cuBLAS or hipBLAS";
    }
}

// Where a library has both, the plain name is that of an older interface.
void* Function::addressIn(const Vendor& vendor) {
    std::atomic<void*>& known = addresses[vendor.isAmd];
    if (void* const address = known.load(std::memory_order_relaxed)) return address;
    const std::string plain = concat(vendor.isAmd ? "hipblas" : "cublas", name);
    void* address = platform::findSymbol(vendor.library, (plain + "_v2").c_str());
    if (!address) address = platform::findSymbol(vendor.library, plain.c_str());
    known.store(address, std::memory_order_relaxed);
    return address;
}

int toHip(cublasComputeType_t value) { return oroToHip_cublasComputeType_t(oroBlasComputeTypeOf(scalarTypeOf(value))); }

cublasStatus_t statusFromHip(int status) {
    constexpr int kNullHandle = 9, kInvalidEnumeration = 10;
    if (status == kNullHandle) return CUBLAS_STATUS_NOT_INITIALIZED;
    if (status == kInvalidEnumeration) return CUBLAS_STATUS_INVALID_VALUE;
    const int known = oroFromHip_cublasStatus_t(status);
    return known == ORO_BLAS_NO_SUCH_VALUE ? CUBLAS_STATUS_INTERNAL_ERROR : static_cast<cublasStatus_t>(known);
}

} // namespace orochi::blas
