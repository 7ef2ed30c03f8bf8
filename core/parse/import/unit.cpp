#include "core/parse/import/unit.h"

#include "core/parse/import/headers.h"

#include <algorithm>
#include <span>
#include <stdexcept>

namespace tilescope::inline parse::c {
namespace {

/// Whether a line ends between two words, other than after a backslash or in a comment.
bool endsLine(std::string_view between)
{
    for (std::size_t at = 0; at < between.size(); ++at) {
        if (between.substr(at).starts_with("/*"))
            at = std::min(between.find("*/", at + 2), between.size()) + 1;
        else if (between[at] == '\\')
            at += between.substr(at).starts_with("\\\r\n") ? 2 : 1;
        else if (between[at] == '\n')
            return true;
    }
    return false;
}

std::vector<CompileError> errorsIn(CXTranslationUnit unit)
{
    std::vector<CompileError> found;
    for (unsigned at = 0; at < clang_getNumDiagnostics(unit); ++at) {
        CXDiagnostic diagnostic = clang_getDiagnostic(unit, at);
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error) {
            const std::string text = takeString(clang_getDiagnosticSpelling(diagnostic));
            const std::size_t quote = text.find("' file not found");
            found.push_back({text, extentAt(clang_getDiagnosticLocation(diagnostic)),
                             quote == std::string::npos ? "" : text.substr(1, quote - 1)});
        }
        clang_disposeDiagnostic(diagnostic);
    }
    return found;
}

} // namespace

Unit::Unit(const std::string& file, const std::vector<std::string>& arguments,
           const Sources& sources)
    : m_index(clang_createIndex(0, 0))
{
    std::vector<const char*> words(arguments.size());
    std::ranges::transform(arguments, words.begin(), &std::string::c_str);
    std::vector<CXUnsavedFile> texts;
    for (const Sources* files : {&sources, &libraryHeaders()})
        for (const auto& [path, text] : *files)
            texts.push_back({path.c_str(), text.data(), text.size()});
    m_unit = clang_parseTranslationUnit(
        m_index, file.c_str(), words.data(), static_cast<int>(words.size()), texts.data(),
        texts.size(), CXTranslationUnit_DetailedPreprocessingRecord | CXTranslationUnit_KeepGoing);
    if (m_unit == nullptr)
        throw std::runtime_error("libclang cannot read " + file);
    m_errors = errorsIn(m_unit);
    clang_getInclusions(
        m_unit,
        [](CXFile included, CXSourceLocation*, unsigned, CXClientData data) {
            Unit& self = *static_cast<Unit*>(data);
            std::size_t size = 0;
            const char* text = clang_getFileContents(self.m_unit, included, &size);
            const std::string name = takeString(clang_getFileName(included));
            if (text != nullptr && !name.starts_with(kHeaderFolder))
                self.m_sources[name].assign(text, size);
        },
        this);
}

Unit::~Unit()
{
    clang_disposeTranslationUnit(m_unit);
    clang_disposeIndex(m_index);
}

bool Unit::owns(CXCursor cursor) const
{
    return clang_Cursor_getTranslationUnit(cursor) == m_unit;
}

Cursors Unit::topLevel() const
{
    Cursors all = childrenOf(clang_getTranslationUnitCursor(m_unit));
    std::erase_if(all, isInLibrary);
    return all;
}

std::set<std::string> Unit::macrosUsed() const
{
    std::set<std::string> names;
    for (const CXCursor& use : childrenOf(clang_getTranslationUnitCursor(m_unit)))
        if (use.kind == CXCursor_MacroExpansion)
            names.insert(nameOf(use));
    return names;
}

std::vector<Word> Unit::wordsIn(CXSourceRange range) const
{
    CXToken* tokens = nullptr;
    unsigned count = 0;
    clang_tokenize(m_unit, range, &tokens, &count);
    std::vector<Word> words;
    for (const CXToken& token : std::span(tokens, count))
        if (clang_getTokenKind(token) != CXToken_Comment)
            words.push_back({takeString(clang_getTokenSpelling(m_unit, token)),
                             extentOfRange(clang_getTokenExtent(m_unit, token))});
    clang_disposeTokens(m_unit, tokens, count);
    return words;
}

std::vector<Word> Unit::wordsIn(const Extent& extent) const
{
    CXFile file = clang_getFile(m_unit, extent.file.c_str());
    std::vector<Word> words =
        wordsIn(clang_getRange(clang_getLocationForOffset(m_unit, file, extent.begin),
                               clang_getLocationForOffset(m_unit, file, extent.end)));
    std::erase_if(words, [&](const Word& word) { return !extent.holds(word.extent); });
    return words;
}

std::vector<Word> Unit::wordsOf(CXCursor cursor) const
{
    return wordsIn(clang_getCursorExtent(cursor));
}

std::vector<Directive> Unit::directives(const std::string& file) const
{
    const std::string_view text = textOf(file);
    std::vector<Directive> found;
    bool isInside = false;
    unsigned previousEnd = 0;
    for (const Word& word : wordsIn(Extent{file, 0, static_cast<unsigned>(text.size())})) {
        const bool startsLine =
            previousEnd == 0 || endsLine(text.substr(previousEnd, word.extent.begin - previousEnd));
        isInside = startsLine ? word.text == "#" : isInside;
        previousEnd = word.extent.end;
        if (isInside && startsLine) {
            found.push_back({.extent = word.extent});
        } else if (isInside) {
            found.back().words.push_back(word.text);
            found.back().extent.end = word.extent.end;
        }
    }
    for (const Extent& range : skipped(file))
        std::erase_if(found, [&](const Directive& line) {
            return range.begin < line.extent.begin && line.extent.end < range.end &&
                   !line.words.empty() && line.words[0] == "pragma";
        });
    return found;
}

std::vector<Extent> Unit::skipped(const std::string& file) const
{
    CXSourceRangeList* list = clang_getSkippedRanges(m_unit, clang_getFile(m_unit, file.c_str()));
    std::vector<Extent> ranges(list->count);
    std::ranges::transform(std::span(list->ranges, list->count), ranges.begin(), extentOfRange);
    clang_disposeSourceRangeList(list);
    return ranges;
}

std::string_view Unit::textOf(const std::string& file) const
{
    CXFile found = clang_getFile(m_unit, file.c_str());
    std::size_t size = 0;
    const char* text = found != nullptr ? clang_getFileContents(m_unit, found, &size) : nullptr;
    return text != nullptr ? std::string_view(text, size) : std::string_view();
}

const std::string& Unit::codeOf(const std::string& file) const
{
    const auto [known, isNew] = m_code.emplace(file, std::string());
    std::string& text = known->second;
    if (!isNew || textOf(file).empty())
        return text;
    text = textOf(file);
    for (const Extent& range : skipped(file))
        blank(text, range.begin, range.end);
    for (const Directive& line : directives(file))
        if (!line.isPragma("omp") && !line.isPragma("unroll") && !line.isPragma("vectorize"))
            blank(text, line.extent.begin, line.extent.end);
    return text;
}

void blank(std::string& text, unsigned begin, unsigned end)
{
    std::replace_if(
        text.begin() + begin, text.begin() + end, [](char c) { return c != '\n'; }, ' ');
}

} // namespace tilescope::inline parse::c
