#include "core/ir/setup.h"

#include "core/base/text.h"
#include "core/ir/emulation.h"
#include "core/ir/interpreter.h"
#include "core/ir/ranges.h"
#include "core/ir/walk.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>

namespace tilescope::inline ir {
namespace {

using SetupOutcome = Result<std::shared_ptr<const ArrayValues>>;

/// A lower bound on the statements that the block runs if it does not abort, by which a run past
/// the limit can often be refused before it starts.
std::int64_t fewestSteps(const Block& block, std::span<const Range> ranges)
{
    std::int64_t steps = 0;
    for (const Node& node : block) {
        if (hasJumps({&node, 1}))
            break;
        if (const auto* loop = node.as<Loop>(); loop && !loop->launch) {
            const std::int64_t width = rangeOf(loop->upper - loop->lower, ranges).low;
            const std::int64_t trips = std::max<std::int64_t>(width, 0) / std::abs(loop->step);
            steps = saturatedSum(steps, saturatedProduct(trips, fewestSteps(loop->body, ranges)));
        } else if (node.as<Statement>() || node.as<If>()) {
            ++steps;
        }
    }
    return steps;
}

Result<ArrayValues> runWithinLimit(const Nest& nest, const Inputs& inputs, const Progress& progress)
{
    const Failure tooLong = badInput(
        {},
        msg("The code that sets up the kernel's data runs more than %1 statements, which is too "
            "many to follow.",
            withCommas(kMostSetupSteps)),
        msg("Use smaller sizes, or let Tilescope choose the inputs with %1.",
            code("#pragma kernel(inputs)")));
    if (fewestSteps(nest.body, loopRanges(nest)) > kMostSetupSteps)
        return tooLong;
    if (hasLaunch(nest.body))
        return emulate(nest, inputs, progress);
    Interpreter interpreter(nest, {.inputs = inputs});
    const Result<bool> hasEnded = interpreter.runAtMost(kMostSetupSteps, progress);
    if (!hasEnded || !*hasEnded)
        return hasEnded ? tooLong : failureOf(hasEnded);
    return std::move(interpreter).takeValues();
}

} // namespace

/// The nest of a `Setup`, which remembers its latest run.
class SetupNest : public Nest {
public:
    explicit SetupNest(Nest nest) : Nest(std::move(nest)) {}

    SetupOutcome outcomeFor(const Inputs& inputs, const Progress& progress) const
    {
        constexpr std::chrono::milliseconds kPollInterval{10};
        std::unique_lock lock(m_mutex);
        const auto isKnown = [&] { return m_latest && m_latest->first == inputs; };
        while (!isKnown() && m_runners > 0) {
            const std::uint64_t reports = m_reports;
            m_runEnded.wait_for(lock, kPollInterval);
            // A listener may pause the other run until this thread is done. Then both must run.
            if (m_listeners > 0 && m_reports == reports)
                break;
            lock.unlock();
            if (!progress.proceed())
                return cancelled();
            lock.lock();
        }
        if (isKnown())
            return m_latest->second;
        ++m_runners;
        lock.unlock();
        SetupOutcome outcome = run(inputs, progress);
        lock.lock();
        --m_runners;
        if (outcome || outcome.error().kind != Diagnostic::Kind::Cancelled)
            m_latest.emplace(inputs, outcome);
        m_runEnded.notify_all();
        return outcome;
    }

private:
    SetupOutcome run(const Inputs& inputs, const Progress& progress) const
    {
        const Progress watched([&](double fraction) {
            ++m_reports;
            ++m_listeners;
            const bool proceeds = progress.proceed(fraction);
            --m_listeners;
            return proceeds;
        });
        return runWithinLimit(*this, inputs, watched).map([](ArrayValues&& values) {
            return std::make_shared<const ArrayValues>(std::move(values));
        });
    }

    mutable std::mutex m_mutex;
    mutable std::condition_variable m_runEnded;
    mutable std::optional<std::pair<Inputs, SetupOutcome>> m_latest;
    mutable int m_runners = 0;
    mutable std::atomic<int> m_listeners = 0; ///< Runs that are reporting their progress now.
    mutable std::atomic<std::uint64_t> m_reports = 0;
};

struct Setup::Shared {
    explicit Shared(Nest code) : nest(std::move(code)) {}

    SetupNest nest;
};

Setup::Setup(Nest nest) : m_shared(std::make_shared<Shared>(std::move(nest))) {}

const Nest* Setup::nest() const
{
    return m_shared ? &m_shared->nest : nullptr;
}

bool Setup::operator==(const Setup& other) const
{
    return m_shared == other.m_shared || (m_shared && other.m_shared && *nest() == *other.nest());
}

Result<std::shared_ptr<const ArrayValues>> valuesAfter(const Setup& setup, const Inputs& inputs,
                                                       const Progress& progress)
{
    return static_cast<const SetupNest*>(setup.nest())->outcomeFor(inputs, progress);
}

Result<void> runSetup(const Nest& nest, const Inputs& inputs, const Progress& progress)
{
    return ArrayValues(nest, inputs).setUp(progress);
}

} // namespace tilescope::inline ir
