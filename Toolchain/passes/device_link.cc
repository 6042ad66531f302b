#include "device_link.h"

#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/text.h"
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

} // namespace

Container RelocatableUnit::container() const {
    Container container = {sourceName, "", {{"id", id}, {"targets", targets}, {"arithmetic", arithmetic}}};
    for (const Output& module : bitcode) container.entries.emplace_back("bitcode", readWholeFile(module.path));
    return container;
}

Output DeviceLinker::convert(const Target& target, const std::string& module, const Plan::Ids& after,
                             const Arguments& more, const std::string& path) const {
    Arguments arguments = m_installation.clang(m_options.hostTriple);
    arguments.emplace_back(target.kind == Target::Kind::Amd ? "--target=amdgcn-amd-amdhsa"
                                                            : "--target=nvptx64-nvidia-cuda");
    if (target.kind == Target::Kind::Amd) arguments.push_back("-mcpu=" + target.name);
    if (target.kind != Target::Kind::Amd) arguments.emplace_back("-march=sm_80");
    append(arguments, {"-nogpulib", "-w", "-emit-llvm", "-Xclang", "-disable-llvm-passes"});
    append(arguments, more);
    append(arguments, {"-x", "ir", module, "-o", path});
    return {m_plan.run(arguments, after), path};
}

RelocatableUnit DeviceLinker::add(const std::string& id, const std::string& sourceName,
                                  const std::vector<Parsed>& modules) {
    RelocatableUnit unit = {id, sourceName, targetsAsText(m_options.passes), "", {}};
    for (const auto& [member, exact] : kArithmetic) unit.arithmetic += m_options.*member ? '1' : '0';
    for (size_t i = 0; i < modules.size(); ++i) {
        const Target& target = m_options.passes[i].target;
        const std::string path = m_plan.temporary(fileNameFor(sourceName, target.name, ".part.ll"));
        const auto mend = [from = modules[i].path, path] {
            writeWholeFile(path, relocatableDeviceModule(readWholeFile(from)));
        };
        unit.bitcode.push_back(convert(target, path, {m_plan.step("finish " + path, mend, {modules[i].job})}, {"-c"},
                                       m_plan.temporary(fileNameFor(sourceName, target.name, ".bc"))));
    }
    return m_units.emplace_back(unit);
}

RelocatableUnit DeviceLinker::unpack(const Container& container, const std::string& file) const {
    const auto entry = [&](const char* name) {
        if (const std::string* const value = container.find(name)) return *value;
        throw Failure(concat(file, " is damaged: its device code has no ", name));
    };
    RelocatableUnit unit = {entry("id"), container.sourceName, entry("targets"), entry("arithmetic"), {}};
    for (const auto& [name, bytes] : container.entries) {
        if (name != "bitcode") continue;
        const std::string path = m_plan.temporary(fileNameFor(unit.sourceName, concat(unit.bitcode.size()), ".bc"));
        const auto write = [path, content = bytes] { writeWholeFile(path, content); };
        unit.bitcode.push_back({m_plan.step(concat("take ", path, " from ", file), write), path});
    }
    return unit;
}

std::vector<RelocatableUnit> DeviceLinker::unlinkedUnits(const std::vector<std::string>& files) const {
    std::set<std::string> taken;
    std::vector<std::pair<Container, std::string>> found;
    for (const std::string& file : files) {
        if (!platform::isFile(file)) continue; // it is made by this plan, or the linker will miss it
        const std::string bytes = readWholeFile(file);
        for (const Container& record : findContainers(bytes, kLinkMarker, file))
            for (const auto& [name, id] : record.entries) taken.insert(id);
        for (Container& unit : findContainers(bytes, kUnitMarker, file)) found.emplace_back(std::move(unit), file);
    }
    std::vector<RelocatableUnit> left = m_units;
    for (const auto& [container, file] : found)
        if (const std::string* const id = container.find("id"); !id || taken.insert(*id).second)
            left.push_back(unpack(container, file));
    return left;
}

std::vector<Image> DeviceLinker::link(const std::vector<RelocatableUnit>& linked) const {
    const RelocatableUnit& first = linked.front();
    const std::vector<DevicePass> passes = toPasses(first.targets);
    Options agreed = m_options;
    for (size_t i = 0; i < std::size(kArithmetic); ++i) {
        const bool exact = kArithmetic[i].second;
        const auto isExact = [&](const RelocatableUnit& unit) { return (unit.arithmetic.at(i) == '1') == exact; };
        agreed.*kArithmetic[i].first = std::any_of(linked.begin(), linked.end(), isExact) == exact;
    }
    for (const RelocatableUnit& unit : linked)
        if (unit.targets != first.targets || unit.bitcode.size() != passes.size())
            throw Failure(concat("the device code of ", first.sourceName, " and ", unit.sourceName,
                                 " cannot be linked, as their targets differ: ", join(split(first.targets, "\n"), ", "),
                                 " against ", join(split(unit.targets, "\n"), ", ")));
    std::vector<Image> images;
    for (size_t i = 0; i < passes.size(); ++i) {
        Arguments others = {"-S"};
        Plan::Ids jobs;
        for (const RelocatableUnit& unit : linked) {
            jobs.push_back(unit.bitcode[i].job);
            if (&unit != &first) append(others, {"-Xclang", "-mlink-bitcode-file", "-Xclang", unit.bitcode[i].path});
        }
        const Target& target = passes[i].target;
        const Output module = convert(target, first.bitcode[i].path, jobs, others,
                                      m_plan.temporary(fileNameFor("linked", target.name, ".ll")));
        for (const Image& image :
             planImages(m_plan, agreed, m_installation, passes[i], module, "linked", std::make_shared<bool>(true)))
            images.push_back(image);
    }
    return images;
}

} // namespace orochi::toolchain
