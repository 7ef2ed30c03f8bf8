#include "app/help/example_card.h"

#include "app/document/player.h"
#include "app/pages/movement/pictures.h"
#include "app/widgets/language.h"
#include "app/widgets/painting.h"
#include "app/widgets/rich_text.h"
#include "core/model/accelerator/playback/frame.h"

#include <QKeyEvent>

namespace tilescope::inline help {
namespace {

constexpr QRect kPictureBox(4, 6, 300, 200);
/// The size at which the picture is laid out, before it is made small.
constexpr QSize kDrawnSize(690, 460);
constexpr qreal kCardPaddingPx = 14;

/// The animation dwells on a miss, and an accelerator shows most while its PEs are busy.
double interestOf(const Frame& frame)
{
    const auto* cycle = dynamic_cast<const AcceleratorFrame*>(&frame);
    return cycle != nullptr ? static_cast<double>(cycle->busyPes) : frame.weight;
}

} // namespace

Result<ExampleMoment> momentOf(const Example& example, const Progress& progress)
{
    Result<Study> prepared = parseExperiment(example.text).and_then([&](const Experiment& read) {
        // A picture needs no proofs, and the steps of every example are proved by its tests.
        return prepareStudy(read, Scale::Watched, {.schedule = {.proves = false}}, progress);
    });
    if (!prepared)
        return failureOf(prepared);
    const auto study = std::make_shared<const Study>(std::move(*prepared));
    const Result<std::unique_ptr<Playback>> playback = study->model()->playback(progress);
    if (!playback)
        return failureOf(playback);
    // Well into the run the caches are full.
    constexpr std::int64_t kCandidates = 24;
    const std::int64_t length = (*playback)->length();
    const std::int64_t first = length * 9 / 20;
    ExampleMoment moment{study};
    for (std::int64_t at = first; at < std::min(length, first + kCandidates); ++at) {
        const Result<std::shared_ptr<const Frame>> frame = (*playback)->frameAt(at, progress);
        if (!frame)
            return failureOf(frame);
        if (!moment.frame || interestOf(**frame) > interestOf(*moment.frame))
            moment.frame = *frame;
    }
    return moment;
}

ExampleCard::ExampleCard(Example example) : m_example(std::move(example))
{
    setFixedSize(kSize);
    setAttribute(Qt::WA_Hover);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setAccessibleName(translatedTitle(m_example.title));
    setAccessibleDescription(translated(m_example.summary));
}

void ExampleCard::setMoment(Result<ExampleMoment> moment)
{
    m_moment = std::move(moment);
    update();
}

void ExampleCard::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        click();
    else
        QAbstractButton::keyPressEvent(event);
}

void ExampleCard::drawPicture()
{
    const ExampleMoment& moment = m_moment->value();
    const std::unique_ptr<Picture> picture(makePicture(moment.study->machine, nullptr));
    picture->setFrame(moment.study, moment.frame);
    picture->setPhase(Player::kStillPhase);
    const qreal ratio = devicePixelRatioF();
    QImage whole(kDrawnSize * ratio, QImage::Format_RGB32);
    whole.setDevicePixelRatio(ratio);
    whole.fill(currentTheme().stage);
    QPainter painter(&whole);
    painter.setRenderHint(QPainter::Antialiasing);
    picture->draw(painter, QRectF(QPointF(), kDrawnSize), currentTheme());
    painter.end();
    m_picture =
        whole.scaled(kPictureBox.size() * ratio, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    m_isPictureDark = currentTheme().isDark;
}

void ExampleCard::paintEvent(QPaintEvent*)
{
    const Theme& theme = currentTheme();
    if (!m_moment)
        emit momentWanted();
    else if (*m_moment && (m_picture.isNull() || m_isPictureDark != theme.isDark ||
                           m_picture.devicePixelRatio() != devicePixelRatioF()))
        drawPicture();

    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF box = QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5);
    fillRounded(painter, box, 8, theme.stage);
    if (m_picture.isNull())
        fillRounded(painter, kPictureBox.adjusted(10, 8, -10, -8), 6, theme.pane);
    else
        painter.drawImage(kPictureBox, m_picture);
    const qreal top = kPictureBox.bottom() + 5;
    painter.fillRect(QRectF(1, top, width() - 2, 1), theme.rule);
    strokeRounded(painter, hasFocus() ? box.adjusted(0.5, 0.5, -0.5, -0.5) : box, 8,
                  hasFocus()     ? theme.ink
                  : underMouse() ? theme.muted
                                 : theme.rule,
                  hasFocus() ? 2 : 1);

    const qreal room = width() - 2 * kCardPaddingPx;
    drawNote(painter, {kCardPaddingPx, top + 9, room, 18}, translated(m_example.topic), theme);
    drawLabel(painter, {kCardPaddingPx, top + 28, room, 22}, accessibleName(),
              fittedFont(uiFont(kBodyPx, QFont::DemiBold), accessibleName(), room), theme.ink);
    drawMessage(painter, {kCardPaddingPx, top + 53, room, height() - top - 60}, m_example.summary,
                kNoteStyle, theme, {});
}

} // namespace tilescope::inline help
