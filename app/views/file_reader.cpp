#include "app/views/file_reader.h"

namespace tilescope {

Result<void> checkOutputOfWindow(const QObject& part, const QString& path)
{
    const QObject* window = &part;
    while (window->parent() != nullptr)
        window = window->parent();
    InputFiles inputs;
    for (const QObject* object : window->findChildren<const QObject*>() << window) {
        if (const auto* reader = dynamic_cast<const FileReader*>(object))
            std::ranges::copy(reader->inputFiles(), std::back_inserter(inputs));
    }
    return checkOutputFile(path.toStdString(), inputs);
}

} // namespace tilescope
