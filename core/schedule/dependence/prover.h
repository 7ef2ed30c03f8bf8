#pragma once

#include "core/base/progress.h"
#include "core/schedule/sites.h"

#include <isl/cpp.h>

namespace tilescope::inline schedule::inline dependence {

/// Thrown out of a proof when the caller cancels it.
struct ProofCancelled : std::exception {};

/// An isl context for one thread. It must outlive all isl objects made in it. When a query takes
/// too many operations, or a step too much processor time, it throws `isl::exception`; the driver
/// turns that into "cannot prove".
class Prover {
public:
    explicit Prover(Progress progress, double secondsPerStep = 10);
    Prover(const Prover&) = delete;
    Prover& operator=(const Prover&) = delete;
    ~Prover();

    [[nodiscard]] isl::ctx context() const { return m_context; }
    /// Resets the time limit.
    void beginStep();
    /// Call it before each isl query. Resets the limit on operations; may throw ProofCancelled.
    void beginQuery();

private:
    isl_ctx* m_context;
    Progress m_progress;
    double m_secondsPerStep;
    double m_deadlineSeconds = 0;
};

/// Turns indices and conditions into isl's sets. Its dimensions stand for loop variables.
class PointSpace {
public:
    PointSpace(const Prover& prover, std::vector<LoopId> variables);
    PointSpace(const Prover& prover, std::span<const Loop* const> loops);

    [[nodiscard]] isl::pw_aff valueOf(const Index& index) const;
    /// The points at which all of `nonNegative` are at least 0, and all of `zero` are 0.
    [[nodiscard]] isl::set where(const std::vector<Index>& nonNegative,
                                 const std::vector<Index>& zero = {}) const;
    /// The points at which a condition that `isAffine` holds.
    [[nodiscard]] isl::set where(const Expr& condition) const;
    /// The points at which all the guards are passed.
    [[nodiscard]] isl::set passing(const std::vector<Guard>& guards) const;
    /// The site's iteration domain. Data-dependent conditions are assumed to pass.
    [[nodiscard]] isl::set running(const Site& site) const;
    /// Maps each point to the values of `indices` at that point.
    [[nodiscard]] isl::map mapTo(const std::vector<Index>& indices) const;

private:
    [[nodiscard]] int dimensionOf(LoopId loop) const;
    [[nodiscard]] isl::aff linearPartOf(const Index& index) const;
    [[nodiscard]] isl_mat* matrixOf(const std::vector<Index>& indices) const;

    isl::space m_space;
    std::vector<LoopId> m_variables;
};

/// The lexicographically first point of a bounded set, if it has any.
[[nodiscard]] std::optional<std::vector<std::int64_t>> firstPointOf(const isl::set& points);

} // namespace tilescope::inline schedule::inline dependence
