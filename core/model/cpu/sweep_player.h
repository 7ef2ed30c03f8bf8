#pragma once

#include "core/machine/machine.h"
#include "core/model/cpu/divisor.h"
#include "core/model/cpu/walker.h"

#include <algorithm>
#include <cstdlib>

namespace tilescope::inline model::inline cpu {

/// How many lines, accessed one after another, are guaranteed to be all in the cache afterwards,
/// whatever their sets.
[[nodiscard]] inline std::int64_t guaranteedLinesOf(const CacheLevel& first)
{
    const bool isUsual = first.replacement == CacheLevel::Replacement::Lru && first.writesBack &&
                         first.allocatesOnWrite && first.prefetcher == CacheLevel::Prefetcher::None;
    return isUsual ? first.ways : 0;
}

/// Feeds sweeps to a Hierarchy or a QuickHierarchy, and skips the accesses that would change
/// nothing: while no stream moves to another line and all those lines are in the first level, an
/// iteration leaves the cache as the previous one did. So level 0 counts too few accesses.
class SweepPlayer {
public:
    explicit SweepPlayer(const CacheLevel& first)
        : m_lineBytes(first.lineBytes), m_guaranteedLines(guaranteedLinesOf(first))
    {
    }

    template <typename Memory>
    void play(const AccessSweep& sweep, Memory& memory, int core)
    {
        if (sweep.streams.empty())
            return;
        const bool maySkip = prepare(sweep);
        for (std::int64_t row = 0; row < sweep.rows; ++row) {
            if (maySkip) {
                playChanges(sweep.iterations, memory, core);
            } else {
                for (std::int64_t iteration = 0; iteration < sweep.iterations; ++iteration)
                    playIteration(iteration, memory, core);
            }
            for (Stream& stream : m_streams)
                stream.address += stream.rowStrideBytes;
        }
    }

    /// Plays one row of at most 64 iterations on core 0. Each stream has a mask, with a bit for
    /// each iteration in which it makes its access.
    template <typename Memory>
    void playMasked(const AccessSweep& sweep, std::span<const std::uint64_t> masks, Memory& memory)
    {
        const std::uint64_t all = ~std::uint64_t{0} >> (kBatch - sweep.iterations);
        const std::uint64_t changes = prepare(sweep) ? (changesFrom(0).inBatch | 1) & all : all;
        const bool settlesAtOnce = std::ssize(m_streams) <= m_guaranteedLines;
        std::uint64_t toggles = 0;
        for (const std::uint64_t mask : masks)
            toggles |= mask ^ mask << 1;
        toggles &= all & ~changes;
        if (settlesAtOnce && std::popcount(toggles) > 2 * std::popcount(changes))
            toggles = firstsAndLasts(masks, changes, all);
        for (std::uint64_t due = changes | toggles; due != 0;) {
            const int next = std::countr_zero(due);
            due &= due - 1;
            bool isPlainHit = true;
            for (std::size_t at = 0; at < masks.size(); ++at) {
                const Stream& stream = m_streams[at];
                if (masks[at] >> next & 1)
                    isPlainHit &= memory.access(stream.address + next * stream.strideBytes,
                                                stream.isWrite, 0, stream.slot);
            }
            if (!isPlainHit && !settlesAtOnce)
                due |= std::uint64_t{2} << next & all;
        }
    }

private:
    static constexpr std::int64_t kBatch = 64;

    /// The iterations, counted from a batch's first, in which some stream enters another line.
    struct Changes {
        std::uint64_t inBatch = 0; ///< A bit for each.
        std::int64_t soonest = kIndexLimit;
    };
    struct MovingStream {
        const Stream* stream;
        Divisor stepBytes;
        /// If the stride divides the line size, a bit for each iteration that enters a new line,
        /// counted from the first such iteration. Otherwise 0.
        std::uint64_t changeMask;
    };

    /// The iterations in which a stream makes its first or its last access between two changes of
    /// line. Only a first access can miss, and only the last ones decide the final LRU order.
    static std::uint64_t firstsAndLasts(std::span<const std::uint64_t> masks, std::uint64_t changes,
                                        std::uint64_t all)
    {
        std::uint64_t found = 0;
        while (changes != 0) {
            const std::uint64_t begin = changes & -changes;
            changes -= begin;
            const std::uint64_t stretch = ((changes & -changes) - begin) & all;
            for (const std::uint64_t mask : masks)
                found |= (mask & stretch & -(mask & stretch)) | std::bit_floor(mask & stretch);
        }
        return found;
    }

    /// Returns whether repeating the iteration would change nothing.
    template <typename Memory>
    [[gnu::always_inline]] bool playIteration(std::int64_t iteration, Memory& memory, int core)
    {
        bool isPlainHit = true;
        for (const Stream& stream : m_streams) {
            isPlainHit &= memory.access(stream.address + iteration * stream.strideBytes,
                                        stream.isWrite, core, stream.slot);
        }
        return isPlainHit;
    }

    template <typename Memory>
    void playChanges(std::int64_t iterations, Memory& memory, int core)
    {
        const bool settlesAtOnce = std::ssize(m_streams) <= m_guaranteedLines;
        for (std::int64_t first = 0; first < iterations;) {
            const Changes changes = changesFrom(first);
            const std::uint64_t all =
                ~std::uint64_t{0} >> (kBatch - std::min(kBatch, iterations - first));
            bool isSettled = false;
            for (std::uint64_t due = (changes.inBatch | 1) & all; due != 0;) {
                const int next = std::countr_zero(due);
                due &= due - 1;
                isSettled = playIteration(first + next, memory, core) || settlesAtOnce;
                if (!isSettled)
                    due |= std::uint64_t{2} << next & all;
            }
            first += isSettled ? std::max(kBatch, changes.soonest) : kBatch;
        }
    }

    /// Sets up the sweep. Returns whether every stream stays in a line for at least two iterations.
    bool prepare(const AccessSweep& sweep)
    {
        m_streams = sweep.streams;
        m_movingStreams.clear();
        for (const Stream& stream : m_streams) {
            if (2 * std::abs(stream.strideBytes) > m_lineBytes.value())
                return false;
            if (stream.strideBytes == 0)
                continue;
            const Divisor step(std::abs(stream.strideBytes));
            std::uint64_t changeMask = step.remainder(m_lineBytes.value()) == 0 ? 1 : 0;
            for (std::int64_t gap = step.quotient(m_lineBytes.value()); gap < kBatch; gap *= 2)
                changeMask |= changeMask << gap;
            m_movingStreams.push_back({&stream, step, changeMask});
        }
        return true;
    }

    [[nodiscard]] Changes changesFrom(std::int64_t first) const
    {
        Changes changes;
        for (const auto& [stream, stepBytes, changeMask] : m_movingStreams) {
            const std::int64_t offset =
                m_lineBytes.remainder(stream->address + first * stream->strideBytes);
            std::int64_t room = stream->strideBytes > 0 ? m_lineBytes.value() - 1 - offset : offset;
            std::int64_t next = stepBytes.quotient(room) + 1;
            changes.soonest = std::min(changes.soonest, next);
            while (next < kBatch) {
                changes.inBatch |= (changeMask | 1) << next;
                room += m_lineBytes.value();
                next = changeMask != 0 ? kBatch : stepBytes.quotient(room) + 1;
            }
        }
        return changes;
    }

    Divisor m_lineBytes;
    std::int64_t m_guaranteedLines;
    std::vector<Stream> m_streams;
    std::vector<MovingStream> m_movingStreams;
};

} // namespace tilescope::inline model::inline cpu
