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
        return msg("Rounding changes, since the factors are multiplied in another order.");
    return msg("The values are compared in another order. That can matter only if one is NaN.");
}

} // namespace tilescope::inline schedule
