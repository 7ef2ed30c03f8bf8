#include "app/window/page_stack.h"

#include "app/document/kernel_analysis.h"
#include "app/editor/kernel_verdict.h"
#include "app/widgets/painting.h"
#include "app/widgets/parts.h"
#include "app/widgets/style_sheet.h"
#include "app/window/page_tabs.h"

#include <QMenu>
#include <QStackedWidget>

namespace tilescope::inline window {

PageStack::PageStack(Document& document, QWidget* parent)
    : QFrame(parent),
      m_document(document),
      m_pages(m_kinds.size()),
      m_tabs(new PageTabs(m_kinds)),
      m_faultStrip(makeFaultStrip(document)),
      m_stack(new QStackedWidget)
{
    styled("stage", this);
    // No page may push the window past the screen's edge.
    m_stack->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setMinimumSize(420, 320);
    stackIn(this, 0, {m_tabs, m_faultStrip, m_stack})->setStretch(2, 1);

    connect(m_tabs, &PageTabs::chosen, this, &PageStack::showAt);
    connect(&document, &Document::studyChanged, this, &PageStack::followStudy);
    connect(&document.kernels(), &KernelAnalysis::faultPlayed, this, [this] {
        if (!m_isLocked)
            showPage("movement");
    });
    showAt(0);
}

Page* PageStack::showPage(const QString& name)
{
    const auto found = std::ranges::find(m_kinds, name, &PageKind::name);
    if (found == m_kinds.end())
        return nullptr;
    showAt(static_cast<int>(found - m_kinds.begin()));
    return &page();
}

void PageStack::showWhenReady(const QString& name, const QString& topic)
{
    m_awaitedPage = name;
    m_awaitedTopic = topic;
    // Until then a page that is already showing would give a glimpse of the new experiment.
    if (kind().name != name)
        showAt(0);
}

void PageStack::setLocked(bool isLocked)
{
    m_isLocked = isLocked;
    showTabs();
}

void PageStack::offerOnly(std::optional<QStringList> names)
{
    m_onlyOffered = std::move(names);
    showTabs();
}

void PageStack::setTabsShown(bool areShown)
{
    m_showsTabs = areShown;
    showTabs();
}

void PageStack::turn(int pages)
{
    if (m_isLocked)
        return;
    const std::vector<int> places = offered();
    const auto count = std::ssize(places);
    const auto now = std::ranges::find(places, m_current) - places.begin();
    showAt(places[(now + pages % count + count) % count]);
    page().setFocus();
}

void PageStack::fillMenu(QMenu& menu)
{
    std::optional<PageGroup> last;
    for (const int place : offered()) {
        const PageKind& own = m_kinds[place];
        if (std::exchange(last, own.group) != own.group) {
            menu.addSeparator();
            menu.addAction(titleOf(own.group))->setEnabled(false);
        }
        QAction* action = menu.addAction(own.label, this, [this, place] { showAt(place); });
        action->setCheckable(true);
        action->setChecked(place == m_current);
        action->setEnabled(!m_isLocked || place == m_current);
    }
}

void PageStack::addCornerWidget(QWidget* widget)
{
    m_tabs->addCornerWidget(widget);
}

bool PageStack::suits(int place) const
{
    return m_document.study() && m_kinds[place].suits(*m_document.study());
}

std::vector<int> PageStack::offered() const
{
    std::vector<int> places;
    for (int place = 0; place < std::ssize(m_kinds); ++place) {
        const bool isListed = !m_onlyOffered || m_onlyOffered->contains(m_kinds[place].name);
        if (place == m_current || (isListed && suits(place)))
            places.push_back(place);
    }
    return places;
}

void PageStack::showAt(int place)
{
    if (!m_pages[place]) {
        m_stack->addWidget(m_pages[place] = m_kinds[place].make(m_document));
        if (m_pages[place]->accessibleName().isEmpty())
            m_pages[place]->setAccessibleName(m_kinds[place].label);
        connect(m_pages[place], &Page::sidePanelChanged, this, &PageStack::turned);
    }
    m_current = place;
    m_stack->setCurrentWidget(m_pages[place]);
    showTabs();
    emit turned();
}

void PageStack::showTabs()
{
    constexpr std::size_t kMostTabsWithoutHeadings = 5;
    const std::vector<int> places = offered();
    m_tabs->setState({.offered = places,
                      .current = m_current,
                      .hasHeadings = !m_onlyOffered || places.size() > kMostTabsWithoutHeadings,
                      .isLocked = m_isLocked});
    m_tabs->setVisible(m_showsTabs && (!m_onlyOffered || places.size() > 1));
}

void PageStack::followStudy()
{
    showTabs();
    const auto awaited =
        std::ranges::find(m_kinds, std::exchange(m_awaitedPage, {}), &PageKind::name);
    if (awaited != m_kinds.end() && awaited->suits(*m_document.study())) {
        showPage(awaited->name);
        if (!m_awaitedTopic.isEmpty())
            page().showTopic(m_awaitedTopic);
    }
    if (!suits(m_current))
        showAt(0);
}

void PageStack::resizeEvent(QResizeEvent*)
{
    const int margin = sideMargin(width());
    m_faultStrip->layout()->setContentsMargins(margin, 6, margin, 0);
}

} // namespace tilescope::inline window
