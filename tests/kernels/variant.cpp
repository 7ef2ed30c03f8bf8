#include "tests/kernels/variant.h"
#include "core/base/os/process.h"

#include "core/ir/interpreter.h"

#include <QTemporaryDir>
#include <numeric>

namespace tilescope {

Variant::Variant(const std::string& program, const std::string& schedule)
{
    const bool isForGpu =
        schedule.find("bind") != std::string::npos || program.find("<<<") != std::string::npos;
    const Experiment experiment{.machine = must(chooseMachine(isForGpu ? "h100" : "desktop")),
                                .program = program,
                                .schedule = schedule};
    m_study = std::make_shared<const Study>(
        must(prepareStudy(experiment, Scale::Real, {.schedule = {.findsRepairs = false}})));
}

QString Variant::skipped() const
{
    const StepOutcome* step = m_study->scheduled.firstSkipped();
    return step != nullptr ? QString::fromStdString(step->text + ": " + step->problem->text()) : "";
}

Result<Measurement> Variant::run(const RunOptions& options, const Progress& progress) const
{
    return measure(*m_study->original, m_study->nest(), options, progress);
}

QString Variant::source(SourceKind kind, SourceExtent extent) const
{
    return QString::fromStdString(
        must(sourceOf(*m_study->original, m_study->nest(), kind, extent)));
}

QString Variant::faultIn(const Result<Measurement>& run) const
{
    if (!run)
        return errorOf(run);
    if (run->verdict != Measurement::Verdict::Correct)
        return QString::fromStdString(run->howChecked.text());
    const Nest& original = *m_study->original;
    Interpreter oracle(original);
    must(oracle.runToEnd());
    for (const auto& [name, checksum] : run->checksums) {
        const ArrayId array = original.findArray(name).value();
        double expected = 0;
        double weight = 0;
        for (const double value : oracle.valuesOf(array))
            expected += ++weight * value;
        const double tolerance = isFloating(original.arrays[array].type) ? 1e-4 : 0;
        if (std::abs(checksum - expected) > tolerance * std::abs(expected))
            return QString("%1 sums to %2, not %3").arg(name.c_str()).arg(checksum).arg(expected);
    }
    return {};
}

QString Variant::runAlone(SourceKind kind) const
{
    const QString text = source(kind, SourceExtent::Program);
    const QTemporaryDir folder;
    QFile file(folder.filePath(kind == SourceKind::C ? "program.c" : "program.cu"));
    file.open(QFile::WriteOnly);
    file.write(text.toUtf8());
    file.close();
    const os::ProcessResult shell =
        os::runProcess({"sh", "-c", text.section('\n', 1, 1).mid(2).toStdString()},
                       {.workingFolder = folder.path().toStdString()})
            .value();
    return QString::fromStdString(
        fmt::format("{} {}{}", shell.exit.status, shell.output, shell.errors));
}

QStringList leftovers()
{
    QStringList found = QDir(qEnvironmentVariable("XDG_CACHE_HOME") + "/tilescope/runner")
                            .entryList({"*scratch-*"});
    const QByteArray mark = "XDG_CACHE_HOME=" + qgetenv("XDG_CACHE_HOME");
    for (const QString& process : QDir("/proc").entryList({"[0-9]*"})) {
        QFile environment("/proc/" + process + "/environ");
        if (environment.open(QFile::ReadOnly) && environment.readAll().contains(mark))
            found << process;
    }
    return found;
}

std::string matmulOf(const std::string& type, int size)
{
    return fmt::format("{0} A[{1}][{1}], B[{1}][{1}], C[{1}][{1}];"
                       "for (i = 0; i < {1}; i++) for (j = 0; j < {1}; j++)"
                       "for (k = 0; k < {1}; k++) C[i][j] += A[i][k] * B[k][j];",
                       type, size);
}

int randomFrom(std::mt19937& random, int least, int most)
{
    return least + static_cast<int>(random() % (most - least + 1));
}

std::string randomProgram(std::mt19937& random)
{
    constexpr std::array kTypes{"int", "long", "short", "char", "unsigned"};
    constexpr std::array kInnerLoops{"j = 1; j < N; j++", "j = N - 1; j >= 1; j--",
                                     "j = 1; j < N; j += 2", "j = 1; j < min(N, i + 9); j++"};
    constexpr std::array kBodies{
        "for (k = 0; k < 11; k++) C[i][j] += A[i][k] * B[k][j];",
        "for (k = 0; k < 3; k++) C[i][j] += A[i + k][j + 2 - k] * B[0][k];",
        "C[j][i] = A[i][j] - B[j][i];",
        "C[i][j] = A[i - 1][j] + A[i][j - 1] + A[i + 1][j] + B[i][j + 1] * j;",
        "C[i][j] = A[i][j] > 3 ? B[i][j] : max(A[j][i], B[i][j / 2]);",
        "if ((i + j) % 3 == 0) C[i][j] += A[i][j]; else C[i][j] -= B[i][A[i][j]];",
        "C[i][j] = C[i - 1][j] + A[i][j] % 3 - B[i][j];",
        "{ int s = 0; for (k = 0; k < 5; k++) s += A[i][k] * B[k][j]; C[i][j] = s; }"};
    const auto any = [&](const auto& choices) { return choices.at(random() % choices.size()); };
    // A braced list is evaluated in order, so a seed gives one program with every compiler.
    const std::array sizes{randomFrom(random, 9, 45), randomFrom(random, 9, 45)};
    const std::array parts{any(kTypes), any(kTypes), any(kInnerLoops), any(kBodies)};
    return fmt::format("const int M = {}, N = {}; {} A[48][48], B[48][48]; {} C[48][48];\n"
                       "for (i = 1; i < M; i++) for ({}) {}\n",
                       sizes[0], sizes[1], parts[0], parts[1], parts[2], parts[3]);
}

} // namespace tilescope
