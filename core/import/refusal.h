#pragma once

#include "core/import/unit.h"

namespace tilescope::c {

/// Thrown where the program would not mean what the C file means. app/import words each reason.
struct Refusal {
    std::string reason;
    std::string name; ///< Of the function, the variable or the type that is to blame.
    Extent place;
};

[[noreturn]] inline void refuse(std::string reason, std::string name, Extent place)
{
    throw Refusal{std::move(reason), std::move(name), std::move(place)};
}

} // namespace tilescope::c
