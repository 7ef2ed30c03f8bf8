#pragma once

#include "app/pages/gpu/gpu_page.h"
#include "app/pages/gpu/step_strip.h"
#include "core/model/gpu/playback/host_steps.h"

class QVariantAnimation;

namespace tilescope::inline pages::inline gpu {

/// The host's steps, from allocating to copying back, and the grid's blocks as they are dealt out
/// to the SMs. A click on a step, or the left and right keys, play it; a slider picks the wave.
class LaunchPage : public GpuPage {
    Q_OBJECT
public:
    explicit LaunchPage(Document& document, QWidget* parent = nullptr);

    [[nodiscard]] std::vector<Figure> figures() const override;

protected:
    void refresh() override;
    void drawBody(QPainter& painter, const QRectF& body, const Theme& theme) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void showStep(int number);
    void playStep(int number);
    [[nodiscard]] const HostStep& step() const { return m_plan.steps[m_step]; }
    /// From 0 to 1, while a step plays.
    [[nodiscard]] double phase() const;
    /// The numbers of the blocks that are on the SMs. Those before them are done.
    [[nodiscard]] Interval runningBlocks() const;
    [[nodiscard]] StepStrip stripIn(const QRectF& body) const;

    void drawMemories(QPainter& painter, const QRectF& row, const Theme& theme) const;
    void drawGrid(QPainter& painter, const QRectF& box, const Theme& theme) const;
    void drawMultiprocessors(QPainter& painter, const QRectF& box, const Theme& theme) const;

    HostPlan m_plan;
    int m_step = 0;
    QSlider* m_wave;
    QVariantAnimation* m_motion;
};

} // namespace tilescope::inline pages::inline gpu
