#include "core/search/tuner/tuner.h"

#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/machine/host_gpu.h"
#include "core/machine/presets.h"
#include "core/search/sweep.h"
#include "core/search/tuner/schedule_builder.h"

#include <algorithm>
#include <cmath>

namespace tilescope::inline search::inline tuner {
namespace {

/// A schedule is not run if it is predicted to be this many times slower than the best. The model
/// can be off by several times between recipes, and by less between the variants of one recipe.
constexpr double kSlowestRecipe = 4;
constexpr double kSlowestNeighbour = 1.6;
constexpr double kClearlyLess = 0.95;
/// On a CPU, a statement is not tuned if it runs less than this share as often as the busiest.
constexpr double kLeastShare = 0.0003;

struct Proposal {
    std::vector<Picks> picks; ///< For each statement.
    std::vector<std::vector<int>> choices;
    std::string schedule;
    double predicted = 0; ///< In the model's own unit.
    double correction =
        0; ///< Seconds per model unit, as measured for its parent. 0 without a parent.
};

class Tuner {
public:
    Tuner(Study study, const Bench& bench, double seconds,
          const std::function<void(const Tuning&)>& onChange, const Progress& progress)
        : m_study(std::move(study)),
          m_bench(bench),
          m_onChange(onChange),
          m_progress([this, seconds, progress](double) {
              m_isOver = m_isOver ||
                         !progress.proceed(std::min(m_clock.seconds() / seconds, 1.0)) ||
                         (m_clock.seconds() > seconds && !m_tuning.measured.empty());
              return !m_isOver;
          }),
          m_mostPredictionSeconds(std::max(1.0, seconds / 10)),
          m_statements(
              hotStatements(*m_study.original, m_study.has(Feature::Warps) ? 0 : kLeastShare))
    {
    }

    Result<Tuning> run()
    {
        proposeRecipes();
        while (m_progress.proceed() && !(m_open.empty() && m_parents.empty())) {
            if (shouldProposeNeighbours()) {
                const auto [parent, correction] = m_parents.extract(m_parents.begin()).mapped();
                proposeNeighbours(parent, correction);
                continue;
            }
            const auto next = std::ranges::min_element(
                m_open, {}, [this](const Proposal& each) { return expected(each); });
            const Proposal proposal = std::move(*next);
            m_open.erase(next);
            const TunedSchedule* best = m_tuning.best();
            if (best && expected(proposal) >
                            best->measurement.seconds.median *
                                (proposal.correction > 0 ? kSlowestNeighbour : kSlowestRecipe))
                continue;
            if (const Result<void> tried = measure(proposal); !tried) {
                m_failure = tried.error();
                if (isFatalFailure(tried.error()))
                    break;
                ++m_tuning.failed;
            }
            m_onChange(m_tuning);
        }
        if (m_tuning.measured.empty())
            return m_failure  ? Failure(*m_failure)
                   : m_isOver ? cancelled()
                              : refusal({}, msg("No schedule was found that runs."));
        return m_tuning;
    }

private:
    /// The expected seconds; until something has run, only their order matters. The estimate for a
    /// recipe that has not run yet is optimistic.
    [[nodiscard]] double expected(const Proposal& proposal) const
    {
        return proposal.predicted *
               (proposal.correction > 0 ? proposal.correction : m_correction * 0.7);
    }

    /// Proposing neighbours takes time too, so it waits until the other promising recipes have run.
    [[nodiscard]] bool shouldProposeNeighbours() const
    {
        if (m_parents.empty())
            return false;
        const double record = m_tuning.best()->measurement.seconds.median;
        const auto isHopefulRecipe = [&](const Proposal& each) {
            return each.correction == 0 && expected(each) < record;
        };
        return m_open.empty() || (m_parents.begin()->first == record &&
                                  std::ranges::none_of(m_open, isHopefulRecipe));
    }

    /// Builds a schedule and predicts its cost. Empty if it is not new, or the model fails on it.
    std::optional<Proposal> propose(std::vector<Picks> picks, double correction)
    {
        Proposal proposal{.picks = std::move(picks), .correction = correction};
        ScheduleBuilder builder(m_study);
        const Cpu* cpu = m_study.machine.as<Cpu>();
        for (std::size_t at = 0; at < m_statements.size() && m_progress.proceed(); ++at) {
            builder.begin(m_statements[at], proposal.picks[at]);
            if (cpu)
                writeForCpu(builder, *cpu, cpu->cores);
            else
                writeForGpu(builder);
            proposal.choices.push_back(builder.choices());
        }
        proposal.schedule = builder.text();
        return m_isOver ? std::nullopt : withPrediction(std::move(proposal));
    }

    /// A nest that cannot be estimated is counted exactly. While other schedules wait to be
    /// measured, one whose count would take much of the search's time is passed over.
    [[nodiscard]] Progress predictionProgress() const
    {
        return Progress([this, end = m_clock.seconds() + m_mostPredictionSeconds](double) {
            return m_progress.proceed() && (m_open.empty() || m_clock.seconds() < end);
        });
    }

    std::optional<Proposal> withPrediction(Proposal proposal)
    {
        if (!m_seen.insert(proposal.schedule).second)
            return std::nullopt;
        const Result<double> predicted =
            variantOf(m_study, m_study.experiment.program, proposal.schedule, m_progress, false)
                .and_then([this](const Study& study) {
                    return study.model()->cost(predictionProgress());
                });
        if (!predicted)
            return std::nullopt;
        ++m_tuning.proposed;
        proposal.predicted = *predicted;
        m_open.push_back(proposal);
        return proposal;
    }

    /// Proposes every recipe for each statement. Earlier statements keep the recipe that the model
    /// predicts to be fastest.
    void proposeRecipes()
    {
        std::optional<Proposal> favourite = propose(std::vector<Picks>(m_statements.size()), 0);
        for (std::size_t at = 0; favourite && at < m_statements.size(); ++at) {
            const Proposal base = *favourite;
            for (int recipe = 1; !base.choices[at].empty() && recipe < base.choices[at].front();
                 ++recipe) {
                std::vector<Picks> picks = base.picks;
                picks[at] = {recipe};
                if (const auto other = propose(picks, 0);
                    other && other->predicted < kClearlyLess * favourite->predicted)
                    favourite = other;
            }
        }
        withPrediction({.schedule = m_study.experiment.schedule});
    }

    /// Proposes every schedule that differs from the parent in one pick.
    void proposeNeighbours(const Proposal& parent, double correction)
    {
        for (std::size_t at = 0; at < parent.choices.size(); ++at) {
            const std::vector<int>& choices = parent.choices[at];
            for (std::size_t question = 1; question < choices.size(); ++question) {
                std::vector<Picks> picks = parent.picks;
                picks[at].resize(choices.size());
                for (int answer = 0; answer < choices[question]; ++answer) {
                    picks[at][question] = answer;
                    if (m_asked.insert(picks).second)
                        propose(picks, correction);
                }
            }
        }
    }

    Result<void> measure(const Proposal& proposal)
    {
        const Result<Study> proved =
            variantOf(m_study, m_study.experiment.program, proposal.schedule, m_progress);
        if (!proved)
            return failureOf(proved);
        // The study's own schedule may have a forced step, and no run can show that to be right.
        if (proved->nest().hasForcedStep)
            return refusal({}, msg("A schedule with a forced step may give a wrong result."));
        const std::vector<std::string> steps = appliedSteps(*proved);
        const std::string schedule = !proved->scheduled.firstSkipped() ? proposal.schedule
                                     : steps.empty()                   ? ""
                                                                       : joined(steps, "\n") + "\n";
        if (std::ranges::count(m_tuning.measured, schedule, &TunedSchedule::schedule) > 0)
            return {};
        const TunedSchedule* best = m_tuning.best();
        const double record = best ? best->measurement.seconds.median : INFINITY;
        const Result<Measurement> run =
            m_bench.run(*proved, m_progress, [record](RunOptions& options) {
                constexpr double kSecondsToCompile = 6;
                options.acceptsRecording = false;
                options.timeLimitSeconds =
                    std::min(options.timeLimitSeconds, kSecondsToCompile + 20 * record);
            });
        if (!run)
            return failureOf(run);
        m_tuning.measured.push_back({schedule, *run, m_clock.seconds()});
        m_onChange(m_tuning);
        const double correction = run->seconds.median / proposal.predicted;
        if (run->seconds.median < record)
            m_correction = correction;
        m_parents.emplace(run->seconds.median, std::pair(proposal, correction));
        return {};
    }

    Study m_study;
    const Bench& m_bench;
    const std::function<void(const Tuning&)>& m_onChange;
    Progress m_progress;
    double m_mostPredictionSeconds;
    std::vector<std::string> m_statements;
    Stopwatch m_clock;
    bool m_isOver = false;
    Tuning m_tuning;
    std::vector<Proposal> m_open;
    /// Measured proposals whose neighbours are not proposed yet, and their corrections, by time.
    std::multimap<double, std::pair<Proposal, double>> m_parents;
    std::set<std::string> m_seen;
    std::set<std::vector<Picks>> m_asked;
    double m_correction = 1; ///< The correction of the fastest schedule.
    std::optional<Diagnostic> m_failure;
};

} // namespace

const TunedSchedule* Tuning::best() const
{
    const auto found = std::ranges::min_element(
        measured, {}, [](const TunedSchedule& each) { return each.measurement.seconds.median; });
    return found == measured.end() ? nullptr : &*found;
}

Result<Tuning> tune(const Study& study, const Bench& bench, double seconds,
                    const std::function<void(const Tuning&)>& onChange, const Progress& progress)
{
    // Tune for the computer that runs the kernels, whatever CPU or GPU the experiment simulates.
    Study onHost = study;
    if (study.has(Feature::Caches)) {
        Cpu cpu = *hostMachine().as<Cpu>();
        cpu.cores = bench.options.threads > 0 ? bench.options.threads : cpu.cores;
        onHost.machine.hardware = cpu;
    } else if (study.has(Feature::Warps) && bench.options.via.empty() && hostGpu()) {
        onHost.machine = *hostGpu();
    }
    return Tuner(std::move(onHost), bench, seconds, onChange, progress).run();
}

} // namespace tilescope::inline search::inline tuner
