#include "app/charts/chart_column.h"
#include "app/cli/experiment_options.h"
#include "app/cli/picture_options.h"
#include "app/cli/runner_options.h"
#include "app/document/player.h"
#include "app/document/runs.h"
#include "app/theme/rich_text.h"
#include "app/window/main_window.h"
#include "app/window/pages.h"
#include "core/experiment/figures/catalogue.h"
#include "core/yaml/keys.h"
#include "kernels/measure/measure.h"

#include <QJsonArray>

namespace tilescope {
namespace {

constexpr std::string_view kWindowView = "window";
constexpr QSize kWindowSize(1600, 900);
constexpr QSize kPageSize(820, 760);
constexpr QSize kWidePageSize(1200, 700);

struct ViewRow {
    std::string name;
    std::string type; ///< "chart", "page" or "window".
    std::string label;
};

/// Those that suit the study, or all if it is null.
std::vector<ViewRow> viewsFor(const Study* study)
{
    std::vector<ViewRow> views;
    for (const FigureKind& kind : figureCatalogue()) {
        if (study == nullptr || kind.fit(*study) != FigureKind::Fit::None)
            views.push_back({kind.name, "chart", kind.label.text()});
    }
    for (const PageKind& kind : pageKinds()) {
        if (study == nullptr || kind.suits(*study))
            views.push_back({kind.name.toStdString(), "page", kind.label.toStdString()});
    }
    views.push_back({std::string(kWindowView), "window", msg("The whole window").text()});
    return views;
}

void printViews(const std::vector<ViewRow>& views, Terminal& terminal)
{
    Terminal::Table rows;
    QJsonArray list;
    for (const ViewRow& view : views) {
        rows.push_back({view.name, view.type, view.label});
        list.append(QJsonObject{
            {"name", json(view.name)}, {"type", json(view.type)}, {"label", json(view.label)}});
    }
    if (terminal.wantsJson())
        terminal.printJson({{"views", list}});
    else
        terminal.printTable(rows, 3);
}

Result<void> checkView(const std::string& name, const Study* study)
{
    const std::vector<ViewRow> views = viewsFor(study);
    std::vector<std::string> names(views.size());
    std::ranges::transform(views, names.begin(), &ViewRow::name);
    if (std::ranges::count(names, name) != 0)
        return {};
    if (study == nullptr)
        return badInput({}, msg("There is no view %1.", code(name)), suggestion(name, names));
    return badInput({}, msg("The view %1 does not suit this experiment.", code(name)),
                    msg("Choose from %1.", code(joined(names, ", "))));
}

QJsonObject axisJson(const Axis& axis)
{
    QJsonObject result{{"label", json(axis.label)}};
    if (!axis.categories.empty())
        result["categories"] = jsonList(axis.categories);
    return result;
}

QJsonObject figureJson(const Figure& figure)
{
    QJsonArray list;
    for (const Series& series : figure.series) {
        QJsonObject own{{"name", json(series.name)}};
        for (const auto& [key, values] :
             {std::pair("x", &series.x), std::pair("y", &series.y), std::pair("value", &series.z),
              std::pair("low", &series.low), std::pair("high", &series.high)}) {
            if (!values->empty())
                own[key] = jsonList(*values);
        }
        list.append(own);
    }
    return {{"view", json(figure.name)},
            {"title", json(figure.title)},
            {"subtitle", json(figure.subtitle)},
            {"source", json(nameOf(figure.source))},
            {"x", axisJson(figure.x)},
            {"y", axisJson(figure.y)},
            {"series", list}};
}

/// "120", or "50%" of `length`.
Result<std::int64_t> momentIn(std::string text, std::int64_t length)
{
    const bool isShare = text.ends_with('%');
    text.resize(text.size() - (isShare ? 1 : 0));
    const Yaml value{.kind = Yaml::Kind::Scalar, .text = text, .key = "--at"};
    return readInteger(value, 0, isShare ? 100 : std::max<std::int64_t>(length - 1, 0))
        .map([&](std::int64_t number) {
            return isShare ? length / 100 * number + length % 100 * number / 100 : number;
        });
}

/// Results start more work, and then change the layout, so it waits for a round with neither.
void settleForExport(const Document& document, const QWidget& widget)
{
    for (int calmRounds = 0; calmRounds < 2;) {
        calmRounds = isSettled(document) && isSettled(widget) ? calmRounds + 1 : 0;
        waitUntilSettled(document);
        waitUntilSettled(widget);
    }
}

class Export : public Command {
public:
    [[nodiscard]] std::string name() const override { return "export"; }
    [[nodiscard]] Message summary() const override
    {
        return msg("Write a chart, a page or the whole window to a file.");
    }
    Options options() override
    {
        Options all = m_experiment.with(m_picture.with(m_runner.all({
            {"--view", "NAME", msg("What to write."), &m_view},
            {"--list", "", msg("Name the views: all, or those that suit FILE."), &m_lists},
            {"--estimate", "", msg("Make a chart at once at any size."), &m_estimates},
            {"--run", "", msg("Run the experiment for real first."), &m_runs},
            {"--at", "MOMENT", msg("The animation's position: 120, or 50%."), &m_moment},
            {"--page", "NAME", msg("The page that the window shows."), &m_page},
        })));
        all.front().isRequired = false;
        return all;
    }

    Result<void> run(Terminal& terminal) override
    {
        if (m_lists && !m_experiment.hasFile()) {
            printViews(viewsFor(nullptr), terminal);
            return {};
        }
        if (m_lists)
            return m_experiment.study(terminal).map(
                [&](const Study& study) { printViews(viewsFor(&study), terminal); });
        const FigureKind* chart = findFigure(m_view);
        const bool printsOnly = chart != nullptr && terminal.wantsJson();
        if (!m_experiment.hasFile() || m_view.empty())
            return badInput({}, msg("An export needs a file and a view."), usage());
        if (Result<void> known = checkView(m_view, nullptr); !known)
            return known;
        if (m_picture.output().isEmpty() && !printsOnly)
            return badInput({}, msg("An export needs a file to write."), usage());
        const Result<ExportOptions> options =
            m_picture.output().isEmpty() ? ExportOptions() : m_picture.start(chart != nullptr);
        if (!options)
            return failureOf(options);

        // A page shows why a step is refused. A chart would quietly be of another schedule.
        const Result<Study> study =
            chart != nullptr ? m_experiment.legalStudy(terminal) : m_experiment.study(terminal);
        if (!study)
            return failureOf(study);
        return checkView(m_view, &*study)
            .and_then([&] { return m_runs ? measureTrial(*study, terminal) : Result<void>(); })
            .and_then([&] {
                return chart != nullptr ? writeChart(*chart, *study, *options, terminal)
                                        : writeWidget(*study, *options, terminal);
            });
    }

private:
    static Message usage()
    {
        return msg("Write %1. %2 names the views.",
                   code("tilescope export FILE --view NAME -o OUT.png"), code("--list"));
    }

    Result<void> measureTrial(const Study& shown, Terminal& terminal)
    {
        const Result<RunOptions> options = m_runner.chosen(shown.experiment.inputs);
        if (!options)
            return failureOf(options);
        const Result<Study> real = prepareStudy(shown.experiment, Scale::Real);
        if (!real)
            return failureOf(real);
        if (const StepOutcome* skipped = real->scheduled.firstSkipped())
            return Failure(problemOf(*skipped));
        return measure(*real->original, real->nest(), *options, terminal.progress(msg("Running")))
            .map([&](const Measurement& measured) {
                m_trials.push_back({std::make_shared<const Study>(*real), measured});
            });
    }

    Result<void> writeChart(const FigureKind& kind, const Study& study,
                            const ExportOptions& options, Terminal& terminal)
    {
        Memo memo;
        const FigureRequest request{study, m_trials, m_estimates ? Effort::Estimate : Effort::Exact,
                                    memo, terminal.progress(msg("Simulating"))};
        Result<Figure> figure = makeFigure(kind, request);
        if (figure && figure->series.empty() && kind.usesTrials && m_trials.empty())
            figure =
                measureTrial(study, terminal).and_then([&] { return makeFigure(kind, request); });
        if (!figure)
            return failureOf(figure);
        if (figure->series.empty())
            terminal.note(msg("The chart is empty. %1", figure->subtitle));
        if (terminal.wantsJson())
            terminal.printJson(figureJson(*figure));
        if (m_picture.output().isEmpty())
            return {};
        return exportFigure(m_picture.output(), *figure, Hues(study.nest()), options);
    }

    Result<void> writeWidget(const Study& study, ExportOptions options, Terminal& terminal)
    {
        if (const StepOutcome* skipped = study.scheduled.firstSkipped())
            terminal.note(msg("This step is skipped. %1", skipped->problem->message),
                          skipped->span);
        Result<void> written =
            m_view == kWindowView ? writeWindow(study, options) : writePage(study, options);
        if (written && terminal.wantsJson())
            terminal.printJson({{"view", json(m_view)}, {"file", m_picture.output()}});
        return written;
    }

    Result<void> writeWindow(const Study& study, ExportOptions& options)
    {
        MainWindow window;
        window.resize(options.size.isEmpty() ? kWindowSize : options.size);
        if (m_estimates)
            window.findChild<ChartColumn*>()->keepEstimates();
        // The page comes first, since it may hide the charts and spare their counts.
        Result<void> shown = m_page.empty() ? Result<void>() : turnPage(window, study);
        if (shown)
            shown = show(study, window.document(), window);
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
        if (Result<void> known = checkView(m_page, &study); !known)
            return known;
        if (window.showPage(QString::fromStdString(m_page)) == nullptr)
            return badInput({}, msg("%1 is not a page.", code(m_page)),
                            msg("%1 says which views are.", code("--list")));
        return {};
    }

    Result<void> writePage(const Study& study, ExportOptions& options)
    {
        const std::vector<PageKind> kinds = pageKinds();
        const PageKind& kind =
            *std::ranges::find(kinds, QString::fromStdString(m_view), &PageKind::name);
        if (options.size.isEmpty())
            options.size = kind.isWide ? kWidePageSize : kPageSize;
        Document document;
        const std::unique_ptr<Page> page(kind.make(document));
        page->resize(options.size);
        return show(study, document, *page).and_then([&] {
            return exportDrawing(m_picture.output(), std::bind_front(&Page::draw, page.get()),
                                 translated(headingOf(study)), options);
        });
    }

    /// Opens the experiment, and waits until the widget has all that it would show on a screen.
    Result<void> show(const Study& study, Document& document, QWidget& widget) const
    {
        document.reset(study.experiment);
        document.setScale(study.scale);
        for (const Trial& trial : m_trials)
            document.runs().add(trial);
        widget.show();
        settleForExport(document, widget);
        if (m_moment.empty())
            return {};
        return momentIn(m_moment, document.player().length()).map([&](std::int64_t position) {
            document.player().seek(position);
            settleForExport(document, widget);
        });
    }

    ExperimentOptions m_experiment;
    PictureOptions m_picture;
    RunnerOptions m_runner;
    std::string m_view;
    std::string m_page;
    std::string m_moment;
    bool m_lists = false;
    bool m_estimates = false;
    bool m_runs = false;
    std::vector<Trial> m_trials;
};

} // namespace

std::unique_ptr<Command> exportCommand()
{
    return std::make_unique<Export>();
}

} // namespace tilescope
