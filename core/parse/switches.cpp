#include "core/parse/switches.h"

#include "core/parse/syntax_reader.h"

#include <algorithm>
#include <ranges>

namespace tilescope::inline parse::syntax {
namespace {

/// No name that a user can type has a space in it.
constexpr std::string_view kTestedName = "switch value";

bool endsWithJump(const std::vector<Item>& items)
{
    return !items.empty() &&
           (items.back().kind >= Item::Kind::Break ||
            (items.back().kind == Item::Kind::Block && endsWithJump(items.back().body)));
}

Expression matchOf(const Case& labelled)
{
    const auto operation = [](Operator op, Expression left, Expression right) {
        const Span span = right.span;
        return withOperands({.kind = Expression::Kind::Operation, .op = op, .span = span},
                            std::move(left), std::move(right));
    };
    std::optional<Expression> any;
    for (const Expression& value : labelled.values) {
        Expression equal =
            operation(Operator::Equal,
                      Expression{.text = std::string(kTestedName), .span = value.span}, value);
        any = any ? operation(Operator::Or, std::move(*any), std::move(equal)) : std::move(equal);
    }
    return std::move(*any);
}

} // namespace

std::vector<Item> casesAsIfs(Expression tested, std::vector<Case> cases)
{
    const Span span = tested.span;
    Nesting::check(static_cast<int>(cases.size()), span);
    std::vector<Item> items{{.kind = Item::Kind::Declaration,
                             .declaration = {.name = std::string(kTestedName),
                                             .type = {.base = Type::Base::Auto},
                                             .initialiser = std::move(tested),
                                             .span = span},
                             .span = span}};
    // A variable that one case declares is visible in the later ones.
    for (Case& each : cases) {
        const auto isBare = [](const Item& item) {
            return item.kind == Item::Kind::Declaration && !item.declaration.initialiser;
        };
        std::ranges::copy_if(each.items, std::back_inserter(items), isBare);
        std::erase_if(each.items, isBare);
    }
    std::size_t copies = 0;
    for (std::size_t at = cases.size(); at-- > 1;) {
        if (endsWithJump(cases[at - 1].items))
            continue;
        forEachItem(cases[at].items, [&](const Item&) { ++copies; });
        Nesting::check(static_cast<int>(copies / Nesting::kDeepest), span);
        std::ranges::copy(cases[at].items, std::back_inserter(cases[at - 1].items));
    }
    const auto fallback = std::ranges::find(cases, true, &Case::isDefault);
    std::vector<Item> chain = fallback == cases.end() ? std::vector<Item>() : fallback->items;
    for (Case& each : std::views::reverse(cases)) {
        if (each.isDefault || each.values.empty())
            continue;
        Item branch{.kind = Item::Kind::If,
                    .value = matchOf(each),
                    .body = std::move(each.items),
                    .otherwise = std::move(chain),
                    .span = each.values.front().span};
        chain = {};
        chain.push_back(std::move(branch));
    }
    items.push_back({.body = std::move(chain)});
    return items;
}

} // namespace tilescope::inline parse::syntax
