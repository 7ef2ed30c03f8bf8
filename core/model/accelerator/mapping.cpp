#include "core/model/accelerator/mapping.h"

#include <algorithm>
#include <numeric>

namespace tilescope::inline model::inline accelerator {

bool Operand::slides() const
{
    return std::ranges::any_of(subscripts,
                               [](const Subscript& each) { return each.terms.size() > 1; });
}

std::int64_t Workload::macs() const
{
    return std::accumulate(sizes.begin(), sizes.end(), std::int64_t{1}, saturatedProduct);
}

int Workload::output() const
{
    return static_cast<int>(std::ranges::find_if(operands, &Operand::isOutput) - operands.begin());
}

int Mapping::innerLevelKeeping(int level, int operand) const
{
    int inside = level - 1;
    while (inside != kMultipliers && !keeps(inside, operand))
        --inside;
    return inside;
}

std::vector<LevelLink> Mapping::links() const
{
    std::vector<LevelLink> links;
    for (int level = levelCount() - 1; level >= 0; --level) {
        for (int operand = 0; operand < std::ssize(workload->operands); ++operand) {
            if (keeps(level, operand))
                links.push_back({operand, level, innerLevelKeeping(level, operand)});
        }
    }
    return links;
}

} // namespace tilescope::inline model::inline accelerator
