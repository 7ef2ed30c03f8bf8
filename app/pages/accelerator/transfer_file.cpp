#include "app/pages/accelerator/transfer_file.h"

#include "core/base/text_file.h"
#include "core/model/accelerator/flatten.h"
#include "core/model/accelerator/transfers.h"

namespace tilescope::inline pages::inline accelerator {

Result<void> saveTransfers(const Study& study, const QString& path, const Progress& progress)
{
    const Accelerator& machine = *study.machine.as<Accelerator>();
    const Result<Mapping> mapping = flatten(study.nest(), machine);
    if (!mapping)
        return failureOf(mapping);
    return writeFileAtomically(path.toStdString(), [&](const AppendBytes& append) {
        return writeTransfersCsv(Tiling(*mapping, machine), append, progress);
    });
}

} // namespace tilescope::inline pages::inline accelerator
