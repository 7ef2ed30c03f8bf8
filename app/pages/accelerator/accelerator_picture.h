#pragma once

#include "app/pages/picture.h"
#include "core/model/accelerator/tiling.h"

namespace tilescope::inline pages::inline accelerator {

/// Tiles leaving DRAM, sitting in buffers and spreading over the PE array.
class AcceleratorPicture : public Picture {
    Q_OBJECT
public:
    explicit AcceleratorPicture(QWidget* parent = nullptr);

    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;
    [[nodiscard]] std::vector<OutlinedTile> outlinedTiles() const override;

protected:
    [[nodiscard]] QString describe(const QPointF& point) const override;
    [[nodiscard]] std::string arrayAt(const QPointF& point) const override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    struct Element {
        int operand = 0;
        Box box;
    };

    [[nodiscard]] std::optional<Element> elementAt(const QPointF& point) const;

    std::optional<QPointF> m_pointer;
};

} // namespace tilescope::inline pages::inline accelerator
