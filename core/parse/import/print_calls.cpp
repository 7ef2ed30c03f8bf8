// The part of Printer that writes calls.

#include "core/base/text.h"
#include "core/parse/import/headers.h"
#include "core/parse/import/library.h"
#include "core/parse/import/printer.h"
#include "core/parse/import/types.h"

#include <algorithm>
#include <fmt/format.h>

namespace tilescope::inline parse::c {
namespace {

/// The one expression that a function's body returns or evaluates.
std::optional<CXCursor> onlyExpressionOf(CXCursor definition)
{
    const Cursors statements = childrenOf(*bodyOf(definition));
    if (statements.size() != 1 || definition.kind == CXCursor_Constructor)
        return std::nullopt;
    const CXCursor only = statements.front();
    if (only.kind == CXCursor_ReturnStmt)
        return childrenOf(only).front();
    return clang_isExpression(only.kind) != 0 ? std::optional(only) : std::nullopt;
}

/// PolyBench writes each extent as `(N + 0)`.
std::string withoutZeroPadding(std::string text)
{
    for (std::size_t at = 0; (at = text.find(" + 0)")) != std::string::npos;) {
        const std::size_t open = text.rfind('(', at);
        const std::string length = enclosed(text.substr(open + 1, at - open - 1));
        text.replace(open, at + std::string_view(" + 0)").size() - open, length);
    }
    return text;
}

} // namespace

bool isRow(CXCursor expression)
{
    const CXCursor code = ignoringParens(expression);
    if (code.kind != CXCursor_CallExpr || !isStd(typeOf(code), "vector"))
        return false;
    const Call call = callOf(code);
    return call.object &&
           (nameOf(call.function) == "operator[]" || nameOf(call.function) == "at") &&
           isRows(typeOf(clang_getCursorSemanticParent(call.function)));
}

std::vector<TemplateInteger> templateIntegersOf(CXCursor function)
{
    std::vector<TemplateInteger> integers;
    if (isInLibrary(function) || clang_Cursor_getNumTemplateArguments(function) <= 0)
        return integers;
    // An explicit specialization has no parameters.
    const CXCursor pattern = clang_getCursorDefinition(patternOf(function));
    const auto body = bodyOf(function);
    if (isNull(pattern) || !body || !extentOf(pattern).holds(extentOf(*body)))
        return integers;
    unsigned at = 0;
    for (const CXCursor& one : childrenOf(pattern)) {
        if (one.kind == CXCursor_NonTypeTemplateParameter && !nameOf(one).empty() &&
            clang_Cursor_getTemplateArgumentKind(function, at) == CXTemplateArgumentKind_Integral) {
            const long long value = clang_Cursor_getTemplateArgumentValue(function, at);
            integers.push_back({one, scalarName(typeOf(one)) == "bool" ? value != 0 : value});
        }
        at += one.kind == CXCursor_NonTypeTemplateParameter ||
                      one.kind == CXCursor_TemplateTypeParameter ||
                      one.kind == CXCursor_TemplateTemplateParameter
                  ? 1
                  : 0;
    }
    return integers;
}

std::string Printer::converted(CXCursor argument, CXType type)
{
    const std::string from = scalarName(typeOf(ignoringParens(argument)));
    const std::string to = scalarName(type);
    // Sizes and subscripts only get wider.
    const bool isSame = from == to || from.empty() || to.empty() ||
                        (to.ends_with("long") && isInteger(typeOf(ignoringParens(argument))));
    return isSame ? value(argument) : fmt::format("({}){}", to, enclosed(expression(argument)));
}

std::string Printer::objectText(const Call& call)
{
    if (!call.object)
        return m_frame.self;
    const std::string object = expression(*call.object);
    return isPointer(typeOf(*call.object)) ? dereferenced(object) : enclosed(object);
}

std::string Printer::templateArguments(const Call& call, CXCursor definition)
{
    const Cursors written = call.callee ? operandsOf(*call.callee) : Cursors();
    std::vector<std::string> arguments;
    for (const TemplateInteger& integer : templateIntegersOf(definition)) {
        const std::size_t at = arguments.size();
        const bool isWritten = at < written.size() && integerOf(written[at]) == integer.value;
        const std::string text = isWritten ? value(written[at]) : std::to_string(integer.value);
        arguments.push_back(text.find('>') == std::string::npos ? text : enclosed(text));
    }
    return arguments.empty() ? "" : "<" + joined(arguments, ", ") + ">";
}

std::string Printer::callText(const Call& call, CXCursor definition, const std::string& name,
                              const Cursors& parameters)
{
    const bool isTarget = m_frame.stage != nullptr &&
                          extentOf(call.code) == extentOf(m_frame.stage->ancestors.back());
    std::string text = name + templateArguments(call, definition);
    if (call.launch) {
        std::vector<std::string> sizes;
        for (const CXCursor& size : argumentsOf(*call.launch))
            if (!isDefaultArgument(size) && !isStateless(typeOf(size)))
                sizes.push_back(value(size));
        text += "<<<" + joined(sizes, ", ") + ">>>";
    }
    std::vector<std::string> arguments;
    if (hasObject(definition) && !isStateless(typeOf(clang_getCursorSemanticParent(definition))))
        arguments.push_back(unenclosed(objectText(call)));
    const Cursors all = argumentsOf(definition);
    for (std::size_t at = 0; at < call.arguments.size(); ++at) {
        const CXCursor argument = call.arguments[at];
        const std::string id = at < all.size() ? idOf(all[at]) : "";
        if (std::ranges::count(parameters, id, idOf) > 0)
            arguments.push_back(isTarget && m_hoisted.contains(id) ? m_hoisted.at(id)
                                                                   : value(argument));
        else if (!isTarget && m_finder.of(argument, m_frame.function).writes())
            refuse("text", std::string(m_program.textOf(argument)), extentOf(argument));
    }
    return text + "(" + joined(arguments, ", ") + ")";
}

std::optional<std::string> Printer::inlined(const Call& call, CXCursor definition)
{
    const auto only = onlyExpressionOf(definition);
    if (!only)
        return std::nullopt;
    // An argument must be evaluated once, unless nobody can tell.
    const auto isSafe = [&](CXCursor argument, const std::function<bool(CXCursor)>& isUse) {
        int uses = 0;
        forEachIn(*only, [&](CXCursor part) { uses += isUse(part) ? 1 : 0; });
        const Effects effects = m_finder.of(argument, m_frame.function);
        return uses == 1 ||
               !(effects.writes() || (uses > 1 && effects.readsElements && !isRow(argument)));
    };
    Frame frame{definition, m_frame.purpose, m_frame.isOnDevice};
    if (hasObject(definition) && !isStateless(typeOf(clang_getCursorSemanticParent(definition)))) {
        if (call.object && !isSafe(*call.object, [](CXCursor part) {
                return part.kind == CXCursor_CXXThisExpr || part.kind == CXCursor_MemberRefExpr;
            }))
            return std::nullopt;
        frame.self = objectText(call);
    }
    const Cursors parameters = argumentsOf(definition);
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        const std::string id = idOf(parameters[at]);
        const auto isUse = [&](CXCursor part) {
            return part.kind == CXCursor_DeclRefExpr && idOf(clang_getCursorReferenced(part)) == id;
        };
        if (isStateless(typeOf(parameters[at])) || !anyIn(*only, isUse))
            continue;
        if (!isSafe(call.arguments.at(at), isUse))
            return std::nullopt;
        frame.bindings[id] = enclosed(converted(call.arguments[at], typeOf(parameters[at])));
    }
    const FrameScope scope(*this, std::move(frame));
    const CXType result = clang_getCursorResultType(definition);
    return enclosed(isReference(result) ? value(*only) : converted(*only, result));
}

std::string Printer::builtInCall(const Call& call)
{
    const std::string name = builtInNameOf(call.function);
    if (name.ends_with("prefetch"))
        return "prefetch(" +
               unenclosed(dereferenced(expression(ignoringCasts(call.arguments.at(0))))) + ")";
    if (name == "expect" || name == "assume_aligned")
        return enclosed(expression(call.arguments.at(0)));
    if (name == "polybench_alloc_data")
        return withoutZeroPadding(fmt::format(
            "malloc({} * {})", enclosed(value(call.arguments.at(0))), value(call.arguments.at(1))));
    const Cursors parameters = argumentsOf(call.function);
    std::vector<std::string> arguments;
    for (const CXCursor& argument : argumentsOf(call.code)) {
        const std::size_t at = arguments.size();
        if (isDefaultArgument(argument))
            break;
        if (const auto byte =
                name.ends_with("emset") && at == 1 ? integerOf(argument) : std::nullopt;
            byte == 0) {
            arguments.emplace_back("0"); // Files often write 0.0f.
            continue;
        }
        // As in `std::min<long>(i, n)`.
        const bool converts = name == "std::min" || name == "std::max";
        const std::string to = converts ? scalarName(typeOf(parameters.at(at))) : "";
        arguments.push_back(converts && to != scalarName(typeOf(ignoringParens(argument)))
                                ? fmt::format("({}){}", to, enclosed(expression(argument)))
                                : value(argument));
    }
    return name + "(" + joined(arguments, ", ") + ")";
}

std::string Printer::libraryCall(const Call& call)
{
    const std::string name = qualifiedNameOf(call.function);
    const CXType owner = typeOf(clang_getCursorSemanticParent(call.function));
    if (isRow(call.code)) {
        note("rows", {}, call.code);
        return enclosed(
            rowOf(owner, objectText(call), enclosed(expression(call.arguments.at(0))), call.code));
    }
    if (isRows(owner))
        refuse("row", nameOf(call.function), extentOf(call.code));
    if (name.starts_with("__half::"))
        return "((float)" + objectText(call) + ")";
    switch (classify(call.function)) {
    case Callee::BuiltIn:
    case Callee::Exit:
        return builtInCall(call);
    case Callee::Ignored: {
        const std::string effects = effectsText(call.code);
        return effects.empty() ? "0" : "(" + effects + ", 0)";
    }
    case Callee::Timer:
        refuse("timer", name, extentOf(call.code));
    case Callee::Input:
        refuse("input", name, extentOf(call.code));
    case Callee::Unknown:
        break;
    }
    refuse(isInLibrary(call.function) || name.starts_with("__") || name.starts_with("_mm")
               ? "library"
               : "call",
           name, extentOf(call.code));
}

std::string Printer::call(CXCursor code)
{
    const Call call = callOf(code);
    const auto definition = m_program.writtenDefinitionOf(call.function);
    const std::string name = nameOf(call.function);
    if (const auto truth =
            name == "checkCmdLineFlag" ? m_program.truthWithoutArguments(code) : std::nullopt)
        return *truth ? "true" : "false";
    if (!isFunction(call.function) && call.callee)
        refuse("function pointer", std::string(m_program.textOf(*call.callee)), extentOf(code));
    // The callee's parameters need the structs of these.
    for (const CXCursor& argument : call.arguments)
        if (const CXCursor lambda = ignoringCopies(argument);
            lambda.kind == CXCursor_LambdaExpr && !isStateless(typeOf(lambda)))
            std::ignore = closure(lambda);
    const bool hasRow =
        (call.object && isRow(*call.object)) || std::ranges::any_of(call.arguments, isRow);
    if (hasRow && name != "operator=" &&
        !m_finder.ofCallAlone(call, m_frame.function).fieldStores.empty())
        refuse("row", name, extentOf(code));
    if (!definition) {
        if (!isFunction(call.function) || call.function.kind == CXCursor_Constructor)
            return construction(call);
        return name == "operator=" ? assignment(call) : libraryCall(call);
    }
    if (clang_CXXMethod_isVirtual(*definition) != 0)
        refuse("inheritance", name, extentOf(code));
    const CXType owner = typeOf(clang_getCursorSemanticParent(*definition));
    if (Cursors none; name == "size" && isStd(owner, "array"))
        return "((size_t)" + enclosed(lengthText(owner, none, code)) + ")";
    if (isInLibrary(*definition)) {
        if (qualifiedNameOf(*definition).ends_with("distribution::operator()") ||
            name == "shuffle" || qualifiedNameOf(*definition) == "std::__engine::operator()")
            note("random", {}, code);
        try {
            if (const auto text = inlined(call, *definition))
                return *text;
            std::ignore = functionName(*definition);
        } catch (Refusal& refusal) {
            if (isInLibrary(code) || !refusal.place.file.starts_with(kHeaderFolder))
                throw;
            refuse(refusal.reason, refusal.name, extentOf(code));
        }
    }
    const std::string text =
        callText(call, *definition, functionName(*definition), parametersOf(*definition));
    const CXType result = clang_getCursorResultType(*definition);
    return isReference(result) && !isArray(result) && !isStateless(result) ? dereferenced(text)
                                                                           : text;
}

} // namespace tilescope::inline parse::c
