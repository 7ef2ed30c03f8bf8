#pragma once

#include "core/ir/launch.h"
#include "core/schedule/dependence/dependence_analysis.h"
#include "core/schedule/step.h"

namespace tilescope::inline schedule::inline dependence {

/// Which block and which thread of a kernel run each instance of a use.
class ThreadMap {
public:
    ThreadMap(const Nest& nest, const Kernel& kernel, const UseTable& table,
              const DependenceAnalysis& deps);

    /// The uses inside the kernel, in source order.
    [[nodiscard]] const std::vector<Use>& uses() const { return m_uses; }
    [[nodiscard]] std::vector<Use> usesOf(ArrayId array) const;

    /// Whether different blocks (if `isBlock`) or different threads of a block may run the two
    /// uses, within one iteration of the loops outside `level`.
    [[nodiscard]] bool maySeparate(const Use& a, const Use& b, int level, bool isBlock) const;
    /// The subset of `pairs` that different blocks (if `isBlock`) or different threads run.
    [[nodiscard]] isl::map separated(const isl::map& pairs, const Use& a, const Use& b,
                                     bool isBlock) const;

    /// Reports a violation if a thread would read, from a private variable, a value that only
    /// another thread has written.
    [[nodiscard]] std::optional<LegalityViolation> checkOwnArrays() const;

private:
    /// Whether every thread that reaches the use runs it.
    [[nodiscard]] bool isRunByAllThreads(const Use& use) const;
    /// The coordinates of a block or thread that runs the use. The spare coordinates, which no loop
    /// around the use binds, are 0, or 1 if `atSpare` and all threads run the use.
    [[nodiscard]] std::vector<Index> coordinatesOf(const Use& use, bool isBlock,
                                                   bool atSpare) const;
    [[nodiscard]] bool hasConsistentOwners(const Array& array, const std::vector<Use>& uses) const;
    [[nodiscard]] bool isUsedAcrossThreads(const Array& array, const Use& use) const;
    [[nodiscard]] std::optional<Witness> missedWrite(const Use& write, const Use& read) const;

    const Nest& m_nest;
    const Kernel& m_kernel;
    const DependenceAnalysis& m_deps;
    std::vector<Use> m_uses;
};

} // namespace tilescope::inline schedule::inline dependence
