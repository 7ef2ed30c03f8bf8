#include "core/experiment/outcome/report.h"

#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/model/array_grid.h"
#include "core/model/measured/checking.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace tilescope::inline experiment::inline outcome {
namespace {

Message wrongVerdict(const std::vector<Mismatch>& mismatches)
{
    std::int64_t count = 0;
    for (const Mismatch& mismatch : mismatches)
        count += mismatch.count;
    const MessageArgument names = code(joined(namesOf(mismatches, &Mismatch::array), ", "));
    return count == 1 ? msg("Wrong: one value of %1 differs", names)
                      : msg("Wrong: %1 values of %2 differ", withCommas(count), names);
}

Finding timeFinding(const Measurement& measurement)
{
    const Seconds& seconds = measurement.seconds;
    return {msg("Time"),
            measurement.repeats == 1
                ? msg("in one run")
                : msg("from %1 to %2; the median of %3 runs", secondsText(seconds.min),
                      secondsText(seconds.max), measurement.repeats),
            verbatim(secondsText(seconds.median))};
}

Message speedText(double gflops)
{
    return msg("%1 GFLOP/s",
               gflops < 1000 ? roundedText(gflops) : withCommas(std::llround(gflops)));
}

} // namespace

std::string secondsText(double seconds)
{
    // The limits lie below 1, so that nothing rounds up to "1e+03".
    if (seconds >= 0.9995)
        return roundedText(seconds) + " s";
    if (seconds >= 0.9995e-3)
        return fmt::format("{:.3g} ms", seconds * 1e3);
    return fmt::format("{:.3g} µs", seconds * 1e6);
}

Message verdictOf(const Measurement& measurement)
{
    if (measurement.verdict == Measurement::Verdict::Wrong)
        return wrongVerdict(measurement.mismatches);
    const bool isCorrect = measurement.verdict == Measurement::Verdict::Correct;
    const bool onlyRan = isCorrect && !measurement.isCompared;
    if (measurement.isEmulated)
        return onlyRan     ? msg("Ran in the emulator")
               : isCorrect ? msg("Correct, in the emulator")
                           : msg("Unverified, in the emulator");
    if (measurement.gflops > 0) {
        const Message speed = speedText(measurement.gflops);
        return onlyRan     ? msg("Ran at %1", speed)
               : isCorrect ? msg("Correct, at %1", speed)
                           : msg("Unverified, at %1", speed);
    }
    const std::string time = secondsText(measurement.seconds.median);
    return onlyRan     ? msg("Ran in %1", time)
           : isCorrect ? msg("Correct, in %1", time)
                       : msg("Unverified, in %1", time);
}

std::vector<Finding> findingsOf(const Measurement& measurement)
{
    if (measurement.isEmulated)
        return {{msg("Check"), measurement.howChecked},
                {msg("Time"), msg("Not measured, since the run was emulated.")}};
    std::vector<Finding> findings{timeFinding(measurement)};
    if (measurement.gflops > 0)
        findings.push_back(
            {msg("Speed"),
             measurement.library && measurement.ranOnGpu
                 ? msg("counting two operations for each term of the matrix product")
                 : msg("counting the operations of %1", referenceName(measurement.referenceKind)),
             speedText(measurement.gflops)});
    if (const auto& library = measurement.library; library && library->gflops > 0)
        findings.push_back({libraryLabel(*library, measurement.threads),
                            msg("on the same data; the kernel reaches %1 of that",
                                roundedText(100 * measurement.gflops / library->gflops) + "%"),
                            speedText(library->gflops)});
    findings.push_back({msg("Check"), measurement.howChecked});
    if (measurement.ranOnGpu)
        findings.push_back({msg("Copies"), msg("%1 to the GPU and back, which the time leaves out.",
                                               secondsText(measurement.transferSeconds))});
    findings.push_back({measurement.isRecorded ? msg("Recorded on") : msg("Measured on"),
                        placeText(measurement.device, measurement.ranOnGpu, measurement.threads)});
    return findings;
}

Message placeText(const std::string& device, bool isGpu, int threads)
{
    if (isGpu)
        return verbatim(device);
    return threads == 1 ? msg("%1, one thread", device) : msg("%1, %2 threads", device, threads);
}

ArrayId arrayOf(const Nest& original, const Mismatch& mismatch)
{
    // A local array may have a result's name.
    const auto found = std::ranges::find_if(original.arrays, [&](const Array& array) {
        return array.name == mismatch.array && !array.isLocal;
    });
    return static_cast<ArrayId>(found - original.arrays.begin());
}

Message wrongElementText(const Nest& original, const Mismatch& mismatch,
                         const Mismatch::Element& element)
{
    const ArrayId id = arrayOf(original, mismatch);
    const Array& array = original.arrays[id];
    const auto text = [&](double value) {
        return array.type == ScalarType::F32 && array.fields.empty()
                   ? fmt::format("{}", static_cast<float>(value))
                   : fmt::format("{}", value);
    };
    return msg("%1 is %2, and should be %3.",
               code(original.elementName(id, subscriptsOf(array.extents, element.index))),
               text(element.actual), text(element.expected));
}

} // namespace tilescope::inline experiment::inline outcome
