#include "core/lesson/course.h"

#include "core/experiment/experiment_file.h"
#include "core/experiment/wording.h"
#include "core/lesson/lesson_text.h"

#include <algorithm>
#include <set>

namespace tilescope::inline lesson {
namespace {

namespace fs = std::filesystem;

/// The files of each folder, by the folder's name.
using Folders = std::map<std::string, FileTexts>;

constexpr const char* kOutlineFolder = "course";
constexpr const char* kGlossaryFolder = "glossary";

/// "en.md" is a text, and "README.md" is not.
bool isLanguageFile(const fs::path& file)
{
    const std::string stem = file.stem();
    return file.extension() == ".md" && stem.size() == 2 &&
           std::ranges::all_of(stem, [](char letter) { return letter >= 'a' && letter <= 'z'; });
}

std::vector<LessonText> textsAmong(const FileTexts& files, const fs::path& folder,
                                   LessonErrors& lessonErrors)
{
    std::vector<LessonText> texts;
    for (const auto& [name, markdown] : files) {
        if (!isLanguageFile(name))
            continue;
        if (Result<LessonText> text = parseLessonText(markdown, fs::path(name).stem()))
            texts.push_back(std::move(*text));
        else
            lessonErrors.push_back({folder / name, text.error()});
    }
    return texts;
}

void addLesson(const fs::path& folder, const FileTexts& files, Course& course)
{
    Lesson lesson{.name = folder.filename(), .folder = folder, .files = files};
    LessonErrors lessonErrors;
    lesson.texts = textsAmong(files, folder, lessonErrors);
    if (const Result<void> read = readLessonFile(lesson); !read)
        lessonErrors.push_back({folder / kLessonFile, read.error()});
    else if (lesson.texts.empty() && lessonErrors.empty())
        lessonErrors.push_back(
            {folder,
             {.message = msg("The lesson has no text."), .hint = msg("Add %1.", code("en.md"))}});
    else if (lessonErrors.empty())
        lessonErrors = checkTexts(lesson);
    for (const LessonExperiment& each : lesson.experiments)
        std::ranges::copy(machineFilesOf(each.experiment, folder),
                          std::back_inserter(course.inputFiles));
    if (lessonErrors.empty())
        course.lessons.push_back(std::make_shared<const Lesson>(std::move(lesson)));
    course.lessonErrors.insert(course.lessonErrors.end(), lessonErrors.begin(), lessonErrors.end());
}

void fillCourse(Folders folders, const fs::path& root, Course& course)
{
    course.outlines =
        textsAmong(folders[kOutlineFolder], root / kOutlineFolder, course.lessonErrors);
    course.glossaries =
        textsAmong(folders[kGlossaryFolder], root / kGlossaryFolder, course.lessonErrors);
    for (const auto& [name, files] : folders) {
        if (files.contains(kLessonFile))
            addLesson(root / name, files, course);
    }
    const std::vector<Chapter> parts =
        course.outlines.empty() ? std::vector<Chapter>() : course.outlines.front().chapters;
    std::ranges::stable_sort(course.lessons, {}, [&](const std::shared_ptr<const Lesson>& lesson) {
        return std::pair(std::ranges::find(parts, lesson->part, &Chapter::id), lesson->order);
    });
}

/// Whether the file is in the folder or below it, once all links are followed.
bool liesWithin(const fs::path& file, const fs::path& folder)
{
    std::error_code ignored;
    const fs::path inner = fs::canonical(file, ignored);
    const fs::path outer = fs::canonical(folder, ignored);
    return std::ranges::mismatch(outer, inner).in1 == outer.end();
}

Result<std::string> readCourseFile(const fs::path& file, const Course& course)
{
    // A stranger's lesson must not show one of the reader's own files.
    const bool isShown = file.extension() == ".svg" || file.extension() == ".md";
    if (isShown && !liesWithin(file, file.parent_path()) && !liesWithin(file, course.folder))
        return badInput({}, msg("This is a link to a file outside the lesson."),
                        msg("Put a copy of that file in its place."));
    return readTextFile(file);
}

/// The lesson files in a folder. Empty if one language's text cannot be read, so that no other
/// language silently takes its place.
FileTexts filesIn(const fs::path& folder, Course& course)
{
    static const std::set<fs::path> suffixes{".yaml", ".md", ".tile", ".svg"};
    FileTexts files;
    bool lacksText = false;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        const std::string name = entry.path().filename();
        if (name.starts_with('.') || !suffixes.contains(entry.path().extension()) ||
            !entry.is_regular_file(ignored))
            continue;
        course.inputFiles.push_back(entry.path());
        if (entry.path().extension() == ".md" && !isLanguageFile(name))
            continue;
        if (Result<std::string> text = readCourseFile(entry.path(), course)) {
            files[name] = std::move(*text);
        } else {
            course.lessonErrors.push_back({entry.path(), text.error()});
            lacksText = lacksText || isLanguageFile(name);
        }
    }
    return lacksText ? FileTexts() : files;
}

} // namespace

Result<std::shared_ptr<const Lesson>> Course::find(const std::string& name) const
{
    const auto found = std::ranges::find(lessons, name, &Lesson::name);
    if (found != lessons.end())
        return *found;
    return failureOf(checkAmong({name}, namesOf(lessons, &Lesson::name),
                                msg("There is no lesson %1.", code(name))));
}

Course builtInCourse()
{
    Folders folders;
    for (const auto& [path, text] : builtInLessonFiles())
        folders[fs::path(path).parent_path()][fs::path(path).filename()] = text;
    Course course;
    fillCourse(std::move(folders), "lessons", course);
    return course;
}

Result<Course> readCourse(const fs::path& folder)
{
    std::error_code ignored;
    // "." and "tiling/" have no name of their own.
    fs::path path = folder.lexically_normal();
    if (!path.has_filename())
        path = path.parent_path();
    if (path.filename() == "." || path.filename() == "..")
        path = fs::canonical(path, ignored);
    const bool isOneLesson = fs::exists(path / kLessonFile, ignored);
    const fs::path root = isOneLesson ? path.parent_path() : path;

    Course course{.folder = path};
    Folders folders;
    for (const char* name : {kOutlineFolder, kGlossaryFolder})
        folders[name] = filesIn(root / name, course);
    if (isOneLesson)
        folders[path.filename()] = filesIn(path, course);
    for (const fs::directory_entry& entry : fs::directory_iterator(path, ignored)) {
        if (!isOneLesson && fs::exists(entry.path() / kLessonFile, ignored))
            folders[entry.path().filename()] = filesIn(entry.path(), course);
    }
    fillCourse(std::move(folders), root, course);
    if (course.lessons.empty() && course.lessonErrors.empty())
        return badInput(
            {}, msg("There is no lesson in %1.", code(folder.string())),
            msg("A lesson is a folder with %1 and %2 in it.", code(kLessonFile), code("en.md")));
    return course;
}

} // namespace tilescope::inline lesson
