// libFuzzer's entry point for every parser: of sources, bundles, cache entries, code objects, signatures, lists of
// primitives, and the host device's preprocessed source and assembly.
#include <HostDevice/compiler/assembly.h>
#include <HostDevice/compiler/link.h>
#include <HostDevice/compiler/rewrite.h>
#include <Orochi/compile/compilers/kernel_names.h>
#include <Orochi/compile/compilers/signatures.h>
#include <Orochi/compile/encoding.h>
#include <Orochi/compile/probes.h>
#include <Orochi/compile/sources/macros.h>
#include <Orochi/compile/store/bundle.h>
#include <Orochi/platform/hash.h>
#include <ParallelPrimitives/common/variant_list.h>
#include <Toolchain/passes/lenience.h>

#include <cstdlib>

using namespace orochi::compile;

static void require(bool holds) {
    if (!holds) std::abort();
}

static void fuzzSource(std::string_view bytes) {
    std::string text;
    if (decodeSource(text, bytes, "fuzz") != oroSuccess) return;
    require(text.find('\r') == std::string::npos);
    Macros macros;
    size_t end = 0;
    for (const Directive& directive : scanSource(text).directives) {
        require(directive.span.begin >= end && directive.span.end > directive.span.begin);
        require(directive.span.end <= text.size() && !directive.tokens.empty());
        end = directive.span.end;
        if (directive.kind == Directive::Kind::Define) macros.define(directive.tokens);
        if (directive.kind == Directive::Kind::Include) macros.expandInclude(directive.tokens);
        if (directive.kind == Directive::Kind::Condition)
            macros.expandCondition(directive.tokens, [](const HeaderName&, bool) { return std::string("1"); });
    }
}

static void fuzzHostCompiler(const std::string& text) {
    using namespace orochi::host;
    orochi::host::Tokens tokens(text, [](std::string_view) { return orochi::host::Tokens::Source::User; });
    hasUnmaskedWaveCalls(tokens);
    rewriteDeclarations(tokens, true);
    rewriteStatements(tokens, true, true);
    tokens.edited();
    orochi::host::Tokens lenient(text, [](std::string_view) { return orochi::host::Tokens::Source::User; });
    orochi::toolchain::acceptWhatNvccDoes(lenient, true);
    lenient.edited();
    annotateAssembly({{32, true, true, text}});
}

// With a true header and checksum around them, the bytes reach the fields.
static std::string sealed(std::string_view body) {
    std::string bytes = "OROBUNDL";
    const auto append = [&](uint64_t number) { bytes.append(reinterpret_cast<const char*>(&number), sizeof number); };
    append(1);
    append(body.size() + 40);
    bytes += body;
    for (const uint64_t word : orochi::digestOf(bytes)) append(word);
    return bytes;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    fuzzSource(bytes);
    readProbes(bytes);
    listSymbols(bytes);
    for (const auto& [symbol, signature] : signaturesInPtx(bytes)) parseSignature(signature);
    parseSignature(bytes);
    std::deque<std::string> texts;
    orochi::primitives::variantsIn("label 3 reduce " + std::string(bytes), "sm_90", texts);
    fuzzHostCompiler(std::string(bytes));
    for (const std::string& file : {std::string(bytes), sealed(bytes)}) {
        Image image;
        chooseImage(image, file, nullptr, {Target::Kind::Cubin, "sm_90"});
        if (Bundle bundle, again; readBundle(bundle, file) == oroSuccess)
            require(readBundle(again, writeBundle(bundle)) == oroSuccess &&
                    again.images.size() == bundle.images.size());
    }
    return 0;
}
