// lesson.yaml: a lesson's experiments, and what each step shows and checks.

#include "core/experiment/examples.h"
#include "core/experiment/experiment_keys.h"
#include "core/lesson/lesson.h"

namespace tilescope::inline lesson {
namespace {

Result<LocatedText> locatedTextIn(const Yaml& value)
{
    std::string text;
    return textKey("", text).read(value).map([&] { return LocatedText{text, value.span}; });
}

Key locatedTextKey(std::string name, LocatedText& field)
{
    return {std::move(name),
            [&field](const Yaml& value) { return assign(field, locatedTextIn(value)); }};
}

/// Reads a list, or a single item without brackets.
Key locatedTextListKey(std::string name, std::vector<LocatedText>& field)
{
    const auto read = [&field](const Yaml& value) -> Result<void> {
        field.clear();
        for (Yaml item : value.kind == Yaml::Kind::List ? value.items : std::vector{value}) {
            item.key = value.key;
            if (Result<void> added = assign(field.emplace_back(), locatedTextIn(item)); !added)
                return added;
        }
        return {};
    };
    return {std::move(name), read};
}

using ReadEntry = std::function<Result<void>(const Yaml&)>;

/// A map whose keys are the author's own names.
Key namedKey(std::string name, const ReadEntry& readEntry)
{
    const auto read = [readEntry](const Yaml& map) -> Result<void> {
        if (map.kind != Yaml::Kind::Map)
            return badInput(map.span, msg("%1 must give names and values.", code(map.key)),
                            msg("Write %1 on each line below it.", code("name: ...")));
        for (const Yaml& entry : map.items) {
            if (!isParameterName(entry.key) || entry.key == "now")
                return badInput(
                    entry.keySpan, msg("%1 cannot be a name here.", code(entry.key)),
                    msg("Use letters, digits and underscores, and not the word %1.", code("now")));
            if (Result<void> done = readEntry(entry); !done)
                return done;
        }
        return {};
    };
    return {std::move(name), read};
}

Key formulasKey(std::string name, std::vector<Formula>& field)
{
    return namedKey(std::move(name), [&field](const Yaml& entry) {
        return assign(field.emplace_back(Formula{entry.key}).expression, locatedTextIn(entry));
    });
}

/// Resolves `from`: an earlier experiment of the lesson, a .tile file beside it, or an example.
Result<LessonExperiment> experimentFrom(const LocatedText& from, const Lesson& lesson)
{
    if (const LessonExperiment* earlier = lesson.experiment(from.text))
        return *earlier;
    const auto file = lesson.files.find(from.text);
    const std::optional<std::string_view> text =
        file != lesson.files.end() ? file->second : exampleText(from.text);
    if (!text) {
        std::vector<std::string> known = lesson.experimentNames();
        for (const Example& example : examples())
            known.push_back(example.name);
        return badInput(
            from.span,
            msg("%1 is no earlier experiment, no file beside the lesson and no example.",
                code(from.text)),
            suggestion(from.text, known));
    }
    Result<Experiment> experiment = parseExperiment(*text, lesson.folder);
    if (experiment)
        return LessonExperiment{.experiment = std::move(*experiment)};
    Diagnostic problem = LessonError{from.text, experiment.error()}.placed();
    problem.span = from.span;
    return Failure(problem);
}

Result<void> addExperiment(const Yaml& map, const YamlFile& file, Lesson& lesson)
{
    const Yaml* from = map.find("from");
    Result<LessonExperiment> made =
        from == nullptr ? LessonExperiment{.experiment = {.machine = *chooseMachine("toy-cache")}}
                        : experimentFrom({from->text, from->span}, lesson);
    if (!made)
        return failureOf(made);
    made->name = map.key;
    made->span = map.keySpan;
    made->isRefused = false;
    std::string base;
    std::string added;
    Keys keys = experimentKeys(made->experiment, file, lesson.folder);
    keys.insert(keys.end(),
                {textKey("from", base), textKey("add", added),
                 choiceKey("scale", made->scale, {"watched", "real"}),
                 flagKey("estimate", made->estimates), flagKey("refused", made->isRefused)});
    if (Result<void> read = readKeys(map, keys); !read)
        return read;
    for (std::string* lines : {&made->experiment.schedule, &added}) {
        if (!lines->empty() && !lines->ends_with('\n'))
            *lines += '\n';
    }
    made->experiment.schedule += added;
    lesson.experiments.push_back(std::move(*made));
    return {};
}

Keys viewKeys(StepView& view)
{
    constexpr double kFastest = 4096;
    return {locatedTextKey("experiment", view.experiment),
            locatedTextKey("rival", view.rival),
            locatedTextKey("picture", view.picture),
            locatedTextKey("page", view.page),
            locatedTextKey("topic", view.topic),
            locatedTextListKey("charts", view.charts),
            locatedTextListKey("show", view.panels),
            locatedTextListKey("controls", view.controls),
            locatedTextListKey("point", view.pointedAt),
            locatedTextKey("at", view.moment),
            locatedTextKey("by", view.unit),
            numberKey("play", view.speed, 0, kFastest)};
}

Result<void> readQuestion(const Yaml& map, Question& question)
{
    return readKeys(map, {locatedTextListKey("choices", question.choices),
                          required(locatedTextKey("answer", question.answer)),
                          numberKey("within", question.withinPercent, 0, 100),
                          formulasKey("mistakes", question.mistakes)});
}

Result<void> readChallenge(const Yaml& map, Challenge& challenge)
{
    return readKeys(map, {required(formulasKey("goals", challenge.goals)),
                          required(locatedTextListKey("may_change", challenge.mayChange)),
                          required(locatedTextKey("solution", challenge.solution))});
}

/// Reads `then`, which lists only what changes in the view once the question is answered.
Result<void> readRevealed(const Yaml& map, LessonStep& step)
{
    step.revealed = step.view;
    step.revealed.hidden.clear();
    const Yaml* then = map.find("then");
    if (!step.question && (then != nullptr || !step.view.hidden.empty()))
        return badInput(
            step.span,
            msg("%1 and %2 need a question in the same step.", code("then"), code("hide")),
            msg("Add %1, or make this two steps.", code("predict")));
    if (then == nullptr)
        return {};
    if (then->find("page") != nullptr) {
        step.revealed.topic = {};
        step.revealed.picture = {};
    }
    return readKeys(*then, viewKeys(step.revealed));
}

Result<void> addStep(const Yaml& map, Lesson& lesson)
{
    LessonStep step{.id = map.key, .span = map.keySpan};
    step.view.experiment = lesson.steps.empty()
                               ? LocatedText{lesson.experiments.front().name, step.span}
                               : lesson.steps.back().revealed.experiment;
    step.view.page.span = step.span;
    Keys keys = viewKeys(step.view);
    keys.insert(
        keys.end(),
        {locatedTextListKey("hide", step.view.hidden),
         locatedTextListKey("claims", step.claims),
         {"predict", [&](const Yaml& own) { return readQuestion(own, step.question.emplace()); }},
         {"challenge",
          [&](const Yaml& own) { return readChallenge(own, step.challenge.emplace()); }},
         {"then", [](const Yaml&) { return Result<void>(); }}});
    if (Result<void> read = readKeys(map, keys).and_then([&] { return readRevealed(map, step); });
        !read)
        return read;
    if (step.question && step.challenge)
        return badInput(step.span, msg("A step has a question or a challenge, not both."),
                        msg("Make this two steps."));
    for (const LocatedText& name :
         {step.view.experiment, step.revealed.experiment, step.view.rival, step.revealed.rival,
          step.challenge ? step.challenge->solution : LocatedText()}) {
        if (lesson.experiment(name.text) == nullptr && name.span.line > 0)
            return checkAmong(name, lesson.experimentNames(),
                              msg("The lesson has no experiment %1.", code(name.text)));
    }
    lesson.steps.push_back(std::move(step));
    return {};
}

} // namespace

Result<void> readLessonFile(Lesson& lesson)
{
    const Result<YamlFile> file = parseYaml(lesson.files[kLessonFile]);
    if (!file)
        return failureOf(file);
    // A newer format may have keys that this one does not know, so the version goes first.
    if (const Yaml* version = file->root.find("lesson")) {
        if (Result<void> known = checkVersion(*version); !known)
            return known;
    }
    const auto notEmpty = [](Key key) {
        key.read = [read = key.read](const Yaml& map) -> Result<void> {
            if (map.kind == Yaml::Kind::Map && map.items.empty())
                return badInput(map.span, msg("%1 is empty.", code(map.key)), msg("Add one."));
            return read(map);
        };
        return required(key);
    };
    const auto experiment = [&](const Yaml& map) { return addExperiment(map, *file, lesson); };
    return readKeys(
        file->root,
        {{"lesson", checkVersion},
         textKey("part", lesson.part),
         integerKey("order", lesson.order, 0),
         integerKey("minutes", lesson.minutes, 1, 600),
         notEmpty(namedKey("experiments", experiment)),
         formulasKey("values", lesson.values),
         notEmpty(namedKey("steps", [&](const Yaml& map) { return addStep(map, lesson); }))});
}

} // namespace tilescope::inline lesson
