#include "hip_choice.h"

#include "../abi/host_device.h"
#include "../platform/files.h"
#include "../platform/library.h"
#include "../platform/process.h"
#include "../platform/text.h"
#include "advice.h"

#include <algorithm>

namespace orochi::loader {
namespace {

using Paths = std::vector<std::string>;

enum class Finding : char { SeesDevice = 'D', SeesNone = 'N', DoesNotOpen = 'O', Dies = 'X' };

struct Candidate {
    std::string path;
    Finding finding;
    std::string reason;
};

std::string resolveBareName(const std::string& name) {
    for (const std::string& path : platform::systemLibraries(name))
        if (lowercase(platform::fileNameOf(path)) == lowercase(name)) return path;
    return "";
}

// Empty if the process has loaded a runtime already, since its contexts and memory belong to that one.
Paths distinctRuntimes(const LibraryName& name, const PathList& exactPaths) {
    const Paths loaded = platform::loadedLibraries();
    const auto isRuntime = [&](const std::string& path) { return name.matches(platform::fileNameOf(path)); };
    if (std::any_of(loaded.begin(), loaded.end(), isRuntime)) return {};
    Paths files;
    Paths seen;
    const auto add = [&](const std::string& path) {
        if (!path.empty() && platform::isFile(path) && !contains(path, host::kLibraryStem) &&
            addOnce(seen, lowercase(platform::realPath(path))))
            files.push_back(path);
    };
    if (exactPaths) {
        for (const std::string& path : *exactPaths)
            if (!path.empty()) add(isBareName(path) ? resolveBareName(path) : platform::absolutePath(path));
    } else {
        searchLibrary(name, [&](const std::string& path) {
            if (!isBareName(path)) add(path);
            return false;
        });
    }
    return files;
}

// The finding's letter, then its reason.
std::string startRuntime(const std::string& path) {
    const auto found = [](Finding finding, const auto&... reason) {
        return concat(static_cast<char>(finding), reason...);
    };
    std::string error;
    void* const library = openWithNeighbours(path, error);
    if (!library) return found(Finding::DoesNotOpen, withAdvice(error, adviseOnOpenFailure(path, error)));
    const std::string comgrProblem = preloadComgrBeside(path);
    const auto start = reinterpret_cast<int (*)(unsigned)>(platform::findSymbol(library, "hipInit"));
    const auto countDevices = reinterpret_cast<int (*)(int*)>(platform::findSymbol(library, "hipGetDeviceCount"));
    if (!start || !countDevices) return found(Finding::SeesNone, "it lacks hipInit or hipGetDeviceCount");
    int count = 0;
    const int status = start(0);
    if (status == 0 && countDevices(&count) == 0 && count > 0) return found(Finding::SeesDevice);
    return found(Finding::SeesNone,
                 withAdvice(concat("it sees no device (hipInit returned ", status, ')'), comgrProblem));
}

// Under Linux two installations share the names of what they need, so one process can try only one of them.
Candidate examine(const std::string& path) {
    constexpr int kSeconds = 30;
    const platform::ForkResult result = platform::runForked([&] { return startRuntime(path); }, kSeconds);
    if (result.hasDied) return {path, Finding::Dies, "it ends the process that starts it: " + result.text};
    if (result.hasHung) return {path, Finding::Dies, concat("it did not start within ", kSeconds, " seconds")};
    if (result.text.empty()) return {path, Finding::SeesDevice, ""}; // there was no copy to try it in
    return {path, static_cast<Finding>(result.text[0]), result.text.substr(1)};
}

} // namespace

// A folder with several is the system's own, where the bare name works.
std::string preloadComgrBeside(const std::string& library) {
    const Paths found = findInFolders(comgrName(), {platform::folderOf(library)});
    std::string error;
    if (found.size() != 1 || openWithNeighbours(found.front(), error)) return "";
    return withAdvice(concat("Its code generator ", found.front(), " does not open: ", error),
                      adviseOnOpenFailure(found.front(), error));
}

bool chooseHipRuntime(Component& runtime, const PathList& exactPaths) {
    const Paths paths = distinctRuntimes(runtime.name(), exactPaths);
    if (paths.size() < 2) return false;
    std::vector<Candidate> candidates;
    std::string chosen;
    const auto tryLoading = [&](const Candidate& candidate, Finding wanted) {
        if (chosen.empty() && candidate.finding == wanted && runtime.tryPaths({candidate.path}))
            chosen = candidate.path;
    };
    for (size_t i = 0; i < paths.size() && chosen.empty(); ++i)
        tryLoading(candidates.emplace_back(examine(paths[i])), Finding::SeesDevice);
    for (const Candidate& candidate : candidates) tryLoading(candidate, Finding::SeesNone);

    for (const Candidate& c : candidates)
        if (c.path != chosen && c.finding != Finding::SeesDevice)
            runtime.note(c.finding == Finding::DoesNotOpen ? oroLoadOutcomeOpenFailed : oroLoadOutcomeRejected, c.path,
                         c.reason);
    for (size_t i = candidates.size(); i < paths.size(); ++i)
        runtime.note(oroLoadOutcomeSkipped, paths[i], concat(chosen, " comes first and sees a device"));
    for (const std::string& path : exactPaths.value_or(Paths()))
        if (chosen.empty() && !path.empty() &&
            (isBareName(path) ? resolveBareName(path).empty() : !platform::isFile(path)) && runtime.tryPaths({path}))
            break;
    return true;
}

} // namespace orochi::loader
