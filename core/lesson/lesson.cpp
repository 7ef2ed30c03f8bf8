#include "core/lesson/lesson.h"

#include "core/base/yaml/keys.h"
#include "core/experiment/wording.h"

#include <algorithm>
#include <fmt/format.h>

namespace tilescope::inline lesson {

const Passage& Chapter::part(const std::string& name) const
{
    static const Passage none;
    const auto found = parts.find(name);
    return found == parts.end() ? none : found->second;
}

const Chapter& LessonText::chapter(std::string_view id) const
{
    static const Chapter none;
    const auto found = std::ranges::find(chapters, id, &Chapter::id);
    return found == chapters.end() ? none : *found;
}

const LessonExperiment* Lesson::experiment(std::string_view wanted) const
{
    const auto found = std::ranges::find(experiments, wanted, &LessonExperiment::name);
    return found == experiments.end() ? nullptr : &*found;
}

std::vector<std::string> Lesson::experimentNames() const
{
    return namesOf(experiments, &LessonExperiment::name);
}

std::vector<std::string> Lesson::languages() const
{
    return namesOf(texts, &LessonText::language);
}

const LessonText& textIn(const std::vector<LessonText>& texts, std::string_view language)
{
    for (const std::string_view wanted : {language, std::string_view("en")}) {
        if (const auto found = std::ranges::find(texts, wanted, &LessonText::language);
            found != texts.end())
            return *found;
    }
    return texts.front();
}

Result<std::int64_t> positionOf(const LocatedText& moment, std::int64_t length,
                                const std::string& key)
{
    const bool isShare = moment.text.ends_with('%');
    const std::int64_t last = std::max<std::int64_t>(length - 1, 0);
    const Yaml value{.kind = Yaml::Kind::Scalar,
                     .text = moment.text.substr(0, moment.text.size() - (isShare ? 1 : 0)),
                     .key = key,
                     .span = moment.span};
    return readInteger(value, 0, isShare ? 100 : last).map([&](std::int64_t number) {
        return isShare ? std::min(length / 100 * number + length % 100 * number / 100, last)
                       : number;
    });
}

Diagnostic LessonError::placed() const
{
    const Span& span = problem.span;
    const std::string place =
        span.line > 0 ? fmt::format("{}:{}:{}", file, span.line, std::max(span.column, 1)) : file;
    return {problem.kind, {}, msg("%1: %2", place, problem.message), problem.hint};
}

Result<void> checkAmong(const LocatedText& name, const std::vector<std::string>& known,
                        const Message& problem)
{
    if (std::ranges::count(known, name.text) > 0)
        return {};
    return badInput(name.span, problem, known.empty() ? Message() : suggestion(name.text, known));
}

} // namespace tilescope::inline lesson
