#pragma once

#include "app/pages/gpu/gpu_page.h"
#include "app/pages/gpu/places.h"
#include "core/model/gpu/playback/ownership.h"

namespace tilescope::inline pages::inline gpu {

/// Which elements a thread owns. A click picks a block, a thread, or an element and so its owner.
/// The arrow keys move the thread, and with Shift the block.
class ThreadsPage : public GpuPage {
    Q_OBJECT
public:
    using GpuPage::GpuPage;

    struct Layout {
        QRectF gridCard;
        QRectF blockCard;
        CoordinatePlace blocks;
        CoordinatePlace threads;
        QRectF formulas;
        QRectF heading;
        std::vector<ArrayPlace> arrays; ///< Those of `Ownership`, as many as fit.
    };

    /// The layout of the result that is shown.
    [[nodiscard]] Layout layoutOnScreen() const { return layoutIn(body()); }
    [[nodiscard]] std::vector<Figure> figures() const override;

protected:
    void refresh() override;
    void drawBody(QPainter& painter, const QRectF& body, const Theme& theme) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    using Element = std::pair<ArrayId, Point>;

    /// Shows the chosen thread or, given an element, the thread that owns it.
    void choose(const std::optional<Element>& element = {});
    [[nodiscard]] Layout layoutIn(const QRectF& body) const;
    void drawCoordinates(QPainter& painter, const Layout& places, const Theme& theme) const;
    void drawArrays(QPainter& painter, const Layout& places, const Theme& theme) const;

    ThreadChoice m_choice;
    Ownership m_owned;
};

} // namespace tilescope::inline pages::inline gpu
