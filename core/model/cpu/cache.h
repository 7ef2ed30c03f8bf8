#pragma once

#include "core/machine/machine.h"
#include "core/model/cpu/divisor.h"

#include <random>

namespace tilescope::inline model::inline cpu {

/// One way of a set, which holds one line.
struct Way {
    static constexpr std::int64_t kEmpty = -1;

    std::int64_t line = kEmpty; ///< Its address divided by the line size.
    /// The time of the line's last use or, under FIFO, of its arrival. 0 if the way is empty.
    std::uint64_t stamp : 62 = 0;
    bool isDirty : 1 = false;
    bool isPrefetched : 1 = false; ///< Came by a prefetch, and has not been used since.

    [[nodiscard]] bool isEmpty() const { return stamp == 0; }
};

/// The sets and ways of one cache, and its replacement policy. It knows nothing of other levels.
class Cache {
public:
    explicit Cache(const CacheLevel& level);

    [[nodiscard]] std::int64_t setOf(std::int64_t line) const { return m_sets.remainder(line); }
    [[nodiscard]] std::int64_t lineOf(std::int64_t address) const
    {
        return m_lineBytes.quotient(address);
    }
    /// Addresses are taken as unsigned, so those of a trace may use all 64 bits.
    [[nodiscard]] std::int64_t addressOf(std::int64_t line) const
    {
        return static_cast<std::int64_t>(static_cast<std::uint64_t>(line) * m_lineBytes.value());
    }
    [[nodiscard]] std::int64_t offsetOf(std::int64_t address) const
    {
        return m_lineBytes.remainder(address);
    }

    [[nodiscard]] Way wayAt(std::int64_t set, std::int64_t way) const;
    /// How many lines of the set are newer than the one in this way: 0 for the newest. Under
    /// tree PLRU it is the order that the tree believes, so the oldest is the next victim.
    [[nodiscard]] int ageOf(std::int64_t set, std::int64_t way) const;
    /// The way that holds the line, or -1.
    [[nodiscard]] int wayOf(std::int64_t line) const;

    /// The way must hold a line of that set, or come from `victimFor`.
    [[nodiscard]] Way& place(std::int64_t line, int way)
    {
        return m_ways[firstWayOf(setOf(line)) + way];
    }
    /// Updates the replacement order after a hit.
    void touch(Way& way);
    /// The way that a new line takes: the first empty one, or else the policy's choice.
    [[nodiscard]] int victimFor(std::int64_t line);
    void fill(Way& way, std::int64_t line);

private:
    static constexpr std::int32_t kUnusedSet = -1;

    /// Where a set starts in `m_ways`, or `kUnusedSet`.
    [[nodiscard]] std::int64_t firstWayOf(std::int64_t set) const
    {
        return set < std::ssize(m_firstWays) ? m_firstWays[set] : kUnusedSet;
    }
    /// Makes each node of the tree above this way point away from it.
    void protect(const Way& way);

    Divisor m_lineBytes;
    Divisor m_sets;
    int m_wayCount;
    CacheLevel::Replacement m_replacement;
    /// The ways of only those sets that have been used, in the order of first use. That keeps the
    /// copy of a large cache cheap in a small run, wherever its addresses lie.
    std::vector<Way> m_ways;
    std::vector<std::int32_t> m_firstWays; ///< By set, up to the highest one used.
    /// For tree PLRU, in step with `m_ways`: each set's binary tree, with node 1 as the root and
    /// nodes 2n and 2n + 1 below node n. A node is 1 if the victim is in its right half.
    std::vector<std::uint8_t> m_trees;
    std::uint64_t m_clock = 0;
    std::minstd_rand m_random;
};

} // namespace tilescope::inline model::inline cpu
