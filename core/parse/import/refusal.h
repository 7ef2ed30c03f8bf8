#pragma once

#include "core/parse/import/unit.h"

namespace tilescope::inline parse::c {

/// Thrown where the translation would not mean what the C file means. app/document turns each
/// `reason` into a message.
struct Refusal {
    std::string reason;
    std::string name; ///< Of the function, the variable or the type that is to blame.
    Extent place;
};

[[noreturn]] inline void refuse(std::string reason, std::string name, Extent place)
{
    throw Refusal{std::move(reason), std::move(name), std::move(place)};
}

} // namespace tilescope::inline parse::c
