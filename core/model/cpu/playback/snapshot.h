#pragma once

#include "core/analysis/footprint.h"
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

/// Fills in the frame's arrays, levels, cores and current line.
void describeMemory(const PlaybackContext& context, const CacheSnapshot& snapshot,
                    CacheFrame& frame);
/// Fills in `cores`, if the run uses several. The frame must have its arrays.
void describeCores(const PlaybackContext& context, const CacheSnapshot& snapshot,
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

/// What the innermost tile around a statement touches or, without tiles, one run of its innermost
/// loop.
struct CurrentTile {
    Message name; ///< Empty if there is none.
    SubscriptBoxes boxes;
};

/// With `block`, only that part of the parallel loop counts.
[[nodiscard]] CurrentTile currentTileOf(const Site& site, std::span<const std::int64_t> variables,
                                        const std::optional<CoreBlock>& block = std::nullopt);
/// The program's own loop variables: "i = 4, j = 12, k = 11".
[[nodiscard]] std::vector<std::string> loopValuesOf(const Site& site,
                                                    std::span<const std::int64_t> variables);
/// Those at the trace's access as one text, with the counters of loops that have jumps.
[[nodiscard]] std::string iterationText(const PlaybackContext& context, const Trace& trace);
/// One way of a cache.
[[nodiscard]] CacheFrame::Slot slotAt(const PlaybackContext& context, int level, const Cache& cache,
                                      std::int64_t set, int way);
/// Whether a frame shows all of the level's ways.
[[nodiscard]] bool showsAllSlots(const CacheLevel& level);

/// Which of the frame's slots of a level holds an address; -1 if none does.
[[nodiscard]] int slotHolding(const PlaybackContext& context, const CacheSnapshot& snapshot,
                              int level, std::int64_t address);

} // namespace tilescope::inline model::inline cpu
