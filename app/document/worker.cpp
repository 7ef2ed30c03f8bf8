#include "app/document/worker.h"

#include <QDeadlineTimer>
#include <QEventLoop>
#include <QThread>
#include <QTimer>
#include <algorithm>

namespace tilescope {
namespace {

constexpr int kReportEveryMs = 100;
constexpr int kPollMs = 10;

} // namespace

Worker::Worker(QObject* parent, Hold hold) : QObject(parent), m_hold(std::move(hold))
{
    m_pool.setMaxThreadCount(1);
}

Worker::~Worker()
{
    ++m_latest;
    m_pool.clear();
    m_pool.waitForDone();
}

void Worker::stream(std::function<void(const Progress&, const Deliver&)> job)
{
    const std::uint64_t number = ++m_latest;
    m_pool.clear();
    const Deliver deliver = [this, number](std::function<void()> call) {
        const auto ifCurrent = [this, number, call = std::move(call)] {
            if (number == m_latest)
                call();
        };
        QMetaObject::invokeMethod(this, ifCurrent, Qt::QueuedConnection);
    };
    m_pool.start([this, number, deliver, job = std::move(job)] {
        job(progressOf(number, deliver), deliver);
        deliver([this] { setBusy(false); });
    });
    setBusy(true);
}

Progress Worker::progressOf(std::uint64_t number, const Deliver& deliver)
{
    const auto nextReport =
        std::make_shared<std::atomic<qint64>>(QDeadlineTimer(kReportEveryMs).deadline());
    return Progress([this, number, deliver, nextReport](double fraction) {
        while (m_hold && *m_hold && number == m_latest)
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
    m_pool.clear();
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

} // namespace tilescope
