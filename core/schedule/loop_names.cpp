#include "core/schedule/loop_names.h"

#include "core/base/text.h"
#include "core/ir/printer.h"
#include "core/ir/walk.h"
#include "core/parse/vocabulary.h"
#include "core/schedule/schedule.h"
#include "core/schedule/tree.h"

#include <algorithm>
#include <cctype>

namespace tilescope::inline schedule {
namespace {

/// A loop whose name would be reserved in C has `_` appended, which a schedule may leave out.
bool isCalled(const Loop& loop, std::string_view name)
{
    if (loop.form == Loop::Form::Once)
        return false;
    return loop.name == name ||
           (loop.name.starts_with(name) && loop.name == identifierFor(std::string(name)));
}

/// The innermost loop of that name around the statement, or null.
const Loop* loopAround(const PlacedStatement& placed, std::string_view name)
{
    const auto found =
        std::ranges::find_if(placed.loops.rbegin(), placed.loops.rend(),
                             [&](const Loop* loop) { return isCalled(*loop, name); });
    return found == placed.loops.rend() ? nullptr : *found;
}

template <typename Value>
void addOnce(std::vector<Value>& values, const Value& value)
{
    if (std::ranges::count(values, value) == 0)
        values.push_back(value);
}

std::vector<LoopId> loopsCalled(const Nest& nest, std::string_view name)
{
    std::vector<LoopId> loops;
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        if (isCalled(loop, name))
            loops.push_back(loop.id);
    });
    return loops;
}

Message choiceAmong(const std::string& word, const std::vector<std::string>& known)
{
    if (known.empty())
        return msg("Write a loop in the program first.");
    if (const auto nearest = nearestWord(word, known))
        return msg("Did you mean %1? There are %2.", code(*nearest), code(joined(known, ", ")));
    return msg("There are %1.", code(joined(known, ", ")));
}

Result<std::vector<LoopId>> loopsAroundStatement(const Nest& nest, const Word& word,
                                                 std::size_t dot)
{
    const std::string statement = word.text.substr(0, dot);
    const std::string name = word.text.substr(dot + 1);
    std::vector<LoopId> loops;
    std::vector<std::string> statements;
    std::vector<std::string> around;
    for (const PlacedStatement& placed : statementsOf(nest.body)) {
        addOnce(statements, placed.statement->name);
        if (placed.statement->name != statement)
            continue;
        for (const Loop* loop : placed.loops)
            if (loop->form == Loop::Form::Counted)
                addOnce(around, loop->name);
        if (const Loop* loop = loopAround(placed, name))
            addOnce(loops, loop->id);
    }
    if (std::ranges::count(statements, statement) == 0)
        return badInput(word.span, msg("There is no statement %1.", code(statement)),
                        choiceAmong(statement, statements));
    if (loops.empty())
        return badInput(word.span, msg("There is no loop %1 around %2.", code(name), statement),
                        around.empty() ? msg("It stands outside all loops.")
                                       : choiceAmong(name, around));
    return loops;
}

bool isIdentifier(const std::string& name)
{
    // The outer half of a loop `d` is `do`, which `identifierFor` turns into `do_`.
    if (name == "do")
        return true;
    const Vocabulary& words = vocabulary();
    return std::ranges::all_of(name, isNamePart) && !std::isdigit(name.front()) &&
           std::ranges::count(words.keywords, name) + std::ranges::count(words.types, name) == 0;
}

} // namespace

std::string loopLabel(const Nest& nest, LoopId loop)
{
    const std::string& name = findLoop(nest.body, loop)->name;
    if (loopsCalled(nest, name).size() == 1)
        return name;
    std::vector<PlacedStatement> statements = statementsOf(nest.body);
    std::ranges::stable_partition(statements, [](const PlacedStatement& placed) {
        return placed.statement->role == Statement::Role::Compute;
    });
    for (const PlacedStatement& placed : statements)
        if (const Loop* around = loopAround(placed, name); around && around->id == loop)
            return placed.statement->name + "." + name;
    return name;
}

Result<std::vector<LoopId>> loopsNamed(const Nest& nest, const Word& word)
{
    if (const std::size_t dot = word.text.rfind('.'); dot != std::string::npos)
        return loopsAroundStatement(nest, word, dot);
    if (std::vector<LoopId> loops = loopsCalled(nest, word.text); !loops.empty())
        return loops;
    std::vector<std::string> names;
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        if (loop.form == Loop::Form::Counted)
            addOnce(names, loop.name);
    });
    return badInput(word.span, msg("There is no loop %1 at this step.", code(word.text)),
                    choiceAmong(word.text, names));
}

void failAsAmbiguous(const Nest& nest, const Word& word, const std::vector<LoopId>& loops)
{
    std::vector<std::string> labels;
    for (const LoopId loop : loops)
        addOnce(labels, loopLabel(nest, loop));
    failAt(word.span,
           msg("%1 is ambiguous: %2 loops have that name.", code(word.text), loops.size()),
           msg("Name one by a statement in it: %1.", code(joined(labels, ", "))));
}

Result<void> checkLoopName(const Nest& nest, const std::vector<LoopId>& replaced, const Word& name)
{
    if (!isIdentifier(name.text))
        return badInput(name.span, msg("%1 cannot be the name of a loop.", code(name.text)),
                        msg("Use letters, digits and underscores, and no word of C."));
    const auto isNestedWith = [&](LoopId other) {
        return std::ranges::count(replaced, other) == 0 &&
               (encloses(nest, other, replaced.front()) || encloses(nest, replaced.front(), other));
    };
    if (nest.findArray(name.text) ||
        std::ranges::any_of(loopsCalled(nest, name.text), isNestedWith))
        return badInput(name.span, msg("The name %1 is taken.", code(name.text)),
                        msg("Choose another; %1 lets you name both of its loops.", code("split")));
    return {};
}

} // namespace tilescope::inline schedule
