// The sentences under the accelerator's picture.

#include "core/base/text.h"
#include "core/model/accelerator/watch/frame.h"
#include "core/model/accelerator/transfers.h"
#include "core/nest/walk.h"

#include <algorithm>
#include <fmt/format.h>

namespace tilescope {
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
    const MessageArgument tile = code(tileText(operand, feed->tile));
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
        return msg("%1 is **preloaded**, a row of PEs each cycle: %2 of %3. Nothing multiplies yet.",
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

/// The outermost arrival of a tile, which is the dearest.
Message arrivalSentence(const AcceleratorFrame& frame)
{
    const AcceleratorRun& run = *frame.run;
    for (const LevelLink& link : run.mapping.links()) {
        const auto& holding = frame.holdings[link.parent][link.operand];
        if (link.child < run.arrayLevel() || holding->wordsIn == 0)
            continue;
        const Box& tile = frame.holdings[link.child][link.operand]->tile;
        const MessageArgument text = code(tileText(run.tiling.operand(link.operand), tile));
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
    const std::vector<Operand>& operands = run.mapping.workload->operands;
    const auto output = run.mapping.workload->output();
    const auto isBusy = [](const AcceleratorFrame::Pe& pe) {
        return pe.state == AcceleratorFrame::Pe::State::Busy;
    };
    const auto last = std::find_if(frame.pes.rbegin(), frame.pes.rend(), isBusy);
    if (!run.values || last == frame.pes.rend())
        return {};
    const Box box = run.tiling.tileAt(kMultipliers, output,
                                      frame.pointOf(static_cast<int>(frame.pes.rend() - last) - 1));
    const std::int64_t element = run.elementAt(output, box);
    const MessageArgument name = code(tileText(operands[output], box));
    const std::string value = fmt::format("{:g}", *run.values->valueAfter(output, element, last->step));
    return run.values->isFinal(output, element, last->step)
               ? msg("%1 ends as %2, as in the program.", name, value)
               : msg("%1 has reached %2 so far.", name, value);
}

} // namespace

void narrate(AcceleratorFrame& frame, const AcceleratorClock& clock)
{
    const AcceleratorRun& run = *frame.run;
    if (run.array().isSystolic) {
        frame.headline = waveSentence(frame, clock.foldAt(frame.position));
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

} // namespace tilescope
