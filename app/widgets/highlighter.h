#pragma once

#include "app/widgets/hues.h"

#include <QSyntaxHighlighter>

namespace tilescope::inline widgets {

enum class CodeLanguage { C, Schedule, Assembly };

/// The built-in variables and functions of CUDA kernels.
[[nodiscard]] const QStringList& cudaWords();

/// The name of the array that each pointer points into, by the pointer's name.
using PointerTargets = std::map<std::string, std::string>;

/// Highlights code so that the arrays stand out: each reference in its array's colour, the
/// keywords in grey, and CUDA's own words in bold.
class Highlighter : public QSyntaxHighlighter {
    Q_OBJECT
public:
    Highlighter(CodeLanguage language, QTextDocument* text);

    /// `lit` names an array whose references get a background.
    void setArrays(const Hues& hues, const std::string& lit);
    /// References through these pointers get their arrays' colours.
    void setPointers(const PointerTargets& pointers);

    /// The array whose reference covers this column of a line, or "".
    [[nodiscard]] std::string arrayAt(const QString& line, int column) const;

protected:
    void highlightBlock(const QString& line) override;

private:
    struct Reference {
        std::string array;
        int begin = 0;
        int end = 0;
    };

    [[nodiscard]] std::vector<Reference> referencesIn(const QString& line) const;
    void greyComments(const QString& line);

    CodeLanguage m_language;
    Hues m_hues;
    PointerTargets m_pointers;
    std::string m_lit;
};

} // namespace tilescope::inline widgets
