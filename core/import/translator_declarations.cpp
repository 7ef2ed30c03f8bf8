// The part of Translator that declares what the kernel takes from the rest of the file.

#include "core/base/scalar_type.h"
#include "core/base/text.h"
#include "core/import/translator.h"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>
#include <utility>

namespace tilescope::c {
namespace {

constexpr std::size_t kDeclarationColumns = 48;

std::optional<ScalarType> scalarTypeOf(CXType written)
{
    using enum ScalarType;
    static const std::map<CXTypeKind, ScalarType> types{
        {CXType_Bool, U8},       {CXType_Char_U, U8},     {CXType_UChar, U8},
        {CXType_Char_S, I8},     {CXType_SChar, I8},      {CXType_Short, I16},
        {CXType_UShort, U16},    {CXType_Int, I32},       {CXType_Enum, I32},
        {CXType_UInt, U32},      {CXType_Long, I64},      {CXType_LongLong, I64},
        {CXType_ULong, U64},     {CXType_ULongLong, U64}, {CXType_Half, F16},
        {CXType_Float16, F16},   {CXType_Float, F32},     {CXType_Double, F64},
        {CXType_LongDouble, F64}};
    const auto found = types.find(clang_getCanonicalType(written).kind);
    return found == types.end() ? std::nullopt : std::optional(found->second);
}

/// Only these can be parameters.
bool isWideInteger(CXCursor variable)
{
    const auto type = scalarTypeOf(clang_getCursorType(variable));
    return type && *type >= ScalarType::I32 && !isFloating(*type);
}

bool isGlobal(CXCursor variable)
{
    return clang_getCursorSemanticParent(variable).kind == CXCursor_TranslationUnit;
}

bool hasElements(CXType type)
{
    const CXType plain = clang_getCanonicalType(type);
    return plain.kind == CXType_Pointer || clang_getArrayElementType(plain).kind != CXType_Invalid;
}

/// Each `[...]` after the declared name.
std::vector<Extent> bracketsOf(const Unit& unit, CXCursor declaration)
{
    Extent rest = extentOf(declaration);
    rest.begin = nameExtentOf(declaration).end;
    std::vector<Extent> brackets;
    int depth = 0;
    for (const Word& word : unit.wordsIn(rest)) {
        if (word.text == "=" && depth == 0)
            break;
        if (word.text == "[" && depth++ == 0)
            brackets.push_back(word.extent);
        else if (word.text == "]" && --depth == 0)
            brackets.back().end = word.extent.end;
    }
    return brackets;
}

std::optional<std::int64_t> integerIn(const std::string& text)
{
    std::int64_t value = 0;
    const char* end = text.data() + text.size();
    const auto [rest, error] = std::from_chars(text.data(), end, value);
    return error == std::errc() && rest == end ? std::optional(value) : std::nullopt;
}

/// The value as one operand of that type.
std::string typedText(const std::string& value, const std::string& type)
{
    const bool isReal = value.find_first_not_of("0123456789.") == std::string::npos &&
                        value.find('.') != std::string::npos;
    if (isReal && (type == "double" || type == "float"))
        return type == "float" ? value + "f" : value;
    const std::string cast = "(" + type + ")";
    const std::string operand = value.starts_with(cast) ? value.substr(cast.size()) : value;
    return "(" + cast + (enclosed(operand) == operand ? operand : enclosed(value)) + ")";
}

/// Of an expression that Clang can work out, and that is an integer.
std::optional<std::string> evaluated(CXCursor expression)
{
    CXEvalResult value = clang_Cursor_Evaluate(expression);
    if (value == nullptr)
        return std::nullopt;
    std::optional<std::string> text;
    if (clang_EvalResult_getKind(value) == CXEval_Int)
        text = std::to_string(clang_EvalResult_getAsLongLong(value));
    clang_EvalResult_dispose(value);
    return text;
}

} // namespace

std::string Translator::typeText(CXType type)
{
    if (const auto scalar = scalarTypeOf(type))
        return std::string(typeName(*scalar));
    const CXType record = clang_getCanonicalType(type);
    if (record.kind != CXType_Record)
        return {};
    const CXCursor declaration = clang_getTypeDeclaration(record);
    // A struct without a tag goes by its typedef's name.
    std::string name = taken(clang_getTypeSpelling(clang_getCursorType(declaration)));
    name = name.ends_with(')') ? "Struct" + std::to_string(extentOf(declaration).line)
                               : name.substr(name.rfind(' ') + 1);
    std::string fields;
    for (const CXCursor& field : childrenOf(declaration)) {
        const CXType own = clang_getCursorType(field);
        const auto scalar = scalarTypeOf(own);
        if (field.kind == CXCursor_FieldDecl)
            fields += fmt::format(" {} {}{};", typeName(scalar.value_or(ScalarType::I8)),
                                  nameOf(field), scalar ? "" : "[]");
    }
    m_structs[name] = fmt::format("typedef struct {{{} }} {};", fields, name);
    return name;
}

bool Translator::isChangedByKernel(CXCursor variable) const
{
    const auto found = m_assignments.find(idOf(variable));
    const auto isInKernel = [&](const Assignment& assignment) {
        return assignment.kind != Assignment::Kind::Argument &&
               std::ranges::any_of(
                   m_reach, [&](const Extent& part) { return part.holds(assignment.place); });
    };
    return found != m_assignments.end() && std::ranges::any_of(found->second, isInKernel);
}

std::optional<std::string> Translator::constantText(CXCursor expression)
{
    const CXCursor value = bare(expression);
    if (value.kind == CXCursor_UnaryExpr)
        return evaluated(value);
    Names names;
    bool isConstant = true;
    forEachIn(value, [&](CXCursor part) {
        const CXCursor target = clang_getCursorReferenced(part);
        if (part.kind == CXCursor_CallExpr)
            isConstant = isConstant && isBuiltIn(nameOf(part));
        if (part.kind == CXCursor_InitListExpr || part.kind == CXCursor_StringLiteral)
            isConstant = false;
        if (!isConstant || part.kind != CXCursor_DeclRefExpr || !isVariable(target))
            return;
        const auto known =
            scalarTypeOf(clang_getCursorType(target)) ? startValue(target) : std::nullopt;
        isConstant = known.has_value();
        if (known && !(isGlobal(target) && isWideInteger(target) && !isChangedByKernel(target)))
            names[idOf(target)] = clang_equalCursors(part, value) != 0 ? *known : enclosed(*known);
    });
    if (isConstant)
        return textOf(extentOf(value), {value}, names);
    if (value.kind != CXCursor_ConditionalOperator)
        return std::nullopt;
    // `argc > 1 ? atoi(argv[1]) : 512` has a default.
    const auto then = constantText(childrenOf(value)[1]);
    const auto otherwise = constantText(childrenOf(value)[2]);
    return then && otherwise ? std::nullopt : then ? then : otherwise;
}

std::optional<std::string> Translator::startValue(CXCursor variable)
{
    if (const auto given = valueOf(m_given, nameOf(variable)))
        return std::to_string(*given);
    const std::string id = idOf(variable);
    if (!m_following.insert(id).second)
        return std::nullopt;
    const Extent function = extentOf(m_kernel.function);
    std::set<std::optional<std::string>> values;
    bool hasCaller = false;
    for (const Assignment& assignment : m_assignments[id]) {
        const bool isArgument = assignment.kind == Assignment::Kind::Argument;
        const bool comesLater =
            function.holds(assignment.place) && assignment.place.begin >= m_kernel.extent.begin;
        if (comesLater || (isArgument && std::exchange(hasCaller, true)))
            continue;
        const bool isChange = assignment.kind == Assignment::Kind::Change;
        const auto value = isChange ? std::nullopt : constantText(assignment.value);
        // A size that the command line can override still has its default.
        if (value || isChange || !isWideInteger(variable))
            values.insert(value);
    }
    m_following.erase(id);
    // A kernel that is called from another file: its `n` is by custom the header's `N`.
    if (variable.kind == CXCursor_ParmDecl && !hasCaller && isWideInteger(variable))
        for (const Parameter& size : m_parameters)
            if (size.name != nameOf(variable) && lowerCase(size.name) == nameOf(variable))
                return size.name;
    return values.size() == 1 ? *values.begin() : std::nullopt;
}

std::string Translator::declareScalar(CXCursor variable)
{
    std::string name = nameOf(variable);
    const std::string type = typeText(clang_getCursorType(variable));
    const Extent source = nameExtentOf(variable);
    const auto value = startValue(variable);
    if (!value && isWideInteger(variable) && !isChangedByKernel(variable)) {
        // A size that the user must give. It comes before the arrays that it may size.
        m_constants.push_back({type + " " + name + ";", source});
    } else if (!value || isChangedByKernel(variable)) {
        // Scalars start at 0 anyway, and an initialiser would count as a statement.
        const bool isZero = !value || value->find_first_not_of("0.f") == std::string::npos;
        m_declarations.push_back({type, isZero ? name : name + " = " + *value, false, source});
    } else if (!isWideInteger(variable)) {
        m_constants.push_back({"#define " + name + " " + typedText(*value, type), source});
    } else if (valueOf(m_parameters, *value)) {
        return *value;
    } else if (const auto number = integerIn(*value)) {
        setValue(m_parameters, name, *number);
    } else {
        m_constants.push_back({"const int " + name + " = " + *value + ";", source});
    }
    return name;
}

void Translator::declareArray(CXCursor variable)
{
    std::string declarator = nameOf(variable);
    CXCursor owner = variable;
    std::vector<Extent> brackets = bracketsOf(m_unit, owner);
    CXType type = clang_getCursorType(variable);
    while (hasElements(type)) {
        const CXType element = clang_getArrayElementType(type);
        if (type.kind == CXType_Typedef) {
            owner = clang_getTypeDeclaration(type);
            brackets = bracketsOf(m_unit, owner);
            type = clang_getTypedefDeclUnderlyingType(owner);
        } else if (type.kind == CXType_Pointer) {
            declarator += "[]";
            type = clang_getPointeeType(type);
        } else if (element.kind == CXType_Invalid) {
            type = clang_getCanonicalType(type);
        } else if (brackets.empty() || !m_texts.contains(brackets[0].file)) {
            declarator += "[]";
            type = element;
        } else {
            std::string size = textOf(brackets[0], childrenOf(owner), {});
            // What empty macros, and one for padding, leave behind.
            size.erase(1, size.find_first_not_of(' ', 1) - 1);
            declarator += size.ends_with(" + 0]") ? size.erase(size.size() - 5, 4) : size;
            brackets.erase(brackets.begin());
            type = element;
        }
    }
    // A table of weights or offsets keeps its values. `= {0}` only clears what is filled later.
    const CXCursor values = clang_Cursor_getVarDeclInitializer(variable);
    if (values.kind == CXCursor_InitListExpr && m_unit.wordsIn(extentOf(values)).size() > 5)
        declarator += " = " + textOf(extentOf(values), {values}, {});
    m_declarations.push_back({typeText(type), declarator, true, nameExtentOf(variable)});
}

std::string Translator::outsideName(CXCursor declaration)
{
    const std::string id = idOf(declaration);
    const auto [entry, isNew] = m_outsiders.emplace(id, nameOf(declaration));
    if (!isNew)
        return entry->second;
    const CXCursor definition = clang_getCursorDefinition(declaration);
    const CXCursor variable = isVariable(definition) ? definition : declaration;
    if (declaration.kind == CXCursor_EnumConstantDecl)
        setValue(m_parameters, entry->second, clang_getEnumConstantDeclValue(declaration));
    else if (hasElements(clang_getCursorType(variable)))
        declareArray(variable);
    else
        entry->second = declareScalar(variable);
    return entry->second;
}

Lines Translator::declarationLines() const
{
    Lines lines = m_constants;
    for (const auto& [name, text] : m_structs)
        lines.push_back({text});
    // Arrays lie in memory in the order of their declarations, a header's first.
    std::vector<Declaration> ordered = m_declarations;
    std::ranges::sort(ordered, {}, [&](const Declaration& declared) {
        return std::tuple(!declared.isArray, declared.source.file == m_kernel.extent.file,
                          declared.source.file, declared.source.begin);
    });
    const Declaration* previous = nullptr;
    for (const Declaration& declared : ordered) {
        if (previous != nullptr && previous->type == declared.type &&
            previous->isArray == declared.isArray &&
            lines.back().text.size() + declared.declarator.size() < kDeclarationColumns)
            lines.back().text.insert(lines.back().text.size() - 1, ", " + declared.declarator);
        else
            lines.push_back({declared.type + " " + declared.declarator + ";", declared.source});
        previous = &declared;
    }
    return lines;
}

} // namespace tilescope::c
