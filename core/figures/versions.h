#pragma once

#include "core/experiment/reference/live_verdict.h"
#include "core/experiment/scores.h"
#include "core/experiment/version.h"

// Versions side by side: the rows of their table, and their charts. Two figures are compared only
// if the programs give the same results, at the same sizes, on the same machine.

namespace tilescope::inline figures {

struct VersionRow {
    Version version;
    Message name;           ///< Also for a version that is not kept.
    bool isCurrent = false; ///< It is what the editor holds.
    /// From 1, and equal in rows that have the same program. It is 0 if all rows do.
    int programNumber = 0;

    // `countVersions` fills in the rest.
    std::shared_ptr<const Study> study; ///< Null if the version has an error.
    Metrics scores;
    /// Why it has no study or no scores, what is wrong with it, or how its results differ.
    Message remark;
    bool isFaulty = false; ///< It has an error, a fault, or other results than its own reference.
    /// The first row that is known to compute the same results. It may be this row itself.
    std::size_t sameAs = 0;
    /// What emulating it beside each of these studies found, so that it need not be done again.
    std::vector<std::pair<std::weak_ptr<const Study>, std::shared_ptr<const LiveVerdict>>> verdicts;

    [[nodiscard]] bool isKept() const { return !version.name.empty(); }
};

using VersionRows = std::vector<VersionRow>;

/// A row for each version, and one for `current` unless it is among them. Versions without a name
/// are runs that are not kept; the run of `current` goes into its row.
[[nodiscard]] VersionRows listVersions(const std::vector<Version>& versions,
                                       const Experiment& current);

struct VersionCounting {
    Scale scale = Scale::Watched;
    /// If there is none, the versions are compared, but the model counts nothing.
    std::optional<Effort> effort = Effort::BestKnown;
    /// If not null, each version is counted at this study's problem sizes and on its machine, as
    /// far as it has those sizes and that kind of machine.
    std::shared_ptr<const Study> common;
    StudyOptions options;
};

/// Schedules and counts each row, and finds which of them compute the same results. What `earlier`
/// knows of a version is used again. It fails only if it is cancelled.
[[nodiscard]] Result<VersionRows> countVersions(VersionRows rows, const VersionCounting& counting,
                                                const VersionRows& earlier = {},
                                                const Progress& progress = {});

/// One entry for each score that any row has.
[[nodiscard]] Metrics scoresAmong(const VersionRows& rows);

/// "N = 16, T = 4", and the input data unless it is random.
[[nodiscard]] Message countedSizesOf(const VersionRow& row);
/// "N = 1024, T = 64, 2 threads", for one of the row's runs.
[[nodiscard]] Message conditionsOf(const VersionRow& row, const KeptRun& run);

/// A bar for each row that has this score.
[[nodiscard]] Figure versionCountsFigure(const VersionRows& rows, std::string_view score);
/// A bar for each real run.
[[nodiscard]] Figure versionTimesFigure(const VersionRows& rows);

/// A line for each score and each run, with its source, its sizes and its machine or computer.
[[nodiscard]] std::string csvOf(const VersionRows& rows);

} // namespace tilescope::inline figures
