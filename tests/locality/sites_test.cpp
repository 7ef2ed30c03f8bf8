#include "core/analysis/footprint.h"
#include "core/analysis/trace.h"
#include "core/base/text.h"
#include "core/ir/printer.h"
#include "core/parse/parser.h"
#include "tests/support/test.h"

using namespace tilescope;

namespace {

Nest nestFrom(const std::string& text)
{
    return must(parseProgram(text, {})).nest;
}

/// "i < 4, not j > 0"
std::string guardsText(const Nest& nest, const std::vector<Guard>& guards)
{
    std::vector<std::string> parts;
    parts.reserve(guards.size());
    for (const auto& [condition, holds] : guards)
        parts.push_back((holds ? "" : "not ") + Printer(nest).text(*condition));
    return joined(parts, ", ");
}

/// The arrays in order. A write has "=" after it, and an access that data decides has "?".
std::string accessesText(const Nest& nest, const Site& site)
{
    std::vector<std::string> parts;
    parts.reserve(site.accesses.size());
    for (const SiteAccess& access : site.accesses)
        parts.push_back(nest.arrays[access.reference->array].name + (access.isWrite ? "=" : "") +
                        (access.isUncertain ? "?" : ""));
    return joined(parts, " ");
}

} // namespace

class SitesTest : public QObject {
    Q_OBJECT

private slots:
    void listsAccessesInTheOrderOfEvaluation_data()
    {
        QTest::addColumn<QString>("statement");
        QTest::addColumn<QString>("expected");
        QTest::newRow("plain") << "A[i] = B[i] + C[i];" << "B C A=";
        QTest::newRow("compound") << "A[i] += B[i];" << "A B A=";
        QTest::newRow("scatter") << "A[K[i]] += B[i];" << "K A? B A=?";
        QTest::newRow("chain") << "A[K[i]] = B[i] = C[i];" << "C B= K A=?";
        QTest::newRow("affine choice") << "A[i] = i > 0 ? B[i] : C[i];" << "B C A=";
        QTest::newRow("choice by data") << "A[i] = K[i] > 0 ? B[i] : C[i];" << "K B? C? A=";
    }

    void listsAccessesInTheOrderOfEvaluation()
    {
        QFETCH(QString, statement);
        QFETCH(QString, expected);
        const Nest nest = nestFrom("float A[8], B[8], C[8]; int K[8]; for (i = 0; i < 8; i++) " +
                                   statement.toStdString());
        QCOMPARE(accessesText(nest, SiteTable(nest).all().at(0)), expected.toStdString());
    }

    void knowsWhatLiesAroundEachSite()
    {
        const Nest nest = nestFrom("float A[8], B[8]; for (i = 0; i < 8; i++) { float t;"
                                   "if (i < 4 && A[i] > 0) for (j = 0; j < 8; j++) "
                                   "t = j > 0 ? 1 : B[j]; else B[i] = 0; }");
        const SiteTable table(nest);
        QCOMPARE(table.all().size(), 3U);
        const Site& test = table.all()[0];
        QCOMPARE(table.of(*test.branch).number, 0);
        QCOMPARE(guardsText(nest, test.accesses.at(0).guards), "i < 4");
        QVERIFY(!test.accesses[0].mayBeSkipped);

        const Site& inner = table.all()[1];
        QCOMPARE(inner.path.size(), 4U);
        QCOMPARE(inner.path.back().node().as<Statement>(), inner.statement);
        QCOMPARE(inner.conditions, (std::vector<Guard>{{&test.branch->condition, true}}));
        QCOMPARE(guardsText(nest, inner.guards), "i < 4");
        QCOMPARE(accessesText(nest, inner), "B? t=?");
        QCOMPARE(guardsText(nest, inner.accesses[0].guards), "not j > 0");
        QVERIFY(inner.accesses[0].isInMemory && !inner.accesses[1].isInMemory);
        QCOMPARE(inner.accesses[1].depth, 2);
        QCOMPARE(inner.accesses[1].scopeDepth, 1);

        // Either half of the test may have failed, so nothing is known of i.
        QCOMPARE(table.of(*table.all()[2].statement).number, 2);
        QVERIFY(table.all()[2].guards.empty());
    }

    void listsTheLinesThatATraceTouches_data()
    {
        QTest::addColumn<QString>("inner");
        QTest::newRow("tile") << "for (i = 4*t; i < 4*t + 4; i++) for (j = 3; j < 9; j++)";
        QTest::newRow("triangle") << "for (i = 0; i < 5*t; i++) for (j = i; j >= 0; j -= 3)";
        QTest::newRow("guard") << "for (i = t; i < 20; i++) for (j = 0; j < 9; j++) if (i % 3 < t)";
    }

    void listsTheLinesThatATraceTouches()
    {
        QFETCH(QString, inner);
        const Nest nest = nestFrom("float A[30][30], B[30][30]; for (t = 0; t < 6; t++) " +
                                   inner.toStdString() + " A[i][j] = B[j][i];");
        const SiteTable table(nest);
        const Loop* outer = table.all().back().loops.front();
        using enum WhichIteration;
        for (const auto& [which, value] : {std::pair(First, 0), {Middle, 2}, {Last, 5}}) {
            std::set<std::int64_t> traced;
            for (Trace trace(nest); must(trace.advance());)
                if (trace.variables()[outer->id] == value)
                    traced.insert(trace.access().address / 16);
            std::set<std::int64_t> listed;
            const auto add = [&](Range lines) {
                for (std::int64_t line = lines.low; line <= lines.high; ++line)
                    listed.insert(line);
                return true;
            };
            for (const LineFootprint& footprint : LineFootprint::allIn(table, outer, which, 16))
                QVERIFY(footprint.list(1000, add));
            QCOMPARE(listed, traced);
        }
    }

    void estimatesFromStrides()
    {
        const Index i = Index::variable(0);
        const Index j = Index::variable(1);
        const Box tile{{0, 3}, {0, 15}};
        QVERIFY(!hasGaps(i * 16 + j, tile));
        QVERIFY(hasGaps(i * 17 + j, tile));
        // Four rows of 64 bytes, in sectors of 32. The rows below them add one row.
        QCOMPARE(estimatedLines(i * 1024 + j * 4, {0}, tile, 4, 32), 8);
        QCOMPARE(estimatedLines(i * 1024 + j * 4, {0, 1024}, tile, 4, 32), 10);
    }
};

TILESCOPE_TEST(SitesTest)
#include "sites_test.moc"
