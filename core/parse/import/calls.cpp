#include "core/parse/import/calls.h"

#include "core/base/text.h"
#include "core/parse/import/types.h"
#include "core/parse/parser.h"
#include "core/parse/vocabulary.h"

#include <algorithm>

namespace tilescope::inline parse::c {
namespace {

bool isInVocabulary(const std::string& function)
{
    // The parser reads these too, and pasted code often lacks their definitions.
    static const std::set<std::string> others{"MIN", "MAX", "ABS", "floord", "atomicAdd"};
    return std::ranges::count(vocabulary().functions, function) > 0 || others.contains(function);
}

Callee calleeNamed(const std::string& name)
{
    // A `*` stands for any letters. The first match counts.
    static const std::vector<std::pair<Callee, std::string_view>> patterns{
        {Callee::Input, "*rand* *scanf sprintf snprintf fread fgets fgetc getc getchar getline "
                        "read getenv getopt* ato* strto* sto* operator>>"},
        {Callee::Output, "*print* puts fputs putc fputc putchar fwrite fflush perror fopen fclose "
                         "setbuf setvbuf __assert* operator<<"},
        {Callee::Timer, "*time* *clock* *rdtsc* now getrusage"},
        {Callee::Allocation, "*alloc* *free* *memalign mmap munmap"},
        {Callee::Exit, "exit _exit quick_exit abort"},
        {Callee::Unknown, "feset* *longjmp"},
        {Callee::Library, "__builtin* omp_* mem* str*"}};
    for (const auto& [callee, names] : patterns) {
        for (const std::string& pattern : textWords(names)) {
            std::string part = pattern;
            std::erase(part, '*');
            if (name.find(part) != std::string::npos &&
                (pattern.starts_with('*') || name.starts_with(part)) &&
                (pattern.ends_with('*') || name.ends_with(part)))
                return callee;
        }
    }
    return Callee::Own;
}

/// The value of `return value;`, with or without braces around it.
std::optional<CXCursor> returnedBy(CXCursor statement)
{
    const Cursors parts = childrenOf(statement);
    if (parts.size() != 1)
        return std::nullopt;
    if (statement.kind == CXCursor_CompoundStmt)
        return returnedBy(parts[0]);
    return statement.kind == CXCursor_ReturnStmt ? std::optional(parts[0]) : std::nullopt;
}

/// The test and the two results of `return a ? b : c;`, or of the same with an `if`.
Cursors choiceIn(CXCursor body)
{
    if (const auto value = returnedBy(body))
        return ignoringParens(*value).kind == CXCursor_ConditionalOperator
                   ? childrenOf(ignoringParens(*value))
                   : Cursors();
    const Cursors statements = childrenOf(body);
    if (statements.empty() || statements[0].kind != CXCursor_IfStmt)
        return {};
    Cursors parts = childrenOf(statements[0]);
    parts.insert(parts.end(), statements.begin() + 1, statements.end());
    if (parts.size() != 3 || !returnedBy(parts[1]) || !returnedBy(parts[2]))
        return {};
    return {parts[0], *returnedBy(parts[1]), *returnedBy(parts[2])};
}

} // namespace

std::optional<CXCursor> definitionOf(CXCursor function)
{
    const CXCursor definition = clang_getCursorDefinition(function);
    if ((definition.kind != CXCursor_FunctionDecl && definition.kind != CXCursor_CXXMethod) ||
        isInSystemHeader(definition))
        return std::nullopt;
    const Cursors parts = childrenOf(definition);
    return !parts.empty() && parts.back().kind == CXCursor_CompoundStmt ? std::optional(definition)
                                                                        : std::nullopt;
}

CXCursor bodyOf(CXCursor function)
{
    return childrenOf(function).back();
}

std::string builtInName(CXCursor call)
{
    constexpr std::string_view kPrefix = "__builtin_";
    std::string name = nameOf(call);
    // The macros of <math.h> expand to these.
    if (name.starts_with(kPrefix))
        name = name == "__builtin_isinf_sign" ? "isinf" : name.substr(kPrefix.size());
    if (name == "labs" || name == "llabs")
        return "abs";
    // C++ overloads `sqrt` for a float.
    if (scalarName(typeOf(call)) == "float" && isInVocabulary(name + "f"))
        return name + "f";
    return isInVocabulary(name) ? name : "";
}

Callee calleeOf(CXCursor call)
{
    const CXCursor function = clang_getCursorReferenced(call);
    if (definitionOf(function))
        return helperOf(call) ? Callee::Helper : Callee::Own;
    // In C++, the copy of a temporary object appears as a call without a callee.
    if (clang_Cursor_isNull(function) != 0 && isStruct(typeOf(call)) &&
        childrenOf(call).size() == 1 && isStruct(typeOf(childrenOf(call).front())))
        return Callee::Library;
    if (isVariable(function) || function.kind == CXCursor_FieldDecl ||
        clang_Cursor_isNull(function) != 0)
        return Callee::Unknown;
    // INFINITY and its like are calls without arguments, or with an empty string.
    const std::string name = nameOf(call);
    if (!builtInName(call).empty() || name.starts_with("__builtin_inf") ||
        name.starts_with("__builtin_huge_val") || name.starts_with("__builtin_nan"))
        return Callee::BuiltIn;
    if (const Callee named = calleeNamed(lowerCase(name)); named != Callee::Own)
        return named;
    return isInSystemHeader(function) || function.kind == CXCursor_Constructor ? Callee::Library
                                                                               : Callee::Unknown;
}

bool mayWriteThrough(CXCursor call, std::size_t argument)
{
    const Callee callee = calleeOf(call);
    const CXCursor function = clang_getCursorReferenced(call);
    const Cursors arguments = argumentsOf(call);
    // An operator's first argument may be its object, which is no parameter.
    const bool hasObject =
        function.kind == CXCursor_CXXMethod && arguments.size() > argumentsOf(function).size();
    if (callee == Callee::Output || (hasObject && argument == 0))
        return false;
    const CXType parameter =
        clang_getArgType(clang_getCanonicalType(typeOf(function)), argument - (hasObject ? 1 : 0));
    const CXType type = clang_getCanonicalType(
        parameter.kind == CXType_Invalid ? typeOf(arguments[argument]) : parameter);
    const CXType target = isArray(type) ? clang_getElementType(type) : clang_getPointeeType(type);
    if (callee == Callee::Allocation)
        return target.kind == CXType_Pointer;
    return hasElements(type) && clang_isConstQualifiedType(target) == 0 &&
           spellingOf(target).find("FILE") == std::string::npos;
}

std::optional<Helper> helperOf(CXCursor call)
{
    const auto function = call.kind == CXCursor_CallExpr
                              ? definitionOf(clang_getCursorReferenced(call))
                              : std::nullopt;
    if (!function || function->kind != CXCursor_FunctionDecl ||
        argumentsOf(*function).size() != argumentsOf(call).size())
        return std::nullopt;
    const CXCursor body = bodyOf(*function);
    if (const auto value = returnedBy(body))
        return Helper{*function, *value, true};
    bool returns = false;
    forEachIn(body, [&](CXCursor part) { returns = returns || part.kind == CXCursor_ReturnStmt; });
    return returns ? std::nullopt : std::optional(Helper{*function, body});
}

std::optional<Extremum> extremumOf(const Unit& unit, CXCursor call)
{
    const auto function = definitionOf(clang_getCursorReferenced(call));
    if (!function || argumentsOf(*function).size() != 2 || argumentsOf(call).size() != 2)
        return std::nullopt;
    const Cursors choice = choiceIn(bodyOf(*function));
    if (choice.empty() || ignoringParens(choice[0]).kind != CXCursor_BinaryOperator)
        return std::nullopt;
    const Cursors parameters = argumentsOf(*function);
    const std::string type = scalarName(clang_getCursorResultType(*function));
    // 1 for the first parameter, -1 for the second, and 0 for anything else.
    const auto signOf = [&](CXCursor operand) {
        const auto variable = variableIn(operand);
        if (!variable || type.empty() || scalarName(typeOf(*variable)) != type)
            return 0;
        return idOf(*variable) == idOf(parameters[0])   ? 1
               : idOf(*variable) == idOf(parameters[1]) ? -1
                                                        : 0;
    };
    const std::string test = unit.operatorOf(ignoringParens(choice[0]));
    const Cursors compared = childrenOf(ignoringParens(choice[0]));
    if ((test != "<" && test != "<=" && test != ">" && test != ">=") ||
        signOf(compared[0]) * signOf(compared[1]) != -1 ||
        signOf(choice[1]) * signOf(choice[2]) != -1)
        return std::nullopt;
    const bool picksLeft = signOf(choice[1]) == signOf(compared[0]);
    const bool isSwapped = signOf(choice[1]) < 0;
    return Extremum{test.starts_with('<') == picksLeft ? "min" : "max",
                    isSwapped && (type == "float" || type == "double" || type == "half")};
}

} // namespace tilescope::inline parse::c
