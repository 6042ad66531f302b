#include "compiler_run.h"

#include "../../core/errors.h"
#include "../../platform/text.h"
#include "compiler.h"

#include <algorithm>
#include <iterator>

namespace orochi::compile {
namespace {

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

oroError_t createProgram(CompiledProgram& program, const Job& job, const FlatSources& sources) {
    std::vector<const char*> names;
    std::vector<const char*> texts;
    for (const FlatSources::File& file : sources.files) {
        names.push_back(file.name.c_str());
        texts.push_back(file.text.c_str());
    }
    orortcProgram created = nullptr;
    ORO_TRY(
        checkCompiler(orortcCreateProgramFor(job.target.api(), &created, texts[0], names[0],
                                             static_cast<int>(names.size() - 1), texts.data() + 1, names.data() + 1)));
    program.reset(created);
    for (const std::string& expression : job.description.nameExpressions)
        ORO_TRY(checkCompiler(orortcAddNameExpression(created, expression.c_str())));
    return oroSuccess;
}

} // namespace

oroError_t runCompiler(CompilerRun& run, const Job& job, const FlatSources& sources, std::vector<std::string> options) {
    run = {};
    CompiledProgram program;
    ORO_TRY(createProgram(program, job, sources));
    // nvrtc refuses a second standard.
    const bool replacesStandard = std::any_of(options.begin(), options.end(),
                                              [](const std::string& option) { return startsWith(option, "-std="); });
    std::copy_if(job.options.passed.begin(), job.options.passed.end(), std::inserter(options, options.begin()),
                 [&](const std::string& option) {
                     return !replacesStandard || !(contains(option, "++") || endsWith(option, "-std"));
                 });
    if (job.options.architecture().empty()) options.push_back(compilerFor(job.target).architectureOption(job));
    std::vector<const char*> pointers;
    pointers.reserve(options.size());
    for (const std::string& option : options) pointers.push_back(option.c_str());

    const orortcResult result = orortcCompileProgram(program.get(), static_cast<int>(pointers.size()), pointers.data());
    run.log = trim(
        fetch(program.get(), orortcGetProgramLogSize, orortcGetProgramLog).c_str()); // NOLINT: up to the terminator
    // ROCm 6 calls relocatable code with undefined externals a failure, and still delivers it.
    if (result == ORORTC_SUCCESS ||
        (job.product == Product::Bitcode && job.target.api() == ORO_API_HIP && !fetchBitcode(program.get()).empty())) {
        run.program = std::move(program);
        return oroSuccess;
    }
    return amendFailure(oroErrorInvalidSource, "");
}

std::string fetchCode(orortcProgram program, const Job& job) {
    const std::string code =
        job.product == Product::Bitcode || job.target.api() == ORO_API_CUDA ? fetchBitcode(program) : "";
    return code.empty() ? fetch(program, orortcGetCodeSize, orortcGetCode) : code;
}

std::string fetchPtx(orortcProgram program) { return fetch(program, orortcGetCodeSize, orortcGetCode); }

oroError_t readImage(Image& image, orortcProgram program, const Job& job) {
    image.program = job.description.path;
    image.target = job.target.name;
    image.code = fetchCode(program, job);
    if (image.code.size() <= 1)
        return fail(oroErrorInvalidSource,
                    concat("the compiler made no code that a GPU can load from ", image.program,
                           job.options.has({"-dlto", "--dlink-time-opt"}) ? ": leave out -dlto" : ""));
    for (const std::string& expression : job.description.nameExpressions) {
        const char* lowered = nullptr;
        ORO_TRY(checkCompiler(orortcGetLoweredName(program, expression.c_str(), &lowered)));
        image.loweredNames[expression] = lowered;
    }
    return oroSuccess;
}

} // namespace orochi::compile
