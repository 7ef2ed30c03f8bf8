#include "core/lesson/verify.h"

#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/figures/catalogue.h"
#include "core/lesson/controls.h"
#include "core/lesson/judging.h"
#include "core/lesson/lesson_text.h"

#include <algorithm>

namespace tilescope::inline lesson {
namespace {

void addMissingTranslations(const std::vector<LessonText>& texts, const std::string& folder,
                            LessonErrors& lessonErrors)
{
    for (const LessonText& text : texts) {
        for (const LessonText& other : texts) {
            for (Diagnostic problem : missingTranslations(text, other)) {
                problem.kind = Diagnostic::Kind::Refusal;
                lessonErrors.push_back({folder + "/" + text.language + ".md", problem});
            }
        }
    }
}

Result<void> checkExperiment(const LessonExperiment& own, LessonEvaluator& evaluator)
{
    const auto about = [&](const Diagnostic& problem) {
        return Failure({problem.kind, own.span,
                        msg("In the experiment %1: %2", code(own.name), problem.message),
                        problem.hint});
    };
    const Result<std::shared_ptr<const Study>> study = evaluator.study(own.name);
    if (!study)
        return about(study.error());
    bool isRefused = false;
    for (const StepOutcome& step : (*study)->scheduled.steps) {
        if (step.verdict == StepOutcome::Verdict::Invalid)
            return about(*step.problem);
        isRefused = isRefused || step.problem;
        if (step.problem && !own.isRefused)
            return about({Diagnostic::Kind::Refusal,
                          {},
                          step.problem->message,
                          msg("If the lesson is about that, add %1.", code("refused: true"))});
    }
    if (own.isRefused && !isRefused)
        return about({Diagnostic::Kind::Refusal, {}, msg("No step is refused.")});
    return {};
}

Result<void> checkMoment(const StepView& view, const Study& study)
{
    if (view.moment.empty() && view.unit.empty())
        return {};
    const Result<std::unique_ptr<Playback>> playback = study.model()->playback();
    if (!playback)
        return badInput(view.page.span, playback.error().message, playback.error().hint);
    if (!view.moment.empty()) {
        if (const auto position = positionOf(view.moment, (*playback)->length()); !position)
            return failureOf(position);
    }
    std::vector<std::string> units{""};
    for (const Message& unit : (*playback)->units())
        units.push_back(unit.text());
    return checkAmong(view.unit, units,
                      msg("This animation cannot step by %1.", code(view.unit.text)));
}

class LessonVerifier {
public:
    LessonVerifier(const std::shared_ptr<const Lesson>& lesson, CheckPage checkPage)
        : m_lesson(*lesson), m_checkPage(std::move(checkPage)), m_evaluator(lesson)
    {
    }

    LessonErrors verify(const Progress& progress)
    {
        m_evaluator.setProgress(progress);
        for (const LessonExperiment& experiment : m_lesson.experiments)
            note(checkExperiment(experiment, m_evaluator));
        // The errors that follow from a broken experiment would only bury its own message.
        if (!m_errors.empty())
            return m_errors;
        for (const LessonStep& step : m_lesson.steps) {
            checkView(step.view);
            checkView(step.revealed);
            m_evaluator.setNow(*m_lesson.experiment(step.revealed.experiment.text));
            checkWords(step);
            for (const LocatedText& claim : step.claims)
                note(checkClaim(claim));
            if (step.question)
                note(checkQuestion(*step.question));
            if (step.challenge)
                note(checkChallenge(step));
        }
        return m_errors;
    }

private:
    template <typename Value>
    void note(const Result<Value>& result, const std::string& file = kLessonFile)
    {
        if (result)
            return;
        const LessonError lessonError{m_lesson.folder + "/" + file, result.error()};
        const auto wordsOf = [](const LessonError& each) { return each.placed().text(); };
        if (std::ranges::count(m_errors, wordsOf(lessonError), wordsOf) == 0)
            m_errors.push_back(lessonError);
    }

    void checkView(const StepView& view)
    {
        const Study& study = *m_evaluator.study(view.experiment.text).value();
        note(m_checkPage(view, study));
        note(checkMoment(view, study));
        checkControls(view, study);
        std::vector<std::string> names = namesOf(figuresFor(study), &FigureKind::name);
        for (const LocatedText& chart : view.charts)
            note(checkAmong(chart, names,
                            msg("The experiment %1 has no chart %2.", code(view.experiment.text),
                                code(chart.text))));
        if (view.charts.size() > 3)
            note(Result<void>(badInput(view.charts[3].span, msg("At most three charts fit."))));

        names = {"program", "scheduled", "source", "assembly", "schedule",
                 "sizes",   "fit",       "launch", "dataflow"};
        for (const LocatedText& panel : view.panels)
            note(checkAmong(panel, names, msg("There is no panel %1.", code(panel.text))));

        names = {"page", "sentence", "timeline"};
        for (const std::vector<LocatedText>* shown : {&view.charts, &view.panels})
            std::ranges::transform(*shown, std::back_inserter(names), &LocatedText::text);
        for (const LocatedText& part : view.hidden)
            note(checkAmong(part, names, msg("This step shows no %1.", code(part.text))));
        std::ranges::transform(study.nest().arrays, std::back_inserter(names), &Array::name);
        for (const LocatedText& part : view.pointedAt)
            note(checkAmong(part, names, msg("This step shows no %1.", code(part.text))));
    }

    void checkControls(const StepView& view, const Study& study)
    {
        std::vector<std::string> names = controlNames();
        std::ranges::transform(study.parameters, std::back_inserter(names), &Parameter::name);
        for (const LocatedText& control : view.controls) {
            if (!m_checkPage({.experiment = view.experiment, .page = control}, study))
                note(checkAmong(control, names,
                                msg("There is no control, page or size %1.", code(control.text))));
        }
    }

    void checkWords(const LessonStep& step)
    {
        for (const LessonText& text : m_lesson.texts) {
            const Result<Chapter> chapter = m_evaluator.filled(text.chapter(step.id), true);
            note(chapter, text.language + ".md");
            for (const LocatedText& picture : {step.view.picture, step.revealed.picture}) {
                if (chapter && !picture.empty())
                    note(m_evaluator.picture(picture, *chapter));
            }
        }
    }

    /// "The counts: a = 3, b = 4."
    [[nodiscard]] Message usedCounts() const
    {
        std::vector<std::string> parts;
        for (const auto& [name, value] : m_evaluator.used())
            parts.push_back(name + " = " + countText(value));
        return parts.empty() ? Message() : msg("The counts: %1.", code(joined(parts, ", ")));
    }

    /// Rejects counts that depend on the author's computer, since they would differ in class.
    Result<void> checkPortable(Span span)
    {
        for (const auto& [name, value] : m_evaluator.used()) {
            const auto study = m_evaluator.study(name.substr(0, name.find('.')));
            if ((*study)->machine.name == "host" && name.find('.') != std::string::npos &&
                !valueOf((*study)->parameters, name.substr(name.find('.') + 1)))
                return badInput(span, msg("%1 differs from computer to computer.", code(name)),
                                msg("Give the experiment a preset, such as %1.",
                                    code("real: {machine: desktop}")));
        }
        return {};
    }

    Result<void> checkClaim(const LocatedText& claim)
    {
        const Result<double> holds = m_evaluator.value(claim);
        if (!holds)
            return failureOf(holds);
        if (*holds != 1)
            return refusal(claim.span, msg("The claim %1 does not hold.", code(claim.text)),
                           usedCounts());
        return checkPortable(claim.span);
    }

    Result<void> checkQuestion(const Question& question)
    {
        if (!question.choices.empty())
            return checkAmong(question.answer, namesOf(question.choices, &LocatedText::text),
                              msg("%1 is none of the choices.", code(question.answer.text)));
        for (const Formula& mistake : question.mistakes) {
            const auto verdict =
                m_evaluator.figure(mistake.expression).and_then([&](const std::string& typed) {
                    return judgeAnswer(question, typed, m_evaluator);
                });
            if (!verdict)
                return failureOf(verdict);
            if (verdict->isRight)
                return refusal(mistake.expression.span,
                               msg("The mistake %1 would pass for the answer, %2.",
                                   code(mistake.name), verdict->rightAnswer));
        }
        return m_evaluator.value(question.answer).and_then([&](double) {
            return checkPortable(question.answer.span);
        });
    }

    Result<void> checkChallenge(const LessonStep& step)
    {
        const Challenge& challenge = *step.challenge;
        const Experiment& start = m_lesson.experiment(step.view.experiment.text)->experiment;
        std::vector<std::string> names{"schedule", "machine", "inputs"};
        std::ranges::transform(start.parameters, std::back_inserter(names), &Parameter::name);
        for (const LocatedText& name : challenge.mayChange)
            note(checkAmong(name, names, msg("A student cannot change %1.", code(name.text))));

        const LocatedText& solution = challenge.solution;
        const Result<AttemptVerdict> solved =
            judgeAttempt(step, m_lesson.experiment(solution.text)->experiment, m_evaluator);
        if (!solved)
            return failureOf(solved);
        if (!solved->violation.empty())
            return refusal(solution.span, msg("The solution fails. %1", solved->violation));
        for (const Formula& goal : challenge.goals) {
            if (m_evaluator.value(goal.expression).value_or(0) == 0)
                return refusal(solution.span,
                               msg("The solution misses the goal %1.", code(goal.name)),
                               usedCounts());
            note(checkPortable(goal.expression.span));
        }
        if (judgeAttempt(step, start, m_evaluator).map(&AttemptVerdict::isSolved).value_or(false))
            return refusal(step.span, msg("The challenge is solved before the student starts."),
                           usedCounts());
        return {};
    }

    const Lesson& m_lesson;
    CheckPage m_checkPage;
    LessonEvaluator m_evaluator;
    LessonErrors m_errors;
};

} // namespace

LessonErrors verifyLesson(const std::shared_ptr<const Lesson>& lesson, const Course& course,
                          const CheckPage& checkPage, const Progress& progress)
{
    LessonErrors lessonErrors = LessonVerifier(lesson, checkPage).verify(progress);
    addMissingTranslations(lesson->texts, lesson->folder, lessonErrors);
    for (const LessonText& outline : course.outlines) {
        if (textIn(lesson->texts, outline.language).language != outline.language)
            lessonErrors.push_back(
                {lesson->folder, refusal({}, msg("%1 is missing.", code(outline.language + ".md")),
                                         msg("A lesson has every language of its course."))
                                     .value()});
    }
    if (!course.outlines.empty()) {
        const std::vector<std::string> ids =
            namesOf(course.outlines.front().chapters, &Chapter::id);
        if (const auto known = checkAmong({lesson->part}, ids,
                                          msg("The course has no part %1.", code(lesson->part)));
            !known)
            lessonErrors.push_back({lesson->folder + "/" + kLessonFile, known.error()});
    }
    return lessonErrors;
}

LessonErrors verifyCourseTexts(const Course& course)
{
    LessonErrors lessonErrors;
    addMissingTranslations(course.outlines, "course", lessonErrors);
    addMissingTranslations(course.glossaries, "glossary", lessonErrors);
    return lessonErrors;
}

} // namespace tilescope::inline lesson
