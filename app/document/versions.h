#pragma once

#include "core/experiment/version.h"

#include <QObject>

namespace tilescope::inline document {

class Document;

/// A document's versions. The kept ones are in its annotations, and so are saved with it. Each real
/// run is noted in the version that it ran, kept or not.
class Versions : public QObject {
    Q_OBJECT
public:
    explicit Versions(Document& document);

    [[nodiscard]] const std::vector<Version>& kept() const;
    /// The kept versions, and then the latest runs of others, which have no name.
    [[nodiscard]] std::vector<Version> known() const;
    /// The kept version that the editor holds, or null.
    [[nodiscard]] const Version* current() const;
    /// "Version 3": the name that `keep` gives if it gets none.
    [[nodiscard]] std::string nextName() const;

    /// Keeps an experiment with its runs so far, unless it is kept already.
    [[nodiscard]] Result<void> keep(const Experiment& experiment, const std::string& name = {});
    /// Keeps what the editor holds if it has run and other versions are kept, so that a saved file
    /// has every time that their table compares.
    void keepCurrentRun();
    [[nodiscard]] Result<void> rename(const std::string& name, const std::string& newName);
    /// Puts the version in the editor, as one edit. Text there that no version has is kept first.
    void open(const Version& version);
    /// Deletes a kept version, as a step that can be undone, or forgets a run that is not kept.
    void remove(const Version& version);
    /// The others are compared with the first.
    void moveToFront(const std::string& name);

signals:
    /// What `known` or `current` gives may have changed.
    void changed();

private:
    friend class VersionRemoval;

    void change(const std::function<void(std::vector<Version>&)>& edit);
    void noteRun(const Trial& trial);
    void noteUnkept(const Version& version);
    void followEdit();
    [[nodiscard]] Result<void> checkName(const std::string& name) const;

    Document& m_document;
    std::vector<Version> m_unkept; ///< Oldest first.
    std::string m_program;         ///< As it was before the latest edit.
};

} // namespace tilescope::inline document
