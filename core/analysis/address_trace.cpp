#include "core/analysis/address_trace.h"

#include <array>
#include <bit>
#include <fmt/format.h>
#include <ranges>

namespace tilescope::inline analysis {
namespace {

constexpr int kMostLinesAfterMark = (1 << 16) - 1;

} // namespace

std::string addressText(std::uint64_t address)
{
    return fmt::format("{:#x}", address);
}

std::uint32_t AddressTrace::touch(std::uint64_t first, std::uint64_t last)
{
    const auto [found, isNew] = m_pagePositions.try_emplace(first / kPageBytes, m_pages.size());
    if (isNew)
        m_pages.push_back({first / kPageBytes});
    Page& page = m_pages[found->second];
    page.lowestOffset = std::min(page.lowestOffset, static_cast<int>(first % kPageBytes));
    page.highestOffset = std::max(page.highestOffset, static_cast<int>(last % kPageBytes));
    return found->second;
}

bool AddressTrace::add(const TraceRecord& record, int line)
{
    const auto extraBytes = static_cast<std::uint64_t>(record.sizeBytes - 1);
    const std::uint64_t last = record.address + extraBytes;
    const std::uint64_t endOfPage = record.address | (kPageBytes - 1);
    const std::uint32_t page = touch(record.address, std::min(last, endOfPage));
    if (last > endOfPage)
        touch(endOfPage + 1, last);
    if (std::ssize(m_pages) > kMostPages)
        return false;
    if (m_lineMarks.empty() || line - m_lineMarks.back().line > kMostLinesAfterMark)
        m_lineMarks.push_back({size(), line});
    const auto kind = static_cast<std::uint64_t>(record.kind);
    m_records.push_back({page, record.address % kPageBytes, extraBytes, kind,
                         static_cast<std::uint64_t>(line - m_lineMarks.back().line)});
    constexpr std::uint64_t kMixer = 0x9e3779b97f4a7c15; // 2^64 divided by the golden ratio
    for (const std::uint64_t word : {record.address, 4 * extraBytes + kind})
        m_hash = std::rotl((m_hash + word) * kMixer, 29);
    return true;
}

void AddressTrace::finish()
{
    m_pagePositions = {};
    m_hash += static_cast<std::uint64_t>(m_format);
    findRegions();
    findElementSizes();
}

void AddressTrace::findRegions()
{
    std::vector<Page*> sorted(m_pages.size());
    std::ranges::transform(m_pages, sorted.begin(), [](Page& page) { return &page; });
    std::ranges::sort(sorted, {}, &Page::number);
    // Only the widest gaps part regions. Gaps that tie, as those of a long stride do, part none.
    std::vector<std::uint64_t> distances(kMostRegions, 1);
    for (std::size_t at = 1; at < sorted.size(); ++at)
        distances.push_back(sorted[at]->number - sorted[at - 1]->number);
    std::ranges::nth_element(distances, distances.begin() + kMostRegions - 1, std::greater());
    const std::uint64_t widestInside = distances[kMostRegions - 1];

    const Page* previous = nullptr;
    for (Page* page : sorted) {
        const std::uint64_t start = page->number * kPageBytes;
        const std::uint64_t first = start + (page->lowestOffset & -kDrawnUnitBytes);
        const std::uint64_t last = start + (page->highestOffset | (kDrawnUnitBytes - 1));
        if (!previous || page->number - previous->number > widestInside)
            m_regions.push_back({fmt::format("R{}", m_regions.size() + 1), first});
        TraceRegion& region = m_regions.back();
        page->region = static_cast<int>(m_regions.size()) - 1;
        if (!previous || page->number - previous->number > 1)
            m_extents.push_back({first, last, {page->region, region.drawnBytes}});
        Extent& extent = m_extents.back();
        extent.last = region.lastAddress = last;
        region.drawnBytes =
            extent.place.offsetBytes + static_cast<std::int64_t>(last - extent.first) + 1;
        previous = page;
    }
}

void AddressTrace::findElementSizes()
{
    constexpr unsigned kWidestElementBytes = 8;
    std::vector<std::array<std::int64_t, kWidestElementBytes + 1>> counts(m_regions.size());
    for (const PackedRecord& record : m_records) {
        const auto bytes = static_cast<unsigned>(record.extraBytes) + 1;
        ++counts[m_pages[record.page].region][std::min(std::bit_floor(bytes), kWidestElementBytes)];
    }
    for (std::size_t region = 0; region < m_regions.size(); ++region)
        m_regions[region].elementBytes =
            static_cast<int>(std::ranges::max_element(counts[region]) - counts[region].begin());
}

int AddressTrace::lineOf(std::int64_t record) const
{
    const auto after = std::ranges::upper_bound(m_lineMarks, record, {}, &LineMark::record);
    return after[-1].line + static_cast<int>(m_records[record].linesAfterMark);
}

std::int64_t AddressTrace::recordAtLine(int line) const
{
    const auto records = std::views::iota(0, static_cast<int>(size()));
    return std::ranges::partition_point(records,
                                        [&](int record) { return lineOf(record) < line; }) -
           records.begin();
}

std::optional<AddressTrace::Place> AddressTrace::placeIn(std::uint64_t first,
                                                         std::uint64_t last) const
{
    const auto extent = std::ranges::lower_bound(m_extents, first, {}, &Extent::last);
    if (extent == m_extents.end() || extent->first > last)
        return std::nullopt;
    const std::uint64_t inside = std::max(first, extent->first) - extent->first;
    return Place{extent->place.region,
                 extent->place.offsetBytes + static_cast<std::int64_t>(inside)};
}

std::uint64_t AddressTrace::addressAt(Place place) const
{
    const auto keyOf = [](const Place& own) { return std::pair(own.region, own.offsetBytes); };
    const auto after = std::ranges::upper_bound(
        m_extents, keyOf(place), {}, [&](const Extent& extent) { return keyOf(extent.place); });
    return after[-1].first + (place.offsetBytes - after[-1].place.offsetBytes);
}

RecordedAccesses::RecordedAccesses(std::shared_ptr<const AddressTrace> trace,
                                   std::int64_t lineBytes)
    : m_trace(std::move(trace)), m_lineBytes(lineBytes), m_counts(2 * m_trace->regions().size())
{
    for (std::int64_t record = 0; record < m_trace->size(); ++record) {
        if (record % kRecordsPerMark == 0)
            m_marks.push_back(m_size);
        std::array<int, 2> parts{};
        forEachOf(record, [&](const RecordedAccess& access) {
            ++m_size;
            ++m_counts[access.reference];
            ++parts[access.isWrite ? 1 : 0];
            m_accessedBytes += access.sizeBytes;
        });
        m_straddlingRecords += std::max(parts[0], parts[1]) > 1 ? 1 : 0;
    }
}

std::int64_t RecordedAccesses::countOf(std::int64_t record) const
{
    std::int64_t count = 0;
    forEachOf(record, [&](const RecordedAccess&) { ++count; });
    return count;
}

std::int64_t RecordedAccesses::positionOf(std::int64_t record) const
{
    std::int64_t position = m_marks[record / kRecordsPerMark];
    for (std::int64_t earlier = record - record % kRecordsPerMark; earlier < record; ++earlier)
        position += countOf(earlier);
    return position;
}

std::int64_t RecordedAccesses::recordAt(std::int64_t position) const
{
    const auto mark = std::ranges::upper_bound(m_marks, position) - 1;
    std::int64_t record = (mark - m_marks.begin()) * kRecordsPerMark;
    for (std::int64_t end = *mark + countOf(record); end <= position; end += countOf(record))
        ++record;
    return record;
}

Nest RecordedAccesses::namingNest() const
{
    using enum ScalarType;
    Nest nest;
    for (const TraceRegion& region : m_trace->regions()) {
        const int rank = std::countr_zero(static_cast<unsigned>(region.elementBytes));
        nest.arrays.push_back({.name = region.name,
                               .type = std::array{I8, I16, I32, I64}[rank],
                               .extents = {region.drawnBytes / region.elementBytes}});
    }
    const auto scalar = static_cast<ArrayId>(nest.arrays.size());
    nest.arrays.push_back({.name = "value", .type = I64, .space = Space::Register});
    std::vector<Expr> references;
    references.reserve(m_counts.size());
    for (std::size_t reference = 0; reference < m_counts.size(); ++reference)
        references.push_back(nest.newReference(static_cast<ArrayId>(reference / 2), {Index(0)}));
    for (const Expr& element : references) {
        if (m_counts[element.reference] == 0)
            continue;
        Statement statement{.target = nest.newReference(scalar, {}), .value = element};
        if (element.reference % 2 == 1)
            std::swap(statement.target, statement.value);
        nest.body.push_back({Loop{.id = nest.newLoopId(),
                                  .name = "access",
                                  .lower = 0,
                                  .upper = m_counts[element.reference],
                                  .body = {{std::move(statement)}}}});
    }
    return nest;
}

} // namespace tilescope::inline analysis
