#include "app/export/report.h"

#include "app/document/player.h"
#include "app/document/runs.h"
#include "app/editor/schedule_editor.h"
#include "app/export/heading.h"
#include "app/export/pdf_sheets.h"
#include "app/pages/movement/movement_page.h"
#include "app/pages/result/result_page.h"
#include "app/pages/space/space_page.h"
#include "app/pages/versions/versions_page.h"
#include "app/widgets/charts/chart.h"
#include "app/widgets/charts/export_file.h"
#include "app/widgets/painting.h"
#include "app/widgets/rich_text.h"
#include "core/experiment/annotations.h"
#include "core/experiment/reference/live_verdict.h"
#include "core/experiment/totals.h"
#include "core/experiment/trace_study.h"
#include "core/figures/catalogue.h"
#include "core/ir/printer.h"
#include "core/machine/description.h"
#include "core/machine/machine_file.h"
#include "core/model/gpu/kernel_check.h"

namespace tilescope::inline exporting {
namespace {

constexpr int kChartGap = 32;
constexpr int kMostCodeLines = 150;

struct ReportNumbers {
    Result<Metrics> scores;
    std::vector<Figure> charts;
    Result<KernelCheck> check;
};

ReportNumbers reportNumbers(const Study& study, const std::vector<Trial>& trials, Effort effort,
                            const Progress& progress)
{
    const std::vector<const FigureKind*> kinds = figuresFor(study);
    const double step = 1.0 / static_cast<double>(kinds.size() + 1);
    ReportNumbers numbers{predictedScores(study, effort, progress.part(0, step))};
    const LiveVerdict verdict = liveVerdictOf(study, nullptr, progress.part(step, step));
    numbers.check = checkKernels(study.input(), effort, progress.part(step, step));
    double done = step;
    for (const FigureKind* kind : kinds) {
        // A chart that does not apply to this nest is left out. Versions have their own section.
        Result<Figure> chart =
            makeFigure(*kind, {study, trials, effort, progress.part(done, done + step)});
        if (chart && !chart->series.empty() && kind->name != "speed-by-version")
            numbers.charts.push_back(verdict.applyTo(std::move(*chart), kind->label));
        done += step;
    }
    return numbers;
}

class ReportSheets : public PdfSheets {
public:
    explicit ReportSheets(const Study& study)
        : PdfSheets(translated(headingOf(study))), m_hues(study.nest())
    {
    }

    void write(const Message& text, const TextStyle& style = {}, int indent = 0)
    {
        const RichText lines(text, style, m_theme, m_hues, kPrinted.width() - indent);
        lines.draw(painter(), take(lines.size().height()).topLeft() + QPointF(indent, 0));
    }

    /// A heading stays on the same sheet as the first `following` pixels of its section.
    void writeHeading(const Message& text, qreal following = 70)
    {
        skip(22);
        makeRoom(30 + following);
        write(text, {kTitlePx, QFont::DemiBold});
        painter().fillRect(take(7).adjusted(0, 1, 0, -5), m_theme.rule);
    }

    void writeCode(const Message& heading, const std::string& text)
    {
        writeHeading(heading);
        const QStringList lines = QString::fromStdString(text).trimmed().split('\n');
        for (const QString& line : lines.mid(0, kMostCodeLines))
            write(msg("%1 ", code(line.toStdString())), {kSmallPx});
        if (lines.size() > kMostCodeLines)
            write(msg("Lines left out: %1", lines.size() - kMostCodeLines), kNoteStyle);
    }

    void drawPage(const Message& heading, const Page& page)
    {
        writeHeading(heading, page.height());
        page.draw(painter(), take(page.height()), m_theme);
    }

    /// Draws the charts two to a row.
    void drawCharts(const std::vector<Figure>& charts)
    {
        const int width = static_cast<int>(kPrinted.width() - kChartGap) / 2;
        const auto heightOf = [&](std::size_t at) {
            const int natural =
                naturalHeightOf(charts[std::min(at, charts.size() - 1)], m_hues, width);
            return natural > 0 ? std::min(natural, 900) : 280;
        };
        QRectF row;
        for (std::size_t at = 0; at < charts.size(); ++at) {
            const int tallest = std::max(heightOf(at), heightOf(at + 1)) + kChartGap;
            if (at == 0)
                writeHeading(msg("Charts"), tallest);
            row = at % 2 == 0 ? take(tallest) : row.translated(width + kChartGap, 0);
            drawFigure(painter(), QRectF(row.left(), row.top() + 12, width, heightOf(at)),
                       charts[at], m_hues, m_theme);
        }
    }

private:
    const Theme& m_theme = Theme::light();
    Hues m_hues;
};

void writeSchedule(ReportSheets& sheets, const Study& study)
{
    sheets.writeHeading(msg("Schedule"));
    if (study.scheduled.steps.empty())
        sheets.write(msg("No schedule"));
    for (const StepOutcome& step : study.scheduled.steps) {
        sheets.write(msg("%1  ·  %2", code(step.text), verdictLabel(step.verdict)), {kSmallPx});
        if (step.problem)
            sheets.write(wordsOf(step.problem), {kSmallPx, QFont::Normal, &Theme::refusal}, 24);
        for (const Message& note : step.notes)
            sheets.write(note, kNoteStyle, 24);
    }
    if (!study.scheduled.steps.empty())
        sheets.writeCode(msg("Scheduled nest"), printNest(study.nest()).text);
}

void writeKernelCheck(ReportSheets& sheets, const Result<KernelCheck>& check)
{
    sheets.writeHeading(msg("Check"));
    if (check && !check->fault)
        sheets.write(check->summary);
    else
        sheets.write(wordsOf(check ? check->fault->problem : check.error()),
                     {.colour = &Theme::refusal});
}

void writeTotals(ReportSheets& sheets, const Result<Metrics>& scores)
{
    sheets.writeHeading(msg("Totals"));
    if (!scores)
        sheets.write(wordsOf(scores.error()));
    for (const Metric& score : scores.value_or(Metrics()))
        sheets.write(msg("%1: **%2** (%3)", score.label, scoreText(score),
                         sourceLabel(score.source).toStdString()));
}

/// Has the page do its work, as if it were on screen.
void showUnseen(Page& page, int height)
{
    page.setAttribute(Qt::WA_DontShowOnScreen);
    page.resize(static_cast<int>(PdfSheets::kPrinted.width()), height);
    page.show();
    waitUntilSettled(page);
}

void writeTitle(ReportSheets& sheets, Study study)
{
    if (titleTextOf(study.experiment).empty())
        study.experiment.title = translated(msg("Experiment")).toStdString();
    sheets.write(headingOf(study), {24, QFont::DemiBold});
    sheets.skip(4);
    sheets.write(msg("Machine: %1", describeMachine(study.machine)), kNoteStyle);
}

void drawVersions(ReportSheets& sheets, Document& document)
{
    constexpr int kHeadingPx = 80;
    VersionsPage page(document);
    showUnseen(page, 700);
    const int height = std::min(page.heightToDraw(PdfSheets::kPrinted.width()),
                                static_cast<int>(PdfSheets::kPrinted.height()) - kHeadingPx);
    page.resize(page.width(), height);
    sheets.drawPage(msg("Versions"), page);
}

} // namespace

Result<void> exportReport(const QString& path, Document& document, Effort effort,
                          const Progress& progress)
{
    if (Result<void> known = checkExportSuffix(path, {"pdf"}); !known)
        return known;
    document.player().setPlaying(false);
    const std::shared_ptr<const Study> study = document.study();
    std::optional<ReportNumbers> numbers;
    QObject owner;
    Worker worker(&owner, document.hold());
    QObject::connect(&worker, &Worker::progressed, &worker, [&](double share) {
        if (!progress.proceed(share))
            worker.cancel();
    });
    worker.run([study, effort, trials = document.runs().trials()](
                   const Progress& own) { return reportNumbers(*study, trials, effort, own); },
               [&](ReportNumbers found) { numbers = std::move(found); });
    waitUntilSettled(owner);
    if (!numbers)
        return cancelled();
    MovementPage movement(document);
    SpacePage space(document);
    ResultPage result(document);
    showUnseen(movement, 640);
    showUnseen(space, 500);
    showUnseen(result, 580);

    const bool hasKernel = hasLaunch(study->nest().body);
    ReportSheets sheets(*study);
    writeTitle(sheets, *study);
    if (const std::vector<Trial>& trials = document.runs().trials(); !trials.empty())
        sheets.write(msg("Run on: %1", trials.back().measurement.device), kNoteStyle);
    if (study->trace) {
        sheets.writeHeading(msg("Address trace"));
        for (const TraceRegion& region : study->trace->trace().regions())
            sheets.write(describeRegion(region));
    } else {
        sheets.writeCode(msg("Program"), study->experiment.program);
        if (hasKernel)
            writeKernelCheck(sheets, numbers->check);
        else
            writeSchedule(sheets, *study);
    }
    sheets.writeCode(msg("Machine"), machineText(study->machine));
    writeTotals(sheets, numbers->scores);
    for (Figure& chart : numbers->charts)
        chart = retitled(std::move(chart), document.annotations().chartTitles);
    sheets.drawCharts(numbers->charts);
    sheets.drawPage(msg("Movement"), movement);
    if (!study->trace && !hasKernel)
        sheets.drawPage(msg("Iteration space"), space);
    if (document.runs().current() != nullptr)
        sheets.drawPage(msg("The real run"), result);
    if (!document.annotations().versions.empty())
        drawVersions(sheets, document);
    return sheets.save(path);
}

} // namespace tilescope::inline exporting
