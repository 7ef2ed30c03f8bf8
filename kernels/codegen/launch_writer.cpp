#include "kernels/codegen/launch_writer.h"

#include "core/ir/control_flow.h"
#include "kernels/codegen/cuda_atomics.h"
#include "kernels/codegen/helpers.h"

#include <bit>
#include <fmt/format.h>

namespace tilescope::inline codegen {

bool isPassedByValue(const Array& array, bool isWritten)
{
    return array.isScalar() && !isWritten;
}

LaunchCode::Kernel LaunchWriter::add(const Kernel& kernel, const std::string& name)
{
    m_kernel = &kernel;
    m_dynamicSharedBytes = 0;
    printer().indirect.clear();
    std::vector<std::string> parameters;
    for (const auto& [array, isWritten] : outsideArrays({kernel.root, 1})) {
        if (isPassedByValue(nest().arrays[array], isWritten)) {
            parameters.push_back(printer().declaration(array));
            continue;
        }
        parameters.push_back(pointerTo(array, isWritten, false));
        if (nest().arrays[array].isScalar())
            printer().indirect.insert(array);
    }
    std::vector<const Loop*> loops = kernel.hostLoops;
    std::erase_if(loops, [](const Loop* loop) { return isRecursive(*loop); });
    for (const Loop* loop : loops)
        parameters.push_back(printer().indexType() + " " + printer().loopName(loop->id));

    function(fmt::format("extern \"C\" __global__ __launch_bounds__({})\nvoid {}",
                         kernel.threadCount(), name),
             parameters, [&] {
                 if (kernel.sharedBytes > kMostStaticSharedBytes)
                     line("extern __shared__ __align__(16) char ts_shared[];");
                 writeInside(loops, *kernel.root);
             });
    return {0, name, kernel.grid, kernel.block, m_dynamicSharedBytes};
}

void LaunchWriter::write(const Loop& loop)
{
    if (!isBoundToGpu(loop)) {
        CodeWriter::write(loop);
        return;
    }
    line(fmt::format("const {} {} = {}Idx.{};", printer().indexType(), printer().loopName(loop.id),
                     loop.binding.level, "xyz"[loop.binding.axis]));
    writeBody(loop);
}

void LaunchWriter::write(const Statement& statement)
{
    if (statement.role == Statement::Role::Prefetch)
        return;
    if (statement.isAtomic && !m_kernel->owns(statement.target.array))
        line(cudaAtomic(statement, printer()) + ";");
    else
        CodeWriter::write(statement);
}

void LaunchWriter::write(const Declare& declare)
{
    if (m_kernel->owns(declare.array))
        line(printer().declaration(declare.array) + " = {};");
    else
        declareShared(declare.array, m_kernel->sharedBytes, m_dynamicSharedBytes);
}

void LaunchWriter::write(const Barrier& barrier)
{
    if (!barrier.isOfVote)
        line(barrier.isForWarp ? "__syncwarp(__activemask());" : "__syncthreads();");
}

std::vector<Access> LaunchWriter::packedAccesses(std::span<const Node> nodes) const
{
    const auto* first = nodes.front().as<Statement>();
    const std::size_t count = first ? first->elementsPerRequest : 1;
    if (count <= 1 || count > nodes.size() || !std::has_single_bit(count))
        return {};
    std::vector<Access> packed;
    for (const Node& node : nodes.first(count)) {
        const auto* statement = node.as<Statement>();
        std::vector<Access> accesses = statement ? accessesOf(*statement) : std::vector<Access>();
        std::erase_if(accesses, [&](const Access& access) {
            return nest().arrays[access.reference->array].space == Space::Register;
        });
        if (accesses.size() != 1 || accesses.front().isConditional())
            return {};
        packed.push_back(accesses.front());
        const Access& last = packed.back();
        if (last.isWrite != packed.front().isWrite ||
            last.reference->type != packed.front().reference->type ||
            m_kernel->owns(last.reference->array))
            return {};
    }
    constexpr std::size_t kWidestBytes = 16;
    return count * sizeBytes(packed.front().reference->type) <= kWidestBytes
               ? packed
               : std::vector<Access>();
}

std::size_t LaunchWriter::writeFirstOf(std::span<const Node> nodes)
{
    const std::vector<Access> packed = packedAccesses(nodes);
    if (packed.empty())
        return CodeWriter::writeFirstOf(nodes);
    const Expr& first = *packed.front().reference;
    const Expr& last = *packed.back().reference;
    const std::string type = fmt::format("ts_pack<{}, {}>", typeText(first.type), packed.size());
    const std::string whole = fmt::format("*({}*)&{}", type, printer().place(first));
    const Braces braces(*this, "");
    if (!last.provedInBounds)
        line(fmt::format("(void)&{};", printer().place(last)));
    line(type + " ts_elements" + (packed.front().isWrite ? "" : " = " + whole) + ";");
    for (std::size_t at = 0; at < packed.size(); ++at) {
        printer().substitutes[packed[at].reference] = fmt::format("ts_elements.at[{}]", at);
        write(nodes[at]);
    }
    printer().substitutes.clear();
    if (packed.front().isWrite)
        line(whole + " = ts_elements;");
    return packed.size();
}

} // namespace tilescope::inline codegen
