#include "core/parse/marks.h"

#include "core/parse/nest_builder.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace tilescope::inline parse {
namespace {

using syntax::Expression;

struct MarkForm {
    std::string_view name;
    int arguments; ///< -1 where the number varies.
    std::string_view example;
};

constexpr std::array<MarkForm, 30> kForms{{
    {"parallel", 0, "parallel"},
    {"vectorize", 0, "vectorize"},
    {"bind", 1, "bind(thread.x)"},
    {"unroll", -1, "unroll(4)"},
    {"forced", 0, "forced"},
    {"tensorize", 0, "tensorize"},
    {"stage", 2, "stage(A, Buffer)"},
    {"stage_at_root", 2, "stage_at_root(A, Buffer)"},
    {"fixed_barriers", 0, "fixed_barriers"},
    {"atomic", 0, "atomic"},
    {"ahead", 1, "ahead(2)"},
    {"copy_in", 0, "copy_in"},
    {"copy_out", 0, "copy_out"},
    {"made_by", 1, "made_by(\"stage A at i\")"},
    {"layout", -1, "layout(1, 0)"},
    {"pad", 1, "pad(1)"},
    {"place", 1, "place(0x1100)"},
    {"constant", 0, "constant"},
    {"texture", 0, "texture"},
    {"temporary", 0, "temporary"},
    {"local", 0, "local"},
    {"memory", 0, "memory"},
    {"copy_of", 1, "copy_of(A)"},
    {"thread_dimensions", 1, "thread_dimensions(2)"},
    {"position", 1, "position(3)"},
    {"kernel", -1, "kernel"},
    {"launch", 2, "launch(\"add\", 0)"},
    {"request", 1, "request(4)"},
    {"old_value", 0, "old_value"},
    {"set_up", 0, "set_up"},
}};

[[noreturn]] void failMisplaced(const Expression& mark)
{
    failAt(mark.span, msg("The mark %1 does not apply to what follows it.", code(mark.text)),
           msg("Remove it, and write the step in the schedule."));
}

[[noreturn]] void failMalformed(const Expression& mark)
{
    failAt(mark.span, msg("The mark %1 has the wrong arguments.", code(mark.text)),
           msg("Write it as %1.",
               code(std::ranges::find(kForms, mark.text, &MarkForm::name)->example)));
}

const std::string& checkedName(const Expression& mark)
{
    const auto* form = std::ranges::find(kForms, mark.text, &MarkForm::name);
    if (form == kForms.end())
        failMisplaced(mark);
    if (form->arguments >= 0 && form->arguments != std::ssize(mark.operands))
        failMalformed(mark);
    return mark.text;
}

std::int64_t numberIn(const Expression& mark, Range allowed, NestBuilder& builder)
{
    const std::int64_t number = builder.constant(mark.operands[0]);
    if (number < allowed.low || number > allowed.high || mark.operands.size() > 1)
        failMalformed(mark);
    return number;
}

StageMark stageOf(const Expression& mark, NestBuilder& builder)
{
    return {builder.arrayNamed(mark.operands[0]), mark.operands[1].text};
}

Binding bindingOf(const Expression& mark)
{
    const Expression& axis = mark.operands[0];
    if (axis.kind != Expression::Kind::Member ||
        (axis.text != "x" && axis.text != "y" && axis.text != "z"))
        failMalformed(mark);
    return {axis.operands[0].text, axis.text[0] - 'x'};
}

std::vector<int> storedOrderIn(const Expression& mark, const Array& array, NestBuilder& builder)
{
    std::vector<int> order;
    order.reserve(mark.operands.size());
    for (const Expression& dimension : mark.operands)
        order.push_back(static_cast<int>(builder.constant(dimension)));
    std::vector<int> declared(array.extents.size());
    std::iota(declared.begin(), declared.end(), 0);
    if (!std::ranges::is_permutation(order, declared))
        failMalformed(mark);
    return order;
}

} // namespace

bool isMarkName(std::string_view word)
{
    return std::ranges::count(kForms, word, &MarkForm::name) > 0;
}

void refuseMarks(const Marks& marks)
{
    if (!marks.empty())
        failMisplaced(marks.front());
}

void applyMarks(const Marks& marks, Nest& nest, NestBuilder& builder)
{
    for (const Expression& mark : marks) {
        if (checkedName(mark) == "fixed_barriers")
            nest.hasFixedBarriers = true;
        else
            nest.rootStages.push_back(stageOf(mark, builder));
    }
}

void applyMarks(const Marks& marks, Loop& loop, NestBuilder& builder)
{
    for (const Expression& mark : marks) {
        const std::string& name = checkedName(mark);
        if (name == "parallel" || name == "vectorize") {
            loop.mode = name == "parallel" ? Loop::Mode::Parallel : Loop::Mode::Vector;
        } else if (name == "bind") {
            loop.mode = Loop::Mode::Bound;
            loop.binding = bindingOf(mark);
        } else if (name == "unroll") {
            loop.unroll = mark.operands.empty() ? Loop::kUnrollFully
                                                : numberIn(mark, {1, kIndexLimit}, builder);
        } else if (name == "forced") {
            loop.isForced = true;
        } else if (name == "tensorize") {
            loop.isTensor = true;
        } else if (name == "launch") {
            loop.launch = {.name = mark.operands[0].text,
                           .dynamicSharedBytes = builder.constant(mark.operands[1])};
        } else if (name == "stage") {
            loop.stages.push_back(stageOf(mark, builder));
        } else {
            failMisplaced(mark);
        }
    }
}

void applyMarks(const Marks& marks, Statement& statement, NestBuilder& builder)
{
    constexpr Range kAnyDistance{1, 64};
    for (const Expression& mark : marks) {
        const std::string& name = checkedName(mark);
        if (name == "atomic")
            statement.isAtomic = true;
        else if (name == "old_value")
            statement.chainsOldValue = true;
        else if (name == "request")
            statement.elementsPerRequest = static_cast<int>(numberIn(mark, {0, 16}, builder));
        else if (name == "ahead")
            statement.iterationsAhead = static_cast<int>(numberIn(mark, kAnyDistance, builder));
        else if (name == "copy_in" || name == "copy_out")
            statement.role = name == "copy_in" ? Statement::Role::CopyIn : Statement::Role::CopyOut;
        else if (name == "made_by")
            statement.madeBy = mark.operands[0].text;
        else
            failMisplaced(mark);
    }
}

std::optional<std::int64_t> applyMarks(const Marks& marks, Array& array, NestBuilder& builder)
{
    constexpr Range kAnySize{0, Variables::kMostElements};
    std::optional<std::int64_t> position;
    for (const Expression& mark : marks) {
        const std::string& name = checkedName(mark);
        if (name == "layout")
            array.storedOrder = storedOrderIn(mark, array, builder);
        else if (name == "pad")
            array.padding = numberIn(mark, kAnySize, builder);
        else if (name == "place")
            array.baseAddress = numberIn(mark, kAnySize, builder);
        else if (name == "constant" || name == "texture")
            array.readPath = name == "constant" ? ReadPath::Constant : ReadPath::Texture;
        else if (name == "temporary")
            array.isResult = false;
        else if (name == "set_up")
            array.isSetUp = true;
        else if (name == "local")
            array.isLocal = true;
        else if (name == "memory")
            array.space = Space::Memory;
        else if (name == "copy_of")
            array.copyOf = builder.arrayNamed(mark.operands[0]);
        else if (name == "thread_dimensions")
            array.threadDimensions = numberIn(mark, {0, std::ssize(array.extents)}, builder);
        else if (name == "position")
            position = numberIn(mark, kAnySize, builder);
        else
            failMisplaced(mark);
    }
    return position;
}

} // namespace tilescope::inline parse
