#include "combining.h"

#include <utility>

namespace orochi::primitives {

oroError_t Combining::read(Call& call, const oroCombineDesc* described) {
    oroCombineDescEx d;
    ORO_TRY(call.begin(d, described));
    desc = d.base;
    variant.operation = ORO_OPERATOR_SUM;
    variant.source = d.source ? d.source : "";
    ORO_TRY(readType(variant.input, d.inputType, desc.type, "input", kMostInputBytes));
    ORO_TRY(readType(variant.value, d.resultType, desc.type, "result", kMostResultBytes));
    if (variant.input.name.empty() && variant.input.size == variant.value.size && !d.transform)
        variant.input.name = variant.value.name;
    ORO_TRY(checkNamed(variant.value, "result"));
    ORO_TRY(checkNamed(variant.input, "input"));
    ORO_TRY(readExpression(variant.operation, desc.operation, "operation"));
    ORO_TRY(readExpression(variant.transform, d.transform, "transform"));
    // In 8 bits of precision, 256 + 1 is 256.
    if (!variant.value.header.empty() && variant.operation == ORO_OPERATOR_SUM)
        variant.narrowed = std::exchange(variant.value, kNumbers[oroDataTypeFloat32]);
    return readCount(count, desc.count, d.deviceCount);
}

oroError_t Combining::refuseInitial(const char* what) const {
    return desc.initial ? reject(what, " takes no initial value") : oroSuccess;
}

oroError_t readKeyType(Type& type, const oroKeys* keys) {
    if (!keys) return reject("keys is null");
    ORO_TRY(readType(type, &keys->type, oroDataTypeUser, "key", kMostKeyBytes));
    type = withoutSign(type);
    if (type.kind == Type::User) type.name = {};
    return oroSuccess;
}

std::vector<Variant> builtInOperations(bool hasExtremes) {
    std::vector<Variant> variants;
    for (const Type& type : kWideNumbers)
        for (const std::string_view operation : {ORO_OPERATOR_SUM, ORO_OPERATOR_MIN, ORO_OPERATOR_MAX}) {
            if (!hasExtremes && operation != ORO_OPERATOR_SUM) continue;
            Variant& variant = variants.emplace_back();
            variant.input = variant.value = type;
            variant.operation = operation;
        }
    return variants;
}

} // namespace orochi::primitives
