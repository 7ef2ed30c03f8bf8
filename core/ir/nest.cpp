#include "core/ir/nest.h"

#include "core/ir/language_tables.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace tilescope::inline ir {

std::int64_t Array::elementCount() const
{
    return std::accumulate(extents.begin(), extents.end(), std::int64_t{1}, saturatedProduct);
}

ScalarType Statement::computationType() const
{
    return commonType(target.type, (isShift(op) ? target : value).type);
}

std::int64_t Loop::tripCount(std::span<const std::int64_t> variables) const
{
    const std::int64_t width = upper.evaluate(variables) - lower.evaluate(variables);
    return width <= 0 ? 0 : ceilDiv(width, std::abs(step));
}

std::optional<ArrayId> Nest::findArray(std::string_view name) const
{
    const auto found = std::ranges::find(arrays, name, &Array::name);
    if (found == arrays.end())
        return std::nullopt;
    return static_cast<ArrayId>(found - arrays.begin());
}

ArrayId Nest::originalOf(ArrayId array) const
{
    return arrays[array].copyOf ? originalOf(*arrays[array].copyOf) : array;
}

Expr Nest::newReference(ArrayId array, const std::vector<Index>& subscripts)
{
    const Array& declared = arrays[array];
    Expr reference{.kind = Expr::Kind::Reference,
                   .type = declared.fields.empty()
                               ? declared.type
                               : declared.fields[subscripts.back().constant()].type,
                   .array = array,
                   .reference = referenceCount++};
    for (const Index& subscript : subscripts)
        reference.operands.push_back(indexExpr(subscript));
    return reference;
}

std::string Nest::elementName(ArrayId array, std::span<const std::int64_t> subscripts) const
{
    const Array& declared = arrays[array];
    std::string name = declared.name;
    for (std::size_t dimension = 0; dimension < subscripts.size(); ++dimension) {
        if (!declared.fields.empty() && dimension + 1 == declared.extents.size())
            name += "." + declared.fields[subscripts[dimension]].name;
        else
            name += "[" + std::to_string(subscripts[dimension]) + "]";
    }
    return name;
}

} // namespace tilescope::inline ir
