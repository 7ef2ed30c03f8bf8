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
    std::int64_t interpreterSteps = 0;
};

constexpr CountBudget kQuick{40'000, 300'000};
constexpr CountBudget kThorough{8'000'000, 50'000'000};
constexpr std::int64_t kFewestVisits = 1000;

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
    if (kind == RequestKind::Constant) {
        reference.constant = {tally.runs, tally.usedBytes / request.bytesPerLane};
        for (ConstantCounts* constant : {&entry->constant, &counts.constant}) {
            constant->requests += reference.constant.requests;
            constant->addresses += reference.constant.addresses;
        }
    } else {
        for (MemoryCounts* memory :
             {&entry->counts, request.isShared ? &counts.shared : &counts.global}) {
            (kind == RequestKind::Load    ? memory->loads
             : kind == RequestKind::Store ? memory->stores
                                          : memory->atomics)
                .add(tally);
        }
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

Result<KernelCounts> countKernel(const WarpModel& model, int number, std::int64_t visits,
                                 const Progress& progress)
{
    const Kernel& kernel = model.program().kernels[number];
    const BlockNeeds needs = estimateNeeds(model.nest(), kernel, model.gpu());
    KernelCounts counts{kernel.grid, kernel.block, 0, needs, occupancyOf(needs, model.gpu())};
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

Result<WarpCounts> countWarps(const Nest& nest, const Gpu& gpu, const WarpOptions& options,
                              const Progress& progress)
{
    const CountBudget effort = options.isQuick ? kQuick : kThorough;
    const Result<WarpModel> model =
        WarpModel::make(nest, gpu, options.inputs, effort.interpreterSteps, progress.part(0, 0.5));
    if (!model)
        return failureOf(model);
    const WarpProgram& program = model->program();
    const std::int64_t visits =
        std::max(kFewestVisits, effort.visits / (std::ssize(program.instructions) + 1));

    const Work work = statementWork(nest);
    const std::optional<std::int64_t> statementsRun = model->recording().statements;
    WarpCounts counts{work.isExact || statementsRun, statementsRun.value_or(work.statements)};
    const Printer printer(nest);
    std::vector<WarpTally> tallies;
    for (const Instruction& instruction : program.instructions) {
        const double done = 0.5 + 0.5 * std::ssize(tallies) / std::ssize(program.instructions);
        const Result<WarpTally> tally =
            model->tallyIn(instruction, {0, program.length}, visits, progress.part(done, done));
        if (!tally)
            return failureOf(tally);
        tallies.push_back(*tally);
        counts.isExact = counts.isExact && tally->isExact;
        if (instruction.kind == Kind::Branch)
            counts.branches.add(*tally);
        else if (instruction.kind != Kind::Barrier)
            counts.instructions.add(*tally);
        if (instruction.statement)
            addToStatement(*instruction.statement, *tally, counts);
        if (const std::optional<RequestKind> kind = requestKindOf(instruction, nest))
            addRequest(instruction, *kind, *tally, printer, counts);
    }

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
