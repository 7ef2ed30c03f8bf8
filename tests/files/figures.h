#pragma once

#include "core/figures/catalogue.h"
#include "tests/support/test.h"

namespace tilescope {

inline Figure figureNamed(const char* name, const Study& study,
                          const std::vector<Trial>& trials = {}, Effort effort = Effort::Exact)
{
    return must(makeFigure(*findFigure(name), {study, trials, effort, {}}));
}

} // namespace tilescope
