#pragma once

#include "app/widgets/canvas.h"
#include "app/widgets/grid_painter.h"
#include "app/widgets/hues.h"
#include "core/experiment/reference/live_verdict.h"
#include "core/experiment/study.h"
#include "core/model/array_element.h"

namespace tilescope::inline pages {

/// What the drawing of every model's frame starts from.
struct PictureScene {
    QPainter& painter;
    const Theme& theme;
    const Hues& hues;
    double phase;
    const std::string& highlight;
    std::span<const CheckedArray> wrongArrays;

    /// Marks the array's elements that differ from the reference's, if it has any.
    void markWrongElements(ArrayId array, const GridPlace& place) const;
    /// Whether another array is highlighted, so that this one should fade.
    [[nodiscard]] bool isDimmed(ArrayId array) const
    {
        return hues.of(highlight) != Hues::kNone && hues.of(highlight) != hues.of(array);
    }
};

/// A tile that a picture outlines on an array, or on a buffer's part of one.
struct OutlinedTile {
    ArrayId array = 0;
    ArrayGrid grid;
    GridPlace place;
    std::vector<Cells> cells;
    Box part; ///< The subscripts that the grid shows, if not all of the array's.
};

/// Draws the frames of one model. The sentence and the timeline under it are drawn by others. It
/// should make good use of any area from about 620x440 to 1200x800.
class Picture : public Canvas {
    Q_OBJECT
public:
    using Canvas::Canvas;

    /// The frame comes from this study's playback.
    void setFrame(std::shared_ptr<const Study> study, std::shared_ptr<const Frame> frame);
    /// From 0, when the frame's data sets out, to 1, when all has arrived.
    void setPhase(double phase);
    /// The name of an array to highlight, or "".
    void setHighlight(const std::string& array);
    /// Its wrong elements are marked while it describes the frame's study. It may be null.
    void setVerdict(std::shared_ptr<const LiveVerdict> verdict);
    /// The tiles that are outlined now, where the widget shows them. Their corners can be dragged.
    [[nodiscard]] virtual std::vector<OutlinedTile> outlinedTiles() const { return {}; }
    /// Rings an element on screen, in each of the `outlinedTiles` that shows it.
    void setChosenElement(const std::optional<ArrayElement>& element);
    /// An element that the frame works on, for a user who chooses one by keys.
    [[nodiscard]] virtual std::optional<ArrayElement> elementAtHand() const;

signals:
    /// The pointer is over this array, or over none ("").
    void arrayHovered(const std::string& array);
    /// The user clicked on something that happens at this position.
    void positionPicked(std::int64_t position);
    /// The user clicked on an element of one of the `outlinedTiles`.
    void elementPicked(const ArrayElement& element);

protected:
    /// Null until there is a frame of this kind; until then, draw nothing.
    template <typename Kind>
    [[nodiscard]] const Kind* frame() const
    {
        return dynamic_cast<const Kind*>(m_frame.get());
    }
    [[nodiscard]] const Study& study() const { return *m_study; }
    [[nodiscard]] PictureScene sceneOn(QPainter& painter, const Theme& theme) const
    {
        return {painter, theme, m_hues, m_phase, m_highlight, wrongArrays()};
    }
    [[nodiscard]] std::span<const CheckedArray> wrongArrays() const;

    /// The name of the array drawn at this point of the widget, or "".
    [[nodiscard]] virtual std::string arrayAt(const QPointF& point) const = 0;

    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    std::shared_ptr<const Study> m_study;
    std::shared_ptr<const Frame> m_frame;
    std::shared_ptr<const LiveVerdict> m_verdict;
    Hues m_hues;
    double m_phase = 1;
    std::string m_highlight;
    std::optional<ArrayElement> m_chosenElement;
};

} // namespace tilescope::inline pages
