// oroProgram: a module that equal requests share, and that ends with its context.
#include "../core/common.gen.h"
#include "../core/errors.h"
#include "../platform/files.h"
#include "../platform/text.h"
#include "cache.h"

#include <algorithm>
#include <mutex>

struct ioroProgram_t {
    unsigned long long context = 0;
    oroModule_t module = nullptr;
    std::map<std::string, std::string> loweredNames;
    std::string log;
    std::vector<orochi::compile::Probe> probes; // it answers a request again only while these hold
    orochi::Digest request{};
    size_t users = 1;
};

namespace orochi {
namespace {

class LoadedPrograms {
public:
    oroProgram retain(const Digest& request) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        const auto found = m_byRequest.find(request);
        if (found == m_byRequest.end()) return nullptr;
        ++found->second->users;
        return found->second;
    }

    void publish(oroProgram program) {
        const std::lock_guard<std::mutex> lock(m_mutex);
        m_byRequest[program->request] = program;
    }

    void release(oroProgram program) {
        {
            const std::lock_guard<std::mutex> lock(m_mutex);
            if (--program->users != 0) return;
            const auto found = m_byRequest.find(program->request);
            if (found != m_byRequest.end() && found->second == program) m_byRequest.erase(found);
            m_unused.emplace(program->context, program->module);
        }
        delete program;
        // Asking for the number alone would create a context where there is none.
        const KeepLastFailure keep;
        oroCtx current = nullptr;
        unsigned long long context = 0;
        if (oroCtxGetCurrent(&current) == oroSuccess && oroCtxGetId(&context) == oroSuccess) unloadUnused(context);
    }

    /// A module is unloaded only while its context is current, which proves that the context still exists.
    void unloadUnused(unsigned long long context) {
        const auto take = [&] {
            const std::lock_guard<std::mutex> lock(m_mutex);
            return m_unused.extract(context);
        };
        while (const auto unused = take()) {
            // Its kernels may still be running, which only AMD's runtime does not wait for by itself.
            if (compile::Target target;
                compile::getCurrentTarget(target) == oroSuccess && target.kind == compile::Target::Kind::Amd)
                oroDeviceSynchronize();
            oroModuleUnload(unused.mapped());
        }
    }

private:
    std::mutex m_mutex;
    std::map<Digest, oroProgram> m_byRequest;
    std::multimap<unsigned long long, oroModule_t> m_unused;
};

Digest digestOfRequest(const oroProgramDesc& desc, unsigned long long context) {
    const uint64_t numbers[] = {context,
                                reinterpret_cast<uintptr_t>(desc.scope),
                                desc.flags,
                                desc.source ? 1U : 0U,
                                desc.optionCount,
                                desc.headerCount,
                                desc.nameExpressionCount};
    Digest digest = digestOf({reinterpret_cast<const char*>(numbers), sizeof numbers});
    if (desc.source)
        digest = digestOf(desc.sourceSize != 0 ? std::string_view(desc.source, desc.sourceSize) : desc.source, digest);
    const auto addList = [&](const char* const* list, size_t count) {
        for (size_t i = 0; i < count; ++i) digest = digestOf(list[i] ? list[i] : "", digest);
    };
    addList(&desc.path, 1);
    addList(desc.options, desc.optionCount);
    addList(desc.headerNames, desc.headerCount);
    addList(desc.headers, desc.headerCount);
    addList(desc.nameExpressions, desc.nameExpressionCount);
    return digest;
}

oroError_t loadImage(oroProgram* program, const compile::Image& image, unsigned long long context) {
    immortal<LoadedPrograms>().unloadUnused(context);
    oroModule_t module = nullptr;
    if (const oroError_t error = oroModuleLoadData(&module, image.code.data()); error != oroSuccess)
        return amendFailure(error,
                            image.target.empty() ? "" : concat(", loading ", image.program, " for ", image.target));
    *program = new ioroProgram_t{context, module, image.loweredNames, image.log, {}, {}, 1};
    return oroSuccess;
}

const char* loweredName(oroProgram program, const char* name) {
    const auto found = program->loweredNames.find(name);
    return found == program->loweredNames.end() ? name : found->second.c_str();
}

oroError_t explainLookUp(oroError_t error, const char* name) {
    if (error != oroErrorNotFound) return error;
    return amendFailure(
        error, concat(", looking for \"", name, "\": declare it extern \"C\", or pass it as a name expression"));
}

} // namespace

namespace common {

oroError_t ProgramBuild(oroProgram* program, const oroProgramDesc* desc) {
    *program = nullptr;
    compile::setCompileLog("");
    unsigned long long context = 0;
    ORO_TRY(compile::checkDescription(*desc));
    ORO_TRY(oroCtxGetId(&context));
    LoadedPrograms& programs = immortal<LoadedPrograms>();
    const Digest request = digestOfRequest(*desc, context);
    if (oroProgram loaded = programs.retain(request)) {
        if (std::all_of(loaded->probes.begin(), loaded->probes.end(),
                        [](const compile::Probe& p) { return p.stillHolds(); })) {
            compile::setCompileLog(loaded->log);
            *program = loaded;
            return oroSuccess;
        }
        programs.release(loaded);
    }

    compile::Target target;
    compile::Job job;
    compile::SharedImage image;
    ORO_TRY(compile::getCurrentTarget(target));
    ORO_TRY(compile::prepareJob(job, *desc, target));
    ORO_TRY(compile::obtainImage(image, job));
    ORO_TRY(loadImage(program, *image, context));
    (*program)->probes = std::move(job.sources.probes);
    (*program)->request = request;
    if (job.sources.uncertainty.empty()) programs.publish(*program);
    return oroSuccess;
}

oroError_t ProgramLoad(oroProgram* program, const void* image, size_t size, const char* name) {
    *program = nullptr;
    unsigned long long context = 0;
    compile::Target target;
    compile::Image chosen;
    ORO_TRY(oroCtxGetId(&context));
    ORO_TRY(compile::getCurrentTarget(target));
    ORO_TRY(compile::chooseImage(chosen, {static_cast<const char*>(image), size}, name, target));
    return loadImage(program, chosen, context);
}

oroError_t ProgramLoadFile(oroProgram* program, const char* path, const char* name) {
    *program = nullptr;
    std::string reason;
    const std::optional<std::string> bytes = platform::readFile(path, compile::kMaxBundleBytes, &reason);
    if (!bytes) return fail(oroErrorFileNotFound, concat("cannot read ", path, ": ", reason));
    const oroError_t error = ProgramLoad(program, bytes->data(), bytes->size(), name);
    return error == oroSuccess ? error : amendFailure(error, concat(" (", path, ')'));
}

oroError_t ProgramGetFunction(oroFunction_t* function, oroProgram program, const char* name) {
    return explainLookUp(oroModuleGetFunction(function, program->module, loweredName(program, name)), name);
}

oroError_t ProgramGetGlobal(oroDeviceptr_t* ptr, size_t* bytes, oroProgram program, const char* name) {
    return explainLookUp(oroModuleGetGlobal(ptr, bytes, program->module, loweredName(program, name)), name);
}

oroError_t ProgramGetModule(oroModule_t* module, oroProgram program) {
    *module = program->module;
    return oroSuccess;
}

oroError_t ProgramRelease(oroProgram program) {
    if (program) immortal<LoadedPrograms>().release(program);
    return oroSuccess;
}

} // namespace common
} // namespace orochi
