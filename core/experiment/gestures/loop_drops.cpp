#include "core/experiment/gestures/loop_drops.h"

#include "core/base/text.h"
#include "core/experiment/gestures/applied_steps.h"
#include "core/ir/walk.h"
#include "core/schedule/target.h"
#include "core/schedule/tree.h"

#include <map>

namespace tilescope::inline experiment::inline gestures {
namespace {

using Kind = DropTarget::Kind;

/// New words for some of the steps, by their place among the applied steps. "" removes a step.
using StepEdits = std::map<std::size_t, std::string, std::greater<>>;

/// What one `stage` step says.
struct Staging {
    std::vector<std::string> arrays;
    std::optional<LoopId> loop;
    std::string level;
    std::string tail; ///< Its words from `at` on.
};

Staging stagingOf(const AppliedStep& step, const Study& study, const Target& machine)
{
    StepReader words = step.reader(study.parameters);
    Staging staging;
    do {
        staging.arrays.push_back(words.word({}).text);
    } while (!words.isNext("at"));
    for (const Word& word : argumentsOf(step.line).subspan(staging.arrays.size()))
        staging.tail += " " + word.text;
    words.expect("at");
    if (!words.accept("root"))
        staging.loop = words.loop();
    if (words.accept("in")) {
        staging.level = lowerCase(words.word({}).text);
    } else if (machine.isSpatial) {
        staging.level = lowerCase(machine.levels.front());
    } else {
        constexpr std::array kSpaces{"memory", "shared", "register"};
        staging.level = kSpaces.at(static_cast<std::size_t>(step.after->arrays.back().space));
    }
    return staging;
}

/// The program's arrays that the loop's own statements use, directly or through a buffer.
std::vector<std::string> arraysComputedIn(const Nest& nest, const Loop& loop)
{
    std::set<ArrayId> used;
    forEach<Statement>(loop.body, [&](const Statement& statement) {
        if (statement.role == Statement::Role::Compute)
            for (const Access& access : accessesOf(statement))
                used.insert(nest.originalOf(access.reference->array));
    });
    std::vector<std::string> names;
    for (const ArrayId id : used)
        if (const Array& array = nest.arrays[id]; !array.isLocal && !array.isScalar())
            names.push_back(array.name);
    return names;
}

class LoopDropper {
public:
    LoopDropper(const Study& study, LoopId loop)
        : m_study(study),
          m_loop(*findLoop(study.nest().body, loop)),
          m_machine(targetOf(study.machine)),
          m_steps(appliedStepsOf(study))
    {
    }

    [[nodiscard]] std::vector<DropRow> rows() const
    {
        std::vector<DropRow> rows = m_study.has(Feature::Caches) ? cpuRows() : axisRows();
        if (markStepOf(m_loop.id))
            rows.push_back(
                {.label = msg("Or else"), .targets = {{Kind::Sequential, msg("sequentially")}}});
        if (!rows.empty())
            rows.front().heading = msg("Run the iterations of %1 on", code(m_loop.name));
        const std::size_t firstLevel = rows.size();
        addLevelRows(rows);
        if (rows.size() > firstLevel)
            rows[firstLevel].heading =
                msg("Keep what one iteration of %1 uses in", code(m_loop.name));
        return rows;
    }

    [[nodiscard]] Rewrites drop(const DropTarget& target) const
    {
        if (target.isCurrent)
            return {m_study.experiment};
        return target.kind == Kind::Level ? stage(target) : mark(target);
    }

private:
    [[nodiscard]] std::vector<DropRow> cpuRows() const
    {
        return {{.label = msg("CPU"),
                 .targets = {{.kind = Kind::Threads,
                              .label = msg("threads"),
                              .isCurrent = m_loop.mode == Loop::Mode::Parallel},
                             {.kind = Kind::Lanes,
                              .label = msg("SIMD lanes"),
                              .isCurrent = m_loop.mode == Loop::Mode::Vector}}}};
    }

    [[nodiscard]] std::vector<DropRow> axisRows() const
    {
        std::vector<DropRow> rows;
        std::string lastLevel;
        for (const auto& [name, binding] : m_machine.axes) {
            if (!isOffered(name, binding))
                continue;
            if (std::exchange(lastLevel, binding.level) != binding.level)
                rows.push_back({.label = labelOfAxes(binding.level)});
            rows.back().targets.push_back({.label = msg("%1", code(name)),
                                           .place = name,
                                           .isCurrent = isBoundTo(m_loop, binding)});
        }
        return rows;
    }

    /// Leaves out an accelerator's axes of one PE, and the first of an axis's two names.
    [[nodiscard]] bool isOffered(const std::string& name, const Binding& binding) const
    {
        if (!m_machine.isSpatial)
            return true;
        const auto last = std::find_if(m_machine.axes.rbegin(), m_machine.axes.rend(),
                                       [&](const auto& axis) { return axis.second == binding; });
        return last->first == name &&
               std::ranges::any_of(m_machine.usualAxes, [&](const std::string& usual) {
                   return bindingNamed(usual) == binding;
               });
    }

    [[nodiscard]] Message labelOfAxes(const std::string& level) const
    {
        if (m_machine.isSpatial)
            return bindingNamed("pe.x") ? msg("PEs") : verbatim(level);
        return level == "block" ? msg("Blocks") : level == "warp" ? msg("Warps") : msg("Threads");
    }

    [[nodiscard]] std::optional<Binding> bindingNamed(const std::string& name) const
    {
        const auto found = std::ranges::find_if(
            m_machine.axes, [&](const auto& axis) { return axis.first == name; });
        return found == m_machine.axes.end() ? std::nullopt : std::optional(found->second);
    }

    [[nodiscard]] static bool isBoundTo(const Loop& loop, const Binding& binding)
    {
        return loop.mode == Loop::Mode::Bound && loop.binding == binding;
    }

    /// The levels that a step can fill, outermost first.
    [[nodiscard]] std::vector<std::pair<std::string, Message>> levels() const
    {
        if (!m_machine.isSpatial)
            return {m_machine.hasCpuThreads ? std::pair("memory", msg("A buffer"))
                                            : std::pair("shared", msg("Shared memory")),
                    {"register", msg("Registers")}};
        std::vector<std::pair<std::string, Message>> levels;
        for (auto name = m_machine.levels.rbegin() + 1; name != m_machine.levels.rend(); ++name)
            levels.emplace_back(*name, verbatim(*name));
        return levels;
    }

    void addLevelRows(std::vector<DropRow>& rows) const
    {
        const std::vector<std::string> arrays = arraysComputedIn(m_study.nest(), m_loop);
        if (arrays.empty())
            return;
        for (const auto& [level, label] : levels()) {
            DropRow& row = rows.emplace_back(DropRow{.label = label});
            for (const std::string& array : arrays)
                row.targets.push_back({Kind::Level,
                                       msg("%1", code(array)),
                                       level,
                                       {array},
                                       isStagedHere(array, level)});
            if (arrays.size() > 1)
                row.targets.push_back({Kind::Level, msg("all"), level, arrays,
                                       std::ranges::all_of(row.targets, &DropTarget::isCurrent)});
        }
    }

    [[nodiscard]] bool isStagedHere(const std::string& array, const std::string& level) const
    {
        return std::ranges::any_of(m_steps, [&](const AppliedStep& step) {
            if (step.keyword != "stage")
                return false;
            const Staging staging = stagingOf(step, m_study, m_machine);
            return staging.loop == m_loop.id && staging.level == lowerCase(level) &&
                   std::ranges::count(staging.arrays, array) > 0;
        });
    }

    /// The last step that changed how the loop runs, if that still holds.
    [[nodiscard]] std::optional<std::size_t> markStepOf(LoopId id) const
    {
        const Loop* loop = findLoop(m_study.nest().body, id);
        if (loop->mode == Loop::Mode::Serial)
            return std::nullopt;
        // A split hands `vectorize` on to its inner loop.
        for (std::size_t at = m_steps.size(); at-- > 0;) {
            const AppliedStep& step = m_steps[at];
            if (step.keyword == "split" || step.keyword == "tile") {
                if (loop->mode == Loop::Mode::Vector && !findLoop(step.before->body, id))
                    id = outerHalfOf(step, id);
            } else if (step.keyword == "bind" || step.keyword == "parallel" ||
                       step.keyword == "vectorize") {
                if (step.reader(m_study.parameters).loopLeftInPlace() == id)
                    return at;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] static LoopId outerHalfOf(const AppliedStep& split, LoopId inner)
    {
        const Loop* half = findLoop(split.after->body, inner);
        LoopId outer = inner;
        forEach<Loop>(split.before->body, [&](const Loop& loop) {
            if (half && loop.mode == Loop::Mode::Vector && loop.span == half->span)
                outer = loop.id;
        });
        return outer;
    }

    [[nodiscard]] std::string edited(const StepEdits& edits, std::string schedule) const
    {
        for (const auto& [at, words] : edits) {
            const Span span = m_steps[at].line.span;
            const bool sharesLine = stepLinesOf(textLines(schedule)[span.line - 1]).size() > 1;
            // Emptying a step of a shared line keeps the places of the steps before it.
            schedule = words.empty() && !sharesLine ? withStepReplaced(schedule, span, {})
                                                    : withWordsReplaced(schedule, span, words);
        }
        return schedule;
    }

    /// Offers the edits with a new step after each of some steps, and last with it at the end.
    /// `stepFor` writes it for the loop's label at that place. Null stands for the top.
    [[nodiscard]] Rewrites
    withNewStep(const StepEdits& edits, const std::vector<const AppliedStep*>& places,
                const std::function<std::string(const std::string&)>& stepFor) const
    {
        const std::string& schedule = m_study.experiment.schedule;
        Rewrites rewrites;
        const auto add = [&](const Nest& nest, int line) {
            if (!findLoop(nest.body, m_loop.id))
                return;
            StepEdits above;
            StepEdits below;
            for (const auto& edit : edits)
                (m_steps[edit.first].line.span.line <= line ? above : below).insert(edit);
            const std::string text =
                edited(above, withStepAfter(edited(below, schedule), line,
                                            stepFor(loopLabel(nest, m_loop.id))));
            if (std::ranges::count(rewrites, text, &Experiment::schedule) == 0)
                rewrites.push_back(rescheduled(m_study, text));
        };
        for (const AppliedStep* place : places)
            add(place ? *place->after : *m_study.original, place ? place->line.span.line : 0);
        add(m_study.nest(), std::numeric_limits<int>::max());
        return rewrites;
    }

    /// The loops nested with the dropped one that are bound to the axis give it up.
    [[nodiscard]] StepEdits freeAxis(const Binding& axis, std::optional<std::size_t> ownStep) const
    {
        const Nest& nest = m_study.nest();
        StepEdits edits;
        forEach<Loop>(nest.body, [&](const Loop& other) {
            const bool isNested =
                encloses(nest, other.id, m_loop.id) || encloses(nest, m_loop.id, other.id);
            const auto step =
                isNested && isBoundTo(other, axis) ? markStepOf(other.id) : std::nullopt;
            if (!step)
                return;
            const bool swaps = ownStep && m_loop.mode == Loop::Mode::Bound;
            edits[*step] = swaps ? "bind " + argumentsOf(m_steps[*step].line).front().text + " " +
                                       m_steps[*ownStep].line.words.back().text
                                 : "";
        });
        return edits;
    }

    [[nodiscard]] Rewrites mark(const DropTarget& target) const
    {
        const auto stepFor = [&](const std::string& label) {
            return target.kind == Kind::Axis      ? "bind " + label + " " + target.place
                   : target.kind == Kind::Threads ? "parallel " + label
                   : target.kind == Kind::Lanes   ? "vectorize " + label
                                                  : "";
        };
        const std::optional<std::size_t> own = markStepOf(m_loop.id);
        StepEdits edits;
        if (target.kind == Kind::Axis)
            edits = freeAxis(*bindingNamed(target.place), own);
        if (own) {
            const Nest& nest = *m_steps[*own].before;
            const bool isInPlace = findLoop(nest.body, m_loop.id) &&
                                   findLoop(nest.body, m_loop.id)->name == m_loop.name;
            edits[*own] = isInPlace ? stepFor(loopLabel(nest, m_loop.id)) : "";
            if (isInPlace || target.kind == Kind::Sequential)
                return {rescheduled(m_study, edited(edits, m_study.experiment.schedule))};
        }
        // `stage` looks at the marks that are there already, so a new mark goes before it.
        const AppliedStep* place = lastLoopStep(m_steps);
        for (const AppliedStep& step : m_steps)
            if (step.keyword == "bind" && (!place || &step > place))
                place = &step;
        const bool stagesLater = std::ranges::any_of(m_steps, [&](const AppliedStep& step) {
            return step.keyword == "stage" && (!place || &step > place);
        });
        return withNewStep(
            edits, stagesLater ? std::vector{place} : std::vector<const AppliedStep*>(), stepFor);
    }

    [[nodiscard]] Rewrites stage(const DropTarget& target) const
    {
        StepEdits edits;
        std::vector<const AppliedStep*> places;
        const AppliedStep* lastOutside = lastLoopStep(m_steps);
        bool hasInnerStage = false;
        for (std::size_t at = 0; at < m_steps.size(); ++at) {
            const AppliedStep& step = m_steps[at];
            Staging staging =
                step.keyword == "stage" ? stagingOf(step, m_study, m_machine) : Staging();
            const bool isInside = staging.loop && findLoop(m_loop.body, *staging.loop);
            const auto isMoved = [&](const std::string& array) {
                return std::ranges::count(target.arrays, array) > 0;
            };
            if (staging.level == lowerCase(target.place) && concerns(staging) &&
                std::erase_if(staging.arrays, isMoved) > 0) {
                edits[at] = staging.arrays.empty()
                                ? ""
                                : "stage " + joined(staging.arrays, " ") + staging.tail;
                places = {&step};
            }
            hasInnerStage |= isInside;
            if (!hasInnerStage && (!lastOutside || &step > lastOutside))
                lastOutside = &step;
        }
        // A buffer further in is filled from this one, so this one must be made first.
        if (hasInnerStage)
            places.push_back(lastOutside);
        return withNewStep(edits, places, [&](const std::string& label) {
            return "stage " + joined(target.arrays, " ") + " at " + label + " in " + target.place;
        });
    }

    /// Whether the step stages at the dropped loop, around it or inside it.
    [[nodiscard]] bool concerns(const Staging& staging) const
    {
        if (!staging.loop || *staging.loop == m_loop.id || findLoop(m_loop.body, *staging.loop))
            return true;
        const Loop* loop = findLoop(m_study.nest().body, *staging.loop);
        return loop && findLoop(loop->body, m_loop.id);
    }

    const Study& m_study;
    const Loop& m_loop;
    Target m_machine;
    std::vector<AppliedStep> m_steps;
};

} // namespace

std::vector<DropRow> dropTargetsFor(const Study& study, LoopId loop)
{
    return LoopDropper(study, loop).rows();
}

Rewrites dropLoop(const Study& study, LoopId loop, const DropTarget& target)
{
    return LoopDropper(study, loop).drop(target);
}

} // namespace tilescope::inline experiment::inline gestures
