#include "app/widgets/file_reader.h"

namespace tilescope::inline widgets {

Result<void> checkOutputOfWindow(const QObject& part, const QString& path)
{
    const QObject* window = &part;
    while (window->parent() != nullptr)
        window = window->parent();
    QList<const QObject*> objects = window->findChildren<const QObject*>();
    objects << window;
    InputFiles inputs;
    for (const QObject* object : objects) {
        if (const auto* reader = dynamic_cast<const FileReader*>(object))
            std::ranges::copy(reader->inputFiles(), std::back_inserter(inputs));
    }
    return checkOutputFile(path.toStdString(), inputs);
}

} // namespace tilescope::inline widgets
