#include "library_kernels.h"

#include "../../Orochi/compile/builtin_headers.h"
#include "../../Orochi/compile/store/disk_cache.h"
#include "../../Orochi/platform/files.h"
#include "../../Orochi/platform/hash.h"
#include "../../Orochi/platform/system.h"
#include "../../Orochi/platform/text.h"

#include <algorithm>

namespace orochi::toolchain {
namespace {

bool namesLibrary(const Request& request, std::string_view ending) {
    return std::any_of(request.inputs.begin(), request.inputs.end(), [&](const Input& input) {
        const std::string name =
            input.kind == Input::Kind::Library ? "lib" + input.text : platform::fileNameOf(input.text);
        return input.language.empty() &&
               (startsWith(name, concat("libcu", ending)) || startsWith(name, concat("libhip", ending)));
    });
}

} // namespace

LibraryKernels::LibraryKernels(Plan& plan, const Request& request, const Installation& installation)
    : m_plan(plan), m_request(request), m_installation(installation), m_passes(plan, m_options, installation) {
    m_options.passes = request.options.passes;
    m_options.hostTriple = request.options.hostTriple;
    m_options.language = {"-std=gnu++17"};
}

std::string LibraryKernels::planCode(const std::string& name, Plan::Ids& jobs) {
    const std::string source = concat(m_installation.includeFolder(), "/oro_libraries/kernels/", name, ".h");
    const platform::FileStatus driver = platform::statusOf(platform::executablePath());
    std::string key = concat(readWholeFile(source), compile::builtInHeadersDigest(), driver.size, ' ', driver.modified,
                             m_installation.root(), join(m_installation.clang(m_options.hostTriple), " "));
    for (const DevicePass& pass : m_options.passes)
        for (const compile::Target& made : pass.made) key += concat(' ', pass.target.name, '>', made.name);
    const std::string folder = compile::DiskCache("").folder();
    std::string code = m_plan.temporary(name + ".fatbin");
    const std::string kept = concat(folder, '/', name, '-', toText(digestOf(key)), ".fatbin");

    // The file starts with the digest of the rest.
    const auto seal = [](std::string_view bytes) { return toText(digestOf(bytes)); };
    const size_t sealSize = seal("").size();
    const std::string found =
        folder.empty() || !platform::isOwnedByUser(kept) ? "" : platform::readFile(kept, 1U << 28U).value_or("");
    if (found.size() > sealSize && startsWith(found, seal(std::string_view(found).substr(sealSize)))) {
        jobs = {m_plan.step("take " + kept, [=] { writeWholeFile(code, found.substr(sealSize)); })};
        return code;
    }
    const auto keep = [=] {
        const std::string bytes = readWholeFile(code);
        if (!folder.empty() && platform::makePrivateFolder(folder)) platform::writeFile(kept, seal(bytes) + bytes);
    };
    jobs = {m_plan.step("keep " + kept, keep, m_passes.compile({source}, Passes::Product::DeviceCode, code).jobs)};
    return code;
}

Arguments LibraryKernels::planObjects(Plan::Ids& jobs) {
    Arguments objects;
    for (const auto& [name, ending] : {std::pair("blas", "blas"), std::pair("random", "rand")}) {
        if (!namesLibrary(m_request, ending)) continue;
        m_plan.startSource();
        Plan::Ids after;
        const std::string code = planCode(name, after), wrapper = m_plan.temporary(concat(name, ".c"));
        // This is a KernelSource.
        const std::string text =
            concat("static const _Alignas(16) unsigned char code[] = {\n#embed <", platform::fileNameOf(code),
                   ">\n};\nconst void* const oro_", name, "_kernels[2] = {code};\n");
        after.push_back(m_plan.step("write " + wrapper, [=] { writeWholeFile(wrapper, text); }));
        objects.push_back(m_plan.temporary(concat(name, "_kernels.o")));
        Arguments command = m_installation.clang(m_options.hostTriple);
        append(command, {"-w", "-fvisibility=hidden", "-fdata-sections", "--embed-dir=" + platform::folderOf(code),
                         "-c", "-x", "c", wrapper, "-o", objects.back()});
        if (contains(m_options.hostTriple, "linux")) command.emplace_back("-fPIC");
        jobs.push_back(m_plan.run(command, after));
    }
    return objects;
}

} // namespace orochi::toolchain
