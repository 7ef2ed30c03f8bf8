#pragma once

#include "app/document/document.h"
#include "core/lesson/answers.h"
#include "core/lesson/judging.h"

namespace tilescope::inline classroom {

/// A step's words and verdicts, as the background has worked them out.
struct StepSheet {
    Chapter chapter;
    std::string picture; ///< SVG.
    std::optional<AnswerVerdict> answer;
    std::optional<AttemptVerdict> attempt;
    std::optional<Diagnostic> problem; ///< A flaw in the lesson.
};

/// A student's way through a course. It sets each step's experiment in a document of its own,
/// judges what the student does there, and keeps the progress. It has no widgets.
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
    /// While it is off, every question is open again, and nothing is saved.
    void setKeepsProgress(bool keeps);

    /// Null in the overview. The calls below need a lesson.
    [[nodiscard]] const std::shared_ptr<const Lesson>& lesson() const { return m_lesson; }
    /// At this step, or else at the first that is not done. Null goes to the overview.
    void open(std::shared_ptr<const Lesson> lesson, std::optional<int> place = {});
    /// Null after the course's last.
    [[nodiscard]] std::shared_ptr<const Lesson> nextLesson() const;

    [[nodiscard]] int place() const { return m_place; }
    [[nodiscard]] const LessonStep& step() const { return m_lesson->steps[m_place]; }
    [[nodiscard]] StepRecord record() const { return m_answers.at(*m_lesson, step()); }
    [[nodiscard]] bool isAsking() const { return step().question && record().answer.empty(); }
    [[nodiscard]] const StepView& view() const;
    [[nodiscard]] const StepSheet& sheet() const { return m_sheet; }

    /// Past the last step comes the next lesson, or else the overview.
    void goTo(int place);
    void answer(const std::string& text);
    void takeHint();
    void showSolution();
    /// Puts back the experiment and the view. An answer stays.
    void resetStep();
    /// Forgets the lesson's answers.
    void restartLesson();

signals:
    /// Another course, or other progress in it.
    void courseChanged();
    /// The document has a step's experiment, and the window should take its `view`.
    void viewChanged();
    void sheetChanged();
    void failed(const Diagnostic& problem);

private:
    void showStep();
    void seekMoment();
    void reckon();
    void showSheet(StepSheet sheet);
    void changeRecord(const std::function<void(StepRecord&)>& change);
    void changeAnswers(const std::function<void(Answers&)>& change);
    void loadProgress();
    [[nodiscard]] QString progressPath() const;

    Document& m_document;
    Course m_course;
    Answers m_answers;
    std::shared_ptr<const Lesson> m_lesson;
    /// Used only by the worker's jobs, which run one at a time.
    std::shared_ptr<Reckoner> m_reckoner;
    StepSheet m_sheet;
    Worker* m_worker;
    int m_place = 0;
    bool m_keepsProgress = true;
    bool m_owesMoment = false;
    bool m_owesRival = false;
};

/// The text in the interface's language, or else in one that there is.
[[nodiscard]] const LessonText& inCurrentLanguage(const std::vector<LessonText>& texts);

} // namespace tilescope::inline classroom
