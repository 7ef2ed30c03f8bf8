#include "core/schedule/steps/producer.h"

#include "core/schedule/dependence/conditions.h"
#include "core/schedule/dependence/dependence_analysis.h"
#include "core/schedule/dependence/witness.h"
#include "core/schedule/steps/copies.h"
#include "core/schedule/tree.h"

#include <algorithm>
#include <utility>

namespace tilescope::inline schedule::inline steps {
namespace {

using Wanted = std::function<std::vector<Index>(const Expr& target)>;

Region regionOfNode(Block& block, std::size_t at)
{
    return {&block, at, at + 1};
}

/// Restricts a producer to the wanted elements: by tightening its loops' bounds where that skips no
/// other work, and otherwise by guards.
class Trimmer {
public:
    Trimmer(ArrayId array, const Wanted& wanted) : m_array(array), m_wanted(wanted) {}

    void trim(Block& block, const std::vector<Index>& ensured) const
    {
        for (std::size_t at = 0; at < block.size(); ++at) {
            Node& node = block[at];
            if (auto* branch = node.as<If>()) {
                trim(branch->then, ensured);
                trim(branch->otherwise, ensured);
            } else if (auto* loop = node.as<Loop>()) {
                std::vector<Index> limits = limitsFor(*loop, regionOfNode(block, at));
                std::vector<Index> inside = ensured;
                inside.insert(inside.end(), limits.begin(), limits.end());
                takeBounds(*loop, loop->id, limits);
                trim(loop->body, inside);
            } else if (node.as<Statement>() && node.as<Statement>()->target.array == m_array) {
                std::vector<Expr> conditions;
                for (const Index& limit : m_wanted(node.as<Statement>()->target))
                    if (std::ranges::find(ensured, limit) == ensured.end())
                        conditions.push_back(atLeastZero(limit));
                node = guarded(std::move(node), std::move(conditions));
            }
        }
    }

private:
    /// The limits that all writes in the loop have in common, and that its bounds can express.
    [[nodiscard]] std::vector<Index> limitsFor(const Loop& loop, const Region& region) const
    {
        std::optional<std::vector<Index>> common;
        bool isFree = std::abs(loop.step) == 1;
        forEach<Statement>(loop.body, [&](const Statement& statement) {
            if (statement.target.array != m_array) {
                isFree = isFree && region.declares(statement.target.array);
                return;
            }
            const std::vector<Index> own = m_wanted(statement.target);
            if (!common)
                common = own;
            std::erase_if(*common, [&](const Index& limit) {
                return std::ranges::find(own, limit) == own.end();
            });
        });
        if (!isFree || !common)
            return {};
        std::erase_if(*common, [&](const Index& limit) {
            const std::int64_t factor = limit.coefficientOf(loop.id);
            return factor == 0 || (limit - Index::variable(loop.id) * factor).uses(loop.id) ||
                   anyNode<Loop>(loop.body,
                                 [&](const Loop& inner) { return limit.uses(inner.id); });
        });
        return *common;
    }

    ArrayId m_array;
    const Wanted& m_wanted;
};

/// Finds a value that one run of the producer leaves for a later run. The move would lose it.
std::optional<LegalityViolation> findCarriedValue(const Nest& nest, const Producer& producer,
                                                  Prover* prover)
{
    const UseTable table(nest);
    const DependenceAnalysis deps(nest, prover);
    const std::vector<Use> uses = table.of(producer.array);
    for (const Use& read : uses) {
        if (read.access.isWrite || read.access.scopeDepth >= producer.depth)
            continue;
        const isl::set upwardExposed = deps.upwardExposed(read, uses, producer.depth);
        for (const Use& write : uses) {
            for (int level = read.access.scopeDepth; write.access.isWrite && level < producer.depth;
                 ++level) {
                const auto witness =
                    deps.witnessOf(write, read,
                                   orderedAt(deps.sameElementPairs(write, read), write, read, level)
                                       .intersect_range(upwardExposed));
                if (witness)
                    return violationOf(
                        msg("%1 leaves %2 for %3, and it would not be kept "
                            "that long.",
                            describe(witness->source), code(deps.elementOf(*witness)),
                            describe(witness->sink)),
                        msg("Set each element afresh before it is added to or read."), witness);
            }
        }
    }
    return std::nullopt;
}

/// Finds a write to an input that followed a node of the producer, and now precedes that node.
std::optional<LegalityViolation> findOverwrittenInput(const Nest& nest, const Region& moved,
                                                      const Region& passed,
                                                      const Producer& producer, Prover* prover)
{
    const UseTable table(nest);
    const DependenceAnalysis deps(nest, prover);
    for (const Use& read : table.all()) {
        if (read.access.isWrite || !moved.holds(read) || read.array() == producer.array ||
            moved.declares(read.array()))
            continue;
        for (const Use& write : table.of(read.array(), passed)) {
            if (!write.access.isWrite)
                continue;
            const auto witness = deps.witnessOf(
                read, write, deps.dependences(write, read, producer.depth).reverse());
            if (witness)
                return violationOf(msg("%1 would read %2 only after %3 has overwritten it.",
                                       describe(witness->source), code(deps.elementOf(*witness)),
                                       describe(witness->sink)),
                                   msg("Let the later statement write to another array."), witness);
        }
    }
    return std::nullopt;
}

/// What is wrong with a use inside a node of the producer, if anything.
Message faultOf(const Nest& nest, const Use& use, ArrayId array, const Region& node)
{
    const Statement& statement = *use.site->statement;
    const MessageArgument name = code(nest.arrays[use.array()].name);
    if (use.array() != array)
        return use.access.isWrite && !node.declares(use.array())
                   ? msg("%1 also writes %2, which is declared outside these loops.",
                         code(statement.name), name)
                   : Message();
    if (!hasAffineSubscripts(use.reference()) || !statement.chainedTargets.empty() ||
        use.isInCondition() || !isSameExpr(use.reference(), statement.target))
        return msg("%1 does not compute each element of %2 by itself.", code(statement.name), name);
    return {};
}

} // namespace

Result<Producer> findProducer(Nest& nest, const NamedArray& array, LoopId consumer)
{
    const UseTable table(nest);
    const Region body = bodyOf(nest, consumer);
    const std::vector<Place> path = pathTo(nest, consumer);
    const MessageArgument name = code(nest.arrays[array.id].name);
    const MessageArgument loop = code(body.outer.back()->name);
    if (table.of(array.id, body).empty())
        return badInput(array.span, msg("Nothing inside %1 uses %2.", loop, name),
                        msg("Name a loop around its uses."));

    Producer producer{array.id, consumer};
    for (const Use& use : table.of(array.id)) {
        if (body.holds(use) && !use.access.isWrite)
            continue;
        std::size_t level = 0;
        while (level + 1 < std::min(path.size(), use.path.size()) &&
               use.path[level] == Position{path[level].block, path[level].at})
            ++level;
        if (use.path[level].block != path[level].block || use.path[level].at >= path[level].at ||
            (!producer.nodes.empty() && level != producer.level))
            return badInput(array.span,
                            msg("%1 must be computed in one place before %2, and only read inside "
                                "it, but %3 uses it otherwise.",
                                name, loop, code(use.site->statement->name)));
        producer.level = level;
        if (producer.nodes.empty() || producer.nodes.back() != use.path[level].at)
            producer.nodes.push_back(use.path[level].at);
    }
    if (producer.nodes.empty())
        return badInput(array.span, msg("Nothing computes %1.", name),
                        msg("To keep a tile of an input, use %1.", code("stage")));
    producer.depth = static_cast<int>(std::ranges::count_if(
        std::span(path).first(producer.level), [](const Place& p) { return p.node().as<Loop>(); }));

    for (const std::size_t at : producer.nodes) {
        const Region node = regionOfNode(*path[producer.level].block, at);
        for (const Use& use : table.all())
            if (const Message fault =
                    node.holds(use) ? faultOf(nest, use, array.id, node) : Message();
                !fault.empty())
                return badInput(array.span, fault,
                                msg("Only loops that do nothing but compute %1 can move. Try %2, "
                                    "or declare temporaries inside them.",
                                    name, code("fission")));
    }
    return producer;
}

std::optional<LegalityViolation> moveProducer(Nest& nest, const Producer& producer,
                                              const Wanted& wanted, Prover* prover)
{
    std::optional<LegalityViolation> violation =
        prover ? findCarriedValue(nest, producer, prover) : std::nullopt;
    const Place holder = pathTo(nest, producer.consumer)[producer.level];
    Block moved;
    for (const std::size_t at : producer.nodes)
        moved.push_back(std::exchange((*holder.block)[at], {Barrier{}}));
    Trimmer(producer.array, wanted).trim(moved, {});
    Region body = bodyOf(nest, producer.consumer);
    body.surround(std::move(moved), {});

    for (std::size_t node = 0; prover && !violation && node < producer.nodes.size(); ++node)
        violation = findOverwrittenInput(nest, regionOfNode(*body.block, node),
                                         {holder.block, producer.nodes[node], holder.at + 1},
                                         producer, prover);
    // Only now remove the placeholders that kept the nodes' positions valid.
    for (std::size_t node = producer.nodes.size(); node-- > 0;)
        Place{holder.block, producer.nodes[node]}.replaceWith({});
    return violation;
}

} // namespace tilescope::inline schedule::inline steps
