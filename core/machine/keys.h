#pragma once

#include "core/base/yaml/keys.h"
#include "core/machine/machine.h"

#include <algorithm>

namespace tilescope::inline machine {

/// The keys of each kind of machine, besides `kind` and `name`.
[[nodiscard]] Keys keysOf(Cpu& cpu);
[[nodiscard]] Keys keysOf(Gpu& gpu);
[[nodiscard]] Keys keysOf(Accelerator& accelerator);
/// The keys of one level.
[[nodiscard]] Keys keysOf(CacheLevel& level);
[[nodiscard]] Keys keysOf(BufferLevel& level);

/// What differs between the levels of a cache hierarchy and those of an accelerator.
template <typename Level>
struct LevelRules {
    Level (*defaultAt)(std::size_t position);
    Keys (*keysOf)(Level& level);
    /// Checks the last level that was read against the rules that involve several keys or levels.
    Result<void> (*check)(const std::vector<Level>& levels, const Yaml& map);
};

constexpr std::size_t kMostLevels = 16;

template <typename Level>
[[nodiscard]] Result<void> readLevels(const Yaml& list, std::vector<Level>& levels,
                                      const LevelRules<Level>& rules)
{
    if (list.kind != Yaml::Kind::List || list.items.empty() || list.items.size() > kMostLevels)
        return badInput(list.span,
                        msg("%1 must be a list of 1 to %2 levels.", code("levels"), kMostLevels),
                        msg("Start each with a dash, from the arithmetic outwards."));
    for (const Yaml& map : list.items) {
        Level& level = levels.emplace_back(rules.defaultAt(levels.size()));
        if (Result<void> read = readKeys(map, rules.keysOf(level)); !read)
            return read;
        const auto hasSameName = [&](const Level& other) {
            return lowerCase(other.name) == lowerCase(level.name);
        };
        if (std::ranges::count_if(levels, hasSameName) > 1)
            return badInput(map.span, msg("Two levels are named %1.", code(level.name)),
                            msg("Give each a name of its own."));
        if (Result<void> checked = rules.check(levels, map); !checked)
            return checked;
    }
    return {};
}

template <typename Level>
[[nodiscard]] Key levelsKey(std::vector<Level>& levels, const LevelRules<Level>& rules)
{
    const auto write = [rules, &levels] {
        Yaml list{.kind = Yaml::Kind::List};
        for (Level& level : levels) {
            Level defaults = rules.defaultAt(list.items.size());
            defaults.name.clear(); // a name is always written
            list.items.push_back(writeKeys(rules.keysOf(level), rules.keysOf(defaults)));
        }
        return list;
    };
    return required({"levels",
                     [rules, &levels](const Yaml& list) { return readLevels(list, levels, rules); },
                     write});
}

} // namespace tilescope::inline machine
