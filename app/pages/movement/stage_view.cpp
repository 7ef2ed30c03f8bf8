#include "app/pages/movement/stage_view.h"

#include "app/pages/movement/pictures.h"
#include "app/widgets/rich_text.h"

#include "app/pages/wrong_marks.h"
#include "app/widgets/painting.h"
#include <QGraphicsOpacityEffect>
#include <QPainter>

namespace tilescope::inline pages::inline movement {
namespace {

constexpr qreal kVerdictHeight = 34;

} // namespace

StageView::StageView(Player& player, QWidget* parent) : Canvas(parent), m_player(player)
{
    setMinimumSize(320, 300);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    connect(&player, &Player::frameChanged, this, &StageView::showFrame);
    connect(&player, &Player::phaseChanged, this, [this] { setPhase(m_player.phase()); });
    showFrame();
}

bool StageView::showsWrongResults() const
{
    return m_verdict && !m_verdict->arrays.empty() && m_player.study() &&
           m_player.study()->scale == Scale::Watched;
}

QRectF StageView::pictureArea(const QRectF& area) const
{
    return area.adjusted(0, showsWrongResults() ? kVerdictHeight : 0, 0,
                         area.height() > 600 ? -76 : -62);
}

void StageView::setVerdict(std::shared_ptr<const LiveVerdict> verdict)
{
    m_verdict = std::move(verdict);
    showFrame();
}

void StageView::drawVerdict(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    if (!showsWrongResults())
        return;
    const qreal margin = sideMargin(area.width());
    const QRectF swatch(area.left() + margin, area.top() + 14, 14, 14);
    fillRounded(painter, swatch, 2, theme.refusal);
    drawCross(painter, swatch.translated(0.5, 0.5), theme.stage);
    drawMessage(painter,
                QRectF(QPointF(swatch.right() + 8, area.top() + 11),
                       QPointF(area.right() - margin, area.top() + kVerdictHeight)),
                msg("The marked elements end with wrong values. %1", m_verdict->firstWrong),
                {kBodyPx, QFont::Medium, &Theme::refusal}, theme, m_hues);
}

void StageView::setPhase(double phase)
{
    if (m_picture)
        m_picture->setPhase(phase);
}

void StageView::showFrame()
{
    const std::shared_ptr<const Study>& study = m_player.study();
    if (!study)
        return;
    if (!m_picture || m_machineKind != study->machine.hardware.index()) {
        delete m_picture;
        m_picture = makePicture(study->machine, this);
        m_machineKind = study->machine.hardware.index();
        connect(m_picture, &Picture::arrayHovered, this, &StageView::arrayHovered);
        connect(m_picture, &Picture::elementPicked, this, &StageView::elementPicked);
        m_picture->setChosenElement(m_chosenElement);
        connect(m_picture, &Picture::positionPicked, &m_player, [this](std::int64_t position) {
            m_player.setPlaying(false);
            m_player.seek(position);
        });
        setFocusProxy(m_picture);
        setStale(m_isStale);
        m_picture->show();
    }
    m_picture->setGeometry(pictureArea(rect()).toRect());
    m_picture->setVerdict(m_verdict);
    m_hues = Hues(study->nest());
    m_picture->setFrame(study, m_player.frame());
    m_picture->setPhase(m_player.phase());
    if (m_player.frame())
        setAccessibleDescription(translated(m_player.frame()->headline));
    update();
}

void StageView::setHighlight(const std::string& array)
{
    if (m_picture)
        m_picture->setHighlight(array);
}

void StageView::setChosenElement(const std::optional<ArrayElement>& element)
{
    m_chosenElement = element;
    if (m_picture)
        m_picture->setChosenElement(element);
}

std::optional<ArrayElement> StageView::elementAtHand() const
{
    return m_picture ? m_picture->elementAtHand() : std::nullopt;
}

void StageView::setStale(bool isStale)
{
    m_isStale = isStale;
    if (!m_picture)
        return;
    QGraphicsOpacityEffect* fade = isStale ? new QGraphicsOpacityEffect(m_picture) : nullptr;
    if (fade)
        fade->setOpacity(0.35);
    m_picture->setGraphicsEffect(fade);
    update();
}

QRect StageView::sentenceArea() const
{
    return rect().adjusted(0, qRound(pictureArea(rect()).bottom()), 0, 0);
}

void StageView::draw(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    const QRectF aboveSource = area.adjusted(0, 0, 0, -16);
    if (m_picture)
        m_picture->draw(painter, pictureArea(aboveSource), theme);
    drawVerdict(painter, aboveSource, theme);
    drawSentence(painter, aboveSource, theme);
    if (const auto& frame = m_player.frame())
        drawMessage(painter, area.adjusted(0, area.height() - 17, -8, 0),
                    msg("%1 · %2", sourceLabel(frame->source).toStdString(), frame->place),
                    {11, QFont::Normal, &Theme::muted, Qt::AlignRight}, theme, m_hues);
}

void StageView::drawSentence(QPainter& painter, const QRectF& area, const Theme& theme) const
{
    const qreal top = pictureArea(area).bottom();
    painter.fillRect(QRectF(area.left(), top, area.width(), 1), theme.rule);
    const qreal margin = sideMargin(area.width());
    const QRectF headline(area.left() + margin, top + (area.bottom() - top - 50) * 0.6,
                          area.width() - 2 * margin, 30);
    const QRectF detail(headline.bottomLeft(), QPointF(headline.right(), area.bottom()));
    const TextStyle detailStyle{.colour = &Theme::muted};
    if (m_isStale) {
        drawMessage(painter, headline, msg("This is the last version that made sense."),
                    {kHeadlinePx, QFont::Medium, &Theme::muted}, theme, m_hues);
    } else if (const std::optional<Diagnostic>& problem = m_player.problem()) {
        drawMessage(painter, headline, problem->message, {kTitlePx, QFont::Medium, &Theme::refusal},
                    theme, m_hues);
        drawMessage(painter, detail, problem->hint, detailStyle, theme, m_hues);
    } else if (const auto& frame = m_player.frame()) {
        drawMessage(painter, headline, frame->headline, {kHeadlinePx, QFont::Medium}, theme,
                    m_hues);
        drawMessage(painter, detail, frame->detail, detailStyle, theme, m_hues);
    }
}

void StageView::paintEvent(QPaintEvent*)
{
    // On screen the picture is a widget of its own, so that it takes the pointer and the keys.
    QPainter painter(this);
    painter.fillRect(rect(), currentTheme().stage);
    painter.setRenderHint(QPainter::Antialiasing, showsWrongResults());
    drawVerdict(painter, rect(), currentTheme());
    painter.setRenderHint(QPainter::Antialiasing, false);
    drawSentence(painter, rect(), currentTheme());
}

void StageView::resizeEvent(QResizeEvent*)
{
    if (m_picture)
        m_picture->setGeometry(pictureArea(rect()).toRect());
}

} // namespace tilescope::inline pages::inline movement
