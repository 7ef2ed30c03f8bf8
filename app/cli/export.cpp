#include "app/cli/experiment_options.h"
#include "app/cli/export_views.h"
#include "app/cli/picture_options.h"
#include "app/cli/runner_options.h"
#include "app/document/player.h"
#include "app/document/runs.h"
#include "app/export/animation.h"
#include "app/export/report.h"
#include "app/pages/chart_column.h"
#include "app/widgets/rich_text.h"
#include "app/window/main_window.h"
#include "app/window/pages.h"
#include "core/base/yaml/keys.h"
#include "core/experiment/reference/live_verdict.h"
#include "core/experiment/reference/reference.h"
#include "core/figures/catalogue.h"
#include "core/lesson/lesson.h"
#include "core/machine/description.h"
#include "kernels/runner/client/measure.h"

namespace tilescope::inline cli {
namespace {

constexpr QSize kWindowSize(1600, 900);
constexpr QSize kPageSize(820, 760);
constexpr QSize kWidePageSize(1200, 700);

PageKind pageKindOf(const std::string& name)
{
    const std::vector<PageKind> kinds = pageKinds();
    return *std::ranges::find(kinds, QString::fromStdString(name), &PageKind::name);
}

/// Results start more work and change the layout, so wait until neither has happened for a while.
void settleForExport(const Document& document, const QWidget& widget)
{
    for (int calmRounds = 0; calmRounds < 2;) {
        calmRounds = isSettled(document) && isSettled(widget) ? calmRounds + 1 : 0;
        waitUntilSettled(document);
        waitUntilSettled(widget);
    }
}

Result<void> seek(Document& document, const QWidget& widget, const std::string& moment)
{
    return positionOf({moment}, document.player().length(), "--at").map([&](std::int64_t position) {
        document.player().seek(position);
        settleForExport(document, widget);
    });
}

/// A command has no earlier edit to compare with, so it pins the unscheduled program.
void pinUnscheduled(const Study& study, Document& document, const QWidget& widget)
{
    Experiment plain = study.experiment;
    plain.schedule.clear();
    if (Result<Study> pinned = prepareStudy(plain, study.scale))
        document.setPinned(std::make_shared<const Study>(std::move(*pinned)));
    settleForExport(document, widget);
}

class Export : public Command {
public:
    Options options() override
    {
        const Options own{
            {"--view", "NAME", msg("What to write."), &m_view},
            {"--list", "", msg("Name the views: all, or those that suit FILE."), &m_lists},
            {"--estimate", "", msg("Answer quickly from samples, where those can be trusted."),
             &m_estimates},
            {"--run", "", msg("Run the experiment for real first."), &m_runs},
            {"--at", "MOMENT", msg("The animation's position: 120, or 50%."), &m_moment},
            {"--page", "NAME", msg("The page that the window shows."), &m_page},
            {"--topic", "NAME", msg("The tab of a page that has several."), &m_topic},
            {"--from", "MOMENT", msg("Where a GIF starts."), &m_from},
            {"--to", "MOMENT", msg("Where a GIF ends."), &m_to},
            {"--seconds", "S", msg("How long a GIF lasts."), &m_seconds},
        };
        Options all = m_experiment.options() + m_picture.options() + m_runner.all() + own;
        all.front().isRequired = false;
        return all;
    }

    Result<void> run(Terminal& terminal) override
    {
        if (m_lists && !m_experiment.hasFile()) {
            printViews(nullptr, terminal);
            return {};
        }
        if (m_lists)
            return m_experiment.study(terminal).map(
                [&](const Study& study) { printViews(&study, terminal); });
        const FigureKind* chart = findFigure(m_view);
        const bool printsOnly = chart != nullptr && terminal.wantsJson();
        if (!m_experiment.hasFile() || m_view.empty())
            return badInput({}, msg("An export needs a file and a view."), usage());
        if (Result<void> known = checkView(m_view, nullptr); !known)
            return known;
        if (m_picture.output().isEmpty() && !printsOnly)
            return badInput({}, msg("An export needs a file to write."), usage());
        if (suffixOf(m_picture.output()) != "gif" && !(m_from + m_to + m_seconds).empty())
            return badInput({}, msg("%1 are only for a GIF.", code("--from, --to, --seconds")),
                            msg("For one moment, give %1.", code("--at")));
        const Result<ExportOptions> options = m_picture.start(suffixes());
        if (!options)
            return failureOf(options);

        // A page shows why a step is refused, but a chart would silently show another schedule.
        const Result<Study> study =
            chart != nullptr ? m_experiment.legalStudy(terminal) : m_experiment.study(terminal);
        if (!study)
            return failureOf(study);
        return checkView(m_view, &*study)
            .and_then([&] { return m_picture.checkAgainst(m_experiment.inputFiles()); })
            .and_then([&] { return m_runs ? measureTrial(*study, terminal) : Result<void>(); })
            .and_then([&] {
                return chart != nullptr ? writeChart(*chart, *study, terminal)
                                        : writeWidget(*study, *options, terminal);
            });
    }

private:
    static Message usage()
    {
        return msg("Write %1. %2 names the views.",
                   code("tilescope export FILE --view NAME -o OUT.png"), code("--list"));
    }

    /// The file types allowed. Whether a page is animated is known only once it has been created.
    [[nodiscard]] QStringList suffixes() const
    {
        if (m_view == kReportView)
            return {"pdf"};
        if (m_view == kWindowView || findFigure(m_view) != nullptr)
            return pictureSuffixes(m_view != kWindowView);
        return pictureSuffixes(true) << "gif";
    }

    Result<void> measureTrial(const Study& shown, Terminal& terminal)
    {
        const Result<RunOptions> options = m_runner.chosen(shown.experiment.inputs);
        if (!options)
            return failureOf(options);
        m_runOptions = *options;
        const Result<Study> real = prepareStudy(shown.experiment, Scale::Real);
        if (!real)
            return failureOf(real);
        if (const StepOutcome* skipped = real->scheduled.firstSkipped())
            return Failure(problemOf(*skipped));
        return measureStudy(measure, *real, *options, terminal.progress(msg("Running")))
            .map([&](const Measurement& measured) {
                m_trials.push_back({std::make_shared<const Study>(*real), measured});
            });
    }

    Result<void> writeChart(const FigureKind& kind, const Study& study, Terminal& terminal)
    {
        const FigureRequest request{study, m_trials, m_estimates ? Effort::Estimate : Effort::Exact,
                                    terminal.progress(msg("Simulating"))};
        Result<Figure> figure = makeFigure(kind, request);
        if (figure && figure->series.empty() && kind.usesTrials && m_trials.empty())
            figure =
                measureTrial(study, terminal).and_then([&] { return makeFigure(kind, request); });
        if (!figure)
            return failureOf(figure);
        figure =
            liveVerdictOf(study, nullptr, request.progress).applyTo(std::move(*figure), kind.label);
        if (figure->series.empty())
            terminal.note(msg("The chart is empty. %1", figure->subtitle));
        figure = withUsersTitle(std::move(*figure), study, terminal);
        terminal.printJson(figureJson(*figure));
        if (figure->machine.empty() && figure->source < Source::Measured)
            figure->machine = describeMachine(study.machine);
        return m_picture.write(*figure, Hues(study.nest()));
    }

    Result<void> writeWidget(const Study& study, ExportOptions options, Terminal& terminal)
    {
        if (const StepOutcome* skipped = study.scheduled.firstSkipped())
            terminal.note(msg("This step is skipped. %1", skipped->problem->message),
                          skipped->span);
        Result<void> written = m_view == kWindowView   ? writeWindow(study, options)
                               : m_view == kReportView ? writeReport(study, terminal)
                                                       : writePage(study, options, terminal);
        if (written)
            terminal.printJson({{"view", m_view}, {"file", m_picture.output().toStdString()}});
        return written;
    }

    Result<void> writeWindow(const Study& study, ExportOptions& options)
    {
        MainWindow window;
        window.resize(options.size.isEmpty() ? kWindowSize : options.size);
        if (m_estimates)
            window.findChild<ChartColumn*>()->keepEstimates();
        // Choose the page first, since it may hide the charts, which then need not be computed.
        Result<void> shown =
            m_page.empty() && m_topic.empty() ? Result<void>() : turnPage(window, study);
        if (shown)
            show(study, window.document(), window);
        if (shown && !m_moment.empty())
            shown = seek(window.document(), window, m_moment);
        if (!shown)
            return shown;
        options.size = window.size();
        return exportDrawing(
            m_picture.output(),
            [&](QPainter& painter, const QRectF&, const Theme&) { window.render(&painter); },
            translated(headingOf(study)), options);
    }

    [[nodiscard]] Result<void> turnPage(MainWindow& window, const Study& study) const
    {
        if (m_page.empty())
            return badInput({}, msg("%1 needs %2.", code("--topic"), code("--page")));
        if (Result<void> known = checkView(m_page, &study); !known)
            return known;
        Page* page = window.showPage(QString::fromStdString(m_page));
        if (page == nullptr)
            return badInput({}, msg("%1 is not a page.", code(m_page)),
                            msg("%1 says which views are.", code("--list")));
        return turnToTopic(*page, pageKindOf(m_page));
    }

    [[nodiscard]] Result<void> turnToTopic(Page& page, const PageKind& kind) const
    {
        if (m_topic.empty())
            return {};
        if (std::ranges::count(kind.topics, m_topic) == 0)
            return badInput(
                {},
                msg("The page %1 has no topic %2.", code(kind.name.toStdString()), code(m_topic)),
                kind.topics.empty() ? msg("Leave out %1.", code("--topic"))
                                    : suggestion(m_topic, kind.topics));
        page.showTopic(QString::fromStdString(m_topic));
        return {};
    }

    Result<void> writeReport(const Study& study, Terminal& terminal)
    {
        Document document;
        QWidget none;
        show(study, document, none);
        return seek(document, none, m_moment.empty() ? "50%" : m_moment).and_then([&] {
            return exportReport(m_picture.output(), document,
                                m_estimates ? Effort::Estimate : Effort::Exact,
                                terminal.progress(msg("Simulating")));
        });
    }

    Result<void> writePage(const Study& study, ExportOptions& options, Terminal& terminal)
    {
        const PageKind kind = pageKindOf(m_view);
        if (options.size.isEmpty())
            options.size = kind.isWide ? kWidePageSize : kPageSize;
        Document document;
        const std::unique_ptr<Page> page(kind.make(document));
        page->resize(options.size);
        if (Result<void> turned = turnToTopic(*page, kind); !turned)
            return turned;
        show(study, document, *page);
        std::string moment = m_moment;
        if (m_view == "race") {
            pinUnscheduled(study, document, *page);
            moment = moment.empty() ? "50%" : moment;
        }
        if (Result<void> known = checkExportSuffix(m_picture.output(), suffixesFor(*page)); !known)
            return known;
        if (suffixOf(m_picture.output()) == "gif")
            return clipIn(page->moments()).and_then([&](const Clip& clip) {
                return exportClip(m_picture.output(), *page, study, clip, options,
                                  terminal.progress(msg("Exporting…")));
            });
        if (const std::int64_t count = page->moments().count; count > 0 && !moment.empty()) {
            const Result<std::int64_t> position = positionOf({moment}, count, "--at");
            if (!position)
                return failureOf(position);
            page->showMoment(*position, Player::kStillPhase);
        }
        return exportPage(m_picture.output(), *page, study, options);
    }

    [[nodiscard]] Result<Clip> clipIn(const Moments& moments) const
    {
        const std::string& start = m_from.empty() ? m_moment : m_from;
        const Result<std::int64_t> first =
            start.empty() ? 0 : positionOf({start}, moments.count, "--from");
        if (!first)
            return failureOf(first);
        const Result<std::int64_t> last = m_to.empty() ? usualLastMoment(moments, *first)
                                                       : positionOf({m_to}, moments.count, "--to");
        if (!last)
            return failureOf(last);
        if (*last < *first)
            return badInput({},
                            msg("The GIF would end at %1, before it starts at %2.", *last, *first),
                            msg("Swap %1 and %2.", code("--from"), code("--to")));
        if (m_seconds.empty())
            return Clip{*first, *last, usualSeconds(*first, *last)};
        return readInteger(optionValue("--seconds", m_seconds), 1, Clip::kLongestSeconds)
            .map([&](std::int64_t seconds) {
                return Clip{*first, *last, static_cast<double>(seconds)};
            });
    }

    /// Opens the experiment, and waits until the widget has all that it would show on a screen.
    void show(const Study& study, Document& document, QWidget& widget) const
    {
        document.reset(study.experiment);
        document.setScale(study.scale);
        if (!m_trials.empty())
            document.runs().setOption(&RunOptions::letsCompilerTry, m_runOptions.letsCompilerTry);
        for (const Trial& trial : m_trials)
            document.runs().add(trial);
        widget.show();
        settleForExport(document, widget);
    }

    ExperimentOptions m_experiment = ExperimentOptions::takingTraces();
    PictureOptions m_picture;
    RunnerOptions m_runner;
    std::string m_view;
    std::string m_page;
    std::string m_topic;
    std::string m_moment;
    std::string m_from;
    std::string m_to;
    std::string m_seconds;
    bool m_lists = false;
    bool m_estimates = false;
    bool m_runs = false;
    RunOptions m_runOptions;
    std::vector<Trial> m_trials;
};

} // namespace

std::unique_ptr<Command> exportCommand()
{
    return std::make_unique<Export>();
}

} // namespace tilescope::inline cli
