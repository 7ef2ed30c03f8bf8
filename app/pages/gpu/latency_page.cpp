#include "app/pages/gpu/latency_page.h"

#include "app/widgets/charts/chart.h"
#include "app/widgets/painting.h"

#include <QSlider>
#include <set>

namespace tilescope::inline pages::inline gpu {
namespace {

constexpr int kMostLatencyCycles = 800;
constexpr qreal kRowNameWidth = 68;
constexpr qreal kTallestWarpRow = 34;
constexpr double kWaitingStrength = 0.35;

} // namespace

LatencyPage::LatencyPage(Document& document, QWidget* parent)
    : GpuPage(document, parent),
      m_warps(addSlider(tr("Warps"), 1, 1)),
      m_latency(addSlider(tr("Latency in cycles"), 1, kMostLatencyCycles))
{
    m_latency->setValue(WarpSchedulingOptions().latencyCycles);
    m_latency->setSingleStep(10);
    m_latency->setPageStep(100);
    connect(m_latency, &QSlider::valueChanged, this, &LatencyPage::invalidate);
    // Unlike `valueChanged`, this comes only from the user. The value follows once it has returned.
    connect(m_warps, &QSlider::actionTriggered, this, [this] {
        m_followsOccupancy = false;
        invalidate();
    });
    connect(&document, &Document::wasReset, this, [this] { m_followsOccupancy = true; });
}

void LatencyPage::refresh()
{
    const WarpSchedulingOptions options{m_followsOccupancy ? 0 : m_warps->sliderPosition(),
                                        m_latency->value()};
    compute(
        [options, kernel = chosenKernel()](const Study& study, const Progress& progress) {
            return modelOf(study, kernel, progress).and_then([&](const WarpModel& model) {
                return simulateWarpScheduling(model, kernel, options);
            });
        },
        [this](WarpScheduling turns) {
            m_scheduling = std::move(turns);
            m_warps->setMaximum(m_scheduling.mostWarps);
            m_warps->setValue(static_cast<int>(m_scheduling.byWarp.size()));
            say(m_scheduling.headline, m_scheduling.detail, Source::Estimated);
        });
}

void LatencyPage::drawWarpActivity(QPainter& painter, const QRectF& row, const WarpActivity& turn,
                                   const Theme& theme) const
{
    const qreal perCycle = row.width() / m_scheduling.cycles;
    const QRectF span(row.left() + turn.begin * perCycle, row.top(),
                      (turn.end - turn.begin) * perCycle, row.height());
    const auto band = [&](qreal height) {
        return QRectF(span.left(), qRound(span.center().y() - height / 2), span.width(),
                      qRound(height));
    };
    const int hue = turn.array ? hues().of(*turn.array) : Hues::kNone;
    if (turn.kind == WarpActivity::Kind::Issues)
        painter.fillRect(QRectF(span.topLeft(), QSizeF(std::max(span.width(), 1.2), span.height())),
                         turn.array ? theme.text(hue) : theme.ink);
    else if (turn.kind == WarpActivity::Kind::WaitsForLoad)
        painter.fillRect(band(row.height() * 0.5), theme.wash(hue, kWaitingStrength));
    else if (turn.kind == WarpActivity::Kind::WaitsAtBarrier)
        painter.fillRect(band(2), theme.muted);
}

void LatencyPage::drawWarpScheduling(QPainter& painter, const QRectF& box, const Theme& theme) const
{
    const auto warps = static_cast<int>(m_scheduling.byWarp.size());
    const QRectF issue(box.left() + kRowNameWidth, box.bottom() - 46, box.width() - kRowNameWidth,
                       22);
    const qreal pitch = std::min((issue.top() - 10 - box.top()) / warps, kTallestWarpRow);
    const auto drawName = [&](const QRectF& row, const QString& name, QFont::Weight weight) {
        drawLabel(painter, {box.left(), row.top(), kRowNameWidth - 4, row.height()}, name,
                  uiFont(pitch < 14 && weight == QFont::Normal ? 10 : kSmallPx, weight),
                  weight == QFont::Normal ? theme.muted : theme.ink);
    };
    drawName(issue, tr("Scheduler"), QFont::DemiBold);
    painter.fillRect(issue, theme.card);
    for (int warp = 0; warp < warps; ++warp) {
        const QRectF row(issue.left(), qRound(issue.top() - 8 - pitch * (warps - warp)),
                         issue.width(), qRound(pitch * 0.82));
        drawName(row, tr("Warp %1").arg(warp), QFont::Normal);
        painter.fillRect(QRectF(row.left(), qRound(row.center().y()) - 1, row.width(), 1),
                         theme.rule);
        // The marks for issued instructions are thin, so they are drawn on top.
        for (const bool issues : {false, true}) {
            for (const WarpActivity& turn : m_scheduling.byWarp[warp]) {
                if ((turn.kind == WarpActivity::Kind::Issues) != issues)
                    continue;
                drawWarpActivity(painter, row, turn, theme);
                if (issues)
                    drawWarpActivity(painter, issue, turn, theme);
            }
        }
    }
    const QRectF axis(issue.left(), issue.bottom() + 3, issue.width(), 18);
    drawNote(painter, axis, "0", theme);
    drawNote(painter, axis, tr("gaps are idle cycles"), theme, Qt::AlignHCenter);
    drawNote(painter, axis, tr("%1 cycles").arg(m_scheduling.cycles), theme, Qt::AlignRight);
}

void LatencyPage::drawBody(QPainter& painter, const QRectF& body, const Theme& theme) const
{
    QPointF key(body.left(), body.top() + 8);
    key = drawKey(painter, key, theme.ink, tr("issues"), theme, 14);
    key = drawKey(painter, key, theme.neutral, tr("waits for a load"), theme, 7);
    key = drawKey(painter, key, theme.muted, tr("at a barrier"), theme, 2);
    std::set<ArrayId> arrays;
    for (const WarpActivity& turn : m_scheduling.byWarp.front())
        if (turn.array)
            arrays.insert(shown()->nest().originalOf(*turn.array));
    for (const ArrayId array : arrays)
        if (key.x() < body.right() - 50)
            key = drawKey(painter, key, theme.fill(hues().of(array)),
                          QString::fromStdString(shown()->nest().arrays[array].name), theme);

    const qreal needed = kTallestWarpRow * static_cast<qreal>(m_scheduling.byWarp.size()) + 60;
    const QRectF turns(body.left(), body.top() + 24, body.width(),
                       std::min(needed, body.height() * 0.64 - 24));
    drawWarpScheduling(painter, turns, theme);
    drawFigure(painter, {turns.bottomLeft() + QPointF(0, 10), body.bottomRight()},
               m_scheduling.curve, hues(), theme);
}

} // namespace tilescope::inline pages::inline gpu
