#pragma once

#include "core/machine/machine.h"
#include "core/model/cache/divisor.h"
#include "core/model/cache/walker.h"

#include <algorithm>
#include <cstdlib>

namespace tilescope {

/// Feeds sweeps to a Hierarchy or a QuickHierarchy, and leaves out the accesses that would change
/// nothing: while no stream moves to another line and all those lines are in the first level, one
/// iteration leaves the cache just as the last one did. So level 0's own count of accesses is
/// short.
class Player {
public:
    explicit Player(const CacheLevel& first)
        : m_lineBytes(first.lineBytes),
          m_sureLines(first.replacement == CacheLevel::Replacement::Lru && first.writesBack &&
                              first.allocatesOnWrite &&
                              first.prefetcher == CacheLevel::Prefetcher::None
                          ? first.ways
                          : 0)
    {
    }

    template <typename Memory>
    void play(const Sweep& sweep, Memory& memory, int core)
    {
        if (sweep.streams.empty())
            return;
        const bool maySkip = prepare(sweep);
        const bool settlesAtOnce = std::ssize(m_streams) <= m_sureLines;
        for (std::int64_t row = 0; row < sweep.rows; ++row) {
            for (std::int64_t iteration = 0; iteration < sweep.iterations;) {
                bool isQuiet = true;
                for (const Stream& stream : m_streams) {
                    isQuiet &= memory.access(stream.address + iteration * stream.strideBytes,
                                             stream.isWrite, core, stream.slot);
                }
                iteration += maySkip && (isQuiet || settlesAtOnce) ? stayOf(iteration) : 1;
            }
            for (Stream& stream : m_streams)
                stream.address += stream.rowStrideBytes;
        }
    }

private:
    struct Mover {
        const Stream* stream;
        Divisor stepBytes;
    };

    /// Says whether every stream stays in a line for two iterations or more.
    bool prepare(const Sweep& sweep)
    {
        m_streams = sweep.streams;
        m_movers.clear();
        for (const Stream& stream : m_streams) {
            if (2 * std::abs(stream.strideBytes) > m_lineBytes.value())
                return false;
            if (stream.strideBytes != 0)
                m_movers.push_back({&stream, Divisor(std::abs(stream.strideBytes))});
        }
        return true;
    }

    /// For how many iterations, from this one on, every stream stays in its line.
    [[nodiscard]] std::int64_t stayOf(std::int64_t iteration) const
    {
        std::int64_t further = kIndexLimit;
        for (const auto& [stream, stepBytes] : m_movers) {
            const std::int64_t offset =
                m_lineBytes.remainder(stream->address + iteration * stream->strideBytes);
            const std::int64_t room =
                stream->strideBytes > 0 ? m_lineBytes.value() - 1 - offset : offset;
            further = std::min(further, stepBytes.quotient(room));
        }
        return further + 1;
    }

    Divisor m_lineBytes;
    /// So many lines, touched in turn, are all in the cache afterwards, whatever their sets.
    std::int64_t m_sureLines;
    std::vector<Stream> m_streams;
    std::vector<Mover> m_movers;
};

} // namespace tilescope
