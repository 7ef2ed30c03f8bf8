#include "core/base/text.h"
#include "core/schedule/machine_limits.h"
#include "core/schedule/steps/buffer.h"
#include "core/schedule/steps/storage_helpers.h"
#include "core/schedule/steps/storage_steps.h"
#include "core/schedule/target.h"
#include "core/schedule/tree.h"

#include <algorithm>

namespace tilescope::inline schedule::inline steps {
namespace {

struct StageArguments {
    std::vector<NamedArray> arrays;
    std::optional<LoopId> loop;
    Span loopSpan;
    std::optional<Word> level;
};

StageArguments readStage(StepReader& words)
{
    StageArguments stage{readArrays(words, "at")};
    words.expect("at");
    stage.loop = readScope(words);
    stage.loopSpan = words.lastSpan();
    if (words.accept("in"))
        stage.level = words.word(msg("a level"));
    return stage;
}

/// The position of the word among the levels' names, ignoring case.
std::size_t findLevel(const Word& word, const std::vector<std::string>& names)
{
    auto found = std::ranges::find(names, word.text);
    if (found == names.end())
        found = std::ranges::find(names, lowerCase(word.text), lowerCase);
    if (found != names.end())
        return found - names.begin();
    const auto nearest = nearestWord(word.text, names);
    failAt(word.span, msg("There is no level %1 to stage in.", code(word.text)),
           nearest ? msg("Did you mean %1?", code(*nearest))
                   : msg("The levels are %1.", code(joined(names, ", "))));
}

Result<Applied> markStage(const StepContext& context, const StageArguments& stage,
                          const std::vector<std::string>& names)
{
    if (!stage.level && names.size() > 2)
        return badInput(stage.loopSpan, msg("This accelerator has several levels to stage in."),
                        msg("Add %1 and one of %2.", code("in"), code(joined(names, ", "))));
    const std::size_t level = stage.level ? findLevel(*stage.level, names) : 0;
    const std::string& name = names[level];
    if (level + 1 == names.size())
        return Applied{context.nest, {msg("%1 holds every array already.", code(name))}};

    Applied applied{context.nest};
    Nest& nest = applied.nest;
    for (const NamedArray& array : stage.arrays) {
        std::ignore = arrayIn(nest, bodyOf(nest, stage.loop), array); // It must be used there.
        std::vector<StageMark> inLine = nest.rootStages;
        forEach<Loop>(nest.body, [&](const Loop& loop) {
            if (!stage.loop || loop.id == *stage.loop || encloses(nest, loop.id, *stage.loop) ||
                encloses(nest, *stage.loop, loop.id))
                inLine.insert(inLine.end(), loop.stages.begin(), loop.stages.end());
        });
        if (std::ranges::any_of(inLine, [&](const StageMark& mark) {
                return mark.array == array.id && mark.level == name;
            }))
            return badInput(
                array.span,
                msg("%1 is already staged in %2.", code(nest.arrays[array.id].name), code(name)),
                msg("A level holds one tile of an array."));
        auto& marks = stage.loop ? findLoop(nest.body, *stage.loop)->stages : nest.rootStages;
        marks.push_back({array.id, name});
    }
    return applied;
}

bool isCopy(const Node& node, Statement::Role role, const std::set<ArrayId>& buffers)
{
    return !anyNode<Statement>({&node, 1}, [&](const Statement& statement) {
        const Expr& buffer = role == Statement::Role::CopyIn ? statement.target : statement.value;
        return statement.role != role || !buffers.contains(buffer.array);
    });
}

/// The region without its leading declarations and the copies to and from the buffers they declare.
/// A second `stage` at the same loop then goes inside the first.
Region workOf(Region region)
{
    std::set<ArrayId> buffers;
    for (; region.begin < region.end; ++region.begin) {
        const Node& node = region.nodes().front();
        if (const auto* declare = node.as<Declare>())
            buffers.insert(declare->array);
        else if (!isCopy(node, Statement::Role::CopyIn, buffers))
            break;
    }
    while (region.begin < region.end &&
           isCopy(region.nodes().back(), Statement::Role::CopyOut, buffers))
        --region.end;
    return region;
}

Result<Space> chooseSpace(const Region& region, const StageArguments& stage)
{
    const Space natural = naturalSpaceOf(region);
    const std::size_t level = stage.level
                                  ? findLevel(*stage.level, {"memory", "shared", "register"})
                                  : static_cast<std::size_t>(natural);
    const auto space = static_cast<Space>(level);
    const bool isInKernel = natural != Space::Memory;

    if (space == Space::Memory && isInKernel)
        return badInput(stage.level->span, msg("A kernel has no memory of its own to stage in."),
                        msg("Use %1 or %2.", code("shared"), code("register")));
    if (space != Space::Memory && anyNode<Loop>(region.nodes(), [&](const Loop& loop) {
            return isBlockLoop(loop) || (!isInKernel && isThreadLoop(loop));
        }))
        return badInput(stage.loopSpan,
                        msg("Shared memory and registers last only as long as one block, and this "
                            "is outside it."),
                        msg("Stage at the innermost block loop, or further in."));
    if (space == Space::Shared && hasThreads(region.outer))
        return badInput(stage.loopSpan,
                        msg("A block's threads fill shared memory together, but each runs this "
                            "loop by itself."),
                        msg("Move it outside the thread loops with %1 first.", code("reorder")));
    if (space == Space::Shared && !isInKernel)
        return badInput(stage.loopSpan,
                        msg("Shared memory belongs to a GPU block, and no loop here is bound to "
                            "blocks."),
                        msg("Bind the loops first, and stage after that."));
    return space;
}

/// Each thread's copy loops imitate the thread loops around the uses, so those must be alike.
Result<void> checkOwners(const Nest& nest, const Region& region, ArrayId array, Span span)
{
    const UseTable table(nest);
    const std::vector<Use> uses = table.of(array, region);
    for (const Use& use : uses)
        if (!std::ranges::equal(ownersOf(use, region, isThreadLoop),
                                ownersOf(uses.front(), region, isThreadLoop), {}, &Loop::binding,
                                &Loop::binding))
            return badInput(span,
                            msg("%1 and %2 use %3 under different thread loops, so no thread can "
                                "keep it in registers.",
                                code(uses.front().site->statement->name),
                                code(use.site->statement->name), code(nest.arrays[array].name)),
                            msg("Bind their loops alike, or stage it in %1.", code("shared")));
    return {};
}

/// Empty unless all uses of the array in the region are atomic reductions of one kind.
std::optional<ReductionKind> atomicReductionOf(const Nest& nest, const Region& region,
                                               ArrayId array)
{
    const UseTable table(nest);
    const std::vector<Use> uses = table.of(array, region);
    const bool areAlike = std::ranges::all_of(uses, [&](const Use& use) {
        return use.access.commutesWith(uses.front().access) && use.site->statement->isAtomic;
    });
    return areAlike && !uses.empty() ? uses.front().access.reduction : std::nullopt;
}

Message describe(const Nest& nest, const StagedBuffer& buffer)
{
    const Array& array = nest.arrays[buffer.array];
    std::vector<std::string> sides;
    for (const std::int64_t extent : std::span(array.extents).subspan(array.threadDimensions))
        sides.push_back(std::to_string(extent));
    const Message shape =
        sides.empty() ? msg("one element") : msg("%1 elements", joined(sides, " x "));
    if (array.threadDimensions > 0)
        return msg("Each thread keeps %1 in %2.", shape, code(array.name));
    return msg("Keeps %1 in %2.", shape, code(array.name));
}

/// Register accesses are free in the models, so check that the buffer could fit in registers.
Result<void> checkRegisters(const Array& buffer, bool isOnGpu, const Machine& machine,
                            std::vector<Message>& notes)
{
    constexpr std::int64_t kMostBytes = 64 << 10;
    constexpr std::int64_t kWidestCpuBytes = std::int64_t{32} * 64; // AVX-512
    constexpr std::int64_t kGpuRegisterBytes = 4;
    std::int64_t bytes = sizeBytes(buffer.type);
    for (const std::int64_t extent : std::span(buffer.extents).subspan(buffer.threadDimensions))
        bytes = saturatedProduct(bytes, extent);
    const std::int64_t room =
        isOnGpu ? gpuOf(machine).registersPerThread * kGpuRegisterBytes : kWidestCpuBytes;
    if (bytes > kMostBytes)
        return refusal({},
                       msg("%1 would need %2 bytes of registers, and a thread has at most %3.",
                           code(buffer.name), withCommas(bytes), withCommas(room)),
                       msg("Make the tile smaller, or stage it at a loop further in."));
    if (bytes > room)
        notes.push_back(msg("That is %1 bytes, and a thread's registers hold at most %2, so a real "
                            "run spills it to memory.",
                            withCommas(bytes), withCommas(room)));
    return {};
}

Result<void> stageOne(Applied& applied, Region& region, const NamedArray& named,
                      BufferRequest request, const StepContext& context)
{
    Nest& nest = applied.nest;
    const ArrayId array = arrayIn(nest, region, named);
    const bool isInRegisters = request.space == Space::Register;
    if (auto alike = isInRegisters ? checkOwners(nest, region, array, named.span) : Result<void>();
        !alike)
        return alike;
    const std::optional<ReductionKind> reduction = atomicReductionOf(nest, region, array);
    request.kind = reduction ? BufferRequest::Kind::Partial : BufferRequest::Kind::Mirror;
    StagedBuffer buffer = makeBuffer(nest, region, array, request, context.prover);
    if (!applied.violation)
        applied.violation = std::move(buffer.violation);
    if (reduction == ReductionKind::Sum)
        applied.notes.push_back(msg("The buffer starts from zero, and is added to %1 atomically.",
                                    code(nest.arrays[array].name)));
    else if (reduction)
        applied.notes.push_back(
            msg("The buffer holds a partial %1, and is combined with %2 atomically.",
                nameOf(*reduction), code(nest.arrays[array].name)));
    applied.notes.push_back(describe(nest, buffer));
    if (!isInRegisters)
        return {};
    return checkRegisters(nest.arrays[buffer.array], isForGpu(nest), context.machine,
                          applied.notes);
}

} // namespace

Result<Applied> stageStep(const StepContext& context)
{
    const StageArguments stage = readStage(context.words);
    if (const Target target = targetOf(context.machine); target.isSpatial)
        return markStage(context, stage, target.levels);

    Applied applied{context.nest};
    Nest& nest = applied.nest;
    Region region = workOf(bodyOf(nest, stage.loop));
    const auto space = chooseSpace(region, stage);
    if (!space)
        return failureOf(space);
    BufferRequest request{.space = *space, .suffix = "tile", .step = &context.words.line()};
    if (*space == Space::Shared) {
        request.suffix = "shared";
        request.copyThreads = blockDimAround(nest, region.outer, gpuOf(context.machine));
        if (request.copyThreads == Dim3{1, 1, 1})
            applied.notes.push_back(msg("No loop is bound to threads yet, so one thread copies."));
    } else if (*space == Space::Register) {
        request.suffix = "reg";
        request.isOwner = isThreadLoop;
        request.ownersAreThreads = true;
    }

    for (const NamedArray& named : stage.arrays)
        if (const auto staged = stageOne(applied, region, named, request, context); !staged)
            return failureOf(staged);
    return applied;
}

} // namespace tilescope::inline schedule::inline steps
