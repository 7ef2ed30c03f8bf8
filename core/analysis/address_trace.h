#pragma once

#include "core/ir/nest.h"

#include <algorithm>
#include <deque>
#include <unordered_map>

namespace tilescope::inline analysis {

enum class TraceFormat { Lackey, Dinero };

/// One line of an address trace that accesses data.
struct TraceRecord {
    enum class Kind { Load, Store, Modify }; ///< A Modify is a load, and then a store.

    Kind kind = Kind::Load;
    std::uint64_t address = 0;
    int sizeBytes = 1;
    int region = 0;
};

/// A part of memory that a trace uses, far from the others, such as its stack. It is drawn as an
/// array, without the pages that are never touched.
struct TraceRegion {
    std::string name; ///< "R1"
    std::uint64_t firstAddress = 0;
    std::uint64_t lastAddress = 0;
    std::int64_t drawnBytes = 0;
    int elementBytes = 1; ///< The commonest size of its accesses, from 1 to 8.
};

/// The data accesses that a real program made, in 8 bytes for each line of the trace.
class AddressTrace {
public:
    static constexpr std::int64_t kMostRecords = 50'000'000;
    static constexpr int kPageBytes = 4096;
    static constexpr int kMostPages = 1 << 20;
    static constexpr int kLargestAccessBytes = kPageBytes;
    static constexpr std::size_t kMostRegions = 6;
    /// What is drawn starts and ends at multiples of this, so that the usual lines are drawn whole.
    static constexpr int kDrawnUnitBytes = 64;

    /// Where a byte is drawn.
    struct Place {
        int region = 0;
        std::int64_t offsetBytes = 0;
    };

    explicit AddressTrace(TraceFormat format) : m_format(format) {}

    /// Adds the record of a later line than the last. False if that makes over `kMostPages` pages.
    [[nodiscard]] bool add(const TraceRecord& record, int line);
    /// Finds the regions. Call it once, after the last `add`.
    void finish();

    [[nodiscard]] TraceFormat format() const { return m_format; }
    [[nodiscard]] std::int64_t size() const { return std::ssize(m_records); }
    [[nodiscard]] TraceRecord operator[](std::int64_t record) const
    {
        const PackedRecord packed = m_records[record];
        const Page& page = m_pages[packed.page];
        return {static_cast<TraceRecord::Kind>(packed.kind),
                page.number * kPageBytes + packed.offset, static_cast<int>(packed.extraBytes) + 1,
                page.region};
    }
    /// The record's line in the file, from 1.
    [[nodiscard]] int lineOf(std::int64_t record) const;
    /// The first record at this line or after it.
    [[nodiscard]] std::int64_t recordAtLine(int line) const;

    /// In the order of their addresses.
    [[nodiscard]] const std::vector<TraceRegion>& regions() const { return m_regions; }
    /// The place of the first byte from `first` to `last` that is drawn, if any is.
    [[nodiscard]] std::optional<Place> placeIn(std::uint64_t first, std::uint64_t last) const;
    /// The address that is drawn at a place.
    [[nodiscard]] std::uint64_t addressAt(Place place) const;
    [[nodiscard]] std::uint64_t hash() const { return m_hash; }

private:
    struct PackedRecord {
        std::uint64_t page : 22; ///< A position in `m_pages`.
        std::uint64_t offset : 12;
        std::uint64_t extraBytes : 12; ///< Its size, less one.
        std::uint64_t kind : 2;
        std::uint64_t linesAfterMark : 16;
    };
    struct LineMark {
        std::int64_t record = 0;
        int line = 0;
    };
    struct Page {
        std::uint64_t number = 0;
        int lowestOffset = kPageBytes;
        int highestOffset = 0;
        int region = 0;
    };
    /// Adjacent pages that are all touched.
    struct Extent {
        std::uint64_t first = 0;
        std::uint64_t last = 0;
        Place place;
    };

    /// Returns the position of the page, which holds both bytes.
    std::uint32_t touch(std::uint64_t first, std::uint64_t last);
    void findRegions();
    void findElementSizes();

    TraceFormat m_format;
    std::deque<PackedRecord> m_records; ///< A vector would need twice the memory while it grows.
    std::vector<LineMark> m_lineMarks;
    std::vector<Page> m_pages;
    std::unordered_map<std::uint64_t, std::uint32_t> m_pagePositions; ///< Until `finish`.
    std::vector<Extent> m_extents;                                    ///< Ascending.
    std::vector<TraceRegion> m_regions;
    std::uint64_t m_hash = 1;
};

/// "0x7ff000398".
[[nodiscard]] std::string addressText(std::uint64_t address);

/// One access to one cache line.
struct RecordedAccess {
    /// All 64 bits of the address, so it is negative in the upper half of memory.
    std::int64_t address = 0;
    int sizeBytes = 1;
    bool isWrite = false;
    ReferenceId reference = 0; ///< Each region has one for its loads, and one for its stores.
};

/// The accesses that a trace makes to a cache. A load or a store that straddles several of the
/// cache's lines makes one access to each.
class RecordedAccesses {
public:
    /// `lineBytes` is a power of two.
    RecordedAccesses(std::shared_ptr<const AddressTrace> trace, std::int64_t lineBytes);

    [[nodiscard]] const AddressTrace& trace() const { return *m_trace; }
    [[nodiscard]] std::int64_t size() const { return m_size; }
    [[nodiscard]] std::int64_t accessedBytes() const { return m_accessedBytes; }
    [[nodiscard]] std::int64_t straddlingRecords() const { return m_straddlingRecords; }
    [[nodiscard]] const std::vector<std::int64_t>& countsByReference() const { return m_counts; }

    /// Calls `visit` on each `RecordedAccess` of a record, in order.
    template <typename Visit>
    void forEachOf(std::int64_t record, const Visit& visit) const
    {
        const TraceRecord whole = (*m_trace)[record];
        if (whole.kind != TraceRecord::Kind::Store)
            forEachLine(whole, false, visit);
        if (whole.kind != TraceRecord::Kind::Load)
            forEachLine(whole, true, visit);
    }

    /// The position of a record's first access.
    [[nodiscard]] std::int64_t positionOf(std::int64_t record) const;
    /// The record that makes the access at this position, which must exist.
    [[nodiscard]] std::int64_t recordAt(std::int64_t position) const;

    /// A nest that gives the regions and references their names and numbers: an array for each
    /// region, and for each reference a loop with as many iterations as it has accesses. Its own
    /// addresses mean nothing.
    [[nodiscard]] Nest namingNest() const;

private:
    static constexpr std::int64_t kRecordsPerMark = 256;

    template <typename Visit>
    void forEachLine(const TraceRecord& record, bool isWrite, const Visit& visit) const
    {
        std::uint64_t address = record.address;
        for (std::uint64_t left = record.sizeBytes; left > 0;) {
            const std::uint64_t bytes = std::min(left, m_lineBytes - (address & (m_lineBytes - 1)));
            visit(RecordedAccess{static_cast<std::int64_t>(address), static_cast<int>(bytes),
                                 isWrite, 2 * record.region + (isWrite ? 1 : 0)});
            address += bytes;
            // A Dinero trace has no sizes, so an assumed one must not add an access.
            left = m_trace->format() == TraceFormat::Dinero ? 0 : left - bytes;
        }
    }
    [[nodiscard]] std::int64_t countOf(std::int64_t record) const;

    std::shared_ptr<const AddressTrace> m_trace;
    std::uint64_t m_lineBytes;
    std::int64_t m_size = 0;
    std::int64_t m_accessedBytes = 0;
    std::int64_t m_straddlingRecords = 0;
    std::vector<std::int64_t> m_counts;
    std::vector<std::int64_t> m_marks; ///< The position of every `kRecordsPerMark`th record.
};

} // namespace tilescope::inline analysis
