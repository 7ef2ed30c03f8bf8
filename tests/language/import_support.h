#pragma once

#include "app/document/c_import.h"

#include <QTemporaryDir>
#include <map>

namespace tilescope {

/// Writes source files into a folder of its own, imports them, and compares with GCC.
class ImportBench {
public:
    using Arrays = std::map<std::string, std::vector<double>>;

    /// `suffix` is that of the texts below: ".c", ".cpp" or ".cu".
    explicit ImportBench(QString suffix = ".c") : m_suffix(std::move(suffix)) {}

    std::string write(const QString& name, const QByteArray& text) const;
    /// The text gets common headers, the macro EACH, and the arrays A, B, M and R. Its kernel is
    /// the function `kernel`, if it has one. Unless it says `/*own data*/`, the arrays get inputs.
    [[nodiscard]] Result<ImportedC> imported(const QByteArray& text,
                                             const QString& defines = {}) const;
    /// Fails the test unless the four arrays end as they do under GCC. `-D N=4` stands for the text
    /// with `/*N*/4` in place of `/*N*/8`.
    void checkSame(QByteArray text, const QString& defines = {}) const;
    /// Fails the test unless the text is refused with these words, at the line that has `/*!*/`.
    void checkRefused(const QByteArray& text, const QString& words) const;

    /// After a run from a ramp of inputs.
    [[nodiscard]] static Arrays resultsOf(const Experiment& experiment);
    /// All notes, one a line.
    [[nodiscard]] static QString notesOf(const ImportedC& imported);

private:
    [[nodiscard]] Arrays byGcc(const QByteArray& text) const;

    QTemporaryDir m_folder;
    QString m_suffix;
};

/// The columns `text` and `detail` of a test's data, and a row of them.
void addImportColumns();
void addImportRow(const char* name, const QByteArray& text, const char* detail = "");

} // namespace tilescope
