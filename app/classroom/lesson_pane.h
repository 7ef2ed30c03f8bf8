#pragma once

#include "app/classroom/cards.h"
#include "app/classroom/lesson_session.h"
#include "app/widgets/message_label.h"

#include <QFrame>

class QLabel;
class QPushButton;
class QScrollArea;

namespace tilescope::inline classroom {

class TaskPanel;

/// The left-hand pane of a lesson: the student's progress, the step's text, and its task.
class LessonPane : public QFrame {
    Q_OBJECT
public:
    explicit LessonPane(LessonSession& session, QWidget* parent = nullptr);

    void setLargeType(bool isLarge);
    void setShowsNotes(bool shows);
    /// How much taller the pane would have to be to show all its text.
    [[nodiscard]] int hiddenHeight() const;

signals:
    /// The student wants to open the current experiment on the Explore side.
    void exploreWanted();

private:
    [[nodiscard]] QWidget* makeHead();
    [[nodiscard]] QWidget* makeFoot();
    void followView();
    void refresh();

    LessonSession& m_session;
    QLabel* m_count;
    StepDashes* m_dashes;
    Prose* m_title;
    Prose* m_body;
    MessageLabel* m_problem;
    TextCard* m_notesCard;
    Prose* m_notes;
    QPushButton* m_back;
    QPushButton* m_next;
    QScrollArea* m_scroller = nullptr;
    QVBoxLayout* m_column = nullptr;
    TaskPanel* m_task = nullptr;
    const LessonStep* m_shownStep = nullptr;
    /// Counts the answers, hints and solutions shown. Each new one is scrolled into view.
    int m_revealedCount = -1;
    bool m_scrollsToRevealed = false;
    bool m_isLarge = false;
    bool m_showsNotes = false;
};

} // namespace tilescope::inline classroom
