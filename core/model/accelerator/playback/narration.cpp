// The sentences under the accelerator's picture.

#include "core/base/text.h"
#include "core/ir/walk.h"
#include "core/model/accelerator/playback/frame.h"

#include <algorithm>
#include <fmt/format.h>

namespace tilescope::inline model::inline accelerator {
namespace {

using Feed = AcceleratorFrame::Feed;

void append(Message& text, const Message& sentence)
{
    if (!sentence.empty())
        text = text.empty() ? sentence : msg("%1 %2", text, sentence);
}

/// The feed of an operand that joins the most PEs.
const Feed* widestFeed(const AcceleratorFrame& frame, int operand)
{
    const Feed* widest = nullptr;
    for (const Feed& feed : frame.feeds) {
        if (feed.operand == operand &&
            feed.isOutward == frame.run->tiling.operand(operand).isOutput() &&
            (!widest || feed.pes.size() > widest->pes.size()))
            widest = &feed;
    }
    return widest;
}

Message feedSentence(const AcceleratorFrame& frame, int index)
{
    const Operand& operand = frame.run->tiling.operand(index);
    const Feed* feed = widestFeed(frame, index);
    if (!feed)
        return msg("%1 stays put.", code(operand.name));
    const MessageArgument tile = code(boxText(operand.name, feed->tile));
    const std::size_t pes = feed->pes.size();
    if (operand.isOutput())
        return pes > 1 ? msg("%1 PEs add into %2.", pes, tile) : msg("%1 leaves its PE.", tile);
    if (pes > 1)
        return msg("One read of %1 feeds %2 PEs.", tile, pes);
    return frame.busyPes > 1 ? msg("Each PE gets its own %1.", code(operand.name))
                             : msg("%1 is read.", tile);
}

Message waveSentence(const AcceleratorFrame& frame, const AcceleratorClock::Fold& fold)
{
    const AcceleratorRun& run = *frame.run;
    const Folding folding = foldingOf(run.tiling, run.arrayLevel());
    if (fold.cycle < 0)
        return msg(
            "%1 is **preloaded**, a row of PEs each cycle: %2 of %3. Nothing multiplies yet.",
            code(run.tiling.operand(*folding.stationary).name),
            folding.preloadCycles + fold.cycle + 1, folding.preloadCycles);
    if (fold.cycle >= fold.steps)
        return msg("The array **drains**: the last inputs have entered, and the wave runs out "
                   "towards the far corner.");
    if (fold.cycle < folding.skewCycles)
        return msg("The array **fills**: each PE starts one cycle after its neighbours above and "
                   "to the left.");
    return msg("The array is **full**: words enter at the edge and move on by one PE each cycle.");
}

/// Describes the outermost transfer of a tile in this cycle, which is the most expensive.
Message arrivalSentence(const AcceleratorFrame& frame)
{
    const AcceleratorRun& run = *frame.run;
    for (const LevelLink& link : run.mapping.links()) {
        const auto& holding = frame.holdings[link.parent][link.operand];
        if (link.child < run.arrayLevel() || holding->wordsIn == 0)
            continue;
        const Box& tile = frame.holdings[link.child][link.operand]->tile;
        const MessageArgument text = code(boxText(run.tiling.operand(link.operand).name, tile));
        const std::string& from = run.machine.levels[link.parent].name;
        const std::string& to = run.machine.levels[link.child].name;
        if (holding->wordsIn < volumeOf(tile))
            return msg("The tile in %1 slides on to %2: only %3 of its %4 words come from %5.", to,
                       text, withCommas(holding->wordsIn), withCommas(volumeOf(tile)), from);
        return msg("A new tile, %1, comes from %2 into %3.", text, from, to);
    }
    return {};
}

Message resultSentence(const AcceleratorFrame& frame)
{
    const AcceleratorRun& run = *frame.run;
    const auto output = run.mapping.workload->output();
    const auto isBusy = [](const AcceleratorFrame::Pe& pe) {
        return pe.state == AcceleratorFrame::Pe::State::Busy;
    };
    const auto last = std::find_if(frame.pes.rbegin(), frame.pes.rend(), isBusy);
    if (!run.values || last == frame.pes.rend())
        return {};
    const Box box = run.tiling.tileAt(kMultipliers, output,
                                      frame.pointOf(static_cast<int>(frame.pes.rend() - last) - 1));
    return elementSentence(run, output, box, last->step);
}

/// Whether PEs on a diagonal want the same words, as with `p + r` spread over both axes.
bool isSharedDiagonally(const AcceleratorRun& run, int operand)
{
    const LoopSet sharing = run.tiling.sharingLoops(run.linkIntoArray(operand));
    return std::ranges::any_of(
        run.tiling.operand(operand).subscripts, [&](const Subscript& subscript) {
            const auto isOn = [&](const Subscript::Term& term, int axis) {
                return (run.tiling.loopsOf(term.dimension) & sharing &
                        run.tiling.loopsOn(run.arrayLevel(), axis)) != 0;
            };
            const std::vector<Subscript::Term>& terms = subscript.terms;
            return terms.size() == 2 && ((isOn(terms[0], 0) && isOn(terms[1], 1)) ||
                                         (isOn(terms[0], 1) && isOn(terms[1], 0)));
        });
}

Message sharingWords(const AcceleratorRun& run, int operand)
{
    const Route route = run.routeOf(operand);
    const bool isRows = route == Route::Rows;
    const LevelLink link = run.linkIntoArray(operand);
    if (run.counts.levels[link.parent].arrays[operand].spatialReuse <= 1)
        return run.isKeptInPe(operand) ? msg("stays in its PE") : msg("not shared");
    if (run.tiling.operand(operand).isOutput()) {
        if (route == Route::Direct)
            return msg("summed across PEs");
        return isRows ? msg("summed along rows") : msg("summed down columns");
    }
    if (route == Route::Direct)
        return isSharedDiagonally(run, operand) ? msg("multicast on diagonals")
                                                : msg("multicast to groups");
    if (run.array().isSystolic)
        return isRows ? msg("passed along rows") : msg("passed down columns");
    if (run.array().network(isRows ? 0 : 1).delivery == NetworkAxis::Delivery::Broadcast)
        return isRows ? msg("broadcast along rows") : msg("broadcast down columns");
    return isRows ? msg("multicast along rows") : msg("multicast down columns");
}

} // namespace

Message routeSentence(const AcceleratorRun& run, int operand)
{
    return msg("%1: %2", code(run.tiling.operand(operand).name), sharingWords(run, operand));
}

Message elementSentence(const AcceleratorRun& run, int operand, const Box& element,
                        std::int64_t step)
{
    const MessageArgument name = code(boxText(run.tiling.operand(operand).name, element));
    const std::int64_t number = run.elementAt(operand, element);
    const auto value = run.values ? run.values->valueAfter(operand, number, step) : std::nullopt;
    if (!value)
        return msg("%1", name);
    const std::string text = fmt::format("{:g}", *value);
    if (!run.tiling.operand(operand).isOutput())
        return msg("%1 is %2.", name, text);
    return run.values->isFinal(operand, number, step)
               ? msg("%1 is finished, at %2.", name, text)
               : msg("%1 has reached %2 so far.", name, text);
}

Message peSentence(const AcceleratorFrame& frame, int pe)
{
    const Message name = msg("The PE in row %1, column %2", pe / frame.columns, pe % frame.columns);
    if (frame.pes[pe].state == AcceleratorFrame::Pe::State::Idle)
        return msg("%1 is idle: the bound loops do not reach it.", name);
    if (frame.pes[pe].state != AcceleratorFrame::Pe::State::Busy)
        return msg("%1 waits: the wave is elsewhere.", name);
    const Tiling& tiling = frame.run->tiling;
    const LoopValues point = frame.pointOf(pe);
    std::vector<std::string> used;
    std::vector<std::string> held;
    for (int operand = 0; operand < tiling.operandCount(); ++operand) {
        used.push_back(
            boxText(tiling.operand(operand).name, tiling.tileAt(kMultipliers, operand, point)));
        if (frame.run->isKeptInPe(operand))
            held.push_back(
                boxText(tiling.operand(operand).name,
                        tiling.tileAt(frame.run->linkIntoArray(operand).child, operand, point)));
    }
    Message text = msg("%1 works on %2.", name, code(joined(used, ", ")));
    append(text, held.empty() ? Message() : msg("It holds %1.", code(joined(held, ", "))));
    return text;
}

void narrate(AcceleratorFrame& frame, const AcceleratorClock& clock)
{
    const AcceleratorRun& run = *frame.run;
    if (run.array().isSystolic) {
        frame.headline = waveSentence(frame, clock.foldAt(frame.position));
    } else if (frame.feeds.empty()) {
        frame.headline = msg("Nothing crosses the network: each PE works on what it holds.");
    } else {
        for (int operand = 0; operand < run.tiling.operandCount(); ++operand)
            append(frame.headline, feedSentence(frame, operand));
    }
    frame.detail = arrivalSentence(frame);
    frame.weight = frame.detail.empty() ? 1 : 2.5;
    append(frame.detail, resultSentence(frame));

    const std::string now = withCommas(frame.position + 1);
    const std::string length = withCommas(clock.length());
    frame.place = clock.length() == run.counts.cycles
                      ? msg("cycle %1 of %2", now, length)
                      : msg("cycle %1 of %2, without waits", now, length);
    const Statement& statement = *statementsOf(run.nest->body).front().statement;
    frame.statement = statement.name;
    frame.span = statement.span;
}

} // namespace tilescope::inline model::inline accelerator
