#include "core/base/yaml/keys.h"
#include "core/experiment/wording.h"
#include "core/machine/machine_edit.h"
#include "core/search/machine_axes.h"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>

namespace tilescope::inline search {
namespace {

constexpr std::int64_t kLargestValue = std::int64_t{1} << 31;

std::optional<std::int64_t> valueIn(std::string_view text, bool mayBeSize = false)
{
    constexpr std::int64_t kLargestSize = std::int64_t{1} << 50;
    const std::optional<std::int64_t> value = mayBeSize ? bytesIn(text) : integerIn(text);
    const std::int64_t largest = mayBeSize ? kLargestSize : kLargestValue;
    return value && *value >= -largest && *value <= largest ? value : std::nullopt;
}

/// Adds "8", "1..16", "8..64+8" or "4..256x2". It stops just past the limit on points.
bool addRange(std::string_view text, std::vector<std::int64_t>& values, bool mayBeSizes)
{
    const std::size_t dots = text.find("..");
    const std::size_t mark = text.find_first_of("+x*", dots);
    const bool multiplies = mark != std::string_view::npos && text[mark] != '+';
    const std::optional<std::int64_t> first = valueIn(text.substr(0, dots), mayBeSizes);
    const std::optional<std::int64_t> last =
        dots == std::string_view::npos ? first
                                       : valueIn(text.substr(0, mark).substr(dots + 2), mayBeSizes);
    const std::optional<std::int64_t> stride =
        mark == std::string_view::npos ? 1
                                       : valueIn(text.substr(mark + 1), mayBeSizes && !multiplies);
    if (!first || !last || !stride || *first > *last || *stride < (multiplies ? 2 : 1) ||
        (multiplies && *first < 1))
        return false;
    for (std::int64_t value = *first; value <= *last && values.size() <= kMostSweepPoints;
         value = multiplies ? saturatedProduct(value, *stride) : value + *stride)
        values.push_back(value);
    return true;
}

SweepAxis sorted(SweepAxis axis)
{
    std::ranges::sort(axis.values);
    axis.values.erase(std::ranges::unique(axis.values).begin(), axis.values.end());
    return axis;
}

std::int64_t longestExtent(const Nest& nest)
{
    std::int64_t longest = 1;
    for (const Array& array : nest.arrays) {
        for (const std::int64_t extent : array.extents)
            longest = std::max(longest, extent);
    }
    return longest;
}

/// From an eighth of a key's present value to eight times that.
Result<SweepAxis> axisAround(const std::string& key, const std::string& present)
{
    const std::optional<std::int64_t> middle = valueIn(present, true);
    if (!middle || *middle < 1)
        return badInput({}, msg("%1 has no usual values to sweep.", code(key)),
                        msg("Name them, as in %1.", code("L1.replace=lru,plru")));
    SweepAxis axis{key, {}};
    for (std::int64_t eighths = 1; eighths <= 64; eighths *= 2)
        axis.values.push_back(std::max<std::int64_t>(1, *middle * eighths / 8));
    return sorted(axis);
}

/// Reads "2,4,8..64+8". The values of a machine's key may also be sizes and words.
Result<SweepAxis> axisOfList(const std::string& name, const std::string& list)
{
    const bool isKey = isMachineKeyName(name);
    SweepAxis axis{name, {}};
    bool hasWords = false;
    for (std::size_t at = 0; at <= list.size();) {
        const std::string range = list.substr(at, list.find(',', at) - at);
        at += range.size() + 1;
        if (addRange(range, axis.values, isKey)) {
            while (axis.words.size() < axis.values.size())
                axis.words.push_back(std::to_string(axis.values[axis.words.size()]));
        } else if (isKey && !range.empty() && range.find("..") == std::string::npos) {
            hasWords = true;
            axis.values.push_back(0);
            axis.words.push_back(range);
        } else {
            return badInput({}, msg("\"%1\" is not a value or a rising range.", code(range)),
                            msg("Write %1, %2, %3 or %4.", code("2,4,8"), code("1..16"),
                                code("8..64+8"), code("4..256x2")));
        }
    }
    if (axis.values.size() > kMostSweepPoints)
        return badInput({},
                        msg("%1 has more values than the limit of %2.", code(name),
                            withCommas(kMostSweepPoints)),
                        msg("Take longer strides, as in %1.", code("8..512+8")));
    if (hasWords)
        std::iota(axis.values.begin(), axis.values.end(), 0);
    else
        axis.words.clear();
    return sorted(axis);
}

} // namespace

SweepAxis defaultAxis(const Study& study, const std::string& parameter)
{
    constexpr std::int64_t kMostDenseValues = 32;
    constexpr std::int64_t kLargestUsualTile = 1024;
    const std::int64_t present = valueOf(study.parameters, parameter).value_or(1);
    SweepAxis axis{parameter, {present}};
    if (setsProblemSize(study, parameter)) {
        for (std::int64_t eighths = 2; eighths <= 16; ++eighths)
            axis.values.push_back(
                std::max<std::int64_t>(std::min(present, kLargestValue) * eighths / 8, 1));
        return sorted(axis);
    }
    std::int64_t largest = std::min(longestExtent(*study.original), kLargestUsualTile);
    // Code that is tiled by hand often keeps a whole matrix in one dimension.
    if (const Parameters sizes = sizeParameters(study);
        !sizes.empty() && mentions(study.experiment.program, parameter))
        largest = std::min(largest,
                           std::max(present, std::ranges::max(sizes, {}, &Parameter::value).value));
    for (std::int64_t value = 1; largest <= kMostDenseValues && value <= largest; ++value)
        axis.values.push_back(value);
    for (std::int64_t power = 4; power <= largest; power *= 2)
        axis.values.insert(axis.values.end(), {power, std::min(power + power / 2, largest)});
    return sorted(axis);
}

std::string valuesText(const SweepAxis& axis)
{
    const std::vector<std::int64_t>& values = axis.values;
    if (!axis.words.empty())
        return joined(axis.words, ", ");
    const auto isNotDouble = [](std::int64_t a, std::int64_t b) { return b != 2 * a; };
    if (isMachineKeyName(axis.parameter) && values.size() > 3 &&
        std::ranges::adjacent_find(values, isNotDouble) == values.end()) {
        return fmt::format("{}..{} x2", valueLabel(axis, values.front()),
                           valueLabel(axis, values.back()));
    }
    const std::int64_t stride = values.size() > 3 ? values[1] - values[0] : 0;
    const auto isUneven = [&](std::int64_t a, std::int64_t b) { return b - a != stride; };
    if (stride == 0 || std::ranges::adjacent_find(values, isUneven) != values.end())
        return fmt::format("{}", fmt::join(values, ", "));
    return fmt::format("{}..{}{}", values.front(), values.back(),
                       stride == 1 ? "" : fmt::format("+{}", stride));
}

std::vector<std::string> parametersToSweep(const Study& study)
{
    std::vector<std::string> names = namesOf(study.parameters, &Parameter::name);
    std::ranges::stable_sort(names, {}, [&](const std::string& name) {
        const Experiment& experiment = study.experiment;
        const bool isUsed =
            mentions(experiment.program, name) || mentions(experiment.schedule, name);
        return setsProblemSize(study, name) ? 1 : isUsed ? 0 : 2;
    });
    return names;
}

Result<SweepAxis> parseSweepAxis(std::string_view text, const Study& study)
{
    std::string bare(text);
    std::erase(bare, ' ');
    const std::size_t equals = bare.find('=');
    const std::string name = bare.substr(0, equals);
    if (isMachineKeyName(name)) {
        const Result<std::string> present = keyValueOf(study.machine, name);
        if (!present)
            return failureOf(present);
        // A fully associative cache has no number of ways to start from.
        if (equals == std::string::npos && *present == "full")
            for (const MachineAxis& own : machineAxesOf(study.machine))
                if (lowerCase(own.axis.parameter) == lowerCase(name))
                    return own.axis;
        if (equals == std::string::npos)
            return axisAround(name, *present);
    } else if (!valueOf(study.parameters, name)) {
        const std::vector<std::string> names = parametersToSweep(study);
        return badInput({}, msg("The experiment has no parameter %1.", code(name)),
                        keyValueOf(study.machine, "machine." + name)
                            ? msg("Did you mean %1?", code("machine." + name))
                        : names.empty() ? msg("Add one under %1.", code("params"))
                                        : suggestion(name, names));
    }
    if (equals == std::string::npos)
        return defaultAxis(study, name);
    return axisOfList(name, bare.substr(equals + 1));
}

} // namespace tilescope::inline search
