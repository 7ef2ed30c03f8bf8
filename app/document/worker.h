#pragma once

#include "core/base/progress.h"
#include "kernels/runner/client/run_queue.h"

#include <QObject>
#include <QThreadPool>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>

namespace tilescope::inline document {

/// The threads of all workers. They are started when needed, reused, and ended when idle. Some are
/// kept for interactive jobs, so that no number of background jobs can make an edit wait.
class WorkerPool : public QObject {
    Q_OBJECT
public:
    /// A job cannot be set aside once it has begun. So the limits do not follow the cores: each is
    /// more than the long jobs of its kind that a window can have at once. Further jobs wait.
    static constexpr int kInteractiveThreads = 8;
    static constexpr int kBackgroundThreads = 16;

    WorkerPool();

    /// Qt's own global pool will not do: painting waits for the images that it converts.
    [[nodiscard]] static WorkerPool& ofThisProgram();

    [[nodiscard]] QThreadPool& interactive() { return m_interactive; }
    [[nodiscard]] QThreadPool& background() { return m_background; }
    [[nodiscard]] bool toleratesLackOfMemory() const;

signals:
    /// A job has been given up for lack of memory. Unless this is connected, the program is
    /// terminated instead, so that a command never exports a page with parts missing.
    void ranOutOfMemory();

private:
    QThreadPool m_interactive;
    QThreadPool m_background;
};

/// The queue whose timed runs hold a background worker still. Null for an interactive worker.
using Hold = const RunQueue*;

/// Runs one job at a time on a thread of the pool. A new job cancels the one before, whose result
/// is dropped. Give it a parent, so that `waitUntilSettled` finds it.
///
/// A background worker stands still while another thread times a kernel on this computer. An
/// interactive worker is for what the user waits for after an edit. It never stands still.
class Worker : public QObject, private QRunnable {
    Q_OBJECT
public:
    explicit Worker(QObject* parent, Hold hold = {});
    /// Cancels the job, and waits for it if it has begun.
    ~Worker() override;

    /// Calls `work(progress)` on a thread of the pool, and then `done(result)` on the window's.
    /// `work` must own its inputs: capture values and shared pointers, never `this`.
    template <typename Work, typename Done>
    void run(const Work& work, const Done& done)
    {
        stream([work, done](const Progress& progress, const Deliver& deliver) {
            auto result = std::make_shared<decltype(work(progress))>(work(progress));
            deliver([done, result] { done(std::move(*result)); });
        });
    }

    /// Has a function called on the window's thread, unless a newer job has replaced this one.
    using Deliver = std::function<void(std::function<void()>)>;
    /// For a job that hands over results as it goes.
    void stream(std::function<void(const Progress&, const Deliver&)> job);

    void cancel();
    [[nodiscard]] bool isBusy() const { return m_isBusy; }

signals:
    /// A few times a second, with the share done.
    void progressed(double fraction);
    void busyChanged(bool isBusy);
    /// From the job's thread: one more call waits in the outbox.
    void posted(QPrivateSignal);

private:
    /// Replaces the waiting job, if there is one.
    void enqueue(std::function<void()> job);
    /// On a thread of the pool: runs jobs until none waits.
    void run() override;
    void collect();
    void setBusy(bool isBusy);
    [[nodiscard]] Progress progressOf(std::uint64_t number, const Deliver& deliver);

    Hold m_hold;
    QThreadPool& m_threads;
    std::atomic<std::uint64_t> m_latest = 0;
    bool m_isBusy = false;

    /// Everything that passes between the two threads does so under this lock. Qt's own queues
    /// would do, but the thread sanitizer cannot see their locks, and so could not check this code.
    std::mutex m_mutex;
    std::function<void()> m_waitingJob;
    std::deque<std::function<void()>> m_outbox;
    bool m_isInPool = false; ///< Queued or running there.
    std::condition_variable m_leftPool;
};

/// Whether no worker under `root` is busy.
[[nodiscard]] bool isSettled(const QObject& root);

/// Runs the event loop until `isSettled`. For the command line's exports of what a window shows.
void waitUntilSettled(const QObject& root);

} // namespace tilescope::inline document
