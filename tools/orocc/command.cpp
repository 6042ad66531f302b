#include "command.h"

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

Command parseCommand(const std::vector<std::string>& words) {
    Command command;
    for (size_t i = 0; i < words.size(); ++i) {
        const std::string& word = words[i];
        const size_t first = i;
        std::string value;
        const auto takes = [&](const std::string& flag) {
            const std::string joined = flag.size() == 2 ? flag : flag + '=';
            if (word == flag && i + 1 == words.size()) throw UsageError(flag + " needs a value");
            if (word != flag && !startsWith(word, joined)) return false;
            value = word == flag ? words[++i] : word.substr(joined.size());
            return true;
        };
        if (takes("--arch")) {
            for (const std::string& target : split(value, ", ;"))
                if (std::count(command.targets.begin(), command.targets.end(), target) == 0)
                    command.targets.push_back(target);
            continue;
        }
        if (std::string* const output = takes("-o")          ? &command.output
                                        : takes("--depfile") ? &command.depfile
                                                             : nullptr) {
            *output = value;
            continue;
        }
        if (takes("--primitives")) {
            for (const std::string& part : split(value, ", ")) command.primitives.push_back(part);
        } else if (takes("--primitives-list"))
            command.primitiveLists.push_back(value);
        else if (word == "--part")
            command.isPart = true;
        else if (takes("--symbol"))
            command.symbol = value;
        else if (takes("--name"))
            command.names.push_back(value);
        else if (takes("-I") || takes("-D"))
            command.options.push_back(word.substr(0, 2) + value);
        else if (takes("--dialect"))
            command.options.push_back("--dialect=" + value);
        else if (takes("--cuda-option"))
            command.cudaOptions.push_back(value);
        else if (takes("--hip-option"))
            command.hipOptions.push_back(value);
        else if (word == "--fast-math")
            command.flags |= oroCompileFastMath;
        else if (word == "--line-info")
            command.flags |= oroCompileLineInfo;
        else if (word == "--buffered-printf")
            command.flags |= oroCompileBufferedPrintf;
        else if (word == "--no-additions")
            command.flags |= oroCompileNoAdditions;
        else if (startsWith(word, "-"))
            throw UsageError("unknown option " + word);
        else
            command.sources.push_back(word);
        command.forParts.insert(command.forParts.end(), &words[first], &words[i] + 1);
    }
    if ((command.sources.empty() && command.primitives.empty() && command.primitiveLists.empty()) ||
        command.targets.empty() || command.output.empty())
        throw UsageError("a source, --arch and -o are needed");
    return command;
}

} // namespace orochi::orocc
