#pragma once

#include "app/pages/gpu/gpu_page.h"
#include "core/model/gpu/playback/warp_scheduling.h"

namespace tilescope::inline pages::inline gpu {

/// The warps of one scheduler taking turns, cycle by cycle, and how much more warps would gain.
/// Sliders set the number of warps and the latency of global memory.
class LatencyPage : public GpuPage {
    Q_OBJECT
public:
    explicit LatencyPage(Document& document, QWidget* parent = nullptr);

    [[nodiscard]] std::vector<Figure> figures() const override { return {m_turns.curve}; }

protected:
    void refresh() override;
    void drawBody(QPainter& painter, const QRectF& body, const Theme& theme) const override;

private:
    void drawTurns(QPainter& painter, const QRectF& box, const Theme& theme) const;
    void drawTurn(QPainter& painter, const QRectF& row, const Turn& turn, const Theme& theme) const;

    Turns m_turns;
    QSlider* m_warps;
    QSlider* m_latency;
    bool m_followsOccupancy = true; ///< Until the user sets the number of warps.
};

} // namespace tilescope::inline pages::inline gpu
