#include "core/analysis/trace_formats.h"
#include "core/model/cpu/cpu_model.h"
#include "core/model/cpu/playback/cache_frame.h"
#include "core/model/locality/profile.h"
#include "tests/cpu/samples.h"
#include "tests/support/test.h"

#include <QTemporaryDir>
#include <fmt/format.h>
#include <fstream>

using namespace tilescope;

namespace {

ModelInput inputOnTrace(std::string_view text, const Cpu& cpu)
{
    const auto accesses = std::make_shared<const RecordedAccesses>(
        std::make_shared<AddressTrace>(must(parseAddressTrace(text, TraceFormat::Lackey))),
        cpu.levels[0].lineBytes);
    return {std::make_shared<const Nest>(accesses->namingNest()),
            {"", cpu},
            {},
            std::make_shared<ResultCache>(),
            accesses};
}

/// "2: L 10,4;" for each record.
QString listingOf(const AddressTrace& trace)
{
    std::string text;
    for (std::int64_t record = 0; record < trace.size(); ++record)
        text += fmt::format("{}:{};", trace.lineOf(record), recordText(trace, record));
    return QString::fromStdString(text);
}

Result<AddressTrace> readBytesAsTrace(const std::string& bytes, const Progress& progress = {})
{
    const QTemporaryDir folder;
    const std::string path = folder.filePath("run.TRACE").toStdString();
    std::ofstream(path, std::ios::binary) << bytes;
    return readAddressTrace(path, progress);
}

} // namespace

class AddressTraceTest : public QObject {
    Q_OBJECT
private slots:
    void readsFilesAsPeopleSaveThem_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        const QString clean = "==7== Lackey\n L 10,4\nI  0400d7d4,8\n M ffffffffff600000,8\n";
        QTest::newRow("clean") << clean.toUtf8();
        QTest::newRow("Windows") << "\xEF\xBB\xBF" + QString(clean).replace("\n", "\r\n").toUtf8();
        QTest::newRow("carriage returns") << QString(clean).replace("\n", "\r").toUtf8();
        QTest::newRow("PowerShell")
            << "\xFF\xFE" +
                   QByteArray(reinterpret_cast<const char*>(clean.utf16()), 2 * clean.size());
        QTest::newRow("typed") << QByteArray(
            "--7-- -v\nl\t0x10 , 4  # first\n \nM FFFFFFFFFF600000,8");
    }

    void readsFilesAsPeopleSaveThem()
    {
        QFETCH(QByteArray, bytes);
        QCOMPARE(listingOf(must(readBytesAsTrace(bytes.toStdString()))),
                 "2: L 10,4;4: M ffffffffff600000,8;");
    }

    void readsDinero()
    {
        QCOMPARE(listingOf(must(
                     parseAddressTrace("2 400\n0 7ff3 a comment\n1 0x10\n", TraceFormat::Dinero))),
                 "2:0 7ff3;3:1 10;");
    }

    void numbersTheLinesOfALongFile()
    {
        // Eleven bytes a line, so that some piece of the file ends inside a line end.
        std::string bytes = " L 10,4\r\n";
        for (int line = 0; line < 300'000; ++line)
            bytes += "I  4000,4\r\n";
        const AddressTrace trace = must(readBytesAsTrace(bytes + " S 20,4\r\n"));
        QCOMPARE(listingOf(trace), "1: L 10,4;300002: S 20,4;");
        QCOMPARE(trace.recordAtLine(300'002), 1);
        const auto stopped =
            readBytesAsTrace(bytes, Progress([](double done) { return done < 0.5; }));
        QCOMPARE(stopped.error().kind, Diagnostic::Kind::Cancelled);
    }

    void namesTheBadLine_data()
    {
        QTest::addColumn<bool>("isDinero");
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("words");
        QTest::newRow("the program's output")
            << false << "Sum is 3" << "\"Sum is 3\" is not an access";
        QTest::newRow("no size") << false << " L 10" << "--log-file";
        QTest::newRow("65 bits") << false << " L 10000000000000000,1" << "at most 64 bits";
        QTest::newRow("no bytes") << false << " L 10,0" << "1 to 4,096 bytes, not 0";
        QTest::newRow("wraps") << false << " L ffffffffffffffff,2" << "runs past";
        QTest::newRow("binary") << false << "\x01\x02" << "line \"??\"";
        QTest::newRow("endless") << false << QString(70'000, 'x') << "xx...";
        QTest::newRow("a flush") << true << "4 0" << "0 (read), 1 (write)";
        QTest::newRow("not hexadecimal") << true << "0 12g4" << "not an access";
    }

    void namesTheBadLine()
    {
        QFETCH(bool, isDinero);
        QFETCH(QString, line);
        QFETCH(QString, words);
        const auto trace =
            parseAddressTrace((isDinero ? "0 1\n\n" : " L 1,1\n\n") + line.toStdString(),
                              isDinero ? TraceFormat::Dinero : TraceFormat::Lackey);
        QVERIFY2(errorOf(trace).contains(words), qPrintable(errorOf(trace)));
        QCOMPARE(trace.error().span.line, 3);
    }

    void needsAFileWithAnAccess()
    {
        QVERIFY(errorOf(readBytesAsTrace("I  400,4\n")).contains("no load and no store"));
        QVERIFY(errorOf(readAddressTrace("no/such.din")).contains("Cannot read"));
    }

    void stopsAtTheLimitOnPages()
    {
        std::string text;
        for (std::int64_t page = 0; page <= AddressTrace::kMostPages; ++page)
            text += fmt::format("0 {:x}000\n", page);
        const auto trace = parseAddressTrace(text, TraceFormat::Dinero);
        QVERIFY(errorOf(trace).contains("more than 1,048,576 pages"));
        QCOMPARE(trace.error().span.line, AddressTrace::kMostPages + 1);
    }

    void findsRegionsAndLeavesOutUntouchedPages()
    {
        std::string text = " L 7ff000ffc,8\n";
        for (int page = 0; page < 16; page += 2)
            text += fmt::format(" S {:x},4\n", 0x600040 + 4096 * page);
        const AddressTrace trace = must(parseAddressTrace(text, TraceFormat::Lackey));
        QCOMPARE(trace.regions().size(), 2);
        QCOMPARE(trace.regions()[0].drawnBytes, 8 * 64);
        QCOMPARE(trace.regions()[0].elementBytes, 4);
        QCOMPARE(trace.regions()[1].firstAddress, 0x7ff000fc0);
        QCOMPARE(trace.regions()[1].lastAddress, 0x7ff00103f);
        QCOMPARE(trace.placeIn(0x602044, 0x602044)->offsetBytes, 68);
        QCOMPARE(trace.addressAt({0, 68}), 0x602044);
        QVERIFY(!trace.placeIn(0x601000, 0x601fff));
    }

    void playsEachLineThatAnAccessTouches()
    {
        const ModelInput input = inputOnTrace(
            "I  400,4\n L 100,4\n M ffffffffffffffec,8\n L 104,4\n", {{cacheOf(48, 16, 1)}});
        QCOMPARE(input.trace->straddlingRecords(), 1);
        const auto playback = must(CpuModel(input).playback({}));
        QCOMPARE(playback->length(), 6);
        QCOMPARE(must(playback->stepped(1, 1, true, {})), 5);
        const auto frameAt = [&](int position) {
            return std::static_pointer_cast<const CacheFrame>(
                must(playback->frameAt(position, {})));
        };
        QCOMPARE(frameAt(5)->headline.text(),
                 "0x104 hit: it came in with 0x100, on the same line.");
        const auto second = frameAt(2);
        QCOMPARE(second->span.line, 3);
        QCOMPARE(second->headline.text(),
                 "0xfffffffffffffff0 missed: this is the first touch of its line.");
        QCOMPARE(second->levels[0].set, 0); // 2^60 - 1 is a multiple of 3
        QCOMPARE(second->array, 1);
        QVERIFY(!second->isWrite && frameAt(3)->isWrite);
    }

    void seeksFarIntoALongTrace()
    {
        std::string text;
        for (int record = 0; record < 100'000; ++record)
            text += fmt::format(" M {:x},4\n", 0x1000 + 16 * (record % 512) + 14);
        const auto playback =
            must(CpuModel(inputOnTrace(text, {{cacheOf(64, 16, 4)}})).playback({}));
        const auto frame = must(playback->frameAt(4 * 99'000 + 3, {}));
        QCOMPARE(frame->span.line, 99'001);
        QCOMPARE(frame->source, Source::Estimated);
    }

    void explainsAnExclusiveLevel()
    {
        Cpu cpu{{cacheOf(16, 16, 1), cacheOf(32, 16, 2)}};
        cpu.levels[1].name = "L2";
        cpu.levels[1].isExclusive = true;
        const auto playback =
            must(CpuModel(inputOnTrace(" L 0,4\n L 10,4\n L 0,4\n", cpu)).playback({}));
        QVERIFY(must(playback->frameAt(2, {}))
                    ->detail.text()
                    .ends_with(
                        "L2 is exclusive: it gives this line up, and takes in the line of 0x10."));
    }

    void measuresLocalityWithTheRecordedSizes()
    {
        const Cpu cpu{{cacheOf(64, 16, 4)}};
        const ModelInput input = inputOnTrace(" L 100,4\n L 110,4\n L 120,8\n L 100,4\n", cpu);
        const LocalityProfile profile =
            must(profileLocality(*input.nest, cpu, {.trace = input.trace}));
        const ReferenceProfile& loads = profile.references.at(0);
        QCOMPARE(loads.lineUse.usedLines, 1.0);
        QCOMPARE(loads.commonestStride().bytes, 16);
        QCOMPARE(loads.reuses.back(), 3);
    }

    void doesNotMistakeOneTraceForAnother()
    {
        const Cpu cpu{{cacheOf(16, 16, 1)}};
        const ModelInput near = inputOnTrace(" L 0,4\n L 4,4\n", cpu);
        ModelInput far = inputOnTrace(" L 0,4\n L 14,4\n", cpu);
        far.results = near.results;
        QCOMPARE(must(CpuModel(near).counts({}, {})).levels[0].misses, 1);
        QCOMPARE(must(CpuModel(far).counts({}, {})).levels[0].misses, 2);
    }
};

TILESCOPE_TEST(AddressTraceTest)
#include "address_trace_test.moc"
