#include "core/schedule/steps/buffer.h"

#include "core/base/text.h"
#include "core/ir/ranges.h"
#include "core/ir/rewriting.h"
#include "core/schedule/dependence/conditions.h"
#include "core/schedule/dependence/dependence_analysis.h"
#include "core/schedule/dependence/witness.h"
#include "core/schedule/steps/copies.h"
#include "core/schedule/steps/reduction_code.h"
#include "core/schedule/tree.h"

#include <algorithm>

namespace tilescope::inline schedule::inline steps {
namespace {

using Role = Statement::Role;

/// More elements than this cannot stay in registers anyway, so their copies stay loops.
constexpr std::int64_t kMostUnrolledElements = 1024;

bool isWrite(const Use& use)
{
    return use.access.isWrite;
}

bool runsAtOnce(const Loop* loop)
{
    return loop->mode != Loop::Mode::Serial;
}

/// Plans all copies while the uses still point into the nest, and then changes it.
class BufferMaker {
public:
    BufferMaker(Nest& nest, Region& region, ArrayId array, const BufferRequest& request,
                Prover* prover)
        : m_nest(nest),
          m_region(region),
          m_source(array),
          m_request(request),
          m_table(nest),
          m_uses(m_table.of(array, region)),
          m_deps(nest, prover),
          m_proves(prover != nullptr)
    {
    }

    StagedBuffer make()
    {
        FootprintOptions options{.skipsGaps = m_request.skipsGaps};
        for (const Use& use : m_uses)
            options.ownerLoops.push_back(ownersOf(use, m_region, m_request.isOwner));
        m_buffer.box = footprintOf(m_nest, m_region, m_uses, options);
        m_hasThreads = !m_buffer.box.owners.empty() && m_request.ownersAreThreads;
        if (m_hasThreads && m_proves && m_request.kind != BufferRequest::Kind::Partial)
            m_buffer.violation = findCrossThreadDependence();
        declare();

        Block before{{Declare{m_buffer.array}}};
        Block after;
        const std::vector<Field> fields = m_nest.arrays[m_source].fields;
        for (std::int64_t field = 0; field < std::max<std::int64_t>(std::ssize(fields), 1);
             ++field) {
            m_field = fields.empty() ? std::nullopt : std::optional(field);
            m_fieldName = fields.empty() ? "" : "_" + fields[field].name;
            std::vector<Use> uses = m_uses;
            std::erase_if(uses, [&](const Use& use) {
                return m_field && use.reference().operands.back().index != field;
            });
            if (!uses.empty())
                addCopies(uses, before, after);
        }
        redirect();
        m_region.surround(std::move(before), std::move(after));
        return std::move(m_buffer);
    }

private:
    [[nodiscard]] std::vector<Index> ownerNumbersAt(const Use& use) const
    {
        return iterationNumbersOf(ownersOf(use, m_region, m_request.isOwner));
    }

    [[nodiscard]] std::optional<LegalityViolation> findCrossThreadDependence() const
    {
        for (const Use& write : m_uses) {
            for (const Use& use : isWrite(write) ? std::span(m_uses) : std::span<const Use>()) {
                const isl::map sameOwner =
                    m_deps.agreeing(write, ownerNumbersAt(write), use, ownerNumbersAt(use));
                const auto witness = m_deps.witnessOf(
                    write, use,
                    m_deps.dependences(write, use, m_region.depth()).subtract(sameOwner));
                if (!witness)
                    continue;
                return violationOf(msg("%1 writes %2, and %3 then uses it in another thread, which "
                                       "cannot see the first one's registers.",
                                       describe(witness->source), code(m_deps.elementOf(*witness)),
                                       describe(witness->sink)),
                                   msg("Stage it in %1 instead.", code("shared")), witness);
            }
        }
        return std::nullopt;
    }

    void declare()
    {
        const Array& source = m_nest.arrays[m_source];
        Array buffer{.name = unusedName(m_nest, originalName() + "_" + m_request.suffix),
                     .type = source.type,
                     .fields = source.fields,
                     .space = m_request.space,
                     .isLocal = true,
                     .isResult = false,
                     .copyOf = m_source,
                     .span = m_request.step->span};
        for (const Owner& owner : m_buffer.box.owners)
            buffer.extents.push_back(owner.count);
        buffer.threadDimensions = m_hasThreads ? static_cast<int>(buffer.extents.size()) : 0;
        for (const BoxSide& side : m_buffer.box.sides)
            if (side.varies)
                buffer.extents.push_back(side.extent);
        // Only a register can be a scalar.
        m_needsUnit =
            buffer.extents.empty() && (buffer.space != Space::Register || !buffer.fields.empty());
        if (m_needsUnit)
            buffer.extents.push_back(1);
        if (!buffer.fields.empty())
            buffer.extents.push_back(std::ssize(buffer.fields));
        m_buffer.array = static_cast<ArrayId>(m_nest.arrays.size());
        m_nest.arrays.push_back(std::move(buffer));
    }

    [[nodiscard]] std::string originalName() const
    {
        return m_nest.arrays[m_nest.originalOf(m_source)].name;
    }

    /// Whether the buffer must start from the array's values.
    [[nodiscard]] bool needsOldValues(const std::vector<Use>& uses) const
    {
        const bool overwritesSome = std::ranges::any_of(uses, overwrites);
        return std::ranges::any_of(uses, [&](const Use& use) {
            // If a data-dependent write skips an element, its old value must be copied back.
            if (isWrite(use))
                return use.access.isUncertain && m_request.kind == BufferRequest::Kind::Mirror;
            return !overwritesSome || !m_deps.upwardExposed(use, uses, m_region.depth()).is_empty();
        });
    }

    /// Whether another iteration of a loop around the region may write the array. If that loop
    /// runs in parallel, even reading an element that is never used would be a race.
    [[nodiscard]] bool isWrittenNearby() const
    {
        return std::ranges::any_of(m_table.of(m_source), [this](const Use& use) {
            return isWrite(use) && use.access.scopeDepth < m_region.depth() &&
                   use.site->isInside(m_region.outer[use.access.scopeDepth]->id);
        });
    }

    void addCopies(const std::vector<Use>& uses, Block& before, Block& after)
    {
        std::vector<Use> writes;
        std::ranges::copy_if(uses, std::back_inserter(writes), isWrite);
        if (m_request.kind == BufferRequest::Kind::Partial) {
            addPartialResults(writes, before, after);
            return;
        }
        if (needsOldValues(uses)) {
            m_buffer.hasCopyIn = true;
            before.push_back(
                copy("load_",
                     {.role = Role::CopyIn, .target = bufferElement(), .value = sourceElement()},
                     isWrittenNearby() ? guardFor(uses) : std::nullopt));
        }
        if (writes.empty() || m_request.kind == BufferRequest::Kind::Scratch)
            return;
        after.push_back(copy(
            "store_", {.role = Role::CopyOut, .target = sourceElement(), .value = bufferElement()},
            guardFor(writes)));
    }

    void addPartialResults(const std::vector<Use>& writes, Block& before, Block& after)
    {
        const Statement& first = *writes.front().site->statement;
        const Reduction reduction = *reductionOf(m_nest, first);
        before.push_back(copy("clear_",
                              {.role = Role::CopyIn,
                               .target = bufferElement(),
                               .value = identityOf(reduction.kind, first.target.type)},
                              {}));
        const Expr target = sourceElement();
        Statement back = combining(m_nest, reduction, target, bufferElement());
        back.role = Role::CopyOut;
        back.isAtomic = first.isAtomic;
        after.push_back(copy(reduction.kind == ReductionKind::Sum ? "add_" : "combine_", back,
                             guardFor(writes)));
    }

    Node copy(const std::string& verb, Statement statement, std::optional<Expr> guard)
    {
        statement.name = unusedLabel(m_nest, verb + originalName() + m_fieldName);
        statement.madeBy = m_request.step->text;
        statement.span = m_request.step->span;
        CopyStyle style{.stem = lowerCase(originalName()),
                        .copyThreads = m_request.copyThreads,
                        .ownersAreThreads = m_hasThreads};
        if (m_request.space == Space::Register) {
            // Registers have no addresses: the copies must be as unrolled and as wide as the uses.
            std::int64_t elements = 1;
            for (const BoxSide& side : m_buffer.box.sides)
                elements = saturatedProduct(elements, side.extent);
            style.stem += "r";
            style.isUnrolled = elements <= kMostUnrolledElements;
            style.isVector = std::ranges::any_of(
                m_uses, [this](const Use& use) { return isVectorAlongLastSide(use); });
        } else if (m_request.space == Space::Memory) {
            // Next to SIMD arithmetic, a scalar copy would take much of the run time.
            style.isVector =
                !guard && !statement.isAtomic && isLastSideContiguous() && hasVectorLoop();
        }
        return loopsOver(m_nest, m_buffer.box, std::move(statement), std::move(guard), style);
    }

    [[nodiscard]] bool isVectorAlongLastSide(const Use& use) const
    {
        const auto& offsets = m_buffer.box.offsets.at(use.access.reference);
        return !offsets.empty() && offsets.back() &&
               std::ranges::any_of(use.loops().subspan(m_region.depth()), [&](const Loop* loop) {
                   return loop->mode == Loop::Mode::Vector && offsets.back()->uses(loop->id);
               });
    }

    /// Whether neighbours along the box's last side are neighbours in the array.
    [[nodiscard]] bool isLastSideContiguous() const
    {
        const std::vector<BoxSide>& sides = m_buffer.box.sides;
        return !m_field && !sides.empty() && sides.back().stride == 1 && sides.back().extent > 1;
    }

    [[nodiscard]] bool hasVectorLoop() const
    {
        return std::ranges::any_of(m_uses, [this](const Use& use) {
            const auto loops = use.loops().subspan(m_region.depth());
            return !loops.empty() && loops.back()->mode == Loop::Mode::Vector;
        });
    }

    Expr elementOf(ArrayId array, std::vector<Index> subscripts)
    {
        if (m_field)
            subscripts.emplace_back(*m_field);
        Expr reference = m_nest.newReference(array, subscripts);
        reference.provedInBounds = true;
        return reference;
    }

    Expr sourceElement() { return elementOf(m_source, m_buffer.box.element()); }

    Expr bufferElement()
    {
        std::vector<Index> subscripts(m_needsUnit ? 1 : 0);
        for (const Owner& owner : m_buffer.box.owners)
            subscripts.push_back(Index::variable(owner.number));
        for (const BoxSide& side : m_buffer.box.sides)
            if (side.varies)
                subscripts.push_back(Index::variable(side.counter));
        return elementOf(m_buffer.array, std::move(subscripts));
    }

    [[nodiscard]] std::optional<Expr> guardFor(const std::vector<Use>& uses) const
    {
        return conditionForTouched(m_deps, m_region, m_buffer.box, uses);
    }

    void redirect()
    {
        const TileBox& box = m_buffer.box;
        const std::vector<Range> ranges = loopRanges(m_nest);
        std::set<const Statement*> uncontended;
        for (const Use& use : m_uses)
            if (m_request.kind == BufferRequest::Kind::Partial &&
                std::ranges::count_if(use.loops().subspan(m_region.depth()), runsAtOnce) ==
                    std::ranges::count_if(ownersOf(use, m_region, m_request.isOwner), runsAtOnce))
                uncontended.insert(use.site->statement);

        std::span<Node> nodes = m_region.nodes();
        forEach<Statement>(nodes, [&](Statement& statement) {
            statement.isAtomic = statement.isAtomic && !uncontended.contains(&statement);
        });
        forEachReferenceTo(m_source, nodes, [&](Expr& expr) {
            if (!box.offsets.contains(&expr))
                return;
            std::vector<Expr> subscripts(m_needsUnit ? 1 : 0);
            const auto& offsets = box.offsets.at(&expr);
            for (std::size_t at = 0; at < offsets.size(); ++at) {
                const BoxSide* side =
                    at < box.owners.size() ? nullptr : &box.sides[at - box.owners.size()];
                if (!side || side->varies)
                    subscripts.push_back(offsets[at] ? indexExpr(simplified(*offsets[at], ranges))
                                                     : expr.operands[side->dimension]);
            }
            if (m_field)
                subscripts.push_back(expr.operands.back());
            expr.array = m_buffer.array;
            expr.operands = std::move(subscripts);
        });
    }

    Nest& m_nest;
    Region& m_region;
    ArrayId m_source;
    const BufferRequest& m_request;
    UseTable m_table;
    const std::vector<Use> m_uses;
    DependenceAnalysis m_deps;
    bool m_proves;
    StagedBuffer m_buffer;
    bool m_hasThreads = false;
    bool m_needsUnit = false;            ///< The buffer has one dimension, of one element.
    std::optional<std::int64_t> m_field; ///< Of a struct: the one that is being copied.
    std::string m_fieldName;
};

} // namespace

StagedBuffer makeBuffer(Nest& nest, Region& region, ArrayId array, const BufferRequest& request,
                        Prover* prover)
{
    return BufferMaker(nest, region, array, request, prover).make();
}

std::vector<const Loop*> ownersOf(const Use& use, const Region& region,
                                  const std::function<bool(const Loop&)>& isOwner)
{
    std::vector<const Loop*> owners;
    for (const Loop* loop : use.loops().subspan(region.depth()))
        if (isOwner && isOwner(*loop))
            owners.push_back(loop);
    return owners;
}

} // namespace tilescope::inline schedule::inline steps
