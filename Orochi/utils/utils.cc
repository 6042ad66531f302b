#include "../OrochiUtils.h"
#include "../compile/compilers/compilation.h"
#include "../compile/encoding.h"
#include "../compile/program/link.h"
#include "../compile/program/lookup.h"
#include "../compile/sources/scanner.h"
#include "../core/errors.h"
#include "../platform/files.h"
#include "../platform/log.h"
#include "../platform/text.h"

#include <algorithm>
#include <cstdlib>

namespace orochi {
namespace {

oroProgramDesc describeProgram(const char* code, const char* path, OrochiUtils::Options options) {
    oroProgramDesc desc = ORO_PROGRAM_DESC_INIT;
    desc.source = code;
    desc.path = path;
    if (options) {
        desc.options = options->data();
        desc.optionCount = options->size();
    }
    return desc;
}

oroError_t prepareFor(compile::Job& job, oroDevice device, const oroProgramDesc& desc, compile::Product product) {
    compile::Target target;
    ORO_TRY(compile::getDeviceTarget(target, device));
    return compile::prepareJob(job, desc, target, product);
}

oroError_t obtainFor(compile::SharedImage& image, oroDevice device, const oroProgramDesc& desc,
                     compile::Product product = compile::Product::Executable) {
    compile::Job job;
    compile::setCompileLog("");
    ORO_TRY(prepareFor(job, device, desc, product));
    return compile::obtainImage(image, job);
}

oroError_t loadOwnModule(oroModule* module, oroFunction* function, oroDevice device, const oroProgramDesc& desc,
                         const char* name) {
    compile::SharedImage image;
    ORO_TRY(obtainFor(image, device, desc));
    if (!module) return rejectNull(oroErrorInvalidValue, "getModule", "module");
    ORO_TRY(compile::loadModule(*module, *image));
    if (!function) return oroSuccess;
    const oroError_t error = name ? compile::findKernel(function, *module, *image, name)
                                  : rejectNull(oroErrorInvalidValue, "getFunction", "funcName");
    if (error != oroSuccess) oroModuleUnload(std::exchange(*module, nullptr));
    return error;
}

// A plain name needs none, which lets all the kernels of a source share one compile.
void addNameExpression(oroProgramDesc& desc, const char* const& name) {
    if (!name || std::string_view(name).find_first_of("<:&") == std::string_view::npos) return;
    desc.nameExpressions = &name;
    desc.nameExpressionCount = 1;
}

bool reportCompile(oroError_t result, const char* call) {
    const std::string_view message = lastFailure().message;
    if (result != oroErrorInvalidSource || *oroGetCompileLog() == '\0') return Oro::detail::report(result, call);
    warn(concat(call, ": ", message.substr(0, message.find('\n')), '\n', oroGetCompileLog()));
    return false;
}

} // namespace
} // namespace orochi

void Oro::detail::reportAssertion() {
    const char* last = oroGetLastErrorInfo()->message;
    orochi::warn(
        orochi::concat("an OROASSERT failed", *last != '\0' ? ". The last failure in this thread: " : "", last));
    std::abort();
}

bool Oro::detail::report(oroError_t result, const char* call) {
    if (result != oroSuccess)
        orochi::warn(orochi::concat(call, ": ", oroGetErrorName(result), ": ", oroGetLastErrorInfo()->message));
    return result == oroSuccess;
}

OrochiUtils::~OrochiUtils() { unloadKernelCache(); }

void OrochiUtils::unloadKernelCache() {
    const std::lock_guard<std::mutex> lock(m_mutex);
    for (oroProgram program : m_programs) oroProgramRelease(program);
    for (const auto& entry : m_precompiled) oroProgramRelease(entry.second);
    m_programs.clear();
    m_precompiled.clear();
}

oroFunction OrochiUtils::keep(oroProgram program, const char* funcName) {
    {
        const std::lock_guard<std::mutex> lock(m_mutex);
        if (std::find(m_programs.begin(), m_programs.end(), program) == m_programs.end())
            m_programs.push_back(program);
        else
            oroProgramRelease(program);
    }
    oroFunction function = nullptr;
    return Oro::detail::report(oroProgramGetFunction(&function, program, funcName), "getFunction") ? function : nullptr;
}

oroFunction OrochiUtils::getFunctionFromFile(oroDevice device, const char* path, const char* funcName,
                                             Options options) {
    return getFunction(device, nullptr, path, funcName, options);
}

oroFunction OrochiUtils::getFunctionFromString(oroDevice device, const char* source, const char* path,
                                               const char* funcName, Options options, int numHeaders,
                                               const char** headers, const char** includeNames) {
    return getFunction(device, source, path, funcName, options, numHeaders, headers, includeNames);
}

oroFunction OrochiUtils::getFunction(oroDevice device, const char* code, const char* path, const char* funcName,
                                     Options options, int numHeaders, const char** headers, const char** includeNames,
                                     oroModule* loadedModule) {
    oroProgramDesc desc = orochi::describeProgram(code, path, options);
    desc.headers = headers;
    desc.headerNames = includeNames;
    desc.headerCount = static_cast<size_t>((std::max)(numHeaders, 0));
    desc.cacheDirectory = m_cacheDirectory.c_str();
    desc.scope = this;
    orochi::addNameExpression(desc, funcName);
    if (loadedModule) {
        *loadedModule = nullptr;
        oroFunction function = nullptr;
        return orochi::reportCompile(orochi::loadOwnModule(loadedModule, &function, device, desc, funcName),
                                     "getFunction")
                   ? function
                   : nullptr;
    }
    oroProgram program = nullptr;
    return orochi::reportCompile(oroProgramBuild(&program, &desc), "getFunction") ? keep(program, funcName) : nullptr;
}

oroFunction OrochiUtils::getFunctionFromPrecompiledBinary(const std::string& path, const std::string& funcName) {
    std::string error;
    const std::optional<std::string> bytes = orochi::platform::readFile(path, orochi::compile::kMaxBundleBytes, &error);
    if (bytes)
        return getFunctionFromPrecompiledBinary_asData(reinterpret_cast<const unsigned char*>(bytes->data()),
                                                       bytes->size(), funcName);
    Oro::detail::report(orochi::fail(oroErrorFileNotFound, orochi::concat("cannot read ", path, ": ", error)),
                        "getFunctionFromPrecompiledBinary");
    return nullptr;
}

oroFunction OrochiUtils::getFunctionFromPrecompiledBinary_asData(const unsigned char* data, size_t size,
                                                                 const std::string& funcName) {
    oroFunction function = nullptr;
    const auto load = [&] {
        unsigned long long context = 0;
        ORO_TRY(oroCtxGetId(&context));
        const orochi::Digest key =
            orochi::digestOf({reinterpret_cast<const char*>(data), data ? size : 0}, {context, 0});
        const std::lock_guard<std::mutex> lock(m_mutex);
        oroProgram& program = m_precompiled[orochi::toText(key)];
        if (!program) ORO_TRY(oroProgramLoad(&program, data, size));
        return oroProgramGetFunction(&function, program, funcName.c_str());
    };
    return Oro::detail::report(load(), "getFunctionFromPrecompiledBinary") ? function : nullptr;
}

bool OrochiUtils::readSourceCode(const std::string& path, std::string& sourceCode, std::vector<std::string>* includes) {
    using namespace orochi;
    // A failure is not printed: programs try several paths with this.
    std::string error, text;
    const std::optional<std::string> bytes = platform::readFile(path, compile::kMaxSourceBytes, &error);
    if (!bytes) fail(oroErrorFileNotFound, concat("cannot read ", path, ": ", error));
    if (!bytes || compile::decodeSource(text, *bytes, path) != oroSuccess) return false;
    sourceCode = std::move(text);
    if (!includes) return true;
    for (const compile::Directive& directive : compile::scanSource(sourceCode).directives)
        if (directive.kind == compile::Directive::Kind::Include)
            if (std::string name = compile::readHeaderName(directive.tokens).name; !name.empty())
                includes->push_back(std::move(name));
    return true;
}

void OrochiUtils::getData(oroDevice device, const char* code, const char* path, Options options,
                          std::vector<char>& data) {
    data.clear();
    orochi::compile::SharedImage image;
    if (orochi::reportCompile(orochi::obtainFor(image, device, orochi::describeProgram(code, path, options),
                                                orochi::compile::Product::Bitcode),
                              "getData"))
        data.assign(image->code.begin(), image->code.end());
}

int OrochiUtils::getProgram(oroDevice device, const char* code, const char* path, Options options, const char* funcName,
                            orortcProgram* program) {
    orochi::compile::Compilation compilation;
    const auto build = [&] {
        if (!program) return orochi::rejectNull(oroErrorInvalidValue, "getProgram", "program");
        *program = nullptr;
        oroProgramDesc desc = orochi::describeProgram(code, path, options);
        desc.nameExpressions = &funcName;
        desc.nameExpressionCount = funcName ? 1 : 0;
        orochi::compile::Job job;
        ORO_TRY(orochi::prepareFor(job, device, desc, orochi::compile::Product::Executable));
        const oroError_t error = orochi::compile::compileJob(compilation, job);
        *program = compilation.program.release();
        return error;
    };
    const oroError_t result = build();
    orochi::compile::setCompileLog(compilation.log);
    orochi::reportCompile(result, "getProgram");
    return result;
}

void OrochiUtils::getModule(oroDevice device, const char* code, const char* path, Options options, const char* funcName,
                            oroModule* module) {
    if (module) *module = nullptr;
    oroProgramDesc desc = orochi::describeProgram(code, path, options);
    orochi::addNameExpression(desc, funcName);
    orochi::reportCompile(orochi::loadOwnModule(module, nullptr, device, desc, funcName), "getModule");
}

void OrochiUtils::launch2D(oroFunction function, int nx, int ny, const void** args, int blockX, int blockY,
                           unsigned int shared, oroStream stream) {
    const auto launch = [&] {
        if (nx < 0 || ny < 0 || blockX <= 0 || blockY <= 0)
            return orochi::fail(oroErrorInvalidValue,
                                orochi::concat(nx, " x ", ny, " threads in blocks of ", blockX, " x ", blockY));
        if (nx == 0 || ny == 0) return oroSuccess;
        const auto blocks = [](int threads, int block) { return static_cast<unsigned>((threads - 1) / block + 1); };
        return oroModuleLaunchKernel(function, blocks(nx, blockX), blocks(ny, blockY), 1, static_cast<unsigned>(blockX),
                                     static_cast<unsigned>(blockY), 1, shared, stream, args, nullptr);
    };
    Oro::detail::report(launch(), "launch");
}
