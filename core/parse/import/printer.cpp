// The part of Printer that puts the whole program together.

#include "core/parse/import/printer.h"

#include "core/base/text.h"
#include "core/parse/import/assumed_size.h"
#include "core/parse/import/types.h"

#include <algorithm>
#include <fmt/format.h>
#include <ranges>
#include <utility>

namespace tilescope::inline parse::c {
namespace {

/// For a fraction that the file takes from outside, until the user gives it.
constexpr const char* kAssumedFraction = "0.5";
constexpr int kDeepestCalls = 200;

std::string upperCase(std::string name)
{
    std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::toupper(c); });
    return name;
}

/// Whether the editor's language cannot make an input of this type by itself.
bool needsAssembling(CXType type)
{
    return (isRecord(type) && !isArray(type)) ||
           (isPointer(type) && isRecord(elementOf(type)) && holdsPointers(elementOf(type)));
}

} // namespace

Printer::FrameScope::FrameScope(Printer& printer, Frame frame) : m_printer(printer)
{
    if (printer.m_depth == kDeepestCalls)
        throw std::length_error("the calls are nested too deeply");
    ++printer.m_depth;
    m_outer = std::exchange(printer.m_frame, std::move(frame));
}

Printer::FrameScope::~FrameScope()
{
    --m_printer.m_depth;
    m_printer.m_frame = std::move(m_outer);
}

Printer::Printer(EffectFinder& finder, Purpose setUp, bool usesInputs)
    : m_finder(finder),
      m_program(finder.program()),
      m_setUp(setUp),
      m_usesInputs(usesInputs),
      m_listing(m_program),
      m_self(m_listing.unusedName("self"))
{
    findArrayLengths();
}

std::string Printer::itemFor(const std::string& key, const std::string& wanted, bool isUsersOwn,
                             const std::function<Listing::Item(const std::string&)>& make)
{
    if (const auto refused = m_refusals.find(key); refused != m_refusals.end())
        throw Refusal(refused->second);
    if (const auto known = m_names.find(key); known != m_names.end())
        return known->second;
    const std::string name = m_names[key] = m_listing.claimName(wanted, isUsersOwn);
    try {
        return m_names[key] = m_listing.add(name, make(name));
    } catch (const Refusal& refusal) {
        m_listing.release(name);
        m_refusals.emplace(key, refusal);
        throw;
    }
}

void Printer::note(const std::string& reason, const std::string& name, CXCursor code)
{
    if (std::ranges::count(m_notes, reason, &Remark::reason) == 0)
        m_notes.push_back({reason, name, extentOf(code)});
}

void Printer::refuseIfBroken(CXCursor code) const
{
    if (m_program.isBroken(code))
        throw m_program.errorAt(code, extentOf(code));
}

std::string Printer::spliced(CXCursor code, const Extent& extent, const Pieces& pieces)
{
    const Unit& unit = m_program.unitOf(code);
    std::string text;
    unsigned at = extent.begin;
    const auto append = [&](const std::string& more) {
        // `- -x` must not become `--x`.
        if (!text.empty() && !more.empty() && text.back() == more.front() &&
            std::string_view("+-&").find(text.back()) != std::string_view::npos)
            text += ' ';
        text += more;
    };
    for (const auto& [place, replacement] : pieces) {
        if (!extent.holds(place) || place.begin < at)
            refuse("text", std::string(m_program.textOf(code)), extent);
        append(m_listing.copy(unit, extent.file, at, place.begin));
        append(replacement);
        at = place.end;
    }
    append(m_listing.copy(unit, extent.file, at, extent.end));
    return text;
}

void Printer::hoist(const Slice& slice)
{
    for (const auto& [id, variable] : slice.hoisted) {
        const std::string own = nameOf(variable);
        const std::string key = isGlobal(variable) ? id : "parameter " + own;
        const std::string name =
            m_names.contains(key) ? m_names[key] : m_listing.claimName(own, true);
        m_hoisted[id] = m_names[key] = name;
        const bool isSize = isInteger(typeOf(variable));
        const auto given = valueOf(m_program.options().given, own);
        std::string number = given || isSize ? std::to_string(given.value_or(assumedValueOf(own)))
                                             : kAssumedFraction;
        if (!given && isSize && valueOf(m_program.sizes(), upperCase(own)))
            number = upperCase(own);
        if (!given && slice.cases.contains(id))
            number = std::to_string(slice.cases.at(id));
        if (!given && slice.needed.contains(id))
            m_notes.push_back(
                {"assumed", fmt::format("{} = {}", name, number), nameExtentOf(variable)});
        m_listing.add(name,
                      {Listing::Kind::Constant,
                       fmt::format("const {} {} = {};", scalarName(typeOf(variable)), name, number),
                       nameExtentOf(variable)});
    }
}

std::string Printer::inputFor(CXType type, const std::string& name,
                              std::vector<std::string>& parameters)
{
    const CXCursor place = m_frame.function;
    if (isStd(type, "vector")) {
        const std::string size = m_listing.unusedName(name + "_size");
        const std::string columns = m_listing.unusedName(name + "_columns");
        parameters.push_back("int " + size);
        if (isRows(type))
            parameters.push_back("int " + columns);
        const std::string length = isRows(type) ? size + " * " + columns : size;
        parameters.push_back(
            declared(elementOf(type), name + "[" + length + "]", place, {}).text());
        return fmt::format("{{{}, {}}}", name, isRows(type) ? size + ", " + columns : size);
    }
    if (!isRecord(type) || isArray(type)) {
        if (needsAssembling(type))
            refuse("input type", name, extentOf(place));
        parameters.push_back(declared(plainType(type), name, place, {}).text());
        return name;
    }
    std::vector<std::string> values;
    const Cursors fields = fieldsOf(type);
    for (const CXCursor& field : fields) {
        if (isStateless(typeOf(field)))
            continue;
        if (isArray(typeOf(field)))
            refuse("input type", name, extentOf(place));
        const std::string part =
            fields.size() == 1 ? name : m_listing.unusedName(name + "_" + fieldNameOf(field));
        values.push_back(inputFor(typeOf(field), part, parameters));
    }
    return "{" + joined(values, ", ") + "}";
}

/// The function itself, or one that calls it with objects made of arrays and numbers.
std::string Printer::entryFor(CXCursor function, const std::string& name, const Cursors& parameters)
{
    const auto macroFor = [&](CXCursor size) {
        const std::string macro = upperCase(nameOf(size));
        const bool isMeant = isInteger(typeOf(size)) && valueOf(m_program.sizes(), macro) &&
                             !valueOf(m_program.options().given, nameOf(size));
        return isMeant ? macro : "";
    };
    const bool takesObject =
        hasObject(function) && !isStateless(typeOf(clang_getCursorSemanticParent(function)));
    if (isCudaKernel(function) ||
        (!takesObject && std::ranges::none_of(parameters, [&](CXCursor one) {
            return needsAssembling(typeOf(one)) || !macroFor(one).empty();
        })))
        return name;
    const FrameScope scope(*this, {.function = function});
    std::vector<std::string> inputs;
    std::vector<std::string> arguments;
    std::string body;
    const auto assemble = [&](CXType type, const std::string& own) {
        const CXType object = plainType(isPointer(type) ? elementOf(type) : type);
        const std::string whole = m_listing.unusedName(own + "_object");
        body += fmt::format("  {} {} = {};\n", recordName(object, function), whole,
                            inputFor(object, own, inputs));
        arguments.push_back(isPointer(type) ? "&" + whole : whole);
    };
    if (takesObject)
        assemble(typeOf(clang_getCursorSemanticParent(function)), m_self);
    for (const CXCursor& one : parameters) {
        if (const std::string macro = macroFor(one); !macro.empty()) {
            arguments.push_back(m_frame.bindings[idOf(one)] = macro);
        } else if (needsAssembling(typeOf(one))) {
            assemble(typeOf(one), localName(one));
        } else {
            const bool isOneNumber = isNumber(typeOf(one));
            inputs.push_back((isOneNumber
                                  ? declared(plainType(typeOf(one)), localName(one), one, {})
                                  : parameter(one))
                                 .text());
            arguments.push_back(localName(one));
        }
    }
    return itemFor("entry", "run_" + name, false, [&](const std::string& entry) {
        return Listing::Item{.text = fmt::format("void {}({})\n{{\n{}  {}({});\n}}", entry,
                                                 joined(inputs, ", "), body, name,
                                                 joined(arguments, ", ")),
                             .place = nameExtentOf(function)};
    });
}

Printed Printer::finish(const std::vector<std::string>& roots, const std::string& last)
{
    std::vector<std::string> texts = roots;
    texts.push_back(last);
    Printed printed{m_listing.linesFor(texts), {}, m_notes};
    for (const std::string& line : textLines(last))
        printed.lines.push_back({line});
    std::string all;
    for (const Line& line : printed.lines)
        all += line.text + '\n';
    const std::vector<std::string> names = namesIn(all);
    for (const Parameter& size : m_program.sizes()) {
        if (std::ranges::count(names, size.name) == 0)
            continue;
        const std::int64_t number =
            valueOf(m_program.options().given, size.name).value_or(size.value);
        printed.parameters.push_back({size.name, number});
        if (const auto type = m_sizeTypes.find(size.name);
            type != m_sizeTypes.end() && type->second != "int")
            printed.lines.insert(
                printed.lines.begin(),
                {fmt::format("const {} {} = {};", type->second, size.name, number)});
    }
    std::ranges::copy(m_parameters, std::back_inserter(printed.parameters));
    return printed;
}

Printed Printer::printRoute(const Route& route, bool isForced)
{
    m_route = &route;
    if (route.region.empty())
        m_kernelName = functionName(route.kernel);
    if (route.stages.empty()) {
        for (const TemplateInteger& integer : templateIntegersOf(route.kernel))
            m_parameters.push_back({nameOf(integer.parameter), integer.value});
        return finish({entryFor(route.kernel, m_kernelName, parametersOf(route.kernel))}, {});
    }
    const CXCursor root = route.stages.front().function;
    m_usesInputs =
        m_usesInputs || m_setUp == Purpose::Sizes ||
        (!startsProgram(root) && (!isCudaKernel(route.kernel) ||
                                  !std::ranges::all_of(argumentsOf(root), isNumber, typeOf)));
    m_routeSlice =
        sliceOfRoute(m_finder, route, m_setUp, isForced, [&](CXCursor code, CXCursor function) {
            const FrameScope scope(*this, frameFor(function, m_setUp));
            refuseIfBroken(code);
            if (code.kind == CXCursor_DeclStmt)
                std::ignore = declarations(code, false);
            else if (isVariable(code))
                std::ignore = variable(code, localName(code));
            else if (clang_isExpression(code.kind) != 0)
                std::ignore = expression(code);
        });
    hoist(m_routeSlice);
    std::vector<std::string> roots{m_kernelName};
    for (const Stage& stage : std::views::reverse(route.stages))
        roots.push_back(stageName(stage));
    roots.push_back(entryFor(root, roots.back(), parametersOf(route.stages.front())));
    std::ranges::copy(m_routeSlice.notes, std::back_inserter(m_notes));
    return finish(roots, {});
}

Printed Printer::printLaunch(CXCursor kernel, const std::string& launch)
{
    const std::size_t sizes = launch.find("<<<");
    const std::size_t open = launch.find('(', launch.find(">>>", sizes));
    // Names that the file declares are its own. Any other that stands for a pointer is an array.
    const std::vector<std::string> names = namesIn(launch.substr(sizes));
    std::set<std::string> known;
    for (const CXCursor& global : declarationsIn(m_program.unit()))
        if (isVariable(global) && std::ranges::count(names, nameOf(global)) > 0)
            known.insert(globalName(global));
    std::string text = "\n";
    std::size_t begin = open + 1;
    for (const CXCursor& one : argumentsOf(kernel)) {
        std::size_t end = begin;
        for (int depth = 0; end < launch.size() && (depth > 0 || launch[end] != ','); ++end)
            depth += launch[end] == '(' ? 1 : launch[end] == ')' ? -1 : 0;
        const std::vector<std::string> argument = namesIn(launch.substr(begin, end - begin));
        begin = std::min(end + 1, launch.size());
        if ((!isPointer(typeOf(one)) && !isArray(typeOf(one))) || argument.empty() ||
            std::isdigit(static_cast<unsigned char>(argument.front()[0])) != 0 ||
            !known.insert(argument.front()).second)
            continue;
        Declared array = declared(elementOf(typeOf(one)), argument.front() + "[]", one, {});
        for (const std::string_view qualifier : {"const ", "volatile "})
            if (array.type.starts_with(qualifier))
                array.type.erase(0, qualifier.size());
        text += array.text() + ";\n";
    }
    std::vector<std::string> integers;
    for (const TemplateInteger& integer : templateIntegersOf(kernel)) {
        integers.push_back(nameOf(integer.parameter));
        m_parameters.push_back({integers.back(), integer.value});
    }
    text += functionName(kernel) + (integers.empty() ? "" : "<" + joined(integers, ", ") + ">") +
            launch.substr(sizes);
    return finish({}, text.ends_with(';') ? text : text + ";");
}

} // namespace tilescope::inline parse::c
