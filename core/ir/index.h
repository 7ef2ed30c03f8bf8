#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace tilescope::inline ir {

/// Names a loop and its variable. Unique in a nest, and small enough to index a vector.
using LoopId = int;

/// Sizes, counts and ranges saturate here instead of overflowing, so a result this large means "too
/// large".
constexpr std::int64_t kIndexLimit = std::int64_t{1} << 61;

/// No index of a nest reaches this, so indices can be evaluated, added and subtracted without
/// overflow checks.
constexpr std::int64_t kLargestIndex = kIndexLimit / 4;

/// Thrown when a coefficient or the constant of an `Index` would pass `kIndexLimit`. The parser and
/// the steps turn it into a refusal.
struct IndexOverflow : std::exception {};

[[nodiscard]] std::int64_t saturatedSum(std::int64_t a, std::int64_t b);
[[nodiscard]] std::int64_t saturatedProduct(std::int64_t a, std::int64_t b);

/// Division that rounds down, as tiles need; C's rounds towards zero. The divisor is positive.
[[nodiscard]] constexpr std::int64_t floorDiv(std::int64_t a, std::int64_t divisor)
{
    return a / divisor - (a % divisor < 0 ? 1 : 0);
}

[[nodiscard]] constexpr std::int64_t ceilDiv(std::int64_t a, std::int64_t divisor)
{
    return -floorDiv(-a, divisor);
}

[[nodiscard]] constexpr std::int64_t floorMod(std::int64_t a, std::int64_t divisor)
{
    return a - floorDiv(a, divisor) * divisor;
}

/// A quasi-affine function of loop variables: a bound, a subscript or one side of a condition. It
/// is a constant plus a sum of terms, kept in a normal form so that `==` can compare indices.
class Index {
public:
    struct Term {
        enum class Kind { Variable, FloorDiv, FloorMod, Min, Max };

        Kind kind = Kind::Variable;
        std::int64_t coefficient = 1;
        LoopId loop = 0;             ///< Of a Variable.
        std::int64_t divisor = 1;    ///< Of a FloorDiv or FloorMod; above 1.
        std::vector<Index> operands; ///< One for a division; two or more for Min and Max.

        bool operator==(const Term&) const;
    };

    Index(std::int64_t constant = 0) : m_constant(constant) {}
    [[nodiscard]] static Index variable(LoopId loop);
    /// The term with other operands, simplified as far as they allow.
    [[nodiscard]] static Index rebuilt(const Term& term, const std::vector<Index>& operands);

    [[nodiscard]] std::int64_t constant() const { return m_constant; }
    [[nodiscard]] const std::vector<Term>& terms() const { return m_terms; }

    [[nodiscard]] bool isConstant() const { return m_terms.empty(); }
    /// Whether it has no division, remainder, minimum or maximum.
    [[nodiscard]] bool isLinear() const;
    /// Whether it contains the loop's variable, at any depth.
    [[nodiscard]] bool uses(LoopId loop) const;
    /// The variable's coefficient in the outermost sum.
    [[nodiscard]] std::int64_t coefficientOf(LoopId loop) const;

    /// `variables` holds each loop's value, by LoopId.
    [[nodiscard]] std::int64_t evaluate(std::span<const std::int64_t> variables) const;

    /// Replaces all variables at once, each by what `replacement` returns for it.
    [[nodiscard]] Index substituted(const std::function<Index(LoopId)>& replacement) const;
    [[nodiscard]] Index substituted(LoopId loop, const Index& replacement) const;

    bool operator==(const Index&) const = default;

    friend Index operator+(const Index& a, const Index& b);
    friend Index operator*(const Index& a, std::int64_t factor);
    friend Index floorDiv(const Index& a, std::int64_t divisor);
    friend Index floorMod(const Index& a, std::int64_t divisor);
    friend Index minimum(const Index& a, const Index& b);
    friend Index maximum(const Index& a, const Index& b);

private:
    explicit Index(Term term);
    [[nodiscard]] static Index extreme(Term::Kind kind, const Index& a, const Index& b);

    std::int64_t m_constant = 0;
    std::vector<Term> m_terms; ///< Sorted; like terms are merged, and none has coefficient 0.
};

[[nodiscard]] Index operator+(const Index& a, const Index& b);
[[nodiscard]] Index operator*(const Index& a, std::int64_t factor);
[[nodiscard]] Index operator-(const Index& a);
[[nodiscard]] Index operator-(const Index& a, const Index& b);
[[nodiscard]] Index floorDiv(const Index& a, std::int64_t divisor);
[[nodiscard]] Index ceilDiv(const Index& a, std::int64_t divisor);
[[nodiscard]] Index floorMod(const Index& a, std::int64_t divisor);
[[nodiscard]] Index minimum(const Index& a, const Index& b);
[[nodiscard]] Index maximum(const Index& a, const Index& b);

/// The number of terms, at any depth.
[[nodiscard]] int termsIn(const Index& index);

} // namespace tilescope::inline ir
