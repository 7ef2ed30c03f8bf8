#include "core/parse/name_uses.h"

#include "core/ir/rewriting.h"

#include <algorithm>
#include <ranges>

namespace tilescope::inline parse {
namespace {

using syntax::Expression;
using syntax::Item;
using Kind = Expression::Kind;

bool readsArray(const Expression& expression)
{
    return anyPart(expression, [](const Expression& part) { return part.kind == Kind::Subscript; });
}

struct NameUseVisitor {
    NameUses uses;
    std::set<std::string> coordinates; ///< Counters, and integers that are worked out from them.
    std::vector<const syntax::Declaration*> integers;

    void addIndexing(const Expression& expression)
    {
        for (const std::string& name : namesIn(expression))
            uses.indexing.insert(name);
    }

    [[nodiscard]] bool isOfCoordinates(const Expression& expression) const
    {
        const auto isCoordinate = [&](const auto& name) { return coordinates.contains(name); };
        return !readsArray(expression) && std::ranges::any_of(namesIn(expression), isCoordinate);
    }

    void visit(const Expression& expression)
    {
        forEachPart(expression, [&](const Expression& part) {
            if (part.kind == Kind::Subscript)
                addIndexing(part.operands[1]);
            else if (part.kind == Kind::Assign && part.operands[0].kind == Kind::Name)
                uses.assigned.insert(part.operands[0].text);
            else if (isComparison(part.op) && isOfCoordinates(part))
                addIndexing(part);
        });
    }

    void visit(const syntax::Declaration& declaration)
    {
        for (const auto& extent : declaration.extents)
            if (extent)
                addIndexing(*extent);
        if (!declaration.initialiser)
            return;
        visit(*declaration.initialiser);
        if (isFloating(declaration.type.scalar) || !declaration.extents.empty())
            return;
        integers.push_back(&declaration);
        if (isOfCoordinates(*declaration.initialiser))
            coordinates.insert(declaration.name);
    }

    void visit(const std::vector<Item>& items)
    {
        for (const Item& item : items) {
            uses.labels.insert(item.label);
            visit(item.declaration);
            if (item.kind == Item::Kind::For) {
                uses.counters.insert(item.parts[0].operands[0].text);
                coordinates.insert(item.parts[0].operands[0].text);
            }
            for (const Expression& part : item.parts) {
                if (item.kind == Item::Kind::For)
                    addIndexing(part);
                else
                    visit(part);
            }
            visit(item.body);
            visit(item.otherwise);
        }
    }
};

} // namespace

std::vector<std::string> namesIn(const Expression& expression)
{
    std::vector<std::string> names;
    forEachPart(expression, [&](const Expression& part) {
        if (part.kind == Kind::Name)
            names.push_back(part.text);
    });
    return names;
}

NameUses nameUsesOf(const syntax::Program& program)
{
    NameUseVisitor visitor;
    visitor.visit(program.items);
    // An initialiser mentions only what came before it, so one pass backwards reaches everything.
    for (const syntax::Declaration* integer : std::views::reverse(visitor.integers))
        if (visitor.uses.indexing.contains(integer->name))
            visitor.addIndexing(*integer->initialiser);
    return std::move(visitor.uses);
}

} // namespace tilescope::inline parse
