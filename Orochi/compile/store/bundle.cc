#include "bundle.h"

#include "../../core/code_size.h"
#include "../../core/common.gen.h"
#include "../../core/errors.h"
#include "../../platform/hash.h"
#include "../../platform/text.h"
#include "../encoding.h"

#include <algorithm>
#include <optional>
#include <set>

namespace orochi::compile {
namespace {

constexpr std::string_view kBundleMagic = "OROBUNDL";
constexpr uint64_t kBundleVersion = 1;
constexpr size_t kBundleHeaderSize = 24;

void putNumber(std::string& bytes, uint64_t number) {
    for (unsigned shift = 0; shift < 64; shift += 8) bytes += static_cast<char>(number >> shift);
}

void putText(std::string& bytes, const std::string& text) {
    putNumber(bytes, text.size());
    bytes += text;
}

struct FieldReader {
    std::string_view rest;
    bool isWhole = true;

    std::string_view take(uint64_t size) {
        isWhole &= size <= rest.size();
        const std::string_view taken = rest.substr(0, isWhole ? size : 0);
        rest.remove_prefix(taken.size());
        return taken;
    }
    uint64_t number() { return Bytes(take(8)).at<uint64_t>(0); }
    std::string text() { return std::string(take(number())); }
};

oroError_t rejectBundle(const std::string& reason) {
    return fail(oroErrorInvalidImage, "the bundle is damaged: " + reason);
}

oroError_t readPlainImage(Image& image, std::string_view bytes) {
    if (const uint64_t size = declaredCodeSize(Bytes(bytes))) {
        if (size > bytes.size())
            return fail(oroErrorInvalidImage,
                        concat("the code object is cut short: it has ", bytes.size(), " of ", size, " bytes"));
        image.code = bytes;
        return oroSuccess;
    }
    if (decodeSource(image.code, bytes, "") == oroSuccess && contains(image.code, ".version") &&
        contains(image.code, ".target"))
        return oroSuccess;
    return fail(oroErrorInvalidImage, "this is not a bundle, a cubin, PTX, a fatbin or an AMD code object");
}

} // namespace

bool isBundle(std::string_view bytes) { return startsWith(bytes, kBundleMagic); }

std::string writeBundle(const Bundle& bundle) {
    std::string body;
    putText(body, bundle.note);
    putNumber(body, bundle.images.size());
    for (const Image& image : bundle.images) {
        for (const std::string* field : {&image.program, &image.target, &image.code, &image.log}) putText(body, *field);
        putNumber(body, image.loweredNames.size());
        for (const auto& [expression, lowered] : image.loweredNames) {
            putText(body, expression);
            putText(body, lowered);
        }
    }
    std::string bytes(kBundleMagic);
    putNumber(bytes, kBundleVersion);
    putNumber(bytes, kBundleHeaderSize + body.size() + sizeof(Digest));
    bytes += body;
    for (const uint64_t word : digestOf(bytes)) putNumber(bytes, word);
    return bytes;
}

oroError_t readBundle(Bundle& bundle, std::string_view bytes) {
    if (!isBundle(bytes)) return fail(oroErrorInvalidImage, "this is not a bundle");
    const uint64_t size = (std::max)(Bytes(bytes).at<uint64_t>(16), uint64_t{kBundleHeaderSize + sizeof(Digest)});
    if (size > bytes.size()) return rejectBundle(concat("it has ", bytes.size(), " of its ", size, " bytes"));
    if (const uint64_t version = Bytes(bytes).at<uint64_t>(8); version != kBundleVersion)
        return fail(oroErrorInvalidImage,
                    concat("the bundle has format ", version, " and this Orochi reads format ", kBundleVersion));
    const std::string_view covered = bytes.substr(0, size - sizeof(Digest));

    // Reading comes first, so that a refusal can still name the targets.
    FieldReader reader = {covered.substr(kBundleHeaderSize)};
    Bundle read = {reader.text(), {}};
    std::vector<std::string> targets;
    for (uint64_t images = reader.number(); images != 0 && reader.isWhole; --images) {
        Image& image = read.images.emplace_back();
        for (std::string* field : {&image.program, &image.target, &image.code, &image.log}) *field = reader.text();
        for (uint64_t names = reader.number(); names != 0 && reader.isWhole; --names) {
            std::string expression = reader.text();
            image.loweredNames[expression] = reader.text();
        }
        const KeepLastFailure keep;
        if (Target target; parseTarget(target, image.target) == oroSuccess &&
                           std::count(targets.begin(), targets.end(), image.target) == 0 && targets.size() < 64)
            targets.push_back(image.target);
    }
    if (digestOf(covered) != Digest{Bytes(bytes).at<uint64_t>(size - 16), Bytes(bytes).at<uint64_t>(size - 8)})
        return rejectBundle("its checksum is wrong" +
                            (targets.empty() ? "" : "; it was built for " + join(targets, ", ")));
    if (!reader.isWhole || !reader.rest.empty()) return rejectBundle("its fields do not add up to its size");
    bundle = std::move(read);
    return oroSuccess;
}

oroError_t chooseImage(Image& image, std::string_view bytes, const char* program, const Target& device) {
    if (!isBundle(bytes)) return readPlainImage(image, bytes);
    Bundle bundle;
    ORO_TRY(readBundle(bundle, bytes));
    std::set<std::string> programs;
    std::vector<std::string> targets;
    int bestFit = 0;
    for (Image& candidate : bundle.images) {
        programs.insert(candidate.program);
        if (program && candidate.program != program) continue;
        targets.push_back(candidate.target);
        // A later release may know targets that this one does not.
        const KeepLastFailure keep;
        Target target;
        if (parseTarget(target, candidate.target) != oroSuccess || target.fitFor(device) <= bestFit) continue;
        bestFit = target.fitFor(device);
        image = std::move(candidate);
    }
    if (program ? targets.empty() : programs.size() > 1)
        return fail(oroErrorNotFound,
                    concat("name one of the bundle's programs: ", join({programs.begin(), programs.end()}, ", ")));
    if (bestFit != 0) return oroSuccess;
    return fail(oroErrorNoBinaryForGpu, concat("the bundle has no code for this ", device.name, " device; it has ",
                                               targets.empty() ? "none" : join(targets, ", ")));
}

} // namespace orochi::compile

oroError_t orochi::common::BundleListPrograms(const void* bytes, size_t size, const char* targetName,
                                              oroProgramVisitor visit, void* userData) {
    compile::Bundle bundle;
    compile::Target device;
    ORO_TRY(compile::readBundle(bundle, {static_cast<const char*>(bytes), size}));
    if (targetName) ORO_TRY(compile::parseTarget(device, targetName));
    std::set<std::string> programs;
    for (const compile::Image& image : bundle.images) {
        const KeepLastFailure keep;
        compile::Target target;
        if (!targetName || (compile::parseTarget(target, image.target) == oroSuccess && target.fitFor(device) != 0))
            programs.insert(image.program);
    }
    for (const std::string& program : programs) visit(program.c_str(), userData);
    return oroSuccess;
}
