#include "app/pages/movement/playback_controls.h"

#include "app/pages/movement/timeline_strip.h"
#include "app/widgets/painting.h"
#include "app/widgets/parts.h"
#include "app/widgets/rich_text.h"
#include "app/widgets/style_sheet.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QGridLayout>
#include <QHBoxLayout>
#include <QLabel>

namespace tilescope::inline pages::inline movement {
namespace {

/// A button that draws its own symbol, so that it follows the theme and stays sharp.
class PlaybackButton : public QAbstractButton {
public:
    enum class Symbol { Back, Play, Forward };

    PlaybackButton(Symbol symbol, const QString& name, const QString& key) : m_symbol(symbol)
    {
        setAccessibleName(name);
        setToolTip(name + " (" + key + ")");
        setFixedSize(symbol == Symbol::Play ? QSize(44, 44) : QSize(28, 44));
        setAutoRepeat(symbol != Symbol::Play);
        setCheckable(symbol == Symbol::Play);
        setFocusPolicy(Qt::TabFocus);
        setAttribute(Qt::WA_Hover);
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        const Theme& theme = currentTheme();
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        if (hasFocus())
            strokeRounded(painter, QRectF(rect()).adjusted(1, 1, -1, -1), width() / 2.0,
                          theme.neutral);
        painter.translate(QRectF(rect()).center());
        painter.setPen(Qt::NoPen);
        painter.setBrush(underMouse() ? theme.muted : theme.ink);
        if (m_symbol != Symbol::Play) {
            painter.scale(m_symbol == Symbol::Back ? -1 : 1, 1);
            painter.drawPolygon(QPolygonF{{-6, -6}, {4, 0}, {-6, 6}});
            painter.drawRect(QRectF(4.5, -6, 2, 12));
            return;
        }
        painter.drawEllipse(QPointF(), 19, 19);
        painter.setBrush(theme.stage);
        if (isChecked()) {
            painter.drawRoundedRect(QRectF(-6, -7, 4, 14), 1, 1);
            painter.drawRoundedRect(QRectF(2, -7, 4, 14), 1, 1);
        } else {
            painter.drawPolygon(QPolygonF{{-4.5, -7.5}, {8, 0}, {-4.5, 7.5}});
        }
    }

private:
    Symbol m_symbol;
};

QComboBox* makeUnitBox(Player& player)
{
    QComboBox* box = newFittingBox("stepUnit", PlaybackControls::tr("Step by"));
    box->setMaximumWidth(150);
    box->setMaxVisibleItems(20);
    QObject::connect(&player, &Player::loaded, box, [box, &player] {
        box->clear();
        for (const Message& unit : player.units())
            box->addItem(PlaybackControls::tr("by %1").arg(translated(unit)));
        box->setCurrentIndex(player.unit());
    });
    QObject::connect(&player, &Player::frameChanged, box,
                     [box, &player] { box->setCurrentIndex(player.unit()); });
    QObject::connect(box, &QComboBox::activated, &player, &Player::setUnit);
    return box;
}

QComboBox* makeSpeedBox(Player& player)
{
    auto* box = new QComboBox;
    box->setObjectName("playbackSpeed");
    box->setAccessibleName(PlaybackControls::tr("Speed"));
    box->setMaxVisibleItems(20);
    for (const double speed : {0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 32.0, 128.0, 512.0, 4096.0})
        box->addItem(QString::number(speed) + "×", speed);
    box->setCurrentIndex(box->findData(1.0));
    // A lesson sets the speed too.
    QObject::connect(&player, &Player::frameChanged, box, [box, &player] {
        if (const int place = box->findData(player.speed()); place >= 0)
            box->setCurrentIndex(place);
    });
    QObject::connect(box, &QComboBox::currentIndexChanged, &player,
                     [box, &player] { player.setSpeed(box->currentData().toDouble()); });
    return box;
}

} // namespace

PlaybackControls::PlaybackControls(Player& player, QWidget* parent) : QWidget(parent)
{
    using Symbol = PlaybackButton::Symbol;
    auto* back = new PlaybackButton(Symbol::Back, tr("Step back"), "←");
    auto* play = new PlaybackButton(Symbol::Play, tr("Play or pause"), tr("Space"));
    auto* forward = new PlaybackButton(Symbol::Forward, tr("Step forward"), "→");
    play->setChecked(player.isPlaying());
    connect(back, &QAbstractButton::clicked, &player, [&player] { player.step(-1); });
    connect(forward, &QAbstractButton::clicked, &player, [&player] { player.step(1); });
    connect(play, &QAbstractButton::clicked, &player, &Player::setPlaying);
    connect(&player, &Player::playingChanged, play, &QAbstractButton::setChecked);

    QHBoxLayout* controls =
        rowIn(nullptr, 5, {}, {back, play, forward, makeUnitBox(player), makeSpeedBox(player)});
    auto* strip = new TimelineStrip(player);
    auto* place = styled("muted", new QLabel);
    place->setTextFormat(Qt::PlainText);
    place->setFixedHeight(18);
    place->setIndent(8);
    place->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(strip, &TimelineStrip::placeCrowdedOut, place, &QLabel::setText);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(18, 4, 22, 8);
    grid->setHorizontalSpacing(10);
    grid->setVerticalSpacing(0);
    grid->addWidget(place, 0, 0);
    grid->addLayout(controls, 1, 0);
    grid->addWidget(strip, 0, 1, 2, 1);
    grid->setColumnStretch(1, 1);
}

} // namespace tilescope::inline pages::inline movement
