#pragma once

#include "app/editor/code_edit.h"
#include "app/pages/gestures/gesture_session.h"

class QMenu;

namespace tilescope::inline editor {

[[nodiscard]] Message verdictLabel(StepOutcome::Verdict verdict);

/// The schedule as text, with each step's verdict beside it and the reason for a refusal under it.
/// The box before a step switches it off and on.
class ScheduleEditor : public CodeEdit {
    Q_OBJECT
public:
    explicit ScheduleEditor(Document& document, QWidget* parent = nullptr);

    /// The word beside a line: "proved", "refused", "off"... Empty if it has no step, or none yet.
    [[nodiscard]] QString verdictAt(int line) const;
    /// Fills the menu of "Add step": the legal steps of each loop, and an example of every kind.
    void offerSteps(QMenu& menu);
    /// Marks the step on this line as the one whose change is shown, or none (0).
    void select(int line);
    /// The box that switches a line's steps, in the viewport. Null if the line has none.
    [[nodiscard]] QRect switchOf(int line) const;

signals:
    /// The line of the selected step, or 0 unless that step is applied.
    void selected(int line);

protected:
    void drawRow(QPainter& painter, const Row& row, const Theme& theme) const override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] QStringList words(const QString& before) const;
    void showVerdicts();
    void moveStep(int line, int by);
    [[nodiscard]] bool isOff(int line) const;
    [[nodiscard]] bool canSwitch(int line) const;
    /// The line whose switch is at this point of the viewport, or 0.
    [[nodiscard]] int switchAt(const QPoint& point) const;
    void previewSwitch(int line);
    void switchLine(int line);

    std::map<int, StepOutcome::Verdict> m_verdicts; ///< By line.
    int m_selected = 0;
    int m_hoveredSwitch = 0;
    bool m_isPressOnSwitch = false;
    GestureSession* m_preview;
};

} // namespace tilescope::inline editor
