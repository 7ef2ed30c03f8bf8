#include "app/cli/experiment_options.h"
#include "app/cli/runner_options.h"
#include "core/base/text.h"
#include "core/base/yaml/keys.h"
#include "core/experiment/reference/reference.h"
#include "core/ir/printer.h"
#include "core/ir/walk.h"
#include "kernels/runner/client/measure.h"

namespace tilescope::inline cli {
namespace {

class Emit : public Command {
public:
    Options options() override
    {
        const Options own{
            {"--as", "FORM", msg("nest, c, cuda, asm or ptx. The default is what run compiles."),
             &m_form},
            {"--kernel", "", msg("Leave out the code that checks and times the kernel."),
             &m_isKernelOnly},
        };
        return m_experiment.options() + m_runner.live() + own;
    }

    Result<void> run(Terminal& terminal) override
    {
        const Result<Study> study = m_experiment.legalStudy(terminal);
        if (!study)
            return failureOf(study);
        if (m_form.empty())
            m_form = isForGpu(study->nest()) ? "cuda" : "c";
        return textOf(*study, terminal).map([&](const std::string& text) {
            terminal.printJson({{"as", lowerCase(m_form)}, {"source", text}});
            terminal.write(text);
        });
    }

private:
    Result<std::string> textOf(const Study& study, Terminal& terminal) const
    {
        // In the order of `SourceKind`, with the nest last.
        const auto form =
            readChoice(optionValue("--as", m_form), {"c", "cuda", "asm", "ptx", "nest"});
        if (!form)
            return failureOf(form);
        if (*form > static_cast<std::size_t>(SourceKind::Ptx))
            return printNest(study.nest()).text;
        const Result<Reference> expected = referenceOf(study);
        if (!expected)
            return failureOf(expected);
        return m_runner.chosen(study.experiment.inputs).and_then([&](RunOptions options) {
            options.referenceKind = expected->kind;
            return sourceOf(*expected->nest, study.nest(), static_cast<SourceKind>(*form),
                            m_isKernelOnly ? SourceExtent::Kernel : SourceExtent::Program, options,
                            terminal.progress(msg("Compiling")));
        });
    }

    ExperimentOptions m_experiment;
    RunnerOptions m_runner;
    std::string m_form;
    bool m_isKernelOnly = false;
};

} // namespace

std::unique_ptr<Command> emitCommand()
{
    return std::make_unique<Emit>();
}

} // namespace tilescope::inline cli
