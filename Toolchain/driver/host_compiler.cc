#include "host_compiler.h"

#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/system.h"
#include "../../Orochi/platform/text.h"
#include "../jobs/plan.h"
#include "host_options.h"
#include "languages.h"
#include "runner.h"
#include "system.h"

#include <algorithm>

namespace orochi::toolchain {
namespace {

/// The runtime answers to all of these.
constexpr std::string_view kRuntimeNames = " " ORO_RUNTIME_NAMES " ";

constexpr std::string_view kVendorsLibraries[] = {
    "cufft",     "cusolver", "cusparse",  "cudnn",  "cutensor",  "cufile",    "cupti",     "cudss",  "npp",
    "nvrtc",     "nvjpeg",   "nvJitLink", "nvblas", "nvgraph",   "nccl",      "nvidia-ml", "hipfft", "hipsolver",
    "hipsparse", "hiprtc",   "hiptensor", "rocfft", "rocsolver", "rocsparse", "rccl",      "MIOpen"};

bool isForMinGw(const Request& request) {
    return contains(request.options.hostTriple, "mingw") || endsWith(request.options.hostTriple, "windows-gnu");
}

bool isForLinux(const Request& request) { return contains(request.options.hostTriple, "linux"); }

/// Such as x86_64-linux, whatever vendor the triple names.
bool isNative(const Request& request) {
    const std::string native = nativeTriple();
    const std::string& triple = request.options.hostTriple;
    return triple == native || (isForLinux(request) && contains(native, "linux") &&
                                startsWith(triple, native.substr(0, native.find('-') + 1)));
}

/// -ccbin may name the folder, and nvcc links C++'s library even if it names a C compiler.
std::string namedCompiler(const Request& request) {
    const std::string& named = request.hostCompiler;
    if (platform::statusOf(named).isFolder) {
        for (const char* name : {"/g++", "/clang++", "/c++", "/gcc"})
            if (platform::isFile(named + name)) return named + name;
        throw Failure(concat("-ccbin names the folder ", named, ", which has no g++ or clang++"));
    }
    if (!platform::isFile(named) && findInPath(named).empty())
        throw Failure(concat("-ccbin names ", named, ", which does not exist"));
    return named;
}

Arguments compilerWith(const Request& request, const Installation& installation, const Arguments& options) {
    Arguments command;
    if (request.hostCompiler.empty()) {
        command = installation.clang(request.options.hostTriple);
        append(command, {"-Qunused-arguments", "-Wno-unknown-warning-option"});
    } else {
        command = {namedCompiler(request)};
    }
    if (wantsColour()) command.emplace_back("-fdiagnostics-color=always");
    append(command, request.hostCompiler.empty() ? forClang(options) : options);
    return command;
}

std::string findLibrary(const Arguments& folders, const std::string& name, bool isStatic) {
    Arguments files = {concat("lib", name, ".a"), name + ".lib"};
    if (!isStatic) files.insert(files.begin(), {concat("lib", name, ".so"), concat("lib", name, ".dll.a")});
    if (startsWith(name, ":")) files = {name.substr(1)};
    for (const std::string& folder : folders)
        for (const std::string& file : files)
            if (std::string path = concat(folder, '/', file); platform::isFile(path)) return path;
    return "";
}

/// NVIDIA has no libcuda.a, so that may be the user's own.
bool isRuntimeFile(const std::string& path) {
    const std::string name = platform::fileNameOf(path);
    return startsWith(name, "lib") && name != "libcuda.a" && isAmong(name.substr(3, name.find('.') - 3), kRuntimeNames);
}

/// Our own toolkit has only this system's runtime.
std::string runtimeFolder(const Request& request, const Installation& installation) {
    if (isNative(request)) return installation.runtimeFolder();
    for (const std::string& folder : request.libraryFolders)
        if (platform::isFile(folder + "/libOrochiToolkit.a")) return folder;
    throw Failure(concat("linking for ", request.options.hostTriple, " needs the runtime for that system. Build ",
                         "Orochi's target OrochiToolkit for it, and give the lib64 of that build with -L"));
}

Arguments linker(const Request& request, const Installation& installation) {
    if (contains(request.options.hostTriple, "msvc"))
        throw Failure("oroc++ does not link for MSVC. Compile with -c, and give the objects to link.exe");
    if (!isForMinGw(request) || !request.hostCompiler.empty()) return compilerWith(request, installation, request.link);
    // Debian has two, of which the runtime needs the one with threads.
    for (const char* name : {"x86_64-w64-mingw32-g++-posix", "x86_64-w64-mingw32-g++"}) {
        Arguments command = {findInPath(name)};
        if (command.front().empty()) continue;
        append(command, request.link);
        return command;
    }
    throw Failure("cannot find x86_64-w64-mingw32-g++, which links for Windows. Install MinGW, or give -ccbin");
}

/// clang's code calls LLVM's library, which also serves the code of g++.
bool needsOpenMp(const Request& request, const Input& input) {
    return input.kind == Input::Kind::Library && isAmong(input.text, " gomp omp iomp5 ") && isNative(request);
}

} // namespace

Arguments plainCommand(const Request& request, const Installation& installation, const std::string& language) {
    Arguments command = compilerWith(request, installation, request.plain);
    append(command, plainStandard(request, language));
    if (request.hasOpenMp) command.emplace_back("-fopenmp");
    if (!request.isHipcc)
        append(command,
               {"-D__NVCC__", "-D__CUDACC_VER_MAJOR__=12", "-D__CUDACC_VER_MINOR__=9", "-D__CUDACC_VER_BUILD__=0"});
    if (request.options.hasPerThreadStream)
        append(command, {"-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1", "-DHIP_API_PER_THREAD_DEFAULT_STREAM=1"});
    command.push_back("-I" + installation.includeFolder());
    append(command, installation.libraryIncludeOptions());
    append(command, {"-x", language});
    return command;
}

std::string runtimeLinkLine(const Installation& installation) {
    return quoteForShell("-L" + installation.runtimeFolder()) + " -lcudart_static";
}

Arguments linkCommand(const Request& request, const Installation& installation, const std::vector<Input>& inputs,
                      const std::string& output) {
    Arguments command = linker(request, installation);
    if (request.isShared) command.emplace_back("-shared");
    if (isForLinux(request)) command.emplace_back("-Wl,--gc-sections");
    if (isForMinGw(request)) command.emplace_back("-static"); // or it would need MinGW's DLLs

    // Ours comes first, as Makefiles name the vendor's folder.
    const std::string runtime = "-L" + runtimeFolder(request, installation);
    command.push_back(runtime);
    for (const std::string& folder : request.libraryFolders) command.push_back("-L" + folder);

    bool hasOpenMp = request.hasOpenMp;
    bool linksRuntime = request.linksRuntime;
    for (const Input& input : inputs) {
        const bool isLibrary = input.kind == Input::Kind::Library;
        if (needsOpenMp(request, input))
            hasOpenMp = true;
        else if (isLibrary ? isAmong(input.text, kRuntimeNames)
                           : input.kind == Input::Kind::File && isRuntimeFile(input.text))
            linksRuntime = true;
        else
            command.push_back(isLibrary ? "-l" + input.text : input.text);
    }
    if (linksRuntime) append(command, {runtime, "-lcudart_static"});
#ifdef ORO_LINK_ZSTD
    if (linksRuntime && isNative(request)) command.emplace_back("-lzstd");
#endif
    if (hasOpenMp && !isNative(request)) throw Failure("-fopenmp cannot be linked for another system");
    if (hasOpenMp) {
        const std::string library = installation.openMpLibrary();
        append(command, {library, "-Xlinker", "-rpath", "-Xlinker", platform::folderOf(library)});
    }
    // -ccbin may name a C compiler.
    if (!request.hostCompiler.empty() && !contains(platform::fileNameOf(command.front()), "++"))
        append(command, {"-lstdc++", "-lm"});
    if (isForLinux(request)) append(command, {"-lrt", "-lpthread", "-ldl"});
    append(command, {"-o", output});
    return command;
}

Arguments archiveCommand(const Request& request, const Arguments& objects, const std::string& output) {
    Arguments command = {request.archiver};
    if (request.archiver.empty()) command = {findInPath(request.options.hostTriple + "-ar")};
    if (command.front().empty()) command = {"ar"};
    append(command, request.archiverOptions);
    append(command, {"qcs", output});
    append(command, objects);
    return command;
}

Arguments staticInputs(const Request& request) {
    Arguments folders = request.libraryFolders;
    append(folders, platform::foldersInVariable("LIBRARY_PATH"));
    Arguments files;
    bool isStatic = request.isStatic;
    for (const Input& input : request.inputs) {
        if (!input.language.empty()) continue;
        Arguments paths = {input.text};
        if (input.kind == Input::Kind::Library) paths = {findLibrary(folders, input.text, isStatic)};
        if (input.kind == Input::Kind::LinkerOption) paths = split(input.text, ","); // -Wl,--whole-archive,libx.a
        for (const std::string& path : paths) {
            if (path == "-Bstatic" || path == "-Bdynamic") isStatic = path == "-Bstatic";
            const bool isShared =
                contains(platform::fileNameOf(path), ".so") && !endsWith(path, ".o") && !endsWith(path, ".a");
            if (isForLinker(path) && !isShared && !isRuntimeFile(path) && platform::isFile(path)) addOnce(files, path);
        }
    }
    return files;
}

void checkLibraries(Request& request, const Installation& installation) {
    for (const Input& input : request.inputs) {
        const auto isNamed = [&](std::string_view name) { return startsWith(input.text, name); };
        if (input.kind != Input::Kind::Library ||
            std::none_of(std::begin(kVendorsLibraries), std::end(kVendorsLibraries), isNamed) ||
            !findLibrary({installation.runtimeFolder()}, input.text, false).empty())
            continue;
        const std::string path = findLibrary(request.libraryFolders, input.text, request.isStatic);
        if (path.empty())
            throw Failure(concat("-l", input.text, " names a vendor's library, which oroc++ does not have. ",
                                 "If the program calls nothing in it, remove the option"));
        request.warnings.push_back(concat(path, " is a vendor's own, so the program needs it and that vendor's GPU"));
    }
}

} // namespace orochi::toolchain
