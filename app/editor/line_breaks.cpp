#include "app/editor/line_breaks.h"

#include "app/widgets/painting.h"

#include <limits>

namespace tilescope::inline editor {
namespace {

constexpr int kTabColumns = 4;

bool continuesName(QChar character)
{
    return character.isLetterOrNumber() || character == '_' || character == '.';
}

bool isOperatorSign(QChar character)
{
    return QLatin1String("+-*/%=<>&|^?:!").contains(character);
}

/// How badly a row reads that ends after `line[at]`, inside `depth` brackets.
int costOfBreak(const QString& line, qsizetype at, int depth)
{
    constexpr int kInsideWord = 1000;
    constexpr int kBetweenTokens = 100;
    const QChar own = line[at];
    const QChar next = line[at + 1];
    if (next.isSpace() || next.isLowSurrogate())
        return 2 * kInsideWord;
    if (own == ' ') {
        const QChar before = line[at - 1];
        const int place = before == ';' || before == ',' ? 0
                          : isOperatorSign(before)       ? 2
                          : isOperatorSign(next)         ? 3
                                                         : 4;
        return 4 * depth + place + (next == '{' || (next == '(' && before.isLetter()) ? 6 : 0);
    }
    const bool isExponent = at > 1 && line[at - 1].toLower() == 'e' && line[at - 2].isDigit();
    const bool isArrow = own == '>' && at > 0 && line[at - 1] == '-';
    if ((isOperatorSign(own) || own == ',' || own == ';') && !isExponent && !isArrow &&
        (continuesName(next) || next == '('))
        return 4 * depth + 7;
    const bool joins = (continuesName(own) && continuesName(next)) ||
                       (isOperatorSign(own) && isOperatorSign(next));
    return joins ? kInsideWord : kBetweenTokens + (own == '(' || next == '[' ? 0 : 20);
}

/// A subscript holds together more than a parenthesis does.
int depthChangeOf(QChar character)
{
    return character == '['   ? 3
           : character == ']' ? -3
           : character == '(' ? 1
           : character == ')' ? -1
                              : 0;
}

} // namespace

qsizetype indentLengthOf(const QString& line)
{
    return std::ranges::find_if_not(line, [](QChar c) { return c.isSpace(); }) - line.begin();
}

int indentColumnsOf(const QString& line)
{
    int columns = 0;
    for (const QChar character : QStringView(line).first(indentLengthOf(line)))
        columns += character == '\t' ? kTabColumns - columns % kTabColumns : 1;
    return columns;
}

int indentUnitOf(const QStringList& lines)
{
    std::array<int, 9> votes{};
    int before = 0;
    for (const QString& line : lines) {
        if (indentLengthOf(line) == line.size())
            continue;
        const int indent = indentColumnsOf(line);
        if (const int step = indent - std::exchange(before, indent);
            step >= 2 && step < std::ssize(votes))
            ++votes[step];
    }
    return static_cast<int>(std::max_element(votes.begin() + 2, votes.end()) - votes.begin());
}

LineBreaker::LineBreaker(const QFont& font, qreal indentShare, qreal width)
    : m_font(font), m_letter(textWidth("m", font)), m_indentShare(indentShare), m_width(width)
{
}

qreal LineBreaker::widthOf(QChar character) const
{
    return character == '\t'           ? kTabColumns * m_indentShare * m_letter
           : character.unicode() < 128 ? m_letter
           : character.isSurrogate()   ? 1.2 * m_letter
                                       : textWidth(character, m_font);
}

qreal LineBreaker::hangingIndentOf(const QString& line) const
{
    return std::min((indentColumnsOf(line) * m_indentShare + 2) * m_letter, m_width / 2);
}

std::vector<LineBreaker::Break> LineBreaker::breaksOf(const QString& line, qreal reserved) const
{
    qsizetype size = line.size();
    while (size > 0 && line[size - 1].isSpace())
        --size;
    std::vector<Break> breaks;
    qreal left = indentColumnsOf(line) * m_indentShare * m_letter;
    int depthAtStart = 0;
    for (qsizetype start = indentLengthOf(line); start < size;) {
        const qreal limit = m_width - std::max(1.0, breaks.empty() ? reserved : 0);
        Break best{start, 0};
        qreal bestCost = std::numeric_limits<qreal>::max();
        int depth = depthAtStart;
        qreal x = left;
        qsizetype at = start;
        for (; at < size; ++at) {
            x += widthOf(line[at]);
            if (x > limit && !line[at].isSpace())
                break;
            depth += depthChangeOf(line[at]);
            if (at + 1 == size)
                continue;
            const qreal emptiness = std::max(0.0, (limit - x) / (limit - left));
            const qreal cost = costOfBreak(line, at, depth) + 14 * emptiness * emptiness;
            if (cost <= bestCost) {
                best = {at, std::max(0.0, m_width - x)};
                bestCost = cost;
                depthAtStart = depth;
            }
        }
        if (at == size || best.position + 1 == size)
            break;
        breaks.push_back(best);
        start = best.position + 1;
        left = hangingIndentOf(line);
    }
    return breaks;
}

} // namespace tilescope::inline editor
