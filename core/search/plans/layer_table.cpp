// Reads SCALE-Sim's layer tables.

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/base/yaml/keys.h"
#include "core/experiment/wording.h"
#include "core/search/plans/network.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

namespace tilescope::inline search::inline plans {
namespace {

constexpr std::int64_t kLargestNumber = 1'000'000'000;
constexpr std::size_t kMostLayers = 2000;
constexpr std::size_t kMostLinesInRow = 16;
constexpr std::array kTotalLabels{"total", "totals", "subtotal", "grand total",
                                  "합계",  "총계",   "소계"};

struct Cell {
    std::string text;
    Span span;
};
using Row = std::vector<Cell>;
using Lines = std::vector<std::string>;

/// A row as the file has it: on several lines, if a quoted cell holds line breaks.
struct WrittenRow {
    Row cells;
    std::size_t nextLine = 0; ///< Counted from 0.
    bool endsInQuotes = false;
};

/// Each column's title as SCALE-Sim writes it, and its position in a row.
using Columns = std::vector<std::pair<std::string, std::size_t>>;

struct Header {
    char separator = ',';
    std::size_t name = 0;
    Columns numbers;
    std::size_t nextLine = 0;
};

std::string trimmed(std::string text)
{
    for (std::size_t at = 0; (at = text.find("\u00a0", at)) != std::string::npos;)
        text.replace(at, 2, " ");
    return trimmedText(text);
}

void addLine(std::string_view line, char separator, WrittenRow& written)
{
    Row& row = written.cells;
    bool& isQuoted = written.endsInQuotes;
    Span place{Span::Text::File, static_cast<int>(++written.nextLine), 1};
    if (isQuoted)
        row.back().text += ' ';
    else
        row.push_back({"", place});
    for (std::size_t at = 0, start = 0; at < line.size(); ++at) {
        const bool opens = !isQuoted && line[at] == '"' && trimmed(row.back().text).empty();
        if (isQuoted && line.substr(at).starts_with("\"\"")) {
            row.back().text += line[at++];
        } else if (opens || (isQuoted && line[at] == '"')) {
            isQuoted = opens;
        } else if (line[at] == separator && !isQuoted) {
            place.column += characterCount(line.substr(start, at + 1 - start));
            start = at + 1;
            row.push_back({"", place});
        } else {
            row.back().text += line[at];
        }
    }
}

/// The row that starts at a line, counted from 0. A line break in a cell reads as a space.
WrittenRow rowAt(const Lines& lines, std::size_t first, char separator)
{
    WrittenRow row{.nextLine = first};
    const bool isComment = trimmed(lines[first]).starts_with('#');
    const std::size_t end = std::min(lines.size(), first + (isComment ? 1 : kMostLinesInRow));
    do
        addLine(lines[row.nextLine], separator, row);
    while (row.endsInQuotes && row.nextLine < end);
    row.endsInQuotes = row.endsInQuotes && !isComment;
    for (Cell& cell : row.cells) {
        cell.span.length = characterCount(cell.text);
        cell.text = trimmed(cell.text);
    }
    return row;
}

/// Normalises a column title: only its letters and digits, in lower case and in the singular.
std::string keyOf(std::string_view title)
{
    std::string key = lowerCase(title);
    std::erase_if(key, [](unsigned char letter) { return std::isalnum(letter) == 0; });
    if (key.size() > 1 && key.ends_with('s'))
        key.pop_back();
    return key;
}

const std::vector<std::string> kConvolutionTitles{"IFMAP Height", "IFMAP Width", "Filter Height",
                                                  "Filter Width", "Channels",    "Num Filter",
                                                  "Strides"};

/// Fails if the row is a header that lacks a column.
Result<std::optional<Header>> headerAt(const Lines& lines, std::size_t line)
{
    for (const char separator : {',', ';', '\t'}) {
        const WrittenRow written = rowAt(lines, line, separator);
        const Row& row = written.cells;
        const auto keys = namesOf(row, [](const Cell& cell) { return keyOf(cell.text); });
        Header header{.separator = separator, .nextLine = written.nextLine};
        const auto placeOf = [&](std::string_view title) -> std::size_t {
            return std::ranges::find(keys, keyOf(title)) - keys.begin();
        };
        for (const auto& titles : {kConvolutionTitles, std::vector<std::string>{"M", "N", "K"}}) {
            const auto isThere = [&](const std::string& title) {
                return placeOf(title) < row.size();
            };
            if (std::ranges::count_if(titles, isThere) < 2)
                continue;
            if (const auto lacking = std::ranges::find_if_not(titles, isThere);
                lacking != titles.end())
                return badInput(row.front().span,
                                msg("The table has no column %1.", code(*lacking)),
                                msg("It needs these: %1.", joined(titles, ", ")));
            for (const std::string& title : titles)
                header.numbers.emplace_back(title, placeOf(title));
            if (isThere("Groups"))
                header.numbers.emplace_back("Groups", placeOf("Groups"));
            header.name = std::min({placeOf("Layer name"), placeOf("Layer"), placeOf("Name")});
            if (header.name == row.size() && header.numbers.front().second > 0)
                header.name = header.numbers.front().second - 1;
            return header;
        }
    }
    return std::nullopt;
}

Result<std::int64_t> numberIn(const Row& row, const std::string& title, std::size_t place)
{
    if (place >= row.size() || row[place].text.empty())
        return badInput(row[std::min(place, row.size() - 1)].span,
                        msg("This layer has no %1.", code(title)),
                        msg("Fill it in, or remove the row."));
    const std::string_view text = row[place].text;
    // Spreadsheets may append ",0" or ",00". But ",000" could also be a group of thousands.
    const bool hasDecimalComma = text.ends_with(",0") || text.ends_with(",00");
    const std::int64_t value =
        integerIn(hasDecimalComma ? text.substr(0, text.rfind(',')) : text).value_or(0);
    if (value < 1 || value > kLargestNumber)
        return badInput(row[place].span,
                        msg("%1 must be a whole number from 1 to %2, not %3.", code(title),
                            withCommas(kLargestNumber), code(text)),
                        msg("Write it in plain digits."));
    return value;
}

Result<Layer::Shape> shapeIn(const Row& row, const Header& header)
{
    std::map<std::string, std::int64_t> values{{"Groups", 1}};
    for (const auto& [title, place] : header.numbers) {
        const Result<std::int64_t> value = numberIn(row, title, place);
        if (!value)
            return failureOf(value);
        values[title] = *value;
    }
    if (values.contains("M"))
        return Layer::Shape{values["Groups"], values["K"], values["N"], values["M"]};
    const std::int64_t spareRows = values["IFMAP Height"] - values["Filter Height"];
    const std::int64_t spareColumns = values["IFMAP Width"] - values["Filter Width"];
    if (spareRows < 0 || spareColumns < 0)
        return badInput(row.front().span,
                        msg("The %1×%2 filter is larger than its %3×%4 input.",
                            values["Filter Height"], values["Filter Width"], values["IFMAP Height"],
                            values["IFMAP Width"]),
                        msg("Give the input's size with its padding."));
    const std::int64_t stride = values["Strides"];
    return Layer::Shape{values["Groups"],          values["Channels"],
                        values["Num Filter"],      spareRows / stride + 1,
                        spareColumns / stride + 1, values["Filter Height"],
                        values["Filter Width"],    stride};
}

/// A table may also have rows of titles, notes, comments, totals and repeated headers.
bool isLayer(const Row& row, const Header& header)
{
    const auto filled =
        std::ranges::count_if(row, [](const Cell& cell) { return !cell.text.empty(); });
    const bool hasNumbers = std::ranges::any_of(header.numbers, [&](const auto& column) {
        return column.second < row.size() && !row[column.second].text.empty();
    });
    const std::string label = lowerCase(row[header.name < row.size() ? header.name : 0].text);
    const bool isTotal = std::ranges::count(kTotalLabels, label) > 0;
    return filled > 1 && hasNumbers && !isTotal && !row.front().text.starts_with('#');
}

} // namespace

Result<Network> parseNetwork(std::string_view text, const std::string& name)
{
    Network network{name};
    std::optional<Header> header;
    const Lines lines = textLines(withPlainLineEnds(text));
    for (std::size_t line = 0; line < lines.size();) {
        const Result<std::optional<Header>> found = headerAt(lines, line);
        if (!found)
            return failureOf(found);
        header = *found ? *found : header;
        if (*found || !header) {
            line = header ? header->nextLine : line + 1;
            continue;
        }
        const auto [row, nextLine, endsInQuotes] = rowAt(lines, line, header->separator);
        line = nextLine;
        if (endsInQuotes)
            return badInput(row.back().span, msg("This %1 is never closed.", code("\"")),
                            msg("Add %1.", code("\"")));
        if (!isLayer(row, *header))
            continue;
        const Result<Layer::Shape> shape = shapeIn(row, *header);
        if (!shape)
            return failureOf(shape);
        if (network.layers.size() == kMostLayers)
            return badInput(row.front().span, msg("A table has at most %1 layers.", kMostLayers),
                            msg("Split it into several files."));
        const bool isNamed = header->name < row.size() && !row[header->name].text.empty();
        network.layers.push_back(
            {isNamed ? row[header->name].text : std::to_string(network.layers.size() + 1), *shape,
             row.front().span.line});
    }
    if (network.layers.empty())
        return badInput({Span::Text::File, 1, 1}, msg("This is no table of layers."),
                        msg("It needs a row for each layer, under the header %1 or %2.",
                            code("Layer name, " + joined(kConvolutionTitles, ", ")),
                            code("Layer, M, N, K")));
    return network;
}

} // namespace tilescope::inline search::inline plans
