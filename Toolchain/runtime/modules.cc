// Modules that a program loads itself, which may be oroc++'s device code.
#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/text.h"
#include "adapters.h"
#include "complaints.h"
#include "images.h"
#include "loading.h"

#include <cstring>

namespace orochi::runtime {
namespace {

oroError_t loadAnyImage(const void* image, FunctionRef<oroError_t(const void*)> load) {
    if (!isDeviceCode(image)) return load(image);
    const oroError_t error = loadBestImage(static_cast<const toolchain::CodeHeader*>(image), load);
    return error == oroErrorNoBinaryForGpu ? complain(error) : error;
}

bool holdsDeviceCode(const char* path) {
    char start[sizeof toolchain::CodeHeader::magic] = {};
    const platform::File file = platform::openFile(path, "rb");
    return file && std::fread(start, sizeof start, 1, file.get()) == 1 && isDeviceCode(start);
}

} // namespace

oroError_t ModuleLoad(oroModule_t* module, const char* path) {
    if (!path || !holdsDeviceCode(path)) return oroModuleLoad(module, path);
    std::string problem;
    const std::optional<std::string> bytes = platform::readFile(path, size_t{1} << 32U, &problem);
    if (!bytes) return fail(oroErrorFileNotFound, concat(path, ": ", problem));
    toolchain::CodeHeader header;
    if (bytes->size() >= sizeof header) std::memcpy(static_cast<void*>(&header), bytes->data(), sizeof header);
    if (header.size == 0 || header.size > bytes->size())
        return fail(oroErrorInvalidImage, concat(path, " is cut short"));
    return ModuleLoadData(module, bytes->data());
}

oroError_t ModuleLoadData(oroModule_t* module, const void* image) {
    return loadAnyImage(image, [&](const void* chosen) { return oroModuleLoadData(module, chosen); });
}

oroError_t ModuleLoadDataEx(oroModule_t* module, const void* image, unsigned int numOptions, oroJitOption* options,
                            void** optionValues) {
    return loadAnyImage(image, [&](const void* chosen) {
        return oroModuleLoadDataEx(module, chosen, numOptions, options, optionValues);
    });
}

oroError_t ModuleGetFunction(oroFunction_t* function, oroModule_t module, const char* name) {
    ORO_TRY(oroModuleGetFunction(function, module, name));
    kernelOf(*function); // so that a graph's node takes it too
    return oroSuccess;
}

} // namespace orochi::runtime
