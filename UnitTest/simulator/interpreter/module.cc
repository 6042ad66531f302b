#include "module.h"

#include "../instructions/instructions.h"
#include "disassembler.h"

#include <stdexcept>

namespace simulator {
namespace {

struct Modules {
    std::mutex mutex;
    std::map<u64, std::weak_ptr<Module>, std::greater<>> byStart;
};

Handler bindText(const Disassembly& disassembly, const u32* words) try {
    const std::string& text = disassembly.text;
    if (const size_t middle = text.find(" :: "); middle != std::string::npos)
        return bindDual(parseInstruction(text.substr(0, middle)), parseInstruction(text.substr(middle + 4)));
    Instruction instruction = parseInstruction(text);
    instruction.size = std::min<unsigned>(disassembly.size, sizeof instruction.words);
    std::memcpy(instruction.words.data(), words, instruction.size);
    return bind(std::move(instruction));
} catch (const std::logic_error&) {
    throw Stop{"the form of an operand or a modifier is not known"};
}

} // namespace

Module::Module(std::string_view file) : m_code(file.data(), file.size()), m_steps((m_code.textSize() + 3) / 4) {}

std::shared_ptr<Module> Module::load(std::string_view file) {
    auto module = std::make_shared<Module>(file);
    Modules& modules = forever<Modules>();
    const std::lock_guard<std::mutex> lock(modules.mutex);
    for (auto at = modules.byStart.begin(); at != modules.byStart.end();)
        at = at->second.expired() ? modules.byStart.erase(at) : std::next(at);
    modules.byStart[module->code().start()] = module;
    return module;
}

std::shared_ptr<Module> Module::at(u64 address) {
    Modules& modules = forever<Modules>();
    const std::lock_guard<std::mutex> lock(modules.mutex);
    const auto found = modules.byStart.lower_bound(address);
    std::shared_ptr<Module> module = found == modules.byStart.end() ? nullptr : found->second.lock();
    return module && address - found->first < module->code().size() ? module : nullptr;
}

std::string_view Module::bytesFrom(u64 address) const {
    return {objectAt<char>(address), m_code.textStart() + m_code.textSize() - address};
}

std::string Module::textAt(u64 address) const try { return disassemble(bytesFrom(address)).text; } catch (const Stop&) {
    return {};
}

const Step& Module::decode(u64 address) {
    const Disassembly disassembly = disassemble(bytesFrom(address));
    Step step = {bindText(disassembly, objectAt<u32>(address)), disassembly.size};
    const std::lock_guard<std::mutex> lock(m_mutex);
    m_steps[(address - m_code.textStart()) / 4] = &m_decoded.emplace_back(std::move(step));
    return m_decoded.back();
}

} // namespace simulator
