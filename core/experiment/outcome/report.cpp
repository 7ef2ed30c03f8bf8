#include "core/experiment/outcome/report.h"

#include "core/base/text.h"
#include "core/model/array_grid.h"

#include <fmt/format.h>

namespace tilescope {
namespace {

Message wrongVerdict(const std::vector<Mismatch>& mismatches)
{
    std::int64_t count = 0;
    std::vector<std::string> arrays;
    for (const Mismatch& mismatch : mismatches) {
        count += mismatch.count;
        arrays.push_back(mismatch.array);
    }
    const MessageArgument names = code(joined(arrays, ", "));
    return count == 1 ? msg("Wrong: one value of %1 differs", names)
                      : msg("Wrong: %1 values of %2 differ", withCommas(count), names);
}

Message libraryText(const Measurement& measurement)
{
    const Measurement::Library& library = *measurement.library;
    return msg("%1 does the same job at %2 GFLOP/s. The kernel reaches %3 of that.", library.name,
               roundedText(library.gflops),
               fmt::format("{:.3g}%", 100 * measurement.gflops / library.gflops));
}

Message placeText(const Measurement& measurement)
{
    if (measurement.ranOnGpu)
        return verbatim(measurement.device);
    return measurement.threads == 1
               ? msg("%1, one thread", measurement.device)
               : msg("%1, %2 threads", measurement.device, measurement.threads);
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
    const Message pace = measurement.gflops > 0
                             ? msg("at %1 GFLOP/s", roundedText(measurement.gflops))
                             : msg("in %1", secondsText(measurement.seconds.median));
    return measurement.verdict == Measurement::Verdict::Correct ? msg("Correct, %1", pace)
                                                                : msg("Unverified, %1", pace);
}

std::vector<Finding> findingsOf(const Measurement& measurement)
{
    const Seconds& seconds = measurement.seconds;
    std::vector<Finding> findings{{msg("Check"), measurement.howChecked}};
    findings.push_back({msg("Time"), measurement.repeats == 1
                                         ? msg("%1, in one run", secondsText(seconds.median))
                                         : msg("%1, the median of %2 runs from %3 to %4",
                                               secondsText(seconds.median), measurement.repeats,
                                               secondsText(seconds.min), secondsText(seconds.max))});
    if (measurement.library && measurement.library->gflops > 0)
        findings.push_back({msg("Library"), libraryText(measurement)});
    if (measurement.ranOnGpu)
        findings.push_back({msg("Copies"), msg("%1 to the GPU and back, which the time leaves out",
                                               secondsText(measurement.transferSeconds))});
    findings.push_back({msg("Measured on"), placeText(measurement)});
    return findings;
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

} // namespace tilescope
