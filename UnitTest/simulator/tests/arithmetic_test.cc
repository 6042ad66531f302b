// What hiprtc makes of a source must compute what the host's compiler makes of it.
#include "random_kernel.h"
#include "simulated.h"

#include <cmath>
#include <cstring>

#include <dlfcn.h>

namespace orochi::test {
namespace {

class Arithmetic : public Simulated {
protected:
    using Longs = std::vector<uint64_t>;

    /// The library's path, or nothing.
    std::string compileForHost(const std::string& name, const std::string& source) const {
        const std::string library = m_folder / (name + ".so");
        const platform::ProcessResult made =
            platform::runProcess({"g++", "-std=c++17", "-w", "-fwrapv", "-ffp-contract=off", "-shared", "-fPIC",
                                  m_folder.write(name + ".cc", source), "-o", library},
                                 300);
        if (name != "probe") {
            EXPECT_TRUE(made.succeeded()) << made.output;
        }
        return made.succeeded() ? library : "";
    }

    void compareWithHost(uint32_t seed) const {
        constexpr size_t kThreads = RandomKernel::kThreads;
        RandomKernel kernel(seed);
        const Longs inputs = kernel.inputs();
        Longs expected(kernel.statements().size() * kThreads), memory(kThreads * RandomKernel::kOwnBytes / 8);
        const Oro::Buffer<uint64_t> out(expected), in(inputs), global(memory);

        const std::string path = compileForHost(concat(seed), kernel.source());
        void* library = path.empty() ? nullptr : dlopen(path.c_str(), RTLD_NOW);
        ASSERT_NE(library, nullptr);
        reinterpret_cast<void (*)(void*, const void*, void*)>(dlsym(library, "k"))(expected.data(), inputs.data(),
                                                                                   memory.data());
        dlclose(library);
        const Oro::Program program = build(kernel.source(), {"-w", "-fwrapv", "-ffp-contract=off",
                                                             "-fno-strict-aliasing", seed % 4 == 3 ? "-O1" : "-O3"});
        program.kernel("k")(1, kThreads, nullptr, out, in, global);
        const Longs actual = out.download();
        for (size_t at = 0, shown = 0; at < actual.size() && shown < 4; ++at) {
            if (actual[at] == expected[at]) continue;
            ADD_FAILURE() << "seed " << seed << ", thread " << at % kThreads << ": "
                          << kernel.statements()[at / kThreads] << std::hex << " gave " << actual[at] << " in place of "
                          << expected[at];
            at += kThreads - 1 - at % kThreads;
            ++shown;
        }
        EXPECT_TRUE(global.download() == memory) << "seed " << seed;
    }

    /// Every exponent, with any sign and fraction.
    template <class T>
    static std::vector<T> anyFloats(size_t count, uint32_t seed) {
        std::mt19937_64 random(seed);
        std::vector<T> values(count);
        for (T& value : values) {
            const uint64_t bits = random() & ~uint64_t{0} << random() % (sizeof(T) * 8) * (random() % 2);
            std::memcpy(&value, &bits, sizeof value);
        }
        return values;
    }

    template <class T>
    static void checkDivision(const Oro::Kernel& kernel) {
        constexpr size_t kCount = 200'000;
        const std::vector<T> a = anyFloats<T>(kCount, 1), b = anyFloats<T>(kCount, 2);
        const Oro::Buffer<T> quotients(a), roots(b);
        kernel(kCount / 64, 64, nullptr, quotients, roots);
        const auto isSame = [](T x, T y) {
            return std::isnan(x) ? std::isnan(y) : x == y && std::signbit(x) == std::signbit(y);
        };
        const std::vector<T> quotient = quotients.download(), root = roots.download();
        for (size_t i = 0; i < kCount; ++i) {
            ASSERT_TRUE(isSame(quotient[i], a[i] / b[i]))
                << std::hexfloat << a[i] << " / " << b[i] << " gave " << quotient[i];
            ASSERT_TRUE(isSame(root[i], std::sqrt(b[i])))
                << std::hexfloat << "the root of " << b[i] << " gave " << root[i];
        }
    }

    template <class T>
    static void checkFunction(const Oro::Program& program, const std::string& name, long double (*exact)(long double)) {
        std::vector<T> values = anyFloats<T>(4096, 3);
        for (size_t i = 0; i < values.size(); i += 2) values[i] = T(i) / 256 - 8;
        const Oro::Buffer<T> buffer(values);
        program.kernel(concat(name, sizeof(T), "_"))(64, 64, nullptr, buffer);
        const std::vector<T> results = buffer.download();
        for (size_t i = 0; i < values.size(); ++i) {
            const T wanted = T(exact(values[i])), step = std::fabs(wanted - std::nextafter(wanted, T(0)));
            const T tolerance = 4 * std::max(step, std::numeric_limits<T>::denorm_min());
            ASSERT_TRUE(std::isnan(wanted) ? std::isnan(results[i])
                                           : results[i] == wanted || std::fabs(results[i] - wanted) <= tolerance)
                << name << std::hexfloat << '(' << values[i] << ") gave " << results[i] << " in place of " << wanted;
        }
    }

    TemporaryFolder m_folder;
};

// hiprtc 6.3.3 drops the masks from this kernel's `(a & 0xffffff) * (b & 0xffffff) + 65`.
TEST_F(Arithmetic, AProductKeepsTheMasksOfItsFactors) {
    if (compileForHost("probe", "_Float16 half;").empty()) GTEST_SKIP() << "this needs g++ 12 or later, for _Float16";
    compareWithHost(162);
}

// ORO_TEST_KERNELS=FIRST,END chooses other seeds.
TEST_F(Arithmetic, RandomKernelsGiveTheHostsBits) {
    if (compileForHost("probe", "_Float16 half;").empty()) GTEST_SKIP() << "this needs g++ 12 or later, for _Float16";
    std::vector<int> seeds = numbersIn(platform::variable("ORO_TEST_KERNELS"));
    if (seeds.size() != 2) seeds = {0, 8};
    for (int seed = seeds[0]; seed < seeds[1]; ++seed) compareWithHost(uint32_t(seed));
}

TEST_F(Arithmetic, QuotientsAndRootsAreRoundedCorrectly) {
    const Oro::Program program = build(R"(
        #define K(T) extern "C" __global__ void k_##T(T* a, T* b) { \
            const int i = blockIdx.x * 64 + threadIdx.x; a[i] /= b[i]; b[i] = sqrt(b[i]); }
        K(float) K(double))");
    checkDivision<float>(program.kernel("k_float"));
    checkDivision<double>(program.kernel("k_double"));
}

// AMD's maths library uses the instructions that plain arithmetic does not.
TEST_F(Arithmetic, TheMathsLibraryIsWithinFourUnits) {
    const std::pair<const char*, long double (*)(long double)> functions[] = {
        {"sin", sinl}, {"cos", cosl},   {"tan", tanl},   {"exp", expl},   {"exp2", exp2l}, {"log", logl},
        {"erf", erfl}, {"cbrt", cbrtl}, {"atan", atanl}, {"asin", asinl}, {"tanh", tanhl}, {"log1p", log1pl}};
    std::string source = R"(#define K(f, T, size) extern "C" __global__ void f##size##_(T* a) { \
        a += blockIdx.x * 64 + threadIdx.x; *a = f(*a); })";
    for (const auto& [name, exact] : functions) source += concat("\nK(", name, ", float, 4) K(", name, ", double, 8)");
    const Oro::Program program = build(source);
    for (const auto& [name, exact] : functions) {
        checkFunction<float>(program, name, exact);
        checkFunction<double>(program, name, exact);
    }
}

} // namespace
} // namespace orochi::test
