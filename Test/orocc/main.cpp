// Compiles kernels ahead of time into a bundle.
#include <Orochi/compile/cache.h>
#include <Orochi/compile/disk_cache.h>
#include <Orochi/core/errors.h>
#include <Orochi/platform/files.h>
#include <Orochi/platform/system.h>
#include <Orochi/platform/text.h>
#include <ParallelPrimitives/variant.h>

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <functional>
#include <stdexcept>

using namespace orochi;

namespace {

constexpr const char* kUsage = R"(Usage: orocc SOURCE... --arch TARGETS -o OUTPUT [options]
       orocc --primitives WHICH --arch TARGETS -o OUTPUT
       orocc --list BUNDLE | --cache | --clear-cache

Compiles each source for each target, with no GPU, into one bundle for oroProgramLoad.

  --arch TARGETS     such as sm_80,sm_90,compute_90,gfx90a,gfx1100,host32
  -o OUTPUT          the bundle; a name that ends in .h gives a C header
  --primitives WHICH the primitives' kernels, for oroPrimitivesUseBundle: "all", or parts of
                     their names, such as u32,f32 or sort
  --symbol NAME      the header's array, by default from the file's name
  --name EXPRESSION  a template's instance to keep, such as "scale<float>"
  -I FOLDER, -D MACRO[=VALUE]
  --fast-math, --line-info, --buffered-printf
  --cuda-option OPTION, --hip-option OPTION
                     passed to one vendor's compiler
)";

struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Command {
    std::vector<std::string> sources, primitives, targets, names, options, cudaOptions, hipOptions;
    std::string output, symbol;
    unsigned flags = 0;
};

void require(oroError_t result) {
    if (result == oroSuccess) return;
    const std::string_view message = lastFailure().message;
    throw std::runtime_error(*oroGetCompileLog() == '\0'
                                 ? std::string(message)
                                 : concat(message.substr(0, message.find('\n')), '\n', oroGetCompileLog()));
}

Command parse(const std::vector<std::string>& words) {
    Command command;
    for (size_t i = 0; i < words.size(); ++i) {
        const std::string& word = words[i];
        std::string value;
        const auto takes = [&](const std::string& flag) {
            const std::string joined = flag.size() == 2 ? flag : flag + '=';
            if (word == flag && i + 1 == words.size()) throw UsageError(flag + " needs a value");
            if (word != flag && !startsWith(word, joined)) return false;
            value = word == flag ? words[++i] : word.substr(joined.size());
            return true;
        };
        if (takes("--arch")) {
            for (const std::string& target : split(value, ", ;"))
                if (std::count(command.targets.begin(), command.targets.end(), target) == 0)
                    command.targets.push_back(target);
        } else if (takes("-o"))
            command.output = value;
        else if (takes("--primitives"))
            command.primitives = split(value, ", ");
        else if (takes("--symbol"))
            command.symbol = value;
        else if (takes("--name"))
            command.names.push_back(value);
        else if (takes("-I") || takes("-D"))
            command.options.push_back(word.substr(0, 2) + value);
        else if (takes("--cuda-option"))
            command.cudaOptions.push_back(value);
        else if (takes("--hip-option"))
            command.hipOptions.push_back(value);
        else if (word == "--fast-math")
            command.flags |= oroCompileFastMath;
        else if (word == "--line-info")
            command.flags |= oroCompileLineInfo;
        else if (word == "--buffered-printf")
            command.flags |= oroCompileBufferedPrintf;
        else if (startsWith(word, "-"))
            throw UsageError("unknown option " + word);
        else
            command.sources.push_back(word);
    }
    if ((command.sources.empty() && command.primitives.empty()) || command.targets.empty() || command.output.empty())
        throw UsageError("a source, --arch and -o are needed");
    return command;
}

std::string stemOf(const std::string& path) { return platform::fromPath(platform::toPath(path).stem()); }

std::vector<const char*> pointersTo(const std::vector<std::string>& texts) {
    std::vector<const char*> pointers;
    pointers.reserve(texts.size());
    for (const std::string& text : texts) pointers.push_back(text.c_str());
    return pointers;
}

// One process loads one HIP, so the host device and AMD's compiler cannot both serve it.
std::vector<compile::Target> loadCompilersFor(const std::vector<std::string>& names) {
    std::vector<compile::Target> targets(names.size());
    for (size_t i = 0; i < names.size(); ++i) require(compile::parseTarget(targets[i], names[i]));
    const auto has = [&](compile::Target::Kind kind) {
        return std::any_of(targets.begin(), targets.end(), [&](const auto& t) { return t.kind == kind; });
    };
    const bool hasHost = has(compile::Target::Kind::Host);
    if (hasHost && has(compile::Target::Kind::Amd))
        throw std::runtime_error("host and gfx targets need separate bundles");
    platform::setVariable("ORO_BACKEND", hasHost ? "host" : nullptr);
    if (hasHost) oroInitialize(ORO_API_HIP, 0);
    platform::setVariable("ORO_BACKEND", nullptr);
    for (const compile::Target& target : targets) {
        const oroCompilerInfo* compiler = nullptr;
        // HIP 5 has its compiler inside its runtime.
        if (target.api() == ORO_API_CUDA)
            oroInitialize(ORO_API_CUDARTC, 0);
        else if (oroInitialize(ORO_API_HIPRTC, 0) != ORO_SUCCESS)
            oroInitialize(ORO_API_HIP, 0);
        require(oroGetCompilerInfo(target.api(), &compiler));
    }
    return targets;
}

compile::Image compileAs(const std::string& program, const oroProgramDesc& desc, const compile::Target& target) {
    compile::Job job;
    compile::SharedImage image;
    compile::setCompileLog("");
    require(compile::prepareJob(job, desc, target, compile::Product::ExactTarget));
    require(compile::obtainImage(image, job));
    if (!image->log.empty()) std::fprintf(stderr, "%s\n", image->log.c_str());
    return {program, target.name, image->code, "", image->loweredNames};
}

compile::Image compileOne(const Command& command, const std::string& path, const compile::Target& target) {
    std::vector<const char*> options = pointersTo(command.options);
    for (const std::string& option : target.api() == ORO_API_HIP ? command.hipOptions : command.cudaOptions)
        options.push_back(option.c_str());
    const std::vector<const char*> names = pointersTo(command.names);
    oroProgramDesc desc = ORO_PROGRAM_DESC_INIT;
    desc.path = path.c_str();
    desc.options = options.data();
    desc.optionCount = options.size();
    desc.nameExpressions = names.data();
    desc.nameExpressionCount = names.size();
    desc.flags = command.flags;
    return compileAs(stemOf(path), desc, target);
}

std::string asHeader(const std::string& bytes, const Command& command) {
    std::string symbol = command.symbol.empty() ? stemOf(command.output) : command.symbol;
    std::replace_if(
        symbol.begin(), symbol.end(), [](unsigned char c) { return c > 127 || std::isalnum(c) == 0; }, '_');
    if (symbol.empty() || isDigit(symbol[0])) symbol.insert(0, "bundle_");
    if (!command.symbol.empty() && symbol != command.symbol) throw UsageError("--symbol must be an identifier");
    std::string text = concat("/* Generated by orocc. Pass it, with its size, to oroProgramLoad. */\n#pragma "
                              "once\n\nstatic const unsigned char ",
                              symbol, "[] = {");
    for (size_t i = 0; i < bytes.size(); ++i)
        text += concat(i % 24 == 0 ? "\n" : "", static_cast<unsigned>(static_cast<unsigned char>(bytes[i])), ',');
    return text + "\n};\n";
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

void build(const Command& command) {
    std::vector<std::string> programs;
    for (const std::string& source : command.sources) {
        if (platform::realPath(source) == platform::realPath(command.output))
            throw std::runtime_error("-o would overwrite " + source);
        if (std::count(programs.begin(), programs.end(), stemOf(source)) != 0)
            throw std::runtime_error("two sources are named " + stemOf(source));
        programs.push_back(stemOf(source));
    }
    const std::vector<compile::Target> targets = loadCompilersFor(command.targets);
    compile::Bundle bundle = {concat("orocc ", ORO_VERSION_MAJOR, '.', ORO_VERSION_MINOR, '.', ORO_VERSION_PATCH), {}};
    std::vector<std::pair<std::string, std::function<compile::Image()>>> steps;
    for (const compile::Target& target : targets) {
        for (const std::string& source : command.sources)
            steps.emplace_back(concat(source, " for ", target.name),
                               [&] { return compileOne(command, source, target); });
        for (const primitives::Variant& variant : primitivesNamed(command.primitives, target.name)) {
            steps.emplace_back(concat(variant.name(), " for ", target.name), [&, variant] {
                return compileAs(variant.name(), primitives::VariantSource(variant).desc(), target);
            });
        }
    }
    for (const auto& [title, step] : steps) {
        std::fprintf(stderr, "[%zu/%zu] %s\n", bundle.images.size() + 1, steps.size(), title.c_str());
        bundle.images.push_back(step());
    }
    const std::string bytes = compile::writeBundle(bundle);
    if (bytes.size() > compile::kMaxBundleBytes) throw std::runtime_error("the bundle passes the limit of 2 GiB");
    if (std::string error;
        !platform::writeFile(command.output, endsWith(command.output, ".h") ? asHeader(bytes, command) : bytes, &error))
        throw std::runtime_error(concat("cannot write ", command.output, ": ", error));
}

void list(const std::string& path) {
    std::string error;
    const std::optional<std::string> bytes = platform::readFile(path, compile::kMaxBundleBytes, &error);
    if (!bytes) throw std::runtime_error(concat("cannot read ", path, ": ", error));
    compile::Bundle bundle;
    require(compile::readBundle(bundle, *bytes));
    for (const compile::Image& image : bundle.images) {
        std::printf("%-28s %-12s %9zu bytes\n", image.program.c_str(), image.target.c_str(), image.code.size());
        for (const auto& name : image.loweredNames) std::printf("  %s\n", name.first.c_str());
    }
}

void showCache(bool clears) {
    const compile::DiskCache cache("");
    if (clears) cache.shrinkTo(0);
    uint64_t bytes = 0;
    const std::vector<compile::DiskCache::Entry> entries = cache.entries();
    for (const compile::DiskCache::Entry& entry : entries) bytes += entry.size;
    std::puts(cache.folder().empty() ? "The disk cache is off."
                                     : concat(cache.folder(), ": ", entries.size(), " entries, ", bytes >> 10U, " of ",
                                              cache.capacity() >> 10U, " KiB")
                                           .c_str());
    if (clears && !entries.empty()) throw std::runtime_error("some entries could not be removed");
}

} // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> words = platform::programArguments(argc, argv);
    const std::string first = words.empty() ? "" : words[0];
    if (first == "--help" || first == "-h")
        std::fputs(kUsage, stdout);
    else if (first == "--list")
        words.size() == 2 ? list(words[1]) : throw UsageError("--list takes one bundle");
    else if ((first == "--cache" || first == "--clear-cache") && words.size() == 1)
        showCache(first != "--cache");
    else
        build(parse(words));
    return 0;
} catch (const UsageError& error) {
    std::fprintf(stderr, "orocc: %s\n%s", error.what(), kUsage);
    return 2;
} catch (const std::exception& error) {
    std::fprintf(stderr, "orocc: %s\n", error.what());
    return 1;
}
