#pragma once

#include "app/widgets/hues.h"
#include "core/experiment/gestures/loop_drops.h"

#include <QWidget>

namespace tilescope::inline editor {

/// Floats over the window while a loop is dragged, and shows the parts of the machine that it can
/// be dropped on. The widget in which the drag began has the mouse and the keys.
class DropPalette : public QWidget {
    Q_OBJECT
public:
    DropPalette(const std::vector<DropRow>& rows, Hues hues, QWidget& window);

    /// The box of the target with this label, in the row with this label. Null if there is none.
    [[nodiscard]] QRect boxOf(const QString& row, const QString& target) const;

    /// Null if no target is chosen.
    [[nodiscard]] const DropTarget* chosen() const;
    /// Chooses the target at this point, or none.
    void chooseAt(const QPoint& point);
    /// Chooses the next target in the direction of an arrow key, or else the first.
    void chooseByKey(int key);
    void setRefused(bool isRefused);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Chip {
        DropTarget target;
        QString row;
        QRect box;
    };
    struct Caption {
        Message text;
        QPoint corner;
        bool isHeading = false;
    };

    void choose(std::optional<std::size_t> chip);

    Hues m_hues;
    std::vector<Chip> m_chips;
    std::vector<Caption> m_captions;
    std::optional<std::size_t> m_chosen;
    bool m_isRefused = false;
};

} // namespace tilescope::inline editor
