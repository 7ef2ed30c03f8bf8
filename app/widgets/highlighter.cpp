#include "app/widgets/highlighter.h"

#include "app/widgets/theme.h"
#include "core/parse/parser.h"
#include "core/parse/vocabulary.h"

#include <QRegularExpression>

namespace tilescope::inline widgets {
namespace {

constexpr int kInComment = 1;

const QRegularExpression& wordPattern()
{
    static const QRegularExpression pattern(R"(\b[A-Za-z_]\w*)");
    return pattern;
}

bool isReserved(const std::string& word)
{
    return std::ranges::count(vocabulary().keywords, word) > 0 ||
           std::ranges::count(vocabulary().types, word) > 0;
}

/// Where the subscripts that start at `at` end.
int endOfSubscripts(const QString& line, int at)
{
    for (int depth = 0; at < line.size() && (depth > 0 || line[at] == '['); ++at)
        depth += (line[at] == '[') - (line[at] == ']');
    return at;
}

} // namespace

const QStringList& cudaWords()
{
    static const QStringList words =
        QString("threadIdx blockIdx blockDim gridDim warpSize __global__ __device__ __host__ "
                "__shared__ __constant__ __launch_bounds__ __syncthreads __syncwarp __threadfence "
                "atomicAdd atomicSub atomicMin atomicMax atomicExch atomicCAS atomicAnd atomicOr "
                "atomicXor atomicInc atomicDec __shfl_sync __shfl_down_sync __shfl_up_sync "
                "__shfl_xor_sync __ballot_sync __any_sync __all_sync __reduce_add_sync "
                "__reduce_min_sync __reduce_max_sync __activemask __ldg __popc __ffs __clz "
                "__syncthreads_count __syncthreads_and __syncthreads_or make_float2 make_float3 "
                "make_float4 make_int2 make_int4")
            .split(' ');
    return words;
}

Highlighter::Highlighter(CodeLanguage language, QTextDocument* text)
    : QSyntaxHighlighter(text), m_language(language)
{
}

void Highlighter::setArrays(const Hues& hues, const std::string& lit)
{
    if (hues == m_hues && lit == m_lit)
        return;
    m_hues = hues;
    m_lit = lit;
    if (m_language != CodeLanguage::Assembly)
        rehighlight();
}

void Highlighter::setPointers(const PointerTargets& pointers)
{
    if (std::exchange(m_pointers, pointers) != pointers)
        rehighlight();
}

std::vector<Highlighter::Reference> Highlighter::referencesIn(const QString& line) const
{
    std::vector<Reference> references;
    if (m_language == CodeLanguage::Assembly)
        return references;
    for (const QRegularExpressionMatch& word : wordPattern().globalMatch(line)) {
        std::string name = word.captured().toStdString();
        // After a dot, as in `threadIdx.x`, a name without a subscript is no array's.
        if (word.capturedStart() > 0 && line[word.capturedStart() - 1] == '.' &&
            !line.mid(word.capturedEnd()).startsWith('['))
            continue;
        if (const auto pointer = m_pointers.find(name); pointer != m_pointers.end())
            name = pointer->second;
        if (m_hues.of(name) != Hues::kNone)
            references.push_back({std::move(name), static_cast<int>(word.capturedStart()),
                                  endOfSubscripts(line, word.capturedEnd())});
    }
    return references;
}

std::string Highlighter::arrayAt(const QString& line, int column) const
{
    std::string innermost;
    for (const Reference& reference : referencesIn(line))
        if (reference.begin <= column && column < reference.end)
            innermost = reference.array;
    return innermost;
}

void Highlighter::highlightBlock(const QString& line)
{
    const Theme& theme = currentTheme();
    if (m_language == CodeLanguage::C) {
        QTextCharFormat bold;
        bold.setFontWeight(QFont::Bold);
        for (const QRegularExpressionMatch& word : wordPattern().globalMatch(line))
            if (cudaWords().contains(word.captured()))
                setFormat(word.capturedStart(), word.capturedLength(), bold);
            else if (isReserved(word.captured().toStdString()))
                setFormat(word.capturedStart(), word.capturedLength(), theme.muted);
    }
    const QString trimmed = line.trimmed();
    if (trimmed.startsWith(m_language == CodeLanguage::Assembly ? '.' : '#'))
        setFormat(0, line.size(), theme.muted);
    for (const Reference& reference : referencesIn(line)) {
        const int hue = m_hues.of(reference.array);
        QTextCharFormat look;
        look.setForeground(theme.text(hue));
        look.setFontWeight(QFont::Bold);
        if (hue == m_hues.of(m_lit))
            look.setBackground(theme.wash(hue, 0.2));
        setFormat(reference.begin, reference.end - reference.begin, look);
    }
    greyComments(line);
}

void Highlighter::greyComments(const QString& line)
{
    static const QRegularExpression inC(R"(//.*|/\*.*?(\*/|$))");
    static const QRegularExpression inOthers(R"((#|//).*)");
    QTextCharFormat look;
    look.setForeground(currentTheme().muted);
    look.setFontItalic(true);

    // A comment that is still open is matched as if it began again on this line.
    const int reopened = previousBlockState() == kInComment ? 2 : 0;
    const QString text = QString("/*").left(reopened) + line;
    setCurrentBlockState(0);
    const bool isC = m_language == CodeLanguage::C;
    for (const QRegularExpressionMatch& comment : (isC ? inC : inOthers).globalMatch(text)) {
        const int begin = std::max<int>(0, comment.capturedStart() - reopened);
        setFormat(begin, comment.capturedEnd() - reopened - begin, look);
        if (isC && comment.captured().startsWith("/*") && comment.captured(1).isEmpty())
            setCurrentBlockState(kInComment);
    }
}

} // namespace tilescope::inline widgets
