#include "app/cli/reference_option.h"

#include "core/experiment/examples.h"
#include "core/experiment/experiment_file.h"
#include "core/experiment/reference/reference.h"

namespace tilescope::inline cli {

Options ReferenceOption::options()
{
    return {{"--reference", "FILE", msg("Compare the results with those of this file's program."),
             &m_file},
            {"--reference-function", "NAME",
             msg("The function that holds the reference, in a C file."), &m_function}};
}

Result<Experiment> ReferenceOption::read(ImportOptions options)
{
    if (isCFile(m_file)) {
        options.function = m_function;
        return importC(m_file, options).map([this](ImportedC imported) {
            return m_imported.emplace(std::move(imported)).experiment;
        });
    }
    if (const Result<void> known = checkFileKind(m_file); !known)
        return failureOf(known);
    std::error_code ignored;
    const std::optional<std::string_view> example = exampleText(m_file);
    const Result<std::string> text = example && !std::filesystem::is_regular_file(m_file, ignored)
                                         ? std::string(*example)
                                         : readTextFile(m_file);
    return text.and_then([this](const std::string& own) {
        return parseExperiment(m_text = own, std::filesystem::path(m_file).parent_path());
    });
}

Result<void> ReferenceOption::applyTo(Experiment& experiment, ImportOptions options)
{
    if (!isGiven())
        return m_function.empty() ? Result<void>()
                                  : badInput({}, msg("%1 needs %2.", code("--reference-function"),
                                                     code("--reference FILE")));
    if (!m_read) {
        Result<Experiment> other = read(std::move(options));
        if (other && other->program.find_first_not_of(" \t\n") == std::string::npos)
            other = badInput({Span::Text::File}, msg("The experiment has no program."));
        if (!other) {
            if (other.error().span.text != Span::Text::None)
                other.error().span.text = Span::Text::Reference;
            return failureOf(other);
        }
        m_read = std::move(*other);
    }
    setReference(experiment, *m_read);
    return {};
}

Terminal::Place ReferenceOption::placeOf(Span span) const
{
    // If the file could not be read, the span is in the file itself.
    span.text = m_read ? Span::Text::Program : Span::Text::File;
    return {m_file, m_imported ? m_imported->spanInFile(span) : spanInFile(m_text, span)};
}

InputFiles ReferenceOption::files() const
{
    InputFiles files = m_imported ? m_imported->files : InputFiles();
    files.emplace_back(m_file);
    return files;
}

} // namespace tilescope::inline cli
