#pragma once

#include "app/widgets/hues.h"
#include "app/widgets/painting.h"
#include "core/figures/locality_table.h"

namespace tilescope::inline pages::inline locality {

/// The small pictures between the labels and the figures of a locality table.
struct RowPictures {
    QPainter& painter;
    const LocalityTable& table;
    const Hues& hues;
    const Theme& theme;

    void drawRow(const LocalityRow& row, const QRectF& box) const;
    /// The axis or the key that all rows share. `rows` is the space that their pictures take.
    void drawKey(const QRectF& rows, const QRectF& box) const;

private:
    void drawReuses(const Reuses::Histogram& histogram, int hue, const QRectF& box) const;
    void drawReuseAxis(const QRectF& rows, const QRectF& box) const;
    void drawLines(const FetchedLines& use, int hue, const QRectF& box) const;
    void drawWalk(const ReferenceProfile& own, int hue, const QRectF& box) const;
    void drawOutcome(BranchProfile::Outcome outcome, const QRectF& cell) const;
    void drawOutcomes(const BranchProfile& branch, const QRectF& box) const;
    void drawFootprint(const LoopFootprint& set, const QRectF& box) const;
};

} // namespace tilescope::inline pages::inline locality
