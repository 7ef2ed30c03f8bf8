#include "core/ir/nest.h"

namespace tilescope::inline ir {

struct Setup::Shared {
    Nest nest;
};

Setup::Setup(Nest nest) : m_shared(std::make_shared<Shared>(Shared{std::move(nest)})) {}

const Nest* Setup::nest() const
{
    return m_shared ? &m_shared->nest : nullptr;
}

bool Setup::operator==(const Setup& other) const
{
    return m_shared == other.m_shared || (m_shared && other.m_shared && *nest() == *other.nest());
}

} // namespace tilescope::inline ir
