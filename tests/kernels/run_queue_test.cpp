#include "kernels/runner/protocol.h"
#include "tests/kernels/variant.h"

#include <thread>

using namespace tilescope;

namespace {

/// A kernel that runs on another thread from the making of this object until its end.
class EndlessRun {
public:
    EndlessRun()
        : m_thread([this] {
              std::ignore = Variant(kEndless).run({}, Progress([&](double fraction) {
                                                      m_hasBegun = fraction >= 0.2;
                                                      return !m_isOver;
                                                  }));
          })
    {
        std::ignore = QTest::qWaitFor([this] { return m_hasBegun.load(); }, 60'000);
    }

    ~EndlessRun()
    {
        m_isOver = true;
        m_thread.join();
    }

private:
    std::atomic<bool> m_isOver = false;
    std::atomic<bool> m_hasBegun = false;
    std::thread m_thread;
};

/// Says why the work failed, or "".
using TimedWork = std::function<QString(const Progress&)>;

} // namespace

class RunQueueTest : public QObject {
    Q_OBJECT
private slots:
    void nothingIsTimedBesideAKernel()
    {
        const Variant variant(kPrefixSum);
        const std::array<TimedWork, 3> works{
            [&](const Progress& progress) { return errorOf(variant.run({}, progress)); },
            [](const Progress& progress) { return errorOf(ceilingsOf({}, progress)); },
            [](const Progress& progress) {
                return errorOf(outputOf({"int main(void) { return 0; }"}, {}, progress));
            }};
        const EndlessRun endless;
        for (const TimedWork& work : works) {
            // A run that waits reports no progress at all, and can be cancelled.
            int waits = 0;
            const QString error =
                work(Progress([&](double fraction) { return fraction > 0 || ++waits < 20; }));
            QCOMPARE(waits, 20);
            QVERIFY(!error.isEmpty());
        }
    }

    void aRunStartsOnceTheOneBeforeHasEnded()
    {
        auto endless = std::make_unique<EndlessRun>();
        const Variant variant(kPrefixSum);
        const auto run = variant.run({}, Progress([&](double fraction) {
                                         if (fraction == 0)
                                             endless.reset();
                                         return true;
                                     }));
        QVERIFY(!endless);
        QCOMPARE(variant.faultIn(run), "");
    }
};

TILESCOPE_TEST(RunQueueTest)
#include "run_queue_test.moc"
