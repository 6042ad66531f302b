// The conformance suite runs on every device that the machine has.
#pragma once

#include "../support/support.h"

#include <numeric>

namespace orochi::test {

using Ints = std::vector<int>;

inline Ints counting(size_t count, int first = 0) {
    Ints values(count);
    std::iota(values.begin(), values.end(), first);
    return values;
}

inline Ints readInts(const void* memory, size_t count) {
    Ints values(count);
    EXPECT_ORO(oroDeviceSynchronize());
    EXPECT_ORO(oroMemcpy(values.data(), memory, count * sizeof(int), oroMemcpyDefault));
    return values;
}

/// Calls a function whose first parameter is its output, and returns that.
template <class T, class... Parameters, class... Arguments>
T fetch(oroError_t (*function)(T*, Parameters...), Arguments... arguments) {
    T value{};
    EXPECT_ORO(function(&value, arguments...));
    return value;
}

/// The same where the output is the second parameter.
template <class Handle, class T>
T fetchFrom(oroError_t (*function)(Handle, T*), Handle handle) {
    T value{};
    EXPECT_ORO(function(handle, &value));
    return value;
}

/// For what a device may lack and has no property for: it must then say so, and the test skips with its words.
#define REQUIRE_ORO(call)                                                                                              \
    do {                                                                                                               \
        const oroError_t required = (call);                                                                            \
        if (required == oroErrorNotSupported) GTEST_SKIP() << lastMessage();                                           \
        ASSERT_ORO(required);                                                                                          \
    } while (false)

#define REQUIRE_ATTRIBUTE(name)                                                                                        \
    if (fetch(oroDeviceGetAttribute, oroDeviceAttribute##name, m_device) == 0)                                         \
    GTEST_SKIP() << "the device's attribute " #name " is 0"

inline Oro::CompileOptions inDialect(const std::string& name) {
    Oro::CompileOptions options;
    options.options = {"--dialect=" + name};
    return options;
}

constexpr const char* kAddSource = R"(
__device__ int table[4] = {1, 2, 3, 4};
extern "C" __global__ void add(int* values, int amount) { values[blockIdx.x * blockDim.x + threadIdx.x] += amount; })";

class OnDevice : public testing::TestWithParam<int> {
public:
    static std::vector<int> indexes() {
        const size_t count = Oro::Device::all().size();
        return count != 0 ? counting(count) : Ints{-1};
    }

protected:
    void SetUp() override {
        if (GetParam() < 0) GTEST_SKIP() << "there is no GPU";
        const Oro::Device device(GetParam());
        device.select();
        m_device = device.handle();
        m_ordinal = oroGetRawDevice(m_device);
        m_properties = device.properties();
    }

    bool isHost() const { return startsWith(m_properties.gcnArchName, "host"); }
    bool isSimulated() const { return startsWith(m_properties.name, "Simulated GPU"); }
    bool isSoftware() const { return isHost() || isSimulated(); }
    bool isCuda() const { return oroGetDeviceAPI(m_device) != ORO_API_HIP; }

    static Oro::Kernel compile(const std::string& source, const char* name) {
        return Oro::Program::fromSource(source).kernel(name);
    }

    oroDevice m_device = 0;
    int m_ordinal = 0;
    oroDeviceProp m_properties{};
};

class WithSources : public OnDevice {
protected:
    static int answerOf(const Oro::Program& program) {
        const Oro::Buffer<int> out(1);
        program.kernel("k")(1, 1, nullptr, out);
        return out.download()[0];
    }

    static std::string answering(const std::string& expression) {
        return "\nextern \"C\" __global__ void k(int* out) { *out = " + expression + "; }\n";
    }

    TemporaryFolder m_folder;
};

#define DEVICE_SUITE(Name) INSTANTIATE_TEST_SUITE_P(Device, Name, testing::ValuesIn(OnDevice::indexes()))

} // namespace orochi::test
