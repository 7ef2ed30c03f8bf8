#include "core/schedule/step_guide.h"

#include "core/base/text.h"
#include "core/ir/printer.h"
#include "core/machine/presets.h"
#include "core/parse/parser.h"
#include "core/schedule/schedule.h"
#include "core/schedule/step_reader.h"

#include <algorithm>

namespace tilescope::inline schedule {
namespace {

const StepGuide* guideNamed(std::string_view word)
{
    std::string keyword = lowerCase(word);
    std::ranges::replace(keyword, '-', '_');
    const auto found = std::ranges::find(stepGuides(), keyword, &StepGuide::keyword);
    return found == stepGuides().end() ? nullptr : &*found;
}

Result<Nest> exampleAfter(const StepExample& example, const std::string& steps)
{
    const Result<ParsedProgram> parsed = parseProgram(example.program);
    if (!parsed)
        return failureOf(parsed);
    const Result<Scheduled> scheduled =
        applySchedule(parsed->nest, steps, parsed->parameters,
                      presetMachine(example.machine).value(), {.findsRepairs = false});
    if (!scheduled)
        return failureOf(scheduled);
    if (const StepOutcome* skipped = scheduled->firstSkipped())
        return Failure(skipped->problem.value());
    return *scheduled->nest;
}

} // namespace

const StepGuide* stepGuideAt(std::string_view line, int column)
{
    const StepGuide* guide = nullptr;
    for (const StepLine& step : stepLinesOf(line)) {
        if (guide != nullptr && step.span.column > column)
            break;
        guide = guideNamed(step.words[0].text);
        if (guide != nullptr && guide->keyword == "force" && step.words.size() > 1 &&
            column >= step.words[1].span.column)
            guide = guideNamed(step.words[1].text);
    }
    return guide;
}

Result<StepIllustration> illustrate(const StepExample& example)
{
    const Result<Nest> before = exampleAfter(example, example.earlierSteps);
    if (!before)
        return failureOf(before);
    return exampleAfter(example, example.earlierSteps + example.step).map([&](const Nest& after) {
        return StepIllustration{printNest(*before).text, printNest(after).text, after};
    });
}

Message beforeCaption(const StepExample& example)
{
    if (example.earlierSteps.empty())
        return msg("An example, before the step:");
    return msg("An example, prepared by %1:", code(joined(textLines(example.earlierSteps), "; ")));
}

Message afterCaption(const StepExample& example)
{
    return msg("After %1:", code(example.step));
}

} // namespace tilescope::inline schedule
