#pragma once

#include "core/analysis/sites.h"
#include "core/ir/printer.h"
#include "core/model/cpu/playback/cache_frame.h"
#include "core/model/cpu/playback/cache_history.h"
#include "core/model/cpu/playback/element_locator.h"

namespace tilescope::inline model::inline cpu {

/// What is constant during a run, and is needed to describe its snapshots.
struct PlaybackContext {
    PlaybackContext(std::shared_ptr<const Nest> shown, Cpu machine,
                    std::shared_ptr<const RecordedAccesses> trace = nullptr);

    std::shared_ptr<const Nest> nest;
    Cpu cpu;
    std::shared_ptr<const RecordedAccesses> recorded; ///< Null unless an address trace is shown.
    ElementLocator locator;
    Printer printer;
    SiteTable sites;

    [[nodiscard]] const Site& siteOf(const Executed& executed) const
    {
        return executed.statement ? sites.of(*executed.statement) : sites.of(*executed.branch);
    }
};

/// Fills in the frame's arrays, levels and current line.
void describeMemory(const PlaybackContext& context, const CacheSnapshot& snapshot,
                    CacheFrame& frame);
/// Adds, as coarse patches, what the run accessed before the lines that the frame shows one by one.
/// In an estimated frame it also fills the outer levels. The frame must have its arrays and levels.
void describePast(const PlaybackContext& context, const CacheSnapshot& snapshot, CacheFrame& frame);
/// Fills in the operands and the operation. Call `describeMemory` first.
void describeOperands(const PlaybackContext& context, const CacheSnapshot& snapshot,
                      CacheFrame& frame);
/// Likewise for an address trace, whose only operand is the load or the store itself.
void describeRecord(const PlaybackContext& context, const CacheSnapshot& snapshot,
                    CacheFrame& frame);
/// Fills in the sentences that say why the access hit or missed. Call `describeMemory` first.
void explainAccess(const PlaybackContext& context, const CacheSnapshot& snapshot,
                   CacheFrame& frame);

/// The values of the program's own loop variables at the trace's access: "i = 4, j = 12".
[[nodiscard]] std::string iterationText(const PlaybackContext& context, const Trace& trace);

/// Which of the frame's slots of a level holds an address; -1 if none does.
[[nodiscard]] int slotHolding(const PlaybackContext& context, const CacheSnapshot& snapshot,
                              int level, std::int64_t address);

} // namespace tilescope::inline model::inline cpu
