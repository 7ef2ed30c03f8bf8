// The part of Printer that names and declares variables.

#include "core/base/text.h"
#include "core/parse/import/library.h"
#include "core/parse/import/printer.h"
#include "core/parse/import/types.h"

#include <algorithm>
#include <fmt/format.h>

namespace tilescope::inline parse::c {
namespace {

/// Whether the expression is an object that outlives it, so that a reference can be bound to it.
bool isPlace(const Program& program, CXCursor expression)
{
    const CXCursor code = ignoringParens(expression);
    if (code.kind == CXCursor_CallExpr)
        return isReference(clang_getCursorResultType(callOf(code).function)) && !isRow(code);
    if (isCast(code) || code.kind == CXCursor_ConditionalOperator)
        return std::ranges::any_of(operandsOf(code),
                                   [&](CXCursor one) { return isPlace(program, one); }) &&
               (!isCast(code) || program.textOf(code).find('&') != std::string::npos);
    return variableIn(code) || code.kind == CXCursor_MemberRefExpr ||
           code.kind == CXCursor_ArraySubscriptExpr ||
           (code.kind == CXCursor_UnaryOperator && program.operatorOf(code) == "*");
}

/// Whether the initialiser is a constructor that the declaration does not write.
bool isImplicitDefault(CXCursor value, CXCursor declaration)
{
    const CXCursor code = ignoringParens(value);
    const CXCursor constructor = clang_getCursorReferenced(code);
    return code.kind == CXCursor_CallExpr && argumentsOf(code).empty() &&
           constructor.kind == CXCursor_Constructor &&
           clang_CXXMethod_isDefaulted(constructor) != 0 &&
           extentOf(code).end <= nameExtentOf(declaration).end;
}

std::string storageOf(CXCursor declaration)
{
    const bool isExtern = clang_Cursor_hasVarDeclExternalStorage(declaration) == 1;
    // Vectors are loaded from such an array, and 16 bytes are enough for any.
    const std::string alignment =
        hasAttribute(declaration, CXCursor_AlignedAttr) ? "__align__(16) " : "";
    if (hasAttribute(declaration, CXCursor_CUDASharedAttr))
        return (isExtern ? "extern __shared__ " : "__shared__ ") + alignment;
    if (clang_Cursor_getStorageClass(declaration) == CX_SC_Register && isArray(typeOf(declaration)))
        return "register ";
    if (!isGlobal(declaration))
        return isStatic(declaration) ? "static " : "";
    if (hasAttribute(declaration, CXCursor_CUDAConstantAttr))
        return "__constant__ ";
    return hasAttribute(declaration, CXCursor_CUDADeviceAttr) ? "__device__ " : "";
}

} // namespace

std::string Printer::localName(CXCursor variable) const
{
    const std::string name = nameOf(variable);
    if (name.empty() || !isNamePart(name.front()))
        return m_listing.unusedName("unnamed" + std::to_string(nameExtentOf(variable).column));
    const bool isTaken = isReservedWord(name) || valueOf(m_program.sizes(), name);
    return isTaken ? m_listing.unusedName(name + "_") : name;
}

std::string Printer::libraryNameText(CXCursor use, CXCursor declaration)
{
    const std::string name = qualifiedNameOf(declaration);
    if (hasWord("threadIdx blockIdx blockDim gridDim warpSize", name) ||
        nameOf(declaration) == "cudaSuccess" || nameOf(declaration).starts_with("cudaMemcpy"))
        return nameOf(declaration);
    if (name.starts_with("cudaDeviceProp::"))
        note("device", nameOf(declaration), use);
    if (declaration.kind == CXCursor_EnumConstantDecl)
        return literalText(clang_getEnumConstantDeclValue(declaration), typeOf(use));
    const auto value = initialiserOf(declaration);
    if (value &&
        (isArray(typeOf(declaration)) || clang_isConstQualifiedType(typeOf(declaration)) == 0))
        return globalName(declaration);
    const auto number = integerOf(value.value_or(use));
    if (!number)
        refuse("text", name, extentOf(use));
    return literalText(*number, typeOf(use));
}

std::string Printer::nameText(CXCursor use, CXCursor declaration)
{
    const std::string id = idOf(declaration);
    if (const auto bound = m_frame.bindings.find(id); bound != m_frame.bindings.end())
        return bound->second;
    if (isFunction(declaration))
        refuse("function pointer", nameOf(declaration), extentOf(use));
    if (isStateless(typeOf(declaration)))
        refuse("type", spellingOf(typeOf(declaration)), extentOf(use));
    if (isArgumentCount(declaration))
        return "1";
    if (declaration.kind == CXCursor_ParmDecl && nameOf(declaration) == "argv")
        refuse("input", "argv", extentOf(use));
    const bool isEnumerator = declaration.kind == CXCursor_EnumConstantDecl;
    const bool isOuter =
        isStatic(declaration) && !isFunction(clang_getCursorSemanticParent(declaration));
    if (isEnumerator || isOuter || isGlobal(declaration)) {
        if (isInLibrary(declaration))
            return libraryNameText(use, declaration);
        const std::string name =
            isEnumerator ? enumeratorName(declaration) : globalName(declaration);
        const auto hides = [&](CXCursor part) { return isVariable(part) && nameOf(part) == name; };
        if (m_program.textOf(use).starts_with("::") && anyIn(m_frame.function, hides))
            refuse("text", "::" + name, extentOf(use));
        return name;
    }
    if (m_frame.stage != nullptr && m_hoisted.contains(id))
        return m_hoisted.at(id);
    if (isLocalTo(declaration, m_frame.function))
        return localName(declaration);
    // A lambda, or the type of a local class, may use a constant of the function around it.
    const auto constant = initialiserOf(declaration);
    if (!constant || clang_isConstQualifiedType(typeOf(declaration)) == 0 ||
        !isNumber(typeOf(declaration)))
        refuse("text", nameOf(declaration), extentOf(use));
    return enclosed(converted(*constant, typeOf(declaration)));
}

std::string Printer::globalName(CXCursor declaration)
{
    const CXCursor global = m_program.definitionOf(declaration).value_or(declaration);
    std::string wanted = qualifiedNameOf(global);
    for (std::size_t at = 0; (at = wanted.find("::")) != std::string::npos;)
        wanted.replace(at, 2, "_");
    return itemFor(
        idOf(declaration), wanted, wanted == nameOf(global), [&](const std::string& name) {
            const FrameScope scope(*this, {.purpose = m_setUp});
            refuseIfBroken(global);
            const bool isOneNumber = isNumber(typeOf(global));
            Declared own = variable(global, name);
            if (const auto given = valueOf(m_program.options().given, nameOf(global));
                given && isOneNumber)
                own.declarator = fmt::format("{} = {}", name, *given);
            // Without a value it would be an input, which is right only if no `main` runs.
            const bool hasMain = m_route != nullptr && !m_route->stages.empty() &&
                                 startsProgram(m_route->stages.front().function);
            if (isOneNumber && hasMain && own.declarator == name &&
                clang_Cursor_hasVarDeclExternalStorage(global) == 0)
                own.declarator += " = 0";
            if (!own.then.empty())
                refuse("text", nameOf(global), extentOf(global));
            return Listing::Item{isOneNumber ? Listing::Kind::Constant : Listing::Kind::Array,
                                 own.text() + ";", nameExtentOf(global)};
        });
}

std::string Printer::enumeratorName(CXCursor enumerator)
{
    const bool isPlain = qualifiedNameOf(enumerator).ends_with(nameOf(enumerator)) &&
                         clang_EnumDecl_isScoped(clang_getCursorSemanticParent(enumerator)) == 0;
    return itemFor(idOf(enumerator), nameOf(enumerator), isPlain, [&](const std::string& name) {
        const FrameScope scope(*this, {});
        // One that is computed from sizes keeps its formula, so that it follows them.
        std::string formula;
        long long after = 0;
        for (const CXCursor& other : childrenOf(clang_getCursorSemanticParent(enumerator))) {
            if (other.kind != CXCursor_EnumConstantDecl)
                continue;
            const bool isOwn = idOf(other) == idOf(enumerator);
            const Cursors written = operandsOf(other);
            after = written.empty() ? after + 1 : 0;
            if (!written.empty())
                formula = value(written.front());
            if (isOwn)
                break;
        }
        const bool isWritten = after == 0;
        if (formula.empty())
            formula = std::to_string(clang_getEnumConstantDeclValue(enumerator));
        else if (!isWritten)
            formula = fmt::format("{} + {}", enclosed(formula), after);
        if (const auto given = valueOf(m_program.options().given, nameOf(enumerator)))
            formula = std::to_string(*given);
        const long long number = clang_getEnumConstantDeclValue(enumerator);
        const char* type = number == static_cast<int>(number) ? "int" : "long";
        return Listing::Item{Listing::Kind::Constant,
                             isWritten ? fmt::format("const {} {} = {};", type, name, formula)
                                       : fmt::format("enum {{ {} = {} }};", name, formula),
                             extentOf(enumerator)};
    });
}

/// A C array or a large `std::array`, or a reference to one.
Printer::Declared Printer::arrayVariable(CXCursor declaration, const std::string& name,
                                         const std::optional<std::string>& element)
{
    const CXType type = typeOf(declaration);
    std::optional<CXCursor> first = element ? std::nullopt : initialiserOf(declaration);
    const CXCursor code = first ? ignoringParens(*first) : declaration;
    const bool constructs =
        code.kind == CXCursor_CallExpr && callOf(code).function.kind == CXCursor_Constructor;
    const bool isDefault = constructs && argumentsOf(code).empty();
    const bool isList = code.kind == CXCursor_InitListExpr || code.kind == CXCursor_StringLiteral;
    if (isReference(type) || (first && !constructs && !isList))
        return decayed(type, name + " = " + (element ? *element : value(*first)), declaration);
    if (isDefault || !first) {
        CXType inner = type;
        while (isArray(inner))
            inner = elementOf(inner);
        if (!element && defaultOf(inner, declaration))
            refuse("text", nameOf(declaration), extentOf(declaration));
    }
    // An array that is returned must outlive the function.
    const bool isReturned =
        !isNull(m_frame.function) && isStd(type, "array") &&
        anyIn(m_frame.function, [&](CXCursor part) {
            const Cursors result = part.kind == CXCursor_ReturnStmt ? childrenOf(part) : Cursors();
            const auto named =
                result.empty() ? std::nullopt : variableIn(ignoringCopies(result.front()));
            return named && idOf(*named) == idOf(declaration);
        });
    Declared own = declared(declaration, name);
    const std::string bytes =
        isStd(type, "array") ? bytesText(type, declaration, writtenExtentsOf(declaration)) : "";
    const std::string list = isList ? initialiser(code)
                             : isDefault && !isImplicitDefault(code, declaration) && !bytes.empty()
                                 ? "{0}"
                                 : "";
    if (isReturned && (list.empty() || list == "{0}")) {
        own = decayed(type, name, declaration);
        own.declarator += fmt::format(" = ({}){}{})", decayed(type, "", declaration).text(),
                                      list.empty() ? "malloc(" : "calloc(1, ", bytes);
    } else if (isReturned) {
        refuse("text", nameOf(declaration), extentOf(declaration));
    } else if (!list.empty()) {
        own.declarator += " = " + list;
    } else if (m_frame.stage == nullptr && storageOf(declaration) == "static ") {
        own.declarator += " = {0}"; // It is no input.
    }
    if (element || (constructs && !isDefault)) {
        if (own.type.starts_with("const "))
            own.type.erase(0, own.type.find(' ') + 1);
        own.then =
            fmt::format(" memcpy({}, {}, {});", name, element ? *element : value(code), bytes);
    }
    return own;
}

Printer::Declared Printer::variable(CXCursor declaration, const std::string& name,
                                    const std::optional<std::string>& element)
{
    CXType type = typeOf(declaration);
    const auto first = element ? std::nullopt : initialiserOf(declaration);
    Declared own;
    if (isArray(type)) {
        own = arrayVariable(declaration, name, element);
    } else {
        std::optional<std::string> text = element;
        if (first)
            text = isImplicitDefault(*first, declaration) ? defaultOf(type, declaration)
                                                          : initialiser(*first);
        const bool isOfRow = text && m_rows.contains(*text);
        if (isOfRow && isReference(type) &&
            m_finder.of(*bodyOf(m_frame.function), m_frame.function)
                .fieldStores.contains(idOf(declaration)))
            refuse("row", nameOf(declaration), extentOf(declaration));
        if (element && !isReference(type))
            text = copyOf(type, *element, declaration);
        const bool isTemporary =
            isOfRow || (first && (!isPlace(m_program, *first) ||
                                  scalarName(typeOf(ignoringParens(*first))) != scalarName(type)));
        if (isReference(type) && isTemporary)
            type = plainType(type);
        own = declared(type, name, declaration, writtenExtentsOf(declaration));
        own.declarator += text ? " = " + *text : "";
    }
    const std::string_view written = m_program.textOf(declaration);
    if (hasWord(written.substr(0, written.find('=')), "constexpr") &&
        own.type.starts_with("const ") && !isPointer(type))
        own.type.replace(0, own.type.find(' '), "constexpr");
    own.type.insert(0, storageOf(declaration));
    if (declaration.kind == CXCursor_UnexposedDecl)
        own.then += bindingsText(declaration, name);
    return own;
}

/// The names of a structured binding, as references into `name`.
std::string Printer::bindingsText(CXCursor declaration, const std::string& name)
{
    const CXType type = typeOf(declaration);
    const Cursors fields = fieldsOf(type);
    const bool hasElements = isArray(type) || isStd(type, "array");
    std::string text;
    std::size_t at = 0;
    for (const CXCursor& binding : childrenOf(declaration)) {
        if (binding.kind != CXCursor_UnexposedDecl)
            continue;
        const std::string place =
            hasElements ? fmt::format("{}{}[{}]", name, isArray(type) ? "" : ".data", at)
                        : memberOf(name, fieldNameOf(fields.at(at)));
        Declared own = declared(hasElements ? elementOf(type) : typeOf(fields.at(at)),
                                "&" + localName(binding), declaration, {});
        if (clang_isConstQualifiedType(plainType(type)) != 0 && !own.type.starts_with("const "))
            own.type.insert(0, "const ");
        text += fmt::format(" {} = {};", own.text(), place);
        ++at;
    }
    return text;
}

std::string Printer::declarations(CXCursor statement, bool isSliced)
{
    std::vector<Declared> all;
    for (const CXCursor& one : childrenOf(statement)) {
        const Slice::Keep keep = isSliced ? m_frame.slice->keepOf(one) : Slice::Keep::All;
        if (!isVariable(one) || keep == Slice::Keep::Nothing || isGlobal(one) ||
            (clang_Cursor_hasVarDeclExternalStorage(one) == 1 &&
             !hasAttribute(one, CXCursor_CUDASharedAttr)))
            continue;
        refuseIfBroken(one);
        if (keep == Slice::Keep::All && !isStateless(typeOf(one)))
            all.push_back(variable(one, localName(one)));
        else if (const auto first = initialiserOf(one); first && !effectsText(*first).empty())
            all.push_back({.then = effectsText(*first) + ";"});
    }
    std::vector<std::string> statements;
    for (auto one = all.begin(); one != all.end();) {
        auto end = one + 1;
        std::string list = one->declarator;
        for (; end != all.end() && !one->type.empty() && end->type == one->type &&
               (end - 1)->then.empty();
             ++end)
            list += ", " + end->declarator;
        const std::string head = end == one + 1 ? one->text() : one->type + " " + list;
        statements.push_back((head.empty() ? "" : head + ";") + (end - 1)->then);
        one = end;
    }
    return joined(statements, " ");
}

} // namespace tilescope::inline parse::c
