#pragma once

#include "core/analysis/sites.h"
#include "core/ir/printer.h"
#include "core/model/cpu/playback/cache_frame.h"
#include "core/model/cpu/playback/cache_history.h"
#include "core/model/cpu/playback/memory_atlas.h"

namespace tilescope::inline model::inline cpu {

/// What stays the same through a run, and is needed to describe its moments.
struct Setting {
    Setting(std::shared_ptr<const Nest> shown, Cpu machine);

    std::shared_ptr<const Nest> nest;
    Cpu cpu;
    MemoryAtlas atlas;
    Printer printer;
    SiteTable sites;

    [[nodiscard]] const Site& siteOf(const Executed& executed) const
    {
        return executed.statement ? sites.of(*executed.statement) : sites.of(*executed.branch);
    }
};

/// Fills in the frame's arrays, levels and current line.
void describeMemory(const Setting& setting, const Moment& moment, CacheFrame& frame);
/// Adds, as coarse patches, what the run touched before the lines that the frame shows one by one.
/// In an estimated frame it also fills the outer levels. Needs the arrays and levels.
void describePast(const Setting& setting, const Moment& moment, CacheFrame& frame);
/// Fills in the arithmetic. Needs the levels.
void describeOperands(const Setting& setting, const Moment& moment, CacheFrame& frame);
/// Fills in the sentences that say why the access hit or missed. Needs the levels.
void explainAccess(const Setting& setting, const Moment& moment, CacheFrame& frame);

/// Which of the frame's slots of a level holds an address; -1 if none does.
[[nodiscard]] int slotHolding(const Setting& setting, const Moment& moment, int level,
                              std::int64_t address);

} // namespace tilescope::inline model::inline cpu
