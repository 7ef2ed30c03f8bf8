#include "tests/language/import_support.h"

#include "core/base/os/process.h"
#include "core/ir/emulation.h"
#include "core/parse/parser.h"
#include "tests/support/test.h"

#include <QDir>
#include <QRegularExpression>

namespace tilescope {
namespace {

const char* const kPrelude = "#include <assert.h>\n#include <math.h>\n#include <stdio.h>\n"
                             "#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n"
                             "#define EACH for (int i = 0; i < 8; i++)\n"
                             "int A[8], B[8], M[4][4]; double R[8];\n";

/// For GCC alone: these give the arrays the ramp before `main`, and print them after it.
const char* const kRampCode = R"(
__attribute__((constructor)) static void ramp(void) {
    for (int e = 0; e < 16; e++)
        R[e % 8] = A[e % 8] = B[e % 8] = e % 8 % 7 + 1, M[e / 4][e % 4] = e % 7 + 1;
})";
const char* const kWitness = R"(
__attribute__((destructor)) static void show(void) {
    for (int e = 0; e < 8; e++) fprintf(stderr, "A %d\nB %d\nR %.17g\n", A[e], B[e], R[e]);
    for (int e = 0; e < 16; e++) fprintf(stderr, "M %d\n", M[e / 4][e % 4]);
})";

bool hasOwnData(const QByteArray& text)
{
    return text.contains("/*own data*/");
}

} // namespace

void addImportColumns()
{
    QTest::addColumn<QByteArray>("text");
    QTest::addColumn<QString>("detail");
}

void addImportRow(const char* name, const QByteArray& text, const char* detail)
{
    QTest::newRow(name) << text << QString(detail);
}

std::string ImportBench::write(const QString& name, const QByteArray& text) const
{
    QFile file(m_folder.filePath(name));
    QDir().mkpath(QFileInfo(file).path());
    if (!file.open(QFile::WriteOnly) || file.write(text) != text.size())
        throw std::runtime_error("Cannot write a test file.");
    return file.fileName().toStdString();
}

Result<ImportedC> ImportBench::imported(const QByteArray& text, const QString& defines) const
{
    ImportOptions options{.function = text.contains("kernel(") ? "kernel" : "",
                          .usesInputs = !hasOwnData(text)};
    for (const QString& define : defines.split(' ', Qt::SkipEmptyParts))
        options.defines.push_back(define.toStdString());
    return importC(write("own/file" + m_suffix, kPrelude + text), options);
}

ImportBench::Arrays ImportBench::byGcc(const QByteArray& text) const
{
    const char* main = text.contains("main(") ? "" : "\nint main(void) { kernel(); }";
    const std::string source =
        write("gcc/oracle" + m_suffix,
              kPrelude + text + main + (hasOwnData(text) ? "" : kRampCode) + kWitness);
    const std::string program = m_folder.filePath("gcc/oracle").toStdString();
    std::vector<std::string> command{
        m_suffix == ".c" ? "gcc" : "g++", "-w", source, "-o", program, "-lm"};
    if (text.contains("intrin.h"))
        command.emplace_back("-march=native");
    if (const auto built = os::runProcess(command).value(); !built.exit.isSuccess())
        throw std::runtime_error("GCC does not compile the file: " + built.errors);
    const auto printed = QByteArray::fromStdString(os::runProcess({program}).value().errors);
    Arrays arrays;
    for (const QByteArray& line : printed.trimmed().split('\n'))
        arrays[line.left(1).toStdString()].push_back(line.mid(2).toDouble());
    return arrays;
}

ImportBench::Arrays ImportBench::resultsOf(const Experiment& experiment)
{
    const Nest nest = must(parseProgram(experiment.program, experiment.parameters)).nest;
    const ArrayValues values = must(emulate(nest, {Inputs::Kind::Ramp}));
    Arrays arrays;
    for (ArrayId id = 0; id < static_cast<ArrayId>(nest.arrays.size()); ++id) {
        const Array& array = nest.arrays[id];
        if (array.isLocal || arrays.contains(array.name))
            continue;
        for (std::int64_t element = 0; element < array.elementCount(); ++element)
            arrays[array.name].push_back(values.valueAt(id, element));
    }
    return arrays;
}

QString ImportBench::notesOf(const ImportedC& imported)
{
    QString notes;
    for (const Diagnostic& note : imported.notes)
        notes += QString::fromStdString(note.text()) + '\n';
    return notes;
}

void ImportBench::checkSame(QByteArray text, const QString& defines) const
{
    const auto result = imported(text, defines);
    QVERIFY2(result, qPrintable(errorOf(result)));
    const char* program = result->experiment.program.c_str();
    const auto parsed = parseProgram(program, result->experiment.parameters);
    QVERIFY2(parsed, qPrintable(errorOf(parsed) + "\n" + program));
    QVERIFY2(!notesOf(*result).contains(QRegularExpression("alone|own data|no value")),
             qPrintable(notesOf(*result)));
    for (const QString& define : defines.split(' ', Qt::SkipEmptyParts)) {
        const QByteArray mark = "/*" + define.section('=', 0, 0).toUtf8() + "*/";
        text.replace(text.indexOf(mark) + mark.size(), 1, define.section('=', 1).toUtf8());
    }
    const Arrays expected = byGcc(text);
    Arrays found = resultsOf(result->experiment);
    QCOMPARE(expected.size(), 4);
    QVERIFY2(found.contains("A") || found.contains("B") || found.contains("M") ||
                 found.contains("R"),
             program);
    for (const auto& [name, values] : expected) {
        // Without inputs, an array that the kernel does not use may hold anything.
        const std::vector<double>& ours = found[name];
        for (std::size_t at = 0; at < (hasOwnData(text) ? ours.size() : values.size()); ++at) {
            const double value = at < ours.size() ? ours[at] : static_cast<double>(at % 7 + 1);
            QVERIFY2(value == values[at], qPrintable(QString("%1[%2] is %3, and %4 by GCC, in\n%5")
                                                         .arg(name.c_str())
                                                         .arg(at)
                                                         .arg(value)
                                                         .arg(values[at])
                                                         .arg(program)));
        }
    }
}

void ImportBench::checkRefused(const QByteArray& text, const QString& words) const
{
    const auto result = imported(text);
    QVERIFY2(!result, result ? result->experiment.program.c_str() : "");
    QVERIFY2(errorOf(result).contains(words), qPrintable(errorOf(result)));
    QCOMPARE(result.error().kind, Diagnostic::Kind::BadInput);
    const QByteArray file = kPrelude + text;
    QCOMPARE(result.error().span.line, file.left(file.indexOf("/*!*/")).count('\n') + 1);
}

} // namespace tilescope
