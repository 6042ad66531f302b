#include "build.h"

#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/text.h"
#include "../passes/passes.h"
#include "dependencies.h"
#include "diagnostics.h"
#include "host_compiler.h"
#include "languages.h"
#include "library_kernels.h"
#include "system.h"

#include <algorithm>
#include <map>
#include <set>

namespace orochi::toolchain {
namespace {

using Product = Passes::Product;

std::string stemOf(const std::string& path) { return platform::fromPath(platform::toPath(path).stem()); }

void removeOutput(const std::string& path) {
    std::error_code ignored;
    const std::filesystem::path file = platform::toPath(path);
    if (std::filesystem::is_regular_file(std::filesystem::symlink_status(file, ignored)))
        std::filesystem::remove(file, ignored);
}

/// Each command has a folder of its own, as those of a parallel build may share the one that is named.
std::string keptFolder(const Request& request) {
    if (!request.keepsFiles || request.isDryRun) return "";
    const auto isFile = [](const Input& input) { return input.kind == Input::Kind::File; };
    const std::string& first = std::find_if(request.inputs.begin(), request.inputs.end(), isFile)->text;
    const std::string name = platform::fileNameOf(request.output.empty() ? first : request.output);
    return concat(request.keptFolder.empty() ? "." : request.keptFolder, '/', name, ".keep");
}

class Attempt {
public:
    enum class End { Succeeded, Failed, FailedToParse };

    /// `lenience` is by the number of a source, and grows for each that does not parse.
    Attempt(const Request& request, const Installation& installation, std::map<size_t, Lenience>& lenience)
        : m_request(request), m_installation(installation), m_lenience(lenience), m_plan(keptFolder(request)),
          m_passes(m_plan, request.options, installation), m_libraries(m_plan, request, installation) {
        if (request.action >= Action::Compile)
            planEachSource();
        else
            planLink();
    }

    const std::string& program() const { return m_program; }

    void printJobs() const {
        for (const Plan::Job& job : m_plan.jobs()) std::fprintf(stderr, "#$ %s\n", describe(job).c_str());
    }

    End run() {
        if (m_request.action == Action::Archive) removeOutput(m_outputs.back()); // ar would add to it
        const auto hasNextAttempt = [&](const Plan::Job& job) {
            const auto found = m_lenience.find(job.source);
            return job.parses && found != m_lenience.end() && found->second != Lenience::DelayedTemplates;
        };
        const std::vector<JobResult> results = runJobs(m_plan, {m_request.threads, hasNextAttempt});
        End end = isInterrupted() ? End::Failed : End::Succeeded;
        std::set<size_t> refused;
        for (size_t id = 0; id < results.size() && !isInterrupted(); ++id) {
            if (results[id].state != JobResult::State::Failed) continue;
            if (hasNextAttempt(m_plan.jobs()[id])) refused.insert(m_plan.jobs()[id].source);
            end = refused.empty() ? End::Failed : End::FailedToParse;
        }
        for (const size_t source : refused)
            m_lenience[source] =
                m_lenience[source] == Lenience::None ? Lenience::Rewritten : Lenience::DelayedTemplates;
        if (end != End::Succeeded) std::for_each(m_outputs.begin(), m_outputs.end(), removeOutput);
        if (end == End::FailedToParse || isInterrupted()) return end;
        std::fputs(mergeDiagnostics(m_plan.jobs(), results).c_str(), stderr);
        if (end != End::Succeeded) return end;
        for (const std::string& source : m_delayed)
            std::fprintf(stderr,
                         "oroc++: warning: %s compiles only if its templates are parsed late, so they can call "
                         "overloads that are declared after them\n",
                         source.c_str());
        writeTexts();
        return end;
    }

private:
    /// Text for a file or for standard output, in parts that the jobs make in any order.
    struct Text {
        std::string destination, part;
    };

    void writeTexts() const {
        std::map<std::string, std::string> texts;
        for (const Text& text : m_texts) texts[text.destination] += readWholeFile(text.part);
        for (const auto& [destination, text] : texts) {
            if (destination != "-")
                writeWholeFile(destination, text);
            else if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
                throw Failure("cannot write to standard output");
        }
    }

    std::string inOutputFolder(const std::string& path) const {
        const std::string& folder = m_request.outputFolder;
        return folder.empty() || platform::isAbsolute(path) ? path : concat(folder, '/', path);
    }

    /// A file that must not outlast a failure.
    std::string claim(const std::string& path) {
        if (path == "-") return path;
        const std::string folder = platform::folderOf(platform::absolutePath(path));
        if (!m_request.isDryRun && !platform::statusOf(folder).isFolder)
            throw Failure(concat("cannot write ", path, ": there is no folder ", folder));
        if (platform::statusOf(path).isFolder) throw Failure(concat("cannot write ", path, ": it is a folder"));
        for (const Input& input : m_request.inputs)
            if (input.kind == Input::Kind::File && platform::isFile(path) &&
                platform::realPath(input.text) == platform::realPath(path))
                throw Failure(concat("the output ", path, " is also an input"));
        m_outputs.push_back(path);
        return path;
    }

    std::string outputOr(const std::string& usual) const {
        return m_request.output.empty() ? inOutputFolder(usual) : m_request.output;
    }

    std::string partOf(const std::string& destination, const std::string& name) {
        m_texts.push_back({claim(destination), m_plan.temporary(name)});
        return m_texts.back().part;
    }

    std::string objectName(const std::string& source) const {
        return stemOf(source) + (contains(m_request.options.hostTriple, "msvc") ? ".obj" : ".o");
    }

    Compiled compile(const Input& source, Product product, const std::string& output) {
        const size_t number = m_plan.startSource();
        if (source.hasDeviceCode()) {
            if (m_lenience[number] == Lenience::DelayedTemplates && !m_request.isQuiet)
                m_delayed.push_back(source.text);
            const Language language = source.language == "hip" ? Language::Hip : Language::Cuda;
            return m_passes.compile({source.text, language, m_lenience[number]}, product, output);
        }
        if (product != Product::Object && product != Product::Preprocessed)
            throw Failure(concat(source.text, " has no device code, unless you give -x cu or -x hip"));
        Arguments command = plainCommand(m_request, m_installation, source.language);
        command.insert(command.end(), {product == Product::Object ? "-c" : "-E", source.text, "-o", output});
        Compiled compiled;
        if (m_request.dependencies.isWanted && source.language != "assembler") {
            compiled.dependencyFiles = {m_plan.temporary(stemOf(source.text) + ".d")};
            command.insert(command.end(), {"-MD", "-MF", compiled.dependencyFiles.front()});
        }
        compiled.jobs = {m_plan.run(command)};
        return compiled;
    }

    void planDependencies(const Input& source, const Compiled& compiled, const std::string& target) {
        if (!m_request.dependencies.isWanted) return;
        std::string destination = m_request.dependencies.file;
        if (destination.empty() && m_request.action == Action::ListDependencies)
            destination = m_request.output.empty() ? "-" : m_request.output;
        if (destination.empty()) destination = platform::fromPath(platform::toPath(target).replace_extension(".d"));
        const std::string part = partOf(destination, stemOf(source.text) + ".rule");
        const auto merge = [this, part, target, path = source.text, files = compiled.dependencyFiles] {
            writeWholeFile(part, mergeDependencies(m_request, m_installation, m_plan, target, path, files));
        };
        m_plan.step(concat("list what ", source.text, " includes in ", destination), merge, compiled.jobs);
    }

    void planEachSource() {
        const Action action = m_request.action;
        const bool isText = action == Action::Preprocess || action == Action::ListDependencies;
        const auto isSource = [](const Input& input) { return !input.language.empty(); };
        const auto count = std::count_if(m_request.inputs.begin(), m_request.inputs.end(), isSource);
        if (count == 0) throw Failure("there is no source file to compile");
        if (count > 1 && !isText && !m_request.output.empty()) throw Failure("-o names one file for several sources");

        for (const Input& source : m_request.inputs) {
            if (!isSource(source)) continue;
            const std::string stem = stemOf(source.text);
            if (isText) {
                const std::string text = action == Action::ListDependencies
                                             ? m_plan.temporary(stem + ".ii")
                                             : partOf(m_request.output.empty() ? "-" : m_request.output, stem + ".ii");
                planDependencies(source, compile(source, Product::Preprocessed, text),
                                 inOutputFolder(objectName(source.text)));
                continue;
            }
            const auto [product, name] = action == Action::Ptx     ? std::pair(Product::Ptx, stem + ".ptx")
                                         : action == Action::Cubin ? std::pair(Product::Cubin, stem + ".cubin")
                                         : action == Action::DeviceCode
                                             ? std::pair(Product::DeviceCode, stem + ".fatbin")
                                             : std::pair(Product::Object, objectName(source.text));
            const std::string output = outputOr(name);
            if (std::count(m_outputs.begin(), m_outputs.end(), output) != 0)
                throw Failure(concat("two sources would be compiled to ", output));
            planDependencies(source, compile(source, product, output == "-" ? partOf(output, name) : claim(output)),
                             output);
        }
    }

    void planLink() {
        const bool isForWindows = !contains(m_request.options.hostTriple, "linux");
        const Action action = m_request.action;
        const std::string output = outputOr(action == Action::DeviceLink ? objectName("a_dlink")
                                            : action == Action::Archive  ? "a.a"
                                            : isForWindows               ? "a.exe"
                                                                         : "a.out");
        std::vector<Input> inputs = m_request.inputs;
        Plan::Ids jobs;
        for (Input& input : inputs) {
            if (input.language.empty()) continue;
            const std::string object = m_plan.temporary(objectName(input.text));
            const Compiled compiled = compile(input, Product::Object, object);
            planDependencies(input, compiled, output);
            jobs.insert(jobs.end(), compiled.jobs.begin(), compiled.jobs.end());
            input = {Input::Kind::File, object};
        }
        m_plan.startSource();
        claim(output);
        if (action == Action::DeviceLink) {
            m_passes.linkDeviceCode(staticInputs(m_request), output, true);
        } else if (action == Action::Archive) {
            planArchive(inputs, output, jobs);
        } else {
            const std::string linked = m_plan.temporary(objectName("device_link"));
            if (const std::optional<Plan::Id> job =
                    m_request.linksDeviceCode ? m_passes.linkDeviceCode(staticInputs(m_request), linked, false)
                                              : std::nullopt) {
                jobs.push_back(*job);
                inputs.insert(inputs.begin(), {Input::Kind::File, linked});
            }
            for (const std::string& object : m_libraries.planObjects(jobs))
                inputs.insert(inputs.begin(), {Input::Kind::File, object});
            m_plan.run(linkCommand(m_request, m_installation, inputs, output), jobs);
            m_program = platform::absolutePath(output);
        }
    }

    void planArchive(const std::vector<Input>& inputs, const std::string& output, const Plan::Ids& after) {
        Arguments objects;
        for (const Input& input : inputs) {
            if (input.kind != Input::Kind::File) continue;
            if (!endsWith(input.text, ".o") && !endsWith(input.text, ".obj"))
                throw Failure(concat("-lib takes sources and objects, and ", input.text, " is neither"));
            objects.push_back(input.text);
        }
        m_plan.run(archiveCommand(m_request, objects, output), after);
    }

    const Request& m_request;
    const Installation& m_installation;
    std::map<size_t, Lenience>& m_lenience;
    Plan m_plan;
    Passes m_passes;
    LibraryKernels m_libraries;
    Arguments m_outputs, m_delayed;
    std::vector<Text> m_texts;
    std::string m_program;
};

} // namespace

int build(Request request, const Installation& installation) {
    settleLanguages(request);
    if (request.action <= Action::Run) checkLibraries(request, installation);
    for (const std::string& warning : request.warnings)
        if (!request.isQuiet) std::fprintf(stderr, "oroc++: warning: %s\n", warning.c_str());

    deferSignals();
    std::string program;
    Attempt::End end = Attempt::End::FailedToParse;
    for (std::map<size_t, Lenience> lenience; end == Attempt::End::FailedToParse;) {
        Attempt attempt(request, installation, lenience);
        if (request.isVerbose || request.isDryRun) attempt.printJobs();
        if (request.isDryRun) return 0;
        end = attempt.run();
        program = attempt.program();
    }
    raiseDeferredSignal();
    if (end != Attempt::End::Succeeded) return 1;
    if (request.action != Action::Run) return 0;
    request.runArguments.insert(request.runArguments.begin(), program);
    return runAttached(request.runArguments);
}

} // namespace orochi::toolchain
