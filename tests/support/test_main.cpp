// Runs every registered test class, or one: `language_tests IndexTest [Qt Test's arguments]`.

#include "tests/support/test.h"

#include <QApplication>
#include <QFile>
#include <QTemporaryDir>
#include <cstdio>

namespace {

auto& registry()
{
    static std::vector<std::unique_ptr<QObject> (*)()> makers;
    return makers;
}

int runClass(QObject& test, const QStringList& arguments)
{
    try {
        return QTest::qExec(&test, arguments);
    } catch (const std::exception& error) {
        std::printf("FAIL!  : %s: %s\n", test.metaObject()->className(), error.what());
        return 1;
    }
}

} // namespace

bool tilescope::registerTest(std::unique_ptr<QObject> (*make)())
{
    registry().push_back(make);
    return true;
}

std::vector<int> tilescope::seeds(int count)
{
    const QStringList range =
        qEnvironmentVariable("TILESCOPE_SEEDS", QString("1-%1").arg(count)).split('-');
    std::vector<int> all(std::max(range.last().toInt() - range.first().toInt() + 1, 0));
    std::iota(all.begin(), all.end(), range.first().toInt());
    return all;
}

int main(int argc, char** argv)
{
    // Tests must neither read nor change the user's settings and caches.
    const QTemporaryDir home;
    for (const char* variable :
         {"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(variable, home.path().toLocal8Bit());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);

    QStringList arguments = QApplication::arguments();
    const QString only = arguments.value(1).endsWith("Test") ? arguments.takeAt(1) : QString();
    int failures = 0;
    int classes = 0;
    for (const auto make : registry()) {
        const std::unique_ptr<QObject> test = make();
        if (only.isEmpty() || QString(test->metaObject()->className()).section("::", -1) == only) {
            // Lessons open where they were left, and each class expects them at their start.
            QFile::remove(home.filePath("tilescope/progress.yaml"));
            failures += runClass(*test, arguments);
            ++classes;
        }
    }
    return failures == 0 && classes > 0 ? 0 : 1;
}
