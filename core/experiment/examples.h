#pragma once

#include "core/base/message.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tilescope::inline experiment {

/// An experiment that ships with the program, in resources/examples.
struct Example {
    std::string name; ///< The file's name without its suffix: "matmul-tiled".
    std::string title;
    std::string_view text;
    Message topic;   ///< The heading that it is listed under.
    Message summary; ///< One plain sentence.
};

/// Topic by topic, in the order to learn from them. They are listed in examples.cpp.
[[nodiscard]] std::vector<Example> examples();

/// The text of the example of this name.
[[nodiscard]] std::optional<std::string_view> exampleText(std::string_view name);

} // namespace tilescope::inline experiment
