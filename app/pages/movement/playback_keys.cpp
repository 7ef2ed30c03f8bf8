#include "app/pages/movement/playback_keys.h"

#include <QKeyEvent>

namespace tilescope::inline pages::inline movement {

bool obeyPlaybackKey(Player& player, const QKeyEvent& event)
{
    switch (event.key()) {
    case Qt::Key_Space:
        player.setPlaying(!player.isPlaying());
        break;
    case Qt::Key_Left:
        player.step(-1);
        break;
    case Qt::Key_Right:
        player.step(1);
        break;
    case Qt::Key_Home:
        player.seek(0);
        break;
    case Qt::Key_End:
        player.seek(player.length() - 1);
        break;
    case Qt::Key_M: {
        const auto miss = std::ranges::find(player.units(), "miss", &Message::pattern);
        if (miss != player.units().end())
            player.step(event.modifiers() & Qt::ShiftModifier ? -1 : 1,
                        static_cast<int>(miss - player.units().begin()));
        break;
    }
    default:
        return false;
    }
    return true;
}

} // namespace tilescope::inline pages::inline movement
