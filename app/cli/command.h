#pragma once

#include "app/cli/terminal.h"
#include "core/base/yaml/yaml.h"

#include <memory>
#include <optional>
#include <variant>

namespace tilescope::inline cli {

/// A flag, an option or a positional argument, and the member that receives it.
struct Option {
    /// A bool is a flag. A vector takes one value each time the option is given.
    using Target =
        std::variant<bool*, std::string*, std::int64_t*, double*, std::vector<std::string>*>;

    std::string names;     ///< "-m,--machine"; without a dash it is positional.
    std::string valueName; ///< For the help: "MACHINE".
    Message help;
    Target target;
    bool isRequired = false;
};

using Options = std::vector<Option>;

[[nodiscard]] Options operator+(Options first, const Options& more);

/// Wraps an option's text as a YAML value, so that the readers of files can parse it.
[[nodiscard]] Yaml optionValue(const std::string& name, const std::string& text);

/// One subcommand. Its members hold its arguments. Every command also takes `--json`.
class Command {
public:
    virtual ~Command() = default;

    [[nodiscard]] virtual Options options() = 0;
    /// The caller reports a failure, whose kind is the exit status.
    [[nodiscard]] virtual Result<void> run(Terminal& terminal) = 0;
};

struct NamedCommand {
    std::string name;
    Message summary;
    std::shared_ptr<Command> command;
};

/// All subcommands, in the order in which the help lists them.
[[nodiscard]] std::vector<NamedCommand> allCommands();

[[nodiscard]] std::unique_ptr<Command> checkCommand();
[[nodiscard]] std::unique_ptr<Command> exportCommand();
[[nodiscard]] std::unique_ptr<Command> sweepCommand();
[[nodiscard]] std::unique_ptr<Command> simulateCommand();
[[nodiscard]] std::unique_ptr<Command> occupancyCommand();
[[nodiscard]] std::unique_ptr<Command> runCommand();
[[nodiscard]] std::unique_ptr<Command> emitCommand();
[[nodiscard]] std::unique_ptr<Command> tuneCommand();
[[nodiscard]] std::unique_ptr<Command> ladderCommand();
[[nodiscard]] std::unique_ptr<Command> scalingCommand();
[[nodiscard]] std::unique_ptr<Command> precisionCommand();
[[nodiscard]] std::unique_ptr<Command> mapCommand();
[[nodiscard]] std::unique_ptr<Command> lessonCommand();
[[nodiscard]] std::unique_ptr<Command> localityCommand();
[[nodiscard]] std::unique_ptr<Command> accessesCommand();
[[nodiscard]] std::unique_ptr<Command> historyCommand();
[[nodiscard]] std::unique_ptr<Command> probeCommand();
[[nodiscard]] std::unique_ptr<Command> recordCommand();
[[nodiscard]] std::unique_ptr<Command> doctorCommand();

} // namespace tilescope::inline cli
