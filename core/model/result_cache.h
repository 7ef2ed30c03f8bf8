#pragma once

#include "core/base/diagnostic.h"
#include "core/base/progress.h"

#include <atomic>
#include <condition_variable>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <typeindex>

namespace tilescope::inline model {

/// Recent results of any type, each under a key that has `==`. Any number of threads may use it at
/// once. For each pair of key and value types, it keeps the entries that were used last.
class ResultCache {
public:
    static constexpr std::size_t kMostEntriesOfAType = 256;

    /// The value under `key`. If there is none, it is what `compute(progress)` returns, and other
    /// threads that ask meanwhile wait for it. A failure is not kept, nor is the result of work
    /// that was told to stop; then a waiting thread computes the value itself.
    template <typename Value, typename Key, typename Compute>
    [[nodiscard]] Result<Value> get(Key key, const Progress& progress, const Compute& compute)
    {
        const auto fresh = std::make_shared<TypedEntry<Key, Value>>(std::move(key));
        const Result<std::shared_ptr<Entry>> entry =
            obtain(fresh, progress, [&](const Progress& watched) -> Result<void> {
                Result<Value> value = compute(watched);
                if (!value)
                    return failureOf(value);
                fresh->value.emplace(std::move(*value));
                return {};
            });
        if (!entry)
            return failureOf(entry);
        return *static_cast<const TypedEntry<Key, Value>&>(**entry).value;
    }

    /// The value under `key`, if it is complete. It never waits.
    template <typename Value, typename Key>
    [[nodiscard]] std::optional<Value> find(Key key)
    {
        const TypedEntry<Key, Value> wanted(std::move(key));
        const std::scoped_lock lock(m_mutex);
        const std::shared_ptr<Entry> entry = lookUp(wanted);
        if (!entry || !entry->isComplete)
            return std::nullopt;
        return static_cast<const TypedEntry<Key, Value>&>(*entry).value;
    }

    /// How many computations it has started.
    [[nodiscard]] std::int64_t computationCount() const { return m_computationCount; }

private:
    struct Entry {
        virtual ~Entry() = default;
        /// The other entry has the same type.
        [[nodiscard]] virtual bool hasKeyOf(const Entry& other) const = 0;

        bool isComplete = false; ///< Guarded by the mutex. Once it is true, the value is constant.
        std::atomic<double> fraction = 0;
        /// Grows as the computation enters and leaves `Progress::proceed`, so it is odd in there.
        std::atomic<std::uint64_t> reportCount = 0;
    };

    template <typename Key, typename Value>
    struct TypedEntry final : Entry {
        explicit TypedEntry(Key own) : key(std::move(own)) {}
        [[nodiscard]] bool hasKeyOf(const Entry& other) const override
        {
            return key == static_cast<const TypedEntry&>(other).key;
        }

        Key key;
        std::optional<Value> value;
    };

    using Entries = std::list<std::shared_ptr<Entry>>; ///< The most recently used is first.
    using Fill = std::function<Result<void>(const Progress&)>;

    /// A complete entry with the key of `fresh`, or else `fresh` itself after `fill` has run.
    [[nodiscard]] Result<std::shared_ptr<Entry>> obtain(const std::shared_ptr<Entry>& fresh,
                                                        const Progress& progress, const Fill& fill);
    [[nodiscard]] Result<void> complete(const std::shared_ptr<Entry>& entry,
                                        const Progress& progress, const Fill& fill);
    // The caller of these two holds the mutex.
    [[nodiscard]] Entries& entriesLike(const Entry& entry) { return m_entries[typeid(entry)]; }
    [[nodiscard]] std::shared_ptr<Entry> lookUp(const Entry& wanted);

    std::mutex m_mutex;
    std::condition_variable m_computationEnded;
    std::map<std::type_index, Entries> m_entries;
    std::atomic<std::int64_t> m_computationCount = 0;
};

} // namespace tilescope::inline model
