#include "core/lesson/evaluator.h"

#include "core/base/text.h"
#include "core/base/yaml/keys.h"
#include "core/experiment/wording.h"
#include "core/lesson/lesson_text.h"
#include "core/machine/presets.h"
#include "core/model/accelerator/counts.h"
#include "core/model/gpu/occupancy.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <muParser.h>

namespace tilescope::inline lesson {
namespace {

constexpr const char* kNow = "now";
constexpr int kDeepestValues = 8;
constexpr double kLargestFigure = 1e18;

Occupancy occupancyOn(const char* preset, double threads, double registers, double sharedBytes)
{
    const std::optional<Machine> machine = presetMachine(preset);
    if (!machine || machine->as<Gpu>() == nullptr)
        throw mu::ParserError(msg("The machine %1 is not a GPU.", preset).text());
    const auto whole = [](double value, double least) {
        return static_cast<std::int64_t>(std::fmin(std::fmax(value, least), 1e9));
    };
    return occupancyOf({whole(threads, 1), whole(registers, 0), whole(sharedBytes, 0)},
                       *machine->as<Gpu>());
}

void defineFunctions(mu::Parser& parser)
{
    parser.DefineNameChars("0123456789_.abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    parser.EnableOptimizer(false); // the optimiser truncates the operands of && and ||
    parser.DefineFun("floor", +[](double value) { return std::floor(value); });
    parser.DefineFun("ceil", +[](double value) { return std::ceil(value); });
    parser.DefineFun("round", +[](double value) { return std::round(value); });
    parser.DefineFun("mod", +[](double value, double by) { return std::fmod(value, by); });
    parser.DefineFun(
        "near", +[](double value, double target, double percent) {
            return isNear(value, target, percent) ? 1.0 : 0.0;
        });
    parser.DefineFun(
        "occupancy", +[](const char* gpu, double threads, double registers, double bytes) {
            return occupancyOn(gpu, threads, registers, bytes).share();
        });
    parser.DefineFun(
        "blocks_per_sm", +[](const char* gpu, double threads, double registers, double bytes) {
            return static_cast<double>(occupancyOn(gpu, threads, registers, bytes).blocksPerSm());
        });
}

/// The parser would take `a = 5` for an assignment, and so for a claim that holds.
bool hasAssignment(std::string_view text)
{
    for (std::size_t at = text.find('='); at != std::string::npos; at = text.find('=', at + 2)) {
        if (text.substr(at, 2) != "==" &&
            (at == 0 || std::string_view("<>!").find(text[at - 1]) == std::string::npos))
            return true;
    }
    return false;
}

std::string secondsFigure(double seconds)
{
    constexpr std::array kUnits{" s", " ms", " µs", " ns"};
    std::size_t unit = 0;
    for (; seconds < 1 && unit + 1 < kUnits.size(); ++unit)
        seconds *= 1000;
    return roundedText(seconds) + kUnits[unit];
}

const std::map<std::string, std::string (*)(double)>& figureFormats()
{
    static const std::map<std::string, std::string (*)(double)> formats{
        {"bytes", [](double value) { return bytesText(std::llround(value)); }},
        {"energy", energyText},
        {"percent", percentText},
        {"plain", [](double value) { return std::to_string(std::llround(value)); }},
        {"rounded", roundedText},
        {"seconds", secondsFigure},
        {"times", timesText},
    };
    return formats;
}

std::string xmlEscaped(std::string_view text)
{
    std::string escaped;
    for (const char byte : text) {
        const bool isMarkup = byte == '<' || byte == '>' || byte == '&' || byte == '"';
        escaped += isMarkup ? fmt::format("&#{};", static_cast<int>(byte)) : std::string(1, byte);
    }
    return escaped;
}

/// Cancelled work may return a partial result, which must not be cached.
template <typename Value>
Result<Value> unlessStopped(Result<Value> result, const Progress& progress)
{
    return progress.proceed(1) ? std::move(result) : cancelled();
}

template <typename Map>
std::vector<std::string> keysIn(const Map& map)
{
    return namesOf(map, &Map::value_type::first);
}

} // namespace

std::string countText(double value)
{
    const bool isWhole = std::abs(value) >= 99.95 || isNear(value, std::round(value), 0);
    return isWhole && std::abs(value) < kLargestFigure ? withCommas(std::llround(value))
                                                       : fmt::format("{:.3g}", value);
}

bool isNear(double value, double target, double percent)
{
    return std::abs(value - target) <= std::abs(target) * (percent / 100 + 1e-12);
}

void LessonEvaluator::setNow(const LessonExperiment& now)
{
    if (now.experiment != m_now.experiment || now.scale != m_now.scale ||
        now.estimates != m_now.estimates)
        m_counted.erase(kNow);
    m_now = now;
    const LessonExperiment* own = m_lesson->experiment(now.name);
    if (own != nullptr && own->experiment == now.experiment && own->scale == now.scale &&
        m_counted.contains(now.name) && !m_counted.contains(kNow))
        m_counted[kNow] = m_counted[now.name];
}

const LessonExperiment* LessonEvaluator::experimentCalled(const std::string& name) const
{
    return name == kNow ? &m_now : m_lesson->experiment(name);
}

Result<std::shared_ptr<const Study>> LessonEvaluator::study(const std::string& experiment)
{
    const LessonExperiment* own = experimentCalled(experiment);
    if (own == nullptr)
        return badInput({}, msg("The lesson has no experiment %1.", code(experiment)),
                        suggestion(experiment, m_lesson->experimentNames()));
    std::shared_ptr<const Study>& kept = m_counted[experiment].study;
    if (kept)
        return kept;
    return unlessStopped(prepareStudy(own->experiment, own->scale,
                                      {.schedule = {.findsRepairs = false}, .results = m_results},
                                      m_progress),
                         m_progress)
        .map([&](Study made) { return kept = std::make_shared<const Study>(std::move(made)); });
}

Result<NamedCounts> LessonEvaluator::counts(const std::string& experiment, CountGroup group)
{
    const Result<std::shared_ptr<const Study>> prepared = study(experiment);
    if (!prepared)
        return failureOf(prepared);
    std::map<CountGroup, NamedCounts>& groups = m_counted[experiment].groups;
    if (groups.contains(group))
        return groups[group];
    const Effort effort =
        experimentCalled(experiment)->estimates ? Effort::Estimate : Effort::Exact;
    return unlessStopped(namedCounts(**prepared, group, effort, m_progress), m_progress)
        .map([&](const NamedCounts& made) { return groups[group] = made; });
}

Result<double> LessonEvaluator::lookUp(const std::string& name, int depth)
{
    const std::size_t dot = name.find('.');
    if (dot == std::string::npos) {
        const auto found = std::ranges::find(m_lesson->values, name, &Formula::name);
        if (found == m_lesson->values.end())
            return badInput({}, msg("The lesson has no value %1.", code(name)),
                            msg("A count starts with its experiment, as in %1.",
                                code(m_lesson->experiments.front().name + "." + name)));
        if (depth == kDeepestValues)
            return badInput({}, msg("The value %1 is defined by itself.", code(name)));
        return evaluate(found->expression.text, depth + 1);
    }
    const std::string experiment = name.substr(0, dot);
    const std::string count = name.substr(dot + 1);
    std::vector<std::string> known;
    for (const CountGroup group : kCountGroups) {
        if (group != CountGroup::Setting &&
            count.starts_with("locality.") != (group == CountGroup::Locality))
            continue;
        const Result<NamedCounts> some = counts(experiment, group);
        if (!some)
            return failureOf(some);
        if (const auto found = some->find(count); found != some->end())
            return m_used[name] = found->second;
        std::ranges::move(keysIn(*some), std::back_inserter(known));
    }
    const std::optional<std::string> nearest = nearestWord(count, known);
    return badInput({}, msg("The experiment %1 has no count %2.", code(experiment), code(count)),
                    nearest ? msg("Did you mean %1?", code(*nearest))
                            : msg("%1 lists them.", code("tilescope lesson counts")));
}

Result<double> LessonEvaluator::evaluate(const std::string& expression, int depth)
{
    if (hasAssignment(expression))
        return badInput({}, msg("%1 assigns a value.", code(expression)),
                        msg("Compare with %1.", code("==")));
    try {
        mu::Parser parser;
        defineFunctions(parser);
        parser.SetExpr(expression);
        NamedCounts variables;
        for (const std::string& name : keysIn(parser.GetUsedVar())) {
            if (const Result<void> found = assign(variables[name], lookUp(name, depth)); !found)
                return failureOf(found);
            parser.DefineVar(name, &variables[name]);
        }
        const double result = parser.Eval();
        if (parser.GetNumResults() != 1)
            return badInput({}, msg("%1 has a comma outside a function.", code(expression)),
                            msg("Write digits only, as in %1.", code("1024")));
        if (!(std::abs(result) < kLargestFigure))
            return badInput({}, msg("%1 has no finite value.", code(expression)),
                            msg("See whether it divides by zero."));
        return result;
    } catch (const mu::ParserError& error) {
        return badInput({}, msg("Cannot work out %1: %2", code(expression), error.GetMsg()));
    }
}

Result<double> LessonEvaluator::value(const LocatedText& expression)
{
    m_used.clear();
    Result<double> result = evaluate(expression.text, 0);
    if (!result)
        result.error().span = expression.span;
    return result;
}

Result<std::string> LessonEvaluator::figure(const LocatedText& inside)
{
    const std::size_t bar = inside.text.rfind('|');
    if (bar == std::string::npos || bar == 0 || inside.text[bar - 1] == '|')
        return value(inside).map(countText);
    const std::string format = trimmedText(inside.text.substr(bar + 1));
    return checkAmong({format, inside.span}, keysIn(figureFormats()),
                      msg("There is no format %1.", code(format)))
        .and_then([&] { return value({inside.text.substr(0, bar), inside.span}); })
        .map([&](double number) { return figureFormats().at(format)(number); });
}

Result<Chapter> LessonEvaluator::filled(Chapter chapter, bool isStrict)
{
    // In UTF-8, these bytes start the syllables of Hangul.
    const bool isKorean =
        (chapter.opening.heading + chapter.opening.body).find_first_of("\xEA\xEB\xEC\xED") !=
        std::string::npos;
    const auto fill = [&](const LocatedText& inside) -> Result<std::string> {
        Result<std::string> words = figure(inside);
        if (constexpr std::string_view kTimes = "×"; isKorean && words && words->ends_with(kTimes))
            words->replace(words->size() - kTimes.size(), kTimes.size(), "배");
        const bool isOfNow = !words && words.error().kind != Diagnostic::Kind::Cancelled &&
                             (m_now.name.empty() || inside.text.find("now.") != std::string::npos);
        return isOfNow && !isStrict ? "–" : words;
    };
    std::vector<Passage*> passages{&chapter.opening};
    for (auto& [name, part] : chapter.parts)
        passages.push_back(&part);
    for (Passage* passage : passages) {
        const Result<void> done =
            assign(passage->heading, withBracesFilled(passage->heading, passage->line, fill))
                .and_then([&] {
                    return assign(passage->body,
                                  withBracesFilled(passage->body, passage->line + 1, fill));
                });
        if (!done)
            return failureOf(done);
    }
    return chapter;
}

Result<std::string> LessonEvaluator::picture(const LocatedText& file, const Chapter& chapter) const
{
    const auto found = m_lesson->files.find(file.text);
    if (found == m_lesson->files.end() || !file.text.ends_with(".svg"))
        return badInput(file.span,
                        msg("There is no SVG file %1 beside the lesson.", code(file.text)));
    const std::map<std::string, std::string> labels = labelsOf(chapter);
    return withBracesFilled(found->second, 1, [&](const LocatedText& name) -> Result<std::string> {
        if (labels.contains(name.text))
            return xmlEscaped(labels.at(name.text));
        return badInput(file.span, msg("%1 needs the label %2.", code(file.text), code(name.text)),
                        msg("Add the line %1 under the step's %2.", code(name.text + ": ..."),
                            code("### labels")));
    });
}

} // namespace tilescope::inline lesson
