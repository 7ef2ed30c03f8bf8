#pragma once

#include "core/parse/import/cursors.h"

namespace tilescope::inline parse::c {

/// Something to tell the user. app/document has a message for each `reason`.
struct Remark {
    std::string reason;
    std::string name; ///< Of the function, the variable or the type that it is about.
    Extent place;
};

/// Thrown where the printed program would not mean what the file means.
struct Refusal : Remark {};

[[noreturn]] inline void refuse(std::string reason, std::string name, Extent place)
{
    throw Refusal{{std::move(reason), std::move(name), std::move(place)}};
}

} // namespace tilescope::inline parse::c
