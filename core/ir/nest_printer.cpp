#include "core/base/text.h"
#include "core/ir/control_flow.h"
#include "core/ir/printer.h"
#include "core/ir/rewriting.h"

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
    if (statement.chainsOldValue)
        marks.emplace_back("old_value");
    if (statement.elementsPerRequest != 1)
        marks.push_back(fmt::format("request({})", statement.elementsPerRequest));
    if (statement.iterationsAhead > 0)
        marks.push_back(fmt::format("ahead({})", statement.iterationsAhead));
    if (!statement.madeBy.empty())
        marks.push_back("made_by(" + quotedText(statement.madeBy) + ")");
    return marks;
}

/// A nest whose body starts with its set-up code, so that both get their names from one `Printer`.
struct WholeProgram {
    Nest nest;
    std::optional<std::size_t> setupNodes;
    ArrayId ownArrays = 0; ///< The arrays from here on belong only to the set-up code.
};

WholeProgram withSetupInFront(const Nest& nest)
{
    WholeProgram whole{nest, std::nullopt, static_cast<ArrayId>(nest.arrays.size())};
    const Nest* setup = nest.setup.nest();
    if (setup == nullptr)
        return whole;
    const auto isSame = [](const Array& a, const Array& b) {
        return a.name == b.name && a.span == b.span;
    };
    const auto own = std::ranges::mismatch(setup->arrays, nest.arrays, isSame).in1;
    const auto shared = static_cast<ArrayId>(own - setup->arrays.begin());
    whole.nest.arrays.insert(whole.nest.arrays.end(), own, setup->arrays.end());
    const auto renumber = [&](ArrayId& id) { id += id < shared ? 0 : whole.ownArrays - shared; };

    Block code = setup->body;
    forEach<Declare>(code, [&](Declare& local) { renumber(local.array); });
    forEachExpr(code, [&](Expr& expr) {
        if (expr.kind == Expr::Kind::Reference)
            renumber(expr.array);
    });
    renumberLoops(whole.nest, code);
    whole.setupNodes = code.size();
    whole.nest.body.insert(whole.nest.body.begin(), code.begin(), code.end());
    return whole;
}

class NestPrinter {
public:
    explicit NestPrinter(const WholeProgram& whole);
    PrintedNest print();

private:
    void addLine(const std::string& text, const PrintedNest::Line& line = {});
    void addMarks(const PragmaLines& marks, const PrintedNest::Line& line = {});
    [[nodiscard]] PragmaLines marksOfLoop(const Loop& loop) const;
    [[nodiscard]] PragmaLines marksOfArray(ArrayId id);
    [[nodiscard]] std::string declaration(ArrayId id) const;
    [[nodiscard]] std::string stageText(const StageMark& stage) const;
    void addGlobals();
    void addBlock(std::span<const Node> block);
    void addIndented(std::span<const Node> block);
    void addBody(const std::string& header, const Block& body, const PrintedNest::Line& line);
    void addLoop(const Loop& loop);
    void addCountedLoop(const Loop& loop);
    void addJump(const Jump& jump);
    [[nodiscard]] std::string labelAfter(const Loop& loop);
    void addIf(const If& branch);

    const WholeProgram& m_whole;
    const Nest& m_nest;
    Printer m_printer;
    PrintedNest m_printed;
    int m_depth = 0;
    std::vector<int> m_declarations; ///< How many `Declare` nodes each array has.
    std::vector<bool> m_isVisible;
    ArrayId m_lastInOrder = -1;
    std::vector<const Loop*> m_loops;       ///< Those around the node that is being printed.
    std::map<LoopId, std::string> m_labels; ///< Of the loops that a `goto` leaves.
};

NestPrinter::NestPrinter(const WholeProgram& whole)
    : m_whole(whole),
      m_nest(whole.nest),
      m_printer(m_nest),
      m_declarations(m_nest.arrays.size()),
      m_isVisible(m_nest.arrays.size())
{
    forEach<Declare>(m_nest.body, [&](const Declare& declare) { ++m_declarations[declare.array]; });
}

PrintedNest NestPrinter::print()
{
    addGlobals();
    for (const StageMark& stage : m_nest.rootStages)
        addMarks({"stage_at_root" + stageText(stage)});
    if (m_nest.hasFixedBarriers)
        addMarks({"fixed_barriers"});
    const std::span body(m_nest.body);
    addBlock(body.first(m_whole.setupNodes.value_or(body.size())));
    if (m_whole.setupNodes) {
        std::ranges::fill(m_printed.lines, PrintedNest::Line{});
        addMarks({"kernel(as_marked)"});
        addLine("{");
        addIndented(body.subspan(*m_whole.setupNodes));
        addLine("}");
    }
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
    if (loop.launch)
        marks.push_back(fmt::format("launch({}, {})", quotedText(loop.launch->name),
                                    loop.launch->dynamicSharedBytes));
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
    if (array.isSetUp)
        marks.emplace_back("set_up");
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
    const bool isOwn = id < m_whole.ownArrays;
    if (isOwn && (id < m_lastInOrder || m_declarations[id] > 1))
        marks.push_back(fmt::format("position({})", id));
    else if (isOwn)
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

void NestPrinter::addIndented(std::span<const Node> block)
{
    ++m_depth;
    addBlock(block);
    --m_depth;
}

void NestPrinter::addBlock(std::span<const Node> block)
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
        } else if (const auto* jump = node.as<Jump>()) {
            addJump(*jump);
        } else if (!node.as<Barrier>()->isOfVote) {
            addLine(node.as<Barrier>()->isForWarp ? "__syncwarp();" : "__syncthreads();");
        }
    }
    for (const Node& node : block)
        if (const auto* local = node.as<Declare>())
            m_isVisible[local->array] = false;
}

void NestPrinter::addBody(const std::string& header, const Block& body,
                          const PrintedNest::Line& line)
{
    // A label or a call may follow a loop with jumps.
    const bool needsBraces = body.size() != 1 || body[0].as<Declare>() != nullptr ||
                             (body[0].as<Loop>() != nullptr && hasJumps(body));
    addLine(needsBraces ? header + " {" : header, line);
    addIndented(body);
    if (needsBraces)
        addLine("}");
}

std::string NestPrinter::labelAfter(const Loop& loop)
{
    const auto isTaken = [&](const std::string& label) {
        return std::ranges::any_of(m_labels, [&](auto& entry) { return entry.second == label; }) ||
               anyNode<Statement>(m_nest.body,
                                  [&](const Statement& each) { return each.name == label; });
    };
    if (!m_labels.contains(loop.id)) {
        // The parser names a loop after the label that follows it.
        const std::string stem =
            identifierFor((loop.name.starts_with("after_") ? "" : "after_") + loop.name);
        std::string label = stem;
        for (int copy = 2; isTaken(label); ++copy)
            label = fmt::format("{}_{}", stem, copy);
        m_labels[loop.id] = label;
    }
    return m_labels[loop.id];
}

void NestPrinter::addJump(const Jump& jump)
{
    if (jump.kind == Jump::Kind::Recurse)
        return addLine(m_printer.loopName(jump.loop) + "();");
    if (jump.kind != Jump::Kind::Leave)
        return addLine(jump.kind == Jump::Kind::Exit ? "return;" : "abort();");
    const auto left = std::ranges::find(m_loops, jump.loop, &Loop::id);
    const auto isFunction = [](const Loop* loop) { return isRecursive(*loop); };
    if (isFunction(*left) && std::none_of(left + 1, m_loops.end(), isFunction))
        addLine("return;");
    else
        addLine(*left == m_loops.back() ? "break;" : "goto " + labelAfter(**left) + ";");
}

void NestPrinter::addLoop(const Loop& loop)
{
    addMarks(marksOfLoop(loop), {.loop = loop.id});
    m_loops.push_back(&loop);
    if (loop.form == Loop::Form::Counted) {
        addCountedLoop(loop);
    } else if (loop.form == Loop::Form::Open) {
        addBody("for (;;)", loop.body, {.loop = loop.id});
    } else {
        const std::string& name = m_printer.loopName(loop.id);
        const bool isFunction = isRecursive(loop);
        addLine(isFunction ? "void " + name + "(void) {" : "do {");
        addIndented(loop.body);
        addLine(isFunction ? "}" : "} while (0);");
        if (isFunction)
            addLine(name + "();");
    }
    m_loops.pop_back();
    if (m_labels.contains(loop.id))
        addLine(m_labels[loop.id] + ":;");
}

void NestPrinter::addCountedLoop(const Loop& loop)
{
    const std::string& name = m_printer.loopName(loop.id);
    const bool rises = loop.step > 0;
    const std::string step = std::abs(loop.step) == 1
                                 ? (rises ? "++" : "--")
                                 : fmt::format(" {}= {}", rises ? '+' : '-', std::abs(loop.step));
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
        addIndented(*side);
    }
    addLine("}");
}

} // namespace

PrintedNest printNest(const Nest& nest)
{
    const WholeProgram whole = withSetupInFront(nest);
    return NestPrinter(whole).print();
}

} // namespace tilescope::inline ir
