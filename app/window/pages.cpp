#include "app/window/pages.h"

#include "app/stage/movement_page.h"

namespace tilescope {
namespace {

template <typename Kind>
Page* make(Document& document)
{
    return new Kind(document);
}

bool always(const Study&)
{
    return true;
}

template <typename Hardware>
bool on(const Study& study)
{
    return study.machine.as<Hardware>() != nullptr;
}

} // namespace

std::vector<PageKind> pageKinds()
{
    return {
        {"movement", Page::tr("Movement"), always, make<MovementPage>},
    };
}

} // namespace tilescope
