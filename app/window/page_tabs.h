#pragma once

#include "app/window/pages.h"

class QBoxLayout;
class QButtonGroup;

namespace tilescope::inline window {

/// One row above a page: the headings of the groups of pages, and then the tabs of the chosen
/// group. Where the row is too narrow for both, the tabs go under the headings. A page is known by
/// its place in `kinds`.
class PageTabs : public QWidget {
    Q_OBJECT
public:
    /// `kinds` must outlive the tabs.
    explicit PageTabs(const std::vector<PageKind>& kinds, QWidget* parent = nullptr);

    struct State {
        std::vector<int> offered; ///< In order, and with the current page among them.
        int current = 0;
        bool hasHeadings = true; ///< Without them, all the offered pages' tabs stand in one row.
        bool isLocked = false;   ///< No other page can be chosen.
    };
    void setState(const State& state);
    /// Puts a widget at the right-hand end.
    void addCornerWidget(QWidget* widget);

signals:
    void chosen(int place);

protected:
    void resizeEvent(QResizeEvent* event) override;
    bool event(QEvent* event) override;

private:
    /// The page that a heading opens: the last one shown, or else the first. Negative if none.
    [[nodiscard]] int pageOf(PageGroup group) const;
    void fitWidth();

    const std::vector<PageKind>& m_kinds;
    State m_state;
    std::map<PageGroup, int> m_lastShown;
    QButtonGroup* m_headings;
    QButtonGroup* m_tabs;
    QWidget* m_headingBox;
    QWidget* m_tabBox;
    QBoxLayout* m_rows;
    QWidget* m_corner = nullptr;
};

} // namespace tilescope::inline window
