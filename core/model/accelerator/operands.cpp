#include "core/model/accelerator/operands.h"

#include "core/analysis/boxes.h"
#include "core/analysis/reduction.h"
#include "core/base/text.h"
#include "core/ir/walk.h"

#include <algorithm>

namespace tilescope::inline model::inline accelerator {
namespace {

/// The operand that a single reference describes.
Result<Operand> operandOf(const Expr& reference, const PerfectNest& perfect,
                          const std::vector<LoopDimension>& dimensions, const Nest& nest)
{
    const Array& array = nest.arrays[reference.array];
    const Failure unsupportedSubscript = badInput(
        reference.span,
        msg("The accelerator model needs each subscript of %1 to be a sum of loops, such as %2, "
            "with no loop in two of them.",
            code(array.name), code("2*p + r")),
        msg("Simulate this nest on a CPU or a GPU instead."));
    if (!hasAffineSubscripts(reference))
        return unsupportedSubscript;
    Operand operand{.array = reference.array,
                    .name = array.name,
                    .elementBits = 8 * sizeBytes(reference.type),
                    .subscriptOf = std::vector(dimensions.size(), Operand::kUnused)};
    for (const Expr& written : reference.operands) {
        const std::optional<LinearForm> form = perfect.formOf(written.index);
        if (!form)
            return unsupportedSubscript;
        Subscript subscript{.offset = {form->constant, form->constant}};
        for (int dimension = 0; dimension < std::ssize(dimensions); ++dimension) {
            const auto coefficient = coefficientOf(dimensions[dimension], *form);
            if (coefficient == 0)
                continue;
            if (!coefficient || operand.dependsOn(dimension))
                return unsupportedSubscript;
            subscript.terms.push_back({dimension, *coefficient});
            operand.subscriptOf[dimension] = static_cast<int>(operand.subscripts.size());
        }
        operand.subscripts.push_back(subscript);
    }
    return operand;
}

/// Widens an operand to cover another reference to its array. Returns false unless the two
/// references differ only by constant offsets.
bool addNeighbour(Operand& operand, const Operand& other)
{
    for (std::size_t at = 0; at < operand.subscripts.size(); ++at) {
        Subscript& subscript = operand.subscripts[at];
        const Subscript& added = other.subscripts[at];
        if (subscript.terms != added.terms)
            return false;
        subscript.offset = hullOf(subscript.offset, added.offset);
    }
    ++operand.wordsPerStep;
    return true;
}

void nameWeights(std::vector<Operand>& operands)
{
    const auto likeness = [](const Operand& operand) {
        const std::string name = lowerCase(operand.name);
        const bool isNamed = name == "w" || name.starts_with("wei") || name.starts_with("filt") ||
                             name.starts_with("kern");
        return std::tuple(!operand.isOutput(), isNamed, !operand.slides(), &operand);
    };
    if (operands.size() > 2)
        std::ranges::max_element(operands, {}, likeness)->role = Operand::Role::Weight;
}

} // namespace

std::vector<LinearForm> subscriptFormsOf(const PerfectNest& perfect)
{
    std::vector<LinearForm> forms;
    for (const Access& access : accessesOf(perfect.statement())) {
        for (const Expr& subscript : access.reference->operands) {
            if (const auto form = perfect.formOf(subscript.index))
                forms.push_back(*form);
        }
    }
    return forms;
}

Result<std::vector<Operand>> operandsOf(const PerfectNest& perfect,
                                        const std::vector<LoopDimension>& dimensions,
                                        const Nest& nest)
{
    const Statement& statement = perfect.statement();
    std::vector<Operand> operands;
    std::vector<const Expr*> seen;
    bool readsTarget = false;
    for (const Access& access : accessesOf(statement)) {
        const Expr& reference = *access.reference;
        const bool isTarget = isSameExpr(reference, statement.target);
        readsTarget = readsTarget || (isTarget && !access.isWrite);
        if (!isTarget && (access.isWrite || reference.array == statement.target.array))
            return badInput(reference.span,
                            msg("The accelerator model writes one element in each step, and reads "
                                "no other element of that array."),
                            msg("Write the result to an array of its own."));
        const bool isConstant = reference.operands.empty() && !isTarget;
        if (isConstant || std::ranges::any_of(
                              seen, [&](const Expr* each) { return isSameExpr(*each, reference); }))
            continue;
        seen.push_back(&reference);
        Result<Operand> operand = operandOf(reference, perfect, dimensions, nest);
        if (!operand)
            return failureOf(operand);
        operand->role = isTarget ? Operand::Role::Output : Operand::Role::Input;
        const auto known = std::ranges::find(operands, reference.array, &Operand::array);
        if (known == operands.end())
            operands.push_back(*operand);
        else if (!addNeighbour(*known, *operand))
            return badInput(reference.span,
                            msg("The accelerator model keeps one tile of %1, but its references "
                                "move in different directions.",
                                code(operand->name)),
                            msg("Declare a second array for this reference."));
    }
    Operand& output = *std::ranges::find_if(operands, &Operand::isOutput);
    output.isReduced = reductionOf(nest, statement).has_value();
    output.accumulates = readsTarget || output.isReduced;
    nameWeights(operands);
    std::ranges::sort(operands, {}, &Operand::array);
    return operands;
}

} // namespace tilescope::inline model::inline accelerator
