#include "app/cli/command_line.h"

#include "app/cli/command.h"
#include "app/cli/out_of_memory.h"
#include "app/widgets/language.h"
#include "app/widgets/rich_text.h"
#include "core/base/text.h"
#include "core/experiment/examples.h"
#include "core/experiment/trace_file.h"
#include "core/experiment/wording.h"
#include "core/lesson/course.h"

#include <CLI/CLI.hpp>
#include <QScopeGuard>
#include <algorithm>
#include <filesystem>
#include <new>

namespace tilescope::inline cli {
namespace {

void addOption(CLI::App& parser, const Option& option)
{
    const auto add = [&]<typename Value>(Value* target) {
        if constexpr (std::is_same_v<Value, bool>)
            return parser.add_flag(option.names, *target, localText(option.help));
        else
            return parser.add_option(option.names, *target, localText(option.help))
                ->type_name(option.valueName)
                ->allow_extra_args(false);
    };
    std::visit(add, option.target)->required(option.isRequired);
}

int statusOf(const Result<void>& result, Terminal& terminal)
{
    terminal.clearProgress();
    if (result)
        return 0;
    terminal.report(result.error());
    const Diagnostic::Kind kind = result.error().kind;
    return static_cast<int>(kind == Diagnostic::Kind::Cancelled ? Diagnostic::Kind::Refusal : kind);
}

Result<void> runWithinMemory(Command& command, Terminal& terminal)
{
    const Failure noMemory = missing(msg("There is not enough memory for this."),
                                     msg("Try smaller sizes, with %1.", code("-D")));
    const OutOfMemoryExit lastResort("tilescope: " + localText(wordsOf(noMemory.value())) + '\n',
                                     static_cast<int>(noMemory.value().kind));
    try {
        return command.run(terminal);
    } catch (const std::bad_alloc&) {
        return noMemory;
    }
}

/// Prints what the window would have shown: the simulated counts, and then a real run.
int runWithoutDisplay(const std::string& file, Terminal& terminal)
{
    const std::string shown = file.empty() ? examples().front().name : file;
    terminal.note(msg("There is no display, so %1 runs in the terminal.", code(shown)));
    for (const char* command : {"simulate", "run"}) {
        terminal.print(msg("\n$ tilescope %1 %2", command, shown));
        if (const int status =
                runCommandLine({command, shown, "--language", codeOf(currentLanguage())}, terminal);
            status != 0)
            return status;
        if (isTraceFile(shown))
            break;
    }
    return 0;
}

/// A first word that is no file, example or lesson, but is close to a command, is taken for a typo.
Result<void> checkFirstWord(const std::string& word, const std::vector<NamedCommand>& commands)
{
    const std::optional<std::string> nearest =
        nearestWord(word, namesOf(commands, &NamedCommand::name));
    std::error_code ignored;
    if (!nearest || *nearest == word || word.starts_with('-') || exampleText(word) ||
        builtInLessonFiles().contains(word + "/" + kLessonFile) ||
        std::filesystem::exists(word, ignored))
        return {};
    return badInput({}, msg("There is no command or file %1.", code(word)),
                    msg("Did you mean %1?", code(*nearest)));
}

/// `--language` is parsed before the other arguments, since their help and errors depend on it.
Result<std::optional<Language>> languageIn(const std::vector<std::string>& arguments)
{
    std::string name;
    CLI::App ahead;
    ahead.allow_extras()->set_help_flag();
    const CLI::Option* option = ahead.add_option("--language", name)->expected(0, 1)->take_last();
    ahead.parse(std::vector(arguments.rbegin(), arguments.rend()));
    if (option->count() != 0 && !languageOf(name))
        return badInput({}, msg("%1 cannot be %2.", code("--language"), code(name)),
                        msg("Choose from %1.", code("en, ko")));
    return languageOf(name);
}

} // namespace

int runCommandLine(std::vector<std::string> arguments, Terminal& terminal,
                   const OpenWindow& openWindow)
{
    const Result<std::optional<Language>> language = languageIn(arguments);
    if (!language)
        return statusOf(failureOf(language), terminal);
    const auto restore = qScopeGuard([before = currentLanguage()] { setLanguage(before); });
    setLanguage(language->value_or(Language::English));

    const std::vector<NamedCommand> commands = allCommands();
    if (const auto known = checkFirstWord(arguments.empty() ? "" : arguments[0], commands); !known)
        return statusOf(known, terminal);

    std::string file;
    bool wantsJson = false;
    std::string languageName;
    const Option languageOption{"--language", "en|ko", msg("Speak English or Korean."),
                                &languageName};
    CLI::App parser(
        localText(msg("Tilescope: edit a loop nest, see it proved, watch its data move and run "
                      "it for real.")),
        "tilescope");
    parser.set_version_flag("--version", "Tilescope " TILESCOPE_VERSION);
    parser.require_subcommand(0, 1);
    addOption(parser, {"file", "FILE", msg("What to open in the window."), &file});
    addOption(parser, languageOption);
    for (const auto& [name, summary, command] : commands) {
        CLI::App& own = *parser.add_subcommand(name, localText(summary));
        for (const Option& option : command->options())
            addOption(own, option);
        addOption(own, {"--json", "", msg("Print the result as JSON."), &wantsJson});
        addOption(own, languageOption);
    }

    try {
        std::ranges::reverse(arguments); // CLI11 takes them from the back
        parser.parse(arguments);
    } catch (const CLI::CallForHelp&) {
        terminal.write(parser.help());
        return 0;
    } catch (const CLI::CallForVersion& version) {
        terminal.print(verbatim(version.what()));
        return 0;
    } catch (const CLI::ParseError& error) {
        const auto used = parser.get_subcommands();
        const std::string name = used.empty() ? "" : used[0]->get_name() + " ";
        return statusOf(badInput({}, msg("%1.", error.what()),
                                 msg("See %1.", code("tilescope " + name + "--help"))),
                        terminal);
    }

    terminal.setWantsJson(wantsJson);
    for (const auto& [name, summary, command] : commands) {
        if (parser.got_subcommand(name))
            return statusOf(runWithinMemory(*command, terminal), terminal);
    }
    if (!openWindow)
        return runWithoutDisplay(file, terminal);
    setLanguage(language->value_or(preferredLanguage()));
    return openWindow(file);
}

} // namespace tilescope::inline cli
