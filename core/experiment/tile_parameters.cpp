#include "core/experiment/tile_parameters.h"

#include "core/analysis/tile_loops.h"
#include "core/experiment/wording.h"
#include "core/parse/parser.h"

namespace tilescope::inline experiment {
namespace {

/// Each costs one more parse after every edit.
constexpr int kMostTriedParameters = 6;

std::vector<std::int64_t> problemSizesOf(const Nest& nest)
{
    std::vector<std::int64_t> sizes;
    for (const Array& array : nest.arrays)
        if (!array.isLocal && !array.isScalar() && array.isResult)
            sizes.push_back(array.elementCount());
    return sizes;
}

} // namespace

std::vector<std::string> tileParametersOf(std::string_view program, const Parameters& parameters,
                                          const Nest& nest)
{
    const std::vector<std::int64_t> sizes = tileSizesOf(nest);
    std::vector<std::string> names;
    int triesLeft = kMostTriedParameters;
    for (const auto& [name, value] : parameters) {
        if (std::ranges::count(sizes, value) == 0 || !mentions(program, name) || triesLeft-- <= 0)
            continue;
        Parameters changed = parameters;
        setValue(changed, name, value > 1 ? value / 2 : 2);
        const Result<ParsedProgram> other = parseProgram(program, changed);
        if (other && tileSizesOf(other->nest) != sizes &&
            problemSizesOf(other->nest) == problemSizesOf(nest))
            names.push_back(name);
    }
    return names;
}

} // namespace tilescope::inline experiment
