#include "core/analysis/inequalities.h"
#include "core/base/text.h"
#include "core/schedule/dependence/conditions.h"
#include "core/schedule/steps/copies.h"
#include "core/schedule/steps/speed_steps.h"
#include "core/schedule/steps/storage_helpers.h"
#include "core/schedule/tidy.h"
#include "core/schedule/tree.h"

#include <algorithm>

namespace tilescope::inline schedule::inline steps {
namespace {

constexpr int kWidestCopyBytes = 16;

const Expr* bufferSideOf(const Statement& statement, ArrayId buffer)
{
    const Expr& side =
        statement.role == Statement::Role::CopyOut ? statement.value : statement.target;
    const bool isCopy =
        statement.role == Statement::Role::CopyIn || statement.role == Statement::Role::CopyOut;
    return isCopy && side.kind == Expr::Kind::Reference && side.array == buffer ? &side : nullptr;
}

/// A copy that a block's threads make together. It recovers the box that the copy's loops cover, so
/// that the loops can be generated again with wider accesses.
class CooperativeCopy {
public:
    /// Empty unless the node is loops from 0, then perhaps a guard, then one copy of the buffer.
    static std::optional<CooperativeCopy> of(const Node& root, ArrayId buffer)
    {
        CooperativeCopy copy;
        const Node* node = &root;
        for (const Loop* loop = nullptr; (loop = node->as<Loop>()) && loop->body.size() == 1 &&
                                         loop->lower == Index(0) && loop->upper.isConstant();
             node = &loop->body.front())
            copy.m_loops.push_back(loop);
        if (const If* guard = node->as<If>(); guard && isGuard(*guard) && guard->then.size() == 1) {
            const Inequalities found = inequalitiesOf(guard->condition);
            if (!found.areExact())
                return std::nullopt;
            copy.m_limits = found.atLeastZero;
            node = &guard->then.front();
        }
        copy.m_statement = node->as<Statement>();
        copy.m_element = copy.m_statement ? bufferSideOf(*copy.m_statement, buffer) : nullptr;
        const bool isOurs =
            copy.m_element && hasThreads(copy.m_loops) && !hasBinding(copy.m_loops, "block");
        return isOurs ? std::optional(copy) : std::nullopt;
    }

    /// Empty if the copy covers no box, or its rows cannot be cut into pieces of `width` elements.
    std::optional<Node> widened(Nest& nest, std::int64_t width)
    {
        if (!findBox(nest) || m_box.sides.back().extent % width != 0)
            return std::nullopt;
        bool isAffine = true;
        const auto rewrite = [&](const Index& index) {
            const auto inBox = inCounters(index, nest);
            isAffine = isAffine && inBox;
            return inBox.value_or(index);
        };
        Block block{Node{*m_statement}};
        rewriteIndices(block, rewrite);
        std::ranges::transform(m_limits, std::back_inserter(m_box.limits), rewrite);
        CopyStyle style{.stem =
                            lowerCase(nest.arrays[nest.originalOf(m_element->array)].name) + "w",
                        .width = width};
        for (const Loop* loop : m_loops)
            if (isBoundToGpu(*loop))
                style.copyThreads[loop->binding.axis] *= loop->upper.constant();
        if (!isAffine)
            return std::nullopt;
        return loopsOver(nest, m_box, *block.front().as<Statement>(), std::nullopt, style);
    }

private:
    [[nodiscard]] bool isInner(LoopId id) const
    {
        return std::ranges::count(m_loops, id, &Loop::id) > 0;
    }

    /// Runs the loops, to see which elements they reach and in which iteration.
    bool findBox(Nest& nest)
    {
        const std::vector<std::int64_t> zeros(nest.loopCount);
        const auto isOwn = [&](const Index& index) {
            return index
                .substituted([&](LoopId id) { return isInner(id) ? 0 : Index::variable(id); })
                .isConstant();
        };
        for (const Expr& subscript : m_element->operands)
            if (subscript.kind == Expr::Kind::Index && !subscript.index.isConstant() &&
                isOwn(subscript.index))
                m_offsets.push_back(subscript.index);
        std::vector<Index> own;
        std::ranges::copy_if(m_limits, std::back_inserter(own), isOwn);
        std::erase_if(m_limits, isOwn);

        std::vector<std::int64_t> variables = zeros;
        std::vector<std::int64_t> extents(m_offsets.size());
        std::int64_t runs = 0;
        for (bool isDone = false; !isDone;) {
            if (std::ranges::all_of(
                    own, [&](const Index& limit) { return limit.evaluate(variables) >= 0; })) {
                std::vector<std::int64_t> point;
                for (std::size_t side = 0; side < m_offsets.size(); ++side) {
                    point.push_back(m_offsets[side].evaluate(variables));
                    extents[side] = std::max(extents[side], point.back() + 1);
                }
                m_iterations.emplace(point, variables);
                ++runs;
            }
            isDone = std::ranges::all_of(m_loops, [&](const Loop* loop) {
                variables[loop->id] = (variables[loop->id] + 1) % loop->upper.constant();
                return variables[loop->id] == 0;
            });
        }
        std::int64_t points = 1;
        for (const std::int64_t extent : extents) {
            m_box.sides.push_back({.extent = extent, .counter = nest.newLoopId()});
            points *= extent;
        }
        return !extents.empty() && runs == points && std::ssize(m_iterations) == points;
    }

    /// The index as a linear function of the box's counters, if it is one: its value at the first
    /// element, plus what a step along each side adds.
    [[nodiscard]] std::optional<Index> inCounters(const Index& index, const Nest& nest) const
    {
        const auto valueAt = [&](const std::vector<std::int64_t>& point) {
            return index.substituted([&](LoopId id) {
                return isInner(id) ? Index(m_iterations.at(point)[id]) : Index::variable(id);
            });
        };
        const std::vector<std::int64_t> origin(m_offsets.size());
        Index result = valueAt(origin);
        Index asBefore = result;
        for (std::size_t side = 0; side < origin.size(); ++side) {
            std::vector<std::int64_t> next = origin;
            next[side] = m_box.sides[side].extent > 1 ? 1 : 0;
            const std::int64_t stride = (valueAt(next) - valueAt(origin)).constant();
            result = result + Index::variable(m_box.sides[side].counter) * stride;
            asBefore = asBefore + m_offsets[side] * stride;
        }
        const std::vector<Range> ranges = loopRanges(nest);
        return simplified(asBefore, ranges) == simplified(index, ranges) ? std::optional(result)
                                                                         : std::nullopt;
    }

    std::vector<const Loop*> m_loops;
    std::vector<Index> m_limits; ///< Each is at least 0.
    const Statement* m_statement = nullptr;
    const Expr* m_element = nullptr; ///< The reference to the buffer.
    std::vector<Index> m_offsets;    ///< Its subscripts, along each side of the box.
    TileBox m_box;
    std::map<std::vector<std::int64_t>, std::vector<std::int64_t>> m_iterations; ///< By point.
};

/// Widens the buffer's cooperative copies, and counts successes in `done` and failures in `failed`.
void widenCooperativeCopies(Nest& nest, Block& block, ArrayId buffer, std::int64_t width, int& done,
                            int& failed)
{
    for (Node& node : block) {
        if (auto copy = CooperativeCopy::of(node, buffer)) {
            auto wider = copy->widened(nest, width);
            ++(wider ? done : failed);
            if (wider)
                node = std::move(*wider);
        } else if (auto* loop = node.as<Loop>()) {
            widenCooperativeCopies(nest, loop->body, buffer, width, done, failed);
        } else if (auto* branch = node.as<If>()) {
            widenCooperativeCopies(nest, branch->then, buffer, width, done, failed);
        }
    }
}

/// One thread's copies need only a mark on their innermost loop.
int widenOwnCopies(Nest& nest, ArrayId buffer)
{
    int done = 0;
    forEach<Loop>(nest.body, [&](Loop& loop) {
        const Statement* statement = loop.body.size() == 1 ? loop.body[0].as<Statement>() : nullptr;
        if (statement && bufferSideOf(*statement, buffer) && !statement->isAtomic &&
            !isBoundToGpu(loop)) {
            loop.mode = Loop::Mode::Vector;
            ++done;
        }
    });
    return done;
}

} // namespace

Result<Applied> widenStep(const StepContext& context)
{
    requireCpuOrGpu(context);
    const std::vector<NamedArray> arrays = readArrays(context.words);
    Applied applied{context.nest};
    Nest& nest = applied.nest;
    for (const NamedArray& named : arrays) {
        const auto buffer = bufferOf(nest, named.id);
        int done = 0;
        int failed = 0;
        const int width = kWidestCopyBytes / sizeBytes(nest.arrays[named.id].type);
        if (buffer && nest.arrays[*buffer].space == Space::Shared)
            widenCooperativeCopies(nest, nest.body, *buffer, width, done, failed);
        else if (buffer)
            done = widenOwnCopies(nest, *buffer);
        if (failed > 0)
            return badInput(
                named.span,
                msg("The rows of %1 cannot be cut into pieces of %2 elements.",
                    code(nest.arrays[*buffer].name), width),
                msg("Make the tile's last side a multiple of %1, and widen right after staging.",
                    width));
        if (done == 0)
            return badInput(named.span,
                            msg("%1 has no copies to widen.", code(nest.arrays[named.id].name)),
                            msg("Stage it first."));
    }
    tidy(nest);
    return applied;
}

} // namespace tilescope::inline schedule::inline steps
