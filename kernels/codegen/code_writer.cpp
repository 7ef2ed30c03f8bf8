#include "kernels/codegen/code_writer.h"

#include "core/base/text.h"
#include "core/ir/rewriting.h"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace tilescope::inline codegen {
namespace {

constexpr std::int64_t kMostStackBytes = 64 << 10;
constexpr std::int64_t kLineBytes = 64;
constexpr std::int64_t kMostUnrolled = 65534; // GCC's limit.
constexpr std::size_t kColumns = 100;

} // namespace

std::map<ArrayId, bool> outsideArrays(std::span<const Node> nodes)
{
    const std::set<ArrayId> written = arraysWrittenIn(nodes);
    std::map<ArrayId, bool> arrays;
    forEachExpr(nodes, [&](const Expr& expr) {
        if (expr.kind == Expr::Kind::Reference)
            arrays.emplace(expr.array, written.contains(expr.array));
    });
    forEach<Loop>(nodes, [&](const Loop& loop) {
        if (!loop.launch)
            return;
        for (const Launch::Argument& argument : loop.launch->arguments)
            if (argument.value.kind == Expr::Kind::Reference)
                arrays.emplace(argument.value.array, written.contains(argument.value.array));
    });
    forEach<Declare>(nodes, [&](const Declare& declare) { arrays.erase(declare.array); });
    return arrays;
}

CodeWriter::Braces::Braces(CodeWriter& writer, const std::string& heading) : m_writer(writer)
{
    writer.line(heading.empty() ? "{" : heading + " {");
    ++writer.m_depth;
}

CodeWriter::Braces::~Braces()
{
    --m_writer.m_depth;
    m_writer.line("}");
}

CodeWriter::CodeWriter(const Nest& nest, const Style& style, const std::string& function)
    : m_nest(nest),
      m_style(style),
      m_function(function),
      m_printer(nest, style.dialect, function),
      m_addresses(nest, style.dialect == Dialect::C ? AddressMap::kCpuAlignmentBytes
                                                    : AddressMap::kGpuAlignmentBytes),
      m_ranges(loopRanges(nest))
{
    forEach<Statement>(nest.body, [this](const Statement& statement) {
        if (statement.role == Statement::Role::CopyIn)
            m_filled.insert(statement.target.array);
    });
}

void CodeWriter::line(const std::string& text)
{
    m_text.add(std::string(4 * m_depth, ' ') + text + "\n");
}

void CodeWriter::Text::add(const std::string& lines)
{
    code += lines;
    lineCount += static_cast<int>(std::ranges::count(lines, '\n'));
}

void CodeWriter::linkNextLine(const void* part)
{
    m_text.links.add(part, m_text.lineCount + 1);
}

void CodeWriter::linkLines(const void* part, const std::function<void()>& writeIt)
{
    const int before = m_text.lineCount;
    writeIt();
    for (int number = before + 1; number <= m_text.lineCount; ++number)
        m_text.links.add(part, number);
}

void CodeWriter::function(const std::string& heading, const std::vector<std::string>& parameters,
                          const std::function<void()>& writeBody)
{
    Text outerText = std::exchange(m_text, {});
    const int outerDepth = std::exchange(m_depth, 0);
    const std::string list = joined(parameters, ", ");
    if (heading.size() + list.size() < kColumns)
        line(heading + "(" + (list.empty() ? "void" : list) + ")");
    else
        line(heading + "(\n    " + joined(parameters, ",\n    ") + ")");
    {
        const Braces braces(*this, "");
        writeBody();
    }
    m_finished.links.append(m_text.links, m_finished.lineCount);
    m_finished.add(m_text.code + "\n");
    m_text = std::move(outerText);
    m_depth = outerDepth;
}

void CodeWriter::outline(const Function& part, const Block& body)
{
    // A launch changes the host's arrays through other pointers.
    const bool isRestricted = m_style.dialect == Dialect::C && !hasLaunch(m_nest.body);
    std::vector<std::string> parameters;
    std::set<ArrayId> indirect;
    for (const auto& [array, isWritten] : part.arrays) {
        parameters.push_back(pointerTo(array, isWritten, isRestricted));
        if (m_nest.arrays[array].isScalar())
            indirect.insert(array);
    }
    for (const Loop* loop : part.loops)
        parameters.push_back(m_printer.indexType() + " " + m_printer.loopName(loop->id));
    if (part.recursiveLoop) {
        parameters.insert(parameters.end(), {"int ts_depth", "long ts_stack"});
        // Functions inside it are placed before it, and may call it.
        m_finished.add(
            fmt::format("{}{}({});\n\n", functionPrefix(), part.name, joined(parameters, ", ")));
    }
    std::swap(m_printer.indirect, indirect);
    std::vector<const Loop*> outerLoops = std::exchange(m_loops, part.loops);
    m_functions.push_back(part);
    function(functionPrefix() + part.name, parameters, [&] {
        if (!part.recursiveLoop && canStopRun(body))
            returnIfStopped();
        write(body);
    });
    m_functions.pop_back();
    m_loops = std::move(outerLoops);
    std::swap(m_printer.indirect, indirect);
}

std::vector<std::string> CodeWriter::argumentsOf(const Function& part) const
{
    std::vector<std::string> arguments;
    for (const auto& [array, isWritten] : part.arrays) {
        const bool isValue = m_nest.arrays[array].isScalar() && !m_printer.indirect.contains(array);
        arguments.push_back((isValue ? "&" : "") + m_printer.arrayName(array));
    }
    for (const Loop* loop : part.loops)
        arguments.push_back(m_printer.loopName(loop->id));
    return arguments;
}

std::string CodeWriter::code() const
{
    return m_printer.structTypes() + m_finished.code;
}

SourceLines CodeWriter::linkedLines() const
{
    SourceLines lines = m_finished.links;
    lines.moveDown(static_cast<int>(std::ranges::count(m_printer.structTypes(), '\n')));
    return lines;
}

void CodeWriter::write(const Node& node)
{
    if (const auto* loop = node.as<Loop>())
        writeAsJumpTarget(*loop);
    else
        std::visit([this](const auto& content) { write(content); }, node.content);
}

std::size_t CodeWriter::writeFirstOf(std::span<const Node> nodes)
{
    write(nodes.front());
    return 1;
}

void CodeWriter::write(const Block& block)
{
    const std::size_t before = m_allocated.size();
    for (std::span<const Node> left = block; !left.empty();)
        left = left.subspan(writeFirstOf(left));
    for (; m_allocated.size() > before; m_allocated.pop_back())
        line("free(" + m_printer.arrayName(m_allocated.back()) + ");");
}

void CodeWriter::write(const Statement& statement)
{
    if (statement.role == Statement::Role::Prefetch)
        line("__builtin_prefetch(&" + m_printer.place(statement.target) + ");");
    else
        line(m_printer.assignment(statement) + ";");
}

void CodeWriter::write(const Loop& loop)
{
    unrollMark(loop, mostTrips(loop, m_ranges));
    const Braces braces(*this, heading(loop));
    // A GPU's thread would take minutes to reach the limit after a subscript has left its array.
    if (loop.form == Loop::Form::Open && m_style.dialect == Dialect::Cuda && !m_style.isStandalone)
        line(fmt::format("if ({} % 1024 == 1023 && ts_has_stopped()) return;",
                         m_printer.loopName(loop.id)));
    writeBody(loop);
}

void CodeWriter::write(const If& branch)
{
    linkNextLine(&branch);
    const Braces braces(*this, "if (" + m_printer.value(branch.condition) + ")");
    write(branch.then);
    if (branch.otherwise.empty())
        return;
    --m_depth;
    line("} else {");
    ++m_depth;
    write(branch.otherwise);
}

void CodeWriter::write(const Declare& declare)
{
    const ArrayId id = declare.array;
    const std::int64_t bytes = m_addresses.placementOf(id).sizeBytes;
    m_printer.vectorized.erase(id);
    if (m_nest.arrays[id].isScalar()) {
        line(m_printer.declaration(id) + " = 0;");
    } else if (bytes <= kMostStackBytes) {
        line(fmt::format("{} __attribute__((aligned({}))){};", m_printer.declaration(id),
                         kLineBytes, needsZeros(id) ? " = {}" : ""));
    } else {
        const std::string& name = m_printer.arrayName(id);
        line(fmt::format("{} = ({})aligned_alloc({}, {});", m_printer.pointer(id, name),
                         m_printer.pointer(id, ""), kLineBytes,
                         ceilDiv(bytes, kLineBytes) * kLineBytes));
        if (needsZeros(id))
            line(fmt::format("__builtin_memset({}, 0, {});", name, bytes));
        m_allocated.push_back(id);
    }
}

std::string CodeWriter::heading(const Loop& loop) const
{
    const std::string& name = m_printer.loopName(loop.id);
    const bool isUp = loop.step > 0;
    const char sign = isUp ? '+' : '-';
    const std::string advance = std::abs(loop.step) == 1
                                    ? std::string(2, sign)
                                    : fmt::format(" {}= {}", sign, std::abs(loop.step));
    return fmt::format("for ({0} {1} = {2}; {1} {3} {4}; {1}{5})", m_printer.indexType(), name,
                       m_printer.index(loop.first()),
                       isUp ? "<" : ">=", m_printer.index(isUp ? loop.upper : loop.lower), advance);
}

void CodeWriter::unrollMark(const Loop& loop, std::int64_t trips)
{
    const std::int64_t copies =
        std::min({loop.unroll == Loop::kUnrollFully ? trips : loop.unroll, trips, kMostUnrolled});
    if (copies > 1)
        line(fmt::format("#pragma {}unroll {}", m_style.dialect == Dialect::C ? "GCC " : "",
                         copies));
}

void CodeWriter::writeBody(const Loop& loop)
{
    m_loops.push_back(&loop);
    write(loop.body);
    m_loops.pop_back();
}

void CodeWriter::writeInside(std::vector<const Loop*> loops, const Node& root)
{
    std::swap(m_loops, loops);
    write(root);
    std::swap(m_loops, loops);
}

void CodeWriter::declareShared(ArrayId array, std::int64_t sharedBytes, std::int64_t& dynamicBytes)
{
    if (sharedBytes <= kMostStaticSharedBytes) {
        line("__shared__ __align__(16) " + m_printer.declaration(array) + ";");
        return;
    }
    dynamicBytes += floorMod(-dynamicBytes, AddressMap::kSharedAlignmentBytes);
    line(fmt::format("{} = ({})(ts_shared + {});",
                     m_printer.pointer(array, m_printer.arrayName(array)),
                     m_printer.pointer(array, ""), dynamicBytes));
    dynamicBytes += m_addresses.placementOf(array).sizeBytes;
    if (m_nest.arrays[array].isScalar())
        m_printer.indirect.insert(array);
}

std::string CodeWriter::addressIn(const Buffer& buffer) const
{
    return fmt::format("({})(ts_memory + {})", m_printer.pointer(buffer.number, ""),
                       buffer.offsetBytes);
}

std::string CodeWriter::pointerTo(ArrayId array, bool isWritten, bool isRestricted) const
{
    const bool isC = m_style.dialect == Dialect::C;
    const char* restricted = isC ? "restrict " : "__restrict__ ";
    // C does not let a pointer to rows become a pointer to constant rows.
    return (isWritten || isC ? "" : "const ") +
           m_printer.pointer(array, (isRestricted ? restricted : "") + m_printer.arrayName(array));
}

bool CodeWriter::isContiguous(const Expr& reference, const Loop& loop) const
{
    if (!reference.provedInBounds || !hasAffineSubscripts(reference))
        return false;
    const Index address = m_addresses.addressOf(reference);
    const std::int64_t stride = address.coefficientOf(loop.id);
    return stride * loop.step == sizeBytes(reference.type) &&
           !(address - Index::variable(loop.id) * stride).uses(loop.id);
}

} // namespace tilescope::inline codegen
