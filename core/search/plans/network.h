#pragma once

#include "core/base/diagnostic.h"

#include <filesystem>
#include <optional>

namespace tilescope::inline search::inline plans {

/// A convolution without padding. A matrix multiply is one with a 1×1 filter and one column.
struct Layer {
    struct Shape {
        std::int64_t groups = 1;
        std::int64_t channels = 1; ///< In each group.
        std::int64_t filters = 1;  ///< In each group.
        std::int64_t outputRows = 1;
        std::int64_t outputColumns = 1;
        std::int64_t filterRows = 1;
        std::int64_t filterColumns = 1;
        std::int64_t stride = 1;

        bool operator==(const Shape&) const = default;
    };

    std::string name;
    Shape shape;
    int line = 0; ///< Its line number in the layer table.
};

struct Network {
    std::string name;
    std::vector<Layer> layers;
};

/// Reads a SCALE-Sim layer table, of convolutions or of `Layer,M,N,K` (docs/accelerator.md).
[[nodiscard]] Result<Network> parseNetwork(std::string_view text, const std::string& name);

/// The names of the networks that are built in.
[[nodiscard]] std::vector<std::string> builtInNetworks();
[[nodiscard]] std::optional<Network> builtInNetwork(std::string_view name);

/// Reads a table's file or, if there is no such file, takes the built-in network of that name.
[[nodiscard]] Result<Network> loadNetwork(const std::filesystem::path& path);

/// The layer as a loop nest over 16-bit `In`, `W` and `Out`, without the loops that run once.
[[nodiscard]] std::string programOf(const Layer::Shape& shape);

} // namespace tilescope::inline search::inline plans
