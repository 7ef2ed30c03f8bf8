#pragma once

#include "app/editor/code_edit.h"

class QMenu;

namespace tilescope::inline editor {

[[nodiscard]] Message verdictLabel(StepOutcome::Verdict verdict);

/// The schedule as text, with each step's verdict beside it and the reason for a refusal under it.
class ScheduleEditor : public CodeEdit {
    Q_OBJECT
public:
    explicit ScheduleEditor(Document& document, QWidget* parent = nullptr);

    /// The word beside a line: "proved", "refused"... Empty if it has no step, or none yet.
    [[nodiscard]] QString verdictAt(int line) const;
    /// Fills the menu of "Add step": the legal steps of each loop, and an example of every kind.
    void offerSteps(QMenu& menu);
    /// Marks the step on this line as the one whose change is shown, or none (0).
    void select(int line);
    [[nodiscard]] int selectedLine() const { return m_selected; }

signals:
    /// The line of the selected step, or 0 unless that step is applied.
    void selected(int line);

protected:
    void drawRow(QPainter& painter, const Row& row, const Theme& theme) const override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] QStringList words(const QString& before) const;
    void showVerdicts();
    void moveStep(int line, int by);

    std::map<int, StepOutcome::Verdict> m_verdicts; ///< By line.
    int m_selected = 0;
};

} // namespace tilescope::inline editor
