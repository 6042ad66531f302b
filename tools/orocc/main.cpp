// Compiles kernels ahead of time into a bundle.
#include "../run_tool.h"
#include "output.h"

#include <Orochi/compile/compilers/signatures.h>
#include <Orochi/compile/store/disk_cache.h>
#include <Orochi/platform/files.h>
#include <Orochi/platform/system.h>
#include <Orochi/platform/text.h>

#include <cstdio>

using namespace orochi;
using namespace orochi::orocc;

namespace {

void build(const Command& command) {
    protectInputs(command, {command.sources.begin(), command.sources.end()});
    writeOutputs(command, compileAll(command));
}

void list(const std::string& path) {
    std::string error;
    const std::optional<std::string> bytes = platform::readFile(path, compile::kMaxBundleBytes, &error);
    if (!bytes) throw std::runtime_error(concat("cannot read ", path, ": ", error));
    compile::Bundle bundle;
    require(compile::readBundle(bundle, *bytes));
    for (const compile::Image& image : bundle.images) {
        std::printf("%-28s %-12s %9zu bytes\n", image.program.c_str(), image.target.c_str(), image.code.size());
        for (const auto& name : image.loweredNames)
            if (!startsWith(name.first, compile::kSignatureMark)) std::printf("  %s\n", name.first.c_str());
    }
}

void showCache(bool clears) {
    const compile::DiskCache cache("");
    if (clears) cache.shrinkTo(0);
    uint64_t bytes = 0;
    const std::vector<compile::DiskCache::Entry> entries = cache.entries();
    for (const compile::DiskCache::Entry& entry : entries) bytes += entry.size;
    std::puts(cache.folder().empty() ? "The disk cache is off."
                                     : concat(cache.folder(), ": ", entries.size(), " entries, ", bytes >> 10U, " of ",
                                              cache.capacity() >> 10U, " KiB")
                                           .c_str());
    if (clears && !entries.empty()) throw std::runtime_error("some entries could not be removed");
}

int run(const std::vector<std::string>& words) {
    const Command command = parseCommand(words);
    if (command.task == Command::Task::Build)
        build(command);
    else if (command.task == Command::Task::List)
        list(command.sources[0]);
    else
        showCache(command.task == Command::Task::ClearCache);
    return 0;
}

} // namespace

int main(int argc, char** argv) { return runTool("orocc", kUsage, argc, argv, run); }
