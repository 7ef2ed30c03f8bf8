// The part of Translator that declares what the kernel takes from the rest of the file.

#include "core/parse/import/refusal.h"
#include "core/parse/import/translator.h"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>

namespace tilescope::inline parse::c {
namespace {

constexpr std::size_t kDeclarationColumns = 48;

std::optional<std::int64_t> integerIn(const std::string& text)
{
    std::int64_t value = 0;
    const char* end = text.data() + text.size();
    const auto [rest, error] = std::from_chars(text.data(), end, value);
    const bool isOctal = text.size() > 1 && text.starts_with('0');
    return error == std::errc() && rest == end && !isOctal ? std::optional(value) : std::nullopt;
}

/// Whether the text is a zero initialiser, such as `0`, `0.0f` or `{{0}}`.
bool isZero(std::string_view text)
{
    return text.find_first_not_of("{}, \t\n0.f") == std::string::npos &&
           (text.find('f') == std::string::npos || text.find('.') != std::string::npos);
}

/// The value as one operand of its type.
std::string typedText(const Value& value)
{
    const bool isReal = value.text.find_first_not_of("0123456789.") == std::string::npos &&
                        value.text.find('.') != std::string::npos;
    return isReal && value.isCast && value.type == "float" ? value.text + "f" : value.operand();
}

/// The declaration that has the initialiser and the sizes.
CXCursor defined(CXCursor declaration)
{
    const CXCursor definition = clang_getCursorDefinition(declaration);
    return isVariable(definition) ? definition : declaration;
}

bool isPointer(CXCursor variable)
{
    return hasElements(typeOf(variable)) &&
           (variable.kind == CXCursor_ParmDecl || !isArray(typeOf(variable)));
}

} // namespace

std::string Translator::typeText(CXType type, const Extent& use)
{
    if (std::string scalar = scalarName(type); !scalar.empty())
        return scalar;
    const CXType record = clang_getCanonicalType(type);
    if (record.kind != CXType_Record)
        refuse("type", spellingOf(type), use);
    const CXCursor declaration = clang_getTypeDeclaration(record);
    if (const auto known = m_structs.find(idOf(declaration)); known != m_structs.end())
        return known->second;
    const std::string fields = fieldsText(record, use);
    // A struct without a tag goes by its typedef's name.
    std::string name = spellingOf(typeOf(declaration));
    name = name.ends_with(')') ? "Struct" + std::to_string(extentOf(declaration).line)
                               : name.substr(name.find_last_of(" :") + 1);
    name = m_claimed.contains(name) ? freshName(name) : name;
    m_claimed.insert(name);
    m_structLines.push_back({fmt::format("typedef struct {{{} }} {};", fields, name)});
    return m_structs[idOf(declaration)] = name;
}

Value Translator::spelled(Value value)
{
    std::string& text = value.text;
    for (std::size_t at = text.find('$'); at != std::string::npos; at = text.find('$', at + 1)) {
        std::size_t digits = 0;
        if (std::isdigit(static_cast<unsigned char>(text[at + 1])) == 0)
            continue;
        const CXCursor constant = m_start.named.at(std::stoul(text.substr(at + 1), &digits));
        text.replace(at, digits + 2, externalName(constant));
    }
    return value;
}

std::string Translator::claimName(CXCursor declaration)
{
    std::string name = nameOf(declaration);
    // Any scalar but a wide integer may become a macro, which would replace a field's name too.
    const std::string type = scalarName(typeOf(declaration));
    if (m_claimed.contains(name) ||
        (m_fields.contains(name) && !type.empty() && !isWideInteger(type) &&
         !m_effects.written().contains(idOf(declaration))))
        name = freshName(name);
    m_claimed.insert(name);
    return m_externalNames[idOf(declaration)] = name;
}

std::string Translator::declareConstant(CXCursor declaration, const Value& value)
{
    if (!value.isCast && valueOf(m_parameters, value.text) &&
        !valueOf(m_given, nameOf(declaration)))
        return value.text;
    const std::string name = claimName(declaration);
    const Extent source = nameExtentOf(declaration);
    const auto number = integerIn(value.text);
    const bool isSize = isWideInteger(value.type);
    if (isSize && number && (value.type.ends_with("long") || *number == int(*number)) &&
        (*number >= 0 || !value.type.starts_with("unsigned"))) {
        setValue(m_parameters, name, *number);
        if (value.type == "int")
            return name;
    }
    if (isSize || (valueOf(m_given, name) && number && value.type != "float" &&
                   value.type != "double" && value.type != "half"))
        m_constants.push_back(
            {fmt::format("const {} {} = {};", value.type, name, value.text), source});
    else if (valueOf(m_given, name))
        m_constants.push_back({fmt::format("{} {};", value.type, name), source});
    else
        m_constants.push_back({"#define " + name + " " + typedText(value), source});
    if (const auto given = valueOf(m_given, name))
        setValue(m_parameters, name, *given);
    return name;
}

std::string Translator::declareEnumerator(CXCursor enumerator)
{
    const std::string type = scalarName(typeOf(enumerator));
    Value value = converted(integerValue(clang_getEnumConstantDeclValue(enumerator)), type);
    // An enumerator that is computed from sizes keeps its formula, so that it follows them.
    for (const CXCursor& formula :
         isInSystemHeader(enumerator) ? Cursors() : childrenOf(enumerator)) {
        const std::vector<Word> words = m_unit.wordsIn(extentOf(formula));
        if (std::ranges::any_of(words, [](const Word& word) {
                return std::isalpha(static_cast<unsigned char>(word.text[0])) != 0;
            }))
            value = {Value::Kind::Known, textOf(formula, {}), type, true};
    }
    if (const auto given = valueOf(m_given, nameOf(enumerator)))
        value = converted(integerValue(*given), type);
    return declareConstant(enumerator, value);
}

std::string Translator::declareScalar(CXCursor variable)
{
    const std::string id = idOf(variable);
    const Extent source = nameExtentOf(variable);
    const std::string type = typeText(typeOf(variable), source);
    const auto given = valueOf(m_given, nameOf(variable));
    const Value value = given ? converted(integerValue(*given), type) : spelled(m_start.of(id));
    const bool isKnown = value.kind == Value::Kind::Known;
    const bool isChanged = m_effects.assigned.contains(id) || m_effects.counters.contains(id);
    if (value.kind == Value::Kind::Unknown && (m_effects.read.contains(id) || !isChanged))
        refuse("value", nameOf(variable), value.place.line > 0 ? value.place : source);
    if (isKnown && !isChanged)
        return declareConstant(variable, value);
    const std::string name = claimName(variable);
    if (!isStatic(variable) && isChanged)
        m_hideable.insert(name);
    if (isWideInteger(type) && !isChanged) {
        // A size that the user must give. It comes before the arrays that it may size.
        m_constants.push_back({type + " " + name + ";", source});
    } else {
        // Scalars start at 0 anyway, and an initialiser would count as a statement.
        const bool needsValue = isKnown && !isZero(value.text);
        m_declarations.push_back(
            {type, needsValue ? name + " = " + value.text : name, false, source});
    }
    return name;
}

/// The array or struct whose initialiser gives the first values of `variable`, if one does.
std::optional<CXCursor> Translator::tableOf(CXCursor variable)
{
    const Value pointer =
        isPointer(variable) ? m_start.of(idOf(variable)) : Value{.targets = {idOf(variable)}};
    const bool isRead = m_effects.read.contains(idOf(variable));
    for (const std::string& target : pointer.targets) {
        const auto found = m_start.variables.find(target);
        if (found == m_start.variables.end())
            continue;
        const CXCursor table = defined(found->second);
        const Value contents = m_start.of(target);
        const bool isAsDeclared = contents.kind == Value::Kind::Unset;
        // A lone struct is a set of scalars, and not an input.
        if (isStruct(typeOf(table)) && contents.kind == Value::Kind::Unknown && isRead)
            refuse("fields", nameOf(variable), contents.place);
        const auto values = initialiserOf(table);
        if (!values || !(isArray(typeOf(table)) || values->kind == CXCursor_InitListExpr) ||
            !scalarName(typeOf(table)).empty())
            continue;
        const bool isSame = pointer.targets.size() == 1 && !pointer.isOffset &&
                            haveSameRows(shapeOf(m_unit, variable), {}, shapeOf(m_unit, table), {});
        // `= {0}` only clears an array that is filled later, or that the kernel only writes.
        if (isZero(m_unit.textOf(*values)) && !(isAsDeclared && isRead && isSame))
            continue;
        if (isAsDeclared && isSame)
            return table;
        if (isRead)
            refuse("table", nameOf(table), isAsDeclared ? pointer.place : contents.place);
    }
    return std::nullopt;
}

/// The value of the scalar that a pointer points to, if the kernel reads it and the file sets it.
std::string Translator::pointedValue(CXCursor pointer)
{
    const Value address = m_start.of(idOf(pointer));
    if (!isPointer(pointer) || !m_effects.read.contains(idOf(pointer)))
        return {};
    Value value{.kind = Value::Kind::Unset};
    for (const std::string& target : address.targets) {
        const auto found = m_start.variables.find(target);
        const bool isScalar = found != m_start.variables.end() && isVariable(found->second) &&
                              !scalarName(typeOf(found->second)).empty();
        value =
            joinValues(value, isScalar ? m_start.of(target) : Value{.kind = Value::Kind::Outside});
    }
    const bool isKnown = value.kind == Value::Kind::Known;
    if (value.kind == Value::Kind::Unknown ||
        (isKnown && value.type != scalarName(shapeOf(m_unit, pointer).element)))
        refuse("value", nameOf(pointer), value.place.line > 0 ? value.place : address.place);
    return isKnown ? spelled(value).text : "";
}

std::string Translator::extentsText(CXCursor variable)
{
    if (const auto outdated = m_start.outdated.find(idOf(variable));
        outdated != m_start.outdated.end())
        refuse("outdated", nameOf(variable), outdated->second);
    const Shape shape = shapeOf(m_unit, variable);
    std::string text;
    for (const auto& extent : shape.extents) {
        std::string size;
        if (extent)
            size = m_texts.contains(extentOf(*extent).file)
                       ? textOf(*extent, {})
                       : std::to_string(integerOf(*extent).value_or(0));
        else if (text.empty() && !isPointer(variable) && initialiserOf(variable))
            size = std::to_string(clang_getArraySize(clang_getCanonicalType(typeOf(variable))));
        // Drop the ` + 0` that a padding macro leaves behind.
        text += "[" + (size.ends_with(" + 0") ? size.substr(0, size.size() - 4) : size) + "]";
    }
    return text;
}

std::string Translator::declareArray(CXCursor variable)
{
    const Extent source = nameExtentOf(variable);
    // The kernel's function has moved this pointer, in a statement that is not copied.
    const Value address = m_start.of(idOf(variable));
    if (isPointer(variable) && address.isOffset && !address.targets.empty() &&
        extentOf(bodyOf(m_kernel.function)).holds(address.place) &&
        std::ranges::none_of(address.targets, isAllocation))
        refuse("offset", nameOf(variable), address.place);
    const std::string name = claimName(variable);
    const std::string type = typeText(shapeOf(m_unit, variable).element, source);
    const auto table = tableOf(variable);
    std::string declarator = name + extentsText(table.value_or(variable));
    if (table)
        declarator += " = " + textOf(*initialiserOf(*table), {});
    else if (const std::string value = pointedValue(variable); !value.empty())
        declarator += " = {" + value + "}";
    else if (isStatic(variable) && isArray(typeOf(variable)) &&
             m_effects.read.contains(idOf(variable)) &&
             m_internalIds.contains(idOf(clang_getCursorSemanticParent(variable))) &&
             m_start.of(idOf(variable)).kind == Value::Kind::Unset)
        declarator += " = {0}"; // A helper's static array is no input.
    m_declarations.push_back({type, declarator, hasElements(typeOf(variable)), source});
    return name;
}

std::string Translator::externalName(CXCursor declaration)
{
    const std::string id = idOf(declaration);
    if (const auto known = m_externalNames.find(id); known != m_externalNames.end())
        return known->second;
    const CXCursor variable = defined(declaration);
    const CXType type = typeOf(variable);
    return m_externalNames[id] = declaration.kind == CXCursor_EnumConstantDecl
                                     ? declareEnumerator(declaration)
                                 : hasElements(type) || isStruct(type) ? declareArray(variable)
                                                                       : declareScalar(variable);
}

/// Refuses aliasing: in the loop language, two names are never the same memory.
void Translator::refuseOverlaps() const
{
    for (const auto& pointers : m_start.pointers) {
        std::map<std::string, CXCursor> owners;
        for (const auto& [id, variable] : m_effects.mentioned) {
            if (!m_externalNames.contains(id) || (isPointer(variable) && !pointers.contains(id)))
                continue;
            for (const std::string& target : isPointer(variable) ? pointers.at(id) : std::set{id}) {
                const auto [owner, isNew] = owners.emplace(target, variable);
                if (!isNew)
                    refuse("overlap", nameOf(owner->second) + ", " + nameOf(variable),
                           m_start.of(isPointer(variable) ? id : idOf(owner->second)).place);
            }
        }
    }
}

Lines Translator::declarationLines() const
{
    Lines lines = m_constants;
    lines.insert(lines.end(), m_structLines.begin(), m_structLines.end());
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

} // namespace tilescope::inline parse::c
