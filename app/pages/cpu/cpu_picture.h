#pragma once

#include "app/pages/cpu/cpu_layout.h"
#include "app/pages/picture.h"

namespace tilescope::inline pages::inline cpu {

/// Lines travel from DRAM through the caches, elements to the arithmetic, and results back.
/// The wheel, + and - zoom the arrays.
class CpuPicture : public Picture {
    Q_OBJECT
public:
    explicit CpuPicture(QWidget* parent = nullptr);

    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;
    [[nodiscard]] std::vector<OutlinedTile> outlinedTiles() const override;
    /// The one that is being accessed.
    [[nodiscard]] std::optional<ArrayElement> elementAtHand() const override;

protected:
    [[nodiscard]] QString describe(const QPointF& point) const override;
    [[nodiscard]] std::string arrayAt(const QPointF& point) const override;

    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// What lies under the pointer.
    struct Spot {
        ArrayId array = 0;
        std::string name;
        const CacheFrame::Patch* patch = nullptr; ///< Of an element that has been used.
        const CacheFrame::Slot* slot = nullptr;
        Message wrongValue; ///< Of an element that differs from the reference's.
    };

    [[nodiscard]] std::optional<Spot> spotAt(const QPointF& point) const;
    void zoomBy(double factor);

    double m_zoom = 1;
    int m_wheelAngle = 0;
};

} // namespace tilescope::inline pages::inline cpu
