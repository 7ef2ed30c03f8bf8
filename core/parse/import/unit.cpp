#include "core/parse/import/unit.h"

#include <algorithm>
#include <span>
#include <stdexcept>

namespace tilescope::inline parse::c {
namespace {

Extent extentAt(CXSourceLocation location)
{
    CXFile file = nullptr;
    unsigned line = 0;
    unsigned column = 0;
    unsigned offset = 0;
    clang_getExpansionLocation(location, &file, &line, &column, &offset);
    return {takeString(clang_getFileName(file)), offset, offset, static_cast<int>(line),
            static_cast<int>(column)};
}

Extent extentOfRange(CXSourceRange range)
{
    Extent extent = extentAt(clang_getRangeStart(range));
    extent.end = std::max(extent.begin, extentAt(clang_getRangeEnd(range)).begin);
    return extent;
}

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

} // namespace

Unit::Unit(const std::string& file, const std::vector<std::string>& arguments,
           const Sources& sources)
    : m_index(clang_createIndex(0, 0))
{
    std::vector<const char*> words(arguments.size());
    std::ranges::transform(arguments, words.begin(), &std::string::c_str);
    std::vector<CXUnsavedFile> texts;
    for (const auto& [path, text] : sources)
        texts.push_back({path.c_str(), text.data(), text.size()});
    m_unit = clang_parseTranslationUnit(
        m_index, file.c_str(), words.data(), static_cast<int>(words.size()), texts.data(),
        texts.size(), CXTranslationUnit_DetailedPreprocessingRecord | CXTranslationUnit_KeepGoing);
    if (m_unit == nullptr)
        throw std::runtime_error("libclang cannot read " + file);
    clang_getInclusions(
        m_unit,
        [](CXFile included, CXSourceLocation*, unsigned, CXClientData data) {
            Unit& self = *static_cast<Unit*>(data);
            std::size_t size = 0;
            const char* text = clang_getFileContents(self.m_unit, included, &size);
            const CXSourceLocation start = clang_getLocationForOffset(self.m_unit, included, 0);
            if (text != nullptr && clang_Location_isInSystemHeader(start) == 0)
                self.m_sources[takeString(clang_getFileName(included))].assign(text, size);
        },
        this);
}

Unit::~Unit()
{
    clang_disposeTranslationUnit(m_unit);
    clang_disposeIndex(m_index);
}

std::vector<CompileError> Unit::errors() const
{
    std::vector<CompileError> found;
    for (unsigned at = 0; at < clang_getNumDiagnostics(m_unit); ++at) {
        CXDiagnostic diagnostic = clang_getDiagnostic(m_unit, at);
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

Cursors Unit::topLevel() const
{
    Cursors all = childrenOf(clang_getTranslationUnitCursor(m_unit));
    std::erase_if(all, isInSystemHeader);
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
    const std::string_view text = m_sources.at(file);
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

std::string Unit::operatorOf(CXCursor operation) const
{
    const Cursors operands = childrenOf(operation);
    if (operands.empty())
        return {};
    Extent gap = extentOf(operation);
    const Extent first = extentOf(operands.front());
    if (operands.size() == 1 && gap.begin < first.begin) {
        gap.end = first.begin;
    } else {
        gap.begin = first.end;
        gap.end = operands.size() == 1 ? gap.end : extentOf(operands.back()).begin;
    }
    const std::vector<Word> words = gap.begin < gap.end ? wordsIn(gap) : std::vector<Word>();
    return words.empty() ? "" : words.front().text;
}

bool Unit::isUnary(CXCursor expression, std::string_view sign) const
{
    return expression.kind == CXCursor_UnaryOperator && operatorOf(expression) == sign;
}

std::string_view Unit::textOf(CXCursor cursor) const
{
    const Extent extent = extentOf(cursor);
    const auto source = m_sources.find(extent.file);
    return source == m_sources.end()
               ? std::string_view()
               : std::string_view(source->second).substr(extent.begin, extent.end - extent.begin);
}

std::string takeString(CXString text)
{
    const char* characters = clang_getCString(text);
    std::string copy = characters != nullptr ? characters : "";
    clang_disposeString(text);
    return copy;
}

std::string nameOf(CXCursor cursor)
{
    return takeString(clang_getCursorSpelling(cursor));
}

std::string idOf(CXCursor declaration)
{
    const Extent place = nameExtentOf(clang_getCanonicalCursor(declaration));
    return place.file + ":" + std::to_string(place.begin);
}

Extent extentOf(CXCursor cursor)
{
    return extentOfRange(clang_getCursorExtent(cursor));
}

Extent nameExtentOf(CXCursor declaration)
{
    Extent extent = extentAt(clang_getCursorLocation(declaration));
    extent.end += nameOf(declaration).size();
    return extent;
}

bool isInSystemHeader(CXCursor cursor)
{
    return clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)) != 0;
}

bool isVariable(CXCursor cursor)
{
    return cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_ParmDecl;
}

bool isStatic(CXCursor variable)
{
    return clang_Cursor_hasVarDeclGlobalStorage(variable) == 1;
}

std::optional<CXCursor> initialiserOf(CXCursor variable)
{
    const CXCursor value = clang_Cursor_getVarDeclInitializer(variable);
    return clang_Cursor_isNull(value) == 0 ? std::optional(value) : std::nullopt;
}

std::optional<long long> integerOf(CXCursor expression)
{
    CXEvalResult result = clang_Cursor_Evaluate(expression);
    if (result == nullptr)
        return std::nullopt;
    std::optional<long long> value;
    if (clang_EvalResult_getKind(result) == CXEval_Int)
        value = clang_EvalResult_getAsLongLong(result);
    clang_EvalResult_dispose(result);
    return value;
}

Cursors childrenOf(CXCursor cursor)
{
    Cursors children;
    clang_visitChildren(
        cursor,
        [](CXCursor child, CXCursor, CXClientData data) {
            static_cast<Cursors*>(data)->push_back(child);
            return CXChildVisit_Continue;
        },
        &children);
    return children;
}

Cursors argumentsOf(CXCursor cursor)
{
    Cursors arguments(std::max(0, clang_Cursor_getNumArguments(cursor)));
    for (unsigned at = 0; at < arguments.size(); ++at)
        arguments[at] = clang_Cursor_getArgument(cursor, at);
    return arguments;
}

CXCursor ignoringParens(CXCursor expression)
{
    if (expression.kind != CXCursor_ParenExpr && expression.kind != CXCursor_UnexposedExpr)
        return expression;
    const Cursors inner = childrenOf(expression);
    return inner.size() == 1 ? ignoringParens(inner.front()) : expression;
}

std::optional<CXCursor> variableIn(CXCursor expression)
{
    const CXCursor name = ignoringParens(expression);
    const CXCursor declaration = clang_getCursorReferenced(name);
    return name.kind == CXCursor_DeclRefExpr && isVariable(declaration) ? std::optional(declaration)
                                                                        : std::nullopt;
}

void forEachIn(CXCursor cursor, const std::function<void(CXCursor)>& visit)
{
    visit(cursor);
    for (const CXCursor& child : childrenOf(cursor))
        forEachIn(child, visit);
}

void blank(std::string& text, unsigned begin, unsigned end)
{
    std::replace_if(
        text.begin() + begin, text.begin() + end, [](char c) { return c != '\n'; }, ' ');
}

} // namespace tilescope::inline parse::c
