#include "core/base/text.h"
#include "core/model/cpu/playback/snapshot.h"

#include <algorithm>

namespace tilescope::inline model::inline cpu {
namespace {

/// The other lines used since this one last was: its reuse distance. With `sets`, only those that
/// share its set.
std::int64_t reuseDistance(const Moment& moment, std::int64_t sets = 1)
{
    const std::int64_t own = moment.trace.access().address / moment.lineBytes;
    return std::ranges::count_if(moment.lines, [&](const auto& entry) {
        return entry.second.lastPosition > moment.useBefore.lastPosition && entry.first != own &&
               (entry.first - own) % sets == 0;
    });
}

MessageArgument nameAt(const Setting& setting, std::int64_t address)
{
    const std::optional<Element> element = setting.atlas.elementAt(address);
    return code(element ? setting.atlas.nameOf(*element) : "");
}

/// How often the line will be used before it leaves the first level, found by running on.
/// Nothing where that would take too long.
std::optional<std::int64_t> usesToCome(const Moment& moment)
{
    constexpr std::size_t kMostLinesToCopy = 2048;
    constexpr int kMostAccesses = 4096;
    if (moment.lines.size() > kMostLinesToCopy)
        return std::nullopt;
    const std::int64_t line = moment.trace.access().address / moment.lineBytes;
    Moment future = moment;
    std::int64_t uses = 0;
    for (int ahead = 0; ahead < kMostAccesses; ++ahead) {
        if (!future.advance().value_or(false) || future.caches.cacheAt(0).wayOf(line) < 0)
            return uses;
        uses += future.trace.access().address / moment.lineBytes == line;
    }
    return std::nullopt;
}

Message outlook(const Setting& setting, const Moment& moment, const CacheFrame& frame)
{
    const std::string& first = setting.cpu.levels.front().name;
    if (moment.events.front().way < 0)
        return msg("The write goes around %1, which takes in no line for it.", first);
    const CacheFrame::Slot& evicted = frame.levels.front().evicted;
    if (evicted.isDirty)
        return msg("To make room, the dirty line of %1 is written back.", code(evicted.name));
    const std::optional<std::int64_t> uses = usesToCome(moment);
    if (!uses)
        return {};
    if (*uses == 0)
        return msg("Its line will not be used again while it is in %1.", first);
    if (*uses == 1)
        return msg("Its line will give one hit while it is in %1.", first);
    return msg("Its line will give %1 hits while it is in %2.", withCommas(*uses), first);
}

/// Why a line that was used before is gone.
Message whyEvicted(const CacheLevel& first, const Moment& moment, const MessageArgument& element)
{
    const std::int64_t distance = reuseDistance(moment);
    const std::int64_t rivals = reuseDistance(moment, first.setCount());
    if (distance >= first.lineCount() && distance > 1)
        return msg("%1 **missed**: last used %2 lines ago, and %3 holds only %4.", element,
                   withCommas(distance), first.name, withCommas(first.lineCount()));
    if (rivals >= first.ways && rivals == 1)
        return msg("%1 **missed**: its set has one way, and another line has taken it.", element);
    if (rivals >= first.ways)
        return msg("%1 **missed**: last used only %2 lines ago, but %3 of them share its set.",
                   element, withCommas(distance), withCommas(rivals));
    if (!moment.useBefore.wasKept)
        return msg("%1 **missed**: its line was not brought in when it was last written.", element);
    if (first.replacement != CacheLevel::Replacement::Lru)
        return msg("%1 **missed**: its line was used lately, but %2 does not evict by last use.",
                   element, first.name);
    return msg("%1 **missed**: prefetched lines pushed its line out of %2.", element, first.name);
}

std::string serverOf(const Setting& setting, const CacheFrame& frame)
{
    const std::vector<CacheLevel>& levels = setting.cpu.levels;
    return frame.servedBy < std::ssize(levels) ? levels[frame.servedBy].name : "DRAM";
}

void explainPrefetch(const Setting& setting, const Moment& moment, CacheFrame& frame)
{
    const MessageArgument element = nameAt(setting, moment.trace.access().address);
    const std::string server = serverOf(setting, frame);
    if (moment.missed()) {
        frame.headline = msg("**Prefetch**: the line of %1 is asked for from %2.", element, server);
        frame.detail = msg("%1 %2", msg("Nothing waits for it."), outlook(setting, moment, frame));
    } else {
        frame.headline = msg("**Prefetch**: the line of %1 is already in %2.", element, server);
        frame.detail = msg("It costs an instruction, and moves nothing.");
    }
}

void explainMiss(const Setting& setting, const Moment& moment, CacheFrame& frame)
{
    const MessageArgument element = nameAt(setting, moment.trace.access().address);
    const std::string server = serverOf(setting, frame);
    const std::optional<MissCause> cause = moment.events.front().cause;
    Message kind = cause == MissCause::Compulsory ? msg("A compulsory miss, served by %1.", server)
                   : cause == MissCause::Conflict ? msg("A conflict miss, served by %1.", server)
                                                  : msg("A capacity miss, served by %1.", server);
    if (moment.useBefore.lastPosition >= 0 && !moment.useBefore.isPrefetched) {
        frame.headline = whyEvicted(setting.cpu.levels.front(), moment, element);
    } else if (moment.useBefore.isPrefetched || cause != MissCause::Compulsory) {
        frame.headline = msg(
            "%1 **missed**: its line was prefetched, but evicted before this first use.", element);
    } else if (moment.start == 0) {
        frame.headline = msg("%1 **missed**: this is the first touch of its line.", element);
    } else {
        frame.headline = msg("%1 **missed**: its line was not used in the last %2 accesses.",
                             element, withCommas(moment.trace.position() - moment.start));
        kind = msg("Probably served by %1: this far into a run, the caches are estimated.", server);
    }
    frame.detail = msg("%1 %2", kind, outlook(setting, moment, frame));
}

void explainHit(const Setting& setting, const Moment& moment, CacheFrame& frame)
{
    const CacheLevel& first = setting.cpu.levels.front();
    const MessageArgument element = nameAt(setting, moment.trace.access().address);
    const std::int64_t distance = reuseDistance(moment);
    Message kind = msg("Temporal locality: the same element, used again soon.");
    if (moment.events.front().usesPrefetch || moment.useBefore.isPrefetched) {
        frame.headline =
            moment.events.front().usesPrefetch
                ? msg("%1 **hit**: the prefetcher brought its line ahead of time.", element)
                : msg("%1 **hit**: a prefetch asked for its line ahead of time.", element);
        kind = msg("Prefetching hides the wait, but the line still had to travel.");
    } else if ((moment.useBefore.usedParts & moment.partUsed()) == 0) {
        frame.headline = msg("%1 **hit**: it came in with %2, on the same line.", element,
                             nameAt(setting, moment.useBefore.fetchedFor));
        kind = msg("Spatial locality: a miss brings its neighbours along.");
    } else if (distance == 0) {
        frame.headline = msg("%1 **hit**: its line is the last one that was used.", element);
    } else if (distance == 1) {
        frame.headline = msg("%1 **hit**: only one other line was used since this one.", element);
    } else if (distance < first.lineCount()) {
        frame.headline = msg("%1 **hit**: last used %2 lines ago, and %3 holds %4.", element,
                             withCommas(distance), first.name, withCommas(first.lineCount()));
    } else {
        frame.headline = msg("%1 **hit**: last used %2 lines ago, but none of them took its place.",
                             element, withCommas(distance));
    }
    if (frame.isWrite)
        kind =
            first.writesBack
                ? msg("The result stays in %1, in a dirty line, until that is evicted.", first.name)
                : msg("%1 writes through, so the result also goes on outwards at once.",
                      first.name);
    frame.detail = kind;
}

} // namespace

void explainAccess(const Setting& setting, const Moment& moment, CacheFrame& frame)
{
    if (moment.isPrefetch())
        explainPrefetch(setting, moment, frame);
    else if (moment.missed())
        explainMiss(setting, moment, frame);
    else
        explainHit(setting, moment, frame);
}

} // namespace tilescope::inline model::inline cpu
