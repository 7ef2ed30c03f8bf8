#include "core/base/yaml/yaml.h"

#include <algorithm>

namespace tilescope::inline base::inline yaml {
namespace {

bool isSame(const Yaml& a, const Yaml& b)
{
    return inlineText(a) == inlineText(b);
}

/// Collects replacements of stretches of the source, then makes them all.
class Patcher {
public:
    explicit Patcher(const YamlFile& file) : m_source(file.source), m_isJson(file.root.isInline) {}

    /// `written` is the file's own spelling of `before`.
    void change(const Yaml& written, const Yaml& before, const Yaml& after, bool isInBraces)
    {
        if (isSame(before, after))
            return;
        const bool isAlike = written.kind == after.kind && before.kind == after.kind;
        if (isAlike && after.kind == Yaml::Kind::Map && canChangeEntries(written, after))
            changeEntries(written, before, after);
        else if (isAlike && after.kind == Yaml::Kind::List &&
                 written.items.size() == after.items.size() &&
                 before.items.size() == after.items.size())
            changeItems(written, before, after);
        else if (isInBraces && written.kind != Yaml::Kind::Empty)
            m_edits.push_back({written.begin, written.end, inlineText(after, m_isJson)});
        else
            replaceAfterKey(written, after);
    }

    std::string result()
    {
        std::ranges::stable_sort(m_edits, {}, &Edit::begin);
        std::string text;
        std::size_t copied = 0;
        for (const Edit& edit : m_edits) {
            if (edit.begin > copied)
                text += m_source.substr(copied, edit.begin - copied);
            text += edit.text;
            copied = std::max(copied, edit.end);
        }
        return text += m_source.substr(std::min(copied, m_source.size()));
    }

private:
    struct Edit {
        std::size_t begin = 0;
        std::size_t end = 0;
        std::string text;
    };

    /// Inside braces, removing a key would leave its comma, so the whole map is rewritten.
    static bool canChangeEntries(const Yaml& written, const Yaml& after)
    {
        const auto stays = [&](const Yaml& entry) { return after.find(entry.key) != nullptr; };
        return !written.items.empty() &&
               (!written.isInline || std::ranges::all_of(written.items, stays));
    }

    void changeItems(const Yaml& written, const Yaml& before, const Yaml& after)
    {
        for (std::size_t at = 0; at < after.items.size(); ++at)
            change(written.items[at], before.items[at], after.items[at], true);
    }

    void changeEntries(const Yaml& written, const Yaml& before, const Yaml& after)
    {
        for (const Yaml& entry : written.items) {
            const Yaml* old = before.find(entry.key);
            if (const Yaml* wanted = after.find(entry.key))
                change(entry, old != nullptr ? *old : Yaml(), *wanted, written.isInline);
            else if (old != nullptr)
                m_edits.push_back({lineBegin(entry.keyBegin), lineEnd(entry.end) + 1, ""});
        }
        for (const Yaml& entry : after.items) {
            const Yaml* old = before.find(entry.key);
            if (written.find(entry.key) == nullptr && (old == nullptr || !isSame(*old, entry)))
                append(written, entry);
        }
    }

    void append(const Yaml& map, const Yaml& entry)
    {
        const Yaml& last = map.items.back();
        if (map.isInline) {
            m_edits.push_back({last.end, last.end,
                               ", " + inlineText(yamlScalar(entry.key), m_isJson) + ": " +
                                   inlineText(entry, m_isJson)});
            return;
        }
        const int indent = last.keySpan.column - 1;
        const std::size_t at = lineEnd(last.end) + 1;
        m_edits.push_back(
            {at, at, std::string(indent, ' ') + entry.key + ":" + valueText(entry, indent) + '\n'});
    }

    /// A comment on the key's line stays there.
    void replaceAfterKey(const Yaml& written, const Yaml& after)
    {
        const std::size_t begin = m_source.find(':', written.keyBegin) + 1;
        const std::size_t keyLineEnd = lineEnd(begin);
        const std::size_t end = std::max(written.end, keyLineEnd);
        const std::size_t tail = written.end <= keyLineEnd ? written.end : begin;
        std::string text = valueText(after, written.keySpan.column - 1);
        if (const std::size_t hash = m_source.find(" #", tail); hash < keyLineEnd) {
            const std::size_t comment = m_source.find_last_not_of(' ', hash) + 1;
            text.insert(std::min(text.find('\n'), text.size()),
                        m_source.substr(comment, keyLineEnd - comment));
        }
        m_edits.push_back({begin, end, std::move(text)});
    }

    [[nodiscard]] std::size_t lineBegin(std::size_t at) const
    {
        return m_source.rfind('\n', at) + 1;
    }

    [[nodiscard]] std::size_t lineEnd(std::size_t at) const
    {
        return std::min(m_source.find('\n', at), m_source.size() - 1);
    }

    std::string_view m_source;
    bool m_isJson;
    std::vector<Edit> m_edits;
};

} // namespace

std::string patchedText(const YamlFile& file, const Yaml& before, const Yaml& after)
{
    Patcher patcher(file);
    patcher.change(file.root, before, after, true);
    return patcher.result();
}

} // namespace tilescope::inline base::inline yaml
