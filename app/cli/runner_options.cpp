#include "app/cli/runner_options.h"

namespace tilescope::inline cli {

Option viaOption(std::string& via)
{
    return {"--via", "COMMAND", msg("Run on another computer: \"ssh HOST\"."), &via};
}

Options RunnerOptions::place()
{
    return {
        {"--threads", "N", msg("Threads for parallel loops; 0, the default, is one for each core."),
         &m_threads},
        viaOption(m_options.via),
    };
}

Options RunnerOptions::live()
{
    return place() +
           Options{
               {"--let-compiler-try", "",
                msg("Let the C compiler vectorise and reorder on its own."),
                &m_options.letsCompilerTry},
               {"--no-library", "", msg("Do not time OpenBLAS or cuBLAS."), &m_skipsLibrary},
               {"--time-limit", "SECONDS", msg("Stop a run that takes longer. The default is 120."),
                &m_options.timeLimitSeconds},
           };
}

Options RunnerOptions::all()
{
    return live() + Options{{"--recorded", "", msg("Without a GPU, take a real card's recording."),
                             &m_options.acceptsRecording}};
}

Result<RunOptions> RunnerOptions::chosen(const Inputs& inputs) const
{
    constexpr std::int64_t kMostThreads = 1024;
    constexpr int kMostSeconds = 1'000'000;
    if (m_threads < 0 || m_threads > kMostThreads)
        return badInput({}, msg("%1 must be from 0 to %2.", code("--threads"), kMostThreads));
    const bool isLimitSound =
        m_options.timeLimitSeconds > 0 && m_options.timeLimitSeconds <= kMostSeconds;
    if (!isLimitSound)
        return badInput({}, msg("%1 must be above 0 and at most %2 seconds.", code("--time-limit"),
                                kMostSeconds));
    RunOptions options = m_options;
    options.inputs = inputs;
    options.threads = static_cast<int>(m_threads);
    options.timesLibrary = !m_skipsLibrary;
    return options;
}

} // namespace tilescope::inline cli
