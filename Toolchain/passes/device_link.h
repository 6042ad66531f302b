// Relocatable device code: each source's bitcode, and the link that makes images of them all.
#pragma once

#include "back_end.h"
#include "container.h"

namespace orochi::toolchain {

/// A source's relocatable code.
struct RelocatableUnit {
    std::string id, sourceName;
    std::string targets;         ///< a line for each pass: its target, and then those that are made of it
    std::string arithmetic;      ///< a digit for each of kArithmetic
    std::vector<Output> bitcode; ///< by pass

    /// What an object keeps of it, once the bitcode is written.
    Container container() const;
};

class DeviceLinker {
public:
    DeviceLinker(Plan& plan, const Options& options, const Installation& installation)
        : m_plan(plan), m_options(options), m_installation(installation) {}

    /// `modules` has the IR of each pass.
    RelocatableUnit add(const std::string& id, const std::string& sourceName, const std::vector<Parsed>& modules);

    /// Those that were added, and those among the files that no object among them has linked.
    std::vector<RelocatableUnit> unlinkedUnits(const std::vector<std::string>& files) const;

    std::vector<Image> link(const std::vector<RelocatableUnit>& linked) const;

private:
    /// Runs clang on IR, and changes nothing in it.
    Output convert(const compile::Target& target, const std::string& module, const Plan::Ids& after,
                   const Arguments& more, const std::string& path) const;
    RelocatableUnit unpack(const Container& container, const std::string& file) const;

    Plan& m_plan;
    const Options& m_options;
    const Installation& m_installation;
    std::vector<RelocatableUnit> m_units;
};

} // namespace orochi::toolchain
