#pragma once

#include "app/window/pages.h"

#include <QFrame>

class QButtonGroup;
class QPushButton;
class QStackedWidget;

namespace tilescope::inline window {

/// The middle of the window: a tab for each page that suits the study, and the chosen page.
/// A page is made when it is first shown.
class PageStack : public QFrame {
    Q_OBJECT
public:
    explicit PageStack(Document& document, QWidget* parent = nullptr);

    /// Null if there is none of this name.
    Page* showPage(const QString& name);
    /// Turns to a page, and one of its topics, for an experiment that is still being read.
    void showWhenReady(const QString& name, const QString& topic);
    /// Keeps the user on the page that is shown.
    void setLocked(bool isLocked);
    /// Moves this many tabs to the right, wrapping around.
    void turn(int tabs);
    /// Puts a widget at the right-hand end of the tabs.
    void addCornerWidget(QWidget* widget);
    [[nodiscard]] const PageKind& kind() const;
    [[nodiscard]] Page& page() const;

signals:
    void turned();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showAt(int place);
    void followStudy();
    void fitTabs();

    Document& m_document;
    std::vector<PageKind> m_kinds = pageKinds();
    std::vector<Page*> m_pages;
    QButtonGroup* m_tabs;
    QPushButton* m_speedTab;
    QWidget* m_speedRow;
    QWidget* m_faultStrip;
    int m_speedPlace = 0; ///< The page that the Speed tab opens: the last one shown.
    QStackedWidget* m_stack;
    QString m_awaitedPage;
    QString m_awaitedTopic;
    bool m_isLocked = false;
};

} // namespace tilescope::inline window
