#include "app/pages/mapper/dataflows_page.h"

#include "app/widgets/painting.h"
#include "app/widgets/parts.h"
#include "app/widgets/rich_text.h"
#include "core/base/text.h"
#include "core/experiment/gestures/step_text.h"
#include "core/experiment/wording.h"
#include "core/model/accelerator/playback/frame.h"
#include "core/search/plans/plan_figures.h"

#include <QPushButton>

namespace tilescope::inline pages::inline mapper {

/// One dataflow: a sketch of its PE array, how each array travels, and what it costs.
class DataflowCard : public QWidget {
public:
    explicit DataflowCard(Dataflow dataflow) : m_dataflow(dataflow)
    {
        setObjectName(QString::fromStdString(std::string(keyOf(dataflow))));
        setMinimumSize(150, 250);
        use->setObjectName("use");
        pin->setObjectName("pin");
        pin->setToolTip(DataflowsPage::tr("Pin it, to race it beside your schedule"));
        stackIn(this, kUsualSpacing, QMargins() + kPadding,
                {{nullptr, 0}, rowIn(nullptr, kUsualSpacing, {}, {use, pin})});
    }

    /// Without a study, it shows only the remark.
    void setStudy(const Study* study, const Message& remark, bool isInUse)
    {
        m_run =
            study ? prepareAcceleratorRun(study->scheduled.nest, *study->machine.as<Accelerator>())
                        .value_or(nullptr)
                  : nullptr;
        m_remark = remark;
        m_isInUse = isInUse;
        use->setText(isInUse ? DataflowsPage::tr("In use") : DataflowsPage::tr("Use"));
        use->setEnabled(m_run && !isInUse);
        pin->setEnabled(m_run != nullptr);
        setAccessibleDescription(translated(remark));
        update();
    }

    QPushButton* const use = new QPushButton(DataflowsPage::tr("Use"));
    QPushButton* const pin = new QPushButton(DataflowsPage::tr("Race"));

    /// The lowest `footer` pixels are left empty.
    void draw(QPainter& painter, const QRectF& box, qreal footer, const Theme& theme) const
    {
        fillRounded(painter, box, 10, theme.card);
        if (m_isInUse)
            strokeRounded(painter, box.adjusted(1, 1, -1, -1), 10, theme.ink);
        QRectF room = box.adjusted(kPadding, kPadding, -kPadding, -footer - 8);
        drawLabel(painter, {room.topLeft(), QSizeF(room.width(), 20)},
                  translated(titleOf(m_dataflow)),
                  uiFont(box.width() > 200 ? kTitlePx : kBodyPx, QFont::DemiBold), theme.ink);
        room.setTop(room.top() + 26);
        const Hues hues = m_run ? Hues(*m_run->nest) : Hues();
        room.setTop(room.top() +
                    drawMessage(painter, room, m_remark, kNoteStyle, theme, hues).height() + 10);
        if (!m_run)
            return;
        for (int operand = m_run->tiling.operandCount() - 1; operand >= 0; --operand) {
            const RichText text(routeSentence(*m_run, operand), kNoteStyle, theme, hues,
                                room.width());
            room.setBottom(room.bottom() - text.size().height() - 2);
            text.draw(painter, room.bottomLeft());
        }
        if (room.height() > 30)
            drawSketch(painter, room.adjusted(6, 6, -6, -14), theme, hues);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        draw(painter, rect(), height() - use->y(), currentTheme());
    }

private:
    static constexpr int kPadding = 12;
    static constexpr std::int64_t kMostSketched = 16;

    /// The PEs in use have the colour of what stays in them, and the wires that of what they carry.
    void drawSketch(QPainter& painter, const QRectF& room, const Theme& theme,
                    const Hues& hues) const
    {
        const Tiling& tiling = m_run->tiling;
        const auto sideOf = [&](int axis) {
            return std::min(m_run->array().fanout(axis), kMostSketched);
        };
        const auto usedOn = [&](int axis) {
            return ceilDiv(tiling.count(tiling.loopsOn(m_run->arrayLevel(), axis)) * sideOf(axis),
                           m_run->array().fanout(axis));
        };
        const auto colourOf = [&](int operand) {
            return theme.fill(hues.of(tiling.operand(operand).array));
        };
        const qreal pitch = std::min({room.width() / sideOf(0), room.height() / sideOf(1), 34.0});
        const QPointF corner = room.center() - QPointF(sideOf(0), sideOf(1)) * pitch / 2;
        const auto pointAt = [&](double x, double y) { return corner + QPointF(x, y) * pitch; };
        for (int operand = 0; operand < tiling.operandCount(); ++operand) {
            painter.setPen(QPen(colourOf(operand), std::min(2.0, pitch / 6)));
            for (int y = 0; m_run->routeOf(operand) == Route::Rows && y < usedOn(1); ++y)
                painter.drawLine(pointAt(-0.25, y + 0.5), pointAt(usedOn(0) + 0.1, y + 0.5));
            for (int x = 0; m_run->routeOf(operand) == Route::Columns && x < usedOn(0); ++x)
                painter.drawLine(pointAt(x + 0.5, -0.25), pointAt(x + 0.5, usedOn(1) + 0.1));
        }
        std::vector<QColor> kept;
        for (int operand = 0; operand < tiling.operandCount(); ++operand) {
            if (m_run->isKeptInPe(operand))
                kept.push_back(colourOf(operand));
        }
        for (int y = 0; y < sideOf(1); ++y) {
            for (int x = 0; x < sideOf(0); ++x) {
                QRectF box(pointAt(x + 0.2, y + 0.2), pointAt(x + 0.8, y + 0.8));
                painter.fillRect(box, theme.untouched);
                box.setWidth(box.width() / static_cast<qreal>(kept.size()));
                for (std::size_t at = 0; x < usedOn(0) && y < usedOn(1) && at < kept.size(); ++at)
                    painter.fillRect(box.translated(box.width() * static_cast<qreal>(at), 0),
                                     kept[at]);
            }
        }
    }

    Dataflow m_dataflow;
    std::shared_ptr<const AcceleratorRun> m_run;
    Message m_remark;
    bool m_isInUse = false;
};

DataflowsPage::DataflowsPage(Document& document, QWidget* parent)
    : SearchPage(document, parent), m_energy(new Chart), m_traffic(new Chart)
{
    QHBoxLayout* cards = rowIn(nullptr, 10, {}, {});
    for (const Dataflow dataflow : kStationaryDataflows) {
        const std::size_t at = m_cards.size();
        DataflowCard* card = m_cards.emplace_back(new DataflowCard(dataflow));
        connect(card->use, &QPushButton::clicked, this, [this, at, dataflow] {
            this->document().edit(translated(titleOf(dataflow)), [&](Experiment& experiment) {
                experiment = withSizesOnSliders(experiment, m_plans[at].plan->schedule,
                                                this->document().editable());
            });
        });
        connect(card->pin, &QPushButton::clicked, this,
                [this, at, &document] { document.setPinned(m_studies[at]); });
        cards->addWidget(card, 1);
    }
    for (Chart* chart : {m_energy, m_traffic}) {
        chart->setMinimumHeight(120);
        connect(chart, &Chart::arrayHovered, &document, &Document::setHoveredArray);
    }
    QHBoxLayout* charts = rowIn(nullptr, 32, {}, {{m_energy, 1}, {m_traffic, 1}});
    stackIn(&body(), 18, {}, {{cards, 1}, {charts, 1}});
}

void DataflowsPage::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    const qreal cardsHeight = body().isHidden() ? 0 : area.height() * 0.52;
    const qreal pitch = (area.width() - 38) / static_cast<qreal>(m_cards.size());
    QRectF box(area.left() + 24, area.top() + 18, pitch - 10, cardsHeight - 18);
    for (const DataflowCard* card : m_cards) {
        if (cardsHeight > 0)
            card->draw(painter, box, 4, theme);
        box.translate(pitch, 0);
    }
    SearchPage::draw(painter, area.adjusted(0, cardsHeight, 0, 0), theme);
}

void DataflowsPage::search()
{
    m_plans.clear();
    using Found = std::pair<std::vector<DataflowPlan>, std::vector<std::shared_ptr<const Study>>>;
    const auto work = [study = document().study(),
                       goal = objective()](const Progress& progress) -> Result<Found> {
        auto plans =
            planDataflows(*study->original, *study->machine.as<Accelerator>(), goal, progress);
        if (!plans)
            return failureOf(plans);
        std::vector<std::shared_ptr<const Study>> studies;
        for (auto& [dataflow, plan] : *plans) {
            Result<Study> proved = plan.and_then(
                [&](const MapperPlan& own) { return studyOf(own, *study, progress); });
            if (proved)
                proved->experiment.title = titleOf(dataflow).text();
            else
                plan = failureOf(proved);
            studies.push_back(proved ? std::make_shared<const Study>(std::move(*proved)) : nullptr);
        }
        return Found{std::move(*plans), std::move(studies)};
    };
    worker().run(work, [this](Result<Found> found) {
        if (found)
            std::tie(m_plans, m_studies) = std::move(*found);
        else
            setProblem(found.error());
        invalidate();
    });
}

void DataflowsPage::present()
{
    const Study& study = *document().study();
    if (m_plans.empty()) {
        for (DataflowCard* card : m_cards)
            card->setStudy(nullptr, msg("Searching…"), false);
        m_energy->setFigure({});
        m_traffic->setFigure({});
        return;
    }
    for (std::size_t at = 0; at < m_cards.size(); ++at) {
        const Result<MapperPlan>& plan = m_plans[at].plan;
        m_cards[at]->setStudy(
            m_studies[at].get(),
            plan ? msg("**%1**, %2 cycles, %3 busy", energyText(plan->counts.energyPj),
                       withCommas(plan->counts.cycles), percentText(plan->counts.utilization))
                 : wordsOf(plan.error()),
            plan && withSizesOnSliders(study.experiment, plan->schedule, document().editable()) ==
                        study.experiment);
    }
    const std::optional<MapperPlan> current = currentPlan(study);
    m_energy->setFigure(dataflowEnergyFigure(m_plans, current), document().hues());
    m_traffic->setFigure(dataflowTrafficFigure(m_plans, current, *study.machine.as<Accelerator>()),
                         document().hues());
}

} // namespace tilescope::inline pages::inline mapper
