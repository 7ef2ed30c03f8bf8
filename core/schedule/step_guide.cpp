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

/// The printer's text, without what only tells Tilescope where a buffer or a statement came from.
std::string listingOf(const Nest& nest, bool namesStatements)
{
    const PrintedNest printed = printNest(nest);
    const std::vector<std::string> lines = textLines(printed.text);
    std::string listing;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        std::string line = lines[at];
        const std::string words = trimmedText(line);
        const auto isMark = [&](const char* mark) {
            return words.starts_with(std::string("#pragma ") + mark);
        };
        if (std::ranges::any_of(std::array{"copy_", "made_by", "fixed_barriers"}, isMark))
            continue;
        if (const std::string label = printed.lines[at].statement + ": ";
            !namesStatements && words.starts_with(label))
            line.erase(line.find(label), label.size());
        listing += line + '\n';
    }
    return listing;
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
        const bool namesStatements = hasWord(example.step, "S1");
        return StepIllustration{listingOf(*before, namesStatements),
                                listingOf(after, namesStatements), after};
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

Message pragmaRemark()
{
    return msg("A %1 line says how the code under it is run or stored.", code("#pragma"));
}

} // namespace tilescope::inline schedule
