#pragma once

#include "app/pages/cpu/summary_layout.h"
#include "app/pages/picture.h"

#include <QCoreApplication>

namespace tilescope::inline pages::inline cpu {

/// All that one drawing of a CPU's summary needs.
struct SummaryScene : PictureScene {
    Q_DECLARE_TR_FUNCTIONS(SummaryScene)

public:
    const Nest& nest;
    const Cpu& cpu;
    const CacheSummary& summary;
    const SummaryLayout& layout;

    /// The streams between the levels, the tiles that travel along them, and their figures.
    void drawStreams() const;
    /// The arrays, shaded by the levels that hold their elements.
    void drawArrays() const;
    /// Each cache as a bar, divided among the arrays that it holds.
    void drawLevels() const;
};

/// What a tool tip says of a point of the summary, or nothing.
[[nodiscard]] QString summaryTipAt(const QPointF& point, const Study& study,
                                   const CacheSummary& summary, const SummaryLayout& layout);

} // namespace tilescope::inline pages::inline cpu
