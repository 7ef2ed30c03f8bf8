#include "core/model/gpu/counts.h"

#include "core/analysis/work.h"
#include "core/ir/printer.h"
#include "core/ir/walk.h"
#include "core/model/count_limit.h"
#include "core/model/gpu/traffic.h"

#include <algorithm>

namespace tilescope::inline model::inline gpu {
namespace {

using Kind = Instruction::Kind;

struct CountBudget {
    std::int64_t visits = 0; ///< Shared among the instructions.
    std::int64_t emulatorSteps = 0;
};

constexpr CountBudget kQuick{40'000, kQuickSteps};
constexpr CountBudget kThorough{8'000'000, kThoroughSteps};
constexpr std::int64_t kFewestVisits = 1000;

int programLineOf(const Instruction& instruction)
{
    const Span span = instruction.span();
    return span.text == Span::Text::Program ? span.line : 0;
}

WarpTally& tallyFor(RequestKind kind, MemoryCounts& memory)
{
    return kind == RequestKind::Load    ? memory.loads
           : kind == RequestKind::Store ? memory.stores
                                        : memory.atomics;
}

void addToLine(const Instruction& instruction, const WarpTally& tally, const Nest& nest,
               WarpCounts& counts)
{
    const int line = programLineOf(instruction);
    if (line == 0 || tally.runs == 0 || instruction.kind == Kind::Barrier)
        return;
    auto entry = std::ranges::lower_bound(counts.lines, line, {}, &LineCounts::line);
    if (entry == counts.lines.end() || entry->line != line)
        entry = counts.lines.insert(entry, {line});
    entry->instructions.add(tally);
    const std::optional<RequestKind> kind = requestKindOf(instruction, nest);
    if (kind == RequestKind::Constant) {
        entry->constant.requests += tally.runs;
        entry->constant.addresses += tally.usedBytes / instruction.bytesPerLane;
    } else if (kind) {
        tallyFor(*kind, instruction.isShared ? entry->shared : entry->global).add(tally);
    }
}

std::optional<double> costPerRequest(const WarpTally& tally)
{
    if (tally.runs == 0)
        return std::nullopt;
    return static_cast<double>(tally.cost()) / static_cast<double>(tally.runs);
}

void addRequest(const Instruction& request, RequestKind kind, const WarpTally& tally,
                const Printer& printer, WarpCounts& counts)
{
    const ArrayId array = request.reference->array;
    auto entry = std::ranges::lower_bound(counts.arrays, array, {}, &ArrayCounts::array);
    if (entry == counts.arrays.end() || entry->array != array)
        entry = counts.arrays.insert(entry, {array, request.isShared});

    ReferenceCounts reference{printer.text(*request.reference),
                              request.statement ? request.statement->name : "",
                              array,
                              request.isShared,
                              kind,
                              tally};
    reference.line = programLineOf(request);
    if (kind == RequestKind::Constant) {
        reference.constant = {tally.runs, tally.usedBytes / request.bytesPerLane};
        for (ConstantCounts* constant : {&entry->constant, &counts.constant}) {
            constant->requests += reference.constant.requests;
            constant->addresses += reference.constant.addresses;
        }
    } else {
        for (MemoryCounts* memory :
             {&entry->counts, request.isShared ? &counts.shared : &counts.global})
            tallyFor(kind, *memory).add(tally);
    }
    counts.references.push_back(std::move(reference));
}

/// Whether a count, or the bytes that it stands for, has reached the limit.
bool hasSaturated(const WarpCounts& counts, const Gpu& gpu)
{
    const WarpTally& all = counts.instructions;
    return isSaturated(
        std::max({counts.statements, all.activeLanes, all.usedBytes, counts.traffic.l2Bytes,
                  counts.traffic.dramBytes, saturatedProduct(all.sectors, gpu.sectorBytes),
                  saturatedProduct(all.wavefronts, std::int64_t{gpu.banks} * gpu.bankBytes)}));
}

void addToStatement(const Statement& statement, const WarpTally& tally, WarpCounts& counts)
{
    auto entry = std::ranges::find(counts.byStatement, statement.name, &StatementCounts::name);
    if (entry == counts.byStatement.end())
        entry = counts.byStatement.insert(entry, {statement.name, statement.target.array});
    entry->tally.add(tally);
}

/// Values are left out, since a `?:` among them would make the count look inexact.
Work statementWork(Nest nest)
{
    forEach<Statement>(nest.body, [](Statement& statement) { statement.value = {}; });
    return countWork(nest);
}

/// Every lane that runs a statement runs its last instruction. The host's statements have none.
std::int64_t statementsIn(const WarpProgram& program, std::span<const WarpTally> tallies)
{
    std::int64_t count = 0;
    for (std::size_t at = 0; at < tallies.size(); ++at) {
        const Statement* statement = program.instructions[at].statement;
        if (statement && statement->role == Statement::Role::Compute &&
            (at + 1 == tallies.size() || program.instructions[at + 1].statement != statement))
            count = saturatedSum(count, tallies[at].activeLanes);
    }
    return count;
}

void countStatements(const WarpModel& model, std::span<const WarpTally> tallies, WarpCounts& counts)
{
    if (const std::optional<std::int64_t> emulated = model.recording().statements) {
        counts.statements = *emulated;
    } else if (hasLaunch(model.nest().body) || hasJumps(model.nest().body)) {
        counts.statements = statementsIn(model.program(), tallies);
    } else {
        const Work work = statementWork(model.nest());
        counts.statements = work.statements;
        counts.isExact = counts.isExact && work.isExact;
    }
}

Result<KernelCounts> countKernel(const WarpModel& model, int number, std::int64_t visits,
                                 const Progress& progress)
{
    const Kernel& kernel = model.program().kernels[number];
    const BlockNeeds needs = estimateNeeds(model.nest(), kernel, model.gpu());
    KernelCounts counts{
        kernel.launch ? kernel.launch->name : "", kernel.grid, kernel.block, 0, needs,
        occupancyOf(needs, model.gpu())};
    if (const std::optional<std::int64_t> emulated = model.recording().firstBlockBarriers[number]) {
        counts.barriers = *emulated;
        return counts;
    }
    const std::optional<Slot> first = model.firstActiveSlot(number);
    const Interval block = first ? blockAround(*first) : Interval{};
    for (const Instruction& instruction : model.program().instructions) {
        if (instruction.kernel != number || instruction.kind != Kind::Barrier)
            continue;
        const Result<WarpTally> passed = model.tallyIn(instruction, block, visits, progress);
        if (!passed)
            return failureOf(passed);
        counts.barriers += passed->runs;
    }
    return counts;
}

} // namespace

void MemoryCounts::add(const MemoryCounts& other)
{
    loads.add(other.loads);
    stores.add(other.stores);
    atomics.add(other.atomics);
}

WarpTally MemoryCounts::all() const
{
    WarpTally sum = loads;
    sum.add(stores);
    sum.add(atomics);
    return sum;
}

std::optional<double> LineCounts::sectorsPerRequest() const
{
    return costPerRequest(global.all());
}

std::optional<double> LineCounts::wavefrontsPerRequest() const
{
    return costPerRequest(shared.all());
}

double LineCounts::activeLanes() const
{
    return static_cast<double>(instructions.activeLanes) / static_cast<double>(instructions.runs);
}

Result<WarpCounts> countWarps(const Nest& nest, const Gpu& gpu, const WarpOptions& options,
                              const Progress& progress)
{
    const CountBudget effort = options.isQuick ? kQuick : kThorough;
    const Result<WarpModel> model = WarpModel::make(nest, gpu, options.inputs, effort.emulatorSteps,
                                                    progress.part(0, 0.5), RecordingDetail::Totals);
    if (!model)
        return failureOf(model);
    const WarpProgram& program = model->program();
    const std::int64_t visits =
        std::max(kFewestVisits, effort.visits / (std::ssize(program.instructions) + 1));

    WarpCounts counts;
    const Printer printer(nest);
    std::vector<WarpTally> tallies;
    for (const Instruction& instruction : program.instructions) {
        const double done = 0.5 + 0.5 * std::ssize(tallies) / std::ssize(program.instructions);
        const Result<WarpTally> tally =
            model->totalOf(instruction, visits, progress.part(done, done));
        if (!tally)
            return failureOf(tally);
        tallies.push_back(*tally);
        counts.isExact = counts.isExact && tally->isExact;
        if (instruction.kind == Kind::Branch)
            counts.branches.add(*tally);
        else if (instruction.kind != Kind::Barrier)
            counts.instructions.add(*tally);
        addToLine(instruction, *tally, nest, counts);
        if (instruction.statement)
            addToStatement(*instruction.statement, *tally, counts);
        if (const std::optional<RequestKind> kind = requestKindOf(instruction, nest))
            addRequest(instruction, *kind, *tally, printer, counts);
    }
    countStatements(*model, tallies, counts);

    for (int number = 0; number < std::ssize(program.kernels); ++number) {
        const Result<KernelCounts> kernel =
            countKernel(*model, number, visits, progress.part(1, 1));
        if (!kernel)
            return failureOf(kernel);
        counts.kernels.push_back(*kernel);
        counts.barriers = std::max(counts.barriers, kernel->barriers);
    }
    for (const auto& [array, traffic] : estimateTraffic(program, tallies, counts.kernels)) {
        std::ranges::find(counts.arrays, array, &ArrayCounts::array)->traffic = traffic;
        counts.traffic.l2Bytes = saturatedSum(counts.traffic.l2Bytes, traffic.l2Bytes);
        counts.traffic.dramBytes = saturatedSum(counts.traffic.dramBytes, traffic.dramBytes);
    }
    if (hasSaturated(counts, gpu))
        return tooManyToCount();
    return counts;
}

} // namespace tilescope::inline model::inline gpu
