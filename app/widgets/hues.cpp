#include "app/widgets/hues.h"

#include "core/ir/walk.h"

#include <set>

namespace tilescope::inline widgets {
namespace {

/// The one array in global memory from which the user's own statements fill a shared array.
std::optional<ArrayId> sourceOfSharedArray(const Nest& nest, ArrayId shared)
{
    if (nest.arrays[shared].space != Space::Shared || nest.arrays[shared].isScalar())
        return std::nullopt;
    std::set<ArrayId> sources;
    forEach<Statement>(nest.body, [&](const Statement& statement) {
        if (statement.target.array != shared)
            return;
        for (const Access& read : accessesOf(statement.value))
            if (nest.arrays[read.reference->array].space == Space::Memory &&
                !nest.arrays[read.reference->array].isLocal)
                sources.insert(read.reference->array);
    });
    return sources.size() == 1 ? std::optional(*sources.begin()) : std::nullopt;
}

} // namespace

Hues::Hues(const Nest& nest)
{
    int next = 0;
    std::map<ArrayId, ArrayId> sources;
    for (ArrayId id = 0; id < std::ssize(nest.arrays); ++id) {
        const Array& array = nest.arrays[id];
        if (const auto source = array.copyOf ? array.copyOf : sourceOfSharedArray(nest, id))
            sources[id] = *source;
        m_byId.push_back(array.isScalar() || sources.contains(id) ? kNone : next++);
    }
    for (const auto& [buffer, source] : sources)
        m_byId[buffer] = of(source);
    for (ArrayId id = 0; id < std::ssize(nest.arrays); ++id)
        m_byName.emplace(nest.arrays[id].name, m_byId[id]);
}

int Hues::of(ArrayId array) const
{
    return array >= 0 && array < std::ssize(m_byId) ? m_byId[array] : kNone;
}

int Hues::of(std::string_view name) const
{
    const auto found = m_byName.find(name);
    return found == m_byName.end() ? kNone : found->second;
}

} // namespace tilescope::inline widgets
