#include "core/base/yaml/version.h"

namespace tilescope::inline base::inline yaml {
namespace {

constexpr std::int64_t kFormatVersion = 1;

} // namespace

Result<void> checkVersion(const Yaml& value)
{
    const Result<std::int64_t> version = readInteger(value, 1, std::numeric_limits<int>::max());
    if (version && *version > kFormatVersion)
        return badInput(value.span,
                        msg("This file has format %1, and this Tilescope reads only format %2.",
                            *version, kFormatVersion),
                        msg("Install a newer Tilescope."));
    return version ? Result<void>() : failureOf(version);
}

Key versionKey(std::string name)
{
    return {std::move(name), checkVersion,
            [] { return yamlScalar(std::to_string(kFormatVersion)); }};
}

} // namespace tilescope::inline base::inline yaml
