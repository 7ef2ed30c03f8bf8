#include "core/model/cpu/playback/access_table.h"

namespace tilescope::inline model::inline cpu {
namespace {

bool passesFilter(const CacheEvent& event, RowFilter filter)
{
    return event.level == filter.level &&
           (!filter.onlyMisses || (event.kind <= CacheEvent::Kind::Write && !event.isHit));
}

} // namespace

Result<std::shared_ptr<AccessTable>> AccessTable::of(const ModelInput& input,
                                                     const Progress& progress)
{
    return PlayedRun::of(input, progress).map([](std::unique_ptr<PlayedRun> run) {
        return std::make_shared<AccessTable>(std::move(run));
    });
}

AccessRow AccessTable::rowOf(const CacheSnapshot& snapshot, int number) const
{
    const PlaybackContext& context = m_run->context;
    const CacheEvent& event = snapshot.events[number];
    const CacheLevel& level = context.cpu.levels[event.level];
    const Cache& cache = snapshot.caches.cacheAt(event.level);
    const auto sets = static_cast<std::uint64_t>(level.setCount());
    AccessRow row{.place = {snapshot.trace.position(), number},
                  .event = event,
                  .line = static_cast<std::uint64_t>(cache.lineOf(event.address)),
                  .offset = cache.offsetOf(event.address),
                  .start = snapshot.start};
    row.tag = row.line / sets;
    if (snapshot.start != 0)
        row.event.cause.reset();
    if (const std::optional<Element> element = context.locator.elementAt(event.address))
        row.element = context.recorded ? context.nest->arrays[element->array].name
                                       : context.locator.nameOf(*element);
    if (!context.recorded)
        row.iteration = iterationText(context, snapshot.trace);
    if (!event.evicted.isEmpty()) {
        const std::int64_t address = cache.addressOf(event.evicted.line);
        row.victimTag = static_cast<std::uint64_t>(event.evicted.line) / sets;
        if (!context.recorded)
            row.victim =
                context.locator.nameOf(context.locator.elementsIn(address, level.lineBytes));
        row.victimAddress = address;
    }
    return row;
}

Result<void>
AccessTable::visitPlaces(RowFilter filter, Range positions, bool isExact,
                         const std::function<bool(const CacheSnapshot&, RowPlace)>& visit,
                         const Progress& progress)
{
    const PlayedRun::Visit visitEvents = [&](const CacheSnapshot& snapshot) {
        for (int event = 0; event < std::ssize(snapshot.events); ++event)
            if (passesFilter(snapshot.events[event], filter) &&
                !visit(snapshot, {snapshot.trace.position(), event}))
                return false;
        return true;
    };
    const std::scoped_lock lock(m_mutex);
    return isExact ? m_run->visitExactly(positions, visitEvents, progress)
                   : m_run->visitPlayed(positions, visitEvents, progress);
}

Result<void> AccessTable::visitRows(RowFilter filter, Range positions, bool isExact,
                                    const std::function<bool(const AccessRow&)>& visit,
                                    const Progress& progress)
{
    return visitPlaces(
        filter, positions, isExact,
        [&](const CacheSnapshot& snapshot, RowPlace place) {
            return visit(rowOf(snapshot, place.event));
        },
        progress);
}

Result<std::vector<RowPlace>> AccessTable::placesBefore(RowFilter filter, RowPlace anchor,
                                                        std::int64_t count,
                                                        const Progress& progress)
{
    // Simulation only runs forwards, so this searches ever longer ranges from their start.
    const std::int64_t lowest = std::max<std::int64_t>(0, anchor.position - kMostSearched);
    std::vector<RowPlace> places;
    std::int64_t high = anchor.position;
    for (std::int64_t width = count + 1; high >= lowest && std::ssize(places) < count; width *= 8) {
        const Range range{std::max(lowest, high - width + 1), high};
        std::vector<RowPlace> found;
        const auto keep = [&](const CacheSnapshot&, RowPlace place) {
            if (place < anchor)
                found.push_back(place);
            return true;
        };
        if (const Result<void> done = visitPlaces(filter, range, false, keep, progress); !done)
            return failureOf(done);
        const std::int64_t wanted = std::min(std::ssize(found), count - std::ssize(places));
        places.insert(places.begin(), found.end() - wanted, found.end());
        high = range.low - 1;
    }
    return places;
}

Result<RowWindow> AccessTable::window(RowFilter filter, RowPlace anchor, std::int64_t shift,
                                      std::int64_t count, const Progress& progress)
{
    // The places from the anchor on, with one beyond the window to tell where it ends.
    const std::int64_t highest = std::min(length() - 1, anchor.position + kMostSearched);
    const std::int64_t wantedAfter = std::max<std::int64_t>(shift, 0) + count + 1;
    std::vector<RowPlace> places;
    const auto keep = [&](const CacheSnapshot&, RowPlace place) {
        if (place >= anchor)
            places.push_back(place);
        return std::ssize(places) < wantedAfter;
    };
    if (const Result<void> done =
            visitPlaces(filter, {anchor.position, highest}, false, keep, progress);
        !done)
        return failureOf(done);

    std::int64_t first = std::min(shift, std::ssize(places) - count);
    if (first < 0) {
        const auto before = placesBefore(filter, anchor, -first, progress);
        if (!before)
            return failureOf(before);
        places.insert(places.begin(), before->begin(), before->end());
        first = 0;
    }
    const bool hasMore = first + count < std::ssize(places);
    RowWindow result{
        .positions = {anchor.position, hasMore ? places[first + count].position - 1 : highest},
        .isCutShort = !hasMore && highest < length() - 1};
    if (places.empty())
        return result;
    const RowPlace top = places[first];
    const RowPlace bottom = places[std::min(first + count, std::ssize(places)) - 1];
    result.positions = {shift > 0 ? top.position : std::min(top.position, anchor.position),
                        std::max(result.positions.high, bottom.position)};
    const auto describe = [&](const CacheSnapshot& snapshot, RowPlace place) {
        if (place >= top && place <= bottom)
            result.rows.push_back(rowOf(snapshot, place.event));
        return true;
    };
    return visitPlaces(filter, {top.position, bottom.position}, false, describe, progress).map([&] {
        return std::move(result);
    });
}

} // namespace tilescope::inline model::inline cpu
