#include "core/parse/import/cursors.h"

#include "core/parse/import/headers.h"

#include <algorithm>

namespace tilescope::inline parse::c {

std::string takeString(CXString text)
{
    const char* characters = clang_getCString(text);
    std::string copy = characters != nullptr ? characters : "";
    clang_disposeString(text);
    return copy;
}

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

std::string nameOf(CXCursor cursor)
{
    return takeString(clang_getCursorSpelling(cursor));
}

std::string qualifiedNameOf(CXCursor declaration)
{
    std::string name = nameOf(declaration);
    for (CXCursor outer = clang_getCursorSemanticParent(declaration);
         clang_isDeclaration(outer.kind) != 0 && !isFunction(outer);
         outer = clang_getCursorSemanticParent(outer)) {
        // Newer versions of Clang describe a class that has no name in parentheses.
        if (const std::string part = nameOf(outer); !part.empty() && !part.ends_with(')'))
            name.insert(0, part + "::");
    }
    return name;
}

std::string idOf(CXCursor declaration)
{
    const bool isLocal = isVariable(declaration) && !isGlobal(declaration);
    if (!isLocal)
        if (std::string id = takeString(clang_getCursorUSR(declaration)); !id.empty())
            return id;
    const Extent place = nameExtentOf(declaration);
    return place.file + ":" + std::to_string(place.begin);
}

CXCursor patternOf(CXCursor function)
{
    const CXCursor pattern = clang_getSpecializedCursorTemplate(function);
    return isNull(pattern) ? function : pattern;
}

bool isNull(CXCursor cursor)
{
    return clang_Cursor_isNull(cursor) != 0 || clang_isInvalid(cursor.kind) != 0;
}

bool isInLibrary(CXCursor cursor)
{
    return clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)) != 0 ||
           nameExtentOf(cursor).file.starts_with(kHeaderFolder);
}

bool isVariable(CXCursor cursor)
{
    // The C API has no kinds for a structured binding and its names.
    return cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_ParmDecl ||
           (cursor.kind == CXCursor_UnexposedDecl &&
            clang_getCursorType(cursor).kind != CXType_Invalid);
}

bool isStatic(CXCursor variable)
{
    return clang_Cursor_hasVarDeclGlobalStorage(variable) == 1;
}

bool isGlobal(CXCursor variable)
{
    return isStatic(variable) && !isFunction(clang_getCursorSemanticParent(variable)) &&
           !hasAttribute(variable, CXCursor_CUDASharedAttr);
}

bool isLocalTo(CXCursor variable, CXCursor function)
{
    // The extent of a generic lambda's instance is wrong.
    return !isNull(function) &&
           (extentOf(function).holds(extentOf(variable)) ||
            nameExtentOf(clang_getCursorSemanticParent(variable)) == nameExtentOf(function));
}

bool isFunction(CXCursor cursor)
{
    return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_CXXMethod ||
           cursor.kind == CXCursor_Constructor || cursor.kind == CXCursor_Destructor ||
           cursor.kind == CXCursor_ConversionFunction || cursor.kind == CXCursor_FunctionTemplate;
}

bool hasObject(CXCursor function)
{
    return (function.kind == CXCursor_CXXMethod || function.kind == CXCursor_ConversionFunction) &&
           clang_CXXMethod_isStatic(function) == 0;
}

bool isLoop(CXCursor statement)
{
    return statement.kind == CXCursor_ForStmt || statement.kind == CXCursor_WhileStmt ||
           statement.kind == CXCursor_DoStmt || statement.kind == CXCursor_CXXForRangeStmt;
}

bool isCast(CXCursor expression)
{
    return expression.kind == CXCursor_CStyleCastExpr ||
           expression.kind == CXCursor_CXXStaticCastExpr ||
           expression.kind == CXCursor_CXXReinterpretCastExpr ||
           expression.kind == CXCursor_CXXConstCastExpr ||
           expression.kind == CXCursor_CXXFunctionalCastExpr;
}

bool hasAttribute(CXCursor declaration, CXCursorKind attribute)
{
    return (clang_Cursor_hasAttrs(declaration) != 0 ||
            declaration.kind == CXCursor_FunctionTemplate) &&
           std::ranges::count(childrenOf(declaration), attribute, &CXCursor::kind) > 0;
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

Cursors operandsOf(CXCursor cursor)
{
    Cursors operands = childrenOf(cursor);
    std::erase_if(operands, [](CXCursor child) { return clang_isExpression(child.kind) == 0; });
    return operands;
}

Cursors argumentsOf(CXCursor cursor)
{
    Cursors arguments(std::max(0, clang_Cursor_getNumArguments(cursor)));
    for (unsigned at = 0; at < arguments.size(); ++at)
        arguments[at] = clang_Cursor_getArgument(cursor, at);
    return arguments;
}

std::optional<CXCursor> bodyOf(CXCursor function)
{
    const Cursors children = childrenOf(function);
    const auto body = std::ranges::find(children, CXCursor_CompoundStmt, &CXCursor::kind);
    return body == children.end() ? std::nullopt : std::optional(*body);
}

std::optional<CXCursor> initialiserOf(CXCursor variable)
{
    if (variable.kind == CXCursor_FieldDecl) {
        // The other expressions in a field's declaration are the extents of its type.
        const Cursors operands = operandsOf(variable);
        const bool hasValue = !operands.empty() &&
                              extentOf(operands.back()).end == extentOf(variable).end &&
                              clang_Cursor_isBitField(variable) == 0 &&
                              extentOf(operands.back()).end > nameExtentOf(variable).end;
        return hasValue ? std::optional(operands.back()) : std::nullopt;
    }
    const CXCursor value = clang_Cursor_getVarDeclInitializer(variable);
    return isNull(value) ? std::nullopt : std::optional(value);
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

CXCursor ignoringParens(CXCursor expression)
{
    if (expression.kind != CXCursor_ParenExpr && expression.kind != CXCursor_UnexposedExpr)
        return expression;
    const Cursors inner = childrenOf(expression);
    return inner.size() == 1 ? ignoringParens(inner.front()) : expression;
}

CXCursor ignoringCasts(CXCursor expression)
{
    const CXCursor plain = ignoringParens(expression);
    const Cursors operands = isCast(plain) ? operandsOf(plain) : Cursors();
    return operands.empty() ? plain : ignoringCasts(operands.back());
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

bool anyIn(CXCursor cursor, const std::function<bool(CXCursor)>& test)
{
    return test(cursor) || std::ranges::any_of(childrenOf(cursor),
                                               [&](CXCursor child) { return anyIn(child, test); });
}

bool isDefaultArgument(CXCursor argument)
{
    return argument.kind == CXCursor_UnexposedExpr && extentOf(argument).file.empty();
}

Call callOf(CXCursor expression)
{
    Call call{expression, clang_getCursorReferenced(expression), {}, {}, argumentsOf(expression)};
    const Cursors operands = operandsOf(expression);
    const bool constructs =
        call.function.kind == CXCursor_Constructor ||
        operands.size() <=
            call.arguments.size() - std::ranges::count_if(call.arguments, isDefaultArgument);
    if (!constructs) {
        call.callee = ignoringParens(operands.front());
        const bool isMember = call.callee->kind == CXCursor_MemberRefExpr &&
                              isFunction(clang_getCursorReferenced(*call.callee)) &&
                              clang_getCursorType(*call.callee).kind != CXType_Record;
        if (isMember) {
            // The other operands of `object.f<4>` are template arguments, after the name.
            const Cursors inner = operandsOf(*call.callee);
            const auto isObject = [&](CXCursor part) {
                return extentOf(part).begin == extentOf(*call.callee).begin;
            };
            if (const auto object = std::ranges::find_if(inner, isObject); object != inner.end())
                call.object = *object;
        } else if (hasObject(call.function) && !call.arguments.empty()) {
            call.callee.reset();
            call.object = call.arguments.front();
            call.arguments.erase(call.arguments.begin());
        } else if (operands.size() > 1 && ignoringParens(operands[1]).kind == CXCursor_CallExpr) {
            const std::string name = nameOf(ignoringParens(operands[1]));
            if (name == "cudaConfigureCall" || name == "__cudaPushCallConfiguration")
                call.launch = ignoringParens(operands[1]);
        }
    }
    const Cursors parameters = argumentsOf(call.function);
    for (std::size_t at = 0; at < std::min(parameters.size(), call.arguments.size()); ++at)
        if (isDefaultArgument(call.arguments[at]))
            call.arguments[at] = initialiserOf(parameters[at]).value_or(call.arguments[at]);
    return call;
}

} // namespace tilescope::inline parse::c
