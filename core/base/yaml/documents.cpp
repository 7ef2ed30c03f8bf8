#include "core/base/yaml/documents.h"

#include "core/base/text.h"

#include <sstream>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

namespace tilescope::inline base::inline yaml {
namespace {

/// Keeps the offset of each document's start, and ignores the values.
struct DocumentStarts : YAML::EventHandler {
    std::vector<std::size_t> offsets;

    void OnDocumentStart(const YAML::Mark& mark) override { offsets.push_back(mark.pos); }
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark&, YAML::anchor_t) override {}
    void OnAlias(const YAML::Mark&, YAML::anchor_t) override {}
    void OnScalar(const YAML::Mark&, const std::string&, YAML::anchor_t,
                  const std::string&) override
    {
    }
    void OnSequenceStart(const YAML::Mark&, const std::string&, YAML::anchor_t,
                         YAML::EmitterStyle::value) override
    {
    }
    void OnSequenceEnd() override {}
    void OnMapStart(const YAML::Mark&, const std::string&, YAML::anchor_t,
                    YAML::EmitterStyle::value) override
    {
    }
    void OnMapEnd() override {}
};

bool holdsValue(const std::string& line)
{
    const std::string words = trimmedText(std::string_view(line).substr(0, line.find('#')));
    return !words.empty() && words != "---" && words != "...";
}

} // namespace

std::optional<std::size_t> secondDocumentIn(const std::string& source)
{
    std::istringstream stream(source);
    YAML::Parser parser(stream);
    DocumentStarts starts;
    try {
        if (parser.HandleNextDocument(starts))
            parser.HandleNextDocument(starts);
    } catch (const YAML::Exception&) {
        // What follows the first document need not be YAML at all.
        if (starts.offsets.size() < 2)
            throw;
    }
    if (starts.offsets.size() < 2)
        return std::nullopt;
    const std::size_t start = std::min(starts.offsets[1], source.size());
    const bool hasText =
        std::ranges::any_of(textLines(std::string_view(source).substr(start)), holdsValue);
    return hasText ? std::optional(start) : std::nullopt;
}

} // namespace tilescope::inline base::inline yaml
