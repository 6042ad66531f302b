#include "log.h"

#include "system.h"
#include "text.h"

#include <cstdio>

namespace orochi {
namespace {

struct LogName {
    const char* name;
    Log category;
};
constexpr LogName kLogNames[] = {{"load", Log::Load}, {"api", Log::Api}, {"cache", Log::Cache}};

unsigned readLogCategories() {
    unsigned categories = 0;
    for (const std::string& word : split(lowercase(platform::variable("ORO_LOG")), ", ;")) {
        unsigned named = 0;
        for (const LogName& known : kLogNames)
            if (word == known.name || word == "all") named |= static_cast<unsigned>(known.category);
        if (named == 0) warn(concat("ORO_LOG has the unknown category \"", word, "\"; use load, api, cache or all"));
        categories |= named;
    }
    return categories;
}

} // namespace

bool isLogged(Log category) {
    static const unsigned categories = readLogCategories();
    return (categories & static_cast<unsigned>(category)) != 0;
}

void logLine(Log category, std::string_view line) {
    if (!isLogged(category)) return;
    for (const LogName& known : kLogNames)
        if (known.category == category) warn(concat('[', known.name, "] ", line));
}

void warn(std::string_view line) {
    // One write, so that the lines of several threads stay whole.
    std::fputs(concat("orochi: ", line, '\n').c_str(), stderr);
    std::fflush(stderr);
}

} // namespace orochi
