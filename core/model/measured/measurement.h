#pragma once

#include "core/base/inputs.h"
#include "core/base/message.h"

#include <map>
#include <optional>

namespace tilescope::inline model::inline measured {

/// What a run's results are compared with.
enum class ReferenceKind {
    Unscheduled, ///< The program itself, without its schedule.
    Stated,      ///< The experiment's `reference`.
    Pinned,      ///< The version that is pinned in the window.
};

/// The user's choices for a real run.
struct RunOptions {
    Inputs inputs;
    int threads = 0;              ///< For parallel loops; 0 means every core.
    bool letsCompilerTry = false; ///< Lets the C compiler vectorise and reorder on its own.
    bool timesLibrary = true;     ///< Also times OpenBLAS or cuBLAS, if one does the same job.
    double timeLimitSeconds = 120;
    /// Without a GPU, accept a measurement recorded on a real one, if the program ships with it.
    bool acceptsRecording = false;
    std::string via; ///< A command that starts the runner elsewhere: "ssh lab-gpu".
    ReferenceKind referenceKind = ReferenceKind::Unscheduled;

    bool operator==(const RunOptions&) const = default;
};

struct Seconds {
    double min = 0;
    double median = 0;
    double max = 0;
};

/// The elements of one array that differ from the reference's.
struct Mismatch {
    struct Element {
        std::int64_t index = 0; ///< Row-major, as declared.
        double expected = 0;
        double actual = 0;
    };

    /// Elements `first` to `last`, counted like `Element::index`.
    struct Stretch {
        std::int64_t first = 0;
        std::int64_t last = 0;
    };

    std::string array;
    std::int64_t count = 0;
    std::vector<Element> elements; ///< The first few thousand.
    /// Ranges, in order, that cover all wrong elements. To limit their number, a range may include
    /// up to `bridgedGap` correct elements in a row.
    std::vector<Stretch> stretches;
    std::int64_t bridgedGap = 0;
};

/// What a run found. An emulated run has no times, and ran on no device.
struct Measurement {
    enum class Verdict { Correct, Wrong, Unverified };

    struct Library {
        std::string name;
        double gflops = 0;
        std::string kernels; ///< OpenBLAS's name for the code that it ran, such as "Haswell".
        int threads = 0;     ///< By OpenBLAS's own count. 0 for cuBLAS.
    };

    /// The hardware performance counters, for one run.
    struct Counters {
        std::int64_t l1Misses = 0; ///< Counts reads only.
        std::int64_t lastLevelMisses = 0;
    };

    Verdict verdict = Verdict::Unverified;
    /// False if there is neither a schedule nor a reference. Then `Correct` only means that it ran
    /// and gave finite results, so no message may call it correct.
    bool isCompared = true;
    ReferenceKind referenceKind = ReferenceKind::Unscheduled;
    bool isEmulated = false;
    Message howChecked;
    std::vector<Mismatch> mismatches;
    std::vector<std::string> notCompared; ///< Arrays for which the reference gives no values.
    std::map<std::string, double> checksums;
    /// For a run on fractional inputs: the root mean square of the errors, divided by that of the
    /// expected results.
    std::optional<double> relativeError;

    Seconds seconds;
    int repeats = 0;
    double gflops = 0; ///< The unscheduled program's operations over the median time.
    /// False if data decides how many operations there are. Then `gflops` is 0, and is not shown.
    bool isWorkKnown = true;
    std::optional<Library> library;
    std::string device; ///< The name of the CPU or the GPU.
    bool ranOnGpu = false;
    bool isRecorded = false; ///< Not measured now, but shipped with the program.
    int threads = 1;
    std::optional<Counters> counters; ///< Many virtual machines have none.
    double transferSeconds = 0;       ///< To the GPU and back, which `seconds` leaves out.
    std::vector<int> registers;       ///< Per thread, for each GPU kernel as compiled.
    /// The driver's value for each `CUdevice_attribute`, by its number. Empty if none is known.
    std::vector<int> gpuAttributes;
};

} // namespace tilescope::inline model::inline measured
