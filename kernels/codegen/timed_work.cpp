#include "kernels/codegen/timed_work.h"

#include "core/analysis/work_counter.h"
#include "core/ir/walk.h"
#include "kernels/codegen/code_writer.h"

namespace tilescope::inline codegen {
namespace {

class TimedPart {
public:
    explicit TimedPart(const Nest& nest)
        : m_counter(nest), m_ranges(loopRanges(nest)), m_variables(nest.loopCount)
    {
    }

    /// Adds to `timed` the nodes that count. Returns their operations, with each loop at its
    /// longest, which serves only to compare two blocks.
    std::int64_t copy(const Block& block, bool isOnHost, Block& timed)
    {
        std::int64_t operations = 0;
        for (const Node& node : block) {
            const auto* jump = node.as<Jump>();
            if (isOnHost && !hasLaunch({&node, 1}) && !jumpsToOuterLoop({&node, 1}))
                continue;
            if (const auto* loop = node.as<Loop>()) {
                operations = saturatedSum(operations, copy(*loop, isOnHost, timed));
            } else if (const auto* branch = node.as<If>()) {
                operations = saturatedSum(operations, copy(*branch, isOnHost, timed));
            } else if (!jump || jump->kind != Jump::Kind::Abort) {
                operations = saturatedSum(operations, m_counter.of(node, m_variables).operations);
                timed.push_back(node);
            }
        }
        return operations;
    }

private:
    std::int64_t copy(const Loop& loop, bool isOnHost, Block& timed)
    {
        Loop kept{.id = loop.id,
                  .lower = loop.lower,
                  .upper = loop.upper,
                  .step = loop.step,
                  .form = loop.form};
        const std::int64_t each = copy(loop.body, isOnHost && !loop.launch, kept.body);
        timed.push_back({std::move(kept)});
        return saturatedProduct(each, mostTrips(loop, m_ranges));
    }

    std::int64_t copy(const If& branch, bool isOnHost, Block& timed)
    {
        If kept{branch.condition};
        const std::int64_t first = copy(branch.then, isOnHost, kept.then);
        std::int64_t second = copy(branch.otherwise, isOnHost, kept.otherwise);
        if (first == second && !isAffine(branch.condition) && !hasJumps(kept.otherwise) &&
            first > 0) {
            kept.otherwise.clear();
            second = 0;
        }
        timed.push_back({std::move(kept)});
        return saturatedSum(first, second);
    }

    WorkCounter m_counter;
    std::vector<Range> m_ranges;
    std::vector<std::int64_t> m_variables;
};

} // namespace

Work timedWork(const Nest& nest)
{
    Nest timed{.arrays = nest.arrays, .loopCount = nest.loopCount};
    TimedPart(nest).copy(nest.body, hasLaunch(nest.body), timed.body);
    return countWork(timed);
}

} // namespace tilescope::inline codegen
