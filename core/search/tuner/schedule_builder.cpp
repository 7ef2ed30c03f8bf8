#include "core/search/tuner/schedule_builder.h"

#include "core/base/text.h"
#include "core/ir/walk.h"

#include <algorithm>
#include <fmt/ranges.h>
#include <numeric>

namespace tilescope::inline search::inline tuner {
namespace {

const Loop* loopCalled(const PlacedStatement& placed, const std::string& name)
{
    const auto found = std::ranges::find(placed.loops, name, &Loop::name);
    return found == placed.loops.end() ? nullptr : *found;
}

} // namespace

ScheduleBuilder::ScheduleBuilder(const Study& study) : m_study(study), m_nest(study.original)
{
    forEach<Loop>(m_nest->body, [this](const Loop& loop) { m_stems[loop.name] = loop.name; });
    for (const Array& array : m_nest->arrays)
        m_stems[array.name];
    m_stems["do"];
}

void ScheduleBuilder::begin(const std::string& statement, Picks picks)
{
    m_statement = statement;
    m_picks = std::move(picks);
    m_choices.clear();
}

std::int64_t ScheduleBuilder::pick(std::vector<std::int64_t> options)
{
    std::set<std::int64_t> seen;
    std::erase_if(options, [&](std::int64_t option) { return !seen.insert(option).second; });
    const std::size_t answer = m_choices.size() < m_picks.size() ? m_picks[m_choices.size()] : 0;
    m_choices.push_back(static_cast<int>(options.size()));
    return options[answer % options.size()];
}

bool ScheduleBuilder::add(const std::string& step)
{
    // Barriers are left to the end, since a half-written GPU nest may have no place for them.
    Nest before = *m_nest;
    before.hasFixedBarriers = true;
    const Result<Scheduled> scheduled =
        applySchedule(before, step, m_study.parameters, m_study.machine, {.proves = false});
    if (!scheduled || scheduled->firstSkipped())
        return false;
    m_nest = scheduled->nest;
    m_steps.push_back(step);
    return true;
}

std::pair<std::string, std::string>
ScheduleBuilder::split(const std::string& loop, std::int64_t size, std::string_view letters)
{
    const std::string stem = m_stems[loop];
    const auto fresh = [&](char letter) {
        std::string name = stem + letter;
        for (int number = 2; !m_stems.emplace(name, stem).second; ++number)
            name = stem + letter + std::to_string(number);
        return name;
    };
    const std::pair names{fresh(letters[0]), fresh(letters[1])};
    add(fmt::format("split {} {} {} {}", label(loop), size, names.first, names.second));
    return names;
}

void ScheduleBuilder::reorder(std::vector<std::string> wanted)
{
    std::erase(wanted, "");
    std::vector<std::string> present;
    for (const BandLoop& loop : band().loops)
        if (std::ranges::count(wanted, loop.name) > 0)
            present.push_back(loop.name);
    if (present == wanted)
        return;
    std::ranges::transform(wanted, wanted.begin(),
                           [this](const std::string& loop) { return label(loop); });
    add("reorder " + joined(wanted, " "));
}

void ScheduleBuilder::roundUp(const std::string& loop)
{
    const Loop* found = loopCalled(placeOfStatement(*m_nest, m_statement), loop);
    if (found && !found->upper.isConstant())
        add("round_up " + label(loop));
}

std::optional<std::string> ScheduleBuilder::stage(const std::string& array,
                                                  const std::string& where)
{
    if (!add(fmt::format("stage {} {}", array, where)))
        return std::nullopt;
    return m_nest->arrays.back().name;
}

std::optional<int> ScheduleBuilder::dimensionOf(const std::string& buffer,
                                                const std::string& loop) const
{
    const PlacedStatement placed = placeOfStatement(*m_nest, m_statement);
    const Loop* moving = loopCalled(placed, loop);
    for (const Access& access : accessesOf(*placed.statement)) {
        const std::vector<Expr>& subscripts = access.reference->operands;
        const auto found = std::ranges::find_if(
            subscripts, [&](const Expr& at) { return moving && at.index.uses(moving->id); });
        if (m_nest->arrays[access.reference->array].name == buffer && found != subscripts.end())
            return static_cast<int>(found - subscripts.begin());
    }
    return std::nullopt;
}

void ScheduleBuilder::storeAlong(const std::string& buffer, const std::string& loop)
{
    std::vector<int> order(m_nest->arrays[*m_nest->findArray(buffer)].extents.size());
    std::iota(order.begin(), order.end(), 0);
    const std::optional<int> fastest = dimensionOf(buffer, loop);
    if (!fastest || *fastest == order.back())
        return;
    std::rotate(order.begin() + *fastest, order.begin() + *fastest + 1, order.end());
    add(fmt::format("layout {} {}", buffer, fmt::join(order, " ")));
}

std::string ScheduleBuilder::label(const std::string& loop) const
{
    const Loop* found = loopCalled(placeOfStatement(*m_nest, m_statement), loop);
    return found ? loopLabel(*m_nest, found->id) : loop;
}

std::vector<std::string> ScheduleBuilder::fillingLoopsOf(const std::string& buffer) const
{
    const std::vector<const Loop*> own = placeOfStatement(*m_nest, m_statement).loops;
    std::vector<std::string> labels;
    for (const auto& [statement, loops] : statementsOf(m_nest->body))
        if (statement->value.kind == Expr::Kind::Reference &&
            statement->role == Statement::Role::CopyIn &&
            m_nest->arrays[statement->target.array].name == buffer)
            for (const Loop* loop : loops)
                if (loop->form == Loop::Form::Counted && std::ranges::count(own, loop) == 0)
                    labels.push_back(loopLabel(*m_nest, loop->id));
    return labels;
}

std::string ScheduleBuilder::text() const
{
    return m_steps.empty() ? "" : joined(m_steps, "\n") + "\n";
}

} // namespace tilescope::inline search::inline tuner
