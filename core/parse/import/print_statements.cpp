// The part of Printer that writes statements.

#include "core/base/text.h"
#include "core/parse/import/printer.h"
#include "core/parse/import/types.h"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace tilescope::inline parse::c {
namespace {

using Keep = Slice::Keep;

bool isLoopJump(CXCursor code)
{
    return code.kind == CXCursor_BreakStmt || code.kind == CXCursor_ContinueStmt;
}

std::string terminated(const std::string& expression)
{
    return expression.empty() ? "" : expression + ";";
}

/// `first` and then `second`, as one statement.
std::string inBraces(const std::string& first, const std::string& second)
{
    if (first.empty())
        return second;
    return second.starts_with('{') ? "{ " + first + second.substr(1)
                                   : "{ " + first + " " + second + " }";
}

} // namespace

std::string Printer::kernelMark(CXCursor code)
{
    return fmt::format("\n#pragma kernel{}{}", m_usesInputs ? "(inputs)" : "", lineBreakAt(code));
}

std::string Printer::lineBreakAt(CXCursor code)
{
    const Extent extent = extentOf(code);
    const std::string& source = m_program.unitOf(code).codeOf(extent.file);
    const std::size_t start = source.rfind('\n', extent.begin) + 1;
    return "\n" + m_listing.markOf(extent) +
           source.substr(start, source.find_first_not_of(" \t", start) - start);
}

std::string Printer::targetCall()
{
    const Stage& stage = *m_frame.stage;
    const Call call = callOf(stage.ancestors.back());
    if (&stage != &m_route->stages.back()) {
        const Stage& next = *(&stage + 1);
        return callText(call, next.function, stageName(next), parametersOf(next)) + ";";
    }
    const CXType result = clang_getCursorResultType(m_route->kernel);
    const std::string text =
        callText(call, m_route->kernel, m_kernelName, parametersOf(m_route->kernel));
    if (!isNumber(result) || isReference(result))
        return kernelMark(call.code) + text + ";";
    return kernelMark(call.code) + fmt::format("{{ {} {} = {}; }}", scalarName(result),
                                               m_listing.unusedName("result"), text);
}

std::string Printer::towardKernel(std::size_t depth)
{
    const Cursors& ancestors = m_frame.stage->ancestors;
    const CXCursor code = ancestors[depth];
    if (depth + 1 == ancestors.size())
        return targetCall();
    if (code.kind == CXCursor_CompoundStmt)
        return block(code);
    if (code.kind == CXCursor_IfStmt && m_frame.slice->keepOf(code) == Keep::All)
        return controlStatement(code);
    if (code.kind == CXCursor_CXXForRangeStmt &&
        m_frame.slice->keepOf(childrenOf(code).front()) == Keep::All)
        return rangeFor(code, true);
    const auto first = m_program.firstClauseOf(code);
    const bool isAfterFirst = first && extentOf(*first).end < extentOf(ancestors[depth + 1]).begin;
    const std::string before = code.kind == CXCursor_DeclStmt ? declarations(code, true)
                               : isAfterFirst                 ? statement(*first)
                                                              : "";
    const bool isLast = depth + 2 == ancestors.size();
    const bool isRegion = m_frame.stage == &m_route->stages.back() && !m_route->region.empty();
    return inBraces(before,
                    isLast && isRegion ? statement(ancestors.back()) : towardKernel(depth + 1));
}

std::string Printer::block(CXCursor code)
{
    const Unit& unit = m_program.unitOf(code);
    const Extent extent = extentOf(code);
    const std::string& source = unit.codeOf(extent.file);
    const std::vector<Extent> lost = m_program.lostCodeIn(code);
    if (!lost.empty() && m_frame.slice->keeps.empty())
        throw m_program.errorAt(code, lost.front());
    std::string text = "{";
    unsigned at = extent.begin + 1;
    bool wasKept = true;
    std::string lineBreak;
    // A comment goes with the statement on its line, or else with the one below it.
    const auto appendGap = [&](unsigned end, bool isKept) {
        const unsigned lineEnd = std::min<std::size_t>(source.find('\n', at), end);
        const bool hasLostCode = std::ranges::any_of(
            lost, [&](const Extent& one) { return at <= one.begin && one.begin < end; });
        if (lineEnd < end)
            lineBreak = m_listing.copy(unit, extent.file, source.rfind('\n', end - 1),
                                       source.rfind('\n', end - 1) + 1) +
                        std::string(end - source.rfind('\n', end - 1) - 1, ' ');
        if (wasKept && !hasLostCode)
            text += m_listing.copy(unit, extent.file, at, lineEnd);
        if (isKept)
            text += lineEnd < end && !hasLostCode ? m_listing.copy(unit, extent.file, lineEnd, end)
                                                  : lineBreak;
        if (isKept)
            lineBreak.clear();
        wasKept = isKept;
    };
    for (const CXCursor& child : childrenOf(code)) {
        if (!extent.holds(extentOf(child)))
            refuse("text", "#include", extent);
        const std::string printed = child.kind == CXCursor_NullStmt ? "" : statement(child);
        appendGap(std::max(at, extentOf(child).begin), !printed.empty());
        text += printed;
        at = std::max(at, m_program.statementExtentOf(child).end);
    }
    appendGap(extent.end - 1, true);
    return text + "}";
}

std::string Printer::controlStatement(CXCursor code)
{
    const Cursors branches = m_program.branchesOf(code);
    const Cursors children = childrenOf(code);
    // Macros use `do { ... } while (0)` as a block.
    if (code.kind == CXCursor_DoStmt && integerOf(children.back()) == 0 &&
        !anyIn(code, isLoopJump)) {
        const std::string body = statement(children.front());
        const bool isOneCall =
            std::ranges::count(body, ';') == 1 && std::ranges::count(body, '{') == 1 &&
            body.find_first_of("=\n") == std::string::npos && body.find('(') != std::string::npos;
        return isOneCall ? trimmedText(body.substr(1, body.size() - 2)) : body;
    }
    const bool declaresInTest =
        code.kind != CXCursor_ForStmt && children.size() > branches.size() + 1;
    if (declaresInTest)
        refuse("text", std::string(m_program.textOf(children.front())), extentOf(code));
    Pieces pieces;
    for (const CXCursor& child : children) {
        if (std::ranges::count(branches, extentOf(child), extentOf) == 0) {
            refuseIfBroken(child);
            pieces.emplace_back(extentOf(child), child.kind == CXCursor_DeclStmt
                                                     ? declarations(child, false)
                                                     : value(child));
            continue;
        }
        const std::string printed = statement(child);
        const bool needsBraces = printed.empty() || printed.starts_with("\n#pragma");
        pieces.emplace_back(m_program.statementExtentOf(child),
                            needsBraces ? "{" + printed + "}" : printed);
    }
    return spliced(code, m_program.statementExtentOf(code), pieces);
}

std::string Printer::liveBranches(CXCursor code, const Cursors& live)
{
    std::string text = live.empty() ? "" : statement(live.front());
    // The other branch is gone, so a slider must not choose it.
    if (m_program.isIfConstexpr(code) && !m_frame.templateNames.empty()) {
        const CXCursor test = childrenOf(code).front();
        const auto isParameter = [&](const std::string& name) {
            return m_frame.templateNames.contains(name);
        };
        if (std::ranges::any_of(namesIn(m_program.textOf(test)), isParameter))
            text = inBraces(fmt::format("static_assert({}{});", integerOf(test) == 0 ? "!" : "",
                                        integerOf(test) == 0 ? enclosed(value(test)) : value(test)),
                            text);
    }
    return text;
}

std::string Printer::rangeFor(CXCursor code, bool isFirstOnly)
{
    const Cursors children = childrenOf(code);
    const CXCursor item = children.front();
    const CXCursor range = children.at(1);
    const CXType type = plainType(typeOf(range));
    refuseIfBroken(range);
    const bool isKnown = isArray(type) || isStd(type, "array") || isStd(type, "vector");
    if (!isKnown || m_finder.of(range, m_frame.function).writes() ||
        ignoringParens(range).kind == CXCursor_InitListExpr)
        refuse("range", std::string(m_program.textOf(range)), extentOf(range));
    std::string object = enclosed(expression(range));
    std::string before;
    // The range is evaluated once.
    if (ignoringParens(range).kind == CXCursor_CallExpr) {
        const std::string name = m_listing.unusedName(localName(item) + "_range");
        before =
            (isArray(type) ? decayed(type, name, range) : declared(type, name, range, {})).text() +
            " = " + unenclosed(object) + ";";
        object = name;
    }
    const std::string index = isFirstOnly ? "0" : m_listing.unusedName(localName(item) + "_at");
    const auto named = variableIn(range);
    Cursors written = named ? writtenExtentsOf(*named) : Cursors();
    const std::string length =
        isStd(type, "vector") ? memberOf(object, "size") : lengthText(type, written, range);
    const std::string element =
        isRows(type)
            ? rowOf(type, object, index, range)
            : fmt::format("{}[{}]", isArray(type) ? object : memberOf(object, "data"), index);
    const Declared own = variable(item, localName(item), element);
    const std::string printed = statement(children.back());
    const std::string body = inBraces(own.text() + ";" + own.then, printed);
    return inBraces(before, isFirstOnly ? body
                                        : fmt::format("for (size_t {0} = 0; {0} < {1}; {0}++) {2}",
                                                      index, length, body));
}

std::string Printer::returnStatement(CXCursor code)
{
    const Cursors operands = childrenOf(code);
    const CXType result = clang_getCursorResultType(m_frame.function);
    if (m_frame.function.kind == CXCursor_Constructor)
        return "return " + m_self + ";";
    const bool isMain = nameOf(m_frame.function) == "main";
    if (operands.empty() || m_frame.stage != nullptr || isStateless(result) ||
        plainType(result).kind == CXType_Void)
        return inBraces(operands.empty() ? "" : terminated(effectsText(operands.front())),
                        isMain ? "return 0;" : "return;");
    const std::string text = value(operands.front());
    if (isReference(result))
        return "return " + (isArray(result) ? text : unenclosed(addressOf(text))) + ";";
    const CXCursor from = ignoringCopies(operands.front());
    const auto named = variableIn(from);
    const bool isFresh =
        named ? named->kind == CXCursor_VarDecl && !isStatic(*named) && !isReference(typeOf(*named))
              : from.kind == CXCursor_CallExpr &&
                    !isReference(clang_getCursorResultType(callOf(from).function));
    if (!isArray(result) || isFresh)
        return "return " + text + ";";
    const std::string copy = m_listing.unusedName("result");
    return fmt::format("{{ {0} = ({1})malloc({2}); memcpy({3}, {4}, {2}); return {3}; }}",
                       decayed(result, copy, code).text(), decayed(result, "", code).text(),
                       bytesText(result, code), copy, text);
}

std::string Printer::keptStatement(CXCursor code)
{
    if (code.kind == CXCursor_DeclStmt)
        return declarations(code, true);
    const Keep keep = m_frame.slice->keepOf(code);
    if (keep == Keep::Nothing)
        return {};
    if (code.kind == CXCursor_CompoundStmt)
        return block(code);
    if (const auto live = m_program.liveBranchesOf(code))
        return liveBranches(code, *live);
    const Cursors children = childrenOf(code);
    if (code.kind == CXCursor_IfStmt && keep == Keep::Effects)
        return terminated(effectsText(children.front()));
    if (code.kind == CXCursor_CXXTryStmt)
        return statement(children.front());
    if (code.kind == CXCursor_CXXForRangeStmt)
        return rangeFor(code, false);
    // A statement with attributes, of which only `#pragma unroll` is of use.
    if (code.kind == CXCursor_UnexposedStmt && !children.empty() &&
        !m_program.textOf(code).starts_with('#'))
        return statement(children.back());
    if (!m_program.branchesOf(code).empty())
        return controlStatement(code);
    refuseIfBroken(code);
    if (code.kind == CXCursor_ReturnStmt)
        return returnStatement(code);
    if (clang_isExpression(code.kind) != 0) {
        const auto assigns = assignedIn(m_program, code);
        if (assigns && m_frame.slice->declaredLater.contains(idOf(*assigns)))
            return scalarName(typeOf(*assigns)) + " " + terminated(value(code));
        if (m_frame.slice->keeps.empty() || (assigns && keep == Keep::All))
            return terminated(value(code));
        return terminated(effectsText(assigns ? children.back() : code));
    }
    if (code.kind == CXCursor_NullStmt)
        return ";";
    if (!isLoopJump(code) && code.kind != CXCursor_GotoStmt)
        refuse(code.kind == CXCursor_GCCAsmStmt ? "asm" : "text",
               std::string(m_program.textOf(code).substr(0, 40)), extentOf(code));
    return terminated(std::string(m_program.textOf(code)));
}

std::string Printer::statement(CXCursor code)
{
    if (m_frame.stage == nullptr)
        return keptStatement(code);
    const Extent extent = extentOf(code);
    const Cursors none;
    const Cursors& region = m_frame.stage == &m_route->stages.back() ? m_route->region : none;
    if (m_frame.purpose != Purpose::Kernel && std::ranges::count(region, extent, extentOf) > 0) {
        const Purpose outer = std::exchange(m_frame.purpose, Purpose::Kernel);
        const std::string text = keptStatement(code);
        m_frame.purpose = outer;
        if (region.size() == 1 && (isLoop(code) || code.kind == CXCursor_IfStmt) && !text.empty())
            return kernelMark(code) + text;
        const std::string margin = lineBreakAt(code);
        return (extent == extentOf(region.front()) ? kernelMark(code) + "{" + margin : "") + text +
               (extent == extentOf(region.back()) ? margin + "}" : "");
    }
    const Cursors& ancestors = m_frame.stage->ancestors;
    const auto found = std::ranges::find(ancestors, extent, extentOf);
    const bool leadsThere = found != ancestors.end() && m_frame.purpose != Purpose::Kernel;
    return leadsThere ? towardKernel(found - ancestors.begin()) : keptStatement(code);
}

} // namespace tilescope::inline parse::c
