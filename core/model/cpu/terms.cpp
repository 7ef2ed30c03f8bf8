#include "core/model/cpu/terms.h"

#include "core/analysis/boxes.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

namespace tilescope::inline model::inline cpu {
namespace {

AddressTerms termsOf(const Index& address)
{
    AddressTerms result{address.constant()};
    for (Index::Term term : address.terms()) {
        const std::int64_t stride = std::exchange(term.coefficient, 1);
        if (term.kind == Index::Term::Kind::Variable) {
            result.terms.push_back({stride, term.loop});
            continue;
        }
        const Index nonLinear = Index::rebuilt(term, term.operands);
        result.terms.push_back(
            {stride, AddressTerms::kNonLinear, nonLinear, 10 + 15 * termsIn(nonLinear)});
    }
    std::ranges::stable_sort(result.terms, std::greater(),
                             [](const auto& term) { return std::abs(term.strideBytes); });
    return result;
}

void describe(const Plan& plan, const PlanNode& node, std::vector<Range>& variables,
              std::vector<AddressTerms>& described, std::map<ArrayId, Range>& reached)
{
    variables[node.variable] = iterationsOf(node, variables);
    for (const PlanNode& child : node.body)
        describe(plan, child, variables, described, reached);
    if (node.kind != PlanNode::Kind::Statement)
        return;
    for (int number = node.firstSite; number < node.endSite; ++number) {
        const PlanSite& site = plan.sites[number];
        described[number] = termsOf(site.address);
        for (int earlier = node.firstSite; earlier < number; ++earlier)
            described[number].isRepeat |= plan.sites[earlier].address == site.address;
        const Range bytes = rangeOf(site.address, variables);
        Range& all = reached.try_emplace(site.array, bytes).first->second;
        all = hullOf(all, bytes);
    }
}

} // namespace

std::vector<AddressTerms> addressTermsOf(const Plan& plan)
{
    std::vector<AddressTerms> described(plan.sites.size());
    std::vector<Range> variables(plan.variableCount);
    std::map<ArrayId, Range> reached;
    describe(plan, plan.root, variables, described, reached);
    for (std::size_t site = 0; site < described.size(); ++site) {
        const ArrayId array = plan.sites[site].array;
        described[site].arrayBytes = overlap(reached[array], plan.arrayBytes[array]);
    }
    return described;
}

bool isDecided(const PlanNode& guard, std::span<const Range> variables)
{
    return std::ranges::all_of(guard.tests, [&](const Index& test) {
        const Range range = rangeOf(test, variables);
        return range.low > 0 || range.high < 0 || range.size() == 1;
    });
}

Range iterationsOf(const PlanNode& node, std::span<const Range> variables)
{
    if (node.kind != PlanNode::Kind::Guard)
        return {rangeOf(node.lower, variables).low, rangeOf(node.upper, variables).high - 1};
    if (!isDecided(node, variables))
        return {0, 0};
    std::vector<std::int64_t> corner(variables.size());
    std::ranges::transform(variables, corner.begin(), &Range::low);
    return {0, node.admits(corner) ? 0 : -1};
}

} // namespace tilescope::inline model::inline cpu
