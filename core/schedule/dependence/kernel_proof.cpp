#include "core/schedule/dependence/kernel_proof.h"

#include "core/ir/addresses.h"
#include "core/ir/ranges.h"
#include "core/ir/rewriting.h"
#include "core/ir/simt/fault.h"
#include "core/ir/warp_functions.h"
#include "core/schedule/dependence/prover.h"

#include <algorithm>
#include <isl/map.h>
#include <isl/set.h>

namespace tilescope::inline schedule::inline dependence {
namespace {

using Indices = std::vector<Index>;

/// One tuple after the other.
Indices operator|(Indices a, const Indices& b)
{
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

/// A node of a kernel, with the loops and the affine conditions around it.
struct KernelSite {
    const Node* node = nullptr;
    Site site;             ///< Only `loops`, `guards` and `time`. The time leaves out bound loops.
    bool isCertain = true; ///< No data decides whether it runs.
};

void collectKernelSites(std::span<const Node> nodes, const KernelSite& around,
                        std::vector<KernelSite>& found)
{
    for (const Node& node : nodes) {
        KernelSite here = around;
        here.node = &node;
        here.site.time.emplace_back(&node - nodes.data());
        if (const auto* loop = node.as<Loop>()) {
            here.site.loops.push_back(loop);
            if (isBoundToGpu(*loop))
                here.site.time = around.site.time;
            else
                here.site.time.push_back(Index::variable(loop->id) * (loop->step > 0 ? 1 : -1));
            collectKernelSites(loop->body, here, found);
            continue;
        }
        found.push_back(here);
        const auto* branch = node.as<If>();
        for (int side = 0; branch && side < 2; ++side) {
            KernelSite inside = here;
            inside.site.time.emplace_back(side + 1);
            if (isAffine(branch->condition))
                inside.site.guards.push_back({&branch->condition, side == 0});
            else
                inside.isCertain = false;
            collectKernelSites(side == 0 ? branch->then : branch->otherwise, inside, found);
        }
    }
}

void uniteInto(std::optional<isl::map>& all, const isl::map& more)
{
    all = all ? all->unite(more).coalesce() : more;
}

/// Maps each point of `times` to all times before it, or after it.
isl::map timesBeyond(const isl::map& times, bool isBefore)
{
    isl_space* space = times.space().range().release();
    return times.apply_range(isl::manage(isBefore ? isl_map_lex_gt(space) : isl_map_lex_lt(space)));
}

/// The proof for one kernel. Every tuple in which it looks for a fault starts with the block.
class SoundnessProof {
public:
    SoundnessProof(Prover& prover, const Nest& nest, const Kernel& kernel)
        : m_prover(prover),
          m_nest(nest),
          m_kernel(kernel),
          m_addresses(nest, AddressMap::kGpuAlignmentBytes),
          m_ranges(loopRanges(nest))
    {
        m_launch.loops = kernel.hostLoops;
        for (const Loop* loop : kernel.hostLoops)
            m_host.push_back(Index::variable(loop->id));
        collectKernelSites({kernel.root, 1}, {.site = m_launch}, m_sites);
        for (const KernelSite& each : m_sites)
            m_timeLength = std::max(m_timeLength, each.site.time.size());
        for (KernelSite& each : m_sites)
            each.site.time.resize(m_timeLength);
        const std::span nodes(kernel.root, 1);
        forEach<Loop>(nodes, [&](const Loop& loop) {
            if (!isBoundToGpu(loop))
                return;
            m_launch.loops.push_back(&loop);
            const bool isBlock = kernel.placements.at(loop.id).isBlock;
            (isBlock ? m_block : m_thread).push_back(Index::variable(loop.id));
            if (isBlock)
                m_blockAxes.push_back(loop.binding.axis);
            else
                m_threadNumber = m_threadNumber * loop.upper.constant() + Index::variable(loop.id);
        });
    }

    std::vector<std::int64_t> suspects;
    bool isCertain = true; ///< No data decides what the threads access.

    /// It stops at the first doubt.
    [[nodiscard]] bool prove()
    {
        if (hasJumps({m_kernel.root, 1}))
            return false;
        std::map<ArrayId, std::vector<Touching>> byArray;
        for (const KernelSite& each : m_sites) {
            if (!addAccesses(each, byArray))
                return false;
            isCertain = isCertain && each.isCertain;
        }
        for (const auto& [array, accesses] : byArray)
            if (!std::ranges::all_of(accesses, [&](const auto& one) { return staysInside(one); }))
                return false;
        if (!allReachBarriers() || !allReachShuffles())
            return false;
        return std::ranges::all_of(byArray, [&](const auto& entry) {
            const bool isShared = m_nest.arrays[entry.first].space == Space::Shared;
            return m_kernel.owns(entry.first) ||
                   (hasNoRace(entry.second, false) &&
                    (isShared ? isWrittenFirst(entry.second) : hasNoRace(entry.second, true)));
        });
    }

private:
    struct Touching {
        const KernelSite* at = nullptr;
        Site site; ///< With the guards of `?:`, `&&` and `||` too.
        const Expr* reference = nullptr;
        Indices element;
        bool isWrite = false;
        bool isAtomic = false;
        bool isCertain = true;
    };

    /// False if a subscript is not affine.
    bool addAccesses(const KernelSite& at, std::map<ArrayId, std::vector<Touching>>& byArray)
    {
        const auto* statement = at.node->as<Statement>();
        const auto* branch = at.node->as<If>();
        for (const Access& access : statement ? accessesOf(*statement)
                                    : branch  ? accessesOf(branch->condition)
                                              : std::vector<Access>()) {
            const Expr& reference = *access.reference;
            if (!hasAffineSubscripts(reference))
                return false;
            Touching touching{&at, at.site, &reference, {}, access.isWrite};
            touching.isAtomic =
                statement && statement->isAtomic && isSameExpr(reference, statement->target);
            touching.isCertain = at.isCertain;
            for (const Guard& guard : access.conditions) {
                if (isAffine(*guard.condition))
                    touching.site.guards.push_back(guard);
                else
                    touching.isCertain = isCertain = false;
            }
            for (const Expr& subscript : reference.operands)
                touching.element.push_back(subscript.index);
            byArray[reference.array].push_back(std::move(touching));
        }
        return true;
    }

    /// From the site's instances.
    [[nodiscard]] isl::map instancesTo(const Site& site, const Indices& indices) const
    {
        m_prover.beginQuery();
        const PointSpace space(m_prover, site.loops);
        return space.mapTo(indices).intersect_domain(space.running(site));
    }

    [[nodiscard]] isl::map relation(const Site& site, const Indices& from, const Indices& to) const
    {
        return instancesTo(site, from).reverse().apply_range(instancesTo(site, to));
    }

    /// Whether there is no such point. If there is, the block at each of the offsets is suspect.
    bool isFreeOf(const isl::set& points, std::initializer_list<std::size_t> offsets = {0})
    {
        m_prover.beginQuery();
        if (points.is_empty())
            return true;
        const isl::multi_val point = points.sample_point().multi_val();
        for (const std::size_t offset : offsets) {
            Dim3 block{};
            for (std::size_t at = 0; at < m_blockAxes.size(); ++at)
                block[m_blockAxes[at]] = point.at(static_cast<int>(offset + at)).num_si();
            suspects.push_back(numberOf(block, m_kernel.grid));
        }
        return false;
    }

    bool staysInside(const Touching& access)
    {
        Indices claims;
        for (std::size_t at = 0; at < access.element.size(); ++at) {
            claims.push_back(access.element[at]);
            claims.push_back(m_nest.arrays[access.reference->array].extents[at] - 1 -
                             access.element[at]);
        }
        const auto* statement = access.at->node->as<Statement>();
        if (statement && statement->elementsPerRequest > 1 &&
            !m_kernel.owns(access.reference->array))
            claims.push_back(
                -floorMod(m_addresses.addressOf(*access.reference),
                          statement->elementsPerRequest * sizeBytes(access.reference->type)));
        std::erase_if(claims,
                      [&](const Index& claim) { return rangeOf(claim, m_ranges).low >= 0; });
        if (claims.empty())
            return true;
        const isl::map blocks = instancesTo(access.site, m_block);
        const isl::set kept = PointSpace(m_prover, access.site.loops).where(claims);
        return isFreeOf(blocks.domain().subtract(kept).apply(blocks));
    }

    /// Maps each thread to the times at which others of its group run the site, and it does not.
    [[nodiscard]] isl::map absences(const Site& site, const Indices& group) const
    {
        const Indices thread = m_block | m_host | m_thread;
        return relation(m_launch, thread, group)
            .apply_range(relation(site, group, site.time))
            .subtract(relation(site, thread, site.time));
    }

    bool allReachBarriers()
    {
        std::optional<isl::map> afterReturn;
        for (const KernelSite& each : m_sites)
            if (each.node->as<Jump>() && each.isCertain)
                uniteInto(afterReturn, timesBeyond(relation(each.site, m_block | m_host | m_thread,
                                                            each.site.time),
                                                   false));
        for (const KernelSite& each : m_sites) {
            const auto* barrier = each.node->as<Barrier>();
            if (!barrier || barrier->isForWarp)
                continue;
            if (!each.isCertain)
                return false;
            const isl::map absent = absences(each.site, m_block | m_host);
            if (!isFreeOf(absent.domain()) &&
                !(afterReturn && isFreeOf(absent.subtract(*afterReturn).domain())))
                return false;
            if (!m_barriers)
                m_barriers = relation(m_launch, m_block | m_host, Indices(m_timeLength, -1));
            uniteInto(m_barriers, relation(each.site, m_block | m_host, each.site.time));
        }
        return true;
    }

    /// A shuffle is safe if a whole warp runs it, with all lanes in the mask.
    bool allReachShuffles()
    {
        const auto isShuffle = [](const Expr& expr) {
            const auto function = warpFunctionNamed(expr.function);
            return function && *function <= WarpFunction::ShuffleXor;
        };
        const auto mayLeaveLanesOut = [&](const Expr& expr) {
            if (expr.kind == Expr::Kind::Select || expr.op >= Operator::And)
                return anyPart(expr, isShuffle);
            if (!isShuffle(expr))
                return false;
            const Expr& mask = unconverted(expr.operands.front());
            return mask.kind != Expr::Kind::Index || !mask.index.isConstant() ||
                   static_cast<std::int32_t>(mask.index.constant()) != -1;
        };
        return std::ranges::all_of(m_sites, [&](const KernelSite& each) {
            const auto has = [&](const auto& test) {
                if (const auto* statement = each.node->as<Statement>())
                    return anyPart(statement->value, test);
                return each.node->as<If>() && anyPart(each.node->as<If>()->condition, test);
            };
            const Indices warp = m_block | m_host | Indices{floorDiv(m_threadNumber, kWarpSize)};
            return !has(isShuffle) || (each.isCertain && !has(mayLeaveLanesOut) &&
                                       m_kernel.threadCount() % kWarpSize == 0 &&
                                       isFreeOf(absences(each.site, warp).domain()));
        });
    }

    /// Maps an element, with all that two racing accesses have in common, to who accesses it.
    /// Within a block, that includes the last barrier before them.
    [[nodiscard]] isl::map accessors(const Touching& access, bool isAcrossBlocks) const
    {
        const Site& site = access.site;
        if (isAcrossBlocks)
            return relation(site, m_host | access.element, m_block);
        isl::map common = instancesTo(site, m_block | m_host | access.element);
        if (m_barriers) {
            const isl::map lastBarrier =
                instancesTo(site, m_block | m_host)
                    .apply_range(*m_barriers)
                    .intersect(timesBeyond(instancesTo(site, site.time), true))
                    .lexmax();
            common = isl::manage(isl_map_flat_range_product(common.release(), lastBarrier.copy()));
        }
        return common.reverse().apply_range(instancesTo(site, m_block | m_thread));
    }

    bool hasNoRace(const std::vector<Touching>& accesses, bool isAcrossBlocks)
    {
        if (std::ranges::none_of(accesses, &Touching::isWrite))
            return true;
        std::optional<isl::map> reads;
        std::optional<isl::map> writes;
        std::optional<isl::map> atomics;
        for (const Touching& access : accesses)
            uniteInto(access.isAtomic  ? atomics
                      : access.isWrite ? writes
                                       : reads,
                      accessors(access, isAcrossBlocks));
        const auto isApart = [&](const std::optional<isl::map>& a,
                                 const std::optional<isl::map>& b) {
            if (!a || !b)
                return true;
            m_prover.beginQuery();
            const isl::map pairs = a->reverse().apply_range(*b);
            const isl::map same = isl::manage(isl_map_identity(pairs.space().release()));
            return isFreeOf(isl::manage(isl_set_flatten(pairs.subtract(same).wrap().release())),
                            {0, m_block.size() + (isAcrossBlocks ? 0 : m_thread.size())});
        };
        return isApart(writes, writes) && isApart(writes, reads) && isApart(writes, atomics) &&
               isApart(atomics, reads);
    }

    /// Without races, a write that comes earlier in the text's time also comes earlier in each run.
    bool isWrittenFirst(const std::vector<Touching>& accesses)
    {
        const auto timesOf = [&](const Touching& access) {
            return relation(access.site, m_block | m_host | access.element, access.site.time);
        };
        std::optional<isl::map> afterWrite;
        for (const Touching& access : accesses)
            if (access.isWrite && access.isCertain)
                uniteInto(afterWrite, timesOf(access));
        if (afterWrite)
            afterWrite = timesBeyond(afterWrite->lexmin(), false);
        return std::ranges::all_of(accesses, [&](const Touching& access) {
            return access.isWrite ||
                   isFreeOf((afterWrite ? timesOf(access).subtract(*afterWrite) : timesOf(access))
                                .domain());
        });
    }

    Prover& m_prover;
    const Nest& m_nest;
    const Kernel& m_kernel;
    AddressMap m_addresses;
    std::vector<Range> m_ranges;
    std::vector<KernelSite> m_sites;
    std::size_t m_timeLength = 1;
    Site m_launch; ///< Its instances are the threads of all launches.
    Indices m_host;
    Indices m_block;
    std::vector<int> m_blockAxes;
    Indices m_thread;
    Index m_threadNumber;
    /// Maps a block to the times of its barriers, and of its start. Nothing if it has no barrier.
    std::optional<isl::map> m_barriers;
};

} // namespace

Result<KernelProof> proveKernels(const Nest& nest, double seconds, const Progress& progress)
{
    const std::vector<Kernel> kernels = planKernels(nest).value_or(std::vector<Kernel>());
    // If data decides what the host launches, skipping blocks might change that.
    const bool isHostCertain = !hasJumps(nest.body) && !anyNode<If>(nest.body, [](const If& test) {
        return !isAffine(test.condition) && (hasLaunch(test.then) || hasLaunch(test.otherwise));
    });
    Prover prover(progress, seconds);
    KernelProof proof{.isSound = !kernels.empty()};
    for (int number = 0; number < std::ssize(kernels); ++number) {
        if (!kernels[number].launch)
            continue;
        try {
            SoundnessProof one(prover, nest, kernels[number]);
            proof.isSound = one.prove() && proof.isSound;
            const bool needsNoOther = (number == 0 && kernels[number].hostLoops.empty()) ||
                                      (one.isCertain && isHostCertain);
            std::ranges::sort(one.suspects);
            if (needsNoOther && !one.suspects.empty())
                std::ranges::unique_copy(one.suspects, std::back_inserter(proof.suspects[number]));
        } catch (const ProofCancelled&) {
            return cancelled();
        } catch (const isl::exception&) {
            proof.isSound = false;
        } catch (const IndexOverflow&) {
            proof.isSound = false;
        }
    }
    return proof;
}

} // namespace tilescope::inline schedule::inline dependence
