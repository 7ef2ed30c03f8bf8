#include "kernels/codegen/cuda_names.h"

#include "core/ir/free_name.h"
#include "core/ir/rewriting.h"

#include <algorithm>
#include <fmt/format.h>
#include <set>

namespace tilescope::inline codegen {
namespace {

/// Whether the loop's variable is just its block's or thread's index.
bool isCoordinate(const Kernel& kernel, const Loop& loop)
{
    return kernel.placements.contains(loop.id) && loop.step == 1 && loop.first() == Index(0);
}

bool isCopyLoop(const Loop& loop)
{
    return !isBoundToGpu(loop) && loop.form == Loop::Form::Counted && onlyCopies(loop.body);
}

/// A recursive function is written apart from its kernel, and cannot see the kernel's variables.
bool canRename(const Kernel& kernel)
{
    return !anyNode<Jump>(std::span(kernel.root, 1),
                          [](const Jump& jump) { return jump.kind == Jump::Kind::Recurse; });
}

class LoopNamer {
public:
    LoopNamer(const Kernel& kernel, std::set<std::string> taken,
              std::map<LoopId, std::string>& names)
        : m_kernel(kernel), m_taken(std::move(taken)), m_names(names)
    {
    }

    std::vector<Coordinate> nameLoops()
    {
        visit({m_kernel.root, 1});
        std::ranges::sort(m_coordinates, {}, [](const Coordinate& coordinate) {
            return std::pair(std::string_view("btwl").find(coordinate.name[0]), coordinate.name);
        });
        return std::move(m_coordinates);
    }

private:
    void visit(std::span<const Node> nodes)
    {
        for (const Node& node : nodes) {
            if (const auto* branch = node.as<If>()) {
                visit(branch->then);
                visit(branch->otherwise);
            } else if (const auto* loop = node.as<Loop>()) {
                if (isCoordinate(m_kernel, *loop))
                    m_names[loop->id] = nameCoordinate(*loop);
                else if (isCopyLoop(*loop))
                    m_names[loop->id] = nameCopyLoop(*loop);
                m_around.push_back(loop);
                visit(loop->body);
                m_around.pop_back();
            }
        }
    }

    [[nodiscard]] bool isInScope(const std::string& name) const
    {
        return std::ranges::any_of(m_around, [&](const Loop* loop) {
            return m_names.contains(loop->id) && m_names.at(loop->id) == name;
        });
    }

    [[nodiscard]] std::string unused(const std::string& stem) const
    {
        std::set<std::string> taken = m_taken;
        for (const Loop* loop : m_around)
            if (m_names.contains(loop->id))
                taken.insert(m_names.at(loop->id));
        return firstFree(stem, taken);
    }

    [[nodiscard]] std::string stemOf(const Loop& loop) const
    {
        const auto isWarp = [](const Loop* each) {
            return isBoundToGpu(*each) && each->binding.level == "warp";
        };
        const char* prefix = loop.binding.level == "block"           ? "b"
                             : isWarp(&loop)                         ? "warp_"
                             : std::ranges::any_of(m_around, isWarp) ? "lane_"
                                                                     : "t";
        return fmt::format("{}{}", prefix, "xyz"[loop.binding.axis]);
    }

    std::string nameCoordinate(const Loop& loop)
    {
        const std::string value = coordinateOf(m_kernel.placements.at(loop.id));
        auto known = std::ranges::find_if(m_coordinates, [&](const Coordinate& coordinate) {
            return coordinate.value == value && !isInScope(coordinate.name);
        });
        if (known == m_coordinates.end()) {
            known = m_coordinates.insert(known, {unused(stemOf(loop)), value});
            m_taken.insert(known->name);
        }
        known->loops.push_back(&loop);
        if (!onlyCopies(loop.body) && std::ranges::count(known->userNames, loop.name) == 0)
            known->userNames.push_back(loop.name);
        return known->name;
    }

    [[nodiscard]] std::string nameCopyLoop(const Loop& loop) const
    {
        if (loop.mode == Loop::Mode::Vector)
            return unused("v");
        for (const char* name : {"m", "n", "p", "q", "r", "s"})
            if (unused(name) == name)
                return name;
        return unused("m");
    }

    const Kernel& m_kernel;
    std::set<std::string> m_taken;
    std::map<LoopId, std::string>& m_names;
    std::vector<Coordinate> m_coordinates;
    std::vector<const Loop*> m_around;
};

/// The names that a kernel sees, and that stay as they are.
std::set<std::string> namesKeptIn(const Nest& nest, const Kernel& kernel)
{
    std::set<std::string> names;
    for (const Array& array : nest.arrays)
        names.insert(array.name);
    for (const Loop* loop : kernel.hostLoops)
        names.insert(loop->name);
    const std::span nodes(kernel.root, 1);
    forEach<Loop>(nodes, [&](const Loop& loop) {
        if (!isCoordinate(kernel, loop) && !isCopyLoop(loop))
            names.insert(loop.name);
    });
    return names;
}

} // namespace

std::string coordinateOf(const LoopPlacement& placement)
{
    std::string text =
        fmt::format("{}Idx.{}", placement.isBlock ? "block" : "thread", "xyz"[placement.axis]);
    if (placement.stride > 1)
        text += fmt::format(" / {}", placement.stride);
    if (placement.wraps)
        text += fmt::format(" % {}", placement.extent);
    return text;
}

bool onlyCopies(std::span<const Node> nodes)
{
    int copies = 0;
    int others = 0;
    forEach<Statement>(nodes, [&](const Statement& statement) {
        ++(statement.role == Statement::Role::Compute ? others : copies);
    });
    return copies > 0 && others == 0;
}

std::vector<std::vector<Coordinate>> giveTextbookNames(Nest& nest,
                                                       const std::vector<Kernel>& kernels)
{
    std::map<LoopId, std::string> names;
    std::vector<std::vector<Coordinate>> coordinates(kernels.size());
    for (std::size_t at = 0; at < kernels.size(); ++at)
        if (canRename(kernels[at]))
            coordinates[at] =
                LoopNamer(kernels[at], namesKeptIn(nest, kernels[at]), names).nameLoops();
    forEach<Loop>(nest.body, [&](Loop& loop) {
        if (names.contains(loop.id))
            loop.name = names.at(loop.id);
    });
    return coordinates;
}

} // namespace tilescope::inline codegen
