#include "core/experiment/annotations.h"

namespace tilescope::inline experiment {

SharedAnnotations::SharedAnnotations(Annotations annotations)
    : m_value(std::make_shared<const Annotations>(std::move(annotations)))
{
}

const Annotations& SharedAnnotations::operator*() const
{
    static const Annotations kNone;
    return m_value ? *m_value : kNone;
}

bool SharedAnnotations::operator==(const SharedAnnotations& other) const
{
    return m_value == other.m_value || **this == *other;
}

} // namespace tilescope::inline experiment
