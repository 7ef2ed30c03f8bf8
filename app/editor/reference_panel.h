#pragma once

#include "app/document/document.h"

#include <QWidget>

class QPushButton;

namespace tilescope::inline widgets {
class MessageLabel;
}

namespace tilescope::inline editor {

class ReferenceEditor;

/// Says whether the program computes the same as its reference or the pinned version. The
/// experiment's own reference can be shown, edited and removed here. It hides if there is neither.
class ReferencePanel : public QWidget {
    Q_OBJECT
public:
    explicit ReferencePanel(Document& document, QWidget* parent = nullptr);

private:
    void refresh();

    Document& m_document;
    QPushButton* m_show;
    QPushButton* m_keep;
    QPushButton* m_remove;
    MessageLabel* m_headline;
    MessageLabel* m_detail;
    ReferenceEditor* m_editor;
    bool m_showsText = false;
};

} // namespace tilescope::inline editor
