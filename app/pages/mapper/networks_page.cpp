#include "app/pages/mapper/networks_page.h"

#include "app/widgets/message_label.h"
#include "app/widgets/parts.h"
#include "app/widgets/style_sheet.h"
#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/search/plans/plan_figures.h"

#include <QComboBox>
#include <QFileDialog>
#include <QPushButton>
#include <cmath>

namespace tilescope::inline pages::inline mapper {
namespace {

Message shapeSentence(const Layer::Shape& shape)
{
    const auto& [groups, channels, filters, rows, columns, filterRows, filterColumns, stride] =
        shape;
    const Message one = filterRows * filterColumns * columns == 1
                            ? msg("multiplies %1 × %2 by %2 × %3", rows, channels, filters)
                            : msg("turns %3 channels into %4 of %5 × %6, with %1 × %2 filters",
                                  filterRows, filterColumns, channels, filters, rows, columns);
    return groups > 1 ? msg("%1, %2 times over", one, groups) : one;
}

} // namespace

NetworksPage::NetworksPage(Document& document, QWidget* parent)
    : SearchPage(document, parent),
      m_choice(addChoice("network", tr("Network"), {})),
      m_layers(new Chart),
      m_prices(new Chart),
      m_summary(new MessageLabel),
      m_open(new QPushButton(tr("Open this layer")))
{
    for (const std::string& name : builtInNetworks())
        m_choice->addItem(name.c_str(), name.c_str());
    auto* import = new QPushButton(tr("Import…"));
    import->setObjectName("import");
    import->setToolTip(tr("Read a SCALE-Sim layer table"));
    controls().addWidget(import);
    connect(import, &QPushButton::clicked, this, [this] {
        const QString path = QFileDialog::getOpenFileName(
            this, tr("Import a network"), {}, tr("Layer tables (*.csv);;All files (*)"));
        if (!path.isEmpty())
            importNetwork(path);
    });
    // Bars would claim their natural height, and leave the heat map the rest.
    for (Chart* chart : {m_layers, m_prices}) {
        chart->setMinimumHeight(120);
        chart->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    }
    m_layers->setObjectName("layers");
    m_summary->setObjectName("summary");
    m_open->setObjectName("open");
    styled("primary", m_open);
    connect(m_open, &QPushButton::clicked, this, &NetworksPage::openPicked);
    connect(m_layers, &Chart::pointPicked, this, [this](double layer, double dataflow) {
        m_layer = std::lround(layer);
        m_dataflow = std::lround(dataflow);
        invalidate();
    });
    auto* hint = new MessageLabel(kNoteStyle);
    hint->setMessage(msg("Click a cell for another layer or dataflow."));

    QWidget* card = sideCardOf({m_summary, nullptr, hint, m_open});
    QHBoxLayout* row = rowIn(nullptr, 24, {}, {{m_prices, 1}, card});
    stackIn(&body(), 18, {}, {{m_layers, 1}, {row, 1}});
}

void NetworksPage::importNetwork(const QString& path)
{
    if (m_choice->findData(path) < 0)
        m_choice->addItem(QFileInfo(path).fileName(), path);
    m_choice->setCurrentIndex(m_choice->findData(path));
    searchAgain(); // the file may have been fixed since
}

InputFiles NetworksPage::inputFiles() const
{
    InputFiles files;
    for (int at = 0; at < m_choice->count(); ++at)
        files.emplace_back(m_choice->itemData(at).toString().toStdString());
    return files;
}

void NetworksPage::search()
{
    m_plans = {};
    m_layer = 0;
    m_dataflow.reset();
    const auto show = [this](const Network& network, const NetworkPlans& plans) {
        m_network = network;
        m_plans = plans;
        invalidate();
    };
    const auto fail = [this, name = m_choice->currentText().toStdString()](Diagnostic problem) {
        if (problem.span.line > 0)
            problem.message = msg("%1, line %2: %3", name, problem.span.line, problem.message);
        setProblem(problem);
    };
    worker().stream([study = document().study(),
                     path = m_choice->currentData().toString().toStdString(), goal = objective(),
                     show, fail](const Progress& progress, const Worker::Deliver& deliver) {
        const Result<NetworkPlans> plans = loadNetwork(path).and_then([&](const Network& network) {
            const auto onLayer = [&](const NetworkPlans& soFar) {
                deliver([show, network, soFar] { show(network, soFar); });
            };
            return planNetwork(network, *study->machine.as<Accelerator>(), {{goal}, true, onLayer},
                               progress);
        });
        if (!plans)
            deliver([fail, problem = plans.error()] { fail(problem); });
    });
}

void NetworksPage::present()
{
    m_open->setEnabled(false);
    m_summary->setMessage({});
    if (m_plans.layers.empty()) {
        m_layers->setFigure({.title = msg("Mapping the first layer…")});
        m_prices->setFigure({});
        return;
    }
    m_prices->setFigure(fixedDataflowFigure(m_plans));
    const LayerPlans& layer = m_plans.layers[m_layer];
    m_dataflow = m_dataflow ? m_dataflow : layer.winner(m_plans.objective);
    Figure figure = layerFigure(m_plans, m_network);
    figure.currentX = m_layer;
    figure.currentY = m_dataflow;
    m_layers->setFigure(std::move(figure));
    const MapperPlan& plan = m_dataflow ? *layer.byDataflow[*m_dataflow].plan : layer.best;
    m_summary->setMessage(
        msg("**%1** %2. %3, it takes **%4** and **%5 cycles**, with the PEs %6 busy.",
            layer.layer.name, shapeSentence(layer.layer.shape),
            titleOf(m_dataflow ? kStationaryDataflows[*m_dataflow] : plan.dataflow),
            energyText(plan.counts.energyPj), withCommas(plan.counts.cycles),
            percentText(plan.counts.utilization)));
    m_open->setEnabled(true);
}

void NetworksPage::openPicked()
{
    const LayerPlans& layer = m_plans.layers[m_layer];
    const Scale scale = document().scale();
    document().edit(tr("Open a layer"), [&](Experiment& experiment) {
        experiment = {.title = m_plans.name + ", " + layer.layer.name,
                      .machine = scale == Scale::Real
                                     ? experiment.realMachine.value_or(experiment.machine)
                                     : experiment.machine,
                      .program = layer.program,
                      .schedule = m_dataflow ? layer.byDataflow[*m_dataflow].plan->schedule
                                             : layer.best.schedule};
    });
}

} // namespace tilescope::inline pages::inline mapper
