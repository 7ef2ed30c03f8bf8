#pragma once

#include "app/editor/code_edit.h"

namespace tilescope::inline editor {

/// The user's C. It underlines errors, marks the statement and the reference that the animation
/// has reached, and shows each line's share of the work.
class ProgramEditor : public CodeEdit {
    Q_OBJECT
public:
    explicit ProgramEditor(Document& document, QWidget* parent = nullptr);

    /// From 0 to 1, by line. Empty while the program has a single statement.
    [[nodiscard]] const std::map<int, double>& workShares() const { return m_shares; }

protected:
    void drawRow(QPainter& painter, const Row& row, const Theme& theme) const override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    [[nodiscard]] QStringList words() const;
    void markText();
    void countShares();

    Span m_running;
    std::map<int, double> m_shares;
    Worker* m_worker;
};

} // namespace tilescope::inline editor
