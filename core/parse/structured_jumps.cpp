#include "core/parse/structured_jumps.h"

#include "core/ir/rewriting.h"
#include "core/parse/folding.h"

#include <algorithm>

namespace tilescope::inline parse {
namespace {

/// Each early jump nests the rest one level deeper.
constexpr int kMostEarlyJumps = 64;

using JumpTest = std::function<bool(const Jump&)>;

bool alwaysJumps(const Block& block)
{
    if (block.empty())
        return false;
    if (const auto* branch = block.back().as<If>())
        return alwaysJumps(branch->then) && alwaysJumps(branch->otherwise);
    const auto* jump = block.back().as<Jump>();
    return jump != nullptr && jump->kind != Jump::Kind::Recurse;
}

/// Nothing runs between the end of the block and the place where the jumps go on.
void foldJumps(Block& block, const JumpTest& isOurs, int depth)
{
    const auto early = std::ranges::find_if(block, [&](const Node& node) {
        const auto* branch = node.as<If>();
        return branch != nullptr && (alwaysJumps(branch->then) || alwaysJumps(branch->otherwise)) &&
               anyNode<Jump>({&node, 1}, isOurs);
    });
    if (early != block.end() && depth < kMostEarlyJumps) {
        If& branch = *early->as<If>();
        std::move(early + 1, block.end(),
                  std::back_inserter(alwaysJumps(branch.then) ? branch.otherwise : branch.then));
        block.erase(early + 1, block.end());
    }
    if (block.empty())
        return;
    if (auto* jump = block.back().as<Jump>(); jump != nullptr && isOurs(*jump)) {
        if (jump->kind == Jump::Kind::Exit)
            jump->skipsNothing = true;
        else
            block.pop_back();
    } else if (auto* branch = block.back().as<If>();
               branch && anyNode<Jump>({&block.back(), 1}, isOurs)) {
        foldJumps(branch->then, isOurs, depth + 1);
        foldJumps(branch->otherwise, isOurs, depth + 1);
        if (branch->then.empty() && !branch->otherwise.empty()) {
            branch->condition = negation(std::move(branch->condition));
            std::swap(branch->then, branch->otherwise);
        }
    }
}

} // namespace

Block asTargetOfJumps(Block nodes, Loop once, bool keepsDeclarations)
{
    const JumpTest leaves = [&](const Jump& jump) {
        return jump.kind == Jump::Kind::Leave && jump.loop == once.id;
    };
    const auto isDeclaration = [](const Node& node) { return node.as<Declare>() != nullptr; };
    const bool recurses = anyNode<Jump>(nodes, [&](const Jump& jump) {
        return jump.kind == Jump::Kind::Recurse && jump.loop == once.id;
    });
    Block result;
    if (keepsDeclarations) {
        std::ranges::copy_if(nodes, std::back_inserter(result), isDeclaration);
        std::erase_if(nodes, isDeclaration);
    }
    foldJumps(nodes, leaves, 0);
    if (recurses || anyNode<Jump>(nodes, leaves)) {
        once.form = Loop::Form::Once;
        once.upper = 1;
        once.body = std::exchange(nodes, {});
        nodes.push_back({std::move(once)});
    }
    std::ranges::move(nodes, std::back_inserter(result));
    return result;
}

void structureExits(Block& body)
{
    foldJumps(body, [](const Jump& jump) { return jump.kind == Jump::Kind::Exit; }, 0);
}

} // namespace tilescope::inline parse
