#include "core/lesson/judging.h"

#include "core/base/text.h"
#include "core/experiment/wording.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace tilescope::inline lesson {
namespace {

Message forbiddenChange(const Challenge& challenge, const LessonExperiment& start,
                        const Experiment& attempt)
{
    const auto isFixed = [&](std::string_view what) {
        return std::ranges::count(challenge.mayChange, what, &LocatedText::text) == 0;
    };
    const Experiment& given = start.experiment;
    if (trimmedText(attempt.program) != trimmedText(given.program))
        return msg("The program must stay as it was.");
    if (isFixed("schedule") && trimmedText(attempt.schedule) != trimmedText(given.schedule))
        return msg("The schedule must stay as it was.");
    if (isFixed("machine") &&
        attempt.machineAt(start.scale).hardware != given.machineAt(start.scale).hardware)
        return msg("The machine must stay as it was.");
    if (isFixed("inputs") && attempt.inputs != given.inputs)
        return msg("The inputs must stay as they were.");
    const Parameters before = given.parametersAt(start.scale);
    const Parameters after = attempt.parametersAt(start.scale);
    for (const auto& [name, value] : before) {
        if (isFixed(name) && valueOf(after, name) != value)
            return msg("%1 must stay %2.", code(name), value);
    }
    // A new parameter may serve the schedule, but not override a size that the program defines.
    for (const auto& [name, value] : after) {
        if (isFixed(name) && !valueOf(before, name) && mentions(given.program, name))
            return msg("%1 must stay as the program has it.", code(name));
    }
    return {};
}

std::int64_t registerBytesOf(const Nest& nest)
{
    std::int64_t bytes = 0;
    for (const Array& array : nest.arrays) {
        if (array.space == Space::Register && !array.isScalar())
            bytes += array.elementCount() * sizeBytes(array.type);
    }
    return bytes;
}

/// Finds steps that are legal, but meet the goals by making the counts meaningless. Whatever the
/// lesson's own solution does is allowed.
Message loopholeIn(const Study& attempt, const Study& solution)
{
    for (const Array& array : attempt.nest().arrays) {
        const std::optional<ArrayId> twin = solution.nest().findArray(array.name);
        if (!array.isResult && twin && solution.nest().arrays[*twin].isResult)
            return msg("%1 must stay a result.", code(array.name));
    }
    // The cache model lets registers cost nothing, however many there are.
    constexpr std::int64_t kVectorRegisters = 16;
    if (const Cpu* cpu = attempt.machine.as<Cpu>()) {
        const std::int64_t room =
            std::max(kVectorRegisters * cpu->vectorBytes, registerBytesOf(solution.nest()));
        if (registerBytesOf(attempt.nest()) > room)
            return msg("The registers hold only %1.", bytesText(room));
    }
    return {};
}

} // namespace

std::optional<double> typedNumber(std::string_view text)
{
    std::string digits = trimmedText(text);
    for (const std::string_view unit : {"%", "x", "×"})
        digits.resize(digits.size() - (digits.ends_with(unit) ? unit.size() : 0));
    // A comma separates thousands only before three digits: "2,5" is not 25.
    for (std::size_t at = digits.find(','); at != std::string::npos;
         at = digits.find(',', at + 1)) {
        if (std::min(digits.find_first_not_of("0123456789", at + 1), digits.size()) != at + 4)
            return std::nullopt;
    }
    std::erase_if(digits, [](char byte) { return byte == ',' || byte == ' '; });
    double number = 0;
    const char* last = digits.data() + digits.size();
    const auto [end, error] = std::from_chars(digits.data(), last, number);
    return error == std::errc() && end == last && std::isfinite(number) ? std::optional(number)
                                                                        : std::nullopt;
}

Result<AnswerVerdict> judgeAnswer(const Question& question, const std::string& answer,
                                  LessonEvaluator& evaluator)
{
    if (!question.choices.empty())
        return AnswerVerdict{answer == question.answer.text, "choice " + answer,
                             question.answer.text};
    const Result<double> right = evaluator.value(question.answer);
    if (!right)
        return failureOf(right);
    const std::optional<double> number = typedNumber(answer);
    const auto matches = [&](double target) {
        return number && (isNear(*number, target, question.withinPercent) ||
                          number == typedNumber(countText(target)));
    };
    AnswerVerdict verdict{matches(*right), "wrong", countText(*right)};
    for (const Formula& mistake : question.mistakes) {
        const Result<double> foreseen = evaluator.value(mistake.expression);
        if (!foreseen)
            return failureOf(foreseen);
        if (matches(*foreseen))
            verdict.part = "mistake " + mistake.name;
    }
    return verdict;
}

bool AttemptVerdict::isSolved() const
{
    return violation.empty() && std::ranges::count(goalsMet, false) == 0;
}

Result<AttemptVerdict> judgeAttempt(const LessonStep& step, const Experiment& attempt,
                                    LessonEvaluator& evaluator)
{
    const Challenge& challenge = *step.challenge;
    const auto rejectWith = [&](const Diagnostic& problem) -> Result<AttemptVerdict> {
        if (problem.kind == Diagnostic::Kind::Cancelled)
            return Failure(problem);
        return AttemptVerdict{problem.message, std::vector(challenge.goals.size(), false)};
    };
    LessonExperiment now = *evaluator.lesson().experiment(step.view.experiment.text);
    if (const Message change = forbiddenChange(challenge, now, attempt); !change.empty())
        return rejectWith({.message = change});
    now.experiment = attempt;
    evaluator.setNow(now);
    const Result<std::shared_ptr<const Study>> study = evaluator.study("now");
    if (!study)
        return rejectWith(study.error());
    for (const StepOutcome& outcome : (*study)->scheduled.steps) {
        if (outcome.problem)
            return rejectWith({.message = msg("The step %1 is not proved. %2", code(outcome.text),
                                              outcome.problem->message)});
    }
    const Result<std::shared_ptr<const Study>> solution = evaluator.study(challenge.solution.text);
    if (!solution)
        return failureOf(solution);
    if (const Message loophole = loopholeIn(**study, **solution); !loophole.empty())
        return rejectWith({.message = loophole});
    AttemptVerdict verdict;
    for (const Formula& goal : challenge.goals) {
        const Result<double> holds = evaluator.value(goal.expression);
        if (!holds)
            return rejectWith(holds.error());
        verdict.goalsMet.push_back(*holds != 0);
    }
    return verdict;
}

} // namespace tilescope::inline lesson
