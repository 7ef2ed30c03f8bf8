#include "core/base/text.h"
#include "core/experiment/examples.h"
#include "core/ir/printer.h"
#include "core/ir/ranges.h"
#include "core/model/code_listing.h"
#include "core/model/code_position.h"
#include "core/model/cpu/playback/cache_frame.h"
#include "core/model/gpu/playback/frame.h"
#include "core/model/loop_levels.h"
#include "tests/files/support.h"

namespace tilescope {
namespace {

Study studyOfExample(const std::string& name, Scale scale = Scale::Watched)
{
    return studyOfText(std::string(exampleText(name).value()), scale);
}

Study studyOfProgram(const std::string& program, const std::string& machine = "toy-cache")
{
    std::string text = "machine: " + machine + "\nprogram: |\n";
    for (const std::string& line : textLines(program))
        text += "  " + line + "\n";
    return studyOfText(text);
}

std::shared_ptr<const Frame> frameIn(const Study& study, std::int64_t position)
{
    return must(must(study.model()->playback())->frameAt(position, {}));
}

/// "io=0 ii=2..3"
QString valuesIn(const Study& study, const Frame& frame)
{
    QStringList values;
    for (const RunningLoop& loop : frame.codePosition.loops)
        values << QString("%1=%2")
                          .arg(findLoop(study.nest().body, loop.loop)->name.c_str())
                          .arg(loop.low) +
                      (loop.high == loop.low ? QString() : QString("..%1").arg(loop.high));
    return values.join(' ');
}

QString markedIn(const CodeListing& listing, const Frame& frame)
{
    const Span span = listing.spanOf(frame);
    const QString line = QString::fromStdString(textLines(listing.text).at(span.line - 1));
    return span.length > 0 ? line.mid(span.column - 1, span.length) : line.trimmed();
}

/// "io:DRAM ii:L1", in the order of the text.
QString levelsIn(const Study& study)
{
    const LoopLevels levels = must(loopLevelsOf(study.input()));
    QStringList words;
    forEach<Loop>(study.nest().body, [&](const Loop& loop) {
        if (levels.loops.contains(loop.id))
            words << QString::fromStdString(loop.name + ":" + levels.loops.at(loop.id).name.text());
    });
    return words.join(' ');
}

QString explanationOf(const Study& study, const std::string& name)
{
    const LoopLevels levels = must(loopLevelsOf(study.input()));
    QString text;
    forEach<Loop>(study.nest().body, [&](const Loop& loop) {
        if (loop.name == name)
            text = QString::fromStdString(levels.loops.at(loop.id).explanation.text());
    });
    return text;
}

/// The running reference, if the frame has one and its subscripts are affine.
const Expr* affineReferenceIn(const Nest& nest, const CodePosition& position)
{
    const Node& node = *nodesInOrder(nest.body).at(position.node);
    const auto* statement = node.as<Statement>();
    if (!statement && !node.as<If>())
        return nullptr;
    for (const Access& access :
         statement ? accessesOf(*statement) : accessesOf(node.as<If>()->condition))
        if (access.reference->reference == position.reference)
            return hasAffineSubscripts(*access.reference) ? access.reference : nullptr;
    return nullptr;
}

/// The loops' values, put into the running reference, must give the elements that the picture
/// shows.
void compareWithPicture(const Nest& nest, const Frame& frame, const Expr& reference)
{
    std::vector<Range> values(nest.loopCount);
    for (const RunningLoop& loop : frame.codePosition.loops)
        values[loop.loop] = {loop.low, loop.high};
    std::vector<Range> reach;
    std::vector<std::int64_t> first;
    first.reserve(reference.operands.size());
    for (const Expr& subscript : reference.operands)
        first.push_back(reach.emplace_back(rangeOf(subscript.index, values)).low);
    if (const auto* cpu = dynamic_cast<const CacheFrame*>(&frame)) {
        QCOMPARE(cpu->array, reference.array);
        for (const CacheFrame::Operand& operand : cpu->operands)
            if (operand.state == CacheFrame::Operand::State::Moving)
                QCOMPARE(operand.name, nest.elementName(reference.array, first));
    } else if (const auto* gpu = dynamic_cast<const WarpFrame*>(&frame)) {
        for (const std::optional<ShownRequest>& request : {gpu->global, gpu->shared}) {
            if (!request || request->when != ShownRequest::When::Now)
                continue;
            QCOMPARE(request->array, reference.array);
            for (const auto& lane : request->lanes)
                for (std::size_t at = 0; lane && at < lane->element.size(); ++at)
                    QVERIFY(reach.at(at).low <= lane->element[at] &&
                            lane->element[at] <= reach.at(at).high);
        }
    }
}

} // namespace

class RunningCodeTest : public QObject {
    Q_OBJECT
private slots:
    void findsAnAccessOnACpu()
    {
        // Two accesses an iteration, four iterations a tile, four tiles a row: 45 = 32 + 8 + 4 + 1.
        const Study study = studyOfText(kTiledTranspose);
        const auto frame = frameIn(study, 45);
        QCOMPARE(valuesIn(study, *frame), "io=1 jo=1 ii=1 ji=0");
        for (const CodeListing& listing :
             {outlineListing(study.nest(), study.machine), printedListing(study.nest())}) {
            QCOMPARE(markedIn(listing, *frame), "B[2*jo + ji][2*io + ii]");
            QCOMPARE(markedIn(listing, *frameIn(study, 44)), "A[2*io + ii][2*jo + ji]");
        }
    }

    void givesRangesToLanesAndPes()
    {
        // A warp is four rows of a block of 8 x 8 threads.
        const Study gpu = studyOfExample("matmul-cuda");
        QCOMPARE(valuesIn(gpu, *frameIn(gpu, 0)), "io=0 jo=0 cr_ty=0..3 cr_tx=0..7");
        const Study array = studyOfExample("systolic");
        QCOMPARE(valuesIn(array, *frameIn(array, 0)), "no=0 ko=0 m=0 ki=0..3 ni=0..3");
    }

    void countsTheIterationsOfAWhileLoop()
    {
        const Study study = studyOfProgram("int A[4];\n"
                                           "for (int i = 3; i >= 0; i--)\n"
                                           "  A[i] = 0;\n"
                                           "while (A[0] < 5)\n"
                                           "  A[0]++;\n");
        QCOMPARE(valuesIn(study, *frameIn(study, 1)), "i=2");
        // An iteration has the test's read, and then a read and a write.
        QCOMPARE(valuesIn(study, *frameIn(study, 4 + 2 * 3 + 1)), "while=2");
    }

    void agreesWithThePictureInEveryExample_data()
    {
        QTest::addColumn<QString>("name");
        for (const Example& example : examples())
            QTest::newRow(example.name.c_str()) << QString::fromStdString(example.name);
    }

    void agreesWithThePictureInEveryExample()
    {
        QFETCH(QString, name);
        const Study study = studyOfExample(name.toStdString());
        const Nest& nest = study.nest();
        const std::unique_ptr<Playback> playback = must(study.model()->playback());
        const std::array listings{outlineListing(nest, study.machine), printedListing(nest)};
        const std::vector<Range> ranges = loopRanges(nest);
        const LoopLevels levels = must(loopLevelsOf(study.input()));
        for (int part = 0; part <= 12; ++part) {
            const auto frame = must(playback->frameAt((playback->length() - 1) * part / 12, {}));
            const CodePosition& position = frame->codePosition;
            QVERIFY(position.node >= 0);
            for (const RunningLoop& loop : position.loops) {
                QVERIFY(ranges[loop.loop].low <= loop.low && loop.high <= ranges[loop.loop].high);
                QVERIFY(levels.loops.contains(loop.loop));
            }
            const Expr* reference = affineReferenceIn(nest, position);
            for (const CodeListing& listing : listings) {
                QVERIFY(listing.spanOf(*frame).line > 0);
                if (reference)
                    QCOMPARE(markedIn(listing, *frame).toStdString(),
                             Printer(nest).text(*reference));
            }
            if (reference)
                compareWithPicture(nest, *frame, *reference);
        }
    }

    void writesAnOutline()
    {
        const Study study = studyOfText(kTiledTranspose + "  parallel io\n");
        QCOMPARE(outlineListing(study.nest(), study.machine).text,
                 "for io in 0..3 // parallel\n"
                 "  for jo in 0..3\n"
                 "    for ii in 0..1\n"
                 "      for ji in 0..1\n"
                 "        B[2*jo + ji][2*io + ii] = A[2*io + ii][2*jo + ji];\n");
        const Study steps = studyOfProgram("int A[12];\n"
                                           "for (int i = 0; i < 12; i += 5) A[i] = 0;\n"
                                           "for (int j = 11; j >= 0; j -= 3) A[j] = 1;\n");
        QCOMPARE(outlineListing(steps.nest(), steps.machine).text, "for i in 0..10 step 5\n"
                                                                   "  S1: A[i] = 0;\n"
                                                                   "for j in 11..2 step -3\n"
                                                                   "  S2: A[j] = 1;\n");
    }

    void findsTheLoopsInTheUsersText()
    {
        const Study study = studyOfProgram("float A[8][8];\n"
                                           "for (int i = 0; i < 8; i++) {\n"
                                           "    // a row\n"
                                           "    for (int j = 0; j < 8; j++)\n"
                                           "    {\n"
                                           "        A[i][j] = 1;\n"
                                           "    }\n"
                                           "\n"
                                           "    A[i][0] = 2;\n"
                                           "}\n"
                                           "A[0][0] = 3;\n");
        std::vector<int> headers;
        for (const auto& line : programListing(study.nest(), study.experiment.program).lines)
            headers.push_back(line.header);
        QCOMPARE(headers, (std::vector{0, 2, 2, 4, 4, 4, 4, 2, 2, 2, 0}));
    }

    void bandsLoopsByCache()
    {
        // L1 has 16 lines of 4 floats. A tile has 4 lines of each matrix, and a row of tiles 16.
        const Study tiled = studyOfExample("matmul-tiled");
        QCOMPARE(levelsIn(tiled), "io:DRAM jo:DRAM ko:L1 ii:L1 ki:L1 ji:L1");
        VERIFY_CONTAINS(explanationOf(tiled, "ko"), "192 B (cache lines of A: 4, B: 4, C: 4)");
        VERIFY_CONTAINS(explanationOf(tiled, "jo"), "576 B");
    }

    void judgesEachCacheByItsOwnLines()
    {
        // An iteration of i touches a row of A and a column of B: 2 + 8 lines of 16 bytes, or 1 + 4
        // lines of 64 bytes.
        const auto withL2 = [](const std::string& cache) {
            return studyOfText(withChange(kSmallTranspose, "real:", "    - " + cache + "\nreal:"));
        };
        QCOMPARE(levelsIn(withL2("{name: L2, size: 256, line: 16, ways: full}")), "i:L2 j:L1");
        QCOMPARE(levelsIn(withL2("{name: L2, size: 256, line: 64, ways: full}")), "i:DRAM j:L1");
    }

    void saysWhatIsNotKnown()
    {
        const Study gather = studyOfProgram("int P[8]; float X[8], s;\n"
                                            "for (int i = 0; i < 8; i++) s += X[P[i] & 7];\n"
                                            "for (int j = 0; j < 8; j++) s *= 2;\n"
                                            "X[0] = s;\n");
        QCOMPARE(levelsIn(gather), "i:L1? j:registers");
        VERIFY_CONTAINS(explanationOf(gather, "i"), "Estimated");
    }

    void bandsLoopsOnAGpu()
    {
        const Study study = studyOfExample("matmul-cuda");
        QCOMPARE(levelsIn(study),
                 "io:global jo:global cr_ty:global cr_tx:global ko:shared a_ty:global "
                 "a_tx:global b_ty:global b_tx:global ii:shared ji:shared ki:shared "
                 "cr_ty:global cr_tx:global");
        // A block reads 8 rows of A and 8 columns of B, of 32 floats, and updates 8 x 8 of C.
        VERIFY_CONTAINS(explanationOf(study, "jo"), "(sectors of A: 32, B: 32, C: 8)");
        VERIFY_CONTAINS(explanationOf(study, "ko"), "(A_shared: 256 B, B_shared: 256 B)");
        VERIFY_CONTAINS(explanationOf(studyOfExample("matmul-cuda", Scale::Real), "io"),
                        "(192 MiB) are too large for the L2 cache (50 MiB)");
    }

    void bandsLoopsOnAnAccelerator()
    {
        QCOMPARE(levelsIn(studyOfExample("systolic")),
                 "no:DRAM ko:DRAM m:Buffer ki:PE array ni:PE array");
    }
};

TILESCOPE_TEST(RunningCodeTest)

} // namespace tilescope

#include "running_code_test.moc"
