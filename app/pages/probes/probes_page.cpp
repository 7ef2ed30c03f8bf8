#include "app/pages/probes/probes_page.h"

#include "app/document/runs.h"
#include "app/widgets/highlighter.h"
#include "app/widgets/parts.h"
#include "app/widgets/style_sheet.h"

#include <QComboBox>
#include <QPushButton>
#include <QSpinBox>
#include <QStackedWidget>
#include <QTextEdit>

namespace tilescope::inline pages::inline probes {
namespace {

constexpr int kMargin = 30;
constexpr int kMostOfferedThreads = 64;

/// A timeline gets more of the width than the chart beside it.
int stretchOf(const Figure& figure)
{
    return figure.kind == Figure::Kind::Timeline ? 3 : 2;
}

Message statusOf(const ProbeKind& probe, const ProbeReport& report, bool hasRun)
{
    if (!report.lack)
        return probe.check.empty() ? Message() : msg("**Checked.** %1", probe.check);
    const std::string& card = report.figures.front().device;
    return hasRun ? msg("**Recorded on %1.** %2 %3", card, report.lack->message, report.lack->hint)
                  : msg("**Recorded on %1.** Run it to measure your own card.", card);
}

} // namespace

ProbesPage::ProbesPage(Document& document, QWidget* parent)
    : Page(document, parent),
      m_choice(new QComboBox),
      m_threads(new QSpinBox),
      m_run(new QPushButton),
      m_summary(new MessageLabel),
      m_status(new MessageLabel(kNoteStyle)),
      m_stack(new QStackedWidget),
      m_source(styled("code", new QTextEdit)),
      m_emptyState(new EmptyState),
      m_via(document.runs().options().via)
{
    m_source->setAccessibleName(tr("The probe's source"));
    m_source->setReadOnly(true);
    m_source->setFont(codeFont(kSmallPx));
    m_source->document()->setDocumentMargin(12);
    new Highlighter(CodeLanguage::C, m_source->document());
    m_stack->addWidget(makeCharts());
    m_stack->addWidget(m_source);

    QVBoxLayout* column = stackIn(this, 10, {kMargin, 18, kMargin, 14},
                                  {makeControls(), m_summary, {m_stack, 1}, m_status});
    column->insertSpacing(column->indexOf(m_stack), 8);
    connect(&document.runs(), &Runs::changed, this, &ProbesPage::invalidate);
    showChosen();
}

QLayout* ProbesPage::makeControls()
{
    m_choice->setAccessibleName(tr("Probe"));
    m_choice->setMaxVisibleItems(static_cast<int>(probeCatalogue().size()));
    for (const ProbeKind& kind : probeCatalogue())
        m_choice->addItem(
            (kind.isForGpu() ? tr("GPU  ·  %1") : tr("Host  ·  %1")).arg(translated(kind.title)));
    connect(m_choice, &QComboBox::currentIndexChanged, this, &ProbesPage::showChosen);

    m_threads->setAccessibleName(tr("Threads and ranks"));
    m_threads->setRange(0, kMostOfferedThreads);
    m_threads->setPrefix(tr("Threads: "));
    m_threads->setSpecialValueText(tr("Threads: automatic"));
    m_run->setObjectName("start");
    connect(m_run, &QPushButton::clicked, this, [this] { m_isRunning ? showChosen() : start(); });
    auto* source = new QPushButton(tr("Program text"));
    source->setCheckable(true);
    connect(source, &QPushButton::toggled, m_stack, &QStackedWidget::setCurrentIndex);
    connect(m_run, &QPushButton::clicked, source, [source] { source->setChecked(false); });

    return rowIn(nullptr, 10, {}, {m_choice, m_run, m_threads, nullptr, source});
}

QWidget* ProbesPage::makeCharts()
{
    auto* box = new QWidget;
    QHBoxLayout* row = rowIn(box, kMargin, {}, {});
    for (Chart*& chart : m_charts) {
        chart = new Chart;
        chart->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        row->addWidget(chart);
    }
    row->addWidget(m_emptyState, 1);
    return box;
}

const ProbeKind& ProbesPage::probe() const
{
    return probeCatalogue()[m_choice->currentIndex()];
}

std::vector<std::string> ProbesPage::topics()
{
    std::vector<std::string> names;
    std::ranges::transform(probeCatalogue(), std::back_inserter(names), &ProbeKind::name);
    return names;
}

void ProbesPage::showTopic(const QString& name)
{
    if (const Result<const ProbeKind*> found = findProbe(name.toStdString()))
        m_choice->setCurrentIndex(static_cast<int>(*found - probeCatalogue().data()));
}

void ProbesPage::refresh()
{
    if (const std::string& via = document().runs().options().via; via != m_via) {
        m_via = via;
        m_results.clear();
        showChosen();
    }
}

void ProbesPage::start()
{
    RunOptions options = document().runs().options();
    options.threads = m_threads->value();
    worker().run([kind = &probe(),
                  options](const Progress& progress) { return runProbe(*kind, options, progress); },
                 [this](Result<ProbeReport> report) {
                     m_isRunning = false;
                     m_results.insert_or_assign(probe().name, std::move(report));
                     showResult();
                 });
    m_isRunning = true;
    showResult();
}

void ProbesPage::showChosen()
{
    worker().cancel();
    m_isRunning = false;
    m_summary->setMessage(probe().summary);
    m_source->setPlainText(QString::fromStdString(probe().listing()));
    m_threads->setVisible(probe().usesThreads());
    showResult();
}

void ProbesPage::showResult()
{
    const auto result = m_results.find(probe().name);
    const bool hasRun = result != m_results.end();
    Message status;
    std::vector<Figure> shown;
    if (hasRun && !result->second) {
        const Diagnostic& problem = result->second.error();
        shown = {{.title = problem.message, .subtitle = problem.hint}};
    } else if (const auto report = hasRun ? *result->second : recordedProbe(probe())) {
        shown = report->figures;
        status = statusOf(probe(), *report, hasRun);
    } else {
        shown = {{.title = m_isRunning ? msg("Running…") : msg("This probe has not run yet"),
                  .subtitle = msg("It is a real program, which takes a few seconds to build "
                                  "and run.")}};
    }
    m_status->setMessage(m_isRunning ? msg("Building and running…") : status);
    m_run->setText(m_isRunning ? tr("Cancel") : tr("Run the probe"));
    const bool hasNothing = shown.size() == 1 && shown.front().series.empty();
    m_emptyState->setWords(shown.front().title, shown.front().subtitle);
    m_emptyState->setVisible(hasNothing);
    auto* row = static_cast<QHBoxLayout*>(m_stack->widget(0)->layout());
    for (std::size_t place = 0; place < m_charts.size(); ++place) {
        Chart& chart = *m_charts[place];
        chart.setVisible(!hasNothing && place < shown.size());
        chart.setFigure(place < shown.size() ? shown[place] : Figure());
        row->setStretchFactor(&chart, stretchOf(chart.figure()));
    }
}

} // namespace tilescope::inline pages::inline probes
