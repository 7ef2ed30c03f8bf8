#include "core/model/cpu/hierarchy.h"

#include <algorithm>
#include <utility>

namespace tilescope::inline model::inline cpu {

using EventKind = CacheEvent::Kind;

namespace {

bool isVictim(EventKind kind)
{
    return kind == EventKind::CleanVictim || kind == EventKind::DirtyVictim;
}

/// The address so many bytes on, or nothing if that is past either end of memory.
std::optional<std::int64_t> addressAhead(std::uint64_t address, std::int64_t bytes)
{
    const std::uint64_t ahead = address + static_cast<std::uint64_t>(bytes);
    if (bytes < 0 ? ahead > address : ahead < address)
        return std::nullopt;
    return static_cast<std::int64_t>(ahead);
}

} // namespace

int copiesAt(const Cpu& cpu, std::size_t level)
{
    int copies = 1;
    for (; level < cpu.levels.size(); ++level)
        copies = std::max(copies, cpu.levels[level].copiesFor(cpu.cores));
    return copies;
}

Hierarchy::Hierarchy(const Cpu& cpu, bool findsCauses) : m_cores(cpu.cores)
{
    for (const CacheLevel& rules : cpu.levels) {
        const int copies = copiesAt(cpu, m_levels.size());
        m_privateLevels += copies > 1 ? 1 : 0;
        if (rules.isExclusive && !m_levels.empty() && copies < std::ssize(m_levels[0].copies))
            m_hasSharedExclusiveLevel = true;
        Copy copy{Cache(rules)};
        if (findsCauses)
            copy.classifier.emplace(rules.lineCount());
        m_levels.push_back({rules, std::vector(copies, copy)});
    }
}

bool Hierarchy::access(std::int64_t address, bool isWrite, int core, int site,
                       std::vector<CacheEvent>* events)
{
    return serve(isWrite ? EventKind::Write : EventKind::Read, 0, address, {core, site, events});
}

int Hierarchy::copyNumber(int level, int core) const
{
    if (level >= m_privateLevels)
        return 0;
    const auto copies = static_cast<int>(m_levels[level].copies.size());
    return copies == m_cores ? core : core * copies / m_cores;
}

const Cache& Hierarchy::cacheAt(int level, int core) const
{
    return m_levels[level].copies[copyNumber(level, core)].cache;
}

std::int64_t Hierarchy::missesAt(int level, int site) const
{
    const std::vector<std::int64_t>& misses = m_levels[level].missesBySite;
    return site < std::ssize(misses) ? misses[site] : 0;
}

Hierarchy::Copy& Hierarchy::copyAt(int level, int core)
{
    return m_levels[level].copies[copyNumber(level, core)];
}

bool Hierarchy::serve(EventKind kind, int level, std::int64_t address, const Request& request)
{
    CacheEvent event{.kind = kind, .level = level, .core = request.core, .address = address};
    if (level == levelCount()) {
        if (request.events)
            request.events->push_back(event);
        return true;
    }
    Level& here = m_levels[level];
    Copy& copy = copyAt(level, request.core);
    const std::int64_t line = copy.cache.lineOf(address);
    const bool isDemand = kind == EventKind::Read || kind == EventKind::Write;
    const bool writes =
        kind == EventKind::Write || kind == EventKind::WriteBack || kind == EventKind::DirtyVictim;
    const bool allocates =
        here.rules.isExclusive ? isVictim(kind) : !writes || here.rules.allocatesOnWrite;

    event.set = copy.cache.setOf(line);
    event.way = copy.cache.wayOf(line);
    event.isHit = event.way >= 0;
    if (copy.classifier) {
        const MissCause cause = copy.classifier->touch(line, allocates);
        if (isDemand && !event.isHit)
            event.cause = cause;
    }
    if (!event.isHit && allocates)
        event.way = copy.cache.victimFor(line);
    // No other core can hold a line that is dirty here.
    bool mayBeShared = true;
    if (event.way >= 0) {
        Way& way = copy.cache.place(line, event.way);
        if (event.isHit) {
            copy.cache.touch(way);
        } else {
            event.evicted = way;
            copy.cache.fill(way, line);
        }
        mayBeShared = !way.isDirty || m_hasSharedExclusiveLevel;
        event.usesPrefetch = isDemand && way.isPrefetched;
        way.isPrefetched = kind == EventKind::Prefetch || (way.isPrefetched && !isDemand);
        way.isDirty = way.isDirty || (writes && here.rules.writesBack);
    }
    if (request.events)
        request.events->push_back(event);

    here.tally.accesses += isDemand ? 1 : 0;
    here.tally.usefulPrefetches += event.usesPrefetch ? 1 : 0;
    if (isDemand && !event.isHit)
        countMiss(event, request.site);
    if (level == 0 && m_privateLevels > 0 && mayBeShared && (writes || !event.isHit))
        keepCoherent(address, writes, request);
    if (!event.isHit && allocates)
        completeMiss(event, request);
    const bool passesOn = writes && (event.way < 0 || !here.rules.writesBack);
    if (passesOn)
        passWriteOn(event, request);
    if (isDemand && here.rules.prefetcher != CacheLevel::Prefetcher::None)
        prefetchAfter(event, request);
    return event.isHit && !passesOn && !event.usesPrefetch &&
           here.rules.prefetcher != CacheLevel::Prefetcher::Stride;
}

void Hierarchy::countMiss(const CacheEvent& event, int site)
{
    Level& here = m_levels[event.level];
    ++here.tally.misses;
    if (event.cause)
        ++here.tally.causes[static_cast<int>(*event.cause)];
    if (site >= std::ssize(here.missesBySite))
        here.missesBySite.resize(site + 1);
    ++here.missesBySite[site];
}

void Hierarchy::sendLine(EventKind kind, int level, int to, std::int64_t address,
                         const Request& request)
{
    const std::int64_t lineBytes = m_levels[level].rules.lineBytes;
    const std::int64_t partBytes = to < levelCount() ? m_levels[to].rules.lineBytes : lineBytes;
    if (partBytes >= lineBytes) {
        serve(kind, to, address, request);
        return;
    }
    const std::int64_t start = address - cacheAt(level).offsetOf(address);
    for (std::int64_t offset = 0; offset < lineBytes; offset += partBytes)
        serve(kind, to, start + offset, request);
}

bool Hierarchy::fetchLine(int level, std::int64_t address, const Request& request)
{
    if (isExclusive(level + 1))
        return takeLine(level + 1, address, request);
    sendLine(EventKind::Read, level, level + 1, address, request);
    return false;
}

bool Hierarchy::takeLine(int level, std::int64_t address, const Request& request)
{
    Copy& copy = copyAt(level, request.core);
    const std::int64_t line = copy.cache.lineOf(address);
    CacheEvent event{.level = level,
                     .core = request.core,
                     .address = address,
                     .set = copy.cache.setOf(line),
                     .way = copy.cache.wayOf(line)};
    event.isHit = event.way >= 0;
    if (copy.classifier) {
        const MissCause cause = copy.classifier->take(line);
        event.cause = event.isHit ? std::nullopt : std::optional(cause);
    }
    if (request.events)
        request.events->push_back(event);
    ++m_levels[level].tally.accesses;
    if (event.isHit)
        return std::exchange(copy.cache.place(line, event.way), Way()).isDirty;
    countMiss(event, request.site);
    return fetchLine(level, address, request);
}

void Hierarchy::dropFromExclusive(int level, std::int64_t address, int core)
{
    for (; isExclusive(level); ++level) {
        Copy& copy = copyAt(level, core);
        const std::int64_t line = copy.cache.lineOf(address);
        if (const int way = copy.cache.wayOf(line); way >= 0)
            copy.cache.place(line, way) = {};
        if (copy.classifier)
            copy.classifier->take(line);
    }
}

void Hierarchy::evict(int level, const Way& victim, const Request& request)
{
    LevelTally& tally = m_levels[level].tally;
    const std::int64_t address = cacheAt(level).addressOf(victim.line);
    ++tally.evictions;
    tally.writebacks += victim.isDirty ? 1 : 0;
    if (isExclusive(level + 1)) {
        tally.cleanVictims += victim.isDirty ? 0 : 1;
        serve(victim.isDirty ? EventKind::DirtyVictim : EventKind::CleanVictim, level + 1, address,
              request);
    } else if (victim.isDirty) {
        sendLine(EventKind::WriteBack, level, level + 1, address, request);
    }
}

void Hierarchy::completeMiss(const CacheEvent& event, const Request& request)
{
    if (event.kind == EventKind::WriteBack) {
        dropFromExclusive(event.level + 1, event.address, request.core);
    } else if (!isVictim(event.kind) && fetchLine(event.level, event.address, request)) {
        Cache& cache = copyAt(event.level, request.core).cache;
        if (m_levels[event.level].rules.writesBack)
            cache.place(cache.lineOf(event.address), event.way).isDirty = true;
        else
            passWriteOn({EventKind::WriteBack, event.level, event.core, event.address}, request);
    }
    if (!event.evicted.isEmpty())
        evict(event.level, event.evicted, request);
}

void Hierarchy::passWriteOn(const CacheEvent& event, const Request& request)
{
    LevelTally& tally = m_levels[event.level].tally;
    if (event.kind != EventKind::Write) {
        ++tally.writebacks;
        sendLine(EventKind::WriteBack, event.level, event.level + 1, event.address, request);
    } else {
        ++tally.passedWrites;
        tally.writeArounds += event.way < 0 ? 1 : 0;
        serve(EventKind::Write, event.level + 1, event.address, request);
    }
}

void Hierarchy::prefetchAfter(const CacheEvent& event, const Request& request)
{
    Level& here = m_levels[event.level];
    Copy& copy = copyAt(event.level, request.core);
    std::int64_t aheadBytes = 0;
    if (here.rules.prefetcher == CacheLevel::Prefetcher::NextLine) {
        // Tagged prefetching (Smith, 1982): a stream stays one line ahead once it has missed.
        if (!event.isHit || event.usesPrefetch)
            aheadBytes = here.rules.lineBytes;
    } else {
        if (request.site >= std::ssize(copy.strideTable))
            copy.strideTable.resize(request.site + 1);
        StrideEntry& strideEntry = copy.strideTable[request.site];
        const auto stride = static_cast<std::int64_t>(static_cast<std::uint64_t>(event.address) -
                                                      strideEntry.lastAddress);
        if (stride == 0)
            return;
        if (stride == strideEntry.strideBytes) {
            aheadBytes = stride > 0 ? std::max(stride, here.rules.lineBytes)
                                    : std::min(stride, -here.rules.lineBytes);
        }
        strideEntry = {event.address, strideEntry.lastAddress == -1 ? 0 : stride};
    }
    const std::optional<std::int64_t> target = addressAhead(event.address, aheadBytes);
    if (aheadBytes == 0 || !target || copy.cache.wayOf(copy.cache.lineOf(*target)) >= 0)
        return;
    ++here.tally.prefetches;
    serve(EventKind::Prefetch, event.level, *target, request);
}

void Hierarchy::keepCoherent(std::int64_t address, bool isWrite, const Request& request)
{
    const std::int64_t reachBytes = m_levels[m_privateLevels - 1].rules.lineBytes;
    if (isWrite) {
        m_lowestWritten = std::min(m_lowestWritten, address - reachBytes);
        m_highestWritten = std::max(m_highestWritten, address + reachBytes);
    }
    if (address < m_lowestWritten || address > m_highestWritten)
        return;
    for (int core = 0; core < m_cores; ++core) {
        bool isWrittenBack = false;
        int sharedLevel = 0;
        while (copyNumber(sharedLevel, core) != copyNumber(sharedLevel, request.core))
            ++sharedLevel;
        for (int level = 0; level < sharedLevel; ++level) {
            Copy& copy = copyAt(level, core);
            const std::int64_t line = copy.cache.lineOf(address);
            const int found = copy.cache.wayOf(line);
            if (found < 0)
                continue;
            Way& way = copy.cache.place(line, found);
            const Way before = way;
            way.isDirty = false;
            if (isWrite) {
                way = {};
                ++m_levels[level].tally.invalidations;
                if (copy.classifier)
                    copy.classifier->invalidate(line);
                if (request.events) {
                    request.events->push_back({EventKind::Invalidate, level, core, address, true,
                                               copy.cache.setOf(line), found, before});
                }
            }
            // The innermost dirty copy is the newest. It goes to the level that both cores share.
            if (before.isDirty && !isWrittenBack) {
                isWrittenBack = true;
                ++m_levels[level].tally.writebacks;
                sendLine(isExclusive(sharedLevel) ? EventKind::DirtyVictim : EventKind::WriteBack,
                         level, sharedLevel, address, {core, request.site, request.events});
            }
        }
    }
}

} // namespace tilescope::inline model::inline cpu
