#include "app/pages/space/space_page.h"

#include "app/pages/space/space_canvas.h"
#include "app/widgets/painting.h"
#include "app/widgets/parts.h"
#include "app/widgets/rich_text.h"
#include "app/widgets/style_sheet.h"
#include "core/base/text.h"

#include <QButtonGroup>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>
#include <QStylePainter>
#include <algorithm>
#include <climits>
#include <map>
#include <utility>

namespace tilescope::inline pages::inline space {
namespace {

/// A long step is set in smaller type, and then cut short.
class StepBox : public QComboBox {
protected:
    void paintEvent(QPaintEvent*) override
    {
        QStylePainter painter(this);
        QStyleOptionComboBox look;
        initStyleOption(&look);
        painter.drawComplexControl(QStyle::CC_ComboBox, look);
        const QRect room =
            style()->subControlRect(QStyle::CC_ComboBox, &look, QStyle::SC_ComboBoxEditField, this);
        drawLabel(painter, room, look.currentText,
                  fittedFont(font(), look.currentText, room.width(), 11), currentTheme().ink);
    }
};

constexpr int kHeldLoopsPerRow = 3;
constexpr int kPointMilliseconds = 110;
constexpr int kWaveMilliseconds = 380;

/// An iteration space, and the one from which its points should glide.
struct SpacePair {
    Result<IterationSpace> space;
    SpaceCanvas::Snapshot before;
};

SpacePair spacesOf(const Study& study, const SpaceChoice& choice, SpaceCanvas::Snapshot shown)
{
    const auto spaceAt = [&](const SpaceChoice& wish) {
        return iterationSpaceOf(*study.original, study.scheduled, study.parameters, study.machine,
                                wish);
    };
    SpacePair pair{spaceAt(choice), std::move(shown)};
    if (!pair.space || !pair.before)
        return pair;
    const IterationSpace& space = *pair.space;
    const auto values = [](const IterationSpace& s) {
        std::map<std::string, std::int64_t> held;
        for (const IterationSpace::HeldLoop& loop : s.held)
            held[loop.name] = loop.value;
        return held;
    };
    if (space.loops == pair.before->loops && values(space) == values(*pair.before))
        return pair;
    // Other points are drawn now. If a step caused that, they glide from the stage before it.
    const bool isNewStep =
        space.stages[space.stage].step != pair.before->stages[pair.before->stage].step;
    pair.before = nullptr;
    if (isNewStep && space.stage > 0)
        if (auto earlier = spaceAt({space.loops, values(space), space.stage - 1}))
            pair.before = std::make_shared<const IterationSpace>(std::move(*earlier));
    return pair;
}

template <typename Widget>
Widget* named(const char* objectName, const QString& accessibleName, Widget* widget)
{
    widget->setObjectName(objectName);
    widget->setAccessibleName(accessibleName);
    widget->setToolTip(accessibleName);
    return widget;
}

void removeWidgets(QLayout& layout)
{
    while (const QLayoutItem* item = layout.takeAt(0)) {
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        }
        delete item;
    }
}

} // namespace

SpacePage::SpacePage(Document& document, QWidget* parent)
    : Page(document, parent),
      m_canvas(new SpaceCanvas),
      m_heldGrid(new QGridLayout),
      m_repairRow(new QHBoxLayout),
      m_stageBox(named("stage", tr("The step whose result is drawn"), new StepBox)),
      m_earlier(named("earlier", tr("Before this step"), new QPushButton("‹"))),
      m_later(named("later", tr("After the next step"), new QPushButton("›"))),
      m_play(named("play", tr("Run through the iterations"), new QPushButton(tr("Play"))))
{
    stackIn(this, 0, {}, {makeLoopRow(), {m_canvas, 1}, m_repairRow, makeStageRow()});
    setFocusProxy(m_canvas);

    connect(&document, &Document::wasReset, this, [this] {
        m_choice = {};
        m_isNewDocument = true;
    });
    connect(&document, &Document::hoverChanged, this,
            [this, &document] { m_canvas->setHighlight(document.hoveredArray()); });
    connect(&document, &Document::verdictsChanged, this,
            [this, &document] { m_canvas->setStale(document.problem().has_value()); });
    m_canvas->setStale(document.problem().has_value());
}

QHBoxLayout* SpacePage::makeLoopRow()
{
    QHBoxLayout* row =
        rowIn(nullptr, 6, {18, 10, 18, 0}, {styled("heading", new QLabel(tr("Loops")))});
    row->addSpacing(2);
    for (int which = 0; which < 2; ++which) {
        QComboBox* box =
            named(which == 0 ? "outerLoop" : "innerLoop", tr("A loop to draw"), new QComboBox);
        connect(box, &QComboBox::activated, this, [this, which] { pickLoop(which); });
        row->addWidget(m_loopBoxes[which] = box);
    }
    row->addSpacing(8);
    m_heldGrid->setSpacing(4);
    row->addLayout(m_heldGrid);
    row->addStretch();
    return row;
}

QHBoxLayout* SpacePage::makeStageRow()
{
    m_stageBox->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_stageBox->setMaximumWidth(300);
    m_stageBox->setMaxVisibleItems(20);
    QHBoxLayout* row =
        rowIn(nullptr, 5, {18, 2, 18, 10}, {m_earlier, {m_stageBox, 100}, m_later, nullptr});
    connect(m_stageBox, &QComboBox::activated, this, &SpacePage::pickStage);
    for (QPushButton* button : {m_earlier, m_later}) {
        button->setFixedWidth(34);
        connect(button, &QPushButton::clicked, this, [this, button] {
            pickStage(m_stageBox->currentIndex() + (button == m_later ? 1 : -1));
        });
    }
    addTopics(*row);
    return row;
}

void SpacePage::addTopics(QHBoxLayout& row)
{
    auto* topics = new QButtonGroup(this);
    for (const QString& label : {tr("Dependences"), tr("Order"), tr("Wavefronts")}) {
        QPushButton* tab = newTab(*topics, label); // its id is its `SpaceTopic`
        tab->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
        row.addSpacing(6);
        row.addWidget(tab);
    }
    row.addSpacing(6);
    row.addWidget(m_play);
    m_play->setCheckable(true);
    m_play->setFixedWidth(static_cast<int>(textWidth(tr("Pause"), uiFont())) + 30);
    m_clock.setInterval(kPointMilliseconds);
    connect(topics, &QButtonGroup::idClicked, this, [this](int id) {
        const auto topic = static_cast<SpaceTopic>(id);
        m_canvas->setTopic(topic);
        m_clock.setInterval(topic == SpaceTopic::Wavefronts ? kWaveMilliseconds
                                                            : kPointMilliseconds);
    });
    connect(&m_clock, &QTimer::timeout, this, [this] { m_canvas->advance(1); });
    connect(m_play, &QPushButton::toggled, this, [this](bool plays) {
        m_play->setText(plays ? tr("Pause") : tr("Play"));
        if (plays)
            m_clock.start();
        else
            m_clock.stop();
    });
}

void SpacePage::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    m_canvas->draw(painter, area, theme);
}

std::vector<Figure> SpacePage::figures() const
{
    const SpaceCanvas::Snapshot& space = m_canvas->space();
    if (!space)
        return {};
    Figure figure{.title = msg("Iteration space"), .x = {msg("column")}, .y = {msg("row")}};
    for (const std::string& statement : space->statements)
        figure.series.push_back({.name = verbatim(statement)});
    for (int turn = 0; turn < space->sliceSize; ++turn) {
        const IterationSpace::Point& point = space->points[turn];
        Series& series = figure.series[point.statement];
        series.x.push_back(static_cast<double>(point.column));
        series.y.push_back(static_cast<double>(point.row));
        series.z.push_back(turn + 1);
        series.labels.push_back(msg("wavefront %1", point.wave + 1));
    }
    return {figure};
}

Moments SpacePage::moments() const
{
    return {m_canvas->focusCount(), m_canvas->focusPlace()};
}

void SpacePage::showMoment(std::int64_t moment, double)
{
    m_play->setChecked(false);
    m_canvas->setFocusPlace(static_cast<int>(moment));
}

/// In the order of their tabs.
std::vector<std::string> SpacePage::topics()
{
    return {"dependences", "order", "wavefronts"};
}

void SpacePage::showTopic(const QString& name)
{
    const std::vector<std::string> names = topics();
    if (const auto found = std::ranges::find(names, name.toStdString()); found != names.end())
        findChild<QButtonGroup*>()->buttons()[found - names.begin()]->click();
}

void SpacePage::hideEvent(QHideEvent*)
{
    m_play->setChecked(false);
}

void SpacePage::refresh()
{
    const Study& study = *document().study();
    if (std::exchange(m_schedule, study.experiment.schedule) != study.experiment.schedule) {
        m_choice.stage.reset();
        // A refusal is shown in the slice where it happens.
        if (const StepOutcome* skipped = study.scheduled.firstSkipped();
            skipped && skipped->witness)
            m_choice = {};
    }
    request();
}

void SpacePage::request()
{
    const SpaceCanvas::Snapshot shown = m_isNewDocument ? nullptr : m_canvas->space();
    worker().run([study = document().study(), choice = m_choice,
                  shown](const Progress&) { return spacesOf(*study, choice, shown); },
                 [this, hues = document().hues()](SpacePair pair) {
                     m_isNewDocument = false;
                     showControls(pair.space ? *pair.space : IterationSpace());
                     if (pair.space)
                         m_canvas->setSpace(
                             std::make_shared<const IterationSpace>(std::move(*pair.space)),
                             pair.before, hues);
                     else
                         m_canvas->setProblem(pair.space.error());
                 });
}

/// If the two loops are not in one nest, the one that was just picked has priority.
void SpacePage::pickLoop(int which)
{
    m_choice.loops = {m_loopBoxes[which]->currentText().toStdString(),
                      m_loopBoxes[1 - which]->currentText().toStdString()};
    request();
}

void SpacePage::pickStage(int stage)
{
    m_stageBox->setCurrentIndex(std::max(0, std::min(stage, m_stageBox->count() - 1)));
    m_choice.stage = m_stageBox->currentIndex();
    request();
}

void SpacePage::showControls(const IterationSpace& space)
{
    for (std::size_t which = 0; which < m_loopBoxes.size(); ++which) {
        QComboBox& box = *m_loopBoxes[which];
        box.clear();
        box.setVisible(which < space.loops.size());
        qreal widest = 0;
        for (const std::string& loop : space.allLoops) {
            box.addItem(QString::fromStdString(loop));
            widest = std::max(widest, textWidth(box.itemText(box.count() - 1), uiFont()));
        }
        box.setFixedWidth(std::min(static_cast<int>(widest) + 54, 140));
        if (which < space.loops.size())
            box.setCurrentText(QString::fromStdString(space.loops[which]));
    }
    m_stageBox->clear();
    for (const IterationSpace::Stage& stage : space.stages) {
        const QString step = QString::fromStdString(stage.step);
        m_stageBox->addItem(step.isEmpty()    ? tr("As written")
                            : stage.isRefused ? "✕ " + step
                                              : "✓ " + step);
    }
    m_stageBox->setCurrentIndex(space.stage);
    m_earlier->setEnabled(space.stage > 0);
    m_later->setEnabled(space.stage + 1 < std::ssize(space.stages));
    showHeldLoops(space);
    showRepairs(space);
}

void SpacePage::showHeldLoops(const IterationSpace& space)
{
    // The boxes stay while their loops do, so that one can be held down or typed in.
    const auto isBoxOf = [](const QSpinBox* box, const IterationSpace::HeldLoop& loop) {
        return box->objectName().toStdString() == loop.name;
    };
    if (!std::ranges::equal(m_heldBoxes, space.held, isBoxOf)) {
        removeWidgets(*m_heldGrid);
        m_heldBoxes.clear();
        for (const IterationSpace::HeldLoop& loop : space.held) {
            const QString name = QString::fromStdString(loop.name);
            auto* box =
                named(loop.name.c_str(), tr("The value that %1 keeps").arg(name), new QSpinBox);
            box->setPrefix(name + " = ");
            connect(box, &QSpinBox::valueChanged, this, [this, name](int value) {
                m_choice.held[name.toStdString()] = value;
                request();
            });
            const int count = static_cast<int>(m_heldBoxes.size());
            m_heldGrid->addWidget(box, count / kHeldLoopsPerRow, count % kHeldLoopsPerRow);
            m_heldBoxes.push_back(box);
        }
    }
    const auto narrowed = [](std::int64_t value) {
        return static_cast<int>(std::clamp<std::int64_t>(value, INT_MIN, INT_MAX));
    };
    for (std::size_t at = 0; at < space.held.size(); ++at) {
        const QSignalBlocker blocker(m_heldBoxes[at]);
        m_heldBoxes[at]->setRange(narrowed(space.held[at].range.low),
                                  narrowed(space.held[at].range.high));
        m_heldBoxes[at]->setValue(narrowed(space.held[at].value));
    }
}

void SpacePage::showRepairs(const IterationSpace& space)
{
    removeWidgets(*m_repairRow);
    const bool hasRepairs = space.refusal && !space.refusal->repairs.empty();
    m_repairRow->setContentsMargins(18, 0, 18, hasRepairs ? 6 : 0);
    m_repairRow->setSpacing(6);
    if (!hasRepairs)
        return;
    m_repairRow->addWidget(styled("muted", new QLabel(tr("Proved to work:"))));
    const Span span = space.stages[space.stage].span;
    for (const Repair& repair : space.refusal->repairs) {
        auto* button =
            named("repair", translated(repair.label), new QPushButton(translated(repair.label)));
        button->setToolTip(asLiteralHtml(QString::fromStdString(joined(repair.steps, "\n"))));
        button->setMinimumWidth(40);
        connect(button, &QPushButton::clicked, this, [this, span, repair] {
            // The step's position holds only for the text that was drawn.
            if (document().experiment().schedule == m_schedule && !worker().isBusy())
                document().replaceStep(span, repair.steps);
        });
        m_repairRow->addWidget(button);
    }
    m_repairRow->addStretch();
}

} // namespace tilescope::inline pages::inline space
