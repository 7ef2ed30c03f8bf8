#pragma once

#include "app/pages/gpu/gpu_layout.h"
#include "app/pages/picture.h"
#include "app/widgets/painting.h"

#include <QCoreApplication>

namespace tilescope::inline pages::inline gpu {

/// Paints one moment of the GPU picture. Data flows down the picture from global memory, and up it
/// from shared memory; stores take the same ways back.
struct GpuPainter : PictureScene {
    const WarpFrame& frame;
    const Nest& nest;
    const GpuLayout& layout;
    /// The running line of a kernel that the user wrote. Nothing for a nest that steps have bound.
    std::optional<QString> writtenLine;

    void drawGlobalArrays() const;
    void drawSectors() const;
    void drawLanes() const;
    void drawBanks() const;
    void drawSharedCard() const;
    void drawArithmeticCard() const;
    void drawRegisterCard() const;
    /// The trunks: thick lines from arrays to sectors and banks, and from lanes to registers.
    void drawTrunks() const;
    /// Marks the element and the threads of the frame's fault, and has their key in place of the
    /// strip of phases.
    void drawFault() const;

private:
    void drawArray(const ArraySpot& spot, const std::optional<ShownRequest>& request,
                   bool isShared) const;
    void drawSector(int sector, bool isFull) const;
    void drawSectorLabels() const;
    void drawWire(const QPainterPath& wire, const ShownRequest& request, double share) const;
    void drawPacket(const QPointF& centre, int hue, qreal side) const;
    void drawRowName(const QRectF& row, const QString& name) const;
    void drawCard(const QRectF& card, const QString& title, const Message& remark) const;
    void drawFaultElement(const KernelFault& fault) const;
    void drawFaultParty(const KernelFault& fault, int number, const QRectF& key) const;
    void drawGlobalTrunk(const ShownRequest& request) const;
    void drawSharedTrunk(const ShownRequest& request) const;
    void drawRegisterTrunk(const ShownRequest& request) const;

    /// The request that runs now, or null.
    [[nodiscard]] const ShownRequest* current() const;
    /// How far the data is along the trunk of a request, or along a lane's wire: 0 at the memory's
    /// end and 1 at the lanes' end.
    [[nodiscard]] double trunkShare(const ShownRequest& request) const;
    [[nodiscard]] double wireShare(const ShownRequest& request, int wavefront) const;
    /// The array whose value a lane holds, as a hue.
    [[nodiscard]] std::optional<int> heldBy(int lane) const;
    [[nodiscard]] int registerHue() const;
    /// The cells of a request on screen, or the nearest edge of the array's window.
    [[nodiscard]] static QRectF targetOf(const ShownRequest& request, const ArraySpot& spot);

    Q_DECLARE_TR_FUNCTIONS(GpuPainter)
};

} // namespace tilescope::inline pages::inline gpu
