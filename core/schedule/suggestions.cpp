#include "core/schedule/suggestions.h"

#include "core/base/text.h"
#include "core/schedule/scalars.h"
#include "core/schedule/tree.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fmt/format.h>

namespace tilescope::inline schedule {
namespace {

constexpr std::array kSkewFactors{1, 2, 3, 4, -1, -2};

std::string skewStepText(const Nest& nest, LoopId inner, LoopId outer, int factor)
{
    return fmt::format("skew {} by {} {}", loopLabel(nest, inner), loopLabel(nest, outer), factor);
}

std::vector<std::string> textsOf(const StepLine& line)
{
    std::vector<std::string> words(line.words.size());
    std::ranges::transform(line.words, words.begin(), &Word::text);
    return words;
}

/// The step's text with the first loop that it names replaced by `label`.
std::string stepFor(const StepLine& line, const std::string& label)
{
    std::vector<std::string> words = textsOf(line);
    words[1] = label;
    return joined(words, " ");
}

bool isVectorize(const StepLine& line)
{
    return lowerCase(line.words.front().text) == "vectorize";
}

/// Skews of one loop by another, then of each by all around it, before the step itself.
Candidates skewsOf(const StepContext& context, const std::vector<LoopId>& loops)
{
    const Nest& nest = context.nest;
    std::vector<std::pair<LoopId, LoopId>> pairs;
    for (const LoopId inner : loops)
        for (const LoopId outer : loops)
            if (encloses(nest, outer, inner))
                pairs.emplace_back(inner, outer);
    constexpr std::size_t kMostPairs = 6;
    if (pairs.size() > kMostPairs)
        return {};
    Candidates candidates;
    for (const int factor : kSkewFactors) {
        Repair all{msg("Skew the inner loops first")};
        for (const auto& [inner, outer] : pairs) {
            all.steps.push_back(skewStepText(nest, inner, outer, factor));
            candidates.push_back({msg("Skew %1 first", code(loopLabel(nest, inner))),
                                  {all.steps.back(), context.words.line().text}});
        }
        all.steps.push_back(context.words.line().text);
        if (pairs.size() > 1)
            candidates.push_back(std::move(all));
    }
    return candidates;
}

/// For each statement or loop directly in the loop, the name of a statement there.
std::vector<std::string> partsOf(const Loop& loop)
{
    std::vector<std::string> names;
    for (const Node& node : loop.body) {
        std::string name;
        const std::span alone(&node, 1);
        forEach<Statement>(alone, [&](const Statement& statement) { name = statement.name; });
        if (!name.empty())
            names.push_back(name);
    }
    return names;
}

/// A fission, then the step on all the copies or else on one.
Candidates fissionsOf(const Nest& nest, LoopId id, const StepLine& step)
{
    const Loop& loop = *findLoop(nest.body, id);
    const std::vector<std::string> parts = partsOf(loop);
    if (parts.size() < 2)
        return {};
    const Repair fission{msg("Distribute %1 first", code(loop.name)),
                         {"fission " + loopLabel(nest, id)}};
    Candidates candidates{fission};
    for (const std::string& part : parts) {
        candidates.push_back(fission);
        candidates.back().steps.push_back(stepFor(step, part + "." + loop.name));
        candidates.front().steps.push_back(candidates.back().steps.back());
    }
    return candidates;
}

std::vector<LoopId> loopsInside(const Nest& nest, LoopId id)
{
    std::vector<LoopId> loops;
    forEach<Loop>(findLoop(nest.body, id)->body,
                  [&](const Loop& loop) { loops.push_back(loop.id); });
    return loops;
}

/// The step on each other loop: outermost first for threads, innermost first for vector lanes.
Candidates otherLoops(const Nest& nest, LoopId id, const StepLine& step)
{
    std::vector<LoopId> loops;
    for (const Loop* loop : loopsDownTo(nest, id))
        loops.push_back(loop->id);
    loops.pop_back();
    std::ranges::copy(loopsInside(nest, id), std::back_inserter(loops));
    if (isVectorize(step))
        std::ranges::reverse(loops);
    Candidates candidates;
    for (const LoopId other : loops) {
        const std::string label = loopLabel(nest, other);
        if (findLoop(nest.body, other)->mode == Loop::Mode::Serial)
            candidates.push_back({msg("Use %1 instead", code(label)), {stepFor(step, label)}});
    }
    return candidates;
}

Candidates wavefrontsOf(const Nest& nest, LoopId id, const StepLine& step)
{
    std::vector<std::pair<LoopId, LoopId>> pairs;
    if (const std::vector<LoopId> inside = loopsInside(nest, id); !inside.empty())
        pairs.emplace_back(inside.front(), id);
    if (const std::vector<const Loop*> line = loopsDownTo(nest, id); line.size() > 1)
        pairs.emplace_back(id, line[line.size() - 2]->id);
    Candidates candidates;
    for (const int factor : {0, 1, 2, 3, 4}) {
        for (const auto& [inner, outer] : pairs) {
            const std::string outerLabel = loopLabel(nest, outer);
            Repair repair{factor == 0 ? msg("Swap the loops first") : msg("Make a wavefront")};
            if (factor != 0)
                repair.steps.push_back(skewStepText(nest, inner, outer, factor));
            repair.steps.push_back(
                fmt::format("reorder {} {}", loopLabel(nest, inner), outerLabel));
            repair.steps.push_back(stepFor(step, outerLabel));
            candidates.push_back(std::move(repair));
        }
    }
    return candidates;
}

Candidates privateScalars(const StepContext& context, LoopId loop)
{
    const Nest& nest = context.nest;
    std::vector<std::string> names;
    std::vector<std::string> steps;
    for (const ArrayId scalar : temporariesOf(nest, loop)) {
        names.push_back(nest.arrays[scalar].name);
        steps.push_back(fmt::format("privatize {} at {}", names.back(), loopLabel(nest, loop)));
    }
    if (steps.empty())
        return {};
    steps.push_back(context.words.line().text);
    return {{msg("Give each iteration its own %1", code(joined(names, ", "))), steps}};
}

/// The kind of the reduction, if the witness is two instances of one that meet in its target.
std::optional<ReductionKind> reductionBehind(const Nest& nest, const Witness& witness)
{
    std::optional<ReductionKind> kind;
    forEach<Statement>(nest.body, [&](const Statement& statement) {
        if (statement.name == witness.source.statement &&
            statement.name == witness.sink.statement &&
            nest.arrays[statement.target.array].name == witness.array)
            if (const auto reduction = reductionOf(nest, statement))
                kind = reduction->kind;
    });
    return kind;
}

/// A long loop is split first, so that a few partial results will do: threads get a stretch of it
/// each, and vector lanes every so many iterations.
Candidates partialResultsOf(const Nest& nest, LoopId id, const std::string& array,
                            const StepLine& step, const Message& name)
{
    constexpr std::int64_t kParts = 16;
    const std::vector<const Loop*> line = loopsDownTo(nest, id);
    const std::string label = loopLabel(nest, id);
    const std::int64_t trips = mostTrips(*line.back(), loopRanges(nest));
    if (trips <= kParts)
        return {{name, {fmt::format("partial {} over {}", array, label), step.text}}};
    const std::string outer = unusedName(nest, line.back()->name + "o");
    const std::string inner = unusedName(nest, line.back()->name + "i");
    const bool hasLanes = isVectorize(step);
    const std::string split = fmt::format("split {} {} {} {}", label,
                                          hasLanes ? kParts : ceilDiv(trips, kParts), outer, inner);
    if (!hasLanes)
        return {
            {name, {split, fmt::format("partial {} over {}", array, outer), stepFor(step, outer)}}};
    const std::string scope = line.size() > 1 ? loopLabel(nest, line[line.size() - 2]->id) : "root";
    return {{name,
             {split, fmt::format("partial {} over {} at {}", array, inner, scope),
              stepFor(step, inner)}}};
}

/// The shifts to try: small ones, and those that the witness hints at, up to the loop's length.
std::set<std::int64_t> delaysFor(const Witness& witness, std::int64_t trips)
{
    constexpr std::int64_t kSmallShifts = 8;
    std::set<std::int64_t> delays{trips - 1};
    for (std::int64_t delay = 1; delay <= kSmallShifts; ++delay)
        delays.insert(delay);
    const std::vector<std::int64_t>& source = witness.source.iteration;
    const std::vector<std::int64_t>& sink = witness.sink.iteration;
    for (std::size_t at = 0; at < std::min(source.size(), sink.size()); ++at)
        for (std::int64_t delay = std::abs(source[at] - sink[at]); delay > 0 && delay < trips;
             delay *= 2)
            delays.insert(delay);
    return delays;
}

} // namespace

std::vector<Candidates> suggestForOrder(const StepContext& context,
                                        const LegalityViolation& violation)
{
    if (!violation.witness)
        return {};
    const std::vector<LoopId> loops = context.words.nestedLoops("by");
    const Nest& nest = context.nest;
    std::vector<LoopId> line = loops;
    std::ranges::sort(line, [&](LoopId a, LoopId b) { return encloses(nest, a, b); });

    // Once each statement has a nest of its own, the step may be legal on one of them.
    Repair fissions{msg("Distribute the loops first")};
    for (const Loop* loop : loopsDownTo(nest, line.back()))
        if (loop->id == line.front() || !fissions.steps.empty())
            fissions.steps.insert(fissions.steps.begin(), "fission " + loopLabel(nest, loop->id));
    const std::vector<std::string> parts = partsOf(*findLoop(nest.body, line.back()));
    Candidates distributed;
    for (const std::string& part : parts.size() > 1 ? parts : std::vector<std::string>()) {
        std::vector<std::string> words = textsOf(context.words.line());
        for (std::size_t at = 0; at < loops.size(); ++at)
            words[at + 1] = part + "." + findLoop(nest.body, loops[at])->name;
        distributed.push_back(fissions);
        distributed.back().steps.push_back(joined(words, " "));
    }
    return {skewsOf(context, line), distributed};
}

std::vector<Candidates> suggestForJam(const StepContext& context,
                                      const LegalityViolation& violation)
{
    if (!violation.witness)
        return {};
    const LoopId loop = context.words.loop();
    std::vector<LoopId> loops = loopsInside(context.nest, loop);
    loops.insert(loops.begin(), loop);
    return {skewsOf(context, loops)};
}

std::vector<Candidates> suggestForFuse(const StepContext& context,
                                       const LegalityViolation& violation)
{
    if (!violation.witness)
        return {};
    const LoopId a = context.words.loop();
    const LoopId b = context.words.loop();
    const Nest& nest = context.nest;
    const Loop* later = nullptr;
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        if (loop.id == a || loop.id == b)
            later = &loop;
    });
    const std::string label = loopLabel(nest, later->id);
    Candidates shifts;
    for (const std::int64_t delay :
         delaysFor(*violation.witness, mostTrips(*later, loopRanges(nest))))
        shifts.push_back(
            {msg("Shift %1 first", code(label)),
             {fmt::format("shift {} {}", label, delay * later->step), context.words.line().text}});
    return {shifts};
}

std::vector<Candidates> suggestPrivateScalar(const StepContext& context,
                                             const LegalityViolation& violation)
{
    if (!violation.witness)
        return {};
    return {privateScalars(context, context.words.loop())};
}

std::vector<Candidates> suggestForRace(const StepContext& context,
                                       const LegalityViolation& violation)
{
    if (!violation.witness)
        return {};
    const LoopId loop = context.words.loop();
    const Nest& nest = context.nest;
    const StepLine& step = context.words.line();
    const Witness& witness = *violation.witness;
    std::vector<Candidates> repairs{privateScalars(context, loop), otherLoops(nest, loop, step),
                                    fissionsOf(nest, loop, step)};
    if (const auto kind = reductionBehind(nest, witness)) {
        const bool isSum = kind == ReductionKind::Sum;
        repairs.push_back(
            partialResultsOf(nest, loop, witness.array, step,
                             isSum ? msg("Keep partial sums") : msg("Keep partial results")));
        repairs.push_back({{isSum ? msg("Add atomically") : msg("Update atomically"),
                            {"atomic " + witness.source.statement, step.text}}});
    } else {
        repairs.push_back(wavefrontsOf(nest, loop, step));
    }
    return repairs;
}

} // namespace tilescope::inline schedule
