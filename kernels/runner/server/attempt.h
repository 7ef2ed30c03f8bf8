#pragma once

#include "core/base/os/process.h"
#include "core/base/os/process_tree.h"
#include "kernels/runner/protocol.h"

#include <functional>
#include <tl/expected.hpp>

namespace tilescope::inline runner::inline server {

/// The runner's `Result`. It carries no message for users: the client words and translates those.
template <typename Value>
using Attempt = tl::expected<Value, Fault>;

[[nodiscard]] inline tl::unexpected<Fault> faultOf(Fault::Kind kind, std::string detail = {})
{
    return tl::unexpected(Fault{kind, std::move(detail)});
}

/// Passes on the fault of an attempt that failed.
template <typename Value>
[[nodiscard]] tl::unexpected<Fault> faultOf(const Attempt<Value>& attempt)
{
    return tl::unexpected(attempt.error());
}

/// For a process that ended before it had answered.
[[nodiscard]] inline Fault crashOf(const os::ProcessExit& exit)
{
    return {.kind = Fault::Kind::Crash,
            .detail = exit.signal != 0 ? os::signalDescription(exit.signal) : "it gave up",
            .value = exit.signal};
}

/// Tells the client which stage begins.
using Announce = std::function<void(Status::Stage)>;

} // namespace tilescope::inline runner::inline server
