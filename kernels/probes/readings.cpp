#include "kernels/probes/readings.h"

#include "core/base/text.h"

#include <algorithm>
#include <charconv>
#include <sstream>

namespace tilescope::inline probes {

Readings::Readings(const std::string& text, int threads) : m_threads(threads)
{
    for (const std::string& line : textLines(text)) {
        std::istringstream words(line);
        Reading& reading = m_lines.emplace_back();
        words >> reading.name;
        for (std::string word; words >> word;) {
            double number = 0;
            const char* end = word.data() + word.size();
            if (std::from_chars(word.data(), end, number).ptr == end)
                reading.numbers.push_back(number);
            else
                reading.word = word;
        }
    }
}

std::vector<Reading> Readings::named(std::string_view name) const
{
    std::vector<Reading> found;
    std::ranges::copy_if(m_lines, std::back_inserter(found),
                         [&](const Reading& line) { return line.name == name; });
    return found;
}

Reading Readings::last(std::string_view name) const
{
    const std::vector<Reading> found = named(name);
    return found.at(found.size() - 1);
}

Series Readings::curve(std::string_view name, std::size_t column, Message label, double scale) const
{
    Series series{std::move(label)};
    for (const Reading& line : named(name)) {
        series.x.push_back(line[0]);
        series.y.push_back(scale * line[column]);
    }
    if (series.x.empty())
        throw std::out_of_range("no readings");
    return series;
}

Figure Readings::bars(const Labels& labels, std::size_t column, Message unit, double scale) const
{
    Figure figure{.y = {std::move(unit)}};
    for (const auto& [name, label] : labels)
        addRow(figure, label, scale * last(name)[column]);
    return figure;
}

void addStretch(Series& series, double lane, double beginSeconds, double endSeconds)
{
    series.x.push_back(lane);
    series.y.push_back(1e3 * (endSeconds - beginSeconds));
    series.low.push_back(1e3 * beginSeconds);
    series.high.push_back(1e3 * endSeconds);
}

Figure timelineOf(const std::vector<Message>& activities)
{
    Figure figure{.kind = Figure::Kind::Timeline, .x = {msg("track")}, .y = {msg("milliseconds")}};
    for (const Message& activity : activities)
        figure.series.push_back({activity});
    return figure;
}

} // namespace tilescope::inline probes
