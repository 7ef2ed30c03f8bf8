#pragma once

#include "core/parse/import/start_values.h"
#include "core/parse/import/types.h"

namespace tilescope::inline parse::c {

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
/// the language lacks is copied as it is, for its parser to report. Anything that parser would
/// interpret differently from C is refused.
class Translator {
public:
    /// The finder's unit has no macros left in its code but `sizes`. `given` overrides the file's
    /// values.
    Translator(EffectFinder& finder, const Kernel& kernel, Parameters sizes, Parameters given);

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
    [[nodiscard]] std::string textOf(CXCursor code, Names names);
    void collectEdits(CXCursor code, Names& names, Edits& edits);
    /// Returns whether the edit also replaces everything inside `code`.
    [[nodiscard]] bool editOne(CXCursor code, Names& names, Edits& edits);
    void editName(CXCursor use, const Names& names, Edits& edits);
    [[nodiscard]] Extent withSemicolon(CXCursor statement) const;
    void collectReachable(CXCursor code, bool isInHelper);
    /// `wanted`, with as many `_` after it as make it a name that nothing else has.
    [[nodiscard]] std::string freshName(std::string wanted) const;
    [[nodiscard]] std::string localName(CXCursor variable, const Names& names);

    // In translator_calls.cpp.
    [[nodiscard]] bool editCall(CXCursor call, const Names& names, Edits& edits);
    /// The argument as an operand, converted to `type` if that is a numeric type.
    [[nodiscard]] std::string argumentText(CXCursor argument, CXType type, const Names& names);
    [[nodiscard]] std::string lengthText(const std::optional<CXCursor>& extent, const Names& names);
    /// Whether the same subscripts pick the same element in both.
    [[nodiscard]] bool haveSameRows(const Shape& first, const Names& firstNames,
                                    const Shape& second, const Names& secondNames);
    /// The declarations of the arguments that need a copy.
    [[nodiscard]] Lines bindArguments(CXCursor call, const Helper& helper, const Names& outer,
                                      Names& inner);
    [[nodiscard]] Lines inlined(CXCursor call, const Helper& helper, const Names& outer);

    // In translator_declarations.cpp.
    /// The kernel's name for a variable or an enumerator from outside it. Declares it at first use.
    [[nodiscard]] std::string externalName(CXCursor declaration);
    [[nodiscard]] std::string claimName(CXCursor declaration);
    [[nodiscard]] std::string declareConstant(CXCursor declaration, const Value& value);
    [[nodiscard]] std::string declareEnumerator(CXCursor enumerator);
    [[nodiscard]] std::string declareScalar(CXCursor variable);
    [[nodiscard]] std::string declareArray(CXCursor variable);
    [[nodiscard]] std::optional<CXCursor> tableOf(CXCursor variable);
    [[nodiscard]] std::string pointedValue(CXCursor pointer);
    [[nodiscard]] std::string extentsText(CXCursor variable);
    /// Refuses a type that is neither a number's nor a struct's.
    [[nodiscard]] std::string typeText(CXType type, const Extent& use);
    /// The value with each `$n$` replaced by the name of its constant.
    [[nodiscard]] Value spelled(Value value);
    void refuseOverlaps() const;
    [[nodiscard]] Lines declarationLines() const;

    EffectFinder& m_finder;
    const Unit& m_unit;
    const Kernel& m_kernel;
    Parameters m_parameters;
    Parameters m_given;
    SizeTypes m_sizeTypes;
    Effects m_effects; ///< The kernel's effects.
    Start m_start;
    Sources m_texts;                ///< Without preprocessor lines, and what those skip.
    std::vector<Extent> m_includes; ///< The `#include` lines.
    std::set<std::string> m_words;  ///< Every word of the files.
    std::set<std::string> m_fields; ///< The names of all structs' fields.
    std::set<std::string>
        m_internalIds; ///< Variables that the kernel or a helper declares, by `idOf`.
    std::set<std::string> m_arguments; ///< Those of them that are parameters of helpers.
    Cursors m_uses;                    ///< What the kernel and its helpers name, in order.
    std::set<std::string> m_inlining;  ///< The helpers being inlined.
    Names m_externalNames;
    std::set<std::string> m_claimed;  ///< The names that the program declares at its top.
    std::set<std::string> m_hideable; ///< Those of them that only the kernel's own text can use.
    std::set<std::string> m_topLevel; ///< Integers that are set outside all loops and branches.
    int m_depth = 0;                  ///< Loops and branches around the code that is being edited.
    Names m_structs;
    Lines m_structLines;
    Lines m_constants;
    std::vector<Declaration> m_declarations;
};

/// Moves the lines to the left edge, narrows wide indentation to suit the editor, and drops the
/// gaps that macros and pragmas leave.
[[nodiscard]] Lines tidied(const Lines& lines);

} // namespace tilescope::inline parse::c
