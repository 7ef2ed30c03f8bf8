#include "core/search/plans/schedule_text.h"

#include "core/base/text.h"
#include "core/ir/walk.h"

#include <algorithm>
#include <fmt/format.h>
#include <set>

namespace tilescope::inline search::inline plans {
namespace {

class ScheduleWriter {
public:
    ScheduleWriter(const Mapping& mapping, const Nest& nest, const Accelerator& machine)
        : m_mapping(mapping), m_machine(machine), m_names(mapping.loops.size())
    {
        forEach<Loop>(nest.body, [&](const Loop& loop) {
            m_dimensions.push_back(loop.name);
            m_taken.insert(loop.name);
        });
        for (const Array& array : nest.arrays)
            m_taken.insert(array.name);
    }

    std::string write()
    {
        std::vector<std::string> order;
        for (int dimension = 0; dimension < std::ssize(m_dimensions); ++dimension) {
            if (m_mapping.workload->sizes[dimension] == 1)
                order.push_back(m_dimensions[dimension]);
            else
                writeSplits(dimension);
        }
        order.insert(order.end(), m_names.begin(), m_names.end());
        if (order.size() > 1)
            m_text += "reorder " + joined(order, " ") + "\n";
        writeBindings();
        for (int level = m_mapping.levelCount() - 2; level >= 0; --level)
            writeStages(level);
        return m_text;
    }

private:
    std::string freshName(std::string name)
    {
        while (!m_taken.insert(name).second)
            name += '_';
        return name;
    }

    /// Splits a dimension into its loops, numbered from the statement outwards: k2, k1, k0.
    void writeSplits(int dimension)
    {
        std::vector<int> loops;
        for (int loop = 0; loop < std::ssize(m_mapping.loops); ++loop) {
            if (m_mapping.loops[loop].dimension == dimension)
                loops.push_back(loop);
        }
        const std::string& base = m_dimensions[dimension];
        std::string rest = base;
        for (std::size_t at = 0; at + 1 < loops.size(); ++at) {
            const std::size_t number = loops.size() - 1 - at;
            m_names[loops[at]] = freshName(base + std::to_string(number));
            const std::string inner =
                freshName(number == 1 ? base + "0" : fmt::format("{}{}r", base, number));
            m_text += fmt::format("split {} {} {} {}\n", rest, m_mapping.loops[loops[at]].stride,
                                  m_names[loops[at]], inner);
            rest = inner;
        }
        m_names[loops.back()] = rest;
    }

    void writeBindings()
    {
        const bool isOnlyArray =
            std::ranges::count_if(m_machine.levels, &BufferLevel::fansOut) == 1;
        for (std::size_t loop = 0; loop < m_names.size(); ++loop) {
            const MappedLoop& mapped = m_mapping.loops[loop];
            if (mapped.isSpatial())
                m_text += fmt::format("bind {} {}.{}\n", m_names[loop],
                                      isOnlyArray ? "pe" : m_machine.levels[mapped.fanout].name,
                                      mapped.axis == 0 ? 'x' : 'y');
        }
    }

    void writeStages(int level)
    {
        std::vector<std::string> arrays;
        int depth = 0;
        for (int operand = 0; operand < std::ssize(m_mapping.workload->operands); ++operand) {
            if (m_mapping.keeps(level, operand)) {
                arrays.push_back(m_mapping.workload->operands[operand].name);
                depth = m_mapping.depths[level][operand];
            }
        }
        if (!arrays.empty())
            m_text +=
                fmt::format("stage {} at {} in {}\n", joined(arrays, " "),
                            depth == 0 ? "root" : m_names[depth - 1], m_machine.levels[level].name);
    }

    const Mapping& m_mapping;
    const Accelerator& m_machine;
    std::vector<std::string> m_dimensions;
    std::vector<std::string> m_names; ///< The name of each loop of the mapping.
    std::set<std::string> m_taken;
    std::string m_text;
};

} // namespace

std::string scheduleText(const Mapping& mapping, const Nest& nest, const Accelerator& machine)
{
    return ScheduleWriter(mapping, nest, machine).write();
}

} // namespace tilescope::inline search::inline plans
