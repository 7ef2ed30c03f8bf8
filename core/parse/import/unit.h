#pragma once

#include "core/parse/import/cursors.h"

#include <map>
#include <set>

namespace tilescope::inline parse::c {

/// Texts by path. They stand in for the files on disk.
using Sources = std::map<std::string, std::string>;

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

    [[nodiscard]] const std::vector<CompileError>& errors() const { return m_errors; }
    [[nodiscard]] bool owns(CXCursor cursor) const;
    /// The top-level cursors, including macros and their uses, except those of the library.
    [[nodiscard]] Cursors topLevel() const;
    /// The file and the headers that are not the library's.
    [[nodiscard]] const Sources& sources() const { return m_sources; }
    /// The macros that are expanded or tested, in the library's headers too.
    [[nodiscard]] std::set<std::string> macrosUsed() const;
    /// The tokens in the extent, without comments.
    [[nodiscard]] std::vector<Word> wordsIn(const Extent& extent) const;
    [[nodiscard]] std::vector<Word> wordsOf(CXCursor cursor) const;
    /// The file's directives, except the pragmas that a false `#if` skips.
    [[nodiscard]] std::vector<Directive> directives(const std::string& file) const;
    [[nodiscard]] std::vector<Extent> skipped(const std::string& file) const;
    /// A file's text, also a library header's, with blanks for what the compiler does not see and
    /// for all directives but the pragmas that the editor's language reads.
    [[nodiscard]] const std::string& codeOf(const std::string& file) const;

private:
    [[nodiscard]] std::vector<Word> wordsIn(CXSourceRange range) const;
    [[nodiscard]] std::string_view textOf(const std::string& file) const;

    CXIndex m_index;
    CXTranslationUnit m_unit = nullptr;
    Sources m_sources;
    std::vector<CompileError> m_errors;
    mutable Sources m_code;
};

/// Turns a stretch into spaces, which keeps all later offsets and line numbers.
void blank(std::string& text, unsigned begin, unsigned end);

} // namespace tilescope::inline parse::c
