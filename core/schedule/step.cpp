#include "core/schedule/step.h"

#include <algorithm>

namespace tilescope::inline schedule {

LegalityViolation violationOf(Message message, Message hint, std::optional<Witness> witness)
{
    return {refusal({}, std::move(message), std::move(hint)).value(), std::move(witness)};
}

void addNote(Applied& applied, Message note)
{
    if (std::ranges::count(applied.notes, note.text(), &Message::text) == 0)
        applied.notes.push_back(std::move(note));
}

Message reorderingNote(ReductionKind kind)
{
    if (kind == ReductionKind::Sum)
        return msg("Rounding changes, since the terms are added in another order.");
    if (kind == ReductionKind::Product)
        return msg("The factors are multiplied in another order. Rounding changes, and a partial "
                   "product may overflow where the whole does not.");
    return msg("The values are compared in another order. That matters only for a NaN, or for the "
               "sign of a zero.");
}

} // namespace tilescope::inline schedule
