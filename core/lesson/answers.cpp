#include "core/lesson/answers.h"

#include "core/base/text_file.h"
#include "core/base/yaml/version.h"

namespace tilescope::inline lesson {
namespace {

using StepName = std::pair<std::string, std::string>;

Keys recordKeys(StepName& name, StepRecord& record)
{
    return {required(textKey("lesson", name.first)),  required(textKey("step", name.second)),
            flagKey("done", record.isDone),           textKey("answer", record.answer),
            integerKey("hints", record.hints, 0, 99), flagKey("saw_solution", record.sawSolution),
            textKey("attempt", record.attempt)};
}

Keys answersKeys(Answers& answers)
{
    const auto read = [&answers](const Yaml& list) -> Result<void> {
        if (list.kind != Yaml::Kind::List)
            return badInput(list.span, msg("%1 must be a list.", code(list.key)));
        for (const Yaml& item : list.items) {
            StepName name;
            StepRecord record;
            if (Result<void> done = readKeys(item, recordKeys(name, record)); !done)
                return done;
            answers.records[name] = record;
        }
        return {};
    };
    const auto write = [&answers] {
        Yaml list{.kind = Yaml::Kind::List};
        StepName noName;
        StepRecord blank;
        for (std::pair<StepName, StepRecord> entry : answers.records)
            list.items.push_back(
                writeKeys(recordKeys(entry.first, entry.second), recordKeys(noName, blank)));
        return list;
    };
    return {required(versionKey("answers")),
            textKey("student", answers.student),
            {"steps", read, write}};
}

} // namespace

StepRecord Answers::at(const Lesson& lesson, const LessonStep& step) const
{
    const auto found = records.find({lesson.name, step.id});
    return found == records.end() ? StepRecord() : found->second;
}

std::vector<bool> Answers::progressIn(const Lesson& lesson) const
{
    std::vector<bool> done;
    done.reserve(lesson.steps.size());
    for (const LessonStep& step : lesson.steps)
        done.push_back(at(lesson, step).isDone);
    return done;
}

Result<Answers> readAnswers(const std::filesystem::path& path)
{
    const Result<YamlFile> file = readTextFile(path).and_then(parseYaml);
    if (!file)
        return failureOf(file);
    const Yaml* version = file->root.find("answers");
    if (version == nullptr)
        return badInput({}, msg("This is not a file of answers."));
    Answers answers;
    return checkVersion(*version)
        .and_then([&] { return readKeys(file->root, answersKeys(answers)); })
        .map([&] { return answers; });
}

Result<void> saveAnswers(const Answers& answers, const std::filesystem::path& path)
{
    Answers copy = answers;
    return writeFileAtomically(path, yamlText(writeKeys(answersKeys(copy))));
}

} // namespace tilescope::inline lesson
