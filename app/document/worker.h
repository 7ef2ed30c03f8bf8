#pragma once

#include "core/base/progress.h"

#include <QObject>
#include <QScopeGuard>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>

namespace tilescope::inline document {

/// Counts the runs that are being timed on this computer, or wait for their turn. While there are
/// any, the workers that were given it stand still, but for those that make these runs.
using Hold = std::shared_ptr<std::atomic<int>>;

/// Holds them until the result is destroyed, unless `via` sends what is timed to another computer.
[[nodiscard]] QScopeGuard<std::function<void()>> holdStill(const Hold& hold,
                                                           const std::string& via);

/// Runs one job at a time away from the window's thread. A new job cancels the one before, whose
/// result is dropped. Give it a parent, so that `waitUntilSettled` finds it.
class Worker : public QObject {
    Q_OBJECT
public:
    explicit Worker(QObject* parent, Hold hold = {});
    ~Worker() override;

    /// Calls `work(progress)` on the worker's thread, and then `done(result)` on the window's.
    /// `work` must own its inputs: capture values and shared pointers, never `this`.
    template <typename Work, typename Done>
    void run(const Work& work, const Done& done)
    {
        stream([work, done](const Progress& progress, const Deliver& deliver) {
            auto result = std::make_shared<decltype(work(progress))>(work(progress));
            deliver([done, result] { done(std::move(*result)); });
        });
    }

    /// Has a function called on the window's thread, unless the job has been overtaken.
    using Deliver = std::function<void(std::function<void()>)>;
    /// For a job that hands over results as it goes.
    void stream(std::function<void(const Progress&, const Deliver&)> job);

    void cancel();
    [[nodiscard]] bool isBusy() const { return m_isBusy; }

signals:
    /// A few times a second, with the share done.
    void progressed(double fraction);
    void busyChanged(bool isBusy);
    /// From the worker's thread: one more call waits in the outbox.
    void posted(QPrivateSignal);

private:
    /// Puts this in place of the job that waits, if any.
    void enqueue(std::function<void()> job);
    void serve(const std::stop_token& stop);
    void collect();
    void setBusy(bool isBusy);
    [[nodiscard]] Progress progressOf(std::uint64_t number, const Deliver& deliver);

    Hold m_hold;
    std::atomic<std::uint64_t> m_latest = 0;
    bool m_isBusy = false;

    /// All that passes between the two threads does so under this lock. Qt's own queues would do,
    /// but the thread sanitizer cannot see their locks, and so could vouch for nothing.
    std::mutex m_mutex;
    std::condition_variable_any m_wake;
    std::function<void()> m_waitingJob;
    std::deque<std::function<void()>> m_outbox;
    std::jthread m_thread; ///< Last, so that it ends before the rest goes.
};

/// Whether no worker under `root` is busy.
[[nodiscard]] bool isSettled(const QObject& root);

/// Runs the event loop until then. For the command line, which exports what a window would show.
void waitUntilSettled(const QObject& root);

} // namespace tilescope::inline document
