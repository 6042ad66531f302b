// A loaded code object with its instructions, each of which is decoded when it first runs.
#pragma once

#include "../gpu/code_object.h"
#include "../instructions/instruction.h"

#include <atomic>
#include <deque>
#include <mutex>
#include <string_view>

namespace simulator {

struct Step {
    Handler run;
    unsigned size;
};

class Module {
public:
    explicit Module(std::string_view file);

    static std::shared_ptr<Module> load(std::string_view file);

    /// The module whose memory an address is in, or null.
    static std::shared_ptr<Module> at(u64 address);

    const CodeObject& code() const { return m_code; }
    bool hasInstructionAt(u64 address) const { return address - m_code.textStart() < m_code.textSize(); }

    const Step& stepAt(u64 address) {
        const Step* step = m_steps[(address - m_code.textStart()) / 4].load(std::memory_order_acquire);
        return step ? *step : decode(address);
    }

    /// Empty if the bytes are no instruction.
    std::string textAt(u64 address) const;

private:
    const Step& decode(u64 address);
    std::string_view bytesFrom(u64 address) const;

    const CodeObject m_code;
    std::vector<std::atomic<const Step*>> m_steps;
    std::mutex m_mutex;
    std::deque<Step> m_decoded;
};

} // namespace simulator
