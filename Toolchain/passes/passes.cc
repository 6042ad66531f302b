#include "passes.h"

#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/hash.h"
#include "../../Orochi/platform/text.h"
#include "back_end.h"
#include "container.h"
#include "interface.h"
#include "modules.h"

#include <algorithm>
#include <set>

namespace orochi::toolchain {
namespace {

using compile::Target;

/// The back end's options, with the value that is exact. Linked code is exact unless every file asks for less.
constexpr std::pair<bool Options::*, bool> kArithmetic[] = {
    {&Options::hasFastIntrinsics, false}, {&Options::flushesSubnormals, false}, {&Options::hasPreciseDivision, true},
    {&Options::hasPreciseRoot, true},     {&Options::fusesMultiplyAdd, false},  {&Options::hasDeviceDebugInfo, false},
    {&Options::hasLineInfo, false}};

std::string targetsAsText(const std::vector<DevicePass>& passes) {
    std::string text;
    for (const DevicePass& pass : passes) {
        text += pass.target.name;
        for (const Target& target : pass.made) text += ' ' + target.name;
        text += '\n';
    }
    return text;
}

std::vector<DevicePass> toPasses(const std::string& text) {
    std::vector<DevicePass> passes;
    for (const std::string& line : split(text, "\n")) {
        std::vector<Target> targets;
        for (const std::string& name : split(line, " "))
            if (compile::parseTarget(targets.emplace_back(), name) != oroSuccess)
                throw Failure(concat("an object has device code for ", name, ", which is not a target"));
        passes.push_back({targets.at(0), {targets.begin() + 1, targets.end()}});
    }
    return passes;
}

template <class Outputs>
Plan::Ids jobsOf(const Outputs& outputs) {
    Plan::Ids jobs;
    for (const Output& output : outputs) jobs.push_back(output.job);
    return jobs;
}

} // namespace

/// A source's relocatable code.
struct RelocatableUnit {
    std::string id, sourceName;
    std::string targets;         ///< a line for each pass: its target, and then those that are made of it
    std::string arithmetic;      ///< a digit for each of kArithmetic
    std::vector<Output> bitcode; ///< by pass
};

struct Passes::State {
    Plan& plan;
    const Options& options;
    const Installation& installation;
    std::vector<RelocatableUnit> units;

    /// A function that gives the container of these images, once they are there.
    auto packer(const std::vector<Image>& images, const std::string& sourceName) const {
        const bool hasHostDevice = std::any_of(
            images.begin(), images.end(), [](const Image& image) { return image.target.kind == Target::Kind::Host; });
        return [images, sourceName, folder = hasHostDevice ? installation.libraryFolder() : ""] {
            Container container = {sourceName, folder, {}};
            for (const Image& image : images) {
                container.entries.emplace_back(image.target.name, readWholeFile(image.path));
                if (image.target.kind == Target::Kind::Ptx) container.entries.back().second += '\0';
            }
            return container.bytes();
        };
    }

    /// Runs clang on IR, and changes nothing in it.
    Output convert(const Target& target, const Output& module, const Arguments& more, const std::string& path) const {
        Arguments arguments = installation.clang(options.hostTriple);
        arguments.emplace_back(target.kind == Target::Kind::Amd ? "--target=amdgcn-amd-amdhsa"
                                                                : "--target=nvptx64-nvidia-cuda");
        if (target.kind == Target::Kind::Amd) arguments.push_back("-mcpu=" + target.name);
        if (target.kind != Target::Kind::Amd) arguments.emplace_back("-march=sm_80");
        append(arguments, {"-nogpulib", "-w", "-emit-llvm", "-Xclang", "-disable-llvm-passes"});
        append(arguments, more);
        append(arguments, {"-x", "ir", module.path, "-o", path});
        return {plan.run(arguments, {module.job}), path};
    }

    Plan::Id makeObject(const std::string& name, const std::function<std::string()>& module, const Plan::Ids& after,
                        const std::string& object) const {
        const std::string path = plan.temporary(fileNameFor(name, "host", ".whole.ll"));
        Arguments arguments = installation.clang(options.hostTriple);
        append(arguments, options.host);
        append(arguments, {"-Qunused-arguments", "-w", "-c", "-x", "ir", path, "-o", object});
        const auto write = [path, module] { writeWholeFile(path, module()); };
        return plan.run(arguments, {plan.step("put the device code into " + path, write, after)});
    }

    Plan::Id check(const Source& source, const Parsed& host, const std::vector<Parsed>& devices) const {
        const auto work = [source, host, devices, passes = options.passes] {
            const Interface registered = registeredByHost(readWholeFile(host.path));
            for (size_t i = 0; i < devices.size(); ++i)
                checkInterface(registered, definedOnDevice(readWholeFile(devices[i].path)), source.path,
                               passes[i].target.name);
        };
        Plan::Ids after = jobsOf(devices);
        after.push_back(host.job);
        return plan.step("compare the kernels and variables of each pass over " + source.path, work, after);
    }

    Plan::Id makeRelocatable(const Source& source, const std::string& id, const Parsed& host,
                             const std::vector<Parsed>& devices, const std::string& object) {
        RelocatableUnit unit = {id, source.path, targetsAsText(options.passes), "", {}};
        for (const auto& [member, exact] : kArithmetic) unit.arithmetic += options.*member ? '1' : '0';
        for (size_t i = 0; i < devices.size(); ++i) {
            const Target& target = options.passes[i].target;
            const std::string path = plan.temporary(fileNameFor(source.path, target.name, ".part.ll"));
            const auto mend = [from = devices[i].path, path] {
                writeWholeFile(path, relocatableDeviceModule(readWholeFile(from)));
            };
            unit.bitcode.push_back(convert(target, {plan.step("finish " + path, mend, {devices[i].job}), path}, {"-c"},
                                           plan.temporary(fileNameFor(source.path, target.name, ".bc"))));
        }
        const auto module = [unit, path = host.path] {
            Container container = {
                unit.sourceName, "", {{"id", unit.id}, {"targets", unit.targets}, {"arithmetic", unit.arithmetic}}};
            for (const Output& bitcode : unit.bitcode)
                container.entries.emplace_back("bitcode", readWholeFile(bitcode.path));
            return withRelocatableCode(readWholeFile(path), unit.id, concat(kUnitMarker, container.bytes()));
        };
        Plan::Ids after = jobsOf(unit.bitcode);
        after.push_back(check(source, host, devices));
        units.push_back(unit);
        return makeObject(source.path, module, after, object);
    }

    RelocatableUnit unpack(const Container& container, const std::string& file) const {
        const auto entry = [&](const char* name) {
            if (const std::string* const value = container.find(name)) return *value;
            throw Failure(concat(file, " is damaged: its device code has no ", name));
        };
        RelocatableUnit unit = {entry("id"), container.sourceName, entry("targets"), entry("arithmetic"), {}};
        for (const auto& [name, bytes] : container.entries) {
            if (name != "bitcode") continue;
            const std::string path = plan.temporary(fileNameFor(unit.sourceName, concat(unit.bitcode.size()), ".bc"));
            const auto write = [path, content = bytes] { writeWholeFile(path, content); };
            unit.bitcode.push_back({plan.step(concat("take ", path, " from ", file), write), path});
        }
        return unit;
    }

    /// The units that no object among the files has linked.
    std::vector<RelocatableUnit> unlinkedUnits(const std::vector<std::string>& files) const {
        std::set<std::string> taken;
        std::vector<std::pair<Container, std::string>> found;
        for (const std::string& file : files) {
            if (!platform::isFile(file)) continue; // it is made by this plan, or the linker will miss it
            const std::string bytes = readWholeFile(file);
            for (const Container& record : findContainers(bytes, kLinkMarker, file))
                for (const auto& [name, id] : record.entries) taken.insert(id);
            for (Container& unit : findContainers(bytes, kUnitMarker, file)) found.emplace_back(std::move(unit), file);
        }
        std::vector<RelocatableUnit> left = units;
        for (const auto& [container, file] : found)
            if (const std::string* const id = container.find("id"); !id || taken.insert(*id).second)
                left.push_back(unpack(container, file));
        return left;
    }

    std::vector<Image> link(const std::vector<RelocatableUnit>& linked) const {
        const RelocatableUnit& first = linked.front();
        const std::vector<DevicePass> passes = toPasses(first.targets);
        Options agreed = options;
        for (size_t i = 0; i < std::size(kArithmetic); ++i) {
            const bool exact = kArithmetic[i].second;
            const auto isExact = [&](const RelocatableUnit& unit) { return (unit.arithmetic.at(i) == '1') == exact; };
            agreed.*kArithmetic[i].first = std::any_of(linked.begin(), linked.end(), isExact) == exact;
        }
        for (const RelocatableUnit& unit : linked)
            if (unit.targets != first.targets || unit.bitcode.size() != passes.size())
                throw Failure(
                    concat("the device code of ", first.sourceName, " and ", unit.sourceName,
                           " cannot be linked, as their targets differ: ", join(split(first.targets, "\n"), ", "),
                           " against ", join(split(unit.targets, "\n"), ", ")));
        std::vector<Image> images;
        for (size_t i = 0; i < passes.size(); ++i) {
            Arguments others = {"-S"};
            Plan::Ids jobs;
            for (const RelocatableUnit& unit : linked) {
                jobs.push_back(unit.bitcode[i].job);
                if (&unit != &first)
                    append(others, {"-Xclang", "-mlink-bitcode-file", "-Xclang", unit.bitcode[i].path});
            }
            const Output start = {plan.step(
                                      "wait for the bitcode", [] {}, jobs),
                                  first.bitcode[i].path};
            const Target& target = passes[i].target;
            const Output module =
                convert(target, start, others, plan.temporary(fileNameFor("linked", target.name, ".ll")));
            for (const Image& image :
                 planImages(plan, agreed, installation, passes[i], module, "linked", std::make_shared<bool>(true)))
                images.push_back(image);
        }
        return images;
    }
};

Passes::Passes(Plan& plan, const Options& options, const Installation& installation)
    : m_state(new State{plan, options, installation, {}}) {}

Passes::~Passes() = default;

Compiled Passes::compile(const Source& source, Product product, const std::string& output) {
    State& s = *m_state;
    const std::string id =
        toText(digestOf(concat(platform::absolutePath(source.path), '\n', join(s.options.language, "\n"))))
            .substr(0, 16);
    FrontEnd frontEnd(s.plan, s.options, s.installation, source, id);
    const bool onlyPreprocesses = product == Product::Preprocessed;
    const bool hasHost = onlyPreprocesses || product == Product::Object;
    const Parsed host = !hasHost ? Parsed() : onlyPreprocesses ? frontEnd.preprocess({}, output) : frontEnd.parse({});
    Compiled compiled;
    if (hasHost) compiled.dependencyFiles.push_back(host.dependencyFile);
    std::vector<Parsed> devices;
    for (const DevicePass& pass : s.options.passes) {
        // The host device's pass would show the same errors in preprocessed text.
        const Plan::Ids after = hasHost && pass.target.kind == Target::Kind::Host ? Plan::Ids{host.job} : Plan::Ids{};
        devices.push_back(onlyPreprocesses ? frontEnd.preprocess(pass.target) : frontEnd.parse(pass.target, after));
        compiled.dependencyFiles.push_back(devices.back().dependencyFile);
    }
    if (onlyPreprocesses) {
        devices.push_back(host);
        compiled.job = s.plan.step(
            "wait for the preprocessor", [] {}, jobsOf(devices));
        return compiled;
    }
    if (product == Product::Object && s.options.isRelocatable) {
        compiled.job = s.makeRelocatable(source, id, host, devices, output);
        return compiled;
    }
    std::vector<Image> images;
    for (size_t i = 0; i < devices.size(); ++i)
        for (const Image& image : planImages(s.plan, s.options, s.installation, s.options.passes[i], devices[i],
                                             source.path, devices[i].tracksLanes))
            images.push_back(image);
    const auto pack = s.packer(images, source.path);
    Plan::Ids after = jobsOf(images);
    if (product == Product::Object) {
        after.push_back(s.check(source, host, devices));
        const auto module = [pack, path = host.path] { return withDeviceCode(readWholeFile(path), pack()); };
        compiled.job = s.makeObject(source.path, module, after, output);
        return compiled;
    }
    std::function<std::string()> content = pack;
    if (product != Product::DeviceCode) {
        const Target::Kind kind = product == Product::Ptx ? Target::Kind::Ptx : Target::Kind::Cubin;
        const auto image =
            std::find_if(images.begin(), images.end(), [&](const Image& i) { return i.target.kind == kind; });
        if (image == images.end()) throw Failure("no target gives that kind of code");
        content = [path = image->path] { return readWholeFile(path); };
    }
    compiled.job = s.plan.step(
        "write " + output, [content, output] { writeWholeFile(output, content()); }, after);
    return compiled;
}

std::optional<Plan::Id> Passes::linkDeviceCode(const std::vector<std::string>& files, const std::string& object,
                                               bool isAskedFor) {
    State& s = *m_state;
    const std::vector<RelocatableUnit> units = s.unlinkedUnits(files);
    if (units.empty() && !isAskedFor) return std::nullopt;
    const std::vector<Image> images = units.empty() ? std::vector<Image>() : s.link(units);
    std::vector<std::string> ids, names;
    Container record;
    for (const RelocatableUnit& unit : units) {
        ids.push_back(unit.id);
        names.push_back(unit.sourceName);
        record.entries.emplace_back("id", unit.id);
    }
    const auto module = [ids, record, pack = s.packer(images, join(names, ", "))] {
        return deviceLinkModule(ids, pack(), concat(kLinkMarker, record.bytes()));
    };
    return s.makeObject("linked", module, jobsOf(images), object);
}

} // namespace orochi::toolchain
