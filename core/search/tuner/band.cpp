#include "core/search/tuner/band.h"

#include "core/analysis/reduction.h"
#include "core/ir/addresses.h"
#include "core/ir/ranges.h"

#include <algorithm>

namespace tilescope::inline search::inline tuner {
namespace {

/// Only to rank statements: how often a loop is taken to run if its bounds do not tell.
constexpr double kAssumedOpenTrips = 16;

BandOperand operandOf(const Nest& nest, const Expr& reference,
                      const std::vector<const Loop*>& loops)
{
    BandOperand operand{nest.arrays[reference.array].name, sizeBytes(reference.type),
                        reference.operands.size() == 1};
    const AddressMap addresses(nest, AddressMap::kCpuAlignmentBytes);
    const bool isAffine = hasAffineSubscripts(reference);
    const Index address = isAffine ? addresses.addressOf(reference) : Index();
    for (const Loop* loop : loops) {
        const std::int64_t stride =
            address.coefficientOf(loop->id) * loop->step / operand.elementBytes;
        const bool isIrregular = !isAffine || (stride == 0 && address.uses(loop->id));
        operand.strides[loop->id] = isIrregular ? kIndexLimit : stride;
    }
    return operand;
}

std::vector<BandLoop> loopsWhere(std::vector<BandLoop> loops, bool isKept)
{
    std::erase_if(loops, [isKept](const BandLoop& loop) { return loop.isKept != isKept; });
    return loops;
}

} // namespace

std::vector<BandLoop> Band::kept() const
{
    return loopsWhere(loops, true);
}

std::vector<BandLoop> Band::summed() const
{
    return accumulates ? loopsWhere(loops, false) : std::vector<BandLoop>();
}

std::vector<BandLoop> Band::fixed() const
{
    return accumulates ? std::vector<BandLoop>() : loopsWhere(loops, false);
}

std::vector<BandLoop> Band::laneLoops() const
{
    std::vector<BandLoop> candidates = kept();
    std::ranges::reverse(candidates);
    std::ranges::stable_sort(candidates, std::greater(), [this](const BandLoop& loop) {
        const auto contiguous = std::ranges::count_if(
            inputs, [&](const BandOperand& input) { return input.isContiguousAlong(loop); });
        return std::pair(loop.trips > 1, contiguous + (target.isContiguousAlong(loop) ? 2 : 0));
    });
    return candidates;
}

std::optional<BandLoop> Band::rowLoopFor(const BandLoop& lanes) const
{
    std::vector<BandLoop> others = laneLoops();
    std::erase_if(others, [&](const BandLoop& loop) { return loop.id == lanes.id; });
    const auto best = std::ranges::max_element(others, {}, [&](const BandLoop& loop) {
        return std::ranges::count_if(inputs, [&](const BandOperand& input) {
            return loop.trips > 1 && input.follows(lanes) && !input.follows(loop);
        });
    });
    return best == others.end() ? std::nullopt : std::optional(*best);
}

PlacedStatement placeOfStatement(const Nest& nest, const std::string& name)
{
    const std::vector<PlacedStatement> all = statementsOf(nest.body);
    PlacedStatement placed = *std::ranges::find(
        all, name, [](const PlacedStatement& each) { return each.statement->name; });
    std::erase_if(placed.loops, [](const Loop* loop) { return loop->form != Loop::Form::Counted; });
    return placed;
}

Band bandOf(const Nest& nest, const std::string& statement)
{
    const PlacedStatement placed = placeOfStatement(nest, statement);
    Band band{.target = operandOf(nest, placed.statement->target, placed.loops),
              .accumulates = reductionOf(nest, *placed.statement).has_value()};
    const std::vector<Range> ranges = loopRanges(nest);
    for (const Loop* loop : placed.loops)
        band.loops.push_back({loop->id, loop->name, mostTrips(*loop, ranges),
                              band.target.strides.at(loop->id) != 0});
    for (const Access& access : accessesOf(placed.statement->value)) {
        const Array& array = nest.arrays[access.reference->array];
        if (!array.isScalar() && array.name != band.target.array &&
            std::ranges::count(band.inputs, array.name, &BandOperand::array) == 0)
            band.inputs.push_back(operandOf(nest, *access.reference, placed.loops));
    }
    return band;
}

std::vector<std::string> hotStatements(const Nest& nest, double leastShare)
{
    const std::vector<Range> ranges = loopRanges(nest);
    std::multimap<double, std::string, std::greater<>> byRuns;
    for (const auto& [statement, loops] : statementsOf(nest.body)) {
        double runs = 1;
        double openTrips = 1;
        for (const Loop* loop : loops) {
            if (loop->form == Loop::Form::Open)
                openTrips *= kAssumedOpenTrips;
            else
                runs *= static_cast<double>(mostTrips(*loop, ranges));
        }
        if (runs > 1)
            byRuns.emplace(runs * openTrips, statement->name);
    }
    std::vector<std::string> names;
    for (const auto& [runs, name] : byRuns)
        if (runs >= leastShare * byRuns.begin()->first)
            names.push_back(name);
    return names;
}

} // namespace tilescope::inline search::inline tuner
