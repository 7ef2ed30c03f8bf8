#include "core/model/cpu/causes.h"

namespace tilescope::inline model::inline cpu {
namespace {

/// Few enough that a trace of scattered addresses wastes little memory.
constexpr std::uint64_t kPageLines = 16;
constexpr std::uint64_t kLowPages = 1 << 18;

} // namespace

MissCause MissClassifier::touch(std::int64_t line, bool allocates)
{
    const std::uint32_t entry = entryOf(line);
    const MissCause cause = m_entries[entry].causeOfMiss;
    if (cause == MissCause::Conflict) {
        unlink(entry, cause);
    } else if (!allocates) {
        m_entries[entry].causeOfMiss = MissCause::Capacity;
        return cause;
    } else if (m_freePlaces == 0) {
        unlink(m_entries[0].newer, MissCause::Capacity);
    }
    const std::uint32_t newest = m_entries[0].older;
    m_entries[entry] = {.newer = 0, .older = newest, .causeOfMiss = MissCause::Conflict};
    m_entries[newest].newer = entry;
    m_entries[0].older = entry;
    --m_freePlaces;
    return cause;
}

MissCause MissClassifier::take(std::int64_t line)
{
    const std::uint32_t entry = entryOf(line);
    const MissCause cause = m_entries[entry].causeOfMiss;
    if (cause == MissCause::Conflict)
        unlink(entry, MissCause::Capacity);
    else
        m_entries[entry].causeOfMiss = MissCause::Capacity;
    return cause;
}

void MissClassifier::invalidate(std::int64_t line)
{
    const std::uint32_t entry = entryOf(line);
    if (m_entries[entry].causeOfMiss == MissCause::Conflict)
        unlink(entry, MissCause::Coherence);
    else
        m_entries[entry].causeOfMiss = MissCause::Coherence;
}

std::uint32_t MissClassifier::entryOf(std::int64_t line)
{
    const std::uint64_t page = static_cast<std::uint64_t>(line) / kPageLines;
    if (page < kLowPages && page >= m_lowPageStarts.size())
        m_lowPageStarts.resize(page + 1);
    std::uint32_t& start = page < kLowPages ? m_lowPageStarts[page] : m_highPageStarts[page];
    if (start == 0) {
        start = m_entries.size();
        m_entries.resize(m_entries.size() + kPageLines);
    }
    return start + static_cast<std::uint64_t>(line) % kPageLines;
}

void MissClassifier::unlink(std::uint32_t entry, MissCause causeOfMiss)
{
    Entry& leaving = m_entries[entry];
    m_entries[leaving.newer].older = leaving.older;
    m_entries[leaving.older].newer = leaving.newer;
    leaving.causeOfMiss = causeOfMiss;
    ++m_freePlaces;
}

} // namespace tilescope::inline model::inline cpu
