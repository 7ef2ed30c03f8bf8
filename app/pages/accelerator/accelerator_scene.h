#pragma once

#include "app/pages/accelerator/accelerator_layout.h"
#include "app/pages/picture.h"
#include "app/widgets/painting.h"

#include <QCoreApplication>

namespace tilescope::inline pages::inline accelerator {

/// All that one drawing of the accelerator needs. Each part is drawn in a file of its own.
struct AcceleratorScene : PictureScene {
    Q_DECLARE_TR_FUNCTIONS(AcceleratorScene)

public:
    /// The stages of a cycle: a tile arrives from an outer level, words reach the edge of the array
    /// and then the PEs, sums accumulate and travel back, and a tile leaves.
    enum class CycleStage { TileIn, ToEdge, ToPes, Summing, FromEdge, TileOut };

    const AcceleratorFrame& frame;
    const AcceleratorRun& run;
    const AcceleratorLayout& layout;
    std::optional<int> hoveredPe;

    /// The cards, with their text and their energy.
    void drawBands() const;
    /// The wires under the PEs.
    void drawNetwork() const;
    void drawBuffers() const;
    void drawPes() const;
    /// The data in transit. It is drawn on top of the rest.
    void drawTransfers() const;

    /// How far this stage of the cycle has come, from 0 to 1.
    [[nodiscard]] double progressOf(CycleStage cycleStage) const;
    [[nodiscard]] int hueOf(int operand) const
    {
        return hues.of(run.tiling.operand(operand).array);
    }
    /// An operand's colour faded towards the card, and more so while another array is highlighted.
    [[nodiscard]] QColor colourOf(int operand, double strength = 1) const;
    /// A cell that nothing has reached, with enough contrast on a card.
    [[nodiscard]] QColor blankColour() const
    {
        return blended(theme.untouched, theme.neutral, theme.isDark ? 0 : 0.25);
    }
    /// The operand whose colour a PE takes when it is drawn without numbers.
    [[nodiscard]] std::optional<int> tintingOperand() const;
    /// A word: its value on its array's colour.
    void drawChip(const QRectF& box, int operand, const QString& text, double strength = 1) const;
    /// Where the wire from an operand's tile meets the top of the array.
    [[nodiscard]] QPointF inletOf(int operand) const;
};

} // namespace tilescope::inline pages::inline accelerator
