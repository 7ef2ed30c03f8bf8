#include "tests/schedule/storage_support.h"

#include "core/ir/interpreter.h"
#include "core/ir/printer.h"
#include "core/ir/walk.h"
#include "core/parse/parser.h"
#include "core/schedule/dependence/bounds.h"

namespace tilescope {
namespace {

QString differenceOf(const Nest& original, const Nest& nest, std::optional<std::uint64_t> shuffle)
{
    Interpreter expected(original);
    must(expected.runToEnd());
    Interpreter actual(nest, {.shuffleSeed = shuffle});
    if (const auto ran = actual.runToEnd(); !ran)
        return errorOf(ran);
    for (ArrayId id = 0; id < std::ssize(original.arrays); ++id) {
        const std::string& name = original.arrays[id].name;
        const auto twin = nest.findArray(name);
        if (!original.arrays[id].isLocal && nest.arrays[*twin].isResult &&
            expected.valuesOf(id) != actual.valuesOf(*twin))
            return QString::fromStdString(name + " differs");
    }
    return {};
}

} // namespace

Staged::Staged(const std::string& program, const std::string& schedule, const Machine& machine)
{
    const ParsedProgram parsed = must(parseProgram(program));
    original = must(checkBounds(parsed.nest));
    scheduled = must(
        applySchedule(original, schedule, parsed.parameters, machine, {.findsRepairs = false}));
}

const Array& Staged::array(std::string_view name) const
{
    return nest().arrays[nest().findArray(name).value()];
}

QString Staged::text() const
{
    return QString::fromStdString(printNest(nest()).text);
}

QString Staged::problem() const
{
    const StepOutcome* skipped = scheduled.firstSkipped();
    return skipped ? QString::fromStdString(skipped->problem->text()) : QString();
}

std::int64_t Staged::runsOf(std::string_view statement) const
{
    std::int64_t runs = 0;
    Interpreter interpreter(nest());
    while (const Executed* executed = must(interpreter.next()))
        runs += executed->statement && executed->statement->name == statement ? 1 : 0;
    return runs;
}

int Staged::barriers() const
{
    int count = 0;
    forEach<Barrier>(nest().body, [&](const Barrier&) { ++count; });
    return count;
}

QString Staged::fault() const
{
    QString found = differenceOf(original, nest(), std::nullopt);
    if (found.isEmpty())
        found = differenceOf(original, nest(), 7);
    if (found.isEmpty() && isForGpu(nest()))
        found = findThreadFault(nest());
    if (found.isEmpty()) {
        const auto again =
            parseProgram(printNest(nest()).text).and_then([](const ParsedProgram& parsed) {
                return applySchedule(parsed.nest, "", {}, anyGpu());
            });
        if (!again)
            found = "read back: " + errorOf(again);
        else if (printNest(*again->nest).lines.size() != printNest(nest()).lines.size())
            found = "read back as\n" + QString::fromStdString(printNest(*again->nest).text);
        else
            found = differenceOf(original, *again->nest, std::nullopt);
    }
    return found.isEmpty() ? found : found + " in\n" + text();
}

Machine anyGpu()
{
    return {"gpu", Gpu{}};
}

} // namespace tilescope
