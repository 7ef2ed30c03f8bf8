#pragma once

#include <clang-c/Index.h>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

/// Turns a C file into the loop language. Only `tilescope-import` links it.
namespace tilescope::inline parse::c {

/// Texts by path. They stand in for the files on disk.
using Sources = std::map<std::string, std::string>;
using Cursors = std::vector<CXCursor>;

/// A stretch of a file, in bytes. What comes from a macro lies where the macro is used.
struct Extent {
    std::string file;
    unsigned begin = 0;
    unsigned end = 0;
    int line = 0;
    int column = 0;

    [[nodiscard]] bool holds(const Extent& inner) const
    {
        return file == inner.file && begin <= inner.begin && inner.end <= end;
    }
};

struct Word {
    std::string text;
    Extent extent;
};

/// A preprocessor line, with any lines that continue it.
struct Directive {
    std::vector<std::string> words; ///< After the `#`.
    Extent extent;

    [[nodiscard]] bool isPragma(std::string_view name) const
    {
        return words.size() >= 2 && words[0] == "pragma" && words[1] == name;
    }
};

struct CompileError {
    std::string text;
    Extent place;
    std::string missingHeader; ///< The header's name, if the error is a missing header.
};

/// One file as Clang has parsed it, with all that it includes.
class Unit {
public:
    Unit(const std::string& file, const std::vector<std::string>& arguments,
         const Sources& sources);
    Unit(const Unit&) = delete;
    Unit& operator=(const Unit&) = delete;
    ~Unit();

    [[nodiscard]] std::vector<CompileError> errors() const;
    /// The top-level cursors, including macros and their uses, except those of system headers.
    [[nodiscard]] Cursors topLevel() const;
    /// The file and the headers that are not the system's.
    [[nodiscard]] const Sources& sources() const { return m_sources; }
    /// The macros that are expanded or tested, in the system's headers too.
    [[nodiscard]] std::set<std::string> macrosUsed() const;
    /// The tokens in the extent, without comments.
    [[nodiscard]] std::vector<Word> wordsIn(const Extent& extent) const;
    [[nodiscard]] std::vector<Word> wordsOf(CXCursor cursor) const;
    /// The file's directives, except the pragmas that a false `#if` skips.
    [[nodiscard]] std::vector<Directive> directives(const std::string& file) const;
    [[nodiscard]] std::vector<Extent> skipped(const std::string& file) const;
    /// The operator of a unary or binary operation. libclang 14 has no call for it.
    [[nodiscard]] std::string operatorOf(CXCursor operation) const;
    [[nodiscard]] bool isUnary(CXCursor expression, std::string_view sign) const;
    /// The cursor's source text. Empty for a cursor in a system header.
    [[nodiscard]] std::string_view textOf(CXCursor cursor) const;

private:
    [[nodiscard]] std::vector<Word> wordsIn(CXSourceRange range) const;

    CXIndex m_index;
    CXTranslationUnit m_unit = nullptr;
    Sources m_sources;
};

[[nodiscard]] std::string takeString(CXString text);
[[nodiscard]] std::string nameOf(CXCursor cursor);
/// A unique id of the declared entity, the same for all of its declarations.
[[nodiscard]] std::string idOf(CXCursor declaration);
[[nodiscard]] Extent extentOf(CXCursor cursor);
/// Where a declaration has its name.
[[nodiscard]] Extent nameExtentOf(CXCursor declaration);
[[nodiscard]] bool isInSystemHeader(CXCursor cursor);
[[nodiscard]] bool isVariable(CXCursor cursor);
/// A global, or a `static` local.
[[nodiscard]] bool isStatic(CXCursor variable);
[[nodiscard]] std::optional<CXCursor> initialiserOf(CXCursor variable);
/// The value of an integer expression, if Clang can work it out.
[[nodiscard]] std::optional<long long> integerOf(CXCursor expression);
[[nodiscard]] Cursors childrenOf(CXCursor cursor);
/// The arguments of a call, or the parameters of a function.
[[nodiscard]] Cursors argumentsOf(CXCursor cursor);
/// The expression without the parentheses and implicit conversions around it.
[[nodiscard]] CXCursor ignoringParens(CXCursor expression);
/// The variable, if the expression is just a variable's name.
[[nodiscard]] std::optional<CXCursor> variableIn(CXCursor expression);
/// Visits the cursor and then all that is inside it.
void forEachIn(CXCursor cursor, const std::function<void(CXCursor)>& visit);
/// Turns a stretch into spaces, which keeps all later offsets and line numbers.
void blank(std::string& text, unsigned begin, unsigned end);

} // namespace tilescope::inline parse::c
