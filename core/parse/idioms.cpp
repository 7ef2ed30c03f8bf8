#include "core/parse/idioms.h"

#include "core/parse/output_arguments.h"
#include "core/parse/syntax_reader.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

namespace tilescope::inline parse::syntax {
namespace {

using Items = std::vector<Item>;

bool dropFinalContinue(Items& items)
{
    const bool continues = !items.empty() && items.back().kind == Item::Kind::Continue;
    if (continues)
        items.pop_back();
    return continues;
}

/// `items` run to the end of an iteration. What follows an `if` that continues becomes its `else`.
void foldContinues(Items& items, int depth)
{
    dropFinalContinue(items);
    for (auto item = items.begin(); item != items.end(); ++item) {
        if (item->kind != Item::Kind::If || !dropFinalContinue(item->body))
            continue;
        Nesting::check(depth, item->span);
        // What the `else` declares must not hide a name from the statements that join it.
        if (std::ranges::count(item->otherwise, Item::Kind::Declaration, &Item::kind) > 0)
            item->otherwise = {Item{.body = std::move(item->otherwise)}};
        std::move(item + 1, items.end(), std::back_inserter(item->otherwise));
        items.erase(item + 1, items.end());
        foldContinues(item->otherwise, depth + 1);
        if (item->body.empty()) {
            Expression& test = item->parts[0];
            test = {.kind = Expression::Kind::Operation,
                    .op = Operator::Not,
                    .operands = {test},
                    .span = test.span};
            std::swap(item->body, item->otherwise);
        }
        return;
    }
}

void removeContinues(Items& items, int depth)
{
    for (Item& item : items) {
        if (item.kind == Item::Kind::Continue)
            failAt(item.span,
                   msg("%1 must end an %2 that stands directly in its loop.", code("continue"),
                       code("if")),
                   msg("Put the statements that it would skip under an %1.", code("if")));
        if (item.kind == Item::Kind::For)
            foldContinues(item.body, depth);
        removeContinues(item.body, depth + 1);
        removeContinues(item.otherwise, depth + 1);
    }
}

struct Mentions {
    int all = 0;
    int assignments = 0;
    bool isBound = false;
};
using MentionsByName = std::map<std::string, Mentions>;

void countMentions(std::span<const Item> items, MentionsByName& found)
{
    const auto count = [&](const Expression& expression, bool isBound) {
        forEachPart(expression, [&](const Expression& part) {
            if (part.kind == Expression::Kind::Name) {
                ++found[part.text].all;
                found[part.text].isBound |= isBound;
            } else if (part.kind == Expression::Kind::Assign) {
                ++found[part.operands[0].text].assignments;
            }
        });
    };
    for (const Item& item : items) {
        for (const Expression& part : item.parts)
            count(part, item.kind == Item::Kind::For);
        if (item.declaration.initialiser)
            count(*item.declaration.initialiser, false);
        countMentions(item.body, found);
        countMentions(item.otherwise, found);
    }
}

/// The name in `name = value;`, or "".
std::string assignedBy(const Item& item)
{
    if (item.kind != Item::Kind::Expression)
        return {};
    const Expression& assignment = item.parts[0];
    const bool isPlain = assignment.kind == Expression::Kind::Assign &&
                         assignment.op == Operator::None &&
                         assignment.operands[0].kind == Expression::Kind::Name;
    return isPlain ? assignment.operands[0].text : "";
}

/// Turns the assignment of a loop bound into its declaration, if it is assigned once and used only
/// in the rest of that block. `types` holds the declarations that are in scope.
void declareBounds(Items& items, const MentionsByName& everywhere,
                   std::map<std::string, Type> types)
{
    std::set<std::string> declared;
    for (auto item = items.begin(); item != items.end(); ++item) {
        if (item->kind == Item::Kind::Declaration && everywhere.contains(item->declaration.name) &&
            everywhere.at(item->declaration.name).isBound)
            types[item->declaration.name] = item->declaration.type;
        for (Items* inner : {&item->body, &item->otherwise})
            if (!inner->empty())
                declareBounds(*inner, everywhere, types);
        const std::string name = assignedBy(*item);
        if (name.empty() || !everywhere.at(name).isBound || everywhere.at(name).assignments > 1)
            continue;
        MentionsByName later;
        countMentions(std::span(item + 1, items.end()), later);
        if (later[name].all + 1 != everywhere.at(name).all)
            continue;
        const Expression assignment = item->parts[0];
        item->kind = Item::Kind::Declaration;
        item->declaration = {.name = name,
                             .type = {.scalar = types[name].scalar},
                             .initialiser = assignment.operands[1],
                             .span = assignment.operands[0].span};
        item->parts.clear();
        declared.insert(name);
    }
    std::erase_if(items, [&](const Item& item) {
        return declared.contains(item.declaration.name) && !item.declaration.initialiser;
    });
}

bool isPostfixStep(const Expression& step)
{
    return step.kind == Expression::Kind::Assign && !step.text.empty() &&
           step.operands[0].kind == Expression::Kind::Name &&
           step.operands[0].span.column < step.operands[1].span.column;
}

/// The `k++` that are whole subscripts, and that run whenever their statement does.
void collectSteps(Expression& expression, std::vector<Expression*>& steps)
{
    if (expression.kind == Expression::Kind::Select || expression.op >= Operator::And)
        return;
    for (Expression& operand : expression.operands)
        collectSteps(operand, steps);
    if (expression.kind == Expression::Kind::Subscript && isPostfixStep(expression.operands[1]))
        steps.push_back(&expression.operands[1]);
}

void separateSteps(Items& items)
{
    Items separate;
    for (Item& item : items) {
        separateSteps(item.body);
        separateSteps(item.otherwise);
        std::vector<Expression*> steps;
        if (item.kind == Item::Kind::Expression)
            collectSteps(item.parts[0], steps);
        Items after;
        for (Expression* step : steps) {
            after.push_back({.kind = Item::Kind::Expression, .parts = {*step}, .span = step->span});
            *step = after.back().parts[0].operands[0];
        }
        separate.push_back(std::move(item));
        std::ranges::move(after, std::back_inserter(separate));
    }
    items = std::move(separate);
}

} // namespace

void rewriteIdioms(Program& program)
{
    removeContinues(program.items, 0);
    separateOutputs(program.items);
    separateSteps(program.items);
    MentionsByName everywhere;
    countMentions(program.items, everywhere);
    declareBounds(program.items, everywhere, {});
}

} // namespace tilescope::inline parse::syntax
