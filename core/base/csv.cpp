#include "core/base/csv.h"

#include "core/base/printable.h"
#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <fmt/format.h>
#include <utility>

namespace tilescope::inline base {
namespace {

std::string numberCell(const std::vector<double>& values, std::size_t at)
{
    return at < values.size() && std::isfinite(values[at]) ? fmt::format("{}", values[at]) : "";
}

std::string axisCell(const Axis& axis, const std::vector<double>& values, std::size_t at)
{
    const bool isCategory = values[at] >= 0 && values[at] < std::ssize(axis.categories);
    return isCategory ? csvText(axis.categories[static_cast<std::size_t>(values[at])].text())
                      : numberCell(values, at);
}

/// For each point: series, x, y, value, low, high, label and source.
std::vector<std::array<std::string, 8>> rowsOf(const Figure& figure)
{
    std::vector<std::array<std::string, 8>> rows;
    for (const Series& series : figure.series) {
        for (std::size_t at = 0; at < series.x.size(); ++at) {
            rows.push_back({csvText(series.name.text()), axisCell(figure.x, series.x, at),
                            axisCell(figure.y, series.y, at), numberCell(series.z, at),
                            numberCell(series.low, at), numberCell(series.high, at),
                            at < series.labels.size() ? csvText(series.labels[at].text()) : "",
                            std::string(nameOf(figure.source))});
        }
    }
    return rows;
}

/// What the figure's numbers were measured on, or counted for.
std::string machineTextOf(const Figure& figure)
{
    return figure.device.empty() ? figure.machine.text() : figure.device;
}

} // namespace

std::string csvText(std::string_view text)
{
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    const bool isFormula = first != std::string_view::npos && text.find_first_of("=+-@") == first;
    std::string cell = (isFormula ? "'" : "") + printableText(text);
    if (cell.find_first_of(",;\"\t\r\n") == std::string::npos)
        return cell;
    for (std::size_t at = cell.find('"'); at != std::string::npos; at = cell.find('"', at + 2))
        cell.insert(at, 1, '"');
    return '"' + cell + '"';
}

std::string csvOf(const Figure& figure)
{
    // Columns that no series fills are left out.
    const auto has = [&](auto Series::* values) {
        return std::ranges::any_of(figure.series,
                                   [&](const Series& each) { return !(each.*values).empty(); });
    };
    const bool hasSpread = has(&Series::low);
    const std::array isUsed{
        true, true, true, has(&Series::z), hasSpread, hasSpread, has(&Series::labels), true};
    const auto row = [&](const std::array<std::string, 8>& cells) {
        std::vector<std::string> used;
        for (std::size_t at = 0; at < cells.size(); ++at) {
            if (isUsed[at])
                used.push_back(cells[at]);
        }
        return joined(used, ",") + '\n';
    };
    const auto heading = [](const Axis& axis, const char* otherwise) {
        return axis.label.empty() ? otherwise : csvText(axis.label.text());
    };
    std::string csv = row({"series", heading(figure.x, "x"), heading(figure.y, "y"), "value", "low",
                           "high", "label", "source"});
    for (const auto& cells : rowsOf(figure))
        csv += row(cells);
    return withMachineColumn(csv, machineTextOf(figure));
}

std::string csvOfAll(const std::vector<Figure>& figures)
{
    std::string csv = "figure,x_axis,y_axis,series,x,y,value,low,high,label,source,machine\n";
    for (const Figure& figure : figures) {
        const std::string start =
            fmt::format("{},{},{},", csvText(figure.title.text()), csvText(figure.x.label.text()),
                        csvText(figure.y.label.text()));
        const std::string end = ',' + csvText(machineTextOf(figure)) + '\n';
        for (const auto& cells : rowsOf(figure))
            csv.append(start).append(joined({cells.begin(), cells.end()}, ",")).append(end);
    }
    return csv;
}

std::string withMachineColumn(const std::string& csv, std::string_view machine)
{
    const std::string header = ',' + csv.substr(0, csv.find('\n')) + ',';
    if (machine.empty() || header.find(",machine,") != std::string::npos)
        return csv;
    const std::string cell = ',' + csvText(machine);
    std::string result;
    bool isQuoted = false;
    bool isHeader = true;
    for (const char byte : csv) {
        isQuoted = isQuoted != (byte == '"');
        if (byte == '\n' && !isQuoted)
            result += std::exchange(isHeader, false) ? ",machine" : cell;
        result += byte;
    }
    return result;
}

} // namespace tilescope::inline base
