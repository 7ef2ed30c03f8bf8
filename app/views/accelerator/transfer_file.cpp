#include "app/views/accelerator/transfer_file.h"

#include "core/model/accelerator/flatten.h"
#include "core/model/accelerator/transfers.h"

#include <QSaveFile>

namespace tilescope {

Result<void> saveTransfers(const Study& study, const QString& path, const Progress& progress)
{
    const Accelerator& machine = *study.machine.as<Accelerator>();
    const Result<Mapping> mapping = flatten(study.nest(), machine);
    if (!mapping)
        return failureOf(mapping);
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly)) {
        const auto write = [&](std::string_view row) {
            file.write(row.data(), static_cast<qint64>(row.size()));
        };
        Result<void> written = writeTransfersCsv(Tiling(*mapping, machine), write, progress);
        if (!written || file.commit())
            return written;
    }
    return badInput(
        {}, msg("Cannot write %1: %2.", code(path.toStdString()), file.errorString().toStdString()),
        msg("Choose another place."));
}

} // namespace tilescope
