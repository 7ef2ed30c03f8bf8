#include "app/window/page_stack.h"

#include "app/widgets/painting.h"
#include "app/widgets/style_sheet.h"

#include "app/document/kernel_analysis.h"
#include "app/editor/kernel_verdict.h"
#include "app/widgets/parts.h"
#include <QButtonGroup>
#include <QPushButton>
#include <QStackedWidget>
#include <QVBoxLayout>

namespace tilescope::inline window {

PageStack::PageStack(Document& document, QWidget* parent)
    : QFrame(parent),
      m_document(document),
      m_pages(m_kinds.size()),
      m_tabs(new QButtonGroup(this)),
      m_speedTab(styled("tab", new QPushButton(tr("Speed")))),
      m_speedRow(new QWidget),
      m_faultStrip(makeFaultStrip(document)),
      m_stack(new QStackedWidget)
{
    styled("stage", this);
    auto* strip = new QWidget;
    auto* row = new QHBoxLayout(strip);
    auto* secondRow = new QHBoxLayout(m_speedRow);
    secondRow->setSpacing(20);
    m_speedTab->setCheckable(true);
    for (int place = 0; place < std::ssize(m_kinds); ++place) {
        auto* tab = styled("tab", new QPushButton(m_kinds[place].label));
        tab->setCheckable(true);
        m_tabs->addButton(tab, place);
        if (m_kinds[place].isAboutSpeed && secondRow->count() == 0) {
            row->addWidget(m_speedTab);
            m_speedPlace = place;
        }
        (m_kinds[place].isAboutSpeed ? secondRow : row)->addWidget(tab);
    }
    row->addStretch();
    secondRow->addStretch();
    // No page, and no number of tabs, may push the window past the screen's edge.
    strip->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_stack->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setMinimumSize(420, 420);

    stackIn(this, 0, {strip, m_speedRow, m_faultStrip, m_stack})->setStretch(3, 1);

    connect(m_tabs, &QButtonGroup::idClicked, this, &PageStack::showAt);
    connect(m_speedTab, &QPushButton::clicked, this, [this] { showAt(m_speedPlace); });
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
    for (QAbstractButton* tab : m_tabs->buttons())
        tab->setEnabled(!isLocked || tab->isChecked());
    m_speedTab->setEnabled(!isLocked || m_speedTab->isChecked());
}

void PageStack::turn(int tabs)
{
    if (m_isLocked)
        return;
    const int count = static_cast<int>(m_kinds.size());
    int place = m_tabs->checkedId();
    do
        place = (place + tabs + count) % count;
    while (m_tabs->button(place)->isHidden());
    showAt(place);
    page().setFocus();
}

void PageStack::addCornerWidget(QWidget* widget)
{
    m_speedTab->parentWidget()->layout()->addWidget(widget);
}

const PageKind& PageStack::kind() const
{
    return m_kinds[m_tabs->checkedId()];
}

Page& PageStack::page() const
{
    return *m_pages[m_tabs->checkedId()];
}

void PageStack::showAt(int place)
{
    if (!m_pages[place]) {
        m_stack->addWidget(m_pages[place] = m_kinds[place].make(m_document));
        if (m_pages[place]->accessibleName().isEmpty())
            m_pages[place]->setAccessibleName(m_kinds[place].label);
        connect(m_pages[place], &Page::sidePanelChanged, this, &PageStack::turned);
    }
    m_tabs->button(place)->setChecked(true);
    const bool isAboutSpeed = m_kinds[place].isAboutSpeed;
    m_speedPlace = isAboutSpeed ? place : m_speedPlace;
    m_speedTab->setChecked(isAboutSpeed);
    m_speedRow->setVisible(isAboutSpeed);
    m_stack->setCurrentWidget(m_pages[place]);
    setLocked(m_isLocked);
    emit turned();
}

void PageStack::followStudy()
{
    for (std::size_t place = 0; place < m_kinds.size(); ++place)
        m_tabs->button(static_cast<int>(place))
            ->setVisible(m_kinds[place].suits(*m_document.study()));
    for (int place = 0; place < std::ssize(m_kinds) && m_tabs->button(m_speedPlace)->isHidden();
         ++place)
        if (m_kinds[place].isAboutSpeed)
            m_speedPlace = place;
    m_speedTab->setHidden(m_tabs->button(m_speedPlace)->isHidden());
    fitTabs();
    const auto awaited =
        std::ranges::find(m_kinds, std::exchange(m_awaitedPage, {}), &PageKind::name);
    if (awaited != m_kinds.end() && awaited->suits(*m_document.study())) {
        showPage(awaited->name);
        if (!m_awaitedTopic.isEmpty())
            page().showTopic(m_awaitedTopic);
    }
    if (m_tabs->checkedButton()->isHidden())
        showAt(0);
}

void PageStack::resizeEvent(QResizeEvent*)
{
    fitTabs();
}

/// Where the tabs are crowded they move closer, and then take smaller type.
void PageStack::fitTabs()
{
    const int margin = sideMargin(width());
    qreal textPixels = 0;
    int count = 0;
    QWidget& strip = *m_speedTab->parentWidget();
    for (const QAbstractButton* tab : strip.findChildren<QAbstractButton*>()) {
        textPixels += tab->isHidden() ? 0 : textWidth(tab->text(), uiFont(kBodyPx, QFont::Medium));
        count += tab->isHidden() ? 0 : 1;
    }
    const int gap = qRound((width() - margin - 8 - textPixels) / count);
    const QString type = gap < 14 ? "QPushButton { font-size: 13px; }" : "";
    if (strip.styleSheet() != type)
        strip.setStyleSheet(type);
    strip.layout()->setContentsMargins(margin, 12, 8, 0);
    m_speedRow->layout()->setContentsMargins(margin, 4, 8, 0);
    m_faultStrip->layout()->setContentsMargins(margin, 6, margin, 0);
    strip.layout()->setSpacing(std::clamp(gap, 12, 20));
}

} // namespace tilescope::inline window
