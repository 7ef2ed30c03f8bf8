#pragma once

#include "app/classroom/prose.h"

#include <QAbstractButton>

class QVBoxLayout;

// The small parts that the course's overview and a lesson's pane are made of.

namespace tilescope::inline classroom {

/// A rounded button that holds wrapped text, with a mark at its left: a choice, a goal or a lesson.
class TextCard : public QAbstractButton {
    Q_OBJECT
public:
    enum class Mark { None, Open, Right, Wrong };

    explicit TextCard(Mark mark = Mark::None);

    /// Adds a widget to the card's content. Clicks on the widget go through to the card.
    void add(QWidget* widget, int stretch = 0);
    void setMark(Mark mark);
    [[nodiscard]] Mark mark() const { return m_mark; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QVBoxLayout* m_column;
    Mark m_mark = Mark::None;
};

/// A dash for each step of a lesson, filled once it is done.
class StepDashes : public QWidget {
    Q_OBJECT
public:
    StepDashes();

    /// `current` is -1 for none.
    void setSteps(std::vector<bool> done, int current);

signals:
    void picked(int place);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    std::vector<bool> m_done;
    int m_current = -1;
};

} // namespace tilescope::inline classroom
