#pragma once

#include "core/experiment/study.h"
#include "kernels/runner/client/measure.h"
#include "tests/support/test.h"

#include <random>

namespace tilescope {

/// A program with a schedule, ready to run. Steps that fail are skipped.
class Variant {
public:
    explicit Variant(const std::string& program, const std::string& schedule = "");

    [[nodiscard]] const Study& study() const { return *m_study; }
    /// Why the first skipped step was skipped, or "".
    [[nodiscard]] QString skipped() const;

    /// Without the library, unless `options` asks for it.
    [[nodiscard]] Result<Measurement> run(const RunOptions& options = {.timesLibrary = false},
                                          const Progress& progress = {}) const;
    [[nodiscard]] Trial trial() const { return {m_study, must(run())}; }
    [[nodiscard]] QString source(SourceKind kind, SourceExtent extent = SourceExtent::Kernel) const;

    /// What is wrong with a run, or "". It must be correct, and its checksums must be those that
    /// the interpreter gets from the unscheduled program.
    [[nodiscard]] QString faultIn(const Result<Measurement>& run) const;

    /// Compiles the whole emitted program by the command in its heading, and runs it.
    /// Gives its exit status and its output: "0 Correct: ...".
    [[nodiscard]] QString runAlone(SourceKind kind) const;

private:
    std::shared_ptr<const Study> m_study;
};

constexpr const char* kPrefixSum = "int a[9]; for (i = 1; i < 9; i++) a[i] += a[i - 1];";
/// It would take days, and no compiler can shorten it.
constexpr const char* kEndless = "unsigned s[1]; for (i = 0; i < 10000000; i++)"
                                 "for (j = 0; j < 10000000; j++) s[0] = s[0] * s[0] + j;";

/// The scratch folders and the processes that runners have left behind.
[[nodiscard]] QStringList leftovers();

[[nodiscard]] std::string matmulOf(const std::string& type, int size);

/// A small program of integers with loops i and j, and perhaps k, at sizes that no tile divides.
[[nodiscard]] std::string randomProgram(std::mt19937& random);
[[nodiscard]] int randomFrom(std::mt19937& random, int least, int most);

} // namespace tilescope
