#include "app/editor/loop_gutter.h"

#include "app/document/player.h"
#include "app/widgets/painting.h"
#include "app/widgets/rich_text.h"
#include "core/ir/ranges.h"
#include "core/ir/walk.h"

#include <QtMath>

namespace tilescope::inline editor {
namespace {

constexpr int kValuePadding = 4;

/// The nearer to the arithmetic, the darker the band is in the light theme.
QColor bandColour(const LoopLevel& level, const Theme& theme)
{
    return blended(theme.card, theme.neutral, (theme.isDark ? 0.08 : 0.04) + 0.72 * level.nearness);
}

} // namespace

bool runsAsWritten(const Study& study)
{
    return study.scheduled.steps.empty() || hasLaunch(study.nest().body);
}

bool isSameRun(const Study& a, const Study& b)
{
    return &a == &b || (a.scale == b.scale && a.experiment == b.experiment);
}

LoopGutter::LoopGutter(Document& document, QWidget* card)
    : CardFooter(card), m_document(document), m_worker(new Worker(this))
{
    setAccessibleName(tr("Values of the loops"));
    setCodePixels(kBodyPx);
    connect(&document.player(), &Player::frameChanged, this, &LoopGutter::followFrame);
    connect(&document, &Document::editingChanged, this, &LoopGutter::findLevels);
}

void LoopGutter::setListsValues(bool lists)
{
    if (std::exchange(m_listsValues, lists) != lists)
        update();
}

void LoopGutter::setCodePixels(int pixels)
{
    m_pixels = pixels * 4 / 5;
    setFixedHeight(QFontMetrics(valueFont()).height() + 7);
    setLevels(m_levels);
    emit resized();
}

void LoopGutter::setListing(std::shared_ptr<const Study> study, CodeListing listing)
{
    const bool hasSameLines = listing.lines.size() == m_listing.lines.size();
    m_study = std::move(study);
    m_listing = std::move(listing);
    m_valueLengths.clear();
    std::map<LoopId, ShownLoop> loops;
    if (m_study) {
        const std::vector<Range> ranges = loopRanges(m_study->nest());
        forEach<Loop>(m_study->nest().body, [&](const Loop& loop) {
            if (loop.form == Loop::Form::Once)
                return;
            const bool isCounted = loop.form == Loop::Form::Counted;
            loops[loop.id] = {QString::fromStdString(loop.name), isCounted};
            qsizetype& length = m_valueLengths[m_listing.lineOf(loop.id)];
            length = std::max(length, isCounted ? QString::number(ranges[loop.id].high).size() : 3);
        });
    }
    // While a slider moves, the last values and levels stay for the moment until the next come.
    if (std::exchange(m_loops, loops) != loops || !hasSameLines) {
        m_levels = {};
        m_values.clear();
        m_running = {};
    }
    findLevels();
    emit resized();
    followFrame();
}

void LoopGutter::findLevels()
{
    // While a lesson's question is open, the bands could give its answer away.
    if (m_loops.empty() || m_document.editing() == Document::Editing::Locked) {
        m_worker->cancel();
        setLevels({});
        return;
    }
    m_worker->run(
        [study = m_study](const Progress& progress) {
            return loopLevelsOf(study->input(), progress);
        },
        [this](Result<LoopLevels> levels) { setLevels(std::move(levels).value_or(LoopLevels())); });
}

void LoopGutter::setLevels(LoopLevels levels)
{
    m_levels = std::move(levels);
    qreal widest = 0;
    for (const auto& [loop, level] : m_levels.loops)
        if (m_listing.lineOf(loop) > 0)
            widest = std::max({widest, textWidth("DRAM", bandFont()),
                               textWidth(translated(level.name), bandFont())});
    const int width = widest > 0 ? std::min(qCeil(widest), 6 * m_pixels) + 8 : 0;
    if (std::exchange(m_bandWidth, width) != width)
        emit resized();
    update();
    emit changed();
}

void LoopGutter::followFrame()
{
    const Player& player = m_document.player();
    if (m_study && player.study() && isSameRun(*player.study(), *m_study)) {
        const Frame* frame = player.frame().get();
        m_values = frame ? frame->codePosition.loops : std::vector<RunningLoop>();
        m_running = frame ? m_listing.spanOf(*frame) : Span();
    }
    bool hasGrown = false;
    for (auto& [line, length] : m_valueLengths) {
        const qsizetype needed = numbersAt(line).size();
        hasGrown = hasGrown || needed > length;
        length = std::max(length, needed);
    }
    if (hasGrown)
        emit resized();
    setAccessibleDescription(allValues());
    update();
    emit changed();
}

int LoopGutter::valueWidthAt(int line) const
{
    const auto found = m_valueLengths.find(line);
    return line == 0 || found == m_valueLengths.end()
               ? 0
               : qCeil(found->second * textWidth("0", valueFont())) + 2 * kValuePadding + 2;
}

const RunningLoop* LoopGutter::runningLoop(LoopId loop) const
{
    const auto found = std::ranges::find(m_values, loop, &RunningLoop::loop);
    return found == m_values.end() || !m_loops.contains(loop) ? nullptr : &*found;
}

/// A loop with no counter, such as a `while`, has the number of its iteration instead.
QString LoopGutter::numberOf(const RunningLoop& loop) const
{
    const int first = m_loops.at(loop.loop).isCounted ? 0 : 1;
    const QString low = (first == 0 ? "" : "#") + QString::number(loop.low + first);
    return loop.low == loop.high ? low : low + ".." + QString::number(loop.high + first);
}

QString LoopGutter::textOf(const RunningLoop& loop) const
{
    const ShownLoop& shown = m_loops.at(loop.loop);
    return shown.isCounted ? shown.name + " = " + numberOf(loop)
                           : tr("iteration %1").arg(numberOf(loop));
}

QString LoopGutter::numbersAt(int line) const
{
    QStringList numbers;
    for (const LoopId id : m_listing.line(line).loops)
        if (const RunningLoop* loop = runningLoop(id))
            numbers << numberOf(*loop);
    return numbers.join(", ");
}

QString LoopGutter::valuesAt(int line) const
{
    QStringList values;
    for (const LoopId id : m_listing.line(line).loops)
        if (const RunningLoop* loop = runningLoop(id))
            values << textOf(*loop);
    return values.join(", ");
}

QString LoopGutter::allValues() const
{
    QStringList values;
    for (const RunningLoop& loop : m_values)
        if (m_loops.contains(loop.loop))
            values << textOf(loop);
    return values.join(", ");
}

/// A line may head several loops, as in a function that is called twice. It shows the outermost
/// of their levels.
const LoopLevel* LoopGutter::levelOf(int line) const
{
    const LoopLevel* outermost = nullptr;
    for (const LoopId loop : m_listing.line(m_listing.line(line).header).loops)
        if (const auto found = m_levels.loops.find(loop);
            found != m_levels.loops.end() &&
            (!outermost || found->second.nearness < outermost->nearness))
            outermost = &found->second;
    return outermost;
}

QString LoopGutter::levelAt(int line) const
{
    const LoopLevel* level = levelOf(line);
    return level ? translated(level->name) : QString();
}

QString LoopGutter::explanationAt(int line) const
{
    constexpr qsizetype kMostLoops = 3;
    if (m_worker->isBusy() && m_listing.line(line).header > 0)
        return tr("The working sets are being counted.");
    QStringList texts;
    for (const LoopId loop : m_listing.line(m_listing.line(line).header).loops)
        if (m_levels.loops.contains(loop))
            texts << translated(m_levels.loops.at(loop).explanation);
    texts.removeDuplicates();
    return texts.mid(0, kMostLoops).join(' ');
}

void LoopGutter::drawBand(QPainter& painter, const QRectF& row, qreal first, int line, int above,
                          const Theme& theme) const
{
    const LoopLevel* level = levelOf(line);
    const QString name = levelAt(line);
    const bool starts = name != levelAt(above);
    // Whole pixels, so that the rows of a band join without seams at any zoom.
    painter.setRenderHint(QPainter::Antialiasing, false);
    const qreal top = std::round(row.top());
    const QRectF band(0, top, m_bandWidth, std::round(row.bottom()) - top);
    // The first and the last band reach the card's edges.
    constexpr qreal kCardMargin = 12;
    const bool isLast = line == std::ssize(m_listing.lines);
    if (level)
        painter.fillRect(
            band.adjusted(0, line == 1 ? -kCardMargin : 0, 0, isLast ? kCardMargin : 0),
            bandColour(*level, theme));
    if (starts && line > 1)
        painter.fillRect(QRectF(0, top, row.width(), 1), faded(theme.neutral, 0.45));
    painter.setRenderHint(QPainter::Antialiasing);
    const qreal height = QFontMetricsF(valueFont()).height() + 2;
    const bool hasRoom = band.bottom() >= height;
    const bool isFirstWithRoom = top < height;
    if (level && hasRoom && (starts || isFirstWithRoom))
        drawLabel(painter,
                  QRectF(3, std::max(0.0, top + (first - height) / 2), m_bandWidth - 6, height),
                  name, bandFont(), theme.ink, Qt::AlignHCenter);
}

void LoopGutter::drawValues(QPainter& painter, const QRectF& room, int line,
                            const Theme& theme) const
{
    const QString numbers = numbersAt(line);
    if (numbers.isEmpty() || room.width() < valueWidthAt(line) - 1)
        return;
    const qreal height = std::min(room.height() - 2, QFontMetricsF(valueFont()).height());
    const qreal width = valueWidthAt(line) - 2;
    const QRectF box(room.right() - width, room.center().y() - height / 2, width, height);
    fillRounded(painter, box, 4, theme.ink);
    drawLabel(painter, box, numbers, valueFont(), theme.stage, Qt::AlignHCenter);

    QStringList names;
    for (const LoopId loop : m_listing.line(line).loops)
        if (runningLoop(loop))
            names << (m_loops.at(loop).isCounted ? m_loops.at(loop).name : QString());
    const QString label = names.contains(QString()) ? QString() : names.join(", ") + " =";
    const QRectF before = room.adjusted(8, 0, -width - 4, 0);
    if (textWidth(label, codeFont(m_pixels)) <= before.width())
        drawLabel(painter, before, label, codeFont(m_pixels), theme.muted, Qt::AlignRight);
}

void LoopGutter::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    const QRectF room = drawRule(painter, area, theme);
    const bool hidesLoops = m_listsValues || m_valueLengths.contains(0);
    if (!hidesLoops || m_values.empty()) {
        const QString meaning = translated(m_levels.meaning);
        drawLabel(painter, room, meaning, fittedFont(uiFont(m_pixels - 1), meaning, room.width()),
                  theme.muted);
        return;
    }
    drawValueList(painter, room, allValues(), m_pixels, theme);
}

QString LoopGutter::describe(const QPointF&) const
{
    const QString help = tr("Point at a band to see the size of a loop's working set.");
    return m_values.empty() ? help : tr("Now %1. %2").arg(allValues(), help);
}

} // namespace tilescope::inline editor
