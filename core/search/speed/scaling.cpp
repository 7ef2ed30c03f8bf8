#include "core/search/speed/scaling.h"

#include "core/experiment/wording.h"
#include "core/model/locality/work_shares.h"

#include <algorithm>

namespace tilescope::inline search::inline speed {
namespace {

/// The curves extend at least this far, so that their shape shows on a small computer too.
constexpr int kFewestPlottedThreads = 8;

Series amdahlCurve(Message name, double serialShare, int mostThreads)
{
    Series curve{.name = std::move(name)};
    for (int threads = 1; threads <= mostThreads; ++threads) {
        curve.x.push_back(threads);
        curve.y.push_back(amdahl(serialShare, threads));
    }
    return curve;
}

} // namespace

double amdahl(double serialShare, double threads)
{
    return 1 / (serialShare + (1 - serialShare) / threads);
}

double Scaling::speedUpOf(const Measurement& run) const
{
    return runs.front().seconds.median / run.seconds.median;
}

std::optional<double> Scaling::fittedSerialShare() const
{
    // time / first time - 1 / p = s * (1 - 1 / p)
    double products = 0;
    double squares = 0;
    for (const Measurement& run : runs) {
        const double shared = 1.0 / run.threads;
        products += (1 / speedUpOf(run) - shared) * (1 - shared);
        squares += (1 - shared) * (1 - shared);
    }
    return squares > 0 ? std::optional(std::clamp(products / squares, 0.0, 1.0)) : std::nullopt;
}

Result<Scaling> measureScaling(const Study& study, const Bench& bench,
                               const std::function<void(const Scaling&)>& onChange,
                               const Progress& progress)
{
    const Result<double> serialShare =
        serialShareOfWork(study.nest(), study.experiment.inputs, progress.part(0, 0));
    if (!serialShare)
        return failureOf(serialShare);
    Scaling scaling{*serialShare};
    if (scaling.countedSerialShare == 1)
        return badInput({}, msg("No loop is shared among CPU threads."),
                        msg("Add a step such as %1.", code("parallel i")));
    const auto runOn = [&](int threads, double done) {
        return bench.run(study, progress.part(done, done), [threads](RunOptions& options) {
            options.threads = threads;
            options.timesLibrary = false;
        });
    };
    // The runner may be on another computer, so only a run tells how many cores there are.
    const Result<Measurement> widest = runOn(bench.options.threads, 0);
    if (!widest)
        return failureOf(widest);
    for (int threads = 1; threads < widest->threads; threads += std::max(1, threads / 3)) {
        const Result<Measurement> run = runOn(threads, 1.0 * threads / widest->threads);
        if (!run)
            return failureOf(run);
        scaling.runs.push_back(*run);
        onChange(scaling);
    }
    scaling.runs.push_back(*widest);
    return scaling;
}

std::vector<Figure> scalingFigures(const Scaling& scaling, const Study& study)
{
    const Measurement& last = scaling.runs.back();
    const int mostThreads = std::max(last.threads, kFewestPlottedThreads);
    const auto unverified =
        std::ranges::find(scaling.runs, Measurement::Verdict::Unverified, &Measurement::verdict);
    const Measurement::Verdict verdict =
        (unverified == scaling.runs.end() ? last : *unverified).verdict;
    Series measured{.name = withVerdict(msg("measured"), verdict)};
    for (const Measurement& run : scaling.runs) {
        const double first = scaling.runs.front().seconds.median;
        measured.x.push_back(run.threads);
        measured.y.push_back(scaling.speedUpOf(run));
        measured.low.push_back(first / run.seconds.max);
        measured.high.push_back(first / run.seconds.min);
    }
    Figure figure{.name = "scaling",
                  .kind = Figure::Kind::Lines,
                  .title = last.threads == 1
                               ? msg("One thread, and what more could gain")
                               : msg("%1 threads run at %2 the speed of one", last.threads,
                                     timesText(scaling.speedUpOf(last))),
                  .source = Source::Measured,
                  .subtitle = atSize(msg("speed-up, beside two estimates by Amdahl's law"), study),
                  .x = {msg("threads")},
                  .y = {msg("speed-up")},
                  .series = {std::move(measured)},
                  .device = last.device};
    figure.title = withVerdict(figure.title, verdict);
    const double counted = scaling.countedSerialShare;
    figure.series.push_back(amdahlCurve(msg("Amdahl: %1 serial, as counted", percentText(counted)),
                                        counted, mostThreads));
    if (const auto fitted = scaling.fittedSerialShare())
        figure.series.push_back(amdahlCurve(
            msg("Amdahl: %1 serial, as fitted", percentText(*fitted)), *fitted, mostThreads));
    return {figure};
}

} // namespace tilescope::inline search::inline speed
