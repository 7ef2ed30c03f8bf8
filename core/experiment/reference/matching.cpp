#include "core/experiment/reference/matching.h"

#include "core/ir/printer.h"
#include "core/ir/rewriting.h"

#include <numeric>

namespace tilescope::inline experiment::inline reference {
namespace {

/// For each old ArrayId, the new one.
using Numbers = std::vector<ArrayId>;

void moveSpansToReference(Nest& nest)
{
    const auto move = [](auto& part) {
        if (part.span.text == Span::Text::Program)
            part.span.text = Span::Text::Reference;
    };
    std::ranges::for_each(nest.arrays, move);
    forEachExpr(nest.body, move);
    forEach<Statement>(nest.body, move);
    forEach<Loop>(nest.body, move);
    forEach<If>(nest.body, move);
    forEach<Barrier>(nest.body, move);
    forEach<Jump>(nest.body, move);
}

void renumberArrays(Block& block, const Numbers& numbers)
{
    const auto renumber = [&](Expr& expr) {
        if (expr.kind == Expr::Kind::Reference)
            expr.array = numbers[expr.array];
    };
    forEachExpr(block, renumber);
    forEach<Declare>(block, [&](Declare& local) { local.array = numbers[local.array]; });
    forEach<Loop>(block, [&](Loop& loop) {
        loop.stages.clear();
        if (!loop.launch)
            return;
        for (Launch::Argument& argument : loop.launch->arguments) {
            forEachPart(argument.value, renumber);
            if (argument.array)
                argument.array = numbers[*argument.array];
        }
        for (ArrayId& symbol : loop.launch->symbols)
            symbol = numbers[symbol];
    });
}

/// What a program does with its arrays and scalars.
struct ArrayUses {
    std::set<ArrayId> used;
    std::set<ArrayId> written;
    std::set<ArrayId> intermediate; ///< Written, and read by a statement that writes another one.

    explicit ArrayUses(const Nest& nest) : written(arraysWrittenIn(nest.body))
    {
        forEachExpr(nest.body, [&](const Expr& expr) {
            if (expr.kind == Expr::Kind::Reference)
                used.insert(expr.array);
        });
        forEach<Statement>(nest.body, [&](const Statement& statement) {
            for (const Access& access : accessesOf(statement))
                if (const ArrayId read = access.reference->array;
                    !access.isWrite && read != statement.target.array && written.contains(read))
                    intermediate.insert(read);
        });
    }
};

/// The statements as text in which only arrays and scalars keep their names.
std::string comparableText(const Nest& nest, std::span<const Node> nodes)
{
    Nest part{
        .arrays = nest.arrays, .body = {nodes.begin(), nodes.end()}, .loopCount = nest.loopCount};
    forEach<Loop>(part.body, [](Loop& loop) { loop.name = "i"; });
    const Printer printer(part);
    std::string text;
    forEach<Loop>(part.body, [&](const Loop& loop) {
        text += printer.text(loop.lower) + ' ' + printer.text(loop.upper) + ' ' +
                std::to_string(loop.step) + '\n';
    });
    forEach<If>(part.body,
                [&](const If& branch) { text += printer.text(branch.condition) + '\n'; });
    forEach<Statement>(part.body,
                       [&](const Statement& each) { text += printer.text(each) + '\n'; });
    return text;
}

/// A reference for a kernel may begin with a copy of the host's statements. It would then prepare
/// inputs that are prepared already.
void dropCopyOfSetup(const Nest& program, Nest& other)
{
    const Nest* setup = program.setup.nest();
    if (setup == nullptr || other.setup.nest() != nullptr)
        return;
    const std::string wanted = comparableText(*setup, setup->body);
    for (std::size_t count = 1; count < std::min(other.body.size(), 2 * setup->body.size() + 1);
         ++count) {
        const auto end = other.body.begin() + static_cast<std::ptrdiff_t>(count);
        if (comparableText(other, {other.body.begin(), end}) != wanted)
            continue;
        const auto isKnown = [&](ArrayId id) {
            const Array& array = other.arrays[id];
            return array.isLocal
                       ? !ArrayUses(Nest{.body = {end, other.body.end()}}).used.contains(id)
                       : program.findArray(array.name).has_value();
        };
        if (std::ranges::all_of(arraysWrittenIn({other.body.begin(), end}), isKnown))
            other.body.erase(other.body.begin(), end);
        return;
    }
}

std::optional<ArrayId> namesakeIn(const Nest& program, const Array& array)
{
    const auto found = std::ranges::find_if(program.arrays, [&](const Array& each) {
        return each.name == array.name && !each.isLocal && !array.isLocal;
    });
    return found == program.arrays.end() ? std::nullopt
                                         : std::optional<ArrayId>(found - program.arrays.begin());
}

bool haveSameElements(const Array& a, const Array& b)
{
    const auto typeAt = [](const Array& array, std::size_t element) {
        return array.fields.empty() ? array.type : array.fields[element % array.fields.size()].type;
    };
    const std::size_t period = std::lcm(std::max<std::size_t>(a.fields.size(), 1),
                                        std::max<std::size_t>(b.fields.size(), 1));
    for (std::size_t element = 0; element < period; ++element)
        if (typeAt(a, element) != typeAt(b, element))
            return false;
    return a.elementCount() == b.elementCount();
}

Failure differentArrays(const Array& theirs, const Array& own)
{
    return badInput(
        theirs.span,
        msg("The reference has %1, but the program has %2.",
            code(declarationText(theirs, theirs.name)), code(declarationText(own, own.name))),
        msg("Arrays of the same name must have the same type and the same number of elements."));
}

Failure missingArray(const Array& array, bool isWritten)
{
    return badInput(
        array.span,
        isWritten
            ? msg("The reference writes %1, which the program does not have.", code(array.name))
            : msg("The reference reads %1, which the program does not have.", code(array.name)),
        msg("Give the inputs and the results the same names in both."));
}

/// The program's set-up code, and after it that of `other`, which works on copies of the arrays
/// that the two share. So it gives values only to the arrays that `other` has to itself.
Setup mergedSetup(const Nest& program, const Nest& other, const Nest& matched,
                  const Numbers& numbers, ArrayId firstOwn)
{
    Nest merged = program.setup.nest() ? *program.setup.nest() : Nest{.arrays = program.arrays};
    merged.arrays.insert(merged.arrays.end(), matched.arrays.begin() + firstOwn,
                         matched.arrays.end());
    Nest added = *other.setup.nest();
    moveSpansToReference(added);
    Numbers renumbered;
    for (ArrayId id = 0; id < std::ssize(added.arrays); ++id) {
        const bool isOwn = id < std::ssize(numbers) && numbers[id] >= firstOwn;
        renumbered.push_back(isOwn ? numbers[id] : static_cast<ArrayId>(merged.arrays.size()));
        (isOwn ? merged.arrays[numbers[id]] : merged.arrays.emplace_back()) = added.arrays[id];
    }
    for (ArrayId id = 0; id < std::ssize(added.arrays); ++id)
        if (std::optional<ArrayId>& source = merged.arrays[renumbered[id]].copyOf)
            source = renumbered[*source];
    renumberArrays(added.body, renumbered);
    renumberLoops(merged, added.body);
    forEachExpr(added.body, [&](Expr& expr) { expr.reference += merged.referenceCount; });
    merged.referenceCount += added.referenceCount;
    std::ranges::move(added.body, std::back_inserter(merged.body));
    return Setup(std::move(merged));
}

/// The program's arrays, none of them a result yet. If `other` has set-up code too, unused ones
/// keep the numbers of the arrays that only the program's set-up code has.
std::vector<Array> sharedArrays(const Nest& program, const Nest& other)
{
    std::vector<Array> arrays = program.arrays;
    if (program.setup.nest() != nullptr && other.setup.nest() != nullptr)
        arrays.resize(std::max(arrays.size(), program.setup.nest()->arrays.size()),
                      {.name = "unused", .space = Space::Register, .isLocal = true});
    for (Array& array : arrays) {
        array.isResult = false;
        array.baseAddress.reset();
    }
    return arrays;
}

} // namespace

Result<Nest> matchedTo(const Nest& program, Nest other)
{
    moveSpansToReference(other);
    dropCopyOfSetup(program, other);
    const ArrayUses uses(other);
    Nest matched{.arrays = sharedArrays(program, other),
                 .setup = program.setup,
                 .loopCount = other.loopCount,
                 .referenceCount = other.referenceCount};
    const auto firstOwn = static_cast<ArrayId>(matched.arrays.size());
    Numbers numbers;
    bool needsOwnSetup = false;
    for (ArrayId id = 0; id < std::ssize(other.arrays); ++id) {
        Array array = other.arrays[id];
        array.baseAddress.reset();
        const bool isWritten = uses.written.contains(id);
        const bool isTemporary = array.isLocal || !array.isResult || uses.intermediate.contains(id);
        std::optional<ArrayId> same =
            uses.used.contains(id) ? namesakeIn(program, array) : std::nullopt;
        if (same &&
            (std::ranges::count(numbers, *same) > 0 ||
             (array.isScalar() && isWritten && isTemporary && !program.arrays[*same].isSetUp)))
            same.reset();
        if (same) {
            const Array& own = program.arrays[*same];
            if (!haveSameElements(array, own))
                return differentArrays(array, own);
            array.inputRanges = own.inputRanges;
            array.isSetUp = own.isSetUp;
            array.isResult =
                array.isResult && own.isResult && isWritten && !(array.isScalar() && isTemporary);
            matched.arrays[*same] = std::move(array);
            numbers.push_back(*same);
            continue;
        }
        const bool hasOwnValue = array.isScalar() && (isWritten || array.isSetUp);
        if (uses.used.contains(id) && !isTemporary && !hasOwnValue)
            return missingArray(array, isWritten);
        needsOwnSetup |= array.isSetUp && uses.used.contains(id);
        array.isSetUp &= uses.used.contains(id);
        array.isResult = false;
        numbers.push_back(static_cast<ArrayId>(matched.arrays.size()));
        matched.arrays.push_back(std::move(array));
    }
    if (std::ranges::none_of(matched.arrays, &Array::isResult))
        return badInput({Span::Text::Reference},
                        msg("The reference writes nothing that the program has too."),
                        msg("Give the inputs and the results the same names in both."));
    for (const ArrayId id : numbers)
        if (std::optional<ArrayId>& source = matched.arrays[id].copyOf)
            source = numbers[*source];
    if (needsOwnSetup)
        matched.setup = mergedSetup(program, other, matched, numbers, firstOwn);
    renumberArrays(other.body, numbers);
    matched.body = std::move(other.body);
    return matched;
}

} // namespace tilescope::inline experiment::inline reference
