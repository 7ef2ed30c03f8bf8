#include "core/model/locality/work_shares.h"

#include "core/analysis/work.h"
#include "core/ir/walk.h"

#include <algorithm>

namespace tilescope::inline model::inline locality {
namespace {

/// The statements and tests of one line, with the loops and tests around them.
Block partOn(int line, const Block& block)
{
    Block part;
    for (const Node& node : block) {
        if (const auto* statement = node.as<Statement>();
            statement && statement->span.line == line) {
            part.push_back(node);
        } else if (const auto* loop = node.as<Loop>()) {
            Block body = partOn(line, loop->body);
            if (!body.empty())
                part.push_back({Loop{loop->id, loop->name, loop->lower, loop->upper, loop->step,
                                     std::move(body)}});
        } else if (const auto* branch = node.as<If>()) {
            If kept{branch->condition, partOn(line, branch->then), partOn(line, branch->otherwise)};
            if (branch->span.line != line && !isAffine(branch->condition)) {
                // What the test reads is the work of its own line.
                part.insert(part.end(), kept.then.begin(), kept.then.end());
                part.insert(part.end(), kept.otherwise.begin(), kept.otherwise.end());
            } else if (branch->span.line == line || !kept.then.empty() || !kept.otherwise.empty()) {
                part.push_back({std::move(kept)});
            }
        }
    }
    return part;
}

} // namespace

std::map<int, double> workSharesByLine(const Nest& nest)
{
    std::map<int, double> shares;
    forEach<Statement>(nest.body, [&](const Statement& statement) { shares[statement.span.line]; });
    forEach<If>(nest.body, [&](const If& branch) { shares[branch.span.line]; });
    double total = 0;
    Nest part = nest;
    for (auto& [line, share] : shares) {
        part.body = partOn(line, nest.body);
        const Work work = countWork(part);
        share = static_cast<double>(std::max(work.accesses + work.operations, work.statements));
        total += share;
    }
    std::erase_if(shares, [](const auto& entry) { return entry.second == 0; });
    for (auto& [line, share] : shares)
        share /= total;
    return shares;
}

} // namespace tilescope::inline model::inline locality
