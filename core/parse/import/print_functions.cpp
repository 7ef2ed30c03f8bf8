// The part of Printer that writes functions.

#include "core/base/text.h"
#include "core/parse/import/printer.h"
#include "core/parse/import/types.h"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace tilescope::inline parse::c {
namespace {

constexpr int kMostCommentLines = 12;

const std::map<std::string_view, std::string_view> kOperatorNames{
    {"()", "call"},      {"[]", "at"},           {"+", "plus"},    {"-", "minus"},
    {"*", "times"},      {"/", "divided"},       {"=", "assign"},  {"+=", "add"},
    {"-=", "subtract"},  {"*=", "multiply"},     {"/=", "divide"}, {"==", "equal"},
    {"!=", "not_equal"}, {"<", "less"},          {">", "greater"}, {"<=", "less_equal"},
    {"++", "increment"}, {">=", "greater_equal"}};

/// A function's own name, as far as that is a name in C.
std::string identifierOf(CXCursor function)
{
    std::string name = nameOf(function);
    if (function.kind == CXCursor_Constructor)
        return "make";
    if (function.kind == CXCursor_ConversionFunction)
        return "convert";
    if (!name.starts_with("operator") || std::ranges::all_of(name, isNamePart))
        return name;
    const auto word = kOperatorNames.find(name.substr(std::string_view("operator").size()));
    return word == kOperatorNames.end() ? "operation" : std::string(word->second);
}

/// Where the comment lines right above `begin` start.
unsigned commentStartBefore(const std::string& code, unsigned begin)
{
    const auto lineStart = [&](std::size_t at) {
        return at == 0 ? 0 : code.rfind('\n', at - 1) + 1;
    };
    std::size_t start = lineStart(begin);
    while (start > 0) {
        std::size_t above = lineStart(start - 1);
        const std::string line = trimmedText(std::string_view(code).substr(above, start - above));
        if (line.ends_with("*/"))
            above = lineStart(code.rfind("/*", start - 1));
        const std::string first = trimmedText(std::string_view(code).substr(above, start - above));
        if (!first.starts_with(line.ends_with("*/") ? "/*" : "//") ||
            (line.ends_with("*/") && first.find("*/") + 2 != first.size()) ||
            std::count(code.begin() + above, code.begin() + begin, '\n') > kMostCommentLines)
            break;
        start = above;
    }
    return start;
}

bool isText(CXType type)
{
    return (isPointer(type) || isArray(type)) &&
           (scalarName(elementOf(type)) == "char" || isText(elementOf(type)));
}

} // namespace

Printer::Frame Printer::frameFor(CXCursor function, Purpose purpose)
{
    Frame frame{function, isCudaKernel(function) ? Purpose::Kernel : purpose,
                isCudaKernel(function) || m_frame.isOnDevice};
    frame.self = m_self;
    for (const TemplateInteger& integer : templateIntegersOf(function))
        frame.templateNames.insert(nameOf(integer.parameter));
    const auto captures = m_captures.find(idOf(clang_getCursorSemanticParent(function)));
    for (const Capture& capture :
         captures == m_captures.end() ? std::vector<Capture>() : captures->second) {
        const std::string field = memberOf(m_self, capture.field);
        (capture.variable ? frame.bindings[idOf(*capture.variable)] : frame.self) =
            capture.isByReference ? dereferenced(field) : field;
    }
    return frame;
}

Cursors Printer::parametersOf(CXCursor definition)
{
    Cursors parameters = argumentsOf(definition);
    std::erase_if(parameters, [&](CXCursor one) {
        // A text that is only printed.
        return isStateless(typeOf(one)) || isArgumentCount(one) ||
               (isText(typeOf(one)) && !isCudaKernel(definition) &&
                definition.kind != CXCursor_Constructor &&
                !m_finder.of(*bodyOf(definition), definition).mentions.contains(idOf(one)));
    });
    return parameters;
}

Cursors Printer::parametersOf(const Stage& stage) const
{
    Cursors parameters = argumentsOf(stage.function);
    std::erase_if(parameters, [&](CXCursor one) {
        return !m_routeSlice.needed.contains(idOf(one)) || m_hoisted.contains(idOf(one));
    });
    return parameters;
}

Printer::Declared Printer::parameter(CXCursor declaration)
{
    const CXType type = typeOf(declaration);
    const std::string name = localName(declaration);
    refuseIfBroken(declaration);
    if (isStd(type, "array") && isArray(type) && !isReference(type) &&
        m_finder.of(*bodyOf(m_frame.function), m_frame.function)
            .elementStores.contains(idOf(declaration)))
        refuse("text", nameOf(declaration), extentOf(declaration));
    const bool isByValue = clang_getCanonicalType(type).kind == CXType_RValueReference ||
                           (isInLibrary(declaration) && isNumber(type) &&
                            clang_isConstQualifiedType(plainType(type)) != 0);
    if (isReference(type) && (isArray(type) || isByValue))
        return declared(plainType(type), name, declaration, writtenExtentsOf(declaration));
    return declared(declaration, name);
}

std::string Printer::headText(const std::string& name, const Cursors& parameters)
{
    const CXCursor function = m_frame.function;
    const CXType owner = typeOf(clang_getCursorSemanticParent(function));
    std::vector<std::string> texts;
    if (hasObject(function) && !isStateless(owner)) {
        Declared object = declared(owner, isArray(owner) ? m_self : "&" + m_self, function, {});
        const bool isConstant = clang_CXXMethod_isConst(function) != 0 && !isArray(owner);
        texts.push_back((isConstant ? "const " : "") + object.text());
    }
    for (const CXCursor& one : parameters) {
        if (std::ranges::count(parameters, idOf(one), idOf) > 1)
            refuse("text", nameOf(one) + "...", extentOf(one));
        texts.push_back(parameter(one).text());
    }
    const CXType result =
        function.kind == CXCursor_Constructor ? owner : clang_getCursorResultType(function);
    const std::string declarator = name + "(" + joined(texts, ", ") + ")";
    std::string head;
    if (m_frame.stage != nullptr || isStateless(result))
        head = (name == "main" ? "int " : "void ") + declarator;
    else if (isArray(result) && isArray(elementOf(plainType(result))))
        head = rowTypeName(elementOf(plainType(result))) + "* " + declarator;
    else if (isArray(result))
        head = decayed(result, declarator, function).text();
    else
        head = declared(isReference(result) ? plainType(result) : result,
                        (isReference(result) ? "*" : "") + declarator, function, {})
                   .text();
    for (const CXCursor& attribute : isCudaKernel(function) ? childrenOf(function) : Cursors()) {
        const std::string_view text =
            clang_isAttribute(attribute.kind) != 0 ? m_program.textOf(attribute) : "";
        const auto isKnown = [&](const std::string& word) {
            return word == "launch_bounds" ||
                   std::isdigit(static_cast<unsigned char>(word[0])) != 0 ||
                   m_frame.templateNames.contains(word) || valueOf(m_program.sizes(), word);
        };
        if (text.starts_with("launch_bounds") && std::ranges::all_of(namesIn(text), isKnown))
            head.insert(head.find(' '),
                        " __launch_bounds__" + std::string(text.substr(text.find('('))));
    }
    if (isCudaKernel(function))
        head.insert(0, "__global__ ");
    else if (hasAttribute(function, CXCursor_CUDADeviceAttr) || m_frame.isOnDevice)
        head.insert(0, hasAttribute(function, CXCursor_CUDAHostAttr) ? "__host__ __device__ "
                                                                     : "__device__ ");
    std::vector<std::string> integers;
    for (const TemplateInteger& integer : templateIntegersOf(function)) {
        const std::string type = scalarName(typeOf(integer.parameter));
        integers.push_back((type.empty() ? "long" : type) + " " + nameOf(integer.parameter));
    }
    return integers.empty() ? head : "template <" + joined(integers, ", ") + ">\n" + head;
}

Listing::Item Printer::functionItem(const std::string& name, const Cursors& parameters)
{
    const CXCursor function = m_frame.function;
    const CXCursor body = *bodyOf(function);
    if (clang_Cursor_isVariadic(function) != 0 && !argumentsOf(function).empty())
        refuse("text", nameOf(function) + "(...)", extentOf(function));
    const std::string head = headText(name, parameters);
    std::string text = statement(body);
    if (function.kind == CXCursor_Constructor) {
        std::map<std::string, CXCursor> values;
        std::string field;
        for (const CXCursor& part : childrenOf(function)) {
            if (clang_isExpression(part.kind) != 0)
                values.emplace(std::exchange(field, ""), part);
            else if (part.kind == CXCursor_MemberRef)
                field = nameOf(part);
        }
        const CXType owner = typeOf(clang_getCursorSemanticParent(function));
        const std::string inner = text.empty() ? "" : text.substr(1, text.size() - 2);
        text = fmt::format("{{\n{}{}\n  return {};\n}}", memberValues(owner, values, function),
                           inner, m_self);
    }
    const Unit& unit = m_program.unitOf(function);
    const Extent whole = extentOf(patternOf(function)).holds(extentOf(body))
                             ? extentOf(patternOf(function))
                             : extentOf(function);
    const std::string& code = unit.codeOf(whole.file);
    const unsigned lineStart = whole.begin == 0 ? 0 : code.rfind('\n', whole.begin - 1) + 1;
    const bool hasComment =
        !isInLibrary(function) && code.find_first_not_of(" \t", lineStart) == whole.begin;
    const std::string comment =
        hasComment
            ? m_listing.copy(unit, whole.file, commentStartBefore(code, whole.begin), lineStart)
            : "";
    const bool isOnOwnLine = extentOf(body).line > nameExtentOf(function).line;
    return {Listing::Kind::Function,
            comment + m_listing.markOf(nameExtentOf(function)) + head +
                (isOnOwnLine ? "\n" + m_listing.markOf(extentOf(body)) : " ") +
                (text.empty() ? "{}" : text),
            whole};
}

std::string Printer::functionName(CXCursor definition)
{
    Frame frame = frameFor(definition, m_frame.purpose);
    const CXCursor parent = clang_getCursorSemanticParent(definition);
    const CXType owner = typeOf(parent);
    std::string wanted = identifierOf(definition);
    if (definition.kind != CXCursor_FunctionDecl) {
        const bool isLambda = nameOf(parent).empty() || nameOf(parent).ends_with(')');
        wanted.insert(0, (!isStateless(owner) && !isArray(owner) ? recordName(owner, definition)
                          : isLambda                             ? "lambda"
                                                                 : nameOf(parent)) +
                             "_");
    }
    if (definition.kind == CXCursor_FunctionDecl &&
        qualifiedNameOf(definition).starts_with("std::"))
        wanted.insert(0, "std_");
    // All calls share a function's static variables, so there is only one of it.
    const bool hasStatics = anyIn(*bodyOf(definition), [](CXCursor part) {
        return part.kind == CXCursor_VarDecl && isStatic(part);
    });
    if (hasStatics && m_names.contains(idOf(definition) + " for 0"))
        frame.purpose = Purpose::Kernel;
    const std::string key =
        fmt::format("{} for {}", idOf(definition), static_cast<int>(frame.purpose));
    return itemFor(key, wanted, wanted == nameOf(definition), [&](const std::string& name) {
        const Slice slice = sliceOfFunction(m_finder, definition, frame.purpose);
        frame.slice = &slice;
        const FrameScope scope(*this, std::move(frame));
        return functionItem(name, parametersOf(definition));
    });
}

std::string Printer::stageName(const Stage& stage)
{
    const std::string wanted = identifierOf(stage.function);
    return itemFor(idOf(stage.function) + " on the way", wanted, true,
                   [&](const std::string& name) {
                       Frame frame = frameFor(stage.function, m_setUp);
                       frame.slice = &m_routeSlice;
                       frame.stage = &stage;
                       const FrameScope scope(*this, std::move(frame));
                       return functionItem(name, parametersOf(stage));
                   });
}

} // namespace tilescope::inline parse::c
