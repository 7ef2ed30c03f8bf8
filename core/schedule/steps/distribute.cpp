#include "core/schedule/steps/distribute.h"

#include "core/ir/rewriting.h"
#include "core/schedule/scalars.h"

#include <algorithm>
#include <utility>

namespace tilescope::inline schedule::inline steps {
namespace {

std::size_t partAt(const std::vector<std::size_t>& cuts, std::size_t position)
{
    return std::ranges::upper_bound(cuts, position) - cuts.begin();
}

/// The parts of the body that use the array.
std::set<std::size_t> usersOf(ArrayId array, const Block& body,
                              const std::vector<std::size_t>& cuts)
{
    std::set<std::size_t> users;
    for (std::size_t at = 0; at < body.size(); ++at)
        if (arraysUsedBy(body[at]).contains(array))
            users.insert(partAt(cuts, at));
    return users;
}

Node copyOf(const Loop& header, LoopId id, Block body)
{
    Node node{header};
    Loop& loop = *node.as<Loop>();
    loop.id = id;
    loop.body = std::move(body);
    if (id != header.id)
        substitute(loop.body, header.id, Index::variable(id));
    if (!loop.stages.empty()) {
        const std::set<ArrayId> used = arraysUsedBy(node);
        std::erase_if(loop.stages,
                      [&](const StageMark& mark) { return !used.contains(mark.array); });
    }
    return node;
}

} // namespace

Result<void> distribute(Applied& applied, const Place& loop, const std::vector<std::size_t>& cuts,
                        std::optional<std::size_t> bare)
{
    Loop& whole = *loop.node().as<Loop>();
    const std::size_t keeper = partAt(cuts, bare.value_or(0));
    Block result;
    std::vector<Block> parts(cuts.size() + 1);
    for (const Node& node : whole.body) {
        const auto* declare = node.as<Declare>();
        if (!declare)
            continue;
        const std::set<std::size_t> users = usersOf(declare->array, whole.body, cuts);
        if (users.size() == 1 && !(bare && users.contains(keeper))) {
            parts[*users.begin()].push_back(node);
            continue;
        }
        if (!users.empty())
            if (auto expanded = expand(applied, whole, declare->array); !expanded)
                return expanded;
        result.push_back(node);
    }
    for (std::size_t at = 0; at < whole.body.size(); ++at)
        if (!whole.body[at].as<Declare>())
            parts[partAt(cuts, at)].push_back(std::move(whole.body[at]));
    whole.body.clear();
    for (std::size_t part = 0; part < parts.size(); ++part)
        if (!parts[part].empty())
            result.push_back(copyOf(whole, part == keeper ? whole.id : applied.nest.newLoopId(),
                                    std::move(parts[part])));
    loop.replaceWith(std::move(result));
    return {};
}

Result<void> liftOutOfIf(Nest& nest, LoopId loop)
{
    const std::vector<Place> path = pathTo(nest, loop);
    const Place& outer = path[path.size() - 2];
    If& branch = *outer.node().as<If>();
    const std::set<ArrayId> written = arraysWrittenBy(outer.node());
    for (const Access& access : accessesOf(branch.condition))
        if (written.contains(access.reference->array))
            return refusal({},
                           msg("The %1 around %2 would have to be tested inside it, but its body "
                               "changes %3, which the test reads.",
                               code("if"), code(path.back().node().as<Loop>()->name),
                               code(nest.arrays[access.reference->array].name)),
                           msg("Keep the test's answer in a scalar, and test that."));

    const bool isInThen = path.back().block == &branch.then;
    const Expr negation{
        .kind = Expr::Kind::Operation, .op = Operator::Not, .operands = {branch.condition}};
    const auto tested = [&](bool holds, Block body) {
        return Node{If{holds ? branch.condition : negation, std::move(body), {}, branch.span}};
    };
    Block result;
    Block pending;
    const auto flush = [&] {
        if (!pending.empty())
            result.push_back(tested(isInThen, std::exchange(pending, {})));
    };
    if (!isInThen && !branch.then.empty())
        result.push_back(tested(true, std::move(branch.then)));
    for (Node& node : *path.back().block) {
        if (node.as<Declare>()) {
            result.push_back(node);
        } else if (auto* lifted = node.as<Loop>(); lifted && lifted->id == loop) {
            flush();
            Node test = tested(isInThen, std::exchange(lifted->body, {}));
            lifted->body.push_back(std::move(test));
            result.push_back(std::move(node));
        } else {
            pending.push_back(std::move(node));
        }
    }
    flush();
    if (isInThen && !branch.otherwise.empty())
        result.push_back(tested(false, std::move(branch.otherwise)));
    outer.replaceWith(std::move(result));
    return {};
}

} // namespace tilescope::inline schedule::inline steps
