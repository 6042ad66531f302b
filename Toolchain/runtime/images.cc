#include "images.h"

#include "../../Orochi/abi/host_device.h"
#include "../../Orochi/compile/target.h"
#include "../../Orochi/platform/text.h"
#include "complaints.h"
#include "generic_targets.h"

#include <algorithm>
#include <cstring>

namespace orochi::runtime {
namespace {

using compile::Target;
using toolchain::CodeHeader;
using toolchain::ImageEntry;

struct Candidate {
    std::string target;
    std::string_view bytes;
    int fit;
    bool isGeneric;
};

std::string targetOf(const ImageEntry& entry) { return {entry.target, strnlen(entry.target, sizeof entry.target)}; }

// A file's bytes need not be aligned as the structs are.
template <class T>
T readAt(const CodeHeader* code, uint64_t offset) {
    T value;
    std::memcpy(static_cast<void*>(&value), reinterpret_cast<const char*>(code) + offset, sizeof value);
    return value;
}

oroError_t listImages(std::vector<ImageEntry>& entries, const CodeHeader* code) {
    if (!code) return fail(oroErrorNoBinaryForGpu, "a file was compiled as relocatable code, and had no device link");
    if (!isReadable(code)) return fail(oroErrorInvalidImage, "the device code is from another release of oroc++");
    const auto header = readAt<CodeHeader>(code, 0);
    const auto damaged = [] { return fail(oroErrorInvalidImage, "the device code is damaged"); };
    if (sizeof header + uint64_t{header.imageCount} * sizeof(ImageEntry) > header.size) return damaged();
    for (uint32_t i = 0; i < header.imageCount; ++i) {
        const auto entry = readAt<ImageEntry>(code, sizeof header + i * sizeof(ImageEntry));
        if (entry.offset > header.size || entry.size > header.size - entry.offset) return damaged();
        entries.push_back(entry);
    }
    return oroSuccess;
}

Candidate rate(const CodeHeader* code, const ImageEntry& entry, const Target& device) {
    Candidate candidate = {targetOf(entry), {reinterpret_cast<const char*>(code) + entry.offset, entry.size}, 0, false};
    Target target;
    if (const KeepLastFailure keep; compile::parseTarget(target, candidate.target) != oroSuccess) return candidate;
    candidate.isGeneric = device.kind == Target::Kind::Amd && isInFamily(device.processor(), target.processor());
    if (candidate.isGeneric) target.name.replace(0, target.processor().size(), device.processor());
    candidate.fit = target.fitFor(device);
    return candidate;
}

oroError_t failWithoutCode(const CodeHeader* code, const std::vector<ImageEntry>& entries, const Target& device) {
    std::string built;
    for (const ImageEntry& entry : entries) built += concat(built.empty() ? "" : ", ", targetOf(entry));
    return fail(oroErrorNoBinaryForGpu, concat(sourceNameOf(code), " has no code for this device, which is ",
                                               device.name, ". It was built for ", built.empty() ? "no device" : built,
                                               "; build it again with --targets=default,", device.processor()));
}

} // namespace

bool isDeviceCode(const void* image) {
    const CodeHeader expected;
    return image && std::strncmp(static_cast<const char*>(image), expected.magic, sizeof expected.magic) == 0;
}

bool isReadable(const CodeHeader* code) {
    return isDeviceCode(code) && readAt<CodeHeader>(code, 0).version == toolchain::kCodeVersion;
}

const char* sourceNameOf(const CodeHeader* code) {
    const auto header = readAt<CodeHeader>(code, 0);
    const char* const first = reinterpret_cast<const char*>(code);
    const bool isNamed = header.sourceName != 0 && header.sourceName < header.size &&
                         std::memchr(first + header.sourceName, 0, header.size - header.sourceName);
    return isNamed ? first + header.sourceName : "a file";
}

oroError_t loadBestImage(const CodeHeader* code, FunctionRef<oroError_t(const void* image)> load) {
    std::vector<ImageEntry> entries;
    Target device;
    ORO_TRY(listImages(entries, code));
    ORO_TRY(compile::getCurrentTarget(device));
    std::vector<Candidate> candidates;
    for (const ImageEntry& entry : entries)
        if (Candidate candidate = rate(code, entry, device); candidate.fit > 0)
            candidates.push_back(std::move(candidate));
    if (candidates.empty()) return failWithoutCode(code, entries, device);
    std::stable_sort(candidates.begin(), candidates.end(), [](const Candidate& a, const Candidate& b) {
        return std::pair(!a.isGeneric, a.fit) > std::pair(!b.isGeneric, b.fit);
    });
    if (contains(device.name, host::kCheckFeature) && !contains(candidates.front().target, host::kCheckFeature))
        sayOnce(concat(sourceNameOf(code), " has no code for the checking mode, so its kernels run unchecked"));

    oroError_t error = oroSuccess;
    for (const Candidate& candidate : candidates) {
        const std::string specific = candidate.isGeneric ? specialize(candidate.bytes, device.processor()) : "";
        if (!specific.empty() && load(specific.data()) == oroSuccess) return oroSuccess;
        error = load(candidate.bytes.data());
        if (error == oroSuccess || error == oroErrorOutOfMemory) return error;
    }
    return amendFailure(error,
                        concat(" (loading the code of ", sourceNameOf(code), " for ", candidates.back().target, ')'));
}

} // namespace orochi::runtime
