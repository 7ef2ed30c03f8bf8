#pragma once

#include "app/cli/command.h"
#include "core/model/measured/measurement.h"

namespace tilescope::inline cli {

[[nodiscard]] Option viaOption(std::string& via);

/// The arguments that say where and how kernels run.
class RunnerOptions {
public:
    /// `--via` and `--threads`.
    [[nodiscard]] Options place();
    /// The options of `place`, and those for compiling and timing.
    [[nodiscard]] Options live();
    /// The options of `live`, and `--recorded`.
    [[nodiscard]] Options all();

    [[nodiscard]] Result<RunOptions> chosen(const Inputs& inputs = {}) const;

private:
    RunOptions m_options;
    std::int64_t m_threads = 0;
    bool m_skipsLibrary = false;
};

} // namespace tilescope::inline cli
