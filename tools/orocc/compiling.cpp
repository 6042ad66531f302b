#include "compiling.h"

#include "../run_tool.h"

#include <Orochi/compile/compilers/kernel_names.h>
#include <Orochi/compile/encoding.h>
#include <Orochi/compile/store/cache.h>
#include <Orochi/core/errors.h>
#include <Orochi/platform/files.h>
#include <Orochi/platform/process.h>
#include <Orochi/platform/system.h>
#include <Orochi/platform/text.h>
#include <Orochi/support/parallel.h>
#include <ParallelPrimitives/common/algorithms.h>
#include <ParallelPrimitives/common/variant_list.h>
#include <ParallelPrimitives/common/variant_source.h>
#include <ParallelPrimitives/sort/sort_variants.h>

#include <algorithm>
#include <cstdio>
#include <functional>
#include <iterator>
#include <random>

namespace orochi::orocc {
namespace {

using compile::Target;

std::vector<const char*> pointersTo(const std::vector<std::string>& texts) {
    std::vector<const char*> pointers;
    pointers.reserve(texts.size());
    for (const std::string& text : texts) pointers.push_back(text.c_str());
    return pointers;
}

void loadCompilerFor(const Target& target) {
    platform::setVariable("ORO_BACKEND", target.kind == Target::Kind::Host ? "host" : nullptr);
    // HIP 5 has its compiler inside its runtime.
    if (target.api() == ORO_API_CUDA)
        oroInitialize(ORO_API_CUDARTC, 0);
    else if (target.kind == Target::Kind::Host || oroInitialize(ORO_API_HIPRTC, 0) != ORO_SUCCESS)
        oroInitialize(ORO_API_HIP, 0);
    platform::setVariable("ORO_BACKEND", nullptr);
    const oroCompilerInfo* compiler = nullptr;
    require(oroGetCompilerInfo(target.api(), &compiler));
}

// An option or a variable can make the compiler build for something other than what --arch names.
std::string labelFor(const compile::Image& image, const compile::Job& job) {
    std::string actual = compile::targetOfCode(image.code);
    // A cubin's header does not tell sm_90 from sm_90a.
    const std::string asked = job.options.architecture().empty() ? job.target.name : job.options.architecture();
    if (actual.empty() || (startsWith(asked, actual) && asked.size() == actual.size() + 1 && !isDigit(asked.back())))
        actual = asked;
    compile::Target built, device = job.target;
    if (device.kind == compile::Target::Kind::Ptx) device.kind = compile::Target::Kind::Cubin;
    if (actual == job.target.name ||
        (compile::parseTarget(built, actual) == oroSuccess && built.api() == device.api() && built.fitFor(device) != 0))
        return actual;
    throw std::runtime_error(concat(job.description.path, " is to be stored for ", job.target.name,
                                    ", but the options give code for ", actual));
}

Compiled compileAs(const std::string& program, const oroProgramDesc& desc, const Target& target) {
    compile::Job job;
    compile::SharedImage image;
    compile::Probes probes;
    compile::setCompileLog("");
    require(compile::prepareJob(job, desc, target, compile::Product::ExactTarget));
    require(compile::obtainImage(image, job, &probes));
    if (!image->log.empty()) std::fprintf(stderr, "%s\n", image->log.c_str());
    Compiled compiled = {{{program, labelFor(*image, job), image->code, "", image->loweredNames}}, {}};
    probes.insert(probes.end(), job.probes.begin(), job.probes.end());
    for (const compile::Probe& probe : probes)
        if (probe.kind == compile::Probe::Kind::File) compiled.inputs.insert(platform::absolutePath(probe.path));
    return compiled;
}

Compiled compileSource(const Command& command, const std::string& path, const compile::Target& target,
                       const std::vector<std::string>& expressions) {
    std::vector<const char*> options = pointersTo(command.options);
    for (const std::string& option : target.api() == ORO_API_HIP ? command.hipOptions : command.cudaOptions)
        options.push_back(option.c_str());
    const std::vector<const char*> names = pointersTo(expressions);
    oroProgramDesc desc = ORO_PROGRAM_DESC_INIT;
    desc.path = path.c_str();
    desc.options = options.data();
    desc.optionCount = options.size();
    desc.nameExpressions = names.data();
    desc.nameExpressionCount = names.size();
    desc.flags = command.flags | oroCompileParameterTypes;
    return compileAs(stemOf(path), desc, target);
}

// Only the compiler can tell which names a source has.
Compiled compileWithItsNames(const Command& command, const std::string& path, const compile::Target& target) {
    const auto attempt = [&](const std::vector<std::string>& names) -> std::optional<Compiled> {
        try {
            return compileSource(command, path, target, names);
        } catch (const std::runtime_error& /*leftToTheLastCompile*/) {
            return std::nullopt;
        }
    };
    if (command.sources.size() == 1 || command.names.empty())
        return compileSource(command, path, target, command.names);
    if (std::optional<Compiled> withAll = attempt(command.names)) return std::move(*withAll);
    const Compiled plain = compileSource(command, path, target, {});
    std::vector<std::string> own;
    for (const std::string& name : command.names)
        if (command.names.size() > 1 && attempt({name})) own.push_back(name);
    return own.empty() ? plain : compileSource(command, path, target, own);
}

void requireNames(const Command& command, const Target& target, const Compiled* sources) {
    for (const std::string& name : command.names) {
        const auto hasName = [&](const Compiled& source) {
            return source.images.front().loweredNames.count(name) != 0;
        };
        if (command.sources.empty() || std::any_of(sources, sources + command.sources.size(), hasName)) continue;
        std::string message = concat("no source has ", name, " for ", target.name);
        for (const std::string& path : command.sources) {
            try {
                compileSource(command, path, target, {name});
            } catch (const std::runtime_error& error) {
                message += concat('\n', error.what());
            }
        }
        throw std::runtime_error(message);
    }
}

std::string contentOf(const std::string& path) {
    std::string error;
    std::optional<std::string> bytes = platform::readFile(path, compile::kMaxBundleBytes, &error);
    if (!bytes) throw std::runtime_error(concat("cannot read ", path, ": ", error));
    return std::move(*bytes);
}

Compiled compileInChild(const Command& command, const Target& target) {
    constexpr int kSeconds = 24 * 3600;
    const std::filesystem::path file =
        std::filesystem::temp_directory_path() / concat("orocc-", std::random_device()(), ".orob");
    std::vector<std::string> words = {platform::executablePath(), "--part", "--arch", target.name, "-o",
                                      platform::fromPath(file)};
    words.insert(words.end(), command.forParts.begin(), command.forParts.end());
    const platform::ProcessResult child = platform::runProcess(words, kSeconds);
    std::fputs(child.output.c_str(), stderr);
    if (!child.succeeded())
        throw std::runtime_error(concat("compiling for ", target.name, " ended with code ", child.code));
    const std::string bytes = contentOf(platform::fromPath(file));
    std::filesystem::remove(file);
    compile::Bundle part;
    require(compile::readBundle(part, bytes));
    const std::vector<std::string> inputs = split(part.note, std::string(1, '\0'));
    return {std::move(part.images), {inputs.begin(), inputs.end()}};
}

std::vector<primitives::Variant> primitivesNamed(const std::vector<std::string>& parts, const std::string& target) {
    const std::vector<primitives::Variant> all = primitives::builtInVariants(target);
    const auto matches = [](const primitives::Variant& variant, const std::string& part) {
        return part == "all" || contains(variant.name(), part);
    };
    for (const std::string& part : parts)
        if (std::none_of(all.begin(), all.end(), [&](const auto& variant) { return matches(variant, part); }))
            throw UsageError(concat("no primitive has \"", part, "\" in its name"));
    std::vector<primitives::Variant> named;
    std::copy_if(all.begin(), all.end(), std::back_inserter(named), [&](const primitives::Variant& variant) {
        return std::any_of(parts.begin(), parts.end(), [&](const std::string& part) { return matches(variant, part); });
    });
    return named;
}

std::vector<primitives::Variant> primitivesFor(const Command& command, const Target& target,
                                               std::deque<std::string>& texts) {
    std::vector<primitives::Variant> variants = primitivesNamed(command.primitives, target.name);
    for (const std::string& path : command.primitiveLists) {
        std::string text;
        require(compile::decodeSource(text, contentOf(path), path));
        for (const std::string& line : split(text, "\r\n")) {
            if (line[0] == '#') continue;
            const std::vector<primitives::Variant> listed = primitives::variantsIn(line, target.name, texts);
            if (listed.empty())
                throw std::runtime_error(concat(path,
                                                " has a line that names no primitive of this release; write the "
                                                "list again with ORO_PRIMITIVES_LIST: ",
                                                line.substr(0, 80)));
            variants.insert(variants.end(), listed.begin(), listed.end());
        }
    }
    primitives::completeSorts(variants, target.name);
    std::set<std::string> names;
    const auto isRepeated = [&](const primitives::Variant& variant) { return !names.insert(variant.name()).second; };
    variants.erase(std::remove_if(variants.begin(), variants.end(), isRepeated), variants.end());
    return variants;
}

} // namespace

void require(oroError_t result) {
    if (result == oroSuccess) return;
    const std::string_view message = lastFailure().message;
    throw std::runtime_error(*oroGetCompileLog() == '\0'
                                 ? std::string(message)
                                 : concat(message.substr(0, message.find('\n')), '\n', oroGetCompileLog()));
}

std::string stemOf(const std::string& path) { return platform::fromPath(platform::toPath(path).stem()); }

Compiled compileAll(const Command& command) {
    std::set<std::string> programs;
    for (const std::string& source : command.sources)
        if (!programs.insert(stemOf(source)).second)
            throw std::runtime_error("two sources are named " + stemOf(source));
    std::vector<Target> targets(command.targets.size());
    for (size_t i = 0; i < targets.size(); ++i) require(compile::parseTarget(targets[i], command.targets[i]));

    // hiprtc compiles one program at a time, and cannot share a process with the host device.
    const bool splitsAmd =
        std::count_if(targets.begin(), targets.end(), [](const Target& t) { return t.api() == ORO_API_HIP; }) > 1;
    std::deque<std::string> texts;
    std::vector<std::pair<std::string, std::function<Compiled()>>> steps;
    std::vector<std::pair<const Target*, size_t>> firstSteps;
    for (const Target& target : targets) {
        const std::vector<primitives::Variant> variants = primitivesFor(command, target, texts);
        if (splitsAmd && target.kind == Target::Kind::Amd) {
            steps.emplace_back(target.name, [&] { return compileInChild(command, target); });
            continue;
        }
        loadCompilerFor(target);
        firstSteps.emplace_back(&target, steps.size());
        for (const std::string& source : command.sources)
            steps.emplace_back(concat(source, " for ", target.name),
                               [&] { return compileWithItsNames(command, source, target); });
        for (const primitives::Variant& variant : variants)
            steps.emplace_back(concat(variant.name(), " for ", target.name), [&, variant] {
                return compileAs(variant.name(), primitives::VariantSource(variant).desc(), target);
            });
    }
    std::vector<Compiled> results(steps.size());
    runInParallel(steps.size(), [&](size_t i) {
        if (!command.isPart) std::fprintf(stderr, "[%zu/%zu] %s\n", i + 1, steps.size(), steps[i].first.c_str());
        results[i] = steps[i].second();
    });
    for (const auto& [target, first] : firstSteps) requireNames(command, *target, results.data() + first);
    Compiled all;
    for (const std::string& path : command.primitiveLists) all.inputs.insert(platform::absolutePath(path));
    for (Compiled& result : results) {
        std::move(result.images.begin(), result.images.end(), std::back_inserter(all.images));
        all.inputs.merge(result.inputs);
    }
    return all;
}

} // namespace orochi::orocc
