#pragma once

#include "app/pages/gpu/gpu_page.h"
#include "core/model/gpu/playback/warp_scheduling.h"

namespace tilescope::inline pages::inline gpu {

/// How one scheduler interleaves its warps, cycle by cycle, and how much more warps would gain.
/// Sliders set the number of warps and the latency of global memory.
class LatencyPage : public GpuPage {
    Q_OBJECT
public:
    explicit LatencyPage(Document& document, QWidget* parent = nullptr);

    [[nodiscard]] std::vector<Figure> figures() const override { return {m_scheduling.curve}; }

protected:
    void refresh() override;
    void drawBody(QPainter& painter, const QRectF& body, const Theme& theme) const override;

private:
    void drawWarpScheduling(QPainter& painter, const QRectF& box, const Theme& theme) const;
    void drawWarpActivity(QPainter& painter, const QRectF& row, const WarpActivity& turn,
                          const Theme& theme) const;

    WarpScheduling m_scheduling;
    QSlider* m_warps;
    QSlider* m_latency;
    bool m_followsOccupancy = true; ///< Until the user sets the number of warps.
};

} // namespace tilescope::inline pages::inline gpu
