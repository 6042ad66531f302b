#include "variant.h"

#include "../../Orochi/platform/text.h"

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
    for (const OptionName& option : kOptionNames)
        if (has(option.option) && option.label) text += concat('-', option.label);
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

std::string Variant::name() const {
    return concat(label(), '-', shape.threads, 'x', shape.items, '.', shape.blocksPerUnit, '.', shape.lookBack, '.',
                  shape.prefetch, '.', sharedBytes, "-r", kRevision);
}

} // namespace orochi::primitives
