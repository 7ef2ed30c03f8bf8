#include "app/classroom/svg_filter.h"
#include "app/cli/command.h"
#include "app/cli/lesson_output.h"
#include "app/cli/picture_options.h"
#include "app/widgets/language.h"
#include "app/window/handout.h"
#include "app/window/pages.h"
#include "core/base/yaml/keys.h"
#include "core/lesson/verify.h"

#include <QDir>

namespace tilescope::inline cli {
namespace {

/// Messages about a lesson start with their own file, not with the program's name.
void reportLessonErrors(const LessonErrors& lessonErrors, Terminal& terminal)
{
    for (const LessonError& lessonError : lessonErrors) {
        terminal.setLocator([&](Span span) { return Terminal::Place{lessonError.file, span}; });
        terminal.report(lessonError.problem);
    }
    terminal.setLocator({});
}

/// A file that cannot be understood is bad input. A claim that fails is a refusal.
Result<void> outcomeOf(const LessonErrors& lessonErrors)
{
    if (lessonErrors.empty())
        return {};
    const bool areAllRefusals =
        std::ranges::all_of(lessonErrors, [](const LessonError& lessonError) {
            return lessonError.problem.kind == Diagnostic::Kind::Refusal;
        });
    return (areAllRefusals ? refusal
                           : badInput)({}, msg("Problems found: %1.", lessonErrors.size()), {});
}

Result<void> checkLessonPage(const StepView& view, const Study& study)
{
    std::vector<std::string> names;
    for (const PageKind& kind : pageKinds()) {
        if (!kind.suits(study))
            continue;
        names.push_back(kind.name.toStdString());
        if (names.back() != view.page.text)
            continue;
        if (kind.isWide && !view.charts.empty())
            return badInput(view.charts[0].span,
                            msg("The page %1 leaves no room for charts.", code(view.page.text)),
                            msg("Write %1.", code("charts: []")));
        if (!view.topic.empty())
            return checkAmong(
                view.topic, kind.topics,
                msg("The page %1 has no topic %2.", code(view.page.text), code(view.topic.text)));
    }
    return checkAmong(
        view.page, names,
        msg("The experiment %1 has no page %2.", code(view.experiment.text), code(view.page.text)));
}

Json lessonJson(const Lesson& lesson)
{
    return {{"name", lesson.name},
            {"title", inCurrentLanguage(lesson.texts).opening.heading},
            {"languages", lesson.languages()},
            {"part", lesson.part},
            {"minutes", lesson.minutes},
            {"steps", std::ssize(lesson.steps)}};
}

class LessonCommand : public Command {
public:
    Options options() override
    {
        const Options own{
            {"action", "ACTION",
             msg("list, verify, text, counts, picture, handout, worksheet or grade."), &m_action,
             true},
            {"lesson", "LESSON",
             msg("A built-in lesson, a lesson's folder, or a folder of them. For grade, the folder "
                 "of answers."),
             &m_source},
            {"--experiment", "NAME", msg("For counts: one of the lesson's experiments."),
             &m_experiment},
            {"--step", "ID", msg("For picture: one step. Without it, a file for each."), &m_step},
            {"--answer", "ANSWER", msg("For picture: what the student answers."), &m_answer},
            {"--present", "", msg("For picture: as the presenter shows it."), &m_presents},
            {"--lessons", "FOLDER", msg("For grade: your own lessons, if the class did those."),
             &m_lessonsFolder},
        };
        return m_picture.options() + own;
    }

    Result<void> run(Terminal& terminal) override
    {
        const std::vector<std::string> names{"list",    "verify",  "text",      "counts",
                                             "picture", "handout", "worksheet", "grade"};
        constexpr std::array kActions{&LessonCommand::list,      &LessonCommand::verify,
                                      &LessonCommand::printText, &LessonCommand::printCounts,
                                      &LessonCommand::draw,      &LessonCommand::draw,
                                      &LessonCommand::draw,      &LessonCommand::grade};
        const auto action = std::ranges::find(names, m_action);
        if (action == names.end())
            return badInput({}, msg("There is no command %1.", code("lesson " + m_action)),
                            suggestion(m_action, names));
        return assign(m_course, courseAt(m_action == "grade" ? m_lessonsFolder : m_source))
            .and_then([&] {
                reportLessonErrors(m_course.lessonErrors, terminal);
                return (this->*kActions[action - names.begin()])(terminal);
            });
    }

private:
    [[nodiscard]] static Result<Course> courseAt(const std::string& source)
    {
        std::error_code ignored;
        if (std::filesystem::is_directory(source, ignored))
            return readCourse(source);
        Course course = builtInCourse();
        if (source.empty())
            return course;
        return course.find(source).map([&](const std::shared_ptr<const Lesson>& lesson) {
            course.lessons = {lesson};
            return course;
        });
    }

    [[nodiscard]] Result<std::shared_ptr<const Lesson>> oneLesson() const
    {
        if (m_course.lessons.empty())
            return failureOf(outcomeOf(m_course.lessonErrors));
        if (m_source.empty() || m_course.lessons.size() > 1)
            return badInput({}, msg("%1 needs one lesson.", code("lesson " + m_action)),
                            msg("%1 names them.", code("tilescope lesson list")));
        return m_course.lessons.front();
    }

    Result<void> list(Terminal& terminal)
    {
        Json list = Json::array();
        Terminal::Table rows;
        for (const std::shared_ptr<const Lesson>& lesson : m_course.lessons) {
            list.push_back(lessonJson(*lesson));
            rows.push_back({lesson->name, lesson->part, joined(lesson->languages(), " "),
                            localText(msg("%1 min", lesson->minutes)),
                            inCurrentLanguage(lesson->texts).opening.heading});
        }
        terminal.printJson({{"lessons", list}});
        terminal.printTable(rows, rows.empty() ? 0 : rows[0].size());
        return outcomeOf(m_course.lessonErrors);
    }

    Result<void> verify(Terminal& terminal)
    {
        LessonErrors all = verifyCourseTexts(m_course);
        reportLessonErrors(all, terminal);
        all.insert(all.end(), m_course.lessonErrors.begin(), m_course.lessonErrors.end());
        Json list = Json::array();
        for (const std::shared_ptr<const Lesson>& lesson : m_course.lessons) {
            LessonErrors lessonErrors = verifyLesson(lesson, m_course, checkLessonPage,
                                                     terminal.progress(verbatim(lesson->name)));
            std::ranges::copy(outsideReferencesIn(*lesson), std::back_inserter(lessonErrors));
            reportLessonErrors(lessonErrors, terminal);
            all.insert(all.end(), lessonErrors.begin(), lessonErrors.end());
            list.emplace_back(lessonJson(*lesson))["passed"] = lessonErrors.empty();
            terminal.print(lessonErrors.empty() ? msg("%1 passes.", lesson->name)
                                                : msg("%1 fails.", lesson->name));
        }
        Json problems = Json::array();
        for (const LessonError& lessonError : all)
            problems.push_back({{"file", lessonError.file},
                                {"line", lessonError.problem.span.line},
                                {"message", lessonError.problem.text()}});
        terminal.printJson({{"passed", all.empty()}, {"lessons", list}, {"problems", problems}});
        return outcomeOf(all);
    }

    Result<void> printText(Terminal& terminal)
    {
        const Result<std::shared_ptr<const Lesson>> lesson = oneLesson();
        if (!lesson)
            return failureOf(lesson);
        const LessonText& text = inCurrentLanguage((*lesson)->texts);
        std::string markdown = "# " + text.opening.heading + '\n' + text.opening.body;
        LessonEvaluator evaluator(*lesson);
        for (const LessonStep& step : (*lesson)->steps) {
            evaluator.setNow(*(*lesson)->experiment(step.revealed.experiment.text));
            const Result<Chapter> chapter = evaluator.filled(text.chapter(step.id), true);
            if (!chapter)
                return Failure(
                    LessonError{(*lesson)->folder + "/" + text.language + ".md", chapter.error()}
                        .placed());
            markdown += "## " + chapter->opening.heading + '\n' + chapter->opening.body;
            std::map<int, std::string> byLine;
            for (const auto& [name, part] : chapter->parts)
                byLine[part.line] = "### " + name + (part.heading.empty() ? "" : ": ") +
                                    part.heading + '\n' + part.body;
            for (const auto& [line, part] : byLine)
                markdown += part;
        }
        terminal.printJson({{"text", markdown}});
        terminal.write(markdown);
        return {};
    }

    Result<void> printCounts(Terminal& terminal)
    {
        const Result<std::shared_ptr<const Lesson>> lesson = oneLesson();
        if (!lesson)
            return failureOf(lesson);
        LessonEvaluator evaluator(*lesson);
        Json object = Json::object();
        Terminal::Table rows;
        for (const std::string& experiment :
             m_experiment.empty() ? (*lesson)->experimentNames() : std::vector{m_experiment}) {
            for (const CountGroup group : kCountGroups) {
                const Result<NamedCounts> counts = evaluator.counts(experiment, group);
                if (!counts)
                    return badInput(
                        {},
                        msg("In the experiment %1: %2", code(experiment), counts.error().message),
                        counts.error().hint);
                for (const auto& [name, value] : *counts) {
                    const std::string whole = joined({experiment, name}, ".");
                    object[whole] = value;
                    if (value != 0 || !name.starts_with("steps."))
                        rows.push_back({whole, countText(value)});
                }
            }
        }
        terminal.printJson({{"counts", object}});
        terminal.printTable(rows);
        return {};
    }

    Result<void> draw(Terminal& terminal)
    {
        const Result<std::shared_ptr<const Lesson>> lesson = oneLesson();
        if (!lesson)
            return failureOf(lesson);
        const QString path = m_picture.output();
        const bool isPicture = m_action == "picture";
        if (path.isEmpty() || (!isPicture && !path.endsWith(".pdf", Qt::CaseInsensitive)))
            return badInput({}, msg("An export needs a file to write."),
                            msg("Add %1.", code(isPicture ? "-o OUT.png" : "-o OUT.pdf")));
        if (isPicture)
            QDir().mkpath(QFileInfo(path).path()); // if that fails, `start` will say why
        const Result<ExportOptions> options = m_picture.start(pictureSuffixes(false));
        if (!options)
            return failureOf(options);
        reportLessonErrors(outsideReferencesIn(**lesson), terminal);
        if (m_course.glossaries.empty())
            m_course.glossaries = builtInCourse().glossaries;
        if (isPicture)
            return writeStepPictures(m_course, {m_step, m_answer, m_presents, path, *options},
                                     terminal);
        if (Result<void> allowed = m_picture.checkAgainst(m_course.inputFiles); !allowed)
            return allowed;
        applyTheme(Theme::light());
        return writeHandout(m_course, *lesson, m_action == "worksheet", path).map([&] {
            terminal.printJson({{"files", Json::array({path.toStdString()})}});
        });
    }

    Result<void> grade(Terminal& terminal)
    {
        if (!m_course.lessonErrors.empty())
            return outcomeOf(m_course.lessonErrors);
        return writeGrades(m_source, m_course, m_picture.output(), terminal);
    }

    std::string m_action;
    std::string m_source;
    std::string m_experiment;
    std::string m_step;
    std::string m_answer;
    std::string m_lessonsFolder;
    bool m_presents = false;
    PictureOptions m_picture;
    Course m_course;
};

} // namespace

std::unique_ptr<Command> lessonCommand()
{
    return std::make_unique<LessonCommand>();
}

} // namespace tilescope::inline cli
