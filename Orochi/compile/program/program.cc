#include "program.h"

#include "../../core/captures.h"
#include "../../core/common.gen.h"
#include "../../core/errors.h"
#include "../../platform/text.h"
#include "../store/single_flight.h"
#include "link.h"
#include "lookup.h"

#include <algorithm>
#include <set>

namespace orochi {
namespace {

class LoadedPrograms {
public:
    compile::SingleFlight flights;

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
        // Unloading invalidates a capture, so it waits for the next program that is loaded or released outside one.
        if (isAnyCaptureUnderway()) return;
        while (const auto unused = take()) oroModuleUnload(unused.mapped());
    }

private:
    std::mutex m_mutex;
    std::map<Digest, oroProgram> m_byRequest;
    std::multimap<unsigned long long, oroModule_t> m_unused;
};

oroError_t loadImage(oroProgram& program, const compile::SharedImage& image, unsigned long long context) {
    immortal<LoadedPrograms>().unloadUnused(context);
    auto loaded = std::make_unique<ioroProgram_t>();
    ORO_TRY(compile::loadModule(loaded->module, *image));
    loaded->context = context;
    loaded->image = image;
    program = loaded.release();
    return oroSuccess;
}

void appendProbes(compile::Probes& all, const compile::Probes& more) {
    all.insert(all.end(), more.begin(), more.end());
}

oroError_t prepareJobs(std::vector<compile::Job>& jobs, Digest& request, const compile::Recipe& recipe,
                       compile::Probes& probes) {
    compile::Target target;
    ORO_TRY(compile::getCurrentTarget(target));
    for (const compile::Description& part : recipe.parts) {
        compile::Job& job = jobs.emplace_back();
        const oroError_t error =
            recipe.isLinked ? compile::preparePart(job, part, target) : compile::prepareJob(job, part, target);
        appendProbes(probes, job.probes);
        ORO_TRY(error);
        // The compiler is left out: one process has one, though it may be loaded between two equal requests.
        request = digestOf(concat(reinterpret_cast<uintptr_t>(part.scope), ' ', part.flags),
                           digestOf(compile::describeInputs(job), request));
    }
    return oroSuccess;
}

oroError_t obtainAll(compile::Built& built, const std::vector<compile::Job>& jobs, bool isLinked) {
    std::vector<compile::SharedImage> images;
    std::string log;
    for (const compile::Job& job : jobs) {
        compile::Probes probes;
        const oroError_t error = compile::obtainImage(images.emplace_back(), job, &probes);
        appendProbes(built.probes, probes);
        ORO_TRY(error);
        log += concat(log.empty() ? "" : "\n", images.back()->log);
    }
    built.image = images.front();
    if (isLinked)
        ORO_TRY(compile::linkThroughCache(built.image, images, jobs.front().description, jobs.front().target));
    compile::setCompileLog(trim(log));
    return oroSuccess;
}

void listFiles(ioroProgram_t& program) {
    std::set<std::string> seen;
    for (const compile::Probe& probe : program.probes) {
        if (probe.kind != compile::Probe::Kind::File) continue;
        std::string path = compile::inFolder(program.recipe.parts.front().workingFolder, probe.path);
        if (seen.insert(path).second) program.files.push_back(std::move(path));
    }
    for (const std::string& file : program.files) program.filePointers.push_back(file.c_str());
}

oroError_t buildFromDescriptions(oroProgram* program, const oroProgramDesc* parts, size_t count, bool isLinked) {
    *program = nullptr;
    compile::setCompileLog("");
    compile::Recipe recipe = {{}, isLinked};
    for (size_t i = 0; i < count; ++i) ORO_TRY(compile::copyDescription(recipe.parts.emplace_back(), parts[i]));
    compile::Built built;
    return compile::buildProgram(*program, recipe, built);
}

} // namespace

oroError_t compile::buildProgram(oroProgram& program, const Recipe& recipe, Built& built) {
    unsigned long long context = 0;
    ORO_TRY(oroCtxGetId(&context));
    std::vector<Job> jobs;
    Digest request = {context, 0};
    ORO_TRY(prepareJobs(jobs, request, recipe, built.probes));

    LoadedPrograms& programs = immortal<LoadedPrograms>();
    const SingleFlight::Turn turn(programs.flights, request);
    if (oroProgram loaded = programs.retain(request)) {
        if (allHold(loaded->probes, recipe.parts.front().workingFolder)) {
            setCompileLog(loaded->log);
            program = loaded;
            return oroSuccess;
        }
        programs.release(loaded);
    }
    for (Job& job : jobs) pinWorkingFolder(job.description);
    if (built.image)
        setCompileLog(built.image->log);
    else
        ORO_TRY(obtainAll(built, jobs, recipe.isLinked));
    ORO_TRY(loadImage(program, built.image, context));
    program->log = oroGetCompileLog();
    program->recipe.isLinked = recipe.isLinked;
    for (Job& job : jobs) program->recipe.parts.push_back(std::move(job.description));
    program->watched = program->probes = built.probes;
    program->request = request;
    listFiles(*program);
    programs.publish(program);
    return oroSuccess;
}

namespace common {

oroError_t ProgramBuild(oroProgram* program, const oroProgramDesc* desc) {
    return buildFromDescriptions(program, desc, 1, false);
}

oroError_t ProgramLink(oroProgram* program, const oroProgramDesc* parts, size_t partCount) {
    *program = nullptr;
    if (partCount == 0) return fail(oroErrorInvalidValue, "oroProgramLink: there are no parts");
    return buildFromDescriptions(program, parts, partCount, true);
}

oroError_t ProgramRebuild(oroProgram* rebuilt, oroProgram program) {
    compile::setCompileLog("");
    if (program->recipe.parts.empty())
        return fail(oroErrorInvalidValue, "the program was loaded precompiled, so it has no source to build");
    // The caller may pass the variable that holds the old program, which a failure must leave as it is.
    oroProgram made = nullptr;
    compile::Built built;
    const oroError_t error = compile::buildProgram(made, program->recipe, built);
    if (error == oroSuccess) *rebuilt = made;
    const std::lock_guard<std::mutex> lock(program->watching);
    program->watched = error == oroSuccess || built.probes.empty() ? program->probes : built.probes;
    return error;
}

oroError_t ProgramHasChanged(int* hasChanged, oroProgram program) {
    const std::lock_guard<std::mutex> lock(program->watching);
    const auto holds = [&](compile::Probe& probe) {
        return compile::stillHolds(probe, program->recipe.parts.front().workingFolder, &probe.stamp);
    };
    *hasChanged = std::all_of(program->watched.begin(), program->watched.end(), holds) ? 0 : 1;
    return oroSuccess;
}

oroError_t ProgramGetFiles(const char* const** paths, size_t* count, oroProgram program) {
    *paths = program->filePointers.data();
    *count = program->filePointers.size();
    return oroSuccess;
}

oroError_t ProgramLoad(oroProgram* program, const void* image, size_t size, const char* name) {
    *program = nullptr;
    unsigned long long context = 0;
    compile::Target target;
    const auto chosen = std::make_shared<compile::Image>();
    ORO_TRY(oroCtxGetId(&context));
    ORO_TRY(compile::getCurrentTarget(target));
    ORO_TRY(compile::chooseImage(*chosen, {static_cast<const char*>(image), size}, name, target));
    return loadImage(*program, chosen, context);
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
    return compile::findKernel(function, program->module, *program->image, name);
}

oroError_t ProgramGetParameters(oroParameter* parameters, size_t capacity, size_t* count, oroProgram program,
                                const char* name) {
    compile::ParameterTypes all;
    ORO_TRY(compile::findParameters(all, program->module, *program->image, name));
    for (size_t i = 0; i < (std::min)(capacity, all.size()); ++i)
        parameters[i] = {all[i].kind == compile::TypeKind::Other   ? oroParameterKindOther
                         : all[i].kind == compile::TypeKind::Float ? oroParameterKindFloat
                                                                   : oroParameterKindInteger,
                         all[i].size};
    *count = all.size();
    return oroSuccess;
}

oroError_t ProgramGetGlobal(oroDeviceptr_t* ptr, size_t* bytes, oroProgram program, const char* name) {
    return compile::findVariable(ptr, bytes, program->module, *program->image, name);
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
