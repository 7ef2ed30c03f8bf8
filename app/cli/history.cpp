#include "app/cli/experiment_options.h"
#include "core/base/text.h"
#include "core/model/element_history.h"

namespace tilescope::inline cli {
namespace {

void printHistory(const std::string& name, const ElementHistory& history, Terminal& terminal)
{
    constexpr std::array kKinds{"read", "write", "arrival", "departure"};
    Terminal::Table rows;
    Json events = Json::array();
    for (const ElementEvent& event : history.events) {
        rows.push_back(
            {withCommas(event.position + 1), localText(event.title), localText(event.reason)});
        events.push_back({{"at", event.position + 1},
                          {"kind", kKinds[static_cast<int>(event.kind)]},
                          {"costly", event.isCostly},
                          {"title", event.title},
                          {"reason", event.reason}});
    }
    terminal.print(msg("%1 (%2): %3", code(name), nameOf(history.source), history.summary));
    if (!history.note.empty())
        terminal.print(history.note);
    terminal.write("\n");
    terminal.printTable(rows, 3);
    terminal.printJson({{"element", name},
                        {"source", nameOf(history.source)},
                        {"first", history.listed.low + 1},
                        {"last", history.listed.high + 1},
                        {"events", events}});
}

class HistoryCommand : public Command {
public:
    [[nodiscard]] Options options() override
    {
        return m_experiment.options() +
               Options{{"--of", "ELEMENT",
                        msg("The element, such as 'A[3][4]', or an address of a trace."),
                        &m_element, true},
                       {"--around", "N",
                        msg("Of a long history, list the part around this access, instruction or "
                            "cycle."),
                        &m_around}};
    }

    [[nodiscard]] Result<void> run(Terminal& terminal) override
    {
        const Result<Study> study = m_experiment.legalStudy(terminal);
        if (!study)
            return failureOf(study);
        const Result<ArrayElement> element = elementNamed(study->input(), m_element);
        if (!element)
            return failureOf(element);
        const Progress progress = terminal.progress(msg("Following the element"));
        return makeElementHistories(study->input(), progress)
            .and_then([&](const std::shared_ptr<ElementHistories>& histories) {
                return histories->of(*element, std::max<std::int64_t>(m_around, 1) - 1, progress);
            })
            .map([&](const ElementHistory& history) {
                terminal.print(headingOf(*study));
                printHistory(nameOfElement(study->input(), *element), history, terminal);
            });
    }

private:
    ExperimentOptions m_experiment = ExperimentOptions::takingTraces();
    std::string m_element;
    std::int64_t m_around = 1;
};

} // namespace

std::unique_ptr<Command> historyCommand()
{
    return std::make_unique<HistoryCommand>();
}

} // namespace tilescope::inline cli
