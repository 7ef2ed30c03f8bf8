#include "app/pages/sweep/sweep_page.h"

#include "app/document/live_check.h"
#include "app/document/runs.h"
#include "app/pages/sweep/live_sweep.h"
#include "app/widgets/rich_text.h"
#include "app/widgets/style_sheet.h"
#include "core/machine/machine_edit.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <mutex>

namespace tilescope::inline pages::inline sweep {
namespace {

constexpr int kSweepMargin = 28;

/// Gives the box these (text, data) items unless it has them, so that an open list stays open.
void offer(QComboBox& box, const std::vector<std::pair<QString, QString>>& items)
{
    std::vector<std::pair<QString, QString>> present;
    present.reserve(box.count());
    for (int at = 0; at < box.count(); ++at)
        present.emplace_back(box.itemText(at), box.itemData(at).toString());
    if (present == items)
        return;
    const QVariant chosen = box.currentData();
    box.clear();
    for (const auto& [text, data] : items)
        box.addItem(text, data);
    box.setCurrentIndex(std::max(box.findData(chosen), 0));
}

} // namespace

/// The worker writes its name, and the window reads it.
struct SweepPage::Device {
    std::mutex mutex;
    std::string name;
};

SweepPage::SweepPage(Document& document, QWidget* parent)
    : Page(document, parent),
      m_charts(new QHBoxLayout),
      m_problem(new MessageLabel({kSmallPx, QFont::Normal, &Theme::refusal})),
      m_bar(new ProgressBar(tr("Progress of the sweep"))),
      m_predicted(new LiveSweep(this, document.hold())),
      m_measured(new LiveSweep(this, document.hold()))
{
    QHBoxLayout* row = rowIn(nullptr, 8, {}, {});
    addAxisFields(*row, 0);
    addAxisFields(*row, 1);
    row->addStretch(1);
    addButtons(*row);

    QSizePolicy keepsRoom = m_bar->sizePolicy();
    keepsRoom.setRetainSizeWhenHidden(true);
    m_bar->setSizePolicy(keepsRoom);
    m_charts->setSpacing(2 * kSweepMargin);
    addPanel(0);
    addPanel(1);

    auto* hint = styled("muted", new QLabel(tr("Click a point to load it.")));
    stackIn(this, 8, {kSweepMargin, 18, kSweepMargin, 14},
            {row, m_problem, m_bar, {m_charts, 1}, hint});

    for (const LiveSweep* live : {m_predicted, m_measured})
        connect(live, &LiveSweep::changed, this, &SweepPage::showCharts);
    connect(&document.liveCheck(), &LiveCheck::changed, this, [this] {
        if (!m_axes.empty())
            showCharts();
    });
    connect(&document.runs(), &Runs::changed, this, &SweepPage::showProgress);
}

void SweepPage::addAxisFields(QBoxLayout& row, std::size_t place)
{
    AxisFields& fields = m_fields[place];
    fields.parameter = newFittingBox(QString("parameter%1").arg(place),
                                     place == 0 ? tr("First parameter") : tr("Second parameter"));
    fields.values = new QLineEdit;
    fields.values->setObjectName(QString("values%1").arg(place));
    fields.values->setAccessibleName(place == 0 ? tr("First values") : tr("Second values"));
    fields.values->setToolTip(tr("Such as 2,4,8 or 1..16 or 8..64+8 or 4..256x2 or 1k..64kx2"));
    fields.values->setMaximumWidth(220);
    row.addWidget(new QLabel(place == 0 ? tr("Vary") : tr("and")));
    row.addWidget(fields.parameter);
    row.addWidget(fields.values, 3);

    connect(fields.parameter, &QComboBox::activated, this, [this, &fields] {
        fields.values->clear();
        offerParameters();
        followAxes();
    });
    connect(fields.values, &QLineEdit::editingFinished, this, &SweepPage::followAxes);
}

void SweepPage::addButtons(QBoxLayout& row)
{
    m_exactButton = new QPushButton(tr("Count exactly"));
    m_exactButton->setObjectName("countExactly");
    m_measureButton = new QPushButton;
    m_measureButton->setObjectName("measure");
    row.addWidget(m_exactButton);
    row.addWidget(m_measureButton);
    connect(m_exactButton, &QPushButton::clicked, this, [this] { predict(Effort::Exact); });
    connect(m_measureButton, &QPushButton::clicked, this, [this] {
        if (m_measured->isBusy())
            return m_measured->stop();
        measure();
    });
}

void SweepPage::addPanel(std::size_t place)
{
    Panel& panel = m_panels[place];
    panel.score =
        newFittingBox(QString("score%1").arg(place), tr("Score of chart %1").arg(place + 1));
    panel.chart = new Chart;
    panel.chart->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* exporter = styled("quiet", new QPushButton(tr("Retitle or export…")));
    QHBoxLayout* row = rowIn(nullptr, kUsualSpacing, {}, {panel.score, {nullptr, 0}, exporter});
    m_charts->addLayout(stackIn(nullptr, 14, {}, {row, {panel.chart, 1}}), 1);

    connect(panel.score, &QComboBox::activated, this, [this, &panel] {
        panel.chosen = panel.score->currentData().toString();
        showCharts();
    });
    connect(panel.chart, &Chart::pointPicked, this,
            [this, &panel](double x, double y) { load(panel.chart->figure(), x, y); });
    connect(exporter, &QPushButton::clicked, this, [exporter, &panel] {
        popUpMenuUnder(*exporter, [&](QMenu& menu) { panel.chart->addActionsTo(menu); });
    });
}

void SweepPage::refresh()
{
    const Study& study = *document().study();
    if (m_machineAxes.empty() || study.machine != m_experiment.machine.machine)
        m_machineAxes = machineAxesOf(study.machine);
    m_experiment = experimentAsShown(study);
    offerParameters();
    // Moving along an axis, as a click does, changes only which point is marked.
    const bool isKnown = m_predicted->isOf(m_experiment, m_axes) &&
                         m_predicted->sweep().points.size() == m_predicted->sweep().size();
    if (isKnown)
        showCharts();
    else
        followAxes();
    if (std::exchange(m_measuresNext, false) && study.scale == Scale::Real)
        measure();
}

/// Stops a long prediction once nobody sees it. Measurements go on.
void SweepPage::hideEvent(QHideEvent* /*event*/)
{
    if (!m_predicted->isBusy())
        return;
    m_predicted->stop();
    m_axes.clear();
    invalidate();
}

void SweepPage::offerParameters()
{
    const std::vector<std::string> names = parametersToSweep(*document().study());
    std::vector<std::pair<QString, QString>> items;
    items.reserve(names.size());
    for (const std::string& name : names)
        items.emplace_back(QString::fromStdString(name), QString::fromStdString(name));
    for (const MachineAxis& own : m_machineAxes)
        items.emplace_back(translated(own.label), QString::fromStdString(own.axis.parameter));
    const QVariant before = m_fields[0].parameter->currentData();
    offer(*m_fields[0].parameter, items);
    if (before != m_fields[0].parameter->currentData())
        m_fields[0].values->clear();
    std::erase_if(items,
                  [&](auto& item) { return item.second == m_fields[0].parameter->currentData(); });
    items.emplace(items.begin(), tr("nothing else"), "");
    offer(*m_fields[1].parameter, items);
    m_fields[1].values->setVisible(m_fields[1].parameter->currentIndex() > 0);
}

Result<std::vector<SweepAxis>> SweepPage::typedAxes() const
{
    std::vector<SweepAxis> axes;
    for (const AxisFields& fields : m_fields) {
        const QString name = fields.parameter->currentData().toString();
        const QString values = fields.values->text().trimmed();
        if (name.isEmpty())
            continue;
        const auto usual = std::ranges::find_if(m_machineAxes, [&](const MachineAxis& own) {
            return values.isEmpty() && own.axis.parameter == name.toStdString();
        });
        const Result<SweepAxis> axis =
            usual != m_machineAxes.end()
                ? usual->axis
                : parseSweepAxis((values.isEmpty() ? name : name + '=' + values).toStdString(),
                                 *document().study());
        if (!axis)
            return failureOf(axis);
        axes.push_back(*axis);
        if (values.isEmpty())
            fields.values->setPlaceholderText(QString::fromStdString(valuesText(*axis)));
    }
    return axes;
}

void SweepPage::followAxes()
{
    const Result<std::vector<SweepAxis>> axes = typedAxes();
    m_axesProblem = axes ? std::nullopt : std::optional(axes.error());
    const bool isSame = axes == m_axes && m_predicted->isOf(m_experiment, m_axes);
    m_axes = axes.value_or(std::vector<SweepAxis>());
    if (!m_measured->isOf(m_experiment, m_axes))
        m_measured->stop();
    if (m_axes.empty())
        m_predicted->stop();
    else if (!isSame)
        predict(Effort::Estimate);
    showCharts();
}

/// Proofs take longer than estimates, so the curve comes first and the refusals follow.
void SweepPage::predict(Effort effort)
{
    std::vector<LiveSweep::Pass> passes{{predictedCost(effort), true, document().results()}};
    if (effort == Effort::Estimate && !m_experiment.schedule.empty())
        passes.insert(passes.begin(), {predictedCost(effort), false, document().results()});
    m_predicted->start(m_experiment, m_axes, passes);
}

/// A prediction is compared with a measurement only at one scale, so both move to the real one.
void SweepPage::measure()
{
    if (document().study()->scale != Scale::Real) {
        m_measuresNext = true;
        document().setScale(Scale::Real);
    } else if (!m_axes.empty()) {
        m_panels[1].chosen.clear();
        m_device = std::make_shared<Device>();
        const auto run = [device = m_device, measurer = document().runs().liveMeasurer()](
                             const Study& study, const Progress& progress) {
            Result<Measurement> measured = measurer(study, progress);
            const std::scoped_lock lock(device->mutex);
            if (measured)
                device->name = measured->device;
            return measured;
        };
        m_measured->start(m_experiment, m_axes, {{measuredCost(run)}});
    }
}

void SweepPage::load(const Figure& figure, double x, double y)
{
    if (m_axes.empty())
        return;
    Parameters sizes;
    std::vector<KeyAssignment> keys;
    for (std::size_t at = 0; at < m_axes.size(); ++at) {
        const SweepAxis& axis = m_axes[at];
        const std::int64_t place = std::llround(at == 0 ? x : y);
        const bool isPosition = !(at == 0 ? figure.x : figure.y).categories.empty();
        // The chart of the sweep before stays until the first point of this one has come.
        if (isPosition && place >= std::ssize(axis.values))
            return;
        const std::int64_t value = isPosition ? axis.values[place] : place;
        if (!isMachineKeyName(axis.parameter))
            sizes.push_back({axis.parameter, value});
        else if (isPosition || axis.words.empty())
            keys.push_back({axis.parameter, axis.textOf(value)});
    }
    Result<Machine> machine = withKeys(document().machineInUse(), keys);
    if (!machine)
        return;
    machine->name.clear(); // as on the Machine page
    if (m_axes.size() > 1)
        document().history().beginMacro(tr("Load a point"));
    for (const Parameter& size : sizes)
        document().setParameter(size.name, size.value, document().scale());
    if (machine->hardware != document().machineInUse().hardware)
        document().setMachine({.machine = *machine});
    if (m_axes.size() > 1)
        document().history().endMacro();
}

QString SweepPage::whyUnmeasurable() const
{
    if (m_experiment.trace)
        return translated(needsProgram().value().message);
    if (std::ranges::any_of(m_axes, isMachineKeyName, &SweepAxis::parameter))
        return tr("Only the model's machine can be varied. A real run uses the real hardware.");
    return {};
}

bool SweepPage::hasMeasurements() const
{
    return !m_axes.empty() && m_measured->isOf(m_experiment, m_axes);
}

void SweepPage::showProgress()
{
    const LiveSweep& busy = m_measured->isBusy() ? *m_measured : *m_predicted;
    m_bar->setVisible(busy.isBusy());
    m_bar->setShare(busy.shareDone());
    const Metrics columns = m_predicted->sweep().columns();
    m_exactButton->setVisible(!m_axes.empty() && !m_predicted->isBusy() && !columns.empty() &&
                              columns.front().source == Source::Estimated);
    m_measureButton->setText(m_measured->isBusy() ? tr("Stop") : tr("Measure each point"));
    const QString why = whyUnmeasurable();
    m_measureButton->setToolTip(why.isEmpty() ? tr("Switch to the real sizes, and run every point")
                                              : why);
    m_measureButton->setEnabled(m_measured->isBusy() || (!m_axes.empty() && why.isEmpty() &&
                                                         !document().runs().isRunning()));
    const std::optional<Diagnostic>& problem = m_axesProblem ? m_axesProblem
                                               : hasMeasurements() && m_measured->failure()
                                                   ? m_measured->failure()
                                                   : m_predicted->failure();
    m_problem->setMessage(wordsOf(problem));
}

void SweepPage::showCharts()
{
    showProgress();
    Metrics columns = m_axes.empty() ? Metrics() : m_predicted->sweep().columns();
    // Until the first point of a new sweep comes, the last one's charts stay, and do not flicker.
    if (columns.empty() && m_predicted->isBusy() && m_predicted->sweep().points.empty())
        return;
    const std::size_t predicted = columns.size();
    if (hasMeasurements())
        std::ranges::copy(m_measured->sweep().columns(), std::back_inserter(columns));
    // At the left, traffic. At the right, time: measured if it has been, and else predicted.
    showChart(m_panels[0], columns, m_predicted->sweep().defaultScore());
    showChart(m_panels[1], columns,
              columns.empty() ? "" : columns[std::min(predicted, columns.size() - 1)].name);
}

void SweepPage::showChart(Panel& panel, const Metrics& columns, const std::string& usual)
{
    std::vector<std::pair<QString, QString>> items;
    for (const Metric& column : columns)
        items.emplace_back(column.source == Source::Measured
                               ? tr("measured %1").arg(translated(column.label))
                               : translated(column.label),
                           QString::fromStdString(column.name));
    offer(*panel.score, items);
    panel.score->setEnabled(!items.empty());
    auto score = std::ranges::find(columns, panel.chosen.toStdString(), &Metric::name);
    if (score == columns.end())
        score = std::ranges::find(columns, usual, &Metric::name);
    if (score == columns.end()) {
        const bool saysWhy = &panel == &m_panels[0] && !m_axes.empty();
        return panel.chart->setFigure(
            saysWhy ? sweepFigure(m_predicted->sweep(), "", *document().study()) : Figure());
    }
    panel.score->setCurrentIndex(panel.score->findData(QString::fromStdString(score->name)));
    const LiveSweep& live = score->source == Source::Measured ? *m_measured : *m_predicted;
    Figure figure = sweepFigure(live.sweep(), score->name, *document().study());
    figure.parameter = m_axes.front().parameter; // a click sets a machine's key too
    if (&live == m_measured) {
        const std::scoped_lock lock(m_device->mutex);
        figure.device = m_device->name;
    }
    panel.chart->setFigure(
        document().liveCheck().verdict()->applyTo(std::move(figure), msg("Sweep")));
}

} // namespace tilescope::inline pages::inline sweep
