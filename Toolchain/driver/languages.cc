#include "languages.h"

#include "../../Orochi/compile/sources/scanner.h"
#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/text.h"
#include "../jobs/plan.h"
#include "host_options.h"
#include "system.h"

#include <algorithm>
#include <set>

namespace orochi::toolchain {
namespace {

std::string extensionOf(const std::string& path) { return platform::fromPath(platform::toPath(path).extension()); }

/// Follows the user's includes that stand outside every #if, in search of HIP's runtime header.
class HipSearch {
public:
    explicit HipSearch(const Arguments& options) {
        for (size_t i = 0; i < options.size(); ++i) {
            if (startsWith(options[i], "-I") && options[i].size() > 2) m_folders.push_back(options[i].substr(2));
            if (i + 1 == options.size()) break;
            if (options[i] == "-isystem" || options[i] == "-iquote") m_folders.push_back(options[i + 1]);
            if (options[i] == "-include") m_forced.push_back(options[i + 1]);
        }
    }

    bool startAt(const std::string& source) {
        const auto isForcedHip = [&](const std::string& name) { return follow({name, true}, "."); };
        return std::any_of(m_forced.begin(), m_forced.end(), isForcedHip) || read(source);
    }

private:
    bool follow(const compile::HeaderName& header, const std::string& includersFolder) {
        if (header.name == "hip/hip_runtime.h" || header.name == "hip/hip_runtime_api.h") return true;
        if (header.name.empty()) return false;
        if (platform::isAbsolute(header.name)) return read(header.name);
        Arguments folders = m_folders;
        if (header.isQuoted) folders.insert(folders.begin(), includersFolder);
        for (const std::string& folder : folders)
            if (const std::string path = concat(folder, '/', header.name); platform::isFile(path)) return read(path);
        return false;
    }

    bool read(const std::string& path) {
        constexpr size_t kLargest = size_t{256} << 20U;
        if (!platform::isFile(path) || !m_seen.insert(platform::realPath(path)).second) return false;
        std::string text = platform::readFile(path, kLargest).value_or("");
        if (startsWith(text, "\xEF\xBB\xBF")) text.erase(0, 3);
        const std::string folder = platform::folderOf(platform::absolutePath(path));
        const compile::Scan scan = compile::scanSource(text);
        return std::any_of(scan.directives.begin(), scan.directives.end(), [&](const compile::Directive& directive) {
            return directive.kind == compile::Directive::Kind::Include && !directive.isConditional &&
                   follow(compile::readHeaderName(directive.tokens), folder);
        });
    }

    Arguments m_folders, m_forced;
    std::set<std::string> m_seen;
};

std::string languageOf(const Request& request, const std::string& path) {
    const std::string extension = extensionOf(path);
    if (extension == ".hip" || endsWith(path, ".hip.cpp")) return "hip";
    if (extension == ".c") return "c";
    if (extension == ".s") return "assembler";
    if (extension == ".S") return "assembler-with-cpp";
    const bool isCuda = lowercase(extension) == ".cu";
    if (!isCuda && extension != ".C" && !isAmong(lowercase(extension), " .cpp .cc .cxx .c++ .cp "))
        throw Failure(concat("the name of ", path, " does not tell its language. Give -x cu, -x hip or -x c++"));
    if (!isCuda && (request.isHipcc || !request.targets.offload.empty())) return "hip";
    if (HipSearch(request.options.language).startAt(path)) return "hip";
    return isCuda ? "cu" : "c++";
}

bool isForCpp(const std::string& standard) { return contains(standard, "++"); }

/// Our headers need C++17. nvcc keeps GNU's extensions, whatever it is asked for.
std::string deviceStandard(const std::string& asked) {
    const std::string version = isForCpp(asked) ? asked.substr(asked.find("++") + 2) : "17";
    return "-std=gnu++" + (isAmong(version, " 98 03 0x 11 1y 14 ") ? "17" : version);
}

} // namespace

bool isForLinker(const std::string& path) {
    const std::string name = platform::fileNameOf(path);
    const size_t version = name.rfind(".so.");
    return isAmong(lowercase(extensionOf(path)), " .o .obj .a .lib .so .dll .lo .res .def ") ||
           (version != std::string::npos && isDigit(name[version + 4]));
}

void settleLanguages(Request& request) {
    std::set<std::string> languages;
    for (Input& input : request.inputs) {
        if (input.kind != Input::Kind::File) continue;
        if (!platform::exists(input.text)) throw Failure("there is no file " + input.text);
        if (platform::statusOf(input.text).isFolder) throw Failure(input.text + " is a folder");
        if (isForLinker(input.text))
            input.language.clear();
        else if (input.language.empty())
            input.language = languageOf(request, input.text);
        languages.insert(input.language);
    }
    if (request.inputs.empty()) throw Failure("there are no input files. oroc++ --help shows the usage");

    const std::string& standard = request.standard;
    if (!standard.empty() && !startsWith(standard, "c") && !startsWith(standard, "gnu") && !startsWith(standard, "iso"))
        throw Failure(concat("-std=", standard, " is not a standard such as c++17"));

    // As hipcc does. nvcc leaves host code as it is.
    if (!request.hasOptimization && (request.isHipcc || (languages.count("hip") != 0 && languages.count("cu") == 0)))
        addHostOptions(request, {"-O3"});
    if (request.isShared && contains(request.options.hostTriple, "linux")) addHostOptions(request, {"-fPIC"});

    Options& options = request.options;
    options.host = forClang(options.host);
    if (request.hasOpenMp) options.host.emplace_back("-fopenmp");
    Arguments first = {deviceStandard(request.standard), "-Wno-unknown-warning-option"};
    if (wantsColour()) first.emplace_back("-fdiagnostics-color=always");
    options.language.insert(options.language.begin(), first.begin(), first.end());
}

Arguments plainStandard(const Request& request, const std::string& language) {
    if (request.standard.empty() || language != (isForCpp(request.standard) ? "c++" : "c")) return {};
    return {"-std=" + request.standard};
}

} // namespace orochi::toolchain
