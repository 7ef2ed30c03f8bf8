#pragma once

#include "app/document/document.h"

#include <QFrame>

class QScrollArea;

namespace tilescope::inline editor {

class CodeTabs;
class ScheduleEditor;

/// The editor under its heading, and the button that adds a step. A CUDA kernel takes no steps,
/// and gets one line that says so.
[[nodiscard]] QWidget* scheduleSection(Document& document, ScheduleEditor* schedule);
/// A GPU's grid, block and occupancy. It hides on other machines.
[[nodiscard]] QWidget* launchSection(Document& document);

/// The window's left-hand pane: all that the user edits. The sizes stay at the bottom, so that a
/// slider does not move while it is dragged and a refusal appears.
class EditorPane : public QFrame {
    Q_OBJECT
public:
    explicit EditorPane(Document& document, QWidget* parent = nullptr);

protected:
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void shareHeight();

    Document& m_document;
    CodeTabs* m_code;
    QScrollArea* m_texts;
    QScrollArea* m_sizes;
};

} // namespace tilescope::inline editor
