#pragma once

#include "app/window/pages.h"

#include <QFrame>
#include <optional>

class QMenu;
class QStackedWidget;

namespace tilescope::inline window {

class PageTabs;

/// The middle of the window: tabs for the pages that suit the study, and the chosen page.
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
    [[nodiscard]] bool isLocked() const { return m_isLocked; }
    /// Offers only the pages of these names. A few need no headings, and one needs no tab. With no
    /// list, it offers all again.
    void offerOnly(std::optional<QStringList> names);
    void setTabsShown(bool areShown);
    /// Moves this many pages on, wrapping around.
    void turn(int pages);
    [[nodiscard]] bool offersOtherPages() const { return offered().size() > 1; }
    /// The width below which the shown page is cramped.
    [[nodiscard]] int comfortableWidth() const { return kind().isWide ? 900 : 640; }
    /// Lists the offered pages under their headings.
    void fillMenu(QMenu& menu);
    /// Puts a widget at the right-hand end of the tabs.
    void addCornerWidget(QWidget* widget);
    [[nodiscard]] const PageKind& kind() const { return m_kinds[m_current]; }
    [[nodiscard]] Page& page() const { return *m_pages[m_current]; }

signals:
    void turned();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    [[nodiscard]] bool suits(int place) const;
    /// The places of the pages that the user can turn to.
    [[nodiscard]] std::vector<int> offered() const;
    void showAt(int place);
    void showTabs();
    void followStudy();

    Document& m_document;
    std::vector<PageKind> m_kinds = pageKinds();
    std::vector<Page*> m_pages;
    PageTabs* m_tabs;
    QWidget* m_faultStrip;
    QStackedWidget* m_stack;
    int m_current = 0;
    std::optional<QStringList> m_onlyOffered;
    QString m_awaitedPage;
    QString m_awaitedTopic;
    bool m_isLocked = false;
    bool m_showsTabs = true;
};

} // namespace tilescope::inline window
