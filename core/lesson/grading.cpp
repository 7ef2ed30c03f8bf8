#include "core/base/csv.h"
#include "core/base/text.h"
#include "core/lesson/answers.h"
#include "core/lesson/judging.h"

#include <chrono>
#include <set>

namespace tilescope::inline lesson {
namespace {

/// One student's endless simulation must not hold up the class.
constexpr std::chrono::seconds kLongestAttempt(30);

Result<void> gradeQuestion(const Question& question, LessonEvaluator& evaluator, Grade& grade)
{
    return judgeAnswer(question, grade.record.answer, evaluator)
        .map([&](const AnswerVerdict& verdict) {
            grade.result = verdict.isRight ? "right" : "wrong";
            if (!verdict.isRight)
                grade.remark = msg("The answer is %1.", verdict.rightAnswer);
        });
}

Result<void> gradeChallenge(const LessonStep& step, LessonEvaluator& evaluator, Grade& grade)
{
    grade.result = "unsolved";
    const Result<Experiment> attempt = parseExperiment(grade.record.attempt);
    if (!attempt)
        return failureOf(attempt);
    return judgeAttempt(step, *attempt, evaluator).map([&](const AttemptVerdict& verdict) {
        std::vector<std::string> missed;
        for (std::size_t at = 0; at < verdict.goalsMet.size(); ++at) {
            if (!verdict.goalsMet[at])
                missed.push_back(step.challenge->goals[at].name);
        }
        if (verdict.isSolved())
            grade.result = "solved";
        else
            grade.remark = verdict.violation.empty()
                               ? msg("Goals missed: %1.", joined(missed, ", "))
                               : verdict.violation;
    });
}

Grade gradeStep(Grade grade, const LessonStep& step, LessonEvaluator& evaluator)
{
    grade.result = "unanswered";
    if ((step.question ? grade.record.answer : grade.record.attempt).empty())
        return grade;
    const auto deadline = std::chrono::steady_clock::now() + kLongestAttempt;
    evaluator.setProgress(
        Progress([deadline](double) { return std::chrono::steady_clock::now() < deadline; }));
    const Result<void> judged = step.question ? gradeQuestion(*step.question, evaluator, grade)
                                              : gradeChallenge(step, evaluator, grade);
    if (!judged)
        grade.remark = judged.error().kind == Diagnostic::Kind::Cancelled
                           ? msg("Counting it took over %1 seconds.", kLongestAttempt.count())
                           : judged.error().message;
    return grade;
}

void gradeStudent(const std::string& file, Answers answers,
                  std::vector<LessonEvaluator>& evaluators, std::vector<Grade>& grades)
{
    for (LessonEvaluator& evaluator : evaluators) {
        const Lesson& lesson = evaluator.lesson();
        for (const LessonStep& step : lesson.steps) {
            if (step.question || step.challenge)
                grades.push_back(gradeStep(
                    {file, answers.student, lesson.name, step.id, "", answers.at(lesson, step)},
                    step, evaluator));
        }
        for (const LessonStep& step : lesson.steps)
            answers.records.erase({lesson.name, step.id});
    }
    for (const auto& [name, record] : answers.records) {
        if (!record.answer.empty() || !record.attempt.empty())
            grades.push_back({file, answers.student, name.first, name.second, "unknown", record,
                              msg("The lessons that were given have no such step.")});
    }
}

} // namespace

std::vector<Grade> gradeAnswers(const std::vector<std::filesystem::path>& files,
                                const Course& course, const Progress& progress)
{
    std::vector<Result<Answers>> handedIn;
    std::set<std::string> begun;
    for (const std::filesystem::path& file : files) {
        for (const auto& [name, record] :
             handedIn.emplace_back(readAnswers(file)).value_or(Answers()).records)
            begun.insert(name.first);
    }
    std::vector<LessonEvaluator> evaluators;
    for (const std::shared_ptr<const Lesson>& lesson : course.lessons) {
        if (begun.contains(lesson->name))
            evaluators.emplace_back(lesson);
    }
    std::vector<Grade> grades;
    for (std::size_t at = 0; at < files.size(); ++at) {
        if (!progress.proceed(static_cast<double>(at) / static_cast<double>(files.size())))
            break;
        const std::string name = files[at].filename();
        if (handedIn[at])
            gradeStudent(name, *handedIn[at], evaluators, grades);
        else
            grades.push_back({.file = name,
                              .result = "unreadable",
                              .remark = LessonError{name, handedIn[at].error()}.placed().message});
    }
    return grades;
}

std::string gradesCsv(const std::vector<Grade>& grades)
{
    std::string csv = "file,student,lesson,step,result,points,answer,hints,saw_solution,remark\n";
    for (const Grade& grade : grades) {
        const StepRecord& record = grade.record;
        csv += joined({csvText(grade.file), csvText(grade.student), csvText(grade.lesson),
                       csvText(grade.step), grade.result, std::to_string(grade.points()),
                       csvText(record.answer), std::to_string(record.hints),
                       record.sawSolution ? "yes" : "no", csvText(grade.remark.text())},
                      ",") +
               "\n";
    }
    return csv;
}

} // namespace tilescope::inline lesson
