#include "variant_list.h"

#include "../../Orochi/platform/text.h"
#include "algorithms.h"
#include "variables.h"

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <iomanip>
#include <sstream>

namespace orochi::primitives {
namespace {

std::vector<Variant> builtInsLabelled(const std::string& label, std::string_view target) {
    std::vector<Variant> variants = builtInVariants(target);
    variants.erase(
        std::remove_if(variants.begin(), variants.end(), [&](const Variant& v) { return v.label() != label; }),
        variants.end());
    return variants;
}

template <class Number, class Text>
void visitFields(Variant& v, Number number, Text text) {
    for (unsigned* field : {&v.shape.threads, &v.shape.items, &v.shape.blocksPerUnit, &v.shape.lookBack,
                            &v.shape.prefetch, &v.sharedBytes})
        number(*field);
    for (const unsigned option : v.algorithm->options) {
        bool isSet = (v.options & option) != 0;
        number(isSet);
        v.options |= isSet ? option : 0;
    }
    for (Type* type : {&v.key, &v.input, &v.value, &v.constant}) {
        auto kind = static_cast<unsigned>(type->kind);
        for (unsigned* field : {&kind, &type->size, &type->alignment}) number(*field);
        type->kind = static_cast<Type::Kind>(minOf<unsigned>(kind, Type::User));
        for (std::string_view* field : {&type->name, &type->label, &type->header}) text(*field);
    }
    for (std::string_view* field : {&v.source, &v.transform, &v.operation, &v.predicate}) text(*field);
}

// Line ends are spelt out, so that an editor which changes the file's does not change an expression's.
constexpr std::string_view kEscaped = "\n\r%", kEscapes = "nr%";

std::string escapeLineEnds(std::string_view text) {
    std::string result;
    for (const char c : text)
        result += contains(kEscaped, {&c, 1}) ? concat('%', kEscapes[kEscaped.find(c)]) : concat(c);
    return result;
}

std::string restoreLineEnds(std::string_view text) {
    std::string result;
    for (size_t i = 0; i < text.size(); ++i) {
        const bool isEscape = text[i] == '%' && i + 1 < text.size() && contains(kEscapes, text.substr(i + 1, 1));
        result += isEscape ? kEscaped[kEscapes.find(text[++i])] : text[i];
    }
    return result;
}

} // namespace

std::string lineFor(const Variant& variant, std::string_view target) {
    if (!builtInsLabelled(variant.label(), target).empty()) return variant.label();
    std::ostringstream line;
    line.imbue(std::locale::classic());
    line << variant.label() << ' ' << kRevision << ' ' << variant.algorithm->name;
    Variant copy = variant;
    visitFields(
        copy, [&](auto number) { line << ' ' << number; },
        [&](std::string_view text) { line << ' ' << std::quoted(escapeLineEnds(text)); });
    if (variant.narrowed.kind != Type::None) line << ' ' << variant.narrowed.label;
    return line.str();
}

std::vector<Variant> variantsIn(const std::string& line, std::string_view target, std::deque<std::string>& texts) {
    std::istringstream fields(line);
    fields.imbue(std::locale::classic());
    std::string label, algorithm;
    unsigned revision = 0;
    if ((fields >> label >> std::ws).eof()) return builtInsLabelled(label, target);
    fields >> revision >> algorithm;
    Variant variant;
    for (const Algorithm* candidate : kAlgorithms)
        if (algorithm == candidate->name) variant.algorithm = candidate;
    if (!variant.algorithm) return {};
    visitFields(
        variant, [&](auto& number) { fields >> number; },
        [&](std::string_view& text) {
            std::string quoted;
            fields >> std::quoted(quoted);
            text = texts.emplace_back(restoreLineEnds(quoted));
        });
    if (std::string narrowed; fields && !fields.eof() && !(fields >> std::ws).eof() && fields >> narrowed)
        for (const Type& type : kNumbers)
            if (type.label == narrowed) variant.narrowed = type;
    if (!fields || revision > kRevision || variant.label() != label || variant.shape.tile() == 0 ||
        variant.shape.blocksPerUnit == 0)
        return {};
    return {variant};
}

void noteVariantInUse(const Variant& variant, std::string_view target) {
    const std::string path = settingOf("ORO_PRIMITIVES_LIST");
    if (path.empty()) return;
    const std::string line = lineFor(variant, target);
    std::ifstream earlier(path, std::ios::binary);
    bool endsInLineEnd = true;
    for (std::string other; std::getline(earlier, other); endsInLineEnd = !earlier.eof())
        if (other == line || other == line + '\r') return;
    if (!(std::ofstream(path, std::ios::binary | std::ios::app)
          << concat(endsInLineEnd ? "" : "\n", line, '\n') << std::flush))
        std::fprintf(stderr, "orochi: cannot write ORO_PRIMITIVES_LIST, %s\n", path.c_str());
}

} // namespace orochi::primitives
