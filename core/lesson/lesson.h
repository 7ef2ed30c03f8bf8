#pragma once

#include "core/experiment/experiment.h"

#include <map>

// What a lesson's folder holds. docs/lessons.md is the manual of these files.

namespace tilescope::inline lesson {

/// A name or an expression, and where a lesson's file has it.
struct Quoted {
    std::string text;
    Span span;

    [[nodiscard]] bool empty() const { return text.empty(); }
};

/// An expression under a name: a value, a goal or a foreseen mistake.
struct Formula {
    std::string name;
    Quoted expression;
};

/// One named variant of an experiment.
struct LessonExperiment {
    std::string name;
    Span span;
    Experiment experiment;
    Scale scale = Scale::Watched;
    bool estimates = false; ///< Its counts come from samples, which is quick at any size.
    bool isRefused = false; ///< It is there to show a refusal.
};

/// What the window shows.
struct StepView {
    Quoted experiment;
    Quoted rival;   ///< Pinned, for the race.
    Quoted picture; ///< An SVG file that takes the page's place.
    Quoted page{"movement"};
    Quoted topic; ///< Within the page: a probe, or one of the localities.
    std::vector<Quoted> charts;
    std::vector<Quoted> panels; ///< Of the editors.
    std::vector<Quoted> pointedAt;
    std::vector<Quoted> hidden; ///< Until the question is answered.
    Quoted moment;              ///< "120" or "50%".
    Quoted unit;                ///< What the animation steps by.
    double speed = 0;           ///< It stands still at 0.
};

/// A prediction: one of `choices` or, if there are none, a number.
struct Question {
    std::vector<Quoted> choices;
    Quoted answer;
    double withinPercent = 0;
    std::vector<Formula> mistakes;
};

struct Challenge {
    std::vector<Formula> goals;
    std::vector<Quoted> mayChange; ///< "schedule", "machine", "inputs" and parameters.
    Quoted solution;
};

struct LessonStep {
    std::string id;
    Span span;
    StepView view;
    StepView revealed; ///< Once the question is answered.
    std::optional<Question> question;
    std::optional<Challenge> challenge;
    std::vector<Quoted> claims;
};

/// A stretch of Markdown under a heading, with its figures still in double braces.
struct Passage {
    std::string heading; ///< What follows the colon.
    std::string body;
    int line = 0; ///< Of the heading.
};

/// A step's words, or a term of the glossary.
struct Chapter {
    std::string id;
    Passage opening;
    std::map<std::string, Passage> parts; ///< "question", "choice same", "hint 1", ...

    /// Empty if there is none.
    [[nodiscard]] const Passage& part(const std::string& name) const;
};

/// One Markdown file.
struct LessonText {
    std::string language; ///< "en", "ko".
    Passage opening;      ///< The title and the summary.
    std::vector<Chapter> chapters;

    /// Empty if there is none.
    [[nodiscard]] const Chapter& chapter(std::string_view id) const;
};

/// By their paths inside a folder.
using FileTexts = std::map<std::string, std::string>;

struct Lesson {
    std::string name;   ///< Its folder's.
    std::string folder; ///< As messages name it.
    std::string part;   ///< Of the course.
    int order = 0;
    int minutes = 10;
    std::vector<LessonExperiment> experiments;
    std::vector<Formula> values;
    std::vector<LessonStep> steps;
    std::vector<LessonText> texts; ///< At least one.
    FileTexts files;

    /// Null if there is none of this name.
    [[nodiscard]] const LessonExperiment* experiment(std::string_view wanted) const;
    [[nodiscard]] std::vector<std::string> experimentNames() const;
    [[nodiscard]] std::vector<std::string> languages() const;
};

/// The text in this language, or else in English, or else the first. There is at least one.
[[nodiscard]] const LessonText& textIn(const std::vector<LessonText>& texts,
                                       std::string_view language);

/// The position that "120" or "50%" names in an animation of this length. An error names `key`.
[[nodiscard]] Result<std::int64_t> positionOf(const Quoted& moment, std::int64_t length,
                                              const std::string& key = "at");

/// Something wrong in one of a lesson's files.
struct Flaw {
    std::string file;
    Diagnostic problem;

    /// The problem with `file:line:column:` before its words.
    [[nodiscard]] Diagnostic placed() const;
};

using Flaws = std::vector<Flaw>;

inline constexpr const char* kLessonFile = "lesson.yaml";

/// Reads lesson.yaml among `lesson.files`, and the experiments that it names.
[[nodiscard]] Result<void> readLessonFile(Lesson& lesson);

/// Fails with the nearest of `known` unless `name` is among them. `problem` says what it is not.
[[nodiscard]] Result<void> checkAmong(const Quoted& name, const std::vector<std::string>& known,
                                      const Message& problem);

} // namespace tilescope::inline lesson
