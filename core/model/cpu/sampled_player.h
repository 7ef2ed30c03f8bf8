#pragma once

#include "core/model/cpu/sweep_player.h"

#include <unordered_map>

namespace tilescope::inline model::inline cpu {

/// A sample of one in every `samplingPeriod` blocks of memory. A block is as long as the longest
/// line, and both numbers are powers of two.
struct BlockSample {
    std::int64_t blockBytes = 64;
    std::int64_t samplingPeriod = 16;

    [[nodiscard]] std::int64_t periodBytes() const { return blockBytes * samplingPeriod; }
    /// The sampled block is not block 0 of a period. That one is not typical, since all arrays of a
    /// round size start and end there.
    [[nodiscard]] bool contains(std::int64_t address) const
    {
        return (address & (periodBytes() - blockBytes)) == (samplingPeriod / 2 + 1) * blockBytes;
    }
};

/// Feeds the caches only those accesses of a sweep that fall in a BlockSample, in order. It skips
/// the others and, like SweepPlayer, the accesses that would change nothing.
class SampledPlayer {
public:
    SampledPlayer(const CacheLevel& first, BlockSample sample, std::size_t slots)
        : m_sample(sample),
          m_lineBytes(first.lineBytes),
          m_guaranteedLines(guaranteedLinesOf(first)),
          m_lastTables(slots),
          m_accessesBySlot(slots)
    {
    }

    /// `access(address, isWrite, slot)` must return what `Hierarchy::access` returns.
    template <typename Access>
    void play(const AccessSweep& sweep, const Access& access)
    {
        if (sweep.rows == 1 && sweep.iterations == 1) {
            playOnce(sweep, access);
            return;
        }
        m_cursors.resize(sweep.streams.size());
        for (std::size_t at = 0; at < m_cursors.size(); ++at)
            m_cursors[at] = {sweep.streams[at], tableFor(sweep.streams[at])};
        for (std::int64_t row = 0; row < sweep.rows && !m_cursors.empty(); ++row) {
            m_active.clear();
            std::int64_t first = sweep.iterations;
            for (Cursor& cursor : m_cursors) {
                seek(cursor, 0, sweep.iterations);
                first = std::min(first, cursor.begin);
                if (cursor.begin < sweep.iterations)
                    m_active.push_back(&cursor);
            }
            while (first < sweep.iterations)
                first = playFrom(first, sweep.iterations, access);
            for (Cursor& cursor : m_cursors)
                cursor.stream.address += cursor.stream.rowStrideBytes;
            m_steps += 1 + std::ssize(m_cursors);
        }
    }

    /// The accesses that fell in the sample, including those skipped as changing nothing.
    [[nodiscard]] std::span<const std::int64_t> accessesBySlot() const { return m_accessesBySlot; }
    /// The work done so far: how many times a stream was examined.
    [[nodiscard]] std::int64_t steps() const { return m_steps; }

private:
    static constexpr std::int32_t kNever = 1 << 30;

    /// For one start address in the period: the iterations until a stream enters the sample, and
    /// then the iterations that it stays in that line.
    struct Visit {
        std::int32_t wait = 0;
        std::int32_t stay = 0; ///< 0 until it is worked out.
    };
    struct Cursor {
        Stream stream;
        Visit* table = nullptr;
        /// The stream is in one sampled line for the iterations `begin <= i < end`.
        std::int64_t begin = 0;
        std::int64_t end = 0;
    };

    Visit* tableFor(const Stream& stream)
    {
        auto& [strideBytes, table] = m_lastTables[stream.slot];
        if (!table || strideBytes != stream.strideBytes) {
            strideBytes = stream.strideBytes;
            // Strides longer than a line share a table if they are equal modulo the period.
            const std::int64_t key =
                std::abs(strideBytes) <= m_lineBytes
                    ? strideBytes
                    : floorMod(strideBytes, m_sample.periodBytes()) + m_sample.periodBytes();
            table = m_tables.try_emplace(key, m_sample.periodBytes()).first->second.data();
        }
        return table;
    }

    [[gnu::noinline]] Visit visitFrom(std::int64_t address, std::int64_t strideBytes)
    {
        if (strideBytes % m_sample.periodBytes() == 0 && !m_sample.contains(address))
            return {kNever, 1};
        std::int32_t wait = 0;
        for (; !m_sample.contains(address); address += strideBytes) {
            if (++wait > m_sample.periodBytes())
                return {kNever, 1};
        }
        if (strideBytes == 0)
            return {0, kNever};
        const std::int64_t offset = address & (m_lineBytes - 1);
        const std::int64_t room = strideBytes > 0 ? m_lineBytes - 1 - offset : offset;
        return {wait, static_cast<std::int32_t>(room / std::abs(strideBytes) + 1)};
    }

    /// Finds the cursor's next visit to a sampled line, from iteration `from` on.
    [[gnu::always_inline]] void seek(Cursor& cursor, std::int64_t from, std::int64_t iterations)
    {
        const std::int64_t address = cursor.stream.address + from * cursor.stream.strideBytes;
        Visit& visit = cursor.table[address & (m_sample.periodBytes() - 1)];
        if (visit.stay == 0)
            visit = visitFrom(address, cursor.stream.strideBytes);
        cursor.begin = std::min(iterations, from + visit.wait);
        cursor.end = std::min(iterations, cursor.begin + visit.stay);
        m_accessesBySlot[cursor.stream.slot] += cursor.end - cursor.begin;
    }

    template <typename Access>
    void playOnce(const AccessSweep& sweep, const Access& access)
    {
        for (const Stream& stream : sweep.streams) {
            if (m_sample.contains(stream.address)) {
                access(stream.address, stream.isWrite, stream.slot);
                ++m_accessesBySlot[stream.slot];
            }
        }
    }

    /// Plays iterations from `first` until some stream enters or leaves a sampled line. Returns the
    /// next iteration that has an access in the sample.
    template <typename Access>
    std::int64_t playFrom(std::int64_t first, std::int64_t iterations, const Access& access)
    {
        std::int64_t end = iterations;
        for (std::int64_t iteration = first; iteration < end; ++iteration) {
            bool isPlainHit = true;
            std::int64_t lines = 0;
            for (const Cursor* cursor : m_active) {
                const bool isIn = cursor->begin <= first;
                end = std::min(end, isIn ? cursor->end : cursor->begin);
                if (!isIn)
                    continue;
                const Stream& stream = cursor->stream;
                isPlainHit &= access(stream.address + iteration * stream.strideBytes,
                                     stream.isWrite, stream.slot);
                ++lines;
            }
            m_steps += 2 + std::ssize(m_active) + lines;
            if (isPlainHit || lines <= m_guaranteedLines)
                break;
        }
        std::int64_t next = iterations;
        for (Cursor* cursor : m_active) {
            if (cursor->end == end && end < iterations)
                seek(*cursor, end, iterations);
            next = std::min(next, std::max(end, cursor->begin));
        }
        return next;
    }

    BlockSample m_sample;
    std::int64_t m_lineBytes;
    std::int64_t m_guaranteedLines;
    std::unordered_map<std::int64_t, std::vector<Visit>> m_tables; ///< By stride, then by place.
    std::vector<std::pair<std::int64_t, Visit*>> m_lastTables;     ///< By slot, with its stride.
    std::vector<Cursor> m_cursors;
    std::vector<Cursor*> m_active; ///< The cursors that meet the sample in this row.
    std::vector<std::int64_t> m_accessesBySlot;
    std::int64_t m_steps = 0;
};

} // namespace tilescope::inline model::inline cpu
