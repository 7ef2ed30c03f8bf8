#include "core/base/text.h"
#include "core/model/cpu/playback/cores_frame.h"
#include "core/model/cpu/playback/snapshot.h"

#include <algorithm>

namespace tilescope::inline model::inline cpu {
namespace {

/// The reuse distance: how many other lines were accessed since this line's last use. With `sets`,
/// only the lines in its set count.
std::int64_t reuseDistance(const CacheSnapshot& snapshot, std::int64_t sets = 1)
{
    const std::int64_t own = snapshot.line();
    return std::ranges::count_if(snapshot.ownLines(), [&](const auto& entry) {
        return entry.second.lastPosition > snapshot.useBefore.lastPosition && entry.first != own &&
               static_cast<std::uint64_t>(entry.first) % sets ==
                   static_cast<std::uint64_t>(own) % sets;
    });
}

MessageArgument nameAt(const PlaybackContext& context, std::int64_t address)
{
    if (context.recorded)
        return code(addressText(address));
    const std::optional<Element> element = context.locator.elementAt(address);
    return code(element ? context.locator.nameOf(*element) : "");
}

/// How often the line will be used before the first level evicts it, found by simulating ahead.
/// Nothing if that would take too long.
std::optional<std::int64_t> usesToCome(const PlaybackContext& context,
                                       const CacheSnapshot& snapshot)
{
    constexpr std::size_t kMostLinesToCopy = 2048;
    constexpr int kMostAccesses = 4096;
    // Each core's caches have tables that grow with the data.
    constexpr std::int64_t kMostBytesOfAllCores = 64 << 20;
    if (snapshot.lines.size() > kMostLinesToCopy ||
        (snapshot.parallel &&
         context.locator.totalBytes() > kMostBytesOfAllCores / context.cpu.cores))
        return std::nullopt;
    const std::int64_t line = snapshot.line();
    const int copy = snapshot.caches.copyNumber(0, snapshot.core());
    CacheSnapshot future = snapshot;
    std::int64_t uses = 0;
    for (int ahead = 0; ahead < kMostAccesses; ++ahead) {
        if (!future.advance().value_or(false) ||
            future.caches.cacheAt(0, snapshot.core()).wayOf(line) < 0)
            return uses;
        uses += future.line() == line && future.caches.copyNumber(0, future.core()) == copy;
    }
    return std::nullopt;
}

Message outlook(const PlaybackContext& context, const CacheSnapshot& snapshot,
                const CacheFrame& frame)
{
    const std::string& first = context.cpu.levels.front().name;
    if (snapshot.events.front().way < 0)
        return msg("The write goes around %1, which takes in no line for it.", first);
    const CacheFrame::Slot& evicted = frame.levels.front().evicted;
    const std::vector<CacheLevel>& levels = context.cpu.levels;
    if (levels.size() > 1 && levels[1].isExclusive && evicted.array != CacheFrame::kNoArray)
        return frame.servedBy == 1
                   ? msg("%1 is exclusive: it gives this line up, and takes in the line of %2.",
                         levels[1].name, code(evicted.name))
                   : msg("%1 is exclusive: it takes in only the evicted line of %2.",
                         levels[1].name, code(evicted.name));
    if (evicted.isDirty)
        return msg("To make room, the dirty line of %1 is written back.", code(evicted.name));
    const std::optional<std::int64_t> uses = usesToCome(context, snapshot);
    if (!uses)
        return {};
    if (*uses == 0)
        return msg("Its line will not be used again while it is in %1.", first);
    if (*uses == 1)
        return msg("Its line will give one hit while it is in %1.", first);
    return msg("Its line will give %1 hits while it is in %2.", withCommas(*uses), first);
}

/// Why a line that was used before is gone.
Message whyEvicted(const CacheLevel& first, const CacheSnapshot& snapshot,
                   const MessageArgument& element)
{
    const std::int64_t distance = reuseDistance(snapshot);
    const std::int64_t conflicting = reuseDistance(snapshot, first.setCount());
    if (distance >= first.lineCount() && distance > 1)
        return msg("%1 **missed**: last used %2 lines ago, and %3 holds only %4.", element,
                   withCommas(distance), first.name, withCommas(first.lineCount()));
    if (conflicting >= first.ways && conflicting == 1)
        return msg("%1 **missed**: its set has one way, and another line has taken it.", element);
    if (conflicting >= first.ways)
        return msg("%1 **missed**: last used only %2 lines ago, but %3 of them share its set.",
                   element, withCommas(distance), withCommas(conflicting));
    if (!snapshot.useBefore.wasKept)
        return msg("%1 **missed**: its line was not brought in when it was last written.", element);
    if (first.replacement == CacheLevel::Replacement::TreePlru &&
        first.prefetcher == CacheLevel::Prefetcher::None)
        return msg(
            "%1 **missed**: LRU would have kept its line, but tree PLRU only approximates LRU.",
            element);
    if (first.replacement != CacheLevel::Replacement::Lru)
        return msg("%1 **missed**: its line was used lately, but %2 does not evict by last use.",
                   element, first.name);
    return msg("%1 **missed**: prefetched lines pushed its line out of %2.", element, first.name);
}

std::string serverOf(const PlaybackContext& context, const CacheFrame& frame)
{
    const std::vector<CacheLevel>& levels = context.cpu.levels;
    return frame.servedBy < std::ssize(levels) ? levels[frame.servedBy].name : "DRAM";
}

void explainPrefetch(const PlaybackContext& context, const CacheSnapshot& snapshot,
                     CacheFrame& frame)
{
    const MessageArgument element = nameAt(context, snapshot.trace.access().address);
    const std::string server = serverOf(context, frame);
    if (snapshot.missed()) {
        frame.headline = msg("**Prefetch**: the line of %1 is asked for from %2.", element, server);
        frame.detail =
            msg("%1 %2", msg("Nothing waits for it."), outlook(context, snapshot, frame));
    } else {
        frame.headline = msg("**Prefetch**: the line of %1 is already in %2.", element, server);
        frame.detail = msg("It costs an instruction, and moves nothing.");
    }
}

Message kindOfMiss(const PlaybackContext& context, const CacheSnapshot& snapshot,
                   const CacheFrame& frame)
{
    const std::string server = serverOf(context, frame);
    const std::optional<MissCause> cause = snapshot.events.front().cause;
    if (cause == MissCause::Compulsory && snapshot.start > 0)
        return msg("Probably served by %1: this far into a run, the caches are estimated.", server);
    return cause == MissCause::Compulsory ? msg("A compulsory miss, served by %1.", server)
           : cause == MissCause::Conflict ? msg("A conflict miss, served by %1.", server)
                                          : msg("A capacity miss, served by %1.", server);
}

void explainMiss(const PlaybackContext& context, const CacheSnapshot& snapshot, CacheFrame& frame)
{
    const MessageArgument element = nameAt(context, snapshot.trace.access().address);
    const std::optional<MissCause> cause = snapshot.events.front().cause;
    if (snapshot.useBefore.lastPosition >= 0 && !snapshot.useBefore.isPrefetched) {
        frame.headline = whyEvicted(context.cpu.levels.front(), snapshot, element);
    } else if (snapshot.useBefore.isPrefetched || cause != MissCause::Compulsory) {
        frame.headline = msg(
            "%1 **missed**: its line was prefetched, but evicted before this first use.", element);
    } else if (snapshot.start == 0 && !snapshot.linesByCopy.empty()) {
        frame.headline = msg("%1 **missed**: this core has not touched its line before.", element);
    } else if (snapshot.start == 0) {
        frame.headline = msg("%1 **missed**: this is the first touch of its line.", element);
    } else {
        const std::string known = withCommas(snapshot.trace.position() - snapshot.start);
        frame.headline = snapshot.linesByCopy.empty()
                             ? msg("%1 **missed**: its line was not used in the last %2 accesses.",
                                   element, known)
                             : msg("%1 **missed**: this core has not used its line in the run's "
                                   "last %2 accesses.",
                                   element, known);
    }
    frame.detail =
        msg("%1 %2", kindOfMiss(context, snapshot, frame), outlook(context, snapshot, frame));
}

void explainHit(const PlaybackContext& context, const CacheSnapshot& snapshot, CacheFrame& frame)
{
    const CacheLevel& first = context.cpu.levels.front();
    const MessageArgument element = nameAt(context, snapshot.trace.access().address);
    const std::int64_t distance = reuseDistance(snapshot);
    Message kind = msg("Temporal locality: the same element, used again soon.");
    if (snapshot.events.front().usesPrefetch || snapshot.useBefore.isPrefetched) {
        frame.headline =
            snapshot.events.front().usesPrefetch
                ? msg("%1 **hit**: the prefetcher brought its line ahead of time.", element)
                : msg("%1 **hit**: a prefetch asked for its line ahead of time.", element);
        kind = msg("Prefetching hides the wait, but the line still had to travel.");
    } else if ((snapshot.useBefore.usedParts & snapshot.partUsed()) == 0) {
        frame.headline = msg("%1 **hit**: it came in with %2, on the same line.", element,
                             nameAt(context, snapshot.useBefore.fetchedFor));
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

void explainCoherenceMiss(const PlaybackContext& context, const CacheSnapshot& snapshot,
                          CacheFrame& frame)
{
    const std::int64_t address = snapshot.trace.access().address;
    const MessageArgument element = nameAt(context, address);
    const CoreWrite write = snapshot.sharing.lossBehindMiss()->writeBehind(address);
    if (write.address == address) {
        frame.headline = msg("%1 **missed**: core %2 wrote this same element, which took its line.",
                             element, write.core);
        frame.detail = msg("A coherence miss, by **true sharing**: padding cannot prevent it.");
    } else {
        frame.headline = msg("%1 **missed**: core %2 wrote %3, which is on the same line.", element,
                             write.core, nameAt(context, write.address));
        frame.detail = msg("A coherence miss, by **false sharing**: the cores use different "
                           "elements of one line.");
    }
}

/// What the access does to the other cores' caches. Empty if nothing.
Message effectOnOtherCores(const PlaybackContext& context, const CacheFrame& frame)
{
    const CoresFrame& cores = *frame.cores;
    if (cores.invalidated.size() == 1)
        return msg("The write invalidates the copy of this line that core %1 holds.",
                   cores.invalidated.front());
    if (!cores.invalidated.empty())
        return msg("The write invalidates the copies of this line that %1 other cores hold.",
                   cores.invalidated.size());
    if (cores.supplier < 0)
        return {};
    const std::vector<CacheLevel>& levels = context.cpu.levels;
    return msg("Core %1 first writes its dirty copy back to %2.", cores.supplier,
               cores.meetingLevel < std::ssize(levels) ? levels[cores.meetingLevel].name : "DRAM");
}

/// Names the core, and puts what happens between the cores in place of the outlook.
void explainOnCores(const PlaybackContext& context, const CacheSnapshot& snapshot,
                    CacheFrame& frame)
{
    frame.headline = msg("Core %1: %2", snapshot.core(), frame.headline);
    const Message effect = effectOnOtherCores(context, frame);
    const auto outerLoss = std::ranges::find_if(snapshot.events, [](const CacheEvent& event) {
        return event.level > 0 && event.cause == MissCause::Coherence;
    });
    if (snapshot.sharing.lossBehindMiss() || snapshot.isPrefetch())
        return;
    if (outerLoss != snapshot.events.end() && snapshot.missed()) {
        frame.detail = msg("In %1 it is a coherence miss: another core's write took the line "
                           "from there.",
                           context.cpu.levels[outerLoss->level].name);
    } else if (!effect.empty()) {
        frame.detail =
            snapshot.missed() ? msg("%1 %2", kindOfMiss(context, snapshot, frame), effect) : effect;
    }
}

} // namespace

void explainAccess(const PlaybackContext& context, const CacheSnapshot& snapshot, CacheFrame& frame)
{
    if (snapshot.isPrefetch())
        explainPrefetch(context, snapshot, frame);
    else if (snapshot.sharing.lossBehindMiss())
        explainCoherenceMiss(context, snapshot, frame);
    else if (snapshot.missed())
        explainMiss(context, snapshot, frame);
    else
        explainHit(context, snapshot, frame);
    if (frame.cores)
        explainOnCores(context, snapshot, frame);
}

} // namespace tilescope::inline model::inline cpu
