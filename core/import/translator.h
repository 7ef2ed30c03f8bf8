#pragma once

#include "core/base/parameters.h"
#include "core/import/assignments.h"
#include "core/import/kernel.h"

#include <set>

namespace tilescope::c {

/// A line of the program, and where it came from.
struct Line {
    std::string text;
    Extent source;
};
using Lines = std::vector<Line>;

struct Translation {
    Lines lines;
    Parameters parameters;
};

/// Writes a kernel in the loop language. It copies the user's own text, comments too, and changes
/// only what depends on the rest of the file: names of sizes and types, and calls of helpers. What
/// the language lacks is copied as it is, for its parser to report.
class Translator {
public:
    /// `unit` has no macros left in its code but `sizes`. `given` overrides the file's values.
    Translator(const Unit& unit, const Kernel& kernel, Parameters sizes, Parameters given);

    [[nodiscard]] Translation translate();

private:
    /// What to write for the parameters and locals of a helper, by `idOf`.
    using Names = std::map<std::string, std::string>;

    struct Edit {
        unsigned end = 0;
        Lines replacement;
    };
    using Edits = std::map<unsigned, Edit>; ///< By where each begins.

    /// A variable that the kernel uses and does not declare.
    struct Declaration {
        std::string type;
        std::string declarator;
        bool isArray = false;
        Extent source;
    };

    [[nodiscard]] Lines copy(const Extent& extent, const Edits& edits) const;
    [[nodiscard]] std::string textOf(const Extent& extent, const Cursors& code, const Names& names);
    void collectEdits(CXCursor code, const Names& names, Edits& edits);
    [[nodiscard]] Lines inlined(CXCursor call, const Helper& helper, const Names& outer);
    [[nodiscard]] Extent withSemicolon(CXCursor statement) const;
    void addReach(CXCursor code);

    // In translator_declarations.cpp.
    /// What the kernel calls a variable or an enumerator from outside it, which is then declared.
    [[nodiscard]] std::string outsideName(CXCursor declaration);
    [[nodiscard]] std::string declareScalar(CXCursor variable);
    void declareArray(CXCursor variable);
    [[nodiscard]] std::string typeText(CXType type);
    [[nodiscard]] bool isChangedByKernel(CXCursor variable) const;
    /// Its value when the kernel starts, in numbers and sizes, if the file plainly gives one.
    [[nodiscard]] std::optional<std::string> startValue(CXCursor variable);
    [[nodiscard]] std::optional<std::string> constantText(CXCursor expression);
    [[nodiscard]] Lines declarationLines() const;

    const Unit& m_unit;
    const Kernel& m_kernel;
    Parameters m_parameters;
    Parameters m_given;
    Assignments m_assignments;
    Sources m_texts;                   ///< Without preprocessor lines, and what those skip.
    std::vector<Extent> m_reach;       ///< The kernel, and the helpers that it calls.
    std::set<std::string> m_insiders;  ///< Variables that are declared in there, by `idOf`.
    std::set<std::string> m_following; ///< Helpers and values under way, to stop at a circle.
    Names m_outsiders;
    std::map<std::string, std::string> m_structs;
    Lines m_constants;
    std::vector<Declaration> m_declarations;
};

/// As an operand: in brackets, unless it is one name or number.
[[nodiscard]] std::string enclosed(const std::string& expression);

} // namespace tilescope::c
