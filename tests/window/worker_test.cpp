#include "app/document/worker.h"
#include "tests/support/test.h"

#include <QSignalSpy>
#include <set>

namespace tilescope {
namespace {

/// Starts jobs that run until they are cancelled, each on a background worker of its own.
class EndlessJobs {
public:
    EndlessJobs(const RunQueue& queue, int count)
    {
        for (int job = 0; job < count; ++job) {
            (new Worker(&m_owner, &queue))->stream([this](const Progress& progress, const auto&) {
                ++m_begun;
                while (progress.proceed())
                    QThread::msleep(1);
            });
        }
    }

    [[nodiscard]] int begun() const { return m_begun; }
    void cancelOne() { m_owner.findChild<Worker*>()->cancel(); }

private:
    std::atomic<int> m_begun = 0;
    QObject m_owner;
};

/// Has the worker do a short job, which reports its progress once.
void runShortJob(Worker& worker, bool& isDone)
{
    worker.run([](const Progress& progress) { return progress.proceed(); },
               [&isDone](bool wasWanted) { isDone = wasWanted; });
}

} // namespace

class WorkerTest : public QObject {
    Q_OBJECT
private slots:
    void dropsTheResultOfAnOvertakenJob()
    {
        QObject owner;
        auto* worker = new Worker(&owner);
        std::vector<int> results;
        const auto keep = [&](int result) { results.push_back(result); };
        worker->run(
            [](const Progress& progress) {
                while (progress.proceed()) {
                }
                return 1;
            },
            keep);
        worker->run([](const Progress&) { return 2; }, keep);
        waitUntilSettled(owner);
        QCOMPARE(results, std::vector{2});
    }

    void oneWorkersJobsNeverOverlap()
    {
        std::atomic<int> running = 0;
        std::atomic<bool> overlapped = false;
        int last = -1;
        Worker worker(nullptr);
        for (int job = 0; job < 300; ++job) {
            const auto work = [&, job](const Progress&) {
                if (++running > 1)
                    overlapped = true;
                QThread::usleep(200);
                --running;
                return job;
            };
            worker.run(work, [&](int number) { last = number; });
            QThread::usleep(job);
        }
        QTRY_COMPARE(last, 299);
        QVERIFY(!overlapped);
    }

    void destructionWaitsForTheJob()
    {
        std::atomic<int> stage = 0;
        {
            Worker worker(nullptr);
            worker.stream([&](const Progress& progress, const auto&) {
                stage = 1;
                while (progress.proceed())
                    QThread::msleep(1);
                QThread::msleep(20);
                stage = 2;
            });
            QTRY_COMPARE(stage, 1);
        }
        QCOMPARE(stage, 2);
    }

    void manyWorkersShareFewThreads()
    {
        const RunQueue queue;
        std::set<QThread*> threads;
        int done = 0;
        QObject owner;
        for (int job = 0; job < 200; ++job) {
            (new Worker(&owner, &queue))
                ->run([](const Progress&) { return QThread::currentThread(); },
                      [&](QThread* thread) {
                          threads.insert(thread);
                          ++done;
                      });
        }
        QTRY_COMPARE(done, 200);
        QVERIFY(std::ssize(threads) <= WorkerPool::kBackgroundThreads);
    }

    void anEditsJobPassesAFullPool_data()
    {
        QTest::addColumn<bool>("isTiming");
        QTest::newRow("the jobs run") << false;
        QTest::newRow("the jobs stand still") << true;
    }
    void anEditsJobPassesAFullPool()
    {
        QFETCH(bool, isTiming);
        RunQueue queue;
        const RunTicket ticket(queue, isTiming);
        EndlessJobs jobs(queue, WorkerPool::kBackgroundThreads + 5);
        QTRY_COMPARE(jobs.begun(), WorkerPool::kBackgroundThreads);
        Worker edits(nullptr);
        for (int edit = 0; edit < 10; ++edit) {
            bool isDone = false;
            runShortJob(edits, isDone);
            QTRY_VERIFY(isDone);
        }
        // The edits have let no background job slip in, but one that ends does.
        QCOMPARE(jobs.begun(), WorkerPool::kBackgroundThreads);
        jobs.cancelOne();
        QTRY_COMPARE(jobs.begun(), WorkerPool::kBackgroundThreads + 1);
    }

    void aQueuedWorkerIsDestroyedWithoutWaiting()
    {
        const RunQueue queue;
        const EndlessJobs jobs(queue, WorkerPool::kBackgroundThreads);
        QTRY_COMPARE(jobs.begun(), WorkerPool::kBackgroundThreads);
        bool isDone = false;
        auto queued = std::make_unique<Worker>(nullptr, &queue);
        runShortJob(*queued, isDone);
        queued.reset();
        QVERIFY(!isDone);
    }

    void aBackgroundJobStandsStillOnlyForARunOnThisComputer()
    {
        RunQueue queue;
        Worker worker(nullptr, &queue);
        bool isDone = false;
        std::optional<RunTicket> ticket(std::in_place, queue, true);
        runShortJob(worker, isDone);
        QTest::qWait(50);
        QVERIFY(!isDone);
        ticket.emplace(queue, false);
        QTRY_VERIFY(isDone);
    }

    void timedJobsTakeTurnsWithoutHoldingThemselves()
    {
        RunQueue queue;
        std::atomic<int> running = 0;
        int ranAlone = 0;
        const auto timed = [&](const Progress& progress) {
            const RunTicket ticket(queue, true);
            while (!ticket.waitForTurn(std::chrono::milliseconds(1)) && progress.proceed()) {
            }
            const bool isAlone = ++running == 1 && progress.proceed();
            QThread::msleep(1);
            --running;
            return isAlone;
        };
        QObject owner;
        for (int job = 0; job < 40; ++job)
            (new Worker(&owner, &queue))->run(timed, [&](bool isAlone) {
                ranAlone += isAlone ? 1 : 0;
            });
        QTRY_COMPARE(ranAlone, 40);
    }

    void aLackOfMemoryEndsOnlyTheJob()
    {
        const QSignalSpy reports(&WorkerPool::ofThisProgram(), &WorkerPool::ranOutOfMemory);
        Worker worker(nullptr);
        worker.stream([](const Progress&, const auto&) { throw std::bad_alloc(); });
        QTRY_VERIFY(!worker.isBusy());
        QCOMPARE(reports.size(), 1);
        bool isDone = false;
        runShortJob(worker, isDone);
        QTRY_VERIFY(isDone);
    }
};

TILESCOPE_TEST(WorkerTest)

} // namespace tilescope

#include "worker_test.moc"
