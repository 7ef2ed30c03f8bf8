#pragma once

#include "app/pages/picture.h"

namespace tilescope::inline pages::inline gpu {

/// One warp at work: its lanes wired to the sectors of global memory above and to the banks of
/// shared memory below, under a strip of the kernel's phases. A click on a phase goes there.
class GpuPicture : public Picture {
    Q_OBJECT
public:
    using Picture::Picture;

    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;
    [[nodiscard]] std::vector<OutlinedTile> outlinedTiles() const override;

protected:
    [[nodiscard]] QString describe(const QPointF& point) const override;
    [[nodiscard]] std::string arrayAt(const QPointF& point) const override;
    void mousePressEvent(QMouseEvent* event) override;
};

} // namespace tilescope::inline pages::inline gpu
