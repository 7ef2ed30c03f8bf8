#include "app/document/versions.h"

#include "app/document/document.h"
#include "app/document/runs.h"
#include "core/base/text.h"
#include "core/experiment/annotations.h"

namespace tilescope::inline document {

static_assert(Document::kAssumedSize == kAssumedSize);

/// Between an undo and a redo the version may be renamed or run, so each redo looks for it afresh.
class VersionRemoval : public QUndoCommand {
public:
    VersionRemoval(Versions& versions, Version version)
        : QUndoCommand(Versions::tr("Delete %1").arg(QString::fromStdString(version.name))),
          m_versions(versions),
          m_version(std::move(version))
    {
    }

    void redo() override
    {
        const std::vector<Version>& kept = m_versions.kept();
        auto found = std::ranges::find(kept, m_version);
        if (found == kept.end())
            found = std::ranges::find_if(kept, [this](const Version& own) {
                return isSameVersion(own.experiment, m_version.experiment);
            });
        m_place = found - kept.begin();
        if (found == kept.end())
            return;
        m_version = *found;
        // The editor's own row goes on showing its runs.
        if (isSameRun(m_version.experiment, m_versions.m_document.experiment()))
            m_versions.noteUnkept(m_version);
        m_versions.change([this](std::vector<Version>& all) { all.erase(all.begin() + m_place); });
    }

    void undo() override
    {
        if (!m_versions.checkName(m_version.name))
            m_version.name = m_versions.nextName();
        std::erase_if(m_versions.m_unkept, [this](const Version& own) {
            if (!isSameRun(own.experiment, m_version.experiment))
                return false;
            for (const KeptRun& run : own.runs)
                m_version.addRun(run);
            return true;
        });
        m_versions.change([this](std::vector<Version>& all) {
            all.insert(all.begin() + std::min(m_place, std::ssize(all)), m_version);
        });
    }

private:
    Versions& m_versions;
    Version m_version;
    std::ptrdiff_t m_place = 0;
};

Versions::Versions(Document& document) : QObject(&document), m_document(document)
{
    connect(&document, &Document::wasReset, this, [this] {
        m_unkept.clear();
        m_program = m_document.experiment().program;
    });
    connect(&document, &Document::experimentChanged, this, &Versions::followEdit);
    connect(&document, &Document::annotationsChanged, this, &Versions::changed);
    connect(&document.runs(), &Runs::trialAdded, this, &Versions::noteRun);
    connect(&document.runs(), &Runs::trialsChanged, this, [this] {
        if (!m_document.runs().trials().empty())
            return;
        m_unkept.clear();
        emit changed();
    });
}

const std::vector<Version>& Versions::kept() const
{
    return m_document.annotations().versions;
}

std::vector<Version> Versions::known() const
{
    std::vector<Version> all = kept();
    all.insert(all.end(), m_unkept.begin(), m_unkept.end());
    return all;
}

const Version* Versions::current() const
{
    const auto found = std::ranges::find_if(kept(), [this](const Version& version) {
        return isSameVersion(version.experiment, m_document.experiment());
    });
    return found == kept().end() ? nullptr : &*found;
}

std::string Versions::nextName() const
{
    for (std::size_t number = kept().size() + 1;; ++number)
        if (std::string name = tr("Version %1").arg(number).toStdString(); checkName(name))
            return name;
}

Result<void> Versions::checkName(const std::string& name) const
{
    if (name.empty())
        return badInput({}, msg("A version needs a name."));
    if (std::ranges::count(kept(), name, &Version::name) > 0)
        return badInput({}, msg("Another version is already called %1.", name),
                        msg("Give each a name of its own."));
    return {};
}

Result<void> Versions::keep(const Experiment& experiment, const std::string& name)
{
    Version added = versionOf(experiment);
    for (const Version& version : known()) {
        if (!version.name.empty() && isSameVersion(version.experiment, experiment))
            return refusal({}, msg("This version is already kept, as %1.", version.name));
        if (isSameRun(version.experiment, experiment))
            for (const KeptRun& run : version.runs)
                added.addRun(run);
    }
    added.name = trimmedText(name).empty() ? nextName() : trimmedText(name);
    return checkName(added.name).and_then([&] { return checkRoomFor(added, kept()); }).map([&] {
        std::erase_if(m_unkept, [&](const Version& version) {
            return isSameRun(version.experiment, added.experiment);
        });
        change([&](std::vector<Version>& all) { all.push_back(added); });
    });
}

void Versions::keepCurrentRun()
{
    const Experiment& now = m_document.experiment();
    const auto isOfNow = [&](const Version& own) { return isSameRun(own.experiment, now); };
    if (!kept().empty() && std::ranges::any_of(m_unkept, isOfNow))
        std::ignore = keep(now);
}

Result<void> Versions::rename(const std::string& name, const std::string& newName)
{
    const std::string wanted = trimmedText(newName);
    if (wanted == name)
        return {};
    return checkName(wanted).map([&] {
        change([&](std::vector<Version>& all) {
            if (const auto found = std::ranges::find(all, name, &Version::name); found != all.end())
                found->name = wanted;
        });
    });
}

void Versions::open(const Version& version)
{
    const Experiment& now = m_document.experiment();
    Experiment opened = now;
    changeToVersion(opened, version);
    const auto hasThisText = [&](const Version& own) { return hasSameText(own.experiment, now); };
    // If there is no room for it, Undo still brings it back.
    if (!hasThisText(version) && std::ranges::none_of(kept(), hasThisText))
        std::ignore = keep(now);
    m_document.edit(tr("Open a version"), [&](Experiment& experiment) { experiment = opened; });
}

void Versions::remove(const Version& version)
{
    if (!version.name.empty())
        return m_document.history().push(new VersionRemoval(*this, version));
    std::erase(m_unkept, version);
    emit changed();
}

void Versions::moveToFront(const std::string& name)
{
    change([&](std::vector<Version>& all) {
        std::ranges::stable_partition(all, [&](const Version& own) { return own.name == name; });
    });
}

void Versions::change(const std::function<void(std::vector<Version>&)>& edit)
{
    Annotations annotations = m_document.annotations();
    edit(annotations.versions);
    m_document.setAnnotations(std::move(annotations));
}

void Versions::noteRun(const Trial& trial)
{
    const KeptRun run = keptRunOf(trial, m_document.runs().options());
    Version ran = versionOf(trial.study->experiment);
    const auto isRan = [&](const Version& own) {
        return isSameRun(own.experiment, ran.experiment);
    };
    if (std::ranges::none_of(kept(), isRan)) {
        ran.addRun(run);
        noteUnkept(ran);
        emit changed();
        return;
    }
    change([&](std::vector<Version>& all) {
        // A window that takes over from another adds the same trials again.
        for (Version& version : all)
            if (isRan(version) &&
                std::ranges::count(version.runs, run.medianMs, &KeptRun::medianMs) == 0)
                version.addRun(run);
    });
}

void Versions::noteUnkept(const Version& version)
{
    constexpr std::size_t kMostUnkept = 8;
    Version noted{.experiment = version.experiment};
    std::erase_if(m_unkept, [&](const Version& old) {
        const bool isSame = isSameRun(old.experiment, version.experiment);
        if (isSame)
            noted.runs = old.runs;
        return isSame;
    });
    for (const KeptRun& run : version.runs)
        noted.addRun(run);
    if (m_unkept.size() >= kMostUnkept)
        m_unkept.erase(m_unkept.begin());
    if (!noted.runs.empty())
        m_unkept.push_back(std::move(noted));
}

/// When a program that has run gives way to another, its latest run is kept, so that it is saved.
/// That is not done while every edit is run, since each keystroke would make a version.
void Versions::followEdit()
{
    const std::string before = std::exchange(m_program, m_document.experiment().program);
    const auto ranIt = [&](const Version& own) {
        return own.experiment.program == before && !own.runs.empty();
    };
    const auto latest = std::find_if(m_unkept.rbegin(), m_unkept.rend(), ranIt);
    if (before != m_program && latest != m_unkept.rend() && !m_document.runs().wasAutomatic() &&
        std::ranges::none_of(kept(), ranIt))
        std::ignore = keep(Experiment(latest->experiment));
    emit changed();
}

} // namespace tilescope::inline document
