#include "core/ir/interpreter.h"
#include "core/ir/launch.h"
#include "core/ir/walk.h"
#include "tests/schedule/storage_support.h"

#include <map>
#include <numeric>

namespace tilescope {
namespace {

/// A block and one of its threads.
using Thread = std::pair<Dim3, Dim3>;

std::vector<Dim3> pointsOf(const Dim3& size)
{
    std::vector<Dim3> points(size[0] * size[1] * size[2]);
    for (std::int64_t at = 0; at < std::ssize(points); ++at)
        points[at] = {at % size[0], at / size[0] % size[1], at / size[0] / size[1]};
    return points;
}

/// The interpreter passes barriers in silence, so each becomes a statement with no name.
void revealBarriers(Nest& nest, Block& block)
{
    for (Node& node : block) {
        if (auto* loop = node.as<Loop>()) {
            revealBarriers(nest, loop->body);
        } else if (auto* branch = node.as<If>()) {
            revealBarriers(nest, branch->then);
            revealBarriers(nest, branch->otherwise);
        } else if (node.as<Barrier>()) {
            node = {Statement{.target = nest.newReference(std::ssize(nest.arrays) - 1, {})}};
        }
    }
}

class ThreadChecker {
public:
    ThreadChecker(Nest nest, int warpLanes) : m_nest(std::move(nest))
    {
        m_nest.arrays.push_back({.name = "barrier", .space = Space::Register});
        revealBarriers(m_nest, m_nest.body);
        m_kernels = must(planKernels(m_nest, warpLanes));
        for (const Kernel& kernel : m_kernels)
            survey(*kernel.root, {&kernel, kernel.hostLoops});
    }

    QString run()
    {
        Interpreter interpreter(m_nest);
        while (const Executed* executed = must(interpreter.next())) {
            const auto place =
                m_places.find(executed->statement ? static_cast<const void*>(executed->statement)
                                                  : executed->branch);
            if (place == m_places.end())
                continue;
            enter(place->second, interpreter.variables());
            const std::vector<Thread> threads =
                threadsOf(*executed, place->second, interpreter.variables());
            if (threads.empty())
                return "no thread runs an instance";
            for (const Thread& thread : threads) {
                if (executed->statement && executed->statement->name.empty()) {
                    ++m_barriersPassed[thread];
                    continue;
                }
                for (const Touch& touch : executed->touches)
                    if (QString fault = check(*executed, touch, thread); !fault.isEmpty())
                        return fault + " on " +
                               QString::fromStdString(m_nest.arrays[touch.reference->array].name);
            }
        }
        return {};
    }

private:
    struct Place {
        const Kernel* kernel = nullptr;
        std::vector<const Loop*> loops;
    };

    struct Visit {
        Thread thread;
        int barriersPassed = 0;
        bool isWrite = false;
        bool isAtomic = false;
    };

    void survey(const Node& node, Place place)
    {
        if (const auto* statement = node.as<Statement>()) {
            m_places[statement] = place;
        } else if (const auto* branch = node.as<If>()) {
            m_places[branch] = place;
            for (const Block* block : {&branch->then, &branch->otherwise})
                for (const Node& inner : *block)
                    survey(inner, place);
        } else if (const auto* loop = node.as<Loop>()) {
            place.loops.push_back(loop);
            for (const Node& inner : loop->body)
                survey(inner, place);
        }
    }

    /// Forgets all that earlier launches did.
    void enter(const Place& place, std::span<const std::int64_t> variables)
    {
        std::vector<std::int64_t> host;
        host.reserve(place.kernel->hostLoops.size());
        for (const Loop* loop : place.kernel->hostLoops)
            host.push_back(variables[loop->id]);
        if (place.kernel == m_kernel && host == m_host)
            return;
        m_kernel = place.kernel;
        m_host = host;
        m_visits.clear();
        m_own.clear();
        m_barriersPassed.clear();
    }

    [[nodiscard]] std::vector<Thread> threadsOf(const Executed& executed, const Place& place,
                                                std::span<const std::int64_t> variables) const
    {
        std::vector<std::pair<LoopPlacement, std::int64_t>> needs;
        for (const Loop* loop : place.loops)
            if (isBoundToGpu(*loop))
                needs.emplace_back(m_kernel->placements.at(loop->id),
                                   (variables[loop->id] - loop->first().evaluate(variables)) /
                                       loop->step);
        if (executed.statement && !executed.statement->name.empty())
            for (const LoopPlacement& spare :
                 m_kernel->spareCoordinates(*executed.statement, place.loops))
                needs.emplace_back(spare, 0);
        const auto matching = [&](const Dim3& size, bool isBlock) {
            std::vector<Dim3> points = pointsOf(size);
            for (const auto& need : needs)
                if (need.first.isBlock == isBlock)
                    std::erase_if(points, [&](const Dim3& point) {
                        return need.first.iterationAt(point, point) != need.second;
                    });
            return points;
        };
        std::vector<Thread> threads;
        for (const Dim3& block : matching(m_kernel->grid, true))
            for (const Dim3& thread : matching(m_kernel->block, false))
                threads.emplace_back(block, thread);
        return threads;
    }

    QString check(const Executed& executed, const Touch& touch, const Thread& thread)
    {
        const ArrayId id = touch.reference->array;
        const Array& array = m_nest.arrays[id];
        if (m_kernel->owns(id)) {
            const std::int64_t kept =
                std::accumulate(array.extents.begin() + array.threadDimensions, array.extents.end(),
                                std::int64_t{1}, std::multiplies());
            double& value = m_own[{thread, id, touch.element % kept}];
            if (touch.isWrite)
                value = touch.value;
            // A buffer may copy elements that nothing has written and nothing will use.
            return value == touch.value || touch.value == 0 ? "" : "a thread misses a value";
        }
        const Visit visit{thread, m_barriersPassed[thread], touch.isWrite,
                          executed.statement && executed.statement->isAtomic};
        auto& visits =
            m_visits[{array.space == Space::Shared ? thread.first : Dim3{}, id, touch.element}];
        for (const Visit& earlier : visits) {
            if (earlier.thread == thread || (!earlier.isWrite && !visit.isWrite) ||
                (earlier.isAtomic && visit.isAtomic))
                continue;
            if (earlier.thread.first != thread.first)
                return "two blocks race";
            if (earlier.barriersPassed >= visit.barriersPassed)
                return "two threads race";
        }
        visits.push_back(visit);
        return {};
    }

    Nest m_nest;
    std::vector<Kernel> m_kernels;
    std::map<const void*, Place> m_places;
    const Kernel* m_kernel = nullptr;
    std::vector<std::int64_t> m_host;
    std::map<Thread, int> m_barriersPassed;
    std::map<std::tuple<Dim3, ArrayId, std::int64_t>, std::vector<Visit>> m_visits;
    std::map<std::tuple<Thread, ArrayId, std::int64_t>, double> m_own;
};

} // namespace

QString findThreadFault(const Nest& nest, int warpLanes)
{
    return ThreadChecker(nest, warpLanes).run();
}

} // namespace tilescope
