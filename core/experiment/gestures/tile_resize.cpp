#include "core/experiment/gestures/tile_resize.h"

#include "core/base/text.h"
#include "core/experiment/edits.h"
#include "core/experiment/gestures/applied_steps.h"
#include "core/ir/walk.h"

namespace tilescope::inline experiment::inline gestures {
namespace {

std::int64_t roundedQuotient(std::int64_t value, std::int64_t divisor)
{
    return floorDiv(2 * value + divisor, 2 * divisor);
}

bool isUntiled(const TileSize& size)
{
    return size.parameter.empty() && !size.number;
}

/// The words of a `tile` or a `split` that give its sizes, and the number of its loops.
std::pair<std::span<const Word>, std::size_t> sizeWordsOf(const AppliedStep& step,
                                                          const Parameters& parameters)
{
    const std::span<const Word> words = argumentsOf(step.line);
    if (step.keyword == "split")
        return {words.subspan(lowerCase(words[1].text) == "by" ? 2 : 1, 1), 1};
    const std::size_t loops = step.reader(parameters).nestedLoops("by").size();
    return {words.subspan(loops + 1), loops};
}

} // namespace

TileResize::TileResize(ResizableTile tile, std::int64_t granule)
    : m_tile(std::move(tile)), m_granule(granule)
{
}

std::int64_t TileResize::sizeOf(const TileSize& size) const
{
    const auto lookUp = [](const auto& values, const auto& key, std::int64_t otherwise) {
        const auto found = values.find(key);
        return found == values.end() ? otherwise : found->second;
    };
    if (!size.parameter.empty())
        return size.value + size.slope * lookUp(m_addedToParameters, size.parameter, 0);
    return size.number ? lookUp(m_numbers, *size.number, size.value)
                       : lookUp(m_newSizes, size.loop, size.value);
}

void TileResize::resize(const TileSide& side, std::int64_t value)
{
    const TileSize& size = side.size;
    value = std::clamp<std::int64_t>(value, 1, std::max(size.most, size.value));
    if (!size.parameter.empty())
        m_addedToParameters[size.parameter] = std::max(
            roundedQuotient(value - size.value, size.slope), ceilDiv(1 - size.value, size.slope));
    else if (size.number)
        m_numbers[*size.number] = value;
    else
        m_newSizes[size.loop] = value;
}

void TileResize::moveCornerTo(std::span<const std::int64_t> corner)
{
    m_addedToParameters.clear();
    m_numbers.clear();
    m_newSizes.clear();
    const auto distanceOf = [&](const TileSide& side) {
        return std::abs(corner[side.dimension] - m_tile.box[side.dimension].high);
    };
    std::vector<TileSide> sides = m_tile.sides;
    std::ranges::stable_sort(sides, {}, distanceOf);
    const bool isTiled =
        std::ranges::any_of(sides, [](const TileSide& side) { return !isUntiled(side.size); });
    for (const TileSide& side : sides) {
        // A hand that strays while it resizes a strip must not cut the strip into tiles.
        const bool cutsStrip = isTiled && isUntiled(side.size);
        if (2 * distanceOf(side) < (cutsStrip ? 4 : 1) * m_granule)
            continue;
        const std::int64_t length = corner[side.dimension] - m_tile.box[side.dimension].low + 1;
        const std::int64_t step = std::max<std::int64_t>(m_granule / side.stride, 1);
        resize(side, step * roundedQuotient(length - side.halo, step * side.stride));
    }
}

void TileResize::grow(std::size_t dimension, int granules)
{
    const auto side = std::ranges::find(m_tile.sides, dimension, &TileSide::dimension);
    if (side == m_tile.sides.end())
        return;
    const std::int64_t step = std::max(m_granule / side->stride, side->size.slope);
    const std::int64_t size = sizeOf(side->size);
    resize(*side, step * (granules + (granules > 0 ? floorDiv(size, step) : ceilDiv(size, step))));
}

Box TileResize::boxOf(const ResizableTile& tile) const
{
    Box box = tile.box;
    for (const TileSide& side : tile.sides) {
        const std::int64_t size = sizeOf(side.size);
        Range& range = box[side.dimension];
        if (size != side.size.value)
            range.high =
                range.low + std::max<std::int64_t>(
                                side.stride * std::min(size, side.size.most) + side.halo - 1, 0);
    }
    return box;
}

std::string TileResize::withNumbers(const Study& study) const
{
    const std::vector<AppliedStep> steps = appliedStepsOf(study);
    std::string schedule = study.experiment.schedule;
    // From the back, so that the spans of the steps before stay true.
    for (std::size_t at = steps.size(); at-- > 0;) {
        std::map<std::size_t, std::string> numbers;
        for (const TileSide& side : m_tile.sides)
            if (side.size.number && side.size.number->first == at &&
                sizeOf(side.size) != side.size.value)
                numbers[side.size.number->second] = std::to_string(sizeOf(side.size));
        if (numbers.empty())
            continue;
        const auto [words, loops] = sizeWordsOf(steps[at], study.parameters);
        std::vector<std::string> sizes(loops);
        for (std::size_t place = 0; place < loops; ++place)
            sizes[place] = numbers.contains(place) ? numbers.at(place)
                                                   : words[std::min(place, words.size() - 1)].text;
        Span span = words.front().span;
        span.length = words.back().span.column + words.back().span.length - span.column;
        schedule = withWordsReplaced(schedule, span, joined(sizes, " "));
    }
    return schedule;
}

/// Empty if no such side has changed, or if the nest lacks its loop.
std::string TileResize::newTileStep(const Nest& nest) const
{
    std::map<LoopId, std::int64_t> sizes;
    bool hasChanged = false;
    for (const TileSide& side : m_tile.sides) {
        if (!isUntiled(side.size))
            continue;
        sizes[side.size.loop] = sizeOf(side.size);
        hasChanged |= sizeOf(side.size) != side.size.value;
    }
    std::vector<std::string> loops;
    std::vector<std::string> numbers;
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        if (sizes.contains(loop.id)) {
            loops.push_back(loopLabel(nest, loop.id));
            numbers.push_back(std::to_string(sizes.at(loop.id)));
        }
    });
    if (!hasChanged || loops.size() != sizes.size())
        return {};
    return loops.size() == 1 ? "split " + loops.front() + " " + numbers.front()
                             : "tile " + joined(loops, " ") + " by " + joined(numbers, " ");
}

Rewrites TileResize::rewrites(const Study& study) const
{
    Experiment edited = rescheduled(study, withNumbers(study));
    for (const auto& [name, added] : m_addedToParameters)
        if (added != 0)
            changeParameter(edited, &study, study.scale,
                            {name, valueOf(study.parameters, name).value_or(0) + added});
    if (const std::string step = newTileStep(study.nest()); !step.empty())
        edited.schedule = withStepReplaced(edited.schedule, {}, {step});
    return {std::move(edited)};
}

} // namespace tilescope::inline experiment::inline gestures
