// The part of Program that reads from the text what libclang's C API does not tell.

#include "core/base/text.h"
#include "core/parse/import/program.h"
#include "core/parse/import/types.h"

#include <algorithm>

namespace tilescope::inline parse::c {
namespace {

bool endsWithStatement(CXCursor statement)
{
    return statement.kind == CXCursor_IfStmt || statement.kind == CXCursor_SwitchStmt ||
           statement.kind == CXCursor_CaseStmt || statement.kind == CXCursor_DefaultStmt ||
           statement.kind == CXCursor_LabelStmt || statement.kind == CXCursor_UnexposedStmt ||
           (isLoop(statement) && statement.kind != CXCursor_DoStmt);
}

std::optional<long long> compared(const std::string& sign, long long left, long long right)
{
    const std::map<std::string_view, long long> results{
        {"<", left < right},   {"<=", left <= right}, {">", left > right}, {">=", left >= right},
        {"==", left == right}, {"!=", left != right}, {"+", left + right}, {"-", left - right}};
    const auto found = results.find(sign);
    return found == results.end() ? std::nullopt : std::optional(found->second);
}

/// The position after the statement whose first word is at `at`.
std::size_t afterStatement(const std::vector<Word>& words, std::size_t at)
{
    const std::string first = words.at(at).text;
    const bool hasHead = first == "if" || first == "for" || first == "while" || first == "switch";
    const std::string last = hasHead ? ")" : first == "{" ? "}" : ";";
    for (int depth = 0;; ++at) {
        const std::string& text = words.at(at).text;
        depth += text == "(" || text == "{" ? 1 : text == ")" || text == "}" ? -1 : 0;
        if (depth == 0 && text == last)
            break;
    }
    at = hasHead ? afterStatement(words, at + 1) : at + 1;
    return first == "if" && words.at(at).text == "else" ? afterStatement(words, at + 1) : at;
}

bool readsCommandLine(CXCursor code)
{
    return code.kind == CXCursor_DeclRefExpr && isArgumentCount(clang_getCursorReferenced(code));
}

} // namespace

bool isArgumentCount(CXCursor variable)
{
    if (variable.kind != CXCursor_ParmDecl || !isInteger(typeOf(variable)))
        return false;
    return nameOf(variable) == "argc" || nameOf(clang_getCursorSemanticParent(variable)) == "main";
}

std::string_view Program::textOf(CXCursor cursor) const
{
    const Extent extent = extentOf(cursor);
    const std::string_view text = unitOf(cursor).codeOf(extent.file);
    return extent.end > text.size() ? "" : text.substr(extent.begin, extent.end - extent.begin);
}

std::string Program::operatorOf(CXCursor operation) const
{
    const bool isOperation = operation.kind == CXCursor_UnaryOperator ||
                             operation.kind == CXCursor_BinaryOperator ||
                             operation.kind == CXCursor_CompoundAssignOperator;
    const Cursors operands = isOperation ? childrenOf(operation) : Cursors();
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
    const auto words = gap.begin < gap.end ? unitOf(operation).wordsIn(gap) : std::vector<Word>();
    return words.empty() ? "" : words.front().text;
}

Extent Program::statementExtentOf(CXCursor statement) const
{
    Extent extent = extentOf(statement);
    // An instance of a template lacks the branch that it discards.
    if (isIfConstexpr(statement)) {
        const Unit& unit = unitOf(statement);
        extent.end = unit.codeOf(extent.file).size();
        const std::vector<Word> words = unit.wordsIn(extent);
        extent.end = words.at(afterStatement(words, 0) - 1).extent.end;
        return extent;
    }
    if (const Cursors children = childrenOf(statement);
        endsWithStatement(statement) && !children.empty()) {
        extent.end = std::max(extent.end, statementExtentOf(children.back()).end);
    } else if (statement.kind != CXCursor_CompoundStmt && statement.kind != CXCursor_DeclStmt &&
               statement.kind != CXCursor_NullStmt) {
        const std::string& text = unitOf(statement).codeOf(extent.file);
        std::size_t next = text.find_first_not_of(" \t\r\n", extent.end);
        while (next != std::string::npos && text[next] == '/') {
            const std::string_view end = text[next + 1] == '*' ? "*/" : "\n";
            next = std::min(text.find(end, next + 2), text.size());
            next = text.find_first_not_of(" \t\r\n", next + end.size());
        }
        if (next != std::string::npos && text[next] == ';')
            extent.end = next + 1;
    }
    return extent;
}

Cursors Program::branchesOf(CXCursor statement) const
{
    const Cursors children = childrenOf(statement);
    if (children.empty() || !(endsWithStatement(statement) || isLoop(statement)))
        return {};
    if (statement.kind == CXCursor_DoStmt)
        return {children.front()};
    if (statement.kind == CXCursor_IfStmt && children.size() > 2) {
        const CXCursor before = children[children.size() - 2];
        Extent gap = extentOf(before);
        gap.begin = gap.end;
        gap.end = extentOf(children.back()).begin;
        if (std::ranges::count(unitOf(statement).wordsIn(gap), "else", &Word::text) > 0)
            return {before, children.back()};
    }
    return {children.back()};
}

std::optional<CXCursor> Program::firstClauseOf(CXCursor loop) const
{
    if (loop.kind != CXCursor_ForStmt)
        return std::nullopt;
    const CXCursor first = childrenOf(loop).front();
    Extent before = extentOf(loop);
    before.end = extentOf(first).begin;
    const bool isFirst = std::ranges::count(unitOf(loop).wordsIn(before), ";", &Word::text) == 0;
    return isFirst ? std::optional(first) : std::nullopt;
}

std::vector<Extent> Program::lostCodeIn(CXCursor block) const
{
    const Unit& unit = unitOf(block);
    std::vector<Extent> lost;
    if (unit.errors().empty())
        return lost;
    Extent gap = extentOf(block);
    const auto checkUpTo = [&](unsigned end) {
        gap.end = std::max(gap.begin, end);
        const std::string& text = unit.codeOf(gap.file);
        std::vector<Word> words = unit.wordsIn(gap);
        std::erase_if(words, [&](const Word& word) {
            const std::size_t line = text.rfind('\n', word.extent.begin) + 1;
            return text[word.extent.begin] == ' ' ||
                   text[text.find_first_not_of(" \t", line)] == '#';
        });
        const auto isName = [](const Word& word) { return isNamePart(word.text.front()); };
        if (const auto first = std::ranges::find_if(words, isName); first != words.end()) {
            lost.push_back(words.front().extent);
            lost.back().end = words.back().extent.end;
        }
    };
    ++gap.begin;
    for (const CXCursor& statement : childrenOf(block)) {
        checkUpTo(extentOf(statement).begin);
        gap.begin = statementExtentOf(statement).end;
    }
    checkUpTo(extentOf(block).end - 1);
    return lost;
}

bool Program::isBroken(CXCursor code) const
{
    const std::vector<CompileError>& errors = unitOf(code).errors();
    if (errors.empty())
        return false;
    Extent extent = extentOf(code);
    // Clang drops an initialiser that has an error.
    if (const std::string& text = unitOf(code).codeOf(extent.file); code.kind == CXCursor_VarDecl)
        extent.end = std::min(text.find(';', extent.end), text.size());
    const auto isInvalid = [](CXCursor part) {
        const CXCursor declaration = clang_getCursorReferenced(part);
        return typeOf(part).kind == CXType_Dependent ||
               (!isNull(declaration) && clang_isInvalidDeclaration(declaration) != 0);
    };
    return std::ranges::any_of(errors, [&](auto& error) { return extent.holds(error.place); }) ||
           anyIn(code, isInvalid);
}

Refusal Program::errorAt(CXCursor code, const Extent& extent) const
{
    const std::vector<CompileError>& errors = unitOf(code).errors();
    const auto isInside = [&](const CompileError& error) {
        return extent.holds(error.place) ||
               (error.place.file == extent.file && error.place.line == extent.line);
    };
    const auto isMissing = [](const CompileError& error) { return !error.missingHeader.empty(); };
    auto blamed = std::ranges::find_if(errors, isInside);
    // A name that is not declared is most likely that of a missing header.
    const bool lacksName = blamed == errors.end() || hasWord(blamed->text, "undeclared") ||
                           hasWord(blamed->text, "unknown");
    if (const auto header = std::ranges::find_if(errors, isMissing);
        header != errors.end() && lacksName)
        return {{"header", header->missingHeader, header->place}};
    if (blamed == errors.end())
        blamed = errors.begin();
    return {{"compile", blamed->text, blamed->place}};
}

std::optional<long long> Program::valueWithoutArguments(CXCursor expression) const
{
    const CXCursor code = ignoringCasts(expression);
    if (readsCommandLine(code))
        return 1;
    if (code.kind == CXCursor_CallExpr && nameOf(code).starts_with("getopt"))
        return -1;
    if (code.kind == CXCursor_CallExpr && nameOf(code) == "checkCmdLineFlag")
        return 0;
    const std::string sign = operatorOf(code);
    const Cursors operands = sign.empty() ? Cursors() : childrenOf(code);
    if (operands.empty() || !anyIn(code, readsCommandLine))
        return integerOf(code);
    const auto left = valueWithoutArguments(operands.front());
    const auto right = valueWithoutArguments(operands.back());
    if (sign == "=")
        return right;
    if (sign == "!")
        return left ? std::optional<long long>(*left == 0) : std::nullopt;
    if (const bool decider = sign == "||"; decider || sign == "&&") {
        if (left && (*left != 0) == decider)
            return decider;
        return left && right ? std::optional<long long>(*right != 0) : std::nullopt;
    }
    return left && right && operands.size() == 2 ? compared(sign, *left, *right) : std::nullopt;
}

std::optional<bool> Program::truthWithoutArguments(CXCursor test) const
{
    const auto value = anyIn(test, readsCommandLine) ? valueWithoutArguments(test) : std::nullopt;
    return value ? std::optional(*value != 0) : std::nullopt;
}

std::optional<Cursors> Program::liveBranchesOf(CXCursor statement) const
{
    if (statement.kind != CXCursor_IfStmt && !isLoop(statement))
        return std::nullopt;
    const Cursors children = childrenOf(statement);
    const Cursors branches = branchesOf(statement);
    if (isLoop(statement)) {
        // Such a loop goes through the options, and there are none.
        const bool isOverOptions =
            statement.kind != CXCursor_DoStmt &&
            std::any_of(children.begin(), children.end() - 1,
                        [](CXCursor clause) { return anyIn(clause, readsCommandLine); });
        return isOverOptions ? std::optional(Cursors()) : std::nullopt;
    }
    std::optional<bool> truth = truthWithoutArguments(children.front());
    if (!truth && isIfConstexpr(statement))
        truth = integerOf(children.front()).value_or(0) != 0;
    if (!truth)
        return std::nullopt;
    return *truth ? Cursors{branches.front()} : Cursors(branches.begin() + 1, branches.end());
}

bool Program::isIfConstexpr(CXCursor statement) const
{
    return statement.kind == CXCursor_IfStmt &&
           trimmedText(textOf(statement).substr(2, 32)).starts_with("constexpr");
}

} // namespace tilescope::inline parse::c
