#include "core/schedule/driver.h"

#include "core/base/text.h"
#include "core/ir/walk.h"
#include "core/schedule/dependence/barriers.h"
#include "core/schedule/dependence/prover.h"
#include "core/schedule/dependence/races.h"
#include "core/schedule/jumps.h"
#include "core/schedule/machine_limits.h"
#include "core/schedule/size_limits.h"
#include "core/schedule/steps/speed_steps.h"
#include "core/schedule/steps/storage_steps.h"

#include <algorithm>

namespace tilescope::inline schedule {
namespace {

using Verdict = StepOutcome::Verdict;

bool isForced(const StepLine& line)
{
    return lowerCase(line.words.front().text) == "force";
}

Result<const StepKind*> kindOf(const StepLine& line)
{
    const std::size_t at = isForced(line) ? 1 : 0;
    if (at == line.words.size())
        return badInput(line.span, msg("%1 needs a step to apply.", code("force")),
                        msg("Write it like %1.", code("force parallel k")));
    const Word& word = line.words[at];
    std::string keyword = lowerCase(word.text);
    std::ranges::replace(keyword, '-', '_');
    std::vector<std::string> keywords;
    for (const StepKind& kind : stepTable()) {
        if (kind.help.keyword == keyword)
            return &kind;
        keywords.push_back(kind.help.keyword);
    }
    const auto nearest = nearestWord(keyword.substr(0, keyword.find('(')), keywords);
    const auto meant = std::ranges::find(keywords, nearest) - keywords.begin();
    return badInput(word.span, msg("There is no step %1.", code(word.text)),
                    nearest ? msg("Did you mean %1, as in %2?", code(*nearest),
                                  code(stepTable()[meant].help.example))
                            : msg("The steps are %1.", code(joined(keywords, ", "))));
}

LegalityViolation tooHard()
{
    return violationOf(msg("This cannot be proved safe: the question is too hard for the prover."),
                       msg("Simplify the subscripts, or put %1 before the step.", code("force")));
}

} // namespace

void recordViolation(StepOutcome& outcome, const StepLine& line, LegalityViolation violation)
{
    outcome.problem = std::move(violation.problem);
    outcome.witness = std::move(violation.witness);
    outcome.verdict = outcome.problem->kind == Diagnostic::Kind::BadInput ? Verdict::Invalid
                      : isForced(line)                                    ? Verdict::Forced
                                                                          : Verdict::Refused;
    if (outcome.problem->span.line == 0)
        outcome.problem->span = line.span;
    if (outcome.verdict == Verdict::Forced)
        outcome.problem->hint = msg("It is forced, so the result may be wrong.");
}

Driver::Driver(const Parameters& parameters, const Machine& machine, Prover* prover)
    : m_parameters(parameters), m_machine(machine), m_prover(prover)
{
}

/// The checks that follow every step. After a forced step, loops that race are marked as forced.
Result<void> Driver::check(Applied& applied, bool isForced, Prover* prover) const
{
    if (auto small = checkLimits(applied.nest); !small)
        return small;
    if (auto allowed = checkJumps(applied.nest); !allowed)
        return allowed;
    if (auto fits = checkMachineLimits(applied.nest, m_machine); !fits)
        return fits;
    if (auto matches = checkTensorLoops(applied.nest); !matches)
        return matches;
    while (prover && (isForced || !applied.violation)) {
        auto race = findRace(*prover, applied.nest, m_machine);
        if (!race)
            break;
        findLoop(applied.nest.body, race->loop)->isForced = true;
        if (!applied.violation)
            applied.violation = std::move(race->violation);
    }
    return {};
}

Result<Nest> Driver::start(const Nest& nest) const
{
    Applied applied{nest};
    // `omp simd` only allows vector code, and none is made for a loop with jumps.
    forEach<Loop>(applied.nest.body, [](Loop& loop) {
        if (loop.mode == Loop::Mode::Vector && hasJumps(loop.body))
            loop.mode = Loop::Mode::Serial;
    });
    try {
        if (const auto checked = check(applied, false, m_prover); !checked)
            return failureOf(checked);
    } catch (const isl::exception&) {
        applied.violation = tooHard();
    } catch (const IndexOverflow&) {
        return overflow();
    }
    if (!applied.violation)
        return std::move(applied.nest);
    Diagnostic& problem = applied.violation->problem;
    forEach<Loop>(applied.nest.body, [&](const Loop& loop) {
        if (loop.isForced && !findLoop(nest.body, loop.id)->isForced)
            problem.span = loop.span;
    });
    problem.hint = msg("Remove the loop's %1.", code("#pragma"));
    return Failure(problem);
}

Result<Applied> Driver::attempt(const StepLine& line, const Nest& nest, Prover* prover) const
{
    const auto kind = kindOf(line);
    if (!kind)
        return failureOf(kind);
    if (hasLaunch(nest.body))
        return refusal(line.span,
                       msg("A kernel written in CUDA runs as it is written, so steps cannot change "
                           "it or its arrays."),
                       msg("Make the change in the kernel's own text."));
    StepReader words(line, isForced(line) ? 2 : 1, nest, m_parameters, (*kind)->help.example);
    try {
        if (prover)
            prover->beginQuery();
        auto applied = (*kind)->apply({nest, m_machine, words, prover});
        if (!applied)
            return applied;
        words.expectEnd();
        const auto checked = check(*applied, isForced(line), prover);
        return checked ? std::move(applied) : failureOf(checked);
    } catch (const ParseError& error) {
        return Failure(error.diagnostic);
    } catch (const isl::exception&) {
        // Some storage steps need isl even to build their nest.
        if (!prover)
            return Failure(tooHard().problem);
        auto unproved = attempt(line, nest, nullptr);
        if (unproved)
            unproved->violation = tooHard();
        return unproved;
    } catch (const IndexOverflow&) {
        return overflow();
    }
}

StepOutcome Driver::apply(const StepLine& line, const std::shared_ptr<const Nest>& nest) const
{
    StepOutcome outcome{.text = line.text,
                        .span = line.span,
                        .verdict = m_prover ? Verdict::Proved : Verdict::Unproved,
                        .after = nest};
    if (m_prover)
        m_prover->beginStep();
    auto applied = attempt(line, *nest, m_prover);
    if (!applied) {
        outcome.problem = applied.error();
        outcome.verdict = outcome.problem->kind == Diagnostic::Kind::Refusal ? Verdict::Refused
                                                                             : Verdict::Invalid;
    } else if (applied->violation) {
        recordViolation(outcome, line, std::move(*applied->violation));
    }
    if (outcome.problem && outcome.problem->span.line == 0)
        outcome.problem->span = line.span;
    if (!outcome.isSkipped()) {
        outcome.notes = std::move(applied->notes);
        outcome.after = std::make_shared<const Nest>(std::move(applied->nest));
    }
    return outcome;
}

Applied Driver::finish(const Nest& nest) const
{
    if (m_prover)
        m_prover->beginStep();
    // Overlaps are checked only now, since a later step could still have moved one of the arrays.
    if (auto apart = checkOverlaps(nest); !apart)
        return {.nest = nest, .violation = LegalityViolation{apart.error()}};
    try {
        return isForGpu(nest) ? withBarriers(nest, m_machine, m_prover) : Applied{nest};
    } catch (const isl::exception&) {
        return {.nest = nest, .violation = tooHard()};
    } catch (const IndexOverflow&) {
        return {.nest = nest, .violation = LegalityViolation{overflow().value()}};
    }
}

bool Driver::allows(const std::vector<std::string>& steps, std::shared_ptr<const Nest> nest) const
{
    for (const StepLine& line : stepLinesOf(joined(steps, "\n"))) {
        const StepOutcome outcome = apply(line, nest);
        if (outcome.problem)
            return false;
        nest = outcome.after;
    }
    return !finish(*nest).violation;
}

std::vector<Repair> Driver::repairsFor(const StepLine& line, const StepOutcome& refused) const
{
    const StepKind& kind = **kindOf(line);
    if (!kind.suggest || isForced(line) || hasLaunch(refused.after->body))
        return {};
    StepReader words(line, 1, *refused.after, m_parameters, kind.help.example);
    std::vector<Repair> repairs;
    std::vector<Candidates> suggestions;
    try {
        suggestions = kind.suggest({*refused.after, m_machine, words, m_prover},
                                   {*refused.problem, refused.witness});
    } catch (const ParseError&) {
        return {};
    } catch (const IndexOverflow&) {
        return {};
    }
    for (const Candidates& candidates : suggestions) {
        const auto legal = std::ranges::find_if(candidates, [&](const Repair& candidate) {
            return allows(candidate.steps, refused.after);
        });
        if (legal != candidates.end())
            repairs.push_back(*legal);
    }
    return repairs;
}

} // namespace tilescope::inline schedule
