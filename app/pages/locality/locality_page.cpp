#include "app/pages/locality/locality_page.h"

#include "app/pages/locality/locality_view.h"
#include "app/widgets/parts.h"
#include "app/widgets/rich_text.h"
#include "app/widgets/style_sheet.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>

namespace tilescope::inline pages::inline locality {
namespace {

constexpr int kChartColumnPx = 380;
constexpr int kChartMarginPx = 22;

Message explanationOf(LocalityTopic topic)
{
    const std::array sentences{
        msg("**Data that was just used is soon used again.** A cache hits on the reuses left of "
            "its mark; tiling and fusion move reuses there. Click a reference to chart it alone."),
        msg("**Data next to what was used is used next.** A miss fetches a whole line, and what "
            "leaves unused was fetched for nothing. Reorder the loops, or change the layout."),
        msg("**Addresses advance in equal steps.** A prefetcher can follow a steady stride, even a "
            "long one, and fetch a line before it is asked for."),
        msg("**A branch goes the way that it went before.** A wrong guess empties the pipeline. "
            "Where data decides, compare random inputs with sorted ones."),
        msg("**What one iteration touches is what a cache must hold** for the next iteration to "
            "find it. Choose tiles so that the loops with reuse fit."),
    };
    return sentences[static_cast<int>(topic)];
}

/// Shows a quick estimate of the table first, and then the more exact table.
void followLocality(LocalityTopic topic, ChosenReference chosen, FigureRequest request,
                    const std::function<void(const LocalityTable&)>& showTable,
                    const std::function<void(const std::vector<Figure>&)>& showCharts)
{
    for (const Effort effort : {Effort::BestKnown, Effort::Exact}) {
        request.effort = effort;
        const Result<LocalityTable> table = localityTable(topic, request);
        if (!request.progress.proceed())
            return;
        if (!table) {
            const Diagnostic& problem = table.error();
            showTable({.heading = {.title = labelOf(topic), .subtitle = wordsOf(problem)}});
            showCharts({});
            return;
        }
        showTable(*table);
        const bool isListed = std::ranges::count(table->rows, chosen, &LocalityRow::reference) > 0;
        const std::vector<Figure> charts =
            localityCharts(topic, request, isListed ? chosen : std::nullopt)
                .value_or(std::vector<Figure>());
        showCharts(charts);
        if (table->heading.source != Source::Estimated &&
            std::ranges::count(charts, Source::Estimated, &Figure::source) == 0)
            return;
    }
}

} // namespace

LocalityPage::LocalityPage(Document& document, QWidget* parent)
    : Page(document, parent),
      m_view(new LocalityView),
      m_explanation(new MessageLabel({kBodyPx, QFont::Normal, &Theme::muted}))
{
    QLayout* left = stackIn(nullptr, 0, {}, {makeTabs(), {scrollerOf(m_view), 1}});
    QLayout* columns = rowIn(nullptr, 0, {}, {{left, 1}, makeCharts()});
    QLayout* foot = stackIn(nullptr, 0, {30, 12, 30, 14}, {m_explanation});
    stackIn(this, 0, {}, {{columns, 1}, styled("rule", new QFrame), foot});

    connect(m_view, &LocalityView::referenceChosen, this, &LocalityPage::choose);
    connect(m_view, &LocalityView::arrayHovered, &document, &Document::setHoveredArray);
    connect(&document, &Document::wasReset, this, [this] { choose(std::nullopt); });
    connect(&worker(), &Worker::progressed, m_status, &QWidget::show);
    connect(&worker(), &Worker::busyChanged, m_status, &QWidget::hide);
}

std::vector<std::string> LocalityPage::topics()
{
    return {"temporal", "spatial", "equidistant", "branch", "working-sets"};
}

void LocalityPage::showTopic(const QString& name)
{
    const std::vector<std::string> names = topics();
    const auto place = std::ranges::find(names, name.toStdString()) - names.begin();
    if (QAbstractButton* tab = findChild<QButtonGroup*>()->button(static_cast<int>(place)))
        tab->click();
}

QLayout* LocalityPage::makeTabs()
{
    QHBoxLayout* tabs = rowIn(nullptr, 18, {30, 12, 30, 0}, {});
    auto* group = new QButtonGroup(this);
    for (const LocalityTopic topic : kLocalityTopics) {
        QPushButton* tab = newTab(*group, translated(labelOf(topic)));
        tabs->addWidget(tab);
        connect(tab, &QPushButton::clicked, this, [this, topic] {
            m_topic = topic;
            invalidate();
        });
    }
    m_status = styled("muted", new QLabel(tr("Counting…")));
    m_status->hide();
    tabs->addStretch();
    tabs->addWidget(m_status);
    return tabs;
}

QWidget* LocalityPage::makeCharts()
{
    auto* pane = new QWidget;
    QVBoxLayout* layout = stackIn(pane, 14, {kChartMarginPx, 18, kChartMarginPx, 10}, {});
    for (Chart*& chart : m_charts) {
        if (layout->count() > 0)
            layout->addWidget(styled("rule", new QFrame));
        chart = new Chart;
        layout->addWidget(chart);
        connect(chart, &Chart::arrayHovered, &document(), &Document::setHoveredArray);
    }
    layout->addStretch(0);
    QScrollArea* scroller = scrollerOf(pane);
    pane->setAutoFillBackground(false);
    scroller->viewport()->setAutoFillBackground(false);
    scroller->setFixedWidth(kChartColumnPx);
    return scroller;
}

void LocalityPage::choose(ChosenReference reference)
{
    m_chosen = reference;
    m_view->setChosen(reference);
    invalidate();
}

void LocalityPage::showCharts(const std::vector<Figure>& figures, const Hues& hues)
{
    auto* column = qobject_cast<QBoxLayout*>(m_charts[0]->parentWidget()->layout());
    for (std::size_t at = 0; at < m_charts.size(); ++at) {
        Chart* chart = m_charts[at];
        const Figure figure = at < figures.size() ? figures[at] : Figure();
        const bool stretches = figure.kind != Figure::Kind::Rows;
        column->setStretchFactor(chart, stretches ? 1 : 0);
        chart->setSizePolicy(QSizePolicy::Preferred,
                             stretches ? QSizePolicy::Expanding : QSizePolicy::Maximum);
        // A plot needs its size before it is drawn, and an export does not wait for a layout.
        column->activate();
        chart->setFigure(figure, hues);
        chart->setMinimumHeight(chart->legibleHeight());
    }
    column->activate();
}

void LocalityPage::refresh()
{
    m_explanation->setMessage(explanationOf(m_topic));
    if (!document().study()->has(Feature::Caches))
        return;
    worker().stream([this, study = document().study(), hues = document().hues(), topic = m_topic,
                     chosen = m_chosen](const Progress& progress, const Worker::Deliver& deliver) {
        const std::vector<Trial> trials;
        followLocality(
            topic, chosen, {*study, trials, Effort::BestKnown, progress},
            [&](const LocalityTable& table) {
                deliver([=, this] { m_view->setTable(table, hues); });
            },
            [&](const std::vector<Figure>& charts) {
                deliver([=, this] { showCharts(charts, hues); });
            });
    });
}

void LocalityPage::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    const qreal chartsPx = std::min<qreal>(kChartColumnPx, area.width() * 0.4);
    m_view->draw(painter, area.adjusted(0, 0, -chartsPx, 0), theme);
    QRectF slot(area.right() - chartsPx, area.top(), chartsPx, area.height() / 2);
    for (const Chart* chart : m_charts) {
        drawFigure(painter, slot.adjusted(kChartMarginPx, 14, -kChartMarginPx, -8), chart->figure(),
                   chart->hues(), theme);
        slot.translate(0, slot.height());
    }
}

} // namespace tilescope::inline pages::inline locality
