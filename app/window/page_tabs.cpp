#include "app/window/page_tabs.h"

#include "app/widgets/painting.h"
#include "app/widgets/parts.h"
#include "app/widgets/style_sheet.h"

#include <QButtonGroup>
#include <QEvent>
#include <QFrame>
#include <QPushButton>

namespace tilescope::inline window {
namespace {

constexpr int kTabGapPx = 14;
constexpr int kTabRowEndPx = 8;

} // namespace

PageTabs::PageTabs(const std::vector<PageKind>& kinds, QWidget* parent)
    : QWidget(parent),
      m_kinds(kinds),
      m_headings(new QButtonGroup(this)),
      m_tabs(new QButtonGroup(this)),
      m_headingBox(styled("sides", new QFrame)),
      m_tabBox(new QWidget),
      m_rows(new QBoxLayout(QBoxLayout::LeftToRight))
{
    QHBoxLayout* headings = rowIn(m_headingBox, 0, {2, 2, 2, 2}, {});
    for (const PageGroup group : kPageGroups) {
        QPushButton* heading = styled("group", newTab(*m_headings, titleOf(group)));
        heading->setToolTip(purposeOf(group));
        headings->addWidget(heading);
    }
    QHBoxLayout* tabs = rowIn(m_tabBox, kTabGapPx, {}, {});
    for (const PageKind& kind : kinds)
        tabs->addWidget(newTab(*m_tabs, kind.label));
    m_tabBox->setStyleSheet("QPushButton { font-size: 14px; }");
    m_rows->addWidget(m_headingBox, 0, Qt::AlignLeft | Qt::AlignVCenter);
    m_rows->addWidget(m_tabBox, 0, Qt::AlignLeft | Qt::AlignVCenter);
    rowIn(this, 0, {}, {m_rows, {nullptr, 1}});
    // No number of tabs may push the window past the screen's edge.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    connect(m_tabs, &QButtonGroup::idClicked, this, &PageTabs::chosen);
    connect(m_headings, &QButtonGroup::idClicked, this,
            [this](int id) { emit chosen(pageOf(kPageGroups[id])); });
}

void PageTabs::setState(const State& state)
{
    m_state = state;
    const PageGroup current = m_kinds[state.current].group;
    m_lastShown[current] = state.current;
    m_tabs->button(state.current)->setChecked(true);
    for (int place = 0; place < std::ssize(m_kinds); ++place) {
        QAbstractButton& tab = *m_tabs->button(place);
        tab.setVisible(std::ranges::count(state.offered, place) > 0 &&
                       (!state.hasHeadings || m_kinds[place].group == current));
        // Qt lets Tab reach only the last one that had the focus, which may now be hidden.
        tab.setFocusPolicy(place == state.current ? Qt::StrongFocus : Qt::ClickFocus);
        tab.setEnabled(!state.isLocked || place == state.current);
    }
    for (int id = 0; id < std::ssize(kPageGroups); ++id) {
        QAbstractButton& heading = *m_headings->button(id);
        heading.setChecked(kPageGroups[id] == current);
        heading.setVisible(pageOf(kPageGroups[id]) >= 0);
        heading.setEnabled(!state.isLocked || kPageGroups[id] == current);
    }
    m_headingBox->setVisible(state.hasHeadings);
    fitWidth();
}

void PageTabs::addCornerWidget(QWidget* widget)
{
    m_corner = widget;
    layout()->addWidget(widget);
}

int PageTabs::pageOf(PageGroup group) const
{
    const std::vector<int>& offered = m_state.offered;
    if (const auto last = m_lastShown.find(group);
        last != m_lastShown.end() && std::ranges::count(offered, last->second) > 0)
        return last->second;
    const auto first =
        std::ranges::find_if(offered, [&](int place) { return m_kinds[place].group == group; });
    return first == offered.end() ? -1 : *first;
}

void PageTabs::resizeEvent(QResizeEvent*)
{
    fitWidth();
}

bool PageTabs::event(QEvent* event)
{
    if (event->type() == QEvent::LayoutRequest)
        fitWidth();
    return QWidget::event(event);
}

void PageTabs::fitWidth()
{
    const int margin = sideMargin(width());
    int needed = margin + kTabGapPx + kTabRowEndPx;
    for (const QWidget* part : {m_headingBox, m_tabBox, m_corner})
        needed += part == nullptr || part->isHidden() ? 0 : part->sizeHint().width();
    const bool fits = needed <= width();
    const auto direction = fits ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom;
    if (m_rows->direction() != direction || m_rows->spacing() != (fits ? kTabGapPx : 2)) {
        m_rows->setDirection(direction);
        m_rows->setSpacing(fits ? kTabGapPx : 2);
    }
    if (const QMargins margins(margin, 10, kTabRowEndPx, 0); layout()->contentsMargins() != margins)
        layout()->setContentsMargins(margins);
}

} // namespace tilescope::inline window
