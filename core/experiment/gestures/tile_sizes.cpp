#include "core/experiment/gestures/tile_sizes.h"

#include "core/analysis/footprint.h"
#include "core/experiment/gestures/applied_steps.h"
#include "core/experiment/wording.h"
#include "core/parse/parser.h"

#include <cmath>

namespace tilescope::inline experiment::inline gestures {
namespace {

/// Empty unless loop variables alone decide all the subscripts.
std::vector<std::int64_t> subscriptsAt(const Expr& reference, std::span<const std::int64_t> values)
{
    std::vector<std::int64_t> subscripts;
    for (const Expr& operand : reference.operands) {
        if (operand.kind != Expr::Kind::Index)
            return {};
        subscripts.push_back(operand.index.evaluate(values));
    }
    return subscripts;
}

/// Every loop's first value, except that `advanced` is in its second iteration.
std::vector<std::int64_t> firstValues(const Nest& nest, const PlacedStatement& placed,
                                      std::optional<LoopId> advanced)
{
    std::vector<std::int64_t> values(nest.loopCount);
    for (const Loop* loop : placed.loops)
        values[loop->id] = loop->first().evaluate(values) + (loop->id == advanced ? loop->step : 0);
    return values;
}

std::int64_t strideAlong(const TileSize& size, ArrayId array, std::size_t dimension)
{
    const auto found = size.strides.find(array);
    return found == size.strides.end() || dimension >= found->second.size()
               ? 0
               : found->second[dimension];
}

std::optional<std::int64_t> formulaValue(const Word& word, const Nest& nest,
                                         const Parameters& parameters)
{
    const StepLine line{.words = {word}};
    try {
        return StepReader(line, 0, nest, parameters, "").number();
    } catch (const ParseError&) {
        return std::nullopt;
    }
}

/// Reads a size. Its parameter is the first that makes it larger, but does not size the problem.
TileSize sizeIn(const Word& word, const Study& study)
{
    TileSize size{.value = formulaValue(word, study.nest(), study.parameters).value_or(1)};
    for (const auto& [name, value] : study.parameters) {
        if (!mentions(word.text, name) || setsProblemSize(study, name))
            continue;
        Parameters larger = study.parameters;
        setValue(larger, name, value + 1);
        const std::int64_t slope =
            formulaValue(word, study.nest(), larger).value_or(0) - size.value;
        if (slope > 0) {
            size.parameter = name;
            size.slope = slope;
            break;
        }
    }
    return size;
}

Box boxInRows(const ResizableTile& tile, const Box& box)
{
    if (tile.rowLength == 0)
        return box;
    const Range all = box.front();
    return hullOf(boxAround(tile.pointOf({all.low})), boxAround(tile.pointOf({all.high})));
}

} // namespace

std::vector<std::int64_t> ResizableTile::pointOf(std::vector<std::int64_t> subscripts) const
{
    if (rowLength == 0)
        return subscripts;
    return {floorDiv(subscripts.front(), rowLength), floorMod(subscripts.front(), rowLength)};
}

TileSizes::TileSizes(std::shared_ptr<const Study> study) : m_study(std::move(study))
{
    const Nest& original = *m_study->original;
    m_touched = boxesTouchedBy(original.body, loopRanges(original));
    findRowLengths();
    for (const std::string& parameter : m_study->tileParameters)
        addSizesOfProgram(parameter);
    addSizesOfSteps();
    if (!m_study->has(Feature::Caches))
        return;
    const Nest& nest = m_study->nest();
    const std::vector<Range> ranges = loopRanges(nest);
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        if (loop.form == Loop::Form::Counted && !hasJumps(loop.body))
            m_untiled[loop.id] = {.most = mostTrips(loop, ranges),
                                  .strides = stridesOf(nest, loop.id),
                                  .loop = loop.id};
    });
}

/// A vector is a matrix if a loop moves along it by one of the problem's sizes or, where those are
/// plain numbers, by the side of a square.
void TileSizes::findRowLengths()
{
    const Nest& nest = *m_study->original;
    const Parameters sizes = sizeParameters(*m_study);
    std::map<ArrayId, std::int64_t> lengths;
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        for (const auto& [array, strides] : stridesOf(nest, loop.id)) {
            const std::int64_t count = nest.arrays[array].elementCount();
            const std::int64_t stride = strides.front();
            if (strides.size() == 1 && stride > 1 && stride < count && count % stride == 0 &&
                (std::ranges::count(sizes, stride, &Parameter::value) > 0 ||
                 (sizes.empty() && count / stride == stride)))
                lengths[array] = std::max(lengths[array], stride);
        }
    });
    m_rowLengths = std::move(lengths);
}

ArrayStrides TileSizes::stridesOf(const Nest& nest, LoopId loop) const
{
    ArrayStrides strides;
    for (const PlacedStatement& placed : statementsOf(nest.body)) {
        if (std::ranges::count(placed.loops, loop, &Loop::id) == 0)
            continue;
        const std::vector<std::int64_t> first = firstValues(nest, placed, std::nullopt);
        const std::vector<std::int64_t> second = firstValues(nest, placed, loop);
        for (const Access& access : accessesOf(*placed.statement)) {
            std::vector<std::int64_t> moves = subscriptsAt(*access.reference, second);
            if (moves.empty())
                continue;
            std::ranges::transform(
                moves, subscriptsAt(*access.reference, first), moves.begin(),
                [](std::int64_t to, std::int64_t from) { return std::abs(to - from); });
            const ArrayId array = access.reference->array;
            if (const auto row = m_rowLengths.find(array); row != m_rowLengths.end())
                moves = ResizableTile{.rowLength = row->second}.pointOf(moves);
            std::vector<std::int64_t>& least = strides[array];
            least.resize(std::max(least.size(), moves.size()));
            for (std::size_t at = 0; at < moves.size(); ++at)
                if (moves[at] > 0 && (least[at] == 0 || moves[at] < least[at]))
                    least[at] = moves[at];
        }
    }
    return strides;
}

void TileSizes::addSizesOfSteps()
{
    const std::vector<AppliedStep> steps = appliedStepsOf(*m_study);
    for (std::size_t at = 0; at < steps.size(); ++at) {
        const AppliedStep& step = steps[at];
        if (step.keyword != "tile" && step.keyword != "split")
            continue;
        StepReader words = step.reader(m_study->parameters);
        const std::vector<LoopId> loops =
            step.keyword == "tile" ? words.nestedLoops("by") : std::vector{words.loopLeftInPlace()};
        words.accept("by");
        const std::vector<Range> ranges = loopRanges(*step.before);
        Word word;
        for (std::size_t place = 0; place < loops.size(); ++place) {
            if (!words.atEnd())
                word = words.word({});
            TileSize size = sizeIn(word, *m_study);
            size.most = mostTrips(*findLoop(step.before->body, loops[place]), ranges);
            size.strides = stridesOf(*step.before, loops[place]);
            if (size.parameter.empty())
                size.number = {at, place};
            m_sizes.push_back(std::move(size));
        }
    }
}

/// Parameters are only numbers in a nest. So the program is read again with another value, and the
/// strides that change in proportion are those of loops over this parameter's tiles.
void TileSizes::addSizesOfProgram(const std::string& parameter)
{
    const Nest& nest = *m_study->original;
    const std::int64_t value = valueOf(m_study->parameters, parameter).value_or(1);
    const std::int64_t otherValue = value > 2 ? value / 2 : 2 * value;
    Parameters changed = m_study->parameters;
    setValue(changed, parameter, otherValue);
    const Result<ParsedProgram> other = parseProgram(m_study->experiment.program, changed);
    if (!other || value < 1)
        return;
    const std::vector<Range> ranges = loopRanges(nest);
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        const TileSize twin{.strides = stridesOf(other->nest, loop.id)};
        TileSize size{.value = value,
                      .most = saturatedProduct(value, mostTrips(loop, ranges)),
                      .strides = stridesOf(nest, loop.id),
                      .parameter = parameter};
        for (auto& [array, strides] : size.strides)
            for (std::size_t at = 0; at < strides.size(); ++at) {
                const std::int64_t unit = strides[at] / value;
                const bool follows =
                    strides[at] % value == 0 && strideAlong(twin, array, at) == unit * otherValue;
                strides[at] = follows ? unit : 0;
            }
        m_sizes.push_back(std::move(size));
    });
}

std::optional<TileSide> TileSizes::writtenSide(const ResizableTile& tile,
                                               std::size_t dimension) const
{
    const Range whole = boxInRows(tile, m_touched.at(tile.array))[dimension];
    const std::int64_t length = tile.box[dimension].size();
    std::int64_t covered = 0;
    for (const TileSize& size : m_sizes)
        covered = std::max(covered, size.most * strideAlong(size, tile.array, dimension));
    const std::int64_t halo = whole.size() - covered;

    // Of equally good sizes the last is taken, since it makes the innermost tile.
    std::optional<TileSide> best;
    double leastError = std::numeric_limits<double>::infinity();
    for (const TileSize& size : m_sizes) {
        const std::int64_t stride = strideAlong(size, tile.array, dimension);
        if (stride == 0 || size.most < 1)
            continue;
        const std::int64_t full = stride * std::min(size.value, size.most);
        const std::int64_t last = stride * (size.most % size.value);
        const bool isShort = last > 0 && tile.box[dimension].high >= whole.high &&
                             (length == last || length == last + halo);
        const bool isExact = isShort || length == full || length == full + halo;
        // Skewed and triangular loops give tiles of other lengths.
        if (!isExact && (length == 1 || length >= whole.size()))
            continue;
        const double error = isExact ? 0 : std::abs(std::log(static_cast<double>(length) / full));
        if (error <= leastError) {
            leastError = error;
            best = {size, dimension, stride, length - (isShort ? last : full)};
        }
    }
    return best;
}

/// Without tiles, the outline is one run of the innermost loop, and any loop can be tiled. With
/// them, only the loop directly inside the tile loops can be, without changing the other sides.
std::optional<TileSide> TileSizes::newSide(const ResizableTile& tile, std::size_t dimension,
                                           const CodePosition& position) const
{
    std::vector<LoopId> loops;
    bool isTiled = false;
    for (const RunningLoop& running : position.loops) {
        const Loop* loop = findLoop(m_study->nest().body, running.loop);
        if (loop && loop->countsTiles) {
            isTiled = true;
            loops.clear();
        } else if (m_untiled.contains(running.loop) && (!isTiled || loops.empty())) {
            loops.push_back(running.loop);
        }
    }
    std::optional<TileSide> side;
    for (const LoopId loop : loops) {
        const TileSize& size = m_untiled.at(loop);
        const std::int64_t stride = strideAlong(size, tile.array, dimension);
        if (stride == 0 || size.most < 2 || (side && side->size.most > size.most))
            continue;
        side = {size, dimension, stride};
        side->size.value = isTiled || loop == position.loops.back().loop ? size.most : 1;
        side->halo = std::max<std::int64_t>(tile.box[dimension].size() - stride * side->size.value,
                                            1 - stride);
    }
    return side;
}

ResizableTile TileSizes::tileOf(ArrayId array, const Box& outlined, const CodePosition& position,
                                const Editable& editable) const
{
    ResizableTile tile{.array = array};
    if (const auto row = m_rowLengths.find(array); row != m_rowLengths.end())
        tile.rowLength = row->second;
    tile.box = boxInRows(tile, outlined);
    if (!m_touched.contains(array) || m_touched.at(array).size() != outlined.size())
        return tile;
    for (std::size_t dimension = 0; dimension < tile.box.size(); ++dimension) {
        std::optional<TileSide> side = writtenSide(tile, dimension);
        if (!side)
            side = newSide(tile, dimension, position);
        if (side && (side->size.parameter.empty() ? editable.schedule
                                                  : editable.allows(side->size.parameter)))
            tile.sides.push_back(std::move(*side));
    }
    return tile;
}

} // namespace tilescope::inline experiment::inline gestures
