#include "command.h"

#include "../run_tool.h"

#include <Orochi/Orochi.h>
#include <Orochi/platform/text.h>

#include <algorithm>

namespace orochi::orocc {

const char* const kUsage = R"(Usage: orocc SOURCE... --arch TARGETS -o OUTPUT [options]
       orocc --primitives WHICH --arch TARGETS -o OUTPUT
       orocc --list BUNDLE | --cache | --clear-cache

Compiles each source for each target, with no GPU, into one bundle for oroProgramLoad.

  --arch TARGETS     such as sm_80,sm_90,compute_90,gfx90a,gfx1100,host32
  -o OUTPUT          the bundle; a name that ends in .h gives a C header
  --primitives WHICH the primitives' kernels, for oroPrimitivesUseBundle: "all", or parts of
                     their names, such as u32,f32 or sort
  --primitives-list FILE
                     exactly the primitives that a run with ORO_PRIMITIVES_LIST=FILE needed
  --depfile FILE     a rule for make or ninja, with every file that was read
  --symbol NAME      the header's array, by default from the file's name
  --name EXPRESSION  a template's instance to keep, such as "scale<float>"
  -I FOLDER, -D MACRO[=VALUE]
  --fast-math, --line-info, --buffered-printf, --no-additions
  --dialect NAME     cuda, hip or native, in place of what each source implies
  --cuda-option OPTION, --hip-option OPTION
                     passed to one vendor's compiler
)";

namespace {

void apply(Command& command, const std::string& option, const std::string& value) {
    if (option.empty()) command.sources.push_back(value);
    if (option == "--arch")
        for (const std::string& target : split(value, ", ;"))
            if (std::count(command.targets.begin(), command.targets.end(), target) == 0)
                command.targets.push_back(target);
    if (option == "-o") command.output = value;
    if (option == "--depfile") command.depfile = value;
    if (option == "--primitives")
        for (const std::string& part : split(value, ", ")) command.primitives.push_back(part);
    if (option == "--primitives-list") command.primitiveLists.push_back(value);
    if (option == "--symbol") command.symbol = value;
    if (option == "--name") command.names.push_back(value);
    if (option == "-I" || option == "-D") command.options.push_back(option + value);
    if (option == "--dialect") command.options.push_back("--dialect=" + value);
    if (option == "--cuda-option") command.cudaOptions.push_back(value);
    if (option == "--hip-option") command.hipOptions.push_back(value);
    if (option == "--fast-math") command.flags |= oroCompileFastMath;
    if (option == "--line-info") command.flags |= oroCompileLineInfo;
    if (option == "--buffered-printf") command.flags |= oroCompileBufferedPrintf;
    if (option == "--no-additions") command.flags |= oroCompileNoAdditions;
    if (option == "--part") command.isPart = true;
    if (option == "--list") command.task = Command::Task::List;
    if (option == "--cache") command.task = Command::Task::ShowCache;
    if (option == "--clear-cache") command.task = Command::Task::ClearCache;
}

} // namespace

Command parseCommand(const std::vector<std::string>& words) {
    const std::vector<Argument> arguments =
        parseArguments(words,
                       {"--list", "--cache", "--clear-cache", "--part", "--fast-math", "--line-info",
                        "--buffered-printf", "--no-additions"},
                       {"--arch", "-o", "--depfile", "--primitives", "--primitives-list", "--symbol", "--name", "-I",
                        "-D", "--dialect", "--cuda-option", "--hip-option"});
    Command command;
    for (const auto& [option, value] : arguments) {
        apply(command, option, value);
        if (option.empty() || option == "--arch" || option == "-o" || option == "--depfile") continue;
        command.forParts.push_back(option);
        if (!value.empty()) command.forParts.push_back(value);
    }
    command.forParts.emplace_back("--");
    command.forParts.insert(command.forParts.end(), command.sources.begin(), command.sources.end());

    if (command.task == Command::Task::List) {
        if (arguments.size() != 2 || command.sources.size() != 1) throw UsageError("--list takes one bundle");
    } else if (command.task != Command::Task::Build) {
        if (arguments.size() != 1) throw UsageError("--cache and --clear-cache take no other argument");
    } else if ((command.sources.empty() && command.primitives.empty() && command.primitiveLists.empty()) ||
               command.targets.empty() || command.output.empty()) {
        throw UsageError("a source, --arch and -o are needed");
    }
    return command;
}

} // namespace orochi::orocc
