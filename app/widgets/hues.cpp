#include "app/widgets/hues.h"

namespace tilescope::inline widgets {

Hues::Hues(const Nest& nest)
{
    int next = 0;
    for (const Array& array : nest.arrays) {
        if (array.copyOf)
            m_byId.push_back(of(*array.copyOf));
        else
            m_byId.push_back(array.isScalar() ? kNone : next++);
        m_byName.emplace(array.name, m_byId.back());
    }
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
