#pragma once

#include "app/editor/code_edit.h"
#include "app/editor/line_diff.h"

namespace tilescope::inline editor {

class KernelGutter;
class LoopGutter;

/// The user's C or CUDA. It underlines errors, marks the statement and the reference that the
/// animation has reached, and shows each line's share of the work. A kernel has its gutter instead,
/// and its fault is shown under its line. Without steps this is the code that runs, so its loops
/// have their values and levels.
class ProgramEditor : public CodeEdit {
    Q_OBJECT
public:
    explicit ProgramEditor(Document& document, QWidget* parent = nullptr);

    /// From 0 to 1, by line. Empty while the program has a single statement.
    [[nodiscard]] const std::map<int, double>& workShares() const { return m_shares; }
    /// The lines that are marked as part of a kernel's fault.
    [[nodiscard]] std::vector<int> faultLines() const;
    [[nodiscard]] const LoopGutter& loopGutter() const { return *m_loops; }

protected:
    void drawRow(QPainter& painter, const Row& row, const Theme& theme) const override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    [[nodiscard]] QStringList words() const;
    void markText();
    void countShares();
    void listLoops();
    void chooseGutter();
    [[nodiscard]] int listedLine(int line) const;
    void showFault();
    void drawShare(QPainter& painter, const Row& row, const Theme& theme) const;

    Span m_running;
    std::map<int, double> m_shares;
    std::vector<Span> m_faultSpans;
    std::string m_faultText; ///< Of the fault whose panel is shown.
    KernelGutter* m_gutter;
    LoopGutter* m_loops;
    LineMap m_listed; ///< From the lines of the text to those that `m_loops` knows.
    Worker* m_worker;
    int m_textLeft = 0;
};

} // namespace tilescope::inline editor
