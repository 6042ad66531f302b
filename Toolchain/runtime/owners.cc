#include "owners.h"

#include "../../Orochi/core/routing.h"
#include "complaints.h"

#include <iterator>
#include <map>
#include <shared_mutex>

namespace orochi::runtime {
namespace {

struct Owned {
    size_t size;
    oroDevice device;
};

struct Owners {
    std::shared_mutex mutex;
    std::map<uintptr_t, Owned> byAddress, pinned;
};

Owners& owners() { return immortal<Owners>(); }

void note(std::map<uintptr_t, Owned>& all, const void* handle, size_t size, oroDevice device) {
    if (!hasBothVendors() || !handle || (device == 0 && getCurrentDevice(device) != oroSuccess)) return;
    const std::lock_guard<std::shared_mutex> lock(owners().mutex);
    all[reinterpret_cast<uintptr_t>(handle)] = {size, device};
}

} // namespace

void noteOwnerOf(const void* handle, size_t size, oroDevice device) { note(owners().byAddress, handle, size, device); }

oroError_t notePinned(oroError_t result, void* const* made) {
    if (hasBothVendors() && result == oroSuccess) note(owners().pinned, *made, 1, 0);
    return result;
}

oroDevice takeOwnerOfPinned(const void* memory) {
    if (!hasBothVendors()) return 0;
    const std::lock_guard<std::shared_mutex> lock(owners().mutex);
    const auto taken = owners().pinned.extract(reinterpret_cast<uintptr_t>(memory));
    return taken ? taken.mapped().device : 0;
}

void forgetOwner(const void* handle) {
    if (!hasBothVendors()) return;
    const std::lock_guard<std::shared_mutex> lock(owners().mutex);
    owners().byAddress.erase(reinterpret_cast<uintptr_t>(handle));
}

void forgetOwnedBy(oroDevice device) {
    const std::lock_guard<std::shared_mutex> lock(owners().mutex);
    for (auto* all : {&owners().byAddress, &owners().pinned})
        for (auto each = all->begin(); each != all->end();)
            each = each->second.device == device ? all->erase(each) : std::next(each);
}

oroDevice ownerOf(const void* handle) {
    if (!hasBothVendors() || !handle) return 0;
    const auto address = reinterpret_cast<uintptr_t>(handle);
    const std::shared_lock<std::shared_mutex> lock(owners().mutex);
    const auto after = owners().byAddress.upper_bound(address);
    if (after == owners().byAddress.begin()) return 0;
    const auto& [first, owned] = *std::prev(after);
    return address - first < owned.size ? owned.device : 0;
}

oroError_t doWithVendorOf(oroDevice device, FunctionRef<oroError_t()> work) {
    const ThreadChoice own = threadChoice();
    Vendor* const vendor = device > 0 ? vendorOf(oroGetDeviceAPI(device)) : own.vendor;
    if (vendor == own.vendor) return work();
    struct Return {
        ThreadChoice choice;
        ~Return() { restoreThreadChoice(choice); }
    } const afterwards = {own};
    selectVendor(*vendor);
    return work();
}

oroError_t doAsOwner(Handles handles, FunctionRef<oroError_t()> work) {
    oroDevice owner = 0;
    for (const void* handle : handles) {
        const oroDevice device = ownerOf(handle);
        if (owner != 0 && device != 0 && oroGetDeviceAPI(owner) != oroGetDeviceAPI(device))
            return complain(fail(oroErrorInvalidHandle, "one call was given things of an AMD and of an NVIDIA GPU"));
        if (device != 0) owner = device;
    }
    const oroError_t error = doWithVendorOf(owner, work);
    publishThreadVendor(); // popping a context can change it
    return error;
}

} // namespace orochi::runtime
