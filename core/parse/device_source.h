#pragma once

#include "core/parse/syntax.h"

namespace tilescope::inline parse {

/// How the entry `ts_written` calls a kernel.
struct DeviceCall {
    const syntax::Function* kernel = nullptr;
    std::string name;                    ///< With the template's arguments.
    std::vector<std::string> parameters; ///< The entry's own.
    std::vector<std::string> arguments;
    std::vector<std::int64_t> launchBounds;
};

/// The definition of a constant or a variable outside the functions. With nothing, the name keeps
/// the definition that the program has for it, if it has one.
using GlobalText = std::function<std::optional<std::string>(const std::string& name)>;

/// The text of `Launch::source`. It is printed from the tokens that the parser has read, so it
/// holds no directive, no string and no assembly code.
[[nodiscard]] std::string deviceSource(const syntax::Program& program, const DeviceCall& call,
                                       const GlobalText& globalText);

} // namespace tilescope::inline parse
