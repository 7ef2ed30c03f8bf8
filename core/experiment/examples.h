#pragma once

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
};

/// The examples that resources/examples/order.txt lists, in that order, and then the others.
[[nodiscard]] std::vector<Example> examples();

/// The text of the example of this name.
[[nodiscard]] std::optional<std::string_view> exampleText(std::string_view name);

} // namespace tilescope::inline experiment
