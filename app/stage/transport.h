#pragma once

#include "app/document/player.h"

#include <QWidget>

namespace tilescope {

/// Play, pause, step, speed and the timeline, for one player.
class Transport : public QWidget {
    Q_OBJECT
public:
    explicit Transport(Player& player, QWidget* parent = nullptr);
};

} // namespace tilescope
