// Programs and link states are the vendors' own handles; a registry remembers whose each is.
#include "../platform/handle_map.h"
#include "../platform/text.h"
#include "common.gen.h"
#include "routing.h"

namespace orochi {
namespace {

class HandleOwners {
public:
    void add(const void* handle, Vendor& vendor) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        m_owners[handle] = &vendor;
    }

    /// Remove a handle before destroying it: afterwards another thread may be given the same address.
    Vendor* find(const void* handle, bool remove) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        Vendor* const vendor = m_owners.contains(handle) ? m_owners[handle] : nullptr;
        if (remove) m_owners.erase(handle);
        return vendor;
    }

private:
    std::mutex m_mutex;
    HandleMap<const void*, Vendor*> m_owners;
};

struct Programs : HandleOwners {};
struct Links : HandleOwners {};

orortcResult rejectProgram() {
    return fail(ORORTC_ERROR_INVALID_PROGRAM, "the program has been destroyed, or orortcCreateProgram did not make it");
}

orortcResult rejectLink() {
    return fail(ORORTC_ERROR_INVALID_INPUT, "the link state has been destroyed, or orortcLinkCreate did not make it");
}

// The thread's vendor if it has a device. Otherwise any compiler will do, to build for another machine.
Vendor& compilingVendor() {
    Vendor* current = currentVendor();
    if (current && current->start().status == oroSuccess) return *current;
    for (Vendor& vendor : vendors())
        if (vendor.compiler()) return vendor;
    return current ? *current : vendors().front();
}

orortcResult requireCompiler(Vendor& vendor) {
    if (vendor.compiler()) return ORORTC_SUCCESS;
    return fail(ORORTC_ERROR_COMPILER_NOT_FOUND, vendor.explainAbsence(vendor.compilerApi));
}

} // namespace

Vendor* routeProgram(orortcProgram program) {
    Vendor* const vendor = immortal<Programs>().find(program, false);
    if (!vendor) rejectProgram();
    return vendor;
}

Vendor* routeLink(orortcLinkState link) {
    Vendor* const vendor = immortal<Links>().find(link, false);
    if (!vendor) rejectLink();
    return vendor;
}

namespace common {

orortcResult rtcVersion(int* major, int* minor) {
    Vendor& vendor = compilingVendor();
    ORO_TRY(requireCompiler(vendor));
    return vendor.backend().getCompilerVersion(major, minor);
}

orortcResult rtcCreateProgramFor(oroApi api, orortcProgram* program, const char* src, const char* name, int numHeaders,
                                 const char** headers, const char** includeNames) {
    *program = nullptr;
    Vendor* vendor = vendorOf(api);
    if (!vendor) return fail(ORORTC_ERROR_INVALID_INPUT, concat("api ", api, " is not one vendor"));
    if (numHeaders < 0) return fail(ORORTC_ERROR_INVALID_INPUT, concat("numHeaders is ", numHeaders));
    for (int i = 0; i < numHeaders; ++i)
        if (!headers[i] || !includeNames[i])
            return fail(ORORTC_ERROR_INVALID_INPUT, concat("header ", i, " or its name is null"));
    ORO_TRY(requireCompiler(*vendor));
    ORO_TRY(vendor->backend().createProgram(program, src, name, numHeaders, headers, includeNames));
    immortal<Programs>().add(*program, *vendor);
    return ORORTC_SUCCESS;
}

orortcResult rtcCreateProgram(orortcProgram* program, const char* src, const char* name, int numHeaders,
                              const char** headers, const char** includeNames) {
    return rtcCreateProgramFor(compilingVendor().tag, program, src, name, numHeaders, headers, includeNames);
}

orortcResult rtcDestroyProgram(orortcProgram* program) {
    const Vendor* vendor = immortal<Programs>().find(*program, true);
    if (!vendor) return rejectProgram();
    ORO_TRY(vendor->backend().destroyProgram(program));
    *program = nullptr;
    return ORORTC_SUCCESS;
}

orortcResult rtcLinkCreate(unsigned int numOptions, orortcJIT_option* options, void** optionValues,
                           orortcLinkState* state) {
    *state = nullptr;
    Vendor& vendor = compilingVendor();
    // HIP links in its compiler, CUDA in its driver.
    if (vendor.tag == ORO_API_HIP)
        ORO_TRY(requireCompiler(vendor));
    else if (vendor.requireStarted() != oroSuccess)
        return failedInCompiler(ORORTC_ERROR_LINKING);
    ORO_TRY(vendor.backend().createLink(numOptions, options, optionValues, state));
    immortal<Links>().add(*state, vendor);
    return ORORTC_SUCCESS;
}

orortcResult rtcLinkDestroy(orortcLinkState state) {
    const Vendor* vendor = immortal<Links>().find(state, true);
    return vendor ? vendor->backend().destroyLink(state) : rejectLink();
}

} // namespace common
} // namespace orochi
