#include "app/pages/sweep/live_sweep.h"

#include "core/machine/machine_edit.h"

namespace tilescope::inline pages::inline sweep {

LiveSweep::LiveSweep(QObject* parent, Hold hold) : QObject(parent), m_worker(new Worker(this, hold))
{
    constexpr int kPauseMs = 40;
    m_pause.setSingleShot(true);
    m_pause.setInterval(kPauseMs);
    connect(&m_pause, &QTimer::timeout, this, &LiveSweep::changed);
    connect(m_worker, &Worker::busyChanged, this, &LiveSweep::changed);
}

void LiveSweep::start(const Experiment& experiment, const std::vector<SweepAxis>& axes,
                      const std::vector<Pass>& passes)
{
    if (!isOf(experiment, axes))
        m_sweep = {axes, {}};
    m_experiment = experiment;
    m_failure.reset();
    m_shareDone = 0;
    m_worker->stream([=, this](const Progress& progress, const Worker::Deliver& deliver) {
        for (const Pass& pass : passes) {
            std::size_t number = 0;
            const auto onPoint = [&](const SweepPoint& point) {
                deliver([this, point, at = number++] { take(at, point); });
            };
            const Result<Sweep> done = runSweep(
                experiment, axes, pass.cost,
                {.proves = pass.proves, .onPoint = onPoint, .results = pass.results}, progress);
            if (!done)
                return deliver([this, failure = done.error()] { m_failure = failure; });
        }
    });
}

bool LiveSweep::isOf(Experiment experiment, const std::vector<SweepAxis>& axes) const
{
    if (axes != m_sweep.axes)
        return false;
    std::vector<KeyAssignment> keys;
    for (const SweepAxis& axis : axes) {
        const std::string& name = axis.parameter;
        if (isMachineKeyName(name))
            keys.push_back({name, keyValueOf(m_experiment.machine.machine, name).value_or("")});
        else
            setValue(experiment.parameters, name,
                     valueOf(m_experiment.parameters, name).value_or(0));
    }
    const bool fits = experiment.setMachineKeys(Scale::Watched, keys).has_value();
    experiment.machine.machine.name = m_experiment.machine.machine.name;
    return fits && experiment == m_experiment;
}

void LiveSweep::take(std::size_t number, const SweepPoint& point)
{
    m_sweep.points.resize(std::max(m_sweep.points.size(), number + 1));
    m_sweep.points[number] = point;
    m_shareDone = static_cast<double>(number + 1) / static_cast<double>(m_sweep.size());
    if (!m_pause.isActive())
        m_pause.start();
}

} // namespace tilescope::inline pages::inline sweep
