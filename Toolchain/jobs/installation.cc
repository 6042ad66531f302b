#include "installation.h"

#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/process.h"
#include "../../Orochi/platform/system.h"
#include "../../Orochi/platform/text.h"
#include "../../Orochi/support/dependencies.h"
#include "plan.h"

#include <algorithm>

namespace orochi::toolchain {
namespace {

using Paths = std::vector<std::string>;

// The passes rewrite clang's intermediate code, which changes with each version.
constexpr int kClangVersion = 22;
constexpr const char* kProgramSuffix = platform::kWindows ? ".exe" : "";

std::string firstFile(const Paths& folders, const Paths& names) {
    for (const std::string& folder : folders)
        for (const std::string& name : names)
            if (std::string path = concat(folder, '/', name); platform::isFile(path)) return path;
    return "";
}

void addVariables(Paths& folders, std::initializer_list<const char*> names) {
    for (const char* name : names)
        if (const std::string folder = platform::variable(name); !folder.empty()) folders.push_back(folder);
}

Paths withPrograms(Paths prefixes) {
    for (std::string& prefix : prefixes) prefix += "/bin";
    for (const std::string& folder : platform::foldersInVariable("PATH")) prefixes.push_back(folder);
    return prefixes;
}

/// The folder above the bin that really holds a program.
std::string prefixOf(const std::string& program) {
    return platform::folderOf(platform::folderOf(platform::realPath(program)));
}

Paths cudaToolkits() {
    Paths folders;
    addVariables(folders, {"CUDA_HOME", "CUDA_PATH"});
    if (const std::string ptxas = findInPath("ptxas"); !ptxas.empty()) folders.push_back(prefixOf(ptxas));
    for (const char* folder : {"/usr/local/cuda", "/opt/cuda", "/usr/lib/cuda"})
        folders.push_back(platform::systemPath(folder));
    return folders;
}

Paths rocmFolders() {
    Paths folders;
    addVariables(folders, {"ROCM_PATH", "HIP_PATH"});
    folders.push_back(platform::systemPath("/opt/rocm"));
    return folders;
}

// Starting clang to ask takes longer than all the rest of our planning.
bool looksLikeOurVersion(const std::string& clang) {
    const std::vector<int> numbers = numbersIn(platform::fileNameOf(platform::realPath(clang)));
    if (!numbers.empty()) return numbers.back() == kClangVersion;
    return platform::exists(concat(prefixOf(clang), "/lib/clang/", kClangVersion, "/include"));
}

void requireOurVersion(const std::string& clang) {
    if (looksLikeOurVersion(clang)) return;
    const platform::ProcessResult result = platform::runProcess({clang, "-dumpversion"}, 60);
    const std::vector<int> numbers = numbersIn(result.output);
    if (!result.succeeded() || numbers.empty())
        throw Failure(concat("ORO_CLANG names ", clang, ", which does not run: ", trim(result.output)));
    if (numbers.front() != kClangVersion)
        throw Failure(concat("ORO_CLANG names ", clang, ", which has version ", trim(result.output), ", but clang ",
                             kClangVersion, " is needed. Unset it, and run: oroc++ --install-dependencies"));
}

/// What a variable names, or else what the search found.
template <class Search>
std::string piece(const std::string& what, const char* variable, const char* hint, Search search) {
    if (const std::string named = platform::variable(variable); !named.empty()) {
        const std::string path = named == platform::fileNameOf(named) ? findInPath(named) : named;
        if (!platform::exists(path)) throw Failure(concat(variable, " names ", named, ", which does not exist"));
        return platform::absolutePath(path);
    }
    std::string found = search();
    if (found.empty())
        throw Failure(concat("cannot find ", what, ". To install it, run: oroc++ --install-dependencies\n",
                             "If you have it elsewhere, set ", variable, " to its path.", hint));
    return found;
}

constexpr const char* kWithoutNvidia = " To build with no code for NVIDIA, give --targets=amd,host.";
constexpr const char* kWithoutAmd = " To build with no code for AMD, give --targets=nvidia,host.";

} // namespace

std::string findInPath(const std::string& program) {
    return firstFile(platform::foldersInVariable("PATH"), {program + kProgramSuffix, program});
}

std::string nativeTriple() {
#if defined(_MSC_VER)
    return "x86_64-pc-windows-msvc";
#elif defined(_WIN32)
    return "x86_64-w64-mingw32";
#elif defined(__aarch64__)
    return "aarch64-linux-gnu";
#else
    return "x86_64-linux-gnu";
#endif
}

Installation::Installation(std::string dependencyFolder)
    : m_root(prefixOf(platform::executablePath())), m_dependencyFolder(std::move(dependencyFolder)) {
    m_dependencyFolder =
        m_dependencyFolder.empty() ? usualDependencyFolder() : platform::absolutePath(m_dependencyFolder);
}

std::string Installation::dependencyFolder() const {
    if (m_dependencyFolder.empty()) throw Failure("there is no home folder, so set ORO_DEPENDENCIES to a folder");
    return m_dependencyFolder;
}

Paths Installation::prefixes() const {
    Paths folders;
    if (!m_dependencyFolder.empty()) folders.push_back(m_dependencyFolder);
    addVariables(folders, {"CONDA_PREFIX"});
    if (platform::kWindows)
        for (std::string& folder : folders) folder += "/Library"; // where conda puts what is not Python's
    folders.push_back(platform::systemPath(concat("/usr/lib/llvm-", kClangVersion)));
    return folders;
}

template <class Find>
std::string Installation::remembered(const std::string& name, Find find) const {
    const std::lock_guard lock(m_mutex);
    std::string& path = m_found[name];
    if (path.empty()) path = find();
    return path;
}

std::vector<std::string> Installation::clang(const std::string& hostTriple) const {
    const std::string program = remembered("clang", [&] {
        std::string path = piece(concat("clang++ ", kClangVersion), "ORO_CLANG", "", [&]() -> std::string {
            for (const std::string& folder : withPrograms(prefixes()))
                for (const std::string& name : {concat("clang++-", kClangVersion), std::string("clang++")})
                    if (std::string found = concat(folder, '/', name, kProgramSuffix);
                        platform::isFile(found) && looksLikeOurVersion(found))
                        return found;
            return "";
        });
        requireOurVersion(path);
        return path;
    });
    std::vector<std::string> command = {program, "--target=" + hostTriple};
    // conda's other compilers' packages bring a file of options that name conda's own libraries.
    if (platform::exists(prefixOf(program) + "/conda-meta")) command.emplace_back("--no-default-config");
    return command;
}

std::string Installation::lld() const {
    return remembered("lld", [&] {
        return piece(concat("ld.lld ", kClangVersion), "ORO_LLD", "", [&] {
            // An older one that PATH may have cannot read this clang's code.
            const std::string name = concat("ld.lld", kProgramSuffix);
            Paths folders = {prefixOf(clang(nativeTriple()).front()) + "/bin"};
            if (!m_dependencyFolder.empty()) folders.push_back(prefixes().front() + "/bin");
            const std::string beside = firstFile(folders, {name});
            return beside.empty() ? findInPath(concat("ld.lld-", kClangVersion)) : beside;
        });
    });
}

std::string Installation::ptxas() const {
    return remembered("ptxas", [&] {
        return piece("ptxas, NVIDIA's assembler", "ORO_PTXAS", kWithoutNvidia, [&] {
            Paths folders = withPrograms(prefixes());
            for (const std::string& toolkit : cudaToolkits()) folders.push_back(toolkit + "/bin");
            return firstFile(folders, {concat("ptxas", kProgramSuffix)});
        });
    });
}

std::string Installation::libdevice() const {
    return remembered("libdevice", [&] {
        return piece("libdevice.10.bc, NVIDIA's maths library", "ORO_LIBDEVICE", kWithoutNvidia, [&] {
            Paths folders = prefixes();
            for (const std::string& toolkit : cudaToolkits()) folders.push_back(toolkit);
            return firstFile(folders, {"nvvm/libdevice/libdevice.10.bc"});
        });
    });
}

std::string Installation::amdLibraryFolder() const {
    return remembered("ocml", [&] {
        std::string path = piece("ocml.bc, AMD's maths library, of ROCm 6.2 or later", "ORO_OCML", kWithoutAmd, [&] {
            Paths folders = prefixes();
            for (const std::string& rocm : rocmFolders()) folders.push_back(rocm);
            folders.push_back(concat(prefixOf(clang(nativeTriple()).front()), "/lib/clang/", kClangVersion));
            folders.push_back(platform::systemPath("/usr/lib/x86_64-linux-gnu"));
            // Only the versions that know the generic targets have this file.
            return firstFile(folders, {"lib/amdgcn/bitcode/oclc_abi_version_600.bc", //
                                       "amdgcn/bitcode/oclc_abi_version_600.bc"});
        });
        if (platform::isFile(path)) path = platform::folderOf(path);
        if (!platform::isFile(path + "/ocml.bc")) throw Failure(concat("there is no ocml.bc in ", path));
        return path;
    });
}

std::string Installation::openMpLibrary() const {
    return remembered("openmp", [&] {
        return piece("libomp, LLVM's OpenMP library, which -fopenmp needs", "ORO_LIBOMP", "", [&] {
            Paths folders = prefixes();
            folders.insert(folders.begin(), prefixOf(clang(nativeTriple()).front()));
            return firstFile(folders, {"lib/libomp.so", "lib/libomp.lib"});
        });
    });
}

std::string Installation::includeFolder() const {
    std::string folder = m_root + "/include";
    if (!platform::exists(folder + "/Orochi/Orochi.h"))
        throw Failure(concat("our headers are not in ", folder, ". Link to oroc++ instead of copying it"));
    return folder;
}

std::string Installation::ccclFolder() const {
    return findCccl(ccclFolders(m_dependencyFolder), [](const std::string& path) { return platform::isFile(path); });
}

std::vector<std::string> Installation::libraryIncludeOptions() const {
    const std::string cccl = ccclFolder();
    if (cccl.empty()) return {};
    return {"-isystem", includeFolder() + "/Orochi/device/libraries/cccl", "-isystem", cccl};
}

std::string Installation::libraryFolder() const { return m_root + "/lib"; }

std::string Installation::runtimeFolder() const { return m_root + "/lib64"; }

} // namespace orochi::toolchain
