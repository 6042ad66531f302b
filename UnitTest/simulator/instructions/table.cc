#include "instructions.h"

#include <mutex>
#include <unordered_map>

namespace simulator {
namespace {

using Table = std::unordered_map<std::string, Binder>;

const Table& table() {
    static std::once_flag once;
    std::call_once(once, [] {
        for (const auto part :
             {defineScalarArithmetic, defineControl, defineIntegers, defineFloats, defineDivision, defineConversions,
              defineByteFloats, defineDotProducts, defineCrossLane, defineImages, defineMatrices})
            part();
    });
    return forever<Table>();
}

Handler bindByName(Instruction& instruction) {
    if (const auto found = table().find(instruction.name); found != table().end()) return found->second(instruction);
    for (const auto family : {bindMemoryAccess, bindPacked, bindScalarFloat})
        if (Handler handler = family(instruction)) return handler;
    throw Stop{"the instruction " + instruction.name + " is not known"};
}

} // namespace

void define(const std::string& names, const Binder& binder) {
    for (const std::string& name : splitOutsideBrackets(names)) forever<Table>()[name] = binder;
}

bool isDefined(const std::string& name) { return table().count(name) != 0; }

Handler bind(Instruction instruction) {
    Handler handler = bindByName(instruction);
    instruction.modifiers.requireNone();
    return handler;
}

} // namespace simulator
