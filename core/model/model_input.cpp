#include "core/model/model_input.h"

#include "core/analysis/address_trace.h"
#include "core/ir/walk.h"

namespace tilescope::inline model {

Nest withoutSpans(Nest nest)
{
    const auto clear = [](auto& part) { part.span = {}; };
    for (Array& array : nest.arrays)
        clear(array);
    forEach<Loop>(nest.body, clear);
    forEach<If>(nest.body, clear);
    forEach<Barrier>(nest.body, clear);
    forEach<Jump>(nest.body, clear);
    forEach<Statement>(nest.body, clear);
    forEachExpr(nest.body, clear);
    return nest;
}

std::uint64_t ModelInput::traceHash() const
{
    return trace ? trace->trace().hash() : 0;
}

} // namespace tilescope::inline model
