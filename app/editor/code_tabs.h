#pragma once

#include "app/document/document.h"
#include "app/widgets/message_label.h"

#include <QWidget>

class QButtonGroup;

namespace tilescope::inline editor {

class CodeEdit;

/// The program, and the three things that are made from it, one at a time. Under them stands what
/// is wrong with the one that is shown.
class CodeTabs : public QWidget {
    Q_OBJECT
public:
    explicit CodeTabs(Document& document, QWidget* parent = nullptr);

    void setMostHeight(int pixels);
    void showTab(int tab);

private:
    void showRemarks();

    Document& m_document;
    QButtonGroup* m_tabs;
    std::vector<CodeEdit*> m_views;
    MessageLabel* m_problem;
    MessageLabel* m_remark;
};

} // namespace tilescope::inline editor
