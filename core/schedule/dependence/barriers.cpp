#include "core/schedule/dependence/barriers.h"

#include "core/ir/rewriting.h"
#include "core/schedule/dependence/thread_map.h"
#include "core/schedule/dependence/witness.h"
#include "core/schedule/machine_limits.h"

#include <algorithm>
#include <set>

namespace tilescope::inline schedule::inline dependence {
namespace {

using Gaps = std::set<Position>;

/// Two uses whose instances may touch the same element. The loop at `level` orders them; if `level`
/// is their common depth, their order in the text does.
struct Hazard {
    const Use* source = nullptr;
    const Use* sink = nullptr;
    int level = 0;
    const Loop* carrier = nullptr;
};

bool isAtomic(const Use& use)
{
    return use.site->statement->isAtomic;
}

/// Finds where one kernel needs barriers.
class BarrierPlanner {
public:
    BarrierPlanner(const Nest& nest, const Kernel& kernel, const UseTable& table,
                   const DependenceAnalysis& deps)
        : m_nest(nest), m_kernel(kernel), m_deps(deps), m_threads(nest, kernel, table, deps)
    {
        scan(*kernel.root, {}, true);
    }

    /// Adds to `added` the positions that need a barrier. If `added` is null, the first missing
    /// barrier is a violation.
    std::optional<LegalityViolation> plan(Gaps* added)
    {
        std::optional<LegalityViolation> violation =
            m_problem ? m_problem : m_threads.checkOwnArrays();
        for (const Hazard& hazard : hazards())
            if (auto found = resolveHazard(hazard, added); found && !violation)
                violation = std::move(found);
        return violation;
    }

private:
    /// Records the existing barriers, and the uniform blocks of code: those that all threads run.
    void scan(const Node& node, std::vector<LoopId> threadLoops, bool isUniform)
    {
        const auto varies = [&](const Index& index) {
            return std::ranges::any_of(threadLoops, [&](LoopId loop) { return index.uses(loop); });
        };
        if (const auto* loop = node.as<Loop>()) {
            isUniform = isUniform && !varies(loop->upper - loop->lower);
            if (isBoundToGpu(*loop) && !m_kernel.placements.at(loop->id).isBlock) {
                isUniform = isUniform && fillsAxis(*loop);
                threadLoops.push_back(loop->id);
            } else if (varies(loop->first())) {
                threadLoops.push_back(loop->id);
            }
            scanBlock(loop->body, threadLoops, isUniform, loop->span);
        } else if (const auto* branch = node.as<If>()) {
            forEachPart(branch->condition, [&](const Expr& part) {
                const bool isData = part.kind == Expr::Kind::Reference;
                isUniform = isUniform && !varies(part.index) && (!isData || threadLoops.empty());
            });
            scanBlock(branch->then, threadLoops, isUniform, branch->span);
            scanBlock(branch->otherwise, threadLoops, isUniform, branch->span);
        }
    }

    void scanBlock(const Block& block, const std::vector<LoopId>& threadLoops, bool isUniform,
                   Span span)
    {
        if (isUniform)
            m_uniform.insert(&block);
        for (std::size_t at = 0; at < block.size(); ++at) {
            scan(block[at], threadLoops, isUniform);
            if (!block[at].as<Barrier>())
                continue;
            m_barriers.insert({&block, at});
            if (!isUniform)
                m_problem = LegalityViolation{
                    refusal(span, msg("Some threads of a block would never reach a barrier here."),
                            msg("Move it out of the thread loops, or remove it: the barriers that "
                                "are needed are added for you."))
                        .value()};
        }
    }

    [[nodiscard]] bool fillsAxis(const Loop& loop) const
    {
        const LoopPlacement& placement = m_kernel.placements.at(loop.id);
        const Index width = loop.upper - loop.lower;
        const std::int64_t needed = placement.wraps
                                        ? placement.extent
                                        : ceilDiv(m_kernel.block[placement.axis], placement.stride);
        return width.isConstant() && ceilDiv(width.constant(), std::abs(loop.step)) == needed;
    }

    /// Sorted innermost first, since an inner barrier often covers outer hazards too.
    [[nodiscard]] std::vector<Hazard> hazards() const
    {
        std::vector<Hazard> found;
        for (const Use& sink : m_threads.uses()) {
            for (const Use& source : m_threads.uses()) {
                if (source.array() != sink.array() || m_kernel.owns(sink.array()) ||
                    (!source.access.isWrite && !sink.access.isWrite) ||
                    (source.access.commutesWith(sink.access) && isAtomic(source) && isAtomic(sink)))
                    continue;
                // A shared array that is declared in a loop is the same memory in each iteration,
                // so the levels outside its declaration count too. `findRace` checks bound loops.
                const int common = commonDepth(source, sink);
                for (int level = static_cast<int>(m_kernel.hostLoops.size()); level < common;
                     ++level)
                    if (!isBoundToGpu(*sink.loops()[level]))
                        found.push_back({&source, &sink, level, sink.loops()[level]});
                if (source.path != sink.path && precedesInText(source, sink))
                    found.push_back({&source, &sink, common});
            }
        }
        std::ranges::stable_sort(found, std::greater(), [](const Hazard& hazard) {
            return 2 * hazard.level + (hazard.carrier ? 1 : 0);
        });
        return found;
    }

    std::optional<LegalityViolation> resolveHazard(const Hazard& hazard, Gaps* added)
    {
        const Use& a = *hazard.source;
        const Use& b = *hazard.sink;
        const auto raceOf = [&](bool isBlock) -> std::optional<Witness> {
            if (!m_threads.maySeparate(a, b, hazard.level, isBlock))
                return std::nullopt;
            const isl::map pairs = orderedAt(m_deps.sameElementPairs(a, b), a, b, hazard.level);
            return m_deps.witnessOf(a, b, m_threads.separated(pairs, a, b, isBlock));
        };
        const bool isShared = m_nest.arrays[a.array()].space == Space::Shared;
        if (const auto witness = isShared ? std::nullopt : raceOf(true))
            return violationOf(
                msg("%1 and %2 both touch %3 from different blocks of one kernel, and "
                    "blocks cannot wait for each other.",
                    describe(witness->source), describe(witness->sink),
                    code(m_deps.elementOf(*witness))),
                msg("Keep the loop that orders them outside all bound loops, so that the "
                    "host runs it."),
                witness);

        const auto witness = isCovered(hazard) ? std::nullopt : raceOf(false);
        if (!witness)
            return std::nullopt;
        const Position gap = hazard.carrier
                                 ? Position{&hazard.carrier->body, hazard.carrier->body.size()}
                                 : *std::ranges::mismatch(a.path, b.path).in2;
        if (added && m_uniform.contains(gap.block)) {
            m_barriers.insert(gap);
            added->insert(gap);
            return std::nullopt;
        }
        return violationOf(
            msg("%1 and %2 both touch %3 from different threads, with no barrier between "
                "them.",
                describe(witness->source), describe(witness->sink),
                code(m_deps.elementOf(*witness))),
            added ? msg("Not every thread would reach one there. Move the thread loops "
                        "inwards with %1 or %2.",
                        code("reorder"), code("fission"))
                  : Message(),
            witness);
    }

    [[nodiscard]] bool hasBarrier(const Block* block, std::size_t from, std::size_t to) const
    {
        const auto found = m_barriers.lower_bound({block, from});
        return found != m_barriers.end() && *found <= Position{block, to};
    }

    /// Whether a barrier is sure to run after the source and before the sink.
    [[nodiscard]] bool isCovered(const Hazard& hazard) const
    {
        const std::vector<Position>& from = hazard.source->path;
        const std::vector<Position>& to = hazard.sink->path;
        std::size_t fork = std::ranges::mismatch(from, to).in1 - from.begin();
        if (hazard.carrier)
            fork = std::ranges::find(from, &hazard.carrier->body, &Position::block) - from.begin();
        else if (fork < from.size() && hasBarrier(from[fork].block, from[fork].at + 1, to[fork].at))
            return true;
        else if (fork < from.size())
            ++fork;
        return std::ranges::any_of(std::span(from).subspan(fork),
                                   [this](const Position& p) {
                                       return hasBarrier(p.block, p.at + 1, p.block->size());
                                   }) ||
               std::ranges::any_of(std::span(to).subspan(fork), [this](const Position& p) {
                   return hasBarrier(p.block, 0, p.at);
               });
    }

    const Nest& m_nest;
    const Kernel& m_kernel;
    const DependenceAnalysis& m_deps;
    ThreadMap m_threads;
    Gaps m_barriers;
    std::set<const Block*> m_uniform;
    std::optional<LegalityViolation> m_problem;
};

std::optional<LegalityViolation> planBarriers(const Nest& nest, const Machine& machine,
                                              Prover* prover, Gaps* added)
{
    const auto kernels = planKernels(nest, gpuOf(machine).warpLanes);
    if (!kernels)
        return LegalityViolation{kernels.error()};
    // A written kernel keeps the barriers that its author gave it.
    if (std::ranges::all_of(*kernels, &Kernel::launch))
        return std::nullopt;
    const UseTable table(nest);
    const DependenceAnalysis deps(nest, prover);
    std::optional<LegalityViolation> violation = checkSharedArrays(nest);
    for (const Kernel& kernel : *kernels) {
        if (kernel.launch)
            continue;
        if (auto found = BarrierPlanner(nest, kernel, table, deps).plan(added); found && !violation)
            violation = std::move(found);
    }
    return violation;
}

void insertBarriers(Block& block, const Gaps& gaps)
{
    for (Node& node : block)
        for (Block* inner : blocksIn(node))
            insertBarriers(*inner, gaps);
    for (std::size_t at = block.size() + 1; at-- > 0;)
        if (gaps.contains({&block, at}))
            block.insert(block.begin() + static_cast<std::ptrdiff_t>(at), {Barrier{}});
}

} // namespace

Applied withBarriers(const Nest& nest, const Machine& machine, Prover* prover)
{
    Applied applied{nest};
    if (nest.hasFixedBarriers)
        return applied;
    Gaps gaps;
    applied.violation = planBarriers(applied.nest, machine, prover, &gaps);
    insertBarriers(applied.nest.body, gaps);
    return applied;
}

std::optional<LegalityViolation> findMissingBarrier(const Nest& nest, const Machine& machine,
                                                    Prover& prover)
{
    return planBarriers(nest, machine, &prover, nullptr);
}

} // namespace tilescope::inline schedule::inline dependence
