#pragma once

#include "core/model/cpu/playback/played_run.h"
#include "core/model/element_history.h"

namespace tilescope::inline model::inline cpu {

/// Watches one element and its line through the snapshots of a run, and words what happens to them.
class LineFollower {
public:
    /// Of an array that each core has a copy of, it follows that of `owner`. The run must outlive
    /// it.
    LineFollower(const PlayedRun& run, const ArrayElement& element, int owner);

    /// Whether the access reads or writes the element.
    [[nodiscard]] bool isAccessedBy(const TracedAccess& access) const;
    /// Appends the snapshot's events. It must be given every snapshot, from the start of the run.
    void follow(const CacheSnapshot& snapshot, std::vector<ElementEvent>& events);
    /// The event of a snapshot that accesses the element, where the earlier ones were not followed.
    [[nodiscard]] ElementEvent accessAlone(const CacheSnapshot& snapshot) const;

private:
    /// The line's latest stay in one copy of the first level. A position is -1 until it happens.
    struct Stay {
        std::int64_t arrival = -1;
        std::int64_t departure = -1;
        std::int64_t lastAccess = -1; ///< To the element itself.
        std::int64_t fetchedFor = 0;
        bool isPrefetched = false;
    };

    [[nodiscard]] Stay& stayAt(const CacheSnapshot& snapshot, int core);
    [[nodiscard]] MessageArgument nameAtAddress(std::int64_t address) const;
    [[nodiscard]] Message onCore(int core, Message title) const;
    [[nodiscard]] ElementEvent accessOf(const CacheSnapshot& snapshot, bool knowsCause) const;
    [[nodiscard]] Message reasonForHit(const Stay& stay) const;
    [[nodiscard]] Message reasonForMiss(const CacheSnapshot& snapshot, const Stay& stay) const;
    [[nodiscard]] Message reasonForArrival(const CacheSnapshot& snapshot,
                                           const CacheEvent& event) const;
    [[nodiscard]] ElementEvent departureOf(const CacheSnapshot& snapshot,
                                           const CacheEvent& event) const;

    const PlaybackContext& m_context;
    std::int64_t m_address = 0;
    std::int64_t m_sizeBytes = 0;
    bool m_namesCores = false;
    std::map<const Cache*, Stay> m_stays;
};

} // namespace tilescope::inline model::inline cpu
