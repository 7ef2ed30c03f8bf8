#pragma once

#include "core/base/text_file.h"
#include "core/experiment/experiment.h"

namespace tilescope::inline experiment {

/// Writes the experiment to `path` atomically, as a patch of `opened`, the text that it was read
/// from in `openedFolder`. A machine file that cannot be found from the new place is written
/// inline. Returns the text, which is what the next save patches.
[[nodiscard]] Result<std::string> saveExperiment(Experiment experiment,
                                                 const std::filesystem::path& path,
                                                 std::string_view opened = {},
                                                 const std::filesystem::path& openedFolder = {});

/// The machine files that an experiment names, which lie relative to `folder`, and its trace.
[[nodiscard]] InputFiles machineFilesOf(const Experiment& experiment,
                                        const std::filesystem::path& folder);

/// Converts a span in the program or the schedule to a span in `text`, the .tile file that holds
/// them. Other spans stay as they are.
[[nodiscard]] Span spanInFile(std::string_view text, Span span);

} // namespace tilescope::inline experiment
