#include "app/document/worker.h"

#include <QDeadlineTimer>
#include <QEventLoop>
#include <QMetaMethod>
#include <QTimer>
#include <algorithm>

namespace tilescope::inline document {
namespace {

constexpr int kReportEveryMs = 100;
constexpr std::chrono::milliseconds kPollInterval(10);

/// The thread sanitizer cannot see the pool's locks. Both threads update this counter when a worker
/// passes from one to the other, which shows it that the worker was constructed first.
std::atomic<unsigned> handOverCount = 0;

} // namespace

WorkerPool::WorkerPool()
{
    m_interactive.setMaxThreadCount(kInteractiveThreads);
    m_background.setMaxThreadCount(kBackgroundThreads);
}

WorkerPool& WorkerPool::ofThisProgram()
{
    // It is never destroyed, since that would make `exit` wait for a job that is still running.
    static auto* const pool = new WorkerPool;
    return *pool;
}

bool WorkerPool::toleratesLackOfMemory() const
{
    return isSignalConnected(QMetaMethod::fromSignal(&WorkerPool::ranOutOfMemory));
}

Worker::Worker(QObject* parent, Hold hold)
    : QObject(parent),
      m_hold(hold),
      m_threads(hold != nullptr ? WorkerPool::ofThisProgram().background()
                                : WorkerPool::ofThisProgram().interactive())
{
    setAutoDelete(false);
    connect(this, &Worker::posted, this, &Worker::collect, Qt::QueuedConnection);
}

Worker::~Worker()
{
    ++m_latest;
    enqueue({});
    std::unique_lock lock(m_mutex);
    if (m_isInPool && !m_threads.tryTake(this))
        m_leftPool.wait(lock, [this] { return !m_isInPool; });
}

void Worker::stream(std::function<void(const Progress&, const Deliver&)> job)
{
    const std::uint64_t number = ++m_latest;
    const Deliver deliver = [this, number](std::function<void()> call) {
        const std::scoped_lock lock(m_mutex);
        m_outbox.emplace_back([this, number, call = std::move(call)] {
            if (number == m_latest)
                call();
        });
        emit posted(QPrivateSignal());
    };
    enqueue([this, number, deliver, job = std::move(job)] {
        try {
            job(progressOf(number, deliver), deliver);
        } catch (const std::bad_alloc&) {
            if (!WorkerPool::ofThisProgram().toleratesLackOfMemory())
                std::terminate();
            deliver([] { emit WorkerPool::ofThisProgram().ranOutOfMemory(); });
        }
        deliver([this] { setBusy(false); });
    });
    setBusy(true);
}

void Worker::enqueue(std::function<void()> job)
{
    const std::scoped_lock lock(m_mutex);
    m_waitingJob.swap(job);
    if (m_waitingJob && !std::exchange(m_isInPool, true)) {
        ++handOverCount;
        m_threads.start(this);
    }
}

void Worker::run()
{
    --handOverCount;
    std::unique_lock lock(m_mutex);
    while (m_waitingJob) {
        std::function<void()> job = std::exchange(m_waitingJob, {});
        lock.unlock();
        std::exchange(job, {})();
        lock.lock();
    }
    m_isInPool = false;
    m_leftPool.notify_one();
}

void Worker::collect()
{
    std::unique_lock lock(m_mutex);
    const std::function<void()> call = std::move(m_outbox.front());
    m_outbox.pop_front();
    lock.unlock();
    call();
}

Progress Worker::progressOf(std::uint64_t number, const Deliver& deliver)
{
    const auto nextReport =
        std::make_shared<std::atomic<qint64>>(QDeadlineTimer(kReportEveryMs).deadline());
    return Progress([this, number, deliver, nextReport](double fraction) {
        while (m_hold != nullptr && number == m_latest &&
               !m_hold->waitForProcessor(kPollInterval)) {
        }
        if (const qint64 now = QDeadlineTimer::current().deadline(); now >= *nextReport) {
            *nextReport = now + kReportEveryMs;
            deliver([this, fraction] { emit progressed(fraction); });
        }
        return number == m_latest;
    });
}

void Worker::cancel()
{
    ++m_latest;
    enqueue({});
    setBusy(false);
}

void Worker::setBusy(bool isBusy)
{
    if (std::exchange(m_isBusy, isBusy) != isBusy)
        emit busyChanged(isBusy);
}

bool isSettled(const QObject& root)
{
    return std::ranges::none_of(root.findChildren<Worker*>(), &Worker::isBusy);
}

void waitUntilSettled(const QObject& root)
{
    QEventLoop loop;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &loop, [&] {
        if (isSettled(root))
            loop.quit();
    });
    poll.start(kPollInterval);
    loop.exec();
}

} // namespace tilescope::inline document
