#include "app/views/accelerator/transfer_file.h"

#include "core/model/accelerator/flatten.h"
#include "core/model/accelerator/transfers.h"
#include "core/yaml/text_file.h"

namespace tilescope {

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

} // namespace tilescope
