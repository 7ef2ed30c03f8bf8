#include "core/schedule/step.h"

#include <algorithm>

namespace tilescope::inline schedule {

Objection objectionOf(Message message, Message hint, std::optional<Witness> witness)
{
    return {refusal({}, std::move(message), std::move(hint)).value(), std::move(witness)};
}

void addNote(Applied& applied, Message note)
{
    if (std::ranges::count(applied.notes, note.text(), &Message::text) == 0)
        applied.notes.push_back(std::move(note));
}

Message roundingNote()
{
    return msg("Rounding changes, since the terms are added in another order.");
}

} // namespace tilescope::inline schedule
