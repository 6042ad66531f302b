// What oroc++ writes and prints as it builds.
#include "compiler_fixture.h"

#include <algorithm>

namespace orochi::test {
namespace {

class DriverBuild : public CompilerTest {
protected:
    DriverBuild() {
        setVariable("ORO_TARGETS", "host32");
        platform::makePrivateFolder(m_folder / "tmp");
        setVariable("TMPDIR", m_folder / "tmp");
    }

    ~DriverBuild() override {
        EXPECT_EQ(platform::listFolder(m_folder / "tmp"), Arguments());
        platform::setVariable("TMPDIR", nullptr);
    }

    static size_t countOf(const std::string& text, const std::string& part) {
        size_t count = 0;
        for (size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
        return count;
    }

    /// A source whose function of this name gives a number that a kernel has stored.
    void writeKernel(const std::string& name, int number) const {
        write(name + ".cu", concat("static __global__ void store(int* to) { *to = ", number, "; }\nint ", name, R"(() {
            int *onDevice, number = 0;
            cudaMalloc(&onDevice, sizeof number);
            store<<<1, 1>>>(onDevice);
            cudaMemcpy(&number, onDevice, sizeof number, cudaMemcpyDeviceToHost);
            return number;
        })"));
    }
};

TEST_F(DriverBuild, ADependencyFileListsWhatEveryPassRead) {
    for (const char* name : {"only device.h", "only$host.h", "system/third.h"}) write(name, "");
    write("a.cu", "#ifdef __CUDA_ARCH__\n#include \"only device.h\"\n#else\n#include \"only$host.h\"\n#endif\n"
                  "#include <third.h>\n#include <stdio.h>\n");
    platform::makePrivateFolder(m_folder / "out");
    ASSERT_TRUE(builds("-c a.cu -isystem system -MD -odir out"));
    const std::string rule = read("out/a.d");
    EXPECT_TRUE(startsWith(rule, "out/a.o: a.cu ")) << rule;
    for (const char* name : {"only\\ device.h", "only$$host.h", "system/third.h", "/usr/include/stdio.h"})
        EXPECT_EQ(countOf(rule, name), 1U) << name;

    Arguments lines = split(compile(words("-MM -MP -MT goal a.cu -isystem system")).output, "\n");
    for (std::string& line : lines)
        if (endsWith(line, " \\")) line.resize(line.size() - 2);
    std::sort(lines.begin(), lines.end());
    EXPECT_EQ(lines, Arguments({"goal: a.cu", "only$$host.h", "only$$host.h:", "only\\ device.h", "only\\ device.h:"}));
    EXPECT_FALSE(platform::exists("a.o"));
}

TEST_F(DriverBuild, PlainFilesArePreprocessedAndListedToo) {
    write("value.h", "#define VALUE 41\n");
    write("a.cpp", "#include \"value.h\"\n#include <cuda_runtime.h>\nint a = VALUE + __CUDACC_VER_MAJOR__;\n");
    write("b.c", "#ifndef __cplusplus\nint b;\n#endif\n");
    const std::string text = compile(words("-E a.cpp b.c")).output;
    EXPECT_TEXT(text, "int a = 41 + 12;");
    EXPECT_TEXT(text, "int b;");
    ASSERT_TRUE(builds("-c a.cpp -MMD -MF rule -o /dev/null"));
    EXPECT_EQ(read("rule"), "/dev/null: a.cpp \\\n  value.h\n");
    EXPECT_FALSE(platform::isFile("/dev/null"));
}

TEST_F(DriverBuild, EachDiagnosticAppearsOnce) {
    write("old.h", "[[deprecated]] inline int old() { return 0; }\ninline int user() { return old(); }\n");
    write("a.cu", "#include \"old.h\"\n");
    const Result result = compile(words("-c a.cu --targets=compute_75,compute_80"));
    ASSERT_TRUE(worked(result));
    for (const char* part : {"In file included from a.cu:1", "warning: 'old' is deprecated", "note: 'old' has been"})
        EXPECT_EQ(countOf(result.output, part), 1U) << result.output;
    EXPECT_EQ(countOf(result.output, "generated"), 0U) << result.output;
}

TEST_F(DriverBuild, AnErrorOfSomePassesNamesThemAndLeavesNoOutput) {
    write("a.cu", "int everywhere = first;\n#if __CUDA_ARCH__ == 750\nint here = second;\n#endif\n");
    write("a.o", "stale");
    const std::string printed = errorOf("-c a.cu -MD --targets=compute_75,compute_80");
    EXPECT_EQ(countOf(printed, "undeclared identifier 'first'"), 1U) << printed;
    EXPECT_EQ(countOf(printed, "undeclared identifier 'second'"), 1U) << printed;
    EXPECT_EQ(countOf(printed, "when compiling for"), 1U) << printed;
    EXPECT_TRUE(endsWith(printed, "_75\n")) << printed;
    EXPECT_FALSE(platform::exists("a.o") || platform::exists("a.d"));
}

TEST_F(DriverBuild, ASignalStopsTheJobsAndLeavesNothing) {
    write("a.cpp", "");
    m_folder.copy(write("script", "#!/bin/sh\necho part >a.o\nkill -TERM $PPID\nexec sleep 100\n"), "slow++");
    const Result result = platform::runProcess({compiler(), "-ccbin", "./slow++", "-c", "a.cpp"}, 50);
    EXPECT_EQ(result.end, Result::End::Crashed);
    EXPECT_EQ(result.code, 15);
    EXPECT_FALSE(platform::exists("a.o"));
}

TEST_F(DriverBuild, JobsRunSideBySide) {
    for (const char* name : {"a.cpp", "b.cpp"}) write(name, "");
    // Each waits for the other to start.
    m_folder.copy(write("script", "#!/bin/sh\necho >>started\nuntil [ $(wc -l <started) = 2 ]; do sleep 0.01; done\n"),
                  "meet++");
    EXPECT_TRUE(worked(platform::runProcess({compiler(), "-ccbin=./meet++", "-c", "-t2", "a.cpp", "b.cpp"}, 50)));
}

TEST_F(DriverBuild, LibrariesAndTheHostsCompilerLink) {
    writeKernel("inArchive", 3);
    writeKernel("inShared", 4);
    write("main.cpp", "#include <cstdio>\nint inArchive(), inShared();\n"
                      "int main() { std::printf(\"%d %d\", inArchive(), inShared()); }");
    ASSERT_TRUE(builds("-lib -rdc=true inArchive.cu -o libarchive.a"));
    ASSERT_TRUE(builds("-shared inShared.cu -o libshared.so"));
    const std::string libraries = " -L. -larchive -lshared -Wl,-rpath,$ORIGIN";
    ASSERT_TRUE(builds("main.cpp -o app -lcudart -lcuda" + libraries));
    EXPECT_EQ(outputOf("app"), "3 4");

    ASSERT_TRUE(builds("-dlink -L. -larchive"));
    Arguments command = words(concat("c++ main.cpp a_dlink.o -o other", libraries, " -lcudart -lcudadevrt"));
    command.push_back(concat("-L", toolkit(), "/lib64"));
    ASSERT_TRUE(worked(run(command)));
    EXPECT_EQ(outputOf("other"), "3 4");
}

TEST_F(DriverBuild, OpenMpWorksInHostCode) {
    write("main.cu", R"(#include <omp.h>
        #include <stdio.h>
        int main(int, char** words) {
            int count = 0;
            #pragma omp parallel num_threads(3) reduction(+ : count)
            count += omp_get_thread_num();
            printf("%s %d", words[1], count);
            return 7;
        })");
    const Result result = compile(words("main.cu -Xcompiler -fopenmp -lgomp -run -run-args sum"));
    EXPECT_EQ(result.output, "sum 3");
    EXPECT_EQ(result.code, 7);
}

TEST_F(DriverBuild, DeviceCodeAloneAndKeptFiles) {
    write("a.cu", "extern \"C\" __global__ void store(int* to) { *to = 1; }");
    ASSERT_TRUE(builds("-ptx a.cu -arch=sm_86 -keep --keep-dir kept"));
    EXPECT_TEXT(read("a.ptx"), ".target sm_86");
    EXPECT_FALSE(platform::listFolder("kept/a.cu.keep").empty());
    ASSERT_TRUE(builds("-cubin a.cu -arch=sm_86"));
    EXPECT_TRUE(startsWith(read("a.cubin"), "\177ELF"));
}

TEST_F(DriverBuild, ACMakeProjectNeedsOnlyTheCompilersPath) {
    const std::string project = sourceFile("UnitTest/consumers/cuda_project");
    const Result configured = run({ORO_TEST_CMAKE, "-S", project, "-B", "out", "-DCMAKE_CUDA_COMPILER=" + compiler()});
    ASSERT_TRUE(worked(configured));
    EXPECT_TEXT(configured.output, "The CUDA compiler identification is NVIDIA 12.9.0");
    EXPECT_TEXT(configured.output, concat("The runtime is ", toolkit(), "/lib"));
    ASSERT_TRUE(worked(run({ORO_TEST_CMAKE, "--build", "out"})));
    EXPECT_EQ(outputOf("out/app"), "42 on 1 device\n");
}

} // namespace
} // namespace orochi::test
