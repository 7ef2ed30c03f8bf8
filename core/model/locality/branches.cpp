#include "core/model/locality/branches.h"

#include "core/ir/interpreter.h"
#include "core/ir/printer.h"
#include "core/ir/setup.h"
#include "core/ir/walk.h"

#include <algorithm>
#include <cstdlib>

namespace tilescope::inline model::inline locality {
namespace {

constexpr int kWeaklyTaken = 2;
constexpr int kStronglyTaken = 3;
constexpr std::int64_t kStepsBetweenReports = 1 << 14;

/// Makes each loop's test an `if` that the interpreter reports, and numbers all branches. A
/// branch's number is kept in its span.
class Instrumenter {
public:
    explicit Instrumenter(const Nest& nest)
        : loopCount(nest.loopCount), m_printer(nest), m_needsValues(hasJumps(nest.body))
    {
        forEach<If>(nest.body, [&](const If& branch) {
            m_needsValues = m_needsValues || !isAffine(branch.condition);
        });
    }

    Block instrumented(const Block& block)
    {
        Block result;
        for (const Node& node : block) {
            if (const auto* branch = node.as<If>()) {
                const Span number = add("if (" + m_printer.text(branch->condition) + ")", {});
                result.push_back({If{branch->condition, instrumented(branch->then),
                                     instrumented(branch->otherwise), number}});
            } else if (const auto* loop = node.as<Loop>()) {
                addLoop(*loop, result);
            } else if (m_needsValues) {
                result.push_back(node);
            }
        }
        return result;
    }

    [[nodiscard]] bool needsValues() const { return m_needsValues; }

    std::vector<BranchProfile> branches;
    int loopCount;

private:
    Span add(std::string text, std::optional<LoopId> loop)
    {
        branches.push_back({std::move(text), loop});
        return {.line = static_cast<int>(branches.size()) - 1};
    }

    void addLoop(const Loop& original, Block& result)
    {
        Loop loop = original;
        if (loop.form != Loop::Form::Counted || loop.mode == Loop::Mode::Vector ||
            loop.unroll == Loop::kUnrollFully) {
            loop.body = instrumented(original.body);
            nameTestOf(loop);
            result.push_back({std::move(loop)});
            return;
        }
        const Span number = add("for " + loop.name, loop.id);
        loop.body = instrumented(original.body);
        // An unrolled loop tests once for all its copies.
        const Index phase =
            floorMod(Index::variable(loop.id) - loop.first(), std::abs(loop.step) * loop.unroll);
        const Node goesOn{If{.condition = indexExpr(1), .span = number}};
        loop.body.insert(loop.body.begin(),
                         loop.unroll == 1 ? goesOn
                                          : Node{If{conditionExpr(Operator::Equal, indexExpr(phase),
                                                                  indexExpr(0)),
                                                    {goesOn},
                                                    {},
                                                    {.line = -1}}});
        // A `break` skips the test that would have ended the loop.
        Loop whole{.id = loopCount++, .upper = 1, .form = Loop::Form::Once};
        forEach<Jump>(loop.body, [&](Jump& jump) {
            if (jump.kind == Jump::Kind::Leave && jump.loop == loop.id)
                jump.loop = whole.id;
        });
        whole.body.push_back({std::move(loop)});
        whole.body.push_back({If{.condition = indexExpr(0), .span = number}});
        result.push_back({std::move(whole)});
    }

    /// Turns the `if (!c) break;` that starts an open loop back into the test `while (c)`.
    void nameTestOf(Loop& loop)
    {
        If* test = loop.body.empty() ? nullptr : loop.body.front().as<If>();
        const Jump* leave =
            test && test->then.size() == 1 ? test->then.front().as<Jump>() : nullptr;
        if (loop.form != Loop::Form::Open || leave == nullptr || leave->kind != Jump::Kind::Leave ||
            leave->loop != loop.id || test->condition.op != Operator::Not)
            return;
        test->condition = Expr(test->condition.operands.front());
        std::swap(test->then, test->otherwise);
        branches[test->span.line].text = "while (" + m_printer.text(test->condition) + ")";
    }

    Printer m_printer;
    bool m_needsValues;
};

void record(BranchProfile& branch, int& counter, bool isTaken)
{
    const bool wasPredicted = (counter >= kWeaklyTaken) == isTaken;
    counter = std::clamp(counter + (isTaken ? 1 : -1), 0, kStronglyTaken);
    ++branch.runs;
    branch.taken += isTaken ? 1 : 0;
    branch.predicted += wasPredicted ? 1 : 0;
    if (branch.firstOutcomes.size() < BranchProfile::kKeptOutcomes)
        branch.firstOutcomes.push_back({isTaken, wasPredicted});
}

} // namespace

Result<BranchLocality> profileBranches(const Nest& nest, const LocalityOptions& options,
                                       const Progress& progress)
{
    Instrumenter instrumenter(nest);
    Nest tested = nest;
    tested.body = instrumenter.instrumented(nest.body);
    tested.loopCount = instrumenter.loopCount;
    // Where loop variables decide every branch, nothing is left that reads an array.
    for (Array& array : tested.arrays)
        array.isSetUp = array.isSetUp && instrumenter.needsValues();
    if (const Result<void> ready = runSetup(tested, options.inputs, progress.part(0, 0)); !ready)
        return failureOf(ready);
    BranchLocality result{Coverage::Start, std::move(instrumenter.branches)};
    std::vector counters(result.branches.size(), kWeaklyTaken);

    Interpreter interpreter(tested, {.inputs = options.inputs});
    for (std::int64_t step = 0; step <= options.mostAccesses; ++step) {
        if (step % kStepsBetweenReports == 0 &&
            !progress.proceed(static_cast<double>(step) /
                              static_cast<double>(options.mostAccesses)))
            return cancelled();
        const Result<const Executed*> executed = interpreter.next();
        if (!executed)
            return failureOf(executed);
        if (*executed == nullptr) {
            result.coverage = Coverage::Whole;
            break;
        }
        if (const If* branch = (*executed)->branch; branch != nullptr && branch->span.line >= 0)
            record(result.branches[branch->span.line], counters[branch->span.line],
                   (*executed)->isTaken);
    }
    std::erase_if(result.branches, [](const BranchProfile& branch) { return branch.runs == 0; });
    return result;
}

} // namespace tilescope::inline model::inline locality
