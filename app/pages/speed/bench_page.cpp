#include "app/pages/speed/bench_page.h"

#include "app/document/runs.h"
#include "app/widgets/charts/export_file.h"
#include "app/widgets/rich_text.h"
#include "app/widgets/style_sheet.h"

#include <QBoxLayout>
#include <QMenu>
#include <QPushButton>

namespace tilescope::inline pages::inline speed {
namespace {

constexpr int kBenchMargin = 28;
constexpr int kMostBenchCharts = 3;

} // namespace

BenchPage::BenchPage(Document& document, Words words, Work work, Work forecast)
    : Page(document),
      m_words(std::move(words)),
      m_work(std::move(work)),
      m_forecast(std::move(forecast)),
      m_button(styled("primary", new QPushButton(m_words.button))),
      m_controls(rowOf({m_button})),
      m_bar(new ProgressBar(tr("Progress of the runs"))),
      m_emptyState(new EmptyState(m_words.question, m_words.method)),
      m_body(rowIn(nullptr, kBenchMargin, {}, {{m_emptyState, 1}})),
      m_method(new MessageLabel(kNoteStyle)),
      m_problem(new MessageLabel({kBodyPx, QFont::Normal, &Theme::refusal})),
      m_forecaster(new Worker(this, document.hold()))
{
    m_button->setObjectName("start");
    m_problem->setObjectName("problem");
    m_bar->setFixedWidth(160);
    m_bar->hide();
    auto* exporter = styled("quiet", new QPushButton(tr("Export…")));
    m_top = rowOf({m_bar, nullptr, exporter});
    for (int place = 0; place < kMostBenchCharts; ++place) {
        m_charts.push_back(new Chart);
        m_charts.back()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        m_body->addWidget(m_charts.back(), 1);
    }
    m_method->setMessage(m_words.method);
    stackIn(this, 14, {kBenchMargin, 14, kBenchMargin, 14},
            {m_top, m_problem, {m_body, 1}, m_method});

    connect(m_button, &QPushButton::clicked, this,
            [this] { worker().isBusy() ? worker().cancel() : start(); });
    connect(&worker(), &Worker::busyChanged, this, [this](bool isBusy) {
        m_button->setText(isBusy ? tr("Stop") : m_words.button);
        m_bar->setBusy(isBusy);
    });
    connect(&worker(), &Worker::progressed, m_bar, &ProgressBar::setShare);
    connect(&document, &Document::experimentChanged, this, &BenchPage::followEdit);
    connect(&document, &Document::wasReset, this, &BenchPage::followEdit);
    connect(exporter, &QPushButton::clicked, this, [this, exporter] {
        popUpMenuUnder(*exporter, [this](QMenu& menu) {
            for (const Chart* chart : m_charts)
                if (!chart->isHidden())
                    addExportActions(*menu.addMenu(translated(chart->figure().title)),
                                     chart->figure(), {});
        });
    });
    present({});
    setProblem({});
}

void BenchPage::addControl(QWidget* control)
{
    m_controls->layout()->addWidget(control);
}

void BenchPage::addCard(QWidget* card)
{
    m_card = card;
    m_body->addWidget(card);
    card->hide();
}

bool BenchPage::stillHold(const Experiment& before, const Experiment& now) const
{
    return isSameRun(before, now);
}

void BenchPage::refresh()
{
    if (m_forecast && !m_subject)
        run(*m_forecaster, m_forecast);
}

void BenchPage::start()
{
    m_forecaster->cancel();
    m_subject = document().experiment();
    setProblem({});
    present({});
    run(worker(), work());
}

void BenchPage::run(Worker& runner, const Work& job)
{
    const Runs& runs = document().runs();
    runner.stream([this, experiment = document().experiment(), job,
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
    worker().cancel();
    setProblem({});
    present({});
    showSchedule({});
}

void BenchPage::present(const std::vector<Figure>& figures)
{
    const Figure waiting{
        .title = m_words.question, .source = Source::Measured, .subtitle = msg("Measuring…")};
    const std::vector<Figure> shown = m_subject && figures.empty() ? std::vector{waiting} : figures;
    for (std::size_t place = 0; place < m_charts.size(); ++place) {
        m_charts[place]->setVisible(place < shown.size());
        m_charts[place]->setFigure(place < shown.size() ? shown[place] : Figure());
    }
    showEmptyState(!m_subject);
}

void BenchPage::showEmptyState(bool isEmptyState)
{
    if (m_controls->parent() != (isEmptyState ? m_emptyState : m_top)) {
        const bool hadFocus = m_button->hasFocus();
        if (isEmptyState)
            m_emptyState->addControls(m_controls);
        else
            static_cast<QBoxLayout*>(m_top->layout())->insertWidget(0, m_controls);
        m_emptyState->setVisible(isEmptyState);
        m_top->setVisible(!isEmptyState);
        m_controls->show();
        if (hadFocus)
            m_button->setFocus();
    }
    m_method->setVisible(!isEmptyState);
    if (m_card != nullptr)
        m_card->setVisible(!isEmptyState);
}

void BenchPage::setProblem(const std::optional<Diagnostic>& problem)
{
    // With no result to show beside it, it takes the middle of the page.
    const bool isAlone = problem && m_charts.front()->figure().series.empty();
    m_problem->setMessage(wordsOf(problem));
    m_problem->setVisible(problem && !isAlone);
    m_emptyState->setWords(isAlone ? problem->message : m_words.question,
                           isAlone ? problem->hint : m_words.method);
    if (isAlone) {
        m_charts.front()->hide();
        showEmptyState(true);
    }
}

} // namespace tilescope::inline pages::inline speed
