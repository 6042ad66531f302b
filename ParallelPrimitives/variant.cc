#include "variant.h"

#include "../Orochi/platform/text.h"

#include <sstream>

namespace orochi::primitives {

static uint64_t fnv1a(std::string_view text) {
    uint64_t hash = 0xcbf29ce484222325;
    for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
    return hash;
}

std::string Variant::label() const {
    std::string text = algorithm->name;
    for (const Type& type : {key, input})
        if (type.kind != Type::None) text += concat('-', type.kind == Type::User ? "custom" : type.label);
    if (value.kind != Type::None && value != input)
        text += input.kind == Type::None ? concat("-v", value.size * 8)
                                         : concat("-to-", value.kind == Type::User ? "custom" : value.label);
    if (narrowed.kind != Type::None) text += concat("-as-", narrowed.label);
    for (size_t i = 0; i < options.size(); ++i)
        if (options[i] && algorithm->options[i].label) text += concat('-', algorithm->options[i].label);
    const bool isNumeric = key.kind != Type::User && input.kind != Type::User && value.kind != Type::User;
    if (isNumeric && source.empty() && transform.empty() && predicate.empty()) {
        if (operation.empty()) return text;
        if (operation == ORO_OPERATOR_SUM) return text + "-sum";
        if (operation == ORO_OPERATOR_MIN) return text + "-min";
        if (operation == ORO_OPERATOR_MAX) return text + "-max";
    }
    std::string custom;
    for (const Type& type : {key, input, value, constant})
        custom += concat(type.size, ' ', type.alignment, ' ', type.name, '\0');
    return concat(text, "-custom", fnv1a(concat(custom, source, '\0', transform, '\0', operation, '\0', predicate)));
}

Variant Variant::withoutWidening() const {
    Variant plain = *this;
    plain.value = result();
    plain.narrowed = {};
    return plain;
}

std::string Variant::name() const {
    return concat(label(), '-', shape.threads, 'x', shape.items, '.', shape.blocksPerUnit, '.', shape.lookBack, '.',
                  shape.prefetch, '.', sharedBytes, "-r", kRevision);
}

std::optional<StoredVariant> StoredVariant::parse(const std::string& name) {
    const size_t revisionAt = name.rfind("-r");
    const size_t shapeAt = revisionAt == std::string::npos ? revisionAt : name.rfind('-', revisionAt - 1);
    if (shapeAt == std::string::npos) return std::nullopt;
    StoredVariant stored = {name, name.substr(0, shapeAt), {}};
    Shape& shape = stored.shape;
    char mark = 0;
    std::istringstream numbers(name.substr(shapeAt + 1));
    numbers.imbue(std::locale::classic());
    numbers >> shape.threads >> mark >> shape.items >> mark >> shape.blocksPerUnit >> mark >> shape.lookBack >> mark >>
        shape.prefetch >> mark;
    if (mark == '.') numbers >> stored.sharedBytes >> mark; // revision 2 does not state them
    numbers >> mark >> stored.revision;
    if (!numbers || shape.tile() == 0 || shape.blocksPerUnit == 0) return std::nullopt;
    return stored;
}

} // namespace orochi::primitives
