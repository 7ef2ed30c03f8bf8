#include "core/model/locality/line_use.h"

#include <algorithm>
#include <map>

namespace tilescope::inline model::inline locality {
namespace {

void addExample(FetchedLines& use, const FetchedLines::Mask& mask)
{
    if (use.examples.size() == FetchedLines::kMostExamples)
        use.examples.erase(use.examples.begin());
    use.examples.push_back(mask);
}

} // namespace

void FetchedLines::add(const FetchedLines& later)
{
    lines += later.lines;
    usedLines += later.usedLines;
    for (const Mask& mask : later.examples)
        addExample(*this, mask);
}

std::int64_t maskGrainBytes(std::int64_t lineBytes)
{
    return ceilDiv(lineBytes, static_cast<std::int64_t>(FetchedLines::Mask().size()));
}

LineUseMeter::LineUseMeter(const CacheLevel& level, std::size_t references)
    : m_cache(level),
      m_lineBytes(level.lineBytes),
      m_grainBytes(maskGrainBytes(level.lineBytes)),
      m_uses(references)
{
}

void LineUseMeter::close(const ResidentLine& resident)
{
    FetchedLines& use = m_uses[resident.fetcher];
    ++use.lines;
    use.usedLines += static_cast<double>(resident.used.count()) /
                     static_cast<double>(ceilDiv(m_lineBytes, m_grainBytes));
    addExample(use, resident.used);
}

void LineUseMeter::access(ReferenceId reference, std::int64_t address, int bytes)
{
    const std::int64_t line = m_cache.lineOf(address);
    if (const int way = m_cache.wayOf(line); way >= 0) {
        m_cache.touch(m_cache.place(line, way));
    } else {
        Way& victim = m_cache.place(line, m_cache.victimFor(line));
        if (!victim.isEmpty())
            close(m_residents.extract(victim.line).mapped());
        m_cache.fill(victim, line);
        m_residents[line].fetcher = reference;
    }
    FetchedLines::Mask& used = m_residents[line].used;
    const std::int64_t first = m_cache.offsetOf(address);
    const std::int64_t last = (std::min(first + bytes, m_lineBytes) - 1) / m_grainBytes;
    for (std::int64_t bit = first / m_grainBytes; bit <= last; ++bit)
        used.set(bit);
}

std::vector<FetchedLines> LineUseMeter::finish(bool hasRunEnded)
{
    const std::vector<FetchedLines> left = m_uses;
    for (const auto& [line, resident] : std::map(m_residents.begin(), m_residents.end()))
        if (hasRunEnded || left[resident.fetcher].lines == 0)
            close(resident);
    // The lines that the end of the run cuts short are poor examples.
    for (std::size_t id = 0; id < left.size(); ++id)
        if (left[id].lines > 0)
            m_uses[id].examples = left[id].examples;
    return std::move(m_uses);
}

} // namespace tilescope::inline model::inline locality
