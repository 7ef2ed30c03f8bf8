#include "core/model/locality/work_shares.h"

#include "core/analysis/sites.h"
#include "core/analysis/work_counter.h"
#include "core/model/cpu/counts.h"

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

/// Calls `visit` with each site of a nest with jumps, and with the work that it did in a run.
template <typename Visit>
Result<void> forEachSiteOfRun(const Nest& nest, const Inputs& inputs, std::int64_t mostAccesses,
                              const Progress& progress, const Visit& visit)
{
    return followRun(nest, inputs, mostAccesses, progress).map([&](const FollowedRun& run) {
        const WorkCounter counter(nest);
        const SiteTable sites(nest);
        std::vector<std::int64_t> variables;
        for (const Site& site : sites.all()) {
            const Work test{.accesses =
                                std::ranges::count_if(site.accesses, &SiteAccess::isInMemory)};
            Work work;
            work.add(site.statement ? counter.of(site.path.back().node(), variables) : test,
                     run.runs.sites[site.number]);
            visit(site, work);
        }
    });
}

double amountOf(const Work& work)
{
    return static_cast<double>(work.accesses) + static_cast<double>(work.operations);
}

std::map<int, Work> workByLine(const Nest& nest, const Inputs& inputs, const Progress& progress)
{
    constexpr std::int64_t kMostAccesses = 16'000'000;
    std::map<int, Work> lines;
    if (hasJumps(nest.body)) {
        const auto add = [&](const Site& site, const Work& work) {
            lines[(site.statement ? site.statement->span : site.branch->span).line].add(work);
        };
        const bool isCounted =
            !hasLaunch(nest.body) && forEachSiteOfRun(nest, inputs, kMostAccesses, progress, add);
        return isCounted ? lines : std::map<int, Work>();
    }
    forEach<Statement>(nest.body, [&](const Statement& statement) { lines[statement.span.line]; });
    forEach<If>(nest.body, [&](const If& branch) { lines[branch.span.line]; });
    Nest part = nest;
    for (auto& [line, work] : lines) {
        part.body = partOn(line, nest.body);
        work = countWork(part);
    }
    return lines;
}

} // namespace

Result<double> serialShareOfWork(const Nest& nest, const Inputs& inputs, const Progress& progress)
{
    const auto isParallel = [](const Loop* loop) { return loop->mode == Loop::Mode::Parallel; };
    Work all;
    Work serial;
    const auto share = [&] { return amountOf(serial) / std::max(amountOf(all), 1.0); };
    if (hasJumps(nest.body) && !hasLaunch(nest.body)) {
        const auto add = [&](const Site& site, const Work& work) {
            all.add(work);
            serial.add(work, std::ranges::any_of(site.loops, isParallel) ? 0 : 1);
        };
        return forEachSiteOfRun(nest, inputs, kIndexLimit, progress, add).map(share);
    }
    Nest part = nest;
    forEach<Loop>(part.body, [&](Loop& loop) {
        if (isParallel(&loop))
            loop.body.clear();
    });
    all = countWork(nest);
    serial = countWork(part);
    return share();
}

std::map<int, double> workSharesByLine(const Nest& nest, const Inputs& inputs,
                                       const Progress& progress)
{
    std::map<int, double> shares;
    double total = 0;
    for (const auto& [line, work] : workByLine(nest, inputs, progress))
        total += shares[line] = std::max(amountOf(work), static_cast<double>(work.statements));
    std::erase_if(shares, [](const auto& entry) { return entry.second == 0; });
    for (auto& [line, share] : shares)
        share /= total;
    return shares;
}

} // namespace tilescope::inline model::inline locality
