#pragma once

#include "core/ir/addresses.h"
#include "core/ir/simt/emulator.h"

#include <unordered_map>

namespace tilescope::inline ir::inline simt {

/// Finds races, reads of unwritten shared memory and misaligned accesses. For each element of the
/// arrays that a kernel writes, it keeps the last write, and two reads and two atomics that nothing
/// has superseded, after Flanagan and Freund, "FastTrack" (PLDI 2009). So its memory grows with
/// those arrays, and not with the run.
class MemoryChecker {
public:
    explicit MemoryChecker(const Nest& nest);

    /// The kernel must outlive the launch.
    void startLaunch(const Kernel& kernel);
    void startBlock(std::int64_t block);
    void passBarrier() { m_barrierTick = ++m_tick; }
    /// The threads of each warp among these wait for each other.
    void syncWarps(const ThreadList& threads);

    /// The first fault of an access whose elements are all in bounds, without its sentences.
    [[nodiscard]] std::optional<KernelFault> check(const LaneAccess& access,
                                                   int elementsPerRequest);
    /// Whether it has taken as much memory as it may.
    [[nodiscard]] bool isFull() const;

private:
    /// An earlier access.
    struct Record {
        std::int64_t block = 0; ///< Counts on through all launches, from 1.
        std::uint32_t tick = 0;
        std::uint32_t thread : 10 = 0;
        std::uint32_t site : 22 = 0; ///< In `m_sites`.
    };
    using Pages = std::vector<std::vector<Record>>;
    /// By `KernelFault::Action`: reads, writes and atomics.
    using History = std::array<Pages, 3>;

    [[nodiscard]] bool isCurrent(const Record& record, bool isShared) const;
    [[nodiscard]] bool happensBefore(const Record& earlier, int thread) const;
    void remember(Record* pair, const Record& now, bool isShared) const;
    [[nodiscard]] Record* recordsAt(Pages& pages, std::int64_t element, int count);
    [[nodiscard]] std::optional<KernelFault> checkOrder(const LaneAccess& access);
    [[nodiscard]] KernelFault faultAt(KernelFault::Kind kind, const LaneAccess& access,
                                      int thread) const;
    [[nodiscard]] KernelFault raceWith(const Record& earlier, int action, const LaneAccess& access,
                                       int thread) const;

    const Nest& m_nest;
    AddressMap m_addresses;
    const Kernel* m_kernel = nullptr;
    std::unordered_map<const Kernel*, std::vector<bool>> m_writtenBy;
    const std::vector<bool>* m_isWritten = nullptr; ///< By ArrayId, in this kernel.
    std::vector<History> m_histories;               ///< By ArrayId.
    std::vector<const Expr*> m_sites;
    std::unordered_map<const Expr*, std::uint32_t> m_siteNumbers;
    std::int64_t m_bytes = 0;

    std::int64_t m_firstBlock = 1;
    std::int64_t m_block = 0;
    /// Grows at each barrier of any kind, and starts again in each block.
    std::uint32_t m_tick = 0;
    std::uint32_t m_barrierTick = 0;
    /// For each thread, a vector clock over its warp: it follows all that a lane did before this
    /// tick. Empty until the block's first `__syncwarp`.
    std::vector<std::array<std::uint32_t, kWarpSize>> m_clocks;
};

} // namespace tilescope::inline ir::inline simt
