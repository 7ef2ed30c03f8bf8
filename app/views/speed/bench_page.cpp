#include "app/views/speed/bench_page.h"

#include "app/charts/chart.h"
#include "app/charts/export_file.h"
#include "app/document/runs.h"
#include "app/theme/message_label.h"
#include "app/theme/style_sheet.h"

#include <QBoxLayout>
#include <QMenu>
#include <QProgressBar>
#include <QPushButton>
#include "app/theme/rich_text.h"

namespace tilescope {
namespace {

constexpr int kBenchMargin = 28;
constexpr int kMostBenchCharts = 3;

} // namespace

BenchPage::BenchPage(Document& document, QWidget* parent, Words words)
    : Page(document, parent),
      m_words(std::move(words)),
      m_controls(new QHBoxLayout),
      m_body(new QHBoxLayout),
      m_button(styled("primary", new QPushButton(m_words.button))),
      m_bar(new QProgressBar),
      m_problem(new MessageLabel({kBodyPx, QFont::Normal, &Theme::refusal})),
      m_worker(new Worker(this)),
      m_forecaster(new Worker(this))
{
    m_button->setObjectName("start");
    m_problem->setObjectName("problem");
    m_bar->setTextVisible(false);
    m_bar->setAccessibleName(tr("Progress of the runs"));
    m_bar->setFixedWidth(160);
    m_bar->hide();
    auto* exporter = styled("quiet", new QPushButton(tr("Export…")));
    auto* top = new QHBoxLayout;
    top->setSpacing(12);
    top->addWidget(m_button);
    top->addLayout(m_controls);
    top->addWidget(m_bar);
    top->addStretch();
    top->addWidget(exporter);
    m_body->setSpacing(kBenchMargin);
    for (int place = 0; place < kMostBenchCharts; ++place) {
        m_charts.push_back(new Chart);
        m_charts.back()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        m_body->addWidget(m_charts.back(), 1);
    }
    auto* method = new MessageLabel({kSmallPx, QFont::Normal, &Theme::muted});
    method->setMessage(m_words.method);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(kBenchMargin, 14, kBenchMargin, 14);
    column->setSpacing(14);
    column->addLayout(top);
    column->addWidget(m_problem);
    column->addLayout(m_body, 1);
    column->addWidget(method);

    connect(m_button, &QPushButton::clicked, this,
            [this] { m_worker->isBusy() ? m_worker->cancel() : start(); });
    connect(m_worker, &Worker::busyChanged, this, [this](bool isBusy) {
        m_button->setText(isBusy ? tr("Stop") : m_words.button);
        m_bar->setValue(0);
        m_bar->setVisible(isBusy);
    });
    connect(m_worker, &Worker::progressed, this,
            [this](double share) { m_bar->setValue(qRound(100 * share)); });
    connect(&document, &Document::experimentChanged, this, &BenchPage::followEdit);
    connect(&document, &Document::wasReset, this, &BenchPage::followEdit);
    connect(exporter, &QPushButton::clicked, this, [this, exporter] {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        for (const Chart* chart : m_charts)
            if (!chart->isHidden())
                addExportActions(*menu->addMenu(translated(chart->figure().title)), chart->figure(),
                                 {});
        menu->popup(exporter->mapToGlobal(exporter->rect().bottomLeft()));
    });
    present({});
    setProblem({});
}

bool BenchPage::stillHold(const Experiment& before, const Experiment& now) const
{
    return isSameRun(before, now);
}

void BenchPage::refresh()
{
    if (const Work job = forecast(); job && !m_subject)
        run(*m_forecaster, job);
}

void BenchPage::start()
{
    m_forecaster->cancel();
    m_subject = document().experiment();
    setProblem({});
    present({});
    run(*m_worker, work());
}

void BenchPage::run(Worker& worker, const Work& job)
{
    const Runs& runs = document().runs();
    worker.stream([this, experiment = document().experiment(), job,
                   bench = Bench{runs.options(), runs.measurers()}](
                      const Progress& progress, const Worker::Deliver& deliver) {
        const Show show = [&](const std::vector<Figure>& figures, const std::string& schedule) {
            deliver([=, this] {
                present(figures);
                showSchedule(schedule);
            });
        };
        const StudyOptions options{.schedule = {.findsRepairs = false},
                                   .assumedSize = Document::kAssumedSize};
        const Result<void> done =
            prepareStudy(experiment, Scale::Real, options, progress.part(0, 0))
                .and_then([&](const Study& study) { return job(study, bench, show, progress); });
        if (!done)
            deliver([this, problem = done.error()] { setProblem(problem); });
    });
}

void BenchPage::followEdit()
{
    if (!m_subject || stillHold(*m_subject, document().experiment()))
        return;
    m_subject.reset();
    m_worker->cancel();
    setProblem({});
    present({});
    showSchedule({});
}

void BenchPage::present(const std::vector<Figure>& figures)
{
    const Figure empty{.title = m_words.question,
                       .source = Source::Measured,
                       .subtitle = m_subject ? msg("Measuring…")
                                             : msg("Press **%1** to run it at its real size.",
                                                   m_words.button.toStdString())};
    std::vector<Figure> shown = figures;
    if (!m_subject || shown.empty())
        shown.insert(shown.begin(), empty);
    for (std::size_t place = 0; place < m_charts.size(); ++place) {
        m_charts[place]->setVisible(place < shown.size());
        m_charts[place]->setFigure(place < shown.size() ? shown[place] : Figure());
    }
}

void BenchPage::setProblem(const std::optional<Diagnostic>& problem)
{
    m_problem->setMessage(wordsOf(problem));
    m_problem->setVisible(problem.has_value());
    if (problem && m_charts.front()->figure().series.empty())
        m_charts.front()->setFigure({.title = m_words.question});
}

void BenchPage::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    const auto count = static_cast<double>(std::ranges::count(m_charts, false, &Chart::isHidden));
    QRectF part(area.topLeft(), QSizeF(area.width() / count, area.height()));
    for (const Chart* chart : m_charts) {
        if (!chart->isHidden())
            drawFigure(painter, part - (QMarginsF() + kBenchMargin), chart->figure(), {}, theme);
        part.translate(part.width(), 0);
    }
}

} // namespace tilescope
