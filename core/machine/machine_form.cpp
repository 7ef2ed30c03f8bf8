#include "core/machine/machine_form.h"

#include "core/base/yaml/keys.h"
#include "core/machine/machine_edit.h"
#include "core/machine/machine_file.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <span>

namespace tilescope::inline machine {
namespace {

/// A form has no lines and columns, so its spans count levels and settings.
Span spanOf(FormField field)
{
    return {.line = field.level - FormField::kOverall, .column = field.setting};
}

Yaml& mapOf(Yaml& root, int level)
{
    return level == FormField::kOverall ? root : entryOf(root, "levels").items[level];
}

template <typename Level>
std::string unusedLevelName(const std::vector<Level>& levels, const std::string& stem,
                            std::size_t number)
{
    const auto isTaken = [&](const Level& level) {
        return lowerCase(level.name) == lowerCase(stem + std::to_string(number));
    };
    while (std::ranges::any_of(levels, isTaken))
        ++number;
    return stem + std::to_string(number);
}

constexpr std::int64_t kGrowthPerLevel = 8;

void addCache(std::vector<CacheLevel>& levels)
{
    constexpr std::int64_t kLargestToGrow = 32 << 20;
    constexpr std::int64_t kMostLinesToGrow = 1 << 19;
    const CacheLevel inner = levels.back();
    CacheLevel added = defaultCacheLevel(levels.size());
    added.name = unusedLevelName(levels, "L", levels.size() + 1);
    added.lineBytes = inner.lineBytes;
    added.ways = inner.ways;
    const bool hasRoom = inner.sizeBytes <= kLargestToGrow && inner.lineCount() <= kMostLinesToGrow;
    added.sizeBytes = inner.sizeBytes * (hasRoom ? kGrowthPerLevel : 1);
    levels.push_back(std::move(added));
}

void addBuffer(std::vector<BufferLevel>& levels)
{
    constexpr std::int64_t kFirstWords = 256;
    constexpr std::int64_t kMostWords = 1 << 30;
    const BufferLevel inner = levels.size() > 1 ? levels[levels.size() - 2] : BufferLevel();
    BufferLevel added{.name = unusedLevelName(levels, "Buffer", levels.size())};
    added.words = inner.words ? std::min(*inner.words * kGrowthPerLevel, kMostWords) : kFirstWords;
    added.energyPj = std::round(std::sqrt(std::max(inner.energyPj, 1.0) * levels.back().energyPj));
    levels.insert(levels.end() - 1, std::move(added));
}

} // namespace

MachineForm::MachineForm(const Machine& machine)
    : m_root(writeMachineInFull(machine)),
      m_overallSettings(overallSettingsOf(machine)),
      m_levelSettings(levelSettingsOf(machine))
{
    for (int level = FormField::kOverall; level < levelCount(); ++level) {
        Yaml& map = mapOf(m_root, level);
        map.span = spanOf({level});
        for (int setting = 0; setting < std::ssize(settingsOf(level)); ++setting) {
            Yaml& entry = entryOf(map, settingsOf(level)[setting].key);
            entry.span = entry.keySpan = spanOf({level, setting});
        }
    }
}

int MachineForm::levelCount() const
{
    const Yaml* levels = m_root.find("levels");
    return levels ? static_cast<int>(levels->items.size()) : 0;
}

const std::vector<MachineSetting>& MachineForm::settingsOf(int level) const
{
    return level == FormField::kOverall ? m_overallSettings : m_levelSettings;
}

std::string MachineForm::text(FormField field) const
{
    Yaml map =
        field.level == FormField::kOverall ? m_root : m_root.find("levels")->items[field.level];
    return entryOf(map, settingsOf(field.level)[field.setting].key).text;
}

void MachineForm::setText(FormField field, const std::string& text)
{
    Yaml& entry = entryOf(mapOf(m_root, field.level), settingsOf(field.level)[field.setting].key);
    entry.kind = text.empty() ? Yaml::Kind::Empty : Yaml::Kind::Scalar;
    entry.text = text;
}

void MachineForm::step(FormField field, bool isUp)
{
    const MachineSetting& setting = settingsOf(field.level)[field.setting];
    const std::string before = text(field);
    const std::optional<std::int64_t> whole = bytesIn(before);
    auto value = static_cast<double>(whole.value_or(0));
    if (const Result<Machine> machine = read(); machine && before == "full" && !isUp)
        value = static_cast<double>(machine->as<Cpu>()->levels[field.level].ways);
    else if (!whole && !numberKey("", value, 0).read(yamlScalar(before)))
        return;
    if (setting.step == MachineSetting::Step::Count)
        value += isUp ? 1 : -1;
    else
        value = isUp && value == 0 ? 1 : value * (isUp ? 2 : 0.5);

    const Result<Machine> was = read();
    setText(field, fmt::format("{}", value));
    if (const Result<Machine> machine = read())
        setText(field, MachineForm(*machine).text(field));
    else if (was && value < 1)
        setText(field, before);
}

Result<Machine> MachineForm::read() const
{
    return readMachine(m_root);
}

FormField MachineForm::fieldOf(const Diagnostic& problem)
{
    return {problem.span.line + FormField::kOverall, problem.span.column};
}

Machine withAnotherLevel(Machine machine)
{
    if (auto* cpu = std::get_if<Cpu>(&machine.hardware))
        addCache(cpu->levels);
    else
        addBuffer(std::get<Accelerator>(machine.hardware).levels);
    return machine;
}

Machine withoutLevel(Machine machine, int level)
{
    const auto erase = [level](auto& levels) { levels.erase(levels.begin() + level); };
    if (auto* cpu = std::get_if<Cpu>(&machine.hardware)) {
        erase(cpu->levels);
        // What that level was exclusive of is gone.
        if (level < std::ssize(cpu->levels))
            cpu->levels[level].isExclusive = false;
    } else {
        erase(std::get<Accelerator>(machine.hardware).levels);
    }
    return machine;
}

Message describeLevel(const Machine& machine, int level)
{
    if (const auto* cpu = machine.as<Cpu>()) {
        const CacheLevel& cache = cpu->levels[level];
        return cache.setCount() == 1
                   ? msg("1 set of %1", withCommas(cache.ways))
                   : msg("%1 sets of %2", withCommas(cache.setCount()), withCommas(cache.ways));
    }
    double copies = 1;
    for (const BufferLevel& outer : std::span(machine.as<Accelerator>()->levels).subspan(level + 1))
        copies *= static_cast<double>(outer.fanoutX * outer.fanoutY);
    return copies == 1 ? msg("1 copy") : msg("%1 copies", roundedText(copies));
}

} // namespace tilescope::inline machine
