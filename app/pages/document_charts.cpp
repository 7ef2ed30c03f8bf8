#include "app/pages/document_charts.h"

#include "app/document/runs.h"
#include "app/pages/page.h"
#include "core/experiment/annotations.h"
#include "core/machine/description.h"

namespace tilescope::inline pages {

DocumentCharts::DocumentCharts(Document& document, QWidget& parent)
    : ChartOwner(&parent), m_document(document), m_titles(document.annotations().chartTitles)
{
    connect(&document, &Document::annotationsChanged, this, [this] {
        const ChartTitles& now = m_document.annotations().chartTitles;
        if (std::exchange(m_titles, now) != now)
            emit titlesChanged();
    });
}

const ChartTitles& DocumentCharts::titles() const
{
    return m_titles;
}

void DocumentCharts::setTitles(ChartTitles titles)
{
    Annotations annotations = m_document.annotations();
    annotations.chartTitles = std::move(titles);
    m_document.setAnnotations(std::move(annotations));
}

Figure DocumentCharts::withMachine(Figure figure) const
{
    if (!figure.device.empty() || !figure.machine.empty())
        return figure;
    // A page of real runs is not about the study's machine, which may be the watched scale's.
    const auto* page = qobject_cast<const Page*>(parent());
    const Trial* trial = m_document.runs().current();
    if (figure.source >= Source::Measured)
        figure.device = trial != nullptr ? trial->measurement.device : "";
    else if (m_document.study() && (page == nullptr || !page->isMeasured()))
        figure.machine = describeMachine(m_document.study()->machine);
    return figure;
}

} // namespace tilescope::inline pages
