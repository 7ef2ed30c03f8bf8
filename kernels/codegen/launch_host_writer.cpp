#include "kernels/codegen/launch_host_writer.h"

#include "core/base/text.h"
#include "core/ir/control_flow.h"
#include "core/ir/rewriting.h"
#include "kernels/codegen/helpers.h"
#include "kernels/codegen/launch_writer.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utility>

namespace tilescope::inline codegen {
namespace {

/// Whether a kernel may start while the node runs.
bool mayLaunch(const Node& node)
{
    const auto isCall = [](const Jump& jump) { return jump.kind == Jump::Kind::Recurse; };
    return hasLaunch({&node, 1}) ||
           (anyNode<Jump>({&node, 1}, isCall) && jumpsToOuterLoop({&node, 1}));
}

std::string_view accessName(bool isWritten)
{
    return isWritten ? "TS_WRITES" : "TS_READS";
}

} // namespace

LaunchHostWriter::LaunchHostWriter(const Nest& nest, const Style& style,
                                   const std::string& function, Plan plan)
    : CodeWriter(nest, style, function), m_plan(std::move(plan))
{
}

std::string LaunchHostWriter::source()
{
    const std::string& name = functionName();
    std::string table = fmt::format("static struct ts_buffer {}_buffers[] = {{\n", name);
    for (const Buffer& buffer : m_plan.memory.buffers)
        table += fmt::format("    {{{}, {}}}, // {}\n", buffer.offsetBytes, buffer.sizeBytes,
                             printer().arrayName(buffer.number));
    table += "    {0}};\n\n";

    std::vector<std::string> parameters;
    std::vector<std::string> arguments;
    for (const auto& [array, isWritten] : outsideArrays(nest().body)) {
        parameters.push_back(pointerTo(array, isWritten, false));
        arguments.push_back(addressIn(*m_plan.memory.find(array)));
        if (nest().arrays[array].isScalar())
            printer().indirect.insert(array);
    }
    function("static void " + name + "_main", parameters, [this] { write(nest().body); });
    const auto writeCall = [&] {
        line(fmt::format("ts_begin({}_buffers, memory);", name));
        line(name + "_main(" + joined(arguments, ",\n        ") + ");");
        line(fmt::format("ts_end({}_buffers);", name));
    };
    if (style().isStandalone) {
        function("static void " + name + "_host", {"char* memory"}, writeCall);
        function("void " + name + "_run", {"char* memory"}, [&] {
            line(fmt::format("ts_on_gpu({}_host, memory, {});", name, m_plan.memory.memoryBytes));
        });
    } else {
        function("void ts_host", {"char* memory", "const struct ts_gpu* gpu"}, [&] {
            line("ts_gpu = gpu;");
            writeCall();
        });
    }
    return "// The arrays, for ts_use.\n" + table + code();
}

void LaunchHostWriter::write(const Node& node)
{
    if (const auto kernel = std::ranges::find(m_plan.kernels, &node, &Kernel::root);
        kernel != m_plan.kernels.end() && kernel->launch) {
        writeLaunch(kernel - m_plan.kernels.begin());
    } else if (!m_isInHostCode && !mayLaunch(node)) {
        writeHostCode(node);
    } else {
        if (const auto* branch = node.as<If>(); branch && !m_isInHostCode)
            useOnHost(branch->condition);
        CodeWriter::write(node);
    }
}

void LaunchHostWriter::writeHostCode(const Node& node)
{
    // A few statements take no time worth stopping the clock for.
    const auto* declare = node.as<Declare>();
    const auto repeats = [](const Loop& loop) {
        return loop.form != Loop::Form::Once || isRecursive(loop);
    };
    if (anyNode<Loop>({&node, 1}, repeats) ||
        (declare && !nest().arrays[declare->array].isScalar()))
        line("ts_pause();");
    for (const auto& [array, isWritten] : outsideArrays({&node, 1}))
        use(array, "TS_HOST", isWritten);
    m_isInHostCode = true;
    CodeWriter::write(node);
    m_isInHostCode = false;
}

void LaunchHostWriter::write(const Declare& declare)
{
    const ArrayId id = declare.array;
    const Buffer* buffer = m_plan.memory.find(id);
    if (!buffer) {
        CodeWriter::write(declare);
        return;
    }
    use(id, "TS_HOST", true);
    const std::string& name = printer().arrayName(id);
    line(fmt::format("{} = {};", printer().pointer(id, name), addressIn(*buffer)));
    line(fmt::format("__builtin_memset({}, 0, {});", name, buffer->sizeBytes));
    if (nest().arrays[id].isScalar())
        printer().indirect.insert(id);
}

void LaunchHostWriter::writeLaunch(std::size_t number)
{
    const LaunchCode::Kernel& kernel = m_plan.code.kernels[number];
    const Braces braces(*this, "");
    const Arguments arguments =
        m_plan.code.isWritten ? writtenArguments(number) : printedArguments(m_plan.kernels[number]);
    std::vector<std::string> addresses;
    for (const auto& [type, value] : arguments) {
        const std::string name = fmt::format("ts_argument{}", addresses.size() + 1);
        line(fmt::format("{} {} = {};", type, name, value));
        addresses.push_back("&" + name);
    }
    line("void* ts_arguments[] = {" + (addresses.empty() ? "0" : joined(addresses, ", ")) + "};");
    if (style().isStandalone)
        line(fmt::format("ts_start_kernel({}{}, dim3({}), dim3({}), {}, ts_arguments);",
                         m_plan.scopes[kernel.module], kernel.name, fmt::join(kernel.grid, ", "),
                         fmt::join(kernel.block, ", "), kernel.dynamicSharedBytes));
    else
        line(fmt::format("ts_start_kernel({}, ts_arguments);", number));
    if (!style().isStandalone && canStopRun(nest().body))
        returnIfStopped();
}

LaunchHostWriter::Arguments LaunchHostWriter::writtenArguments(std::size_t number)
{
    const Kernel& kernel = m_plan.kernels[number];
    const std::set<ArrayId> written = arraysWrittenIn({kernel.root, 1});
    Arguments arguments;
    for (const auto& [array, value] : kernel.launch->arguments) {
        useOnHost(value);
        if (array) {
            use(*array, "TS_DEVICE", written.contains(*array));
            arguments.emplace_back("char*", deviceAddress(*array, value));
        } else {
            arguments.emplace_back(typeText(value.type), printer().value(value));
        }
    }
    for (const ArrayId array : kernel.launch->symbols) {
        // The buffers have the names that the user wrote.
        const std::string name = identifierFor(m_plan.memory.find(array)->name);
        const std::string symbol = style().isStandalone
                                       ? m_plan.scopes[m_plan.code.kernels[number].module] + name
                                       : fmt::format("{}, \"{}\"", number, name);
        line(fmt::format("ts_use_at({}, TS_VARIABLE, ts_symbol({}), {});", bufferOf(array), symbol,
                         accessName(written.contains(array))));
    }
    return arguments;
}

LaunchHostWriter::Arguments LaunchHostWriter::printedArguments(const Kernel& kernel)
{
    Arguments arguments;
    for (const auto& [id, isWritten] : outsideArrays({kernel.root, 1})) {
        const Array& array = nest().arrays[id];
        if (isPassedByValue(array, isWritten)) {
            use(id, "TS_HOST", false);
            arguments.emplace_back(typeText(array.type),
                                   (printer().indirect.contains(id) ? "*" : "") +
                                       printer().arrayName(id));
        } else {
            use(id, "TS_DEVICE", isWritten);
            arguments.emplace_back("char*", deviceAddress(id, indexExpr(0)));
        }
    }
    for (const Loop* loop : loopsAround())
        arguments.emplace_back(typeText(variableTypeOf(nest())), printer().loopName(loop->id));
    return arguments;
}

void LaunchHostWriter::use(ArrayId array, std::string_view place, bool isWritten)
{
    if (m_plan.memory.find(array))
        line(fmt::format("ts_use({}, {}, {});", bufferOf(array), place, accessName(isWritten)));
}

void LaunchHostWriter::useOnHost(const Expr& expr)
{
    for (const Access& access : accessesOf(expr))
        use(access.reference->array, "TS_HOST", false);
}

std::string LaunchHostWriter::bufferOf(ArrayId array) const
{
    return fmt::format("&{}_buffers[{}]", functionName(),
                       m_plan.memory.find(array) - m_plan.memory.buffers.data());
}

std::string LaunchHostWriter::deviceAddress(ArrayId array, const Expr& element) const
{
    const Buffer& buffer = *m_plan.memory.find(array);
    std::string text = fmt::format("ts_device_memory + {}", buffer.offsetBytes);
    if (element.kind == Expr::Kind::Index && element.index == Index(0))
        return text;
    const std::string number = printer().operand(element, ScalarType::I64);
    const std::int64_t fields = std::ssize(buffer.fields);
    const std::int64_t bytes = buffer.sizeBytes / (buffer.elementCount() / fields);
    if (fields == 1)
        return fmt::format("{} + {} * {}", text, number, bytes);
    // The elements of an array of structs count the fields.
    text += fmt::format(" + {} / {} * {}", number, fields, bytes);
    for (std::int64_t field = 1; field < fields; ++field)
        text += fmt::format(" + ({} % {} == {}) * {}", number, fields, field,
                            buffer.fields[field].firstByte);
    return text;
}

} // namespace tilescope::inline codegen
