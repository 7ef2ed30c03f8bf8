#include "app/classroom/side_column.h"

#include "app/editor/dataflow_panel.h"
#include "app/editor/editor_pane.h"
#include "app/editor/fit_panel.h"
#include "app/editor/generated_views.h"
#include "app/editor/schedule_editor.h"
#include "app/editor/sizes_panel.h"
#include "app/widgets/style_sheet.h"

#include "app/widgets/parts.h"
#include <QScrollArea>
#include <QVBoxLayout>

namespace tilescope::inline classroom {
namespace {

/// The names of the code tabs, in their order.
constexpr std::array kCodePanels{"program", "scheduled", "source", "assembly"};

} // namespace

SideColumn::SideColumn(Document& document, QWidget* parent)
    : QFrame(parent),
      m_code(new CodeTabs(document)),
      m_charts(new ChartColumn(document)),
      m_editors(new QWidget)
{
    styled("pane", this);
    QVBoxLayout* editors = stackIn(m_editors, 12, {});
    editors->setContentsMargins(14, 10, 14, 4);
    const std::array<std::pair<std::string, QWidget*>, 6> panels{
        {{"program", m_code},
         {"schedule", scheduleSection(document, new ScheduleEditor(document))},
         {"dataflow", new DataflowPanel(document)},
         {"sizes", new SizesPanel(document)},
         {"fit", new FitPanel(document)},
         {"launch", launchSection(document)}}};
    for (const auto& [name, panel] : panels) {
        // Some panels show and hide themselves, so the step shows or hides a box around each.
        QWidget* box = m_panels[name] = new QWidget;
        stackIn(box, 0, {panel});
        editors->addWidget(box);
    }
    for (const char* name : kCodePanels)
        m_panels[name] = m_panels["program"];
    auto* content = styled("pane", new QFrame);
    QVBoxLayout* column = stackIn(content, 0, {m_editors});
    column->addWidget(m_charts, 1000);
    column->addStretch(1); // fills the space where there is no chart
    stackIn(this, 0, {scrollerOf(content)});
}

void SideColumn::setView(const StepView& view, bool isLocked)
{
    for (const auto& [name, box] : m_panels)
        box->hide();
    for (const LocatedText& name : view.panels) {
        if (m_panels.contains(name.text))
            m_panels[name.text]->show();
        if (const auto* tab = std::ranges::find(kCodePanels, name.text); tab != kCodePanels.end())
            m_code->showTab(static_cast<int>(tab - kCodePanels.begin()));
    }
    m_code->setMostHeight(view.panels.size() + view.charts.size() > 1 ? 300 : 540);
    m_editors->setVisible(!view.panels.empty());
    m_chartNames.resize(view.charts.size());
    std::ranges::transform(view.charts, m_chartNames.begin(), &LocatedText::text);
    m_charts->showOnly(m_chartNames);
    m_charts->setVisible(!m_chartNames.empty());

    for (QWidget* part : std::array<QWidget*, 2>{m_editors, m_charts})
        part->setAttribute(Qt::WA_TransparentForMouseEvents, isLocked);
    m_panels["sizes"]->setEnabled(!isLocked);
    for (QTextEdit* editor : m_editors->findChildren<QTextEdit*>()) {
        if (!qobject_cast<GeneratedView*>(editor))
            editor->setReadOnly(isLocked);
    }
}

void SideColumn::setControls(const LessonControls& controls)
{
    for (int tab = 0; tab < std::ssize(kCodePanels); ++tab)
        m_code->setTabOffered(tab, tab == 0 || controls.has(kCodePanels[tab]));
    findChild<SizesPanel*>()->withhold({.sizes = controls.withheldSizes,
                                        .otherScale = !controls.has("scales"),
                                        .menu = !controls.has("more-sizes")});
    for (QWidget* menu : m_charts->findChildren<QWidget*>("chartMenu"))
        menu->setVisible(controls.has("chart-menu"));
}

QWidget* SideColumn::part(const std::string& name) const
{
    const std::size_t place = std::ranges::find(m_chartNames, name) - m_chartNames.begin();
    if (place < std::min(m_chartNames.size(), ChartColumn::kChartCount))
        return m_charts->chartAt(place).parentWidget();
    return m_panels.contains(name) ? m_panels.at(name) : nullptr;
}

} // namespace tilescope::inline classroom
