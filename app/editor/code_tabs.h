#pragma once

#include "app/document/document.h"
#include "app/widgets/message_label.h"

#include <QWidget>

class QButtonGroup;
class QLabel;

namespace tilescope::inline editor {

class CodeEdit;
class RunningCode;

/// Tabs for the program, the code that runs, and the texts that are compiled from it. The problems
/// of the visible one are shown underneath.
class CodeTabs : public QWidget {
    Q_OBJECT
public:
    explicit CodeTabs(Document& document, QWidget* parent = nullptr);

    void setMostHeight(int pixels);
    /// The height of all but the text, at this width.
    [[nodiscard]] int heightAroundText(int width) const;
    void showTab(int tab);
    /// Keeps the code that runs on view where steps have changed it: under the program if there is
    /// room, and else in its place, until the user chooses a tab.
    void keepRunningCodeOnView();
    [[nodiscard]] RunningCode& runningCode() const { return *m_running; }
    void setTabOffered(int tab, bool isOffered);

private:
    void arrangeViews();
    void showRemarks();

    Document& m_document;
    QButtonGroup* m_tabs;
    RunningCode* m_running;
    QLabel* m_runningTitle;
    std::vector<CodeEdit*> m_views;
    MessageLabel* m_problem;
    MessageLabel* m_remark;
    int m_mostHeight = QWIDGETSIZE_MAX;
    bool m_keepsRunningCode = false;
    bool m_hasSteps = false;
    bool m_isTabChosen = false;
};

} // namespace tilescope::inline editor
