// Each call of bad_calls.h must give the code that cudart gave, which bad_calls.txt has. With ORO_TEST_RECORD naming a
// file, an NVIDIA GPU writes that table anew.
#ifdef ORO_TEST_CUDART
#include <cuda_runtime_api.h>
#endif

#include "device.h"

#include <cstring>
#include <fstream>
#include <map>

namespace orochi::test {
namespace {

using NamedCall = std::pair<const char*, std::function<int()>>;

/// A value of whichever enumeration is wanted.
struct Number {
    int value;

    template <class Enumeration, class = std::enable_if_t<std::is_enum_v<Enumeration>>>
    operator Enumeration() const {
        Enumeration converted{};
        std::memcpy(&converted, &value, sizeof value);
        return converted;
    }
};

namespace ours {
#define API(name) oro##name
#include "bad_calls.h"
#undef API
} // namespace ours

#ifdef ORO_TEST_CUDART
namespace cudart {
#define API(name) cuda##name
#include "bad_calls.h"
#undef API
} // namespace cudart

void record(const std::string& path) {
    cudart::Calls calls(true);
    std::ofstream table(path);
    for (const auto& [text, call] : calls.all()) {
        const int code = call();
        table << (code == cudaErrorInvalidChannelDescriptor ? oroErrorInvalidChannelDescriptor : code) << '\t' << text
              << std::endl;
    }
}
#endif

using ErrorCodes = OnDevice;

TEST_P(ErrorCodes, AreThoseOfCudart) {
    std::string path = sourceFile("UnitTest/conformance/bad_calls.txt");
#ifdef ORO_TEST_CUDART
    if (const std::string fresh = platform::variable("ORO_TEST_RECORD"); !fresh.empty()) record(path = fresh);
#endif
    std::map<std::string, int> expected;
    for (const std::string& line : split(platform::readFile(path, 1U << 20U).value_or(""), "\n"))
        expected[line.substr(line.find('\t') + 1)] = std::stoi(line);
    const bool hasArrays = fetch(oroDeviceGetAttribute, oroDeviceAttributeImageSupport, m_device) != 0;
    ours::Calls calls(hasArrays);
    const std::vector<NamedCall> all = calls.all();
    ASSERT_EQ(all.size(), expected.size());
    for (const auto& [text, call] : all) {
        if (!hasArrays && (contains(text, "rray") || contains(text, "Texture"))) continue;
        const int code = call();
        EXPECT_EQ(code, expected.at(text)) << text << (code == 0 ? "" : ": " + lastMessage());
    }
    EXPECT_ORO(oroDeviceSynchronize());
}

DEVICE_SUITE(ErrorCodes);

} // namespace
} // namespace orochi::test
