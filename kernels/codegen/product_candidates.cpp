#include "kernels/codegen/product_candidates.h"

#include "core/ir/launch.h"
#include "core/ir/rewriting.h"
#include "kernels/codegen/code_writer.h"
#include "kernels/codegen/product.h"
#include "kernels/codegen/timed_work.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tilescope::inline codegen {
namespace {

constexpr std::size_t kMostCandidates = 1024;
/// These bound the search in a program with many arrays and sizes.
constexpr std::size_t kMostFactors = 6;
constexpr std::size_t kMostSizes = 12;
/// Fewer results could agree with a product by chance.
constexpr std::int64_t kFewestResults = 16;

/// Whether other values in the floating-point arrays could keep the run from ending.
bool mayNotEndOnOtherData(const Nest& nest)
{
    bool decides = false;
    forEachExpr(nest.body, [&](const Expr& expr) {
        decides |=
            !isFloating(expr.type) && std::ranges::any_of(expr.operands, isFloating, &Expr::type);
    });
    decides |=
        anyNode<If>(nest.body, [](const If& test) { return isFloating(test.condition.type); });
    return decides && canStopRun(nest.body);
}

std::int64_t volumeOf(const MatrixProduct& product)
{
    return saturatedProduct(saturatedProduct(product.rows, product.columns), product.depth);
}

class CandidateSearch {
public:
    CandidateSearch(const Nest& nest, const Program& memory, const std::vector<Kernel>& kernels)
        : m_work(timedWork(nest))
    {
        std::map<ArrayId, int> writers;
        std::set<ArrayId> used;
        for (const Kernel& kernel : kernels) {
            noteArguments(*kernel.launch);
            // A kernel that is launched again and again takes longer than one product.
            const bool repeats = std::ranges::any_of(kernel.hostLoops, [](const Loop* loop) {
                return loop->upper - loop->lower != Index(1);
            });
            for (const auto& [array, isWritten] : outsideArrays({kernel.root, 1})) {
                used.insert(array);
                writers[array] += !isWritten ? 0 : repeats ? 2 : 1;
            }
        }
        for (const ArrayId id : used) {
            const Buffer* buffer = memory.find(id);
            if (!buffer || !buffer->holdsInputs || buffer->extents.empty() || !isPlain(*buffer))
                continue;
            if (writers[id] == 1)
                m_results.push_back(buffer);
            else if (!buffer->isWritten && m_factors.size() < kMostFactors)
                m_factors.push_back(buffer);
        }
    }

    std::vector<MatrixProduct> run()
    {
        for (const Buffer* c : m_results)
            for (const Buffer* a : m_factors)
                for (const Buffer* b : m_factors)
                    if (typeOf(*a) == typeOf(*b))
                        addShapes(*a, *b, *c);
        std::ranges::stable_sort(m_found, std::greater(), volumeOf);
        m_found.resize(std::min(m_found.size(), kMostCandidates));
        return std::move(m_found);
    }

private:
    static ScalarType typeOf(const Buffer& buffer) { return buffer.fields.front().type; }

    /// Whether it holds floating-point numbers of one type, without gaps, as `float4` does too.
    static bool isPlain(const Buffer& buffer)
    {
        const ScalarType type = typeOf(buffer);
        return isFloating(type) && buffer.sizeBytes == buffer.elementCount() * sizeBytes(type) &&
               std::ranges::count(buffer.fields, type, &Buffer::Field::type) ==
                   std::ssize(buffer.fields);
    }

    void noteArguments(const Launch& launch)
    {
        for (const auto& [array, value] : launch.arguments) {
            if (value.kind != Expr::Kind::Index || !value.index.isConstant())
                continue;
            if (array)
                m_starts.emplace(*array, std::max<std::int64_t>(value.index.constant(), 0));
            else if (m_arguments.size() < kMostSizes)
                m_arguments.insert(value.index.constant());
        }
    }

    /// The numbers that a matrix's side or leading dimension may be.
    [[nodiscard]] std::set<std::int64_t> sizesFor(const std::array<const Buffer*, 3>& buffers) const
    {
        std::set<std::int64_t> sizes = m_arguments;
        double all = 1;
        for (const Buffer* buffer : buffers)
            all *= static_cast<double>(buffer->elementCount());
        for (const Buffer* buffer : buffers) {
            sizes.insert(buffer->extents.begin(), buffer->extents.end());
            // Arrays of MK, KN and MN elements give N as MNK / MK.
            sizes.insert(
                std::llround(std::sqrt(all) / static_cast<double>(buffer->elementCount())));
        }
        std::erase_if(sizes, [](std::int64_t size) {
            return size < 2 || size > std::numeric_limits<int>::max();
        });
        return sizes;
    }

    /// The ways in which the buffer can hold a matrix of this shape.
    [[nodiscard]] std::vector<MatrixProduct::Matrix>
    layoutsOf(const Buffer& buffer, std::int64_t rows, std::int64_t columns,
              const std::set<std::int64_t>& sizes) const
    {
        const auto start = m_starts.find(buffer.number);
        const std::int64_t first = start == m_starts.end() ? 0 : start->second;
        std::vector<MatrixProduct::Matrix> layouts;
        for (const bool isTransposed : {false, true}) {
            const std::int64_t fast = isTransposed ? columns : rows;
            const std::int64_t slow = isTransposed ? rows : columns;
            for (const std::int64_t leading : sizes)
                if (leading >= fast && (slow - 1) * leading + fast <= buffer.elementCount() - first)
                    layouts.push_back({buffer.offsetBytes + first * sizeBytes(typeOf(buffer)),
                                       leading, isTransposed});
        }
        return layouts;
    }

    void addShapes(const Buffer& a, const Buffer& b, const Buffer& c)
    {
        MatrixProduct product{.type = typeOf(c), .factorType = typeOf(a)};
        if (!hasLibraryTypes(product))
            return;
        const std::set<std::int64_t> sizes = sizesFor({&a, &b, &c});
        for (const std::int64_t rows : sizes) {
            for (const std::int64_t columns : sizes) {
                for (const std::int64_t depth : sizes) {
                    product.rows = rows;
                    product.columns = columns;
                    product.depth = depth;
                    if (rows * columns >= kFewestResults &&
                        (!m_work.isKnown || volumeOf(product) <= m_work.operations))
                        addLayouts(product, {&a, &b, &c}, sizes);
                }
            }
        }
    }

    /// A transposed result is the plain result of the product with the factors swapped.
    void addLayouts(MatrixProduct product, const std::array<const Buffer*, 3>& buffers,
                    const std::set<std::int64_t>& sizes)
    {
        const auto lefts = layoutsOf(*buffers[0], product.rows, product.depth, sizes);
        const auto rights = layoutsOf(*buffers[1], product.depth, product.columns, sizes);
        for (const auto& result : layoutsOf(*buffers[2], product.rows, product.columns, sizes)) {
            for (const auto& left : lefts) {
                for (const auto& right : rights) {
                    product.a = left;
                    product.b = right;
                    product.c = result;
                    if (!result.isTransposed)
                        m_found.push_back(product);
                }
            }
        }
    }

    Work m_work;
    std::set<std::int64_t> m_arguments;
    std::map<ArrayId, std::int64_t> m_starts; ///< The element that a pointer argument points to.
    std::vector<const Buffer*> m_factors;
    std::vector<const Buffer*> m_results;
    std::vector<MatrixProduct> m_found;
};

} // namespace

std::vector<MatrixProduct> productCandidates(const Nest& nest, const Program& memory)
{
    const Result<std::vector<Kernel>> kernels = planKernels(nest);
    const auto isLaunch = [](const Kernel& kernel) { return kernel.launch != nullptr; };
    if (!kernels || !std::ranges::all_of(*kernels, isLaunch) || mayNotEndOnOtherData(nest))
        return {};
    return CandidateSearch(nest, memory, *kernels).run();
}

} // namespace tilescope::inline codegen
