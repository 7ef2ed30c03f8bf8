#include "app/cli/json.h"

namespace tilescope::inline cli {
namespace {

Json axisJson(const Axis& axis)
{
    Json result{{"label", axis.label}};
    if (!axis.categories.empty())
        result["categories"] = axis.categories;
    return result;
}

} // namespace

Json figureJson(const Figure& figure)
{
    Json list = Json::array();
    for (const Series& series : figure.series) {
        Json own{{"name", series.name}};
        for (const auto& [key, values] :
             {std::pair("x", &series.x), std::pair("y", &series.y), std::pair("value", &series.z),
              std::pair("low", &series.low), std::pair("high", &series.high)}) {
            if (!values->empty())
                own[key] = *values;
        }
        list.push_back(own);
    }
    return {{"view", figure.name},
            {"title", figure.title},
            {"subtitle", figure.subtitle},
            {"source", nameOf(figure.source)},
            {"x", axisJson(figure.x)},
            {"y", axisJson(figure.y)},
            {"series", list}};
}

Json speedJson(const Measurement& measurement)
{
    constexpr std::array kVerdicts{"correct", "wrong", "unverified"};
    const Seconds& seconds = measurement.seconds;
    Json result{{"correct", measurement.verdict == Measurement::Verdict::Correct},
                {"verdict", kVerdicts.at(static_cast<std::size_t>(measurement.verdict))},
                {"check", measurement.howChecked},
                {"compared", measurement.isCompared},
                {"source", measurement.isEmulated ? "emulated"
                                                  : nameOf(sourceOfRun(measurement.isRecorded))}};
    if (measurement.isEmulated)
        return result;
    result["device"] = measurement.device;
    result["gflops"] = measurement.isWorkKnown ? Json(measurement.gflops) : Json();
    result["seconds"] =
        Json{{"min", seconds.min}, {"median", seconds.median}, {"max", seconds.max}};
    if (measurement.ranOnGpu)
        result["transfer_seconds"] = measurement.transferSeconds;
    else
        result["threads"] = measurement.threads;
    if (const auto& library = measurement.library) {
        Json reference{{"name", library->name}, {"gflops", library->gflops}};
        if (!measurement.ranOnGpu) {
            reference["kernels"] = library->kernels;
            reference["threads"] = library->threads;
        }
        result["reference"] = reference;
    }
    return result;
}

} // namespace tilescope::inline cli
