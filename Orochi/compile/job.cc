#include "job.h"

#include "../core/errors.h"
#include "../core/vendor.h"
#include "../platform/system.h"
#include "../platform/text.h"
#include "../support/dependencies.h"
#include "builtin_headers.h"

#include <algorithm>

namespace orochi::compile {
namespace {

// Raise it when equal requests and equal files are to give other code than before.
constexpr int kFrontEndRevision = 3;

oroError_t copyList(std::vector<std::string>& copy, const char* name, const char* const* list, size_t count) {
    for (size_t i = 0; i < count; ++i) {
        if (!list || !list[i]) return fail(oroErrorInvalidValue, concat(name, '[', i, "] is null"));
        copy.emplace_back(list[i]);
    }
    return oroSuccess;
}

bool isHiprtc5() {
    const Library* compiler = vendorOf(ORO_API_HIP)->loadedCompiler();
    return compiler && compiler->versionMajor == 5;
}

unsigned waveSizeOf(const Job& job) {
    if (job.options.has({"-mwavefrontsize64"})) return 64;
    if (job.target.kind != Target::Kind::Amd) return job.target.waveSize();
    // Only hiprtc 5 obeys this variable, and no option overrides it.
    const std::string wave32 = platform::variable("GPU_ENABLE_WAVE32_MODE");
    return (wave32 == "0" || wave32 == "false") && isHiprtc5() ? 64 : job.target.waveSize();
}

void addPortableOptions(Job& job) {
    const bool isCuda = job.target.api() == ORO_API_CUDA;
    std::vector<std::string> added = {concat("-DORO_WAVE_SIZE=", waveSizeOf(job))};
    job.options.namesStandard = job.options.has({"-std", "--std"});
    if (!job.options.namesStandard) added.emplace_back("-std=c++17");
    if (job.hasFlag(oroCompileFastMath) && isCuda) added.emplace_back("--use_fast_math");
    // -ffast-math would allow far more than nvcc does: it reorders sums, and takes isnan to be false.
    if (job.hasFlag(oroCompileFastMath) && !isCuda)
        added.insert(added.end(), {"-fgpu-flush-denormals-to-zero", "-fno-hip-fp32-correctly-rounded-divide-sqrt"});
    if (job.hasFlag(oroCompileLineInfo)) added.emplace_back(isCuda ? "--generate-line-info" : "-gline-tables-only");
    if (job.hasFlag(oroCompileBufferedPrintf) && !isCuda) added.emplace_back("-mprintf-kind=buffered");
    // Stored code meets other runtimes, and those before HIP 6.3 refuse the version that hiprtc 7 writes by default.
    if (job.product == Product::ExactTarget && job.target.kind == Target::Kind::Amd && !isHiprtc5() &&
        !job.options.has({"-mcode-object-version"}))
        added.emplace_back("-mcode-object-version=5");
    job.options.passed.insert(job.options.passed.begin(), added.begin(), added.end());
}

// To clang and gcc, an empty entry is the working folder.
void readSearchVariables(Job& job) {
    job.ccclFolders = ccclFolders(usualDependencyFolder());
    if (job.target.api() == ORO_API_CUDA) {
        for (const char* name : {"CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX"})
            if (std::string root = platform::variable(name); !root.empty()) job.toolkitRoots.push_back(std::move(root));
        return;
    }
    for (const char* name : {"CPATH", "CPLUS_INCLUDE_PATH"}) {
        const std::string value = platform::rawVariable(name).value_or("");
        for (size_t start = 0, end = 0; !value.empty() && start <= value.size(); start = end + 1) {
            end = (std::min)(value.find(platform::kWindows ? ';' : ':', start), value.size());
            job.variableFolders.push_back(value.substr(start, end - start));
        }
    }
}

oroError_t readInputs(Job& job, Prober& prober) {
    const Description& description = job.description;
    ORO_TRY(readOptions(job.options, description.options, job.target, prober));
    if (description.source) {
        job.source = description.source;
        return oroSuccess;
    }
    const Prober::File* file = nullptr;
    ORO_TRY(prober.read(file, description.path));
    if (!file) return fail(oroErrorFileNotFound, concat("cannot read ", description.path, ": there is no such file"));
    job.source = std::make_shared<const std::string>(file->bytes);
    job.sourceIdentity = file->identity;
    return oroSuccess;
}

} // namespace

oroError_t copyDescription(Description& description, const oroProgramDesc& desc) {
    constexpr unsigned kFlags = oroCompileFastMath | oroCompileLineInfo | oroCompileBufferedPrintf |
                                oroCompileNoDiskCache | oroCompileNoAdditions | oroCompileParameterTypes;
    if (desc.structSize != sizeof desc)
        return fail(oroErrorInvalidValue,
                    concat("structSize is ", desc.structSize, "; start from ORO_PROGRAM_DESC_INIT"));
    if (!desc.source && !desc.path) return fail(oroErrorInvalidValue, "a program needs a source or a path");
    if ((desc.flags & ~kFlags) != 0)
        return fail(oroErrorInvalidValue, concat(desc.flags, " is not a mask of oroCompileFlags"));
    std::vector<std::string> headers, names;
    ORO_TRY(copyList(description.options, "options", desc.options, desc.optionCount));
    ORO_TRY(copyList(headers, "headers", desc.headers, desc.headerCount));
    ORO_TRY(copyList(names, "headerNames", desc.headerNames, desc.headerCount));
    ORO_TRY(copyList(description.nameExpressions, "nameExpressions", desc.nameExpressions, desc.nameExpressionCount));
    for (size_t i = 0; i < names.size(); ++i)
        description.headers.emplace_back(std::move(names[i]), std::move(headers[i]));
    description.hasName = desc.path && *desc.path != '\0';
    description.path = description.hasName ? desc.path : "kernel.cu";
    if (desc.source) {
        const std::string_view source =
            desc.sourceSize != 0 ? std::string_view(desc.source, desc.sourceSize) : desc.source;
        if (source.size() > kMaxSourceBytes)
            return fail(oroErrorInvalidSource, description.path + " passes the limit of 64 MiB a file");
        description.source = std::make_shared<const std::string>(source);
    }
    description.flags = desc.flags;
    description.cacheDirectory = desc.cacheDirectory ? desc.cacheDirectory : "";
    description.scope = desc.scope;
    return oroSuccess;
}

void pinWorkingFolder(Description& description) {
    std::error_code ignored;
    if (description.workingFolder.empty())
        description.workingFolder = platform::fromPath(std::filesystem::current_path(ignored));
}

oroError_t prepareJob(Job& job, Description description, const Target& target, Product product) {
    job.description = std::move(description);
    // Elsewhere the types cost nothing, so equal programs stay equal.
    if (target.kind != Target::Kind::Amd) job.description.flags &= ~unsigned{oroCompileParameterTypes};
    job.target = target;
    job.product = product;
    Prober prober(job.description.workingFolder);
    const oroError_t error = readInputs(job, prober);
    job.probes = prober.probes();
    addPortableOptions(job);
    readSearchVariables(job);
    return error;
}

oroError_t prepareJob(Job& job, const oroProgramDesc& desc, const Target& target, Product product) {
    Description description;
    ORO_TRY(copyDescription(description, desc));
    pinWorkingFolder(description);
    return prepareJob(job, std::move(description), target, product);
}

std::string describeInputs(const Job& job) {
    const Description& description = job.description;
    std::string lines;
    const auto add = [&](std::string_view what, std::string_view value) {
        lines.append(what).append("\t").append(quoteForC(value)).push_back('\n');
    };
    const auto addEach = [&](std::string_view what, const std::vector<std::string>& values) {
        for (const std::string& value : values) add(what, value);
    };
    add("the built-in headers", job.hasFlag(oroCompileNoAdditions) ? "off" : "on");
    add("Orochi's release", concat(builtInHeadersDigest(), ' ', kFrontEndRevision));
    add("the target", concat(job.target.name, job.product == Product::Bitcode ? " bitcode" : "",
                             job.product == Product::ExactTarget ? " exactly" : ""));
    addEach("the options", job.options.passed);
    if (job.options.dialect) add("the dialect", nameOf(*job.options.dialect));
    add("the macros", job.options.macros);
    add("the forced includes", job.options.forcedIncludes);
    addEach("the quote folders", job.options.quoteFolders);
    addEach("the include folders", job.options.folders);
    addEach("the late folders", job.options.lateFolders);
    addEach("the folders in variables", job.variableFolders);
    addEach("the toolkit's variables", job.toolkitRoots);
    addEach("the folders of CCCL", job.ccclFolders);
    addEach("the name expressions", description.nameExpressions);
    add(quoteForC(description.path), concat(!description.hasName ? "nameless "
                                            : description.source ? "text "
                                                                 : "file ",
                                            toText(digestOf(*job.source))));
    for (const auto& [name, text] : description.headers) add(quoteForC(name), toText(digestOf(text)));
    return lines;
}

oroError_t describeJob(Manifest& manifest, const Job& job) {
    std::string identity(oroGetCompilerIdentity(job.target.api(), nullptr, 0), '\0');
    if (identity.empty() || oroGetCompilerIdentity(job.target.api(), identity.data(), identity.size()) == 0)
        return lastFailure().error;
    identity.pop_back();
    manifest = {job.description.path, concat("the compiler\t", quoteForC(identity), '\n', describeInputs(job))};
    return oroSuccess;
}

} // namespace orochi::compile
