#include "core/experiment/examples.h"

#include "core/base/resources.h"
#include "core/base/yaml/yaml.h"

#include <algorithm>
#include <filesystem>

namespace tilescope::inline experiment {

std::vector<Example> examples()
{
    std::vector<Example> found;
    for (const auto& [path, text] : resources()) {
        if (!path.starts_with("examples/") || !path.ends_with(".tile"))
            continue;
        const std::string name = std::filesystem::path(path).stem();
        const Result<YamlFile> file = parseYaml(text);
        const Yaml* title = file ? file->root.find("title") : nullptr;
        found.push_back({name, title != nullptr ? title->text : name, text});
    }
    const std::string_view order = resources().at("examples/order.txt");
    std::ranges::stable_sort(
        found, {}, [&](const Example& example) { return order.find('\n' + example.name + '\n'); });
    return found;
}

std::optional<std::string_view> exampleText(std::string_view name)
{
    const auto found = resources().find("examples/" + std::string(name) + ".tile");
    return found == resources().end() ? std::nullopt : std::optional(found->second);
}

} // namespace tilescope::inline experiment
