#include "core/analysis/cursor.h"

#include <algorithm>

namespace tilescope::inline analysis {

Cursor::Cursor(const Nest& nest)
    : m_body(&nest.body), m_stack{{.block = m_body}}, m_variables(nest.loopCount)
{
}

void Cursor::enter(const Node& node, std::int64_t iteration)
{
    if (const auto* loop = node.as<Loop>()) {
        const std::int64_t trips = loop->tripCount(m_variables);
        if (iteration >= trips)
            return;
        const std::int64_t first = loop->step > 0 ? loop->lower.evaluate(m_variables)
                                                  : loop->upper.evaluate(m_variables) - 1;
        m_variables[loop->id] = first + iteration * loop->step;
        m_stack.push_back({&loop->body, 0, loop, trips - iteration - 1});
    } else if (const auto* branch = node.as<If>()) {
        const bool isTaken = evaluateAffine(branch->condition, m_variables) != 0;
        m_stack.push_back({isTaken ? &branch->then : &branch->otherwise});
    }
}

const Statement* Cursor::next()
{
    while (!m_stack.empty()) {
        Level& level = m_stack.back();
        if (level.nextNode < level.block->size()) {
            const Node& node = (*level.block)[level.nextNode++];
            if (const auto* statement = node.as<Statement>())
                return statement;
            enter(node, 0);
        } else if (level.iterationsLeft > 0) {
            --level.iterationsLeft;
            level.nextNode = 0;
            m_variables[level.loop->id] += level.loop->step;
        } else {
            m_stack.pop_back();
        }
    }
    return nullptr;
}

std::int64_t Cursor::seek(std::int64_t position, const WorkCounter& counter)
{
    m_stack = {{.block = m_body}};
    // Where counts were sampled, a block may turn out shorter than estimated. Continuing from its
    // end is then the best approximation.
    while (m_stack.back().nextNode < m_stack.back().block->size()) {
        Level& level = m_stack.back();
        const Node& node = (*level.block)[level.nextNode];
        const std::int64_t accesses = counter.of(node, m_variables).accesses;
        if (position < accesses && node.as<Statement>())
            return position;
        ++level.nextNode;
        if (position >= accesses) {
            position -= accesses;
            continue;
        }
        std::int64_t iteration = 0;
        const auto skip = [&](std::int64_t first, std::int64_t count, const Work& each) {
            const std::int64_t passed =
                each.accesses == 0 ? count : std::min(count, position / each.accesses);
            position -= passed * each.accesses;
            iteration = first + passed;
            return passed == count;
        };
        if (const auto* loop = node.as<Loop>())
            counter.forEachStretch(*loop, m_variables, skip);
        enter(node, iteration);
    }
    return 0;
}

} // namespace tilescope::inline analysis
