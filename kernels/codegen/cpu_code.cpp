#include "kernels/codegen/cpu_code.h"

#include "core/base/text.h"
#include "core/ir/rewriting.h"
#include "kernels/codegen/buffers.h"
#include "kernels/codegen/lowering.h"
#include "kernels/codegen/vector_writer.h"

#include <algorithm>
#include <fmt/format.h>

namespace tilescope::inline codegen {
namespace {

/// A parallel loop, and the parallel loops directly inside it that OpenMP can collapse with it.
std::vector<const Loop*> parallelBand(const Loop& outermost)
{
    std::vector band{&outermost};
    while (band.back()->body.size() == 1) {
        const Loop* inner = band.back()->body.front().as<Loop>();
        if (!inner || inner->mode != Loop::Mode::Parallel ||
            std::ranges::any_of(band, [&](const Loop* outer) {
                return inner->lower.uses(outer->id) || inner->upper.uses(outer->id);
            }))
            break;
        band.push_back(inner);
    }
    return band;
}

bool hasAtomicInstruction(const Statement& statement)
{
    return statement.op != Operator::None && statement.op != Operator::Remainder &&
           statement.target.type != ScalarType::F16 && statement.chainedTargets.empty();
}

class CpuWriter : public VectorWriter {
public:
    using VectorWriter::VectorWriter;

    std::string source(const Program& program)
    {
        std::vector<std::string> parameters;
        std::vector<std::string> arguments;
        for (const auto& [array, isWritten] : outsideArrays(nest().body)) {
            parameters.push_back(pointerTo(array, isWritten, true));
            arguments.push_back(addressIn(*program.find(array)));
            if (nest().arrays[array].isScalar())
                printer().indirect.insert(array);
        }
        function("static void " + functionName(), parameters, [this] { write(nest().body); });
        function("void " + functionName() + "_run", {"char* ts_memory"},
                 [&] { line(functionName() + "(" + joined(arguments, ",\n        ") + ");"); });
        return code();
    }

protected:
    using VectorWriter::write;

    void write(const Loop& loop) override
    {
        if (loop.mode == Loop::Mode::Parallel && !m_isInThread && !isInVectorLoop())
            writeParallel(parallelBand(loop));
        else
            VectorWriter::write(loop);
    }

    void write(const Statement& statement) override
    {
        if (!statement.isAtomic || !m_isInThread) {
            VectorWriter::write(statement);
            return;
        }
        // A critical section does not exclude an atomic instruction, so an array has only one kind.
        const bool needsLock =
            isInVectorLoop() || anyNode<Statement>(nest().body, [&](const Statement& other) {
                return other.isAtomic && other.target.array == statement.target.array &&
                       !hasAtomicInstruction(other);
            });
        line(needsLock ? "#pragma omp critical" : "#pragma omp atomic");
        VectorWriter::write(statement);
    }

private:
    /// The body becomes a function, since GCC forgets `restrict` inside a parallel region.
    void writeParallel(const std::vector<const Loop*>& band)
    {
        const Block& body = band.back()->body;
        Function iteration{fmt::format("{}_iteration{}", functionName(), ++m_iterations),
                           outsideArrays(body), loopsAround()};
        iteration.loops.insert(iteration.loops.end(), band.begin(), band.end());
        m_isInThread = true;
        outline(iteration, body);
        m_isInThread = false;

        // For a forced loop, chunks of one iteration make neighbours race even if threads start
        // late.
        line(fmt::format("#pragma omp parallel for{}{}",
                         band.size() > 1 ? fmt::format(" collapse({})", band.size()) : "",
                         std::ranges::any_of(band, &Loop::isForced) ? " schedule(static, 1)" : ""));
        std::string indent;
        for (const Loop* loop : band) {
            line(indent + heading(*loop));
            indent += "    ";
        }
        line(
            fmt::format("{}{}({});", indent, iteration.name, joined(argumentsOf(iteration), ", ")));
        if (canStopRun(body))
            returnIfStopped();
    }

    bool m_isInThread = false;
    int m_iterations = 0;
};

} // namespace

Program cpuCode(const Nest& nest, const Style& style, const std::string& name)
{
    Program program = memoryOf(nest, AddressMap::kCpuAlignmentBytes);
    const Nest ready = lowered(nest, Dialect::C);
    program.source = CpuWriter(ready, style, name).source(program);
    return program;
}

} // namespace tilescope::inline codegen
