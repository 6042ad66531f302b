#include "compiler.h"

#include "../core/errors.h"
#include "../core/vendor.h"
#include "../platform/text.h"

#include <algorithm>

namespace orochi::compile {
namespace {

bool hasOption(const Job& job, std::initializer_list<std::string_view> prefixes) {
    return std::any_of(job.sources.options.begin(), job.sources.options.end(), [&](const std::string& option) {
        return std::any_of(prefixes.begin(), prefixes.end(),
                           [&](std::string_view prefix) { return startsWith(option, prefix); });
    });
}

void addPortableOptions(Job& job, unsigned flags) {
    const bool isCuda = job.target.api() == ORO_API_CUDA;
    std::vector<std::string> added = {
        concat("-DORO_WAVE_SIZE=", hasOption(job, {"-mwavefrontsize64"}) ? 64 : job.target.waveSize())};
    if (!hasOption(job, {"-std", "--std"})) added.emplace_back("-std=c++17");
    if ((flags & oroCompileFastMath) != 0) added.emplace_back(isCuda ? "--use_fast_math" : "-ffast-math");
    if ((flags & oroCompileLineInfo) != 0) added.emplace_back(isCuda ? "--generate-line-info" : "-gline-tables-only");
    if ((flags & oroCompileBufferedPrintf) != 0 && !isCuda) added.emplace_back("-mprintf-kind=buffered");
    job.sources.options.insert(job.sources.options.begin(), added.begin(), added.end());
}

// A cubin for the exact GPU needs no PTX compiler in the driver. A GPU newer than nvrtc gets the newest PTX.
std::string architectureOption(const Job& job) {
    if (job.target.api() == ORO_API_HIP) return "--offload-arch=" + job.target.name;
    const std::vector<int> known = vendorOf(ORO_API_CUDA)->backend().compilerArchitectures();
    const auto newer = std::upper_bound(known.begin(), known.end(), job.target.number());
    if (job.product == Product::ExactTarget || newer == known.begin() || *std::prev(newer) == job.target.number())
        return "--gpu-architecture=" + job.target.name;
    return concat("--gpu-architecture=compute_", *std::prev(newer));
}

oroError_t checkCompiler(orortcResult result) {
    if (result == ORORTC_SUCCESS) return oroSuccess;
    return amendFailure(result == ORORTC_ERROR_COMPILER_NOT_FOUND ? oroErrorNotFound : oroErrorInvalidSource, "");
}

template <class GetSize, class Get>
std::string fetch(orortcProgram program, GetSize getSize, Get get) {
    const KeepLastFailure keep;
    size_t size = 0;
    if (getSize(program, &size) != ORORTC_SUCCESS || size == 0) return "";
    std::string bytes(size, '\0');
    return get(program, bytes.data()) == ORORTC_SUCCESS ? bytes : "";
}

std::string fetchBitcode(orortcProgram program) { return fetch(program, orortcGetBitcodeSize, orortcGetBitcode); }

oroError_t compileProgram(orortcProgram program, std::string& log, const Job& job) {
    for (const std::string& expression : job.nameExpressions)
        ORO_TRY(checkCompiler(orortcAddNameExpression(program, expression.c_str())));
    std::vector<const char*> options;
    for (const std::string& option : job.sources.options) options.push_back(option.c_str());
    const std::string architecture = architectureOption(job);
    if (!hasOption(job, {"-arch", "--gpu-architecture", "--offload-arch"})) options.push_back(architecture.c_str());

    const orortcResult result = orortcCompileProgram(program, static_cast<int>(options.size()), options.data());
    log = trim(fetch(program, orortcGetProgramLogSize, orortcGetProgramLog).c_str()); // NOLINT: up to the terminator
    if (result == ORORTC_SUCCESS) return oroSuccess;
    // ROCm 6 calls relocatable code with undefined externals a failure, and still delivers it.
    if (job.product == Product::Bitcode && job.target.api() == ORO_API_HIP && !fetchBitcode(program).empty())
        return oroSuccess;
    return amendFailure(oroErrorInvalidSource, concat(", compiling ", job.sources.files.front().origin, " for ",
                                                      job.target.name, log.empty() ? "" : ":\n", log));
}

oroError_t readImage(Image& image, orortcProgram program, const Job& job) {
    if (job.product == Product::Bitcode || job.target.api() == ORO_API_CUDA) image.code = fetchBitcode(program);
    if (image.code.empty()) image.code = fetch(program, orortcGetCodeSize, orortcGetCode);
    if (image.code.empty())
        return fail(oroErrorInvalidSource, concat("the compiler made no code from ", image.program));
    for (const std::string& expression : job.nameExpressions) {
        const char* lowered = nullptr;
        ORO_TRY(checkCompiler(orortcGetLoweredName(program, expression.c_str(), &lowered)));
        image.loweredNames[expression] = lowered;
    }
    return oroSuccess;
}

} // namespace

oroError_t prepareJob(Job& job, const oroProgramDesc& desc, const Target& target, Product product) {
    ORO_TRY(gatherSources(job.sources, desc, target));
    job.target = target;
    job.product = product;
    job.nameExpressions.assign(desc.nameExpressions, desc.nameExpressions + desc.nameExpressionCount);
    job.cacheDirectory = desc.cacheDirectory ? desc.cacheDirectory : "";
    job.usesDisk = (desc.flags & oroCompileNoDiskCache) == 0;
    addPortableOptions(job, desc.flags);
    return oroSuccess;
}

oroError_t runCompiler(orortcProgram& program, std::string& log, const Job& job) {
    const std::vector<SourceFile>& files = job.sources.files;
    std::vector<const char*> names;
    std::vector<const char*> texts;
    for (const SourceFile& file : files) {
        names.push_back(file.name.c_str());
        texts.push_back(file.text.c_str());
    }
    ORO_TRY(
        checkCompiler(orortcCreateProgramFor(job.target.api(), &program, texts[0], names[0],
                                             static_cast<int>(files.size() - 1), texts.data() + 1, names.data() + 1)));
    const oroError_t error = compileProgram(program, log, job);
    if (error != oroSuccess) orortcDestroyProgram(&program);
    return error;
}

oroError_t compileImage(Image& image, const Job& job) {
    image.program = job.sources.files.front().origin;
    image.target = job.target.name;
    orortcProgram program = nullptr;
    ORO_TRY(runCompiler(program, image.log, job));
    const oroError_t error = readImage(image, program, job);
    orortcDestroyProgram(&program);
    return error;
}

} // namespace orochi::compile
