#pragma once

#include "app/editor/code_edit.h"
#include "app/editor/line_diff.h"
#include "core/ir/printer.h"

namespace tilescope::inline editor {

/// Code that is made from the study, in the background, and only while it is shown.
class GeneratedView : public CodeEdit {
    Q_OBJECT
public:
    GeneratedView(Document& document, CodeLanguage language, const QString& name);

    /// Why there is no code.
    [[nodiscard]] const std::optional<Diagnostic>& problem() const { return m_problem; }

signals:
    void refreshed();

protected:
    /// Called only when `opened().study()` is not null.
    virtual void refresh() = 0;
    void invalidate();
    void showCode(const Result<std::string>& code);
    [[nodiscard]] Worker& worker() const { return *m_worker; }

    void drawRow(QPainter&, const Row&, const Theme&) const override {}
    void showEvent(QShowEvent* event) override;

private:
    Worker* m_worker;
    std::optional<Diagnostic> m_problem;
    bool m_isStale = true;
};

/// What a real run compiles, at the active scale: C or CUDA, or their assembly or PTX. The last two
/// mark the instructions of one loop: the chosen one, or else the deepest.
class SourceView : public GeneratedView {
    Q_OBJECT
public:
    SourceView(Document& document, CodeLanguage language);

    void markLoop(const std::string& name);
    /// Empty if no instruction belongs to a loop.
    [[nodiscard]] const std::string& markedLoop() const { return m_marked; }

protected:
    void refresh() override;
    void drawRow(QPainter& painter, const Row& row, const Theme& theme) const override;

private:
    [[nodiscard]] bool isMarked(std::size_t line) const;
    void showMarks();

    CodeLanguage m_language;
    std::vector<std::vector<std::string>> m_loopsOfLines;
    std::string m_chosen;
    std::string m_marked;
};

/// The nest before and after one step.
class StepDiffView : public GeneratedView {
    Q_OBJECT
public:
    explicit StepDiffView(Document& document);

    /// The step's line in the schedule.
    void setStep(int line);
    [[nodiscard]] const std::vector<DiffLine>& lines() const { return m_lines; }

protected:
    void refresh() override;
    void drawRow(QPainter& painter, const Row& row, const Theme& theme) const override;

private:
    int m_line = 0;
    std::vector<DiffLine> m_lines;
};

} // namespace tilescope::inline editor
