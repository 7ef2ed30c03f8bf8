#pragma once

#include "app/editor/generated_views.h"

namespace tilescope::inline editor {

class LoopGutter;

/// The code that runs: the nest after all steps or, where there are none, the user's own text. It
/// follows the animation, with each loop's value and the level that holds its working set. A click
/// or the arrow keys choose a loop, and its menu offers the steps that are legal there.
///
/// Points and rectangles are those of `viewport()`, which gets the mouse events. Loops are those of
/// the document's scheduled nest.
class RunningCode : public GeneratedView {
    Q_OBJECT
public:
    explicit RunningCode(Document& document, QWidget* parent = nullptr);

    /// The largest type to use. Long lines may make it up to a fifth smaller.
    void setTypePixels(int pixels);
    /// Shows the nest as C that is valid input, in place of its outline or the user's text.
    void setShowsC(bool showsC);

    /// The loops that have a header here, from the top down.
    [[nodiscard]] std::vector<LoopId> loops() const;
    /// The loop whose header is in the row at this point.
    [[nodiscard]] std::optional<LoopId> loopAt(QPoint point) const;
    /// The row of the loop's header, across the card. It may be scrolled out of view, and is null
    /// if the loop has no header here.
    [[nodiscard]] QRect rowOf(LoopId loop) const;

    /// The loop that keys act on. Through an edit it stays with the loop of the same name.
    [[nodiscard]] std::optional<LoopId> currentLoop() const { return m_current; }
    void setCurrentLoop(std::optional<LoopId> loop);

    [[nodiscard]] const LoopGutter& gutter() const { return *m_gutter; }

signals:
    void currentLoopChanged();
    void assemblyWanted(const std::string& loop);

protected:
    void refresh() override;
    void drawRow(QPainter& painter, const Row& row, const Theme& theme) const override;
    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void makeRoom();
    void markRunning();
    [[nodiscard]] std::string labelOf(std::optional<LoopId> loop) const;

    LoopGutter* m_gutter;
    std::optional<LoopId> m_current;
    Span m_marked;
    bool m_showsC = false;
};

} // namespace tilescope::inline editor
