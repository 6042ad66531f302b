// What a command line makes of the jobs, as -### shows them, and what it must refuse.
#include "compiler_fixture.h"

namespace orochi::test {
namespace {

class DriverErrors : public DriverTest {};

TEST_F(DriverErrors, NameTheCause) {
    write("a.cu", "");
    write("notes.txt", "");
    write("loop.rsp", "@loop.rsp");
    write("quote.rsp", "-DA=\"1");
    const std::pair<const char*, const char*> cases[] = {
        {"", "there are no input files"},
        {"absent.cu", "there is no file absent.cu"},
        {". -c", ". is a folder"},
        {"notes.txt", "the name of notes.txt does not tell its language"},
        {"a.cu --use-fastest-math", "unknown option --use-fastest-math"},
        {"a.cu -o", "-o needs a value"},
        {"a.cu -rdc=yes", "-rdc=yes: \"yes\" is not one of true, false"},
        {"a.cu -x fortran", "\"fortran\" is not one of"},
        {"a.cu -maxrregcount many", "\"many\" is not a number"},
        {"a.cu -std=20", "-std=20 is not a standard"},
        {"a.cu -m32", "-m32: oroc++ does not support this option"},
        {"a.cu -lcufft", "-lcufft names a vendor's library, which oroc++ does not have"},
        {"a.cu -c -o a.cu", "the output a.cu is also an input"},
        {"a.cu -c -o absent/a.o", "cannot write absent/a.o: there is no folder"},
        {"a.cu a.cu -c -o a.o", "-o names one file for several sources"},
        {"a.cu -ptx --targets=sm_80,sm_90", "need one NVIDIA architecture"},
        {"@absent.rsp", "cannot read absent.rsp"},
        {"@loop.rsp", "loop.rsp includes itself"},
        {"@quote.rsp", "a quote is not closed in quote.rsp"}};
    for (const auto& [line, message] : cases) EXPECT_TEXT(errorOf(line), message) << line;
    EXPECT_EQ(read("a.cu"), "");
}

TEST_F(DriverErrors, AMissingPieceIsNamedWithItsRemedy) {
    write("a.cu", "");
    clearVariables();
    for (const char* name : {"ORO_CLANG", "ORO_LLD", "ORO_PTXAS", "ORO_LIBDEVICE", "ORO_OCML"})
        platform::setVariable(name, nullptr);
    setVariable("ORO_SYSTEM_ROOT", m_folder / "system");
    setVariable("ORO_DEPENDENCIES", m_folder / "tools");
    const auto plan = [&](const std::string& target) {
        return platform::runProcess({compiler(), "-###", "-c", "a.cu", "--targets=" + target}, 60, "PATH=/absent");
    };
    const auto expectMissing = [&](const std::string& target, const std::string& piece) {
        const Result result = plan(target);
        EXPECT_EQ(result.code, 1);
        EXPECT_TEXT(result.output, "cannot find " + piece);
        EXPECT_TEXT(result.output, "run: oroc++ --install-dependencies");
    };

    expectMissing("sm_80", "clang++ 22");
    write("system/usr/lib/llvm-22/bin/clang++-22", ""); // Debian's place
    expectMissing("sm_80", "libdevice");
    write("tools/nvvm/libdevice/libdevice.10.bc", "");
    expectMissing("sm_80", "ptxas");
    EXPECT_TRUE(worked(plan("compute_80")));
    write("system/usr/local/cuda/bin/ptxas", "");
    EXPECT_TRUE(worked(plan("sm_80")));

    expectMissing("gfx90a", "ocml.bc");
    for (const std::string name : {"ocml", "oclc_abi_version_600", "oclc_isa_version_90a"})
        write(concat("system/opt/rocm/amdgcn/bitcode/", name, ".bc"), "");
    expectMissing("gfx90a", "ld.lld 22");
    write("system/usr/lib/llvm-22/bin/ld.lld", "");
    EXPECT_TRUE(worked(plan("gfx90a")));

    setVariable("ORO_CLANG", m_folder.copy(write("script", "#!/bin/sh\necho 19.1.7\n"), "clang++"));
    EXPECT_TEXT(plan("sm_80").output, "has version 19.1.7, but clang 22 is needed");
    setVariable("ORO_CLANG", "/absent/clang++");
    EXPECT_TEXT(plan("sm_80").output, "ORO_CLANG names /absent/clang++, which does not exist");
}

TEST_F(DriverErrors, InstallingUsesCondaForgeAloneAndSparesOtherFiles) {
    const auto install = [&](const std::string& folder) {
        const std::string path = "PATH=" + (m_folder / "bin");
        return platform::runProcess({compiler(), "--install-dependencies", "--dependencies", folder}, 60, path.c_str());
    };
    for (const char* name : {"MAMBA_EXE", "CONDA_EXE"}) platform::setVariable(name, nullptr);
    EXPECT_TEXT(install("new").output, "needs micromamba, mamba or conda");

    m_folder.copy(write("script", "#!/bin/sh\nprintf '<%s>' \"$@\"\nexit 3\n"), "bin/mamba");
    const Result result = install("new");
    EXPECT_EQ(result.code, 1);
    EXPECT_TEXT(result.output, concat("<create><--yes><--prefix><", m_folder / "new",
                                      "><--override-channels><--channel><conda-forge><clang-22>"));
    EXPECT_TEXT(result.output, "mamba ended with status 3");
    EXPECT_TEXT(install("bin").output, "has other files");
}

class DriverOptions : public CompilerTest {
protected:
    DriverOptions() {
        for (const char* name : {"a.cu", "b.hip", "c.cpp", "d.c", "e.o"}) write(name, "");
    }

    static std::string jobsOf(Arguments arguments) {
        arguments.insert(arguments.end(), {"-###", "--targets=sm_80"});
        const Result result = compile(arguments);
        EXPECT_TRUE(worked(result));
        return result.output;
    }

    /// The first job that has this text, with a blank after its last word.
    static std::string jobWith(const std::string& jobs, const std::string& part) {
        for (const std::string& line : split(jobs, "\n"))
            if (contains(line + ' ', part)) return line + ' ';
        return "no job has " + part;
    }

    static std::string hostPass(const std::string& line) { return jobWith(jobsOf(words(line)), "--offload-host-only"); }

    static std::string devicePass(const std::string& line) {
        return jobWith(jobsOf(words(line)), "--offload-device-only");
    }

    static std::string link(const std::string& line) { return jobWith(jobsOf(words(line)), " -o a.out "); }
};

TEST_F(DriverOptions, EachHasItsShortAndLongForms) {
    for (const char* form : {"-DA=1", "-D A=1", "-D=A=1", "--define-macro A=1", "--define-macro=B,A=1"})
        EXPECT_TEXT(devicePass(concat("-c a.cu ", form)), " -DA=1 ") << form;
    for (const char* form : {"-Ix", "-I x", "-I=x", "--include-path=w,x", "-Xcompiler -Ix"})
        EXPECT_TEXT(devicePass(concat("-c a.cu ", form)), " -Ix ") << form;
    for (const char* form : {"-Xptxas -v", "-Xptxas=-v", "--ptxas-options=-O2,-v", "-res-usage"})
        EXPECT_TEXT(jobWith(jobsOf(words(concat("-c a.cu ", form))), "/ptxas "), " -v ") << form;
    for (const char* form : {"-Werror", "-Werror all-warnings", "--Werror=all-warnings"})
        EXPECT_TEXT(hostPass(concat(form, " a.cu -c")), " -Werror ") << form;
    for (const char* form : {"--default-stream per-thread", "-default-stream=per-thread"})
        EXPECT_TEXT(jobsOf(words(concat("-c c.cpp ", form))), "-DCUDA_API_PER_THREAD_DEFAULT_STREAM") << form;
}

TEST_F(DriverOptions, ThoseThatOnlyTuneNvccChangeNothing) {
    EXPECT_EQ(link("e.o --expt-relaxed-constexpr -extended-lambda -m64 -Xcudafe --diag_suppress=177 -t0 --threads 4 "
                   "-diag-suppress 550 -Wno-deprecated-gpu-targets -Xfatbin=-compress-all -lineinfo -cudart shared"),
              link("e.o"));
}

TEST_F(DriverOptions, TheHostsReachOnlyWhatTheyConcern) {
    const std::string jobs = jobsOf({"a.cu", "c.cpp", "-O2", "-Xcompiler", "-fPIC,-Wall -funsigned-char", "-pthread",
                                     "--compiler-options=\"-Wl,-z,now\"", "-Xcompiler=-fno-gnu-unique"});
    for (const char* job : {"--offload-host-only", " c.cpp "})
        for (const char* option : {" -O2 ", " -fPIC ", " -Wall ", " -funsigned-char ", " -pthread "})
            EXPECT_TEXT(jobWith(jobs, job), option);
    EXPECT_TEXT(jobWith(jobs, "--offload-device-only"), " -funsigned-char ");
    EXPECT_FALSE(contains(jobWith(jobs, "--offload-device-only"), " -fPIC "));
    EXPECT_TEXT(jobWith(jobs, " -Wl,-z,now "), " -o a.out ");
    EXPECT_FALSE(contains(jobs, "-fno-gnu-unique"));
    EXPECT_TEXT(link("e.o -forward-unknown-to-host-compiler --no-undefined"), " --no-undefined ");
}

TEST_F(DriverOptions, TheLinkKeepsItsOrderAndOurRuntimeComesFirst) {
    const std::string line = link("-L/vendor -lfirst -Xlinker --as-needed,-rpath,/a e.o -lcudart -Wl,-z,now -l last");
    EXPECT_TEXT(line,
                "lib64 -L/vendor -lfirst -Xlinker --as-needed -Xlinker -rpath -Xlinker /a e.o -Wl,-z,now -llast ");
    EXPECT_TEXT(line, " -lcudart_static ");
    EXPECT_FALSE(contains(link("e.o -cudart none"), "-lcudart"));
}

TEST_F(DriverOptions, ANamedCompilerTakesThePlainFilesAndTheLink) {
    const std::string named = write("bin/g++", "");
    const std::string jobs = jobsOf({"-ccbin", m_folder / "bin", "a.cu", "c.cpp", "d.c", "-std=c++11"});
    for (const char* job : {" c.cpp ", " d.c ", " -o a.out "}) EXPECT_TEXT(jobWith(jobs, job), named);
    EXPECT_TEXT(jobWith(jobs, " c.cpp "), " -std=c++11 ");
    EXPECT_FALSE(contains(jobWith(jobs, " d.c "), "-std="));
    EXPECT_TEXT(jobWith(jobs, "--offload-host-only"), " -std=gnu++17 ");
    EXPECT_TEXT(hostPass("-c a.cu --std c++20"), " -std=gnu++20 ");
    EXPECT_TEXT(errorOf("e.o -ccbin absent-g++"), "-ccbin names absent-g++, which does not exist");
}

TEST_F(DriverOptions, AVendorsHeadersComeAfterOurs) {
    write("cuda/include/cuda_runtime_api.h", "");
    EXPECT_TEXT(devicePass("-c a.cu -Icuda/include"), " -idirafter cuda/include ");
    EXPECT_TEXT(jobsOf(words("-c c.cpp -isystem=cuda/include")), " -idirafter cuda/include ");
}

TEST_F(DriverOptions, ResponseFilesMayBeSavedInAnyWay) {
    write("outer.rsp", "\xEF\xBB\xBF-c a.cu\r\n\"-Itwo words\" \\\r\n--options-file wide.rsp\r\n");
    write("wide.rsp", std::string("\xFF\xFE-\0D\0\xE9\0\r\0\n\0", 12));
    EXPECT_TEXT(hostPass("@outer.rsp"), " \"-Itwo words\" -D\xC3\xA9 ");
}

TEST_F(DriverOptions, TheLanguageFollowsTheNameTheIncludesAndTheOptions) {
    write("include/common.h", "#ifndef COMMON_H\n#define COMMON_H\n#include <hip/hip_runtime.h>\n#endif\n");
    write("always.cpp", "\xEF\xBB\xBF#include <common.h>\r\n");
    write("always.cu", "#include \"include/common.h\"\n");
    write("sometimes.cu", "#ifdef USE_HIP\n#include <hip/hip_runtime.h>\n#endif\n");
    const auto languageOf = [](const std::string& jobs) {
        return contains(jobs, " -D__ORO_HIP ") ? "HIP" : contains(jobs, " -D__ORO_CUDA ") ? "CUDA" : "plain";
    };
    const std::pair<const char*, const char*> cases[] = {{"a.cu", "CUDA"},
                                                         {"b.hip", "HIP"},
                                                         {"c.cpp", "plain"},
                                                         {"always.cpp -Iinclude", "HIP"},
                                                         {"always.cu", "HIP"},
                                                         {"sometimes.cu", "CUDA"},
                                                         {"-x cu always.cu", "CUDA"},
                                                         {"c.cpp -x cu", "CUDA"},
                                                         {"-x hip a.cu e.o", "HIP"},
                                                         {"-x c++ a.cu", "plain"},
                                                         {"c.cpp --offload-arch=gfx90a", "HIP"}};
    for (const auto& [line, language] : cases) EXPECT_STREQ(languageOf(jobsOf(words(line))), language) << line;

    std::filesystem::create_symlink(platform::toPath(compiler()), "hipcc");
    EXPECT_STREQ(languageOf(run(words("./hipcc -### c.cpp")).output), "HIP");
    EXPECT_STREQ(languageOf(run(words("./hipcc -### d.c")).output), "plain");
}

TEST_F(DriverOptions, AMacrosTextStaysText) {
    write("main.cpp", "#include <cstdio>\nint main() { std::printf(\"%s %d %d %d\", TEXT, LAST(1, 2), A + B, LIST); }");
    const Result result = compile(
        {"main.cpp", "-DTEXT=\"a, b $HOME `c` ;\"", "-DLAST(a,b)=b", "-DA=1,B=2", "-DLIST=(4,5)", "-w", "-run"});
    EXPECT_EQ(result.output, "a, b $HOME `c` ; 2 3 5");
}

} // namespace
} // namespace orochi::test
