#pragma once

#include "app/document/document.h"

#include <QFrame>

class QScrollArea;

namespace tilescope {

class CodeTabs;

/// The window's left-hand pane: all that the user edits. The sizes keep their place at the bottom,
/// so that no slider moves away under the finger when a refusal appears.
class EditorPane : public QFrame {
    Q_OBJECT
public:
    explicit EditorPane(Document& document, QWidget* parent = nullptr);

protected:
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void shareHeight();

    CodeTabs* m_code;
    QScrollArea* m_texts;
    QScrollArea* m_sizes;
};

} // namespace tilescope
