#include "link.h"

#include "../../core/errors.h"
#include "../../platform/elf.h"
#include "../../platform/text.h"
#include "../compilers/compiler.h"
#include "../compilers/kernel_names.h"
#include "../toolkit.h"

#include <algorithm>

namespace orochi::compile {
namespace {

struct LinkDestroyer {
    void operator()(orortcLinkState state) const { orortcLinkDestroy(state); }
};

bool launchesKernels(const Image& image) {
    return contains(image.code, "__cudaCDP") || contains(image.code, "cudaLaunchDevice");
}

oroError_t linkImages(Image& linked, const std::vector<const Image*>& parts, const Target& target) {
    const bool isCuda = target.api() == ORO_API_CUDA;
    std::vector<std::string> names;
    names.reserve(parts.size());
    for (const Image* part : parts) names.push_back(part->program);
    linked.program = join(names, ", ");
    linked.target = parts.front()->target;
    const auto check = [&](orortcResult result) {
        if (result == ORORTC_SUCCESS) return oroSuccess;
        return amendFailure(oroErrorInvalidSource,
                            concat("\nwhile linking ", linked.program,
                                   ". Each function and variable needs one definition",
                                   parts.size() == 1 ? "; oroProgramLink takes several sources" : "",
                                   compilerFor(target).linkAdvice()));
    };
    orortcLinkState created = nullptr;
    ORO_TRY(check(orortcLinkCreate(0, nullptr, nullptr, &created)));
    const std::unique_ptr<std::remove_pointer_t<orortcLinkState>, LinkDestroyer> state(created);
    for (size_t i = 0; i < parts.size(); ++i) {
        const Image& part = *parts[i];
        const bool isPtx = isCuda && !startsWith(part.code, elf::kMagic);
        // hiprtc writes each part to a file of this name.
        const std::string name = isCuda ? part.program : concat("part", i, ".bc");
        ORO_TRY(check(orortcLinkAddData(created, isPtx ? ORORTC_JIT_INPUT_PTX : ORORTC_JIT_INPUT_LLVM_BITCODE,
                                        const_cast<char*>(part.code.data()), part.code.size(), name.c_str(), 0, nullptr,
                                        nullptr)));
        linked.loweredNames.insert(part.loweredNames.begin(), part.loweredNames.end());
    }
    if (isCuda && std::any_of(parts.begin(), parts.end(), [](const Image* part) { return launchesKernels(*part); })) {
        const std::string library = findDeviceRuntime();
        if (library.empty())
            return fail(oroErrorNotFound,
                        concat(linked.program,
                               " launches a kernel from a kernel, so it must be linked with the CUDA toolkit's "
                               "cudadevrt library. Install the toolkit, or ship that file beside nvrtc"));
        ORO_TRY(check(orortcLinkAddFile(created, ORORTC_JIT_INPUT_LIBRARY, library.c_str(), 0, nullptr, nullptr)));
    }
    void* code = nullptr;
    size_t size = 0;
    ORO_TRY(check(orortcLinkComplete(created, &code, &size)));
    linked.code.assign(static_cast<const char*>(code), size);
    return oroSuccess;
}

} // namespace

oroError_t preparePart(Job& job, Description description, const Target& target) {
    ORO_TRY(prepareJob(job, std::move(description), target, Product::Bitcode));
    if (!job.options.has({"-rdc", "--relocatable-device-code", "-dc", "--device-c", "-fgpu-rdc"}))
        job.options.passed.emplace_back(compilerFor(target).relocatableOption());
    return oroSuccess;
}

oroError_t linkThroughCache(SharedImage& linked, const std::vector<SharedImage>& parts, const Description& description,
                            const Target& target) {
    const oroBackendInfo* backend = nullptr;
    ORO_TRY(oroGetBackendInfo(target.api(), &backend));
    std::string compiler(oroGetCompilerIdentity(target.api(), nullptr, 0), '\0');
    oroGetCompilerIdentity(target.api(), compiler.data(), compiler.size());
    Manifest manifest = {
        "the link of " + description.path,
        concat("the linker\t", quoteForC(concat(backend->version, ' ', compiler, ' ', target.name)), '\n')};
    std::vector<const Image*> images;
    for (const SharedImage& part : parts) {
        manifest.lines += concat(quoteForC(part->program), '\t', toText(digestOf(writeBundle({"", {*part}}))), '\n');
        images.push_back(part.get());
    }
    return obtainMadeImage(linked, manifest, description,
                           [&](Image& image) { return linkImages(image, images, target); });
}

oroError_t loadModule(oroModule_t& module, const Image& image) {
    Image linked;
    const bool isPtx = startsWith(image.code, "//");
    if (isRelocatableCubin(image.code) || (isPtx && launchesKernels(image)))
        ORO_TRY(linkImages(linked, {&image}, {Target::Kind::Cubin, image.target}));
    const oroError_t error = oroModuleLoadData(&module, (linked.code.empty() ? image : linked).code.data());
    if (error == oroSuccess || image.target.empty()) return error;
    return amendFailure(error, concat(", loading ", image.program, " for ", image.target));
}

} // namespace orochi::compile
