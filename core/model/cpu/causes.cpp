#include "core/model/cpu/causes.h"

namespace tilescope::inline model::inline cpu {
namespace {

constexpr std::int64_t kPageLines = 256;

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
    const auto [page, isNew] = m_pageStarts.try_emplace(line / kPageLines, m_entries.size());
    if (isNew)
        m_entries.resize(m_entries.size() + kPageLines);
    return page->second + line % kPageLines;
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
