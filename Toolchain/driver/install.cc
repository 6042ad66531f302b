#include "install.h"

#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/system.h"
#include "../../Orochi/platform/text.h"
#include "runner.h"
#include "system.h"

namespace orochi::toolchain {

static std::string findPackageManager() {
    for (const char* name : {"micromamba", "mamba", "conda"})
        if (std::string path = findInPath(name); !path.empty()) return path;
    // A shell that has them only as functions says here where they are.
    for (const char* name : {"MAMBA_EXE", "CONDA_EXE"})
        if (std::string path = platform::variable(name); platform::isFile(path)) return path;
    throw Failure("--install-dependencies needs micromamba, mamba or conda in PATH. micromamba is one file, and needs "
                  "no root: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html");
}

void installDependencies(const Installation& installation, bool isDryRun) {
    const std::string folder = installation.dependencyFolder();
    const bool isEnvironment = platform::exists(folder + "/conda-meta");
    // conda would empty it.
    if (!isEnvironment && !platform::listFolder(folder).empty())
        throw Failure(concat(folder, " has other files. Name a new folder with --dependencies"));

    Plan::Job job;
    job.command = {findPackageManager(), isEnvironment ? "install" : "create", "--yes", "--prefix", folder};
    job.command.insert(job.command.end(), {"--override-channels", "--channel", "conda-forge"});
    for (const std::string& package : split(ORO_PACKAGES, " ")) job.command.push_back(package);
    std::fprintf(stderr, "#$ %s\n", describe(job).c_str());
    if (isDryRun) return;

    std::error_code ignored;
    if (!isEnvironment && platform::statusOf(folder).isFolder) // micromamba refuses even an empty one
        std::filesystem::remove(platform::toPath(folder), ignored);
    if (const int status = runAttached(job.command); status != 0)
        throw Failure(concat(job.command.front(), " ended with status ", status));
    for (const std::string& piece : {installation.clang(nativeTriple()).front(), installation.lld(),
                                     installation.ptxas(), installation.libdevice(), installation.amdLibraryFolder()})
        std::printf("oroc++ uses %s\n", piece.c_str());
}

} // namespace orochi::toolchain
