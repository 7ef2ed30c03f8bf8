#include "core/model/cpu/playback/line_follower.h"

#include "core/base/text.h"

namespace tilescope::inline model::inline cpu {
namespace {

std::string accessNumber(std::int64_t position)
{
    return withCommas(position + 1);
}

/// The level that had the line of the snapshot's access.
std::string supplierOf(const Cpu& cpu, const CacheSnapshot& snapshot)
{
    const CacheEvent& own = snapshot.events.front();
    for (int level = 0; level < std::ssize(cpu.levels); ++level) {
        const Cache& cache = snapshot.caches.cacheAt(level);
        const auto asked = std::ranges::find_if(snapshot.events, [&](const CacheEvent& event) {
            return event.level == level && event.kind <= CacheEvent::Kind::Write &&
                   cache.lineOf(event.address) == cache.lineOf(own.address);
        });
        if (asked != snapshot.events.end() && asked->isHit)
            return cpu.levels[level].name;
    }
    return "DRAM";
}

} // namespace

LineFollower::LineFollower(const PlayedRun& run, const ArrayElement& element, int owner)
    : m_context(run.context), m_namesCores(run.parallel.has_value())
{
    const PlaybackContext& context = run.context;
    if (context.recorded) {
        const AddressTrace& trace = context.recorded->trace();
        m_sizeBytes = trace.regions()[element.array].elementBytes;
        m_address = static_cast<std::int64_t>(
            trace.addressAt({element.array, element.subscripts[0] * m_sizeBytes}));
    } else {
        m_address = context.locator.addresses().addressOf(element.array, element.subscripts);
        if (owner > 0)
            m_address += owner * run.parallel->copyDistanceBytes();
        m_sizeBytes = 1;
    }
}

bool LineFollower::isAccessedBy(const TracedAccess& access) const
{
    // Unsigned, so that the differences wrap round at the ends of memory.
    const std::uint64_t ahead = static_cast<std::uint64_t>(access.address) - m_address;
    return ahead < static_cast<std::uint64_t>(m_sizeBytes) ||
           0 - ahead < static_cast<std::uint64_t>(access.recordedBytes);
}

LineFollower::Stay& LineFollower::stayAt(const CacheSnapshot& snapshot, int core)
{
    return m_stays[&snapshot.caches.cacheAt(0, core)];
}

MessageArgument LineFollower::nameAtAddress(std::int64_t address) const
{
    const std::optional<Element> element =
        m_context.recorded ? std::nullopt : m_context.locator.elementAt(address);
    return code(element ? m_context.locator.nameOf(*element) : addressText(address));
}

Message LineFollower::onCore(int core, Message title) const
{
    return m_namesCores ? msg("Core %1 · %2", core, std::move(title)) : title;
}

ElementEvent LineFollower::accessOf(const CacheSnapshot& snapshot, bool knowsCause) const
{
    const CacheEvent& own = snapshot.events.front();
    const bool isWrite = own.kind == CacheEvent::Kind::Write;
    const Message outcome =
        own.isHit ? msg("hit") : missName(knowsCause ? own.cause : std::nullopt);
    return {.kind = isWrite ? ElementEvent::Kind::Write : ElementEvent::Kind::Read,
            .position = snapshot.trace.position(),
            .title = onCore(own.core, snapshot.isPrefetch() ? msg("Prefetch: %1", outcome)
                                      : isWrite             ? msg("Write: %1", outcome)
                                                            : msg("Read: %1", outcome)),
            .isCostly = !own.isHit};
}

ElementEvent LineFollower::accessAlone(const CacheSnapshot& snapshot) const
{
    ElementEvent event = accessOf(snapshot, snapshot.start == 0);
    if (snapshot.useBefore.lastPosition >= 0)
        event.reason = msg("Its line was last used in access %1.",
                           accessNumber(snapshot.useBefore.lastPosition));
    else if (snapshot.start == 0)
        event.reason = msg("This is the first use of its line in this cache.");
    else
        event.reason = msg("Its line was not used in the last %1 accesses.",
                           withCommas(event.position - snapshot.start));
    return event;
}

Message LineFollower::reasonForHit(const Stay& stay) const
{
    if (stay.lastAccess >= stay.arrival)
        return msg("Temporal locality: it was used in access %1.", accessNumber(stay.lastAccess));
    if (stay.isPrefetched)
        return msg("Its line was prefetched in access %1.", accessNumber(stay.arrival));
    return msg("Spatial locality: it came with %1.", nameAtAddress(stay.fetchedFor));
}

Message LineFollower::reasonForMiss(const CacheSnapshot& snapshot, const Stay& stay) const
{
    const CacheEvent& miss = snapshot.events.front();
    if (miss.cause == MissCause::Compulsory)
        return m_namesCores ? msg("This is the first use of its line in this cache.")
                            : msg("This is the first use of its line.");
    if (stay.departure < 0)
        return msg("The earlier writes to its line did not bring it in.");
    if (const std::optional<LostLine>& loss = snapshot.sharing.lossBehindMiss()) {
        const CoreWrite write = loss->writeBehind(miss.address);
        return write.address == miss.address
                   ? msg("True sharing: core %1 wrote this element.", write.core)
                   : msg("False sharing: core %1 wrote %2, on the same line.", write.core,
                         nameAtAddress(write.address));
    }
    if (miss.cause == MissCause::Conflict)
        return msg("Its line left in access %1, but a fully associative LRU cache would have it.",
                   accessNumber(stay.departure));
    return msg("Its line left in access %1.", accessNumber(stay.departure));
}

Message LineFollower::reasonForArrival(const CacheSnapshot& snapshot, const CacheEvent& event) const
{
    if (event.kind > CacheEvent::Kind::Write && event.kind != CacheEvent::Kind::Prefetch)
        return msg("A level further in sends it here.");
    const Cache& cache = snapshot.caches.cacheAt(event.level);
    const std::int64_t wanted = snapshot.events.front().address;
    if (event.kind == CacheEvent::Kind::Prefetch || cache.lineOf(wanted) != cache.lineOf(m_address))
        return msg("It is fetched after the access to %1.", nameAtAddress(wanted));
    return snapshot.isPrefetch() ? msg("The program prefetches %1.", nameAtAddress(wanted))
                                 : msg("%1, on the same line, missed.", nameAtAddress(wanted));
}

ElementEvent LineFollower::departureOf(const CacheSnapshot& snapshot, const CacheEvent& event) const
{
    const CacheLevel& level = m_context.cpu.levels[event.level];
    ElementEvent departure{ElementEvent::Kind::Departure, snapshot.trace.position()};
    if (event.kind == CacheEvent::Kind::Invalidate) {
        departure.title = msg("Invalidated in %1", level.name);
        departure.reason = msg("Core %1 writes %2.", snapshot.events.front().core,
                               nameAtAddress(snapshot.events.front().address));
    } else if (event.evicted.isEmpty()) {
        departure.title = msg("Line leaves %1", level.name);
        departure.reason = msg("%1 is exclusive, so a hit moves the line inwards.", level.name);
    } else {
        departure.title = msg("Line evicted from %1", level.name);
        departure.reason =
            level.setCount() == 1
                ? msg("%1 takes its place.", nameAtAddress(event.address))
                : msg("%1 takes its place in set %2.", nameAtAddress(event.address), event.set);
    }
    if (event.evicted.isDirty)
        departure.reason = msg("%1 %2", departure.reason, msg("It is dirty, and is written back."));
    departure.title = onCore(event.core, departure.title);
    return departure;
}

void LineFollower::follow(const CacheSnapshot& snapshot, std::vector<ElementEvent>& events)
{
    const std::int64_t position = snapshot.trace.position();
    const CacheEvent& own = snapshot.events.front();
    const bool isAccessed = isAccessedBy(snapshot.trace.access());
    if (isAccessed) {
        Stay& stay = stayAt(snapshot, own.core);
        ElementEvent& event = events.emplace_back(accessOf(snapshot, true));
        event.reason =
            own.isHit
                ? reasonForHit(stay)
                : msg("%1 %2", reasonForMiss(snapshot, stay),
                      own.way < 0 ? msg("The write goes around the cache.")
                                  : msg("It comes from %1.", supplierOf(m_context.cpu, snapshot)));
        if (!snapshot.isPrefetch())
            stay.lastAccess = position;
    }
    for (const CacheEvent& event : snapshot.events) {
        if (event.level == snapshot.caches.levelCount() || event.way < 0)
            continue;
        const CacheLevel& level = m_context.cpu.levels[event.level];
        const Cache& cache = snapshot.caches.cacheAt(event.level);
        const std::int64_t line = cache.lineOf(m_address);
        const bool isOfLine = cache.lineOf(event.address) == line;
        const bool isTaken =
            isOfLine && level.isExclusive && event.kind == CacheEvent::Kind::Read && event.isHit;
        if (isTaken || (!event.evicted.isEmpty() && event.evicted.line == line)) {
            events.push_back(departureOf(snapshot, event));
            if (event.level == 0)
                stayAt(snapshot, event.core).departure = position;
        } else if (isOfLine && !event.isHit) {
            // The element's own miss has already said that the line comes.
            if (!isAccessed)
                events.push_back({ElementEvent::Kind::Arrival, position,
                                  onCore(event.core, msg("Line enters %1", level.name)),
                                  reasonForArrival(snapshot, event)});
            if (event.level == 0) {
                Stay& stay = stayAt(snapshot, event.core);
                stay.arrival = position;
                stay.fetchedFor = event.address;
                stay.isPrefetched =
                    event.kind == CacheEvent::Kind::Prefetch || snapshot.isPrefetch();
            }
        }
    }
}

} // namespace tilescope::inline model::inline cpu
