#include "app/pages/gpu/launch_page.h"

#include "app/pages/gpu/places.h"
#include "app/widgets/painting.h"
#include "app/widgets/rich_text.h"
#include "core/base/text.h"

#include <QKeyEvent>
#include <QSlider>
#include <QVariantAnimation>

namespace tilescope::inline pages::inline gpu {
namespace {

using StepKind = HostStep::Kind;

constexpr int kStepMilliseconds = 1400;
constexpr qreal kBusWidth = 70;
constexpr qreal kNarrowestChip = 52;
constexpr qreal kSmallestPlace = 2.5;

/// A box cut into equal cells, as nearly square as their count allows.
struct Lattice {
    Lattice(const QRectF& room, std::int64_t count, qreal mostSide) : box(room)
    {
        qreal side = 0;
        for (std::int64_t across = 1; across <= count; ++across) {
            const qreal fit = std::min(room.width() / static_cast<qreal>(across),
                                       room.height() / static_cast<qreal>(ceilDiv(count, across)));
            if (fit >= side) {
                side = fit;
                columns = across;
            }
        }
        const std::int64_t rows = ceilDiv(count, columns);
        columns = ceilDiv(count, rows);
        cell = {std::min(room.width() / static_cast<qreal>(columns), mostSide),
                std::min(room.height() / static_cast<qreal>(rows), mostSide)};
        box.setSize(
            {cell.width() * static_cast<qreal>(columns), cell.height() * static_cast<qreal>(rows)});
        box.moveCenter(room.center());
    }

    [[nodiscard]] QRectF at(std::int64_t number) const
    {
        const std::int64_t row = number / columns;
        const qreal gap = std::min(cell.width(), cell.height()) / 16;
        return QRectF(box.topLeft() + QPointF(cell.width() * static_cast<qreal>(number % columns),
                                              cell.height() * static_cast<qreal>(row)),
                      cell)
            .adjusted(gap, gap, -gap, -gap);
    }

    QRectF box;
    QSizeF cell;
    std::int64_t columns = 1;
};

void drawChip(QPainter& painter, const QRectF& box, const QString& name, const QString& bytes,
              const QColor& fill)
{
    fillRounded(painter, box, 6, fill);
    const QRectF line(box.left() + 3, box.center().y() - 17, box.width() - 6, 18);
    drawLabel(painter, line, name, codeFont(kBodyPx, QFont::Bold), inkOn(fill), Qt::AlignHCenter);
    drawLabel(painter, line.translated(0, 17), bytes, uiFont(11), inkOn(fill), Qt::AlignHCenter);
}

} // namespace

LaunchPage::LaunchPage(Document& document, QWidget* parent)
    : GpuPage(document, parent),
      m_wave(addSlider(tr("Wave"), 1, 1)),
      m_motion(new QVariantAnimation(this))
{
    m_motion->setStartValue(0.0);
    m_motion->setEndValue(1.0);
    m_motion->setDuration(kStepMilliseconds);
    connect(m_motion, &QVariantAnimation::valueChanged, this, qOverload<>(&QWidget::update));
    connect(m_wave, &QSlider::valueChanged, this, qOverload<>(&QWidget::update));
}

std::vector<Figure> LaunchPage::figures() const
{
    if (shown() == nullptr)
        return {};
    Figure distributions{.title = msg("Launch"),
                         .source = Source::Estimated,
                         .x = {.categories = {msg("blocks"), msg("blocks per SM"), msg("waves")}}};
    for (const BlockDistribution& distribution : m_plan.distributions)
        distributions.series.push_back({.name = msg("Kernel %1", distributions.series.size() + 1),
                                        .x = {0, 1, 2},
                                        .y = {static_cast<double>(countOf(distribution.grid)),
                                              static_cast<double>(distribution.blocksPerSm),
                                              static_cast<double>(distribution.waves())}});
    Figure copies{.title = msg("Copies"),
                  .x = {.categories = {msg("Copy in"), msg("Copy back")}},
                  .y = {msg("bytes")}};
    for (const DeviceArray& array : m_plan.arrays) {
        const auto bytes = static_cast<double>(array.bytes);
        copies.series.push_back({.name = verbatim(shown()->nest().arrays[array.array].name),
                                 .x = {0, 1},
                                 .y = {array.goesIn ? bytes : 0, array.comesBack ? bytes : 0}});
    }
    return {distributions, copies};
}

void LaunchPage::refresh()
{
    compute([](const Study& study,
               const Progress&) { return planHost(study.nest(), *study.machine.as<Gpu>()); },
            [this](HostPlan plan) {
                const bool keepsStep = plan.steps.size() == m_plan.steps.size();
                m_plan = std::move(plan);
                showStep(keepsStep ? m_step : m_plan.mainStep);
            });
}

void LaunchPage::showStep(int number)
{
    m_step = number;
    const std::int64_t waves = m_plan.distributions[step().kernel].waves();
    m_wave->setMaximum(static_cast<int>(std::min<std::int64_t>(waves, INT_MAX)));
    m_wave->setEnabled(step().kind == StepKind::Launch);
    m_wave->parentWidget()->setVisible(
        std::ranges::max(m_plan.distributions, {}, &BlockDistribution::waves).waves() > 1);
    // The blocks that an SM holds follow from the registers, which are a guess.
    say(step().headline, step().detail,
        step().kind == StepKind::Launch ? std::optional(Source::Estimated) : std::nullopt);
}

void LaunchPage::playStep(int number)
{
    showStep(std::clamp(number, 0, static_cast<int>(m_plan.steps.size()) - 1));
    m_motion->stop();
    m_motion->start();
}

double LaunchPage::phase() const
{
    return m_motion->state() == QAbstractAnimation::Running ? m_motion->currentValue().toDouble()
                                                            : 1;
}

Interval LaunchPage::runningBlocks() const
{
    const BlockDistribution& distribution = m_plan.distributions[step().kernel];
    if (step().kind == StepKind::CopyBack)
        return {countOf(distribution.grid), countOf(distribution.grid)};
    if (step().kind != StepKind::Launch)
        return {};
    const std::int64_t wave = m_wave->value() - 1;
    const std::int64_t begin = wave * distribution.blocksPerWave();
    return {begin,
            begin + std::llround(phase() * static_cast<double>(distribution.blocksIn(wave)))};
}

StepStrip LaunchPage::stripIn(const QRectF& body) const
{
    std::vector<Message> labels;
    std::ranges::transform(m_plan.steps, std::back_inserter(labels), &HostStep::label);
    return {labels, m_step, {body.topLeft(), QSizeF(body.width(), 34)}};
}

void LaunchPage::drawMemories(QPainter& painter, const QRectF& row, const Theme& theme) const
{
    const QRectF host(row.topLeft(), QSizeF((row.width() - kBusWidth) / 2, row.height()));
    const QPointF across(host.width() + kBusWidth, 0);
    for (const auto& [card, title] : {std::pair(host, tr("Host memory")),
                                      std::pair(host.translated(across), tr("Global memory"))}) {
        fillRounded(painter, card, 10, theme.card);
        drawLabel(painter, {card.left() + 12, card.top() + 5, card.width() - 24, 22}, title,
                  uiFont(kBodyPx, QFont::DemiBold), theme.ink);
    }
    const StepKind kind = step().kind;
    const qreal y = host.center().y() + 10;
    const QRectF bus(host.right() + 8, y - 26, kBusWidth - 16, 18);
    const QPainterPath way = pathThrough({{bus.left(), y}, {bus.right(), y}});
    if (kind == StepKind::CopyIn || kind == StepKind::CopyBack)
        drawArrow(painter, kind == StepKind::CopyIn ? way : way.toReversed(), theme.ink);
    else
        painter.strokePath(way, QPen(theme.rule, 2));
    drawNote(painter, bus, tr("PCIe"), theme, Qt::AlignHCenter);

    const QRectF shelf = host.adjusted(12, 32, -6, -12);
    const std::size_t count =
        std::min(m_plan.arrays.size(), static_cast<std::size_t>(shelf.width() / kNarrowestChip));
    const qreal pitch = std::min(shelf.width() / static_cast<qreal>(count), 120.0);
    for (std::size_t at = 0; at < count; ++at) {
        const DeviceArray& array = m_plan.arrays[at];
        const QRectF here(shelf.left() + pitch * static_cast<qreal>(at), shelf.top(), pitch - 6,
                          shelf.height());
        const QColor fill = theme.fill(hues().of(array.array));
        const QColor pale = theme.wash(hues().of(array.array), 0.25);
        const auto chip = [&](double share, const QColor& colour) {
            drawChip(painter, here.translated(across * share),
                     QString::fromStdString(shown()->nest().arrays[array.array].name),
                     QString::fromStdString(bytesText(array.bytes)), colour);
        };
        // The host's copy of a result is out of date from the launch until it is copied back.
        chip(0, array.comesBack && kind >= StepKind::Launch ? pale : fill);
        if (kind != StepKind::Allocate || phase() > 0.4)
            strokeRounded(painter, here.translated(across).adjusted(1, 1, -1, -1), 6, fill, 1.2,
                          Qt::DashLine);
        if (kind >= StepKind::Launch || (kind == StepKind::CopyIn && array.goesIn))
            chip(kind == StepKind::CopyIn ? eased(phase()) : 1, fill);
        if (kind == StepKind::CopyBack && array.comesBack)
            chip(1 - eased(phase()), fill);
    }
}

void LaunchPage::drawGrid(QPainter& painter, const QRectF& box, const Theme& theme) const
{
    const BlockDistribution& distribution = m_plan.distributions[step().kernel];
    drawHeading(painter, {box.topLeft(), QSizeF(box.width(), 24)}, tr("Grid"),
                tr("%1 blocks").arg(QString::fromStdString(sizeText(distribution.grid))), theme);
    const CoordinatePlace blocks(distribution.grid, box.adjusted(0, 30, 0, -26), 48);
    const Interval running = runningBlocks();
    GridPainter grid = blocks.filledWith(theme.untouched);
    blocks.fillNumbers(grid, 0, running.begin, theme.neutral);
    blocks.fillNumbers(grid, running.begin, running.end, theme.ink);
    grid.draw(painter, theme.stage);
    for (std::int64_t block = 0;
         blocks.place.cellSize() >= 22 && block < countOf(distribution.grid); ++block)
        drawLabel(painter,
                  blocks.place.rectOf(blocks.cellOf(coordinatesOf(block, distribution.grid))),
                  QString::number(block), uiFont(12),
                  block >= running.begin && block < running.end ? theme.stage : theme.ink,
                  Qt::AlignHCenter);

    QPointF key(box.left(), box.bottom() - 9);
    key = drawKey(painter, key, theme.neutral, tr("done"), theme);
    key = drawKey(painter, key, theme.ink, tr("running"), theme);
    drawKey(painter, key, theme.untouched, tr("waiting"), theme);
}

void LaunchPage::drawMultiprocessors(QPainter& painter, const QRectF& box, const Theme& theme) const
{
    const BlockDistribution& distribution = m_plan.distributions[step().kernel];
    drawHeading(painter, {box.topLeft(), QSizeF(box.width(), 24)}, tr("Multiprocessors"),
                tr("%1 SMs, with room for %2 each")
                    .arg(distribution.multiprocessors)
                    .arg(distribution.blocksPerSm),
                theme);
    const Lattice cards(box.adjusted(0, 30, 0, -2), distribution.multiprocessors, 200);
    const Interval running = runningBlocks();
    const qreal border = std::min(cards.cell.width() / 14, 8.0);
    const QRectF inside = cards.at(0).adjusted(border, border, -border, -border);
    const Lattice places(inside, distribution.blocksPerSm, 80);
    const bool showsNumbers = places.cell.height() > 14 &&
                              textWidth(QString::number(countOf(distribution.grid)), uiFont(12)) <
                                  places.cell.width() - 6;
    for (std::int64_t sm = 0; sm < distribution.multiprocessors; ++sm) {
        const QPointF shift = cards.at(sm).topLeft() - cards.at(0).topLeft();
        const std::int64_t held = distribution.heldBy(sm, running.end - running.begin);
        fillRounded(painter, cards.at(sm), border + 1, theme.card);
        if (places.cell.width() < kSmallestPlace) {
            QRectF level = inside.translated(shift);
            level.setHeight(level.height() * static_cast<qreal>(held) /
                            static_cast<qreal>(distribution.blocksPerSm));
            painter.fillRect(level, theme.ink);
            continue;
        }
        for (std::int64_t at = 0; at < distribution.blocksPerSm; ++at) {
            const QRectF place = places.at(at).translated(shift);
            painter.fillRect(place, at < held ? theme.ink : theme.rule);
            const QString block =
                QString::number(running.begin + at * distribution.multiprocessors + sm);
            if (at < held && showsNumbers)
                drawLabel(painter, place, block, uiFont(12), theme.stage, Qt::AlignHCenter);
        }
    }
}

void LaunchPage::drawBody(QPainter& painter, const QRectF& body, const Theme& theme) const
{
    stripIn(body).draw(painter, theme);
    drawMessage(painter, {body.left(), body.top() + 42, body.width(), 22},
                msg("%1", code(step().call)),
                {kBodyPx, QFont::Normal, &Theme::ink, Qt::AlignHCenter}, theme, hues());
    const QRectF memories(body.left(), body.top() + 72, body.width(),
                          body.height() > 520 ? 104 : 86);
    drawMemories(painter, memories, theme);
    const QRectF rest(memories.bottomLeft() + QPointF(0, 14), body.bottomRight());
    const qreal gridWidth = rest.width() * 0.4;
    drawGrid(painter, {rest.topLeft(), QSizeF(gridWidth - 20, rest.height())}, theme);
    drawMultiprocessors(painter, rest.adjusted(gridWidth, 0, 0, 0), theme);
}

void LaunchPage::mousePressEvent(QMouseEvent* event)
{
    if (const auto number = shown() ? stripIn(body()).stepAt(event->position()) : std::nullopt)
        playStep(*number);
}

void LaunchPage::keyPressEvent(QKeyEvent* event)
{
    if (shown() && (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right))
        playStep(m_step + (event->key() == Qt::Key_Left ? -1 : 1));
    else
        GpuPage::keyPressEvent(event);
}

} // namespace tilescope::inline pages::inline gpu
