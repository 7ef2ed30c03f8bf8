#include "app/pages/chart_column.h"

#include "app/document/kernel_analysis.h"
#include "app/document/live_check.h"
#include "app/document/player.h"
#include "app/document/runs.h"
#include "app/document/versions.h"
#include "app/pages/document_charts.h"
#include "app/widgets/charts/export_file.h"
#include "app/widgets/rich_text.h"
#include "app/widgets/style_sheet.h"
#include "core/experiment/annotations.h"

#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <span>

namespace tilescope::inline pages {
namespace {

constexpr int kButtonPx = 26;

using Kinds = std::vector<const FigureKind*>;
using Show = std::function<void(std::size_t place, const Figure&)>;

Figure figureOfFailure(const FigureKind& kind, const Diagnostic& problem)
{
    return {.name = kind.name, .title = kind.label, .subtitle = wordsOf(problem)};
}

constexpr std::string_view kTimesByVersion = "speed-by-version";

bool hasRunsOfOtherPrograms(const Document& document)
{
    return std::ranges::any_of(document.versions().known(), [&](const Version& version) {
        return !version.runs.empty() && version.experiment.program != document.experiment().program;
    });
}

/// The document's study, in whose annotations a figure finds the versions.
std::shared_ptr<const Study> studyWithVersions(const Document& document)
{
    std::vector<Version> versions = document.versions().known();
    if (versions.empty() || !document.study())
        return document.study();
    Study study = *document.study();
    study.experiment.annotations = SharedAnnotations({.versions = std::move(versions)});
    return std::make_shared<const Study>(std::move(study));
}

/// Estimates all the figures first, and then counts exactly those that are still estimates.
void makeFigures(const Kinds& kinds, FigureRequest request, bool countsExactly, const Show& show)
{
    const Progress whole = request.progress;
    std::vector<std::size_t> estimated;
    // An estimate that has to count exactly shows its progress.
    for (std::size_t place = 0; place < kinds.size(); ++place) {
        const Result<Figure> figure = makeFigure(*kinds[place], request);
        if (!whole.proceed())
            return;
        show(place, figure ? *figure : figureOfFailure(*kinds[place], figure.error()));
        if (countsExactly && figure && figure->source == Source::Estimated)
            estimated.push_back(place);
    }
    request.effort = Effort::Exact;
    const auto count = static_cast<double>(estimated.size());
    double done = 0;
    for (const std::size_t place : estimated) {
        request.progress = whole.part(done / count, (done + 1) / count);
        ++done;
        // A run that is past the limit for exact counts keeps its estimate.
        if (const Result<Figure> figure = makeFigure(*kinds[place], request))
            show(place, *figure);
    }
}

} // namespace

ChartColumn::ChartColumn(Document& document, QWidget* parent)
    : QFrame(parent),
      m_document(document),
      m_layout(stackIn(this, 14, {22, 18, 22, 16}, {})),
      m_worker(new Worker(this, document.hold()))
{
    new DocumentCharts(document, *this);
    styled("pane", this);
    setAccessibleName(tr("Charts"));
    for (std::size_t place = 0; place < kChartCount; ++place)
        addSlot(place);
    m_layout->addStretch(0);
    addFooter();

    connect(&document, &Document::studyChanged, this, &ChartColumn::refresh);
    connect(&document.runs(), &Runs::trialsChanged, this, &ChartColumn::refresh);
    connect(&document, &Document::annotationsChanged, this, [this] {
        if (hasRunsOfOtherPrograms(m_document) ||
            std::ranges::count(m_slots, findFigure(kTimesByVersion), &Slot::kind) > 0)
            refresh();
    });
    connect(&document.liveCheck(), &LiveCheck::changed, this, [this] {
        const bool isWrong = m_document.liveCheck().verdict()->isWrong();
        if (std::exchange(m_isWrong, isWrong) != isWrong)
            refresh();
    });
    // A long check may find a fault after the charts have been made.
    connect(&document.kernels(), &KernelAnalysis::changed, this, [this] {
        const bool hasFault = m_document.kernels().fault() != nullptr;
        if (!std::exchange(m_hasFault, hasFault) && hasFault)
            refresh();
    });
    connect(&document.runs(), &Runs::changed, this, &ChartColumn::updateRunButtons);
    connect(&document.player(), &Player::frameChanged, this, [this] {
        for (const Slot& slot : m_slots)
            slot.chart->setTimeCursor(static_cast<double>(m_document.player().position()));
    });
}

void ChartColumn::addSlot(std::size_t place)
{
    Slot& slot = m_slots[place];
    slot.rule = styled("rule", new QFrame);
    slot.box = new QWidget;
    slot.chart = new Chart;
    slot.chart->setBackground(&Theme::pane);
    slot.chart->setTitleInset(kButtonPx);
    slot.runButton = new QPushButton;
    slot.runButton->setObjectName("chartRun");

    auto* more = styled("quiet", new QPushButton("⋯"));
    more->setObjectName("chartMenu");
    more->setFixedSize(kButtonPx + 2, kButtonPx - 2);
    more->setAccessibleName(tr("Choose or export chart %1").arg(place + 1));
    more->setToolTip(tr("Show another chart here, or retitle or export this one"));
    stackIn(slot.chart, kUsualSpacing, {}, {{more, 0, Qt::AlignTop | Qt::AlignRight}});
    stackIn(slot.box, 10, {}, {{slot.chart, 1}, {slot.runButton, 0, Qt::AlignLeft}});
    m_layout->addWidget(slot.rule);
    m_layout->addWidget(slot.box);
    for (QWidget* widget : {slot.rule, slot.box, static_cast<QWidget*>(slot.runButton)})
        widget->hide();

    connect(more, &QPushButton::clicked, this, [this, more, place] {
        popUpMenuUnder(*more, [&](QMenu& menu) { fillMenu(menu, place); });
    });
    connect(slot.runButton, &QPushButton::clicked, &m_document.runs(), &Runs::start);
    connect(slot.chart, &Chart::arrayHovered, &m_document, &Document::setHoveredArray);
    connect(slot.chart, &Chart::pointPicked, this,
            [this, chart = slot.chart](double x) { follow(chart->figure(), x); });
}

/// The footer appears only once the work has taken a moment, so it does not flicker under a slider.
void ChartColumn::addFooter()
{
    m_footer = new QWidget;
    m_bar = new ProgressBar(tr("Progress of the count"));
    auto* stop = styled("quiet", new QPushButton(tr("Stop")));
    stop->setObjectName("stopCounting");
    stop->setToolTip(tr("Keep the estimates"));
    rowIn(m_footer, kUsualSpacing, {},
          {styled("muted", new QLabel(tr("Counting exactly"))), {m_bar, 1}, stop});
    m_layout->addWidget(m_footer);
    m_footer->hide();

    connect(stop, &QPushButton::clicked, m_worker, &Worker::cancel);
    connect(m_worker, &Worker::progressed, this, [this](double fraction) {
        m_bar->setShare(fraction);
        if (fraction > 0)
            m_footer->show();
    });
    connect(m_worker, &Worker::busyChanged, m_footer, &QWidget::hide);
}

void ChartColumn::fillMenu(QMenu& menu, std::size_t place)
{
    for (const FigureKind& kind : figureCatalogue()) {
        if (kind.fit(*m_document.study()) == FigureKind::Fit::None)
            continue;
        QAction* action = menu.addAction(translated(kind.label), this,
                                         [this, place, &kind] { choose(place, kind.name); });
        action->setCheckable(true);
        action->setChecked(&kind == m_slots[place].kind);
    }
    menu.addSeparator();
    chartAt(place).addActionsTo(menu);
}

void ChartColumn::addExportMenus(QMenu& menu) const
{
    for (const Slot& slot : m_slots) {
        if (slot.kind != nullptr && !slot.chart->figure().series.empty())
            addExportActions(*menu.addMenu(translated(slot.kind->label)), slot.chart->figure(),
                             slot.chart->hues());
    }
}

void ChartColumn::choose(std::size_t place, const std::string& name)
{
    // The other charts stay as they are, except that one which shows this figure swaps places.
    const std::string leaving = m_slots[place].kind != nullptr ? m_slots[place].kind->name : "";
    for (Slot& slot : m_slots) {
        if (slot.kind != nullptr)
            slot.chosen = slot.kind->name == name ? leaving : slot.kind->name;
    }
    m_slots[place].chosen = name;
    refresh();
}

void ChartColumn::showOnly(const std::vector<std::string>& names)
{
    m_placesInUse = std::min(names.size(), kChartCount);
    for (std::size_t place = 0; place < kChartCount; ++place) {
        m_slots[place].chosen = place < m_placesInUse ? names[place] : "";
        m_slots[place].kind = nullptr;
    }
    refresh();
}

void ChartColumn::assignKinds()
{
    Kinds free = figuresFor(*m_document.study());
    // If the chart of measured speed is featured, it always gets the last of the three places.
    const auto measured = std::ranges::find(free, "speed", &FigureKind::name);
    const bool isFeatured = measured != free.end() &&
                            (*measured)->fit(*m_document.study()) == FigureKind::Fit::Featured;
    if (isFeatured && measured - free.begin() >= std::ssize(m_slots))
        std::rotate(free.begin() + kChartCount - 1, measured, measured + 1);
    // That chart has only this program's runs, so it gives way once other programs have run.
    const auto byVersion = std::ranges::find(free, kTimesByVersion, &FigureKind::name);
    if (isFeatured && byVersion != free.end() && hasRunsOfOtherPrograms(m_document))
        std::iter_swap(std::ranges::find(free, "speed", &FigureKind::name), byVersion);
    for (Slot& slot : m_slots) {
        slot.kind = findFigure(slot.chosen);
        if (std::erase(free, slot.kind) == 0)
            slot.kind = nullptr;
    }
    for (Slot& slot : std::span(m_slots).first(m_placesInUse)) {
        if (slot.kind == nullptr && !free.empty()) {
            slot.kind = free.front();
            free.erase(free.begin());
        }
    }
}

void ChartColumn::showEvent(QShowEvent* /*event*/)
{
    if (m_isStale)
        refresh();
}

void ChartColumn::refresh()
{
    const std::shared_ptr<const Study> study = studyWithVersions(m_document);
    m_isStale = !isVisible() || !study;
    if (m_isStale)
        return;
    assignKinds();
    Kinds kinds;
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < kChartCount; ++place) {
        const Slot& slot = m_slots[place];
        slot.box->setVisible(slot.kind != nullptr);
        slot.rule->setVisible(slot.kind != nullptr && !kinds.empty());
        if (slot.kind == nullptr)
            continue;
        if (slot.chart->figure().name != slot.kind->name)
            showFigure(place, {.title = slot.kind->label, .subtitle = msg("Counting…")}, {});
        kinds.push_back(slot.kind);
        places.push_back(place);
    }
    updateRunButtons();
    m_worker->stream([this, kinds, places, study, hues = m_document.hues(),
                      countsExactly = m_countsExactly, trials = m_document.runs().trials()](
                         const Progress& progress, const Worker::Deliver& deliver) {
        makeFigures(
            kinds, {*study, trials, countsExactly ? Effort::BestKnown : Effort::Estimate, progress},
            countsExactly, [&](std::size_t at, const Figure& figure) {
                deliver([=, this, place = places[at]] { showFigure(place, figure, hues); });
            });
    });
}

void ChartColumn::showFigure(std::size_t place, Figure figure, const Hues& hues)
{
    const Slot& slot = m_slots[place];
    constexpr int kTallestPlot = 480;
    const bool stretches = !figure.series.empty() && figure.kind != Figure::Kind::Rows;
    if (slot.kind != nullptr)
        figure = m_document.liveCheck().verdict()->applyTo(std::move(figure), slot.kind->label);
    slot.chart->setFigure(std::move(figure), hues);
    slot.box->setSizePolicy(QSizePolicy::Preferred,
                            stretches ? QSizePolicy::Expanding : QSizePolicy::Maximum);
    slot.box->setMaximumHeight(stretches ? kTallestPlot : QWIDGETSIZE_MAX);
    m_layout->setStretchFactor(slot.box, stretches ? 1 : 0);
}

/// The last chart of measurements shows a run button while the current experiment has not been run.
void ChartColumn::updateRunButtons()
{
    const Runs& runs = m_document.runs();
    const Slot* offering = nullptr;
    for (const Slot& slot : m_slots) {
        if (slot.kind != nullptr && slot.kind->usesTrials && runs.current() == nullptr)
            offering = &slot;
    }
    for (const Slot& slot : m_slots) {
        slot.runButton->setVisible(&slot == offering);
        slot.runButton->setEnabled(!runs.isRunning());
        slot.runButton->setText(runs.isRunning() ? tr("Running…") : tr("Run this variant"));
    }
}

void ChartColumn::follow(const Figure& figure, double x)
{
    if (figure.followsPlayback)
        m_document.player().seek(std::llround(x));
    else if (!figure.parameter.empty())
        m_document.setParameter(figure.parameter, std::llround(x), m_document.scale());
}

} // namespace tilescope::inline pages
