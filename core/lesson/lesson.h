#pragma once

#include "core/experiment/experiment.h"

#include <map>

// The contents of a lesson's folder. docs/lessons.md describes the files.

namespace tilescope::inline lesson {

/// A name or an expression, and its position in a lesson's file.
struct LocatedText {
    std::string text;
    Span span;

    [[nodiscard]] bool empty() const { return text.empty(); }
};

/// A named expression: a value, a goal or an expected mistake.
struct Formula {
    std::string name;
    LocatedText expression;
};

/// One named variant of an experiment.
struct LessonExperiment {
    std::string name;
    Span span;
    Experiment experiment;
    Scale scale = Scale::Watched;
    bool estimates = false; ///< Its counts come from samples, which is quick at any size.
    bool isRefused = false; ///< It is meant to demonstrate a refused step.
};

/// What the window shows.
struct StepView {
    LocatedText experiment;
    LocatedText rival;   ///< The experiment that is pinned for comparison.
    LocatedText picture; ///< An SVG file that takes the page's place.
    LocatedText page{"movement"};
    LocatedText topic; ///< Within the page: a probe, or one of the localities.
    std::vector<LocatedText> charts;
    std::vector<LocatedText> panels; ///< The editor panels to show.
    /// Controls, pages and sliders to introduce, besides those that the step uses or names.
    std::vector<LocatedText> controls;
    std::vector<LocatedText> pointedAt;
    std::vector<LocatedText> hidden; ///< Hidden until the question is answered.
    LocatedText moment;              ///< The playback position: "120" or "50%".
    LocatedText unit;                ///< What the animation steps by.
    double speed = 0;                ///< The playback speed; 0 is paused.
};

/// A prediction: one of `choices` or, if there are none, a number.
struct Question {
    std::vector<LocatedText> choices;
    LocatedText answer;
    double withinPercent = 0;
    std::vector<Formula> mistakes;
};

struct Challenge {
    std::vector<Formula> goals;
    std::vector<LocatedText> mayChange; ///< "schedule", "machine", "inputs" and parameters.
    LocatedText solution;
};

struct LessonStep {
    std::string id;
    Span span;
    StepView view;
    StepView revealed; ///< The view once the question is answered.
    std::optional<Question> question;
    std::optional<Challenge> challenge;
    std::vector<LocatedText> claims;
};

/// The Markdown under one heading, with its figures still in double braces.
struct Passage {
    std::string heading; ///< What follows the colon.
    std::string body;
    int line = 0; ///< Of the heading.
};

/// The text of one step, or of one term of the glossary.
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

/// The contents of files, by their paths inside a folder.
using FileTexts = std::map<std::string, std::string>;

struct Lesson {
    std::string name;   ///< The name of its folder.
    std::string folder; ///< The path that messages show.
    std::string part;   ///< The part of the course that it belongs to.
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

/// The text in this language, or else in English, or else the first. `texts` must not be empty.
[[nodiscard]] const LessonText& textIn(const std::vector<LessonText>& texts,
                                       std::string_view language);

/// Converts "120" or "50%" to a position in an animation of this length. An error mentions `key`.
[[nodiscard]] Result<std::int64_t> positionOf(const LocatedText& moment, std::int64_t length,
                                              const std::string& key = "at");

/// Something wrong in one of a lesson's files.
struct LessonError {
    std::string file;
    Diagnostic problem;

    /// The problem, with `file:line:column:` before its message.
    [[nodiscard]] Diagnostic placed() const;
};

using LessonErrors = std::vector<LessonError>;

inline constexpr const char* kLessonFile = "lesson.yaml";

/// Reads lesson.yaml among `lesson.files`, and the experiments that it names.
[[nodiscard]] Result<void> readLessonFile(Lesson& lesson);

/// Fails with `problem` unless `name` is in `known`, and suggests the closest known name.
[[nodiscard]] Result<void>
checkAmong(const LocatedText& name, const std::vector<std::string>& known, const Message& problem);

} // namespace tilescope::inline lesson
