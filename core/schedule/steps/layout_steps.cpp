#include "core/base/text.h"
#include "core/ir/addresses.h"
#include "core/ir/ranges.h"
#include "core/ir/rewriting.h"
#include "core/schedule/steps/storage_steps.h"
#include "core/schedule/tidy.h"
#include "core/schedule/tree.h"

#include <algorithm>

namespace tilescope::inline schedule::inline steps {
namespace {

constexpr std::int64_t kHighestAddress = (std::int64_t{1} << 47) - 1;

ArrayId readArrayWithAddresses(const StepContext& context)
{
    const ArrayId array = context.words.array();
    if (context.nest.arrays[array].space == Space::Register)
        failAt(context.words.lastSpan(), msg("%1 lives in registers, which have no addresses.",
                                             code(context.nest.arrays[array].name)));
    return array;
}

/// Reads distinct dimension numbers below `count`, up to the keyword `until` or the end.
std::vector<int> readDimensions(StepReader& words, const Array& array, std::int64_t count,
                                std::string_view until = {})
{
    std::vector<int> dimensions;
    do {
        const std::int64_t dimension = words.number();
        if (dimension < 0 || dimension >= count)
            failAt(words.lastSpan(), msg("%1 has no dimension %2.", code(array.name), dimension),
                   msg("They are numbered from 0 to %1.", count - 1));
        if (std::ranges::find(dimensions, dimension) != dimensions.end())
            failAt(words.lastSpan(), msg("Dimension %1 is named twice.", dimension));
        dimensions.push_back(static_cast<int>(dimension));
    } while (!words.atEnd() && !words.isNext(until));
    return dimensions;
}

/// Another array of the same memory that has bytes in common with this one.
std::optional<ArrayId> findOverlap(const Nest& nest, ArrayId array)
{
    const AddressMap map(nest, isForGpu(nest) ? AddressMap::kGpuAlignmentBytes
                                              : AddressMap::kCpuAlignmentBytes);
    const ArrayPlacement& own = map.placementOf(array);
    for (ArrayId other = 0; other < std::ssize(nest.arrays); ++other) {
        const ArrayPlacement& placement = map.placementOf(other);
        if (other != array && nest.arrays[other].space == nest.arrays[array].space &&
            placement.baseAddress < own.baseAddress + own.sizeBytes &&
            own.baseAddress < placement.baseAddress + placement.sizeBytes)
            return other;
    }
    return std::nullopt;
}

Result<Applied> withReadPath(const StepContext& context, ArrayId id)
{
    // From "Technical specifications per compute capability" in the CUDA C++ Programming Guide.
    constexpr std::int64_t kConstantBytes = 64 << 10;
    constexpr std::int64_t kMostTexels = 1 << 27;
    StepReader& words = context.words;
    const bool isConstant = words.accept("constant");
    if (!isConstant && !words.accept("texture"))
        return badInput(words.lastSpan(), msg("An array can be placed in %1 or %2 memory.",
                                              code("constant"), code("texture")));
    Applied applied{context.nest};
    Nest& nest = applied.nest;
    Array& array = nest.arrays[id];
    if (!isForGpu(nest))
        return badInput(words.lastSpan(), msg("Only a GPU has such memory."),
                        msg("Bind the loops first."));
    if (!array.fields.empty() && !isConstant)
        return badInput(words.lastSpan(),
                        msg("A texture holds numbers, and %1 holds structs.", code(array.name)));
    if (arraysWrittenIn(nest.body).contains(id))
        return refusal(
            {}, msg("Kernels can only read such memory, and they write %1.", code(array.name)));
    array.readPath = isConstant ? ReadPath::Constant : ReadPath::Texture;

    const AddressMap addresses(nest, AddressMap::kGpuAlignmentBytes);
    std::int64_t bytes = 0;
    for (ArrayId each = 0; each < std::ssize(nest.arrays); ++each)
        if (nest.arrays[each].readPath == ReadPath::Constant)
            bytes += addresses.placementOf(each).sizeBytes;
    if (bytes > kConstantBytes)
        return refusal({}, msg("That needs %1 of constant memory, and a GPU has %2.",
                               bytesText(bytes), bytesText(kConstantBytes)));
    if (!isConstant && array.elementCount() > kMostTexels)
        return refusal({}, msg("A texture holds at most %1 elements.", withCommas(kMostTexels)));
    if (isConstant)
        applied.notes.push_back(msg("Lanes that read different elements of it take turns."));
    return applied;
}

/// Whether the loop only copies to or from the array, and its variable is this subscript.
bool copiesAlong(const Loop& loop, ArrayId array, int dimension)
{
    bool copies = loop.lower == Index(0) && loop.step == 1 && loop.mode != Loop::Mode::Bound;
    forEach<Statement>(loop.body, [&](const Statement& statement) {
        const Expr& buffer =
            statement.role == Statement::Role::CopyOut ? statement.value : statement.target;
        copies = copies && statement.role != Statement::Role::Compute &&
                 buffer.kind == Expr::Kind::Reference && buffer.array == array &&
                 buffer.operands[dimension].index == Index::variable(loop.id);
    });
    return copies && !loop.body.empty() && loop.form == Loop::Form::Counted && !hasJumps(loop.body);
}

/// Makes the copies go panel by panel, so that they need no division.
void splitCopies(Nest& nest, ArrayId array, int dimension, std::int64_t width)
{
    std::vector<LoopId> loops;
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        if (copiesAlong(loop, array, dimension))
            loops.push_back(loop.id);
    });
    for (const LoopId id : loops) {
        Node& node = pathTo(nest, id).back().node();
        Loop& offset = *node.as<Loop>();
        Loop panel{.id = nest.newLoopId(),
                   .name = unusedName(nest, offset.name + "p"),
                   .upper = ceilDiv(offset.upper, width)};
        const Index start = Index::variable(panel.id) * width;
        offset.upper = minimum(width, offset.upper - start);
        substitute(offset.body, id, start + Index::variable(id));
        panel.body.push_back(std::move(node));
        node = {std::move(panel)};
    }
}

/// Puts the panel's number in front, and leaves the offset within it where the subscript was.
void cutIntoPanels(Nest& nest, ArrayId id, int dimension, std::int64_t width)
{
    splitCopies(nest, id, dimension, width);
    Array& array = nest.arrays[id];
    const std::int64_t panels = ceilDiv(array.extents[dimension], width);
    array.extents[dimension] = width;
    addSlowestDimension(array, panels);

    const std::vector<Range> ranges = loopRanges(nest);
    forEachReferenceTo(id, nest.body, [&](Expr& expr) {
        const Index subscript = expr.operands[dimension].index;
        expr.operands[dimension].index = simplified(floorMod(subscript, width), ranges);
        expr.operands.insert(expr.operands.begin(),
                             indexExpr(simplified(floorDiv(subscript, width), ranges)));
    });
}

} // namespace

Result<void> checkOverlaps(const Nest& nest)
{
    if (std::ranges::none_of(nest.arrays,
                             [](const Array& array) { return array.baseAddress.has_value(); }))
        return {};
    for (ArrayId array = 0; array < std::ssize(nest.arrays); ++array) {
        if (nest.arrays[array].space == Space::Register)
            continue;
        if (const auto other = findOverlap(nest, array))
            return badInput({},
                            msg("%1 would overlap %2 in memory.", code(nest.arrays[array].name),
                                code(nest.arrays[*other].name)),
                            msg("Leave room for both with %1.", code("place")));
    }
    return {};
}

Result<Applied> layoutStep(const StepContext& context)
{
    const ArrayId id = readArrayWithAddresses(context);
    Applied applied{context.nest};
    Array& array = applied.nest.arrays[id];
    const std::vector<int> order = readDimensions(context.words, array, std::ssize(array.extents));
    if (order.size() < array.extents.size())
        return badInput(
            context.words.lastSpan(),
            msg("%1 has %2 dimensions.", code(array.name), array.extents.size()),
            array.fields.empty()
                ? msg("Name them all, slowest first.")
                : msg("Name them all, slowest first. The struct's field counts as the last."));
    array.storedOrder = std::ranges::is_sorted(order) ? std::vector<int>() : order;
    return applied;
}

Result<Applied> padStep(const StepContext& context)
{
    const ArrayId array = readArrayWithAddresses(context);
    Applied applied{context.nest};
    applied.nest.arrays[array].padding += context.words.number(0);
    return applied;
}

Result<Applied> placeStep(const StepContext& context)
{
    const ArrayId id = readArrayWithAddresses(context);
    if (context.words.accept("in"))
        return withReadPath(context, id);
    const std::int64_t address = context.words.number(0, kHighestAddress);
    Applied applied{context.nest};
    Array& array = applied.nest.arrays[id];
    int alignment = array.fields.empty() ? sizeBytes(array.type) : 1;
    for (const Field& field : array.fields)
        alignment = std::max(alignment, sizeBytes(field.type));
    if (address % alignment != 0)
        return badInput(context.words.lastSpan(),
                        msg("The address of %1 must be a multiple of %2, like that of each of its "
                            "elements.",
                            code(array.name), alignment));
    array.baseAddress = address;

    // An array that has no fixed place yet may get one from the next step.
    const auto other = findOverlap(applied.nest, id);
    if (other && applied.nest.arrays[*other].baseAddress)
        return badInput(
            context.words.lastSpan(),
            msg("%1 overlaps %2 there.", code(array.name), code(applied.nest.arrays[*other].name)),
            msg("Choose an address further on."));
    return applied;
}

Result<Applied> panelStep(const StepContext& context)
{
    StepReader& words = context.words;
    const ArrayId id = readArrayWithAddresses(context);
    const Array& array = context.nest.arrays[id];
    if (!array.isLocal)
        return badInput(words.lastSpan(),
                        msg("%1 belongs to the program, so its shape is fixed.", code(array.name)),
                        msg("Stage it first, and cut its buffer into panels."));
    bool isPickedByData = false;
    forEachReferenceTo(id, context.nest.body,
                       [&](const Expr& expr) { isPickedByData |= !hasAffineSubscripts(expr); });
    if (isPickedByData)
        return badInput(words.lastSpan(),
                        msg("Data picks the elements of %1, and this step needs subscripts that "
                            "the loops decide.",
                            code(array.name)));
    const std::vector<int> dimensions = readDimensions(words, array, rankOf(array), "by");
    words.expect("by");
    std::vector<std::int64_t> widths;
    while (widths.size() < dimensions.size())
        widths.push_back(!widths.empty() && words.atEnd() ? widths.back() : words.number(1));
    // Cut the last dimension first, so that the panel numbers end up in the order the step names.
    Applied applied{context.nest};
    int added = 0;
    for (std::size_t at = widths.size(); at-- > 0;)
        cutIntoPanels(applied.nest, id, dimensions[at] + added++, widths[at]);
    tidy(applied.nest);
    return applied;
}

} // namespace tilescope::inline schedule::inline steps
