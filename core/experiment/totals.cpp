#include "core/experiment/totals.h"

#include "core/base/text.h"
#include "core/experiment/wording.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace tilescope::inline experiment {
namespace {

/// The greater value over the lesser: 1 if nothing changed, and infinite if one is 0.
double changeFactorOf(const Total& total)
{
    if (!total.before || total.before->value == total.now.value)
        return 1;
    const auto [low, high] = std::minmax(total.before->value, total.now.value);
    return high / low;
}

bool hasChanged(const Total& total)
{
    constexpr double kLeastWorthTelling = 1.001;
    return changeFactorOf(total) >= kLeastWorthTelling;
}

Message clauseFor(const Total& total)
{
    const Message noun = total.now.noun.empty() ? total.now.label : total.now.noun;
    if (!hasChanged(total))
        return msg("leaves %1 unchanged", noun);
    const double before = total.before->value;
    const bool falls = total.now.value < before;
    if (std::isinf(changeFactorOf(total)))
        return falls ? msg("cuts %1 **to 0**", noun) : msg("raises %1 **from 0**", noun);
    if (changeFactorOf(total) >= 2) {
        const std::string times = timesText(changeFactorOf(total));
        return falls ? msg("cuts %1 **%2**", noun, times) : msg("raises %1 **%2**", noun, times);
    }
    const std::string share = percentText(std::abs(total.now.value - before) / before);
    return falls ? msg("cuts %1 by **%2**", noun, share) : msg("raises %1 by **%2**", noun, share);
}

} // namespace

std::vector<Total> totalsOf(const Metrics& before, const Metrics& now)
{
    constexpr std::size_t kMostTotals = 4;
    std::vector<Total> totals;
    for (const Metric& score : now) {
        const Metric* earlier = findMetric(before, score.name);
        totals.push_back({score, earlier ? std::optional(*earlier) : std::nullopt});
    }
    while (totals.size() > kMostTotals) {
        // Search from the back, so that in a tie the earlier scores stay.
        const auto least =
            std::ranges::min_element(totals.rbegin() + 2, totals.rend(), {}, changeFactorOf);
        totals.erase(std::prev(least.base()));
    }
    return totals;
}

Message describeChange(const std::vector<Total>& totals)
{
    std::vector<Total> paired = totals;
    std::erase_if(paired, [](const Total& total) { return !total.before; });
    if (paired.empty())
        return {};
    std::vector<Total> told = paired;
    std::erase_if(told,
                  [](const Total& total) { return !hasChanged(total) || total.now.isTime(); });
    // A total that comes from 0 or goes to 0 says less than one that has a ratio.
    std::ranges::stable_sort(told, std::greater(), [](const Total& total) {
        return std::isinf(changeFactorOf(total)) ? 0 : changeFactorOf(total);
    });
    if (paired.back().now.isTime())
        told.insert(told.begin() + (told.empty() ? 0 : 1), paired.back());
    if (std::ranges::none_of(told, hasChanged))
        return msg("The edit changes none of the totals.");
    if (told.size() == 1)
        return msg("The edit %1.", clauseFor(told[0]));
    return msg("The edit %1 and %2.", clauseFor(told[0]), clauseFor(told[1]));
}

Message describeSources(const std::vector<Total>& totals, const Study& study)
{
    const auto isEstimate = [](const Total& total) {
        return total.now.source == Source::Estimated;
    };
    if (std::ranges::all_of(totals, isEstimate))
        return atSize(msg("Estimated"), study);
    const Message simulated = atSize(msg("Simulated"), study);
    const bool hasEstimate = std::ranges::any_of(totals, [&](const Total& total) {
        return isEstimate(total) || (total.before && total.before->source == Source::Estimated);
    });
    return hasEstimate ? msg("%1  ·  ≈ marks an estimate", simulated) : simulated;
}

std::string scoreText(const Metric& score)
{
    constexpr double kLeastWhole = 100;
    const std::string digits =
        score.value >= kLeastWhole ? roundedText(score.value) : fmt::format("{:.3g}", score.value);
    return score.source == Source::Estimated ? "≈ " + digits : digits;
}

} // namespace tilescope::inline experiment
