#include "core/search/plans/network.h"

#include "core/base/resources.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

#include <fmt/format.h>

namespace tilescope::inline search::inline plans {
namespace {

constexpr std::string_view kFolder = "networks/";
constexpr std::string_view kSuffix = ".csv";

/// An array's declaration and its reference, built one subscript at a time.
struct ArrayText {
    std::string declaration;
    std::string reference = declaration;

    ArrayText& add(std::int64_t extent, const std::string& subscript)
    {
        if (extent > 1 || subscript == "m" || subscript == "c") {
            declaration += fmt::format("[{}]", extent);
            reference += fmt::format("[{}]", subscript);
        }
        return *this;
    }

    ArrayText& addWindow(std::int64_t outputs, const std::string& output, std::int64_t taps,
                         const std::string& tap, std::int64_t stride)
    {
        const std::string start = stride > 1 ? fmt::format("{}*{}", stride, output) : output;
        const std::string sum = taps > 1 ? start + " + " + tap : start;
        return add((outputs - 1) * stride + taps, outputs > 1 ? sum : tap);
    }
};

} // namespace

std::vector<std::string> builtInNetworks()
{
    std::vector<std::string> names;
    for (const auto& [path, text] : resources()) {
        if (path.starts_with(kFolder) && path.ends_with(kSuffix))
            names.push_back(std::filesystem::path(path).stem());
    }
    return names;
}

std::optional<Network> builtInNetwork(std::string_view name)
{
    const auto found = resources().find(fmt::format("{}{}{}", kFolder, name, kSuffix));
    if (found == resources().end())
        return std::nullopt;
    return parseNetwork(found->second, std::string(name)).value();
}

Result<Network> loadNetwork(const std::filesystem::path& path)
{
    std::error_code ignored;
    const std::optional<Network> builtIn = builtInNetwork(path.string());
    if (builtIn && !std::filesystem::is_regular_file(path, ignored))
        return *builtIn;
    if (!path.has_extension() && !std::filesystem::exists(path, ignored))
        return badInput({}, msg("There is no network or file %1.", code(path.string())),
                        msg("These are built in: %1.", joined(builtInNetworks(), ", ")));
    return readTextFile(path).and_then(
        [&](const std::string& text) { return parseNetwork(text, path.stem()); });
}

std::string programOf(const Layer::Shape& shape)
{
    const auto& [groups, channels, filters, rows, columns, filterRows, filterColumns, stride] =
        shape;
    ArrayText in{"In"};
    in.add(groups, "g").add(channels, "c");
    in.addWindow(rows, "p", filterRows, "r", stride);
    in.addWindow(columns, "q", filterColumns, "s", stride);
    ArrayText weights{"W"};
    weights.add(groups, "g").add(filters, "m").add(channels, "c");
    weights.add(filterRows, "r").add(filterColumns, "s");
    ArrayText out{"Out"};
    out.add(groups, "g").add(filters, "m").add(rows, "p").add(columns, "q");

    std::string text =
        fmt::format("short {}, {}, {};\n", in.declaration, weights.declaration, out.declaration);
    std::string indent;
    for (const auto& [name, trips] : {std::pair('g', groups),
                                      {'m', filters},
                                      {'c', channels},
                                      {'p', rows},
                                      {'q', columns},
                                      {'r', filterRows},
                                      {'s', filterColumns}}) {
        if (trips > 1 || name == 'm' || name == 'c') {
            text += fmt::format("{0}for (int {1} = 0; {1} < {2}; {1}++)\n", indent, name, trips);
            indent += "  ";
        }
    }
    return text + fmt::format("{}{} += {} * {};\n", indent, out.reference, in.reference,
                              weights.reference);
}

} // namespace tilescope::inline search::inline plans
