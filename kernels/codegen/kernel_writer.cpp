#include "kernels/codegen/kernel_writer.h"

#include "core/base/text.h"
#include "core/ir/walk.h"
#include "kernels/codegen/cuda_atomics.h"
#include "kernels/codegen/helpers.h"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace tilescope::inline codegen {
namespace {

constexpr int kWidestAccessBytes = 16;
constexpr int kNarrowestCopyBytes = 4; ///< The narrowest asynchronous copy.

/// "A_shared (shared memory)"
std::string nameAndPlace(const Array& array)
{
    if (array.space == Space::Memory)
        return array.name + (array.isLocal ? "" : " (global memory)");
    return array.name + (array.space == Space::Shared ? " (shared memory)" : " (registers)");
}

/// What a node does, if it is one copy that a step made. Otherwise it is empty.
std::string copyRemark(const Nest& nest, const Node& node)
{
    const std::span nodes(&node, 1);
    if (!onlyCopies(nodes))
        return {};
    std::set<std::string> copies;
    std::set<std::string> others;
    forEach<Statement>(nodes, [&](const Statement& statement) {
        const std::string target = nameAndPlace(nest.arrays[statement.target.array]);
        const std::vector<Access> reads = accessesOf(statement.value);
        if (statement.role == Statement::Role::Prefetch)
            others.insert(fmt::format("Prefetch {}.", target));
        else if (reads.empty())
            others.insert(fmt::format("Initialize {}.", target));
        else
            copies.insert(fmt::format(
                "{} {} into {}.", statement.op == Operator::None ? "Copy" : "Accumulate",
                nameAndPlace(nest.arrays[reads.back().reference->array]), target));
    });
    // A copy may fill what lies beyond the array's edge with zeros.
    const std::set<std::string>& remarks = copies.empty() ? others : copies;
    return remarks.size() == 1 ? *remarks.begin() : "";
}

/// The least `iterationsAhead` of the copies that a block's threads start in each iteration, or 0.
int iterationsAheadIn(const Loop& loop)
{
    int ahead = 0;
    for (const auto& [statement, loops] : statementsOf(loop.body))
        if (const int own = statement->iterationsAhead;
            own > 0 && !loops.empty() && isBoundToGpu(*loops.front()))
            ahead = ahead > 0 ? std::min(ahead, own) : own;
    return ahead;
}

} // namespace

DeviceCode::Kernel KernelWriter::add(const Kernel& kernel, const std::string& name,
                                     const std::vector<Coordinate>& coordinates)
{
    m_kernel = &kernel;
    m_dynamicSharedBytes = 0;
    const std::span nodes(kernel.root, 1);
    DeviceCode::Kernel launch{name, kernel.grid, kernel.block};

    // With `restrict`, the compiler would move writes that other threads read across a barrier.
    bool hasBarrier = false;
    forEach<Barrier>(nodes, [&](const Barrier&) { hasBarrier = true; });
    std::vector<std::string> parameters;
    std::vector<ArrayId> constants;
    for (const auto& [array, isWritten] : outsideArrays(nodes)) {
        if (nest().arrays[array].readPath != ReadPath::Plain)
            m_symbols.insert(array);
        if (nest().arrays[array].readPath == ReadPath::Constant) {
            constants.push_back(array);
            continue;
        }
        launch.buffers.push_back(array);
        parameters.push_back(pointerTo(array, isWritten, !isWritten || !hasBarrier));
        if (nest().arrays[array].isScalar())
            printer().indirect.insert(array);
    }
    for (const Loop* loop : kernel.hostLoops)
        parameters.push_back(printer().indexType() + " " + printer().loopName(loop->id));
    launch.indexCount = static_cast<int>(kernel.hostLoops.size());

    function(fmt::format("// A grid of {} x {} x {} blocks, each of {} x {} x {} threads.\n"
                         "extern \"C\" __global__ __launch_bounds__({})\nvoid {}",
                         kernel.grid[0], kernel.grid[1], kernel.grid[2], kernel.block[0],
                         kernel.block[1], kernel.block[2], launchBounds(), name),
             parameters, [&] {
                 if (kernel.sharedBytes > kMostStaticSharedBytes)
                     line("extern __shared__ __align__(16) char ts_shared[];");
                 for (const ArrayId id : constants)
                     line(fmt::format("{} = ({})ts_constant_{};", pointerTo(id, false, false),
                                      printer().pointer(id, ""), printer().arrayName(id)));
                 declareCoordinates(coordinates);
                 write(*kernel.root);
             });
    launch.dynamicSharedBytes = m_dynamicSharedBytes;
    return launch;
}

void KernelWriter::declareCoordinates(const std::vector<Coordinate>& coordinates)
{
    for (const auto& [name, value, loops, userNames] : coordinates) {
        for (const Loop* loop : loops)
            m_coordinates.insert(loop->id);
        line(fmt::format("const {} {} = {};{}", printer().indexType(), name, value,
                         userNames.empty() ? "" : " // loop " + joined(userNames, ", ")));
    }
}

SourceLines KernelWriter::finish(DeviceCode& device) const
{
    for (const ArrayId id : m_symbols) {
        const bool isTexture = nest().arrays[id].readPath == ReadPath::Texture;
        const std::string name =
            (isTexture ? "ts_texture_" : "ts_constant_") + printer().arrayName(id);
        device.symbols.push_back({name, id, isTexture});
        device.source += isTexture ? fmt::format("__constant__ unsigned long long {};\n\n", name)
                                   : fmt::format("__constant__ __align__(16) char {}[{}];\n\n",
                                                 name, addresses().placementOf(id).sizeBytes);
    }
    SourceLines lines = linkedLines();
    lines.moveDown(static_cast<int>(std::ranges::count(device.source, '\n')));
    device.source += code();
    return lines;
}

/// Asks that two blocks fit on a multiprocessor, if their buffers leave enough registers: one then
/// computes while the other waits at a barrier. Otherwise it asks for one block, or the compiler
/// would save registers for a second block that never comes.
std::string KernelWriter::launchBounds() const
{
    constexpr std::int64_t kRegisterFile = 65536;
    constexpr std::int64_t kWorkingRegisters = 28;
    std::int64_t registers = kWorkingRegisters;
    for (const ArrayId id : m_kernel->ownArrays) {
        const Array& array = nest().arrays[id];
        std::int64_t words = ceilDiv(sizeBytes(array.type), 4);
        for (const std::int64_t extent : std::span(array.extents).subspan(array.threadDimensions))
            words = saturatedProduct(words, extent);
        registers = saturatedSum(registers, words);
    }
    const std::int64_t threads = m_kernel->threadCount();
    if (registers <= 2.5 * kWorkingRegisters)
        return std::to_string(threads);
    return fmt::format("{}, {}", threads, registers <= kRegisterFile / 2 / threads ? 2 : 1);
}

void KernelWriter::write(const Node& node)
{
    const std::string remark = m_isInCopy ? "" : copyRemark(nest(), node);
    if (!remark.empty())
        line("// " + remark);
    const bool wasInCopy = std::exchange(m_isInCopy, m_isInCopy || !remark.empty());
    CodeWriter::write(node);
    m_isInCopy = wasInCopy;
}

bool KernelWriter::declaresInPlace(const Loop& loop) const
{
    return !m_coordinates.contains(loop.id) ||
           std::ranges::any_of(loop.body, [this](const Node& node) {
               const auto* inner = node.as<Loop>();
               return node.as<Declare>() || (inner && m_kernel->placements.contains(inner->id) &&
                                             declaresInPlace(*inner));
           });
}

void KernelWriter::write(const Loop& loop)
{
    if (m_kernel->placements.contains(loop.id)) {
        // A loop that is all there is in its scope needs no braces of its own.
        const bool isAlone =
            loopsAround().empty() || (loopsAround().back()->body.size() == 1 &&
                                      loopsAround().back()->body.front().as<Loop>());
        std::optional<Braces> braces;
        if (!isAlone && declaresInPlace(loop))
            braces.emplace(*this, "");
        writeBound(loop);
        return;
    }
    if (const int ahead = iterationsAheadIn(loop); ahead > 0 && !m_pipeline) {
        writePipeline(loop, ahead);
        return;
    }
    const int lanes = lanesFor(loop);
    if (lanes == 1) {
        CodeWriter::write(loop);
        return;
    }
    unrollMark(loop, loop.tripCount({}) / lanes);
    const Braces braces(
        *this, heading({.id = loop.id, .lower = loop.lower, .upper = loop.upper, .step = lanes}));
    for (const Node& node : loop.body) {
        const Statement& statement = *node.as<Statement>();
        writeOnce(statement, [&] { writePacked(statement, loop, lanes); });
    }
}

/// Each iteration's asynchronous copies form a group. At its end it waits for the oldest group.
void KernelWriter::writePipeline(const Loop& loop, int ahead)
{
    const std::string wait = fmt::format("ts_wait_for_copies<{}>();", ahead - 1);
    const Braces braces(*this, heading(loop));
    m_pipeline = &loop;
    m_lastBarrier = loop.body.back().as<Barrier>();
    writeBody(loop);
    m_pipeline = nullptr;
    linkLines(m_lastBarrier, [&] {
        line(wait);
        line("__syncthreads();");
    });
}

bool KernelWriter::isAsyncCopy(const Statement& statement) const
{
    const Expr& source = statement.value;
    return m_pipeline && statement.iterationsAhead > 0 && statement.op == Operator::None &&
           source.kind == Expr::Kind::Reference && source.type == statement.target.type &&
           nest().arrays[statement.target.array].space == Space::Shared &&
           nest().arrays[source.array].space == Space::Memory && !m_kernel->owns(source.array) &&
           nest().arrays[source.array].readPath == ReadPath::Plain;
}

std::string KernelWriter::asyncCopy(const Statement& statement, int bytes) const
{
    return fmt::format("ts_start_copy<{}>(&{}, &{});", bytes, printer().place(statement.target),
                       printer().place(statement.value));
}

void KernelWriter::declareVariable(const Loop& loop)
{
    if (m_coordinates.contains(loop.id))
        return;
    std::string value = coordinateOf(m_kernel->placements.at(loop.id));
    if (loop.step != 1 || loop.first() != Index(0)) {
        value = fmt::format("({})({})", printer().indexType(), value);
        if (std::abs(loop.step) != 1)
            value = fmt::format("{}*{}", std::abs(loop.step), value);
        value = fmt::format("{} {} {}", printer().index(loop.first()), loop.step > 0 ? '+' : '-',
                            value);
    }
    line(fmt::format("const {} {} = {};", printer().indexType(), printer().loopName(loop.id),
                     value));
}

void KernelWriter::writeBound(const Loop& loop)
{
    declareVariable(loop);
    const LoopPlacement& placement = m_kernel->placements.at(loop.id);
    const std::string& name = printer().loopName(loop.id);
    const std::int64_t size =
        (placement.isBlock ? m_kernel->grid : m_kernel->block)[placement.axis];
    const std::int64_t reached =
        placement.wraps ? placement.extent : ceilDiv(size, placement.stride);
    const Index width = simplified(loop.upper - loop.lower, ranges());
    std::optional<Braces> guard;
    if (rangeOf(width, ranges()).low <= (reached - 1) * std::abs(loop.step))
        guard.emplace(*this, fmt::format("if ({} {} {})", name, loop.step > 0 ? "<" : ">=",
                                         printer().index(loop.step > 0 ? loop.upper : loop.lower)));
    if (!loop.isTensor) {
        writeBody(loop);
        return;
    }
    const WarpProduct warp = *warpProductAt(loop, ranges());
    const Loop& lanes = *warp.loops[WarpProduct::T];
    declareVariable(lanes);
    writeOnce(*warp.product.statement, [&] { writeWarpProduct(warp); }, {&loop, &lanes});
}

void KernelWriter::writeOnce(const Statement& statement, const std::function<void()>& writeIt,
                             std::vector<const Loop*> loops)
{
    loops.insert(loops.begin(), loopsAround().begin(), loopsAround().end());
    std::vector<std::string> guards;
    for (const LoopPlacement& spare : m_kernel->spareCoordinates(statement, loops))
        guards.push_back(coordinateOf(spare) + " == 0");
    std::optional<Braces> braces;
    if (!guards.empty())
        braces.emplace(*this, "if (" + joined(guards, " && ") + ")");
    linkLines(&statement, writeIt);
}

void KernelWriter::write(const Statement& statement)
{
    writeOnce(statement, [&] { writeUnguarded(statement); });
}

void KernelWriter::writeUnguarded(const Statement& statement)
{
    const ArrayId array = statement.target.array;
    if (statement.role == Statement::Role::Prefetch) {
        if (!m_kernel->owns(array) && nest().arrays[array].space != Space::Shared)
            line("ts_prefetch(&" + printer().place(statement.target) + ");");
    } else if (statement.isAtomic && !m_kernel->owns(array)) {
        line(cudaAtomic(statement, printer()) + ";");
    } else if (const int bytes = sizeBytes(statement.target.type);
               isAsyncCopy(statement) && bytes >= kNarrowestCopyBytes) {
        line(asyncCopy(statement, bytes));
    } else {
        CodeWriter::write(statement);
    }
}

void KernelWriter::write(const Declare& declare)
{
    const ArrayId id = declare.array;
    if (m_kernel->owns(id))
        line(printer().declaration(id) + (needsZeros(id) ? " = {};" : ";"));
    else
        declareShared(id, m_kernel->sharedBytes, m_dynamicSharedBytes);
}

void KernelWriter::write(const Barrier& barrier)
{
    // A pipeline writes its last barrier itself, after waiting for its copies.
    if (&barrier != m_lastBarrier)
        linkLines(&barrier, [this] { line("__syncthreads();"); });
}

/// On a GPU, one thread runs all lanes of a vector loop, and moves up to 16 bytes per instruction.
int KernelWriter::lanesFor(const Loop& loop) const
{
    if (loop.mode != Loop::Mode::Vector || loop.step != 1 || !loop.lower.isConstant() ||
        !loop.upper.isConstant())
        return 1;
    int lanes = kWidestAccessBytes;
    for (const Node& node : loop.body) {
        const auto* statement = node.as<Statement>();
        if (!statement || statement->isAtomic || statement->role == Statement::Role::Prefetch ||
            !statement->chainedTargets.empty() || !statement->target.provedInBounds ||
            !addresses().addressOf(statement->target).uses(loop.id))
            return 1;
        for (const Access& access : accessesOf(*statement))
            lanes = std::min(lanes, kWidestAccessBytes / sizeBytes(access.reference->type));
    }
    while (loop.tripCount({}) % lanes != 0)
        lanes /= 2;
    return lanes;
}

bool KernelWriter::isPacked(const Expr& reference, const Loop& loop, int lanes) const
{
    if (m_kernel->owns(reference.array) || !isContiguous(reference, loop) ||
        nest().arrays[reference.array].readPath == ReadPath::Texture)
        return false;
    const Index first = addresses().addressOf(reference).substituted(loop.id, loop.lower);
    return floorMod(first, lanes * sizeBytes(reference.type)) == Index(0);
}

void KernelWriter::writePacked(const Statement& statement, const Loop& loop, int lanes)
{
    if (const int bytes = sizeBytes(statement.target.type); isAsyncCopy(statement)) {
        if (isPacked(statement.target, loop, lanes) && isPacked(statement.value, loop, lanes) &&
            lanes * bytes >= kNarrowestCopyBytes) {
            line(asyncCopy(statement, lanes * bytes));
            return;
        }
        if (bytes >= kNarrowestCopyBytes) {
            line(fmt::format("EACH_LANE({}, {}) {}", printer().loopName(loop.id), lanes,
                             asyncCopy(statement, bytes)));
            return;
        }
    }
    std::optional<Braces> braces;
    if (loop.body.size() > 1)
        braces.emplace(*this, "");
    std::map<const Expr*, std::string> inLane;
    std::set<std::string> vectors;
    std::string store;
    for (const Access& access : accessesOf(statement)) {
        const Expr& reference = *access.reference;
        if (access.isConditional() || !isPacked(reference, loop, lanes) ||
            inLane.contains(&reference))
            continue;
        const std::string type = fmt::format("ts_vector<{}, {}>", typeText(reference.type), lanes);
        const std::string name =
            printer().unusedName(printer().arrayName(reference.array) + "_vec", vectors);
        const std::string whole = fmt::format("*({}*)&{}", type, printer().place(reference));
        line(access.isWrite ? fmt::format("{} {};", type, name)
                            : fmt::format("{} {} = {};", type, name, whole));
        vectors.insert(name);
        inLane[&reference] = name + ".at[lane]";
        if (&reference == &statement.target)
            store = fmt::format("{} = {};", whole, name);
    }
    printer().substitutes = std::move(inLane);
    line(fmt::format("EACH_LANE({}, {}) {};", printer().loopName(loop.id), lanes,
                     printer().assignment(statement)));
    printer().substitutes.clear();
    if (!store.empty())
        line(store);
}

} // namespace tilescope::inline codegen
