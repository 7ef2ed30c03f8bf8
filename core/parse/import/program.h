#pragma once

#include "core/base/parameters.h"
#include "core/parse/import/refusal.h"
#include "core/parse/import/unit.h"

#include <memory>

namespace tilescope::inline parse::c {

/// How a file is to be read.
struct Options {
    std::string file;
    Sources sources; ///< The file's text, and that of any header that has been changed.
    std::vector<std::string> arguments; ///< The compiler's -D and -I.
    Parameters given;                   ///< The -D that are integers.
};

/// The file that is opened, and the files beside it that turn out to belong to the same program.
/// In their text all macros are written out, except for sizes and `namedConstants`. So the text of
/// any cursor is that of its own code.
class Program {
public:
    explicit Program(Options options);

    [[nodiscard]] const Options& options() const { return m_options; }
    /// The opened file.
    [[nodiscard]] const Unit& unit() const { return *m_units.front(); }
    [[nodiscard]] const Unit& unitOf(CXCursor cursor) const;
    /// The macros that are positive integers.
    [[nodiscard]] const Parameters& sizes() const { return m_sizes; }
    [[nodiscard]] const std::vector<std::string>& unusedDefines() const { return m_unused; }
    /// All of the user's files that have been read.
    [[nodiscard]] std::set<std::string> files() const;
    /// Whether any of them has this word.
    [[nodiscard]] bool mentions(const std::string& word) const { return m_words.contains(word); }

    /// The definition of a function or a global: in its own unit, or else in the one source file
    /// beside the opened one that has it.
    [[nodiscard]] std::optional<CXCursor> definitionOf(CXCursor declaration);
    /// The definition of a function, if it has a body that the compiler has not made.
    [[nodiscard]] std::optional<CXCursor> writtenDefinitionOf(CXCursor function);
    /// The one other file that launches the CUDA kernel or, with its `main`, calls the function.
    [[nodiscard]] const Unit* callerOf(CXCursor function);

    [[nodiscard]] std::string_view textOf(CXCursor cursor) const;
    /// The sign of a unary or binary operation. libclang 14 has no call for it.
    [[nodiscard]] std::string operatorOf(CXCursor operation) const;
    /// A statement with its semicolon, which Clang counts only for some.
    [[nodiscard]] Extent statementExtentOf(CXCursor statement) const;
    /// The statements that an `if`, a loop, a `switch` or a label governs.
    [[nodiscard]] Cursors branchesOf(CXCursor statement) const;
    /// The first clause of a `for`.
    [[nodiscard]] std::optional<CXCursor> firstClauseOf(CXCursor loop) const;
    /// The stretches of a block with code that Clang has dropped from its tree after an error.
    [[nodiscard]] std::vector<Extent> lostCodeIn(CXCursor block) const;
    /// Whether the code has an error, or uses a declaration that has one.
    [[nodiscard]] bool isBroken(CXCursor code) const;
    /// The compiler's error that explains why a stretch in the unit of `code` cannot be read.
    [[nodiscard]] Refusal errorAt(CXCursor code, const Extent& extent) const;
    /// The value of a test of the command line, when the program is started with no arguments.
    [[nodiscard]] std::optional<bool> truthWithoutArguments(CXCursor test) const;
    /// Of an `if constexpr`, or a statement that tests the command line: the branches that run.
    [[nodiscard]] std::optional<Cursors> liveBranchesOf(CXCursor statement) const;
    [[nodiscard]] bool isIfConstexpr(CXCursor statement) const;

private:
    /// Null if its sizes contradict those of the files so far.
    const Unit* load(Options options);
    [[nodiscard]] const Unit* neighbour(const std::string& path);
    [[nodiscard]] std::optional<long long> valueWithoutArguments(CXCursor expression) const;

    Options m_options;
    std::vector<std::unique_ptr<Unit>> m_units;
    std::map<std::string, const Unit*> m_neighbours;            ///< By path.
    std::map<std::string, std::optional<CXCursor>> m_elsewhere; ///< Definitions, by `idOf`.
    std::optional<Sources> m_nearbyTexts;
    Parameters m_sizes;
    std::set<std::string> m_words;
    std::vector<std::string> m_unused;
};

/// The functions and the variables of a unit, also those in namespaces and classes.
[[nodiscard]] Cursors declarationsIn(const Unit& unit);
/// Whether it is `argc`, in `main` or passed on from there.
[[nodiscard]] bool isArgumentCount(CXCursor variable);

} // namespace tilescope::inline parse::c
