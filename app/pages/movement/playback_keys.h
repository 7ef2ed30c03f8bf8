#pragma once

#include "app/document/player.h"

class QKeyEvent;

namespace tilescope::inline pages::inline movement {

/// Plays, pauses, steps or seeks, if the key is one of the player's. Returns whether it was.
[[nodiscard]] bool obeyPlaybackKey(Player& player, const QKeyEvent& event);

} // namespace tilescope::inline pages::inline movement
