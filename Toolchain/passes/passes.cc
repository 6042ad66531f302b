#include "passes.h"

#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/hash.h"
#include "../../Orochi/platform/text.h"
#include "device_link.h"
#include "interface.h"
#include "modules.h"

#include <algorithm>

namespace orochi::toolchain {

using compile::Target;

struct Passes::State {
    Plan& plan;
    const Options& options;
    const Installation& installation;
    DeviceLinker linker;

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
};

Passes::Passes(Plan& plan, const Options& options, const Installation& installation)
    : m_state(new State{plan, options, installation, {plan, options, installation}}) {}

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
        compiled.jobs = jobsOf(devices);
        return compiled;
    }
    if (product == Product::Object && s.options.isRelocatable) {
        const RelocatableUnit unit = s.linker.add(id, source.path, devices);
        const auto module = [unit, path = host.path] {
            return withRelocatableCode(readWholeFile(path), unit.id, concat(kUnitMarker, unit.container().bytes()));
        };
        Plan::Ids after = jobsOf(unit.bitcode);
        after.push_back(s.check(source, host, devices));
        compiled.jobs = {s.makeObject(source.path, module, after, output)};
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
        compiled.jobs = {s.makeObject(source.path, module, after, output)};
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
    const auto write = [content, output] { writeWholeFile(output, content()); };
    compiled.jobs = {s.plan.step("write " + output, write, after)};
    return compiled;
}

std::optional<Plan::Id> Passes::linkDeviceCode(const std::vector<std::string>& files, const std::string& object,
                                               bool isAskedFor) {
    State& s = *m_state;
    const std::vector<RelocatableUnit> units = s.linker.unlinkedUnits(files);
    if (units.empty() && !isAskedFor) return std::nullopt;
    const std::vector<Image> images = units.empty() ? std::vector<Image>() : s.linker.link(units);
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
