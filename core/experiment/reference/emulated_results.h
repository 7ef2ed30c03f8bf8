#pragma once

#include "core/ir/emulation.h"
#include "core/model/measured/checking.h"

namespace tilescope::inline experiment::inline reference {

/// The values that a nest leaves in its arrays when it is emulated, and how far rounding has moved
/// them. The nest must outlive it.
class EmulatedResults {
public:
    [[nodiscard]] static Result<EmulatedResults> of(const Nest& nest, const Inputs& inputs,
                                                    const Progress& progress);

    /// For each result, the sum of `(n + 1) * element n`.
    [[nodiscard]] std::map<std::string, double> checksums() const;

    /// Compares the results with those of a reference, whose arrays have the same numbers. Adds to
    /// `summary`, and gives the wrong elements. If floating-point results differ, both programs run
    /// again in another precision, to tell rounding from mistakes. It fails only if it is
    /// cancelled.
    [[nodiscard]] Result<std::vector<Mismatch>> compareWith(const EmulatedResults& expected,
                                                            CheckSummary& summary,
                                                            const Progress& progress) const;

private:
    class Rounding;
    class Judge;

    EmulatedResults(const Nest& nest, const Inputs& inputs, ArrayValues values);

    [[nodiscard]] ScalarType typeAt(ArrayId array, std::int64_t element) const;
    /// A `long double` holds every 64-bit integer exactly on most systems, which a `double` does
    /// not.
    [[nodiscard]] long double valueAt(ArrayId array, std::int64_t element) const;

    const Nest* m_nest;
    Inputs m_inputs;
    ArrayValues m_values;
};

} // namespace tilescope::inline experiment::inline reference
