#pragma once

#include "core/analysis/launch.h"
#include "core/schedule/dependence/dependence_analysis.h"
#include "core/schedule/step.h"

namespace tilescope::inline schedule::inline dependence {

/// Which block and which thread of a kernel run each instance of a use.
class ThreadMap {
public:
    ThreadMap(const Nest& nest, const Kernel& kernel, const UseTable& table, const Flows& flows);

    /// The kernel's own, in source order.
    [[nodiscard]] const std::vector<Use>& uses() const { return m_uses; }
    [[nodiscard]] std::vector<Use> usesOf(ArrayId array) const;

    /// False if, within one iteration of the loops outside `level`, one block runs both uses. Or,
    /// without `isBlock`, the same thread of each block.
    [[nodiscard]] bool maySeparate(const Use& a, const Use& b, int level, bool isBlock) const;
    /// Those of the pairs that different blocks run; or different threads.
    [[nodiscard]] isl::map separated(const isl::map& pairs, const Use& a, const Use& b,
                                     bool isBlock) const;

    /// Objects if a thread would read, from a variable of its own, what only another has written.
    [[nodiscard]] std::optional<Objection> checkOwnArrays() const;

private:
    /// Whether every thread that reaches the use runs it.
    [[nodiscard]] bool isRepeated(const Use& use) const;
    /// The coordinates of one who runs the use: with its spare parts 0 or, `atSpare`, 1.
    [[nodiscard]] std::vector<Index> coordinatesOf(const Use& use, bool isBlock,
                                                   bool atSpare) const;
    [[nodiscard]] isl::map differing(const isl::map& pairs, const Use& a,
                                     const std::vector<Index>& atA, const Use& b,
                                     const std::vector<Index>& atB) const;
    [[nodiscard]] bool keepsOwners(const Array& array, const std::vector<Use>& uses) const;
    [[nodiscard]] bool hasStrangers(const Array& array, const Use& use) const;
    [[nodiscard]] std::optional<Witness> missedWrite(const Use& write, const Use& read) const;

    const Nest& m_nest;
    const Kernel& m_kernel;
    const Flows& m_flows;
    std::vector<Use> m_uses;
};

} // namespace tilescope::inline schedule::inline dependence
