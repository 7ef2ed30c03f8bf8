#include "kernels/runner/server/product_search.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

namespace tilescope::inline runner::inline server {
namespace {

constexpr int kLargestTestInput = 3;
constexpr int kSampledResults = 16;

const Buffer& bufferOf(const Memory& memory, const MatrixProduct::Matrix& matrix)
{
    return *std::ranges::find_if(memory.program().buffers, [&](const Buffer& buffer) {
        return buffer.offsetBytes <= matrix.offsetBytes &&
               matrix.offsetBytes < buffer.offsetBytes + buffer.sizeBytes;
    });
}

class MatrixView {
public:
    MatrixView(const Memory& memory, const MatrixProduct::Matrix& matrix)
        : m_elements(memory.elementsOf(bufferOf(memory, matrix))),
          m_matrix(matrix),
          m_first((matrix.offsetBytes - m_elements.buffer().offsetBytes) /
                  sizeBytes(m_elements.typeAt(0)))
    {
    }

    [[nodiscard]] long double at(std::int64_t row, std::int64_t column) const
    {
        if (m_matrix.isTransposed)
            std::swap(row, column);
        return m_elements.valueAt(m_first + row + column * m_matrix.leadingDimension);
    }

private:
    Elements m_elements;
    MatrixProduct::Matrix m_matrix;
    std::int64_t m_first;
};

/// How far a result may be off. The sums are exact, so only the scales bring rounding errors, and
/// these stay well below one term of a sum.
double toleranceOf(const MatrixProduct& product, const MatrixProduct::Scales& scales)
{
    const double unit = 64 * epsilonOf(product.type);
    return std::abs(scales.alpha) * std::min(0.25, unit * static_cast<double>(product.depth + 16)) +
           std::abs(scales.beta) * unit * kLargestTestInput;
}

/// One element of the result.
struct ResultSample {
    long double sum = 0; ///< Of the products.
    long double before = 0;
    long double after = 0;
};

std::vector<ResultSample> samplesOf(const Memory& before, const Memory& after,
                                    const MatrixProduct& product)
{
    const MatrixView a(before, product.a);
    const MatrixView b(before, product.b);
    const MatrixView old(before, product.c);
    const MatrixView result(after, product.c);
    std::mt19937_64 random(1);
    std::vector<ResultSample> samples;
    for (int number = 0; number < kSampledResults; ++number) {
        // The four corners come first.
        const auto pick = [&](std::int64_t count, bool isLast) -> std::int64_t {
            return number >= 4 ? static_cast<std::int64_t>(random() % count)
                   : isLast    ? count - 1
                               : 0;
        };
        const std::int64_t row = pick(product.rows, number % 2 == 1);
        const std::int64_t column = pick(product.columns, number >= 2);
        ResultSample sample{0, old.at(row, column), result.at(row, column)};
        for (std::int64_t k = 0; k < product.depth; ++k)
            sample.sum += a.at(row, k) * b.at(k, column);
        samples.push_back(sample);
    }
    return samples;
}

/// Fits `after = alpha * sum + beta * before` by least squares.
std::optional<MatrixProduct::Scales> scalesOf(std::span<const ResultSample> samples,
                                              const MatrixProduct& product)
{
    const auto dot = [&](long double ResultSample::* x, long double ResultSample::* y) {
        long double total = 0;
        for (const ResultSample& sample : samples)
            total += sample.*x * sample.*y;
        return total;
    };
    using S = ResultSample;
    const long double sums = dot(&S::sum, &S::sum);
    const long double mixed = dot(&S::sum, &S::before);
    const long double olds = dot(&S::before, &S::before);
    const long double alongSums = dot(&S::sum, &S::after);
    const long double alongOlds = dot(&S::before, &S::after);
    const long double determinant = sums * olds - mixed * mixed;
    if (determinant == 0)
        return std::nullopt;
    MatrixProduct::Scales scales{
        static_cast<double>((alongSums * olds - alongOlds * mixed) / determinant),
        static_cast<double>((alongOlds * sums - alongSums * mixed) / determinant)};
    const double tolerance = toleranceOf(product, scales);
    if (std::abs(scales.beta) * kLargestTestInput < tolerance / 2)
        scales.beta = 0;
    const auto fits = [&](const ResultSample& sample) {
        return std::abs(scales.alpha * sample.sum + scales.beta * sample.before - sample.after) <=
               tolerance;
    };
    const bool showsEachTerm = std::abs(scales.alpha) > 2 * tolerance;
    return showsEachTerm && std::ranges::all_of(samples, fits) ? std::optional(scales)
                                                               : std::nullopt;
}

} // namespace

void fillWithTestInputs(const Memory& memory, std::span<const MatrixProduct> candidates)
{
    std::set<const Buffer*> buffers;
    for (const MatrixProduct& product : candidates)
        for (const MatrixProduct::Matrix* matrix : {&product.a, &product.b, &product.c})
            buffers.insert(&bufferOf(memory, *matrix));
    for (const Buffer* buffer : buffers)
        memory.elementsOf(*buffer).fill(
            {Inputs(),
             InputRanges(buffer->fields.size(), {-kLargestTestInput, kLargestTestInput})});
}

std::optional<MatrixProduct> productThatFits(const Memory& before, const Memory& after,
                                             std::span<const MatrixProduct> candidates)
{
    for (MatrixProduct product : candidates) {
        product.scales = scalesOf(samplesOf(before, after, product), product);
        if (product.scales)
            return product;
    }
    return std::nullopt;
}

bool haveSameProduct(const Memory& expected, const Memory& actual, const MatrixProduct& product)
{
    const Buffer& buffer = bufferOf(expected, product.c);
    const Elements want = expected.elementsOf(buffer);
    const Elements got = actual.elementsOf(buffer);
    if (want.hasSameBytesAs(got))
        return true;
    const double tolerance = toleranceOf(product, *product.scales);
    const std::int64_t count = buffer.elementCount();
    for (std::int64_t element = 0; element < count; ++element)
        if (!(std::abs(want.valueAt(element) - got.valueAt(element)) <= tolerance))
            return false;
    return true;
}

} // namespace tilescope::inline runner::inline server
