#include "core/ir/ranges.h"
#include "core/ir/rewriting.h"
#include "core/schedule/dependence/dependence_analysis.h"
#include "core/schedule/dependence/witness.h"
#include "core/schedule/jumps.h"
#include "core/schedule/steps/storage_steps.h"
#include "core/schedule/tree.h"

#include <algorithm>
#include <numeric>

namespace tilescope::inline schedule::inline steps {
namespace {

/// Checks whether an array's rows can be stored in a ring buffer of `rows` rows.
class FoldProof {
public:
    FoldProof(const Nest& nest, ArrayId array, int dimension, std::int64_t rows, Prover* prover)
        : m_array(nest.arrays[array]),
          m_dimension(dimension),
          m_rows(rows),
          m_table(nest),
          m_uses(m_table.of(array)),
          m_deps(nest, prover)
    {
    }

    /// The instances of each read that may see the value that the array starts with.
    [[nodiscard]] std::vector<std::pair<const Use*, isl::set>> initialReads() const
    {
        std::vector<std::pair<const Use*, isl::set>> found;
        for (const Use& read : m_uses) {
            if (read.access.isWrite)
                continue;
            const isl::set instances = m_deps.upwardExposed(read, m_uses, read.access.scopeDepth);
            if (!instances.is_empty())
                found.emplace_back(&read, instances);
        }
        return found;
    }

    /// Finds a read whose slot is overwritten by another row after its own element's last write.
    [[nodiscard]] std::optional<LegalityViolation> findOverwrite() const
    {
        const isl::map aliases = aliasedElements();
        for (const Use& read : m_uses) {
            for (const Use& write : m_uses) {
                if (read.access.isWrite || !write.access.isWrite)
                    continue;
                const auto witness =
                    m_deps.witnessOf(read, write, clashes(write, read, aliases).reverse());
                if (!witness)
                    continue;
                return violationOf(msg("With %1 rows, %2 would overwrite %3 before %4 reads it.",
                                       m_rows, describe(witness->sink),
                                       code(m_deps.elementOf(*witness)), describe(witness->source)),
                                   msg("Keep more rows, or bring the two closer with %1 and %2.",
                                       code("shift"), code("fuse")),
                                   witness);
            }
        }
        return std::nullopt;
    }

    /// Reports a violation if an instance reads the initial value of a row beyond those kept.
    [[nodiscard]] std::optional<LegalityViolation> findLostInput(const Use& read,
                                                                 const isl::set& instances) const
    {
        const Index row = read.reference().operands[m_dimension].index;
        const PointSpace space(m_deps.prover(), read.site->loops);
        const auto point = firstPointOf(instances.intersect(space.where({row - m_rows})));
        if (!point)
            return std::nullopt;
        return violationOf(msg("%1 may read a value that %2 starts with, in a row beyond the "
                               "%3 that are kept.",
                               describe(instanceAt(*read.site, *point)), code(m_array.name),
                               m_rows),
                           msg("Fold only an array that the program computes itself."));
    }

private:
    /// Maps each element to the other elements that would share its slot.
    [[nodiscard]] isl::map aliasedElements() const
    {
        std::vector<LoopId> dimensions(m_array.extents.size());
        std::iota(dimensions.begin(), dimensions.end(), 0);
        std::vector<Index> place;
        std::ranges::transform(dimensions, std::back_inserter(place), Index::variable);
        const PointSpace space(m_deps.prover(), dimensions);
        const isl::map itself = space.mapTo(place);
        place[m_dimension] = floorMod(place[m_dimension], m_rows);
        return space.mapTo(place).apply_range(space.mapTo(place).reverse()).subtract(itself);
    }

    [[nodiscard]] isl::map clashes(const Use& write, const Use& read, const isl::map& aliases) const
    {
        const int depth = read.access.scopeDepth;
        const isl::map written = m_deps.elementsOf(write).apply_range(aliases);
        isl::map pairs =
            ordered(written.apply_range(m_deps.elementsOf(read).reverse()), write, read, depth);
        if (!hasAffineSubscripts(read.reference()))
            return pairs;
        for (const Use& renewal : m_uses) {
            if (!overwrites(renewal) || pairs.is_empty())
                continue;
            const isl::map then = ordered(written.apply_range(m_deps.elementsOf(renewal).reverse()),
                                          write, renewal, depth);
            pairs = pairs.subtract(then.apply_range(m_deps.dependences(renewal, read, depth)));
        }
        return pairs;
    }

    const Array& m_array;
    int m_dimension;
    std::int64_t m_rows;
    UseTable m_table;
    std::vector<Use> m_uses;
    DependenceAnalysis m_deps;
};

} // namespace

std::optional<LegalityViolation> fold(Nest& nest, ArrayId array, int dimension, std::int64_t rows,
                                      Prover* prover)
{
    nest.arrays[array].isResult = false;
    if (rows >= nest.arrays[array].extents[dimension])
        return std::nullopt;
    std::optional<LegalityViolation> violation;
    bool readsInput = false;
    {
        const FoldProof proof(nest, array, dimension, rows, prover);
        if (prover)
            violation = proof.findOverwrite();
        for (const auto& [read, instances] : proof.initialReads()) {
            readsInput = !nest.arrays[array].isLocal;
            if (prover && !violation)
                violation = proof.findLostInput(*read, instances);
        }
    }
    // An array's initial values depend on its shape, so the shape is kept if they are read.
    if (!readsInput) {
        nest.arrays[array].extents[dimension] = rows;
        nest.arrays[array].isSetUp = false;
    }
    const std::vector<Range> ranges = loopRanges(nest);
    forEachReferenceTo(array, nest.body, [&](Expr& expr) {
        Index& row = expr.operands[dimension].index;
        row = simplified(floorMod(row, rows), ranges);
    });
    return violation;
}

Result<Applied> foldStep(const StepContext& context)
{
    StepReader& words = context.words;
    const ArrayId id = words.array();
    const Span span = words.lastSpan();
    const Array& array = context.nest.arrays[id];
    const std::int64_t rank = rankOf(array);
    if (rank <= array.threadDimensions)
        return badInput(span, msg("%1 has no rows to fold.", code(array.name)));
    const std::int64_t rows = words.number(1);
    const std::int64_t dimension = words.accept("dimension")
                                       ? words.number(array.threadDimensions, rank - 1)
                                       : array.threadDimensions;
    requireNoJumpsAmongUses(context.nest, id, span);
    const UseTable table(context.nest);
    for (const Use& use : table.of(id))
        if (use.reference().operands[dimension].kind != Expr::Kind::Index)
            return refusal(span,
                           msg("Data picks the rows of %1, so none can be proved to be free.",
                               code(array.name)),
                           msg("Fold a dimension whose subscripts the loops decide."));

    Applied applied{context.nest};
    applied.violation = fold(applied.nest, id, static_cast<int>(dimension), rows, context.prover);
    if (array.isResult)
        applied.notes.push_back(msg("%1 is no longer a result.", code(array.name)));
    return applied;
}

} // namespace tilescope::inline schedule::inline steps
