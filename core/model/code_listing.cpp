#include "core/model/code_listing.h"

#include "core/base/text.h"
#include "core/ir/printer.h"
#include "core/model/accelerator/dataflow.h"
#include "core/model/code_position.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>

namespace tilescope::inline model {
namespace {

/// Finds the references of a statement or a test in its printed line.
std::vector<CodeListing::Reference> referencesOnLine(const Node& node, const std::string& text,
                                                     const Printer& printer)
{
    std::vector<CodeListing::Reference> found;
    std::size_t from = 0;
    const std::function<void(const Expr&)> add = [&](const Expr& expr) {
        if (expr.kind == Expr::Kind::Reference) {
            const std::string own = printer.text(expr);
            if (const std::size_t at = findWord(text, own, from); at != std::string::npos) {
                found.push_back(
                    {expr.reference, characterCount(text.substr(0, at)) + 1, characterCount(own)});
                from = at + 1;
            }
        }
        std::ranges::for_each(expr.operands, add);
    };
    if (const auto* branch = node.as<If>()) {
        add(branch->condition);
    } else if (const auto* statement = node.as<Statement>()) {
        std::for_each(statement->chainedTargets.rbegin(), statement->chainedTargets.rend(), add);
        add(statement->target);
        add(statement->value);
    }
    return found;
}

/// Gives each line that has no node, such as a brace or a comment, the loop that its indent shows.
void fillByIndent(CodeListing& listing, const std::vector<bool>& hasNode)
{
    const std::vector<std::string> texts = textLines(listing.text);
    const auto indentAt = [&](std::size_t at) { return texts[at].find_first_not_of(" \t"); };
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < texts.size(); ++at) {
        std::size_t shown = at;
        while (shown < texts.size() && indentAt(shown) == std::string::npos)
            ++shown;
        if (shown == texts.size())
            break;
        const std::size_t indent = indentAt(shown);
        const bool isBrace = texts[shown][indent] == '{' || texts[shown][indent] == '}';
        while (!open.empty() && indentAt(open.back()) >= indent + (isBrace ? 1 : 0))
            open.pop_back();
        CodeListing::Line& line = listing.lines[at];
        if (!line.loops.empty()) {
            open.push_back(at);
            line.header = static_cast<int>(at) + 1;
        } else if (!hasNode[at] && !open.empty()) {
            line.header = static_cast<int>(open.back()) + 1;
        }
    }
}

class ProgramLister {
public:
    ProgramLister(const Nest& nest, const std::string& program)
        : m_listing{program, std::vector<CodeListing::Line>(textLines(program).size())},
          m_hasNode(m_listing.lines.size()),
          m_hasLaunch(hasLaunch(nest.body))
    {
        add(nest.body, 0);
        fillByIndent(m_listing, m_hasNode);
    }

    [[nodiscard]] CodeListing take() { return std::move(m_listing); }

private:
    [[nodiscard]] bool isListed(Span span) const
    {
        return span.text == Span::Text::Program && span.line > 0 &&
               span.line <= std::ssize(m_listing.lines);
    }

    void place(Span span, int header)
    {
        if (!isListed(span) || m_hasNode[span.line - 1])
            return;
        m_hasNode[span.line - 1] = true;
        // A function that the loop calls may stand anywhere, and is not part of its band.
        m_listing.lines[span.line - 1].header = span.line >= header ? header : 0;
    }

    void add(const Block& block, int header)
    {
        for (const Node& node : block) {
            if (const auto* statement = node.as<Statement>()) {
                place(statement->span, header);
            } else if (const auto* branch = node.as<If>()) {
                place(branch->span, header);
                add(branch->then, header);
                add(branch->otherwise, header);
            } else if (const auto* loop = node.as<Loop>()) {
                const bool isOfLaunch = m_hasLaunch && isBoundToGpu(*loop);
                const bool hasHeader =
                    !isOfLaunch && loop->form != Loop::Form::Once && isListed(loop->span);
                if (hasHeader)
                    m_listing.lines[loop->span.line - 1].loops.push_back(loop->id);
                add(loop->body, hasHeader ? loop->span.line : isOfLaunch ? 0 : header);
            }
        }
    }

    CodeListing m_listing;
    std::vector<bool> m_hasNode;
    bool m_hasLaunch;
};

class OutlineLister {
public:
    OutlineLister(const Nest& nest, const Machine& machine) : m_nest(nest), m_printer(nest)
    {
        if (const auto* accelerator = machine.as<Accelerator>())
            m_peLevel = accelerator->levels[levelsInPe(*accelerator)].name;
        m_showsLabels = std::ranges::count_if(statementsOf(nest.body), [](const auto& placed) {
                            return placed.statement->role == Statement::Role::Compute;
                        }) > 1;
        addStages(nest.rootStages);
        add(nest.body);
    }

    [[nodiscard]] CodeListing take() { return std::move(m_listing); }

private:
    int addLine(const std::string& code, const Node* node = nullptr)
    {
        const std::string text = std::string(2 * m_depth, ' ') + code;
        m_listing.text += text + "\n";
        m_listing.lines.push_back({.header = m_header});
        if (node)
            m_listing.lines.back().references = referencesOnLine(*node, text, m_printer);
        return static_cast<int>(m_listing.lines.size());
    }

    void addStages(const std::vector<StageMark>& stages)
    {
        std::map<std::string, std::vector<std::string>> arrays;
        for (const StageMark& stage : stages)
            arrays[stage.level].push_back(m_printer.arrayName(stage.array));
        for (const auto& [level, names] : arrays)
            addLine(fmt::format("stage {} in {}", joined(names, " "), level));
    }

    [[nodiscard]] std::string marksOf(const Loop& loop) const
    {
        std::vector<std::string> marks;
        if (loop.mode == Loop::Mode::Bound)
            marks.push_back(fmt::format("{}.{}",
                                        loop.binding.level == m_peLevel ? "pe" : loop.binding.level,
                                        "xyz"[loop.binding.axis]));
        else if (loop.mode != Loop::Mode::Serial)
            marks.emplace_back(loop.mode == Loop::Mode::Parallel ? "parallel" : "vector");
        if (loop.isTensor)
            marks.emplace_back("tensor");
        if (loop.unroll != 1)
            marks.push_back(loop.unroll == Loop::kUnrollFully
                                ? "unroll"
                                : fmt::format("unroll {}", loop.unroll));
        return marks.empty() ? "" : " // " + joined(marks, ", ");
    }

    [[nodiscard]] std::string headerOf(const Loop& loop) const
    {
        const std::string& name = m_printer.loopName(loop.id);
        if (loop.form != Loop::Form::Counted)
            return loop.form == Loop::Form::Open ? "while (true)" : name + ":";
        Index last = loop.step > 0 ? loop.upper - 1 : loop.lower;
        if (const Index reach = last - loop.first();
            reach.isConstant() && (reach.constant() > 0) == (loop.step > 0))
            last = last - reach.constant() % loop.step;
        return fmt::format("for {} in {}..{}{}{}", name, m_printer.text(loop.first()),
                           m_printer.text(last),
                           loop.step == 1 ? "" : fmt::format(" step {}", loop.step), marksOf(loop));
    }

    [[nodiscard]] std::string textOf(const Jump& jump) const
    {
        if (jump.kind == Jump::Kind::Recurse)
            return m_printer.loopName(jump.loop) + "();";
        if (jump.kind != Jump::Kind::Leave)
            return jump.kind == Jump::Kind::Exit ? "return;" : "abort();";
        const bool leavesInnermost = m_listing.line(m_header).loops == std::vector{jump.loop};
        return leavesInnermost ? "break;" : "leave " + m_printer.loopName(jump.loop) + ";";
    }

    /// Empty for a node that needs no line.
    [[nodiscard]] std::string textOf(const Node& node) const
    {
        if (const auto* statement = node.as<Statement>()) {
            const bool hasLabel = m_showsLabels && statement->role == Statement::Role::Compute &&
                                  !statement->name.empty();
            return (hasLabel ? statement->name + ": " : "") + m_printer.text(*statement) + ";" +
                   (statement->isAtomic ? " // atomic" : "");
        }
        if (const auto* loop = node.as<Loop>())
            return headerOf(*loop);
        if (const auto* branch = node.as<If>())
            return "if (" + m_printer.text(branch->condition) + ")";
        if (const auto* jump = node.as<Jump>())
            return textOf(*jump);
        if (const auto* barrier = node.as<Barrier>())
            return barrier->isForWarp ? "__syncwarp();" : "__syncthreads();";
        const ArrayId id = node.as<Declare>()->array;
        const Array& array = m_nest.arrays[id];
        const std::string space = array.space == Space::Shared     ? "__shared__ "
                                  : array.space == Space::Register ? "register "
                                                                   : "";
        return array.isScalar() ? ""
                                : space + declarationText(array, m_printer.arrayName(id)) + ";";
    }

    void addInside(const Block& block, const std::vector<StageMark>& stages = {})
    {
        ++m_depth;
        addStages(stages);
        add(block);
        --m_depth;
    }

    void add(const Block& block)
    {
        for (const Node& node : block) {
            const std::string text = textOf(node);
            const int line = text.empty() ? 0 : addLine(text, &node);
            m_listing.nodeLines.push_back(line);
            if (const auto* loop = node.as<Loop>()) {
                const int outer = m_header;
                if (loop->form != Loop::Form::Once)
                    m_listing.lines.back() = {.loops = {loop->id}, .header = m_header = line};
                addInside(loop->body, loop->stages);
                m_header = outer;
            } else if (const auto* branch = node.as<If>()) {
                addInside(branch->then);
                if (!branch->otherwise.empty())
                    addLine("else");
                addInside(branch->otherwise);
            }
        }
    }

    const Nest& m_nest;
    Printer m_printer;
    CodeListing m_listing;
    std::string m_peLevel; ///< The level whose fan-out schedules call "pe".
    bool m_showsLabels = false;
    int m_depth = 0;
    int m_header = 0;
};

} // namespace

const CodeListing::Line& CodeListing::line(int number) const
{
    static const Line none;
    return number >= 1 && number <= std::ssize(lines) ? lines[number - 1] : none;
}

int CodeListing::lineOf(LoopId loop) const
{
    const auto found = std::ranges::find_if(
        lines, [&](const Line& each) { return std::ranges::count(each.loops, loop) > 0; });
    return found == lines.end() ? 0 : static_cast<int>(found - lines.begin()) + 1;
}

Span CodeListing::spanOf(const Frame& frame) const
{
    if (nodeLines.empty())
        return frame.span.text == Span::Text::Program ? frame.span : Span{};
    const CodePosition& position = frame.codePosition;
    if (position.node < 0 || position.node >= std::ssize(nodeLines))
        return {};
    const int number = nodeLines[position.node];
    for (const Reference& reference : line(number).references)
        if (reference.id == position.reference)
            return {.line = number, .column = reference.column, .length = reference.length};
    return {.line = number};
}

CodeListing programListing(const Nest& nest, const std::string& program)
{
    return ProgramLister(nest, program).take();
}

CodeListing outlineListing(const Nest& nest, const Machine& machine)
{
    return OutlineLister(nest, machine).take();
}

CodeListing printedListing(const Nest& nest)
{
    const PrintedNest printed = printNest(nest);
    const std::vector<std::string> texts = textLines(printed.text);
    const std::vector<const Node*> nodes = nodesInOrder(nest.body);
    const Printer printer(nest);
    CodeListing listing{printed.text, std::vector<CodeListing::Line>(texts.size()),
                        std::vector<int>(nodes.size())};
    // Loops, statements and tests come in the same order in both, and each has one line.
    std::size_t at = 0;
    const auto showsNode = [&](const Node& node) {
        const PrintedNest::Line& line = printed.lines[at];
        const std::string text = trimmedText(texts[at]);
        if (text.starts_with("#pragma"))
            return false;
        if (const auto* loop = node.as<Loop>())
            return line.loop == loop->id;
        if (const auto* branch = node.as<If>())
            return text.starts_with("if (" + printer.text(branch->condition) + ")");
        if (const auto* statement = node.as<Statement>())
            return !line.statement.empty() && line.statement == statement->name;
        return text.starts_with("__sync");
    };
    for (std::size_t number = 0; number < nodes.size(); ++number) {
        const Node& node = *nodes[number];
        const auto* barrier = node.as<Barrier>();
        if (node.as<Declare>() || node.as<Jump>() || (barrier && barrier->isOfVote))
            continue;
        const std::size_t from = at;
        while (at < texts.size() && !showsNode(node))
            ++at;
        if (at == texts.size()) {
            at = from;
            continue;
        }
        listing.lines[at].references = referencesOnLine(node, texts[at], printer);
        if (const auto* loop = node.as<Loop>())
            listing.lines[at].loops = {loop->id};
        listing.nodeLines[number] = static_cast<int>(++at);
    }
    fillByIndent(listing, std::vector<bool>(texts.size()));
    return listing;
}

} // namespace tilescope::inline model
