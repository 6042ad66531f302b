// Plans the passes over CUDA and HIP sources, and the link of their device code.
#pragma once

#include "../jobs/installation.h"
#include "../jobs/options.h"
#include "../jobs/plan.h"

#include <memory>

namespace orochi::toolchain {

struct Compiled {
    Plan::Ids jobs;
    std::vector<std::string> dependencyFiles; ///< one for each pass, in make's form and with the system's headers
};

class Passes {
public:
    enum class Product {
        Object,
        Preprocessed, ///< the host's text; every pass is preprocessed, so that the dependency files are whole
        Ptx,          ///< these two need a single pass for NVIDIA
        Cubin,
        DeviceCode ///< all images, for -fatbin and --genco
    };

    /// These three must last until the plan has run, and so must this object.
    Passes(Plan& plan, const Options& options, const Installation& installation);
    ~Passes();

    Compiled compile(const Source& source, Product product, const std::string& output);

    /// Makes an object with the relocatable device code of these objects and archives, and of the sources that were
    /// given to compile. What another such object among the files has linked is left out. If nothing is left, it plans
    /// nothing unless `isAskedFor`.
    std::optional<Plan::Id> linkDeviceCode(const std::vector<std::string>& files, const std::string& object,
                                           bool isAskedFor);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace orochi::toolchain
