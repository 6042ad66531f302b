// All that a command line says. The passes see only its Options.
#pragma once

#include "../jobs/options.h"

#include <utility>

namespace orochi::toolchain {

static inline void append(Arguments& list, const Arguments& more) { list.insert(list.end(), more.begin(), more.end()); }

/// Of several, the last in this order wins.
enum class Action {
    Link,
    Run,
    Archive,
    DeviceLink,
    Compile,
    DeviceCode,
    Cubin,
    Ptx,
    Preprocess,
    ListDependencies,
    ListRealArchitectures,
    ListVirtualArchitectures,
    ShowTargets,
    InstallDependencies,
    ShowVersion,
    ShowHelp
};

/// Their order matters to the linker.
struct Input {
    enum class Kind { File, Library, LinkerOption };
    Kind kind = Kind::File;
    std::string text;
    std::string language = {}; ///< cu, hip, c++, c or an assembler's; empty for what only the linker reads

    bool hasDeviceCode() const { return language == "cu" || language == "hip"; }
};

/// As the options spell them.
struct TargetRequest {
    Arguments list;                                           ///< --targets
    std::string architecture;                                 ///< -arch
    Arguments code;                                           ///< -code
    std::vector<std::pair<std::string, Arguments>> generated; ///< -gencode
    Arguments offload;                                        ///< --offload-arch
};

struct DependencyRequest {
    bool isWanted = false, hasSystemHeaders = true, hasPhonyRules = false;
    std::string file;
    Arguments targets;
};

struct Request {
    Action action = Action::Link;
    Options options;
    TargetRequest targets;
    DependencyRequest dependencies;
    std::vector<Input> inputs;

    Arguments plain; ///< for C and C++ files
    Arguments link;  ///< for the compiler that links
    Arguments libraryFolders, runArguments, archiverOptions;
    std::string output, outputFolder, hostCompiler, archiver, keptFolder, dependencyFolder;
    std::string standard, language; ///< the last -std and -x

    unsigned threads = 0;
    bool isHipcc = false;         ///< by its name
    bool hasHipOptions = false;   ///< so commas do not part the macros of one -D
    bool forwardsUnknown = false; ///< to the host's compiler
    bool isShared = false, isStatic = false, linksRuntime = true, linksDeviceCode = true, hasOpenMp = false;
    bool isVerbose = false, isDryRun = false, keepsFiles = false, isQuiet = false, hasOptimization = false;
    bool warnsOfOldTargets = true;

    Arguments warnings;
};

/// `program` is the name that we were started by.
Request parseCommandLine(const std::string& program, const Arguments& words);

} // namespace orochi::toolchain
