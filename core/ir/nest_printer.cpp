#include "core/base/text.h"
#include "core/ir/printer.h"
#include "core/ir/walk.h"

#include <algorithm>
#include <cstdlib>
#include <fmt/format.h>

namespace tilescope::inline ir {
namespace {

using PragmaLines = std::vector<std::string>;

constexpr std::size_t kWidestDeclarations = 72;

std::string quotedText(std::string text)
{
    std::ranges::replace_if(
        text,
        [](char character) { return character == '"' || character == '\\' || character < ' '; },
        '?');
    return '"' + text + '"';
}

std::string levelText(const std::string& level)
{
    return identifierFor(level) == level ? level : quotedText(level);
}

PragmaLines marksOf(const Statement& statement)
{
    PragmaLines marks;
    if (statement.role == Statement::Role::CopyIn || statement.role == Statement::Role::CopyOut)
        marks.emplace_back(statement.role == Statement::Role::CopyIn ? "copy_in" : "copy_out");
    if (statement.isAtomic)
        marks.emplace_back("atomic");
    if (statement.iterationsAhead > 0)
        marks.push_back(fmt::format("ahead({})", statement.iterationsAhead));
    if (!statement.madeBy.empty())
        marks.push_back("made_by(" + quotedText(statement.madeBy) + ")");
    return marks;
}

class NestPrinter {
public:
    explicit NestPrinter(const Nest& nest);
    PrintedNest print();

private:
    void addLine(const std::string& text, const PrintedNest::Line& line = {});
    void addMarks(const PragmaLines& marks, const PrintedNest::Line& line = {});
    [[nodiscard]] PragmaLines marksOfLoop(const Loop& loop) const;
    [[nodiscard]] PragmaLines marksOfArray(ArrayId id);
    [[nodiscard]] std::string declaration(ArrayId id) const;
    [[nodiscard]] std::string stageText(const StageMark& stage) const;
    void addGlobals();
    void addBlock(const Block& block);
    void addBody(const std::string& header, const Block& body, const PrintedNest::Line& line);
    void addLoop(const Loop& loop);
    void addIf(const If& branch);

    const Nest& m_nest;
    Printer m_printer;
    PrintedNest m_printed;
    int m_depth = 0;
    std::vector<int> m_declarations; ///< How many `Declare` nodes each array has.
    std::vector<bool> m_isVisible;
    ArrayId m_lastInOrder = -1;
};

NestPrinter::NestPrinter(const Nest& nest)
    : m_nest(nest),
      m_printer(nest),
      m_declarations(nest.arrays.size()),
      m_isVisible(nest.arrays.size())
{
    forEach<Declare>(nest.body, [&](const Declare& declare) { ++m_declarations[declare.array]; });
}

PrintedNest NestPrinter::print()
{
    addGlobals();
    for (const StageMark& stage : m_nest.rootStages)
        addMarks({"stage_at_root" + stageText(stage)});
    if (m_nest.hasFixedBarriers)
        addMarks({"fixed_barriers"});
    addBlock(m_nest.body);
    return std::move(m_printed);
}

void NestPrinter::addLine(const std::string& text, const PrintedNest::Line& line)
{
    m_printed.text += std::string(2 * m_depth, ' ') + text + "\n";
    m_printed.lines.push_back(line);
}

void NestPrinter::addMarks(const PragmaLines& marks, const PrintedNest::Line& line)
{
    if (!marks.empty())
        addLine("#pragma " + joined(marks, " "), line);
}

std::string NestPrinter::stageText(const StageMark& stage) const
{
    return fmt::format("({}, {})", m_printer.arrayName(stage.array), levelText(stage.level));
}

PragmaLines NestPrinter::marksOfLoop(const Loop& loop) const
{
    PragmaLines marks;
    if (loop.mode == Loop::Mode::Bound)
        marks.push_back(
            fmt::format("bind({}.{})", levelText(loop.binding.level), "xyz"[loop.binding.axis]));
    else if (loop.mode != Loop::Mode::Serial)
        marks.emplace_back(loop.mode == Loop::Mode::Parallel ? "parallel" : "vectorize");
    if (loop.isForced)
        marks.emplace_back("forced");
    if (loop.isTensor)
        marks.emplace_back("tensorize");
    if (loop.unroll != 1)
        marks.push_back(loop.unroll == Loop::kUnrollFully ? "unroll"
                                                          : fmt::format("unroll({})", loop.unroll));
    for (const StageMark& stage : loop.stages)
        marks.push_back("stage" + stageText(stage));
    return marks;
}

PragmaLines NestPrinter::marksOfArray(ArrayId id)
{
    const Array& array = m_nest.arrays[id];
    const bool isDeclaredInside = m_declarations[id] > 0;
    PragmaLines marks;
    for (auto source = array.copyOf; source && marks.empty();
         source = m_nest.arrays[*source].copyOf)
        if (m_isVisible[*source])
            marks.push_back("copy_of(" + m_printer.arrayName(*source) + ")");
    if (!isDeclaredInside && (!array.isResult || array.isLocal))
        marks.emplace_back("temporary");
    if (isDeclaredInside && m_depth == 0)
        marks.emplace_back("local");
    if (array.space == Space::Memory && array.extents.size() == (array.fields.empty() ? 0U : 1U))
        marks.emplace_back("memory");
    if (!array.storedOrder.empty())
        marks.push_back(fmt::format("layout({})", fmt::join(array.storedOrder, ", ")));
    if (array.padding != 0)
        marks.push_back(fmt::format("pad({})", array.padding));
    if (array.baseAddress)
        marks.push_back(fmt::format("place({:#x})", *array.baseAddress));
    if (array.readPath != ReadPath::Plain)
        marks.emplace_back(array.readPath == ReadPath::Constant ? "constant" : "texture");
    if (array.threadDimensions != 0)
        marks.push_back(fmt::format("thread_dimensions({})", array.threadDimensions));
    // Addresses and input values follow the order of the arrays, which may not be the text's.
    if (id < m_lastInOrder || m_declarations[id] > 1)
        marks.push_back(fmt::format("position({})", id));
    else
        m_lastInOrder = id;
    m_isVisible[id] = true;
    return marks;
}

std::string NestPrinter::declaration(ArrayId id) const
{
    const Array& array = m_nest.arrays[id];
    const std::string_view space = array.space == Space::Shared ? "__shared__ "
                                   : array.space == Space::Register && !array.isScalar()
                                       ? "register "
                                       : "";
    return std::string(space) + declarationText(array, m_printer.arrayName(id));
}

void NestPrinter::addGlobals()
{
    std::string line;
    std::string lineType; ///< Empty if nothing more may join the line.
    for (ArrayId id = 0; id < std::ssize(m_nest.arrays); ++id) {
        if (m_declarations[id] > 0)
            continue;
        const PragmaLines marks = marksOfArray(id);
        const std::string text = declaration(id);
        const std::size_t nameAt = text.rfind(' ');
        if (marks.empty() && text.substr(0, nameAt) == lineType &&
            line.size() + text.size() - nameAt < kWidestDeclarations) {
            line += "," + text.substr(nameAt);
            continue;
        }
        if (!line.empty())
            addLine(line + ";");
        addMarks(marks);
        line = text;
        lineType = marks.empty() ? text.substr(0, nameAt) : "";
    }
    if (!line.empty())
        addLine(line + ";");
}

void NestPrinter::addBlock(const Block& block)
{
    for (const Node& node : block) {
        if (const auto* statement = node.as<Statement>()) {
            const std::string& name = statement->name;
            addMarks(marksOf(*statement), {.statement = name});
            addLine((name.empty() ? "" : identifierFor(name) + ": ") + m_printer.text(*statement) +
                        ";",
                    {.statement = name});
        } else if (const auto* loop = node.as<Loop>()) {
            addLoop(*loop);
        } else if (const auto* branch = node.as<If>()) {
            addIf(*branch);
        } else if (const auto* local = node.as<Declare>()) {
            addMarks(marksOfArray(local->array));
            addLine(declaration(local->array) + ";");
        } else {
            addLine("__syncthreads();");
        }
    }
    for (const Node& node : block)
        if (const auto* local = node.as<Declare>())
            m_isVisible[local->array] = false;
}

void NestPrinter::addBody(const std::string& header, const Block& body,
                          const PrintedNest::Line& line)
{
    const bool needsBraces = body.size() != 1 || body[0].as<Declare>() != nullptr;
    addLine(needsBraces ? header + " {" : header, line);
    ++m_depth;
    addBlock(body);
    --m_depth;
    if (needsBraces)
        addLine("}");
}

void NestPrinter::addLoop(const Loop& loop)
{
    const std::string& name = m_printer.loopName(loop.id);
    const bool rises = loop.step > 0;
    const std::string step = std::abs(loop.step) == 1
                                 ? (rises ? "++" : "--")
                                 : fmt::format(" {}= {}", rises ? '+' : '-', std::abs(loop.step));
    addMarks(marksOfLoop(loop), {.loop = loop.id});
    addBody(fmt::format("for ({5} {0} = {1}; {0} {2} {3}; {0}{4})", name,
                        m_printer.text(loop.first()),
                        rises ? "<" : ">=", m_printer.text(rises ? loop.upper : loop.lower), step,
                        typeName(m_printer.variableType())),
            loop.body, {.loop = loop.id});
}

void NestPrinter::addIf(const If& branch)
{
    const std::string header = "if (" + m_printer.text(branch.condition) + ")";
    if (branch.otherwise.empty()) {
        addBody(header, branch.then, {});
        return;
    }
    // Braces keep the `else` from attaching to an `if` further in.
    for (const Block* side : {&branch.then, &branch.otherwise}) {
        addLine(side == &branch.then ? header + " {" : "} else {");
        ++m_depth;
        addBlock(*side);
        --m_depth;
    }
    addLine("}");
}

} // namespace

PrintedNest printNest(const Nest& nest)
{
    return NestPrinter(nest).print();
}

} // namespace tilescope::inline ir
