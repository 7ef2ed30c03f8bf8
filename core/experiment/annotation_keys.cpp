#include "core/experiment/annotation_keys.h"

#include "core/experiment/experiment_keys.h"
#include "core/machine/presets.h"

#include <algorithm>

namespace tilescope::inline experiment {
namespace {

/// A list of maps. `keysOf` ties an item to its keys, and those with their default are not written.
template <typename Item, typename KeysOf>
Key listKey(const std::string& name, std::vector<Item>& items, const KeysOf& keysOf)
{
    const auto read = [&items, keysOf](const Yaml& list) -> Result<void> {
        if (list.kind != Yaml::Kind::List)
            return badInput(list.span, msg("%1 must be a list.", code(list.key)),
                            msg("Start each item with %1.", code("- ")));
        for (const Yaml& map : list.items)
            if (Result<void> done = readKeys(map, keysOf(items.emplace_back())); !done)
                return done;
        return {};
    };
    const auto write = [&items, keysOf] {
        Yaml list{.kind = items.empty() ? Yaml::Kind::Empty : Yaml::Kind::List};
        Item blank;
        for (Item& item : items)
            list.items.push_back(writeKeys(keysOf(item), keysOf(blank)));
        return list;
    };
    return {name, read, write};
}

Keys keysOfRun(KeptRun& run)
{
    Key sizes = parametersKey(run.sizes);
    sizes.name = "sizes";
    return {textKey("device", run.device),
            sizes,
            integerKey("threads", run.threads),
            flagKey("compiler_tries", run.letsCompilerTry),
            flagKey("recorded", run.isRecorded),
            choiceKey("verdict", run.verdict, {"correct", "wrong", "unverified"}),
            required(numberKey("ms", run.medianMs, 0)),
            numberKey("least_ms", run.leastMs, 0),
            numberKey("most_ms", run.mostMs, 0),
            numberKey("gflops", run.gflops, 0)};
}

Keys keysOfTitle(ChartTitle& title)
{
    return {textKey("chart", title.chart), textKey("axes", title.axes),
            required(textKey("text", title.text)), textKey("numbers", title.numbers)};
}

/// Gives what the file leaves out its default, and refuses a name that is used twice.
Result<void> completeVersions(const Yaml& list, std::vector<Version>& versions)
{
    for (std::size_t at = 0; at < versions.size(); ++at) {
        Version& version = versions[at];
        if (version.experiment.machine == MachineChoice())
            version.experiment.machine = {"host", hostMachine()};
        for (KeptRun& run : version.runs) {
            run.leastMs = run.leastMs > 0 ? std::min(run.leastMs, run.medianMs) : run.medianMs;
            run.mostMs = std::max(run.mostMs, run.medianMs);
        }
        const Span span = list.items[at].find("name")->span;
        if (version.name.empty())
            return badInput(span, msg("A version needs a name."));
        if (std::ranges::count(versions.begin(), versions.begin() + at, version.name,
                               &Version::name) > 0)
            return badInput(span, msg("Two versions are called %1.", code(version.name)),
                            msg("Give each a name of its own."));
    }
    return {};
}

} // namespace

Keys annotationKeys(Annotations& annotations, const YamlFile& file,
                    const std::filesystem::path& folder)
{
    const auto keysOfVersion = [&file, folder](Version& version) {
        Keys keys = experimentKeys(version.experiment, file, folder);
        std::erase_if(
            keys, [](const Key& key) { return key.name == "tilescope" || key.name == "title"; });
        keys.insert(keys.begin(), required(textKey("name", version.name)));
        keys.push_back(listKey("runs", version.runs, keysOfRun));
        return keys;
    };
    Key versions = listKey("versions", annotations.versions, keysOfVersion);
    versions.read = [read = versions.read, &annotations](const Yaml& list) {
        return read(list).and_then([&] { return completeVersions(list, annotations.versions); });
    };
    return {listKey("titles", annotations.chartTitles, keysOfTitle), versions};
}

} // namespace tilescope::inline experiment
