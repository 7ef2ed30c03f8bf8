#pragma once

#include "app/classroom/cards.h"
#include "app/classroom/lesson_session.h"
#include "app/widgets/message_label.h"

class QLineEdit;
class QPushButton;

namespace tilescope::inline classroom {

/// What a step asks of the student. One is made for each step, and shows the step's `StepContent`.
class TaskPanel : public QWidget {
    Q_OBJECT
public:
    explicit TaskPanel(LessonSession& session);

    virtual void refresh(const ProseStyle& style) = 0;

protected:
    /// Shows the hints that were asked for, and the hint button if there are more.
    void showHints(const ProseStyle& style, bool isOpen);

    LessonSession& m_session;
    QPushButton* m_hintButton;
    Prose* m_hints;
};

/// A prediction, and then what was right and why.
class QuestionPanel : public TaskPanel {
    Q_OBJECT
public:
    explicit QuestionPanel(LessonSession& session);

    void refresh(const ProseStyle& style) override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    [[nodiscard]] std::string givenAnswer() const;
    void showChoices(const ProseStyle& style);

    Prose* m_question;
    std::vector<std::pair<TextCard*, Prose*>> m_choices;
    QLineEdit* m_number;
    QPushButton* m_submit;
    QWidget* m_buttons;
    Prose* m_why;
    Prose* m_explanation;
};

/// The goals, ticked off as the student edits.
class ChallengePanel : public TaskPanel {
    Q_OBJECT
public:
    explicit ChallengePanel(LessonSession& session);

    void refresh(const ProseStyle& style) override;

private:
    std::vector<std::pair<TextCard*, Prose*>> m_goals;
    MessageLabel* m_verdict;
    QPushButton* m_solve;
    Prose* m_solution;
};

} // namespace tilescope::inline classroom
