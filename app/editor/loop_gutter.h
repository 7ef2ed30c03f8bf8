#pragma once

#include "app/document/document.h"
#include "app/editor/card_footer.h"
#include "core/model/code_listing.h"
#include "core/model/loop_levels.h"

namespace tilescope::inline editor {

/// Whether the user's text is the code that runs: it has no steps, or is a kernel that takes none.
[[nodiscard]] bool runsAsWritten(const Study& study);

/// Whether both are of one experiment at one scale.
[[nodiscard]] bool isSameRun(const Study& a, const Study& b);

/// What a card of running code shows of its loops. At the left, a grey band names the level of
/// memory that holds each loop's working set. At the right is each loop's current value. The widget
/// is the card's footer: it explains the bands or, if some loops are out of view, lists the values.
/// Lines are those of the listing.
class LoopGutter : public CardFooter {
    Q_OBJECT
public:
    LoopGutter(Document& document, QWidget* card);

    /// Follows the animation of this study in its listing, and finds the levels in the background.
    /// With no study it shows nothing.
    void setListing(std::shared_ptr<const Study> study, CodeListing listing);
    [[nodiscard]] const CodeListing& listing() const { return m_listing; }
    [[nodiscard]] const std::shared_ptr<const Study>& study() const { return m_study; }
    [[nodiscard]] bool hasLoops() const { return !m_loops.empty(); }
    /// Scales its type to go with code of this size.
    void setCodePixels(int pixels);
    /// Tells whether some values may be missing beside the lines, so that the footer lists them.
    void setListsValues(bool lists);

    [[nodiscard]] int bandWidth() const { return m_bandWidth; }
    /// The pixels that a line must leave free for its values.
    [[nodiscard]] int valueWidthAt(int line) const;

    /// The running line and reference in the listing.
    [[nodiscard]] Span running() const { return m_running; }
    /// "ko = 2", or "" if no loop of the line runs.
    [[nodiscard]] QString valuesAt(int line) const;
    /// Of all the running loops.
    [[nodiscard]] QString allValues() const;
    /// The name on the line's band, or "".
    [[nodiscard]] QString levelAt(int line) const;
    [[nodiscard]] QString explanationAt(int line) const;

    /// `first` is the height of the row's first line of text, and `above` the line in the row
    /// above. The band is named where it starts, or comes into view.
    void drawBand(QPainter& painter, const QRectF& row, qreal first, int line, int above,
                  const Theme& theme) const;
    /// At the right of `room`, which is what the line's text leaves free, if they fit there.
    void drawValues(QPainter& painter, const QRectF& room, int line, const Theme& theme) const;
    void draw(QPainter& painter, const QRectF& area, const Theme& theme) const override;

signals:
    /// The bands or the values need other widths.
    void resized();
    /// There is a new frame, or there are new levels.
    void changed();

protected:
    [[nodiscard]] QString describe(const QPointF& point) const override;

private:
    struct ShownLoop {
        QString name;
        bool isCounted = true;

        bool operator==(const ShownLoop&) const = default;
    };

    void followFrame();
    void findLevels();
    void setLevels(LoopLevels levels);
    [[nodiscard]] const LoopLevel* levelOf(int line) const;
    [[nodiscard]] const RunningLoop* runningLoop(LoopId loop) const;
    [[nodiscard]] QString numberOf(const RunningLoop& loop) const;
    [[nodiscard]] QString textOf(const RunningLoop& loop) const;
    [[nodiscard]] QString numbersAt(int line) const;
    [[nodiscard]] QFont bandFont() const { return uiFont(m_pixels - 2, QFont::DemiBold); }
    [[nodiscard]] QFont valueFont() const { return codeFont(m_pixels, QFont::Bold); }

    Document& m_document;
    Worker* m_worker;
    std::shared_ptr<const Study> m_study;
    CodeListing m_listing;
    std::map<LoopId, ShownLoop> m_loops;
    LoopLevels m_levels;
    std::vector<RunningLoop> m_values;
    std::map<int, qsizetype> m_valueLengths; ///< By line: the most characters that it has needed.
    Span m_running;
    int m_pixels = 12;
    int m_bandWidth = 0;
    bool m_listsValues = false;
};

} // namespace tilescope::inline editor
