// The part of Printer that writes what C++ does by itself: constructors, copies, `new` and lambdas.

#include "core/base/text.h"
#include "core/parse/import/printer.h"
#include "core/parse/import/types.h"

#include <algorithm>
#include <fmt/format.h>

namespace tilescope::inline parse::c {
namespace {

/// The room that `push_back` has in a vector that starts empty.
constexpr int kVectorCapacity = 1 << 16;

bool isCopyOrMove(CXCursor constructor)
{
    return clang_CXXConstructor_isCopyConstructor(constructor) != 0 ||
           clang_CXXConstructor_isMoveConstructor(constructor) != 0;
}

bool moves(CXCursor function)
{
    const Cursors parameters = argumentsOf(function);
    return !parameters.empty() &&
           clang_getCanonicalType(typeOf(parameters.front())).kind == CXType_RValueReference;
}

/// The `new` expression that the code starts with. In a template, Clang's extent for it is too
/// short.
std::string newExpressionAt(std::string_view code)
{
    std::size_t end = 0;
    for (int depth = 0; end < code.size(); ++end) {
        const char character = code[end];
        const bool isInType = code.substr(0, end).find_first_of("([{") == std::string_view::npos;
        const bool closes = character == ')' || character == ']' || character == '}' ||
                            (isInType && character == '>');
        const bool separates =
            character == ';' || character == ',' || (character == ':' && !isInType);
        if (depth == 0 && (closes || separates))
            break;
        depth += closes ? -1
                 : character == '(' || character == '[' || character == '{' ||
                         (isInType && character == '<')
                     ? 1
                     : 0;
    }
    return trimmedText(code.substr(0, end));
}

} // namespace

CXCursor ignoringCopies(CXCursor expression)
{
    const CXCursor code = ignoringParens(expression);
    if (code.kind != CXCursor_CallExpr || argumentsOf(code).size() != 1)
        return code;
    const CXCursor function = clang_getCursorReferenced(code);
    return isNull(function) || isCopyOrMove(function) ? ignoringCopies(argumentsOf(code).front())
                                                      : code;
}

std::string Printer::vectorOfList(CXType type, CXCursor list)
{
    if (isRows(type))
        refuse("row", "{...}", extentOf(list));
    const std::string vector = recordName(type, list);
    const std::string element = typeText(elementOf(type), list);
    std::vector<std::string> parameters;
    std::vector<std::string> arguments;
    std::string stores;
    for (const CXCursor& one : childrenOf(list)) {
        stores += fmt::format(" made.data[{0}] = value{0};", arguments.size());
        parameters.push_back(fmt::format("{} value{}", element, arguments.size()));
        arguments.push_back(value(one));
    }
    const std::string wanted = fmt::format("{}_of_{}", vector, arguments.size());
    const std::string name = itemFor(wanted, wanted, false, [&](const std::string& own) {
        return Listing::Item{
            .text = fmt::format(
                "{0} {1}({2})\n{{\n  {0} made = {{({3}*)malloc({4} * sizeof({3})), {4}}};\n"
                " {5}\n  return made;\n}}",
                vector, own, joined(parameters, ", "), element, arguments.size(), stores)};
    });
    return name + "(" + joined(arguments, ", ") + ")";
}

/// A constructor that has no body.
std::string Printer::construction(const Call& call)
{
    const CXType type = typeOf(call.code);
    Cursors arguments = argumentsOf(call.code);
    std::erase_if(arguments, isDefaultArgument);
    const bool copies = !isFunction(call.function) || isCopyOrMove(call.function);
    if (copies && arguments.size() == 1) {
        const std::string from = expression(arguments.front());
        const bool isOwnObject =
            !isFunction(call.function) || (moves(call.function) && !isRow(arguments.front()));
        return isOwnObject || isArray(type) ? from : copyOf(type, from, call.code);
    }
    if (scalarName(type) == "half" && !arguments.empty())
        return "((half)" + enclosed(expression(arguments.front())) + ")";
    if (builtInName(type) == "dim3") {
        std::vector<std::string> sizes;
        for (const CXCursor& size : arguments)
            sizes.push_back(value(size));
        // A number in a launch stays a number.
        const bool isImplicit = sizes.size() == 1 &&
                                extentOf(arguments.front()) == extentOf(call.code) &&
                                m_program.textOf(call.code).find('=') == std::string::npos;
        return isImplicit ? enclosed(sizes.front())
                          : "dim3(" + (sizes.empty() ? "1" : joined(sizes, ", ")) + ")";
    }
    if (arguments.empty())
        return defaultOf(type, call.code).value_or(zeroOf(type, call.code));
    if (const CXCursor list = ignoringParens(arguments.front());
        isStd(type, "vector") && list.kind == CXCursor_InitListExpr)
        return vectorOfList(type, list);
    refuse(isRows(type) ? "row" : "call", qualifiedNameOf(call.function), extentOf(call.code));
}

std::optional<std::string> Printer::defaultOf(CXType type, CXCursor place)
{
    if (!isRecord(type) || isArray(type) || isStateless(type) || lanesOfUnion(type))
        return std::nullopt;
    if (builtInName(type) == "dim3")
        return "dim3(1)";
    const std::string record = recordName(type, place);
    if (isStd(type, "vector") && !isRows(type)) {
        if (!m_program.mentions("push_back") && !m_program.mentions("emplace_back"))
            return fmt::format("({}){{NULL, 0}}", record);
        const std::string capacity =
            itemFor("capacity", "VECTOR_CAPACITY", false, [&](const std::string& name) {
                note("capacity", name, place);
                return Listing::Item{Listing::Kind::Constant,
                                     fmt::format("const int {} = {};", name, kVectorCapacity)};
            });
        return fmt::format("({}){{({})malloc({} * {}), 0}}", record,
                           declared(elementOf(type), "*", place, {}).text(),
                           bytesText(elementOf(type), place), capacity);
    }
    const CXCursor declaration = declarationOf(type);
    for (const CXCursor& part : childrenOf(patternOf(declaration))) {
        if (clang_CXXConstructor_isDefaultConstructor(part) == 0 ||
            clang_CXXMethod_isDefaulted(part) != 0)
            continue;
        const auto definition = m_program.writtenDefinitionOf(part);
        if (!definition || !argumentsOf(part).empty() ||
            patternOf(declaration).kind == CXCursor_ClassTemplate)
            refuse("call", qualifiedNameOf(part), extentOf(place));
        return functionName(*definition) + "()";
    }
    const auto hasDefault = [&](CXCursor field) {
        CXType inner = typeOf(field);
        while (isArray(inner))
            inner = elementOf(inner);
        return !isStateless(inner) && (initialiserOf(field) || defaultOf(inner, place));
    };
    if (std::ranges::none_of(fieldsOf(type), hasDefault))
        return std::nullopt;
    return itemFor(record + " default", record + "_default", false,
                   [&](const std::string& name) {
                       const FrameScope scope(*this, {.purpose = m_frame.purpose, .self = m_self});
                       return Listing::Item{
                           .text = fmt::format("{}{} {}()\n{{\n{}  return {};\n}}",
                                               m_frame.isOnDevice ? "__device__ " : "", record,
                                               name, memberValues(type, {}, place), m_self),
                           .place = extentOf(declaration)};
                   }) +
           "()";
}

std::string Printer::memberValues(CXType type, const std::map<std::string, CXCursor>& values,
                                  CXCursor place)
{
    // A constructor may leave its work to another.
    const auto other = values.find("");
    std::string text = fmt::format("  {} {} = {};\n", recordName(type, place), m_self,
                                   other == values.end() ? "{0}" : value(other->second));
    for (const CXCursor& field : other == values.end() ? fieldsOf(type) : Cursors()) {
        const CXType own = typeOf(field);
        if (isStateless(own))
            continue;
        const auto written = values.find(nameOf(field));
        const auto first = written == values.end() ? initialiserOf(field) : written->second;
        if (isArray(own)) {
            if (first ? initialiser(*first) != "{0}" : defaultOf(elementOf(own), place).has_value())
                refuse("text", nameOf(field), extentOf(field));
        } else if (const auto given = first ? value(*first) : defaultOf(own, place)) {
            text += fmt::format("  {} = {};\n", memberOf(m_self, fieldNameOf(field)), *given);
        }
    }
    return text;
}

/// `void assign(T& to, const T& from)`, which gives each vector in `to` elements of its own.
std::string Printer::assignerName(CXType type, CXCursor place)
{
    const std::string record = recordName(type, place);
    return itemFor(record + " assign", record + "_assign", false, [&](const std::string& name) {
        std::string body;
        if (isStd(type, "vector")) {
            const CXType element = elementOf(type);
            const std::string count = isRows(type) ? "from.size * from.columns" : "from.size";
            body = fmt::format(
                "  if ({0} != {1})\n    to.data = ({2})malloc({3} * {1});\n  to.size = "
                "from.size;\n{4}"
                "  for (size_t at = 0; at < {1}; at++)\n    to.data[at] = from.data[at];\n",
                isRows(type) ? "to.size * to.columns" : "to.size", count,
                declared(element, "*", place, {}).text(), bytesText(element, place),
                isRows(type) ? "  to.columns = from.columns;\n" : "");
            if (holdsVector(element) || isArray(element))
                refuse("type", spellingOf(type), extentOf(place));
        }
        for (const CXCursor& field : isStd(type, "vector") ? Cursors() : fieldsOf(type)) {
            const CXType own = typeOf(field);
            if (isArray(own))
                refuse("text", nameOf(field), extentOf(place));
            if (!isStateless(own))
                body += holdsVector(own)
                            ? fmt::format("  {0}(to.{1}, from.{1});\n", assignerName(own, place),
                                          fieldNameOf(field))
                            : fmt::format("  to.{0} = from.{0};\n", fieldNameOf(field));
        }
        return Listing::Item{.text = fmt::format("void {0}({1}& to, const {1}& from)\n{{\n{2}}}",
                                                 name, record, body)};
    });
}

std::string Printer::copyOf(CXType type, const std::string& from, CXCursor place)
{
    if (!holdsVector(type))
        return from;
    const std::string record = recordName(type, place);
    return itemFor(record + " copy", record + "_copy", false,
                   [&](const std::string& name) {
                       return Listing::Item{
                           .text = fmt::format("{0} {1}(const {0}& from)\n{{\n  {0} copy = "
                                               "{{0}};\n  {2}(copy, from);\n  return copy;\n}}",
                                               record, name, assignerName(type, place))};
                   }) +
           "(" + unenclosed(from) + ")";
}

/// An `operator=` that has no body.
std::string Printer::assignment(const Call& call)
{
    const CXType type = typeOf(clang_getCursorSemanticParent(call.function));
    if (call.object && isRow(*call.object))
        refuse("row", "=", extentOf(call.code));
    const std::string to = unenclosed(objectText(call));
    const std::string from = value(call.arguments.at(0));
    if (isArray(type))
        return fmt::format("memcpy({}, {}, {})", to, from, bytesText(type, call.code));
    if (holdsVector(type) && !moves(call.function))
        return fmt::format("{}({}, {})", assignerName(type, call.code), to, from);
    return "(" + to + " = " + from + ")";
}

std::string Printer::allocation(CXCursor code)
{
    const CXType type = elementOf(typeOf(code));
    const unsigned begin = extentOf(code).begin;
    const std::string text = newExpressionAt(
        std::string_view(m_program.unitOf(code).codeOf(extentOf(code).file)).substr(begin));
    const Cursors operands = operandsOf(code);
    const auto length = std::ranges::find_if(operands, [&](CXCursor operand) {
        const std::size_t bracket = text.find('[');
        return bracket != std::string::npos &&
               extentOf(operand).begin == begin + text.find_first_not_of(" \t\n", bracket + 1);
    });
    const std::string count = length == operands.end() ? "1" : enclosed(value(*length));
    const CXCursor last = operands.empty() ? code : ignoringParens(operands.back());
    const bool hasValue = !operands.empty() &&
                          extentOf(operands.back()).end + 2 >= begin + text.size() &&
                          !text.ends_with("()") && !text.ends_with("{}") &&
                          (text.ends_with(')') || text.ends_with('}'));
    if (trimmedText(text.substr(text.find("new") + 3)).starts_with('(') ||
        (length == operands.end() && text.ends_with(']')) ||
        (hasValue && (count != "1" || isArray(type))))
        refuse("text", text, extentOf(code));
    const std::string pointer = declared(type, "*", code, {}).text();
    std::optional<std::string> first =
        hasValue ? std::optional(value(operands.back())) : std::nullopt;
    if (!first && last.kind == CXCursor_CallExpr &&
        callOf(last).function.kind == CXCursor_Constructor &&
        m_program.writtenDefinitionOf(callOf(last).function))
        first = call(last);
    if (!first)
        first = defaultOf(type, code);
    if (!first) {
        const bool isZeroed = text.ends_with("()") || text.ends_with("{}");
        const std::string bytes = bytesText(type, code);
        return isZeroed ? fmt::format("(({})calloc({}, {}))", pointer, unenclosed(count), bytes)
                        : fmt::format("(({})malloc({} * {}))", pointer, bytes, count);
    }
    const std::string element = typeText(plainType(type), code);
    const bool isOne = length == operands.end();
    const std::string name = itemFor(
        element + (isOne ? " new" : " new " + *first), element + "_new", false,
        [&](const std::string& own) {
            const std::string fill =
                isOne ? "*made = value"
                      : "for (size_t at = 0; at < count; at++)\n    made[at] = " + *first;
            return Listing::Item{
                .text = fmt::format("{0}* {1}({2})\n{{\n  {0}* made = "
                                    "({0}*)malloc({3}sizeof({0}));\n  {4};\n  return made;\n}}",
                                    element, own, isOne ? element + " value" : "size_t count",
                                    isOne ? "" : "count * ", fill)};
        });
    return name + "(" + unenclosed(isOne ? *first : count) + ")";
}

std::string Printer::rowOf(CXType rows, const std::string& object, const std::string& index,
                           CXCursor place)
{
    const std::string columns = memberOf(object, "columns");
    const std::string start = fmt::format("{} + {} * {}", memberOf(object, "data"), index, columns);
    const std::string row =
        fmt::format("({}){{{}, {}}}",
                    recordName(clang_Type_getTemplateArgumentAsType(plainType(rows), 0), place),
                    start, columns);
    m_rows[row] = {start, columns};
    return row;
}

/// A lambda is a struct of what it captures. Its body is a method of that struct.
std::string Printer::closure(CXCursor lambda)
{
    const CXCursor record = declarationOf(typeOf(lambda));
    const std::string_view text = m_program.textOf(lambda);
    std::string list(text.substr(1, text.find(']') - 1));
    std::erase_if(list, [](unsigned char character) { return std::isspace(character) != 0; });
    list = "," + list + ",";
    if (list.find('=', 2) != std::string::npos || list.find("*this") != std::string::npos)
        refuse("text", std::string(text.substr(0, text.find(']') + 1)), extentOf(lambda));
    std::vector<Capture> captures;
    std::string fields;
    std::vector<std::string> values;
    for (const std::string& id : m_finder.of(lambda, m_frame.function).mentions) {
        const auto variable = m_finder.variable(id);
        if (id == objectIdOf(m_frame.function)) {
            captures.push_back({std::nullopt, "outer"});
            fields += " " +
                      declared(typeOf(clang_getCursorSemanticParent(m_frame.function)), "*outer",
                               lambda, {})
                          .text() +
                      ";";
            values.push_back(unenclosed(addressOf(m_frame.self)));
        }
        if (!variable || isGlobal(*variable) || extentOf(lambda).holds(extentOf(*variable)) ||
            (!isLocalTo(*variable, m_frame.function) && !m_frame.bindings.contains(id)))
            continue;
        const CXType type = plainType(typeOf(*variable));
        const std::string name = localName(*variable);
        const std::string place = nameText(lambda, *variable);
        const bool isCopied = list.find("," + nameOf(*variable) + ",") != std::string::npos ||
                              (list.starts_with(",=") &&
                               list.find(",&" + nameOf(*variable) + ",") == std::string::npos);
        if (isArray(type) && isCopied && variable->kind != CXCursor_ParmDecl)
            refuse("text", nameOf(*variable), extentOf(lambda));
        const bool isConstant = isNumber(type) && clang_isConstQualifiedType(type) != 0 &&
                                !isReference(typeOf(*variable));
        const bool isByReference = !isCopied && !isArray(type) && !isConstant;
        captures.push_back({variable, name, isByReference});
        fields += " " +
                  (isArray(type) ? decayed(type, name, lambda)
                                 : declared(type, (isByReference ? "*" : "") + name, lambda, {}))
                      .text() +
                  ";";
        values.push_back(unenclosed(isByReference ? addressOf(place)
                                    : isCopied    ? copyOf(type, place, lambda)
                                                  : place));
    }
    m_captures[idOf(record)] = captures;
    const std::string name =
        itemFor(idOf(record), "Lambda" + std::to_string(extentOf(lambda).line), false,
                [&](const std::string& own) {
                    return Listing::Item{Listing::Kind::Type,
                                         fmt::format("typedef struct {{{} }} {};", fields, own),
                                         extentOf(lambda)};
                });
    return fmt::format("({}){{{}}}", name, joined(values, ", "));
}

} // namespace tilescope::inline parse::c
