#include "core/schedule/space/captions.h"

#include "core/base/text.h"
#include "core/schedule/dependence/witness.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

namespace tilescope::inline schedule::inline space {
namespace {

SpaceCaption refusalCaption(const IterationSpace& space)
{
    const IterationSpace::Refusal& refusal = *space.refusal;
    SpaceCaption caption{refusal.problem.message, refusal.problem.hint};
    if (!refusal.witness)
        return caption;
    const std::string distance = space.distanceOf(*refusal.witness);
    const Message arrow =
        distance.empty() ? msg("The bold arrow") : msg("The bold arrow %1", distance);
    if (refusal.isRace)
        caption.detail = msg("%1 joins two parallel iterations.", arrow);
    else if (refusal.isBackward)
        caption.detail = msg("%1 would point backwards in time.", arrow);
    if (const auto broken = std::ranges::count_if(space.arrows, &IterationSpace::Arrow::isBroken);
        broken > 1)
        caption.detail = msg("%1 In all, %2 break.", caption.detail, withCommas(broken));
    return caption;
}

Message aboutNeighbours(const IterationSpace& space, int point)
{
    std::set<int> before;
    std::set<int> after;
    for (const IterationSpace::Arrow& arrow : space.arrows) {
        if (arrow.sink == point)
            before.insert(arrow.source);
        if (arrow.source == point)
            after.insert(arrow.sink);
    }
    return msg("%1 waits for %2 of the others, and holds up %3.",
               describe(space.points[point].instance), before.size(), after.size());
}

SpaceCaption dependenceCaption(const IterationSpace& space, std::optional<int> focus)
{
    if (space.refusal) {
        SpaceCaption caption = refusalCaption(space);
        if (focus)
            caption.detail = aboutNeighbours(space, *focus);
        return caption;
    }
    if (space.arrows.empty())
        return {msg("**No dependence** joins these %1 iterations.", withCommas(space.sliceSize)),
                space.held.empty() ? msg("They may run in any order, or all at once.")
                                   : msg("Dependences may still run along %1: pick it to see them.",
                                         code(space.held.back().name))};
    const std::string all = withCommas(std::ssize(space.arrows));
    const auto broken = std::ranges::count_if(space.arrows, &IterationSpace::Arrow::isBroken);
    const auto reductionOfArrow = [&](const IterationSpace::Arrow& arrow) {
        return arrow.sink < arrow.source ? space.dependences[arrow.dependence].reduction
                                         : std::nullopt;
    };
    const auto swapped = std::ranges::count_if(
        space.arrows, [&](const auto& arrow) { return reductionOfArrow(arrow).has_value(); });
    const auto swappedSums =
        std::ranges::count(space.arrows, std::optional(ReductionKind::Sum), reductionOfArrow);
    SpaceCaption caption;
    if (broken > 0)
        caption.headline =
            msg("A forced step **breaks %1** of the %2 dependences.", withCommas(broken), all);
    else if (swapped > swappedSums)
        caption.headline =
            msg("Of %1 dependences only **reductions** point backwards, and they may.", all);
    else if (swapped > 0)
        caption.headline =
            msg("Of %1 dependences only **sums** point backwards, and they may.", all);
    else if (space.arrows.size() == 1)
        caption.headline = msg("The only dependence points **forwards** in time.");
    else
        caption.headline = msg("All %1 dependences point **forwards** in time.", all);
    caption.detail = focus || space.notes.empty()
                         ? aboutNeighbours(space, focus.value_or(typicalPointOf(space)))
                         : space.notes.front();
    return caption;
}

SpaceCaption orderCaption(const IterationSpace& space, int point)
{
    const MessageArgument nesting = code(joined(space.nesting, " "));
    return {msg("%1 runs as **number %2** of %3.", describe(space.points[point].instance),
                withCommas(point + 1), withCommas(space.sliceSize)),
            space.parallel.empty()
                ? msg("From the outside in, the loops are %1.", nesting)
                : msg("The loops are %1. This is one possible order, since %2 may run at once.",
                      nesting, code(joined(space.parallel, " ")))};
}

SpaceCaption wavefrontCaption(const IterationSpace& space, int point)
{
    const int wave = space.points[point].wave;
    const auto width = std::ranges::count(std::span(space.points).first(space.sliceSize), wave,
                                          &IterationSpace::Point::wave);
    const std::string all = withCommas(space.sliceSize);
    if (space.waveCount == 1)
        return {msg("All %1 iterations **may run at once**.", all),
                msg("No arrow joins any two of them.")};
    if (space.waveCount == space.sliceSize)
        return {msg("**No two** of these %1 iterations may run at once.", all),
                msg("One chain of arrows passes through them all.")};
    const std::string count = withCommas(space.waveCount);
    return {width == 1 ? msg("Wavefront %1 of %2 holds **one iteration**.", wave + 1, count)
                       : msg("Wavefront %1 of %2: these **%3 iterations may run at once**.",
                             wave + 1, count, withCommas(width)),
            msg("No chain of arrows joins two points of a wavefront, so %1 iterations need only %2 "
                "steps.",
                all, count)};
}

} // namespace

SpaceCaption captionOf(const IterationSpace& space, SpaceTopic topic, std::optional<int> focus)
{
    if (space.sliceSize == 0)
        return {msg("No iteration lies in this slice."),
                msg("Choose other loops, or other values for the rest.")};
    if (topic == SpaceTopic::Dependences)
        return dependenceCaption(space, focus);
    const int point = focus.value_or(typicalPointOf(space));
    return topic == SpaceTopic::Order ? orderCaption(space, point) : wavefrontCaption(space, point);
}

int typicalPointOf(const IterationSpace& space)
{
    std::vector<int> degrees(space.sliceSize);
    for (const IterationSpace::Arrow& arrow : space.arrows) {
        ++degrees[arrow.source];
        ++degrees[arrow.sink];
    }
    std::vector<std::tuple<bool, int, double>> priorities;
    for (int at = 0; at < space.sliceSize; ++at) {
        const IterationSpace::Point& point = space.points[at];
        const IterationSpace::Panel& panel = space.panels[point.panel];
        priorities.emplace_back(point.statement == space.mainStatement, degrees[at],
                                -std::hypot(point.x - panel.columns.length / 2,
                                            point.y - space.bands[panel.band].length / 2));
    }
    return static_cast<int>(std::ranges::max_element(priorities) - priorities.begin());
}

Message sliceTextOf(const IterationSpace& space)
{
    Witness::Instance held;
    for (const IterationSpace::HeldLoop& loop : space.held) {
        held.loops.push_back(loop.name);
        held.iteration.push_back(loop.value);
    }
    const MessageArgument values = code(iterationText(held));
    if (space.isCut)
        return held.loops.empty() ? msg("%1 values of each loop", kSpaceSide)
                                  : msg("%1 values of each loop, at %2", kSpaceSide, values);
    return held.loops.empty() ? Message() : msg("at %1", values);
}

Message witnessLabelOf(const IterationSpace& space, bool isSource)
{
    const IterationSpace::Refusal& refusal = *space.refusal;
    const Witness::Instance& instance =
        space.points[isSource ? refusal.witness->source : refusal.witness->sink].instance;
    const Message who =
        space.statements.size() > 1 ? describe(instance) : msg("%1", code(iterationText(instance)));
    if (refusal.isSum && refusal.isRace)
        return msg("%1 **adds to** %2", who, code(refusal.element));
    const bool reads = refusal.kind == (isSource ? Witness::Kind::Anti : Witness::Kind::Flow);
    return reads ? msg("%1 **reads** %2", who, code(refusal.element))
                 : msg("%1 **writes** %2", who, code(refusal.element));
}

Message kindsOf(const IterationSpace::Dependence& dependence)
{
    Message kinds;
    for (const auto& [applies, kind] :
         {std::pair(dependence.isFlow, msg("flow")), std::pair(dependence.isAnti, msg("anti")),
          std::pair(dependence.isOutput, msg("output")),
          std::pair(dependence.reduction.has_value(),
                    nameOf(dependence.reduction.value_or(ReductionKind::Sum)))})
        if (applies)
            kinds = kinds.empty() ? kind : msg("%1, %2", kinds, kind);
    return dependence.isUncertain ? msg("perhaps %1", kinds) : kinds;
}

} // namespace tilescope::inline schedule::inline space
