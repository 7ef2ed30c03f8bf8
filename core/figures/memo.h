#pragma once

#include "core/base/diagnostic.h"

#include <algorithm>
#include <any>
#include <deque>

namespace tilescope::inline figures {

/// Recent results, so that figures share one count and a slider does not redo what it leaves
/// unchanged. One thread uses it at a time.
class Memo {
public:
    /// The `Value` kept under `key` or, if there is none, what `make` gives. Failures are not kept.
    template <typename Value, typename Make>
    [[nodiscard]] Result<Value> recall(const std::string& key, const Make& make)
    {
        if (const auto* kept = find<Value>(key))
            return *kept;
        Result<Value> made = make();
        if (made) {
            m_entries.emplace_front(key, *made);
            m_entries.resize(std::min(m_entries.size(), kMostEntries));
        }
        return made;
    }

    /// Null if there is none. It lasts until the next `recall`.
    template <typename Value>
    [[nodiscard]] const Value* find(const std::string& key) const
    {
        const auto found = std::ranges::find(m_entries, key, &Entry::first);
        return found == m_entries.end() ? nullptr : std::any_cast<Value>(&found->second);
    }

private:
    using Entry = std::pair<std::string, std::any>;
    static constexpr std::size_t kMostEntries = 256;

    std::deque<Entry> m_entries;
};

} // namespace tilescope::inline figures
