#include "core/parse/name_uses.h"

#include "core/ir/rewriting.h"

#include <algorithm>
#include <ranges>

namespace tilescope::inline parse {
namespace {

using syntax::Derivation;
using syntax::Expression;
using syntax::Function;
using syntax::Item;
using Kind = Expression::Kind;

bool readsArray(const Expression& expression)
{
    return anyPart(expression, [](const Expression& part) {
        return part.kind == Kind::Subscript || part.kind == Kind::Dereference;
    });
}

/// The `x` of `x = 1`, or "".
std::string assignedBy(const Expression& expression)
{
    const bool isByName =
        expression.kind == Kind::Assign && expression.operands[0].kind == Kind::Name;
    return isByName ? expression.operands[0].text : "";
}

Names callsIn(std::span<const Item> items)
{
    Names names;
    forEachItem(items, [&](const Item& item) {
        forEachPartOf(item, [&](const Expression& part) {
            if (part.kind == Kind::Call)
                names.insert(part.text);
        });
    });
    return names;
}

void addNames(const Expression& expression, Names& names)
{
    for (const std::string& name : namesIn(expression))
        names.insert(name);
}

struct NameUseVisitor {
    NameUses uses;
    Names coordinates; ///< Counters, and integers that are worked out from them.
    Names pointers;
    std::vector<const Function*> functions;
    std::vector<const syntax::Declaration*> integers;
    std::multimap<std::string, const Expression*> values; ///< What each name is set to.
    std::vector<std::string> enclosing;                   ///< The functions around this place.
    std::vector<std::pair<const Expression*, std::vector<std::string>>> calls;
    std::vector<const Expression*> loopTests;

    [[nodiscard]] bool isOfCoordinates(const Expression& expression) const
    {
        const auto isCoordinate = [&](const auto& name) { return coordinates.contains(name); };
        return !readsArray(expression) && std::ranges::any_of(namesIn(expression), isCoordinate);
    }

    void noteChange(const std::string& name, bool isHeader = false)
    {
        (isHeader ? uses.counters : uses.assigned).insert(name);
        for (const std::string& function : enclosing)
            uses.changedIn[function].insert(name);
    }

    void visit(const Expression& expression, bool isHeader = false)
    {
        forEachPart(expression, [&](const Expression& part) {
            ++uses.parts;
            if (const std::string name = assignedBy(part); !name.empty()) {
                noteChange(name, isHeader);
                values.emplace(name, &part.operands[1]);
                if (part.op != Operator::None && !isHeader)
                    uses.updated.insert(name);
            } else if (part.kind == Kind::Subscript) {
                addNames(part.operands[1], uses.indexing);
            } else if (part.kind == Kind::Dereference && part.operands[0].kind == Kind::Operation) {
                for (const Expression* sum = part.operands.data(); sum->operands.size() == 2;
                     sum = sum->operands.data())
                    addNames(sum->operands[1], uses.indexing);
            } else if (part.kind == Kind::Address && part.operands[0].kind == Kind::Name) {
                noteChange(part.operands[0].text);
            } else if (part.kind == Kind::Call) {
                calls.emplace_back(&part, enclosing);
            } else if (part.kind == Kind::Launch) {
                for (const Expression& size : part.operands | std::views::drop(1))
                    addNames(size, uses.indexing);
            } else if (isComparison(part.op) && isOfCoordinates(part)) {
                addNames(part, uses.indexing);
            }
        });
    }

    void visit(const syntax::Declaration& declaration)
    {
        const syntax::Type& type = declaration.type;
        for (const Derivation& derivation : type.derivations)
            if (derivation.extent)
                addNames(*derivation.extent, uses.indexing);
        if (type.is(Derivation::Kind::Pointer))
            pointers.insert(declaration.name);
        if (!declaration.initialiser)
            return;
        visit(*declaration.initialiser);
        if (type.is(Derivation::Kind::Reference) && !type.isConst &&
            !readsArray(*declaration.initialiser))
            for (const std::string& name : namesIn(*declaration.initialiser))
                noteChange(name);
        if (!type.derivations.empty() && !type.is(Derivation::Kind::Array))
            uses.isPlain = false;
        const bool isSizes = type.definition != nullptr && type.definition->name == "dim3";
        if ((isFloating(type.scalar) || type.definition || !type.derivations.empty()) && !isSizes)
            return;
        integers.push_back(&declaration);
        values.emplace(declaration.name, &*declaration.initialiser);
        if (isOfCoordinates(*declaration.initialiser))
            coordinates.insert(declaration.name);
    }

    void visitLoop(const Item& loop)
    {
        bool hasInteger = false;
        for (const Item& start : loop.start) {
            const std::string name =
                start.value ? assignedBy(*start.value) : start.declaration.name;
            noteChange(name, true);
            if (start.value)
                visit(*start.value, true);
            visit(start.declaration);
            if (isFloating(start.declaration.type.scalar) ||
                !start.declaration.type.derivations.empty())
                continue;
            hasInteger = true;
            coordinates.insert(name);
            if (const auto& value = start.value ? start.value : start.declaration.initialiser)
                addNames(*value, uses.indexing);
        }
        for (const auto* part : {&loop.value, &loop.step}) {
            if (!*part)
                continue;
            visit(**part, true);
            addNames(**part, uses.controlling);
            if (hasInteger && !readsArray(**part))
                addNames(**part, uses.indexing);
            loopTests.push_back(&**part);
        }
    }

    void visit(const std::vector<Item>& items)
    {
        for (const Item& item : items) {
            uses.labels.insert(item.label);
            if (item.kernelMark)
                uses.kernelMark = &*item.kernelMark;
            visit(item.declaration);
            if (item.kind == Item::Kind::Loop)
                visitLoop(item);
            else if (item.kind == Item::Kind::Goto)
                uses.jumpedTo.insert(item.value->text);
            else if (item.value)
                visit(*item.value);
            visit(item.body);
            visit(item.otherwise);
            if (!item.function)
                continue;
            functions.push_back(item.function.get());
            for (const syntax::Declaration& parameter : item.function->parameters)
                visit(parameter);
            enclosing.push_back(item.function->name);
            visit(item.function->body);
            enclosing.pop_back();
        }
    }

    /// A variable that is passed to a reference may be assigned through it.
    void followCalls()
    {
        for (const auto& entry : calls) {
            const Expression* call = entry.first;
            enclosing = entry.second;
            uses.called.insert(call->text);
            const bool swaps = withoutStd(call->text) == "swap";
            for (std::size_t at = 0; at < call->operands.size(); ++at) {
                const auto takesReference = [&](const Function* function) {
                    return function->name == call->text && at < function->parameters.size() &&
                           function->parameters[at].type.is(Derivation::Kind::Reference) &&
                           !function->parameters[at].type.isConst;
                };
                if (call->operands[at].kind == Kind::Name &&
                    (swaps || std::ranges::any_of(functions, takesReference)))
                    noteChange(call->operands[at].text);
            }
        }
    }

    void followIntegers()
    {
        // `while (i < N)` makes a size of N, if i is a subscript.
        for (const Expression* test : loopTests)
            if (!readsArray(*test) && std::ranges::any_of(namesIn(*test), [&](const auto& name) {
                    return uses.indexing.contains(name);
                }))
                addNames(*test, uses.indexing);
        // An initialiser mentions only what came before it, so one pass backwards reaches
        // everything.
        for (const syntax::Declaration* integer : std::views::reverse(integers))
            if (uses.indexing.contains(integer->name))
                addNames(*integer->initialiser, uses.indexing);
        uses.controlling.insert(uses.indexing.begin(), uses.indexing.end());
        std::vector<std::string> pending(uses.controlling.begin(), uses.controlling.end());
        while (!pending.empty()) {
            const auto [from, to] = values.equal_range(pending.back());
            pending.pop_back();
            for (const auto& [name, value] : std::ranges::subrange(from, to))
                for (const std::string& source : namesIn(*value))
                    if (uses.controlling.insert(source).second)
                        pending.push_back(source);
        }
    }

    void findEntry(const syntax::Program& program)
    {
        const Names calledOutside = callsIn(program.items);
        const bool hasMain = std::ranges::count(functions, "main", &Function::name) > 0 &&
                             !calledOutside.contains("main");
        Names calledByOthers;
        for (const Function* function : functions) {
            if (calledOutside.contains(function->name) && !hasMain)
                return;
            Names called = callsIn(function->body);
            called.erase(function->name);
            calledByOthers.merge(called);
        }
        // `main` comes first, then the way to the marked kernel, then a launch or a GPU kernel.
        const auto rank = [&](const Function* function) {
            const Names called = callsIn(function->body);
            const auto isLaunched = [&](const Function* other) {
                return other->result.isKernel &&
                       (other == function || called.contains(other->name));
            };
            return std::tuple(function->name == "main",
                              uses.leadingToKernel.contains(function->name),
                              std::ranges::any_of(functions, isLaunched));
        };
        for (const Item& item : program.items)
            if (item.function && !calledByOthers.contains(item.function->name) &&
                (!uses.entry || rank(item.function.get()) >= rank(uses.entry)))
                uses.entry = item.function.get();
    }
};

} // namespace

bool NameUses::leadsToKernel(std::span<const Item> items) const
{
    if (kernelMark == nullptr)
        return false;
    bool leads = false;
    forEachItem(items, [&](const Item& item) { leads = leads || item.kernelMark; });
    return leads || std::ranges::any_of(callsIn(items), [&](const std::string& name) {
               return leadingToKernel.contains(name);
           });
}

std::vector<std::string> namesIn(const Expression& expression)
{
    std::vector<std::string> names;
    forEachPart(expression, [&](const Expression& part) {
        if (part.kind == Kind::Name)
            names.push_back(part.text);
    });
    return names;
}

bool hasEffect(const Expression& expression)
{
    const bool isDropped =
        expression.kind == Kind::Cast && expression.type->base == syntax::Type::Base::Void;
    return isDropped || anyPart(expression, [](const Expression& part) {
               return part.kind == Kind::Assign || part.kind == Kind::Call;
           });
}

Names namesAssignedIn(std::span<const Item> items)
{
    Names names;
    forEachItem(items, [&](const Item& item) {
        forEachPartOf(item, [&](const Expression& part) { names.insert(assignedBy(part)); });
    });
    return names;
}

int countItems(std::span<const Item> items, Item::Kind kind)
{
    int count = 0;
    forEachItem(items, [&](const Item& item) { count += item.kind == kind ? 1 : 0; });
    return count;
}

NameUses nameUsesOf(const syntax::Program& program)
{
    NameUseVisitor visitor;
    NameUses& uses = visitor.uses;
    visitor.visit(program.items);
    visitor.followCalls();
    visitor.followIntegers();
    for (bool grows = uses.kernelMark != nullptr; std::exchange(grows, false);)
        for (const Function* function : visitor.functions)
            if (!uses.leadingToKernel.contains(function->name) &&
                uses.leadsToKernel(function->body))
                grows = uses.leadingToKernel.insert(function->name).second;
    visitor.findEntry(program);
    for (const Function* function : visitor.functions)
        uses.isPlain = uses.isPlain && !uses.called.contains(function->name);
    for (const Function* function : visitor.functions)
        if (function->templateParameters.empty() &&
            callsIn(function->body).contains(function->name) &&
            std::ranges::count(visitor.functions, function->name, &Function::name) == 1)
            uses.recursive.insert(function);
    for (const std::string& pointer : visitor.pointers)
        uses.isPlain = uses.isPlain && uses.isConstant(pointer);
    return std::move(uses);
}

} // namespace tilescope::inline parse
