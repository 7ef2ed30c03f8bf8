#pragma once

#include "app/document/worker.h"
#include "core/search/sweep.h"

#include <QTimer>

namespace tilescope::inline pages::inline sweep {

/// A sweep that fills in on a worker.
class LiveSweep : public QObject {
    Q_OBJECT
public:
    /// One walk over all points. A later pass replaces an earlier one's points as it goes.
    struct Pass {
        Cost cost;
        bool proves = true;
        std::shared_ptr<ResultCache> results;
    };

    explicit LiveSweep(QObject* parent, Hold hold = {});

    /// Points that it already has of the same experiment stay until they are replaced.
    void start(const Experiment& experiment, const std::vector<SweepAxis>& axes,
               const std::vector<Pass>& passes);
    /// Keeps the points so far.
    void stop() { m_worker->cancel(); }

    /// Whether its points are those of this experiment, whatever values the axes have in it.
    [[nodiscard]] bool isOf(Experiment experiment, const std::vector<SweepAxis>& axes) const;
    [[nodiscard]] const Sweep& sweep() const { return m_sweep; }
    /// Why it ended early.
    [[nodiscard]] const std::optional<Diagnostic>& failure() const { return m_failure; }
    [[nodiscard]] bool isBusy() const { return m_worker->isBusy(); }
    /// The progress of the current pass, from 0 to 1.
    [[nodiscard]] double shareDone() const { return m_shareDone; }

signals:
    /// At most once a frame or so, however fast the points come.
    void changed();

private:
    void take(std::size_t number, const SweepPoint& point);

    Experiment m_experiment;
    Sweep m_sweep;
    std::optional<Diagnostic> m_failure;
    double m_shareDone = 0;
    QTimer m_pause;
    Worker* m_worker;
};

} // namespace tilescope::inline pages::inline sweep
