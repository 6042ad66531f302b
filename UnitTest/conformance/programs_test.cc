// The C++ layer and the cache, with a real compiler.
#include "device.h"

#include <Orochi/GpuMemory.h>
#include <Test/Stopwatch.h>

namespace orochi::test {
namespace {

class Programs : public WithSources {};

TEST_P(Programs, TemplatesHeadersAndFlagsWork) {
    Oro::CompileOptions options;
    options.headers = {{"lib/factor.h", "#pragma once\n#include \"../unit.h\"\nconstexpr int kFactor = 3 * kUnit;"},
                       {"unit.h", "constexpr int kUnit = UNIT;"}};
    options.options = {"-DUNIT=2"};
    options.nameExpressions = {"n::scale<int>", "&n::last"};
    options.flags = oroCompileFastMath | oroCompileLineInfo;
    const Oro::Program program = Oro::Program::fromSource(R"(#include <lib/factor.h>
        #include "lib/factor.h"
        namespace n { __device__ int last; template <class T> __global__ void scale(T* v) { last = *v *= kFactor; } })",
                                                          options);
    const Oro::Buffer<int> value(Ints{7});
    program.kernel("n::scale<int>")(1, 1, nullptr, value);
    EXPECT_EQ(readInts(program.global<int>("&n::last"), 1), Ints{42});
    EXPECT_TEXT(thrownBy([&] { program.kernel("scale"); }), "name expression");
}

TEST_P(Programs, AnErrorNamesTheUsersFileAndLine) {
    m_folder.write("broken.h", "\n\nint broken = undeclared;");
    const std::string message =
        thrownBy([&] { Oro::Program::fromFile(platform::toPath(m_folder.write("main.cu", "#include \"broken.h\""))); });
    EXPECT_TEXT(message, "undeclared");
    EXPECT_TRUE(contains(message, "broken.h:3") || contains(message, "broken.h(3)")) << message;
}

TEST_P(Programs, FilesCompileHoweverTheyWereSaved) {
    const auto wide = [](const std::string& text, bool isBigEndian) {
        std::string bytes;
        for (const char c : text) bytes += isBigEndian ? std::string{'\0', c} : std::string{c, '\0'};
        return bytes;
    };
    m_folder.write("a b/mark.h", "\xEF\xBB\xBF#define A \\\r\n 1\r\n");
    m_folder.write("little.h", "\xFF\xFE" + wide("#define B 20\r\n", false));
    m_folder.write("big.h", "\xFE\xFF" + wide("#define C 300\n", true));
    const std::string text = "// caf\xE9\r#include \"a b\\mark.h\"\r\n#include \"little.h\"\n#include \"big.h\"" +
                             answering("A + B + C + 1000 * sizeof(\"\xE9\")");
    const std::string file = m_folder.write("latin.cu", text);
    std::filesystem::permissions(platform::toPath(file), std::filesystem::perms::owner_read);
    EXPECT_EQ(answerOf(Oro::Program::fromFile(platform::toPath(file))), 2321);
}

TEST_P(Programs, AChangedHeaderIsSeenThroughAMacroToo) {
    const std::string source =
        "#define NAME \"value.h\"\n#include NAME\n#include <OrochiDevice.h>" + answering("VALUE + sizeof(oro::int8_t)");
    const std::filesystem::path file = platform::toPath(m_folder.write("main.cu", source));
    for (const int value : {1, 2}) {
        m_folder.write("value.h", concat("#define VALUE ", value, '\n'));
        EXPECT_EQ(answerOf(Oro::Program::fromFile(file)), value + 1);
    }
}

TEST_P(Programs, AnIncludeCycleIsAnError) {
    m_folder.write("a.h", "#include \"b.h\"\n");
    m_folder.write("b.h", "#include \"a.h\"\n");
    EXPECT_TEXT(
        thrownBy([&] { Oro::Program::fromFile(platform::toPath(m_folder.write("main.cu", "#include \"a.h\""))); }),
        "oroErrorInvalidSource");
}

TEST_P(Programs, ABundleFromOroccRunsWithoutCompiling) {
    const std::string target = Oro::Device::fromHandle(m_device).target();
    const std::string source = m_folder.write("k.cu", answering("N"));
    const platform::ProcessResult made = runTool(
        "orocc", {source, "--arch", isCuda() ? "compute_75," + target : target, "-DN=12", "-o", m_folder / "k.orob"});
    ASSERT_TRUE(made.succeeded()) << made.output;
    EXPECT_EQ(answerOf(Oro::Program::loadFile(platform::toPath(m_folder / "k.orob"))), 12);
}

TEST_P(Programs, OrochiUtilsBehavesAsClientsExpect) {
    OrochiUtils utils;
    const std::string file = m_folder.write("add.cu", kAddSource);
    oroFunction add = utils.getFunctionFromFile(m_device, file.c_str(), "add", nullptr);
    ASSERT_TRUE(add);
    EXPECT_EQ(utils.getFunctionFromFile(m_device, file.c_str(), "add", nullptr), add);
    EXPECT_FALSE(utils.getFunctionFromString(m_device, "broken", "broken.cu", "add", nullptr, 0, nullptr, nullptr));
    oroModule own = nullptr;
    oroFunction ownAdd = utils.getFunction(m_device, kAddSource, "add.cu", "add", nullptr, 0, nullptr, nullptr, &own);

    orortcProgram program = nullptr;
    size_t size = 0;
    ASSERT_EQ(OrochiUtils::getProgram(m_device, kAddSource, "add.cu", nullptr, "add", &program), 0);
    ASSERT_ORO(orortcGetCodeSize(program, &size));
    std::string code(size, '\0');
    ASSERT_ORO(orortcGetCode(program, code.data()));
    ASSERT_ORO(orortcDestroyProgram(&program));
    oroFunction precompiled = utils.getFunctionFromPrecompiledBinary(m_folder.write("add.bin", code), "add");

    Oro::GpuMemory<int> memory;
    memory.copyFromHost(counting(64).data(), 64);
    memory.resize(128, true);
    memory.resize(64);
    const int amount = 2;
    const void* arguments[] = {Oro::arg_cast(memory.address()), &amount};
    Stopwatch hostWatch;
    OroStopwatch deviceWatch(nullptr);
    deviceWatch.start();
    for (oroFunction function : {add, ownAdd, precompiled}) OrochiUtils::launch1D(function, 33, arguments, 32);
    deviceWatch.stop();
    EXPECT_GT(deviceWatch.getMs(), 0);
    hostWatch.stop();
    EXPECT_GE(hostWatch.getCurrent(), hostWatch.getMs());
    EXPECT_EQ(memory.getData(), counting(64, 6));
    memory.reset();
    EXPECT_EQ(memory.getSingle(), 0);
    EXPECT_ORO(oroModuleUnload(own));
}

DEVICE_SUITE(Programs);

} // namespace
} // namespace orochi::test
