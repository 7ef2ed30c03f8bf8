#pragma once

#include "core/analysis/address_trace.h"
#include "core/base/progress.h"

#include <filesystem>

namespace tilescope::inline analysis {

/// The format that the path's suffix stands for: .trace for Lackey, and .din for Dinero.
[[nodiscard]] std::optional<TraceFormat> traceFormatOf(const std::filesystem::path& path);

/// Reads a trace (docs/traces.md) a piece at a time. A bad line's span counts in
/// `Span::Text::File`.
[[nodiscard]] Result<AddressTrace> readAddressTrace(const std::filesystem::path& path,
                                                    const Progress& progress = {});
[[nodiscard]] Result<AddressTrace> parseAddressTrace(std::string_view text, TraceFormat format);

/// A record as the trace's format spells it: " L 7ff000398,4" or "0 7ff000398".
[[nodiscard]] std::string recordText(const AddressTrace& trace, std::int64_t record);

} // namespace tilescope::inline analysis
