#include "complaints.h"

#include "../../Orochi/platform/log.h"

#include <algorithm>
#include <mutex>
#include <set>

namespace orochi::runtime {
namespace {

struct SaidLines {
    static constexpr size_t kMost = 20; // messages can hold numbers that differ each time

    std::mutex mutex;
    std::set<std::string> lines;
};

} // namespace

void sayOnce(const std::string& line) {
    SaidLines& said = immortal<SaidLines>();
    const std::lock_guard<std::mutex> lock(said.mutex);
    if (said.lines.size() < SaidLines::kMost && said.lines.insert(line).second) warn(line);
}

oroError_t complain(oroError_t error) {
    std::string line = lastFailure().message;
    std::replace(line.begin(), line.end(), '\n', ' ');
    std::replace(line.begin(), line.end(), '"', '\''); // CMake pastes what a probe prints between quotes
    sayOnce(line);
    return error;
}

} // namespace orochi::runtime
