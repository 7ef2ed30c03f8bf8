#pragma once

#include "app/document/player.h"

#include <QWidget>

namespace tilescope::inline pages::inline movement {

/// Play, pause, step, speed and the timeline, for one player.
class PlaybackControls : public QWidget {
    Q_OBJECT
public:
    explicit PlaybackControls(Player& player, QWidget* parent = nullptr);
};

} // namespace tilescope::inline pages::inline movement
