#pragma once

#include "core/experiment/study.h"

namespace tilescope::inline experiment {

/// What the window gives a size that nothing defines. A version is counted with it too, so that
/// it is the same program as it was in the editor.
constexpr std::int64_t kAssumedSize = 16;

/// What a version keeps of a real run: its times, and the conditions under which they hold.
struct KeptRun {
    std::string device; ///< The name of the CPU or the GPU.
    Parameters sizes;   ///< The `sizeParameters` at the real scale.
    int threads = 1;    ///< 1 on a GPU.
    bool letsCompilerTry = false;
    bool isRecorded = false;
    Measurement::Verdict verdict = Measurement::Verdict::Correct;
    double leastMs = 0;
    double medianMs = 0;
    double mostMs = 0;
    double gflops = 0; ///< 0 if the program's work is unknown, or is no arithmetic.

    bool operator==(const KeptRun&) const = default;
};

/// A program with its schedule, sizes and machines, as it once stood in the editor.
struct Version {
    std::string name;      ///< Empty if it is not kept.
    Experiment experiment; ///< Without a title or annotations.
    /// One for each computer, number of threads and choice of compiler options. The latest is last.
    std::vector<KeptRun> runs;

    /// Replaces the run that was made under the same conditions, if there is one.
    void addRun(const KeptRun& run);
    bool operator==(const Version&) const = default;
};

[[nodiscard]] Version versionOf(Experiment experiment);
[[nodiscard]] KeptRun keptRunOf(const Trial& trial, const RunOptions& options);

/// Whether two experiments have the same program, schedule and reference, or the same trace.
[[nodiscard]] bool hasSameText(const Experiment& a, const Experiment& b);
/// Whether they are the same real run, whatever their watched scales and their machines.
[[nodiscard]] bool isSameRun(const Experiment& a, const Experiment& b);
/// Whether they differ at most in their titles, their annotations and how they are spelt.
[[nodiscard]] bool isSameVersion(const Experiment& a, const Experiment& b);

/// Puts the version in the experiment's place. The title and the annotations stay.
void changeToVersion(Experiment& experiment, const Version& version);

/// Fails if a file with these versions and one more could be too large to open.
[[nodiscard]] Result<void> checkRoomFor(const Version& added, const std::vector<Version>& kept);

} // namespace tilescope::inline experiment
