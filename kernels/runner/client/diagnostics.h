#pragma once

#include "core/base/message.h"
#include "core/model/measured/capabilities.h"

namespace tilescope::inline runner::inline client {

/// What a computer can run, in the user's terms, and how to get the rest.
struct Diagnostics {
    struct Item {
        std::string key; ///< For JSON: "compiler", "nvrtc".
        Message name;
        bool isFound = false;
        std::string detail;      ///< Its version, or the system's error message.
        Message remedy;          ///< What to do if it is missing.
        bool isUnusable = false; ///< It does not count as found, since it does not suit the GPU.

        /// "found", "missing" or "unusable".
        [[nodiscard]] Message state() const;
        /// The detail and the remedy as one message.
        [[nodiscard]] Message finding() const;
    };

    Message headline;
    Message computer;
    bool runsCpu = false;
    bool runsGpu = false;
    std::vector<Item> items;
};

[[nodiscard]] Diagnostics diagnosticsOf(const Capabilities& capabilities);

} // namespace tilescope::inline runner::inline client
