#include "core/schedule/space/slice.h"

#include "core/schedule/space/dependences.h"

#include <algorithm>
#include <set>
#include <tuple>

namespace tilescope::inline schedule::inline space {
namespace {

/// More statements than this would leave no room for arrows.
constexpr std::size_t kMostStatements = 6;
/// Enough values of each loop to see whether it carries a dependence.
constexpr std::int64_t kSampleSide = 6;

const PlacedStatement* placeOf(const std::vector<PlacedStatement>& all, const std::string& name)
{
    const auto found = std::ranges::find_if(
        all, [&](const PlacedStatement& placed) { return placed.statement->name == name; });
    return found == all.end() ? nullptr : &*found;
}

/// Whether a step has renumbered, moved or marked the statement's loop at this depth.
bool isChanged(const PlacedStatement& before, const PlacedStatement& after, int depth)
{
    const Loop& loop = *before.loops[depth];
    const std::vector<Index>& origin = after.statement->origin;
    const auto now = std::ranges::find(after.loops, loop.id, &Loop::id);
    if (now == after.loops.end() || origin.size() != before.loops.size() ||
        origin[depth] != Index::variable(loop.id) || (*now)->mode != loop.mode)
        return true;
    const bool hasMoved = now - after.loops.begin() != depth &&
                          after.loops.end() - now != std::ssize(before.loops) - depth;
    return hasMoved || std::ranges::count_if(
                           origin, [&](const Index& index) { return index.uses(loop.id); }) > 1;
}

class Slicer {
public:
    Slicer(const Nest& original, const std::vector<const Nest*>& stages, const Witness* witness,
           const SpaceChoice& choice)
        : m_original(original),
          m_witness(witness),
          m_choice(choice),
          m_sites(sitesOf(original)),
          m_ranges(loopRanges(original)),
          m_statements(statementsOf(original.body))
    {
        for (const Nest* nest : stages)
            m_stages.push_back(statementsOf(nest->body));
        std::erase_if(m_statements, [](const PlacedStatement& s) { return s.loops.empty(); });
    }

    [[nodiscard]] std::optional<Slice> slice() const
    {
        if (m_statements.empty())
            return std::nullopt;
        const PlacedStatement& main = *std::ranges::max_element(
            m_statements, {}, [&](const PlacedStatement& placed) { return priorityOf(placed); });
        const SlicedStatement chosen = withBestAxes(main);
        Slice slice;
        for (const PlacedStatement& other : m_statements) {
            if (&other == &main) {
                slice.main = static_cast<int>(slice.statements.size());
                slice.statements.push_back(chosen);
            } else if (isWitness(other) || (slice.statements.size() + 1 < kMostStatements &&
                                            belongsWith(chosen, other))) {
                slice.statements.push_back(withAxesLike(chosen, other));
            }
        }
        return filled(slice, kSpaceSide);
    }

private:
    [[nodiscard]] bool isWitness(const PlacedStatement& placed) const
    {
        const std::string& name = placed.statement->name;
        return m_witness &&
               (m_witness->source.statement == name || m_witness->sink.statement == name);
    }

    /// The priority of drawing the loop. Each reason's weight exceeds all lesser ones together.
    [[nodiscard]] int priorityOf(const PlacedStatement& placed, int depth) const
    {
        int priority = 0;
        const auto wish =
            std::ranges::find(m_choice.loops, loopLabel(m_original, placed.loops[depth]->id));
        if (wish != m_choice.loops.end())
            priority += wish == m_choice.loops.begin() ? 100'000 : 10'000;
        if (isWitness(placed)) {
            const std::vector<std::int64_t>& a = m_witness->source.iteration;
            const std::vector<std::int64_t>& b = m_witness->sink.iteration;
            if (depth < std::min(std::ssize(a), std::ssize(b)) && a[depth] != b[depth])
                priority += 100;
        }
        const auto changes = [&](const std::vector<PlacedStatement>& stage) {
            const PlacedStatement* after = placeOf(stage, placed.statement->name);
            return after && isChanged(placed, *after, depth);
        };
        return priority + (std::ranges::any_of(m_stages, changes) ? 1 : 0);
    }

    [[nodiscard]] std::pair<int, std::size_t> priorityOf(const PlacedStatement& placed) const
    {
        int priority = isWitness(placed) ? 100 : 0;
        for (int depth = 0; depth < std::ssize(placed.loops); ++depth)
            priority += priorityOf(placed, depth);
        return {priority, placed.loops.size()};
    }

    [[nodiscard]] SlicedStatement withBestAxes(const PlacedStatement& placed) const
    {
        std::vector<int> priorities(placed.loops.size());
        for (int depth = 0; depth < std::ssize(priorities); ++depth)
            priorities[depth] = priorityOf(placed, depth);
        SlicedStatement best{placed.statement->name, placed.loops, {0}};
        std::tuple<int, bool, bool> bestScore{-1, false, false};
        for (int inner = static_cast<int>(priorities.size()) - 1; inner > 0; --inner) {
            for (int outer = inner - 1; outer >= 0; --outer) {
                const int priority = priorities[outer] + priorities[inner];
                const bool areLong = m_ranges[placed.loops[outer]->id].size() > 1 &&
                                     m_ranges[placed.loops[inner]->id].size() > 1;
                if (std::tuple(priority, areLong, true) <= bestScore)
                    continue;
                const SlicedStatement candidate{best.name, placed.loops, {outer, inner}};
                const Slice sample = filled({.statements = {candidate}}, kSampleSide);
                const std::tuple score(priority, areLong, !linksAmong(instancesOf(sample)).empty());
                if (score > bestScore) {
                    bestScore = score;
                    best = candidate;
                }
            }
        }
        return best;
    }

    /// Whether the two statements share a drawn loop at some stage. Statements in single loops take
    /// so little space that they are always drawn together.
    [[nodiscard]] bool belongsWith(const SlicedStatement& main, const PlacedStatement& other) const
    {
        const auto sharesLoop = [&](const std::vector<PlacedStatement>& stage) {
            const PlacedStatement* a = placeOf(stage, main.name);
            const PlacedStatement* b = placeOf(stage, other.statement->name);
            if (!a || !b || a->statement->origin.size() != main.loops.size())
                return false;
            for (const Loop* loop : b->loops)
                for (const int axis : main.axes)
                    if (a->statement->origin[axis].uses(loop->id))
                        return true;
            return false;
        };
        return (main.loops.size() == 1 && other.loops.size() == 1) || sharesLoop(m_statements) ||
               std::ranges::any_of(m_stages, sharesLoop);
    }

    /// Another statement's loops stand for the drawn ones if they have their names, or else their
    /// depths.
    static SlicedStatement withAxesLike(const SlicedStatement& main, const PlacedStatement& other)
    {
        std::set<int> axes;
        for (const int axis : main.axes) {
            const auto namesake =
                std::ranges::find(other.loops, main.loops[axis]->name, &Loop::name);
            if (namesake != other.loops.end())
                axes.insert(static_cast<int>(namesake - other.loops.begin()));
            else if (axis < std::ssize(other.loops))
                axes.insert(axis);
        }
        return {other.statement->name, other.loops, {axes.begin(), axes.end()}};
    }

    /// The value that the witness's source has for a loop of this name.
    [[nodiscard]] std::optional<std::int64_t> witnessValue(const std::string& name) const
    {
        if (!m_witness)
            return std::nullopt;
        const Witness::Instance& source = m_witness->source;
        const std::size_t at = std::ranges::find(source.loops, name) - source.loops.begin();
        return at < source.loops.size() ? std::optional(source.iteration[at]) : std::nullopt;
    }

    [[nodiscard]] Range windowOn(const Loop& loop, std::int64_t side) const
    {
        const Range whole = m_ranges[loop.id];
        const std::int64_t width =
            std::min(saturatedProduct(side, std::abs(loop.step)), whole.size());
        std::int64_t low = whole.low;
        if (const auto value = witnessValue(loop.name); value && *value >= low + width - 1)
            low = std::min(*value - width / 2, whole.high - width + 1);
        return {low, low + width - 1};
    }

    /// Sets the statements' boxes. A held loop that neither the user nor the witness gives a value
    /// is held at its start, middle or end, for `halves` of 0, 1 or 2.
    void fill(Slice& slice, std::int64_t side, int halves) const
    {
        for (SlicedStatement& statement : slice.statements) {
            for (int depth = 0; depth < std::ssize(statement.loops); ++depth) {
                const Loop& loop = *statement.loops[depth];
                const Range whole = m_ranges[loop.id];
                if (std::ranges::count(statement.axes, depth) > 0) {
                    statement.box.push_back(windowOn(loop, side));
                    slice.isCut |= statement.box.back().size() < whole.size();
                    continue;
                }
                auto held =
                    std::ranges::find(slice.held, loop.name, &IterationSpace::HeldLoop::name);
                if (held == slice.held.end()) {
                    const std::int64_t stride = std::abs(loop.step);
                    std::int64_t value = witnessValue(loop.name).value_or(
                        whole.low + (whole.high - whole.low) / stride * halves / 2 * stride);
                    if (m_choice.held.contains(loop.name))
                        value = m_choice.held.at(loop.name);
                    value = std::max(whole.low, std::min(value, whole.high));
                    held = slice.held.insert(held, {loop.name, whole, value});
                }
                statement.box.push_back({held->value, held->value});
            }
        }
    }

    /// The fullest of the slices at the start, middle and end of the held loops.
    [[nodiscard]] Slice filled(const Slice& bare, std::int64_t side) const
    {
        Slice best;
        std::ptrdiff_t most = -1;
        for (const int halves : {0, 1, 2}) {
            Slice slice = bare;
            fill(slice, side, halves);
            if (slice.held.empty())
                return slice;
            if (const std::ptrdiff_t count = std::ssize(instancesOf(slice)); count > most) {
                most = count;
                best = std::move(slice);
            }
        }
        return best;
    }

    [[nodiscard]] std::vector<LocatedInstance> instancesOf(const Slice& slice) const
    {
        return locate(m_original, m_sites, slice.statements);
    }

    const Nest& m_original;
    const Witness* m_witness;
    const SpaceChoice& m_choice;
    std::vector<Site> m_sites;
    std::vector<Range> m_ranges;
    std::vector<PlacedStatement> m_statements;
    std::vector<std::vector<PlacedStatement>> m_stages;
};

} // namespace

std::optional<Slice> chooseSlice(const Nest& original, const std::vector<const Nest*>& stages,
                                 const Witness* witness, const SpaceChoice& choice)
{
    return Slicer(original, stages, witness, choice).slice();
}

} // namespace tilescope::inline schedule::inline space
