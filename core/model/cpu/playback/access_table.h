#pragma once

#include "core/model/cpu/playback/played_run.h"

namespace tilescope::inline model::inline cpu {

/// Where a row lies. One access of the program may make several rows at a level, or none.
struct RowPlace {
    std::int64_t position = 0; ///< Of that access, in the playback.
    int event = 0;             ///< Among all the `CacheEvent`s of that access.

    auto operator<=>(const RowPlace&) const = default;
};

/// One row of the textbook's table: a request that reaches a cache level, and what it does there.
struct AccessRow {
    RowPlace place;
    CacheEvent event;
    std::string element;    ///< The one at the address. In an address trace, its region.
    std::string iteration;  ///< "i = 4, j = 12". Empty in an address trace.
    std::uint64_t line = 0; ///< The address divided by the line size: the block address.
    std::uint64_t tag = 0;
    std::int64_t offset = 0;
    std::string victim; ///< The elements in `event.evicted`. Empty in an address trace.
    std::uint64_t victimAddress = 0;
    std::uint64_t victimTag = 0;
    /// Where the simulation began, with empty caches. Unless that is 0, the outcome is an
    /// estimate, and a miss has no cause.
    std::int64_t start = 0;

    /// Whether it is one of the level's `accesses`, and so a hit or a miss.
    [[nodiscard]] bool isCounted() const { return event.kind <= CacheEvent::Kind::Write; }
    [[nodiscard]] bool isMiss() const { return isCounted() && !event.isHit; }
};

struct RowFilter {
    int level = 0;
    bool onlyMisses = false;
};

/// Consecutive rows, and the accesses that they stand for.
struct RowWindow {
    std::vector<AccessRow> rows;
    Range positions{0, -1};
    bool isCutShort = false; ///< It has too few rows, since the search for more was given up.
};

/// The table of the accesses of a CPU's playback. Rows are made when they are asked for, so a run
/// may have any length. Several threads may use it.
class AccessTable {
public:
    /// How many accesses `window` looks through in each direction.
    static constexpr std::int64_t kMostSearched = 2'000'000;

    explicit AccessTable(std::unique_ptr<PlayedRun> run) : m_run(std::move(run)) {}
    [[nodiscard]] static Result<std::shared_ptr<AccessTable>> of(const ModelInput& input,
                                                                 const Progress& progress = {});

    [[nodiscard]] std::int64_t length() const { return m_run->length; }
    [[nodiscard]] const Cpu& cpu() const { return m_run->context.cpu; }
    [[nodiscard]] bool isOfTrace() const { return m_run->context.recorded != nullptr; }
    [[nodiscard]] bool usesSeveralCores() const { return m_run->parallel.has_value(); }

    /// `count` rows, starting `shift` rows after the first one at or after `anchor`. Near an end of
    /// the table it moves so that it is full.
    [[nodiscard]] Result<RowWindow> window(RowFilter filter, RowPlace anchor, std::int64_t shift,
                                           std::int64_t count, const Progress& progress = {});
    /// Visits the rows of these positions until `visit` returns false. With `isExact` it simulates
    /// from the start of the run, however long that takes.
    [[nodiscard]] Result<void> visitRows(RowFilter filter, Range positions, bool isExact,
                                         const std::function<bool(const AccessRow&)>& visit,
                                         const Progress& progress = {});
    /// As `Playback::prepare`: afterwards, more rows are exact.
    [[nodiscard]] Result<void> prepare(const Progress& progress)
    {
        return m_run->history.prepare(progress);
    }

private:
    [[nodiscard]] AccessRow rowOf(const CacheSnapshot& snapshot, int event) const;
    /// Visits only the places of rows, which is much quicker.
    [[nodiscard]] Result<void>
    visitPlaces(RowFilter filter, Range positions, bool isExact,
                const std::function<bool(const CacheSnapshot&, RowPlace)>& visit,
                const Progress& progress);
    /// Up to `count` places before `anchor`, in order.
    [[nodiscard]] Result<std::vector<RowPlace>>
    placesBefore(RowFilter filter, RowPlace anchor, std::int64_t count, const Progress& progress);

    std::unique_ptr<PlayedRun> m_run;
    std::mutex m_mutex; ///< Guards the run's current snapshot.
};

} // namespace tilescope::inline model::inline cpu
