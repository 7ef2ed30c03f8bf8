#include "core/ir/simt/memory_checker.h"

#include "core/ir/rewriting.h"
#include "core/ir/simt/element_addresses.h"

#include <algorithm>
#include <ranges>

namespace tilescope::inline ir::inline simt {
namespace {

constexpr std::int64_t kRecordPageElements = 1024;
constexpr std::int64_t kMostRecordBytes = std::int64_t{1} << 29;

constexpr int kReads = static_cast<int>(KernelFault::Action::Reads);
constexpr int kWrites = static_cast<int>(KernelFault::Action::Writes);
constexpr int kAtomics = static_cast<int>(KernelFault::Action::UpdatesAtomically);

/// Plain writes are all ordered, or else there is a race, so the last one stands for all.
constexpr int recordCountOf(int action)
{
    return action == kWrites ? 1 : 2;
}

int actionOf(const LaneAccess& access)
{
    return access.isAtomic ? kAtomics : access.isWrite ? kWrites : kReads;
}

} // namespace

MemoryChecker::MemoryChecker(const Nest& nest)
    : m_nest(nest),
      m_addresses(nest, AddressMap::kGpuAlignmentBytes),
      m_histories(nest.arrays.size())
{
}

void MemoryChecker::startLaunch(const Kernel& kernel)
{
    m_kernel = &kernel;
    m_firstBlock = m_block + 1;
    const auto [entry, isNew] = m_writtenBy.try_emplace(&kernel, m_nest.arrays.size());
    if (isNew)
        for (const ArrayId array : arraysWrittenIn({kernel.root, 1}))
            entry->second[array] = true;
    m_isWritten = &entry->second;
}

void MemoryChecker::startBlock(std::int64_t block)
{
    m_block = m_firstBlock + block;
    m_tick = 0;
    m_barrierTick = 0;
    m_clocks.clear();
}

void MemoryChecker::syncWarps(const ThreadList& threads)
{
    ++m_tick;
    m_clocks.resize(m_kernel->threadCount());
    for (auto first = threads.begin(); first != threads.end();) {
        const auto end =
            std::lower_bound(first, threads.end(), (*first / kWarpSize + 1) * kWarpSize);
        std::array<std::uint32_t, kWarpSize> joined{};
        for (const int thread : std::span(first, end)) {
            for (int lane = 0; lane < kWarpSize; ++lane)
                joined[lane] = std::max(joined[lane], m_clocks[thread][lane]);
            joined[thread % kWarpSize] = m_tick;
        }
        for (; first != end; ++first)
            m_clocks[*first] = joined;
    }
}

bool MemoryChecker::isFull() const
{
    return m_bytes > kMostRecordBytes;
}

/// Earlier launches are over, and another block has its own shared memory.
inline bool MemoryChecker::isCurrent(const Record& record, bool isShared) const
{
    return record.block >= (isShared ? m_block : m_firstBlock);
}

inline bool MemoryChecker::happensBefore(const Record& earlier, int thread) const
{
    if (earlier.block != m_block)
        return false;
    const int other = earlier.thread;
    return other == thread || earlier.tick < m_barrierTick ||
           (!m_clocks.empty() && other / kWarpSize == thread / kWarpSize &&
            earlier.tick < m_clocks[thread][other % kWarpSize]);
}

/// What races with an access also races with a later one that follows it, so that one replaces it.
/// Of accesses that are not ordered, it keeps two that as few barriers as possible can cover.
inline void MemoryChecker::remember(Record* pair, const Record& now, bool isShared) const
{
    for (Record& kept : std::span(pair, 2)) {
        if (!isCurrent(kept, isShared) || happensBefore(kept, now.thread)) {
            kept = now;
            return;
        }
    }
    if (pair[0].block == m_block && pair[1].block == m_block &&
        pair[0].thread / kWarpSize == pair[1].thread / kWarpSize)
        pair[1] = now;
}

inline MemoryChecker::Record* MemoryChecker::recordsAt(Pages& pages, std::int64_t element,
                                                       int count)
{
    const auto page = static_cast<std::size_t>(element) / kRecordPageElements;
    if (page >= pages.size())
        pages.resize(page + 1);
    if (pages[page].empty()) {
        pages[page].resize(kRecordPageElements * count);
        m_bytes += std::ssize(pages[page]) * static_cast<std::int64_t>(sizeof(Record));
    }
    return &pages[page][static_cast<std::size_t>(element) % kRecordPageElements * count];
}

KernelFault MemoryChecker::faultAt(KernelFault::Kind kind, const LaneAccess& access,
                                   int thread) const
{
    KernelFault fault{
        .kind = kind,
        .parties = {{coordinatesOf(m_block - m_firstBlock, m_kernel->grid),
                     coordinatesOf(thread, m_kernel->block),
                     static_cast<KernelFault::Action>(actionOf(access)), access.reference.span}},
        .array = access.reference.array,
        .subscripts = m_nest.arrays[access.reference.array].extents};
    std::int64_t rest = access.elements[thread].integer;
    for (std::int64_t& subscript : std::views::reverse(fault.subscripts)) {
        const std::int64_t extent = subscript;
        subscript = rest % extent;
        rest /= extent;
    }
    return fault;
}

KernelFault MemoryChecker::raceWith(const Record& earlier, int action, const LaneAccess& access,
                                    int thread) const
{
    KernelFault fault = faultAt(KernelFault::Kind::Race, access, thread);
    fault.parties.insert(fault.parties.begin(),
                         {coordinatesOf(earlier.block - m_firstBlock, m_kernel->grid),
                          coordinatesOf(earlier.thread, m_kernel->block),
                          static_cast<KernelFault::Action>(action), m_sites[earlier.site]->span});
    return fault;
}

std::optional<KernelFault> MemoryChecker::checkOrder(const LaneAccess& access)
{
    const bool isShared = m_nest.arrays[access.reference.array].space == Space::Shared;
    const auto [site, isNew] = m_siteNumbers.try_emplace(&access.reference, m_sites.size());
    if (isNew)
        m_sites.push_back(&access.reference);
    History& history = m_histories[access.reference.array];
    const int own = actionOf(access);
    for (const int thread : access.threads) {
        const std::int64_t element = access.elements[thread].integer;
        const auto page = static_cast<std::size_t>(element) / kRecordPageElements;
        bool isWritten = false;
        for (const int action : {kWrites, kAtomics, kReads}) {
            if ((action == kReads && own == kReads) || page >= history[action].size() ||
                history[action][page].empty())
                continue;
            const int count = recordCountOf(action);
            for (const Record& earlier :
                 std::span(recordsAt(history[action], element, count), count)) {
                if (!isCurrent(earlier, isShared))
                    continue;
                isWritten = isWritten || action != kReads;
                if ((action != kAtomics || own != kAtomics) && !happensBefore(earlier, thread))
                    return raceWith(earlier, action, access, thread);
            }
        }
        if (isShared && !access.isWrite && !isWritten)
            return faultAt(KernelFault::Kind::Uninitialized, access, thread);
        if (access.isAtomic && !access.isWrite)
            continue;
        const Record now{m_block, m_tick, static_cast<std::uint32_t>(thread), site->second};
        Record* kept = recordsAt(history[own], element, recordCountOf(own));
        if (own == kWrites)
            *kept = now;
        else
            remember(kept, now, isShared);
    }
    return std::nullopt;
}

std::optional<KernelFault> MemoryChecker::check(const LaneAccess& access, int elementsPerRequest)
{
    const ArrayId array = access.reference.array;
    if (elementsPerRequest > 1) {
        const ElementAddresses addresses(m_nest.arrays[array], m_addresses.placementOf(array));
        const int bytes = elementsPerRequest * sizeBytes(access.reference.type);
        for (const int thread : access.threads)
            if (addresses.of(access.elements[thread].integer) % bytes != 0)
                return faultAt(KernelFault::Kind::Misaligned, access, thread);
    }
    if (!(*m_isWritten)[array] && m_nest.arrays[array].space != Space::Shared)
        return std::nullopt;
    return checkOrder(access);
}

} // namespace tilescope::inline ir::inline simt
