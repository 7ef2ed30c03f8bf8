#include "app/document/worker.h"

#include <QDeadlineTimer>
#include <QEventLoop>
#include <QThread>
#include <QTimer>
#include <algorithm>

namespace tilescope::inline document {
namespace {

constexpr int kReportEveryMs = 100;
constexpr int kPollMs = 10;

/// Whether this thread is the reason for a hold, and so must go on.
thread_local bool isHolding = false;

} // namespace

QScopeGuard<std::function<void()>> holdStill(const Hold& hold, const std::string& via)
{
    const int runs = via.empty() ? 1 : 0;
    *hold += runs;
    isHolding = true;
    return QScopeGuard<std::function<void()>>([hold, runs] {
        isHolding = false;
        *hold -= runs;
    });
}

Worker::Worker(QObject* parent, Hold hold) : QObject(parent), m_hold(std::move(hold))
{
    connect(this, &Worker::posted, this, &Worker::collect, Qt::QueuedConnection);
}

Worker::~Worker()
{
    ++m_latest;
    enqueue({});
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
        job(progressOf(number, deliver), deliver);
        deliver([this] { setBusy(false); });
    });
    if (!m_thread.joinable())
        m_thread = std::jthread([this](const std::stop_token& stop) { serve(stop); });
    setBusy(true);
}

void Worker::enqueue(std::function<void()> job)
{
    const std::scoped_lock lock(m_mutex);
    m_waitingJob.swap(job);
    m_wake.notify_one();
}

void Worker::serve(const std::stop_token& stop)
{
    std::unique_lock lock(m_mutex);
    while (m_wake.wait(lock, stop, [this] { return m_waitingJob != nullptr; })) {
        std::function<void()> job = std::exchange(m_waitingJob, {});
        lock.unlock();
        std::exchange(job, {})();
        lock.lock();
    }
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
        while (m_hold && *m_hold > 0 && !isHolding && number == m_latest)
            QThread::msleep(kPollMs);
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
    poll.start(kPollMs);
    loop.exec();
}

} // namespace tilescope::inline document
