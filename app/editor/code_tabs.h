#pragma once

#include "app/document/document.h"
#include "app/widgets/message_label.h"

#include <QWidget>

class QButtonGroup;

namespace tilescope::inline editor {

class CodeEdit;

/// Tabs for the program and the three texts that are generated from it. The problems of the visible
/// one are shown underneath.
class CodeTabs : public QWidget {
    Q_OBJECT
public:
    explicit CodeTabs(Document& document, QWidget* parent = nullptr);

    void setMostHeight(int pixels);
    /// The height of all but the text, at this width.
    [[nodiscard]] int heightAroundText(int width) const;
    void showTab(int tab);
    void setTabOffered(int tab, bool isOffered);

private:
    void showRemarks();

    Document& m_document;
    QButtonGroup* m_tabs;
    std::vector<CodeEdit*> m_views;
    MessageLabel* m_problem;
    MessageLabel* m_remark;
};

} // namespace tilescope::inline editor
