#include "core/lesson/lesson_text.h"

#include "core/base/text.h"
#include "core/base/text_file.h"

#include <algorithm>
#include <set>

namespace tilescope::inline lesson {
namespace {

Span lineSpan(int line)
{
    return {Span::Text::File, line, 1};
}

/// What is before the first colon, and what is after it.
std::pair<std::string, std::string> splitAtColon(std::string_view line)
{
    const std::size_t colon = std::min(line.find(':'), line.size());
    return {trimmedText(line.substr(0, colon)),
            trimmedText(line.substr(std::min(colon + 1, line.size())))};
}

/// A heading that was pasted from a slide or a web page may have tabs or no-break spaces.
std::string withPlainSpaces(std::string words)
{
    for (const std::string_view space : {"\t", "\u00A0"}) {
        for (std::size_t at = 0; (at = words.find(space, at)) != std::string::npos;)
            words.replace(at, space.size(), " ");
    }
    return words;
}

std::string hintName(std::size_t number)
{
    return "hint " + std::to_string(number);
}

/// Starts the passage under a heading of this depth, from 1 to 3.
Result<Passage*> openPassage(LessonText& text, std::size_t depth, std::string_view words, int line)
{
    auto [name, heading] = splitAtColon(words);
    if (depth == 1 && text.opening.line == 0)
        return &(text.opening = {trimmedText(words), "", line});
    if (depth == 2 && !heading.empty() && text.chapter(name).id.empty())
        return &text.chapters.emplace_back(Chapter{name, {heading, "", line}}).opening;
    if (depth < 3 || text.chapters.empty())
        return badInput(lineSpan(line), msg("This heading does not fit here."),
                        msg("Write one %1, and then %2 once for each step.", code("# Title"),
                            code("## id: Title")));
    Chapter& chapter = text.chapters.back();
    if (name == "hint")
        name = hintName(hintsOf(chapter).size() + 1);
    if (chapter.parts.contains(name))
        return badInput(lineSpan(line),
                        msg("%1 is already given on line %2.", code(name), chapter.part(name).line),
                        msg("Keep one of the two."));
    return &(chapter.parts[name] = {heading, "", line});
}

/// The parts that a step's text must have.
std::vector<std::string> neededParts(const LessonStep& step)
{
    std::vector<std::string> names;
    if (step.question) {
        names = {"question", "explain"};
        for (const LocatedText& choice : step.question->choices)
            names.push_back("choice " + choice.text);
        for (const Formula& mistake : step.question->mistakes)
            names.push_back("mistake " + mistake.name);
        if (step.question->choices.empty())
            names.emplace_back("wrong");
    }
    if (step.challenge) {
        names = {"solution", hintName(1)};
        for (const Formula& goal : step.challenge->goals)
            names.push_back("goal " + goal.name);
    }
    return names;
}

void checkChapter(const LessonStep& step, const Chapter& chapter, std::vector<Diagnostic>& found)
{
    std::vector<std::string> known = neededParts(step);
    for (const std::string& name : known) {
        const Passage& part = chapter.part(name);
        const bool hasLabel = name.starts_with("choice ") || name.starts_with("goal ");
        const bool needsBody = !name.starts_with("goal ") &&
                               !(step.question && name == "choice " + step.question->answer.text);
        if ((hasLabel && part.heading.empty()) || (needsBody && trimmedText(part.body).empty()))
            found.push_back(
                {.span = lineSpan(part.line > 0 ? part.line : chapter.opening.line),
                 .message = msg("The step %1 needs %2.", code(step.id),
                                code("### " + name + (hasLabel ? ": ..." : ""))),
                 .hint = needsBody ? msg("Add it, with text below it.") : msg("Add it.")});
    }
    known.insert(known.end(), {"notes", "labels"});
    // Hints 1 to 9 may have gaps in their numbers, as they do while an author is still writing.
    const std::size_t hints = std::max<std::size_t>(9, hintsOf(chapter).size());
    for (std::size_t hint = 1; (step.question || step.challenge) && hint <= hints; ++hint)
        known.push_back(hintName(hint));
    for (const auto& [name, part] : chapter.parts) {
        if (const auto fits = checkAmong(
                {name, lineSpan(part.line)}, known,
                msg("The step %1 has no use for %2.", code(step.id), code("### " + name)));
            !fits)
            found.push_back(fits.error());
    }
}

std::vector<Diagnostic> checkText(const Lesson& lesson, const LessonText& text)
{
    std::vector<Diagnostic> found;
    std::vector<std::string> ids;
    for (const LessonStep& step : lesson.steps) {
        ids.push_back(step.id);
        if (const Chapter& chapter = text.chapter(step.id); !chapter.id.empty())
            checkChapter(step, chapter, found);
        else
            found.push_back({.span = lineSpan(1),
                             .message = msg("The step %1 has no text.", code(step.id)),
                             .hint = msg("Add %1.", code("## " + step.id + ": ..."))});
    }
    for (const Chapter& chapter : text.chapters) {
        if (const auto fits =
                checkAmong({chapter.id, lineSpan(chapter.opening.line)}, ids,
                           msg("%1 has no step %2.", code(kLessonFile), code(chapter.id)));
            !fits)
            found.push_back(fits.error());
    }
    return found;
}

/// The parts, figures and labels that a translation of the chapter must have too.
std::set<std::string> contentsOf(const Chapter& chapter)
{
    std::set<std::string> contents;
    const auto addFigure = [&](LocatedText figure) -> Result<std::string> {
        std::erase(figure.text, ' ');
        return *contents.insert("{{" + figure.text + "}}").first;
    };
    const auto addFigures = [&](const Passage& passage) {
        std::ignore =
            withBracesFilled(passage.heading + '\n' + passage.body, passage.line, addFigure);
    };
    addFigures(chapter.opening);
    for (const auto& [name, part] : chapter.parts) {
        contents.insert("### " + name);
        addFigures(part);
    }
    for (const auto& [name, words] : labelsOf(chapter))
        contents.insert(name + ": ...");
    return contents;
}

} // namespace

Result<LessonText> parseLessonText(std::string_view markdown, std::string language)
{
    LessonText text{std::move(language)};
    Passage* passage = &text.opening;
    bool isInFence = false;
    int number = 0;
    for (const std::string& line : textLines(withPlainLineEnds(markdown))) {
        ++number;
        isInFence = isInFence != line.starts_with("```");
        const std::size_t depth = line.find_first_not_of('#');
        const std::string words =
            isInFence || depth == 0 || depth > 3 ? "" : withPlainSpaces(line.substr(depth));
        if (!words.starts_with(' ')) {
            passage->body += line + '\n';
            continue;
        }
        const Result<Passage*> opened = openPassage(text, depth, words, number);
        if (!opened)
            return failureOf(opened);
        passage = *opened;
    }
    if (text.opening.heading.empty())
        return badInput(lineSpan(1), msg("The text has no title."),
                        msg("Start it with %1.", code("# Title")));
    return text;
}

std::vector<Diagnostic> missingTranslations(const LessonText& text, const LessonText& other)
{
    std::vector<Diagnostic> found;
    const auto report = [&](int line, const std::string& what) {
        found.push_back({.span = lineSpan(line),
                         .message = msg("%1 has %2 here, and this file does not.",
                                        code(other.language + ".md"), code(what)),
                         .hint = msg("Every language has the same parts and figures.")});
    };
    for (const Chapter& theirs : other.chapters) {
        const Chapter& own = text.chapter(theirs.id);
        if (own.id.empty()) {
            report(1, "## " + theirs.id);
            continue;
        }
        const std::set<std::string> contents = contentsOf(own);
        for (const std::string& what : contentsOf(theirs)) {
            if (!contents.contains(what))
                report(own.opening.line, what);
        }
        if (trimmedText(own.opening.body).empty() && !trimmedText(theirs.opening.body).empty())
            report(own.opening.line, "...");
    }
    return found;
}

LessonErrors checkTexts(const Lesson& lesson)
{
    LessonErrors lessonErrors;
    for (const LessonText& text : lesson.texts) {
        for (const Diagnostic& problem : checkText(lesson, text))
            lessonErrors.push_back({lesson.folder + "/" + text.language + ".md", problem});
    }
    return lessonErrors;
}

Result<std::string>
withBracesFilled(std::string_view text, int line,
                 const std::function<Result<std::string>(const LocatedText&)>& fill)
{
    std::string filled;
    std::size_t done = 0;
    for (std::size_t open = text.find("{{"); open != std::string::npos;
         open = text.find("{{", done)) {
        const Span span =
            lineSpan(line + static_cast<int>(std::ranges::count(text.substr(0, open), '\n')));
        const std::size_t close = text.find("}}", open);
        if (close == std::string::npos)
            return badInput(span, msg("This %1 is never closed.", code("{{")),
                            msg("Add %1.", code("}}")));
        const Result<std::string> words =
            fill({trimmedText(text.substr(open + 2, close - open - 2)), span});
        if (!words)
            return words;
        filled += std::string(text.substr(done, open - done)) + *words;
        done = close + 2;
    }
    return filled + std::string(text.substr(done));
}

std::map<std::string, std::string> labelsOf(const Chapter& chapter)
{
    std::map<std::string, std::string> labels;
    for (const std::string& line : textLines(chapter.part("labels").body)) {
        if (line.find(':') != std::string::npos)
            labels.insert(splitAtColon(line));
    }
    return labels;
}

std::vector<const Passage*> hintsOf(const Chapter& chapter)
{
    std::vector<const Passage*> hints;
    while (chapter.parts.contains(hintName(hints.size() + 1)))
        hints.push_back(&chapter.part(hintName(hints.size() + 1)));
    return hints;
}

} // namespace tilescope::inline lesson
