// Finding kernels by name, rebuilding, building in the background and linking.
#include "device.h"

#include <Orochi/OrochiUtils.h>

#include <set>
#include <thread>

namespace orochi::test {
namespace {

using platform::toPath;

class Building : public WithSources {};

TEST_P(Building, AKernelIsFoundByItsPlainName) {
    const Oro::Program program = Oro::Program::fromSource(R"(
        namespace render { __device__ int frames = 3; __global__ void k(int* out) { *out = frames; } }
        namespace a { __global__ void twice(int*) {} }
        namespace b { __global__ void twice(int*) {} }
        __global__ void overloaded(int*) {}
        __global__ void overloaded(float*) {})");
    EXPECT_EQ(answerOf(program), 3);
    EXPECT_NE(program.kernel("a::twice").handle(), program.kernel("b::twice").handle());
    EXPECT_TEXT(thrownBy([&] { program.kernel("twice"); }), "ambiguous");
    EXPECT_TEXT(thrownBy([&] { program.kernel("overloaded"); }), "ambiguous");
    EXPECT_TEXT(thrownBy([&] { program.kernel("absent"); }), "a::twice, b::twice, overloaded, render::k");
    OrochiUtils utils;
    EXPECT_TRUE(utils.getFunction(m_device, "__global__ void plain(int) {}", "plain.cu", "plain", nullptr));
}

TEST_P(Building, AUsersMacroReachesOnlyTheUsersCode) {
    Oro::CompileOptions options;
    options.options = {"-DT=short", "-Dvalue=5", "-D", "Size=2"};
    EXPECT_EQ(answerOf(Oro::Program::fromSource(
                  "#include <OrochiDevice.h>\n#include <cooperative_groups.h>\n#include <array>" +
                      answering("sizeof(T) * value * Size"),
                  options)),
              20);
}

TEST_P(Building, AnOlderStandardStillGetsTheHeaders) {
    Oro::CompileOptions options;
    options.options = {"-std=c++14"};
    EXPECT_EQ(answerOf(Oro::Program::fromSource("#include <limits>" + answering("std::numeric_limits<int8_t>::max()"),
                                                options)),
              127);
}

TEST_P(Building, AFlagTurnsTheAdditionsOff) {
    Oro::CompileOptions options;
    options.flags = oroCompileNoAdditions;
    EXPECT_EQ(answerOf(Oro::Program::fromSource(answering("sizeof(uint16_t)"))), 2);
    EXPECT_TEXT(thrownBy([&] { Oro::Program::fromSource(answering("sizeof(uint16_t)"), options); }), "uint16_t");
    EXPECT_EQ(
        answerOf(Oro::Program::fromSource("#include <OrochiDevice.h>" + answering("sizeof(oro::uint16_t)"), options)),
        2);
}

TEST_P(Building, EqualRequestsShareOneModule) {
    const std::string source = answering("7");
    std::vector<std::optional<Oro::Program>> programs(8);
    std::vector<std::thread> threads;
    threads.reserve(programs.size());
    for (std::optional<Oro::Program>& program : programs)
        threads.emplace_back([&] {
            Oro::Device::fromHandle(m_device).select();
            program = Oro::Program::fromSource(source);
        });
    for (std::thread& thread : threads) thread.join();
    std::set<oroFunction_t> functions;
    for (const std::optional<Oro::Program>& program : programs) functions.insert(program->kernel("k").handle());
    EXPECT_EQ(functions.size(), 1U);
}

TEST_P(Building, AnEditIsNoticedAndAFailedRebuildKeepsTheOldCode) {
    const std::string header = m_folder.write("late/value.h", "#define VALUE 1");
    const std::string main = m_folder.write("main.cu", "#include <value.h>" + answering("VALUE"));
    Oro::CompileOptions options;
    options.options = {"-I" + m_folder / "early", "-I" + m_folder / "late"};
    Oro::Program program = Oro::Program::fromFile(toPath(main), options);
    EXPECT_EQ(program.files(), (std::vector{toPath(main), toPath(header)}));
    EXPECT_FALSE(program.hasChanged());

    m_folder.write("late/value.h", "#define VALUE ?");
    EXPECT_TRUE(program.hasChanged());
    EXPECT_TEXT(thrownBy([&] { program.rebuild(); }), "main.cu");
    EXPECT_FALSE(program.hasChanged()) << "a frame loop does not compile the same error again";
    EXPECT_EQ(answerOf(program), 1);

    const Oro::Program old = program;
    m_folder.write("early/value.h", "#define VALUE 2");
    EXPECT_TRUE(program.hasChanged());
    program.rebuild();
    EXPECT_EQ(answerOf(program), 2);
    EXPECT_EQ(answerOf(old), 1);
    EXPECT_FALSE(program.hasChanged());
}

TEST_P(Building, ProgramsBuildInTheBackgroundForTheCallersContext) {
    std::vector<Oro::PendingProgram> pending;
    pending.reserve(4);
    for (int i = 0; i < 4; ++i) pending.push_back(Oro::PendingProgram::fromSource(answering(concat(100 + i))));
    const auto broken = Oro::PendingProgram::fromSource(answering("undeclared"));
    Oro::PendingProgram::fromSource(answering("104")); // abandoned at once
    while (!pending[0].isReady()) std::this_thread::yield();
    const Oro::Context other(Oro::Device::fromHandle(m_device));
    for (int i = 0; i < 4; ++i) EXPECT_EQ(answerOf(pending[i].get()), 100 + i);
    EXPECT_TEXT(thrownBy([&] { broken.get(); }), "undeclared");
    EXPECT_TEXT(thrownBy([] { Oro::PendingProgram::fromFile("absent.cu").get(); }), "cannot read absent.cu");
}

DEVICE_SUITE(Building);

using Linking = WithSources;

TEST_P(Linking, SeveralSourcesBecomeOneProgram) {
    const auto main = Oro::ProgramPart::fromSource("extern __device__ int base; __device__ int scale(int);" +
                                                   answering("scale(base)"));
    const auto library = [&](int factor) {
        return toPath(m_folder.write(
            "library.cu",
            concat("#include <cstdint>\n__device__ int base = 7; __device__ int scale(int32_t x) { return x * ", factor,
                   "; }")));
    };
    Oro::Program program = Oro::Program::link({main, Oro::ProgramPart::fromFile(library(2))});
    EXPECT_EQ(answerOf(program), 14);
    library(3);
    EXPECT_TRUE(program.hasChanged());
    program.rebuild();
    EXPECT_EQ(answerOf(program), 21);
    EXPECT_TEXT(thrownBy([&] { Oro::Program::link({main}); }), isCuda() ? "scale" : "needs one definition");
    EXPECT_TEXT(thrownBy([&] { Oro::Program::fromSource("__device__ int absent();" + answering("absent()")); }),
                "link");
}

TEST_P(Linking, AKernelLaunchesAChildOrIsToldWhyNot) {
    const std::string source =
        "__global__ void child(int* out) { *out = 5; }\n__global__ void k(int* out) { child<<<1, 1>>>(out); }";
    const std::string error = thrownBy([&] { EXPECT_EQ(answerOf(Oro::Program::fromSource(source)), 5); });
    if (contains(error, "Install the toolkit")) GTEST_SKIP() << error;
    EXPECT_TEXT(error, isCuda() ? "nothing" : "launch it from the host");
}

TEST_P(Linking, RefusedPtxComesWithTheDriversLog) {
    if (!isCuda()) GTEST_SKIP() << "PTX is NVIDIA's";
    const std::string ptx =
        ".version 7.0\n.target sm_50\n.address_size 64\n.visible .entry k() { mov.u32 nosuch, 1; ret; }\n";
    EXPECT_TEXT(thrownBy([&] { Oro::Program::load(ptx.c_str(), ptx.size() + 1); }), "nosuch");
}

DEVICE_SUITE(Linking);

} // namespace
} // namespace orochi::test
