#include "kernels/codegen/shadows.h"

#include "core/ir/rewriting.h"

namespace tilescope::inline codegen {
namespace {

Expr addScalarTo(Nest& nest, const std::string& name, ScalarType type, bool isLocal)
{
    const auto id = static_cast<ArrayId>(nest.arrays.size());
    nest.arrays.push_back({.name = name,
                           .type = type,
                           .space = Space::Register,
                           .isLocal = isLocal,
                           .isResult = false});
    return {.kind = Expr::Kind::Reference, .type = type, .array = id, .provedInBounds = true};
}

} // namespace

ArrayId addShadowOf(Nest& nest, ArrayId array, const std::string& suffix,
                    std::optional<ScalarType> type)
{
    Array shadow = nest.arrays[array];
    shadow.name += suffix;
    shadow.type = type.value_or(shadow.type);
    for (Field& field : shadow.fields)
        field.type = type.value_or(field.type);
    shadow.isResult = false;
    shadow.isSetUp = false;
    shadow.copyOf = nest.originalOf(array);
    const auto id = static_cast<ArrayId>(nest.arrays.size());
    nest.arrays.push_back(std::move(shadow));
    for (Array& each : nest.arrays)
        each.baseAddress.reset();
    insertAfterDeclaration(nest.body, array, {Declare{id}});
    return id;
}

Expr shadowElement(const Nest& nest, Expr reference, ArrayId shadow)
{
    const Array& array = nest.arrays[shadow];
    reference.array = shadow;
    reference.type = array.fields.empty()
                         ? array.type
                         : array.fields[reference.operands.back().index.constant()].type;
    return reference;
}

Expr addCounter(Nest& nest, const std::string& name, ScalarType type)
{
    return addScalarTo(nest, name, type, false);
}

Expr addTemporary(Nest& nest, Block& block, ScalarType type)
{
    Expr scalar = addScalarTo(nest, "tmp" + std::to_string(nest.arrays.size()), type, true);
    block.push_back({Declare{scalar.array}});
    return scalar;
}

void addAssignment(Block& block, Expr target, Expr value, Operator op)
{
    block.push_back({Statement{.target = std::move(target), .op = op, .value = std::move(value)}});
}

} // namespace tilescope::inline codegen
