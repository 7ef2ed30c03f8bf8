#pragma once

#include "app/document/document.h"
#include "core/lesson/answers.h"
#include "core/lesson/judging.h"

namespace tilescope::inline classroom {

/// A step's text and verdicts, as computed in the background.
struct StepContent {
    Chapter chapter;
    std::string picture; ///< SVG.
    std::optional<AnswerVerdict> answer;
    std::optional<AttemptVerdict> attempt;
    std::optional<Diagnostic> problem; ///< An error in the lesson's files.
};

/// A student's session in a course. It loads each step's experiment into its own document, judges
/// what the student does there, and saves the progress. It has no widgets.
class LessonSession : public QObject {
    Q_OBJECT
public:
    /// What a teacher's "reveal" records in place of an answer.
    static constexpr const char* kNoAnswer = "?";

    explicit LessonSession(Document& document, QObject* parent = nullptr);

    [[nodiscard]] Document& document() const { return m_document; }
    [[nodiscard]] const Course& course() const { return m_course; }
    /// Closes the lesson, and loads the progress that was kept for this course.
    void setCourse(Course course);

    [[nodiscard]] const Answers& answers() const { return m_answers; }
    void setStudent(const std::string& name);
    /// While this is off, every question is unanswered again, and nothing is saved.
    void setKeepsProgress(bool keeps);

    /// Null in the overview. The calls below need a lesson.
    [[nodiscard]] const std::shared_ptr<const Lesson>& lesson() const { return m_lesson; }
    /// Opens a lesson at this step, or else at its first unfinished step. Null opens the overview.
    void open(std::shared_ptr<const Lesson> lesson, std::optional<int> place = {});
    /// Null after the last lesson of the course.
    [[nodiscard]] std::shared_ptr<const Lesson> nextLesson() const;

    [[nodiscard]] int place() const { return m_place; }
    [[nodiscard]] const LessonStep& step() const { return m_lesson->steps[m_place]; }
    [[nodiscard]] StepRecord record() const { return m_answers.at(*m_lesson, step()); }
    [[nodiscard]] bool isAsking() const { return step().question && record().answer.empty(); }
    [[nodiscard]] const StepView& view() const;
    [[nodiscard]] const StepContent& content() const { return m_content; }

    /// Goes to a step. Past the last step comes the next lesson, or else the overview.
    void goTo(int place);
    void answer(const std::string& text);
    void takeHint();
    void showSolution();
    /// Restores the step's experiment and view. The student's answer is kept.
    void resetStep();
    /// Forgets the lesson's answers.
    void restartLesson();

signals:
    /// The course, or the student's progress in it, has changed.
    void courseChanged();
    /// The document now has a step's experiment, and the window should show the step's `view`.
    void viewChanged();
    void stepContentChanged();
    void failed(const Diagnostic& problem);

private:
    void showStep();
    void seekMoment();
    void evaluateStep();
    void showStepContent(StepContent content);
    void changeRecord(const std::function<void(StepRecord&)>& change);
    void changeAnswers(const std::function<void(Answers&)>& change);
    void loadProgress();
    [[nodiscard]] QString progressPath() const;

    Document& m_document;
    Course m_course;
    Answers m_answers;
    std::shared_ptr<const Lesson> m_lesson;
    /// Used only by the worker's jobs, which run one at a time.
    std::shared_ptr<LessonEvaluator> m_evaluator;
    StepContent m_content;
    Worker* m_worker;
    int m_place = 0;
    bool m_keepsProgress = true;
    bool m_hasPendingSeek = false;
    bool m_hasPendingPin = false;
};

/// The text in the interface's language, or else in another available one.
[[nodiscard]] const LessonText& inCurrentLanguage(const std::vector<LessonText>& texts);

} // namespace tilescope::inline classroom
